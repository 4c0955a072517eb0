//! Reads each pattern of an input that may hold several, as the results of a search do.

use anyhow::Result;

use super::Reading;
use super::patterns::below::skip_faulty_rle;
use super::reader::Reader;
use super::source::{NextPattern, Remainder, Source};
use super::stated::Statement;
use crate::Lines;
use crate::support::error::reword;

/// Yields the one board or pattern of an input, or each of its RLE patterns and apgcodes.
/// A fault in one of those does not end it.
pub(crate) struct Series<'a> {
    reader: Reader,
    lines: Lines<'a>,
    has_begun: bool,
    /// What follows the last pattern that was read.
    remainder: Remainder,
    /// A line such as `rule = Seeds` holds for the patterns below it, down to the next such line.
    rule: Option<Statement>,
}

/// A board or pattern of a [`Series`].
pub(crate) struct Member {
    /// Where it begins, or where reading stopped. `None` if the input holds nothing else.
    pub(crate) line: Option<u64>,
    pub(crate) reading: Result<Reading>,
}

impl<'a> Series<'a> {
    pub(crate) fn new(reader: Reader, lines: Lines<'a>) -> Series<'a> {
        Series { reader, lines, has_begun: false, remainder: Remainder::Nothing, rule: None }
    }

    /// `known` is what the pattern above has found out about this one.
    fn read(&mut self, known: Option<NextPattern>) -> Member {
        let mut source = Source::new(&mut self.lines, false);
        if known.is_some_and(|known| !known.has_rule) {
            source.stated.statements.extend(self.rule.take());
        }
        let format = known.map(|known| known.format);
        let reading = self.reader.check().and_then(|()| self.reader.read_from(&mut source, format));
        self.rule = source.stated.rule().cloned();
        if let Remainder::FaultyRle = source.remainder {
            skip_faulty_rle(&mut source);
        }
        self.remainder = std::mem::take(&mut source.remainder);
        let is_last = matches!(self.remainder, Remainder::Nothing);
        let first_line = source.first_line.filter(|_| !is_last);
        let line = known.map(|known| known.line).or(first_line);
        let notes = source.into_notes().into_iter().map(|note| located(note, line)).collect();
        let reading = match reading {
            Ok(reading) => Ok(Reading { notes, ..reading }),
            Err(cause) => {
                let message = located(format!("{cause:#}"), line);
                Err(self.lines.explain(reword!(cause, "{message}")))
            }
        };
        Member { line, reading }
    }
}

impl Iterator for Series<'_> {
    type Item = Member;

    fn next(&mut self) -> Option<Member> {
        if !self.has_begun {
            self.has_begun = true;
            return Some(self.read(None));
        }
        match std::mem::take(&mut self.remainder) {
            Remainder::Pattern(known) => Some(self.read(Some(known))),
            Remainder::Unreadable(cause) => {
                let reading = Err(reword!(cause, "{cause:#}\nthe rest of the input is not read"));
                Some(Member { line: Some(self.lines.number()), reading })
            }
            Remainder::Nothing | Remainder::FaultyRle => None,
        }
    }
}

/// Among several patterns, a message that names no line of its own gets that of its pattern.
fn located(message: String, line: Option<u64>) -> String {
    match line {
        Some(line) if !message.starts_with("line ") => format!("line {line}: {message}"),
        _ => message,
    }
}
