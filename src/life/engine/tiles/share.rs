//! Each tile's part of the statistics, so that a sleeping tile need not be counted again.

use super::tile::{Bitmap, ROWS};
use crate::life::engine::fingerprint::{Fingerprint, FingerprintChange, ROW_KEYS};
use crate::life::engine::tally::{Count, Counter};
use crate::life::engine::vector::{Cpu, Vector};

/// The tiles in a block of the fingerprint, from top to bottom.
const TILES_A_BLOCK: usize = 64 / ROWS;

/// The fingerprint's keys for each tile of a block, in the order of a tile's words.
pub(super) struct TileKeys([[Bitmap; 2]; TILES_A_BLOCK]);

impl TileKeys {
    pub(super) fn new(words: &[usize; ROWS]) -> TileKeys {
        let mut keys = [const { [Bitmap::EMPTY; 2] }; TILES_A_BLOCK];
        for row in 0..64 {
            for (half, of_rows) in ROW_KEYS.iter().enumerate() {
                keys[row / ROWS][half].0[words[row % ROWS]] = of_rows[row];
            }
        }
        TileKeys(keys)
    }
}

/// A tile's part of the tally, in even and odd rounds.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct TileShare {
    block_key: Fingerprint,
    keyed_sums: [u64; 2],
    populations: [u16; 2],
    /// One count serves both rounds, since a tile that sleeps changes back by just as much.
    changes: u16,
    place_in_block: u8,
}

impl TileShare {
    /// The share of an empty tile that begins in this row, in the block with this key.
    pub(super) fn new(block_key: Fingerprint, top: i64) -> TileShare {
        let place_in_block = (top as usize % 64 / ROWS) as u8;
        TileShare { block_key, place_in_block, ..TileShare::default() }
    }

    pub(super) fn clear(&mut self) {
        let TileShare { block_key, place_in_block, .. } = *self;
        *self = TileShare { block_key, place_in_block, ..TileShare::default() };
    }
}

/// Counts the tiles of an even or an odd round anew, and adds up how their shares change.
pub(super) struct Recount<'a> {
    keys: &'a TileKeys,
    parity: usize,
    population: i64,
    changes: i64,
    fingerprint: FingerprintChange,
}

impl Recount<'_> {
    pub(super) fn new(keys: &TileKeys, parity: usize) -> Recount<'_> {
        let fingerprint = FingerprintChange::default();
        Recount { keys, parity, population: 0, changes: 0, fingerprint }
    }

    #[inline(always)]
    pub(super) fn add<C: Cpu>(
        &mut self,
        cpu: C,
        before: &Bitmap,
        after: &Bitmap,
        share: &mut TileShare,
    ) {
        let [left, right] = &self.keys.0[usize::from(share.place_in_block) % TILES_A_BLOCK];
        let mut counter = Counter::new(cpu);
        for word in (0..ROWS).step_by(C::Vector::LANES) {
            let keys = [cpu.load(&left.0[word..]), cpu.load(&right.0[word..])];
            counter.count(cpu.load(&before.0[word..]), cpu.load(&after.0[word..]), keys);
        }
        let (population, changes) = counter.population_and_changes();
        let keyed_sum = counter.keyed_sum();
        let parity = self.parity % 2;
        self.population += population as i64 - i64::from(share.populations[parity]);
        self.changes += changes as i64 - i64::from(share.changes);
        self.fingerprint.add(share.block_key, share.keyed_sums[parity], keyed_sum);
        share.populations[parity] = population as u16;
        share.changes = changes as u16;
        share.keyed_sums[parity] = keyed_sum;
    }

    /// What is to be added to the totals.
    pub(super) fn finish(self) -> Count {
        Count {
            population: self.population as u64,
            changes: self.changes as u64,
            fingerprint: self.fingerprint.total(),
        }
    }
}
