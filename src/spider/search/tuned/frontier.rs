//! The orders in which a search can take states.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use anyhow::Result;

use crate::spider::heuristic::Estimator;
use crate::spider::rules::chase::State;
use crate::spider::rules::move_set::MoveSet;

/// The states that wait to be expanded. A frontier drops those that it knows to be hopeless.
pub(super) trait Frontier {
    fn add_start(&mut self, state: State) -> Result<()>;
    /// Adds the states that `moves` lead to from `state`, which is the one that was taken last.
    fn add_successors(&mut self, state: State, moves: MoveSet) -> Result<()>;
    /// Removes and returns the state to expand next, or `None` if the frontier is empty.
    fn take(&mut self) -> Option<State>;
    fn size(&self) -> u64;
}

/// A queue, which gives back the oldest state first.
#[derive(Default)]
pub(super) struct BreadthFirst(VecDeque<State>);

impl Frontier for BreadthFirst {
    fn add_start(&mut self, state: State) -> Result<()> {
        self.0.push_back(state);
        Ok(())
    }

    #[inline(always)]
    fn add_successors(&mut self, state: State, moves: MoveSet) -> Result<()> {
        moves.for_each(|(_, step)| self.0.push_back(state.after(step)));
        Ok(())
    }

    #[inline(always)]
    fn take(&mut self) -> Option<State> {
        self.0.pop_front()
    }

    fn size(&self) -> u64 {
        self.0.len() as u64
    }
}

/// A stack, which gives back the newest state first.
#[derive(Default)]
pub(super) struct DepthFirst(VecDeque<State>);

impl Frontier for DepthFirst {
    fn add_start(&mut self, state: State) -> Result<()> {
        self.0.push_back(state);
        Ok(())
    }

    #[inline(always)]
    fn add_successors(&mut self, state: State, moves: MoveSet) -> Result<()> {
        moves.for_each(|(_, step)| self.0.push_back(state.after(step)));
        Ok(())
    }

    #[inline(always)]
    fn take(&mut self) -> Option<State> {
        self.0.pop_back()
    }

    fn size(&self) -> u64 {
        self.0.len() as u64
    }
}

/// What a best-first search goes by.
#[derive(Clone, Copy)]
pub(super) enum Priority {
    /// `g + h`, as in A*.
    CostPlusEstimate,
    /// `h` alone, as in greedy search.
    Estimate,
}

/// A state and its priority as one number, so that a single comparison orders two states.
///
/// The priority is in the upper 64 bits, and [`State::pack`] is in the lower 64. The least key goes
/// first, so ties in priority go to the deeper state and then by reading order, as in `textbook.rs`.
type SortKey = u128;

/// The room that each list has at first. It is a chosen size, and the lists grow when they need to.
const INITIAL_CAPACITY: usize = 128;

/// A priority queue that gives back the state with the least key, and avoids most work on a heap.
///
/// The parent was the best state when it was taken. So a child that is better than its parent is
/// better than every older state, and can go on a stack. The other children are seldom needed, and
/// are moved to the heap only when one of them is.
pub(super) struct BestFirst<'a> {
    estimator: Estimator<'a>,
    priority: Priority,
    /// The key of the state that was taken last.
    parent: SortKey,
    /// The children that were better than their parents, with the best on top.
    stack: Vec<SortKey>,
    /// The other children, until they are moved to the heap.
    unsorted: Vec<SortKey>,
    /// The least key in `unsorted`, or `SortKey::MAX` if that is empty.
    best_unsorted: SortKey,
    heap: BinaryHeap<Reverse<SortKey>>,
}

impl<'a> BestFirst<'a> {
    pub(super) fn new(estimator: Estimator<'a>, priority: Priority) -> BestFirst<'a> {
        BestFirst {
            estimator,
            priority,
            parent: 0,
            stack: Vec::with_capacity(INITIAL_CAPACITY),
            unsorted: Vec::with_capacity(INITIAL_CAPACITY),
            best_unsorted: SortKey::MAX,
            heap: BinaryHeap::new(),
        }
    }

    #[inline(always)]
    fn sort_key(&self, state: State, estimate: f64) -> SortKey {
        let priority = match self.priority {
            Priority::CostPlusEstimate => f64::from(state.turn) + estimate,
            Priority::Estimate => estimate,
        };
        SortKey::from(sortable(priority)) << 64 | SortKey::from(state.pack())
    }
}

impl Frontier for BestFirst<'_> {
    fn add_start(&mut self, state: State) -> Result<()> {
        let estimate = self.estimator.estimate(state.square, state.turn)?;
        self.stack.extend(estimate.map(|estimate| self.sort_key(state, estimate)));
        Ok(())
    }

    #[inline]
    fn add_successors(&mut self, state: State, moves: MoveSet) -> Result<()> {
        if moves.size() == 0 {
            return Ok(());
        }
        let estimates = self.estimator.estimate_successors(state, moves)?;
        let first_child = self.stack.len();
        for (index, step) in moves.keep(|index, _| estimates[index] < f64::INFINITY) {
            let key = self.sort_key(state.after(step), estimates[index]);
            if key < self.parent {
                self.stack.push(key);
            } else {
                self.unsorted.push(key);
                self.best_unsorted = self.best_unsorted.min(key);
            }
        }
        self.stack[first_child..].sort_unstable_by_key(|&key| Reverse(key));
        Ok(())
    }

    #[inline]
    fn take(&mut self) -> Option<State> {
        let best_in_heap = self.heap.peek().map_or(SortKey::MAX, |best| best.0);
        let best_off_stack = best_in_heap.min(self.best_unsorted);
        self.parent = match self.stack.pop_if(|top| *top < best_off_stack) {
            Some(top) => top,
            None => {
                if self.heap.peek().is_none_or(|best| self.best_unsorted < best.0) {
                    self.heap.extend(self.unsorted.drain(..).map(Reverse));
                    self.best_unsorted = SortKey::MAX;
                }
                self.heap.pop()?.0
            }
        };
        // The cast keeps the lower 64 bits, which are the packed state.
        Some(State::unpack(self.parent as u64))
    }

    fn size(&self) -> u64 {
        (self.stack.len() + self.unsorted.len() + self.heap.len()) as u64
    }
}

/// Turns a number into an integer that sorts as the number does.
///
/// The bits of positive numbers are in order already, and setting the sign bit puts them above all
/// the negative ones, which a formula can give. The bits of those run backward, so they are flipped.
#[inline]
fn sortable(number: f64) -> u64 {
    const SIGN_BIT: u64 = 1 << 63;
    // Adding zero turns -0 into 0, so that the two tie.
    let bits = (number + 0.0).to_bits();
    if bits & SIGN_BIT == 0 { bits | SIGN_BIT } else { !bits }
}
