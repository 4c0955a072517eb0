//! Keeps a student's program, and the compiler that builds it, to their own scratch folder.
//!
//! The grader starts its own program again as a `helper`, which gives up its rights and then
//! becomes the student's command.
//!
//! | file | job |
//! | --- | --- |
//! | `readable`, `toolchain` | say which files may be read |
//! | `environment` | makes the variables that a program sees |
//! | `linux`, `macos` | have the system enforce that |
//! | `probe` | proves that it does |
//! | `sweeper` | ends the programs if the grader is killed |

mod environment;
pub(crate) mod helper;
#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
mod linux;
#[cfg(any(target_os = "macos", all(test, unix)))]
mod macos;
mod probe;
mod readable;
mod sweeper;
mod toolchain;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
pub(super) use environment::compilers_in_variables;
use helper::Orders;
use readable::ReadingRules;
pub(super) use readable::paths_named_in;
pub(super) use sweeper::Sweeper;
pub(super) use toolchain::Toolchain;

use super::limits::ResourceLimits;
use crate::support::seed::Seed;

/// A confinement that was seen to hold on this system.
pub(crate) struct Confinement {
    /// The grader's own program.
    helper: PathBuf,
    rules: ReadingRules,
    pub(super) sweeper: Sweeper,
}

impl Confinement {
    /// Programs may read what is `allowed`. What is `private` stays closed even if it lies in a
    /// folder that they may read, and so do `scratch` and the grader's own program.
    pub(crate) fn new(
        allowed: &[PathBuf],
        private: &[PathBuf],
        scratch: &Path,
    ) -> Result<Confinement> {
        let helper = std::env::current_exe().context("cannot find the grader's own program")?;
        let rules =
            ReadingRules::new(allowed, &[private, &[helper.clone(), scratch.into()]].concat());
        probe::prove(&helper, &rules, scratch)?;
        Ok(Confinement { sweeper: Sweeper::start(&helper, scratch)?, helper, rules })
    }

    /// The permit of a submission that may write in `scratch`, and use these tools.
    pub(super) fn permit(
        &self,
        scratch: &Path,
        tools: &Toolchain,
        limits: ResourceLimits,
    ) -> Result<Permit> {
        Permit::new(&self.helper, self.rules.readable_with(&tools.paths), scratch, tools, limits)
    }
}

/// What the commands of one submission may do.
pub(super) struct Permit {
    helper: PathBuf,
    orders: Orders,
    variables: Vec<(&'static str, OsString)>,
}

impl Permit {
    fn new(
        helper: &Path,
        readable: Vec<PathBuf>,
        scratch: &Path,
        tools: &Toolchain,
        limits: ResourceLimits,
    ) -> Result<Permit> {
        tools.link_into(scratch, &readable)?;
        Ok(Permit {
            helper: helper.into(),
            variables: environment::variables(scratch, tools, &readable, limits)?,
            orders: Orders {
                error_tag: Seed::draw()?.to_string(),
                scratch: scratch.into(),
                most_file_bytes: limits.disk_bytes,
                most_threads: limits.threads(),
                readable,
            },
        })
    }

    /// A command that starts `program` in confinement. Its arguments may be added.
    pub(super) fn command(&self, program: &Path) -> Command {
        let mut command = self.orders.command(&self.helper);
        command.arg(program).env_clear().envs(self.variables.iter().cloned());
        command
    }

    /// Why the helper could not start a program, if that is what this error message says.
    pub(super) fn failure_in<'m>(&self, message: &'m str) -> Option<&'m str> {
        message.split_once(&self.orders.error_tag).map(|(_, reason)| reason)
    }
}
