//! A file or standard input, as lines.

use std::fs::File;
use std::io::{self, BufRead, IsTerminal, Read};
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::progress::Metered;
use super::{say, warn};
use crate::support::text::{Line, Lines, printable};

/// How long a pipe may stay silent before we say what we are waiting for.
const SILENCE: Duration = Duration::from_secs(1);
/// How long a pipe may stay silent if we can do without it. An interpreter starts in less.
const SHORT_SILENCE: Duration = Duration::from_millis(300);

pub(crate) struct Input {
    pub(crate) lines: Lines<'static>,
    /// A person is typing the lines.
    pub(crate) is_typed: bool,
    /// The lines come from standard input, and another program is to write them.
    pub(crate) is_piped: bool,
}

impl Input {
    pub(crate) fn standard() -> Input {
        let is_file = redirected_length().is_some();
        let is_typed = io::stdin().is_terminal();
        Input { lines: lines_of(io::stdin()), is_typed, is_piped: !is_file && !is_typed }
    }

    /// Opens a file, or standard input for `-`.
    pub(crate) fn open(path: &Path) -> Result<Input> {
        if path == Path::new("-") {
            return Ok(Input::standard());
        }
        let name = printable(&path.to_string_lossy());
        ensure!(!path.is_dir(), "{name} is a folder; name a file");
        let file = File::open(path).with_context(|| format!("cannot open {name}"))?;
        Ok(Input { lines: lines_of(file), is_typed: false, is_piped: false })
    }

    /// Reads lines until `parse` finds something in one. A person is prompted, and is asked again
    /// after a mistake; in redirected input a mistake is an error.
    pub(crate) fn ask<T>(
        &mut self,
        prompt: &str,
        mut parse: impl FnMut(&Line) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        loop {
            self.prompt(prompt);
            let Some(line) = self.lines.read()? else {
                self.prompt("\n");
                return Ok(None);
            };
            match parse(&line) {
                Ok(Some(answer)) => return Ok(Some(answer)),
                Ok(None) => {}
                Err(cause) if self.is_typed => warn(format_args!("{cause:#}")),
                Err(cause) => return Err(line.error(cause)),
            }
        }
    }

    /// A script that leaves its standard input open would otherwise seem to hang for no reason.
    pub(crate) fn await_start(&mut self, what: &str, advice: &str) -> Result<()> {
        if !self.is_piped {
            return Ok(());
        }
        // Nothing is taken from the input here, so its first line may be of any length.
        self.awaiting(what, advice, |_| {
            io::stdin().lock().fill_buf().map(|_| ()).context("cannot read the input")
        })
    }

    /// Says what is awaited, if a pipe keeps `read` waiting.
    pub(crate) fn awaiting<T>(
        &mut self,
        what: &str,
        advice: &str,
        read: impl FnOnce(&mut Input) -> Result<T>,
    ) -> Result<T> {
        if !self.is_piped {
            return read(self);
        }
        let notice = format!("waiting for {what} on standard input; {advice}");
        let (arrived, waiting) = mpsc::channel::<()>();
        let timer = std::thread::Builder::new().spawn(move || {
            if waiting.recv_timeout(SILENCE) == Err(RecvTimeoutError::Timeout) {
                warn(notice);
            }
        });
        let result = read(self);
        drop(arrived);
        // A system that has no thread to spare only loses the notice.
        let _ = timer.map(|timer| timer.join());
        result
    }

    /// Whether a pipe has neither text nor an end for a moment. It must not be read after that,
    /// since the thread that listens stays blocked on it.
    pub(crate) fn stays_silent(&self) -> Result<bool> {
        let (arrived, waiting) = mpsc::channel::<()>();
        let listen = move || {
            // An error comes again when the input is read.
            let _ = io::stdin().lock().fill_buf();
            drop(arrived);
        };
        std::thread::Builder::new().spawn(listen).context("cannot wait for the input")?;
        Ok(waiting.recv_timeout(SHORT_SILENCE) == Err(RecvTimeoutError::Timeout))
    }

    /// Asks a person for what a program printed, or waits for the program.
    pub(crate) fn await_printout(&mut self) -> Result<()> {
        self.prompt(
            "Paste what the program printed, then press Ctrl-D (on Windows, Ctrl-Z and Enter):\n",
        );
        self.await_start("a program's output", "pipe it in, or name its file")
    }

    pub(crate) fn prompt(&self, text: &str) {
        if self.is_typed {
            super::alternate::note_prompt(text);
            say(text);
        }
    }

    /// Whether standard input is a file with something in it, rather than a pipe or a terminal.
    pub(crate) fn is_redirected_file() -> bool {
        redirected_length().is_some_and(|length| length > 0)
    }
}

/// The size of the file that standard input comes from, if it is one.
fn redirected_length() -> Option<u64> {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    #[cfg(not(any(unix, windows)))]
    let handle: io::Result<File> = Err(io::ErrorKind::Unsupported.into());
    let metadata = handle.and_then(|handle| File::from(handle).metadata()).ok()?;
    metadata.is_file().then_some(metadata.len())
}

fn lines_of(source: impl Read + 'static) -> Lines<'static> {
    Lines::new(Metered::new(source, "Reading"))
}
