//! What a rule does, however it is spelt.

use super::{Neighbourhood, Neighbours, Totalistic};
use crate::life::rules::geometry::Symmetry;

/// For each neighbourhood a bit: whether its centre holds a creature in the next round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct RuleTable([u64; Neighbourhood::COUNT / 64]);

impl RuleTable {
    /// Everything dies.
    pub(super) const EMPTY: RuleTable = RuleTable([0; Neighbourhood::COUNT / 64]);

    pub(super) fn new(lives: impl Fn(Neighbourhood) -> bool) -> RuleTable {
        let mut table = RuleTable::EMPTY;
        Neighbourhood::all().filter(|&cells| lives(cells)).for_each(|cells| table.add(cells));
        table
    }

    pub(super) const fn of_counts(rule: Totalistic) -> RuleTable {
        let mut table = RuleTable::EMPTY;
        let mut cells = Neighbourhood::EMPTY;
        while (cells.0 as usize) < Neighbourhood::COUNT {
            if rule.next(cells.is_alive(), cells.neighbours()) {
                table.add(cells);
            }
            cells.0 += 1;
        }
        table
    }

    /// Lets the centre of a neighbourhood live.
    pub(super) const fn add(&mut self, cells: Neighbourhood) {
        self.0[cells.0 as usize / 64] |= 1 << (cells.0 % 64);
    }

    pub(super) fn next(&self, cells: Neighbourhood) -> bool {
        self.0[usize::from(cells.0) / 64] >> (cells.0 % 64) & 1 == 1
    }

    /// The rule as counts of neighbours, if nothing else matters to it.
    pub(super) fn totalistic(&self) -> Option<Totalistic> {
        // Every count is overwritten, so it does not matter which rule this starts from.
        let counts = Neighbourhood::all().fold(Totalistic::CONWAY, |counts, cells| {
            counts.with(cells.is_alive(), cells.neighbours(), self.next(cells))
        });
        (RuleTable::of_counts(counts) == *self).then_some(counts)
    }

    /// Whether only these neighbours matter.
    pub(super) fn sees_only(&self, neighbours: Neighbours) -> bool {
        let seen = neighbours.cells();
        Neighbourhood::all().all(|cells| self.next(cells) == self.next(cells.within(seen)))
    }

    /// Whether a pattern that is turned in this way has the same future, turned.
    pub(super) fn has(&self, symmetry: Symmetry) -> bool {
        // Each neighbourhood is turned from one that has a creature less, which is far quicker.
        let mut turned = [Neighbourhood::EMPTY; Neighbourhood::COUNT];
        for bit in 0..9 {
            let creature = Neighbourhood(1 << bit).turned(symmetry);
            for fewer in 0..1 << bit {
                turned[fewer | 1 << bit] = turned[fewer].with(creature);
            }
        }
        Neighbourhood::all()
            .zip(turned)
            .all(|(cells, turned)| self.next(cells) == self.next(turned))
    }
}
