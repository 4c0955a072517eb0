//! Says what a pattern is, and what becomes of it.
//!
//! `board` and `plane` follow it on each kind of surface, and `report` and `growth_report` write
//! the answer.
//! `growth` knows when it will never settle: a `scout` leaps to a far round, in which each `source`
//! of the growth can be seen alone. A `law` of the population tells when to try.

mod board;
mod growth;
mod growth_report;
mod law;
mod plane;
pub(crate) mod report;
mod scout;
mod source;

use anyhow::Result;
pub(crate) use growth::Growth;
pub(crate) use plane::{Leaps, PlaneFate, follow};

use super::{Catalogue, Inventory, Shape, names};
use crate::life::engine::Tuning;
use crate::life::game::simulation::{Pulse, Simulation};
use crate::life::game::world::World;
use crate::life::rules::geometry::{Cell, Surface};
use crate::life::rules::{Neighbours, Rule};

/// Where the search for an answer gives up.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// The most rounds that are followed one by one.
    pub rounds: u64,
    /// The most creatures in any of those rounds.
    pub population: u32,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits { rounds: 100_000, population: 1_000_000 }
    }
}

/// The limit that a pattern ran into.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Limit {
    Rounds(u64),
    Population { most: u32, round: u64 },
}

/// A whole pattern that repeats from its start.
pub(crate) struct Periodicity {
    /// `None` if it is past 2^64.
    pub(crate) period: Option<u64>,
    pub(crate) shift: Cell,
    /// The cells that change in a round, on average.
    pub(crate) heat: f64,
    pub(crate) apgcode: Option<String>,
}

/// Rounds count from the pattern as it was given.
pub(crate) enum Fate {
    Repeats(Periodicity),
    Settles { lifespan: u64, period: Option<u64> },
    Dies { lifespan: u64 },
    Grows(Growth),
    Unknown(Limit),
}

/// What is left once a pattern repeats or has settled.
#[derive(Default)]
pub(crate) struct Remains {
    pub(crate) population: u64,
    pub(crate) objects: Inventory,
    /// The creatures on a board whose groups would not repeat alone on the plane.
    pub(crate) strays: u64,
}

/// What a pattern is, and what becomes of it.
pub struct Identity {
    pub(crate) surface: Surface,
    /// They tell what grid a shift is on.
    pub(crate) neighbours: Neighbours,
    pub(crate) name: Option<&'static str>,
    pub(crate) fate: Fate,
    pub(crate) remains: Remains,
}

impl Identity {
    /// Follows a world to its end, or to a limit. Now and then `pulse` is told the round.
    pub fn of(world: World, limits: Limits, tuning: Tuning, pulse: Pulse<'_>) -> Result<Identity> {
        let World { surface, rule, .. } = world;
        let mut simulation = Simulation::new(World { round: 0, ..world }, tuning)?;
        simulation.expect_counting(true);
        let is_listable = simulation.population()? <= limits.population.into();
        let start_name = if is_listable && rule == Rule::CONWAY {
            names::of_start(&Shape::of(simulation.cells())?)
        } else {
            None
        };
        let catalogue = &mut Catalogue::new(rule, tuning);
        let (fate, remains) = match surface {
            _ if !is_listable => {
                let limit = Limit::Population { most: limits.population, round: 0 };
                (Fate::Unknown(limit), Remains::default())
            }
            Surface::Plane => plane::fate(&mut simulation, limits, catalogue, pulse)?,
            _ => board::fate(&mut simulation, limits, catalogue, pulse)?,
        };
        let name = match &fate {
            Fate::Repeats(Periodicity { apgcode: Some(apgcode), .. }) => names::of_object(apgcode),
            _ => start_name,
        };
        Ok(Identity { surface, neighbours: catalogue.neighbours, name, fate, remains })
    }
}
