//! Reads JSON records however they are laid out on lines, and however long those are.

use std::io::{self, Read};

use anyhow::{Error, Result};
use serde::Deserialize;

use super::record::{Fact, Keys};
use crate::Size;
use crate::support::error::error;
use crate::support::text::{Line, Lines, printable};

/// Characters of serde's message that an error repeats. It may quote the input.
const LONGEST_CAUSE: usize = 200;

pub(crate) struct RecordStream<'a, 'b> {
    lines: &'a mut Lines<'b>,
    /// A line, or a part of a long one.
    piece: Line,
    /// How far `piece` has been read.
    at: usize,
    /// Why no more could be read. serde would keep only its words.
    failure: Option<Error>,
}

impl<'a, 'b> RecordStream<'a, 'b> {
    pub(crate) fn new(lines: &'a mut Lines<'b>) -> RecordStream<'a, 'b> {
        RecordStream { lines, piece: Line::default(), at: 0, failure: None }
    }

    /// The next record, on a board of `size` or on the plane. A line that begins none is left unread.
    pub(crate) fn next(&mut self, size: Option<Size>) -> Result<Option<Fact>> {
        if !self.find_record()? {
            return Ok(None);
        }
        let keys = Keys::deserialize(&mut serde_json::Deserializer::from_reader(&mut *self));
        if let Some(failure) = self.failure.take() {
            return Err(failure);
        }
        let fact = keys.map_err(explain).and_then(|keys| keys.into_fact(size));
        fact.map(Some).map_err(|cause| self.piece.locate(cause))
    }

    /// Moves on to the next `{`. The records may also stand in one list.
    fn find_record(&mut self) -> Result<bool> {
        loop {
            let is_between = |c: char| c.is_whitespace() || "[],".contains(c);
            let rest = self.piece.text[self.at..].trim_start_matches(is_between);
            if rest.starts_with('{') {
                self.at = self.piece.text.len() - rest.len();
                return Ok(true);
            } else if !rest.is_empty() {
                let text = self.piece.text.split_off(self.at);
                self.lines.unread(Line { number: self.piece.number, text });
                return Ok(false);
            } else if !self.advance()? {
                return Ok(false);
            }
        }
    }

    fn advance(&mut self) -> Result<bool> {
        self.at = 0;
        self.piece.text.clear();
        let has_piece = self.lines.read_piece(&mut self.piece, after_last_list)?;
        // Every piece ends between two values, where a line end means nothing.
        self.piece.text.push('\n');
        Ok(has_piece)
    }
}

impl Read for RecordStream<'_, '_> {
    /// serde asks for one byte at a time.
    #[inline]
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.at == self.piece.text.len() {
            match self.advance() {
                Ok(true) => {}
                Ok(false) => return Ok(0),
                Err(failure) => {
                    self.failure = Some(failure);
                    return Ok(0);
                }
            }
        }
        let Some(byte) = buffer.first_mut() else { return Ok(0) };
        *byte = self.piece.text.as_bytes()[self.at];
        self.at += 1;
        Ok(1)
    }
}

/// Where the last `]` outside a string ends. Only a list of cells makes a line long.
fn after_last_list(bytes: &[u8]) -> Option<usize> {
    let mut end = None;
    let mut is_in_string = false;
    let mut bytes = bytes.iter().enumerate();
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'\\' => _ = bytes.next(),
            b'"' => is_in_string = !is_in_string,
            b']' if !is_in_string => end = Some(at + 1),
            _ => {}
        }
    }
    end
}

fn explain(error: serde_json::Error) -> Error {
    // serde counts lines from the start of the record, so its place is left out.
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    let cause: String = cause.chars().take(LONGEST_CAUSE).collect();
    error!(Invalid, "cannot read the JSON record: {}", printable(&cause))
}
