//! JSON, C and Python arrays, handed on as one plain line for each row.

use std::collections::VecDeque;

use anyhow::{Result, bail};

use super::header::Header;
use super::shape::numbers;
use crate::text::{Line, Lines, quote};

const DEEPEST: usize = 8;

pub(super) struct Array {
    line: Line,
    /// How far `line` has been read.
    at: usize,
    /// The closing bracket of each open one.
    open: Vec<u8>,
    /// The values of the innermost list so far, and the line of the first.
    row: Line,
    ready: VecDeque<Line>,
    /// The next value belongs to a key of an object, and is no cell.
    is_keyed: bool,
    has_keys: bool,
    is_in_comment: bool,
    is_closed: bool,
}

impl Array {
    /// The array that begins on this line, with the size in its C declaration if it has one.
    pub(super) fn begin(line: &Line) -> Option<(Array, Option<Header>)> {
        let text = line.text.as_str();
        let start = if text.trim_start().starts_with(['[', '{']) {
            0
        } else {
            text.find('=').map_or(0, |at| at + 1)
        };
        let at = start + text[start..].find(['[', '{'])?;
        let (before, after) =
            (text[..at].trim_end(), text[at + 1..].trim_start().to_ascii_lowercase());
        let is_introduced = before.is_empty()
            || before.ends_with(['=', ':', '('])
            || before.ends_with("[]") && start > 0;
        let is_filled = after.is_empty()
            || after.starts_with(['[', '{', '(', '"', '\''])
            || ["//", "/*", "# ", "true", "false", "]"]
                .iter()
                .any(|start| after.starts_with(start))
            || after.starts_with(['0', '1'])
                && !after[1..].starts_with(|c: char| c.is_ascii_alphanumeric());
        // Java's `new int[][] {` has empty brackets first.
        let at = if after.starts_with(']') { start + text[start..].find('{')? } else { at };
        if !(is_introduced && is_filled || after.starts_with(']') && start > 0) {
            return None;
        }
        let sides = text[..start]
            .find('[')
            .and_then(|first| numbers(&text[first..start], 2)?.try_into().ok());
        let array = Array {
            line: line.clone(),
            at,
            open: Vec::new(),
            row: Line::default(),
            ready: VecDeque::new(),
            is_keyed: false,
            has_keys: false,
            is_in_comment: false,
            is_closed: false,
        };
        Some((array, sides.map(|sides| Header { line: line.number, sides, is_explicit: false })))
    }

    pub(super) fn has_keys(&self) -> bool {
        self.has_keys
    }

    pub(super) fn next_row(&mut self, lines: &mut Lines<'_>) -> Result<Option<Line>> {
        while self.ready.is_empty() && !self.is_closed {
            if self.at < self.line.text.len() {
                self.read_token().map_err(|cause| self.line.error(cause))?;
                continue;
            }
            // A flat list has no brackets around its rows, so its lines are its rows.
            if self.open.len() == 1 {
                self.end_row();
            }
            let last = self.line.number;
            if !lines.read_into(&mut self.line)? {
                bail!(
                    "line {last}: the input ends inside an array; close it with `{}`",
                    self.closer()
                );
            }
            self.at = 0;
        }
        Ok(self.ready.pop_front())
    }

    fn closer(&self) -> char {
        self.open.last().map_or(']', |&closer| closer.into())
    }

    fn end_row(&mut self) {
        if !self.row.text.is_empty() {
            self.row.text.pop();
            self.ready.push_back(std::mem::take(&mut self.row));
        }
    }

    fn read_token(&mut self) -> Result<()> {
        let rest = &self.line.text[self.at..];
        let length = match rest.as_bytes() {
            _ if self.is_in_comment => {
                let end = rest.find("*/");
                self.is_in_comment = end.is_none();
                end.map_or(rest.len(), |end| end + 2)
            }
            [b'/', b'*', ..] => {
                self.is_in_comment = true;
                2
            }
            [b'/', b'/', ..] | [b'#', ..] => rest.len(),
            [b' ' | b'\t' | b',' | b':', ..] => 1,
            [b';', ..] => {
                self.end_row();
                1
            }
            &[bracket @ (b'[' | b'{' | b'(' | b']' | b'}' | b')'), ..] => {
                self.read_bracket(bracket).map(|()| 1)?
            }
            &[mark @ (b'"' | b'\''), ..] => match rest[1..].find(char::from(mark)) {
                Some(length) => self.read_value(1, length),
                None => bail!("the text {} has no closing quote", quote(rest)),
            },
            _ => {
                self.read_value(0, rest.find(|c| " \t,;:[]{}()#".contains(c)).unwrap_or(rest.len()))
            }
        };
        self.at += length;
        Ok(())
    }

    fn read_bracket(&mut self, bracket: u8) -> Result<()> {
        // A tuple keeps its brackets, which tell a pair of coordinates from a row of two cells.
        if bracket == b')' && self.row.text.matches(',').count() == 2 {
            self.row.text = format!("({}),", self.row.text.trim_end_matches(','));
        }
        self.end_row();
        self.is_keyed = false;
        match bracket {
            b'[' | b'{' | b'(' if self.open.len() == DEEPEST => {
                bail!("the array nests deeper than the limit of {DEEPEST}")
            }
            b'[' => self.open.push(b']'),
            b'{' => self.open.push(b'}'),
            b'(' => self.open.push(b')'),
            _ if self.open.pop_if(|closer| *closer == bracket).is_some() => {}
            _ => bail!("found `{}` where the array needs `{}`", char::from(bracket), self.closer()),
        }
        self.is_closed = self.open.is_empty();
        let rest = &self.line.text[self.at + 1..];
        if self.is_closed && crate::text::uncommented(rest).contains(['[', '{']) {
            bail!(
                "found {} after the end of the array; put all rows in one pair of brackets",
                quote(rest.trim())
            );
        }
        Ok(())
    }

    /// Takes the value that has `quotes` marks on each side, and returns its whole length.
    fn read_value(&mut self, quotes: usize, length: usize) -> usize {
        let (start, whole) = (self.at + quotes, length + 2 * quotes);
        let is_key = self.line.text[self.at + whole..].trim_start().starts_with(':');
        self.has_keys |= is_key;
        if std::mem::replace(&mut self.is_keyed, is_key) || is_key {
            return whole;
        }
        let value = &self.line.text[start..start + length];
        let is_whole_row = quotes > 0
            && length > 1
            && !["true", "false"].iter().any(|word| value.eq_ignore_ascii_case(word));
        if self.row.text.is_empty() {
            self.row.number = self.line.number;
        }
        self.row.text.extend([value, ","]);
        if is_whole_row {
            self.end_row();
        }
        whole
    }
}
