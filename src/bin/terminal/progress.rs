//! One line on standard error that shows how far slow work has come, on a terminal only.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

const PATIENCE: Duration = Duration::from_secs(1);
const INTERVAL: Duration = Duration::from_millis(100);

/// There is one standard error, so the line on it is global: its width, or 0 if there is none.
static SHOWN_WIDTH: AtomicUsize = AtomicUsize::new(0);
/// Output has reached the terminal, which shows well enough that work goes on.
static HAS_NEW_OUTPUT: AtomicBool = AtomicBool::new(false);
static SHARES_TERMINAL: AtomicBool = AtomicBool::new(false);

pub(crate) struct Progress {
    start: Instant,
    /// When to draw next, if ever.
    due: Option<Instant>,
}

impl Progress {
    pub(crate) fn new() -> Progress {
        let (start, is_seen) = (Instant::now(), io::stderr().is_terminal());
        SHARES_TERMINAL.store(is_seen && io::stdout().is_terminal(), Relaxed);
        Progress { start, due: is_seen.then_some(start + PATIENCE) }
    }

    /// Says what is going on, if that has been a while.
    pub(crate) fn update(&mut self, describe: impl FnOnce() -> String) {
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
