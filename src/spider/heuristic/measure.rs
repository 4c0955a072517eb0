//! The built-in heuristics.

use std::array::from_fn;

use super::range::{DIAGONAL, NEVER, Pursuit, STRAIGHT};
use crate::spider::rules::shapes::{Shape, Shapes};
use crate::spider::rules::square::Offset;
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
    Chebyshev,
}

named!(Measure, "a heuristic", {
    Straight => "straight", Diagonal => "diagonal", Avg => "avg", Max => "max", Reach => "reach",
    Manhattan => "manhattan", Euclidean => "euclidean", Chebyshev => "chebyshev",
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
        !matches!(self, Measure::Manhattan | Measure::Euclidean | Measure::Chebyshev)
    }

    /// The estimate from each square, which is infinite if the ant is out of range for good.
    #[inline(always)]
    pub(super) fn of<const LANES: usize>(self, sighting: &Sighting<'_, LANES>) -> [f64; LANES] {
        let turns = match self {
            Measure::Manhattan => return sighting.distances().map(Offset::manhattan),
            Measure::Euclidean => return sighting.distances().map(Offset::euclidean),
            Measure::Chebyshev => return sighting.distances().map(Offset::chebyshev),
            Measure::Straight => sighting.earliest(Shape::Rectangle),
            Measure::Diagonal => sighting.earliest(Shape::Diamond),
            Measure::Reach => sighting.earliest(Shape::Landings),
            Measure::Avg | Measure::Max => {
                let a = sighting.earliest(Shape::Rectangle);
                let b = sighting.earliest(Shape::Diamond);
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
pub(super) struct Sighting<'a, const LANES: usize> {
    /// `None` for the spider's own nine moves.
    pub(super) shapes: Option<&'a Shapes>,
    /// The ant's target square in this turn, minus the spider's square.
    pub(super) gaps: [Offset; LANES],
    pub(super) velocity: Offset,
    /// How far the ant has walked since the spider landed.
    pub(super) walked: Offset,
    /// In how many more turns the ant can be eaten.
    pub(super) turns_left: u32,
}

impl<const LANES: usize> Sighting<'_, LANES> {
    /// Where the ant stands, minus the spider's square.
    #[inline(always)]
    pub(super) fn distances(&self) -> [Offset; LANES] {
        from_fn(|lane| self.gaps[lane] + self.walked)
    }

    /// The first turn in which the ant is within the shape, or [`NEVER`].
    #[inline(always)]
    pub(super) fn earliest(&self, shape: Shape) -> [f32; LANES] {
        if let Some(shapes) = self.shapes {
            let turn = |gap: Offset| shapes.earliest(shape, gap, self.velocity, self.turns_left);
            return self.gaps.map(|gap| turn(gap).map_or(NEVER, |turn| turn as f32));
        }
        let pursuit = Pursuit::new(self.gaps, self.velocity, self.turns_left);
        match shape {
            Shape::Rectangle => pursuit.within(STRAIGHT),
            Shape::Diamond => pursuit.within(DIAGONAL),
            Shape::Landings => pursuit.reached(),
        }
    }
}
