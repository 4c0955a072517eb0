//! Runs a compiler or another tool to its end.

use std::process::Stdio;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::excerpt::Excerpt;
use super::folders::Folders;
use super::process::{CommandLine, Event, OutputChannel, Process};

const BUILD_TIMEOUT: Duration = Duration::from_secs(120);

/// What the tool said, if it failed.
pub(in crate::marking::class) fn complaints_of(
    line: &CommandLine,
    folders: &Folders,
) -> Result<Option<Vec<String>>> {
    let deadline = Instant::now() + BUILD_TIMEOUT;
    let mut process = Process::start(line, folders, Stdio::null(), OutputChannel::pipe()?)?;
    let mut printed = Excerpt::default();
    let timeout_message = loop {
        match process.next()? {
            Event::Ended(status) if status.success() => return Ok(None),
            Event::Ended(_) => break None,
            Event::Printed(chunk) => printed.add(&chunk),
            Event::Quiet => {}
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
