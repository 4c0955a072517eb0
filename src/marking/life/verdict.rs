//! What a check found.

use anyhow::Result;

use super::diagnose::Finding;
use super::mistake::Mistake;
use super::printout::Snapshot;
use crate::life::rules::Neighbours;
use crate::life::rules::geometry::{Cell, Surface};

/// All that a check found.
pub struct Report {
    /// The rounds that were found right.
    pub(crate) rounds: u64,
    pub(crate) verdict: Verdict,
    /// Stretches that were passed over, because edits fell somewhere in rounds not printed.
    pub(crate) unchecked: u64,
    pub(crate) notes: Vec<String>,
}

/// Whether a printout passes.
pub(crate) enum Verdict {
    Right,
    /// Nothing is wrong, but rounds are missing.
    Incomplete {
        asked: Option<u64>,
    },
    Wrong(Fault),
}

/// The first wrong frame, and what explains all frames.
pub(crate) struct Fault {
    pub(crate) round: u64,
    pub(crate) expected: Snapshot,
    pub(crate) printed: Snapshot,
    /// The round before `expected`, unless that is the start itself.
    pub(super) before: Option<Snapshot>,
    pub(super) surface: Surface,
    pub(super) neighbours: Neighbours,
    pub(crate) findings: Vec<Finding>,
    /// Whether the game is one in which mistakes have names.
    pub(crate) has_usual_mistakes: bool,
}

impl Fault {
    /// The cells that differ, in reading order.
    pub(crate) fn cells(&self) -> Result<Vec<Cell>> {
        self.expected.differences(&self.printed)
    }

    /// Whether a cell held a creature in the round before, and how many neighbours it had.
    pub(crate) fn history(&self, cell: Cell) -> Result<Option<(bool, usize)>> {
        let Some(before) = &self.before else { return Ok(None) };
        let mut neighbours = 0;
        let around = self.neighbours.places();
        for other in around.filter_map(|place| self.surface.stand_in(cell.plus(place))) {
            neighbours += usize::from(before.cells.holds(other)?);
        }
        Ok(Some((before.cells.holds(cell)?, neighbours)))
    }
}

impl Report {
    /// Whether the printout passes: nothing in it is wrong, and no round is missing.
    pub fn is_right(&self) -> bool {
        matches!(self.verdict, Verdict::Right)
    }

    /// The first round that is wrong, if any.
    pub fn wrong_round(&self) -> Option<u64> {
        self.fault().map(|fault| fault.round)
    }

    /// The fewest mistakes that together reproduce every frame. Empty if nothing is wrong, or if
    /// no known mistakes do.
    pub fn mistakes(&self) -> Vec<Mistake> {
        self.findings().iter().map(|finding| finding.mistake).collect()
    }

    /// Sentences on how the printout was understood, and on what is wrong in it.
    pub fn notes(&self) -> Vec<String> {
        let details = self.findings().iter().flat_map(|finding| &finding.details);
        details.chain(&self.notes).cloned().collect()
    }

    fn findings(&self) -> &[Finding] {
        self.fault().map_or(&[], |fault| &fault.findings)
    }

    fn fault(&self) -> Option<&Fault> {
        if let Verdict::Wrong(fault) = &self.verdict { Some(fault) } else { None }
    }
}
