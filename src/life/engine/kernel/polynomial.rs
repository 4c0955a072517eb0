//! The circuit for any table of neighbourhoods. [`super::wiring`] explains its terms.
//!
//! Nothing is looked up for a cell. The wiring only says which whole vectors go into each operation.

use super::Circuit;
use super::line::Line;
use super::wiring::{Gate, Wiring};
use crate::life::engine::vector::{Cpu, SELECT, Subroutine, Vector};

#[derive(Clone, Copy)]
pub(super) struct Polynomial<'a, C> {
    pub(super) cpu: C,
    pub(super) wiring: &'a Wiring,
}

impl<C: Cpu> Circuit<C::Vector> for Polynomial<'_, C> {
    const IS_LARGE: bool = true;

    #[inline(always)]
    fn next(&self, [above, own, below]: [Line<C::Vector>; 3], cells: C::Vector) -> C::Vector {
        self.next_two([above, own, below, below], [cells; 2])[0]
    }

    #[inline(always)]
    fn next_two(&self, [a, b, c, d]: [Line<C::Vector>; 4], _: [C::Vector; 2]) -> [C::Vector; 2] {
        let rows = [
            [a.west, a.own, a.east],
            [b.west, b.own, b.east],
            [c.west, c.own, c.east],
            [d.west, d.own, d.east],
        ];
        self.cpu.call(TwoRows { wiring: self.wiring, rows: &rows })
    }
}

/// The middle two of four rows. Together they need to read the wiring only once.
struct TwoRows<'a, V> {
    wiring: &'a Wiring,
    rows: &'a [[V; 3]; 4],
}

impl<C: Cpu> Subroutine<C> for TwoRows<'_, C::Vector> {
    type Output = [C::Vector; 2];

    #[inline(always)]
    fn run(self, cpu: C) -> [C::Vector; 2] {
        let [a, b, c, d] = *self.rows;
        let nines = [Nine::new([a, b, c]), Nine::new([b, c, d])];
        if self.wiring.sorts_corners {
            let [upper, lower] = [nines[0].sorted(), nines[1].sorted()];
            let products = [upper.sorted_products(cpu), lower.sorted_products(cpu)];
            sum(cpu, self.wiring, [upper, lower], [&products[0], &products[1]])
        } else {
            let products = [nines[0].products(cpu), nines[1].products(cpu)];
            sum(cpu, self.wiring, nines, [&products[0], &products[1]])
        }
    }
}

/// Adds up the terms for two rows, given the products of their corners.
#[inline(always)]
fn sum<C: Cpu>(
    cpu: C,
    wiring: &Wiring,
    [upper, lower]: [Nine<C::Vector>; 2],
    products: [&[C::Vector]; 2],
) -> [C::Vector; 2] {
    let gates = [upper.gates(cpu), lower.gates(cpu)];
    let mut sums = [cpu.splat(0); 2];
    for term in wiring.terms() {
        let product = usize::from(term.product);
        sums[0] = plus_product(sums[0], products[0][product], upper.factor(&gates[0], &term.gates));
        sums[1] = plus_product(sums[1], products[1][product], lower.factor(&gates[1], &term.gates));
    }
    sums
}

/// `sum + a * b`, which AVX-512 does in one step.
#[inline(always)]
fn plus_product<V: Vector>(sum: V, a: V, b: V) -> V {
    sum.xor(a.and(b))
}

/// The neighbourhood of each cell.
#[derive(Clone, Copy)]
struct Nine<V> {
    north_west: V,
    north: V,
    north_east: V,
    west: V,
    centre: V,
    east: V,
    south_west: V,
    south: V,
    south_east: V,
}

impl<V: Vector> Nine<V> {
    #[inline(always)]
    fn new([above, own, below]: [[V; 3]; 3]) -> Nine<V> {
        let [north_west, north, north_east] = above;
        let [west, centre, east] = own;
        let [south_west, south, south_east] = below;
        Nine { north_west, north, north_east, west, centre, east, south_west, south, south_east }
    }

