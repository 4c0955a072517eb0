//! Estimates of the moves left to a catch.
//!
//! **To add a heuristic, add an entry to the table in `built_in.rs`.** No other code changes:
//! `--heuristic`, formulas and `--help` then know its name, and `spider compare` includes it if it
//! is admissible. `spider audit` tells whether it is. Half the Manhattan distance would be:
//!
//! ```text
//! Half {
//!     name: "half",
//!     is_admissible: false,
//!     estimate: |ant| ant.by_offset(|gap| gap.manhattan() / 2.0),
//! }
//! ```
//!
//! Then add it to `docs/spider.md`, and record the goldens again, since the help lists it.
//!
//! `sighting.rs` has what an estimate can use, and `range.rs` works that out quickly for the
//! spider's own moves. `formula.rs` and `parser.rs` handle the heuristics that users write.

mod built_in;
mod formula;
mod parser;
mod range;
mod sighting;

use std::array::from_fn;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use anyhow::{Error, Result};
use built_in::BuiltIn;
use formula::{Bindings, Formula};
use sighting::Sighting;

use super::rules::ant::{Ant, Course};
use super::rules::chase::{Chase, State};
use super::rules::move_list::Moves;
use super::rules::move_set::MoveSet;
use super::rules::moves::Move;
use super::rules::shapes::Outline;
use super::rules::square::{Offset, Square};

/// How many `f32` values fit in the 128-bit vectors that every supported processor has.
const VECTOR_LANES: usize = 4;
/// The nine successors of a state, rounded up to whole vectors.
const SUCCESSOR_LANES: usize = Move::NINE.len().next_multiple_of(VECTOR_LANES);

/// A heuristic, parsed from its name or from a formula.
///
/// ```
/// use life_and_spider::spider::Heuristic;
/// assert_eq!("h3".parse::<Heuristic>()?.to_string(), "avg");
/// assert!("max(abs(dr), abs(dc)) / (2 + speed)".parse::<Heuristic>().is_ok());
/// # anyhow::Ok(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Heuristic(Definition);

#[derive(Clone, Debug, PartialEq)]
enum Definition {
    Named(BuiltIn),
    Formula(Arc<Formula>),
}

impl Heuristic {
    /// The names of the built-in heuristics.
    pub(crate) fn names() -> Vec<&'static str> {
        BuiltIn::ALL.iter().map(|built_in| built_in.name()).collect()
    }

    /// The built-in heuristics that never overestimate.
    pub(super) fn admissible() -> impl Iterator<Item = Heuristic> {
        let built_ins = BuiltIn::ALL.iter().filter(|built_in| built_in.is_admissible());
        built_ins.map(|&built_in| Heuristic(Definition::Named(built_in)))
    }

    /// The heuristic for the states of one chase.
    pub fn estimator<'a>(&'a self, chase: &'a Chase) -> Estimator<'a> {
        Estimator { definition: &self.0, chase }
    }
}

impl Default for Heuristic {
    fn default() -> Heuristic {
        Heuristic(Definition::Named(BuiltIn::Reach))
    }
}

impl fmt::Display for Heuristic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Definition::Named(built_in) => built_in.fmt(f),
            Definition::Formula(formula) => f.write_str(formula.text()),
        }
    }
}

impl FromStr for Heuristic {
    type Err = Error;

    fn from_str(text: &str) -> Result<Heuristic> {
        Ok(Heuristic(match BuiltIn::find(text.trim()) {
            Some(built_in) => Definition::Named(built_in),
            None => Definition::Formula(Arc::new(Formula::parse(text)?)),
        }))
    }
}

/// The first turn in which `moves` could land on a point that is `gap` away now and goes by
/// `velocity` in each turn, as `reach` estimates it. It is `None` if `turns_left` turns are too
/// few.
pub(super) fn earliest_landing(
    moves: &Moves,
    gap: Offset,
    velocity: Offset,
    turns_left: u32,
) -> Option<u32> {
    let sighting = Sighting {
        shapes: moves.shapes(),
        gaps: [gap],
        velocity,
        walked: Offset::ZERO,
        turns_left,
    };
    let [turn] = sighting.earliest(Outline::Landings);
    turn.is_finite().then_some(turn as u32)
}

