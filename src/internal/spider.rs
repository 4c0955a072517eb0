//! What only the program `spider` needs. It is no part of the API.

use std::io::Write;

pub use crate::spider::for_program::*;
use crate::spider::{Boards, Chase, Moves, Scenario, Setup, Standing, TableFormat, TextLog};
use crate::{Lines, Result};

/// Reads a scenario whose first move is one of `moves`, if those are given.
pub fn read_scenario(lines: &mut Lines<'_>, moves: Option<&Moves>) -> Result<Scenario> {
    Scenario::read_with(lines, moves)
}

/// The first spider's problem in the first turn of a game, and how many ants it has.
pub fn first_chase(setup: &Setup) -> Result<(Chase, usize)> {
    setup.first_chase()
}

/// A move log that fits a terminal, if there is one.
pub fn text_log<W: Write>(out: W, boards: Option<Boards>, window: Option<Window>) -> TextLog<W> {
    TextLog::new(out, boards).with_window(window)
}

/// Writes a comparison so that it fits a terminal, if there is one.
pub fn write_table(
    format: TableFormat,
    standings: &[Standing],
    timing: bool,
    window: Option<Window>,
    out: &mut dyn Write,
) -> Result<()> {
    format.write_in(window, standings, timing, out)
}
