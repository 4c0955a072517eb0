//! The loop of `textbook.rs`, made faster for the spider's own nine moves.
//!
//! It finds the same paths with the same counts. As there, each algorithm is only a choice of
//! frontier.

mod frontier;
mod reached;

use anyhow::Result;
use frontier::{BestFirst, BreadthFirst, DepthFirst, Frontier, Priority};
use reached::{ArrayPerTurn, PatchTable, Reached};

use super::{Outcome, Search, check_states};
use crate::spider::heuristic::Heuristic;
use crate::spider::rules::chase::{Chase, State};
use crate::spider::rules::move_set::MoveSet;

// Arrays are faster than a hash table, but take a byte for every state within range. BFS reaches
// all of those anyway, so it always uses arrays. The other searches do so only in chases with no
// more states than these chosen bounds, which come to about 64 MiB and 256 KiB.
const MOST_ARRAY_STATES_FOR_DFS: u64 = 1 << 26;
const MOST_ARRAY_STATES_FOR_BEST_FIRST: u64 = 1 << 18;

/// Does what [`Chase::search`] promises, or returns `None` if it has no tuned version of that
/// search. It has none for other moves than the default ones, and none for iterative deepening.
pub(super) fn search(chase: &Chase, search: &Search, max_states: u64) -> Option<Result<Outcome>> {
    if !chase.rules.moves.are_default() {
        return None;
    }
    let states = chase.size.area() * u64::from(chase.horizon());
    let best_first = |heuristic: &Heuristic, priority: Priority| {
        let frontier = BestFirst::new(heuristic.estimator(chase), priority);
        if states <= MOST_ARRAY_STATES_FOR_BEST_FIRST {
            explore(chase, frontier, ArrayPerTurn::new(chase), max_states)
        } else {
            explore(chase, frontier, PatchTable::new(), max_states)
        }
    };
    Some(match search {
        Search::Bfs => {
            explore(chase, BreadthFirst::default(), ArrayPerTurn::new(chase), max_states)
        }
        Search::Dfs if states <= MOST_ARRAY_STATES_FOR_DFS => {
            explore(chase, DepthFirst::default(), ArrayPerTurn::new(chase), max_states)
        }
        Search::Dfs => explore(chase, DepthFirst::default(), PatchTable::new(), max_states),
        Search::AStar(heuristic) => best_first(heuristic, Priority::CostPlusEstimate),
        Search::Greedy(heuristic) => best_first(heuristic, Priority::Estimate),
        Search::Ids => return None,
    })
}

/// Graph search: takes states from `frontier` and expands them, until it takes a catch or none is
/// left. `frontier` and `reached` are empty at first.
///
/// Fails on reaching more than `max_states` states, or if the frontier's heuristic gives no number.
fn explore(
    chase: &Chase,
    mut frontier: impl Frontier,
    mut reached: impl Reached,
    max_states: u64,
) -> Result<Outcome> {
    let horizon = chase.horizon();
    let mut outcome = Outcome::default();
    let mut reached_count: u64 = 1;
    frontier.add_start(State { square: chase.spider, turn: 0 })?;
    outcome.frontier = frontier.size();
    while let Some(state) = frontier.take() {
        if chase.is_catch(state.square, state.turn) {
            outcome.path = Some(reached.path_to(state));
            break;
        }
        if state.turn == horizon {
            continue;
        }
        let moves = MoveSet::safe(state.square, chase.size);
        outcome.expanded += 1;
        outcome.generated += moves.size();
        let new_moves = reached.record_successors(state, moves);
        reached_count += new_moves.size();
        frontier.add_successors(state, new_moves)?;
        outcome.frontier = outcome.frontier.max(frontier.size());
        check_states(reached_count, max_states)?;
    }
    Ok(outcome)
}
