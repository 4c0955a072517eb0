//! Plays two rounds in the slots of a dish that are awake.
//!
//! A visit takes four vectors of rows from one panel, starting at any slot. With AVX2 that is 32
//! rows of 32 cells, of which the middle 28 by 28 are still right after two rounds.

use std::mem::take;

use super::slot_set::{PANELS, SlotSet, WIDTH, WORDS};
use super::{Dish, Grid, MARGIN, MOST_HALVES};
use crate::life::engine::kernel::{Circuit, Job, SummedLine};
use crate::life::engine::vector::{Cpu, Vector};

/// The bits of a panel's own columns, and those of them that a neighbour sees.
const OWN: u32 = ((1 << WIDTH) - 1) << MARGIN;
const WEST_EDGE: u32 = 0b11 << MARGIN;
const EAST_EDGE: u32 = 0b11 << WIDTH;

pub(super) struct Passes<'a> {
    pub(super) dish: &'a mut Dish,
    pub(super) count: u64,
}

impl Job for Passes<'_> {
    type Output = ();

    #[inline(always)]
    fn run<C: Cpu, R: Circuit<C::Vector>>(self, cpu: C, circuit: R) {
        let Dish { grids, awake, touched, .. } = self.dish;
        let visitor = SlotVisitor::new(cpu, circuit);
        // A visit renews one slot fewer than a vector has halves.
        let renewed = 2 * C::Vector::LANES as u32 - 1;
        for _ in 0..self.count {
            let [from, to] = &mut *grids;
            let [now, next] = &mut *awake;
            for word in 0..WORDS {
                let mut panels = take(&mut now.panels[word]);
                touched.panels[word] |= panels;
                while panels != 0 {
                    let panel = panels.trailing_zeros() as usize;
                    panels &= panels - 1;
                    let mut slots = take(&mut now.slots[word][panel]);
                    touched.slots[word][panel] |= slots;
                    while slots != 0 {
                        let first = slots.trailing_zeros().min(64 - renewed);
                        slots &= u64::MAX << renewed << first;
                        let changes = visitor.visit(from, to, panel, 64 * word + first as usize);
                        wake::<C::Vector>(next, word, panel, first, changes);
                    }
                }
            }
            grids.swap(0, 1);
            awake.swap(0, 1);
        }
    }
}

/// Wakes the slots near the changes of a visit, which began at slot `first` of a word.
#[inline(always)]
fn wake<V: Vector>(marks: &mut SlotSet, word: usize, panel: usize, first: u32, changes: [u32; 3]) {
    let is_inside_word = first > 0 && first + 2 * (V::LANES as u32) < 64;
    let mut panels: u64 = 0;
    for (side, halves) in changes.into_iter().enumerate() {
        // A change in half `h` reaches the slots `h - 1` and `h`. Bit 0 is the slot before `first`.
        let panel = (panel + side).wrapping_sub(1);
        let reach = u64::from(halves | halves << 1);
        if is_inside_word {
            marks.slots[word][panel % PANELS] |= reach << (first - 1);
            panels |= u64::from(halves != 0) << side;
        } else {
            // Bit 0 of `wide` is the last slot of the word before, and bit 65 the first of the next.
            let wide = u128::from(reach) << first;
            marks.mark(word.wrapping_sub(1), panel, (wide << 63) as u64);
            marks.mark(word, panel, (wide >> 1) as u64);
            marks.mark(word + 1, panel, (wide >> 65) as u64);
        }
    }
    // Bit 0 of `panels` stands for the panel to the west.
    marks.panels[word] |= panels << panel >> 1;
}

struct SlotVisitor<C: Cpu, R> {
    cpu: C,
    circuit: R,
    /// For each of the four vectors, the cells that are right after two rounds.
    valid: [C::Vector; 4],
}

impl<C: Cpu, R: Circuit<C::Vector>> SlotVisitor<C, R> {
    #[inline(always)]
    fn new(cpu: C, circuit: R) -> SlotVisitor<C, R> {
        // The top two rows are the first half of the first two vectors. The bottom two are the
        // last half of the other two.
        let mut upper = [OWN; MOST_HALVES];
        let mut lower = [OWN; MOST_HALVES];
        upper[0] = 0;
        lower[2 * C::Vector::LANES - 1] = 0;
        let (upper, lower) = (cpu.load_halves(&upper), cpu.load_halves(&lower));
        SlotVisitor { cpu, circuit, valid: [upper, upper, lower, lower] }
    }

    /// Plays two rounds. Returns three masks of halves: those with a change that the panel to the
    /// west sees, those with any change, and those with one that the panel to the east sees.
    #[inline(always)]
    fn visit(&self, from: &Grid, to: &mut Grid, panel: usize, slot: usize) -> [u32; 3] {
        let cpu = self.cpu;
        let (west, east) = (&from[panel.wrapping_sub(1) % PANELS], &from[(panel + 1) % PANELS]);
        let mut before = [cpu.splat(0); 4];
        for (quarter, rows) in before.iter_mut().enumerate() {
            let west = cpu.load_halves(&west[quarter][slot..]).shift_halves_down(WIDTH as i32);
            let east = cpu.load_halves(&east[quarter][slot..]).shift_halves_up(WIDTH as i32);
            *rows = cpu.load_halves(&from[panel][quarter][slot..]).or(west).or(east);
        }
        let after = self.step(self.step(before));
        let mut changed = cpu.splat(0);
        for (quarter, &valid) in self.valid.iter().enumerate() {
            let rows = &mut to[panel][quarter][slot..];
            let played = after[quarter].and(valid);
            let kept = valid.not().and(cpu.load_halves(rows));
            played.or(kept).store_halves(rows);
            changed = changed.or(after[quarter].xor(before[quarter]).and(valid));
        }
        [
            changed.and(cpu.load_halves(&[WEST_EDGE; MOST_HALVES])).nonzero_halves(),
            changed.nonzero_halves(),
            changed.and(cpu.load_halves(&[EAST_EDGE; MOST_HALVES])).nonzero_halves(),
        ]
    }

    /// One round. The outermost rows and columns come out wrong.
    #[inline(always)]
    fn step(&self, rows: [C::Vector; 4]) -> [C::Vector; 4] {
        let [a, b, c, d] = [line(rows[0]), line(rows[1]), line(rows[2]), line(rows[3])];
        let above = d.halves_earlier();
        let below = a.halves_later();
        let [first, second] = self.circuit.next_two([above, a, b, c], [rows[0], rows[1]]);
        let [third, fourth] = self.circuit.next_two([b, c, d, below], [rows[2], rows[3]]);
        [first, second, third, fourth]
    }
}

#[inline(always)]
fn line<V: Vector>(rows: V) -> SummedLine<V> {
    SummedLine::new(rows.shift_halves_up(1), rows, rows.shift_halves_down(1))
}
