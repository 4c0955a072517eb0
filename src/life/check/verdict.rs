//! What a check found.

use std::rc::Rc;

use anyhow::Result;

use super::mistake::{Mistake, around};
use crate::Size;
use crate::life::cells::{CellsExt, Store, Strip};
use crate::life::geometry::Cell;

/// The outcome of a check.
pub struct Verdict {
    /// The rounds that were found right.
    pub(in crate::life) rounds: u64,
    pub(in crate::life) fault: Option<Fault>,
    /// Stretches that were passed over, because edits fell somewhere in rounds not printed.
    pub(in crate::life) unchecked: u64,
}

/// The first wrong frame.
pub(in crate::life) struct Fault {
    pub(in crate::life) round: u64,
    pub(in crate::life) expected: Rc<Store>,
    pub(in crate::life) printed: Rc<Store>,
    /// The sizes of those two.
    pub(in crate::life) sizes: [Option<Size>; 2],
    /// The round before `expected`, unless that is the start itself.
    pub(super) before: Option<Rc<Store>>,
    pub(super) torus: Option<Size>,
    pub(in crate::life) mistake: Option<Mistake>,
    /// No frame before it was right.
    pub(super) is_first: bool,
    pub(super) is_uncertain: bool,
}

impl Fault {
    /// The cells that differ, in reading order.
    pub(in crate::life) fn cells(&self) -> Result<Vec<Cell>> {
        let mut strips = Vec::new();
        self.expected.each_strip(|strip| strips.push(strip))?;
        self.printed.each_strip(|strip| strips.push(strip))?;
        strips.sort_by_key(|strip| strip.start());
        let differences = strips.chunk_by(|a, b| a.start() == b.start()).flat_map(|alike| {
            Strip { bits: alike.iter().fold(0, |bits, strip| bits ^ strip.bits), ..alike[0] }
                .cells()
        });
        Ok(differences.collect())
    }

    /// Whether a cell held a creature in the round before, and how many neighbours it had.
    pub(in crate::life) fn history(&self, cell: Cell) -> Result<Option<(bool, usize)>> {
        let Some(before) = &self.before else { return Ok(None) };
        let mut neighbours = 0;
        for other in around(cell) {
            let other =
                self.torus.map_or(other, |size| crate::life::Surface::Torus(size).stand_in(other));
            neighbours += usize::from(before.holds(other)?);
        }
        Ok(Some((before.holds(cell)?, neighbours)))
    }
}

impl Verdict {
    /// The first round that is wrong, if any.
    pub fn wrong_round(&self) -> Option<u64> {
        self.fault.as_ref().map(|fault| fault.round)
    }

    /// The first mistake that reproduces every frame, if the printout is wrong and one does.
    pub fn mistake(&self) -> Option<Mistake> {
        self.fault.as_ref()?.mistake
    }

    /// Lower for a verdict that makes more sense of the printout.
    pub(super) fn doubt(&self) -> u8 {
        self.fault.as_ref().map_or(0, |fault| {
            if fault.mistake.is_some() { 1 } else { 2 + u8::from(fault.is_first) }
        })
    }
}
