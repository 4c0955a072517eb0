//! The terminal as a screen for `--watch`.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use life_and_spider::{Screen, Size};

use super::abilities::{allows_colour, obeys_codes, window_size};
use super::{exit_as_interrupted, warn};

const ENTER: &str = "\x1b[?1049h";
/// Plain colours, a visible cursor, and the screen that was there before.
const LEAVE: &str = "\x1b[0m\x1b[?25h\x1b[?1049l";
/// Room for a prompt and its answer.
const PROMPT_WIDTH: u32 = 64;
const DEFAULT_DELAY_MS: u64 = 100;

/// Draws on the terminal's alternate screen, and leaves the last picture on the usual one.
pub(crate) struct Animation {
    delay: Duration,
    /// When the picture now showing has been seen for long enough.
    due: Option<Instant>,
    has_colour: bool,
    /// A person types below the picture, and needs to see the cursor.
    has_prompts: bool,
}

impl Animation {
    /// `None`, with a warning, if standard output cannot show an animation.
    pub(crate) fn start(delay_ms: Option<u64>, has_prompts: bool) -> Result<Option<Animation>> {
        if !obeys_codes() {
            warn("--watch has no effect, because the output is not a terminal that can animate");
            return Ok(None);
        }
        ctrlc::set_handler(|| {
            // The lock is never released, so no picture can follow.
            let mut out = io::stdout().lock();
            let _ = out.write_all(LEAVE.as_bytes()).and_then(|()| out.flush());
            exit_as_interrupted();
        })
        .context("cannot prepare for Ctrl-C")?;
        Ok(Some(Animation {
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

fn send(text: &str) -> io::Result<()> {
    super::progress::make_room();
    let mut out = io::stdout().lock();
    out.write_all(text.as_bytes())?;
    out.flush()
}

impl Screen for Animation {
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
        let mut picture = String::from(if self.due.is_none() { ENTER } else { "" });
        picture += "\x1b[?25l";
        let room = self.size();
        let lines = &lines[..lines.len().min(room.rows as usize)];
        // Lines are overwritten and never cleared first, which is what would flicker. The end of
        // a full line is not erased, since that would take its last character too.
        for (index, line) in lines.iter().enumerate() {
            let erase = if visible_width(line) < room.cols as usize { "\x1b[K" } else { "" };
            picture += &format!("\x1b[{}H{line}{erase}", index + 1);
        }
        picture += &format!("\x1b[{}H\x1b[J", lines.len() + 1);
        picture += if self.has_prompts { "\x1b[?25h" } else { "" };
        self.linger();
        self.due = Some(Instant::now() + self.delay);
        Ok(send(&picture)?)
    }

    fn finish(&mut self, lines: &[String]) -> Result<()> {
        self.linger();
        let leave = if self.due.take().is_some() { LEAVE } else { "" };
        Ok(send(&format!("{leave}{}\n", lines.join("\n")))?)
    }
}

fn visible_width(line: &str) -> usize {
    let mut parts = line.split('\x1b');
    let before = parts.next().unwrap_or("").chars().count();
    before
        + parts
            .filter_map(|part| part.split_once('m'))
            .map(|(_, text)| text.chars().count())
            .sum::<usize>()
}

impl Drop for Animation {
    fn drop(&mut self) {
        if self.due.is_some() {
            let _ = send(LEAVE);
        }
    }
}
