//! What the grader of any game has: its `flags`, its `setup`, the `grading` itself, and
//! Gradescope's `results`.

mod exercise_flags;
mod flags;
mod grading;
mod results;
mod setup;

use std::{env, io};

use anyhow::Result;
pub(super) use exercise_flags::{flags_of_line, template_lines};
pub(super) use flags::ClassFlags;
pub(super) use grading::Grading;

use crate::cli::terminal::Exit;
use crate::marking::class::confine::helper;

/// Runs a program, unless the grader has started it again as a helper.
pub(super) fn run_unless_helper(run: fn() -> Result<Exit>) -> Result<Exit> {
    let mut args = env::args_os().skip(1);
    if args.next().is_some_and(|first| first == helper::FLAG) {
        return helper::serve(args, io::stdin().lock(), io::stdout()).map(|()| Exit::Done);
    }
    run().inspect_err(|error| results::write_failure(&format!("{error:#}")))
}
