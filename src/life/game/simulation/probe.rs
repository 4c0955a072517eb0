//! Finds the period of a run that has settled, while counting only a few of its rounds.

use anyhow::Result;

use super::Simulation;
use crate::life::engine::Fingerprint;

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
