//! The built-in heuristics, which estimate how many moves a catch still takes.
//!
//! The first five solve an easier problem, in which the board has no edges and the spider may land
//! anywhere in a shape that grows with each move (see `rules/shapes.rs`). The real catch cannot
//! come sooner than that one, so they are admissible: they never overestimate. The last three are
//! plain distances to the ant. They can overestimate, since one move may close a gap of several
//! squares.
//!
//! For speed, several squares of the spider are estimated at once. Each has one *lane*, which is
//! its index in every array here.

use std::array::from_fn;

use super::range::{DIAGONAL, NEVER, Pursuit, STRAIGHT};
use crate::spider::rules::shapes::{Shape, Shapes};
use crate::spider::rules::square::Offset;
use crate::support::text::named;

/// A built-in heuristic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Measure {
    /// The first turn in which the ant is within the rectangle around the spider's moves.
    Straight,
    /// The first turn in which the ant is within the diamond around the spider's moves.
    Diagonal,
    /// The average of `Straight` and `Diagonal`.
    Avg,
    /// The greater of `Straight` and `Diagonal`.
    Max,
    /// The first turn in which the ant is within the tightest polygon around the moves, and on a
    /// square of the right colour. For the spider's own moves, only the board's edges can make the
    /// real catch later.
    Reach,
    /// The rows plus the columns between the spider and the ant.
    Manhattan,
    /// The length of the straight line between the spider and the ant.
    Euclidean,
    /// The rows or the columns between the spider and the ant, whichever are more.
    Chebyshev,
}

named!(Measure, "a heuristic", {
    Straight => "straight", Diagonal => "diagonal", Avg => "avg", Max => "max", Reach => "reach",
    Manhattan => "manhattan", Euclidean => "euclidean", Chebyshev => "chebyshev",
});

impl Measure {
    /// The heuristic with this name, if there is one. `h1`, `h2` and `h3` are other names for the
    /// first three.
    pub(super) fn find(name: &str) -> Option<Measure> {
        match name {
            "h1" | "H1" => Some(Measure::Straight),
            "h2" | "H2" => Some(Measure::Diagonal),
            "h3" | "H3" => Some(Measure::Avg),
            _ => name.parse().ok(),
        }
    }

    /// Whether it never overestimates, so that A* with it finds a shortest catch.
    pub(super) fn is_admissible(self) -> bool {
        match self {
            Measure::Straight
            | Measure::Diagonal
            | Measure::Avg
            | Measure::Max
            | Measure::Reach => true,
            Measure::Manhattan | Measure::Euclidean | Measure::Chebyshev => false,
        }
    }

    /// The estimate from each of the spider's squares. An admissible heuristic gives infinity if
    /// the ant leaves the board without ever being within its shape.
    #[inline(always)]
    pub(super) fn estimate<const LANES: usize>(
        self,
        sighting: &Sighting<'_, LANES>,
    ) -> [f64; LANES] {
        let turns = match self {
            Measure::Straight => sighting.earliest(Shape::Rectangle),
            Measure::Diagonal => sighting.earliest(Shape::Diamond),
            Measure::Avg | Measure::Max => {
                let straight = sighting.earliest(Shape::Rectangle);
                let diagonal = sighting.earliest(Shape::Diamond);
                if self == Measure::Avg {
                    from_fn(|lane| (straight[lane] + diagonal[lane]) / 2.0)
                } else {
                    from_fn(|lane| greater(straight[lane], diagonal[lane]))
                }
            }
            Measure::Reach => sighting.earliest(Shape::Landings),
            Measure::Manhattan => return sighting.offsets_to_ant().map(Offset::manhattan),
            Measure::Euclidean => return sighting.offsets_to_ant().map(Offset::euclidean),
            Measure::Chebyshev => return sighting.offsets_to_ant().map(Offset::chebyshev),
        };
        from_fn(|lane| f64::from(turns[lane]))
    }
}

/// Like `f32::max`, without the extra work that it does to handle NaN.
#[inline(always)]
fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// All that a heuristic knows of one ant in one turn, as seen from each of the spider's squares.
pub(super) struct Sighting<'a, const LANES: usize> {
    /// The shapes around the moves, or `None` for the spider's own nine, whose shapes are built in.
    pub(super) shapes: Option<&'a Shapes>,
    /// The offset from each square to the one on which the ant could be eaten in this turn.
    pub(super) gaps: [Offset; LANES],
    /// How far the ant goes in one turn.
    pub(super) velocity: Offset,
    /// How far the ant has walked since the spider landed. It is zero if the ant goes first.
    pub(super) walked: Offset,
    /// In how many more turns the ant can be eaten.
    pub(super) turns_left: u32,
}

impl<const LANES: usize> Sighting<'_, LANES> {
    /// The offset from each square to where the ant stands at the end of this turn.
    #[inline(always)]
    pub(super) fn offsets_to_ant(&self) -> [Offset; LANES] {
        from_fn(|lane| self.gaps[lane] + self.walked)
    }

    /// For each square, after how many more turns the ant is first within the shape. That is at
    /// least 1, and is [`NEVER`] if the ant leaves the board before.
    #[inline(always)]
    pub(super) fn earliest(&self, shape: Shape) -> [f32; LANES] {
        if let Some(shapes) = self.shapes {
            return self.gaps.map(|gap| {
                match shapes.earliest(shape, gap, self.velocity, self.turns_left) {
                    Some(turn) => turn as f32,
                    None => NEVER,
                }
            });
        }
        let pursuit = Pursuit::new(self.gaps, self.velocity, self.turns_left);
        match shape {
            Shape::Rectangle => pursuit.within(STRAIGHT),
            Shape::Diamond => pursuit.within(DIAGONAL),
            Shape::Landings => pursuit.reached(),
        }
    }
}
