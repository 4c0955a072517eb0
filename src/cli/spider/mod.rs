//! The `spider` program: `flags.rs` has the command line, and each command has a file.

mod audit;
mod chase;
mod check;
mod compare;
mod exercise_flags;
mod flags;
mod grade;
mod play;
mod scenario;
mod traps;

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use anyhow::Result;
use flags::{Arguments, Task};

use crate::cli::class;
use crate::cli::terminal::abilities::{allows_colour, obeys_codes, window_size};
use crate::cli::terminal::{self, Exit, Progress};
use crate::spider::output::window::TerminalWindow;

/// Runs `spider` with the arguments and the streams of this process.
pub fn main() -> ExitCode {
    terminal::conduct("spider", || class::run_unless_helper(run))
}

fn run() -> Result<Exit> {
    let Some(arguments) = terminal::parse_arguments::<Arguments>()? else {
        return Ok(Exit::Done);
    };
    match arguments.task {
        None => play::run(&arguments.game),
        Some(Task::Compare(flags)) => compare::run(flags),
        Some(Task::Audit(flags)) => audit::run(&flags),
        Some(Task::Check(flags)) => check::run(&flags),
        Some(Task::Traps(flags)) => traps::run(flags),
        Some(Task::Grade(flags)) => grade::run(&flags),
        Some(Task::Completions { shell }) => terminal::completions::<Arguments>(shell),
    }
}

/// The terminal that standard output goes to, or `None` if it is redirected.
fn window() -> Option<TerminalWindow> {
    let has_colour = || obeys_codes() && allows_colour();
    io::stdout()
        .is_terminal()
        .then(|| TerminalWindow { size: window_size(), has_colour: has_colour() })
}

/// Shows the share of some work that is done.
fn percentage(activity: &'static str) -> impl FnMut(f64) {
    let mut progress = Progress::new();
    move |share| progress.update(|| format!("{activity}: {:.0}%", share * 100.0))
}
