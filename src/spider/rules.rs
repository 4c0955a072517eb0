//! The two points on which readings of the assignment differ.

use super::move_list::Moves;
use crate::text::named;

/// A reading of the rules. The default is the manual's.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Rules {
    /// What a spider may do in a turn.
    pub moves: Moves,
    /// Who goes first in a turn.
    pub order: TurnOrder,
}

/// Who goes first in a turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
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
    pub(super) fn ant_lag(self) -> u32 {
        match self {
            TurnOrder::AntFirst => 0,
            TurnOrder::SpiderFirst => 1,
        }
    }
}

impl Rules {
    /// What differs from the default, such as `, moves king`, to follow a title.
    pub(super) fn departures(&self) -> String {
        let mut text = String::new();
        if !self.moves.are_the_spiders() {
            text += &format!(", moves {}", self.moves);
        }
        if self.order != TurnOrder::default() {
            text += &format!(", {}", self.order);
        }
        text
    }
}
