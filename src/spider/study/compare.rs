//! Gives several searches the same chases, and counts.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use crate::spider::SIDES;
use crate::spider::heuristic::Heuristic;
use crate::spider::rules::Rules;
use crate::spider::rules::ant::Speed;
use crate::spider::rules::chase::Chase;
use crate::spider::search::Search;
use crate::support::error::ensure;
use crate::{Seed, Size};

/// A 95% interval of a normal distribution spans this many standard errors to each side.
const Z_95: f64 = 1.96;

/// What to compare. The default is the table of the report.
#[derive(Clone, Debug)]
pub struct Comparison {
    /// The boards.
    pub sizes: Vec<Size>,
    /// The speeds of the ant.
    pub speeds: Vec<Speed>,
    /// The players.
    pub searches: Vec<Search>,
    /// The moves, and who goes first.
    pub rules: Rules,
    /// Chases for each size and speed.
    pub cases: u64,
    /// Fixes the chases.
    pub seed: Seed,
    /// A search that reaches more states fails the comparison.
    pub max_states: u64,
}

impl Default for Comparison {
    fn default() -> Comparison {
        let informed = Heuristic::admissible().map(Search::AStar);
        Comparison {
            sizes: [16, 30, 50].map(Size::square).into(),
            speeds: (1..=3).flat_map(Speed::new).collect(),
            searches: [Search::Bfs, Search::Dfs].into_iter().chain(informed).collect(),
            rules: Rules::default(),
            cases: 500,
            seed: Seed(0),
            max_states: Search::DEFAULT_MAX_STATES,
        }
    }
}

/// How one search did at one size and speed. [`crate::spider::TableFormat`] writes these.
#[derive(Clone, Debug)]
pub struct Standing {
    pub(crate) size: Size,
    pub(crate) speed: Speed,
    pub(crate) search: Search,
    pub(crate) cases: u64,
    pub(crate) caught: u64,
    pub(crate) optimal: u64,
    pub(crate) peak_frontier: u64,
    pub(crate) time: Duration,
    moves: u64,
    expanded: u128,
    expanded_squared: u128,
}

impl Standing {
    fn new(size: Size, speed: Speed, search: &Search) -> Standing {
        Standing {
            size,
            speed,
            search: search.clone(),
            cases: 0,
            caught: 0,
            optimal: 0,
            peak_frontier: 0,
            time: Duration::ZERO,
            moves: 0,
            expanded: 0,
            expanded_squared: 0,
        }
    }

    fn attempt(&mut self, chase: &Chase, par: Option<usize>, max_states: u64) -> Result<()> {
        let start = Instant::now();
        let outcome = chase.search(&self.search, max_states)?;
        self.time += start.elapsed();
        self.cases += 1;
        if let Some(path) = &outcome.path {
            self.caught += 1;
            self.optimal += u64::from(par == Some(path.len()));
            self.moves += path.len() as u64;
        }
        self.expanded += u128::from(outcome.expanded);
        self.expanded_squared += u128::from(outcome.expanded).pow(2);
        self.peak_frontier = self.peak_frontier.max(outcome.frontier);
        Ok(())
    }

    pub(crate) fn mean_length(&self) -> Option<f64> {
        (self.caught > 0).then(|| self.moves as f64 / self.caught as f64)
    }

    pub(crate) fn mean_expanded(&self) -> f64 {
        self.expanded as f64 / self.cases as f64
    }

    /// The 95% interval of [`Standing::mean_expanded`], by the normal approximation. One case has none.
    pub(crate) fn expanded_interval(&self) -> Option<(f64, f64)> {
        let cases = self.cases as f64;
        let mean = self.mean_expanded();
        let variance =
            (self.expanded_squared as f64 - cases * mean * mean).max(0.0) / (cases - 1.0);
        let margin = Z_95 * (variance / cases).sqrt();
        (self.cases > 1).then_some(((mean - margin).max(0.0), mean + margin))
    }
}

impl Comparison {
    /// A standing for each size, speed and search, in that order. `progress` is told the share
    /// of the chases that is done.
    pub fn run(&self, progress: &mut dyn FnMut(f64)) -> Result<Vec<Standing>> {
        ensure!(self.cases > 0, Invalid, "a comparison needs at least 1 case");
        for size in &self.sizes {
            size.check(SIDES)?;
        }
        let total = (self.sizes.len() * self.speeds.len()) as f64 * self.cases as f64;
        let mut standings = Vec::new();
        let mut done = 0.0;
        for &size in &self.sizes {
            for &speed in &self.speeds {
                let mut group = self.blank_standings(size, speed);
                for (_, chase) in (0..self.cases).zip(Chase::random(size, speed, self.seed)?) {
                    self.attempt(&chase.under(&self.rules), &mut group)?;
                    done += 1.0;
                    progress(done / total);
                }
                standings.extend(group);
            }
        }
        Ok(standings)
    }

    /// A standing for each search in this one chase, which has its own size, speed and rules.
    pub fn run_on(&self, chase: &Chase) -> Result<Vec<Standing>> {
        let mut standings = self.blank_standings(chase.size, chase.speed);
        self.attempt(chase, &mut standings)?;
        Ok(standings)
    }

    fn blank_standings(&self, size: Size, speed: Speed) -> Vec<Standing> {
        self.searches.iter().map(|search| Standing::new(size, speed, search)).collect()
    }

    fn attempt(&self, chase: &Chase, standings: &mut [Standing]) -> Result<()> {
        let par = chase.shortest(self.max_states)?.map(|path| path.len());
        for standing in standings {
            let attempt = standing.attempt(chase, par, self.max_states);
            attempt.with_context(|| format!("{} on {}", standing.search, chase.size))?;
        }
        Ok(())
    }
}
