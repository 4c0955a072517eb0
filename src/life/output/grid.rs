//! Rows of cells as rows of characters, eight cells at a time.

use crate::screen::label_width;

/// The characters for every eight cells, `BYTES / 8` for each.
pub(super) struct Glyphs<const BYTES: usize>([[u8; BYTES]; 256]);

pub(super) static STARS: Glyphs<8> = Glyphs::new(b" ", b"*");
pub(super) static DOTS: Glyphs<8> = Glyphs::new(b".", b"O");
pub(super) static SPACED_DIGITS: Glyphs<16> = Glyphs::new(b"0 ", b"1 ");

impl<const BYTES: usize> Glyphs<BYTES> {
    const fn new(empty: &[u8], alive: &[u8]) -> Glyphs<BYTES> {
        let (mut table, mut index) = ([[0; BYTES]; 256], 0);
        while index < 256 * BYTES {
            let (cells, at) = (index / BYTES, index % BYTES);
            let glyph = if cells >> (at / empty.len()) & 1 == 1 { alive } else { empty };
            table[cells][at] = glyph[at % empty.len()];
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
pub(super) fn rulers(columns: std::ops::Range<i64>) -> Vec<String> {
    let height = label_width(columns.clone());
    let mut lines = vec![String::new(); height];
    for col in columns {
        lines
            .iter_mut()
            .zip(format!("{col:>height$}").chars())
            .for_each(|(line, digit)| line.push(digit));
    }
    lines
}
