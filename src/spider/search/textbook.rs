//! The five searches, as a textbook has them. Nothing here knows of spiders: `problem.rs` says
//! what the states and actions of a chase are.
//!
//! They are one loop, [`explore`], and differ only in which node the frontier gives back next. The
//! frontier holds the states that have been reached but not yet expanded. To expand a state is to
//! generate its successors, which are the states that its actions lead to.

use std::cmp::Ordering;
use std::collections::hash_map::Entry;
use std::collections::{BinaryHeap, VecDeque};
use std::hash::Hash;

use anyhow::Result;

use crate::support::hash::IntMap;

// This is a `HashMap` with a quicker hash function.

/// A search problem in which every action costs 1.
///
/// All paths to one state must be equally long, as they are when the time is part of the state. The
/// first path found to a state is then as good as any, so no state is put on the frontier twice.
/// The number of states must be finite, or a search may never end.
pub(super) trait Problem {
    /// If two nodes of a best-first search are otherwise equal, the one whose state sorts first
    /// goes first.
    type State: Copy + Hash + Ord;
    type Action: Copy;

    /// The state in which the search begins.
    fn start(&self) -> Self::State;

    /// Whether a path that ends in `state` solves the problem.
    fn is_goal(&self, state: Self::State) -> bool;

    /// The actions that can be taken in `state`, always in the same order.
    fn actions(&self, state: Self::State) -> Vec<Self::Action>;

    /// The state that taking `action` in `state` leads to.
    fn result(&self, state: Self::State, action: Self::Action) -> Self::State;
}

/// What a search returns: the actions from the start to a goal, `None` if no goal can be reached,
/// or the error that stopped it.
pub(super) type Solution<P> = Result<Option<Vec<<P as Problem>::Action>>>;

/// A heuristic, which estimates the cost from a state to a goal. It gives `None` if it knows that
/// no goal can be reached from there. It must not give NaN, which cannot be ordered.
pub(super) type Estimate<'a, S> = &'a dyn Fn(S) -> Result<Option<f64>>;

/// A function that is called after each expansion. It can stop the search by returning an error.
pub(super) type Observer<'a, S> = &'a mut dyn FnMut(Expanded<S>) -> Result<()>;

/// A state on the frontier, with the three numbers that textbooks call g, h and f.
#[derive(Clone, Copy)]
pub(super) struct Node<S> {
    pub(super) state: S,
    /// The cost from the start.
    pub(super) g: u32,
    /// The estimated cost from here to a goal. A blind search, which has no heuristic, leaves it at
    /// 0.
    pub(super) h: f64,
    /// The priority in a best-first search, which takes the node with the least `f` first.
    pub(super) f: f64,
}

/// What the observer is told when a node has been expanded.
pub(super) struct Expanded<S> {
    pub(super) node: Node<S>,
    /// How many successors the node has, including those that had been reached before.
    pub(super) successors: usize,
    /// The size of the frontier, now that the new successors are on it.
    pub(super) frontier: usize,
    /// How many different states have been reached so far, including the start.
    pub(super) reached: usize,
}

/// Breadth-first search, which takes the oldest node first.
///
/// Returns a shortest solution, or `None` if there is no solution. Of several shortest ones, it
/// returns the one whose actions come first in the order of [`Problem::actions`].
///
/// `observer` is told of every expansion. The search fails only if `observer` does.
pub(super) fn breadth_first<P: Problem>(problem: &P, observer: Observer<P::State>) -> Solution<P> {
    explore(problem, VecDeque::new(), blind_node, NO_LIMIT, observer).map(SearchEnd::solution)
}

/// Depth-first search, which takes the newest node first, and so follows a state's last action
/// first.
///
/// Returns a solution whenever there is one, and otherwise `None`. The solution may be much longer
/// than the shortest.
///
/// `observer` is told of every expansion. The search fails only if `observer` does.
pub(super) fn depth_first<P: Problem>(problem: &P, observer: Observer<P::State>) -> Solution<P> {
    explore(problem, Vec::new(), blind_node, NO_LIMIT, observer).map(SearchEnd::solution)
}

/// Iterative deepening, which searches depth first to depth 1, then to depth 2, and so on.
///
/// Returns a shortest solution, or `None` once a pass has seen every state without finding one.
/// Each pass remembers the states that it has reached, so this needs as much memory as
/// breadth-first search.
///
/// `observer` is told of every expansion in every pass, and each pass counts its reached states
/// afresh. The search fails only if `observer` does.
pub(super) fn iterative_deepening<P: Problem>(
    problem: &P,
    observer: Observer<P::State>,
) -> Solution<P> {
    let mut limit: u32 = 1;
    loop {
        match explore(problem, Vec::new(), blind_node, limit, observer)? {
            SearchEnd::Cutoff => limit += 1,
            end => return Ok(end.solution()),
        }
    }
}

/// Greedy best-first search, which takes the node with the least estimate `h` first. Ties go to the
/// deeper node, and then to the lesser state.
///
/// A state that `estimate` gives `None` for is never expanded. If those states are indeed hopeless,
/// it returns a solution whenever there is one, and otherwise `None`. The solution may be much
/// longer than the shortest.
///
/// `observer` is told of every expansion. The search fails only if `estimate` or `observer` does.
pub(super) fn greedy<P: Problem>(
    problem: &P,
    estimate: Estimate<P::State>,
    observer: Observer<P::State>,
) -> Solution<P> {
    let make_node = |state: P::State, g: u32| match estimate(state)? {
        Some(h) => Ok(Some(Node { state, g, h, f: h })),
        None => Ok(None),
    };
    explore(problem, BinaryHeap::new(), make_node, NO_LIMIT, observer).map(SearchEnd::solution)
}

