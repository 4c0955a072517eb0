//! A chase as a textbook's problem.

use anyhow::Result;

use super::textbook::{self, Expanded, Problem};
use super::{Expansion, Outcome, Search, check_states};
use crate::spider::rules::chase::{Chase, State};
use crate::spider::rules::step::Step;

impl Problem for Chase {
    type State = State;
    type Action = Step;

    fn start(&self) -> State {
        State { square: self.spider, turn: 0 }
    }

    fn is_goal(&self, state: State) -> bool {
        self.is_catch(state.square, state.turn)
    }

    /// The moves that stay on the board, for as long as an ant is left to catch.
    fn actions(&self, state: State) -> Vec<Step> {
        if state.turn == self.horizon() {
            return Vec::new();
        }
        self.rules.moves.safe(state.square, self.size).collect()
    }

    fn result(&self, state: State, step: Step) -> State {
        State { square: step.landing(state.square), turn: state.turn + 1 }
    }
}

impl Chase {
    /// Like [`Chase::search`], with the same outcome, and tells `observer` of every state that is
    /// counted as expanded. An error from `observer` ends the search.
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
        // Unless it is hopeless, the start is on the frontier before anything is expanded.
        let frontier = u64::from(estimate(self.start())?.is_some());
        let mut outcome = Outcome { frontier, ..Outcome::default() };
        // Iterative deepening begins again at the start, and its earlier rounds count too.
        let mut reached_earlier: u64 = 0;
        let mut reached: u64 = 0;
        let count = &mut |expanded: Expanded<State>| {
            outcome.expanded += 1;
            outcome.generated += expanded.successors as u64;
            outcome.frontier = outcome.frontier.max(expanded.frontier as u64);
            observer(Expansion {
                step: outcome.expanded,
                square: expanded.node.state.square,
                depth: expanded.node.g,
                estimate: estimator.is_some().then_some(expanded.node.h),
                priority: estimator.is_some().then_some(expanded.node.f),
                frontier: expanded.frontier as u64,
            })?;
            if expanded.node.g == 0 {
                reached_earlier = reached;
            }
            reached = reached_earlier + expanded.reached as u64;
            check_states(reached, max_states)
        };
        let steps = match search {
            Search::Bfs => textbook::breadth_first(self, count),
            Search::Dfs => textbook::depth_first(self, count),
            Search::Ids => textbook::iterative_deepening(self, count),
            Search::Greedy(_) => textbook::greedy(self, &estimate, count),
            Search::AStar(_) => textbook::a_star(self, &estimate, count),
        }?;
        outcome.set_steps(steps);
        Ok(outcome)
    }
}
