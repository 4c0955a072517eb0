//! Where an object will be, as a box that moves at a steady speed.

use super::cluster::REACH;
use super::orbit::Orbit;
use crate::life::rules::geometry::{Cell, Window};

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
pub(super) struct Course {
    period: i128,
    /// The rows, and the columns.
    spans: [Span; 2],
}

impl Course {
    pub(super) fn of(orbit: &Orbit) -> Course {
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
        Course { period, spans }
    }

    /// The course of the same object, if it starts from `corner` in `round`.
    pub(super) fn placed(mut self, corner: Cell, round: u64) -> Course {
        for (span, start) in self.spans.iter_mut().zip([corner.row, corner.col]) {
            let offset = i128::from(start) * self.period - span.shift * i128::from(round);
            span.low += offset;
            span.high += offset;
        }
        self
    }

    pub(super) fn has_velocity_of(&self, other: &Course) -> bool {
        let mut pairs = self.spans.iter().zip(&other.spans);
        pairs.all(|(mine, theirs)| mine.shift * other.period == theirs.shift * self.period)
    }

    /// Whether the two boxes come within reach of each other in `round` or later.
    pub(super) fn may_meet(&self, other: &Course, round: u64) -> bool {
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
