//! Rules that ask only how many of the eight neighbours hold creatures.

use std::fmt;

/// Which numbers of neighbours give birth, and which let a creature survive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::life) struct Totalistic {
    /// Bit `n` stands for `n` neighbours. A program that miscounts may come to more than eight.
    births: u16,
    survivals: u16,
}

impl Totalistic {
    pub(in crate::life) const CONWAY: Totalistic =
        Totalistic { births: 1 << 3, survivals: 1 << 2 | 1 << 3 };

    /// Whether a cell holds a creature in the next round.
    pub(in crate::life) const fn next(self, is_alive: bool, neighbours: u32) -> bool {
        (if is_alive { self.survivals } else { self.births }) >> neighbours & 1 == 1
    }

    /// This rule, with the next state for one count of neighbours replaced.
    pub(in crate::life) fn with(
        mut self,
        was_alive: bool,
        neighbours: u32,
        is_alive: bool,
    ) -> Totalistic {
        let counts = if was_alive { &mut self.survivals } else { &mut self.births };
        *counts = *counts & !(1 << neighbours) | u16::from(is_alive) << neighbours;
        self
    }
}

impl fmt::Display for Totalistic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        super::Rule::of_counts(*self).fmt(f)
    }
}
