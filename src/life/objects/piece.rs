//! A cluster that repeats: its phases, its trajectory, and where it is in any round.

use std::sync::Arc;

use anyhow::Result;

use super::{LifeObject, REACH, Shape};
use crate::life::engine::Tuning;
use crate::life::game::simulation::Cycle;
use crate::life::rules::Rule;
use crate::life::rules::geometry::{Cell, Window};

/// An orbit has at most this many creatures over all its phases, which take 256 MB.
pub(crate) const MOST_CELL_ROUNDS: u64 = 1 << 24;

/// The phases of creatures that repeat on the plane.
pub(crate) struct Orbit {
    pub(crate) cycle: Cycle,
    /// One for each round of the period.
    pub(crate) phases: Vec<Shape>,
}

impl Orbit {
    /// `None` unless the shape, left alone, comes back within `longest` rounds.
    pub(super) fn of(
        shape: &Shape,
        rule: Rule,
        tuning: Tuning,
        longest: u64,
    ) -> Result<Option<Orbit>> {
        let mut alone = shape.simulation(rule, tuning)?;
        let fits =
            |cycle: &Cycle| cycle.range.1 * u128::from(cycle.period) <= MOST_CELL_ROUNDS.into();
        let Some(cycle) = alone.first_cycle(1..=longest)?.filter(fits) else { return Ok(None) };
        alone.reset();
        let mut phases = vec![shape.clone()];
        for _ in 1..cycle.period {
            alone.step(1)?;
            phases.push(Shape::of(alone.cells())?);
        }
        Ok(Some(Orbit { cycle, phases }))
    }

    pub(crate) fn is_moving(&self) -> bool {
        self.cycle.shift != Cell::ORIGIN
    }

    /// The phase so many rounds after the first, or before it, and how far it has moved by then.
    pub(super) fn after(&self, rounds: i64) -> (&Shape, Cell) {
        let period = self.cycle.period as i64;
        let periods = rounds.div_euclid(period);
        let shift = self.cycle.shift;
        let moved = Cell { row: shift.row * periods, col: shift.col * periods };
        (&self.phases[rounds.rem_euclid(period) as usize], moved)
    }
}

/// One side of the box. In round `t` it reaches from `low + shift * t` to `high + shift * t`.
/// Lengths are multiplied by the period, so that they are whole numbers.
#[derive(Clone, Copy)]
struct Span {
    low: i128,
    high: i128,
    shift: i128,
}

/// A box that holds an object in every round.
#[derive(Clone, Copy)]
pub(super) struct Trajectory {
    period: i128,
    /// The rows, and the columns.
    spans: [Span; 2],
}

impl Trajectory {
    pub(super) fn of(orbit: &Orbit) -> Trajectory {
        let period = i128::from(orbit.cycle.period);
        let shift = orbit.cycle.shift;
        let mut spans = [shift.row, shift.col].map(|shift| Span {
            low: i128::MAX,
            high: i128::MIN,
            shift: shift.into(),
        });
        for (round, phase) in (0..).zip(&orbit.phases) {
            let Window { top, left, bottom, right } = phase.bounding_box();
            for (span, (first, end)) in spans.iter_mut().zip([(top, bottom), (left, right)]) {
                span.low = span.low.min(i128::from(first) * period - span.shift * round);
                span.high = span.high.max(i128::from(end - 1) * period - span.shift * round);
            }
        }
        Trajectory { period, spans }
    }

    /// The course of the same object, if it starts from `corner` in `round`.
    pub(super) fn placed(mut self, corner: Cell, round: u64) -> Trajectory {
        for (span, start) in self.spans.iter_mut().zip([corner.row, corner.col]) {
            let offset = i128::from(start) * self.period - span.shift * i128::from(round);
            span.low += offset;
            span.high += offset;
        }
        self
    }

    pub(super) fn has_velocity_of(&self, other: &Trajectory) -> bool {
        let mut pairs = self.spans.iter().zip(&other.spans);
        pairs.all(|(mine, theirs)| mine.shift * other.period == theirs.shift * self.period)
    }

    /// Whether the two boxes come within reach of each other in `round` or later.
    pub(super) fn may_meet(&self, other: &Trajectory, round: u64) -> bool {
        let mut first = i128::from(round);
        let mut last = i128::MAX;
        for axis in 0..2 {
            for (a, b) in [(self, other), (other, self)] {
                // `a` is not wholly beyond `b` in the rounds `t` with `slack + gain * t >= 0`.
                let a_span = a.spans[axis];
                let b_span = b.spans[axis];
                let slack =
                    (b_span.high + i128::from(REACH) * b.period) * a.period - a_span.low * b.period;
                let gain = b_span.shift * a.period - a_span.shift * b.period;
                if gain <= 0 && slack + gain * first < 0 {
                    return false;
                } else if gain > 0 {
                    first = first.max(-slack.div_euclid(gain));
                } else if gain < 0 {
                    last = last.min(slack.div_euclid(-gain));
                }
            }
        }
        first <= last
    }
}

/// Ships side by side are compared for at most this many rounds.
const MOST_PAIRINGS: u64 = 1 << 16;

/// What is known of a cluster that repeats.
pub(crate) struct CatalogueEntry {
    pub(crate) orbit: Orbit,
    pub(super) trajectory: Trajectory,
    pub(crate) objects: Vec<LifeObject>,
}

/// A cluster that repeats, in its place.
#[derive(Clone)]
pub(crate) struct Piece {
    pub(crate) entry: Arc<CatalogueEntry>,
    corner: Cell,
    round: u64,
    pub(super) trajectory: Trajectory,
}

impl Piece {
    /// In `round`, the corner of the entry's first phase is at `corner`.
    pub(crate) fn new(entry: Arc<CatalogueEntry>, corner: Cell, round: u64) -> Piece {
        Piece { trajectory: entry.trajectory.placed(corner, round), entry, corner, round }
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
        self.trajectory.may_meet(&other.trajectory, round) && !self.flies_beside(other)
    }

    /// Whether the two have the same velocity, and are out of each other's reach in every pairing of their phases.
    fn flies_beside(&self, other: &Piece) -> bool {
        let is_apart = |round: u64| {
            let (phase, shift) = other.phase_in(round);
            let mut sweep = phase.sweep(REACH);
            self.cells_in(round).all(|cell| sweep.around(cell.plus(shift.negated())).count() == 0)
        };
        self.trajectory.has_velocity_of(&other.trajectory)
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

pub(crate) fn least_common_multiple(a: u64, b: u64) -> Option<u64> {
    (a / greatest_common_divisor(a, b)).checked_mul(b)
}
