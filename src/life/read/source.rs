//! The lines of a board, as its readers see them.

use std::fmt::Display;

use anyhow::{Result, bail, ensure};

use super::array::Array;
use crate::life::command::Command;
use crate::text::{Line, Lines, quote};

/// Ends at the empty line of a person who types, and gives an array one row a line.
pub(super) struct Source<'a, 'b> {
    lines: &'a mut Lines<'b>,
    /// Lines that were put back, last first.
    ahead: Vec<Line>,
    array: Option<Array>,
    is_typed: bool,
    has_ended: bool,
    notes: Vec<String>,
}

impl<'a, 'b> Source<'a, 'b> {
    pub(super) fn new(lines: &'a mut Lines<'b>, is_typed: bool) -> Source<'a, 'b> {
        Source {
            lines,
            ahead: Vec::new(),
            array: None,
            is_typed,
            has_ended: false,
            notes: Vec::new(),
        }
    }

    pub(super) fn next(&mut self) -> Result<Option<Line>> {
        let mut line = Line::default();
        Ok(self.next_into(&mut line)?.then_some(line))
    }

    /// Like [`Source::next`], but reuses the memory of `line`.
    pub(super) fn next_into(&mut self, line: &mut Line) -> Result<bool> {
        let next = match (self.ahead.pop(), &mut self.array) {
            (None, _) if self.has_ended => None,
            (None, Some(array)) => array.next_row(self.lines)?,
            (None, None) => {
                self.has_ended =
                    !self.lines.read_into(line)? || self.is_typed && line.text.is_empty();
                if !self.has_ended && line.text.trim_start().starts_with("/*") {
                    self.skip_block_comment(line)?;
                }
                return Ok(!self.has_ended);
            }
            (ahead, _) => ahead,
        };
        Ok(next.map(|next| *line = next).is_some())
    }

    /// Leaves what follows the comment's end, or else an ordinary comment.
    fn skip_block_comment(&mut self, line: &mut Line) -> Result<()> {
        let first = line.number;
        while !line.text.contains("*/") {
            ensure!(
                self.lines.read_into(line)?,
                "line {first}: the comment is never closed with `*/`"
            );
        }
        let rest = line.text.split_once("*/").map_or("", |(_, rest)| rest.trim());
        line.text = if rest.is_empty() { "//" } else { rest }.into();
        Ok(())
    }

    /// Whether reading a line will not wait.
    pub(super) fn has_line_waiting(&self) -> bool {
        !self.ahead.is_empty()
            || self.array.is_some()
            || !self.is_typed && self.lines.has_line_waiting()
    }

    pub(super) fn unread(&mut self, line: Line) {
        self.ahead.push(line);
    }

    /// Puts lines back, to be read in their order.
    pub(super) fn unread_all(&mut self, lines: Vec<Line>) {
        self.ahead.extend(lines.into_iter().rev());
    }

    /// From here on, lines are the rows of this array.
    pub(super) fn enter(&mut self, array: Array) {
        self.ahead.drain(..).for_each(|line| self.lines.unread(line));
        (self.array, self.has_ended) = (Some(array), false);
    }

    pub(super) fn lines(&mut self) -> &mut Lines<'b> {
        self.ahead.drain(..).for_each(|line| self.lines.unread(line));
        self.lines
    }

    pub(super) fn array(&self) -> Option<&Array> {
        self.array.as_ref()
    }

    pub(super) fn note(&mut self, note: impl Display) {
        self.notes.push(note.to_string());
    }

    /// Whether a line that is no row is a command, which ends the board. It is then put back.
    pub(super) fn ends_at(&mut self, line: &Line) -> bool {
        let is_command = self.array.is_none() && Command::is_meant(&line.text);
        if is_command {
            self.unread(line.clone());
        }
        is_command
    }

    /// After a board of a declared length, refuses any more of it that has already arrived. To
    /// wait for the next line would stall a dialogue.
    pub(super) fn expect_end(&mut self, declaration: impl Display) -> Result<()> {
        while self.has_line_waiting() {
            let Some(line) = self.next()? else { break };
            if self.ends_at(&line) {
                break;
            } else if !matches!(Command::parse(&line.text), Ok(None))
                || super::drawn::has_ink(&line.text)
            {
                let text = quote(line.text.trim());
                return Err(
                    line.error(format!("found {text} after the end of the board; {declaration}"))
                );
            }
        }
        Ok(())
    }

    /// Hands back the lines after the board, and returns the notes.
    pub(super) fn finish(mut self, has_failed: bool) -> Result<Vec<String>> {
        if has_failed {
            // The rest of a mistyped board must not be taken for the next attempt.
            self.array = None;
            while self.is_typed && self.next()?.is_some() {}
        } else if self.array.is_some() {
            if let Some(line) = self.next()? {
                bail!("line {}: the array goes on after the end of the board", line.number);
            }
        } else {
            self.ahead.into_iter().for_each(|line| self.lines.unread(line));
        }
        Ok(self.notes)
    }
}
