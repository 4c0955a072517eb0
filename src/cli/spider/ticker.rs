//! A progress line that keeps its own time, since one search may take seconds without an event.

use std::io::IsTerminal;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::Duration;

use anyhow::Result;

use crate::cli::terminal::Progress;

const TICK: Duration = Duration::from_millis(250);

/// Ticks until it is dropped.
pub(crate) struct Ticker {
    stop: Sender<()>,
    thread: Option<JoinHandle<()>>,
}

impl Ticker {
    /// `None` where nobody would see it.
    pub(crate) fn start(activity: &'static str) -> Result<Option<Ticker>> {
        if !std::io::stderr().is_terminal() {
            return Ok(None);
        }
        let (stop, stopped) = mpsc::channel();
        let mut progress = Progress::new();
        let thread = std::thread::Builder::new().spawn(move || {
            while stopped.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                progress.update(|| activity.into());
            }
        })?;
        Ok(Some(Ticker { stop, thread: Some(thread) }))
    }
}

impl Drop for Ticker {
    fn drop(&mut self) {
        let _ = self.stop.send(());
        self.thread.take().map(JoinHandle::join);
    }
}
