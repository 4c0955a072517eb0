//! A bounded board, one bit a cell.

use anyhow::Result;

use super::{Cells, Strip, Visit, low_bits};
use crate::Size;
use crate::life::engine::memory::check_room;
use crate::life::rules::geometry::{Cell, Window};

/// Rows of whole words. The bits past the last column are always 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    size: Size,
    words: Vec<u64>,
}

impl Board {
    pub(crate) fn new(size: Size) -> Board {
        Board { size, words: vec![0; Board::words_in(size)] }
    }

    pub(crate) fn from_words(size: Size, words: Vec<u64>) -> Board {
        assert_eq!(words.len(), Board::words_in(size));
        Board { size, words }
    }

    /// The creatures that lie on a board of this size.
    pub(crate) fn of(cells: &dyn Cells, size: Size) -> Result<Board> {
        check_room(Board::bytes_in(size))?;
        let mut board = Board::new(size);
        cells.strips(Window::of(size), &mut |strip| {
            board.add(strip);
            Ok(())
        })?;
        Ok(board)
    }

    pub(crate) fn words_in(size: Size) -> usize {
        size.rows as usize * size.cols.div_ceil(64) as usize
    }

    pub(crate) fn bytes_in(size: Size) -> u64 {
        (Board::words_in(size) * size_of::<u64>()) as u64
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    /// Words in a row.
    pub(crate) fn width(&self) -> usize {
        self.size.cols.div_ceil(64) as usize
    }

    pub(crate) fn row(&self, row: usize) -> &[u64] {
        &self.words[row * self.width()..][..self.width()]
    }

    pub(crate) fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }

    fn index(&self, strip: Strip) -> usize {
        strip.row as usize * self.width() + strip.col as usize / 64
    }

    /// A cell off the board is empty.
    #[inline]
    pub(crate) fn get(&self, cell: Cell) -> bool {
        let strip = Strip::of(cell);
        (0..self.size.rows.into()).contains(&cell.row)
            && (0..self.size.cols.into()).contains(&cell.col)
            && self.words[self.index(strip)] & strip.bits != 0
    }

    /// From 1 to 64 cells of a row, with the one in column `first` as the lowest bit.
    #[inline(always)]
    pub(crate) fn bits(&self, row: usize, first: usize, count: usize) -> u64 {
        let words = self.row(row);
        let (lower, upper) = (words[first / 64], words[(first + count - 1) / 64]);
        let both = u128::from(lower) | u128::from(upper) << 64;
        (both >> (first % 64)) as u64 & low_bits(count as u32)
    }

    /// The nine cells around one that is not at an edge, in reading order from the lowest bit.
    #[inline]
    pub(crate) fn square(&self, middle: Cell) -> u16 {
        let left = middle.col as usize - 1;
        let three = |row: i64| self.bits(row as usize, left, 3) as u16;
        three(middle.row - 1) | three(middle.row) << 3 | three(middle.row + 1) << 6
    }

    /// Tells whether the cell changed.
    pub(crate) fn set(&mut self, cell: Cell, is_alive: bool) -> bool {
        let strip = Strip::of(cell);
        let changes = self.get(cell) != is_alive;
        let index = self.index(strip);
        self.words[index] ^= if changes { strip.bits } else { 0 };
        changes
    }

    #[inline]
    pub(super) fn add(&mut self, strip: Strip) {
        let index = self.index(strip);
        self.words[index] |= strip.bits;
    }
}

impl Cells for Board {
    fn strips(&self, window: Window, visit: Visit<'_>) -> Result<()> {
        let Some(window) = window.overlap(Window::of(self.size)) else { return Ok(()) };
        let first = window.left as usize / 64;
        let end = (window.right as usize).div_ceil(64);
        for row in window.top..window.bottom {
            for (word, &bits) in (first..).zip(&self.row(row as usize)[first..end]) {
                if bits != 0 {
                    Strip { row, col: word as i64 * 64, bits }.offer(window, visit)?;
                }
            }
        }
        Ok(())
    }

    fn population(&self) -> Result<u128> {
        Ok(self.words.iter().map(|word| u64::from(word.count_ones())).sum::<u64>().into())
    }
}
