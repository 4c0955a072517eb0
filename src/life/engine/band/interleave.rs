//! An order of cells in which most neighbours to the west and east need no shift.
//!
//! Four vectors make a group, and each lane of the group holds 256 cells of a row. Cell `x` of them
//! is bit `x / 4` in vector `x % 4`. So the neighbours of a whole vector are the vectors beside it.
//! Only the west of the first and the east of the last take a shift.

use crate::life::engine::vector::{Cpu, Vector};

/// The vectors of a group.
pub(super) const GROUP: usize = 4;

/// Puts one group of plain words in this order.
#[inline(always)]
pub(super) fn interleave<C: Cpu>(cpu: C, from: &[u64], to: &mut [u64]) {
    let lanes = C::Vector::LANES;
    let (from, to) = (&from[..GROUP * lanes], &mut to[..GROUP * lanes]);
    // First each lane gets its four words, one in each vector.
    let mut vectors = [cpu.splat(0); GROUP];
    for (index, vector) in vectors.iter_mut().enumerate() {
        let mut gathered = [0; 8];
        for lane in 0..lanes {
            gathered[lane] = from[GROUP * lane + index];
        }
        *vector = cpu.load(&gathered);
    }
    for bits in [32, 16, 8, 4, 2, 1] {
        exchange(cpu, &mut vectors, bits);
    }
    for (index, vector) in vectors.into_iter().enumerate() {
        vector.store(&mut to[index * lanes..]);
    }
}

/// Undoes [`interleave`].
#[inline(always)]
pub(super) fn deinterleave<C: Cpu>(cpu: C, from: &[u64], to: &mut [u64]) {
    let lanes = C::Vector::LANES;
    let (from, to) = (&from[..GROUP * lanes], &mut to[..GROUP * lanes]);
    let mut vectors = [cpu.splat(0); GROUP];
    for (index, vector) in vectors.iter_mut().enumerate() {
        *vector = cpu.load(&from[index * lanes..]);
    }
    for bits in [1, 2, 4, 8, 16, 32] {
        exchange(cpu, &mut vectors, bits);
    }
    for (index, vector) in vectors.into_iter().enumerate() {
        let scattered = vector.words();
        for lane in 0..lanes {
            to[GROUP * lane + index] = scattered[lane];
        }
    }
}

/// Cuts the words into runs of `bits`, and swaps one vector's odd runs with another's even runs.
///
/// Write a cell's place in binary: two digits for its vector, then six for its bit. This swaps one
/// of the two with one of the six. All six swaps, from the highest, rotate the digits by two.
#[inline(always)]
fn exchange<C: Cpu>(cpu: C, vectors: &mut [C::Vector; GROUP], bits: i32) {
    let even_runs = cpu.splat(u64::MAX / ((1 << bits) + 1));
    let pairs = if matches!(bits, 32 | 8 | 2) { [(0, 2), (1, 3)] } else { [(0, 1), (2, 3)] };
    for (one, other) in pairs {
        let difference = vectors[one].shift_lanes_down(bits).xor(vectors[other]).and(even_runs);
        vectors[one] = vectors[one].xor(difference.shift_lanes_up(bits));
        vectors[other] = vectors[other].xor(difference);
    }
}
