//! Rotations and reflections of the grid.

use super::Cell;

/// The directions of a square grid, clockwise from the east.
const SQUARE: [Cell; 4] = [Cell::EAST, Cell::SOUTH, Cell::WEST, Cell::NORTH];
/// Those of a hexagonal grid, which is drawn on squares with a slant.
const HEXAGON: [Cell; 6] =
    [Cell::EAST, Cell::SOUTH_EAST, Cell::SOUTH, Cell::WEST, Cell::NORTH_WEST, Cell::NORTH];

/// A rotation or a reflection that keeps the origin in place, known by where it sends two directions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry {
    pub(crate) east: Cell,
    pub(crate) south: Cell,
}

impl Symmetry {
    pub(crate) const IDENTITY: Symmetry = Symmetry { east: Cell::EAST, south: Cell::SOUTH };

    /// The eight of a square, the identity first.
    pub(crate) fn of_square() -> Vec<Symmetry> {
        Symmetry::of_polygon(&SQUARE, 1)
    }

    /// The twelve of a hexagon, the identity first.
    pub(crate) fn of_hexagon() -> Vec<Symmetry> {
        Symmetry::of_polygon(&HEXAGON, 2)
    }

    /// East may go to any direction. South stays as many directions from it, one way or the other.
    fn of_polygon(directions: &[Cell], east_to_south: usize) -> Vec<Symmetry> {
        let count = directions.len();
        let mut symmetries = Vec::new();
        for (index, &east) in directions.iter().enumerate() {
            for turn in [east_to_south, count - east_to_south] {
                symmetries.push(Symmetry { east, south: directions[(index + turn) % count] });
            }
        }
        symmetries
    }

    #[inline]
    pub(crate) fn apply(self, cell: Cell) -> Cell {
        Cell {
            row: cell.col * self.east.row + cell.row * self.south.row,
            col: cell.col * self.east.col + cell.row * self.south.col,
        }
    }

    /// The symmetry that undoes this one.
    pub(crate) fn inverse(self) -> Symmetry {
        let Symmetry { east, south } = self;
        // The determinant is 1 for a rotation and -1 for a reflection.
        let sign = east.col * south.row - east.row * south.col;
        Symmetry {
            east: Cell { row: -sign * east.row, col: sign * south.row },
            south: Cell { row: sign * east.col, col: -sign * south.col },
        }
    }
}
