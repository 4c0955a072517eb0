//! What the statistics need to know of a round.

use anyhow::Result;

use super::vector::{Cpu, Vector};
use crate::hash::scramble;
use crate::life::cells::{Cells, CellsExt};

/// The counts of one round, or of a part of its cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::life) struct Tally {
    pub(in crate::life) population: u128,
    /// Births plus deaths.
    pub(in crate::life) changes: u128,
    /// Equal for equal cells. Unequal cells rarely share one, so a match is a lead and no proof.
    pub(in crate::life) fingerprint: u64,
}

impl Tally {
    /// The births of this round, given the population of the one before.
    pub(in crate::life) fn births(self, before: u128) -> u128 {
        (self.changes + self.population - before) / 2
    }
}

/// A [`Tally`] small enough to keep for every tile or band.
#[derive(Clone, Copy, Default)]
pub(super) struct Count {
    pub(super) population: u64,
    pub(super) changes: u64,
    pub(super) fingerprint: u64,
}

impl Count {
    #[inline(always)]
    pub(super) fn add(&mut self, part: Count) {
        self.population += part.population;
        self.changes += part.changes;
        self.fingerprint = self.fingerprint.wrapping_add(part.fingerprint);
    }

    #[inline(always)]
    pub(super) fn replace(&mut self, old: Count, new: Count) {
        self.add(new);
        self.population -= old.population;
        self.changes -= old.changes;
        self.fingerprint = self.fingerprint.wrapping_sub(old.fingerprint);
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

// A fingerprint is the sum over all strips of the bits times a key for the row times a key for the
// column. It does not depend on how the cells are split up, so an engine can take over from
// another, and a quiet region need not be summed again.

/// The part of a row's key that its place within a block of 64 rows gives.
pub(super) const ROW_KEYS: [u64; 64] = {
    let (mut keys, mut row) = ([0; 64], 0);
    while row < 64 {
        keys[row] = scramble(scramble(row as u64)) | 1;
        row += 1;
    }
    keys
};

pub(super) fn row_key(row: i64) -> u64 {
    block_row_key(row >> 6).wrapping_mul(ROW_KEYS[row as usize & 63])
}

pub(super) fn block_row_key(block_row: i64) -> u64 {
    scramble(scramble(block_row as u64) ^ 1) | 1
}

pub(super) fn block_col_key(block_col: i64) -> u64 {
    scramble(scramble(block_col as u64) ^ 2) | 1
}

pub(super) fn fingerprint(cells: &dyn Cells) -> Result<u64> {
    let mut sum: u64 = 0;
    cells.each_strip(|strip| {
        let key = row_key(strip.row).wrapping_mul(block_col_key(strip.col >> 6));
        sum = sum.wrapping_add((strip.bits ^ strip.bits >> 32).wrapping_mul(key));
    })?;
    Ok(sum)
}

/// A [`Count`] in the making, lane by lane.
#[derive(Clone, Copy)]
pub(super) struct Counter<V> {
    population: V,
    changes: V,
    fingerprint: V,
}

impl<V: Vector> Counter<V> {
    #[inline(always)]
    pub(super) fn new<C: Cpu<Vector = V>>(cpu: C) -> Counter<V> {
        Counter { population: cpu.splat(0), changes: cpu.splat(0), fingerprint: cpu.splat(0) }
    }

    #[inline(always)]
    pub(super) fn count(&mut self, before: V, after: V, keys: V) {
        self.population = self.population.add(after.count_ones());
        self.changes = self.changes.add(before.xor(after).count_ones());
        // A product forgets most of its factors' high bits, so they are folded down first.
        self.fingerprint = self.fingerprint.add(after.xor(after.upper_halves()).multiply(keys));
    }

    /// Adds what another counter has, whose keys lacked the factor `keys`.
    #[inline(always)]
    pub(super) fn merge(&mut self, other: Counter<V>, keys: V) {
        self.population = self.population.add(other.population);
        self.changes = self.changes.add(other.changes);
        self.fingerprint = self.fingerprint.add(other.fingerprint.multiply(keys));
    }

    /// `key` is the factor of the keys that all lanes share.
    #[inline(always)]
    pub(super) fn total(self, key: u64) -> Count {
        let fingerprint = self.fingerprint.sum().wrapping_mul(key);
        Count { population: self.population.sum(), changes: self.changes.sum(), fingerprint }
    }
}
