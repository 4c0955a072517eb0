//! The classified lines of a board, with a bounded look ahead.

use std::collections::VecDeque;
use std::fmt::Display;

use anyhow::Result;

use super::array::Array;
use super::bits::LONGEST_SIDE;
use super::classify::{Classified, Directive, LineClass, Look, Setting};
use super::stated::Stated;
use crate::support::error::{bail, ensure};
use crate::support::text::{Line, Lines};

/// The lines that may be kept while their meaning is open: the tallest board, with gaps.
const MOST_KEPT_LINES: usize = 4 * LONGEST_SIDE;
const MOST_KEPT_BYTES: usize = 16 << 20;
const MOST_NOTES: usize = 10;

/// What to do about a line that has not yet been sent.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Patience {
    Wait,
    /// The board may be complete, and a program at the other end of a pipe may be waiting for it.
    /// A person who types ends the board with an empty line, and so is waited for.
    UnlessPiped,
}

/// Lines that are kept until it is known what they are.
#[derive(Default)]
pub(super) struct Kept {
    lines: VecDeque<Classified>,
    bytes: usize,
}

impl Kept {
    pub(super) fn push(&mut self, classified: Classified) {
        self.bytes += classified.line.text.len();
        self.lines.push_back(classified);
    }

    fn push_front(&mut self, classified: Classified) {
        self.bytes += classified.line.text.len();
        self.lines.push_front(classified);
    }

    pub(super) fn pop_front(&mut self) -> Option<Classified> {
        self.lines.pop_front().inspect(|classified| self.bytes -= classified.line.text.len())
    }

    pub(super) fn take(&mut self) -> VecDeque<Classified> {
        std::mem::take(self).lines
    }

    pub(super) fn lines(&self) -> &VecDeque<Classified> {
        &self.lines
    }

    pub(super) fn is_full(&self) -> bool {
        self.lines.len() > MOST_KEPT_LINES || self.bytes > MOST_KEPT_BYTES
    }
}

/// Ends at the empty line of a person who types, and gives an array one row at a time.
pub(super) struct LineSource<'a, 'b> {
    lines: &'a mut Lines<'b>,
    ahead: Kept,
    array: Option<Array>,
    is_typed: bool,
    has_ended: bool,
    pub(super) stated: Stated,
    notes: Vec<String>,
    unshown_notes: u64,
}

impl<'a, 'b> LineSource<'a, 'b> {
    pub(super) fn new(lines: &'a mut Lines<'b>, is_typed: bool) -> LineSource<'a, 'b> {
        LineSource {
            lines,
            ahead: Kept::default(),
            array: None,
            is_typed,
            has_ended: false,
            stated: Stated::default(),
            notes: Vec::new(),
            unshown_notes: 0,
        }
    }

    pub(super) fn next(&mut self) -> Result<Option<Classified>> {
        match self.ahead.pop_front() {
            Some(classified) => Ok(Some(classified)),
            None => self.fetch(),
        }
    }

    /// The next line unclassified, for the forms that have a grammar of their own.
    pub(super) fn next_into(&mut self, line: &mut Line) -> Result<bool> {
        match self.ahead.pop_front() {
            Some(classified) => *line = classified.line,
            None => return self.fetch_into(line),
        }
        Ok(true)
    }

    /// The line that is `index` lines on, unless it is past the end or too far to keep.
    pub(super) fn peek(&mut self, index: usize, patience: Patience) -> Result<Option<&Classified>> {
        while self.ahead.lines.len() <= index && !self.ahead.is_full() {
            if patience == Patience::UnlessPiped && !self.is_typed && !self.has_line_waiting() {
                break;
            }
            let Some(classified) = self.fetch()? else { break };
            self.ahead.push(classified);
        }
        Ok(self.ahead.lines.get(index))
    }

    /// The first line from `index` on that is neither a gap nor prose, and its index.
    pub(super) fn peek_data(
        &mut self,
        mut index: usize,
        patience: Patience,
    ) -> Result<Option<(usize, &Classified)>> {
        let is_passed = |classified: &Classified| {
            classified.is_gap() || classified.is_prose() || classified.is_wrap_word()
        };
        while self.peek(index, patience)?.is_some_and(is_passed) {
            index += 1;
        }
        Ok(self.ahead.lines.get(index).map(|classified| (index, classified)))
    }

    fn fetch(&mut self) -> Result<Option<Classified>> {
        if let Some(array) = &mut self.array {
            return array.next_row(self.lines);
        }
        let mut line = Line::default();
        if !self.fetch_into(&mut line)? {
            return Ok(None);
        }
        let classified = Classified::new(line);
        // These lines may be skipped, so none must be a size or a row that was lost in decoding.
        if matches!(classified.class, LineClass::Title | LineClass::Settings(_)) {
            classified.line.check_symbols()?;
        }
        Ok(Some(classified))
    }

