//! Plays the searches whose answer depends on the order in which they take their states.

use std::collections::HashSet;

use anyhow::Result;

use super::faulty::Visited;
use crate::spider::heuristic::Heuristic;
use crate::spider::rules::chase::Chase;
use crate::spider::rules::moves::Move;
use crate::spider::rules::square::Square;
use crate::spider::search::Search;
use crate::spider::study::audit::TOLERANCE;

/// Whether a DFS that keeps only squares as visited misses the ant, in any usual way to write it.
pub(super) fn forgetful_dfs_misses(chase: &Chase, visited: Visited) -> bool {
    let forward = chase.rules.moves.as_slice().to_vec();
    let backward: Vec<Move> = forward.iter().rev().copied().collect();
    [forward, backward].iter().any(|moves| {
        [true, false].iter().any(|&marks_on_push| !catches(chase, moves, visited, marks_on_push))
    })
}

fn catches(chase: &Chase, moves: &[Move], visited: Visited, marks_on_push: bool) -> bool {
    let mut seen: HashSet<Square> = HashSet::from_iter(marks_on_push.then_some(chase.spider));
    let mut stack: Vec<(Square, u32)> = vec![(chase.spider, 0)];
    while let Some((square, turn)) = stack.pop() {
        let is_new = marks_on_push || seen.insert(square);
        if is_new && chase.is_catch(square, turn) {
            return true;
        }
        if !is_new || turn == chase.horizon() {
            continue;
        }
        for next in moves.iter().map(|step| step.landing(square)).filter(|it| it.is_on(chase.size))
        {
            if visited == Visited::SquaresButTheCatch && chase.is_catch(next, turn + 1) {
                return true;
            }
            if !marks_on_push || seen.insert(next) {
                stack.push((next, turn + 1));
            }
        }
    }
    false
}

/// Whether A* with this heuristic can return a legal catch, if it breaks its ties that way.
///
/// From no state does A* follow a path past a higher `f` than its own path from there has anywhere.
pub(super) fn a_star_may_give(
    landings: &[Square],
    chase: &Chase,
    heuristic: &Heuristic,
) -> Result<bool> {
    let search = Search::AStar(heuristic.clone());
    for (made, (from, _)) in chase.moves_along(landings).enumerate() {
        let rest = chase.after(from, made as u32);
        let own = rest.search(&search, Search::DEFAULT_MAX_STATES)?.path.unwrap_or_default();
        let own_peak = highest_f(&rest.landings(&own), &rest, heuristic)?;
        if highest_f(&landings[made..], &rest, heuristic)? > own_peak + TOLERANCE {
            return Ok(false);
        }
    }
    Ok(true)
}

fn highest_f(landings: &[Square], chase: &Chase, heuristic: &Heuristic) -> Result<f64> {
    let estimator = heuristic.estimator(chase);
    let mut highest: f64 = 0.0;
    for (turn, &square) in (1..).zip(landings) {
        let estimate = estimator.estimate(square, turn)?.unwrap_or(f64::INFINITY);
        highest = highest.max(f64::from(turn) + estimate);
    }
    Ok(highest)
}
