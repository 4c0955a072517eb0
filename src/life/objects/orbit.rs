//! The phases of creatures that repeat on the plane.

use anyhow::Result;

use super::Shape;
use crate::life::engine::Tuning;
use crate::life::game::simulation::Cycle;
use crate::life::rules::Rule;
use crate::life::rules::geometry::Cell;

/// An orbit has at most this many creatures over all its phases, which take 256 MB.
pub(crate) const MOST_CELL_ROUNDS: u64 = 1 << 24;

pub(crate) struct Orbit {
    pub(crate) cycle: Cycle,
    /// One for each round of the period.
    pub(crate) phases: Vec<Shape>,
}

impl Orbit {
    /// `None` unless the shape, left alone, comes back within `longest` rounds.
    pub(super) fn of(
        shape: &Shape,
        rule: Rule,
        tuning: Tuning,
        longest: u64,
    ) -> Result<Option<Orbit>> {
        let mut alone = shape.simulation(rule, tuning)?;
        let fits =
            |cycle: &Cycle| cycle.range.1 * u128::from(cycle.period) <= MOST_CELL_ROUNDS.into();
        let Some(cycle) = alone.first_cycle(1..=longest)?.filter(fits) else { return Ok(None) };
        alone.reset();
        let mut phases = vec![shape.clone()];
        for _ in 1..cycle.period {
            alone.step(1)?;
            phases.push(Shape::of(alone.cells())?);
        }
        Ok(Some(Orbit { cycle, phases }))
    }

    pub(crate) fn is_moving(&self) -> bool {
        self.cycle.shift != Cell::ORIGIN
    }

    /// The phase so many rounds after the first, or before it, and how far it has moved by then.
    pub(super) fn after(&self, rounds: i64) -> (&Shape, Cell) {
        let period = self.cycle.period as i64;
        let periods = rounds.div_euclid(period);
        let shift = self.cycle.shift;
        let moved = Cell { row: shift.row * periods, col: shift.col * periods };
        (&self.phases[rounds.rem_euclid(period) as usize], moved)
    }
}
