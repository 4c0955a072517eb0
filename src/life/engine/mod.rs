//! Three ways to play rounds behind one interface, and the [`Runner`] that picks among them.
//!
//! | part | modules |
//! | --- | --- |
//! | creatures at rest | `cells` |
//! | the rule as a circuit | `kernel`, on the instructions in `vector` |
//! | the engine for busy boards | `dense`, which plays a `band` at a time |
//! | the engine for sparse boards and the plane | `tiles` |
//! | the engine for long runs | `hashlife` |
//! | the choice among them | `runner`, by `tuning`, `balance` and `race` |
//! | what a round comes to | `tally`, `fingerprint` |
//! | the small soups of a census | `dish` |
//! | shared by the engines | `stack`, `workers`, `memory` |

mod balance;
mod band;
pub(crate) mod cells;
mod dense;
mod dish;
mod fingerprint;
mod hashlife;
mod kernel;
pub(crate) mod memory;
mod race;
mod runner;
mod stack;
mod tally;
mod tiles;
mod tuning;
pub(crate) mod vector;
mod workers;

use anyhow::Result;
pub(super) use dish::Dish;
pub(super) use fingerprint::Fingerprint;
pub(super) use runner::Runner;
pub(super) use tally::Tally;
pub use tuning::{EngineKind, Simd, Tuning};

use crate::life::engine::cells::{Cells, Store};
use crate::life::rules::geometry::Cell;

trait Engine: Send {
    fn kind(&self) -> EngineKind;

    fn cells(&self) -> &dyn Cells;

    fn snapshot(&self) -> Result<Store>;

    /// Tells whether the cell changed.
    fn set(&mut self, cell: Cell, is_alive: bool) -> Result<bool>;

    /// Works for a moment on up to `most` rounds, and returns how many are done, which may be none.
    fn advance(&mut self, most: u64) -> Result<u64>;

    /// Like [`Engine::advance`], with a tally for each round that is done.
    fn advance_counting(&mut self, most: u64) -> Result<Vec<Tally>>;

    /// How busy tiles are, or would be, if the engine can tell.
    fn load(&mut self) -> Option<Load> {
        None
    }

    /// Whether it is HashLife, and has not had to shorten a leap for lack of memory.
    fn leaps_freely(&self) -> bool {
        false
    }

    /// All that HashLife has done.
    fn work(&self) -> Work {
        Work::default()
    }
}

/// One call of a run, seen from the present round. It decides which engine is fastest.
#[derive(Clone, Copy)]
pub(crate) struct Errand {
    /// The rounds to the next stop, at which the caller looks at the cells.
    pub(crate) to_stop: u64,
    /// The rounds to the end of the whole run.
    pub(crate) to_end: u64,
    /// The rounds between two stops.
    pub(crate) stride: u64,
    /// Whether each round is counted.
    pub(crate) is_counted: bool,
}

impl Errand {
    fn after(self, rounds: u64) -> Errand {
        Errand { to_stop: self.to_stop - rounds, to_end: self.to_end - rounds, ..self }
    }
}

/// What HashLife has done.
#[derive(Clone, Copy, Default)]
pub(crate) struct Work {
    /// Its time in steps. A step is the time that one tile takes for one round.
    pub(crate) steps: u64,
    /// The leaves that came out of playing cells.
    leaves: u64,
    /// Those of them that it had never seen.
    new_leaves: u64,
}

impl Work {
    /// Whether more than four leaves in five were new, as in wild chaos. An orderly pattern seldom
    /// makes more than three new leaves in four, even while it is being learnt.
    pub(crate) fn is_mostly_new(self) -> bool {
        5 * self.new_leaves > 4 * self.leaves
    }
}

impl std::ops::AddAssign for Work {
    fn add_assign(&mut self, more: Work) {
        self.steps += more.steps;
        self.leaves += more.leaves;
        self.new_leaves += more.new_leaves;
    }
}

/// How many tiles are awake, out of how many in all.
#[derive(Clone, Copy)]
struct Load {
    awake: u64,
    tiles: u64,
}
