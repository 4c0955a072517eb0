//! The recursion of HashLife: the future of a square's middle, worked out once for each square.

use crate::life::cells::{Forest, Id, LEAF_LEVEL, Leaf};
use crate::life::engine::block::Block;
use crate::life::engine::kernel::{Circuit, Job, Kernel};
use crate::life::engine::vector::Cpu;

/// One attempt at a leap. It gives up when out of fuel or memory; all that it has found stays
/// noted in the forest, so the next attempt goes straight to where this one stopped.
pub(super) struct Attempt<'a> {
    pub(super) forest: &'a mut Forest,
    pub(super) kernel: Kernel,
    /// How many more futures may be worked out.
    pub(super) fuel: u32,
    pub(super) memory: u64,
}

impl Attempt<'_> {
    /// The middle of a branch after `2^pace` rounds, or as many as its level allows.
    #[inline(always)]
    pub(super) fn future(&mut self, branch: Id, level: u8, pace: u8) -> Option<Id> {
        let pace = pace.min(level - 2);
        self.forest.future(branch, pace).or_else(|| self.work_out(branch, level, pace))
    }

    fn work_out(&mut self, branch: Id, level: u8, pace: u8) -> Option<Id> {
        if self.fuel == 0 || self.forest.bytes() > self.memory {
            return None;
        }
        self.fuel -= 1;
        let children = self.forest.children(branch);
        let future = if level == LEAF_LEVEL + 1 {
            let leaves = children.map(|leaf| self.forest.rows(leaf));
            let middle = self.kernel.run(Leaves { leaves, rounds: 1 << pace });
            self.forest.leaf(&middle)
        } else {
            self.by_parts(children, level - 1, pace)?
        };
        self.forest.note_future(branch, pace, future);
        Some(future)
    }

    /// Nine overlapping squares of the children's size go forward, and then the four that their
    /// results make go forward again, or are only trimmed if the leap is shorter than that.
    #[inline(always)]
    fn by_parts(&mut self, [nw, ne, sw, se]: [Id; 4], level: u8, pace: u8) -> Option<Id> {
        let [a, b, c, d] = [nw, ne, sw, se].map(|child| self.forest.children(child));
        let mut nine = [
            nw,
            self.forest.branch([a[1], b[0], a[3], b[2]]),
            ne,
            self.forest.branch([a[2], a[3], c[0], c[1]]),
            self.forest.branch([a[3], b[2], c[1], d[0]]),
            self.forest.branch([b[2], b[3], d[0], d[1]]),
            sw,
            self.forest.branch([c[1], d[0], c[3], d[2]]),
            se,
        ];
        for square in &mut nine {
            *square = self.future(*square, level, pace)?;
        }
        let quarters =
            [0, 1, 3, 4].map(|at: usize| [nine[at], nine[at + 1], nine[at + 3], nine[at + 4]]);
        let mut four = [Id::EMPTY; 4];
        if pace == level - 1 {
            for (square, quarter) in four.iter_mut().zip(quarters) {
                *square = self.forest.branch(quarter);
            }
            for square in &mut four {
                *square = self.future(*square, level, pace)?;
            }
        } else {
            four = quarters.map(|quarter| self.middle(quarter, level - 1));
        }
        Some(self.forest.branch(four))
    }

    /// The middle of the square that four nodes of `level` make.
    fn middle(&mut self, nodes: [Id; 4], level: u8) -> Id {
        if level == LEAF_LEVEL {
            let middle = middle_of(&joined(nodes.map(|leaf| self.forest.rows(leaf))));
            return self.forest.leaf(&middle);
        }
        let inner =
            [0, 1, 2, 3].map(|quarter: usize| self.forest.children(nodes[quarter])[3 - quarter]);
        self.forest.branch(inner)
    }
}

#[inline(always)]
fn joined([nw, ne, sw, se]: [&Leaf; 4]) -> Block {
    let mut block = Block::EMPTY;
    for row in 0..32 {
        block.0[row] = u64::from(nw[row]) | u64::from(ne[row]) << 32;
        block.0[row + 32] = u64::from(sw[row]) | u64::from(se[row]) << 32;
    }
    block
}

#[inline(always)]
fn middle_of(block: &Block) -> Leaf {
    let mut leaf = [0; 32];
    for (row, word) in leaf.iter_mut().zip(&block.0[16..]) {
        *row = (word >> 16) as u32;
    }
    leaf
}

/// Plays four leaves for up to 16 rounds, by when only their middle is still exact.
struct Leaves<'a> {
    leaves: [&'a Leaf; 4],
    rounds: u32,
}

impl Job for Leaves<'_> {
    type Output = Leaf;

    #[inline(always)]
    fn run<C: Cpu>(self, cpu: C, circuit: impl Circuit<C::Vector>) -> Leaf {
        let (mut block, none) = (joined(self.leaves), &Block::EMPTY);
        for _ in 0..self.rounds {
            block = Block::next(cpu, &circuit, [[none; 3], [none, &block, none], [none; 3]]);
        }
        middle_of(&block)
    }
}
