//! Conway's Game of Life, and the other rules with two states.
//!
//! `reference.rs` has the plain rules. The rest plays the same game fast.
//! A [`Reader`] makes a [`World`], and a [`Simulation`] steps it. A [`Game`] runs a simulation and
//! tells a [`Sink`] each [`Event`]; [`Output`] makes the sinks that write text, JSON and files.
//!
//! ```
#![doc = include_str!("../../examples/play_life.rs")]
//! ```

pub(crate) mod engine;
pub(crate) mod formats;
pub(crate) mod game;
pub(crate) mod objects;
pub mod reference;
pub(crate) mod rules;

pub use engine::{EngineKind, Simd, Tuning};
pub use formats::read::answer::Answer;
pub use formats::read::{Form, Reader, Reading};
pub use formats::write::{Format, Output};
pub use game::command::Command;
pub use game::simulation::{Cycle, Simulation};
pub use game::world::{Scattering, World};
pub use game::{Event, Frame, Game, Print, Settings, Sink, Summary, Turnover};
pub use objects::census::{Census, Soup, Survey};
pub use objects::identify::{Identity, Limits};
pub use rules::geometry::{Cell, EdgePair, Edges, Join, Surface, Window};
pub use rules::{Rule, Universe};
