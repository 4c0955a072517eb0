//! The bottom of HashLife's recursion: four leaves are played as one square of 64x64 cells.

use super::awake;
use crate::life::cells::{Forest, Id, Leaf};
use crate::life::engine::kernel::{Circuit, Job, Line};
use crate::life::engine::stack;
use crate::life::engine::vector::{Cpu, Vector};

/// A [stack] of rows, with nothing to their west and east.
#[repr(align(64))]
struct Square<const ROWS: usize>([u64; ROWS]);

/// Plays branches of four leaves for up to 16 rounds, by when only their middles are still exact.
pub(super) struct Leaves<'a> {
    pub(super) forest: &'a Forest,
    pub(super) batch: &'a [Id],
    pub(super) rounds: u32,
    /// Takes the middles.
    pub(super) leaves: &'a mut Vec<Leaf>,
}

impl Job for Leaves<'_> {
    type Output = ();

    #[inline(always)]
    fn run<C: Cpu, R: Circuit<C::Vector>>(self, cpu: C, circuit: R) {
        let forest = self.forest;
        for &branch in self.batch {
            let [nw, ne, sw, se] = forest.children(branch);
            let mut rows = [0; 64];
            for (top, west, east) in [(0, nw, ne), (32, sw, se)] {
                let (west, east) = (forest.rows(west), forest.rows(east));
                for row in 0..32 {
                    rows[top + row] = u64::from(west[row]) | u64::from(east[row]) << 32;
                }
            }
            if R::IS_LARGE {
                awake::play(cpu, &circuit, &mut rows, self.rounds);
            } else {
                // In the last eight rounds, only rows within eight of the middle can reach it.
                if self.rounds > 8 {
                    Square::<64>::play(cpu, &circuit, &mut rows, self.rounds - 8);
                }
                Square::<48>::play(cpu, &circuit, &mut rows[8..], self.rounds.min(8));
            }
            let mut middle = [0; 32];
            for row in 0..32 {
                middle[row] = (rows[16 + row] >> 16) as u32;
            }
            self.leaves.push(middle);
        }
    }
}

impl<const ROWS: usize> Square<ROWS> {
    /// Plays rows that are in plain order. One more on each side goes stale in each round.
    #[inline(always)]
    fn play<C: Cpu>(cpu: C, circuit: &impl Circuit<C::Vector>, rows: &mut [u64], rounds: u32) {
        let (rows, lanes) = (&mut rows[..ROWS], C::Vector::LANES);
        let (mut square, vectors) = (Square([0; ROWS]), ROWS / lanes);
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

impl<C: Cpu, const ROWS: usize> stack::Rows<C> for Square<ROWS> {
    const COUNT: usize = ROWS;

    #[inline(always)]
    fn cells(&self, cpu: C, word: usize) -> C::Vector {
        cpu.load(&self.0[word..])
    }

    #[inline(always)]
    fn line(&self, cpu: C, word: usize) -> Line<C::Vector> {
        Line::alone(cpu.load(&self.0[word..]))
    }

    #[inline(always)]
    fn write(&mut self, _: C, word: usize, next: C::Vector) {
        next.store(&mut self.0[word..]);
    }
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
