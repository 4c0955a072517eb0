//! The tokens of JSON, C, Python and MATLAB arrays.

use anyhow::Result;

use crate::support::error::bail;
use crate::support::text::{Line, Lines, quote};

pub(super) enum ArrayToken<'a> {
    Open(char),
    Close(char),
    /// A name before a colon.
    Key(&'a str),
    Value {
        text: &'a str,
        is_quoted: bool,
    },
    /// MATLAB's end of a row.
    Semicolon,
    LineEnd,
    /// A comment that ends with its line.
    Comment(&'a str),
    /// A separator, or a part of any other comment.
    Nothing,
}

pub(super) struct Tokens {
    line: Line,
    /// How far `line` has been read.
    at: usize,
    is_in_comment: bool,
}

impl Tokens {
    pub(super) fn new(line: Line) -> Tokens {
        Tokens { line, at: 0, is_in_comment: false }
    }

    pub(super) fn line_number(&self) -> u64 {
        self.line.number
    }

    pub(super) fn rest_of_line(&self) -> &str {
        &self.line.text[self.at..]
    }

    /// The next token and the number of its line, or `None` at the end of the input.
    pub(super) fn next(&mut self, lines: &mut Lines<'_>) -> Result<Option<(u64, ArrayToken<'_>)>> {
        let number = self.line.number;
        let rest = self.rest_of_line();
        // MATLAB goes on in the next line after `...`. Alone on a line it is a row of a picture.
        let is_continued = !self.is_in_comment
            && rest.strip_prefix("...").is_some_and(is_blank_or_comment)
            && !self.line.text[..self.at].trim().is_empty();
        if rest.is_empty() || is_continued {
            self.at = 0;
            let token = if is_continued { ArrayToken::Nothing } else { ArrayToken::LineEnd };
            return Ok(lines.read_into(&mut self.line)?.then_some((number, token)));
        }
        let rest = &self.line.text[self.at..];
        let (length, token) = if self.is_in_comment {
            let end = rest.find("*/");
            self.is_in_comment = end.is_none();
            (end.map_or(rest.len(), |end| end + 2), ArrayToken::Nothing)
        } else if rest.starts_with("/*") {
            self.is_in_comment = true;
            (2, ArrayToken::Nothing)
        } else {
            first_token(rest).map_err(|cause| self.line.locate(cause))?
        };
        self.at += length;
        Ok(Some((number, token)))
    }
}

fn is_blank_or_comment(text: &str) -> bool {
    text.trim_start().chars().next().is_none_or(|first| first == '%')
}

/// The token that a text begins with, and its length.
fn first_token(text: &str) -> Result<(usize, ArrayToken<'_>)> {
    let (length, value, is_quoted) = match text.as_bytes() {
        [b'/', b'/', ..] | [b'#' | b'%', ..] => return Ok((text.len(), ArrayToken::Comment(text))),
        [b' ' | b'\t' | b',' | b':', ..] => return Ok((1, ArrayToken::Nothing)),
        [b';', ..] => return Ok((1, ArrayToken::Semicolon)),
        &[bracket @ (b'[' | b'{' | b'('), ..] => return Ok((1, ArrayToken::Open(bracket.into()))),
        &[bracket @ (b']' | b'}' | b')'), ..] => return Ok((1, ArrayToken::Close(bracket.into()))),
        &[mark @ (b'"' | b'\''), ..] => {
            let Some(end) = closing_quote(text, mark) else {
                bail!(Invalid, "the text {} has no closing quote", quote(text));
            };
            (end + 1, &text[1..end], true)
        }
        _ => {
            let end = text.find(|c| " \t,;:[]{}()#".contains(c)).unwrap_or(text.len());
            (end, &text[..end], false)
        }
    };
    let is_key = text[length..].trim_start().starts_with(':');
    Ok((
        length,
        if is_key { ArrayToken::Key(value) } else { ArrayToken::Value { text: value, is_quoted } },
    ))
}

fn closing_quote(text: &str, mark: u8) -> Option<usize> {
    let mut bytes = text.bytes().enumerate().skip(1);
    while let Some((at, byte)) = bytes.next() {
        if byte == mark {
            return Some(at);
        } else if byte == b'\\' {
            bytes.next();
        }
    }
    None
}
