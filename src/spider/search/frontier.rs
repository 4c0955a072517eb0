//! The orders in which a search can take states.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use anyhow::Result;

use crate::spider::chase::State;
use crate::spider::heuristic::Estimator;

pub(super) trait Frontier {
    /// Adds a state, unless it is known to be hopeless.
    fn add(&mut self, state: State) -> Result<()>;
    fn take(&mut self) -> Option<State>;
    fn size(&self) -> u64;
}

/// Breadth first.
impl Frontier for VecDeque<State> {
    #[inline]
    fn add(&mut self, state: State) -> Result<()> {
        self.push_back(state);
        Ok(())
    }

    #[inline]
    fn take(&mut self) -> Option<State> {
        self.pop_front()
    }

    fn size(&self) -> u64 {
        self.len() as u64
    }
}

/// Depth first.
impl Frontier for Vec<State> {
    #[inline]
    fn add(&mut self, state: State) -> Result<()> {
        self.push(state);
        Ok(())
    }

    #[inline]
    fn take(&mut self) -> Option<State> {
        self.pop()
    }

    fn size(&self) -> u64 {
        self.len() as u64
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
            unsorted: Vec::new(),
            best_unsorted: Rank::MAX,
            sorted: BinaryHeap::new(),
        }
    }

    #[inline]
    fn shelve(&mut self, rank: Rank) {
        self.unsorted.push(rank);
        self.best_unsorted = self.best_unsorted.min(rank);
    }
}

impl Frontier for BestFirst<'_> {
    #[inline]
    fn add(&mut self, state: State) -> Result<()> {
        let Some(estimate) = self.estimator.estimate(state.square, state.turn)? else {
            return Ok(());
        };
        let priority = match self.priority {
            Priority::CostPlusEstimate => f64::from(state.turn) + estimate,
            Priority::Estimate => estimate,
        };
        let rank = Rank::from(sortable(priority)) << 64 | Rank::from(state.pack());
        match self.newest {
            Some(rival) => {
                self.newest = Some(rank.min(rival));
                self.shelve(rank.max(rival));
            }
            None => self.newest = Some(rank),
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
