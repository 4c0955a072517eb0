//! Follows a pattern on the plane, where what flies away keeps it from ever repeating.

use anyhow::Result;

use super::growth::Growth;
use super::law::steady_period;
use super::scout::Scout;
use super::{Fate, Limit, Limits, Periodicity, Remains};
use crate::life::game::simulation::{Cycle, Pulse, Simulation};
use crate::life::objects::{Ash, Catalogue, MOST_CELL_ROUNDS, Shape, apgcode};
use crate::life::rules::geometry::Cell;

/// Enough rounds to see every common object repeat.
const SHORTEST_WATCH: u64 = 32;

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

/// Plays from round 0. Each time the age doubles, it looks for steady growth and for ash.
pub(crate) fn follow(
    run: &mut Simulation,
    limits: Limits,
    catalogue: &mut Catalogue,
    pulse: Pulse<'_>,
) -> Result<PlaneFate> {
    let mut populations: Vec<u32> = vec![run.population()?.try_into()?];
    let mut scout = Scout::new(&Shape::of(run.cells())?, limits, catalogue)?;
    loop {
        let age = run.round();
        if let Some(growth) =
            Growth::find(&populations, &mut scout, catalogue, &mut |_| pulse(age))?
        {
            return Ok(PlaneFate::Grows(growth));
        }
        let creatures = Shape::of(run.cells())?;
        let period = steady_period(&populations, 0);
        let watch = watch(&populations, period);
        let mut ash = Ash::prove(&creatures, age, watch, catalogue)?;
        if ash.is_none() && period.is_some() {
            ash = Ash::prove_whole(&creatures, age, watch, catalogue)?;
        }
        if let Some(ash) = ash {
            run.reset();
            let lifespan = ash.first_round(run, 0, &populations)?;
            let population = populations[lifespan as usize].into();
            return Ok(PlaneFate::Settles { ash, lifespan, population });
        }
        if age == limits.rounds {
            return Ok(PlaneFate::Unknown(Limit::Rounds(age)));
        }
        let next = (2 * age).max(SHORTEST_WATCH).min(limits.rounds);
        while run.round() < next {
            for tally in run.count(next - run.round())? {
                if tally.population > limits.population.into() {
                    let round = populations.len() as u64;
                    return Ok(PlaneFate::Unknown(Limit::Population {
                        most: limits.population,
                        round,
                    }));
                }
                populations.push(tally.population as u32);
            }
            pulse(run.round())?;
        }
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
