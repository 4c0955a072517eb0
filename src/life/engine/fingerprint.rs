//! A number that stands for a set of creatures, so that a repeat can be looked up.
//!
//! Each half of a strip is a 32-bit number. It is multiplied by a key for its place within a block
//! of 64x64 cells, and by `DOWN^block row * ACROSS^block column`. The fingerprint is the sum of
//! these products, modulo a prime.
//!
//! - A sum does not depend on how the cells are split up. So all engines agree, and a quiet region
//!   need not be summed again.
//! - Powers let a quadtree work out the share of a node once, wherever the node stands.
//! - Modulo a prime no bit is lost in a product. Two different boards differ by a polynomial in the
//!   keys that is not zero. At worst one choice of keys in 2^25 confuses them, and usually far fewer.

use std::ops::{Add, Mul};

use anyhow::Result;

use crate::Size;
use crate::life::engine::cells::{Cells, CellsExt, Id, LEAF_LEVEL, Quadtree};
use crate::life::rules::geometry::Cell;
use crate::support::hash::{IntMap, scramble};

/// A Mersenne prime, so that a remainder takes only a shift and an addition. Two remainders still
/// add up within a word.
const PRIME: u64 = (1 << PRIME_BITS) - 1;
const PRIME_BITS: u32 = 61;

/// A block is 2^6 cells a side, so it is the node of a quadtree just above the leaves.
const BLOCK_LEVEL: u8 = LEAF_LEVEL + 1;

/// A key has this many bits. The 128 halves of a block then add up to less than 2^64, so vectors
/// can sum them without a remainder.
const KEY_BITS: u32 = 25;

/// The keys of the left halves of a block's rows, and those of the right halves.
pub(super) const ROW_KEYS: [[u64; 64]; 2] = {
    let mut keys = [[0; 64]; 2];
    let mut index = 0;
    while index < 2 * 64 {
        keys[index / 64][index % 64] = scramble(scramble(index as u64)) >> (64 - KEY_BITS);
        index += 1;
    }
    keys
};

// The factors for one block down and one block across. They are arbitrary numbers below the prime.
const DOWN: Base = Base::new(0x0B1F_6C3A_95D2_E847);
const ACROSS: Base = Base::new(0x1637_A4E9_0C58_B2DF);

/// Equal for equal cells. Unequal cells could share one, so a match must still be checked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Fingerprint(u64);

impl Fingerprint {
    const ONE: Fingerprint = Fingerprint(1);

    pub(crate) fn of(cells: &dyn Cells) -> Result<Fingerprint> {
        if let Some(tree) = cells.quadtree() {
            return Ok(Fingerprint::of_tree(tree));
        }
        // Strips come in reading order, so only one row of blocks is open at a time.
        let mut open: IntMap<Cell, Fingerprint> = IntMap::default();
        let mut total = Fingerprint::default();
        let mut open_row = 0;
        let mut close = |open: &mut IntMap<Cell, Fingerprint>| {
            for (place, sum) in std::mem::take(open) {
                total = total + sum * Fingerprint::block_key(place);
            }
        };
        cells.each_strip(|strip| {
            let place = Cell { row: strip.row >> BLOCK_LEVEL, col: strip.col >> BLOCK_LEVEL };
            if std::mem::replace(&mut open_row, place.row) != place.row {
                close(&mut open);
            }
            let sum = open.entry(place).or_default();
            *sum = *sum + Fingerprint::within_block(strip.row as usize & 63, strip.bits);
        })?;
        close(&mut open);
        Ok(total)
    }

    /// The factor for a block, whose place is counted in blocks.
    pub(super) fn block_key(place: Cell) -> Fingerprint {
        DOWN.power(place.row) * ACROSS.power(place.col)
    }

    /// The share of some rows of a block, from the sum of their halves times their keys.
    #[inline(always)]
    pub(super) fn of_sum(sum: u64) -> Fingerprint {
        Fingerprint::reduce(sum.into())
    }

    fn within_block(row: usize, bits: u64) -> Fingerprint {
        let (left, right) = (bits & u64::from(u32::MAX), bits >> 32);
        Fingerprint::of_sum(left * ROW_KEYS[0][row] + right * ROW_KEYS[1][row])
    }

    fn of_tree(tree: &Quadtree) -> Fingerprint {
        // Half of the tree's side, in blocks.
        let half: i64 = 1 << (tree.level - (BLOCK_LEVEL + 1));
        let share = Fingerprint::of_node(tree, tree.root, tree.level, &mut IntMap::default());
        share * Fingerprint::block_key(Cell { row: -half, col: -half })
    }

    /// The share of a node that begins at row 1, column 0. Every node begins in such a row.
    fn of_node(
        tree: &Quadtree,
        node: Id,
        level: u8,
        known: &mut IntMap<Id, Fingerprint>,
    ) -> Fingerprint {
        if node == Id::EMPTY {
            return Fingerprint::default();
        } else if let Some(&share) = known.get(&node) {
            return share;
        }
        let children = tree.forest.children(node);
        let share = if level == BLOCK_LEVEL {
            let bits = |row: usize| {
                let half = |side: usize| tree.forest.rows(children[row / 32 * 2 + side])[row % 32];
                u64::from(half(0)) | u64::from(half(1)) << 32
            };
            // The node begins in row 1, so its last row is the first one of the block below.
            let last_row = Fingerprint::within_block(0, bits(63)) * DOWN.forward;
            (0..63)
                .map(|row| Fingerprint::within_block(row + 1, bits(row)))
                .fold(last_row, Add::add)
        } else {
            let half: i64 = 1 << (level - (BLOCK_LEVEL + 1));
            let (down, across) = (DOWN.power(half), ACROSS.power(half));
            let [north_west, north_east, south_west, south_east] =
                children.map(|child| Fingerprint::of_node(tree, child, level - 1, known));
            north_west + north_east * across + (south_west + south_east * across) * down
        };
        known.insert(node, share);
        share
    }

