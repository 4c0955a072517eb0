//! A spider hunts ants.
//!
//! A [`Chase`] is one search problem. A [`Setup`] plays a whole game and tells a [`Sink`] each
//! [`Event`]. [`Comparison`] and [`Audit`] judge searches and heuristics.

mod ant;
mod arrivals;
mod audit;
mod chase;
mod check;
mod compare;
mod contest;
mod event;
mod field;
mod game;
mod heuristic;
mod hindsight;
mod hunter;
mod move_list;
mod moves;
mod output;
mod planner;
mod player;
mod post;
mod rivals;
mod routes;
mod rules;
mod scenario;
mod search;
mod square;
mod step;
mod tournament;

pub use ant::{Ant, Heading, Speed};
pub use audit::Audit;
pub use chase::Chase;
pub use compare::{Comparison, Standing};
pub use event::{Catch, Event, Sink, Summary};
pub use field::Field;
pub use game::Setup;
pub use heuristic::{Estimator, Heuristic};
pub use move_list::Moves;
pub use moves::Move;
pub use output::{Boards, JsonLog, TableFormat, TextLog, Watch};
pub use player::{Order, Person, Player};
pub use rules::{Rules, TurnOrder};
pub use scenario::Scenario;
pub use search::{Expansion, Outcome, Search};
pub use square::Square;
pub use step::Step;

use crate::Size;

/// What [`crate::internal`] passes on to the program.
pub(crate) mod for_program {
    pub use super::check::Check;
    pub use super::contest::Contest;
    pub use super::output::{Window, prompt};
    pub use super::tournament::{Results, Tournament};
}

/// The sides that a board may have.
const SIDES: std::ops::RangeInclusive<u32> = 3..=100_000;
const DEFAULT_SIZE: Size = Size::square(16);
const MOST_SPIDERS: usize = 1000;
