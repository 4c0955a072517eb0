//! One search loop. Each algorithm is only a choice of frontier.

mod frontier;
mod reached;

use std::fmt;

use anyhow::{Result, ensure};

use super::chase::{Chase, State};
use super::heuristic::Heuristic;
use super::moves::{Move, MoveSet};
use frontier::{BestFirst, BreadthFirst, DepthFirst, Frontier, Priority};
use reached::{Layers, Reached, Table};

// Arrays are faster than a hash table, but take a byte for every state within range. BFS reaches
// them all anyway; the other searches use arrays only in chases with no more states than this.
const MOST_LAYERED_IF_BLIND: u64 = 1 << 26;
const MOST_LAYERED_IF_INFORMED: u64 = 1 << 18;

/// A way to look for a catch.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Search {
    /// Finds a shortest catch.
    Bfs,
    /// Finds a catch whenever there is one.
    Dfs,
    /// Finds a shortest catch if the heuristic is admissible. Ties go to the deeper state.
    AStar(Heuristic),
    /// Finds a catch whenever there is one, ordered by the heuristic alone.
    Greedy(Heuristic),
}

impl Search {
    /// The most states that fit in 1 GiB whatever the search.
    pub const DEFAULT_MAX_STATES: u64 = 10_000_000;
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
            Search::AStar(heuristic) => write!(f, "astar:{heuristic}"),
            Search::Greedy(heuristic) => write!(f, "greedy:{heuristic}"),
        }
    }
}

/// What a search found, and what that took.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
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

impl Chase {
    /// Looks for a catch. Fails on reaching more than `max_states` states, or if a formula gives
    /// no number.
    pub fn search(&self, search: &Search, max_states: u64) -> Result<Outcome> {
        let states = self.size.area() * u64::from(self.horizon());
        let best_first = |heuristic: &Heuristic, priority: Priority| {
            let frontier = BestFirst::new(heuristic.estimator(self), priority);
            if states <= MOST_LAYERED_IF_INFORMED {
                self.explore(frontier, Layers::new(self), max_states)
            } else {
                self.explore(frontier, Table::new(), max_states)
            }
        };
        match search {
            Search::Bfs => self.explore(BreadthFirst::default(), Layers::new(self), max_states),
            Search::Dfs if states <= MOST_LAYERED_IF_BLIND => {
                self.explore(DepthFirst::default(), Layers::new(self), max_states)
            }
            Search::Dfs => self.explore(DepthFirst::default(), Table::new(), max_states),
            Search::AStar(heuristic) => best_first(heuristic, Priority::CostPlusEstimate),
            Search::Greedy(heuristic) => best_first(heuristic, Priority::Estimate),
        }
    }

    /// The moves of a shortest catch, however many states that takes.
    pub(super) fn shortest(&self) -> Result<Option<Vec<Move>>> {
        Ok(self.search(&Search::default(), u64::MAX)?.path)
    }

    /// Every path to a state has the same cost, its turn, so no state is ever opened twice.
    fn explore(
        &self,
        mut frontier: impl Frontier,
        mut reached: impl Reached,
        max_states: u64,
    ) -> Result<Outcome> {
        let horizon = self.horizon();
        let mut outcome = Outcome::default();
        let mut states: u64 = 1;
        frontier.add_start(State { square: self.spider, turn: 0 })?;
        outcome.frontier = frontier.size();
        while let Some(state) = frontier.take() {
            if self.is_catch(state.square, state.turn) {
                outcome.path = Some(reached.path_to(state));
                break;
            }
            if state.turn == horizon {
                continue;
            }
            let moves = MoveSet::safe(state.square, self.size);
            outcome.expanded += 1;
            outcome.generated += moves.size();
            let fresh = reached.claim(state, moves);
            states += fresh.size();
            frontier.add_successors(state, fresh)?;
            outcome.frontier = outcome.frontier.max(frontier.size());
            ensure!(
                states <= max_states,
                "the search needs more than {max_states} states; \
                 raise --max-states (astar with the heuristic reach needs the fewest)"
            );
        }
        Ok(outcome)
    }
}
