//! Cells, rectangles of them, and the surfaces that they lie on.
//!
//! `surface` has the plane and the kinds of board, `beyond` finds the cell that stands for one off
//! the edge, `bounds` is Golly's notation for a surface, and `symmetry` turns and mirrors the grid.

mod beyond;
pub(crate) mod bounds;
mod surface;
mod symmetry;

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use anyhow::{Error, Result};
pub(crate) use beyond::RowStretch;
pub(crate) use surface::Topology;
pub use surface::{EdgePair, Edges, Join, Surface};
pub(crate) use symmetry::Symmetry;

use crate::Size;
use crate::support::error::{bail, ensure};
use crate::support::text::{integer, quote};

/// The sides that a board may have.
pub(crate) const SIDES: RangeInclusive<u32> = 1..=32_768;
pub(crate) const DEFAULT_SIZE: Size = Size::square(20);

/// A place on a board or on the plane. Rows and columns count from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// Grows downward.
    pub row: i64,
    /// Grows to the right.
    pub col: i64,
}

impl Cell {
    pub(crate) const ORIGIN: Cell = Cell { row: 0, col: 0 };
    /// One step in each direction.
    pub(crate) const NORTH: Cell = Cell { row: -1, col: 0 };
    pub(crate) const EAST: Cell = Cell { row: 0, col: 1 };
    pub(crate) const SOUTH: Cell = Cell { row: 1, col: 0 };
    pub(crate) const WEST: Cell = Cell { row: 0, col: -1 };
    pub(crate) const NORTH_EAST: Cell = Cell { row: -1, col: 1 };
    pub(crate) const SOUTH_EAST: Cell = Cell { row: 1, col: 1 };
    pub(crate) const SOUTH_WEST: Cell = Cell { row: 1, col: -1 };
    pub(crate) const NORTH_WEST: Cell = Cell { row: -1, col: -1 };

    /// The cell that Golly calls (0,0) on a board of this size.
    pub(crate) fn centre(size: Size) -> Cell {
        Cell { row: (size.rows / 2).into(), col: (size.cols / 2).into() }
    }

    pub(crate) fn negated(self) -> Cell {
        Cell { row: -self.row, col: -self.col }
    }

    /// Saturates, which is far past the plane's limit and so is still refused.
    pub(crate) fn plus(self, shift: Cell) -> Cell {
        Cell { row: self.row.saturating_add(shift.row), col: self.col.saturating_add(shift.col) }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row, self.col)
    }
}

/// A rectangle of cells, written `TOP,LEFT,SIZE`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    pub(crate) top: i64,
    pub(crate) left: i64,
    /// The first row below the window.
    pub(crate) bottom: i64,
    /// The first column to the right of it.
    pub(crate) right: i64,
}

impl Window {
    /// As far as positions go: what a quadtree of 63 levels holds, with Golly's origin.
    pub(crate) const PLANE: Window =
        Window { top: 1 - (1 << 62), left: -(1 << 62), bottom: 1 + (1 << 62), right: 1 << 62 };

    pub(crate) fn at(corner: Cell, size: Size) -> Window {
        let end = corner.plus(Cell { row: size.rows.into(), col: size.cols.into() });
        Window { top: corner.row, left: corner.col, bottom: end.row, right: end.col }
    }

    /// The window of this size that has `middle` at its [`Cell::centre`].
    pub(crate) fn around(middle: Cell, size: Size) -> Window {
        Window::at(middle.plus(Cell::centre(size).negated()), size)
    }

    pub(crate) fn of(size: Size) -> Window {
        Window::at(Cell::ORIGIN, size)
    }

    pub(crate) fn corner(self) -> Cell {
        Cell { row: self.top, col: self.left }
    }

    /// The cell at the bottom right.
    pub(crate) fn last(self) -> Cell {
        Cell { row: self.bottom - 1, col: self.right - 1 }
    }

    /// With so many more cells on every side.
    pub(crate) fn grown(self, by: i64) -> Window {
        Window {
            top: self.top - by,
            left: self.left - by,
            bottom: self.bottom + by,
            right: self.right + by,
        }
    }

    pub(crate) fn rows(self) -> u64 {
        self.bottom.abs_diff(self.top)
    }

    pub(crate) fn cols(self) -> u64 {
        self.right.abs_diff(self.left)
    }

    pub(crate) fn shifted(self, by: Cell) -> Window {
        let start = self.corner().plus(by);
        let end = Cell { row: self.bottom, col: self.right }.plus(by);
        Window { top: start.row, left: start.col, bottom: end.row, right: end.col }
    }

    pub(crate) fn contains(self, cell: Cell) -> bool {
        (self.top..self.bottom).contains(&cell.row) && (self.left..self.right).contains(&cell.col)
    }

    pub(crate) fn encloses(self, other: Window) -> bool {
        self.union(other) == self
    }

    pub(crate) fn union(self, other: Window) -> Window {
        Window {
            top: self.top.min(other.top),
            left: self.left.min(other.left),
            bottom: self.bottom.max(other.bottom),
            right: self.right.max(other.right),
        }
    }

    pub(crate) fn overlap(self, other: Window) -> Option<Window> {
        let (top, left) = (self.top.max(other.top), self.left.max(other.left));
        let (bottom, right) = (self.bottom.min(other.bottom), self.right.min(other.right));
        (top < bottom && left < right).then_some(Window { top, left, bottom, right })
    }

    /// The size in words, which may be far past that of any board.
    pub(crate) fn extent(self) -> String {
        format!("{}x{}", self.rows(), self.cols())
    }

    /// The size, if a board could have it.
    pub(crate) fn size(self) -> Result<Size> {
        Size::within(self.rows(), self.cols(), SIDES)
    }
}

impl FromStr for Window {
    type Err = Error;

    fn from_str(text: &str) -> Result<Window> {
        let [top, left, size] = text.split(',').map(str::trim).collect::<Vec<&str>>()[..] else {
            bail!(
                Invalid,
                "{} is not a window; write TOP,LEFT,SIZE, such as -10,0,20x60",
                quote(text)
            );
        };
        let corner =
            Cell { row: integer(top, "the top row")?, col: integer(left, "the left column")? };
        let window = Window::at(corner, size.parse::<Size>()?.check(SIDES)?);
        ensure!(Window::PLANE.encloses(window), Limit, "the window is {PAST_THE_PLANE}");
        Ok(window)
    }
}

pub(crate) const PAST_THE_PLANE: &str = "past the limit of the plane, 2^62 cells from the origin";
