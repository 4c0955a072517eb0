//! What lies beyond the edges of a board.
//!
//! Think of the plane as covered with copies of the board. On a torus they all lie alike. With
//! mirrored edges every other copy is reflected, and on a sphere they are turned. With dead edges
//! there are no copies. [`Surface::placement`] says how each one lies, and the rest follows from it.

use super::{Cell, EdgePair, Edges, Join, Surface, Symmetry, Topology};
use crate::Size;

/// How a copy lies. Its cell `c` is the board's cell `turn(c) + shift`, wrapped as on a torus.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Placement {
    turn: Symmetry,
    shift: Cell,
}

impl Placement {
    const ALIKE: Placement = Placement { turn: Symmetry::IDENTITY, shift: Cell::ORIGIN };

    /// A turn about the board's top left corner, which lies between the cells -1 and 0.
    #[inline]
    fn turned(east: Cell, south: Cell) -> Placement {
        let shift = Cell { row: (east.row + south.row).min(0), col: (east.col + south.col).min(0) };
        Placement { turn: Symmetry { east, south }, shift }
    }

    #[inline]
    fn reflected(reverses_rows: bool, reverses_cols: bool) -> Placement {
        Placement::turned(
            if reverses_cols { Cell::WEST } else { Cell::EAST },
            if reverses_rows { Cell::NORTH } else { Cell::SOUTH },
        )
    }

    /// Moved along a pair of edges.
    #[inline]
    fn slid(mut self, along: EdgePair, cells: i64) -> Placement {
        match along {
            EdgePair::TopAndBottom => self.shift.col += cells,
            EdgePair::LeftAndRight => self.shift.row += cells,
        }
        self
    }
}

/// Cells of the board that stand for a stretch of a row, on the board or beyond it.
#[derive(Clone, Copy)]
pub(crate) struct RowStretch {
    pub(crate) first: Cell,
    /// The step on the board that stands for a step to the east.
    pub(crate) heading: Cell,
    /// The cells from the first to the edge of the board.
    pub(crate) length: usize,
}

impl Surface {
    /// How the copy lies that is `copy.row` boards down and `copy.col` boards to the right.
    #[inline(always)]
    fn placement(self, copy: Cell) -> Option<Placement> {
        let crossings = |pair: EdgePair| match pair {
            EdgePair::TopAndBottom => copy.row,
            EdgePair::LeftAndRight => copy.col,
        };
        let is_odd_row = copy.row % 2 != 0;
        let is_odd_col = copy.col % 2 != 0;
        Some(match self.topology() {
            Topology::Plain(Edges::Dead) if copy != Cell::ORIGIN => return None,
            Topology::Plain(Edges::Dead | Edges::Wrap) => Placement::ALIKE,
            Topology::Plain(Edges::Mirror) => Placement::reflected(is_odd_row, is_odd_col),
            Topology::Joined(Join::ShiftedTorus { pair, shift }) => {
                Placement::ALIKE.slid(pair, crossings(pair) * i64::from(shift))
            }
            Topology::Joined(Join::KleinBottle { pair, .. }) if crossings(pair) % 2 == 0 => {
                Placement::ALIKE
            }
            Topology::Joined(Join::KleinBottle { pair, is_shifted }) => {
                Placement::reflected(pair == EdgePair::LeftAndRight, pair == EdgePair::TopAndBottom)
                    .slid(pair, -i64::from(is_shifted))
            }
            Topology::Joined(Join::CrossSurface) => Placement::reflected(is_odd_col, is_odd_row),
            Topology::Joined(Join::Sphere) => match (is_odd_row, is_odd_col) {
                (false, false) => Placement::ALIKE,
                (true, false) => Placement::turned(Cell::SOUTH, Cell::WEST),
                (true, true) => Placement::turned(Cell::WEST, Cell::NORTH),
                (false, true) => Placement::turned(Cell::NORTH, Cell::EAST),
            },
        })
    }

    /// The run that stands for a cell and those to its east. `None` beyond a dead edge, and on the
    /// plane, which has no edge to end it.
    #[inline(always)]
    pub(crate) fn run_from(self, cell: Cell) -> Option<RowStretch> {
        let size = self.size()?;
        let Placement { turn, shift } = self.placement(split(cell, size).0)?;
        let (_, first) = split(turn.apply(cell).plus(shift), size);
        let length = match turn.east {
            Cell::EAST => i64::from(size.cols) - first.col,
            Cell::SOUTH => i64::from(size.rows) - first.row,
            Cell::WEST => first.col + 1,
            _ => first.row + 1,
        };
        Some(RowStretch { first, heading: turn.east, length: length as usize })
    }

    /// The cell whose state counts for one that may lie beyond an edge. `None` beyond a dead one.
    #[inline]
    pub(crate) fn stand_in(self, cell: Cell) -> Option<Cell> {
        match self {
            Surface::Plane => Some(cell),
            _ => self.run_from(cell).map(|run| run.first),
        }
    }

    /// A cell of the board, and those that it stands for in the eight copies around the board.
    pub(crate) fn images(self, cell: Cell) -> impl Iterator<Item = Cell> {
        copies_around().filter_map(move |copy| {
            let (size, Placement { turn, shift }) = (self.size()?, self.placement(copy)?);
            let (_, within) = split(turn.inverse().apply(cell.plus(shift.negated())), size);
            let corner =
                Cell { row: copy.row * i64::from(size.rows), col: copy.col * i64::from(size.cols) };
            Some(within.plus(corner))
        })
    }

    /// The turns of the copies. If a rule has these symmetries, the copies stay copies by themselves.
    pub(crate) fn turns(self) -> impl Iterator<Item = Symmetry> {
        [Cell::SOUTH, Cell::EAST]
            .into_iter()
            .filter_map(move |copy| Some(self.placement(copy)?.turn))
    }

    /// Whether the right end of each row meets its own left end.
    pub(crate) fn has_round_rows(self) -> bool {
        self.placement(Cell::EAST) == Some(Placement::ALIKE)
    }
}

fn copies_around() -> impl Iterator<Item = Cell> {
    (-1..=1).flat_map(|row| (-1..=1).map(move |col| Cell { row, col }))
}

/// The copy that a cell lies in, and its place there.
#[inline(always)]
fn split(cell: Cell, size: Size) -> (Cell, Cell) {
    let (rows, cols) = (i64::from(size.rows), i64::from(size.cols));
    let copy = Cell { row: boards_to(cell.row, rows), col: boards_to(cell.col, cols) };
    (copy, Cell { row: cell.row - copy.row * rows, col: cell.col - copy.col * cols })
}

/// `place / side`, rounded down. Nearly all places are near the board, and need no slow division.
#[inline(always)]
fn boards_to(place: i64, side: i64) -> i64 {
    if (-side..2 * side).contains(&place) {
        i64::from(place >= side) - i64::from(place < 0)
    } else {
        place.div_euclid(side)
    }
}
