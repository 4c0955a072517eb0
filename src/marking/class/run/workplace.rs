//! Where, and under which rules, the commands of a submission run.

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{PoisonError, RwLock};

use anyhow::{Context, Result, ensure};

use super::monitor::DiskQuota;
use super::{Backup, CommandLine};
use crate::marking::class::confine::{Confinement, Permit, Sweeper, Toolchain};
use crate::marking::class::files::{name_of, real_path};
use crate::marking::class::limits::ResourceLimits;

/// The computer that all submissions share.
pub(crate) struct Machine {
    confinement: Option<Confinement>,
    pub(super) limits: ResourceLimits,
    /// Each command holds this for reading, and one that must run alone for writing.
    turns: RwLock<()>,
}

impl Machine {
    pub(crate) fn new(confinement: Option<Confinement>, limits: ResourceLimits) -> Machine {
        Machine { confinement, limits, turns: RwLock::default() }
    }

    pub(in crate::marking::class) fn is_confined(&self) -> bool {
        self.confinement.is_some()
    }

    pub(super) fn sweeper(&self) -> Option<&Sweeper> {
        self.confinement.as_ref().map(|confinement| &confinement.sweeper)
    }

    /// A workplace that may use these tools, and write in `scratch`, where `working` lies.
    pub(in crate::marking::class) fn workplace(
        &self,
        scratch: &Path,
        working: &Path,
        tools: &Toolchain,
    ) -> Result<Workplace<'_>> {
        let permit = self.confinement.as_ref().map(|it| it.permit(scratch, tools, self.limits));
        Ok(Workplace {
            permit: permit.transpose()?,
            machine: self,
            quota: DiskQuota::new(scratch.into(), self.limits.disk_bytes),
            working: working.into(),
            scratch: scratch.into(),
            has_timed_out: Cell::new(false),
        })
    }
}

/// One submission's share of the machine.
pub(in crate::marking::class) struct Workplace<'a> {
    /// The current folder of its commands.
    pub(super) working: PathBuf,
    /// It holds `working` and the temporary files, which a program that is stopped cannot remove.
    pub(super) scratch: PathBuf,
    pub(super) machine: &'a Machine,
    pub(super) quota: DiskQuota,
    permit: Option<Permit>,
    /// Its last command timed out although it ran alone.
    has_timed_out: Cell<bool>,
}

impl Workplace<'_> {
    pub(super) fn command(&self, line: &CommandLine) -> Result<Command> {
        let (program, args) = line.0.split_first().context("the command is empty")?;
        let is_in_folder = Path::new(program).components().count() > 1;
        let path = if is_in_folder { self.working.join(program) } else { program.into() };
        let mut command = match &self.permit {
            Some(permit) => permit.command(&path),
            None => Command::new(path),
        };
        command.args(args).current_dir(&self.working);
        // Marks must not depend on the teacher's terminal.
        command.env("TERM", "xterm").env_remove("NO_COLOR").env("TMPDIR", &self.scratch);
        command.env("PYTHONIOENCODING", "utf-8");
        Ok(command)
    }

    /// Why a command could not be started in confinement, if that is what its error says.
    pub(super) fn failure_in<'m>(&self, error: &'m str) -> Option<&'m str> {
        self.permit.as_ref()?.failure_in(error)
    }

    /// What the folder holds now, which is what each run is to start from.
    pub(in crate::marking::class) fn back_up(&self) -> Result<Backup> {
        Backup::of(&self.scratch).context("cannot copy what it has built")
    }

    /// Fails if a link leads from this folder to the outside. No program may be running.
    pub(super) fn check_is_inside(&self, folder: &Path) -> Result<()> {
        let is_inside = real_path(folder)?.starts_with(real_path(&self.scratch)?);
        ensure!(is_inside, "it has made {} a link that leads out of its folder", name_of(folder));
        Ok(())
    }

    /// Makes an attempt, once no command needs the machine for itself.
    pub(super) fn among_others<T>(&self, attempt: impl Fn() -> Result<T>) -> Result<T> {
        let _turn = self.machine.turns.read().unwrap_or_else(PoisonError::into_inner);
        attempt()
    }

    /// Makes an attempt. A timeout counts only if it happens while no other command runs, so it is
    /// tried again in that way. After such a timeout, the next attempt runs alone at once.
    pub(super) fn retry_a_timeout_alone<T>(
        &self,
        attempt: impl Fn() -> Result<T>,
        is_timeout: impl Fn(&T) -> bool,
    ) -> Result<T> {
        if !self.has_timed_out.get() {
            let outcome = self.among_others(&attempt)?;
            if !is_timeout(&outcome) {
                return Ok(outcome);
            }
        }
        let _alone = self.machine.turns.write().unwrap_or_else(PoisonError::into_inner);
        let outcome = attempt()?;
        self.has_timed_out.set(is_timeout(&outcome));
        Ok(outcome)
    }
}
