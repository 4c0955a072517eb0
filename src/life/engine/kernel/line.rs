//! What a circuit is given of each row.

use crate::life::engine::vector::{MAJORITY, Vector, XOR};

/// For each cell, how many of three bits are set, in binary.
#[derive(Clone, Copy)]
pub(super) struct Sum<V> {
    pub(super) ones: V,
    pub(super) twos: V,
}

impl<V: Vector> Sum<V> {
    /// Two sums with the same `b` and `c` share a part of their work.
    #[inline(always)]
    pub(super) fn of(a: V, b: V, c: V) -> Sum<V> {
        let ones = V::ternary::<XOR>(a, b, c);
        Sum { ones, twos: V::ternary::<MAJORITY>(a, b, c) }
    }
}

/// For each cell, its left neighbour, itself, its right neighbour, and how many creatures they hold.
///
/// A circuit reads either the cells or their sum. The compiler drops the work for the other.
#[derive(Clone, Copy)]
pub(in crate::life::engine) struct SummedLine<V> {
    west: V,
    own: V,
    east: V,
    pub(super) sum: Sum<V>,
}

impl<V: Vector> SummedLine<V> {
    #[inline(always)]
    pub(in crate::life::engine) fn new(west: V, own: V, east: V) -> SummedLine<V> {
        SummedLine { west, own, east, sum: Sum::of(west, east, own) }
    }

    /// Each lane of `before` and `after` is the word beside that lane of `cells`.
    #[inline(always)]
    pub(in crate::life::engine) fn between(before: V, cells: V, after: V) -> SummedLine<V> {
        SummedLine::new(cells.shift_up(before), cells, cells.shift_down(after))
    }

    /// Each lane is a whole row, with nothing beside it.
    #[inline(always)]
    pub(in crate::life::engine) fn alone(cells: V) -> SummedLine<V> {
        SummedLine::new(cells.shift_lanes_up(1), cells, cells.shift_lanes_down(1))
    }

    /// From west to east.
    #[inline(always)]
    pub(super) fn cells(self) -> [V; 3] {
        [self.west, self.own, self.east]
    }

    /// As [`Vector::lanes_earlier`].
    #[inline(always)]
    pub(in crate::life::engine) fn lanes_earlier(self, before: SummedLine<V>) -> SummedLine<V> {
        SummedLine {
            west: self.west.lanes_earlier(before.west),
            own: self.own.lanes_earlier(before.own),
            east: self.east.lanes_earlier(before.east),
            sum: Sum {
                ones: self.sum.ones.lanes_earlier(before.sum.ones),
                twos: self.sum.twos.lanes_earlier(before.sum.twos),
            },
        }
    }

    /// As [`Vector::lanes_later`].
    #[inline(always)]
    pub(in crate::life::engine) fn lanes_later(self, after: SummedLine<V>) -> SummedLine<V> {
        SummedLine {
            west: self.west.lanes_later(after.west),
            own: self.own.lanes_later(after.own),
            east: self.east.lanes_later(after.east),
            sum: Sum {
                ones: self.sum.ones.lanes_later(after.sum.ones),
                twos: self.sum.twos.lanes_later(after.sum.twos),
            },
        }
    }

    /// As [`Vector::halves_earlier`].
    #[inline(always)]
    pub(in crate::life::engine) fn halves_earlier(self) -> SummedLine<V> {
        SummedLine {
            west: self.west.halves_earlier(),
            own: self.own.halves_earlier(),
            east: self.east.halves_earlier(),
            sum: Sum { ones: self.sum.ones.halves_earlier(), twos: self.sum.twos.halves_earlier() },
        }
    }

    /// As [`Vector::halves_later`].
    #[inline(always)]
    pub(in crate::life::engine) fn halves_later(self) -> SummedLine<V> {
        SummedLine {
            west: self.west.halves_later(),
            own: self.own.halves_later(),
            east: self.east.halves_later(),
            sum: Sum { ones: self.sum.ones.halves_later(), twos: self.sum.twos.halves_later() },
        }
    }
}
