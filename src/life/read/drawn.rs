//! One line of a picture.

use super::bits::Bits;
use super::shape::is_remark;
use crate::life::cells::set_bits;
use crate::text::{Line, quote};

// What a byte stands for, as flags.
pub(super) const LIVE: u8 = 1;
pub(super) const FILLER: u8 = 2;
pub(super) const DOT: u8 = 4;
pub(super) const DASH: u8 = 8;
const UNDERSCORE: u8 = 16;
pub(super) const SEPARATOR: u8 = 32;
pub(super) const STRAY: u8 = 64;

pub(super) const SYMBOLS: [u8; 256] = {
    let (mut symbols, mut byte) = ([0; 256], 0);
    while byte < 256 {
        symbols[byte] = match byte as u8 {
            b'*' | b'X' | b'x' | b'O' | b'o' | b'#' | b'@' => LIVE,
            b'.' => FILLER | DOT,
            b'-' => FILLER | DASH,
            b'_' => FILLER | UNDERSCORE,
            b' ' => 0,
            b'\t' | b',' | b';' | b'"' => SEPARATOR,
            _ => STRAY,
        };
        byte += 1;
    }
    symbols
};

pub(super) fn symbols_in(text: &str) -> u8 {
    text.bytes().fold(0, |all, byte| all | SYMBOLS[usize::from(byte)])
}

/// The line without a comment after its cells.
fn drawn_part(text: &str) -> &str {
    if symbols_in(text) & STRAY == 0 {
        return text;
    }
    let comment = [" # ", "\t# ", "//"].iter().filter_map(|mark| text.rfind(mark)).min();
    let is_prose =
        |at: &usize| text[*at..].contains(|c: char| c.is_alphabetic()) && is_remark(&text[*at..]);
    comment
        .filter(is_prose)
        .map(|at| text[..at].trim_end())
        .filter(|cells| !cells.is_empty())
        .unwrap_or(text)
}

/// Whether a line is a row with something to see in it.
pub(in crate::life) fn has_ink(text: &str) -> bool {
    let symbols = symbols_in(drawn_part(text));
    symbols & STRAY == 0 && symbols & (LIVE | FILLER) != 0
}

/// One line, with a bit for each character, or for each field if tabs or commas split it.
pub(super) struct Row {
    pub(super) line: u64,
    /// All but blanks.
    pub(super) ink: Bits,
    /// The creatures; or the dots, in a row without creatures.
    marks: Vec<u64>,
    pub(super) symbols: u8,
}

impl Row {
    pub(super) fn parse(line: &Line) -> Option<Row> {
        let text = drawn_part(&line.text);
        let symbols = symbols_in(text);
        if symbols & STRAY != 0 {
            return None;
        }
        let split = (symbols & SEPARATOR != 0).then(|| by_fields(text));
        let mark = if symbols & LIVE != 0 { LIVE } else { DOT };
        let (mut ink, mut marks) = (Bits::default(), Vec::new());
        for stretch in split.as_deref().unwrap_or(text).as_bytes().chunks(64) {
            let (mut inked, mut marked) = (0, 0);
            for &byte in stretch.iter().rev() {
                inked = inked << 1 | u64::from(byte != b' ');
                marked = marked << 1 | u64::from(SYMBOLS[usize::from(byte)] & mark != 0);
            }
            ink.extend(inked, stretch.len());
            marks.push(marked);
        }
        Some(Row { line: line.number, ink, marks, symbols })
    }

    fn places(&self) -> impl Iterator<Item = usize> {
        (0..)
            .step_by(64)
            .zip(&self.ink.words)
            .flat_map(|(at, &word)| set_bits(word).map(move |bit| at + bit as usize))
    }

    pub(super) fn ink_count(&self) -> usize {
        self.ink.count_ones()
    }

    /// The length without trailing blanks.
    pub(super) fn ink_end(&self) -> usize {
        self.ink
            .words
            .iter()
            .rposition(|&word| word != 0)
            .map_or(0, |at| 64 * at + self.ink.words[at].ilog2() as usize + 1)
    }

    /// Whether both have their blanks in the same places.
    pub(super) fn is_like(&self, other: &Row) -> bool {
        self.ink_end() == other.ink_end()
            && self.ink.words.iter().zip(&other.ink.words).all(|(a, b)| a == b)
    }

    pub(super) fn is_spaced(&self) -> bool {
        self.places().zip(self.places().skip(1)).all(|(a, b)| b > a + 1)
    }

    /// The creatures, with blanks as cells or squeezed out.
    pub(super) fn creatures(self, mark: u8, has_blank_cells: bool) -> Vec<u64> {
        if self.symbols & mark == 0 {
            return Vec::new();
        } else if has_blank_cells || self.ink_count() == self.ink_end() {
            return self.marks;
        }
        let mut squeezed = Bits::default();
        self.places().for_each(|at| squeezed.push(self.marks[at / 64] >> (at % 64) & 1 == 1));
        squeezed.words
    }
}

/// One character for each field. Where a field holds several, the separators only indent or pad.
fn by_fields(text: &str) -> String {
    let text = text.replace('"', "");
    let fields = text.split(['\t', ',', ';']).map(str::trim);
    let is_only_padded = !text.trim_end_matches(['\t', ',', ';', ' ']).contains(['\t', ',', ';']);
    if is_only_padded && text.starts_with(' ') || fields.clone().any(|field| field.len() > 1) {
        return text.trim_end_matches(['\t', ',', ';']).replace(['\t', ',', ';'], " ");
    }
    fields.map(|field| field.chars().next().unwrap_or(' ')).collect()
}

pub(super) fn stray(line: &Line) -> anyhow::Error {
    let stray = line
        .text
        .matches(|c: char| symbols_in(c.encode_utf8(&mut [0; 4])) & STRAY != 0)
        .next()
        .unwrap_or("");
    line.error(format!(
        "found {} in {}; in a picture a creature is one of * X x O o # @, and an empty cell is . - _ or a space",
        quote(stray),
        quote(line.text.trim())
    ))
}
