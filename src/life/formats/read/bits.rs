//! Rows of cells while the size of their board is still unknown.

use anyhow::Result;

use crate::Size;
use crate::life::engine::cells::Board;
use crate::life::engine::memory::check_room;
use crate::life::rules::geometry::SIDES;
use crate::support::error::{bail, ensure};
use crate::support::text::counted;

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
    let width = size.cols.div_ceil(64) as usize;
    let mut words = Vec::with_capacity(Board::words_in(size));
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
    // In a tie, the width of the first row wins.
    let groups = widths.chunk_by(|a, b| a == b);
    let commonest = groups.max_by_key(|alike| (alike.len(), alike[0] == rows[0].1));
    let usual = commonest.map_or(0, |alike| alike[0]);
    for (index, &(line, width)) in rows.iter().enumerate() {
        if width != usual {
            let cells = counted(width, "cell");
            bail!(Invalid, "line {line}: row {index} has {cells} where the others have {usual}");
        }
    }
    Ok(())
}