    /// The remainder of a `value` below 2^122. Since 2^61 leaves a remainder of 1, the bits from 61
    /// up are shifted down and added to the rest.
    #[inline(always)]
    const fn reduce(value: u128) -> Fingerprint {
        let folded = (value as u64 & PRIME) + (value >> PRIME_BITS) as u64;
        Fingerprint(if folded >= PRIME { folded - PRIME } else { folded })
    }

    #[inline(always)]
    const fn times(self, other: Fingerprint) -> Fingerprint {
        Fingerprint::reduce(self.0 as u128 * other.0 as u128)
    }

    const fn power(self, mut exponent: u64) -> Fingerprint {
        let mut result = Fingerprint::ONE;
        let mut square = self;
        while exponent > 0 {
            if exponent % 2 == 1 {
                result = result.times(square);
            }
            square = square.times(square);
            exponent /= 2;
        }
        result
    }
}

impl Add for Fingerprint {
    type Output = Fingerprint;

    #[inline(always)]
    fn add(self, other: Fingerprint) -> Fingerprint {
        Fingerprint::reduce((self.0 + other.0).into())
    }
}

impl Mul for Fingerprint {
    type Output = Fingerprint;

    #[inline(always)]
    fn mul(self, other: Fingerprint) -> Fingerprint {
        self.times(other)
    }
}

/// Adds up how the shares of many tiles change, and takes the remainder only once.
#[derive(Default)]
pub(super) struct FingerprintChange(u128);

impl FingerprintChange {
    /// In the block with this key, a sum over at most 16 rows has gone from `old` to `new`.
    #[inline(always)]
    pub(super) fn add(&mut self, key: Fingerprint, old: u64, new: u64) {
        // Such a sum is less than twice the prime, so this difference is not negative.
        let product = u128::from(2 * PRIME - old + new) * u128::from(key.0);
        self.0 += u128::from((product as u64 & PRIME) + (product >> PRIME_BITS) as u64);
    }

    pub(super) fn total(&self) -> Fingerprint {
        Fingerprint::reduce(self.0)
    }
}

/// The two factors of [`Fingerprint::block_key`], for every block of a board.
pub(super) struct BlockKeys {
    pub(super) rows: Vec<Fingerprint>,
    pub(super) cols: Vec<Fingerprint>,
}

impl BlockKeys {
    pub(super) fn new(size: Size) -> BlockKeys {
        let powers = |base: Base, side: u32| {
            (0..side.div_ceil(64).into()).map(|block| base.power(block)).collect()
        };
        BlockKeys { rows: powers(DOWN, size.rows), cols: powers(ACROSS, size.cols) }
    }
}

/// The factor for one block along an axis, and its inverse for one block back.
struct Base {
    forward: Fingerprint,
    backward: Fingerprint,
}

impl Base {
    const fn new(value: u64) -> Base {
        // By Fermat's little theorem, this power is the inverse.
        Base { forward: Fingerprint(value), backward: Fingerprint(value).power(PRIME - 2) }
    }

    fn power(&self, blocks: i64) -> Fingerprint {
        (if blocks < 0 { self.backward } else { self.forward }).power(blocks.unsigned_abs())
    }
}

#[cfg(test)]
impl From<u64> for Fingerprint {
    fn from(value: u64) -> Fingerprint {
        Fingerprint::reduce(value.into())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::sync::Arc;

    use super::*;
    use crate::Seed;
    use crate::life::engine::cells::{Scatter, Store, Strip};
    use crate::life::engine::{EngineKind, Runner, Simd, Tuning};
    use crate::life::game::world::Scattering;
    use crate::life::rules::Rule;
    use crate::life::rules::geometry::Surface;

    #[test]
    fn every_engine_counts_the_fingerprint_of_its_cells() -> Result<()> {
        let size = Size { rows: 150, cols: 700 };
        let soup = Arc::new(Store::Board(Scattering::default().fill(size, Seed(1))?));
        let engines = [
            (EngineKind::Dense, Surface::Torus(size)),
            (EngineKind::Dense, Surface::Board(size)),
            (EngineKind::Tiles, Surface::Board(size)),
            (EngineKind::Tiles, Surface::Plane),
            (EngineKind::HashLife, Surface::Plane),
        ];
        for (engine, surface) in engines {
            for &simd in Simd::ALL.iter().filter(|simd| simd.is_available()) {
                let tuning = Tuning { engine, simd, ..Tuning::default() };
                let mut runner = Runner::new(soup.clone(), surface, Rule::CONWAY, tuning)?;
                runner.is_counting = true;
                let mut rounds = 0;
                while rounds < 5 {
                    let Some(tally) = runner.count(1, 1)?.pop() else { continue };
                    let listed = Store::listed(runner.cells())?;
                    assert_eq!(tally.fingerprint, Fingerprint::of(&listed)?, "{engine} {simd}");
                    rounds += 1;
                }
            }
        }
        Ok(())
    }

    #[test]
    fn no_two_places_of_a_pair_of_creatures_share_a_fingerprint() -> Result<()> {
        let mut seen = BTreeSet::new();
        for (row, col) in (-70..70).flat_map(|row| (-70..70).map(move |col| (row, col))) {
            for gap in [1, 32, 64] {
                let pair = [col, col + gap].map(|col| Strip::of(Cell { row, col }));
                assert!(seen.insert(Fingerprint::of(&Scatter::new(pair.to_vec()))?));
            }
        }
        Ok(())
    }
}
