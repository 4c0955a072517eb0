//! The orders in which a search can take states.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use anyhow::Result;

use crate::spider::heuristic::Estimator;
use crate::spider::rules::chase::State;
use crate::spider::rules::moves::MoveSet;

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

/// A priority above a packed state. The least goes first, so ties go to the deeper state.
type Rank = u128;

/// Best first.
///
/// A child that ranks before its parent ranks before every older state, so it can go on a
/// stack. The other children are seldom needed, and are sorted only when one of them is.
pub(super) struct BestFirst<'a> {
    estimator: Estimator<'a>,
    priority: Priority,
    /// The rank of the state that was taken last.
    parent: Rank,
    /// Best last.
    stack: Vec<Rank>,
    unsorted: Vec<Rank>,
    best_unsorted: Rank,
    sorted: BinaryHeap<Reverse<Rank>>,
}

impl<'a> BestFirst<'a> {
    pub(super) fn new(estimator: Estimator<'a>, priority: Priority) -> BestFirst<'a> {
        BestFirst {
            estimator,
            priority,
            parent: 0,
            stack: Vec::with_capacity(128),
            unsorted: Vec::with_capacity(128),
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
        self.stack.extend(estimate.map(|estimate| self.rank(state, estimate)));
        Ok(())
    }

    #[inline]
    fn add_successors(&mut self, state: State, moves: MoveSet) -> Result<()> {
        if moves.size() == 0 {
            return Ok(());
        }
        let estimates = self.estimator.estimate_successors(state, moves)?;
        let first_child = self.stack.len();
        for step in moves.keep(|step| estimates[step as usize] < f64::INFINITY) {
            let rank = self.rank(state.after(step), estimates[step as usize]);
            if rank < self.parent {
                self.stack.push(rank);
            } else {
                self.unsorted.push(rank);
                self.best_unsorted = self.best_unsorted.min(rank);
            }
        }
        self.stack[first_child..].sort_unstable_by_key(|&rank| Reverse(rank));
        Ok(())
    }

    #[inline]
    fn take(&mut self) -> Option<State> {
        let rival = self.sorted.peek().map_or(Rank::MAX, |best| best.0).min(self.best_unsorted);
        self.parent = self.stack.pop_if(|best| *best < rival).or_else(|| {
            if self.sorted.peek().is_none_or(|best| self.best_unsorted < best.0) {
                self.sorted.extend(self.unsorted.drain(..).map(Reverse));
                self.best_unsorted = Rank::MAX;
            }
            self.sorted.pop().map(|best| best.0)
        })?;
        Some(State::unpack(self.parent as u64))
    }

    fn size(&self) -> u64 {
        (self.stack.len() + self.unsorted.len() + self.sorted.len()) as u64
    }
}

/// Bits that sort as the number does. A formula may go below zero.
#[inline]
fn sortable(number: f64) -> u64 {
    let bits = (number + 0.0).to_bits();
    if bits >> 63 == 0 { bits | 1 << 63 } else { !bits }
}
