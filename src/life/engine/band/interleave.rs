//! An order of cells in which most neighbours to the west and east need no shift.
//!
//! Four or eight vectors make a group. With four, each lane of the group holds 256 cells of a row,
//! and cell `x` of them is bit `x / 4` in vector `x % 4`. So the neighbours of a whole vector are the
//! vectors beside it. Only the west of the first and the east of the last take a shift.
//!
//! A group of one vector is in plain order.

use crate::life::engine::kernel::Circuit;
use crate::life::engine::vector::{Cpu, MOST_LANES, Vector};

/// Whether this order can gain anything. It cannot with AVX-512, whose shifts are cheap, or with a
/// large circuit, in which the shifts hardly count.
#[inline(always)]
pub(super) const fn may_interleave<C: Cpu, R: Circuit<C::Vector>>() -> bool {
    !C::Vector::HAS_TERNARY && !R::IS_LARGE
}

/// Puts a group of so many vectors of plain words in this order.
#[inline(always)]
pub(super) fn interleave<C: Cpu>(cpu: C, vectors: usize, from: &[u64], to: &mut [u64]) {
    match vectors {
        8 => interleave_group::<C, 8>(cpu, from, to),
        4 => interleave_group::<C, 4>(cpu, from, to),
        _ => cpu.load(from).store(to),
    }
}

/// Undoes [`interleave`].
#[inline(always)]
pub(super) fn deinterleave<C: Cpu>(cpu: C, vectors: usize, from: &[u64], to: &mut [u64]) {
    match vectors {
        8 => deinterleave_group::<C, 8>(cpu, from, to),
        4 => deinterleave_group::<C, 4>(cpu, from, to),
        _ => cpu.load(from).store(to),
    }
}

#[inline(always)]
fn interleave_group<C: Cpu, const VECTORS: usize>(cpu: C, from: &[u64], to: &mut [u64]) {
    let lanes = C::Vector::LANES;
    let (from, to) = (&from[..VECTORS * lanes], &mut to[..VECTORS * lanes]);
    // First each lane gets its words, one in each vector.
    let mut vectors = [cpu.splat(0); VECTORS];
    for (index, vector) in vectors.iter_mut().enumerate() {
        let mut gathered = [0; MOST_LANES];
        for lane in 0..lanes {
            gathered[lane] = from[VECTORS * lane + index];
        }
        *vector = cpu.load(&gathered);
    }
    // The calls are written out, so that each shift is a constant.
    exchange(cpu, &mut vectors, 5);
    exchange(cpu, &mut vectors, 4);
    exchange(cpu, &mut vectors, 3);
    exchange(cpu, &mut vectors, 2);
    exchange(cpu, &mut vectors, 1);
    exchange(cpu, &mut vectors, 0);
    for (index, vector) in vectors.into_iter().enumerate() {
        vector.store(&mut to[index * lanes..]);
    }
}

#[inline(always)]
fn deinterleave_group<C: Cpu, const VECTORS: usize>(cpu: C, from: &[u64], to: &mut [u64]) {
    let lanes = C::Vector::LANES;
    let (from, to) = (&from[..VECTORS * lanes], &mut to[..VECTORS * lanes]);
    let mut vectors = [cpu.splat(0); VECTORS];
    for (index, vector) in vectors.iter_mut().enumerate() {
        *vector = cpu.load(&from[index * lanes..]);
    }
    exchange(cpu, &mut vectors, 0);
    exchange(cpu, &mut vectors, 1);
    exchange(cpu, &mut vectors, 2);
    exchange(cpu, &mut vectors, 3);
    exchange(cpu, &mut vectors, 4);
    exchange(cpu, &mut vectors, 5);
    for (index, vector) in vectors.into_iter().enumerate() {
        let scattered = vector.words();
        for lane in 0..lanes {
            to[VECTORS * lane + index] = scattered[lane];
        }
    }
}

/// Write a cell's place in binary: two or three digits for its vector, then six for its bit. This
/// swaps one `digit` of the six with one of the vector's. All six swaps, from the highest, rotate
/// the digits so that the lowest ones name the vector.
#[inline(always)]
fn exchange<C: Cpu, const VECTORS: usize>(cpu: C, vectors: &mut [C::Vector; VECTORS], digit: u32) {
    let run = 1 << digit;
    let apart = 1 << (digit % VECTORS.ilog2());
    // One vector's odd runs of bits change places with another's even runs.
    // The division gives a mask of the even runs: 0x5555... for runs of 1, 0x3333... for runs of 2.
    let even_runs = cpu.splat(u64::MAX / ((1 << run) + 1));
    for one in 0..VECTORS {
        if one & apart == 0 {
            let other = one + apart;
            let difference = vectors[one].shift_lanes_down(run).xor(vectors[other]).and(even_runs);
            vectors[one] = vectors[one].xor(difference.shift_lanes_up(run));
            vectors[other] = vectors[other].xor(difference);
        }
    }
}
