//! Whether the ant or the spider goes first.

use crate::support::text::named;

/// Who goes first in a turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TurnOrder {
    /// The ant walks, and then the spider eats by landing on it.
    #[default]
    AntFirst,
    /// The spider eats by landing where the ant stands, and then the ant walks.
    SpiderFirst,
}

named!(TurnOrder, "a turn order", { AntFirst => "ant-first", SpiderFirst => "spider-first" });

impl TurnOrder {
    /// By how many turns the ant is behind when the spider lands.
    pub(crate) fn ant_lag(self) -> u32 {
        match self {
            TurnOrder::AntFirst => 0,
            TurnOrder::SpiderFirst => 1,
        }
    }
}
