//! Messages and exit codes.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;
use std::sync::OnceLock;

use anyhow::{Error, Result};

use crate::support::pool::roomy_thread;
use crate::support::text::printable;

/// The name of the running program, which begins every message.
static PROGRAM: OnceLock<&str> = OnceLock::new();

pub(super) fn program() -> &'static str {
    PROGRAM.get().copied().unwrap_or_default()
}

/// How a run ended, errors aside.
pub(crate) enum Exit {
    Done,
    /// A check or an audit found a fault.
    Fault,
}

/// Whoever reads the output has gone, as `head` does once it has its lines.
fn is_closed_pipe(error: &Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == ErrorKind::BrokenPipe)
}

/// Writes the report of a check. The verdict stands even if nobody reads the report to its end.
pub(crate) fn report(
    is_right: bool,
    write: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<Exit> {
    let mut out = super::output();
    match write(&mut out).and_then(|()| Ok(out.flush()?)) {
        Err(error) if !is_closed_pipe(&error) => Err(error),
        _ if is_right => Ok(Exit::Done),
        _ => Ok(Exit::Fault),
    }
}

/// Runs a program under its name, and reports its error if it has one.
pub(crate) fn conduct(name: &'static str, run: fn() -> Result<Exit>) -> ExitCode {
    PROGRAM.get_or_init(|| name);
    match with_room(run) {
        Ok(Exit::Done) => ExitCode::SUCCESS,
        Ok(Exit::Fault) => ExitCode::from(1),
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            warn(format_args!("{error:#}"));
            ExitCode::from(2)
        }
    }
}

/// On Windows the main thread has 1 MiB of stack, which is too little for an unoptimised build.
fn with_room(run: fn() -> Result<Exit>) -> Result<Exit> {
    if !cfg!(all(windows, debug_assertions)) {
        return run();
    }
    roomy_thread().spawn(run)?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// Ends with the code that a shell reports after Ctrl-C.
pub(crate) fn exit_as_interrupted() -> ! {
    std::process::exit(130)
}

/// Writes a line under the program's name on standard error.
pub(crate) fn warn(message: impl Display) {
    let lines: Vec<String> = message.to_string().lines().map(printable).collect();
    say(format_args!("{}: {}\n", program(), lines.join("\n")));
}

/// Writes to standard error. If that fails there is nowhere left to say so.
pub(crate) fn say(text: impl Display) {
    super::progress::erase();
    let _ = io::stderr().write_all(text.to_string().as_bytes());
}
