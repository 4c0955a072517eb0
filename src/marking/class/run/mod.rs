//! Runs a student's program on one board.

mod excerpt;
mod folders;
mod process;
mod screen;
mod tool;
mod watch;

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::process::ExitStatus;

use anyhow::{Context, Result};

use super::assignment::{Assignment, Handout};
use super::files::{first_bytes, name_of};
use excerpt::Excerpt;
pub(super) use folders::Folders;
pub(super) use process::{CommandLine, end_all};
use process::{Event, Process};
pub(super) use tool::complaints_of;
pub(super) use watch::Stop;
use watch::Watch;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    ByItself(ExitStatus),
    Stopped(Stop),
}

pub(super) struct Run {
    pub(super) ending: Ending,
    /// What it printed, or wrote to the file that `--output` names.
    pub(super) printed: Vec<u8>,
    /// The first and last lines of `printed`, and of standard error.
    pub(super) printed_lines: Vec<String>,
    pub(super) error_lines: Vec<String>,
}

pub(super) fn run(
    program: &CommandLine,
    folders: &Folders,
    handout: &Handout,
    assignment: &Assignment,
) -> Result<Run> {
    let input = folders.temporary.join("standard input");
    replace(&input, &handout.input)?;
    replace(&folders.working.join(&assignment.board_file), &handout.board_text)?;
    let output_file = assignment.output_file.as_ref().map(|name| folders.working.join(name));
    // An output file that was handed in, or is left from the board before, must not be judged.
    if let Some(file) = &output_file {
        clear_path(file)?;
    }

    let screen = screen::open(handout.exercise.size()).context("cannot open a pseudo-terminal")?;
    let line = program.clone().with(&handout.args);
    let mut process = Process::start(&line, folders, File::open(input)?.into(), screen)?;
    let watch = Watch::new(&handout.exercise, assignment.timeout);
    let (ending, printed) = follow(&mut process, watch, output_file.as_deref())?;
    let mut excerpt = Excerpt::default();
    excerpt.add(&printed);
    Ok(Run {
        ending,
        printed_lines: excerpt.lines(folders),
        error_lines: process.finish().lines(folders),
        printed,
    })
}

/// Collects what a program prints, until it ends or the watch says to stop it.
fn follow(
    process: &mut Process,
    mut watch: Watch<'_>,
    output_file: Option<&Path>,
) -> Result<(Ending, Vec<u8>)> {
    let mut printed: Vec<u8> = Vec::new();
    loop {
        let mut status: Option<ExitStatus> = None;
        match process.next()? {
            Event::Printed(chunk) if output_file.is_none() => printed.extend(chunk),
            Event::Ended(ended) => status = Some(ended),
            Event::Printed(_) | Event::Quiet => {}
        }
        let is_look_due = watch.is_look_due();
        if let Some(file) = output_file
            && (is_look_due || status.is_some())
        {
            // One byte past the limit is enough to show that the file is too long.
            let most = watch.limit as u64 + 1;
            printed = if file.is_file() { first_bytes(file, most)? } else { Vec::new() };
        }
        let mut stop = watch.look_by_size(&printed);
        if stop.is_none() && status.is_none() && is_look_due {
            stop = watch.look_by_time(&printed);
        }
        match (stop, status) {
            (Some((stop, so_far)), _) => return Ok((Ending::Stopped(stop), so_far.to_vec())),
            (None, Some(status)) => return Ok((Ending::ByItself(status), printed)),
            (None, None) => {}
        }
    }
}

fn replace(file: &Path, text: &str) -> Result<()> {
    clear_path(file)?;
    Ok(fs::write(file, text)?)
}

/// Makes sure that a file's folder exists, and that the file does not.
fn clear_path(file: &Path) -> Result<()> {
    let cleared =
        file.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::remove_file(file));
    match cleared {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        cleared => cleared.with_context(|| format!("cannot replace {}", name_of(file))),
    }
}
