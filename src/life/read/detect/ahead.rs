//! Looks at the lines below without taking them, in bounded memory.

use anyhow::Result;

use crate::life::command::Command;
use crate::life::read::array::Array;
use crate::life::read::bits::LONGEST_SIDE;
use crate::life::read::shape::{is_title, pairs};
use crate::life::read::source::Source;
use crate::life::read::{digits, drawn, rle, transcript};
use crate::text::{Line, words};

/// Lines that are kept until it is known what they are.
#[derive(Default)]
pub(super) struct Stash {
    pub(super) lines: Vec<Line>,
    bytes: usize,
}

impl Stash {
    pub(super) fn push(&mut self, line: Line) {
        self.bytes += line.text.len();
        self.lines.push(line);
    }

    pub(super) fn is_full(&self) -> bool {
        self.lines.len() > 4 * LONGEST_SIDE || self.bytes > 16 << 20
    }
}

/// The cells in a row of digits, and whether they are packed. A picture's row counts as spaced.
pub(super) fn row_width(text: &str) -> Option<(usize, bool)> {
    match digits::parse(text) {
        Ok(row) => Some((row.cells.len, row.is_packed)),
        Err(_) if drawn::has_ink(text) || text.trim_start().starts_with(['[', '{']) => {
            Some((text.len(), false))
        }
        Err(_) => None,
    }
}

/// The text of the `nth` line below, from 1, that is not blank, a comment or a title; or nothing.
pub(super) fn peek(source: &mut Source<'_, '_>, nth: usize) -> Result<String> {
    look(source, nth, true)
}

/// Like [`peek`], but it looks past a few more titles that are not plainly so.
pub(super) fn peek_past_titles(source: &mut Source<'_, '_>) -> Result<String> {
    for nth in 1..=8 {
        let text = peek(source, nth)?;
        if row_width(&text).is_some() || pairs(&text).is_some() || rle::is_fragment(&text) {
            return Ok(text);
        } else if is_title(&text) || Command::is_meant(&text) {
            break;
        }
    }
    Ok(String::new())
}

/// Like [`peek`], but only among lines that have arrived, where to wait could stall a dialogue.
pub(super) fn peek_arrived(source: &mut Source<'_, '_>, nth: usize) -> Result<String> {
    look(source, nth, false)
}

fn look(source: &mut Source<'_, '_>, nth: usize, may_wait: bool) -> Result<String> {
    let (mut seen, mut left, mut found) = (Stash::default(), nth, String::new());
    while left > 0 && !seen.is_full() && (may_wait || source.has_line_waiting()) {
        let Some(line) = source.next()? else { break };
        let text = line.text.as_str();
        let is_known =
            Command::is_meant(text) || transcript::is_report(text) || rle::is_fragment(text);
        if row_width(text).is_some()
            || Array::begin(&line).is_some()
            || words(text).next().is_some() && (is_known || !is_title(text))
        {
            left -= 1;
            found = if left == 0 { text.into() } else { found };
        }
        seen.push(line);
    }
    source.unread_all(seen.lines);
    Ok(found)
}
