//! The built-in heuristics.

use std::ops::RangeInclusive;

use super::range::{DIAGONAL, Range, Reach, STRAIGHT};
use crate::spider::ant::{Course, Heading};
use crate::spider::square::{Offset, Square};
use crate::text::named;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Measure {
    Straight,
    Diagonal,
    Avg,
    Max,
    Reach,
    Manhattan,
    Euclidean,
}

named!(Measure, "a heuristic", {
    Straight => "straight", Diagonal => "diagonal", Avg => "avg", Max => "max", Reach => "reach",
    Manhattan => "manhattan", Euclidean => "euclidean",
});

impl Measure {
    pub(super) fn find(name: &str) -> Option<Measure> {
        match name {
            "h1" | "H1" => Some(Measure::Straight),
            "h2" | "H2" => Some(Measure::Diagonal),
            "h3" | "H3" => Some(Measure::Avg),
            _ => name.parse().ok(),
        }
    }

    pub(super) fn is_admissible(self) -> bool {
        !matches!(self, Measure::Manhattan | Measure::Euclidean)
    }

    /// The estimate, or `None` if this ant is out of range for good.
    #[inline]
    pub(super) fn of(self, sighting: &Sighting<'_>) -> Option<f64> {
        let Sighting { quarry, gap, .. } = *sighting;
        let straight = || quarry.straight.earliest(gap, sighting.turns());
        let diagonal = || quarry.diagonal.earliest(gap, sighting.turns());
        Some(match self {
            Measure::Straight => straight()?.into(),
            Measure::Diagonal => diagonal()?.into(),
            Measure::Avg => f64::from(straight()? + diagonal()?) / 2.0,
            Measure::Max => straight()?.max(diagonal()?).into(),
            Measure::Reach => quarry.reach.earliest(gap, sighting.turns())?.into(),
            Measure::Manhattan => gap.manhattan(),
            Measure::Euclidean => gap.euclidean(),
        })
    }
}

/// An ant, with all that can be worked out about it before a search.
pub(super) struct Quarry {
    course: Course,
    straight: Range<4>,
    diagonal: Range<4>,
    reach: Reach,
}

impl Quarry {
    pub(super) fn new(course: Course) -> Quarry {
        Quarry {
            course,
            straight: Range::new(STRAIGHT, course.velocity),
            diagonal: Range::new(DIAGONAL, course.velocity),
            reach: Reach::new(course.velocity),
        }
    }

    /// The ant as seen from a state, unless it has escaped by then.
    #[inline]
    pub(super) fn sighting(&self, square: Square, turn: u32) -> Option<Sighting<'_>> {
        Some(Sighting { quarry: self, gap: self.course.at(turn)?.minus(square), turn })
    }
}

/// An ant as seen from one state of a search.
pub(super) struct Sighting<'a> {
    quarry: &'a Quarry,
    /// The ant's square minus the spider's.
    pub(super) gap: Offset,
    turn: u32,
}

impl Sighting<'_> {
    #[inline]
    pub(super) fn is_catch(&self) -> bool {
        self.gap == Offset::ZERO && self.turn > 0
    }

    pub(super) fn heading(&self) -> Heading {
        self.quarry.course.heading
    }

    /// The numbers of further moves after which the ant is still on the board.
    #[inline]
    fn turns(&self) -> RangeInclusive<u32> {
        1..=self.quarry.course.last_turn - self.turn
    }
}
