//! The `life` program.

mod check;
mod dialogue;
mod flags;
mod options;
mod start;
#[path = "../terminal/mod.rs"]
mod terminal;
mod tracked;

use std::process::ExitCode;

use anyhow::Result;

use flags::{Arguments, Task};
use options::Options;
use terminal::Verdict;

fn main() -> ExitCode {
    terminal::conclude(run())
}

fn run() -> Result<Verdict> {
    let Some(arguments) = terminal::parse_arguments::<Arguments>()? else {
        return Ok(Verdict::Done);
    };
    match arguments.task {
        None => dialogue::run(Options::new(arguments.game)?),
        Some(Task::Check(flags)) => check::run(&flags),
        Some(Task::Completions { shell }) => terminal::completions::<Arguments>(shell),
    }
}
