//! The ways in which programs number squares and order a path.

use std::fmt;
use std::str::FromStr;

use anyhow::{Error, Result};
use bitflags::bitflags;

use crate::spider::rules::square::Square;
use crate::support::error::bail;
use crate::support::size::Size;
use crate::support::text::{listed, quote};

bitflags! {
    /// How a program's squares differ from ours. It is written as a list such as `col-first,from-1`.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    pub struct Notation: u8 {
        /// The column comes first, as in `(x, y)`.
        const COL_FIRST = 1;
        /// Rows and columns count from 1.
        const FROM_1 = 1 << 1;
        /// The rows count from the bottom.
        const Y_UP = 1 << 2;
        /// The catch comes first, as when parents are followed back.
        const BACKWARD = 1 << 3;
        /// The pairs are moves, and not squares.
        const OFFSETS = 1 << 4;
    }
}

/// The name of our own notation.
const PLAIN: &str = "row-first";

/// Each difference, its name, and the words that follow "read".
const DIFFERENCES: [(Notation, &str, &str); 5] = [
    (Notation::OFFSETS, "offsets", "as offsets"),
    (Notation::COL_FIRST, "col-first", "with the column first"),
    (Notation::FROM_1, "from-1", "counting from 1"),
    (Notation::Y_UP, "y-up", "with the rows from the bottom"),
    (Notation::BACKWARD, "backward", "from last to first"),
];

impl Notation {
    /// Every combination of these differences that makes sense, beginning with none.
    pub(super) fn combinations(self) -> impl Iterator<Item = Notation> {
        let all = (0..=self.bits()).map(Notation::from_bits_truncate);
        all.filter(move |&notation| self.contains(notation) && notation.makes_sense())
    }

    /// An offset counts from nothing, and moves lead to the same square in any order.
    fn makes_sense(self) -> bool {
        !self.contains(Notation::OFFSETS) || !self.intersects(Notation::FROM_1 | Notation::BACKWARD)
    }

    pub(super) fn differences(self) -> Vec<&'static str> {
        DIFFERENCES.iter().filter(|(flag, ..)| self.contains(*flag)).map(|it| it.2).collect()
    }

    /// The square that two printed numbers stand for.
    pub(super) fn square(self, [first, second]: [i32; 2], size: Size) -> Square {
        let is_swapped = self.contains(Notation::COL_FIRST);
        let (row, col) = if is_swapped { (second, first) } else { (first, second) };
        let origin = i32::from(self.contains(Notation::FROM_1));
        self.flipped(Square { row: row - origin, col: col - origin }, size)
    }

    /// The row and the column of a square, as the program counts them.
    pub(super) fn numbers(self, square: Square, size: Size) -> [i32; 2] {
        let origin = i32::from(self.contains(Notation::FROM_1));
        self.flipped(square, size).pair().map(|number| number + origin)
    }

    /// What the program means by so many rows, or the other way round.
    pub(super) fn rows_down(self, rows: i32) -> i32 {
        if self.contains(Notation::Y_UP) { -rows } else { rows }
    }

    fn flipped(self, square: Square, size: Size) -> Square {
        let top = if self.contains(Notation::Y_UP) { size.rows as i32 - 1 } else { 0 };
        Square { row: top + self.rows_down(square.row), ..square }
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let own = DIFFERENCES.iter().filter(|(flag, ..)| self.contains(*flag));
        let names: Vec<&str> = own.map(|&(_, name, _)| name).collect();
        if names.is_empty() { f.write_str(PLAIN) } else { f.write_str(&names.join(",")) }
    }
}

impl FromStr for Notation {
    type Err = Error;

    fn from_str(text: &str) -> Result<Notation> {
        let mut notation = Notation::empty();
        let words: Vec<&str> = text.split([',', ' ']).filter(|word| !word.is_empty()).collect();
        for word in words.iter().filter(|word| **word != PLAIN) {
            let Some(&(flag, ..)) = DIFFERENCES.iter().find(|(_, name, _)| name == word) else {
                let names = [PLAIN].into_iter().chain(DIFFERENCES.map(|(_, name, _)| name));
                bail!(Invalid, "{} is not a notation; use {}", quote(word), listed(names, "or"));
            };
            notation |= flag;
        }
        if !notation.makes_sense() {
            bail!(Invalid, "offsets goes with neither from-1 nor backward; leave one out");
        }
        if words.contains(&PLAIN) && notation.contains(Notation::COL_FIRST) {
            bail!(Invalid, "{PLAIN} and col-first exclude each other; keep one");
        }
        Ok(notation)
    }
}
