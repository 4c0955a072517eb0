//! Finds the period of a run that has settled, while counting only a few of its rounds.

use anyhow::Result;

use super::Engine;

const FIRST_PROBE: u64 = 120;

/// Each time the run's age doubles, watches a short stretch for a return to its first round.
pub(super) struct Probe {
    /// Rounds since the start or the last edit.
    age: u64,
    next: u64,
    pub(super) period: Option<u64>,
}

impl Probe {
    pub(super) fn new() -> Probe {
        Probe { age: 0, next: FIRST_PROBE, period: None }
    }

    pub(super) fn grow(&mut self, rounds: u64) {
        self.age = self.age.saturating_add(rounds);
    }

    /// Probes if it is time and `most` rounds are worth saving. Returns the rounds that it played.
    pub(super) fn look(&mut self, engine: &mut dyn Engine, most: u64) -> Result<u64> {
        let stretch = (self.age / 32).max(30);
        if self.period.is_some() || self.age < self.next || most < 8 * stretch {
            return Ok(0);
        }
        self.next = self.age.saturating_mul(2);
        let (mut played, mut first, mut lead) = (0, None, None);
        while played < stretch && lead.is_none() {
            for tally in engine.advance_counting(stretch - played)? {
                if *first.get_or_insert(tally.fingerprint) == tally.fingerprint && played > 0 {
                    lead.get_or_insert(played);
                }
                played += 1;
            }
        }
        let Some(period) = lead else { return Ok(played) };
        let (before, mut left) = (engine.snapshot()?, period);
        while left > 0 {
            left -= engine.advance(left)?;
        }
        self.period = before.equals(&engine.snapshot()?)?.then_some(period);
        Ok(played + period)
    }
}
