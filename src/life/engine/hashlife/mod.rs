//! Bill Gosper's HashLife: the engine for long runs on the plane.

mod future;
mod leaves;
mod patches;

use std::ops::RangeInclusive;

use anyhow::Result;
use future::{LeapAttempt, Scratch};
use patches::Patches;

use super::fingerprint::Fingerprint;
use super::kernel::Kernel;
use super::tally::Tally;
use super::{Engine, EngineKind, Work};
use crate::life::engine::cells::{Cells, Forest, Futures, Id, LEAF_LEVEL, Quadtree, Store};
use crate::life::engine::memory::{Headroom, OutOfMemory};
use crate::life::rules::geometry::Cell;
use crate::support::hash::IntMap;

/// The work of one call of `advance`, in steps of one tile. It starts small, so that a short trial
/// can be judged. It grows, since each call has to find its way back to where the last one stopped.
const FUEL: RangeInclusive<u64> = 4096..=2_000_000;
/// The bytes of a forest that garbage collection gets through in one step of work.
const BYTES_COLLECTED_A_STEP: u64 = 64;
/// More memory could overflow the ids: they have 31 bits, and a node takes more than 32 bytes.
const MOST_MEMORY: u64 = 64 << 30;

pub(super) struct HashLife {
    kernel: Kernel,
    tree: Quadtree,
    scratch: Scratch,
    patches: Patches,
    memory: u64,
    /// The error for a pattern that does not fit in it.
    shortage: OutOfMemory,
    /// No leap has more than `2^log2_longest_leap` rounds. It falls when a leap does not fit in memory.
    log2_longest_leap: u8,
    has_shortened_leaps: bool,
    /// What the forest held after its last collection, if no leap has been finished since.
    collected: Option<u64>,
    /// What the forest held when this leap began.
    bytes_before: u64,
    headroom: Headroom,
    work: Work,
}

impl HashLife {
    pub(super) fn new(cells: &dyn Cells, kernel: Kernel, memory: u64) -> Result<HashLife> {
        let tree = Quadtree::of(cells, Cell::ORIGIN)?;
        let memory = memory.min(MOST_MEMORY);
        Ok(HashLife {
            kernel,
            tree,
            scratch: Scratch::default(),
            // Collecting needs a little room of its own, which the patches use in between.
            patches: Patches::new(memory / 8),
            memory: memory / 8 * 7,
            shortage: OutOfMemory::HashLife(memory),
            log2_longest_leap: Quadtree::HIGHEST,
            has_shortened_leaps: false,
            collected: None,
            bytes_before: 0,
            headroom: Headroom::default(),
            work: Work::default(),
        })
    }

    /// Tries to play `2^log2_rounds` rounds, and returns the root as it was, at the level of the new one.
    fn leap(&mut self, log2_rounds: u8) -> Option<Id> {
        let root = self.tree.root;
        let level = self.tree.level;
        // The creatures must stay in the middle half, however fast they spread.
        while self.tree.level < level.max(log2_rounds + 1) + 1 {
            self.tree.widen();
        }
        let before = self.tree.root;
        self.tree.widen();
        let mut attempt = LeapAttempt {
            forest: &mut self.tree.forest,
            scratch: &mut self.scratch,
            patches: &mut self.patches,
            kernel: &self.kernel,
            work: Work::default(),
            fuel: (self.work.steps / 4).clamp(*FUEL.start(), *FUEL.end()),
            memory: self.memory.min(self.headroom.granted()),
        };
        let future = attempt.future(self.tree.root, self.tree.level, log2_rounds);
        self.work += attempt.work;
        match future {
            Some(middle) => {
                self.tree.root = middle;
                self.tree.level -= 1;
                Some(before)
            }
            None => {
                self.tree.root = root;
                self.tree.level = level;
                None
            }
        }
    }

    /// Tries a leap of up to `most` rounds, and returns its rounds and the root before it.
    ///
    /// The short leaps of a run come first. Each visits the whole pattern, which tends to grow.
    fn attempt(&mut self, most: u64) -> Result<Option<(u64, Id)>> {
        let log2_rounds = self.log2_longest_leap.min(most.trailing_zeros() as u8);
        let bytes = self.tree.forest.bytes();
        if bytes <= self.memory && self.headroom.check(bytes).is_err() {
            // The system gives less than was allowed, so garbage is collected from here on.
            self.memory = self.headroom.granted();
            self.shortage = OutOfMemory::System;
        }
        if let Some(before) = self.leap(log2_rounds) {
            let bytes = self.tree.forest.bytes();
            let took_little_memory = bytes.saturating_sub(self.bytes_before) < self.memory / 8;
            if log2_rounds == self.log2_longest_leap && took_little_memory {
                self.log2_longest_leap += 1;
            }
            self.collected = None;
            self.bytes_before = bytes;
            return Ok(Some((1 << log2_rounds, before)));
        }
        if self.tree.forest.bytes() > self.memory {
            self.make_room(log2_rounds)?;
        }
        Ok(None)
    }

    /// Collects garbage after a leap has run out of memory. Fails if not even one round can fit.
    fn make_room(&mut self, log2_rounds: u8) -> Result<()> {
        // A leap that had most of the memory to itself is too long.
        let is_too_long = self.collected.is_some() || self.bytes_before < self.memory / 2;
        let is_last_resort = is_too_long && log2_rounds == 0;
        if is_too_long {
            // The next leaps are a quarter as long.
            self.log2_longest_leap = log2_rounds.saturating_sub(2);
            self.has_shortened_leaps = true;
        }
        self.patches.forget();
        let tree = &mut self.tree;
        self.work.steps += tree.forest.bytes() / BYTES_COLLECTED_A_STEP;
        let futures = if is_last_resort { Futures::Drop } else { Futures::Keep };
        tree.root = tree.forest.collect(tree.root, futures);
        if tree.forest.bytes() > self.memory / 2 {
            tree.root = tree.forest.collect(tree.root, Futures::Drop);
        }
        let bytes = tree.forest.bytes();
        if is_last_resort && self.collected.is_some_and(|earlier| bytes >= earlier) {
            return Err(self.shortage.into());
        }
        self.collected = Some(bytes);
        self.bytes_before = bytes;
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
    fn kind(&self) -> EngineKind {
        EngineKind::HashLife
    }

    fn leaps_freely(&self) -> bool {
        !self.has_shortened_leaps
    }

    fn work(&self) -> Work {
        self.work
    }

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
