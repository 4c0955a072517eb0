//! Follows a pattern on the plane, where what flies away keeps it from ever repeating.

use anyhow::Result;

use super::growth::Growth;
use super::scout::Scout;
use super::{Fate, Limit, Limits, Periodicity, Remains};
use crate::life::game::simulation::{Cycle, Pulse, Simulation};
use crate::life::objects::{Ash, Catalogue, MOST_CELL_ROUNDS, Shape, apgcode};
use crate::life::rules::geometry::Cell;

/// Enough rounds to see every common object repeat.
const SHORTEST_WATCH: u64 = 32;
/// Most wrong periods fail within the last this many rounds of a run, so those are tried first.
const QUICK_CHECK_ROUNDS: usize = 64;
/// A pattern may be growing only if the far round has this many times the creatures of any early one.
const LEAST_GROWTH: u128 = 8;
/// No leap is tried before this age, by which most soups have settled or exploded.
const EARLIEST_LEAP: u64 = 1024;
/// The leap gets a step of work for so many creatures of the rounds that have been played.
const CREATURES_FOR_A_STEP: u64 = 2;
/// It gets at least this many, which is enough for a small gun or puffer.
const LEAST_LEAP_WORK: u64 = 1_000_000;
/// It gets at most this many for each round of the limit.
const MOST_LEAP_WORK_A_ROUND: u64 = 3000;

/// How a run on the plane ends.
pub(crate) enum PlaneFate {
    /// The population is that of the round in which it settles, and may be 0.
    Settles {
        ash: Ash,
        lifespan: u64,
        population: u64,
    },
    Grows(Growth),
    Unknown(Limit),
}

/// Plays from round 0. Each time the age doubles, it looks for ash, and leaps ahead to look for growth.
pub(crate) fn follow(
    run: &mut Simulation,
    limits: Limits,
    catalogue: &mut Catalogue,
    pulse: Pulse<'_>,
) -> Result<PlaneFate> {
    let mut populations: Vec<u32> = vec![run.population()?.try_into()?];
    let mut scout = Scout::new(&Shape::of(run.cells())?, limits, catalogue)?;
    let mut far_population: Option<u128> = None;
    let mut limit: Option<Limit> = None;
    loop {
        let age = run.round();
        let peak = populations.iter().copied().max().unwrap_or(0);
        let is_far_larger = |far: u128| far > LEAST_GROWTH * u128::from(peak);
        // What will be far larger one day is no ash now.
        if limit.is_none()
            && !far_population.is_some_and(is_far_larger)
            && let Some(ash) = find_ash(run, &populations, catalogue)?
        {
            run.reset();
            let lifespan = ash.first_round(run, 0, &populations)?;
            let population = populations[lifespan as usize].into();
            return Ok(PlaneFate::Settles { ash, lifespan, population });
        }
        limit = limit.or((age == limits.rounds).then_some(Limit::Rounds(age)));
        if let Some(mut leaping) = scout.take_if(|_| age >= EARLIEST_LEAP || limit.is_some()) {
            let pulse: Pulse<'_> = &mut |_| pulse(age);
            let most_work = work_for_the_leap(&populations, limits);
            far_population = leaping.leap(most_work, pulse)?;
            if far_population.is_none() && leaping.has_done(most_work) {
                scout = Some(leaping);
            } else if far_population.is_some_and(is_far_larger)
                && let Some(growth) = Growth::find(leaping, peak, catalogue, pulse)?
            {
                return Ok(PlaneFate::Grows(growth));
            }
        }
        if let Some(limit) = limit {
            return Ok(PlaneFate::Unknown(limit));
        }
        let next = (2 * age).max(SHORTEST_WATCH).min(limits.rounds);
        limit = play_to(next, run, &mut populations, limits.population, pulse)?;
    }
}

/// Notes the population of each round up to `end`, unless one has more than `most` creatures.
fn play_to(
    end: u64,
    run: &mut Simulation,
    populations: &mut Vec<u32>,
    most: u32,
    pulse: Pulse<'_>,
) -> Result<Option<Limit>> {
    while run.round() < end {
        for tally in run.count(end - run.round())? {
            if tally.population > most.into() {
                return Ok(Some(Limit::Population { most, round: populations.len() as u64 }));
            }
            populations.push(tally.population as u32);
        }
        pulse(run.round())?;
    }
    Ok(None)
}

