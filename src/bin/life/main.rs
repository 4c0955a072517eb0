//! The `life` program.

mod arguments;
mod census;
mod check;
mod dialogue;
mod flags;
mod grade;
mod identify;
mod options;
mod start;
#[path = "../terminal/mod.rs"]
mod terminal;
mod tracked;

use std::process::ExitCode;

use anyhow::Result;

use arguments::{Arguments, Task};
use flags::GameFlags;
use options::Options;
use terminal::Verdict;

fn main() -> ExitCode {
    terminal::conclude(run())
}

fn run() -> Result<Verdict> {
    // The classroom run has no flags, and setting up their parser would be a tenth of its time.
    if std::env::args_os().len() == 1 {
        return dialogue::run(Options::new(GameFlags::default())?);
    }
    let Some(arguments) = terminal::parse_arguments::<Arguments>()? else {
        return Ok(Verdict::Done);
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
