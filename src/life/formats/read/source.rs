//! The lines of an input without a forum's markup, and all that they say besides cells.

use std::fmt::Display;

use anyhow::{Error, Result};

use super::markup::without_markup;
use super::setting::Setting;
use super::signs::InputFormat;
use super::stated::Stated;
use crate::life::formats::transcript::MIRROR_COMMENT;
use crate::life::game::comments::Comments;
use crate::support::error::ensure;
use crate::support::text::{Line, Lines};

const MOST_NOTES: usize = 10;
/// A look ahead passes at most this many lines, since it keeps them in memory.
const MOST_PEEKED: usize = 1000;

/// What a parser has left unread.
#[derive(Default)]
pub(super) enum Remainder {
    /// No other pattern follows.
    #[default]
    Nothing,
    /// The rest of an RLE pattern, from the line that has a fault.
    FaultyRle,
    Pattern(NextPattern),
    /// The search for another pattern failed. That is no fault of the one that was read.
    Unreadable(Error),
}

/// A pattern below the one that is being read.
#[derive(Clone, Copy)]
pub(super) struct NextPattern {
    pub(super) format: InputFormat,
    pub(super) line: u64,
    /// A setting directly above it gives its rule.
    pub(super) has_rule: bool,
}

/// For a person who types, it ends at an empty line.
pub(super) struct Source<'a, 'b> {
    lines: &'a mut Lines<'b>,
    is_typed: bool,
    has_ended: bool,
    pub(super) stated: Stated,
    pub(super) comments: Comments,
    /// The line of the pattern's header, first runs or apgcode.
    pub(super) first_line: Option<u64>,
    pub(super) remainder: Remainder,
    notes: Vec<String>,
    unshown_notes: u64,
}

impl<'a, 'b> Source<'a, 'b> {
    pub(super) fn new(lines: &'a mut Lines<'b>, is_typed: bool) -> Source<'a, 'b> {
        Source {
            lines,
            is_typed,
            has_ended: false,
            stated: Stated::default(),
            comments: Comments::default(),
            first_line: None,
            remainder: Remainder::Nothing,
            notes: Vec::new(),
            unshown_notes: 0,
        }
    }

    /// Reads the next line that is not only a forum's tags, and takes its tags and quote marks off.
    #[inline]
    pub(super) fn next_into(&mut self, line: &mut Line) -> Result<bool> {
        while !self.has_ended && self.lines.read_into(line)? {
            self.has_ended = self.is_typed && line.text.is_empty();
            if line.text.trim_ascii_start().starts_with("/*") {
                self.skip_block_comment(line)?;
            }
            if let Some(content) = without_markup(&line.text).filter(|_| !self.has_ended) {
                line.text.truncate(content.end);
                if content.start > 0 {
                    line.text.drain(..content.start);
                }
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Leaves what follows the comment's end, or else an empty comment.
    fn skip_block_comment(&mut self, line: &mut Line) -> Result<()> {
        let first = line.number;
        loop {
            self.stated.mention(line, false);
            if let Some((_, rest)) = line.text.split_once("*/") {
                line.text = if rest.trim().is_empty() { "//" } else { rest.trim() }.into();
                return Ok(());
            }
            let has_line = self.lines.read_into(line)?;
            ensure!(has_line, Invalid, "line {first}: the comment is never closed with `*/`");
        }
    }

    /// The first of the coming lines that `is_passed` does not pass. All are left unread.
    pub(super) fn peek_past(&mut self, is_passed: impl Fn(&str) -> bool) -> Result<Option<Line>> {
        let mut seen: Vec<Line> = Vec::new();
        let mut line = Line::default();
        let mut found = None;
        while found.is_none() && seen.len() < MOST_PEEKED && self.next_into(&mut line)? {
            found = Some(line.clone()).filter(|line| !is_passed(&line.text));
            seen.push(line.clone());
        }
        seen.into_iter().rev().for_each(|line| self.unread(line));
        Ok(found)
    }

    pub(super) fn unread(&mut self, line: Line) {
        // The empty line that ended a typed board goes back first, so that it ends the board again.
        if std::mem::take(&mut self.has_ended) {
            self.lines.unread(Line::default());
        }
        self.lines.unread(line);
    }

    /// Leaves a command to be read after the board.
    pub(super) fn leave_command(&mut self, line: Line) {
        self.lines.unread(line);
    }

    /// Leaves the line in which RLE has a fault, so that the end of its pattern can be sought from there.
    pub(super) fn leave_faulty_rle(&mut self, line: &Line) {
        self.first_line.get_or_insert(line.number);
        self.remainder = Remainder::FaultyRle;
        self.unread(line.clone());
    }

    pub(super) fn next_pattern(&self) -> Option<NextPattern> {
        if let Remainder::Pattern(next) = self.remainder { Some(next) } else { None }
    }

    /// The input itself, for a form whose parts do not go by lines.
    pub(super) fn lines(&mut self) -> &mut Lines<'b> {
        self.lines
    }

    pub(super) fn is_typed(&self) -> bool {
        self.is_typed
    }

    /// Passes over a comment, and keeps it and what it says about the game.
    pub(super) fn skip_comment(&mut self, line: &Line) {
        // These two comments are the usual way to give a setting in their formats.
        let text = line.text.trim();
        let setting = text.strip_prefix('!').filter(|it| it.trim_start().starts_with("Rule:"));
        let setting = setting.or(text.strip_prefix("#C").filter(|_| text == MIRROR_COMMENT));
        if let Some(settings) = setting.and_then(Setting::all_in) {
            return self.stated.add(line.number, settings);
        }
        self.keep_comment(line);
    }

    /// The same for a comment that cannot be a setting.
    pub(super) fn keep_comment(&mut self, line: &Line) {
        self.stated.mention(line, false);
        if !self.comments.add(&line.text) {
            self.note("the comments are past the limit of 1 MiB, and the rest are not kept");
        }
    }

    /// Keeps what a comment says at the end of a line, as in `3 4  # x y`.
    pub(super) fn skip_comment_after(&mut self, line: &Line) {
        if let Some(start) = [" #", "//"].iter().filter_map(|mark| line.text.find(mark)).min() {
            let comment = Line { number: line.number, text: line.text[start..].trim().into() };
            self.stated.mention(&comment, false);
        }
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

    pub(super) fn into_notes(mut self) -> Vec<String> {
        if self.unshown_notes > 0 {
            self.notes.push(format!("and {} more of such notes", self.unshown_notes));
        }
        self.notes
    }

    /// The rest of a mistyped board must not be taken for the next attempt.
    pub(super) fn abandon(&mut self) -> Result<()> {
        while self.is_typed && self.next_into(&mut Line::default())? {}
        Ok(())
    }
}
