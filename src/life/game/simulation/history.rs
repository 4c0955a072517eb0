//! Remembers the rounds so far by their fingerprints, to notice a repeat.

use std::collections::BTreeSet;

use crate::life::engine::Fingerprint;

/// The most rounds that are remembered, in about 30 MB.
const MOST_ROUNDS: usize = 1 << 20;

/// When full, it forgets every other round and remembers half as often from then on. A repeat is
/// then noticed when a remembered round comes back: late, but with its true period.
pub(super) struct History {
    first: u64,
    /// Every so many rounds after the first are remembered.
    stride: u64,
    capacity: usize,
    seen: BTreeSet<(Fingerprint, u64)>,
}

impl History {
    pub(super) fn new(round: u64, fingerprint: Fingerprint) -> History {
        History {
            first: round,
            stride: 1,
            capacity: MOST_ROUNDS,
            seen: BTreeSet::from([(fingerprint, round)]),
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
        let alike = self.seen.range((fingerprint, 0)..=(fingerprint, u64::MAX));
        let suspects = alike.map(|&(_, round)| round).collect();
        if self.seen.len() >= self.capacity {
            self.stride *= 2;
            self.seen.retain(|&(_, round)| (round - self.first).is_multiple_of(self.stride));
        }
        if (round - self.first).is_multiple_of(self.stride) {
            self.seen.insert((fingerprint, round));
        }
        suspects
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
}
