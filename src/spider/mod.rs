//! A spider hunts ants.
//!
//! A [`Chase`] is one search problem. A [`Setup`] plays a whole game and tells a [`Sink`] each
//! [`Event`]. [`Comparison`] and [`Audit`] judge searches and heuristics.

mod ant;
mod arrivals;
mod audit;
mod chase;
mod compare;
mod event;
mod field;
mod game;
mod heuristic;
mod moves;
mod output;
mod player;
mod post;
mod scenario;
mod search;
mod square;

pub use ant::{Ant, Heading, Speed};
pub use audit::Audit;
pub use chase::Chase;
pub use compare::{Comparison, Standing};
pub use event::{Event, Sink, Summary};
pub use field::Field;
pub use game::Setup;
pub use heuristic::{Estimator, Heuristic};
pub use moves::Move;
pub use output::{Boards, JsonLog, TableFormat, TextLog, Watch};
pub use player::{Order, Person, Player};
pub use scenario::Scenario;
pub use search::{Outcome, Search};
pub use square::Square;

use crate::Size;

/// The sides that a board may have.
const SIDES: std::ops::RangeInclusive<u32> = 3..=100_000;
const DEFAULT_SIZE: Size = Size::square(16);
const MOST_SPIDERS: usize = 1000;
