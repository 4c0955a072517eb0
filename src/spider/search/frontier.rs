//! The orders in which a search can take states.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use anyhow::Result;

use crate::spider::chase::State;
use crate::spider::heuristic::Estimator;
use crate::spider::moves::MoveSet;

/// A frontier drops the states that it knows to be hopeless.
pub(super) trait Frontier {
    fn add_start(&mut self, state: State) -> Result<()>;
    fn add_successors(&mut self, state: State, moves: MoveSet) -> Result<()>;
    fn take(&mut self) -> Option<State>;
    fn size(&self) -> u64;
}

/// Breadth first takes the oldest state, and depth first the newest.
#[derive(Default)]
pub(super) struct Blind<const NEWEST_FIRST: bool>(VecDeque<State>);
pub(super) type BreadthFirst = Blind<false>;
pub(super) type DepthFirst = Blind<true>;

impl<const NEWEST_FIRST: bool> Frontier for Blind<NEWEST_FIRST> {
    fn add_start(&mut self, state: State) -> Result<()> {
        self.0.push_back(state);
        Ok(())
    }

    #[inline(always)]
    fn add_successors(&mut self, state: State, moves: MoveSet) -> Result<()> {
        moves.for_each(|step| self.0.push_back(state.after(step)));
        Ok(())
    }

    #[inline(always)]
    fn take(&mut self) -> Option<State> {
        if NEWEST_FIRST { self.0.pop_back() } else { self.0.pop_front() }
    }

    fn size(&self) -> u64 {
        self.0.len() as u64
    }
}

#[derive(Clone, Copy)]
pub(super) enum Priority {
    CostPlusEstimate,
    Estimate,
}

/// A priority above a packed state. The least goes first, so ties go to the deeper state: under a
/// good heuristic a great many states tie, and only the deepest is near the goal.
type Rank = u128;

/// Best first.
///
/// Under a good heuristic the next state is nearly always a child of the last, and the other
/// children are never looked at again. So states are sorted only when one of them is needed.
pub(super) struct BestFirst<'a> {
    estimator: Estimator<'a>,
    priority: Priority,
    /// The best state added since the last was taken.
    newest: Option<Rank>,
    unsorted: Vec<Rank>,
    best_unsorted: Rank,
    sorted: BinaryHeap<Reverse<Rank>>,
}

impl<'a> BestFirst<'a> {
    pub(super) fn new(estimator: Estimator<'a>, priority: Priority) -> BestFirst<'a> {
        BestFirst {
            estimator,
            priority,
            newest: None,
            unsorted: Vec::with_capacity(256),
            best_unsorted: Rank::MAX,
            sorted: BinaryHeap::new(),
        }
    }

    #[inline(always)]
    fn rank(&self, state: State, estimate: f64) -> Rank {
        let priority = match self.priority {
            Priority::CostPlusEstimate => f64::from(state.turn) + estimate,
            Priority::Estimate => estimate,
        };
        Rank::from(sortable(priority)) << 64 | Rank::from(state.pack())
    }
}

impl Frontier for BestFirst<'_> {
    fn add_start(&mut self, state: State) -> Result<()> {
        let estimate = self.estimator.estimate(state.square, state.turn)?;
        self.newest = estimate.map(|estimate| self.rank(state, estimate));
        Ok(())
    }

    #[inline]
    fn add_successors(&mut self, state: State, moves: MoveSet) -> Result<()> {
        if moves.size() == 0 {
            return Ok(());
        }
        let estimates = self.estimator.estimate_successors(state, moves)?;
        for step in moves.keep(|step| estimates[step as usize] < f64::INFINITY) {
            let rank = self.rank(state.after(step), estimates[step as usize]);
            if let Some(rival) = self.newest {
                self.unsorted.push(rank.max(rival));
                self.best_unsorted = self.best_unsorted.min(rank.max(rival));
            }
            self.newest = Some(rank.min(self.newest.unwrap_or(rank)));
        }
        Ok(())
    }

    #[inline]
    fn take(&mut self) -> Option<State> {
        let best_sorted = self.sorted.peek().map_or(Rank::MAX, |best| best.0);
        let rank = match self.newest.take() {
            Some(newest) if newest < best_sorted.min(self.best_unsorted) => newest,
            newest => {
                self.sorted.extend(self.unsorted.drain(..).chain(newest).map(Reverse));
                self.best_unsorted = Rank::MAX;
                self.sorted.pop()?.0
            }
        };
        Some(State::unpack(rank as u64))
    }

    fn size(&self) -> u64 {
        (usize::from(self.newest.is_some()) + self.unsorted.len() + self.sorted.len()) as u64
    }
}

/// Bits that sort as the number does. A formula may go below zero.
#[inline]
fn sortable(number: f64) -> u64 {
    let bits = (number + 0.0).to_bits();
    if bits >> 63 == 0 { bits | 1 << 63 } else { !bits }
}
