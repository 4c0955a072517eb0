//! Collects the creatures that a reader finds, in any order.

use anyhow::Result;

use super::{Board, Cells, Scatter, Store, Strip, low_bits};
use crate::Size;
use crate::life::engine::memory::{Headroom, check_room};
use crate::life::rules::geometry::{Cell, PAST_THE_PLANE, Window};
use crate::support::error::ensure;

/// Enough for the largest board however it is aligned, in 400 MB.
const MOST_STRIPS: usize = 17_000_000;
/// A list of strips gives way to a packed board once more than one word in this many is occupied.
const SPARSE_DIVISOR: usize = 32;

pub(crate) struct Canvas {
    size: Option<Size>,
    strips: Vec<Strip>,
    /// Takes over from `strips` once a board proves not to be sparse.
    board: Option<Board>,
    headroom: Headroom,
}

impl Canvas {
    /// A canvas for a board of this size, or else for the plane.
    pub(crate) fn new(size: Option<Size>) -> Canvas {
        Canvas { size, strips: Vec::new(), board: None, headroom: Headroom::default() }
    }

    /// A copy of `cells`, moved by `shift`.
    pub(crate) fn moved(cells: &dyn Cells, shift: Cell, size: Option<Size>) -> Result<Store> {
        let mut canvas = Canvas::new(size);
        cells.strips(Window::PLANE, &mut |strip| {
            canvas.add(strip.start().plus(shift), strip.bits)
        })?;
        Ok(canvas.finish())
    }

    /// Adds up to 64 creatures of one row. Bit `i` is `i` columns to the right of `start`.
    #[inline]
    pub(crate) fn add(&mut self, start: Cell, bits: u64) -> Result<()> {
        if bits == 0 {
            return Ok(());
        }
        self.check(start, bits.trailing_zeros().into())?;
        self.check(start, bits.ilog2().into())?;
        for strip in Strip::aligned(start, bits).into_iter().filter(|strip| strip.bits != 0) {
            match &mut self.board {
                Some(board) => board.add(strip),
                None => self.list(strip)?,
            }
        }
        Ok(())
    }

    /// Adds a row of creatures side by side.
    #[inline]
    pub(crate) fn add_run(&mut self, start: Cell, length: u64) -> Result<()> {
        if length > 64 {
            self.check(start, length - 1)?;
            self.check_room(length / 64)?;
        }
        (0..length).step_by(64).try_for_each(|done| {
            let first = start.plus(Cell { row: 0, col: done as i64 });
            let count = (length - done).min(64);
            self.add(first, low_bits(count as u32))
        })
    }

    /// Fails unless the cell `further` columns to the right of `start` is on the canvas.
    #[inline]
    fn check(&self, start: Cell, further: u64) -> Result<()> {
        let cell = Cell { col: start.col.saturating_add_unsigned(further), ..start };
        match self.size {
            Some(size) if Window::of(size).contains(cell) => {}
            Some(size) => size.check_place(cell.row, cell.col, 0)?,
            None => {
                ensure!(Window::PLANE.contains(cell), Limit, "a creature lies {PAST_THE_PLANE}")
            }
        }
        Ok(())
    }

    fn check_room(&self, more: u64) -> Result<()> {
        ensure!(
            self.strips.len() as u64 + more <= MOST_STRIPS as u64,
            Limit,
            "the pattern is past the limit of {MOST_STRIPS} occupied stretches of 64 cells; \
             only macrocell holds larger ones"
        );
        Ok(())
    }

    fn list(&mut self, strip: Strip) -> Result<()> {
        match self.strips.last_mut() {
            Some(last) if last.start() == strip.start() => last.bits |= strip.bits,
            _ => {
                self.check_room(1)?;
                self.headroom.check(size_of_val(&*self.strips) as u64)?;
                self.strips.push(strip);
            }
        }
        let is_dense = |&size: &Size| self.strips.len() > Board::words_in(size) / SPARSE_DIVISOR;
        if let Some(size) = self.size.filter(is_dense) {
            check_room(Board::bytes_in(size))?;
            let board = self.board.insert(Board::new(size));
            std::mem::take(&mut self.strips).into_iter().for_each(|strip| board.add(strip));
        }
        Ok(())
    }

    pub(crate) fn finish(self) -> Store {
        self.board.map_or_else(|| Store::Scatter(Scatter::new(self.strips)), Store::Board)
    }
}
