//! The names of the mistakes, and what a student is told about each.
//!
//! The steps to add one are in `diagnose/mod.rs`.

use crate::support::text::named;

/// A mistake that can explain a wrong printout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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
    InPlaceColumns,
    NegativeIndex,
    WrongRule,
    MissingNeighbour,
    ClampedEdge,
    ShortLoop,
    NeverAdvances,
    WrongWrap,
    NoMirror,
    Shifted,
    ShortRead,
    StaleCells,
    UnwrittenSurvivor,
    SharedRows,
    CountNotReset,
    SwappedIndex,
    OutOfBounds,
}

named!(Mistake, "a mistake", {
    InPlace => "in-place", CountsSelf => "counts-self", Wraps => "wraps", NoWrap => "no-wrap",
    RowLeak => "row-leak", DeadBorder => "dead-border", FrozenBorder => "frozen-border",
    Transposed => "transposed", InPlaceColumns => "in-place-columns",
    NegativeIndex => "negative-index", WrongRule => "wrong-rule",
    MissingNeighbour => "missing-neighbour", ClampedEdge => "clamped-edge",
    ShortLoop => "short-loop", NeverAdvances => "never-advances", WrongWrap => "wrong-wrap",
    NoMirror => "no-mirror", Shifted => "shifted", ShortRead => "short-read",
    StaleCells => "stale-cells", UnwrittenSurvivor => "unwritten-survivor",
    SharedRows => "shared-rows", CountNotReset => "count-not-reset",
    SwappedIndex => "swapped-index", OutOfBounds => "out-of-bounds",
});

impl Mistake {
    /// Those in reading the board. A board that is given in another way looks the same.
    pub(crate) const MISREADINGS: [Mistake; 3] =
        [Mistake::Transposed, Mistake::Shifted, Mistake::ShortRead];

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
            Mistake::InPlaceColumns => {
                "The program updates cells, column by column, on the board that it is still reading. Write each round into a second board."
            }
            Mistake::NegativeIndex => {
                "The program wraps at the top and left only, as Python does with the index -1. Check both ends of each index."
            }
            Mistake::WrongRule => {
                "The program counts the neighbours rightly, but then plays another rule. Check each comparison with the count."
            }
            Mistake::MissingNeighbour => {
                "The program leaves out some neighbours. Check the list of offsets, and each < and > that guards an index."
            }
            Mistake::ClampedEdge => {
                "At an edge the program counts another cell in a neighbour's place, so that cell counts twice. Check the indexes used there."
            }
            Mistake::ShortLoop => {
                "The program's loops do not reach every cell. Check where they start and stop."
            }
            Mistake::NeverAdvances => {
                "The program prints the same board again and again. Make the new board the current one after each round."
            }
            Mistake::WrongWrap => {
                "The program wraps to the wrong row or column. Index -1 should become the last, and one past the last should become 0."
            }
            Mistake::Shifted => {
                "The program reads the board one row or column off. Check whether indexes start at 0 or at 1."
            }
            Mistake::ShortRead => {
                "The program does not read all of the board. Check the loops that read it, and what is cut from the end of a line."
            }
            Mistake::StaleCells => {
                "The program reuses an array without clearing it, so cells keep what an older round left. Write every cell in every round."
            }
            Mistake::UnwrittenSurvivor => {
                "The program does not write a survivor to the new board. Write every cell, whether it changes or not."
            }
            Mistake::SharedRows => {
                "All rows of a board are one list, as after Python's [[0] * cols] * rows. Make a new list for each row."
            }
            Mistake::CountNotReset => {
                "The program does not reset its count of neighbours. Set it to 0 for each cell in each round."
            }
            Mistake::SwappedIndex => {
                "The program swaps the row and the column in one place. Use the same order for every index and argument."
            }
            Mistake::OutOfBounds => {
                "The program reads past the edges, into the next row and into memory outside its array. Check each index before using it."
            }
            Mistake::NoMirror => {
                "The program does not mirror the edges. A neighbour off the board is the nearest cell on it."
            }
        }
    }
}
