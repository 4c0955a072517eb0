//! The built-in heuristics.

use std::array::from_fn;

use super::range::{DIAGONAL, Pursuit, STRAIGHT};
use crate::spider::ant::Course;
use crate::spider::square::Offset;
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

    /// The estimate from each square, which is infinite if the ant is out of range for good.
    #[inline(always)]
    pub(super) fn of<const LANES: usize>(self, sighting: &Sighting<LANES>) -> [f64; LANES] {
        let pursuit = Pursuit::new(sighting.gaps, sighting.course.velocity, sighting.turns_left);
        let turns = match self {
            Measure::Manhattan => return sighting.gaps.map(Offset::manhattan),
            Measure::Euclidean => return sighting.gaps.map(Offset::euclidean),
            Measure::Straight => pursuit.within(STRAIGHT),
            Measure::Diagonal => pursuit.within(DIAGONAL),
            Measure::Reach => pursuit.reached(),
            Measure::Avg | Measure::Max => {
                let (a, b) = (pursuit.within(STRAIGHT), pursuit.within(DIAGONAL));
                match self {
                    Measure::Avg => from_fn(|lane| (a[lane] + b[lane]) / 2.0),
                    _ => from_fn(|lane| if a[lane] > b[lane] { a[lane] } else { b[lane] }),
                }
            }
        };
        from_fn(|lane| turns[lane].into())
    }
}

/// An ant as seen from some squares in one turn of a search.
pub(super) struct Sighting<const LANES: usize> {
    pub(super) course: Course,
    /// The ant's square minus the spider's.
    pub(super) gaps: [Offset; LANES],
    /// How many more turns the ant stays on the board.
    pub(super) turns_left: u32,
}
