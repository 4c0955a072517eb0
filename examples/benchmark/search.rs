//! The spider's searches against the `pathfinding` crate, and against the least possible effort.

use std::time::Instant;

use anyhow::{Result, ensure};
use life_and_spider::spider::{Chase, Heuristic, Move, Search, Speed, Square};
use life_and_spider::{Seed, Size};
use pathfinding::prelude::{astar, bfs};

use crate::{median, table};

const RUNS: usize = 5;

type State = (Square, u32);

/// The lengths of the catches, and the states expanded in all.
type Work = (Vec<Option<usize>>, u64);

pub fn run() -> Result<()> {
    table(
        "Searches against the `pathfinding` crate, on the same chases",
        &[
            "search",
            "size",
            "chases",
            "ours, ns a state",
            "peer, ns a state",
            "ratio a state",
            "ratio in all",
        ],
    );
    race("bfs", 50, 300)?;
    race("bfs", 200, 12)?;
    for (player, side, cases) in
        [("reach", 50, 30_000), ("reach", 200, 10_000), ("avg", 50, 1000), ("avg", 200, 40)]
    {
        race(player, side, cases)?;
    }
    table(
        "A* with `reach` against the floor of one expansion a move, at ant speeds 1 to 3",
        &["size", "chases", "caught", "expansions a move", "expansions where no catch exists"],
    );
    [(50, 10_000), (1000, 3000), (100_000, 100)]
        .into_iter()
        .try_for_each(|(side, cases)| floor(side, cases))
}

fn race(name: &str, side: u32, cases: usize) -> Result<()> {
    let size = Size::square(side);
    let chases: Vec<Chase> = Chase::random(size, Speed::new(1)?, Seed(1))?.take(cases).collect();
    let heuristic: Option<Heuristic> = if name == "bfs" { None } else { Some(name.parse()?) };
    let search = heuristic.clone().map_or(Search::Bfs, Search::AStar);
    let (mut our_times, mut peer_times, mut expanded) = (Vec::new(), Vec::new(), (0, 0));
    for _ in 0..RUNS {
        let start = Instant::now();
        let ours = ours(&chases, &search)?;
        our_times.push(start.elapsed().as_secs_f64());
        let start = Instant::now();
        let peer = peer(&chases, size, heuristic.as_ref());
        peer_times.push(start.elapsed().as_secs_f64());
        ensure!(ours.0 == peer.0, "{search} and its peer disagree on a length");
        expanded = (ours.1, peer.1);
    }
    let (ours, peer) = (median(our_times), median(peer_times));
    let (our_each, peer_each) = (ours * 1e9 / expanded.0 as f64, peer * 1e9 / expanded.1 as f64);
    println!(
        "| {search} | {side} | {cases} | {our_each:.1} | {peer_each:.1} | {:.1}x | {:.1}x |",
        peer_each / our_each,
        peer / ours
    );
    Ok(())
}

fn ours(chases: &[Chase], search: &Search) -> Result<Work> {
    let mut work = Work::default();
    for chase in chases {
        let outcome = chase.search(search, u64::MAX)?;
        work.0.push(outcome.path.map(|path| path.len()));
        work.1 += outcome.expanded;
    }
    Ok(work)
}

/// The peer is given every help: successors without allocation, whole-number costs, one call of
/// the heuristic a state, and a stop as soon as only hopeless states are left.
fn peer(chases: &[Chase], size: Size, heuristic: Option<&Heuristic>) -> Work {
    let mut work = Work::default();
    for chase in chases {
        let (start, horizon): (State, u32) = ((chase.spider(), 0), chase.horizon());
        let mut successors = |&(square, turn): &State| {
            let moves = if turn < horizon { Move::NINE } else { &[] };
            work.1 += u64::from(turn < horizon);
            let landings = moves.iter().map(move |step| (step.landing(square), turn + 1));
            landings.filter(move |(square, _)| square.is_on(size))
        };
        let is_catch = |&(square, turn): &State| chase.is_catch(square, turn);
        let path = match heuristic {
            None => bfs(&start, successors, is_catch),
            Some(heuristic) => {
                let estimator = heuristic.estimator(chase);
                // Costs are in half moves, since `avg` has halves.
                let halves = |&(square, turn): &State| {
                    estimator
                        .estimate(square, turn)
                        .ok()
                        .flatten()
                        .map(|moves| (2.0 * moves) as u32)
                };
                astar(
                    &start,
                    |state| successors(state).map(|next| (next, 2)),
                    |state| halves(state).unwrap_or(u32::MAX / 2),
                    |state| is_catch(state) || halves(state).is_none(),
                )
                .map(|(path, _)| path)
                .filter(|path| path.last().is_some_and(is_catch))
            }
        };
        work.0.push(path.map(|states| states.len() - 1));
    }
    work
}

fn floor(side: u32, cases: usize) -> Result<()> {
    let (mut caught, mut moves, mut expanded, mut in_vain) = (0, 0, 0, 0);
    for speed in 1..=3 {
        for chase in Chase::random(Size::square(side), Speed::new(speed)?, Seed(2))?.take(cases) {
            let outcome = chase.search(&Search::default(), Search::DEFAULT_MAX_STATES)?;
            match outcome.path {
                Some(path) => {
                    (caught, moves, expanded) =
                        (caught + 1, moves + path.len(), expanded + outcome.expanded)
                }
                None => in_vain += outcome.expanded,
            }
        }
    }
    println!(
        "| {side} | {} | {caught} | {:.4} | {in_vain} |",
        3 * cases,
        expanded as f64 / moves as f64
    );
    Ok(())
}
