//! Runs a student's program on one case, or a compiler to its end.
//!
//! `process` starts and ends them, `channel` carries their output, `watchdog` says when a program
//! is stopped, and `excerpt` keeps what is worth showing.

mod channel;
mod excerpt;
mod process;
mod watchdog;

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::process::{ExitStatus, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use excerpt::Excerpt;
pub(super) use process::Folders;
pub(crate) use process::{CommandLine, end_all};
use process::{Process, ProcessNews};
use watchdog::Watchdog;

use super::Instructions;
use super::exercise::TestCase;
use super::files::{first_bytes, name_of};

const BUILD_TIMEOUT: Duration = Duration::from_secs(120);

/// Why a run came to its end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stop {
    ByItself(ExitStatus),
    HasShownAllSteps,
    /// It has made no headway for too long.
    Timeout,
    /// It has printed more than so many bytes.
    TooMuchOutput(usize),
}

/// One run of a student's program.
pub(super) struct Run {
    pub(super) stop: Stop,
    /// What it printed, or wrote to the file that `--output` names.
    pub(super) printed: Vec<u8>,
    /// The first and last lines of `printed`, and of standard error.
    pub(super) printed_lines: Vec<String>,
    pub(super) error_lines: Vec<String>,
}

pub(super) fn program(
    command: &CommandLine,
    folders: &Folders,
    case: &dyn TestCase,
    instructions: &Instructions,
) -> Result<Run> {
    let handout = case.handout();
    let input = folders.temporary.join("standard input");
    replace(&input, &handout.input)?;
    for file in &handout.files {
        replace(&folders.working.join(&file.name), &file.text)?;
    }
    let output_file = instructions.output_file.as_ref().map(|name| folders.working.join(name));
    // An output file that was handed in, or is left from the case before, must not be judged.
    if let Some(file) = &output_file {
        clear_path(file)?;
    }

    let output =
        channel::pseudo_terminal(case.extent().frame).context("cannot open a pseudo-terminal")?;
    let line = command.clone().with(&handout.args);
    let mut process = Process::start(&line, folders, File::open(input)?.into(), output)?;
    let watchdog = Watchdog::new(case, instructions.timeout);
    let (stop, printed) = follow(&mut process, watchdog, output_file.as_deref())?;
    let mut excerpt = Excerpt::default();
    excerpt.add(&printed);
    Ok(Run {
        stop,
        printed_lines: excerpt.lines(folders),
        error_lines: process.finish().lines(folders),
        printed,
    })
}

/// Collects what a program prints, until it ends or the watchdog says to stop it.
fn follow(
    process: &mut Process,
    mut watchdog: Watchdog<'_>,
    output_file: Option<&Path>,
) -> Result<(Stop, Vec<u8>)> {
    let mut printed: Vec<u8> = Vec::new();
    loop {
        let mut status: Option<ExitStatus> = None;
        match process.next()? {
            ProcessNews::Printed(chunk) if output_file.is_none() => printed.extend(chunk),
            ProcessNews::Ended(ended) => status = Some(ended),
            ProcessNews::Printed(_) | ProcessNews::Quiet => {}
        }
        let is_look_due = watchdog.is_look_due();
        if let Some(file) = output_file
            && (is_look_due || status.is_some())
        {
            // One byte past the limit is enough to show that the file is too long.
            let most = watchdog.limit as u64 + 1;
            printed = if file.is_file() { first_bytes(file, most)? } else { Vec::new() };
        }
        let mut stop = watchdog.look_by_size(&printed);
        if stop.is_none() && status.is_none() && is_look_due {
            stop = watchdog.look_by_time(&printed);
        }
        match (stop, status) {
            (Some((stop, so_far)), _) => return Ok((stop, so_far.to_vec())),
            (None, Some(status)) => return Ok((Stop::ByItself(status), printed)),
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

/// Runs a compiler or another tool, and returns what it said if it failed.
pub(super) fn complaints_of(line: &CommandLine, folders: &Folders) -> Result<Option<Vec<String>>> {
    let deadline = Instant::now() + BUILD_TIMEOUT;
    let mut process = Process::start(line, folders, Stdio::null(), channel::pipe()?)?;
    let mut printed = Excerpt::default();
    let timeout_message = loop {
        match process.next()? {
            ProcessNews::Ended(status) if status.success() => return Ok(None),
            ProcessNews::Ended(_) => break None,
            ProcessNews::Printed(chunk) => printed.add(&chunk),
            ProcessNews::Quiet => {}
        }
        if Instant::now() > deadline {
            break Some(format!("error: still building after {} s", BUILD_TIMEOUT.as_secs()));
        }
    };
    let mut lines = printed.lines(folders);
    lines.extend(process.finish().lines(folders));
    lines.extend(timeout_message);
    Ok(Some(lines))
}
