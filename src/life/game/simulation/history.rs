//! Finds the very round in which a run repeats or dies out. The rounds so far are remembered by
//! their fingerprints, and earlier ones are played again where their cells are needed.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use anyhow::Result;

use super::{Cycle, Pulse, Simulation};
use crate::life::engine::cells::Store;
use crate::life::engine::{Fingerprint, Tally};
use crate::support::hash::IntMap;

/// The most rounds that are remembered, in about 35 MB.
const MOST_ROUNDS: usize = 1 << 20;

/// When full, it forgets every other round and remembers half as often from then on. A repeat is
/// then noticed when a remembered round comes back: late, but with its true period.
pub(super) struct History {
    first: u64,
    /// Every so many rounds after the first are remembered.
    stride: u64,
    capacity: usize,
    /// The first round with each fingerprint.
    seen: IntMap<Fingerprint, u64>,
    /// The later rounds that share one by chance.
    twins: Vec<(Fingerprint, u64)>,
}

impl History {
    pub(super) fn new(round: u64, fingerprint: Fingerprint) -> History {
        History {
            first: round,
            stride: 1,
            capacity: MOST_ROUNDS,
            seen: IntMap::from_iter([(fingerprint, round)]),
            twins: Vec::new(),
        }
    }

    /// No repeat is noticed later than this, in a run of so many rounds.
    pub(super) fn delay(rounds: u64) -> u64 {
        // Thinning leaves half of the entries, so the stride is at most `2 * rounds / MOST_ROUNDS`.
        // A repeat is less than a stride late, and twice that is a safe bound.
        rounds / (MOST_ROUNDS as u64 / 4)
    }

    /// Remembers a round, and returns the earlier ones that it may be a repeat of.
    pub(super) fn add(&mut self, round: u64, fingerprint: Fingerprint) -> Vec<u64> {
        if self.seen.len() >= self.capacity {
            self.stride *= 2;
            self.seen.retain(|_, round| (*round - self.first).is_multiple_of(self.stride));
        }
        let is_remembered = (round - self.first).is_multiple_of(self.stride);
        let twins = self.twins.iter().filter(|twin| twin.0 == fingerprint);
        let mut suspects: Vec<u64> = twins.map(|twin| twin.1).collect();
        match self.seen.entry(fingerprint) {
            Entry::Occupied(first) => {
                suspects.push(*first.get());
                self.twins.extend(is_remembered.then_some((fingerprint, round)));
            }
            Entry::Vacant(place) if is_remembered => {
                place.insert(round);
            }
            Entry::Vacant(_) => {}
        }
        suspects
    }
}

/// The cells of one round.
#[derive(Clone)]
pub(super) struct Moment {
    pub(super) round: u64,
    pub(super) cells: Arc<Store>,
}

impl Simulation {
    /// Another simulation, at an earlier round since the last edit.
    pub(crate) fn replay(&mut self, round: u64) -> Result<Simulation> {
        let mut replay = Simulation::at(self.origin()?, &self.runner);
        replay.step(round - replay.round)?;
        Ok(replay)
    }

    /// Like [`Simulation::count`], but it stops at the first round that is empty or a repeat.
    pub(crate) fn count_until_stable(&mut self, most: u64) -> Result<Vec<Tally>> {
        if self.history.is_none() && self.cycle.is_none() {
            self.history = Some(History::new(self.round, Fingerprint::of(self.cells())?));
        }
        let mut round = self.round;
        let mut tallies = self.count(most)?;
        for done in 1..=tallies.len() {
            let tally = tallies[done - 1];
            round += 1;
            if tally.population == 0 || self.stop_if_repeat(round, tally.fingerprint)? {
                self.round = round;
                tallies.truncate(done);
                break;
            }
        }
        Ok(tallies)
    }

    /// Remembers a round that has been counted, and goes back to it if it repeats an earlier one.
    fn stop_if_repeat(&mut self, round: u64, fingerprint: Fingerprint) -> Result<bool> {
        let Some(history) = &mut self.history else { return Ok(false) };
        // Different cells can have the same fingerprint, so each match is proved by playing it again.
        for earlier in history.add(round, fingerprint) {
            let mut replay = self.replay(earlier)?;
            if replay.prove_in_place(round - earlier)? {
                // This runner may be some rounds ahead by now; the one that made the proof is not.
                self.runner = replay.runner;
                self.cycle = replay.cycle;
                self.history = None;
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The first round of a cycle, asked for in the round in which its repeat was noticed.
    pub(crate) fn first_round_of(&mut self, cycle: Cycle) -> Result<u64> {
        let mut inside = self.round - cycle.period;
        let origin = self.origin()?.round;
        let mut earliest = inside.saturating_sub(History::delay(self.round - origin)).max(origin);
        // This is a binary search: `inside` is in the cycle, and no round before `earliest` is.
        while earliest < inside {
            let middle = earliest.midpoint(inside);
            if self.replay(middle)?.prove_in_place(cycle.period)? {
                inside = middle;
            } else {
                earliest = middle + 1;
            }
        }
        Ok(inside)
    }

    /// Like [`Simulation::step_with_pulse`], but it stops in the round in which all die.
    /// Returns the population.
    pub(crate) fn step_while_alive(&mut self, rounds: u64, pulse: Pulse<'_>) -> Result<u128> {
        let alive = self.round;
        self.step_with_pulse(rounds, pulse)?;
        let population = self.population()?;
        if rounds > 1 && population == 0 {
            self.round = self.first_empty_round(alive, self.round)?;
        }
        Ok(population)
    }

    /// Searches between a round that has creatures and a later one that has none.
    fn first_empty_round(&mut self, alive: u64, mut empty: u64) -> Result<u64> {
        let mut alive = Moment { round: alive, cells: self.replay(alive)?.snapshot()? };
        let mut leap: u64 = 1;
        while empty - alive.round > 1 {
            let mut trial = Simulation::at(alive.clone(), &self.runner);
            trial.step(leap.min((empty - alive.round) / 2))?;
            if trial.population()? == 0 {
                empty = trial.round;
            } else {
                alive = Moment { round: trial.round, cells: trial.snapshot()? };
                leap = leap.saturating_mul(2);
            }
        }
        Ok(empty)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Lines;
    use crate::life::engine::Tuning;
    use crate::life::formats::read::Reader;

    #[test]
    fn a_full_history_stays_bounded_and_still_finds_the_true_period() {
        let lead_in = 1001;
        let period = 333;
        let fingerprint =
            |round: u64| if round < lead_in { round } else { lead_in + (round - lead_in) % period };
        let mut history = History { capacity: 16, ..History::new(0, 0.into()) };
        let found = (1..5000).find_map(|round| {
            assert!(history.seen.len() <= 16);
            history
                .add(round, fingerprint(round).into())
                .first()
                .map(|&earlier| (round, round - earlier))
        });
        assert_eq!(found, Some((1024 + period, period)));
    }

    #[test]
    fn a_fingerprint_that_matches_by_chance_is_no_repeat() -> Result<()> {
        let world = Reader::default().read(&mut Lines::new(&b"...\n***\n...\n"[..]))?.world;
        let mut blinker = Simulation::new(world, Tuning::default())?;
        let fingerprint = Fingerprint::of(blinker.cells())?;
        blinker.history = Some(History::new(0, fingerprint));
        assert!(!blinker.stop_if_repeat(1, fingerprint)?);
        assert!(blinker.stop_if_repeat(2, fingerprint)?);
        assert_eq!(blinker.cycle.map(|cycle| cycle.period), Some(2));
        Ok(())
    }
}
