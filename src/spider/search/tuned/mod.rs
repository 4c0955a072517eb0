//! The textbook's loop for the spider's own nine moves, tuned. Each algorithm is only a choice of
//! frontier.

mod frontier;
mod reached;

use anyhow::Result;

use super::{Outcome, Search, check_states};
use crate::spider::heuristic::Heuristic;
use crate::spider::rules::chase::{Chase, State};
use crate::spider::rules::moves::MoveSet;
use crate::spider::rules::step::Step;
use frontier::{BestFirst, BreadthFirst, DepthFirst, Frontier, Priority};
use reached::{Layers, Reached, Table};

// Arrays are faster than a hash table, but take a byte for every state within range. BFS reaches
// them all anyway; the other searches use arrays only in chases with no more states than this.
const MOST_LAYERED_IF_BLIND: u64 = 1 << 26;
const MOST_LAYERED_IF_INFORMED: u64 = 1 << 18;

/// `None` where only the textbook's search serves: for other moves, and for iterative deepening.
pub(super) fn search(chase: &Chase, search: &Search, max_states: u64) -> Option<Result<Outcome>> {
    if !chase.rules.moves.are_the_spiders() {
        return None;
    }
    let states = chase.size.area() * u64::from(chase.horizon());
    let best_first = |heuristic: &Heuristic, priority: Priority| {
        let frontier = BestFirst::new(heuristic.estimator(chase), priority);
        if states <= MOST_LAYERED_IF_INFORMED {
            explore(chase, frontier, Layers::new(chase), max_states)
        } else {
            explore(chase, frontier, Table::new(), max_states)
        }
    };
    Some(match search {
        Search::Bfs => explore(chase, BreadthFirst::default(), Layers::new(chase), max_states),
        Search::Dfs if states <= MOST_LAYERED_IF_BLIND => {
            explore(chase, DepthFirst::default(), Layers::new(chase), max_states)
        }
        Search::Dfs => explore(chase, DepthFirst::default(), Table::new(), max_states),
        Search::AStar(heuristic) => best_first(heuristic, Priority::CostPlusEstimate),
        Search::Greedy(heuristic) => best_first(heuristic, Priority::Estimate),
        Search::Ids => return None,
    })
}

fn explore(
    chase: &Chase,
    mut frontier: impl Frontier,
    mut reached: impl Reached,
    max_states: u64,
) -> Result<Outcome> {
    let horizon = chase.horizon();
    let mut outcome = Outcome::default();
    let mut states: u64 = 1;
    frontier.add_start(State { square: chase.spider, turn: 0 })?;
    outcome.frontier = frontier.size();
    while let Some(state) = frontier.take() {
        if chase.is_catch(state.square, state.turn) {
            let path = reached.path_to(state);
            outcome.steps = Some(path.iter().copied().map(Step::from).collect());
            outcome.path = Some(path);
            break;
        }
        if state.turn == horizon {
            continue;
        }
        let moves = MoveSet::safe(state.square, chase.size);
        outcome.expanded += 1;
        outcome.generated += moves.size();
        let fresh = reached.claim(state, moves);
        states += fresh.size();
        frontier.add_successors(state, fresh)?;
        outcome.frontier = outcome.frontier.max(frontier.size());
        check_states(states, max_states)?;
    }
    Ok(outcome)
}
