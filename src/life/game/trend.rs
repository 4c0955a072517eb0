//! The population over a whole game, in a fixed amount of memory.

use std::ops::RangeInclusive;

/// The most columns that a chart has.
pub(crate) const COLUMNS: u64 = 60;

/// The least and greatest population in each stretch of rounds.
#[derive(Clone, Debug)]
pub(crate) struct Trend {
    /// A column covers `2^log2_rounds` rounds, counted from the start of the game.
    log2_rounds: u32,
    pub(crate) columns: Vec<(u128, u128)>,
}

impl Trend {
    pub(super) fn new() -> Trend {
        Trend { log2_rounds: 0, columns: Vec::new() }
    }

    /// Notes that the population ranged from `low` to `high` in these rounds, which leave no gap.
    #[inline]
    pub(super) fn note(&mut self, played: RangeInclusive<u64>, (low, high): (u128, u128)) {
        let widen = |a: (u128, u128), b: (u128, u128)| (a.0.min(b.0), a.1.max(b.1));
        // When the columns run out, each two become one.
        while played.end() >> self.log2_rounds >= COLUMNS {
            self.columns =
                self.columns.chunks(2).map(|pair| widen(pair[0], pair[pair.len() - 1])).collect();
            self.log2_rounds += 1;
        }
        for column in played.start() >> self.log2_rounds..=played.end() >> self.log2_rounds {
            match self.columns.get_mut(column as usize) {
                Some(range) => *range = widen(*range, (low, high)),
                None => self.columns.push((low, high)),
            }
        }
    }
}
