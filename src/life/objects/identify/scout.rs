//! Leaps to a far round, in which the parts of a growing pattern have flown far apart.
//!
//! By then each stream or trail repeats the same few blocks of cells thousands of times. So the
//! rare blocks show where something else is: a gun, a puffer, or the end of a stream.

use std::collections::HashSet;

use anyhow::Result;

use super::Limits;
use super::source::{Finding, Site};
use crate::life::engine::cells::Quadtree;
use crate::life::engine::memory::is_out_of_memory;
use crate::life::engine::{EngineKind, Tuning, Work};
use crate::life::game::simulation::{Pulse, Simulation};
use crate::life::objects::{Catalogue, Shape};
use crate::life::rules::geometry::{Cell, Window};

const NEAREST_FAR_ROUND: u64 = 1 << 30;
/// A later one could take the pattern past the limit of the plane.
const FARTHEST_ROUND: u64 = 1 << 56;
/// The far round is at least this many times the pattern's width, so that what can meet has met.
const ROUNDS_A_CELL_OF_WIDTH: u64 = 1000;
/// A block that occurs at most this often is rare in any pattern.
const FEW_OCCURRENCES: usize = 64;
/// A glider of a stream can lie in a block in as many ways as the block has rows. So in this many
/// periods, each kind of block occurs at least twice more.
const PERIODS_TO_REPEAT: u64 = 2 * Quadtree::BLOCK_SIDE;
/// Rare blocks belong together if their speeds differ by less than c divided by this.
const SPEEDS_TOLD_APART: u64 = 4096;
/// The pattern is moved by this. From the origin, a front would reach the very edge of a block,
/// and its corner would look like any other block.
const OFF_THE_GRID: Cell = Cell { row: 27, col: 27 };
/// With more sites than this, the far round is too irregular to explain.
const MOST_SITES: usize = 64;
/// The leaps beyond the far round may take this many times the work of getting there, and so much more.
const WORK_FOR_LATER_LEAPS: (u64, u64) = (4, 10_000_000);

pub(super) struct Scout {
    run: Simulation,
    /// The box of the pattern in round 0.
    start: Window,
    far_round: u64,
    /// A rare block occurs at most this often.
    most_occurrences: usize,
    limits: Limits,
}

impl Scout {
    /// `None` if the pattern is too wide for a far round.
    pub(super) fn new(
        start: &Shape,
        limits: Limits,
        catalogue: &Catalogue,
    ) -> Result<Option<Scout>> {
        let start = start.clone().shifted(OFF_THE_GRID);
        let bounds = start.bounding_box();
        // Each block of the start may hold a copy of one gun. Those copies must count as rare too.
        let most_occurrences = FEW_OCCURRENCES.max(blocks_in(&start));
        let periods = PERIODS_TO_REPEAT * most_occurrences as u64;
        let far_round = NEAREST_FAR_ROUND
            .max(bounds.rows().max(bounds.cols()).saturating_mul(ROUNDS_A_CELL_OF_WIDTH))
            .max(limits.rounds.saturating_mul(periods));
        if far_round > FARTHEST_ROUND {
            return Ok(None);
        }
        let tuning = Tuning { engine: EngineKind::HashLife, ..catalogue.tuning };
        let run = start.simulation(catalogue.rule, tuning)?;
        let far_round = far_round.next_power_of_two();
        Ok(Some(Scout { run, start: bounds, far_round, most_occurrences, limits }))
    }

    /// Goes on toward the far round, until it has done so many steps of work in all.
    /// Returns the population, if it gets there.
    pub(super) fn leap(&mut self, most_work: u64, pulse: Pulse<'_>) -> Result<Option<u128>> {
        self.leap_to(self.far_round, most_work, pulse)
    }

    pub(super) fn work(&self) -> Work {
        self.run.work()
    }

    /// The population of a round, unless the work or the memory runs out before it.
    fn leap_to(&mut self, round: u64, most_work: u64, pulse: Pulse<'_>) -> Result<Option<u128>> {
        while self.run.round() < round {
            let left = round - self.run.round();
            if self.work().steps >= most_work || self.run.advance(left, left).is_err() {
                return Ok(None);
            }
            pulse(0)?;
        }
        self.run.population().map(Some)
    }

    /// The far round and two later ones, a multiple of `period` apart, each with its population.
    pub(super) fn populations_in_phase(
        &mut self,
        period: u64,
        pulse: Pulse<'_>,
    ) -> Result<Option<[(u64, u128); 3]>> {
        // HashLife takes a leap for each binary digit, so the period is doubled and not multiplied.
        let Some(doublings) = (self.far_round / period).checked_ilog2() else { return Ok(None) };
        let (times, more) = WORK_FOR_LATER_LEAPS;
        let most_work = (1 + times) * self.work().steps + more;
        let mut samples = [(0, 0); 3];
        for (index, sample) in (0..).zip(&mut samples) {
            let round = self.far_round + index * (period << doublings);
            let Some(population) = self.leap_to(round, most_work, pulse)? else { return Ok(None) };
            *sample = (round, population);
        }
        Ok(Some(samples))
    }

    /// What each site of the far round is.
    pub(super) fn findings(
        &self,
        catalogue: &mut Catalogue,
        pulse: Pulse<'_>,
    ) -> Result<Vec<Finding>> {
        let far = self.run.cells();
        let blocks = far.quadtree().map(|tree| tree.rare_blocks(self.most_occurrences));
        let gap = (self.far_round / SPEEDS_TOLD_APART) as i64;
        let Some(cores) = blocks.and_then(|blocks| gather(blocks, gap)) else {
            return Ok(vec![Finding::Unexplained]);
        };
        let mut findings = Vec::new();
        for core in cores {
            let site = Site::new(far, core, self.start, self.far_round, self.limits);
            findings.push(match site.examine(catalogue, pulse) {
                Err(error) if is_out_of_memory(&error) => Finding::Unexplained,
                finding => finding?,
            });
        }
        Ok(findings)
    }
}

/// How many blocks hold creatures.
fn blocks_in(shape: &Shape) -> usize {
    let side = Quadtree::BLOCK_SIDE as i64;
    let block = |cell: &Cell| (cell.row.div_euclid(side), cell.col.div_euclid(side));
    shape.cells().iter().map(block).collect::<HashSet<_>>().len()
}

/// Joins boxes until all are more than `gap` cells apart, in reading order. `None` if there are too many.
fn gather(blocks: Vec<Window>, gap: i64) -> Option<Vec<Window>> {
    let mut sites: Vec<Window> = Vec::new();
    for mut joined in blocks {
        let near = |site: Window, other: Window| site.grown(gap).overlap(other).is_some();
        while let Some(index) = sites.iter().position(|&site| near(site, joined)) {
            joined = joined.union(sites.swap_remove(index));
        }
        sites.push(joined);
        if sites.len() > MOST_SITES {
            return None;
        }
    }
    sites.sort_by_key(|site| site.corner());
    Some(sites)
}