    /// Reflects each cell's neighbourhood up to three times, until its corners are
    /// [sorted](super::wiring::SORTED_CORNERS).
    #[inline(always)]
    fn sorted(mut self) -> Nine<V> {
        // A creature that is alone on the falling diagonal goes to its top.
        let is_low = sort(&mut self.north_west, &mut self.south_east);
        swap_where(is_low, &mut self.north, &mut self.east);
        swap_where(is_low, &mut self.west, &mut self.south);
        // So does one on the rising diagonal.
        let is_low = sort(&mut self.north_east, &mut self.south_west);
        swap_where(is_low, &mut self.north, &mut self.west);
        swap_where(is_low, &mut self.east, &mut self.south);
        // The diagonal with more creatures becomes the falling one.
        let top_moves = sort(&mut self.north_west, &mut self.north_east);
        let bottom_moves = sort(&mut self.south_east, &mut self.south_west);
        swap_where(top_moves.or(bottom_moves), &mut self.west, &mut self.east);
        self
    }

    /// The product of each set of corners.
    #[inline(always)]
    fn products<C: Cpu<Vector = V>>(&self, cpu: C) -> [V; 16] {
        let corners = [self.north_west, self.north_east, self.south_east, self.south_west];
        let mut products = [cpu.splat(u64::MAX); 16];
        for set in 1..16_usize {
            let first = set.trailing_zeros() as usize;
            products[set] = products[set - (1 << first)].and(corners[first]);
        }
        products
    }

    /// The product of each sorted set. One corner of a sorted set often implies the others.
    #[inline(always)]
    fn sorted_products<C: Cpu<Vector = V>>(&self, cpu: C) -> [V; 6] {
        let three = self.north_east.and(self.south_east);
        [
            cpu.splat(u64::MAX),
            self.north_west,
            self.north_east,
            self.south_east,
            three,
            self.south_west,
        ]
    }

    /// The result of every [`Gate`], by its number.
    #[inline(always)]
    fn gates<C: Cpu<Vector = V>>(&self, cpu: C) -> [V; 16] {
        let (north, centre) = (self.north, self.centre);
        let either = north.or(centre);
        let cases = [either.not(), north.xor(either), centre.xor(either), north.and(centre)];
        let mut gates = [cpu.splat(0); 16];
        for number in 1..16_usize {
            let first = number.trailing_zeros() as usize;
            gates[number] = gates[number - (1 << first)].xor(cases[first]);
        }
        gates
    }

    /// The function of the cross in one term.
    #[inline(always)]
    fn factor(&self, results: &[V; 16], gates: &[Gate; 8]) -> V {
        let mut pairs = [self.south; 4];
        for (index, pair) in pairs.iter_mut().enumerate() {
            let (plain, with_south) = (gates[2 * index].number(), gates[2 * index + 1].number());
            *pair = plus_product(results[plain], self.south, results[with_south]);
        }
        let plain = plus_product(pairs[0], self.west, pairs[1]);
        let with_east = plus_product(pairs[2], self.west, pairs[3]);
        plus_product(plain, self.east, with_east)
    }
}

/// Moves a creature of `second` to `first` wherever that is empty, and tells where it did so.
#[inline(always)]
fn sort<V: Vector>(first: &mut V, second: &mut V) -> V {
    let moves = first.not().and(*second);
    (*first, *second) = (first.or(*second), first.and(*second));
    moves
}

#[inline(always)]
fn swap_where<V: Vector>(chosen: V, a: &mut V, b: &mut V) {
    if V::HAS_TERNARY {
        (*a, *b) = (V::ternary::<SELECT>(chosen, *b, *a), V::ternary::<SELECT>(chosen, *a, *b));
    } else {
        let change = a.xor(*b).and(chosen);
        (*a, *b) = (a.xor(change), b.xor(change));
    }
}
