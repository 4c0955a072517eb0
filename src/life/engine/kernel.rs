//! The rule as a circuit on vectors of cells. Every engine steps through this one copy.

use anyhow::{Context, Result};

use super::Simd;
use super::vector::{Backend, Cpu, Task, Vector};
use crate::life::rule::Rule;

const XOR: i32 = 0x96;
const MAJORITY: i32 = 0xE8;
const SELECT: i32 = 0xCA;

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

    #[inline(always)]
    pub(super) fn add(a: V, b: V, c: V) -> Line<V> {
        let ones = V::ternary::<XOR>(a, b, c);
        Line { ones, twos: V::ternary::<MAJORITY>(a, b, c) }
    }
}

/// A rule, ready for one kind of vector.
pub(super) trait Circuit<V: Vector>: Copy {
    /// The next round of `cells`, from the totals of the three lines around them: `ones` adds the
    /// lines' low bits and `twos` their high bits.
    fn decide(&self, ones: Line<V>, twos: Line<V>, cells: V) -> V;

    #[inline(always)]
    fn next(&self, [above, level, below]: [Line<V>; 3], cells: V) -> V {
        self.decide(
            Line::add(above.ones, level.ones, below.ones),
            Line::add(above.twos, level.twos, below.twos),
            cells,
        )
    }
}

/// B3/S23: alive if the nine cells hold three creatures, or four with its own.
#[derive(Clone, Copy)]
struct Conway;

impl<V: Vector> Circuit<V> for Conway {
    #[inline(always)]
    fn decide(&self, ones: Line<V>, twos: Line<V>, cells: V) -> V {
        if !V::HAS_TERNARY {
            // The total is `ones.ones` and some pairs: three is one pair and a one, four is two pairs.
            let odd_pairs = ones.twos.xor(twos.ones);
            let one_or_two_pairs = ones.twos.or(twos.ones).xor(twos.twos);
            let three_or_four = ones.ones.xor(odd_pairs).not().and(one_or_two_pairs);
            return three_or_four.and(ones.ones.or(cells));
        }
        let exactly_one = V::ternary::<0x16>(ones.ones, ones.twos, twos.twos);
        let three_or_four = V::ternary::<0x29>(twos.ones, twos.twos, exactly_one);
        V::ternary::<0xA8>(ones.ones, cells, three_or_four)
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
    fn decide(&self, ones: Line<V>, twos: Line<V>, cells: V) -> V {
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
        let backend = match simd {
            Simd::Auto => Backend::avx512().or_else(Backend::avx2).or(Some(Backend::Portable)),
            Simd::Avx512 => Backend::avx512(),
            Simd::Avx2 => Backend::avx2(),
            Simd::Portable => Some(Backend::Portable),
        };
        let backend = backend.with_context(|| {
            format!("this processor lacks {simd}; leave out --simd to use the best that it has")
        })?;
        Ok(Kernel { backend, rule })
    }

    pub(super) fn run<J: Job>(self, job: J) -> J::Output {
        if self.rule == Rule::CONWAY {
            self.backend.run(ByConway(job))
        } else {
            self.backend.run(ByTable(job, self.rule))
        }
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
