//! The classic mistakes, each played as the program that makes it would.

use crate::life::cells::Board;
use crate::life::geometry::Cell;
use crate::life::rule::Rule;
use crate::text::named;

/// A mistake that can explain a wrong printout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "`description` says what each is")]
pub enum Mistake {
    InPlace,
    CountsSelf,
    Wraps,
    NoWrap,
    RowLeak,
    DeadBorder,
    FrozenBorder,
    Transposed,
}

named!(Mistake, "a mistake", {
    InPlace => "in-place", CountsSelf => "counts-self", Wraps => "wraps", NoWrap => "no-wrap",
    RowLeak => "row-leak", DeadBorder => "dead-border", FrozenBorder => "frozen-border",
    Transposed => "transposed",
});

impl Mistake {
    /// What the program does, and what it should do.
    pub fn description(self) -> &'static str {
        match self {
            Mistake::InPlace => {
                "The program updates cells on the board that it is still reading. Write each round into a second board."
            }
            Mistake::CountsSelf => {
                "The program counts a creature among its own neighbours. Skip the offset (0, 0)."
            }
            Mistake::Wraps => "The program wraps around the edges. Nothing lives beyond them.",
            Mistake::NoWrap => {
                "The program does not wrap around the edges. Opposite edges should meet."
            }
            Mistake::RowLeak => {
                "The program indexes one flat array, so the end of a row touches the start of the next. Check the column too."
            }
            Mistake::DeadBorder => {
                "The program empties the edge cells every round. They are ordinary cells."
            }
            Mistake::FrozenBorder => {
                "The program never changes the edge cells. They are ordinary cells."
            }
            Mistake::Transposed => {
                "The program swapped rows and columns on reading the board. Each line is a row."
            }
        }
    }

    /// The next round by a program that was meant to play `rule`, on a torus if `wrap`.
    pub(super) fn next(self, board: &Board, wrap: bool, rule: Rule) -> Board {
        let (mut next, size) = (board.clone(), board.size());
        let (rows, cols) = (i64::from(size.rows), i64::from(size.cols));
        let wrap = (wrap || self == Mistake::Wraps) && self != Mistake::NoWrap;
        for cell in (0..rows).flat_map(|row| (0..cols).map(move |col| Cell { row, col })) {
            let seen = if self == Mistake::InPlace { &next } else { board };
            let beside = |cell: Cell| match self {
                Mistake::RowLeak => {
                    let index = cell.row * cols + cell.col;
                    let index = if wrap { index.rem_euclid(rows * cols) } else { index };
                    Cell { row: index.div_euclid(cols), col: index.rem_euclid(cols) }
                }
                _ if wrap => cell.wrapped(size),
                _ => cell,
            };
            let is_alive = board.get(cell);
            let count = around(cell).filter(|&other| seen.get(beside(other))).count() as u32;
            let is_edge =
                cell.row == 0 || cell.col == 0 || cell.row == rows - 1 || cell.col == cols - 1;
            let lives = match self {
                Mistake::DeadBorder if is_edge => false,
                Mistake::FrozenBorder if is_edge => is_alive,
                _ => {
                    rule.next(is_alive, count + u32::from(is_alive && self == Mistake::CountsSelf))
                }
            };
            next.set(cell, lives);
        }
        next
    }
}

/// The eight cells around one.
pub(super) fn around(cell: Cell) -> impl Iterator<Item = Cell> {
    (0..9)
        .filter(|&index| index != 4)
        .map(move |index| cell.plus(Cell { row: index / 3 - 1, col: index % 3 - 1 }))
}
