//! Conway's Game of Life, and the other rules with two states.
//!
//! `reference.rs` has the plain rules. The rest plays the same game fast.
//! A [`Reader`] makes a [`World`], and a [`Simulation`] steps it. A [`Game`] runs a simulation and
//! tells a [`Sink`] each [`Event`]; [`Output`] makes the sinks that write text, JSON and files.
//! A [`Check`] judges what another program printed.
//!
//! ```
#![doc = include_str!("../../examples/play_life.rs")]
//! ```

mod cells;
pub(crate) mod census;
mod check;
mod command;
mod engine;
mod game;
mod geometry;
mod glyph;
pub(crate) mod identify;
mod memory;
mod objects;
mod ours;
mod output;
mod read;
pub(crate) mod reference;
pub(crate) mod rounds;
mod rule;
mod simulation;
mod vector;
mod world;

pub(crate) use check::exercise;
pub use check::{Check, Mistake, Verdict};
pub use command::{Answer, Command};
pub use engine::{EngineKind, Simd, Tuning};
pub use game::{Event, Frame, Game, Print, Settings, Sink, Summary, Turnover};
pub use geometry::{Cell, EdgePair, Edges, Join, Surface, Window};
pub use output::{Format, Output};
pub use read::{Form, Reader, Reading};
pub use rule::{Rule, Universe};
pub use simulation::{Cycle, Simulation};
pub use world::{Scattering, World};
