//! The terminal as a screen for `--watch`.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::abilities::{allows_colour, obeys_codes, window_size};
use super::{alternate, exit_as_interrupted, warn};
use crate::Size;
use crate::support::drawing::Animation;
use crate::support::screen::visible_width;

const HIDE_CURSOR: &str = "\x1b[?25l";
const SHOW_CURSOR: &str = "\x1b[?25h";
const ERASE_REST_OF_LINE: &str = "\x1b[K";
const ERASE_REST_OF_SCREEN: &str = "\x1b[J";
/// Room for a prompt and its answer.
const PROMPT_WIDTH: u32 = 72;
const DEFAULT_DELAY_MS: u64 = 100;

/// Draws on the terminal's alternate screen, and leaves the last picture on the usual one.
pub(crate) struct TerminalAnimation {
    delay: Duration,
    /// When the picture now showing has been seen for long enough.
    due: Option<Instant>,
    has_colour: bool,
    /// A person types below the picture, and needs to see the cursor.
    has_prompts: bool,
}

impl TerminalAnimation {
    /// `None`, with a warning, if standard output cannot show an animation.
    pub(crate) fn start(
        delay_ms: Option<u64>,
        has_prompts: bool,
    ) -> Result<Option<TerminalAnimation>> {
        if !obeys_codes() {
            warn("--watch has no effect, because the output is not a terminal that can animate");
            return Ok(None);
        }
        #[cfg(unix)]
        super::suspend::prepare().context("cannot prepare for Ctrl-Z")?;
        ctrlc::set_handler(|| {
            // The lock is never released, so no picture can follow.
            let mut screen = alternate::lock();
            let _ = screen.close();
            exit_as_interrupted();
        })
        .context("cannot prepare for Ctrl-C")?;
        Ok(Some(TerminalAnimation {
            delay: Duration::from_millis(delay_ms.unwrap_or(DEFAULT_DELAY_MS)),
            due: None,
            has_colour: allows_colour(),
            has_prompts,
        }))
    }

    /// Lets the picture be seen.
    fn linger(&self) {
        if let Some(due) = self.due {
            std::thread::sleep(due.saturating_duration_since(Instant::now()));
        }
    }
}

impl Animation for TerminalAnimation {
    fn size(&self) -> Size {
        let Size { rows, cols } = window_size();
        // The cursor rests below the picture, and Enter after a prompt moves it down once more.
        let spare = 1 + if self.has_prompts { PROMPT_WIDTH.div_ceil(cols) } else { 0 };
        Size { rows: rows.saturating_sub(spare).max(1), cols }
    }

    fn has_colour(&self) -> bool {
        self.has_colour
    }

    fn show(&mut self, lines: &[String]) -> Result<()> {
        let mut picture = String::from(HIDE_CURSOR);
        let room = self.size();
        let lines = &lines[..lines.len().min(room.rows as usize)];
        // Lines are overwritten and never cleared first, which is what would flicker. The end of
        // a full line is not erased, since that would take its last character too.
        for (index, line) in lines.iter().enumerate() {
            let erase =
                if visible_width(line) < room.cols as usize { ERASE_REST_OF_LINE } else { "" };
            picture += &format!("{}{line}{erase}", go_to_line(index));
        }
        picture += &format!("{}{ERASE_REST_OF_SCREEN}", go_to_line(lines.len()));
        picture += if self.has_prompts { SHOW_CURSOR } else { "" };
        self.linger();
        self.due = Some(Instant::now() + self.delay);
        Ok(alternate::lock().show(picture)?)
    }

    fn finish(&mut self, lines: &[String]) -> Result<()> {
        self.linger();
        alternate::lock().close()?;
        Ok(alternate::send(&format!("{}\n", lines.join("\n")))?)
    }
}

/// The terminal counts lines from 1.
fn go_to_line(index: usize) -> String {
    format!("\x1b[{}H", index + 1)
}

impl Drop for TerminalAnimation {
    fn drop(&mut self) {
        let _ = alternate::lock().close();
    }
}
