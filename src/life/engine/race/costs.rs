//! What the work of the two engines costs, in steps. The figures come from timing Golly's patterns.

use crate::life::engine::cells::{NodeCounts, Quadtree};
use crate::life::engine::{Errand, Load};

/// The steps for moving the cells of one tile into a tree.
pub(super) const TO_TREE_COST: u64 = 12;
/// The steps for making a tile and its neighbours, and for learning whether they sleep.
pub(super) const TO_TILES_COST: u64 = 40;
/// The steps for a round of one tile under a large circuit.
const LARGE_CIRCUIT_TILE_COST: u64 = 3;
/// So many awake tiles overflow the cache, and each such number makes every tile wait a step longer.
const TILES_IN_CACHE: u64 = 8192;
/// The most steps that a tile waits for memory.
const LONGEST_WAIT: u64 = 2;
/// The steps for a round of the tiles in which none is awake.
const IDLE_COST: u64 = 3;
/// The steps for each different node of a tree, when its population is counted.
pub(super) const POPULATION_COST: u64 = 2;
/// The steps for each different node of a tree, when a round's statistics are worked out.
pub(super) const STATISTICS_COST: u64 = 14;

/// A tree of fewer tiles is quickly laid out.
const FEWEST_TILES_FOR_A_HEAD_START: u64 = 4096;
/// With statistics, HashLife begins only if there are this many tiles, and so many for each node.
const COUNTED_HEAD_START: (u64, u64) = (1 << 15, 16);

/// The tiles' steps for one round.
pub(super) fn tile_rate(
    Load { awake, tiles }: Load,
    errand: Errand,
    is_circuit_large: bool,
) -> u64 {
    let playing = if is_circuit_large { LARGE_CIRCUIT_TILE_COST } else { 1 };
    let waiting = (awake / TILES_IN_CACHE).min(LONGEST_WAIT);
    // Without statistics, every tile is visited for the population at a stop.
    let counting = if errand.is_counted { awake / 2 } else { tiles / 2 / errand.stride };
    awake.saturating_mul(playing + waiting).saturating_add(IDLE_COST + counting)
}

/// The size of HashLife's tree.
#[derive(Clone, Copy, Default)]
pub(in crate::life::engine) struct TreeSize {
    /// About how many tiles would hold its creatures.
    pub(in crate::life::engine) tiles: u64,
    /// Its different nodes.
    pub(in crate::life::engine) nodes: u64,
    /// Whether a good part of its leaves are alike, as they are not in a soup.
    has_repeats: bool,
}

impl TreeSize {
    pub(in crate::life::engine) fn of(tree: &Quadtree) -> TreeSize {
        let NodeCounts { leaves, different_leaves, different_branches } = tree.node_counts();
        let leaves = u64::try_from(leaves).unwrap_or(u64::MAX);
        TreeSize {
            // A leaf has 32 rows, and a tile has 16.
            tiles: leaves.saturating_mul(2),
            nodes: different_leaves + different_branches,
            has_repeats: leaves - different_leaves > different_leaves / 4,
        }
    }

    /// Whether HashLife should play the first rounds.
    pub(in crate::life::engine) fn suits_hashlife(self, is_counted: bool) -> bool {
        let (fewest_tiles, tiles_a_node) = COUNTED_HEAD_START;
        if is_counted {
            self.tiles > fewest_tiles.max(tiles_a_node * self.nodes)
        } else {
            self.tiles > FEWEST_TILES_FOR_A_HEAD_START && self.has_repeats
        }
    }
}
