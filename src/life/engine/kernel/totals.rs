//! The circuit for a rule that only counts the neighbours.

use super::Circuit;
use super::line::{Line, Sum};
use crate::life::rule::Totalistic;
use crate::life::vector::{Cpu, SELECT, Vector};

/// For each total of the nine cells, the fate of a creature and of an empty cell.
#[derive(Clone, Copy)]
pub(super) struct Totals<V>([(V, V); 10]);

impl<V: Vector> Totals<V> {
    #[inline(always)]
    pub(super) fn new<C: Cpu<Vector = V>>(cpu: C, rule: Totalistic) -> Totals<V> {
        let (no, yes) = (cpu.splat(0), cpu.splat(u64::MAX));
        let mut fates = [(no, no); 10];
        for (total, fate) in (0..).zip(&mut fates) {
            let survives = total > 0 && rule.next(true, total - 1);
            *fate =
                (if survives { yes } else { no }, if rule.next(false, total) { yes } else { no });
        }
        Totals(fates)
    }

    /// The fate for a total of `even`, or one more where `odd` is set.
    #[inline(always)]
    fn pair(&self, even: usize, odd: V, cells: V) -> V {
        let ((a, b), (c, d)) = (self.0[even + 1], self.0[even]);
        V::ternary::<SELECT>(
            odd,
            V::ternary::<SELECT>(cells, a, b),
            V::ternary::<SELECT>(cells, c, d),
        )
    }
}

impl<V: Vector> Circuit<V> for Totals<V> {
    #[inline(always)]
    fn next(&self, [a, b, c]: [Line<V>; 3], cells: V) -> V {
        let (a, b, c) = (a.sum, b.sum, c.sum);
        let (ones, twos) = (Sum::of(a.ones, b.ones, c.ones), Sum::of(a.twos, b.twos, c.twos));
        let (odd, two, carry) = (ones.ones, ones.twos.xor(twos.ones), ones.twos.and(twos.ones));
        let (four, eight) = (twos.twos.xor(carry), twos.twos.and(carry));
        let below_four =
            V::ternary::<SELECT>(two, self.pair(2, odd, cells), self.pair(0, odd, cells));
        let from_four =
            V::ternary::<SELECT>(two, self.pair(6, odd, cells), self.pair(4, odd, cells));
        V::ternary::<SELECT>(
            eight,
            self.pair(8, odd, cells),
            V::ternary::<SELECT>(four, from_four, below_four),
        )
    }

    #[inline(always)]
    fn next_two(&self, [above, upper, lower, below]: [Line<V>; 4], cells: [V; 2]) -> [V; 2] {
        // The lines that both rows need come last, so the compiler adds them up only once.
        [self.next([above, upper, lower], cells[0]), self.next([below, lower, upper], cells[1])]
    }
}
