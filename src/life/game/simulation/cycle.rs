//! The one proof that cells come back after a period, in place or further on, and the probe that
//! finds the period of a settled run while counting only a few of its rounds.

use std::ops::RangeInclusive;

use anyhow::Result;

use super::Simulation;
use crate::life::engine::Fingerprint;
use crate::life::engine::cells::{Canvas, Cells, Store};
use crate::life::rules::geometry::{Cell, Surface};
use crate::support::error::ensure;

/// One period of creatures that come back as they were.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cycle {
    /// The rounds that it takes.
    pub period: u64,
    /// How many rows and columns further on they come back. On a board it is always zero.
    pub shift: Cell,
    /// The births in one period, which are as many as the deaths.
    pub births: u128,
    /// The least and the greatest population.
    pub range: (u128, u128),
}

impl Cycle {
    /// The births and deaths of a round, on average.
    pub(crate) fn heat(self) -> f64 {
        2.0 * self.births as f64 / self.period as f64
    }
}

impl Simulation {
    /// Plays `period` rounds. If the creatures are then as they were, perhaps further on, they
    /// repeat for ever, and the cycle is returned. The cells themselves are compared.
    pub fn prove(&mut self, period: u64) -> Result<Option<Cycle>> {
        ensure!(period > 0, Invalid, "a period is at least 1 round");
        self.first_cycle(period..=period)
    }

    /// Plays until the creatures come back after one of these periods, or to the last of them.
    pub(crate) fn first_cycle(&mut self, periods: RangeInclusive<u64>) -> Result<Option<Cycle>> {
        let start = self.round;
        let before = self.snapshot()?;
        let first = self.population()?;
        let mut population = first;
        let mut births: u128 = 0;
        let mut range = (first, first);
        for period in periods {
            while self.round - start < period {
                for tally in self.count(period - (self.round - start))? {
                    births = births.saturating_add(tally.births(population));
                    population = tally.population;
                    range = (range.0.min(population), range.1.max(population));
                }
            }
            if population == first
                && let Some(shift) = shift_between(&before, &*self.snapshot()?, self.surface())?
            {
                return Ok(Some(Cycle { period, shift, births, range }));
            }
        }
        Ok(None)
    }

    /// Proves a period, and keeps the cycle if it is in place, so that it can be leapt over.
    pub(super) fn prove_in_place(&mut self, period: u64) -> Result<bool> {
        self.cycle = self.prove(period)?.filter(|cycle| cycle.shift == Cell::ORIGIN);
        Ok(self.cycle.is_some())
    }
}

/// The shift that turns one set of creatures into the other, if there is one.
fn shift_between(before: &Store, after: &Store, surface: Surface) -> Result<Option<Cell>> {
    if before.equals(after)? {
        return Ok(Some(Cell::ORIGIN));
    }
    // What has moved on a board is nearer to an edge than it was, and need not go on the same way.
    if surface != Surface::Plane {
        return Ok(None);
    }
    let (Some(from), Some(to)) = (before.bounding_box()?, after.bounding_box()?) else {
        return Ok(None);
    };
    let shift = to.corner().plus(from.corner().negated());
    let is_same = from.shifted(shift) == to && Canvas::moved(before, shift, None)?.equals(after)?;
    Ok(is_same.then_some(shift))
}

/// The age of a run at its first probe, in rounds.
const FIRST_PROBE: u64 = 120;
/// A probe watches at least this many rounds. The common periods 1, 2, 3 and 15 all fit.
const SHORTEST_STRETCH: u64 = 30;
/// Counted rounds are slow, so a longer stretch is at most this part of the rounds that are done.
const PART_OF_AGE: u64 = 32;
/// For the same reason it is at most this part of the rounds that are left.
const PART_OF_REST: u64 = 128;
/// A probe is worth its cost only if it could save this many times its own rounds.
const LEAST_SAVING: u64 = 8;

/// Each time the run's age doubles, a short stretch is watched for a return to its first round.
pub(super) struct Probe {
    /// The age at which the next stretch is due.
    next: u64,
}

impl Probe {
    pub(super) fn new() -> Probe {
        Probe { next: FIRST_PROBE }
    }
}

impl Simulation {
    /// Watches a stretch if one is due, and if the `left` rounds of the run are worth saving.
    pub(super) fn probe_for_cycle(&mut self, left: u64) -> Result<()> {
        let age = self.origin.as_ref().map_or(0, |origin| self.round - origin.round);
        let mut stretch = (age / PART_OF_AGE).min(left / PART_OF_REST).max(SHORTEST_STRETCH);
        // HashLife reaches huge ages, and counts only one round at a time.
        if self.runner.is_hashlife() {
            stretch = stretch.min(FIRST_PROBE);
        }
        let is_due =
            self.cycle.is_none() && age >= self.probe.next && left >= LEAST_SAVING * stretch;
        if !is_due || self.runner.leaps_freely() {
            return Ok(());
        }
        self.probe.next = age.saturating_mul(2);
        if let Some(period) = self.likely_period(stretch)? {
            self.prove_in_place(period)?;
        }
        Ok(())
    }

    /// Plays up to `stretch` rounds, until one has the same fingerprint as the first of them.
    fn likely_period(&mut self, stretch: u64) -> Result<Option<u64>> {
        let mut played = 0;
        let mut first: Option<Fingerprint> = None;
        while played < stretch {
            for tally in self.count(stretch - played)? {
                if first == Some(tally.fingerprint) {
                    return Ok(Some(played));
                }
                first.get_or_insert(tally.fingerprint);
                played += 1;
            }
        }
        Ok(None)
    }
}
