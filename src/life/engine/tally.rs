//! What the statistics need to know of a round.

use super::fingerprint::Fingerprint;
use crate::life::engine::vector::{Cpu, Vector};

/// The counts of one round, or of a part of its cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub(crate) population: u128,
    /// Births plus deaths.
    pub(crate) changes: u128,
    pub(crate) fingerprint: Fingerprint,
}

impl Tally {
    /// The births of this round, given the population of the one before.
    pub(crate) fn births(self, before: u128) -> u128 {
        // The changes are births plus deaths, and the rise is births minus deaths.
        (self.changes + self.population - before) / 2
    }
}

/// A [`Tally`] small enough to keep for every tile or band.
#[derive(Clone, Copy, Default)]
pub(super) struct Count {
    pub(super) population: u64,
    pub(super) changes: u64,
    pub(super) fingerprint: Fingerprint,
}

impl Count {
    #[inline(always)]
    pub(super) fn add(&mut self, part: Count) {
        self.population += part.population;
        self.changes += part.changes;
        self.fingerprint = self.fingerprint + part.fingerprint;
    }

    #[inline(always)]
    pub(super) fn replace(&mut self, old: Count, new: Count) {
        self.add(new);
        self.population -= old.population;
        self.changes -= old.changes;
        self.fingerprint = self.fingerprint - old.fingerprint;
    }
}

impl From<Count> for Tally {
    fn from(count: Count) -> Tally {
        Tally {
            population: count.population.into(),
            changes: count.changes.into(),
            fingerprint: count.fingerprint,
        }
    }
}

/// Adds up a [`Count`], lane by lane. A lane takes at most the 64 rows of one block.
#[derive(Clone, Copy)]
pub(super) struct Counter<V> {
    population: V,
    changes: V,
    /// The fingerprint's sums with the low digits of the keys, and with the high ones.
    low: V,
    high: V,
}

impl<V: Vector> Counter<V> {
    #[inline(always)]
    pub(super) fn new<C: Cpu<Vector = V>>(cpu: C) -> Counter<V> {
        let zero = cpu.splat(0);
        Counter { population: zero, changes: zero, low: zero, high: zero }
    }

    /// `digits` are the `KEY_DIGITS` of each lane's row.
    #[inline(always)]
    pub(super) fn count(&mut self, before: V, after: V, digits: [V; 4]) {
        self.population = self.population.add(after.count_ones());
        self.changes = self.changes.add(before.xor(after).count_ones());
        let (left, right) = (after, after.shift_lanes_down(32));
        self.low = self.low.add(left.multiply(digits[0])).add(right.multiply(digits[2]));
        self.high = self.high.add(left.multiply(digits[1])).add(right.multiply(digits[3]));
    }

    /// The count, if all lanes lie in the block with this key.
    #[inline(always)]
    pub(super) fn of_block(self, key: Fingerprint) -> Count {
        let fingerprint = Fingerprint::from_digits(self.low.sum(), self.high.sum()) * key;
        self.with_fingerprint(fingerprint)
    }

    /// The count, if each lane is a block of its own. Lanes past the last key must be empty.
    #[inline(always)]
    pub(super) fn of_blocks(self, keys: &[Fingerprint]) -> Count {
        let (low, high) = (self.low.words(), self.high.words());
        let mut fingerprint = Fingerprint::default();
        for (lane, &key) in keys.iter().take(V::LANES).enumerate() {
            fingerprint = fingerprint + Fingerprint::from_digits(low[lane], high[lane]) * key;
        }
        self.with_fingerprint(fingerprint)
    }

    #[inline(always)]
    fn with_fingerprint(self, fingerprint: Fingerprint) -> Count {
        // Adding up the lanes is slow, so the two small counts share one sum.
        let both = self.population.add(self.changes.shift_lanes_up(32)).sum();
        Count { population: both & u64::from(u32::MAX), changes: both >> 32, fingerprint }
    }
}
