//! The bottom of HashLife's recursion: four leaves are played as one square of 64x64 cells.

use super::patches::Patches;
use crate::life::engine::cells::{Forest, Id, Leaf};
use crate::life::engine::kernel::{Circuit, Job, SummedLine};
use crate::life::engine::stack;
use crate::life::engine::vector::{Cpu, Vector};

/// The squares whose patches are looked up together. Those fit the first-level cache.
const SQUARES_AT_ONCE: usize = 8;
/// The steps of work that it takes to cut a square into patches, and to look them up.
const CUTTING_COST: u64 = 12;

/// Plays branches of four leaves for up to 16 rounds, by when only their middles are still exact.
pub(super) struct Leaves<'a> {
    pub(super) forest: &'a Forest,
    pub(super) batch: &'a [Id],
    pub(super) rounds: u32,
    pub(super) patches: &'a mut Patches,
    /// The middles are appended to this.
    pub(super) leaves: &'a mut Vec<Leaf>,
}

impl Job for Leaves<'_> {
    /// The work, in steps of one tile.
    type Output = u64;

    #[inline(always)]
    fn run<C: Cpu, R: Circuit<C::Vector>>(self, cpu: C, circuit: R) -> u64 {
        let Leaves { forest, batch, rounds, patches, leaves } = self;
        if R::IS_LARGE {
            let mut squares = [[0; 64]; SQUARES_AT_ONCE];
            let mut new_patches = 0;
            for branches in batch.chunks(SQUARES_AT_ONCE) {
                for (index, &branch) in branches.iter().enumerate() {
                    squares[index] = rows_of(forest, branch);
                }
                new_patches +=
                    patches.play(cpu, &circuit, &squares[..branches.len()], rounds, leaves);
            }
            // A patch has as many cells as a tile.
            let playing = R::COST * u64::from(rounds.min(8)) * new_patches as u64;
            return CUTTING_COST * batch.len() as u64 + playing;
        }
        for &branch in batch {
            let mut rows = rows_of(forest, branch);
            // In the last eight rounds, only rows within eight of the middle can reach it.
            if rounds > 8 {
                Slab::<64>::play(cpu, &circuit, &mut rows, rounds - 8);
            }
            Slab::<48>::play(cpu, &circuit, &mut rows[8..], rounds.min(8));
            let mut middle = [0; 32];
            for row in 0..32 {
                middle[row] = (rows[16 + row] >> 16) as u32;
            }
            leaves.push(middle);
        }
        // With no neighbours to look after, a square plays a round in about the time of one tile.
        R::COST * u64::from(rounds) * batch.len() as u64
    }
}

#[inline(always)]
fn rows_of(forest: &Forest, branch: Id) -> [u64; 64] {
    let [nw, ne, sw, se] = forest.children(branch);
    let mut rows = [0; 64];
    for (top, west, east) in [(0, nw, ne), (32, sw, se)] {
        let (west, east) = (forest.rows(west), forest.rows(east));
        for row in 0..32 {
            rows[top + row] = u64::from(west[row]) | u64::from(east[row]) << 32;
        }
    }
    rows
}

/// The middle of the square that four leaves make.
#[inline]
pub(super) fn middle_of(forest: &Forest, [nw, ne, sw, se]: [Id; 4]) -> Leaf {
    let mut middle = [0; 32];
    for (to, from, west, east) in [(0, 16, nw, ne), (16, 0, sw, se)] {
        let (west, east) = (forest.rows(west), forest.rows(east));
        for row in 0..16 {
            middle[to + row] = west[from + row] >> 16 | east[from + row] << 16;
        }
    }
    middle
}

/// A [stack] of rows of 64 cells that have nothing to their west and east.
#[repr(align(64))]
pub(super) struct Slab<const ROWS: usize>([u64; ROWS]);

impl<const ROWS: usize> Slab<ROWS> {
    /// Plays rows that are in plain order. One more on each side goes stale in each round.
    #[inline(always)]
    pub(super) fn play<C: Cpu>(
        cpu: C,
        circuit: &impl Circuit<C::Vector>,
        rows: &mut [u64],
        rounds: u32,
    ) {
        let rows = &mut rows[..ROWS];
        let lanes = C::Vector::LANES;
        let mut square = Slab([0; ROWS]);
        let vectors = ROWS / lanes;
        for vector in 0..vectors {
            for lane in 0..lanes {
                square.0[vector * lanes + lane] = rows[lane * vectors + vector];
            }
        }
        for _ in 0..rounds {
            stack::step(cpu, circuit, &mut square, None);
        }
        for vector in 0..vectors {
            for lane in 0..lanes {
                rows[lane * vectors + vector] = square.0[vector * lanes + lane];
            }
        }
    }
}

impl<C: Cpu, const ROWS: usize> stack::StackRows<C> for Slab<ROWS> {
    const COUNT: usize = ROWS;

    #[inline(always)]
    fn cells(&self, cpu: C, word: usize) -> C::Vector {
        cpu.load(&self.0[word..])
    }

    #[inline(always)]
    fn line(&self, cpu: C, word: usize) -> SummedLine<C::Vector> {
        SummedLine::alone(cpu.load(&self.0[word..]))
    }

    #[inline(always)]
    fn write(&mut self, _: C, word: usize, next: C::Vector) {
        next.store(&mut self.0[word..]);
    }
}
