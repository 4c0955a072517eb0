//! The five searches, as a textbook has them. Nothing here knows of spiders.
//!
//! They are one loop, [`explore`], and differ only in which node the frontier gives back next.

use std::cmp::Ordering;
use std::collections::hash_map::Entry;
use std::collections::{BinaryHeap, VecDeque};
use std::hash::Hash;

use anyhow::Result;

use crate::hash::IntMap;

/// A search problem in which every action costs 1.
///
/// All paths to one state must be equally long, as they are when a state holds the time. The first
/// path found to a state is then as good as any, and no state is opened twice.
pub(super) trait Problem {
    /// Its order breaks the last ties of a best-first search.
    type State: Copy + Hash + Ord;
    type Action: Copy;

    fn start(&self) -> Self::State;
    fn is_goal(&self, state: Self::State) -> bool;
    fn actions(&self, state: Self::State) -> Vec<Self::Action>;
    fn result(&self, state: Self::State, action: Self::Action) -> Self::State;
}

/// The actions from the start to a goal, or `None` if there is no way.
pub(super) type Solution<P> = Result<Option<Vec<<P as Problem>::Action>>>;

/// Estimates the cost from a state to a goal. `None` says that no goal can be reached.
pub(super) type Estimate<'a, S> = &'a dyn Fn(S) -> Result<Option<f64>>;

/// Is told of each expansion, and may end the search with an error.
pub(super) type Observer<'a, S> = &'a mut dyn FnMut(Expanded<S>) -> Result<()>;

/// A state on the frontier.
#[derive(Clone, Copy)]
pub(super) struct Node<S> {
    pub(super) state: S,
    /// The cost from the start.
    pub(super) g: u32,
    /// The estimate of the rest, which a blind search leaves at 0.
    pub(super) h: f64,
    /// What a best-first search goes by.
    pub(super) f: f64,
}

/// A node whose successors have just been generated, and how things stand then.
pub(super) struct Expanded<S> {
    pub(super) node: Node<S>,
    pub(super) successors: usize,
    pub(super) frontier: usize,
    pub(super) reached: usize,
}

/// Takes the oldest node first, and so finds a shortest solution.
pub(super) fn breadth_first<P: Problem>(problem: &P, observer: Observer<P::State>) -> Solution<P> {
    explore(problem, VecDeque::new(), blind, NO_LIMIT, observer).map(Ending::solution)
}

/// Takes the newest node first. Its solution may be long.
pub(super) fn depth_first<P: Problem>(problem: &P, observer: Observer<P::State>) -> Solution<P> {
    explore(problem, Vec::new(), blind, NO_LIMIT, observer).map(Ending::solution)
}

/// Searches depth first to depth 1, then to depth 2 and so on, and so finds a shortest solution.
pub(super) fn iterative_deepening<P: Problem>(
    problem: &P,
    observer: Observer<P::State>,
) -> Solution<P> {
    let mut limit: u32 = 1;
    loop {
        match explore(problem, Vec::new(), blind, limit, observer)? {
            Ending::Cutoff => limit += 1,
            ending => return Ok(ending.solution()),
        }
    }
}

/// Takes the node that looks nearest to a goal first. Its solution may be long.
pub(super) fn greedy<P: Problem>(
    problem: &P,
    estimate: Estimate<P::State>,
    observer: Observer<P::State>,
) -> Solution<P> {
    let node = |state: P::State, g: u32| Ok(estimate(state)?.map(|h| Node { state, g, h, f: h }));
    explore(problem, BinaryHeap::new(), node, NO_LIMIT, observer).map(Ending::solution)
}

/// Takes the node with the least `g + h` first. Its solution is a shortest one if `estimate` is
/// never too high.
pub(super) fn a_star<P: Problem>(
    problem: &P,
    estimate: Estimate<P::State>,
    observer: Observer<P::State>,
) -> Solution<P> {
    let node = |state: P::State, g: u32| {
        Ok(estimate(state)?.map(|h| Node { state, g, h, f: f64::from(g) + h }))
    };
    explore(problem, BinaryHeap::new(), node, NO_LIMIT, observer).map(Ending::solution)
}