/// The first turn in which a spider that is on `square` after `turn` could eat the ant, as `reach`
/// estimates it. It is `None` if the ant escapes before that.
pub(super) fn earliest_catch(
    moves: &Moves,
    square: Square,
    turn: u32,
    ant: &Course,
) -> Option<u32> {
    let gap = ant.catch_square(turn)?.minus(square);
    let turns_left = ant.last_chance() - turn;
    let turns_needed = earliest_landing(moves, gap, ant.velocity, turns_left)?;
    Some(turn + turns_needed)
}

/// A heuristic applied to one chase.
pub struct Estimator<'a> {
    definition: &'a Definition,
    chase: &'a Chase,
}

impl Estimator<'_> {
    /// The estimate for a spider on `square` after `turn` turns: 0 at a catch, the least over
    /// several ants, and `None` if the state is hopeless. Fails if a formula gives no number.
    pub fn estimate(&self, square: Square, turn: u32) -> Result<Option<f64>> {
        let [estimate] = self.estimate_lanes(State { square, turn }, [Offset::ZERO], 0..1)?;
        Ok(estimate.is_finite().then_some(estimate))
    }

    /// The estimate after each of `moves`, at its index in [`Move::NINE`]. Infinity is hopeless.
    #[inline]
    pub(super) fn estimate_successors(
        &self,
        state: State,
        moves: MoveSet,
    ) -> Result<[f64; SUCCESSOR_LANES]> {
        let later = State { turn: state.turn + 1, ..state };
        // If most successors have been reached before, the few new ones fit in a single vector.
        if moves.size() <= VECTOR_LANES as u64 {
            let mut remaining = moves;
            let steps: [Offset; VECTOR_LANES] =
                from_fn(|_| remaining.next().map_or(Offset::ZERO, |(_, step)| step.offset()));
            let found = self.estimate_lanes(later, steps, 0..moves.size() as usize)?;
            let mut estimates = [f64::INFINITY; SUCCESSOR_LANES];
            moves.zip(found).for_each(|((index, _), estimate)| estimates[index] = estimate);
            return Ok(estimates);
        }
        // The lanes after the ninth only fill up the last vector, so they repeat the last move.
        let last_move = Move::NINE.len() - 1;
        let steps = from_fn(|lane| Move::NINE[lane.min(last_move)].offset());
        self.estimate_lanes(later, steps, moves.map(|(index, _)| index))
    }

    /// The estimate in the turn of `state` for each square that is one of `steps` away from its
    /// square. With several ants it is the least of theirs. Only the `wanted` lanes of the result
    /// are meaningful.
    #[inline(always)]
    fn estimate_lanes<const LANES: usize>(
        &self,
        state: State,
        steps: [Offset; LANES],
        wanted: impl Iterator<Item = usize> + Clone,
    ) -> Result<[f64; LANES]> {
        let mut least = [f64::INFINITY; LANES];
        let shapes = self.chase.rules.moves.shapes();
        for course in &self.chase.courses {
            let Some(target) = course.catch_square(state.turn) else { continue };
            let gaps: [Offset; LANES] =
                from_fn(|lane| target.minus(state.square.plus(steps[lane])));
            let velocity = course.velocity;
            let walked = velocity * course.lag as i32;
            let turns_left = course.last_chance() - state.turn;
            let is_catch = |lane: usize| (gaps[lane] == Offset::ZERO) & (state.turn > 0);
            let mut estimates = [f64::INFINITY; LANES];
            match self.definition {
                // If the spider goes first, the ant may have walked off the board since it landed.
                _ if state.turn > course.last_turn => {}
                Definition::Named(built_in) => {
                    estimates =
                        built_in.estimate(&Sighting { shapes, gaps, velocity, walked, turns_left })
                }
                Definition::Formula(formula) => {
                    for lane in wanted.clone().filter(|&lane| !is_catch(lane)) {
                        estimates[lane] = formula.value(&Bindings {
                            chase: self.chase,
                            spider: state.square.plus(steps[lane]),
                            ant: Ant { square: target.plus(walked), heading: course.heading },
                            sighting: Sighting {
                                shapes,
                                gaps: [gaps[lane]],
                                velocity,
                                walked,
                                turns_left,
                            },
                        })?;
                    }
                }
            }
            for lane in 0..LANES {
                let estimate = if is_catch(lane) { 0.0 } else { estimates[lane] };
                least[lane] = if estimate < least[lane] { estimate } else { least[lane] };
            }
        }
        Ok(least)
    }
}
