//! The rule as a circuit on vectors of cells. Every engine steps through this one copy.

use anyhow::{Context, Result};

use super::Simd;
use super::vector::{Backend, Cpu, MAJORITY, SELECT, Task, Vector, XOR};
use crate::life::rule::Rule;

/// For each cell, how many creatures it and its left and right neighbours hold, in binary.
#[derive(Clone, Copy)]
pub(super) struct Line<V> {
    pub(super) ones: V,
    pub(super) twos: V,
}

impl<V: Vector> Line<V> {
    /// Each lane of `west` and `east` is the word beside that lane of `cells`.
    #[inline(always)]
    pub(super) fn new(west: V, cells: V, east: V) -> Line<V> {
        Line::add(cells.shift_up(west), cells.shift_down(east), cells)
    }

    /// Two sums with the same `b` and `c` share a part of their work.
    #[inline(always)]
    pub(super) fn add(a: V, b: V, c: V) -> Line<V> {
        let ones = V::ternary::<XOR>(a, b, c);
        Line { ones, twos: V::ternary::<MAJORITY>(a, b, c) }
    }
}

/// A rule, ready for one kind of vector.
pub(super) trait Circuit<V: Vector>: Copy {
    /// The next round of `cells`, from their own line between the two beside it.
    fn next(&self, lines: [Line<V>; 3], cells: V) -> V;

    /// The next round of two rows, from their own lines and those above and below them.
    #[inline(always)]
    fn next_two(&self, [above, upper, lower, below]: [Line<V>; 4], cells: [V; 2]) -> [V; 2] {
        // The lines that both rows need come last, so the compiler adds them up only once.
        [self.next([above, upper, lower], cells[0]), self.next([below, lower, upper], cells[1])]
    }
}

/// B3/S23: alive if the nine cells hold three creatures, or four with its own.
#[derive(Clone, Copy)]
struct Conway;

impl Conway {
    /// Six operations of three inputs. A computer search found the middle four tables, which have
    /// no meaning of their own. The test below tries every input.
    #[inline(always)]
    fn by_ternary<V: Vector>([above, own, below]: [Line<V>; 3], cells: V) -> V {
        let is_odd = V::ternary::<XOR>(own.ones, above.ones, below.ones);
        let first = V::ternary::<0xC8>(below.twos, below.ones, above.twos);
        let second = V::ternary::<0x81>(is_odd, above.ones, own.ones);
        let third = V::ternary::<0x19>(first, second, own.twos);
        let three_or_four = V::ternary::<0x61>(third, below.twos, above.twos);
        three_or_four.and(is_odd.or(cells))
    }

    /// Fifteen operations of two inputs, of which two rows share the first six.
    ///
    /// Put the nine cells' creatures in pairs, and count one that is left over as a pair too.
    /// Three or four creatures are then exactly two pairs.
    #[inline(always)]
    fn by_binary<V: Vector>([a, b, c]: [Line<V>; 3], cells: V) -> V {
        // The lines `b` and `c` hold up to three whole pairs, and perhaps a single creature.
        let single = b.ones.xor(c.ones);
        let carry = b.ones.and(c.ones);
        let (b_differs, c_differs) = (carry.xor(b.twos), carry.xor(c.twos));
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
    #[inline(always)]
    fn next(&self, lines: [Line<V>; 3], cells: V) -> V {
        if V::HAS_TERNARY {
            Conway::by_ternary(lines, cells)
        } else {
            Conway::by_binary(lines, cells)
        }
    }

    #[inline(always)]
    fn next_two(&self, [above, upper, lower, below]: [Line<V>; 4], cells: [V; 2]) -> [V; 2] {
        // The circuit of two inputs takes its lines in any order, and shares most if that is kept.
        let second = if V::HAS_TERNARY { [below, lower, upper] } else { [below, upper, lower] };
        [self.next([above, upper, lower], cells[0]), self.next(second, cells[1])]
    }
}

/// Any rule: for each total of the nine cells, the fate of a creature and of an empty cell.
#[derive(Clone, Copy)]
struct Table<V>([(V, V); 10]);

impl<V: Vector> Table<V> {
    #[inline(always)]
    fn new<C: Cpu<Vector = V>>(cpu: C, rule: Rule) -> Table<V> {
        let (no, yes) = (cpu.splat(0), cpu.splat(u64::MAX));
        let mut fates = [(no, no); 10];
        for (total, fate) in (0..).zip(&mut fates) {
            let survives = total > 0 && rule.next(true, total - 1);
            *fate =
                (if survives { yes } else { no }, if rule.next(false, total) { yes } else { no });
        }
        Table(fates)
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

impl<V: Vector> Circuit<V> for Table<V> {
    #[inline(always)]
    fn next(&self, [a, b, c]: [Line<V>; 3], cells: V) -> V {
        let (ones, twos) = (Line::add(a.ones, b.ones, c.ones), Line::add(a.twos, b.twos, c.twos));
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
}

/// Work on cells that is compiled for each instruction set and circuit, under [`Task`]'s terms.
pub(super) trait Job {
    type Output;

    fn run<C: Cpu>(self, cpu: C, circuit: impl Circuit<C::Vector>) -> Self::Output;
}

/// A rule and the instruction set to play it with.
#[derive(Clone, Copy)]
pub(super) struct Kernel {
    backend: Backend,
    rule: Rule,
}

impl Kernel {
    pub(super) fn new(rule: Rule, simd: Simd) -> Result<Kernel> {
        let backend = simd.backend().with_context(|| {
            format!("this processor lacks {simd}; leave out --simd to use the best that it has")
        })?;
        Ok(Kernel { backend, rule })
    }

    /// The words in a vector.
    pub(super) fn lanes(self) -> usize {
        self.backend.run(Lanes)
    }

    pub(super) fn run<J: Job>(self, job: J) -> J::Output {
        if self.rule == Rule::CONWAY {
            self.backend.run(ByConway(job))
        } else {
            self.backend.run(ByTable(job, self.rule))
        }
    }
}

struct Lanes;

impl Task for Lanes {
    type Output = usize;

    #[inline(always)]
    fn run<C: Cpu>(self, _: C) -> usize {
        C::Vector::LANES
    }
}

struct ByConway<J>(J);

impl<J: Job> Task for ByConway<J> {
    type Output = J::Output;

    #[inline(always)]
    fn run<C: Cpu>(self, cpu: C) -> J::Output {
        self.0.run(cpu, Conway)
    }
}

struct ByTable<J>(J, Rule);

impl<J: Job> Task for ByTable<J> {
    type Output = J::Output;

    #[inline(always)]
    fn run<C: Cpu>(self, cpu: C) -> J::Output {
        self.0.run(cpu, Table::new(cpu, self.1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Both of Conway's circuits, on three sums of a line and the cell in their middle.
    struct Both([u64; 3], u64);

    impl Task for Both {
        type Output = [u64; 2];

        fn run<C: Cpu>(self, cpu: C) -> [u64; 2] {
            let lines =
                self.0.map(|sum| Line { ones: cpu.splat(sum % 2), twos: cpu.splat(sum / 2) });
            let cell = cpu.splat(self.1);
            [Conway::by_ternary(lines, cell), Conway::by_binary(lines, cell)]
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
