//! Plays rows of 64 cells that have nothing to their west and east.

use crate::life::engine::kernel::{Circuit, Line};
use crate::life::engine::stack;
use crate::life::engine::vector::{Cpu, Vector};

/// A [stack] of such rows.
#[repr(align(64))]
pub(super) struct Square<const ROWS: usize>([u64; ROWS]);

impl<const ROWS: usize> Square<ROWS> {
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
        let mut square = Square([0; ROWS]);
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
