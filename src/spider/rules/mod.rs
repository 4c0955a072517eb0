//! The rules of the hunt: squares, ants and moves, and the search problem that they make.
//!
//! Start with `chase.rs`, which says what a state is and when it is a catch.

pub(crate) mod ant;
pub(crate) mod chase;
pub(crate) mod move_list;
pub(super) mod move_set;
pub(crate) mod moves;
pub(super) mod shapes;
pub(crate) mod square;

use move_list::Moves;

use crate::support::text::named;

/// The two points on which readings of the assignment differ. The default is the reading that the
/// manual describes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rules {
    /// What a spider may do in a turn.
    pub moves: Moves,
    /// Who goes first in a turn.
    pub order: TurnOrder,
}

impl Rules {
    /// What differs from the default, such as `, moves king`, to follow a title.
    pub(crate) fn differences(&self) -> String {
        let mut text = String::new();
        if !self.moves.are_default() {
            text += &format!(", moves {}", self.moves);
        }
        if self.order != TurnOrder::default() {
            text += &format!(", {}", self.order);
        }
        text
    }
}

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
