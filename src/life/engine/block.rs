//! Steps 64x64 cells: a tile of the sparse engine, or four leaves of HashLife.

use super::kernel::{Circuit, Line};
use super::vector::{Cpu, Vector};

/// One word a row. The lanes of a vector are then consecutive rows.
#[derive(Clone)]
#[repr(align(64))]
pub(super) struct Block(pub(super) [u64; 64]);

impl Block {
    pub(super) const EMPTY: Block = Block([0; 64]);

    /// The next round of the middle one of three rows of three blocks.
    #[inline(always)]
    pub(super) fn next<C: Cpu>(
        cpu: C,
        circuit: &impl Circuit<C::Vector>,
        around: [[&Block; 3]; 3],
    ) -> Block {
        let lanes = C::Vector::LANES;
        let mut next = Block::EMPTY;
        let (mut before, mut level) = (line(cpu, around[0], 64 - lanes), line(cpu, around[1], 0));
        for step in 0..64 / lanes {
            let row = step * lanes;
            let after = if row + lanes < 64 {
                line(cpu, around[1], row + lanes)
            } else {
                line(cpu, around[2], 0)
            };
            let above = Line {
                ones: level.ones.lanes_earlier(before.ones),
                twos: level.twos.lanes_earlier(before.twos),
            };
            let below = Line {
                ones: level.ones.lanes_later(after.ones),
                twos: level.twos.lanes_later(after.twos),
            };
            circuit
                .next([above, level, below], cpu.load(&around[1][1].0[row..]))
                .store(&mut next.0[row..]);
            (before, level) = (level, after);
        }
        next
    }
}

#[inline(always)]
fn line<C: Cpu>(cpu: C, [west, middle, east]: [&Block; 3], row: usize) -> Line<C::Vector> {
    Line::new(cpu.load(&west.0[row..]), cpu.load(&middle.0[row..]), cpu.load(&east.0[row..]))
}
