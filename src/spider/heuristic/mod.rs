//! Estimates of the moves left to a catch.

mod formula;
mod measure;
mod parser;
mod range;
mod term;

use std::array::from_fn;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use anyhow::{Error, Result};

use super::rules::ant::{Ant, Course};
use super::rules::chase::{Chase, State};
use super::rules::move_list::Moves;
use super::rules::moves::{Move, MoveSet};
use super::rules::shapes::Shape;
use super::rules::square::{Offset, Square};
use formula::Formula;
use measure::{Measure, Sighting};
use term::Position;

/// A heuristic, parsed from its name or from a formula.
///
/// ```
/// use life_and_spider::spider::Heuristic;
/// assert_eq!("h3".parse::<Heuristic>()?.to_string(), "avg");
/// assert!("max(abs(dr), abs(dc)) / (2 + speed)".parse::<Heuristic>().is_ok());
/// # anyhow::Ok(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Heuristic(Kind);

#[derive(Clone, Debug, PartialEq)]
enum Kind {
    Named(Measure),
    Formula(Arc<Formula>),
}

impl Heuristic {
    /// The built-in heuristics that never overestimate.
    pub(super) fn admissible() -> impl Iterator<Item = Heuristic> {
        let measures = Measure::ALL.iter().filter(|measure| measure.is_admissible());
        measures.map(|&measure| Heuristic(Kind::Named(measure)))
    }

    /// The heuristic for the states of one chase.
    pub fn estimator<'a>(&'a self, chase: &'a Chase) -> Estimator<'a> {
        Estimator { kind: &self.0, chase }
    }
}

impl Default for Heuristic {
    fn default() -> Heuristic {
        Heuristic(Kind::Named(Measure::Reach))
    }
}

impl fmt::Display for Heuristic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Kind::Named(measure) => measure.fmt(f),
            Kind::Formula(formula) => f.write_str(formula.text()),
        }
    }
}

impl FromStr for Heuristic {
    type Err = Error;

    fn from_str(text: &str) -> Result<Heuristic> {
        Ok(Heuristic(match Measure::find(text.trim()) {
            Some(measure) => Kind::Named(measure),
            None => Kind::Formula(Arc::new(Formula::parse(text)?)),
        }))
    }
}

/// The first turn in which `moves` could land on a target that is at `gap` now, as `reach` has it.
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
    let [turn] = sighting.earliest(Shape::Landings);
    turn.is_finite().then_some(turn as u32)
}

/// The first turn in which a spider that is on `square` after `turn` could eat an ant, by `reach`.
pub(super) fn earliest_catch(
    moves: &Moves,
    square: Square,
    turn: u32,
    ant: &Course,
) -> Option<u32> {
    let gap = ant.target(turn)?.minus(square);
    Some(turn + earliest_landing(moves, gap, ant.velocity, ant.last_chance() - turn)?)
}

/// A heuristic applied to one chase.
pub struct Estimator<'a> {
    kind: &'a Kind,
    chase: &'a Chase,
}

impl Estimator<'_> {
    /// The estimate for a spider on `square` after `turn` turns: 0 at a catch, the least over
    /// several ants, and `None` if the state is hopeless. Fails if a formula gives no number.
    pub fn estimate(&self, square: Square, turn: u32) -> Result<Option<f64>> {
        let [estimate] = self.estimate_lanes(State { square, turn }, [Offset::ZERO], 0..1)?;
        Ok(estimate.is_finite().then_some(estimate))
    }

    /// The estimate after each of `moves`, indexed by the move. Infinity stands for hopeless.
    #[inline]
    pub(super) fn estimate_successors(&self, state: State, moves: MoveSet) -> Result<[f64; 12]> {
        let later = State { turn: state.turn + 1, ..state };
        // Where most successors are duplicates, the few new ones fill one vector.
        if moves.size() <= 4 {
            let (mut few, mut estimates) = (moves, [f64::INFINITY; 12]);
            let steps: [Offset; 4] = from_fn(|_| few.next().map_or(Offset::ZERO, Move::offset));
            let found = self.estimate_lanes(later, steps, 0..moves.size() as usize)?;
            moves.zip(found).for_each(|(step, estimate)| estimates[step as usize] = estimate);
            return Ok(estimates);
        }
        // The spare lanes make whole vectors.
        let steps = from_fn(|lane| Move::ALL[lane.min(8)].offset());
        self.estimate_lanes(later, steps, moves.map(|step| step as usize))
    }

    /// Estimates for squares near that of `state`. Only the `wanted` lanes mean anything.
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
            let Some(target) = course.target(state.turn) else { continue };
            let gaps: [Offset; LANES] =
                from_fn(|lane| target.minus(state.square.plus(steps[lane])));
            let velocity = course.velocity;
            let walked = velocity * course.lag as i32;
            let turns_left = course.last_chance() - state.turn;
            let is_catch = |lane: usize| (gaps[lane] == Offset::ZERO) & (state.turn > 0);
            let mut estimates = [f64::INFINITY; LANES];
            match self.kind {
                // An ant that walks after the spider has landed may be gone already.
                _ if state.turn > course.last_turn => {}
                Kind::Named(measure) => {
                    estimates = measure.of(&Sighting { shapes, gaps, velocity, walked, turns_left })
                }
                Kind::Formula(formula) => {
                    for lane in wanted.clone().filter(|&lane| !is_catch(lane)) {
                        estimates[lane] = formula.value(&Position {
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
