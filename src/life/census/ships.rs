//! Recognises the common spaceships in a dish by their cells.

use std::sync::Arc;

use anyhow::Result;

use crate::hash::IntMap;
use crate::life::engine::Dish;
use crate::life::geometry::{Cell, Symmetry, Window};
use crate::life::objects::{Catalogue, Entry, Piece, REACH, Shape};

/// The glider, and the lightweight, middleweight and heavyweight spaceships.
const PICTURES: [&[&str]; 4] = [
    &[".*.", "..*", "***"],
    &[".*..*", "*....", "*...*", "****."],
    &["...*..", ".*...*", "*.....", "*....*", "*****."],
    &["...**..", ".*....*", "*......", "*.....*", "******."],
];
const PERIOD: u64 = 4;
const VIEW: Window = Window { top: 0, left: 0, bottom: 8, right: 16 };
/// A ship's first creature is at this place in a view, so that all of the ship is in it.
const FIRST_IN_VIEW: Cell = Cell { row: 0, col: 7 };
/// The 3 rows of 5 cells in a view that a glider can be in. Another may fly close beside it.
const GLIDER_PART: u128 = 0x03E0_03E0_03E0;

/// A spaceship in flight.
#[derive(Clone)]
pub(super) struct Ship {
    pub(super) piece: Piece,
    /// In the piece's own round, nothing outside this window can reach it before the next look.
    airspace: Window,
}

impl Ship {
    /// `round` is a whole number of periods after the piece's own.
    pub(super) fn airspace_in(&self, round: u64) -> Window {
        self.airspace.shifted(self.piece.phase_in(round).1)
    }

    pub(super) fn bounds_in(&self, round: u64) -> Window {
        let (phase, shift) = self.piece.phase_in(round);
        phase.bounding_box().shifted(shift)
    }
}

/// Every phase and orientation of the common ships that fly under a rule.
pub(super) struct Spotter(IntMap<u128, (Arc<Entry>, Window)>);

impl Spotter {
    /// The ships will be looked after every `interval` rounds.
    pub(super) fn new(catalogue: &mut Catalogue, interval: u64) -> Result<Spotter> {
        let mut known = IntMap::default();
        for (picture, orientation) in PICTURES
            .iter()
            .flat_map(|picture| Symmetry::of_square().into_iter().map(move |turn| (picture, turn)))
        {
            let rows = (0..).zip(*picture);
            let cells = rows.flat_map(|(row, line)| {
                line.match_indices('*').map(move |(col, _)| Cell { row, col: col as i64 })
            });
            let Some(ship) =
                catalogue.piece(Shape::new(cells.collect()).turned(orientation), 0, PERIOD)?
            else {
                continue;
            };
            if !ship.entry.orbit.is_moving() || ship.entry.orbit.cycle.period != PERIOD {
                continue;
            }
            for phase in &ship.entry.orbit.phases {
                let Some(view) = view_of(phase) else { continue };
                let Some(piece) = catalogue.piece(phase.clone(), 0, PERIOD)? else { continue };
                let path =
                    Shape::new((0..=interval).flat_map(|round| piece.cells_in(round)).collect());
                // Nothing spreads faster than a cell a round.
                let airspace = path
                    .bounding_box()
                    .grown(interval as i64 + REACH)
                    .shifted(phase.bounding_box().corner().negated());
                known.insert(view, (piece.entry, airspace));
            }
        }
        Ok(Spotter(known))
    }

    /// The ship whose first creature is at `first`, if there is one.
    pub(super) fn spot(&self, dish: &Dish, first: Cell, round: u64) -> Option<Ship> {
        let view = dish.view(first.plus(FIRST_IN_VIEW.negated()));
        let (entry, airspace) = self.0.get(&view).or_else(|| self.0.get(&(view & GLIDER_PART)))?;
        let corner = first.plus(entry.orbit.phases[0].cells()[0].negated());
        Some(Ship { piece: Piece::new(entry.clone(), corner, round), airspace: *airspace })
    }
}

/// What [`Dish::view`] shows of a ship that is alone, unless the ship is too large for that.
fn view_of(phase: &Shape) -> Option<u128> {
    let shift = FIRST_IN_VIEW.plus(phase.cells()[0].negated());
    let bit = |cell: Cell| VIEW.contains(cell).then(|| 1_u128 << (16 * cell.row + cell.col));
    phase.cells().iter().map(|cell| bit(cell.plus(shift))).sum()
}
