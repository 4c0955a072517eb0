//! Describes a chase as a [`Problem`], and runs the searches of `textbook.rs` on it.
//!
//! A state is the spider's square and the turn, an action is one move, and a goal is a catch.

use anyhow::Result;

use super::textbook::{self, Expanded, Problem};
use super::{Expansion, Outcome, Search, check_states};
use crate::spider::rules::chase::{Chase, State};
use crate::spider::rules::moves::Move;

impl Problem for Chase {
    type State = State;
    type Action = Move;

    fn start(&self) -> State {
        State { square: self.spider, turn: 0 }
    }

    fn is_goal(&self, state: State) -> bool {
        self.is_catch(state.square, state.turn)
    }

    /// The moves that stay on the board, for as long as an ant is left to catch.
    fn actions(&self, state: State) -> Vec<Move> {
        if state.turn == self.horizon() {
            return Vec::new();
        }
        self.rules.moves.safe(state.square, self.size).collect()
    }

    fn result(&self, state: State, step: Move) -> State {
        State { square: step.landing(state.square), turn: state.turn + 1 }
    }
}

impl Chase {
    /// Like [`Chase::search`], with the same outcome, and tells `observer` of every state that is
    /// counted as expanded, in order.
    ///
    /// Fails where [`Chase::search`] does, and as soon as `observer` returns an error.
    pub fn trace(
        &self,
        search: &Search,
        max_states: u64,
        observer: &mut dyn FnMut(Expansion) -> Result<()>,
    ) -> Result<Outcome> {
        let estimator = search.heuristic().map(|heuristic| heuristic.estimator(self));
        let estimate = |state: State| match &estimator {
            Some(estimator) => estimator.estimate(state.square, state.turn),
            None => Ok(Some(0.0)),
        };
        let has_heuristic = estimator.is_some();

        let mut outcome = Outcome::default();
        // Unless it is hopeless, the start is on the frontier before anything is expanded.
        if estimate(self.start())?.is_some() {
            outcome.frontier = 1;
        }
        // Iterative deepening searches in rounds, and all of them count toward `max_states`.
        let mut reached_in_earlier_rounds: u64 = 0;
        let mut reached_in_all: u64 = 0;
        let record = &mut |expanded: Expanded<State>| {
            outcome.expanded += 1;
            outcome.generated += expanded.successors as u64;
            outcome.frontier = outcome.frontier.max(expanded.frontier as u64);
            observer(Expansion {
                number: outcome.expanded,
                square: expanded.node.state.square,
                depth: expanded.node.g,
                estimate: has_heuristic.then_some(expanded.node.h),
                priority: has_heuristic.then_some(expanded.node.f),
                frontier: expanded.frontier as u64,
            })?;
            let begins_a_round = expanded.node.g == 0;
            if begins_a_round {
                reached_in_earlier_rounds = reached_in_all;
            }
            reached_in_all = reached_in_earlier_rounds + expanded.reached as u64;
            check_states(reached_in_all, max_states)
        };

        let path = match search {
            Search::Bfs => textbook::breadth_first(self, record),
            Search::Dfs => textbook::depth_first(self, record),
            Search::Ids => textbook::iterative_deepening(self, record),
            Search::Greedy(_) => textbook::greedy(self, &estimate, record),
            Search::AStar(_) => textbook::a_star(self, &estimate, record),
        }?;
        Ok(Outcome { path, ..outcome })
    }
}
