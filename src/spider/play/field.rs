//! Who is where.

use std::num::NonZeroU64;

use super::player::Player;
use crate::spider::rules::ant::{Ant, Speed};
use crate::spider::rules::chase::Chase;
use crate::spider::rules::moves::Move;
use crate::spider::rules::square::Square;
use crate::spider::rules::{Rules, TurnOrder};
use crate::spider::search::Outcome;
use crate::support::size::Size;

/// The board during a game, as every player sees it.
#[derive(Clone, Debug)]
pub struct Field {
    pub(crate) size: Size,
    pub(crate) speed: Speed,
    pub(crate) rules: Rules,
    /// An ant appears this often. It becomes `None` when an ant is due and none comes.
    pub(crate) spawn_every: Option<NonZeroU64>,
    /// The number of turns played.
    pub(crate) turn: u64,
    pub(crate) spiders: Vec<Spider>,
    pub(crate) ants: Vec<NumberedAnt>,
}

#[derive(Clone, Debug)]
pub(crate) struct Spider {
    /// Counts from 1.
    pub(crate) number: usize,
    pub(crate) player: Player,
    pub(crate) square: Square,
    pub(crate) has_fallen: bool,
    pub(crate) score: u64,
    /// The moves still to make, last first.
    pub(crate) plan: Vec<Move>,
    /// The number of the ant that the plan ends on.
    pub(crate) target: Option<u64>,
    /// The numbers of the ants that the plan leaves to rivals.
    pub(crate) given_up: Vec<u64>,
    /// The turn in which it last ate.
    pub(crate) last_meal: Option<u64>,
}

impl Spider {
    /// Takes the path that a search found as its plan.
    pub(crate) fn adopt(&mut self, outcome: &Outcome, target: Option<u64>) {
        self.plan = outcome.path.iter().flatten().rev().copied().collect();
        self.target = target;
    }

    /// The squares that the plan will land on.
    pub(crate) fn planned_squares(&self) -> impl Iterator<Item = Square> {
        self.plan.iter().rev().scan(self.square, |square, step| {
            *square = step.landing(*square);
            Some(*square)
        })
    }

    /// Whether it has gone longer without a meal.
    pub(crate) fn is_hungrier_than(&self, other: &Spider) -> bool {
        self.last_meal < other.last_meal
    }
}

/// An ant that is on the board.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NumberedAnt {
    /// Counts from 1.
    pub(crate) number: u64,
    pub(crate) ant: Ant,
    /// The first turn in which any spider could have eaten it.
    pub(crate) due: Option<u64>,
}

impl Field {
    /// The problem that a spider faces now. Spiders are numbered from 1; one that has fallen has none.
    pub fn chase(&self, spider: usize) -> Option<Chase> {
        self.standing()
            .find(|other| other.number == spider)
            .map(|spider| self.chase_from(spider.square))
    }

    /// The moves, and who goes first.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub(crate) fn chase_from(&self, square: Square) -> Chase {
        let ants: Vec<Ant> = self.ants.iter().map(|numbered| numbered.ant).collect();
        Chase::unchecked(self.size, square, &ants, self.speed, &self.rules)
    }

    /// Where a spider must land in the next turn to eat this ant. It may be off the board.
    pub(crate) fn catch_square(&self, ant: Ant) -> Square {
        match self.rules.order {
            TurnOrder::AntFirst => ant.advanced(self.speed).square,
            TurnOrder::SpiderFirst => ant.square,
        }
    }

    /// The spiders that have not fallen.
    pub(crate) fn standing(&self) -> impl Iterator<Item = &Spider> {
        self.spiders.iter().filter(|spider| !spider.has_fallen)
    }

    pub(crate) fn has_rivals(&self) -> bool {
        self.standing().nth(1).is_some()
    }

    pub(crate) fn has_person(&self) -> bool {
        self.standing().any(|spider| spider.player == Player::Human)
    }
}
