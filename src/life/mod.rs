//! Conway's Game of Life, and the other rules with two states.
//!
//! `reference.rs` has the plain rules. The rest plays the same game fast.
//! A [`Reader`] makes a [`World`], and a [`Simulation`] steps it. A [`Game`] runs a simulation and
//! tells a [`Sink`] each [`Event`]; [`Output`] makes the sinks that write text, JSON and files.
//!
//! Each folder uses only those above it, except to make the boards for its tests.
//!
//! | folder | holds |
//! | --- | --- |
//! | `rules` | rules, cells and surfaces |
//! | `engine` | the ways to store creatures and to play rounds fast |
//! | `game` | a world, its simulation, and a game with its events and commands |
//! | `formats` | the readers and writers of boards, patterns and games |
//! | `objects` | still lifes, oscillators and spaceships: `life identify` and `life census` |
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
pub use formats::read::{Axes, BoardEnd, Form, Reader, Reading, Symbols};
pub use formats::write::{Format, Output};
pub use game::command::Command;
pub use game::simulation::{Cycle, Simulation};
pub use game::world::{Scattering, World};
pub use game::{Event, Frame, Game, Print, Settings, Sink, Summary, Turnover};
pub use objects::census::{Census, Soup, Survey};
pub use objects::identify::{Identity, Limits};
pub use rules::geometry::{Cell, EdgePair, Edges, Join, Surface, Window};
pub use rules::{Rule, Universe};
