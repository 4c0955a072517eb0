//! Places on the board, and the offsets between them.

use std::fmt;
use std::ops::{Add, Mul, Sub};

use serde::Serialize;

use crate::support::seed::Dice;
use crate::support::size::Size;

/// A place on the board or just off it. Rows and columns count from 0 at the top left.
/// Squares are ordered as they are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
pub struct Square {
    /// Grows downward.
    pub row: i32,
    /// Grows to the right.
    pub col: i32,
}

impl Square {
    /// Whether the square is part of a board of this size.
    pub fn is_on(self, size: Size) -> bool {
        // A negative number becomes a huge one in the cast, so it fails the test too.
        (self.row as u32) < size.rows && (self.col as u32) < size.cols
    }

    #[inline]
    pub(crate) fn plus(self, offset: Offset) -> Square {
        Square { row: self.row.wrapping_add(offset.rows), col: self.col.wrapping_add(offset.cols) }
    }

    /// The offset that leads from `from` to this square.
    #[inline]
    pub(crate) fn minus(self, from: Square) -> Offset {
        Offset::new(self.row - from.row, self.col - from.col)
    }

    /// The row and the column, as JSON lists a square.
    pub(crate) fn pair(self) -> [i32; 2] {
        [self.row, self.col]
    }

    /// A uniformly random square of the board.
    pub(crate) fn draw(size: Size, dice: &mut Dice) -> Square {
        Square::nth(dice.below(size.area()), size)
    }

    /// The squares of a board in reading order.
    pub(crate) fn all(size: Size) -> impl Iterator<Item = Square> {
        (0..size.area()).map(move |index| Square::nth(index, size))
    }

    fn nth(index: u64, size: Size) -> Square {
        let cols = u64::from(size.cols);
        Square { row: (index / cols) as i32, col: (index % cols) as i32 }
    }

    /// The index of this square in [`Square::all`].
    pub(crate) fn index(self, size: Size) -> usize {
        self.row as usize * size.cols as usize + self.col as usize
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.row, self.col)
    }
}

/// Rows down and columns to the right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Offset {
    pub(crate) rows: i32,
    pub(crate) cols: i32,
}

impl Offset {
    pub(crate) const ZERO: Offset = Offset::new(0, 0);

    pub(crate) const fn new(rows: i32, cols: i32) -> Offset {
        Offset { rows, cols }
    }

    pub(crate) fn manhattan(self) -> f64 {
        f64::from(self.rows.abs() + self.cols.abs())
    }

    pub(crate) fn chebyshev(self) -> f64 {
        f64::from(self.rows.abs().max(self.cols.abs()))
    }

    pub(crate) fn dot(self, other: Offset) -> i64 {
        i64::from(self.rows) * i64::from(other.rows) + i64::from(self.cols) * i64::from(other.cols)
    }

    pub(crate) fn euclidean(self) -> f64 {
        // `hypot` may differ in the last bit between platforms; `sqrt` may not.
        let (rows, cols) = (f64::from(self.rows), f64::from(self.cols));
        (rows * rows + cols * cols).sqrt()
    }
}

impl Add for Offset {
    type Output = Offset;

    fn add(self, other: Offset) -> Offset {
        Offset::new(self.rows + other.rows, self.cols + other.cols)
    }
}

impl Sub for Offset {
    type Output = Offset;

    fn sub(self, other: Offset) -> Offset {
        Offset::new(self.rows - other.rows, self.cols - other.cols)
    }
}

impl Mul<i32> for Offset {
    type Output = Offset;

    fn mul(self, times: i32) -> Offset {
        Offset::new(self.rows * times, self.cols * times)
    }
}
