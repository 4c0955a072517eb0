//! What a game reports. Each output is one consumer of these events.

use anyhow::Result;
use serde::Serialize;

use super::field::Field;
use crate::spider::rules::ant::Ant;
use crate::spider::rules::moves::Move;
use crate::spider::rules::square::Square;
use crate::spider::search::{Expansion, Outcome};
use crate::support::seed::Seed;

/// Something that happened in a game. Spiders and ants are numbered from 1.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "each variant's line covers its fields")]
pub enum Event<'a> {
    /// The spiders are in place.
    Start { seed: Seed },
    /// An ant appears. `par` is the fewest turns in which any spider could catch it.
    Spawn { number: u64, ant: Ant, par: Option<usize> },
    /// A spider has searched. `target` is the ant that its plan ends on. A hunter's `route` has
    /// that catch and those that it means to make next; other players have none.
    Search { spider: usize, outcome: &'a Outcome, target: Option<u64>, route: Option<&'a [Catch]> },
    /// All plans are made and the next turn is about to be played.
    Ready,
    /// A person is about to be asked for a move.
    Await { spider: usize },
    /// A person asked for a hint: a move, and the length of the catch that it begins.
    Hint { spider: usize, step: Move, length: Option<usize> },
    /// A spider moves, perhaps off the board.
    Move { spider: usize, step: Move, square: Square },
    /// An ant leaves the board.
    Escape { ant: u64 },
    /// A spider lands off the board.
    Fall { spider: usize },
    /// A spider eats an ant.
    Eat { spider: usize, ant: u64, square: Square },
    /// The game is over.
    End(&'a Summary),
    /// A spider's search has expanded a state. See [`Sink::wants_expansions`].
    Expand { spider: usize, expansion: Expansion },
    /// A person asked how to play.
    Help { spider: usize },
    /// A spider leaves the ant that it was after to a rival, which gets there first, or in a
    /// tie is the hungrier.
    Yield { spider: usize, ant: u64, rival: usize, is_tie: bool },
}

/// A catch that a hunter plans.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Catch {
    /// The ant's number.
    pub ant: u64,
    /// The moves from now up to the catch.
    pub length: usize,
}

/// The result of a game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    /// Ants eaten.
    pub eaten: u64,
    /// Ants that left the board.
    pub escaped: u64,
    /// Ants that some spider could have caught when they appeared.
    pub catchable: u64,
    /// Ants eaten in as few turns as possible.
    pub in_par: u64,
    /// Ants eaten by each spider.
    pub scores: Vec<u64>,
    /// States expanded by all the spiders' searches.
    pub expanded: u64,
    /// Turns played.
    pub turns: u64,
}

/// A consumer of a game's events.
pub trait Sink {
    /// Takes an event, with the field as it is then. After [`Event::Await`] and [`Event::End`],
    /// nothing may be left in a buffer.
    fn event(&mut self, event: Event<'_>, field: &Field) -> Result<()>;

    /// Whether to be told each [`Event::Expand`]. That makes the searches slower, and changes
    /// nothing else.
    fn wants_expansions(&self) -> bool {
        false
    }
}
