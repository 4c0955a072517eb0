//! The one layer that turns bytes into numbered lines, for both programs.

use std::fmt::Display;
use std::io::Read;

use anyhow::{Error, Result};
use encoding_rs::{Decoder, UTF_8};
use memchr::memchr2;

use super::bytes::Bytes;
use super::words::is_garbled;
use crate::support::error::{bail, error, reword};

/// Bytes in the longest line.
pub(crate) const LONGEST_LINE: usize = 32 << 20;
const NOT_UTF_8: &str = "the symbols here are not UTF-8 text; use plain ones, or save it as UTF-8";
const DOS_END_MARK: char = '\x1a';

/// A line of input without its line end.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    /// Counts from 1.
    pub number: u64,
    /// The line as UTF-8, whatever it was saved as.
    pub text: String,
}

impl Line {
    /// An error that names this line. Its kind is [`crate::ErrorKind::Invalid`].
    pub(crate) fn error(&self, cause: impl Display) -> Error {
        error!(Invalid, "line {}: {cause:#}", self.number)
    }

    /// Fails if the line has lost its symbols in decoding.
    pub(crate) fn check_symbols(&self) -> Result<()> {
        if is_garbled(&self.text) { Err(self.error(NOT_UTF_8)) } else { Ok(()) }
    }

    /// Adds the number of this line to an error, and keeps its kind.
    pub(crate) fn locate(&self, cause: Error) -> Error {
        reword!(cause, "line {}: {cause:#}", self.number)
    }
}

/// Reads lines of text with any line ends, gzipped or not. The text is UTF-8, or UTF-16 with a byte
/// order mark. Any other bytes become `�`.
///
/// A line is handed over as soon as its end arrives, so a dialogue over a pipe works.
///
/// ```
/// let mut lines = life_and_spider::Lines::new(&b"\xEF\xBB\xBFone\r\ncaf\xC3\xA9"[..]);
/// assert_eq!(lines.read()?.unwrap().text, "one");
/// assert_eq!(lines.read()?.unwrap().text, "café");
/// assert_eq!(lines.read()?, None);
/// # anyhow::Ok(())
/// ```
pub struct Lines<'a> {
    bytes: Bytes<'a>,
    /// It is made when the first bytes are read.
    decoder: Option<Decoder>,
    buffer: String,
    /// Where the next line starts in `buffer`.
    start: usize,
    is_exhausted: bool,
    /// The last line ended with CR, so an LF may still belong to it.
    after_return: bool,
    /// The last line was handed over only in part.
    is_inside_line: bool,
    /// The last line had no line end.
    is_unfinished: bool,
    count: u64,
    unread: Vec<Line>,
    /// The first line whose symbols were lost in decoding.
    garbled: Option<u64>,
}

