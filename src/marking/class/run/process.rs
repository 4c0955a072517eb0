//! A running program, and what it prints.

use std::io::{self, Read};
use std::process::{ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::channel::OutputChannel;
use super::excerpt::Excerpt;
use super::group::ProcessGroup;
use super::monitor::Monitor;
use super::{CommandLine, Workplace};
use crate::marking::class::limits::{Clocks, Excess};

/// The longest wait between two questions whether a program has ended.
const TICK: Duration = Duration::from_millis(20);
/// How long output is waited for after the end.
/// Only a process that has left its group takes so long.
const WAIT_FOR_OUTPUT: Duration = Duration::from_secs(1);
const CHUNK_BYTES: usize = 16 << 10;
/// Once this many chunks are unread, the program has to wait before it can print more.
const MOST_CHUNKS: usize = 256;

/// What a program has done since it was last looked at.
pub(super) enum ProcessNews {
    Printed(Vec<u8>),
    Quiet,
    /// All that it printed has been reported.
    Ended(ExitStatus),
}

/// What is known of a program once it is gone.
pub(super) struct Remains {
    /// The first and last lines of its standard error.
    pub(super) error_lines: Vec<String>,
    /// The limit that it passed.
    pub(super) excess: Option<Excess>,
}

/// Dropping it ends the program and all that the program started.
pub(super) struct Process<'a> {
    /// It comes before `group`, so that it is dropped first.
    monitor: Monitor,
    group: ProcessGroup<'a>,
    place: &'a Workplace<'a>,
    chunks: Receiver<Vec<u8>>,
    errors: Receiver<Excerpt>,
    status: Option<ExitStatus>,
    /// A program ends a moment after it closes its output, so this wait starts short.
    pause: Duration,
}

impl<'a> Process<'a> {
    pub(super) fn start(
        line: &CommandLine,
        place: &'a Workplace<'a>,
        input: Stdio,
        output: OutputChannel,
    ) -> Result<Process<'a>> {
        let (errors_reader, errors_writer) = io::pipe()?;
        let mut command = place.command(line)?;
        command.stdin(input).stdout(output.theirs).stderr(errors_writer);
        let group = ProcessGroup::start(command, place.machine.sweeper())
            .with_context(|| format!("cannot start {}", line.0[0].display()))?;
        Ok(Process {
            monitor: Monitor::start(&group, place.machine.limits, place.quota.clone())?,
            group,
            place,
            chunks: chunks_of(output.ours),
            errors: excerpt_of(errors_reader),
            status: None,
            pause: Duration::from_micros(100),
        })
    }

    pub(super) fn clocks(&self) -> Clocks {
        self.monitor.clocks()
    }

    /// Waits a moment for something to happen.
    pub(super) fn next(&mut self) -> Result<ProcessNews> {
        let longest_wait = if self.status.is_some() { WAIT_FOR_OUTPUT } else { TICK };
        let is_closed = match self.chunks.recv_timeout(longest_wait) {
            Ok(chunk) => return Ok(ProcessNews::Printed(chunk)),
            Err(error) => error == RecvTimeoutError::Disconnected,
        };
        if let Some(status) = self.status {
            return Ok(ProcessNews::Ended(status));
        }
        self.status = self.group.status()?;
        if self.status.is_some() {
            self.group.kill();
        } else if is_closed {
            thread::sleep(self.pause);
            self.pause = TICK.min(2 * self.pause);
        }
        Ok(ProcessNews::Quiet)
    }

    /// Ends the program. Fails if the helper that confines it could not start it at all.
    pub(super) fn finish(mut self) -> Result<Remains> {
        self.group.kill();
        let excess = self.monitor.stop();
        let errors = self.errors.recv_timeout(WAIT_FOR_OUTPUT).unwrap_or_default();
        let error_lines = errors.lines(self.place);
        if let [only] = &error_lines[..]
            && let Some(reason) = self.place.failure_in(only)
        {
            bail!("{reason}");
        }
        Ok(Remains { error_lines, excess })
    }
}

fn chunks_of(source: Box<dyn Read + Send>) -> Receiver<Vec<u8>> {
    let (sender, receiver) = sync_channel(MOST_CHUNKS);
    thread::spawn(move || read_all(source, |chunk| sender.send(chunk.to_vec()).is_ok()));
    receiver
}

fn excerpt_of(source: io::PipeReader) -> Receiver<Excerpt> {
    let (sender, receiver) = sync_channel(1);
    thread::spawn(move || {
        let mut excerpt = Excerpt::default();
        read_all(source, |chunk| {
            excerpt.add(chunk);
            true
        });
        sender.send(excerpt)
    });
    receiver
}

/// Goes on while `take` returns true. A pseudo-terminal reports its end as an error. Linux may do
/// so once while the last output is still on its way, so only two errors in a row are the end.
fn read_all(mut source: impl Read, mut take: impl FnMut(&[u8]) -> bool) {
    let mut buffer = [0; CHUNK_BYTES];
    let mut has_failed = false;
    loop {
        match source.read(&mut buffer) {
            Ok(length) if length > 0 && take(&buffer[..length]) => has_failed = false,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(_) if !has_failed => has_failed = true,
            _ => return,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Gives one of these at each read, and an error for `None` and at the end.
    struct EarlyEnd(std::vec::IntoIter<Option<&'static [u8]>>);

    impl Read for EarlyEnd {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.next().flatten().ok_or_else(|| io::Error::other("closed"))?.read(buffer)
        }
    }

    #[test]
    fn output_that_arrives_after_the_end_was_reported_is_kept() {
        let reads: Vec<Option<&[u8]>> = vec![Some(b"first "), None, Some(b"last")];
        let mut printed: Vec<u8> = Vec::new();
        read_all(EarlyEnd(reads.into_iter()), |chunk| {
            printed.extend(chunk);
            true
        });
        assert_eq!(printed, b"first last");
    }
}
