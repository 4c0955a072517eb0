//! What a game reports. Each output is one consumer of these events.

use anyhow::Result;

use super::statistics::Trend;
use crate::Seed;
use crate::life::engine::cells::Cells;
use crate::life::rules::Rule;
use crate::life::rules::geometry::{Cell, Surface, Window};

/// Births and deaths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Turnover {
    /// Creatures born.
    pub births: u128,
    /// Creatures that died.
    pub deaths: u128,
}

/// The creatures in one round.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    /// The start is round 0, unless its file says otherwise.
    pub round: u64,
    /// How many creatures there are.
    pub population: u128,
    /// Those of the last round played. `None` before the first, and without statistics.
    pub turnover: Option<Turnover>,
    pub(crate) cells: &'a dyn Cells,
    pub(crate) surface: Surface,
    pub(crate) rule: Rule,
    /// Those of the input, as lines of RLE.
    pub(crate) comments: &'a str,
}

impl Frame<'_> {
    /// Visits every creature in reading order, until `visit` fails.
    pub fn each_creature(&self, visit: &mut dyn FnMut(Cell) -> Result<()>) -> Result<()> {
        self.cells.strips(Window::PLANE, &mut |strip| strip.cells().try_for_each(&mut *visit))
    }
}

/// The result of a game.
#[derive(Clone, Debug)]
pub struct Summary {
    /// The last round.
    pub round: u64,
    /// The rounds played.
    pub played: u64,
    /// The last population.
    pub population: u128,
    /// The totals, if statistics were on.
    pub turnover: Option<Turnover>,
    pub(crate) peak: u128,
    pub(crate) peak_round: u64,
    pub(crate) trend: Trend,
}

/// Something that happened in a game.
#[derive(Clone, Copy)]
#[allow(missing_docs, reason = "each variant's line covers its fields")]
pub enum Event<'a> {
    /// The game begins. `seed` is that of a random board.
    Start { surface: Surface, rule: Rule, seed: Option<Seed>, has_statistics: bool },
    /// A round to be shown.
    Round(Frame<'a>),
    /// A creature was added or killed.
    Edit { round: u64, cell: Cell, is_alive: bool },
    /// The edges of the board began or ceased to wrap.
    Wrap { round: u64, is_on: bool },
    /// The population has fallen for `rounds` rounds in a row.
    Decline { round: u64, rounds: u64 },
    /// The round is the same as the one `period` rounds before.
    Repeat { round: u64, period: u64 },
    /// No creature is left.
    Extinct { round: u64 },
    /// The game is on its way from round `from` to round `goal`.
    Progress { from: u64, round: u64, goal: u64 },
    /// The game waits for a command.
    Pause,
    /// The game is over.
    End(&'a Summary),
}

/// A consumer of a game's events.
pub trait Sink {
    /// Takes an event. After [`Event::Pause`] and [`Event::End`], nothing may be left in a buffer.
    fn event(&mut self, event: Event<'_>) -> Result<()>;
}
