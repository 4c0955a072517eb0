//! One row of 0 and 1, or of `true` and `false`.

use crate::life::formats::read::bits::Bits;
use crate::support::text::uncommented;

/// The digits of the largest `i64`. A longer line of 0s and 1s is taken for a row at once.
const LONGEST_NUMBER: usize = 19;

#[derive(Default)]
pub(in crate::life::formats::read) struct DigitRow {
    pub(crate) cells: Bits,
    /// No separators stand between the cells.
    pub(crate) is_packed: bool,
    /// The row's number, as in `0: 0 1 0` or `2,0,1,0`. In `1,0,1,0` it passes for a cell.
    pub(crate) label: Option<i64>,
    /// A spreadsheet's empty cells before the first digit.
    pub(crate) margin: usize,
    /// A spreadsheet's cell is empty between two digits.
    pub(crate) has_hole: bool,
}

impl DigitRow {
    /// A shortcut for the rows of large files, which are too long to be a number or a pair.
    pub(super) fn parse_long(text: &str) -> Option<DigitRow> {
        let text = text.trim();
        if text.len() > LONGEST_NUMBER { regular(text.as_bytes()) } else { None }
    }

    pub(super) fn parse(text: &str) -> Option<DigitRow> {
        if let Some(row) = regular(text.trim().as_bytes()) {
            return Some(row);
        }
        let (label, text) = split_label(inner(text));
        let mut row = DigitRow::default();
        for word in words(text) {
            match cell(word) {
                Some(is_alive) => row.cells.push(is_alive),
                // A single word, such as `0110`, is a whole row.
                None if words(text).nth(1).is_none() => row = regular(word.as_bytes())?,
                None => return None,
            }
        }
        row.is_packed |= row.cells.len == 1;
        row.label = label;
        let is_empty = |field: &&str| field.trim_matches([' ', '"']).is_empty();
        let fields = text.trim_end_matches([',', ';', ' ', '\t', '"']).split([',', ';']);
        row.margin = fields.clone().take_while(is_empty).count();
        row.has_hole = fields.skip(row.margin).any(|field| is_empty(&field));
        (row.cells.len > 0).then_some(row)
    }

    /// Whether every cell is a creature.
    pub(crate) fn is_all_ones(&self) -> bool {
        let ones = self.cells.count_ones();
        ones > 0 && ones == self.cells.len
    }

    /// Whether the row has both creatures and empty cells.
    pub(crate) fn is_mixed(&self) -> bool {
        let ones = self.cells.count_ones();
        ones > 0 && ones < self.cells.len
    }
}

/// The first thing in a damaged row that is no cell.
pub(in crate::life::formats::read) fn stray_cell(text: &str) -> &str {
    let text = inner(text);
    match words(text).find(|word| cell(word).is_none()) {
        Some(word) if words(text).nth(1).is_none() => {
            word.matches(|c| c != '0' && c != '1').next().unwrap_or(word)
        }
        word => word.unwrap_or(text),
    }
}

/// The line without its comment and its brackets.
fn inner(text: &str) -> &str {
    let text = uncommented(text).trim().trim_end_matches([',', ';']);
    let bracketed = text.strip_prefix(['[', '{', '(']);
    bracketed.and_then(|text| text.strip_suffix([']', '}', ')'])).unwrap_or(text)
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || ",;|\"'".contains(character)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// Splits the row's number from its cells. Any number counts before a colon, as in `0: 0 1 0`.
/// Without a colon it must be above 1, as in `2,0,1,0`, since 0 and 1 could be cells.
fn split_label(text: &str) -> (Option<i64>, &str) {
    let unquoted = text.trim_start_matches(['"', '|', ' ']);
    let rest = unquoted.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = &unquoted[..unquoted.len() - rest.len()];
    let Ok(label) = digits.parse() else { return (None, text) };
    if let Some(cells) = rest.trim_start().strip_prefix(':') {
        return (Some(label), cells);
    }
    let is_label = label > 1 && !digits.starts_with('0') && words(rest).nth(1).is_some();
    match rest.trim_start_matches('"').strip_prefix(is_separator) {
        Some(cells) if is_label => (Some(label), cells),
        _ => (None, text),
    }
}

/// Whether a word is a creature or an empty cell, if it is either.
pub(super) fn cell(word: &str) -> Option<bool> {
    match word {
        "0" => Some(false),
        "1" => Some(true),
        _ if word.eq_ignore_ascii_case("false") => Some(false),
        _ if word.eq_ignore_ascii_case("true") => Some(true),
        // Numerical programs save `1.0` or `1.000000e+00`.
        _ if word.starts_with(['0', '1']) && word[1..].starts_with(['.', 'e', 'E']) => {
            match word.parse::<f64>() {
                Ok(0.0) => Some(false),
                Ok(1.0) => Some(true),
                _ => None,
            }
        }
        _ => None,
    }
}

/// Reads a row such as `0110` or `0,1,1,0`, eight bytes at a time.
///
/// The bytes `0` and `1` differ only in their lowest bit. So an exclusive or with a row of zeros
/// leaves one bit for each creature, and any other bit that is left shows a wrong character.
fn regular(bytes: &[u8]) -> Option<DigitRow> {
    let separator = bytes.get(1).copied().filter(|byte| b" ,;\t".contains(byte));
    // The bytes for each cell, and eight bytes of a row whose cells are all 0.
    let stride: usize = if separator.is_some() { 2 } else { 1 };
    let zeros = match separator {
        None => [b'0'; 8],
        Some(s) => [b'0', s, b'0', s, b'0', s, b'0', s],
    };
    // The lowest bit of each byte that is a digit.
    let digit_bits: u64 = if stride == 1 { 0x0101_0101_0101_0101 } else { 0x0001_0001_0001_0001 };
    // Multiplying by this moves the bit of digit `n` to bit 56 + `n`, which is in the top byte.
    let gather: u64 = if stride == 1 { 0x0102_0408_1020_4080 } else { 0x0100_0200_0400_0800 };
    let cells_in_eight = 8 / stride;
    let mut cells = Bits::default();
    for stretch in bytes.chunks(64 * stride) {
        let mut word = 0;
        let mut strays = 0;
        for (index, eight) in stretch.chunks(8).enumerate() {
            // The last few bytes are filled up with empty cells.
            let eight = eight
                .try_into()
                .unwrap_or_else(|_| std::array::from_fn(|at| *eight.get(at).unwrap_or(&zeros[at])));
            let difference = u64::from_le_bytes(eight) ^ u64::from_le_bytes(zeros);
            strays |= difference & !digit_bits;
            let top_byte = difference.wrapping_mul(gather) >> 56;
            let gathered = top_byte & (0xFF >> (8 - cells_in_eight));
            word |= gathered << (index * 8 / stride);
        }
        if strays != 0 {
            return None;
        }
        cells.extend(word, stretch.len().div_ceil(stride));
    }
    let is_packed = separator.is_none() || cells.len == 1;
    (cells.len > 0).then_some(DigitRow { cells, is_packed, ..DigitRow::default() })
}