/// A* search, which takes the node with the least `f = g + h` first. Ties go to the deeper node,
/// and then to the lesser state.
///
/// A state that `estimate` gives `None` for is never expanded. If those states are indeed hopeless,
/// it returns a solution whenever there is one, and otherwise `None`. The solution is a shortest
/// one if `estimate` is admissible: never above the true cost, and 0 at a goal.
///
/// `observer` is told of every expansion. The search fails only if `estimate` or `observer` does.
pub(super) fn a_star<P: Problem>(
    problem: &P,
    estimate: Estimate<P::State>,
    observer: Observer<P::State>,
) -> Solution<P> {
    let make_node = |state: P::State, g: u32| match estimate(state)? {
        Some(h) => Ok(Some(Node { state, g, h, f: f64::from(g) + h })),
        None => Ok(None),
    };
    explore(problem, BinaryHeap::new(), make_node, NO_LIMIT, observer).map(SearchEnd::solution)
}

/// A depth limit that no search reaches.
const NO_LIMIT: u32 = u32::MAX;

/// Makes the node of a search that has no heuristic.
fn blind_node<S>(state: S, g: u32) -> Result<Option<Node<S>>> {
    Ok(Some(Node { state, g, h: 0.0, f: 0.0 }))
}

/// How one run of [`explore`] ends.
enum SearchEnd<A> {
    /// These actions lead from the start to a goal.
    Found(Vec<A>),
    /// No solution exists at any depth.
    Failure,
    /// No solution exists within the depth limit, but there may be a longer one.
    Cutoff,
}

impl<A> SearchEnd<A> {
    fn solution(self) -> Option<Vec<A>> {
        match self {
            SearchEnd::Found(actions) => Some(actions),
            SearchEnd::Failure | SearchEnd::Cutoff => None,
        }
    }
}

/// Graph search: takes nodes from the frontier and expands them, until it takes a goal or none is
/// left.
///
/// - `frontier` is empty at first. Its kind decides which node is taken next.
/// - `make_node` is given each new state and its cost `g`. It drops the state by returning `None`.
/// - A node whose `g` is `depth_limit` is tested for being a goal, but is not expanded.
/// - `observer` is told of each expansion. A goal and a state without actions are not expanded.
///
/// Fails as soon as `make_node` or `observer` does.
fn explore<P: Problem>(
    problem: &P,
    mut frontier: impl Frontier<Node<P::State>>,
    make_node: impl Fn(P::State, u32) -> Result<Option<Node<P::State>>>,
    depth_limit: u32,
    observer: Observer<P::State>,
) -> Result<SearchEnd<P::Action>> {
    let mut end = SearchEnd::Failure;
    let mut reached: Parents<P::State, P::Action> = IntMap::default();
    reached.insert(problem.start(), None);
    if let Some(start) = make_node(problem.start(), 0)? {
        frontier.add(start);
    }
    while let Some(node) = frontier.take() {
        // The goal test is made when a node is taken, and not when it is generated. Otherwise A*
        // could stop at a goal while a shorter way to another is still on the frontier.
        if problem.is_goal(node.state) {
            return Ok(SearchEnd::Found(path_to(node.state, &reached)));
        }
        let actions = problem.actions(node.state);
        if actions.is_empty() {
            continue;
        }
        if node.g == depth_limit {
            end = SearchEnd::Cutoff;
            continue;
        }
        for &action in &actions {
            let child = problem.result(node.state, action);
            // The entry is vacant if this is the first path to the child.
            if let Entry::Vacant(entry) = reached.entry(child) {
                entry.insert(Some((node.state, action)));
                if let Some(child_node) = make_node(child, node.g + 1)? {
                    frontier.add(child_node);
                }
            }
        }
        let successors = actions.len();
        observer(Expanded { node, successors, frontier: frontier.size(), reached: reached.len() })?;
    }
    Ok(end)
}

/// Each state that was reached, with the state and action that led to it. The start has none.
type Parents<S, A> = IntMap<S, Option<(S, A)>>;

/// The actions from the start to `state`, which are found by following the parents back.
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
trait Frontier<N> {
    fn add(&mut self, node: N);
    /// Removes and returns the node to expand next, or `None` if the frontier is empty.
    fn take(&mut self) -> Option<N>;
    fn size(&self) -> usize;
}

/// A queue: first in, first out.
impl<N> Frontier<N> for VecDeque<N> {
    fn add(&mut self, node: N) {
        self.push_back(node);
    }

    fn take(&mut self) -> Option<N> {
        self.pop_front()
    }

    fn size(&self) -> usize {
        self.len()
    }
}

/// A stack: last in, first out.
impl<N> Frontier<N> for Vec<N> {
    fn add(&mut self, node: N) {
        self.push(node);
    }

    fn take(&mut self) -> Option<N> {
        self.pop()
    }

    fn size(&self) -> usize {
        self.len()
    }
}

/// A priority queue: the best first.
impl<N: Ord> Frontier<N> for BinaryHeap<N> {
    fn add(&mut self, node: N) {
        self.push(node);
    }

    fn take(&mut self) -> Option<N> {
        self.pop()
    }

    fn size(&self) -> usize {
        self.len()
    }
}

/// A `BinaryHeap` gives back its greatest item first, so the better node must compare as the
/// greater.
///
/// The better node has the smaller `f`. In a tie it is the deeper one, because under a good
/// heuristic a great many nodes tie, and only the deepest is near the goal.
impl<S: Ord> Ord for Node<S> {
    fn cmp(&self, other: &Node<S>) -> Ordering {
        let smaller_f = other.f.partial_cmp(&self.f).expect("an estimate is a number");
        let deeper = self.g.cmp(&other.g);
        let lesser_state = other.state.cmp(&self.state);
        smaller_f.then(deeper).then(lesser_state)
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
