//! Coordinates while the size of their board is still open.

use anyhow::{Error, Result};

use crate::Size;
use crate::life::engine::cells::{Canvas, Store};
use crate::life::rules::geometry::{Cell, SIDES, Window};

const LARGEST: Size = Size::square(*SIDES.end());

/// A pair as it was written, and its line.
#[derive(Clone, Copy)]
pub(super) struct Pair {
    pub(super) line: u64,
    pub(super) cell: Cell,
}

pub(super) struct CoordinateList {
    /// The number of the first row and column.
    pub(super) origin: i64,
    /// It is kept apart, because it may turn out to be the size.
    pub(super) first: Option<Pair>,
    count: i64,
    others: Canvas,
    canvas_size: Size,
    /// The bounding box of the other pairs.
    reach: Option<Window>,
    /// Each pair that widened `reach`. On any board, the first pair that is off it is among them.
    furthest: Vec<Pair>,
    /// The last pair, if it is `0 0`.
    last_zeros: Option<Pair>,
}

impl CoordinateList {
    pub(super) fn new(size: Option<Size>, origin: i64) -> CoordinateList {
        let canvas_size = size.unwrap_or(LARGEST);
        CoordinateList {
            origin,
            first: None,
            count: 0,
            others: Canvas::new(Some(canvas_size)),
            canvas_size,
            reach: None,
            furthest: Vec::new(),
            last_zeros: None,
        }
    }

    pub(super) fn count(&self) -> i64 {
        self.count
    }

    /// Whether a pair is off every board, so that nothing below it matters.
    pub(super) fn has_far_pair(&self) -> bool {
        !self.others_fit(Size::square(LARGEST.rows + 1), 0)
    }

    pub(super) fn add(&mut self, pair: Pair) -> Result<()> {
        self.count += 1;
        if let Some(zeros) = self.last_zeros.take() {
            self.add_other(zeros)?;
        }
        match self.first {
            None => self.first = Some(pair),
            Some(_) if pair.cell == Cell::ORIGIN => self.last_zeros = Some(pair),
            Some(_) => self.add_other(pair)?,
        }
        Ok(())
    }

    fn add_other(&mut self, pair: Pair) -> Result<()> {
        if self.reach.is_none_or(|reach| !reach.contains(pair.cell)) && !self.has_far_pair() {
            // Any larger number would do as well, and could overflow.
            let near = |number: i64| number.clamp(-1, i64::from(u32::MAX));
            let cell = Cell { row: near(pair.cell.row), col: near(pair.cell.col) };
            let own = Window::at(cell, Size::square(1));
            self.reach = Some(self.reach.unwrap_or(own).union(own));
            self.furthest.push(pair);
        }
        let cell = self.placed(pair);
        if Window::of(self.canvas_size).contains(cell) { self.others.add(cell, 1) } else { Ok(()) }
    }

    fn placed(&self, pair: Pair) -> Cell {
        pair.cell.plus(Cell { row: -self.origin, col: -self.origin })
    }

    /// Where rows count from 1, a last `0 0` ends the list. Elsewhere it is a creature, and its
    /// line is returned if it is so far from all others that it may have been meant as the end.
    pub(super) fn settle_last_zeros(&mut self) -> Result<Option<u64>> {
        let Some(zeros) = self.last_zeros.take() else { return Ok(None) };
        if self.origin == 1 {
            self.count -= 1;
            return Ok(None);
        }
        let is_far = self.count > 3 && self.all_fit(LARGEST, 2);
        self.add_other(zeros)?;
        Ok(is_far.then_some(zeros.line))
    }

    pub(super) fn others_fit(&self, size: Size, origin: i64) -> bool {
        self.reach.is_none_or(|reach| board(size, origin).encloses(reach))
    }

    pub(super) fn all_fit(&self, size: Size, origin: i64) -> bool {
        self.others_fit(size, origin)
            && self.first.is_none_or(|first| board(size, origin).contains(first.cell))
    }

    /// The first pair that is off a board, and why.
    pub(super) fn first_off(&self, size: Size) -> Option<(Pair, Error)> {
        self.first.iter().chain(&self.furthest).find_map(|&pair| {
            Some((pair, size.check_place(pair.cell.row, pair.cell.col, self.origin).err()?))
        })
    }

    pub(super) fn finish(mut self, size: Size) -> Result<Store> {
        if let Some(first) = self.first {
            self.others.add(self.placed(first), 1)?;
        }
        let cells = self.others.finish();
        if size == self.canvas_size {
            Ok(cells)
        } else {
            Canvas::moved(&cells, Cell::ORIGIN, Some(size))
        }
    }
}

fn board(size: Size, origin: i64) -> Window {
    Window::at(Cell { row: origin, col: origin }, size)
}
