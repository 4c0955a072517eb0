//! The heuristics that have a name. Each is one entry of the table below.
//!
//! The admissible ones solve an easier problem, in which the board has no edges and the spider may
//! land anywhere in a shape that grows with each move (see `rules/shapes.rs`). The real catch
//! cannot come sooner than that one, so they never overestimate. The plain distances to the ant
//! can, since one move may close a gap of several squares.

use super::sighting::Sighting;
use crate::spider::rules::shapes::Outline;
use crate::spider::rules::square::Offset;
use crate::support::text::named;

/// Makes an enum and its `match`es of the table, so that a search pays no call for an estimate.
macro_rules! heuristics {
    ($(
        $(#[$comment:meta])*
        $case:ident {
            name: $name:literal,
            is_admissible: $is_admissible:literal,
            estimate: |$ant:ident| $estimate:expr,
        }
    )+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum BuiltIn {
            $($(#[$comment])* $case,)+
        }

        named!(BuiltIn, "a heuristic", { $($case => $name),+ });

        impl BuiltIn {
            /// Whether it never overestimates, so that A* with it finds a shortest catch.
            pub(super) fn is_admissible(self) -> bool {
                match self {
                    $(BuiltIn::$case => $is_admissible,)+
                }
            }

            /// The estimate from each of the spider's squares. Infinity says that no catch exists.
            #[inline(always)]
            pub(super) fn estimate<const LANES: usize>(
                self,
                ant: &Sighting<'_, LANES>,
            ) -> [f64; LANES] {
                match (self, ant) {
                    $((BuiltIn::$case, $ant) => $estimate,)+
                }
            }
        }
    };
}

heuristics! {
    /// The first turn in which the ant is within the rectangle around the spider's moves.
    Straight {
        name: "straight",
        is_admissible: true,
        estimate: |ant| ant.by_shape(Outline::Rectangle),
    }
    /// The first turn in which the ant is within the diamond around the spider's moves.
    Diagonal {
        name: "diagonal",
        is_admissible: true,
        estimate: |ant| ant.by_shape(Outline::Diamond),
    }
    /// The average of `Straight` and `Diagonal`.
    Avg {
        name: "avg",
        is_admissible: true,
        estimate: |ant| ant.by_shapes([Outline::Rectangle, Outline::Diamond], |a, b| (a + b) / 2.0),
    }
    /// The greater of `Straight` and `Diagonal`.
    Max {
        name: "max",
        is_admissible: true,
        estimate: |ant| ant.by_shapes([Outline::Rectangle, Outline::Diamond], greater),
    }
    /// The first turn in which the ant is within the tightest polygon around the moves, and on a
    /// square of the right colour. For the spider's own moves, only the board's edges can make the
    /// real catch later.
    Reach {
        name: "reach",
        is_admissible: true,
        estimate: |ant| ant.by_shape(Outline::Landings),
    }
    /// The rows plus the columns between the spider and the ant.
    Manhattan {
        name: "manhattan",
        is_admissible: false,
        estimate: |ant| ant.by_offset(Offset::manhattan),
    }
    /// The length of the straight line between the spider and the ant.
    Euclidean {
        name: "euclidean",
        is_admissible: false,
        estimate: |ant| ant.by_offset(Offset::euclidean),
    }
    /// The rows or the columns between the spider and the ant, whichever are more.
    Chebyshev {
        name: "chebyshev",
        is_admissible: false,
        estimate: |ant| ant.by_offset(Offset::chebyshev),
    }
}

impl BuiltIn {
    /// The heuristic with this name, if there is one. `h1`, `h2` and `h3` are other names for the
    /// first three.
    pub(super) fn find(name: &str) -> Option<BuiltIn> {
        match name {
            "h1" | "H1" => Some(BuiltIn::Straight),
            "h2" | "H2" => Some(BuiltIn::Diagonal),
            "h3" | "H3" => Some(BuiltIn::Avg),
            _ => name.parse().ok(),
        }
    }
}

/// Like `f32::max`, without the extra work that it does to handle NaN.
#[inline(always)]
fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}
