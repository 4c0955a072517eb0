//! One line on standard error that shows how far slow work has come, on a terminal only.

use std::io::{self, IsTerminal, Read, Write};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

const PATIENCE: Duration = Duration::from_secs(1);
const INTERVAL: Duration = Duration::from_millis(100);
/// A stream of fewer bytes shows no progress, since it is more likely waiting than working.
const A_GREAT_DEAL: u64 = 16 << 20;

/// There is one standard error, so the line on it is global: its width, or 0 if there is none.
static SHOWN_WIDTH: AtomicUsize = AtomicUsize::new(0);
/// Output has reached the terminal, which shows well enough that work goes on.
static HAS_NEW_OUTPUT: AtomicBool = AtomicBool::new(false);
/// Some work has a better measure than its bytes, until its `Progress` is dropped.
static IS_CLAIMED: AtomicBool = AtomicBool::new(false);
static SHARES_TERMINAL: AtomicBool = AtomicBool::new(false);

pub(crate) struct Progress {
    start: Instant,
    /// When to draw next, if ever.
    due: Option<Instant>,
}

impl Progress {
    pub(crate) fn new() -> Progress {
        let start = Instant::now();
        let is_seen = io::stderr().is_terminal();
        SHARES_TERMINAL.store(is_seen && io::stdout().is_terminal(), Relaxed);
        Progress { start, due: is_seen.then_some(start + PATIENCE) }
    }

    /// Does `work`, and meanwhile keeps the line up to date however seldom the work reports.
    pub(crate) fn during<T>(describe: impl Fn() -> String + Send, work: impl FnOnce() -> T) -> T {
        let mut progress = Progress::new();
        if progress.due.is_none() {
            return work();
        }
        thread::scope(|scope| {
            // The thread ends when the sender is dropped.
            let (_working, ended) = mpsc::channel::<()>();
            // A system that has no thread to spare only loses the line.
            let _ = thread::Builder::new().spawn_scoped(scope, move || {
                while ended.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
                    progress.update(&describe);
                }
            });
            work()
        })
    }

    /// Says what is going on, if that has been a while.
    pub(crate) fn update(&mut self, describe: impl FnOnce() -> String) {
        IS_CLAIMED.store(true, Relaxed);
        self.draw(describe);
    }

    fn draw(&mut self, describe: impl FnOnce() -> String) {
        let Some(due) = self.due else { return };
        let now = Instant::now();
        if HAS_NEW_OUTPUT.swap(false, Relaxed) {
            self.due = Some(now + PATIENCE);
        } else if now >= due {
            self.due = Some(now + INTERVAL);
            let room =
                terminal_size::terminal_size_of(io::stderr()).map_or(80, |(width, _)| width.0);
            let mut line = format!("{}, {} s", describe(), (now - self.start).as_secs());
            line.truncate(usize::from(room).saturating_sub(1));
            let width = SHOWN_WIDTH.fetch_max(line.len(), Relaxed);
            let _ = io::stderr().write_all(format!("\r{line:width$}").as_bytes());
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        IS_CLAIMED.store(false, Relaxed);
        erase();
    }
}

/// Called before anything is written to standard output.
pub(super) fn make_room() {
    if SHARES_TERMINAL.load(Relaxed) {
        HAS_NEW_OUTPUT.store(true, Relaxed);
        erase();
    }
}

pub(super) fn erase() {
    let width = SHOWN_WIDTH.swap(0, Relaxed);
    if width > 0 {
        let _ = io::stderr().write_all(format!("\r{:width$}\r", "").as_bytes());
    }
}

/// A stream that shows how much has passed through it, once that is a great deal.
pub(crate) struct Metered<Stream> {
    stream: Stream,
    activity: &'static str,
    bytes: u64,
    progress: Option<Progress>,
}

impl<Stream> Metered<Stream> {
    pub(crate) fn new(stream: Stream, activity: &'static str) -> Metered<Stream> {
        Metered { stream, activity, bytes: 0, progress: None }
    }

    fn count(&mut self, bytes: usize) -> usize {
        self.bytes += bytes as u64;
        if self.bytes > A_GREAT_DEAL && !IS_CLAIMED.load(Relaxed) {
            let describe = || format!("{}: {} MB", self.activity, self.bytes / 1_000_000);
            self.progress.get_or_insert_with(Progress::new).draw(describe);
        }
        bytes
    }
}

impl<Stream: Read> Read for Metered<Stream> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stream.read(buffer).map(|bytes| self.count(bytes))
    }
}

impl<Stream: Write> Write for Metered<Stream> {
    fn write(&mut self, buffer: &[u8]) -> io::Result<usize> {
        self.stream.write(buffer).map(|bytes| self.count(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}
