//! A rectangle of the board, numbered so that a move is a fixed difference between two cells.

use std::ops::Range;

use crate::spider::rules::move_list::Moves;
use crate::spider::rules::square::{Offset, Square};
use crate::support::size::Size;

/// The cells run in reading order. A margin of unused cells takes the moves that leave the area.
pub(crate) struct Area {
    rows: Range<i32>,
    cols: Range<i32>,
    /// The margin is as wide as the longest move.
    margin: i32,
    /// What each move adds to the number of a cell.
    pub(super) deltas: Vec<isize>,
}

impl Area {
    pub(crate) fn whole(size: Size, moves: &Moves) -> Area {
        Area::new(0..size.rows as i32, 0..size.cols as i32, moves)
    }

    /// All that a spider on `square` could reach within some turns.
    pub(crate) fn around(square: Square, turns: u32, size: Size, moves: &Moves) -> Area {
        let span = |at: i32, side: u32, part: fn(Offset) -> i32| {
            let parts = moves.as_slice().iter().map(|step| part(step.offset()));
            let first = at + parts.clone().fold(0, i32::min) * turns as i32;
            let last = at + parts.fold(0, i32::max) * turns as i32;
            first.max(0)..(last + 1).min(side as i32)
        };
        let rows = span(square.row, size.rows, |offset| offset.rows);
        let cols = span(square.col, size.cols, |offset| offset.cols);
        Area::new(rows, cols, moves)
    }

    fn new(rows: Range<i32>, cols: Range<i32>, moves: &Moves) -> Area {
        let offsets = moves.as_slice().iter().map(|step| step.offset());
        let margin = offsets.clone().map(|offset| offset.chebyshev() as i32).fold(0, i32::max);
        let width = cols.len() as isize + 2 * margin as isize;
        let deltas = offsets.map(|by| by.rows as isize * width + by.cols as isize).collect();
        Area { rows, cols, margin, deltas }
    }

    fn width(&self) -> usize {
        self.cols.len() + 2 * self.margin as usize
    }

    /// How many cells there are, with the margin.
    pub(crate) fn cells(&self) -> usize {
        (self.rows.len() + 2 * self.margin as usize) * self.width()
    }

    /// The cell of a square, unless that is outside the area.
    pub(crate) fn cell(&self, square: Square) -> Option<usize> {
        let is_inside = self.rows.contains(&square.row) && self.cols.contains(&square.col);
        let row = square.row - self.rows.start + self.margin;
        let col = square.col - self.cols.start + self.margin;
        is_inside.then(|| row as usize * self.width() + col as usize)
    }

    pub(crate) fn square(&self, cell: usize) -> Square {
        Square {
            row: (cell / self.width()) as i32 + self.rows.start - self.margin,
            col: (cell % self.width()) as i32 + self.cols.start - self.margin,
        }
    }

    /// The cells of each row, without the margin.
    pub(crate) fn row_ranges(&self) -> impl Iterator<Item = Range<usize>> {
        let margin = self.margin as usize;
        (margin..margin + self.rows.len()).map(move |row| {
            let first = row * self.width() + margin;
            first..first + self.cols.len()
        })
    }

    /// The cells from which each move leads to `cell`.
    pub(crate) fn sources(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.deltas.iter().map(move |&delta| cell.wrapping_add_signed(-delta))
    }
}
