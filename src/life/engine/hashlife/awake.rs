//! Plays a square of 64x64 cells in only those rows that can change. That pays with a large circuit.
//!
//! As with tiles, a row whose surroundings are as they were two rounds ago keeps its older round.

use crate::life::cells::low_bits;
use crate::life::engine::kernel::{Circuit, Line};
use crate::life::engine::vector::{Cpu, Vector};

/// The pairs of rows in the square, and a pair before it and a vector after it that are spare.
const PAIRS: usize = 1 + 32 + 8;

/// One round. Pair `p` has the rows `2p - 2` and `2p - 1`, so whole vectors lie above and below each other.
struct Sheet {
    even: [u64; PAIRS],
    odd: [u64; PAIRS],
}

/// Plays up to 16 rounds. Only the middle 32x32 cells come out right.
#[inline(always)]
pub(super) fn play<C: Cpu>(
    cpu: C,
    circuit: &impl Circuit<C::Vector>,
    rows: &mut [u64; 64],
    rounds: u32,
) {
    let mut sheets = [const { Sheet { even: [0; PAIRS], odd: [0; PAIRS] } }; 2];
    let [mut from, mut to] = sheets.each_mut();
    let (seen, mut occupied) = (near_middle(rounds), 0);
    for pair in 0..32 {
        (from.even[pair + 1], from.odd[pair + 1]) = (rows[2 * pair], rows[2 * pair + 1]);
    }
    for (row, cells) in rows.iter().enumerate() {
        occupied |= u64::from(cells & seen != 0) << row;
    }
    // Sets of rows have a bit for each.
    let mut stirred = occupied;
    for round in 1..=rounds {
        let needed = near_middle(rounds - round);
        let mut awake = (stirred << 1 | stirred | stirred >> 1) & needed;
        // Round 0 did not come from the empty sheet before it, so its rows cannot sleep in round 2.
        stirred = if round == 1 { occupied } else { 0 };
        while awake != 0 {
            let first = awake.trailing_zeros() / 2 * 2;
            awake &= u64::MAX << (2 * C::Vector::LANES) << first;
            stirred |= step(cpu, circuit, from, to, first as usize / 2 + 1, needed) << first;
        }
        (from, to) = (to, from);
    }
    for pair in 8..24 {
        (rows[2 * pair], rows[2 * pair + 1]) = (from.even[pair + 1], from.odd[pair + 1]);
    }
}

/// A bit for each row or column that can reach the middle in so many rounds.
#[inline(always)]
fn near_middle(rounds: u32) -> u64 {
    low_bits(48 + rounds) & !low_bits(16 - rounds)
}

/// Plays a vector of pairs. Returns the rows in which some `columns` differ from two rounds before.
#[inline(always)]
fn step<C: Cpu>(
    cpu: C,
    circuit: &impl Circuit<C::Vector>,
    from: &Sheet,
    to: &mut Sheet,
    pair: usize,
    columns: u64,
) -> u64 {
    let (upper, lower) = (cpu.load(&from.even[pair..]), cpu.load(&from.odd[pair..]));
    let (above, below) = (cpu.load(&from.odd[pair - 1..]), cpu.load(&from.even[pair + 1..]));
    let lines = [Line::alone(above), Line::alone(upper), Line::alone(lower), Line::alone(below)];
    let [upper, lower] = circuit.next_two(lines, [upper, lower]);
    let even = replace(cpu, &mut to.even[pair..], upper, columns);
    let odd = replace(cpu, &mut to.odd[pair..], lower, columns);
    even | odd << 1
}

/// Stores some rows, and returns every other bit for those that have changed.
#[inline(always)]
fn replace<C: Cpu>(cpu: C, words: &mut [u64], rows: C::Vector, columns: u64) -> u64 {
    let halves = cpu.load(words).xor(rows).and(cpu.splat(columns)).nonzero_halves();
    rows.store(words);
    u64::from((halves | halves >> 1) & 0x5555)
}