    fn fetch_into(&mut self, line: &mut Line) -> Result<bool> {
        self.has_ended =
            self.has_ended || !self.lines.read_into(line)? || self.is_typed && line.text.is_empty();
        if !self.has_ended && line.text.trim_start().starts_with("/*") {
            self.skip_block_comment(line)?;
        }
        Ok(!self.has_ended)
    }

    /// Leaves what follows the comment's end, or else an ordinary comment.
    fn skip_block_comment(&mut self, line: &mut Line) -> Result<()> {
        let first = line.number;
        loop {
            self.skip_comment(line);
            if let Some((_, rest)) = line.text.split_once("*/") {
                line.text = if rest.trim().is_empty() { "//" } else { rest.trim() }.into();
                return Ok(());
            }
            let has_line = self.lines.read_into(line)?;
            ensure!(has_line, Invalid, "line {first}: the comment is never closed with `*/`");
        }
    }

    fn has_line_waiting(&self) -> bool {
        self.array.is_some() || self.lines.has_line_waiting()
    }

    pub(super) fn is_typed(&self) -> bool {
        self.is_typed
    }

    pub(super) fn unread(&mut self, classified: Classified) {
        self.ahead.push_front(classified);
    }

    /// Puts lines back, to be read in their order.
    pub(super) fn unread_all(&mut self, lines: impl DoubleEndedIterator<Item = Classified>) {
        lines.rev().for_each(|classified| self.unread(classified));
    }

    /// Hands back the lines that were looked at, and lends out the input itself.
    pub(super) fn lines(&mut self) -> &mut Lines<'b> {
        self.ahead
            .take()
            .into_iter()
            .rev()
            .for_each(|classified| self.lines.unread(classified.line));
        self.lines
    }

    /// From here to its end, lines are the rows of the array that opens on `first`.
    pub(super) fn enter_array(&mut self, first: &Classified, at: usize) {
        self.lines();
        self.has_ended = false;
        self.array = Some(Array::new(first.line.number, &first.text()[at..]));
    }

    pub(super) fn is_in_array(&self) -> bool {
        self.array.is_some()
    }

    /// Reads the array to its end, where settings may follow its rows.
    pub(super) fn leave_array(&mut self) -> Result<()> {
        while self.is_in_array()
            && let Some(classified) = self.next()?
        {
            if !classified.is_gap() {
                bail!(
                    Invalid,
                    "line {}: the array goes on after the end of the board",
                    classified.line.number
                );
            }
            self.skip(&classified);
        }
        self.array = None;
        Ok(())
    }

    /// Passes over a line, and keeps what it says about the game.
    pub(super) fn skip(&mut self, classified: &Classified) {
        match &classified.class {
            LineClass::Settings(settings) => self.stated.add(classified.line.number, settings),
            LineClass::Blank(_) | LineClass::Divider => {}
            LineClass::Directive(Directive::Block | Directive::Position) => {
                let note = format!(
                    "{} is skipped, since only a pattern has a position",
                    classified.quoted()
                );
                self.note_on(classified.line.number, note);
            }
            _ => self.skip_comment(&classified.line),
        }
    }

    /// Like [`LineSource::skip`], with a note if the line could be a row with a slip in it.
    pub(super) fn skip_between_rows(&mut self, classified: &Classified) {
        if classified.may_be_comment()
            && classified.doubtful_row().is_none_or(|row| row.look != Look::Ruled)
        {
            self.note_on(
                classified.line.number,
                format!("{} is read as a comment, and is skipped", classified.quoted()),
            );
        }
        self.skip(classified);
    }

    pub(super) fn skip_comment(&mut self, line: &Line) {
        self.stated.mention(line.number, Setting::mentioned_in(&line.text));
    }

    /// Whether a line that is no row is a command, which ends the board.
    pub(super) fn ends_board(&self, classified: &Classified) -> bool {
        self.array.is_none() && classified.is_command()
    }

    pub(super) fn note(&mut self, note: impl Display) {
        let note = note.to_string();
        if self.notes.last() == Some(&note) {
            return;
        }
        if self.notes.len() < MOST_NOTES {
            self.notes.push(note);
        } else {
            self.unshown_notes += 1;
        }
    }

    pub(super) fn note_on(&mut self, line: u64, note: impl Display) {
        self.note(format_args!("line {line}: {note}"));
    }

    /// Hands back the lines after the board, and returns the notes.
    pub(super) fn finish(mut self) -> Vec<String> {
        self.lines();
        if self.unshown_notes > 0 {
            self.notes.push(format!("and {} more of such notes", self.unshown_notes));
        }
        self.notes
    }

    /// The rest of a mistyped board must not be taken for the next attempt.
    pub(super) fn abandon(mut self) -> Result<()> {
        while self.is_typed && self.fetch_into(&mut Line::default())? {}
        Ok(())
    }
}
