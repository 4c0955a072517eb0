//! Says what a pattern is, and what becomes of it.

mod board;
mod growth;
mod plane;

use anyhow::Result;

use super::engine::Tuning;
use super::geometry::{Cell, Surface};
use super::objects::{Catalogue, Inventory, Shape, names};
use super::rule::{Neighbours, Rule};
use super::simulation::{Pulse, Simulation};
use super::world::World;
pub(super) use growth::Growth;
pub(super) use plane::{Outcome, follow};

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
pub(super) enum Limit {
    Rounds(u64),
    Population { most: u32, round: u64 },
}

/// A whole pattern that repeats from its start.
pub(super) struct Repeat {
    /// `None` if it is past 2^64.
    pub(super) period: Option<u64>,
    pub(super) shift: Cell,
    /// They tell what grid the shift is on.
    pub(super) neighbours: Neighbours,
    /// The cells that change in a round, on average.
    pub(super) heat: f64,
    pub(super) apgcode: Option<String>,
}

/// Rounds count from the pattern as it was given.
pub(super) enum Fate {
    Repeats(Repeat),
    Settles { lifespan: u64, period: Option<u64> },
    Dies { lifespan: u64 },
    Grows(Growth),
    Unknown(Limit),
}

/// What is left once a pattern repeats or has settled.
#[derive(Default)]
pub(super) struct Remains {
    pub(super) population: u64,
    pub(super) objects: Inventory,
    /// The creatures on a board whose groups would not repeat alone on the plane.
    pub(super) strays: u64,
}

/// What a pattern is, and what becomes of it.
pub struct Identity {
    pub(super) surface: Surface,
    pub(super) name: Option<&'static str>,
    pub(super) fate: Fate,
    pub(super) remains: Remains,
}

impl Identity {
    /// Follows a world to its end, or to a limit. Now and then `pulse` is told the round.
    pub fn of(world: World, limits: Limits, tuning: Tuning, pulse: Pulse<'_>) -> Result<Identity> {
        let World { surface, rule, .. } = world;
        let mut simulation = Simulation::of_world(World { round: 0, ..world }, tuning, true)?;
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
            Fate::Repeats(Repeat { apgcode: Some(apgcode), .. }) => names::of_object(apgcode),
            _ => start_name,
        };
        Ok(Identity { surface, name, fate, remains })
    }
}
