//! Finds the period of a run that has settled, while counting only a few of its rounds.

use anyhow::Result;

use super::Simulation;

const FIRST_PROBE: u64 = 120;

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
        let age = self.round - self.origin.as_ref().map_or(self.round, |origin| origin.round);
        // Counted rounds are slow, so they stay a small share of what is done and of what is left.
        let stretch = (age / 32).min(left / 128).max(30);
        // HashLife reaches huge ages, and counts only one round at a time.
        let stretch = if self.runner.is_hashlife() { stretch.min(FIRST_PROBE) } else { stretch };
        let is_due = self.cycle.is_none() && age >= self.probe.next && left >= 8 * stretch;
        if !is_due || self.runner.leaps_freely() {
            return Ok(());
        }
        self.probe.next = age.saturating_mul(2);
        let (mut played, mut first, mut period) = (0, None, None);
        while played < stretch && period.is_none() {
            for tally in self.count(stretch - played)? {
                if *first.get_or_insert(tally.fingerprint) == tally.fingerprint && played > 0 {
                    period.get_or_insert(played);
                }
                played += 1;
            }
        }
        if let Some(period) = period {
            self.prove_in_place(period)?;
        }
        Ok(())
    }
}
