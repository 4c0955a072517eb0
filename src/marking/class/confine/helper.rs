//! The grader's own program, started again for one job.
//!
//! A process can only confine itself. Doing that between `fork` and `exec` would need `unsafe`.

use std::ffi::OsString;
use std::io::{BufRead, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};

use super::{probe, sweeper};
use crate::support::text::named;

/// The first argument of a helper.
pub(crate) const FLAG: &str = "--grading-helper";

/// The second argument of a helper.
#[derive(Clone, Copy)]
pub(super) enum Job {
    Confine,
    Probe,
    Sweep,
}

named!(Job, "a helper's job", { Confine => "confine", Probe => "probe", Sweep => "sweep" });

impl Job {
    pub(super) fn args(self) -> [&'static str; 2] {
        [FLAG, self.name()]
    }
}

/// What a helper is to hold a command to.
pub(super) struct Orders {
    /// A random number that the helper puts before its own error, so a student cannot fake one.
    pub(super) error_tag: String,
    pub(super) scratch: PathBuf,
    pub(super) most_file_bytes: u64,
    pub(super) most_threads: u64,
    /// Files and folders, by their real paths.
    pub(super) readable: Vec<PathBuf>,
}

impl Orders {
    /// The command that hands them to a helper. The student's command is to follow.
    pub(super) fn command(&self, helper: &Path) -> Command {
        let mut command = Command::new(helper);
        command.args(Job::Confine.args()).arg(&self.error_tag).arg(&self.scratch);
        command.args([self.most_file_bytes, self.most_threads].map(|number| number.to_string()));
        command.args(&self.readable).arg("--");
        command
    }

    fn read(args: &mut impl Iterator<Item = OsString>) -> Result<Orders> {
        Ok(Orders {
            error_tag: next(args)?.to_string_lossy().into(),
            scratch: next(args)?.into(),
            most_file_bytes: next(args)?.to_string_lossy().parse()?,
            most_threads: next(args)?.to_string_lossy().parse()?,
            readable: args.take_while(|arg| arg != "--").map(PathBuf::from).collect(),
        })
    }
}

fn next(args: &mut impl Iterator<Item = OsString>) -> Result<OsString> {
    args.next().with_context(|| format!("{FLAG} is for the grader's own use"))
}

/// Does the job that the arguments after `FLAG` name.
pub(crate) fn serve(
    mut args: impl Iterator<Item = OsString>,
    input: impl BufRead,
    out: impl Write,
) -> Result<()> {
    let args = &mut args;
    match next(args)?.to_string_lossy().parse()? {
        Job::Confine => {
            let orders = Orders::read(args)?;
            let program = PathBuf::from(next(args)?);
            let shown = program.strip_prefix(std::env::current_dir()?).unwrap_or(&program);
            become_confined(&orders, &program, args)
                .with_context(|| format!("{}cannot start {}", orders.error_tag, shown.display()))
        }
        Job::Probe => probe::try_to_get_out(Path::new(&next(args)?), out),
        Job::Sweep => sweeper::wait_and_sweep(input, Path::new(&next(args)?)),
    }
}

/// Returns only if it fails.
#[cfg(any(
    target_os = "macos",
    all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))
))]
fn become_confined(
    orders: &Orders,
    program: &Path,
    args: impl Iterator<Item = OsString>,
) -> Result<()> {
    use std::os::unix::process::CommandExt;

    use rustix::process::Resource;

    #[cfg(target_os = "linux")]
    use super::linux::confined;
    #[cfg(target_os = "macos")]
    use super::macos::confined;

    close_inherited_files()?;
    lower_limit(Resource::Core, 0)?;
    lower_limit(Resource::Fsize, orders.most_file_bytes)?;
    bail!(confined(orders, program)?.args(args).exec())
}

#[cfg(not(any(
    target_os = "macos",
    all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))
)))]
fn become_confined(_: &Orders, _: &Path, _: impl Iterator<Item = OsString>) -> Result<()> {
    bail!("only macOS, and Linux on x86-64 or 64-bit Arm, can confine a program")
}

/// A file that the teacher's shell holds open would stay open to the program.
#[cfg(unix)]
fn close_inherited_files() -> Result<()> {
    let names = std::fs::read_dir("/dev/fd").context("cannot list /dev/fd")?.flatten();
    let numbers: Vec<i32> = names.filter_map(|it| it.file_name().to_str()?.parse().ok()).collect();
    for number in numbers.into_iter().filter(|&number| number > nix::libc::STDERR_FILENO) {
        // The number of the listing itself is closed already.
        let _ = nix::unistd::close(number);
    }
    Ok(())
}

/// The hard limit is lowered too, so the program cannot undo it.
#[cfg(unix)]
pub(super) fn lower_limit(resource: rustix::process::Resource, most: u64) -> Result<()> {
    use rustix::process::{Rlimit, getrlimit, setrlimit};

    let most = Some(getrlimit(resource).maximum.map_or(most, |hard| hard.min(most)));
    Ok(setrlimit(resource, Rlimit { current: most, maximum: most })?)
}
