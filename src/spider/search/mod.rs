//! Searching for a catch.
//!
//! Read `textbook.rs` first. It has every algorithm, and `problem.rs` hands it a chase. `tuned/`
//! does the same work faster for the spider's own nine moves, with the same paths and counts.

mod problem;
mod textbook;
mod tuned;

use std::fmt;

use anyhow::Result;

use super::heuristic::Heuristic;
use super::rules::chase::Chase;
use super::rules::moves::Move;
use super::rules::square::Square;
use crate::support::error::ensure;

/// A way to look for a catch.
#[derive(Clone, Debug, PartialEq)]
pub enum Search {
    /// Breadth-first search. Finds a shortest catch.
    Bfs,
    /// Depth-first search. Finds a catch whenever there is one, but it may be long.
    Dfs,
    /// A* search. Finds a shortest catch if the heuristic is admissible, which means that it never
    /// overestimates. Ties go to the deeper state.
    AStar(Heuristic),
    /// Greedy best-first search, which goes by the heuristic alone. Finds a catch whenever there is
    /// one, but it may be long.
    Greedy(Heuristic),
    /// Iterative deepening. Finds a shortest catch.
    Ids,
}

impl Search {
    /// The most states that fit in 1 GiB whatever the search.
    pub const DEFAULT_MAX_STATES: u64 = 10_000_000;

    pub(super) fn heuristic(&self) -> Option<&Heuristic> {
        match self {
            Search::AStar(heuristic) | Search::Greedy(heuristic) => Some(heuristic),
            Search::Bfs | Search::Dfs | Search::Ids => None,
        }
    }
}

impl Default for Search {
    fn default() -> Search {
        Search::AStar(Heuristic::default())
    }
}

impl fmt::Display for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Search::Bfs => f.write_str("bfs"),
            Search::Dfs => f.write_str("dfs"),
            Search::Ids => f.write_str("ids"),
            Search::AStar(heuristic) => write!(f, "astar:{heuristic}"),
            Search::Greedy(heuristic) => write!(f, "greedy:{heuristic}"),
        }
    }
}

/// What a search found, and what that took.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    /// The moves up to the catch, or `None` if no catch exists.
    pub path: Option<Vec<Move>>,
    /// States whose successors were generated.
    pub expanded: u64,
    /// Those successors, duplicates included.
    pub generated: u64,
    /// The frontier's peak size.
    pub frontier: u64,
}

/// One state that a search has expanded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Expansion {
    /// Counts the expansions of one search from 1.
    pub number: u64,
    /// Where the spider would be.
    pub square: Square,
    /// The number of moves made so far, g.
    pub depth: u32,
    /// The heuristic's estimate, h. A blind search has none.
    pub estimate: Option<f64>,
    /// What the search goes by, f: `g + h` for A*, and `h` for greedy search.
    pub priority: Option<f64>,
    /// The frontier's size once the successors are on it.
    pub frontier: u64,
}

impl Chase {
    /// Looks for a catch, and counts the work that this takes.
    ///
    /// The outcome has the moves of a catch, or none if no ant can be caught. Each [`Search`] says
    /// whether its catch is a shortest one. The same chase and search always give the same outcome.
    ///
    /// Fails on reaching more than `max_states` states, or if a formula gives no number.
    pub fn search(&self, search: &Search, max_states: u64) -> Result<Outcome> {
        match tuned::search(self, search, max_states) {
            Some(result) => result,
            None => self.trace(search, max_states, &mut |_| Ok(())),
        }
    }

    /// The moves of a shortest catch, or `None` if there is no catch. They are found by A* with
    /// `reach`.
    ///
    /// With the spider's own moves that takes a few states a move, so no limit applies. With other
    /// moves it fails beyond `max_states` or the default limit, whichever is higher, because a low
    /// `max_states` is meant only for the players' searches.
    pub(crate) fn shortest(&self, max_states: u64) -> Result<Option<Vec<Move>>> {
        let limit = match self.rules.moves.shapes() {
            None => u64::MAX,
            Some(_) => max_states.max(Search::DEFAULT_MAX_STATES),
        };
        Ok(self.search(&Search::default(), limit)?.path)
    }
}

/// Fails if a search has reached more states than it is allowed.
#[inline]
pub(super) fn check_states(states: u64, max_states: u64) -> Result<()> {
    ensure!(
        states <= max_states,
        Limit,
        "the search needs more than {max_states} states; \
         raise --max-states (astar with the heuristic reach needs the fewest)"
    );
    Ok(())
}
