//! The `life` program.

mod arguments;
pub(crate) mod board_flags;
mod census;
pub(crate) mod check;
mod dialogue;
mod exercise_flags;
pub(crate) mod flags;
mod grade;
mod identify;
pub(crate) mod options;
mod reading_flags;
mod requirement_flags;
mod start;
mod tracked;

use std::process::ExitCode;

use anyhow::Result;
use arguments::{Arguments, Task};
use options::Options;

use crate::cli::class;
use crate::cli::terminal::{self, Exit};

/// Runs `life` with the arguments and the streams of this process.
pub fn main() -> ExitCode {
    terminal::conduct("life", || class::run_unless_helper(run))
}

fn run() -> Result<Exit> {
    let Some(arguments) = terminal::parse_arguments::<Arguments>()? else {
        return Ok(Exit::Done);
    };
    if let Some(file) = &arguments.game.file {
        terminal::refuse_late_command::<Arguments>(file)?;
    }
    match arguments.task {
        None => dialogue::run(Options::new(arguments.game)?),
        Some(Task::Check(flags)) => check::run(&flags),
        Some(Task::Grade(flags)) => grade::run(&flags),
        Some(Task::Identify(flags)) => identify::run(&flags),
        Some(Task::Census(flags)) => census::run(flags),
        Some(Task::Completions { shell }) => terminal::completions::<Arguments>(shell),
    }
}