impl<'a> Lines<'a> {
    /// Reads nothing until a line is asked for.
    pub fn new(source: impl Read + 'a) -> Lines<'a> {
        Lines {
            bytes: Bytes::new(source),
            decoder: None,
            buffer: String::new(),
            start: 0,
            is_exhausted: false,
            after_return: false,
            is_inside_line: false,
            is_unfinished: false,
            count: 0,
            unread: Vec::new(),
            garbled: None,
        }
    }

    /// The next line, or `None` at the end of the input.
    pub fn read(&mut self) -> Result<Option<Line>> {
        let mut line = Line::default();
        Ok(self.read_into(&mut line)?.then_some(line))
    }

    /// Whether the end of the input has been reached and every line has been read.
    pub(crate) fn has_ended(&self) -> bool {
        self.is_exhausted && self.start == self.buffer.len() && self.unread.is_empty()
    }

    /// The number of the furthest line that has been read.
    pub(crate) fn number(&self) -> u64 {
        self.count
    }

    /// Whether the input ended in the middle of its last line.
    pub(crate) fn is_unfinished(&self) -> bool {
        self.is_unfinished
    }

    /// Fails if a line so far has lost its symbols in decoding. All such symbols look alike, so a
    /// picture that is drawn with them cannot be read.
    pub(crate) fn check_symbols(&self) -> Result<()> {
        let Some(line) = self.garbled else { return Ok(()) };
        bail!(Invalid, "line {line}: {NOT_UTF_8}")
    }

    /// If a line has lost its symbols in decoding, says so below the error, since it may be the cause.
    pub(crate) fn explain(&self, cause: Error) -> Error {
        let is_said = cause.to_string().ends_with(NOT_UTF_8);
        let Some(line) = self.garbled.filter(|_| !is_said) else { return cause };
        reword!(cause, "{cause:#}\nline {line}: {NOT_UTF_8}")
    }

    /// Puts a line back, to be read next.
    pub(crate) fn unread(&mut self, line: Line) {
        self.unread.push(line);
    }

    /// Like [`Lines::read`], but reuses the memory of `line`.
    pub(crate) fn read_into(&mut self, line: &mut Line) -> Result<bool> {
        self.read_piece(line, |_| None)
    }

    /// Like [`Lines::read_into`], but a line past the limit comes in pieces with one number, for as
    /// long as `cut` finds where a piece may end.
    pub(crate) fn read_piece(
        &mut self,
        line: &mut Line,
        cut: fn(&[u8]) -> Option<usize>,
    ) -> Result<bool> {
        if let Some(unread) = self.unread.pop() {
            *line = unread;
            return Ok(true);
        }
        self.finish_line_end()?;
        let mut length = self.measure_line()?;
        if length == 0 && self.start == self.buffer.len() {
            return Ok(false);
        }
        if !self.is_inside_line {
            self.count += 1;
        }
        line.number = self.count;
        self.is_inside_line = length > LONGEST_LINE;
        if self.is_inside_line {
            length = cut(&self.rest()[..LONGEST_LINE]).ok_or_else(|| {
                line.error(format!(
                    "the line is longer than the limit of {} MiB; break it into shorter lines",
                    LONGEST_LINE >> 20
                ))
            })?;
        }
        let end = self.start + length;
        transcribe(&self.buffer[self.start..end], &mut line.text);
        if self.garbled.is_none() && is_garbled(&line.text) {
            self.garbled = Some(line.number);
        }
        if self.is_inside_line {
            self.start = end;
            return Ok(true);
        }
        self.is_unfinished = end == self.buffer.len();
        self.after_return = self.buffer[end..].starts_with('\r');
        self.start = self.buffer.len().min(end + 1);
        if line.text.ends_with(DOS_END_MARK) {
            line.text.truncate(line.text.trim_end_matches(DOS_END_MARK).len());
            return Ok(!line.text.is_empty() || self.start < self.buffer.len());
        }
        Ok(true)
    }

    /// Skips the rest of CR LF, or of the CR CR LF that converting twice leaves.
    fn finish_line_end(&mut self) -> Result<()> {
        if std::mem::take(&mut self.after_return) {
            match self.peek(0)? {
                Some(b'\n') => self.start += 1,
                Some(b'\r') if self.peek(1)? == Some(b'\n') => self.start += 2,
                _ => {}
            }
        }
        Ok(())
    }

    fn peek(&mut self, ahead: usize) -> Result<Option<u8>> {
        while self.start + ahead >= self.buffer.len() && !self.is_exhausted {
            self.refill()?;
        }
        Ok(self.rest().get(ahead).copied())
    }

    /// The length of the next line, or any length past the limit.
    fn measure_line(&mut self) -> Result<usize> {
        let mut length = 0;
        loop {
            let rest = &self.rest()[length..];
            let end = memchr2(b'\r', b'\n', rest);
            length += end.unwrap_or(rest.len());
            if end.is_some() || self.is_exhausted || length > LONGEST_LINE {
                return Ok(length);
            }
            self.refill()?;
        }
    }

    fn refill(&mut self) -> Result<()> {
        self.buffer.drain(..self.start);
        self.start = 0;
        let first: Vec<u8>;
        let bytes = if self.decoder.is_some() {
            self.bytes.more()?
        } else {
            first = self.bytes.first()?;
            &first
        };
        self.is_exhausted = bytes.is_empty();
        let decoder = self.decoder.get_or_insert_with(|| UTF_8.new_decoder());
        // The decoder touches all the room that it is given, so it gets just enough for these bytes.
        let room = decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default();
        let mut text = String::with_capacity(room);
        let _ = decoder.decode_to_string(bytes, &mut text, self.is_exhausted);
        self.buffer.push_str(&text);
        Ok(())
    }

    /// The bytes that have arrived and are in no line yet.
    fn rest(&self) -> &[u8] {
        &self.buffer.as_bytes()[self.start..]
    }
}

/// Copies a line, undoing what word processors and web pages do to plain text.
fn transcribe(line: &str, text: &mut String) {
    let plain = |character: char| match character {
        '\u{FEFF}' | '\u{200B}' | '\u{2060}' | '\u{FE0E}' | '\u{FE0F}' => None,
        '\u{A0}' | '\u{2002}'..='\u{200A}' | '\u{202F}' | '\u{3000}' => Some(' '),
        '“' | '”' => Some('"'),
        '‘' | '’' => Some('\''),
        '−' => Some('-'),
        other => Some(other),
    };
    text.clear();
    if line.is_ascii() {
        text.push_str(line);
    } else {
        text.extend(line.replace('…', "...").chars().filter_map(plain));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Hands over one byte a read, as the slowest pipe would.
    struct Trickle<'a>(&'a [u8]);

    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            self.0.read(&mut buffer[..1])
        }
    }

    fn all(mut lines: Lines<'_>) -> Vec<(u64, String)> {
        std::iter::from_fn(|| lines.read().unwrap()).map(|line| (line.number, line.text)).collect()
    }

    #[test]
    fn every_encoding_and_line_end_gives_the_same_lines_however_the_bytes_arrive() {
        let expected = [(1, "a café".into()), (2, String::new()), (3, "the last line".into())];
        for end in ["\n", "\r\n", "\r", "\r\r\n"] {
            for (mark, tail) in [("", ""), ("\u{FEFF}", end), ("", "\x1a"), ("", "\r\n\x1a")] {
                let text = format!("{mark}a café{end}{end}the last line{tail}");
                let wide = format!("\u{FEFF}{text}");
                let encodings: [Vec<u8>; 3] = [
                    text.bytes().collect(),
                    wide.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                    wide.encode_utf16().flat_map(u16::to_be_bytes).collect(),
                ];
                for bytes in encodings {
                    assert_eq!(all(Lines::new(&bytes[..])), expected, "{bytes:?}");
                    assert_eq!(all(Lines::new(Trickle(&bytes))), expected, "{bytes:?}");
                }
            }
        }
    }

    #[test]
    fn an_emoji_survives_utf_16_and_gzip_however_the_bytes_arrive() {
        let wide: Vec<u8> = "\u{FEFF}🟩.\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
        let mut packed = Vec::new();
        // Files that were gzipped apart and then joined are one input.
        for part in wide.chunks(5) {
            let mut encoder = flate2::read::GzEncoder::new(part, flate2::Compression::fast());
            encoder.read_to_end(&mut packed).unwrap();
        }
        for bytes in [wide, packed] {
            assert_eq!(all(Lines::new(&bytes[..])), [(1, "🟩.".into())]);
            assert_eq!(all(Lines::new(Trickle(&bytes))), [(1, "🟩.".into())]);
        }
    }

    #[test]
    fn other_bytes_are_replaced_and_the_rest_of_their_line_is_kept() {
        let expected = [(1, "caf� au lait".into()), (2, "caf�".into())];
        let bytes = b"caf\xE9 au lait\ncaf\xE9";
        assert_eq!(all(Lines::new(&bytes[..])), expected);
        assert_eq!(all(Lines::new(Trickle(bytes))), expected);
    }

    #[test]
    fn an_endless_line_is_refused() {
        let error = Lines::new(std::io::repeat(b'0')).read().unwrap_err();
        assert!(error.to_string().starts_with("line 1: the line is longer than the limit of 32"));
    }
}
