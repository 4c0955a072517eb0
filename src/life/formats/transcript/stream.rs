//! Reads JSON records however they are laid out on lines, and however long those are.

use std::io::{self, Read};

use anyhow::{Error, Result};
use serde::Deserialize;

use super::frames::Fact;
use super::record::Keys;
use crate::Size;
use crate::life::engine::cells::Store;
use crate::support::error::error;
use crate::support::text::{Line, Lines, printable};

/// Characters of serde's message that an error repeats. It may quote the input.
const LONGEST_CAUSE: usize = 200;

#[derive(Default)]
pub(crate) struct RecordStream {
    /// A line, or a part of a long one.
    piece: Line,
    /// How far `piece` has been read.
    at: usize,
    /// The size that the last start gave, or `None` on the plane.
    size: Option<Size>,
}

impl RecordStream {
    /// What the next records say. A line that begins none is left unread.
    pub(crate) fn next_fact(&mut self, lines: &mut Lines<'_>) -> Result<Option<Fact<Store>>> {
        while self.find_record(lines)? {
            let mut bytes = RecordBytes { stream: self, lines, failure: None };
            let keys = Keys::deserialize(&mut serde_json::Deserializer::from_reader(&mut bytes));
            if let Some(failure) = bytes.failure {
                return Err(failure);
            }
            let fact = keys.map_err(explain).and_then(|keys| keys.into_fact(self.size));
            if let Some(fact) = fact.map_err(|cause| self.piece.locate(cause))? {
                if let Fact::Start { surface, .. } = fact {
                    self.size = surface.size();
                }
                return Ok(Some(fact));
            }
        }
        Ok(None)
    }

    /// Moves on to the next `{`. The records may also stand in one list.
    fn find_record(&mut self, lines: &mut Lines<'_>) -> Result<bool> {
        loop {
            let is_between = |c: char| c.is_whitespace() || "[],".contains(c);
            let rest = self.piece.text[self.at..].trim_start_matches(is_between);
            if rest.starts_with('{') {
                self.at = self.piece.text.len() - rest.len();
                return Ok(true);
            } else if !rest.is_empty() {
                let text = self.piece.text.split_off(self.at);
                lines.unread(Line { number: self.piece.number, text });
                return Ok(false);
            } else if !self.advance(lines)? {
                return Ok(false);
            }
        }
    }

    fn advance(&mut self, lines: &mut Lines<'_>) -> Result<bool> {
        self.at = 0;
        self.piece.text.clear();
        let has_piece = lines.read_piece(&mut self.piece, after_last_list)?;
        // Every piece ends between two values, where a line end means nothing.
        self.piece.text.push('\n');
        Ok(has_piece)
    }
}

/// The input as serde reads it.
struct RecordBytes<'a, 'b> {
    stream: &'a mut RecordStream,
    lines: &'a mut Lines<'b>,
    /// Why no more could be read. serde would keep only its words.
    failure: Option<Error>,
}

impl Read for RecordBytes<'_, '_> {
    /// serde asks for one byte at a time.
    #[inline]
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let stream = &mut *self.stream;
        if stream.at == stream.piece.text.len() {
            match stream.advance(self.lines) {
                Ok(true) => {}
                Ok(false) => return Ok(0),
                Err(failure) => {
                    self.failure = Some(failure);
                    return Ok(0);
                }
            }
        }
        let Some(byte) = buffer.first_mut() else { return Ok(0) };
        *byte = stream.piece.text.as_bytes()[stream.at];
        stream.at += 1;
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
