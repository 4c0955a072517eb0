//! Steps a stack: rows of one word each, as in a tile or in four leaves of HashLife.
//!
//! Each lane holds a run of rows, one in each vector. So the rows above and below those of a vector
//! are the vectors before and after it. Only the first and the last vector need their lanes moved.

use super::kernel::{Circuit, SummedLine};
use crate::life::engine::vector::{Cpu, Vector};

/// The word that holds this row, in a stack of so many `rows`.
#[inline(always)]
pub(super) fn place(row: usize, rows: usize, lanes: usize) -> usize {
    let vectors = rows / lanes;
    row % vectors * lanes + row / vectors
}

/// A stack, a vector at a time. No vector is read after it has been written.
pub(super) trait StackRows<C: Cpu> {
    const COUNT: usize;

    fn cells(&self, cpu: C, word: usize) -> C::Vector;
    fn line(&self, cpu: C, word: usize) -> SummedLine<C::Vector>;
    fn write(&mut self, cpu: C, word: usize, next: C::Vector);
}

/// Plays one round. `beyond` has the row above the stack in its last lane, and then the row
/// below in its first. Without it, the top and bottom rows come out wrong.
#[inline(always)]
pub(super) fn step<C: Cpu, R: StackRows<C>>(
    cpu: C,
    circuit: &impl Circuit<C::Vector>,
    rows: &mut R,
    beyond: Option<[SummedLine<C::Vector>; 2]>,
) {
    let lanes = C::Vector::LANES;
    let first = rows.line(cpu, 0);
    let last = rows.line(cpu, R::COUNT - lanes);
    let [over, under] = beyond.unwrap_or([last, first]);
    let mut above = last.lanes_earlier(over);
    let mut upper = first;
    for pair in 0..R::COUNT / (2 * lanes) - 1 {
        let word = 2 * lanes * pair;
        let lower = rows.line(cpu, word + lanes);
        let below = rows.line(cpu, word + 2 * lanes);
        step_two(cpu, circuit, rows, [above, upper, lower, below], word);
        (above, upper) = (lower, below);
    }
    let below = first.lanes_later(under);
    step_two(cpu, circuit, rows, [above, upper, last, below], R::COUNT - 2 * lanes);
}

#[inline(always)]
fn step_two<C: Cpu>(
    cpu: C,
    circuit: &impl Circuit<C::Vector>,
    rows: &mut impl StackRows<C>,
    lines: [SummedLine<C::Vector>; 4],
    word: usize,
) {
    let lanes = C::Vector::LANES;
    let [upper, lower] =
        circuit.next_two(lines, [rows.cells(cpu, word), rows.cells(cpu, word + lanes)]);
    rows.write(cpu, word, upper);
    rows.write(cpu, word + lanes, lower);
}
