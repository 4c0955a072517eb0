//! A spider hunts ants.
//!
//! A [`Chase`] is one search problem. A [`Setup`] plays a whole game and tells a [`Sink`] each
//! [`Event`]. [`Tournament`] and [`Audit`] judge players and heuristics.
//!
//! ```
#![doc = include_str!("../../examples/catch_ant.rs")]
//! ```

// Each module builds only on those that come before it in this order: `rules`, `heuristic`,
// `search`, `play`, `study`, `output`.
pub(crate) mod heuristic;
pub(crate) mod output;
pub(crate) mod play;
pub(crate) mod rules;
pub(crate) mod search;
pub(crate) mod study;

pub use heuristic::{Estimator, Heuristic};
pub use output::window::TerminalWindow;
pub use play::event::{Catch, Event, Sink, Summary};
pub use play::field::Field;
pub use play::person::{Command, Person};
pub use play::player::Player;
pub use play::scenario::Scenario;
pub use play::setup::Setup;
pub use rules::ant::{Ant, Heading, Speed};
pub use rules::chase::Chase;
pub use rules::move_list::Moves;
pub use rules::moves::Move;
pub use rules::square::Square;
pub use rules::{Rules, TurnOrder};
pub use search::{Expansion, Outcome, Search};
pub use study::audit::Audit;
pub use study::tournament::{Standings, Tournament};

use crate::support::size::Size;

/// How many rows, and how many columns, a board may have.
pub(crate) const SIDES: std::ops::RangeInclusive<u32> = 3..=100_000;
pub(crate) const DEFAULT_SIZE: Size = Size::square(16);
const MOST_SPIDERS: usize = 1000;
