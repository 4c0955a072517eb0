//! Ctrl-Z and `fg` during an animation.

use std::io;

use anyhow::Result;
use nix::sys::signal::{SigSet, Signal, raise};
use nix::unistd::{getpgrp, tcgetpgrp};

use super::alternate;

/// Starts a thread that takes the two signals. It must be called before any other thread is
/// started, because a thread that does not block Ctrl-Z's signal would stop the program at once.
pub(super) fn prepare() -> Result<()> {
    let signals = SigSet::from_iter([Signal::SIGTSTP, Signal::SIGCONT]);
    signals.thread_block()?;
    std::thread::Builder::new().spawn(move || {
        while let Ok(signal) = signals.wait() {
            let mut screen = alternate::lock();
            if signal == Signal::SIGTSTP {
                let _ = screen.suspend();
                let _ = stop();
            }
            let _ = screen.resume();
        }
    })?;
    Ok(())
}

/// Lets the signal do what it usually does, and returns once the program is continued.
fn stop() -> nix::Result<()> {
    let signal = SigSet::from(Signal::SIGTSTP);
    raise(Signal::SIGTSTP)?;
    signal.thread_unblock()?;
    signal.thread_block()
}

/// Whether the terminal is ours. One without job control always is.
pub(super) fn is_in_foreground() -> bool {
    match tcgetpgrp(io::stdout()) {
        Ok(owner) => owner == getpgrp(),
        Err(_) => true,
    }
}
