//! Gives several searches the same chases, and counts.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::sample::Sample;
use crate::spider::heuristic::Heuristic;
use crate::spider::rules::Rules;
use crate::spider::rules::ant::Speed;
use crate::spider::rules::chase::Chase;
use crate::spider::search::Search;
use crate::support::error::ensure;
use crate::support::seed::Seed;
use crate::support::size::Size;

/// What to compare. The default is the table of the report.
#[derive(Clone, Debug)]
pub(crate) struct Comparison {
    /// The boards.
    pub(crate) sizes: Vec<Size>,
    /// The speeds of the ant.
    pub(crate) speeds: Vec<Speed>,
    /// The players.
    pub(crate) searches: Vec<Search>,
    /// The moves, and who goes first.
    pub(crate) rules: Rules,
    /// Chases for each size and speed.
    pub(crate) cases: u64,
    /// Fixes the chases.
    pub(crate) seed: Seed,
    /// A search that reaches more states fails the comparison.
    pub(crate) max_states: u64,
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

/// All that a comparison has measured.
pub(crate) struct Measurements {
    /// For each size and speed, how each search did.
    pub(crate) groups: Vec<Vec<Performance>>,
    /// How each search did at all sizes and speeds together.
    pub(crate) totals: Vec<Total>,
}

/// How one search did at one size and speed.
pub(crate) struct Performance {
    pub(crate) size: Size,
    pub(crate) speed: Speed,
    pub(crate) search: Search,
    pub(crate) caught: u64,
    /// How many of its catches were shortest.
    pub(crate) optimal: u64,
    /// The states that it expanded in each chase.
    pub(crate) expanded: Sample,
    pub(crate) peak_frontier: u64,
    pub(crate) time: Duration,
    moves: u64,
}

/// How one search did in all.
pub(crate) struct Total {
    pub(crate) search: Search,
    pub(crate) caught: u64,
    pub(crate) optimal: u64,
    pub(crate) expanded: Sample,
}

impl Performance {
    fn new(size: Size, speed: Speed, search: &Search) -> Performance {
        Performance {
            size,
            speed,
            search: search.clone(),
            caught: 0,
            optimal: 0,
            expanded: Sample::default(),
            peak_frontier: 0,
            time: Duration::ZERO,
            moves: 0,
        }
    }

    /// Searches one more chase, and returns how many states that expanded.
    fn attempt(&mut self, chase: &Chase, par: Option<usize>, max_states: u64) -> Result<u64> {
        let start = Instant::now();
        let outcome = chase
            .search(&self.search, max_states)
            .with_context(|| format!("{} on {}", self.search, chase.size))?;
        self.time += start.elapsed();
        if let Some(path) = &outcome.path {
            self.caught += 1;
            self.optimal += u64::from(par == Some(path.len()));
            self.moves += path.len() as u64;
        }
        self.expanded.add(outcome.expanded as f64);
        self.peak_frontier = self.peak_frontier.max(outcome.frontier);
        Ok(outcome.expanded)
    }

    pub(crate) fn cases(&self) -> u64 {
        self.expanded.count()
    }

    pub(crate) fn mean_length(&self) -> Option<f64> {
        (self.caught > 0).then(|| self.moves as f64 / self.caught as f64)
    }
}

impl Comparison {
    /// The random cases. A case has one chase for each size and speed.
    pub(crate) fn draw_cases(&self) -> Result<impl Iterator<Item = Vec<Chase>>> {
        ensure!(self.cases > 0, Invalid, "a comparison needs at least 1 case");
        let mut series = Vec::new();
        for &size in &self.sizes {
            for &speed in &self.speeds {
                series.push(Chase::random(size, speed, self.seed)?);
            }
        }
        Ok((0..self.cases).map(move |_| {
            let chases = series.iter_mut().filter_map(Iterator::next);
            chases.map(|chase| chase.under(&self.rules)).collect()
        }))
    }

    /// Gives every search every chase. There is at least one case, and all cases have the same
    /// sizes and speeds in the same order.
    pub(crate) fn run(&self, cases: impl Iterator<Item = Vec<Chase>>) -> Result<Measurements> {
        let mut groups: Vec<Vec<Performance>> = Vec::new();
        let mut expanded = vec![Sample::default(); self.searches.len()];
        for chases in cases {
            if groups.is_empty() {
                groups = chases.iter().map(|chase| self.blank_group(chase)).collect();
            }
            let mut sums = vec![0; self.searches.len()];
            for (chase, group) in chases.iter().zip(&mut groups) {
                let par = chase.shortest(self.max_states)?.map(|path| path.len());
                for (performance, sum) in group.iter_mut().zip(&mut sums) {
                    *sum += performance.attempt(chase, par, self.max_states)?;
                }
            }
            // The chases of a case come from the same draws, so they are one measurement.
            for (sample, sum) in expanded.iter_mut().zip(sums) {
                sample.add(sum as f64 / chases.len() as f64);
            }
        }
        let totals = self.searches.iter().enumerate().map(|(index, search)| Total {
            search: search.clone(),
            caught: groups.iter().map(|group| group[index].caught).sum(),
            optimal: groups.iter().map(|group| group[index].optimal).sum(),
            expanded: expanded[index],
        });
        Ok(Measurements { totals: totals.collect(), groups })
    }

    fn blank_group(&self, chase: &Chase) -> Vec<Performance> {
        self.searches
            .iter()
            .map(|search| Performance::new(chase.size, chase.speed, search))
            .collect()
    }
}
