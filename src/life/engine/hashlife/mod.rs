//! Bill Gosper's HashLife: the engine for long runs on the plane.

mod future;

use anyhow::{Result, ensure};

use super::Engine;
use super::fingerprint::Fingerprint;
use super::kernel::Kernel;
use super::tally::Tally;
use crate::hash::IntMap;
use crate::life::cells::{Cells, Forest, Id, LEAF_LEVEL, Quadtree, Store};
use crate::life::geometry::Cell;
use future::Attempt;

/// Futures worked out in one call of `advance`.
pub(super) const FUEL: u32 = 4096;
/// Ids have 31 bits, and a node takes more than 64 bytes.
const MOST_MEMORY: u64 = 64 << 30;

pub(super) struct HashLife {
    kernel: Kernel,
    tree: Quadtree,
    memory: u64,
    /// Leaps are of `2^pace` rounds at most. It is lowered when a leap does not fit in memory.
    pace: u8,
    /// What the forest held after its last collection, if no leap has been finished since.
    collected: Option<u64>,
    /// What the forest held when this leap began.
    bytes_before: u64,
}

impl HashLife {
    pub(super) fn new(cells: &dyn Cells, kernel: Kernel, memory: u64) -> Result<HashLife> {
        let tree = Quadtree::of(cells, Cell::ORIGIN)?;
        // Collecting needs a little room of its own.
        let memory = memory.min(MOST_MEMORY) / 8 * 7;
        Ok(HashLife {
            kernel,
            tree,
            memory,
            pace: Quadtree::HIGHEST,
            collected: None,
            bytes_before: 0,
        })
    }

    /// Tries to play `2^pace` rounds, and returns the root as it was, at the level of the new one.
    fn leap(&mut self, pace: u8) -> Option<Id> {
        let (root, level) = (self.tree.root, self.tree.level);
        // The creatures must stay in the middle half, however fast they spread.
        while self.tree.level < level.max(pace + 1) + 1 {
            self.tree.widen();
        }
        let before = self.tree.root;
        self.tree.widen();
        let mut attempt = Attempt {
            forest: &mut self.tree.forest,
            kernel: self.kernel,
            fuel: FUEL,
            memory: self.memory,
        };
        let future = attempt.future(self.tree.root, self.tree.level, pace);
        (self.tree.root, self.tree.level) =
            future.map_or((root, level), |root| (root, self.tree.level - 1));
        future.map(|_| before)
    }

    /// Tries a leap of up to `most` rounds, and returns its rounds and the root before it.
    fn attempt(&mut self, most: u64) -> Result<Option<(u64, Id)>> {
        let pace = self.pace.min(most.ilog2() as u8);
        if let Some(before) = self.leap(pace) {
            let bytes = self.tree.forest.bytes();
            if pace == self.pace && bytes.saturating_sub(self.bytes_before) < self.memory / 8 {
                self.pace += 1;
            }
            (self.collected, self.bytes_before) = (None, bytes);
            return Ok(Some((1 << pace, before)));
        }
        if self.tree.forest.bytes() > self.memory {
            self.make_room(pace)?;
        }
        Ok(None)
    }

    fn make_room(&mut self, pace: u8) -> Result<()> {
        // A leap that had most of the memory to itself is too long.
        let is_too_long = self.collected.is_some() || self.bytes_before < self.memory / 2;
        let is_last_resort = is_too_long && pace == 0;
        self.pace = if is_too_long { pace.saturating_sub(2) } else { self.pace };
        let tree = &mut self.tree;
        tree.root = tree.forest.collect(tree.root, !is_last_resort);
        if tree.forest.bytes() > self.memory / 2 {
            tree.root = tree.forest.collect(tree.root, false);
        }
        let bytes = tree.forest.bytes();
        ensure!(
            !is_last_resort || self.collected.is_none_or(|earlier| bytes < earlier),
            "the pattern does not fit in the {} MiB that --memory allows HashLife; raise it",
            (self.memory / 7 * 8).div_ceil(1 << 20)
        );
        (self.collected, self.bytes_before) = (Some(bytes), bytes);
        Ok(())
    }
}

/// How many cells differ between two nodes.
fn differences(
    forest: &Forest,
    pair: (Id, Id),
    level: u8,
    known: &mut IntMap<(Id, Id), u128>,
) -> u128 {
    if pair.0 == pair.1 {
        return 0;
    } else if level == LEAF_LEVEL {
        let rows = forest.rows(pair.0).iter().zip(forest.rows(pair.1));
        return rows.map(|(a, b)| (a ^ b).count_ones()).sum::<u32>().into();
    } else if let Some(&count) = known.get(&pair) {
        return count;
    }
    let pairs = forest.children(pair.0).into_iter().zip(forest.children(pair.1));
    let count = pairs.map(|pair| differences(forest, pair, level - 1, known)).sum();
    known.insert(pair, count);
    count
}

impl Engine for HashLife {
    fn cells(&self) -> &dyn Cells {
        &self.tree
    }

    fn snapshot(&self) -> Result<Store> {
        Ok(Store::Tree(self.tree.compacted()))
    }

    fn set(&mut self, cell: Cell, is_alive: bool) -> Result<bool> {
        self.tree.set(cell, is_alive)
    }

    fn advance(&mut self, most: u64) -> Result<u64> {
        let rounds = self.attempt(most)?.map_or(0, |(rounds, _)| rounds);
        self.tree.tighten().map(|()| rounds)
    }

    fn advance_counting(&mut self, _: u64) -> Result<Vec<Tally>> {
        let Some((_, before)) = self.attempt(1)? else { return Ok(Vec::new()) };
        let changes = differences(
            &self.tree.forest,
            (before, self.tree.root),
            self.tree.level,
            &mut IntMap::default(),
        );
        self.tree.tighten()?;
        Ok(vec![Tally {
            population: self.tree.population()?,
            changes,
            fingerprint: Fingerprint::of(&self.tree)?,
        }])
    }
}
