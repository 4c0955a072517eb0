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
    /// The part may be a loss, which has wrapped around.
    #[inline(always)]
    pub(super) fn add(&mut self, part: Count) {
        self.population = self.population.wrapping_add(part.population);
        self.changes = self.changes.wrapping_add(part.changes);
        self.fingerprint = self.fingerprint + part.fingerprint;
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
    /// The halves of the rows, each times its key of the fingerprint.
    keyed: V,
}

impl<V: Vector> Counter<V> {
    #[inline(always)]
    pub(super) fn new<C: Cpu<Vector = V>>(cpu: C) -> Counter<V> {
        let zero = cpu.splat(0);
        Counter { population: zero, changes: zero, keyed: zero }
    }

    /// `keys` are the `ROW_KEYS` of each lane's row.
    #[inline(always)]
    pub(super) fn count(&mut self, before: V, after: V, keys: [V; 2]) {
        self.population = self.population.add(after.count_ones());
        self.changes = self.changes.add(before.xor(after).count_ones());
        let (left, right) = (after, after.shift_lanes_down(32));
        self.keyed = self.keyed.add(left.multiply(keys[0])).add(right.multiply(keys[1]));
    }

    /// The population and the changes of all lanes.
    #[inline(always)]
    pub(super) fn population_and_changes(self) -> (u64, u64) {
        // Adding up the lanes is slow, so the two small counts share one sum.
        let both = self.population.add(self.changes.shift_lanes_up(32)).sum();
        (both & u64::from(u32::MAX), both >> 32)
    }

    /// The keyed halves of all lanes, if those lie in one block.
    #[inline(always)]
    pub(super) fn keyed_sum(self) -> u64 {
        self.keyed.sum()
    }

    /// The count, if each lane is a block of its own. Lanes past the last key must be empty.
    #[inline(always)]
    pub(super) fn of_blocks(self, keys: &[Fingerprint]) -> Count {
        let sums = self.keyed.words();
        let mut fingerprint = Fingerprint::default();
        for (lane, &key) in keys.iter().take(V::LANES).enumerate() {
            fingerprint = fingerprint + Fingerprint::of_sum(sums[lane]) * key;
        }
        let (population, changes) = self.population_and_changes();
        Count { population, changes, fingerprint }
    }
}
