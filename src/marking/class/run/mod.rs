//! Runs a student's program on one case, or a compiler to its end.
//!
//! | file | job |
//! | --- | --- |
//! | `workplace` | turns a `command` into one that is confined, and lets a timeout run again alone |
//! | `group`, `process` | start and end a program; `channel` carries its output |
//! | `monitor`, `usage` | hold it to its limits, and keep its clocks |
//! | `watchdog` | says when it has shown enough, or has had enough time |
//! | `backup` | gives each run the same folder to start in |
//! | `executables` | lets the programs that it has made be started |
//! | `excerpt` | keeps what is worth showing |

mod backup;
mod channel;
mod command;
mod excerpt;
mod executables;
mod group;
mod monitor;
mod process;
mod usage;
mod watchdog;
mod workplace;

use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::path::Path;
use std::process::{ExitStatus, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, bail};
pub(super) use backup::Backup;
pub(crate) use command::CommandLine;
use excerpt::Excerpt;
use executables::retry_for_new_programs;
pub(crate) use group::end_all;
use process::{Process, ProcessNews};
use watchdog::Watchdog;
pub(crate) use workplace::Machine;
pub(super) use workplace::Workplace;

use super::Instructions;
use super::exercise::{Patience, TestCase};
use super::files::name_of;
use super::limits::{Clocks, Excess, Overtime};
use super::marks::complaint;
use super::scratch;

/// A compiler has no reason to wait for longer than it may compute.
const BUILD_TIME: Clocks = Clocks {
    computing: Duration::from_secs(120),
    waiting: Duration::from_secs(120),
    elapsed: Duration::from_secs(600),
};

/// Why a run came to its end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stop {
    ByItself(ExitStatus),
    HasShownAllSteps,
    /// It has made no headway for too long.
    Timeout(Overtime),
    OverLimit(Excess),
    /// It has printed more than so many bytes.
    TooMuchOutput(usize),
}

impl Stop {
    /// These lines if the command gave up by itself, and else none.
    fn errors_of_a_failure(self, lines: &[String]) -> &[String] {
        if matches!(self, Stop::ByItself(status) if !status.success()) { lines } else { &[] }
    }
}

/// One run of a student's program.
pub(crate) struct Run {
    pub(crate) stop: Stop,
    /// What it printed, or wrote to the file that `--output` names.
    pub(crate) printed: Vec<u8>,
    /// The first and last lines of `printed`, and of standard error.
    pub(super) printed_lines: Vec<String>,
    pub(crate) error_lines: Vec<String>,
    /// How much of its standard input it took. Most programs read some thousand bytes ahead.
    pub(crate) bytes_read: u64,
    /// What it spent on computing and waiting, which does not depend on how busy the machine is.
    pub(crate) time: Duration,
}

impl Run {
    /// Whether it failed, and would have whatever it was given.
    pub(crate) fn is_beyond_help(&self) -> bool {
        complaint::is_beyond_help(self.stop.errors_of_a_failure(&self.error_lines))
    }

    /// Whether it failed for want of a file, an argument or a line of input.
    pub(crate) fn has_missed_input(&self) -> bool {
        complaint::names_a_missing_input(self.stop.errors_of_a_failure(&self.error_lines))
    }
}

pub(super) fn program(
    command: &CommandLine,
    place: &Workplace<'_>,
    as_built: &Backup,
    case: &dyn TestCase,
    instructions: &Instructions,
    patience: Patience,
) -> Result<Run> {
    let attempt = || {
        as_built.restore().context("cannot clean its folder")?;
        let run = || run_once(command, place, case, instructions, patience);
        retry_for_new_programs(place, run, |run| run.stop.errors_of_a_failure(&run.error_lines))
    };
    match patience {
        Patience::Brief | Patience::Long => place.among_others(attempt),
        Patience::Full => {
            place.retry_a_timeout_alone(attempt, |run| matches!(run.stop, Stop::Timeout(_)))
        }
    }
}

