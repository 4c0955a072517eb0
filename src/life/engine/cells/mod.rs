//! Sets of creatures at rest: a packed board, a sorted list, a quadtree.
//!
//! They and the engines all speak in [`Strip`]s, so any reader feeds any engine and any writer.

mod board;
mod canvas;
mod forest;
mod index;
mod pool;
mod quadtree;
mod store;

use anyhow::Result;
pub(crate) use board::Board;
pub(crate) use canvas::Canvas;
pub(crate) use forest::{Forest, Futures, Id, LEAF_LEVEL, Leaf};
pub(crate) use pool::Pool;
pub(crate) use quadtree::{NodeCounts, Quadtree};
pub(crate) use store::{Scatter, Store};

use crate::Size;
use crate::life::rules::geometry::{Cell, Window};

/// 64 cells of one row. Bit `i` is column `col + i`, and `col` is a multiple of 64.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Strip {
    pub(crate) row: i64,
    pub(crate) col: i64,
    pub(crate) bits: u64,
}

impl Strip {
    /// The strip that holds just this cell.
    pub(crate) fn of(cell: Cell) -> Strip {
        Strip { row: cell.row, col: cell.col & !63, bits: 1 << (cell.col & 63) }
    }

    /// The two strips that hold 64 cells starting anywhere.
    #[inline]
    pub(crate) fn aligned(start: Cell, bits: u64) -> [Strip; 2] {
        let (row, col) = (start.row, start.col & !63);
        let wide = u128::from(bits) << (start.col & 63);
        [
            Strip { row, col, bits: wide as u64 },
            Strip { row, col: col.saturating_add(64), bits: (wide >> 64) as u64 },
        ]
    }

    pub(crate) fn start(self) -> Cell {
        Cell { row: self.row, col: self.col }
    }

    pub(crate) fn cells(self) -> impl Iterator<Item = Cell> {
        set_bits(self.bits).map(move |bit| Cell { row: self.row, col: self.col + i64::from(bit) })
    }

    /// Hands the part within the window's columns to `visit`, if any creature is left.
    #[inline]
    pub(crate) fn offer(self, window: Window, visit: Visit<'_>) -> Result<()> {
        let before = |col: i64| low_bits(col.saturating_sub(self.col).clamp(0, 64) as u32);
        let bits = self.bits & before(window.right) & !before(window.left);
        if bits == 0 { Ok(()) } else { visit(Strip { bits, ..self }) }
    }

    fn bounding_box(self) -> Window {
        Window {
            top: self.row,
            left: self.col + i64::from(self.bits.trailing_zeros()),
            bottom: self.row + 1,
            right: self.col + 64 - i64::from(self.bits.leading_zeros()),
        }
    }
}

/// A word with its lowest `count` bits set, up to all 64.
#[inline]
pub(crate) fn low_bits(count: u32) -> u64 {
    !u64::MAX.unbounded_shl(count)
}

/// Packs eight bytes, each 0 or 1, into eight bits. The lowest byte gives the lowest bit.
#[inline(always)]
pub(crate) fn bytes_to_bits(bytes: u64) -> u64 {
    /// In a product with this, the lowest bit of byte `i` lands on bit `56 + i`.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    bytes.wrapping_mul(GATHER) >> 56
}

/// The places of the set bits, lowest first.
#[inline]
pub(crate) fn set_bits(mut bits: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (bits != 0).then(|| bits.trailing_zeros())?;
        bits &= bits - 1;
        Some(bit)
    })
}

pub(crate) type Visit<'a> = &'a mut dyn FnMut(Strip) -> Result<()>;

/// A set of creatures that can be listed.
pub(crate) trait Cells {
    /// Visits the strips that have a creature within `window`, in reading order.
    fn strips(&self, window: Window, visit: Visit<'_>) -> Result<()>;

    fn population(&self) -> Result<u128> {
        let mut population = 0;
        self.each_strip(|strip| population += u128::from(strip.bits.count_ones()))?;
        Ok(population)
    }

    /// `None` if there are no creatures.
    fn bounding_box(&self) -> Result<Option<Window>> {
        let mut all: Option<Window> = None;
        self.each_strip(|strip| {
            all = Some(all.unwrap_or(strip.bounding_box()).union(strip.bounding_box()))
        })?;
        Ok(all)
    }

    /// The quadtree, if the cells are kept in one. It may hold far too many to list.
    fn quadtree(&self) -> Option<&Quadtree> {
        None
    }
}

/// Conveniences for all [`Cells`].
pub(crate) trait CellsExt: Cells {
    fn each_strip(&self, mut visit: impl FnMut(Strip)) -> Result<()> {
        self.strips(Window::PLANE, &mut |strip| {
            visit(strip);
            Ok(())
        })
    }

    fn holds(&self, cell: Cell) -> Result<bool> {
        let mut is_alive = false;
        self.strips(Window::at(cell, Size::square(1)), &mut |_| {
            is_alive = true;
            Ok(())
        })?;
        Ok(is_alive)
    }

    /// Visits every row of a window of at most a board's width, as words that start at its left.
    fn rows(&self, window: Window, mut visit: impl FnMut(i64, &[u64]) -> Result<()>) -> Result<()> {
        let width = window.cols().div_ceil(64) as usize;
        // A spare word at each end takes the empty halves of strips that straddle the window's sides.
        let mut words = vec![0; width + 2];
        let mut row = window.top;
        let mut flush_until = |end: i64, words: &mut [u64]| -> Result<()> {
            while row < end {
                visit(row, &words[1..=width])?;
                words.fill(0);
                row += 1;
            }
            Ok(())
        };
        self.strips(window, &mut |strip| {
            flush_until(strip.row, &mut words)?;
            let start = Cell { row: 0, col: strip.col - window.left + 64 };
            for part in Strip::aligned(start, strip.bits) {
                words[part.col as usize / 64] |= part.bits;
            }
            Ok(())
        })?;
        flush_until(window.bottom, &mut words)
    }
}

impl<T: Cells + ?Sized> CellsExt for T {}

/// The creatures that lie in a window.
pub(crate) struct Cropped<'a>(pub(crate) &'a dyn Cells, pub(crate) Window);

impl Cells for Cropped<'_> {
    fn strips(&self, window: Window, visit: Visit<'_>) -> Result<()> {
        let Cropped(cells, frame) = *self;
        frame.overlap(window).map_or(Ok(()), |window| cells.strips(window, visit))
    }
}
