//! Boards drawn with `*`, `X` and the like, on `.`, `-`, `_` or spaces.

use anyhow::Result;

use super::bits::{Bits, LONGEST_SIDE, board_of, check_even, check_sides};
use super::header::Header;
use super::place::Found;
use super::shape::is_remark;
use super::source::Source;
use crate::Size;
use crate::life::cells::{Store, set_bits};
use crate::life::geometry::DEFAULT_SIZE;
use crate::text::{Line, quote};

// What a byte stands for, as flags.
const LIVE: u8 = 1;
const FILLER: u8 = 2;
const DOT: u8 = 4;
const DASH: u8 = 8;
const UNDERSCORE: u8 = 16;
const SEPARATOR: u8 = 32;
const STRAY: u8 = 64;

const SYMBOLS: [u8; 256] = {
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

fn symbols_in(text: &str) -> u8 {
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
struct Row {
    line: u64,
    /// All but blanks.
    ink: Bits,
    /// The creatures; or the dots, in a row without creatures.
    marks: Vec<u64>,
    symbols: u8,
}

impl Row {
    fn parse(line: &Line) -> Option<Row> {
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

    fn ink_count(&self) -> usize {
        self.ink.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The length without trailing blanks.
    fn ink_end(&self) -> usize {
        self.ink
            .words
            .iter()
            .rposition(|&word| word != 0)
            .map_or(0, |at| 64 * at + self.ink.words[at].ilog2() as usize + 1)
    }

    /// Whether both have their blanks in the same places.
    fn is_like(&self, other: &Row) -> bool {
        self.ink_end() == other.ink_end()
            && self.ink.words.iter().zip(&other.ink.words).all(|(a, b)| a == b)
    }

    fn is_spaced(&self) -> bool {
        self.places().zip(self.places().skip(1)).all(|(a, b)| b > a + 1)
    }

    /// The creatures, with blanks as cells or squeezed out.
    fn creatures(self, mark: u8, has_blank_cells: bool) -> Vec<u64> {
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

/// The rows so far.
#[derive(Default)]
pub(super) struct Picture {
    rows: Vec<Row>,
    /// Rows that are not blank.
    inked: usize,
    symbols: u8,
    widest_ink: usize,
    /// The width of the first row with a filler.
    filled_width: Option<usize>,
}

pub(super) fn read(
    source: &mut Source<'_, '_>,
    header: Option<Header>,
    asked: Option<Size>,
) -> Result<Found> {
    let (mut picture, mut line) = (Picture::default(), Line::default());
    header.map(Header::size).transpose()?;
    while source.next_into(&mut line)? {
        if picture.add(&line)? {
            if let Some(header) = header.filter(|&header| picture.fills(header)) {
                source.expect_end(header.claim())?;
                break;
            }
        } else if source.ends_at(&line) {
            break;
        } else if !is_remark(&line.text) {
            return Err(stray(&line));
        }
    }
    picture.finish(source, header, asked)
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

impl Picture {
    /// Adds a line, and tells whether it was a row.
    pub(super) fn add(&mut self, line: &Line) -> Result<bool> {
        let Some(row) = Row::parse(line) else { return Ok(false) };
        let is_blank = row.symbols & (LIVE | FILLER) == 0;
        if row.symbols & FILLER != 0 {
            self.filled_width.get_or_insert(row.ink_count());
        }
        if is_blank && (self.filled_width.is_some() || self.rows.len() > 2 * LONGEST_SIDE) {
            return Ok(true);
        }
        // A spaced row is twice as long as its cells, and may be indented.
        let cols = if self.filled_width.is_some() {
            row.ink_count().max(row.ink.len / 3)
        } else {
            row.ink.len / 3
        };
        self.inked += usize::from(!is_blank);
        check_sides(self.inked, cols).map_err(|cause| line.error(cause))?;
        self.symbols |= row.symbols;
        self.widest_ink = self.widest_ink.max(row.ink_end());
        self.rows.push(row);
        Ok(true)
    }

    /// Drops the empty line that may stand between a title and its picture.
    pub(super) fn drop_gap(&mut self) {
        if self.rows.first().is_some_and(|row| row.ink.len == 0) {
            self.rows.remove(0);
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// The sizes that a header allows for a picture on spaces, best first.
    fn sizes_on_spaces(&self, header: Header) -> Result<Vec<Size>> {
        let mut sizes: Vec<Size> =
            header.orders()?.into_iter().take(if header.is_explicit { 1 } else { 2 }).collect();
        sizes.retain(|size| size.cols as usize >= self.widest_ink);
        Ok(sizes)
    }

    fn fills(&self, header: Header) -> bool {
        match self.filled_width {
            Some(width) => {
                matches!(header.size_for(width), Ok(Some(size)) if size.rows as usize == self.inked)
            }
            None => {
                let tallest = self
                    .sizes_on_spaces(header)
                    .unwrap_or_default()
                    .iter()
                    .map(|size| size.rows)
                    .max();
                // While all rows look alike they may be solid rows of a picture whose first `.` is yet to come.
                let mut inked = self.rows.iter().filter(|row| row.symbols & LIVE != 0);
                tallest == Some(self.rows.len() as u32)
                    && inked.next().is_some_and(|first| !inked.all(|row| row.is_like(first)))
            }
        }
    }

    pub(super) fn finish(
        mut self,
        source: &mut Source<'_, '_>,
        header: Option<Header>,
        asked: Option<Size>,
    ) -> Result<Found> {
        let mut mark = LIVE;
        let (size, has_blank_cells) = if self.filled_width.is_some() {
            self.rows.retain(|row| row.symbols & (LIVE | FILLER) != 0);
            if self.symbols & !SEPARATOR == FILLER | DOT | DASH {
                source.note("the picture has only `.` and `-`, so `.` is read as a creature");
                mark = DOT;
            }
            self.size_on_filler(source, header)?
        } else {
            (self.size_on_spaces(source, header, asked)?, true)
        };
        let board =
            board_of(self.rows.into_iter().map(|row| row.creatures(mark, has_blank_cells)), size);
        Ok(Found::grid(Store::Board(board), size))
    }

    /// The size, and whether blanks are cells too.
    fn size_on_filler(
        &self,
        source: &mut Source<'_, '_>,
        header: Option<Header>,
    ) -> Result<(Size, bool)> {
        let first = &self.rows[0];

        let has_blank_cells = self
            .rows
            .iter()
            .all(|row| row.ink.len == first.ink.len && row.ink.len == self.widest_ink)
            && !self.rows.iter().all(|row| row.is_like(first))
            && !self.rows.iter().all(Row::is_spaced);
        let width = |row: &Row| if has_blank_cells { row.ink.len } else { row.ink_count() };
        check_even(
            &self.rows.iter().map(|row| (row.line, width(row))).collect::<Vec<(u64, usize)>>(),
        )?;
        let (rows, cols) = (self.rows.len(), width(first));
        check_sides(rows, cols)?;
        let size = Size { rows: rows as u32, cols: cols as u32 };
        match header {
            Some(header) if !header.orders()?.contains(&size) => {
                return Err(header.mismatch(rows, cols));
            }
            _ if has_blank_cells => {
                source.note("the spaces in the picture are read as empty cells")
            }
            _ => {}
        }
        Ok((size, has_blank_cells))
    }

    fn size_on_spaces(
        &self,
        source: &mut Source<'_, '_>,
        header: Option<Header>,
        asked: Option<Size>,
    ) -> Result<Size> {
        let last =
            |test: &dyn Fn(&Row) -> bool| self.rows.iter().rposition(test).map_or(0, |at| at + 1);
        let (inked_rows, width) =
            (last(&|row| row.symbols & LIVE != 0), self.rows.first().map_or(0, |row| row.ink.len));
        // Blank lines at the end are rows only if they are as long as the others.
        let rows = inked_rows.max(last(&|row| row.ink.len == width));
        let is_even = width > 0 && self.rows[..rows].iter().all(|row| row.ink.len == width);
        if let Some(header) = header {
            let mut sizes = self.sizes_on_spaces(header)?;
            sizes.retain(|size| size.rows as usize >= inked_rows);
            let exact = sizes
                .iter()
                .find(|size| is_even && (size.rows as usize, size.cols as usize) == (rows, width));
            return exact
                .or(sizes.first())
                .copied()
                .ok_or_else(|| header.mismatch(inked_rows, self.widest_ink));
        }
        let longest = self.rows[..inked_rows].iter().map(|row| row.ink.len).max().unwrap_or(0);
        let (rows, cols) = if is_even { (rows, width) } else { (inked_rows, longest) };
        check_sides(rows, cols)?;
        let size = Size { rows: rows as u32, cols: cols as u32 };
        if is_even {
            return Ok(size);
        }
        let size =
            Size { rows: size.rows.max(DEFAULT_SIZE.rows), cols: size.cols.max(DEFAULT_SIZE.cols) };
        if asked.is_none() {
            source.note(format_args!(
                "the picture's rows have lost their trailing blanks, so the board is taken to be {size}; \
                 give --size or a `size` line for another"
            ));
        }
        Ok(size)
    }
}
