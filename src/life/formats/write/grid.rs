//! Rows of cells as rows of characters, eight cells at a time.

use crate::support::drawing::label_width;

/// The text for each of the 256 ways to fill eight cells. One cell takes `BYTES / 8` characters.
pub(super) struct Glyphs<const BYTES: usize>([[u8; BYTES]; 256]);

pub(super) static STARS: Glyphs<8> = Glyphs::new(b" ", b"*");
pub(super) static DOTS: Glyphs<8> = Glyphs::new(b".", b"O");
pub(super) static SPACED_DIGITS: Glyphs<16> = Glyphs::new(b"0 ", b"1 ");

impl<const BYTES: usize> Glyphs<BYTES> {
    const fn new(empty: &[u8], alive: &[u8]) -> Glyphs<BYTES> {
        let mut table = [[0; BYTES]; 256];
        // A `const fn` cannot have a `for` loop.
        let mut index = 0;
        while index < 256 * BYTES {
            let cells = index / BYTES;
            let byte = index % BYTES;
            let col = byte / empty.len();
            let glyph = if cells >> col & 1 == 1 { alive } else { empty };
            table[cells][byte] = glyph[byte % empty.len()];
            index += 1;
        }
        Glyphs(table)
    }

    /// Appends the first `cols` cells of a row.
    pub(super) fn draw(&self, words: &[u64], cols: u64, line: &mut Vec<u8>) {
        let end = line.len() + cols as usize * (BYTES / 8);
        for word in words {
            line.extend_from_slice(
                word.to_le_bytes().map(|cells| self.0[usize::from(cells)]).as_flattened(),
            );
        }
        line.truncate(end);
    }
}

/// Lines of column numbers, written downward so that each column has its own.
pub(crate) fn rulers(columns: std::ops::Range<i64>) -> Vec<String> {
    let height = label_width(columns.clone());
    let mut lines = vec![String::new(); height];
    for col in columns {
        for (line, digit) in lines.iter_mut().zip(format!("{col:>height$}").chars()) {
            line.push(digit);
        }
    }
    lines
}
