//! The circuit for a rule that only counts the neighbours.

use super::Circuit;
use super::line::{Sum, SummedLine};
use crate::life::engine::vector::{Cpu, SELECT, Vector};
use crate::life::rules::Totalistic;

/// What becomes of a cell. Each vector is all ones for life, or all zeros for death.
#[derive(Clone, Copy)]
struct NextState<V> {
    if_alive: V,
    if_empty: V,
}

/// The fate for each total of the nine cells, from 0 to 9. A creature counts in its own total.
#[derive(Clone, Copy)]
pub(super) struct Totals<V>([NextState<V>; 10]);

impl<V: Vector> Totals<V> {
    #[inline(always)]
    pub(super) fn new<C: Cpu<Vector = V>>(cpu: C, rule: Totalistic) -> Totals<V> {
        let (no, yes) = (cpu.splat(0), cpu.splat(u64::MAX));
        let mut fates = [NextState { if_alive: no, if_empty: no }; 10];
        for (total, fate) in (0..).zip(&mut fates) {
            let survives = total > 0 && rule.next(true, total - 1);
            let is_born = rule.next(false, total);
            fate.if_alive = if survives { yes } else { no };
            fate.if_empty = if is_born { yes } else { no };
        }
        Totals(fates)
    }

    /// The fate for a total of `even`, or one more where `odd` is set.
    #[inline(always)]
    fn pair(&self, even: usize, odd: V, cells: V) -> V {
        let odd_fate = self.0[even + 1];
        let even_fate = self.0[even];
        let if_odd = V::ternary::<SELECT>(cells, odd_fate.if_alive, odd_fate.if_empty);
        let if_even = V::ternary::<SELECT>(cells, even_fate.if_alive, even_fate.if_empty);
        V::ternary::<SELECT>(odd, if_odd, if_even)
    }
}

impl<V: Vector> Circuit<V> for Totals<V> {
    const COST: u64 = 2;

    #[inline(always)]
    fn next(&self, [a, b, c]: [SummedLine<V>; 3], cells: V) -> V {
        let (a, b, c) = (a.sum, b.sum, c.sum);
        // The three sums are added in binary. The total's digits are `odd`, `two`, `four` and `eight`.
        let of_ones = Sum::of(a.ones, b.ones, c.ones);
        let of_twos = Sum::of(a.twos, b.twos, c.twos);
        let odd = of_ones.ones;
        let two = of_ones.twos.xor(of_twos.ones);
        let carry = of_ones.twos.and(of_twos.ones);
        let four = of_twos.twos.xor(carry);
        let eight = of_twos.twos.and(carry);

        // Each digit then chooses between two fates.
        let below_four =
            V::ternary::<SELECT>(two, self.pair(2, odd, cells), self.pair(0, odd, cells));
        let from_four =
            V::ternary::<SELECT>(two, self.pair(6, odd, cells), self.pair(4, odd, cells));
        let from_eight = self.pair(8, odd, cells);
        let below_eight = V::ternary::<SELECT>(four, from_four, below_four);
        V::ternary::<SELECT>(eight, from_eight, below_eight)
    }

    #[inline(always)]
    fn next_two(&self, [above, upper, lower, below]: [SummedLine<V>; 4], cells: [V; 2]) -> [V; 2] {
        // The lines that both rows need come last, so the compiler adds them up only once.
        [self.next([above, upper, lower], cells[0]), self.next([below, lower, upper], cells[1])]
    }
}
