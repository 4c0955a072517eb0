//! The terminal's alternate screen, on which `--watch` draws.
//!
//! Ctrl-C and Ctrl-Z are handled by other threads, which must leave that screen between two
//! pictures. So its state is global, and whoever holds the lock may draw.

use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

const ENTER: &str = "\x1b[?1049h";
/// Plain colours, a visible cursor, and the screen that was there before.
const LEAVE: &str = "\x1b[0m\x1b[?25h\x1b[?1049l";

pub(super) struct AlternateScreen {
    is_entered: bool,
    /// Ctrl-Z gave the terminal back to the shell, and `fg` has not yet returned it.
    is_suspended: bool,
    /// The last picture and the prompt below it, to be drawn again after `fg`.
    picture: Option<String>,
    prompt: String,
}

static SCREEN: Mutex<AlternateScreen> = Mutex::new(AlternateScreen {
    is_entered: false,
    is_suspended: false,
    picture: None,
    prompt: String::new(),
});

pub(super) fn lock() -> MutexGuard<'static, AlternateScreen> {
    SCREEN.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn note_prompt(text: &str) {
    lock().prompt = text.into();
}

impl AlternateScreen {
    pub(super) fn show(&mut self, picture: String) -> io::Result<()> {
        self.picture = Some(picture);
        self.prompt.clear();
        self.draw()
    }

    /// Goes back to the usual screen for good.
    pub(super) fn close(&mut self) -> io::Result<()> {
        self.picture = None;
        self.leave()
    }

    #[cfg(unix)]
    pub(super) fn suspend(&mut self) -> io::Result<()> {
        self.is_suspended = true;
        self.leave()
    }

    #[cfg(unix)]
    pub(super) fn resume(&mut self) -> io::Result<()> {
        self.draw()?;
        if self.is_entered {
            super::say(&self.prompt);
        }
        Ok(())
    }

    fn draw(&mut self) -> io::Result<()> {
        // After `bg` the game goes on unseen, since the terminal is still the shell's.
        #[cfg(unix)]
        if self.is_suspended && super::suspend::is_in_foreground() {
            self.is_suspended = false;
        }
        match &self.picture {
            Some(picture) if !self.is_suspended => {
                let enter = if self.is_entered { "" } else { ENTER };
                self.is_entered = true;
                send(&format!("{enter}{picture}"))
            }
            _ => Ok(()),
        }
    }

    fn leave(&mut self) -> io::Result<()> {
        if !self.is_entered {
            return Ok(());
        }
        self.is_entered = false;
        send(LEAVE)
    }
}

pub(super) fn send(text: &str) -> io::Result<()> {
    super::progress::make_room();
    let mut out = io::stdout().lock();
    out.write_all(text.as_bytes())?;
    out.flush()
}
