//! The recursion of HashLife: the future of a square's middle, worked out once for each square.
//!
//! Most of its time would go to waiting for memory. So it works on a batch of squares at each level,
//! and takes each step for all of them together, which lets their waits overlap.

use std::ops::Range;

use super::leaves::{Leaves, middle_of};
use super::patches::Patches;
use crate::life::engine::Work;
use crate::life::engine::cells::{Forest, Id, LEAF_LEVEL, Leaf};
use crate::life::engine::kernel::Kernel;

/// The most squares of one level that are worked out together.
const BATCH: usize = 256;
/// The steps of work that the lookups for one future count as.
const FUTURE_COST: u64 = 8;
/// The further steps for a batch, however small it is.
const BATCH_COST: u64 = 8;
/// The steps for storing a leaf that is new.
const NEW_LEAF_COST: u64 = 10;

/// Buffers that are kept from one attempt to the next, to save allocations.
#[derive(Default)]
pub(super) struct Scratch {
    /// The squares of each level on the way down, one list after another.
    squares: Vec<Id>,
    /// The places in `squares` of those whose futures were not known.
    waiting: Vec<u32>,
    /// The batch of each level.
    batches: Vec<Vec<Id>>,
    /// What is about to be looked up.
    branches: Vec<[Id; 4]>,
    leaves: Vec<Leaf>,
    found: Vec<Id>,
}

/// One attempt at a leap. It gives up when out of fuel or memory; all that it has found stays
/// noted in the forest, so the next attempt soon reaches where this one stopped.
pub(super) struct LeapAttempt<'a> {
    pub(super) forest: &'a mut Forest,
    pub(super) scratch: &'a mut Scratch,
    pub(super) patches: &'a mut Patches,
    pub(super) kernel: &'a Kernel,
    pub(super) work: Work,
    /// The most steps of work that may be done.
    pub(super) fuel: u64,
    pub(super) memory: u64,
}