const NO_LIMIT: u32 = u32::MAX;

fn blind<S>(state: S, g: u32) -> Result<Option<Node<S>>> {
    Ok(Some(Node { state, g, h: 0.0, f: 0.0 }))
}

enum Ending<A> {
    Found(Vec<A>),
    Failure,
    /// There may be a solution below the depth limit.
    Cutoff,
}

impl<A> Ending<A> {
    fn solution(self) -> Option<Vec<A>> {
        if let Ending::Found(actions) = self { Some(actions) } else { None }
    }
}

/// Graph search. `make_node` drops a state by giving `None`.
fn explore<P: Problem>(
    problem: &P,
    mut frontier: impl Frontier<Node<P::State>>,
    make_node: impl Fn(P::State, u32) -> Result<Option<Node<P::State>>>,
    depth_limit: u32,
    observer: Observer<P::State>,
) -> Result<Ending<P::Action>> {
    let mut ending = Ending::Failure;
    let mut reached: Parents<P::State, P::Action> = IntMap::default();
    reached.insert(problem.start(), None);
    frontier.extend(make_node(problem.start(), 0)?);
    while let Some(node) = frontier.take() {
        if problem.is_goal(node.state) {
            return Ok(Ending::Found(path_to(node.state, &reached)));
        }
        let actions = problem.actions(node.state);
        if actions.is_empty() {
            continue;
        }
        if node.g == depth_limit {
            ending = Ending::Cutoff;
            continue;
        }
        for &action in &actions {
            let child = problem.result(node.state, action);
            if let Entry::Vacant(new) = reached.entry(child) {
                new.insert(Some((node.state, action)));
                frontier.extend(make_node(child, node.g + 1)?);
            }
        }
        let successors = actions.len();
        observer(Expanded { node, successors, frontier: frontier.size(), reached: reached.len() })?;
    }
    Ok(ending)
}

/// Each state that was reached, with the state and action that led to it. The start has none.
type Parents<S, A> = IntMap<S, Option<(S, A)>>;

fn path_to<S: Copy + Hash + Eq, A: Copy>(mut state: S, reached: &Parents<S, A>) -> Vec<A> {
    let mut actions = Vec::new();
    while let Some((parent, action)) = reached[&state] {
        actions.push(action);
        state = parent;
    }
    actions.reverse();
    actions
}

/// The nodes that wait to be expanded.
trait Frontier<N>: Extend<N> {
    fn take(&mut self) -> Option<N>;
    fn size(&self) -> usize;
}

/// A queue: first in, first out.
impl<N> Frontier<N> for VecDeque<N> {
    fn take(&mut self) -> Option<N> {
        self.pop_front()
    }

    fn size(&self) -> usize {
        self.len()
    }
}

/// A stack: last in, first out.
impl<N> Frontier<N> for Vec<N> {
    fn take(&mut self) -> Option<N> {
        self.pop()
    }

    fn size(&self) -> usize {
        self.len()
    }
}

/// A priority queue: the best first.
impl<N: Ord> Frontier<N> for BinaryHeap<N> {
    fn take(&mut self) -> Option<N> {
        self.pop()
    }

    fn size(&self) -> usize {
        self.len()
    }
}

/// A heap gives its greatest, so the better node is the greater: it has less `f`, or else is
/// deeper. Under a good heuristic a great many nodes tie, and only the deepest is near the goal.
impl<S: Ord> Ord for Node<S> {
    fn cmp(&self, other: &Node<S>) -> Ordering {
        let by_f = other.f.partial_cmp(&self.f).expect("an estimate is a number");
        by_f.then(self.g.cmp(&other.g)).then(other.state.cmp(&self.state))
    }
}

impl<S: Ord> PartialOrd for Node<S> {
    fn partial_cmp(&self, other: &Node<S>) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<S: Ord> PartialEq for Node<S> {
    fn eq(&self, other: &Node<S>) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<S: Ord> Eq for Node<S> {}