fn run_once(
    command: &CommandLine,
    place: &Workplace<'_>,
    case: &dyn TestCase,
    instructions: &Instructions,
    patience: Patience,
) -> Result<Run> {
    let handout = case.handout();
    let input = place.scratch.join("standard input");
    replace(place, &input, &handout.input)?;
    for file in &handout.files {
        replace(place, &place.working.join(&file.name), &file.text)?;
    }
    let output_file = instructions.output_file.as_ref().map(|name| place.working.join(name));
    // An output file that was handed in must not be judged.
    if let Some(file) = &output_file {
        clear_path(place, file)?;
    }

    let output =
        channel::pseudo_terminal(case.extent().frame).context("cannot open a pseudo-terminal")?;
    let line = command.clone().with(&handout.args);
    // The two share their place in the file.
    let mut input = File::open(input)?;
    let mut process = Process::start(&line, place, input.try_clone()?.into(), output)?;
    let watchdog = Watchdog::new(case, instructions.timeout, patience);
    let (stop, printed) = follow(&mut process, place, watchdog, &input, output_file.as_deref())?;
    let clocks = process.clocks();
    let remains = process.finish()?;
    let mut excerpt = Excerpt::default();
    excerpt.add(&printed);
    Ok(Run {
        stop: remains.excess.map_or(stop, Stop::OverLimit),
        printed_lines: excerpt.lines(place),
        error_lines: remains.error_lines,
        printed,
        bytes_read: input.stream_position()?,
        time: clocks.computing + clocks.waiting,
    })
}

/// Collects what a program prints, until it ends or the watchdog says to stop it.
fn follow(
    process: &mut Process<'_>,
    place: &Workplace<'_>,
    mut watchdog: Watchdog<'_>,
    mut input: &File,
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
            printed.clear();
            // What is missing, or is no plain file, counts as empty.
            let _ = scratch::open_without_links(&place.scratch, file)
                .and_then(|file| file.take(most).read_to_end(&mut printed));
        }
        let mut stop = watchdog.look_by_size(&printed, process.clocks());
        if stop.is_none() && status.is_none() && is_look_due {
            // A program that has read nothing may still be starting.
            let has_input_left = input.stream_position()? < input.metadata()?.len().max(1);
            stop = watchdog.look_by_time(&printed, has_input_left, process.clocks());
        }
        match (stop, status) {
            (Some((stop, so_far)), _) => return Ok((stop, so_far.to_vec())),
            (None, Some(status)) => return Ok((Stop::ByItself(status), printed)),
            (None, None) => {}
        }
    }
}

fn replace(place: &Workplace<'_>, file: &Path, text: &str) -> Result<()> {
    clear_path(place, file)?;
    Ok(fs::write(file, text)?)
}

/// Makes sure that a file's folder exists, and that the file does not.
fn clear_path(place: &Workplace<'_>, file: &Path) -> Result<()> {
    place.check_is_inside(file.parent().unwrap_or(file))?;
    let cleared =
        file.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::remove_file(file));
    match cleared {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        cleared => cleared.with_context(|| format!("cannot replace {}", name_of(file))),
    }
}

/// Runs a compiler or another tool, and returns what it said if it failed.
pub(super) fn complaints_of(
    line: &CommandLine,
    place: &Workplace<'_>,
) -> Result<Option<Vec<String>>> {
    let attempt = || build_once(line, place);
    let timed_attempt =
        || place.retry_a_timeout_alone(attempt, |(stop, _)| matches!(stop, Stop::Timeout(_)));
    let (stop, lines) = retry_for_new_programs(place, timed_attempt, |(stop, lines)| {
        stop.errors_of_a_failure(lines)
    })?;
    place.check_is_inside(&place.working)?;
    complaints_after(stop, lines)
}

/// A right program may need more than the limits to build, so passing one is an error and not a
/// complaint.
fn complaints_after(stop: Stop, lines: Vec<String>) -> Result<Option<Vec<String>>> {
    match stop {
        Stop::ByItself(status) if status.success() => Ok(None),
        Stop::OverLimit(excess) => bail!("its build {excess}"),
        Stop::Timeout(overtime) => bail!("its build {overtime}, which is the limit"),
        _ => Ok(Some(lines)),
    }
}

/// How a tool ended, and what it said.
fn build_once(line: &CommandLine, place: &Workplace<'_>) -> Result<(Stop, Vec<String>)> {
    let mut process = Process::start(line, place, Stdio::null(), channel::pipe()?)?;
    let mut printed = Excerpt::default();
    let stop = loop {
        match process.next()? {
            ProcessNews::Ended(status) => break Stop::ByItself(status),
            ProcessNews::Printed(chunk) => printed.add(&chunk),
            ProcessNews::Quiet => {}
        }
        if let Some(overtime) = process.clocks().overtime(BUILD_TIME) {
            break Stop::Timeout(overtime);
        }
    };
    let remains = process.finish()?;
    let lines = [printed.lines(place), remains.error_lines].concat();
    Ok((remains.excess.map_or(stop, Stop::OverLimit), lines))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_build_that_runs_out_of_time_is_not_blamed_on_the_program() {
        let stop = Stop::Timeout(Overtime::Computing(BUILD_TIME.computing));
        let error = complaints_after(stop, vec!["Compiling rand".into()]).unwrap_err();
        assert_eq!(error.to_string(), "its build computed for 120 s, which is the limit");
    }
}
