//! The circuit for any table of neighbourhoods. [`super::wiring`] explains its terms.
//!
//! Nothing is looked up for a cell. The wiring only says which whole vectors go into each operation.

use std::cell::RefCell;

use super::Circuit;
use super::line::SummedLine;
use super::nine::Nine;
use super::wiring::{ProductTerm, Wire, Wiring};
use crate::life::engine::vector::{Cpu, Subroutine, Vector};

#[derive(Clone, Copy)]
pub(super) struct Polynomial<'a, C> {
    pub(super) cpu: C,
    pub(super) wiring: &'a Wiring,
    /// For the upper and the lower of two rows.
    pub(super) wires: &'a RefCell<[Wires; 2]>,
}

impl<C: Cpu> Circuit<C::Vector> for Polynomial<'_, C> {
    const IS_LARGE: bool = true;
    const COST: u64 = 4;

    #[inline(always)]
    fn next(&self, [above, own, below]: [SummedLine<C::Vector>; 3], _: C::Vector) -> C::Vector {
        let nine = Nine::new([above.cells(), own.cells(), below.cells()]);
        let wires = &mut self.wires.borrow_mut()[0];
        let nine = wires.feed(self.cpu, nine, self.wiring);
        let mut sum = self.cpu.splat(0);
        for term in self.wiring.terms() {
            sum = sum.xor(wires.term(self.cpu, term, &nine));
        }
        sum
    }

    #[inline(always)]
    fn next_two(
        &self,
        [a, b, c, d]: [SummedLine<C::Vector>; 4],
        _: [C::Vector; 2],
    ) -> [C::Vector; 2] {
        let rows = [a.cells(), b.cells(), c.cells(), d.cells()];
        let wires = &mut self.wires.borrow_mut();
        self.cpu.call(TwoRows { wiring: self.wiring, rows: &rows, wires })
    }
}

/// Plays the middle two of four rows. Doing both together reads the wiring only once.
struct TwoRows<'a, V> {
    wiring: &'a Wiring,
    rows: &'a [[V; 3]; 4],
    wires: &'a mut [Wires; 2],
}

impl<C: Cpu> Subroutine<C> for TwoRows<'_, C::Vector> {
    type Output = [C::Vector; 2];

    #[inline(always)]
    fn run(self, cpu: C) -> [C::Vector; 2] {
        let TwoRows { wiring, rows: &[a, b, c, d], wires: [upper_wires, lower_wires] } = self;
        let upper = upper_wires.feed(cpu, Nine::new([a, b, c]), wiring);
        let lower = lower_wires.feed(cpu, Nine::new([b, c, d]), wiring);
        let mut sums = [cpu.splat(0); 2];
        for term in wiring.terms() {
            sums[0] = sums[0].xor(upper_wires.term(cpu, term, &upper));
            sums[1] = sums[1].xor(lower_wires.term(cpu, term, &lower));
        }
        sums
    }
}

/// A wire is a byte. With room for a whole vector after any byte, no index needs a bounds check.
const WORDS_OF_WIRES: usize = (1 << u8::BITS) + Wire::WORDS;

/// What each [`Wire`] carries for one row.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Wires([u64; WORDS_OF_WIRES]);

impl Wires {
    pub(super) const EMPTY: Wires = Wires([0; WORDS_OF_WIRES]);

    #[inline(always)]
    fn get<C: Cpu>(&self, cpu: C, wire: Wire) -> C::Vector {
        cpu.load(&self.0[wire.0.into()..])
    }

    #[inline(always)]
    fn set(&mut self, wire: Wire, value: impl Vector) {
        value.store(&mut self.0[wire.0.into()..]);
    }

    /// Sets the wires from some neighbourhoods, and returns those as the terms must see them.
    #[inline(always)]
    fn feed<C: Cpu>(
        &mut self,
        cpu: C,
        mut nine: Nine<C::Vector>,
        wiring: &Wiring,
    ) -> Nine<C::Vector> {
        if wiring.sorts_corners {
            nine = nine.sorted();
            // Sorted corners fill up from the north-west, so few of them tell which set they are.
            let Nine { north_west, north_east, south_east, south_west, .. } = nine;
            let both = north_east.and(south_east);
            self.set(Wire::product(0), north_west.not());
            self.set(Wire::product(1), north_west.xor(north_east.or(south_east)));
            self.set(Wire::product(2), north_east.xor(both));
            self.set(Wire::product(3), south_east.xor(both));
            self.set(Wire::product(4), both.xor(south_west));
            self.set(Wire::product(5), south_west);
        } else {
            self.set(Wire::product(0), cpu.splat(u64::MAX));
            let corners = [nine.north_west, nine.north_east, nine.south_east, nine.south_west];
            // Each product is that of a smaller set of corners, times one more corner.
            for set in 1..16_usize {
                let first = set.trailing_zeros() as usize;
                let others = self.get(cpu, Wire::product(set - (1 << first)));
                self.set(Wire::product(set), others.and(corners[first]));
            }
        }
        // A gate is the sum of the cases in which it gives 1. Gate 0 stays empty.
        let Nine { north, centre, .. } = nine;
        let either = north.or(centre);
        // The cases are: neither, only the centre, only the north, and both.
        let cases = [either.not(), north.xor(either), centre.xor(either), north.and(centre)];
        let mut gates = [cpu.splat(0); 16];
        for number in 1..16_usize {
            let first = number.trailing_zeros() as usize;
            gates[number] = gates[number - (1 << first)].xor(cases[first]);
            self.set(Wire::gate(number), gates[number]);
        }
        nine
    }

    #[inline(always)]
    fn term<C: Cpu>(&self, cpu: C, term: &ProductTerm, nine: &Nine<C::Vector>) -> C::Vector {
        let mut pairs = [cpu.splat(0); 4];
        for (index, pair) in pairs.iter_mut().enumerate() {
            let without_south = self.get(cpu, term.gates[2 * index]);
            let with_south = self.get(cpu, term.gates[2 * index + 1]);
            *pair = without_south.xor(nine.south.and(with_south));
        }
        let without_east = pairs[0].xor(nine.west.and(pairs[1]));
        let with_east = pairs[2].xor(nine.west.and(pairs[3]));
        without_east.xor(nine.east.and(with_east)).and(self.get(cpu, term.product))
    }
}
