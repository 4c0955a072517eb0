//! Three ways to play rounds behind one interface, and the [`Runner`] that picks among them.

mod band;
mod block;
mod dense;
mod dish;
mod fingerprint;
mod hashlife;
mod kernel;
mod race;
mod runner;
mod tally;
mod tiles;
mod tiling;
mod tuning;
mod vector;

use anyhow::Result;

use super::cells::{Cells, Store};
use super::geometry::Cell;
pub(super) use dish::Dish;
pub(super) use fingerprint::Fingerprint;
pub(super) use race::Race;
pub(super) use runner::{Pulse, Runner};
pub(super) use tally::Tally;
pub use tuning::{EngineKind, Simd, Tuning};

trait Engine: Send {
    fn cells(&self) -> &dyn Cells;

    fn snapshot(&self) -> Result<Store>;

    /// Tells whether the cell changed.
    fn set(&mut self, cell: Cell, is_alive: bool) -> Result<bool>;

    /// Works for a moment on up to `most` rounds, and returns how many are done, which may be none.
    fn advance(&mut self, most: u64) -> Result<u64>;

    /// Like [`Engine::advance`], with a tally for each round that is done.
    fn advance_counting(&mut self, most: u64) -> Result<Vec<Tally>>;

    /// How busy the engine is, if it is one that another might relieve.
    fn load(&self) -> Option<Load> {
        None
    }
}

/// Counts of 64x64 tiles.
#[derive(Clone, Copy)]
struct Load {
    awake: u64,
    tiles: u64,
}
