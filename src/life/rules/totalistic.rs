//! Rules that ask only how many of the eight neighbours hold creatures.

use std::fmt;

use crate::life::reference;

/// Which numbers of neighbours give birth, and which let a creature survive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Totalistic {
    /// Bit `n` stands for `n` neighbours. A program that miscounts may come to more than eight.
    births: u16,
    survivals: u16,
}

impl Totalistic {
    /// The rule of `reference.rs`, which is worked out when the program is compiled.
    pub(crate) const CONWAY: Totalistic = {
        let mut rule = Totalistic { births: 0, survivals: 0 };
        let mut neighbours = 0;
        while neighbours <= 8 {
            rule = rule.with(false, neighbours, reference::lives(false, neighbours));
            rule = rule.with(true, neighbours, reference::lives(true, neighbours));
            neighbours += 1;
        }
        rule
    };

    /// Whether a cell holds a creature in the next round.
    pub(crate) const fn next(self, is_alive: bool, neighbours: u32) -> bool {
        (if is_alive { self.survivals } else { self.births }) >> neighbours & 1 == 1
    }

    /// This rule, with the next state for one count of neighbours replaced.
    pub(crate) const fn with(
        mut self,
        was_alive: bool,
        neighbours: u32,
        is_alive: bool,
    ) -> Totalistic {
        let counts = if was_alive { &mut self.survivals } else { &mut self.births };
        let bit = 1 << neighbours;
        *counts = if is_alive { *counts | bit } else { *counts & !bit };
        self
    }
}

impl fmt::Display for Totalistic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        super::Rule::of_counts(*self).fmt(f)
    }
}
