//! Leaps to a far round, in which the parts of a growing pattern have flown far apart.
//!
//! By then each stream or trail repeats the same few blocks of cells thousands of times. So the
//! rare blocks show where something else is: a gun, a puffer, or the end of a stream.

use anyhow::Result;

use super::Limits;
use super::source::{Finding, Site};
use crate::life::engine::memory::is_out_of_memory;
use crate::life::engine::{EngineKind, Tuning};
use crate::life::game::simulation::{Pulse, Simulation};
use crate::life::objects::{Catalogue, Shape};
use crate::life::rules::geometry::Window;

const NEAREST_FAR_ROUND: u64 = 1 << 30;
/// A later one could take the pattern past the limit of the plane.
const FARTHEST_ROUND: u64 = 1 << 56;
/// The far round is at least this many times the pattern's width, so that what can meet has met.
const ROUNDS_A_CELL_OF_WIDTH: u64 = 1000;
/// A block is rare if it occurs at most this often.
const MOST_OCCURRENCES: usize = 64;
/// A block has 64 places for a product along its stream. After this many periods, each occurs twice
/// as often as a rare block does.
const FEWEST_PERIODS: u64 = 2 * 64 * MOST_OCCURRENCES as u64;
/// Rare blocks belong together if their speeds differ by less than c divided by this.
const SPEEDS_TOLD_APART: u64 = 4096;
/// With more sites than this, the far round is too irregular to explain.
const MOST_SITES: usize = 64;

pub(super) struct Scout {
    /// `None` if the far round is out of reach.
    run: Option<Simulation>,
    /// The box of the pattern in round 0.
    start: Window,
    far_round: u64,
    limits: Limits,
    findings: Option<Vec<Finding>>,
}

impl Scout {
    pub(super) fn new(start: &Shape, limits: Limits, catalogue: &Catalogue) -> Result<Scout> {
        let bounds = start.bounding_box();
        let far_round = NEAREST_FAR_ROUND
            .max(bounds.rows().max(bounds.cols()).saturating_mul(ROUNDS_A_CELL_OF_WIDTH))
            .max(limits.rounds.saturating_mul(FEWEST_PERIODS));
        let tuning = Tuning { engine: EngineKind::HashLife, ..catalogue.tuning };
        let run = (far_round <= FARTHEST_ROUND).then(|| start.simulation(catalogue.rule, tuning));
        Ok(Scout {
            run: run.transpose()?,
            start: bounds,
            far_round: far_round.min(FARTHEST_ROUND).next_power_of_two(),
            limits,
            findings: None,
        })
    }

    pub(super) fn far_round(&self) -> u64 {
        self.far_round
    }

    /// No source with a period within the limit leaves fewer creatures than this in the far round.
    pub(super) fn least_growth(&self) -> u128 {
        (self.far_round / self.limits.rounds.max(1)).into()
    }

    /// Goes on with the leap until it has taken so many steps of work in all.
    /// Returns the population of the far round, once that is reached.
    pub(super) fn leap(&mut self, most_work: u64, pulse: Pulse<'_>) -> Result<Option<u128>> {
        while let Some(run) = &mut self.run {
            if run.round() == self.far_round {
                return run.population().map(Some);
            } else if run.work() >= most_work {
                break;
            }
            let left = self.far_round - run.round();
            // An error here is a lack of memory, or a pattern at the edge of the plane.
            if run.advance(left, left).is_err() {
                self.run = None;
            }
            pulse(0)?;
        }
        Ok(None)
    }

    /// What each site of the far round is. The leap must have reached that round.
    pub(super) fn findings(
        &mut self,
        catalogue: &mut Catalogue,
        pulse: Pulse<'_>,
    ) -> Result<&[Finding]> {
        let findings = match self.findings.take() {
            Some(findings) => findings,
            None => match self.look_at_sites(catalogue, pulse) {
                Err(error) if is_out_of_memory(&error) => vec![Finding::Unexplained],
                findings => findings?,
            },
        };
        Ok(self.findings.insert(findings))
    }

    fn look_at_sites(&self, catalogue: &mut Catalogue, pulse: Pulse<'_>) -> Result<Vec<Finding>> {
        let tree = self.run.as_ref().and_then(|run| run.cells().quadtree());
        let gap = (self.far_round / SPEEDS_TOLD_APART) as i64;
        let boxes = tree.and_then(|tree| gather(tree.rare_blocks(MOST_OCCURRENCES), gap));
        let (Some(tree), Some(boxes)) = (tree, boxes) else {
            return Ok(vec![Finding::Unexplained]);
        };
        let site = |core: Window| Site::new(tree, core, self.start, self.far_round, self.limits);
        boxes.into_iter().map(|core| site(core).examine(catalogue, pulse)).collect()
    }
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
