//! The `spider` program.

mod chase;
mod check;
mod flags;
mod play;
mod study;
mod window;

use std::process::ExitCode;

use anyhow::Result;

use crate::cli::terminal::{self, Exit};
use flags::{Arguments, Task};

/// Runs `spider` with the arguments and the streams of this process.
pub fn main() -> ExitCode {
    terminal::conduct("spider", run)
}

fn run() -> Result<Exit> {
    let Some(arguments) = terminal::parse_arguments::<Arguments>()? else {
        return Ok(Exit::Done);
    };
    match arguments.task {
        None => play::run(&arguments.game),
        Some(Task::Compare(flags)) => study::compare(flags),
        Some(Task::Audit(flags)) => study::audit(&flags),
        Some(Task::Check(flags)) => check::run(&flags),
        Some(Task::Completions { shell }) => terminal::completions::<Arguments>(shell),
    }
}
