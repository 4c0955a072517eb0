//! A cluster that repeats: what is known of it, and where it is in any round.

use std::sync::Arc;

use super::course::Course;
use super::orbit::Orbit;
use super::{Object, REACH, Shape};
use crate::life::rules::geometry::Cell;

/// Ships side by side are compared for at most this many rounds.
const MOST_PAIRINGS: u64 = 1 << 16;

/// What is known of a cluster that repeats.
pub(crate) struct Entry {
    pub(crate) orbit: Orbit,
    pub(super) course: Course,
    pub(crate) objects: Vec<Object>,
}

/// A cluster that repeats, in its place.
#[derive(Clone)]
pub(crate) struct Piece {
    pub(crate) entry: Arc<Entry>,
    corner: Cell,
    round: u64,
    pub(super) course: Course,
}

impl Piece {
    /// In `round`, the corner of the entry's first phase is at `corner`.
    pub(crate) fn new(entry: Arc<Entry>, corner: Cell, round: u64) -> Piece {
        Piece { course: entry.course.placed(corner, round), entry, corner, round }
    }

    /// Its phase in any round, also an earlier one, and the shift that puts the phase in place.
    pub(crate) fn phase_in(&self, round: u64) -> (&Shape, Cell) {
        let (phase, moved) = self.entry.orbit.after(round as i64 - self.round as i64);
        (phase, moved.plus(self.corner))
    }

    pub(crate) fn cells_in(&self, round: u64) -> impl Iterator<Item = Cell> {
        let (phase, shift) = self.phase_in(round);
        phase.cells().iter().map(move |cell| cell.plus(shift))
    }

    /// `false` only if the two are sure to stay out of each other's reach from `round` on.
    pub(crate) fn may_meet(&self, other: &Piece, round: u64) -> bool {
        self.course.may_meet(&other.course, round) && !self.flies_beside(other)
    }

    /// Whether the two have the same velocity, and are out of each other's reach in every pairing of their phases.
    fn flies_beside(&self, other: &Piece) -> bool {
        let is_apart = |round: u64| {
            let (phase, shift) = other.phase_in(round);
            let mut sweep = phase.sweep(REACH);
            self.cells_in(round).all(|cell| sweep.around(cell.plus(shift.negated())).count() == 0)
        };
        self.course.has_velocity_of(&other.course)
            && least_common_multiple(self.period(), other.period())
                .is_some_and(|rounds| rounds <= MOST_PAIRINGS && (0..rounds).all(is_apart))
    }

    pub(super) fn period(&self) -> u64 {
        self.entry.orbit.cycle.period
    }
}

pub(crate) fn greatest_common_divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

pub(super) fn least_common_multiple(a: u64, b: u64) -> Option<u64> {
    (a / greatest_common_divisor(a, b)).checked_mul(b)
}
