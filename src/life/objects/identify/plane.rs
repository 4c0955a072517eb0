//! Follows a pattern on the plane, where what flies away keeps it from ever repeating.

use anyhow::Result;

use super::growth::Growth;
use super::law::{rises_steadily, steady_period};
use super::scout::Scout;
use super::{Fate, Limit, Limits, Periodicity, Remains};
use crate::life::game::simulation::{Cycle, Pulse, Simulation};
use crate::life::objects::{Ash, Catalogue, MOST_CELL_ROUNDS, Shape, apgcode};
use crate::life::rules::geometry::Cell;

/// Enough rounds to see every common object repeat.
const SHORTEST_WATCH: u64 = 32;
/// A pattern may be growing only if the far round has this many times the creatures of any early one.
const LEAST_GROWTH: u128 = 8;
/// The leap's steps of work if the population rises steadily, and the further ones for each round of age.
const WORK_WITH_A_LAW: (u64, u64) = (150_000_000, 30_000);
/// Without that, no leap is tried before this age, by which most soups have settled.
const EARLIEST_LEAP: u64 = 1024;
/// It then gets a step for so many creatures of the rounds that have been played.
const CREATURES_FOR_A_STEP: u64 = 2;
/// It gets at most this many for each round of the limit.
const MOST_WORK_A_ROUND: u64 = 1500;
/// It gets at most this many in all while it finds little but chaos.
const MOST_WORK_ON_CHAOS: u64 = 10_000_000;

/// When a run leaps ahead to look for growth.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Leaps {
    /// Only once the population rises steadily. That wastes nothing on soups that explode.
    AfterALaw,
    /// Sooner too, which saves playing many periods of a slow gun.
    Early,
}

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
    leaps: Leaps,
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
        if let Some(mut leaping) = scout.take() {
            let pulse: Pulse<'_> = &mut |_| pulse(age);
            let most_work = work_for_the_leap(&leaping, &populations, limits, leaps);
            far_population = leaping.leap(most_work, pulse)?;
            if far_population.is_none() && leaping.work().steps >= most_work {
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
fn work_for_the_leap(scout: &Scout, populations: &[u32], limits: Limits, leaps: Leaps) -> u64 {
    let age = populations.len() as u64 - 1;
    if rises_steadily(populations) {
        let (at_once, a_round) = WORK_WITH_A_LAW;
        return at_once + a_round * age;
    } else if leaps == Leaps::AfterALaw || age < EARLIEST_LEAP {
        return 0;
    }
    let creatures: u64 = populations.iter().copied().map(u64::from).sum();
    let most = if scout.work().is_mostly_new() {
        MOST_WORK_ON_CHAOS
    } else {
        limits.rounds.saturating_mul(MOST_WORK_A_ROUND)
    };
    (creatures / CREATURES_FOR_A_STEP).min(most)
}

fn find_ash(
    run: &Simulation,
    populations: &[u32],
    catalogue: &mut Catalogue,
) -> Result<Option<Ash>> {
    let creatures = Shape::of(run.cells())?;
    let period = steady_period(populations, 0);
    let watch = watch(populations, period);
    match Ash::prove(&creatures, run.round(), watch, catalogue)? {
        None if period.is_some() => Ash::prove_whole(&creatures, run.round(), watch, catalogue),
        ash => Ok(ash),
    }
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
    let (ash, lifespan, population) = match follow(run, limits, Leaps::Early, catalogue, pulse)? {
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
