//! The circuits for Conway's own rule.

use super::Circuit;
use super::line::{Sum, SummedLine};
use crate::life::engine::vector::truth_table::{A, B, C, table};
use crate::life::engine::vector::{Vector, XOR};

// The truth tables of `Conway::by_ternary`.
const B_AND_ANOTHER: i32 = table(B & (A | C));
const ALL_EQUAL: i32 = table((A & B & C) | !(A | B | C));
const B_EQUALS_C_BUT_NOT_ALL_SET: i32 = table(!(B ^ C) & !(A & B & C));
const NONE_OR_A_AND_ONE_OTHER: i32 = table(!(A | B | C) | (A & (B ^ C)));

/// B3/S23: alive if the nine cells hold three creatures, or four with its own.
#[derive(Clone, Copy)]
pub(super) struct Conway;

impl Conway {
    /// Six operations of three inputs. A computer search found the middle four, so `first`, `second`
    /// and `third` have no meaning of their own. The test below tries every input.
    #[inline(always)]
    fn by_ternary<V: Vector>([above, own, below]: [Sum<V>; 3], cells: V) -> V {
        let is_odd = V::ternary::<XOR>(own.ones, above.ones, below.ones);
        let first = V::ternary::<B_AND_ANOTHER>(below.twos, below.ones, above.twos);
        let second = V::ternary::<ALL_EQUAL>(is_odd, above.ones, own.ones);
        let third = V::ternary::<B_EQUALS_C_BUT_NOT_ALL_SET>(first, second, own.twos);
        let three_or_four = V::ternary::<NONE_OR_A_AND_ONE_OTHER>(third, below.twos, above.twos);
        three_or_four.and(is_odd.or(cells))
    }

    /// Fifteen operations of two inputs, of which two rows share the first six.
    ///
    /// Put the nine cells' creatures in pairs, and count one that is left over as a pair too.
    /// Three or four creatures are then exactly two pairs.
    #[inline(always)]
    fn by_binary<V: Vector>([a, b, c]: [Sum<V>; 3], cells: V) -> V {
        // The lines `b` and `c` hold up to three whole pairs, and perhaps a single creature.
        let single = b.ones.xor(c.ones);
        let carry = b.ones.and(c.ones);
        let b_differs = carry.xor(b.twos);
        let c_differs = carry.xor(c.twos);
        let odd_pairs = b_differs.xor(c.twos);
        let one_or_two_pairs = b_differs.or(c_differs);

        // That creature and a single one of `a` make one more pair, together or alone.
        let one_more = single.or(a.ones);
        let one_or_two_pairs = one_or_two_pairs.xor(odd_pairs.not().and(one_more));
        let odd_pairs = odd_pairs.xor(one_more);

        // The pair of `a` must turn one into two, and must not be there if there are two.
        let three_or_four = odd_pairs.xor(a.twos).not().and(one_or_two_pairs);
        let is_odd = single.xor(a.ones);
        three_or_four.and(is_odd.or(cells))
    }
}

impl<V: Vector> Circuit<V> for Conway {
    const COST: u64 = 1;

    #[inline(always)]
    fn next(&self, [above, own, below]: [SummedLine<V>; 3], cells: V) -> V {
        let sums = [above.sum, own.sum, below.sum];
        if V::HAS_TERNARY {
            Conway::by_ternary(sums, cells)
        } else {
            Conway::by_binary(sums, cells)
        }
    }

    #[inline(always)]
    fn next_two(&self, [above, upper, lower, below]: [SummedLine<V>; 4], cells: [V; 2]) -> [V; 2] {
        // The circuit of two inputs is right for any order of its lines. If both rows give it
        // `upper` and `lower` in the same order, the compiler adds those up only once.
        let second = if V::HAS_TERNARY { [below, lower, upper] } else { [below, upper, lower] };
        [self.next([above, upper, lower], cells[0]), self.next(second, cells[1])]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::engine::vector::{Backend, Cpu, VectorTask};

    /// Both of Conway's circuits, on three sums of a line and the cell in their middle.
    struct Both([u64; 3], u64);

    impl VectorTask for Both {
        type Output = [u64; 2];

        fn run<C: Cpu>(self, cpu: C) -> [u64; 2] {
            let sums = self.0.map(|sum| Sum { ones: cpu.splat(sum % 2), twos: cpu.splat(sum / 2) });
            let cell = cpu.splat(self.1);
            [Conway::by_ternary(sums, cell), Conway::by_binary(sums, cell)]
                .map(|next| next.words()[0])
        }
    }

    #[test]
    fn both_circuits_are_conways_rule_on_every_input() {
        for nine in 0..512_u64 {
            let sums = [0, 3, 6].map(|first| u64::from((nine >> first & 0b111).count_ones()));
            let cell = nine >> 4 & 1;
            let neighbours = u64::from(nine.count_ones()) - cell;
            let expected = u64::from(neighbours == 3 || neighbours == 2 && cell == 1);
            assert_eq!(Backend::Portable.run(Both(sums, cell)), [expected; 2], "{sums:?} {cell}");
        }
    }
}
