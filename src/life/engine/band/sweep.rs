//! Plays one round on some rows of a column.
//!
//! It sweeps down one vector of the column at a time, so that each line's sums are worked out once
//! and serve three rows from registers.

use crate::life::engine::kernel::{Circuit, SummedLine};
use crate::life::engine::vector::{Cpu, Vector};

/// The rows of one turn of the loop. With four, no line has to move to another register.
pub(super) const UNROLLED_ROWS: usize = 4;

/// The same rows of three columns that stand side by side.
#[derive(Clone, Copy)]
pub(super) struct ThreeColumns<'a> {
    pub(super) west: &'a [u64],
    pub(super) own: &'a [u64],
    pub(super) east: &'a [u64],
}

/// Plays a column that is `VECTORS` wide: one plain vector, or an interleaved group.
/// `from` has one row more than `to` above, and one below.
#[inline(always)]
pub(super) fn column<C: Cpu, const VECTORS: usize>(
    cpu: C,
    circuit: &impl Circuit<C::Vector>,
    from: ThreeColumns<'_>,
    to: &mut [u64],
) {
    // The outer vectors get loops of their own, so that the inner ones test nothing.
    sweep::<C, VECTORS>(cpu, circuit, 0, from, to);
    if VECTORS > 1 {
        for index in 1..VECTORS - 1 {
            sweep::<C, VECTORS>(cpu, circuit, index, from, to);
        }
        sweep::<C, VECTORS>(cpu, circuit, VECTORS - 1, from, to);
    }
}

/// Plays vector `index` of a column.
#[inline(always)]
fn sweep<C: Cpu, const VECTORS: usize>(
    cpu: C,
    circuit: &impl Circuit<C::Vector>,
    index: usize,
    mut from: ThreeColumns<'_>,
    mut to: &mut [u64],
) {
    let width = VECTORS * C::Vector::LANES;
    let at = index * C::Vector::LANES;
    let mut above = from.line::<C, VECTORS>(cpu, index, 0);
    let mut upper = from.line::<C, VECTORS>(cpu, index, 1);
    while from.own.len() >= (UNROLLED_ROWS + 2) * width {
        let (results, rest) = to.split_at_mut(UNROLLED_ROWS * width);
        for row in [0, 2] {
            let lower = from.line::<C, VECTORS>(cpu, index, row + 2);
            let below = from.line::<C, VECTORS>(cpu, index, row + 3);
            let cells = &from.own[(row + 1) * width + at..];
            let cells = [cpu.load(cells), cpu.load(&cells[width..])];
            let [first, second] = circuit.next_two([above, upper, lower, below], cells);
            first.store(&mut results[row * width + at..]);
            second.store(&mut results[(row + 1) * width + at..]);
            (above, upper) = (lower, below);
        }
        from = from.after(UNROLLED_ROWS * width);
        to = rest;
    }
    for result in to.chunks_exact_mut(width) {
        let lower = from.line::<C, VECTORS>(cpu, index, 2);
        let next = circuit.next([above, upper, lower], cpu.load(&from.own[width + at..]));
        next.store(&mut result[at..]);
        (above, upper) = (upper, lower);
        from = from.after(width);
    }
}

impl ThreeColumns<'_> {
    #[inline(always)]
    fn after(self, words: usize) -> Self {
        ThreeColumns {
            west: &self.west[words..],
            own: &self.own[words..],
            east: &self.east[words..],
        }
    }

    /// The line of vector `index` in a row.
    #[inline(always)]
    fn line<C: Cpu, const VECTORS: usize>(
        self,
        cpu: C,
        index: usize,
        row: usize,
    ) -> SummedLine<C::Vector> {
        let lanes = C::Vector::LANES;
        let first = row * VECTORS * lanes;
        let at = first + index * lanes;
        let last = first + (VECTORS - 1) * lanes;
        let west = if index == 0 {
            let cells = cpu.load(&self.own[last..]);
            cells.shift_up(cells.lanes_earlier(cpu.load(&self.west[last..])))
        } else {
            cpu.load(&self.own[at - lanes..])
        };
        let east = if index == VECTORS - 1 {
            let cells = cpu.load(&self.own[first..]);
            cells.shift_down(cells.lanes_later(cpu.load(&self.east[first..])))
        } else {
            cpu.load(&self.own[at + lanes..])
        };
        SummedLine::new(west, cpu.load(&self.own[at..]), east)
    }
}