/// The steps of work that the leap may have taken in all, by the end of these rounds.
fn work_for_the_leap(populations: &[u32], limits: Limits) -> u64 {
    let creatures: u64 = populations.iter().copied().map(u64::from).sum();
    let most = limits.rounds.saturating_mul(MOST_LEAP_WORK_A_ROUND);
    (creatures / CREATURES_FOR_A_STEP).min(most).max(LEAST_LEAP_WORK)
}

fn find_ash(
    run: &Simulation,
    populations: &[u32],
    catalogue: &mut Catalogue,
) -> Result<Option<Ash>> {
    let creatures = Shape::of(run.cells())?;
    let period = steady_period(populations);
    let watch = watch(populations, period);
    match Ash::prove(&creatures, run.round(), watch, catalogue)? {
        None if period.is_some() => Ash::prove_whole(&creatures, run.round(), watch, catalogue),
        ash => Ok(ash),
    }
}

/// The least period of the population, all through the later half of a run.
/// The earlier half may still show how it began.
fn steady_period(populations: &[u32]) -> Option<usize> {
    let half = &populations[populations.len() / 2..];
    let mut last_break = 0;
    // It must be seen to come back twice.
    (1..=half.len() / 3).find(|&period| {
        let breaks = |round: usize| half[round] != half[round - period];
        if (period..half.len()).rev().take(QUICK_CHECK_ROUNDS).any(breaks) {
            return false;
        }
        // One odd round breaks many periods, so the search starts where the last one broke.
        let from = last_break.max(period);
        let broken = (from..half.len()).chain(period..from).find(|&round| breaks(round));
        last_break = broken.unwrap_or(last_break);
        broken.is_none()
    })
}

/// How long the creatures are watched for a proof: a quarter of their age, if that is cheap or if
/// the population's own `period` hints at a long one.
fn watch(populations: &[u32], period: Option<usize>) -> u64 {
    let age = populations.len() - 1;
    let cheap = MOST_CELL_ROUNDS / u64::from(populations[age]).max(1);
    // A pattern that comes back turned or mirrored has a longer period than its population.
    // So the watch allows for a multiple of the hint.
    let hinted = period.map_or(0, |period| 8 * period as u64);
    (age as u64 / 4).min(cheap.max(hinted)).max(SHORTEST_WATCH)
}

pub(super) fn fate(
    run: &mut Simulation,
    limits: Limits,
    catalogue: &mut Catalogue,
    pulse: Pulse<'_>,
) -> Result<(Fate, Remains)> {
    let (ash, lifespan, population) = match follow(run, limits, catalogue, pulse)? {
        PlaneFate::Settles { ash, lifespan, population } => (ash, lifespan, population),
        PlaneFate::Grows(growth) => return Ok((Fate::Grows(growth), Remains::default())),
        PlaneFate::Unknown(limit) => return Ok((Fate::Unknown(limit), Remains::default())),
    };
    let fate = if ash.pieces.is_empty() {
        Fate::Dies { lifespan }
    } else if lifespan == 0 && ash.keeps_together() {
        Fate::Repeats(repeat(&ash, catalogue))
    } else {
        Fate::Settles { lifespan, period: ash.period() }
    };
    Ok((fate, Remains { population, objects: ash.inventory(), strays: 0 }))
}

/// Ash that keeps together, taken as one object.
pub(super) fn repeat(ash: &Ash, catalogue: &Catalogue) -> Periodicity {
    let cycles = || ash.pieces.iter().map(|piece| piece.entry.orbit.cycle);
    let period = ash.period();
    let first = ash.pieces[0].entry.orbit.cycle;
    let times = period.map_or(1, |period| (period / first.period) as i64);
    let shift = Cell {
        row: first.shift.row.saturating_mul(times),
        col: first.shift.col.saturating_mul(times),
    };
    let population: u128 = cycles().map(|cycle| cycle.range.1).sum();
    let apgcode = period
        .filter(|&period| u128::from(period) * population <= MOST_CELL_ROUNDS.into())
        .map(|period| {
            let phases = (0..period).map(|round| ash.cells_in(round));
            apgcode::of(phases, shift != Cell::ORIGIN, &catalogue.symmetries)
        });
    let heat = cycles().map(Cycle::heat).sum();
    Periodicity { period, shift, heat, apgcode }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_odd_round_anywhere_in_the_later_half_breaks_a_period() {
        let steady: Vec<u32> = (0..600).map(|round| 1 + round % 6).collect();
        assert_eq!(steady_period(&steady), Some(6));
        for odd in 0..600 {
            let mut populations = steady.clone();
            populations[odd] += 1;
            assert_eq!(steady_period(&populations), (odd < 300).then_some(6), "{odd}");
        }
    }
}