impl LeapAttempt<'_> {
    /// The middle of a branch after `2^log2_rounds` rounds, or as many as its level allows.
    pub(super) fn future(&mut self, branch: Id, level: u8, log2_rounds: u8) -> Option<Id> {
        self.scratch.squares.clear();
        self.scratch.waiting.clear();
        let levels = self.scratch.batches.len().max(usize::from(level) + 1);
        self.scratch.batches.resize_with(levels, Vec::new);
        self.scratch.squares.push(branch);
        self.go_forward(0, level, log2_rounds)?;
        self.scratch.squares.pop()
    }

    /// Replaces each square from `first` on with its future.
    fn go_forward(&mut self, first: usize, level: u8, log2_rounds: u8) -> Option<()> {
        // The middle of a square is exact for as many rounds as a quarter of its side.
        let log2_rounds = log2_rounds.min(level - 2);
        let start = self.scratch.waiting.len();
        self.replace_known(first, log2_rounds);
        let end = self.scratch.waiting.len();
        for from in (start..end).step_by(BATCH) {
            let waiting = from..end.min(from + BATCH);
            let mut batch = std::mem::take(&mut self.scratch.batches[usize::from(level)]);
            self.pick_unknown(waiting.clone(), log2_rounds, &mut batch);
            let outcome = self.work_out(&batch, level, log2_rounds);
            self.scratch.batches[usize::from(level)] = batch;
            outcome?;
            for &at in &self.scratch.waiting[waiting] {
                let square = &mut self.scratch.squares[at as usize];
                *square =
                    self.forest.future(*square, log2_rounds).expect("the future is known by now");
            }
        }
        self.scratch.waiting.truncate(start);
        Some(())
    }

    /// Replaces the squares whose futures are known, and notes the places of the others.
    /// The processor cannot predict which are known, so the loop has no branch on that.
    #[inline(always)]
    fn replace_known(&mut self, first: usize, log2_rounds: u8) {
        let Scratch { squares, waiting, .. } = &mut *self.scratch;
        let mut count = waiting.len();
        waiting.resize(count + squares.len() - first, 0);
        for (at, square) in squares.iter_mut().enumerate().skip(first) {
            let future = self.forest.future(*square, log2_rounds);
            *square = std::hint::select_unpredictable(
                future.is_some(),
                future.unwrap_or_default(),
                *square,
            );
            waiting[count] = at as u32;
            count += usize::from(future.is_none());
        }
        waiting.truncate(count);
    }

    /// The different squares, among some that are waiting, whose futures are still unknown.
    #[inline(always)]
    fn pick_unknown(&mut self, waiting: Range<usize>, log2_rounds: u8, batch: &mut Vec<Id>) {
        batch.resize(waiting.len(), Id::EMPTY);
        let mut count = 0;
        for &at in &self.scratch.waiting[waiting] {
            let square = self.scratch.squares[at as usize];
            let is_unknown = self.forest.future(square, log2_rounds).is_none();
            batch[count] = square;
            // A square that is marked is in the batch already.
            let was_marked = self.forest.mark(square, is_unknown);
            count += usize::from(is_unknown & !was_marked);
        }
        batch.truncate(count);
        for &square in batch.iter() {
            self.forest.mark(square, false);
        }
    }

    /// Notes the futures of a batch in the forest. `None` if the fuel or the memory runs out.
    fn work_out(&mut self, batch: &[Id], level: u8, log2_rounds: u8) -> Option<()> {
        if self.work.steps >= self.fuel || self.forest.bytes() > self.memory {
            return None;
        }
        for &branch in batch {
            self.forest.prefetch(&self.forest.children(branch), level - 1);
        }
        let first = self.scratch.squares.len();
        if level == LEAF_LEVEL + 1 {
            let Scratch { leaves, squares, .. } = &mut *self.scratch;
            leaves.clear();
            self.work.steps += self.kernel.run(Leaves {
                forest: self.forest,
                batch,
                rounds: 1 << log2_rounds,
                patches: self.patches,
                leaves,
            });
            let known = self.forest.leaf_count();
            self.forest.look_up_leaves(leaves, squares);
            self.work.leaves += batch.len() as u64;
            let new_leaves = self.forest.leaf_count() - known;
            self.work.new_leaves += new_leaves;
            self.work.steps += new_leaves * NEW_LEAF_COST;
        } else {
            self.by_parts(batch, level - 1, log2_rounds)?;
        }
        for (&branch, future) in batch.iter().zip(self.scratch.squares.drain(first..)) {
            self.forest.note_future(branch, log2_rounds, future);
        }
        self.work.steps += BATCH_COST + batch.len() as u64 * FUTURE_COST;
        Some(())
    }

    /// Appends the futures of branches whose children are of `level`.
    ///
    /// Nine overlapping squares of the children's size go forward, and then the four that their
    /// results make go forward again, or are only trimmed if the leap is shorter than that.
    fn by_parts(&mut self, batch: &[Id], level: u8, log2_rounds: u8) -> Option<()> {
        let first = self.scratch.squares.len();
        self.append_nine_squares(batch);
        self.go_forward(first, level, log2_rounds)?;

        let Scratch { squares, branches, .. } = &mut *self.scratch;
        branches.clear();
        for nine in squares[first..].as_chunks::<9>().0 {
            let quarter = |at: usize| [nine[at], nine[at + 1], nine[at + 3], nine[at + 4]];
            branches.extend_from_slice(&[quarter(0), quarter(1), quarter(3), quarter(4)]);
        }
        squares.truncate(first);
        if log2_rounds == level - 1 {
            self.forest.look_up_branches(branches, squares);
            self.go_forward(first, level, log2_rounds)?;
        } else {
            self.append_middles(level - 1);
        }

        let Scratch { squares, branches, .. } = &mut *self.scratch;
        branches.clear();
        branches.extend_from_slice(squares[first..].as_chunks::<4>().0);
        squares.truncate(first);
        self.forest.look_up_branches(branches, squares);
        Some(())
    }

    /// The four children of each branch, and the five squares between them, in reading order.
    fn append_nine_squares(&mut self, batch: &[Id]) {
        let forest = &mut *self.forest;
        let Scratch { squares, branches, found, .. } = &mut *self.scratch;
        branches.clear();
        for &branch in batch {
            let [nw, ne, sw, se] = forest.children(branch);
            let (a, b) = (forest.children(nw), forest.children(ne));
            let (c, d) = (forest.children(sw), forest.children(se));
            // These are the squares to the north, to the west, in the middle, to the east and to the south.
            branches.extend_from_slice(&[
                [a[1], b[0], a[3], b[2]],
                [a[2], a[3], c[0], c[1]],
                [a[3], b[2], c[1], d[0]],
                [b[2], b[3], d[0], d[1]],
                [c[1], d[0], c[3], d[2]],
            ]);
        }
        found.clear();
        forest.look_up_branches(branches, found);
        for (&branch, &[north, west, middle, east, south]) in batch.iter().zip(found.as_chunks().0)
        {
            let [nw, ne, sw, se] = forest.children(branch);
            squares.extend_from_slice(&[nw, north, ne, west, middle, east, sw, south, se]);
        }
    }

    /// The middle of each square in `branches`, whose four nodes are of `level`.
    fn append_middles(&mut self, level: u8) {
        let forest = &mut *self.forest;
        let Scratch { squares, branches, leaves, .. } = &mut *self.scratch;
        forest.prefetch(branches.as_flattened(), level);
        if level == LEAF_LEVEL {
            leaves.clear();
            leaves.extend(branches.iter().map(|&four| middle_of(forest, four)));
            forest.look_up_leaves(leaves, squares);
        } else {
            for nodes in branches.iter_mut() {
                for (quarter, node) in nodes.iter_mut().enumerate() {
                    // The child in the opposite quarter is the one that touches the middle.
                    *node = forest.children(*node)[3 - quarter];
                }
            }
            forest.look_up_branches(branches, squares);
        }
    }
}
