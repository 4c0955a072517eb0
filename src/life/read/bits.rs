//! Rows of cells while the size of their board is still unknown.

use anyhow::Result;

use crate::Size;
use crate::error::{bail, ensure};
use crate::life::cells::Board;
use crate::life::geometry::SIDES;
use crate::life::memory::check_room;
use crate::text::counted;

pub(super) const LONGEST_SIDE: usize = *SIDES.end() as usize;

/// A row that grows.
#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Bits {
    pub(super) words: Vec<u64>,
    pub(super) len: usize,
}

impl Bits {
    #[inline]
    pub(super) fn push(&mut self, bit: bool) {
        self.extend(bit.into(), 1);
    }

    /// Appends the lowest `count` bits, which must not straddle two words.
    #[inline]
    pub(super) fn extend(&mut self, bits: u64, count: usize) {
        if self.len.is_multiple_of(64) {
            self.words.push(0);
        }
        self.words[self.len / 64] |= bits << (self.len % 64);
        self.len += count;
    }

    pub(super) fn count_ones(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub(super) fn get(&self, index: usize) -> bool {
        self.words[index / 64] >> (index % 64) & 1 == 1
    }
}

impl FromIterator<bool> for Bits {
    fn from_iter<Cells: IntoIterator<Item = bool>>(cells: Cells) -> Bits {
        let mut bits = Bits::default();
        cells.into_iter().for_each(|is_alive| bits.push(is_alive));
        bits
    }
}

/// A board from rows that are cut or padded to its width, and padded to its height.
pub(super) fn board_of(rows: impl IntoIterator<Item = Vec<u64>>, size: Size) -> Result<Board> {
    check_room(Board::bytes_in(size))?;
    let (width, mut words) =
        (size.cols.div_ceil(64) as usize, Vec::with_capacity(Board::words_in(size)));
    for mut row in rows.into_iter().take(size.rows as usize) {
        row.resize(width, 0);
        words.extend(row);
    }
    words.resize(Board::words_in(size), 0);
    Ok(Board::from_words(size, words))
}

pub(super) fn check_sides(rows: usize, cols: usize) -> Result<()> {
    ensure!(
        rows.max(cols) <= LONGEST_SIDE,
        Limit,
        "the board is past the limit of {LONGEST_SIDE} cells a side"
    );
    Ok(())
}

/// Refuses rows of unequal width, given each row's line and width. The commonest width counts as right.
pub(super) fn check_even(rows: &[(u64, usize)]) -> Result<()> {
    let mut widths: Vec<usize> = rows.iter().map(|&(_, width)| width).collect();
    widths.sort_unstable();
    let usual =
        widths.chunk_by(|a, b| a == b).max_by_key(|alike| (alike.len(), alike[0] == rows[0].1));
    let usual = usual.map_or(0, |alike| alike[0]);
    match rows.iter().position(|&(_, width)| width != usual) {
        Some(index) => {
            let (line, cells) = (rows[index].0, counted(rows[index].1, "cell"));
            bail!(Invalid, "line {line}: row {index} has {cells} where the others have {usual}")
        }
        None => Ok(()),
    }
}
