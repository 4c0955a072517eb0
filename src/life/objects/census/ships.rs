//! Recognises the common spaceships in a dish by their cells.

use std::sync::Arc;

use anyhow::Result;

use crate::life::engine::Dish;
use crate::life::objects::{Catalogue, CatalogueEntry, Piece, REACH, Shape};
use crate::life::rules::geometry::{Cell, Symmetry, Window};
use crate::support::hash::IntMap;

/// The glider, and the lightweight, middleweight and heavyweight spaceships.
const PICTURES: [&[&str]; 4] = [
    &[".*.", "..*", "***"],
    &[".*..*", "*....", "*...*", "****."],
    &["...*..", ".*...*", "*.....", "*....*", "*****."],
    &["...**..", ".*....*", "*......", "*.....*", "******."],
];
/// All four have this period.
const PERIOD: u64 = 4;
/// The cells that [`Dish::view`] shows.
const VIEW: Window = Window { top: 0, left: 0, bottom: 8, right: 16 };
/// A ship's first creature is at this place in a view, so that all of the ship is in it.
const FIRST_IN_VIEW: Cell = Cell { row: 0, col: 7 };
/// The 3 rows of 5 cells in a view that a glider can be in. Another may fly close beside it.
const GLIDER_PART: u128 = {
    // A glider reaches at most two columns to either side of its first creature.
    let row: u128 = 0b11111 << (FIRST_IN_VIEW.col - 2);
    row | (row << VIEW.right) | (row << (2 * VIEW.right))
};

/// A spaceship in flight.
#[derive(Clone)]
pub(super) struct Ship {
    pub(super) piece: Piece,
    /// In the piece's own round, nothing outside this window can reach it before the next look.
    clearance: Window,
}

impl Ship {
    /// The window that must be empty in `round`, which must be a round in which the dish is looked at.
    pub(super) fn clearance_in(&self, round: u64) -> Window {
        self.clearance.shifted(self.piece.phase_in(round).1)
    }

    pub(super) fn bounds_in(&self, round: u64) -> Window {
        let (phase, shift) = self.piece.phase_in(round);
        phase.bounding_box().shifted(shift)
    }
}

/// Every phase and orientation of the common ships that fly under a rule.
pub(super) struct ShipFinder {
    /// The rounds between two looks at whether a lifted ship must be put back.
    interval: u64,
    /// Each ship's entry and clearance, by what a view shows of it.
    known: IntMap<u128, (Arc<CatalogueEntry>, Window)>,
}

impl ShipFinder {
    /// Knows those of Conway's ships that fly under the catalogue's rule.
    pub(super) fn new(catalogue: &mut Catalogue, interval: u64) -> Result<ShipFinder> {
        let mut finder = ShipFinder { interval, known: IntMap::default() };
        for picture in PICTURES {
            let cells = (0..).zip(picture).flat_map(|(row, line)| {
                line.match_indices('*').map(move |(col, _)| Cell { row, col: col as i64 })
            });
            let shape = Shape::new(cells.collect());
            for turn in Symmetry::of_square() {
                finder.learn(shape.turned(turn), PERIOD, catalogue)?;
            }
        }
        Ok(finder)
    }

    /// Learns every phase of a shape, if it is a ship with a period of up to `longest`.
    /// Tells whether it is a new one.
    pub(super) fn learn(
        &mut self,
        shape: Shape,
        longest: u64,
        catalogue: &mut Catalogue,
    ) -> Result<bool> {
        if view_of(&shape).is_none_or(|view| self.known.contains_key(&view)) {
            return Ok(false);
        }
        let ship = catalogue.piece(shape, 0, longest)?;
        let Some(ship) = ship.filter(|ship| ship.entry.orbit.is_moving()) else { return Ok(false) };
        let period = ship.entry.orbit.cycle.period;
        // The clearance moves on by whole periods, so a look may come in the middle of one.
        let flight = self.interval + if self.interval.is_multiple_of(period) { 0 } else { period };
        for phase in &ship.entry.orbit.phases {
            let Some(view) = view_of(phase) else { continue };
            let Some(piece) = catalogue.piece(phase.clone(), 0, period)? else { continue };
            let path = Shape::new((0..=flight).flat_map(|round| piece.cells_in(round)).collect());
            // Nothing spreads faster than a cell a round.
            let clearance = path
                .bounding_box()
                .grown(self.interval as i64 + REACH)
                .shifted(phase.bounding_box().corner().negated());
            self.known.insert(view, (piece.entry, clearance));
        }
        Ok(true)
    }

    /// The ship whose first creature is at `first`, if there is one.
    pub(super) fn find(&self, dish: &Dish, first: Cell, round: u64) -> Option<Ship> {
        let view = dish.view(first.plus(FIRST_IN_VIEW.negated()));
        let (entry, clearance) =
            self.known.get(&view).or_else(|| self.known.get(&(view & GLIDER_PART)))?;
        let corner = first.plus(entry.orbit.phases[0].cells()[0].negated());
        Some(Ship { piece: Piece::new(entry.clone(), corner, round), clearance: *clearance })
    }
}

/// What [`Dish::view`] shows of a ship that is alone, unless the ship is too large for that.
fn view_of(phase: &Shape) -> Option<u128> {
    let shift = FIRST_IN_VIEW.plus(phase.cells()[0].negated());
    let bit =
        |cell: Cell| VIEW.contains(cell).then(|| 1_u128 << (VIEW.right * cell.row + cell.col));
    phase.cells().iter().map(|cell| bit(cell.plus(shift))).sum()
}
