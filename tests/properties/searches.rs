//! The spider's searches and heuristics against brute force and the `pathfinding` crate.

use std::collections::HashSet;

use life_and_spider::spider::{Audit, Chase, Expansion, Heuristic, Rules, Search, Speed, Square};
use life_and_spider::{Seed, Size};
use serde_json::Value;

use crate::chases::{ADMISSIBLE, AUDIT_TOLERANCE, Case, ORDERS, SPIDER, every_case, search};
use crate::{dice, pick};

impl Case {
    /// The states that a textbook best-first search expands. `cost` is 1 for A* and 0 for greedy.
    fn textbook_expansions(&self, heuristic: &Heuristic, cost: f64) -> u64 {
        let chase = self.chase();
        let entry = |square: Square, turn: i32| {
            let estimate = heuristic.estimator(&chase).estimate(square, turn as u32).unwrap()?;
            Some((cost * f64::from(turn) + estimate, -turn, square.row, square.col))
        };
        let (mut frontier, mut reached, mut expanded) =
            (Vec::from_iter(entry(self.spider, 0)), HashSet::new(), 0);
        while let Some(best) =
            (0..frontier.len()).min_by(|&a, &b| frontier[a].partial_cmp(&frontier[b]).unwrap())
        {
            let (_, depth, row, col) = frontier.swap_remove(best);
            let (square, turn) = (Square { row, col }, -depth);
            if turn > 0 && self.targets(turn).contains(&square) {
                break;
            } else if !self.targets(turn + 1).is_empty() {
                expanded += 1;
                let fresh = self.landings(square).filter(|&next| reached.insert((next, turn + 1)));
                frontier.extend(fresh.filter_map(|next| entry(next, turn + 1)));
            }
        }
        expanded
    }
}

fn small_boards() -> impl Iterator<Item = (Size, i32)> {
    [(3, 3), (3, 9), (8, 4), (7, 7)]
        .into_iter()
        .flat_map(|(rows, cols)| (1..=3).map(move |speed| (Size { rows, cols }, speed)))
}

#[test]
fn in_every_state_of_small_boards_the_heuristics_are_admissible_and_consistent() {
    let heuristics = ADMISSIBLE.map(|name| name.parse::<Heuristic>().unwrap());
    for case in small_boards().flat_map(|(size, speed)| every_case(size, speed)) {
        for heuristic in &heuristics {
            assert_eq!(case.faults(heuristic, 0.0), (false, false), "{heuristic} in {case:?}");
        }
    }
}

#[test]
fn in_every_state_of_small_boards_the_searches_agree_with_brute_force() {
    small_boards()
        .flat_map(|(size, speed)| every_case(size, speed))
        .for_each(|case| case.check_searches());
}

#[test]
fn with_several_ants_on_larger_boards_they_agree_with_it_and_with_the_pathfinding_crate() {
    let dice = &mut dice(30);
    for index in 0..400 {
        let most = if index % 20 == 0 { 90 } else { 30 };
        let case = Case::draw(most, 3, dice);
        case.check_searches();
        let successors = |&(from, turn): &(Square, i32)| {
            let is_over = case.targets(turn + 1).is_empty();
            case.landings(from).filter(move |_| !is_over).map(move |square| (square, turn + 1))
        };
        let is_catch =
            |&(square, turn): &(Square, i32)| turn > 0 && case.targets(turn).contains(&square);
        let witness = pathfinding::prelude::bfs(&(case.spider, 0), successors, is_catch);
        assert_eq!(case.length("astar"), witness.map(|path| path.len() - 1), "{case:?}");
    }
}

#[test]
fn informed_searches_take_states_in_the_textbook_order() {
    for case in every_case(Size { rows: 12, cols: 11 }, 1).into_iter().step_by(101) {
        for heuristic in ["reach", "avg", "manhattan", "euclidean", "dr*dc"]
            .map(|text| text.parse::<Heuristic>().unwrap())
        {
            for (search, cost) in
                [(Search::AStar(heuristic.clone()), 1.0), (Search::Greedy(heuristic.clone()), 0.0)]
            {
                let expanded = case.chase().search(&search, u64::MAX).unwrap().expanded;
                assert_eq!(
                    expanded,
                    case.textbook_expansions(&heuristic, cost),
                    "{search} in {case:?}"
                );
            }
        }
    }
}

#[test]
fn the_tuned_searches_give_the_paths_and_counts_of_the_textbook() {
    let dice = &mut dice(32);
    let players = [
        "bfs",
        "dfs",
        "astar",
        "astar:avg",
        "astar:straight",
        "astar:euclidean",
        "astar:0",
        "astar:dr*dc",
        "astar:(sr+ac)%3",
        "greedy",
        "greedy:manhattan",
        "greedy:-chebyshev",
    ];
    for index in 0..400 {
        // The larger boards take the tuned searches' other stores.
        let most = if index % 40 == 0 { 100 } else { 25 };
        let case = Case::draw(most, 3, dice).under(&SPIDER, pick(&ORDERS, dice));
        for search in players.map(search) {
            let mut trace: Vec<Expansion> = Vec::new();
            let textbook = case.chase().trace(&search, u64::MAX, &mut |expansion| {
                trace.push(expansion);
                Ok(())
            });
            let tuned = case.chase().search(&search, u64::MAX).unwrap();
            assert_eq!(textbook.unwrap(), tuned, "{search} in {case:?}");
            assert!(trace.iter().map(|expansion| expansion.number).eq(1..=tuned.expanded));
            let states: HashSet<(Square, u32)> =
                trace.iter().map(|expansion| (expansion.square, expansion.depth)).collect();
            assert_eq!(states.len(), trace.len(), "{search} repeats a state in {case:?}");
        }
    }
}

#[test]
fn both_give_up_at_the_same_number_of_states() {
    let dice = &mut dice(33);
    let mut failures = 0;
    for _ in 0..300 {
        let chase = Case::draw(20, 2, dice).chase();
        let limit = pick(&[1, 10, 30, 100, 300], dice);
        for search in ["bfs", "dfs", "astar:avg", "greedy:euclidean"].map(search) {
            let textbook = chase.trace(&search, limit, &mut |_| Ok(())).ok();
            assert_eq!(textbook, chase.search(&search, limit).ok(), "{search} in {chase:?}");
            failures += u32::from(textbook.is_none());
        }
    }
    assert!((100..1100).contains(&failures), "{failures}");
}

#[test]
fn astar_with_reach_expands_one_state_a_move_and_none_if_there_is_no_catch() {
    for (side, cases) in [(50, 1000), (1000, 100), (100_000, 4)] {
        let (mut moves, mut expanded) = (0, 0);
        for speed in 1..=3 {
            for chase in Chase::random(Size::square(side), Speed::new(speed).unwrap(), Seed(31))
                .unwrap()
                .take(cases)
            {
                // Room for a few states a move, and so for no memory that follows the area.
                let outcome = chase.search(&Search::default(), 10 * u64::from(side)).unwrap();
                assert!(outcome.path.is_some() || outcome.expanded == 0, "{chase:?}");
                (moves, expanded) = (
                    moves + outcome.path.map_or(0, |path| path.len()),
                    expanded + outcome.expanded,
                );
            }
        }
        assert!(
            moves > 0 && expanded as f64 <= 1.02 * moves as f64,
            "{expanded} for {moves} at {side}"
        );
    }
}

#[test]
fn an_audit_counts_what_checking_each_state_alone_counts() {
    for (size, speed) in small_boards().take(9) {
        for text in ["manhattan/3", "euclidean", "reach", "floor(max/2)*2"] {
            let (heuristic, cases) = (text.parse::<Heuristic>().unwrap(), every_case(size, speed));
            let (mut overestimates, mut inconsistencies) = (0, 0);
            for case in cases.iter().filter(|case| case.spider != case.ants[0].square) {
                let (is_too_high, falls_too_fast) = case.faults(&heuristic, AUDIT_TOLERANCE);
                overestimates += u64::from(is_too_high);
                inconsistencies += u64::from(falls_too_fast);
            }
            let mut json = Vec::new();
            let ant_speed = Speed::new(speed as u32).unwrap();
            Audit::run(&heuristic, size, ant_speed, &Rules::default(), &mut |_| {})
                .unwrap()
                .write_json(&mut json)
                .unwrap();
            let audit: Value = serde_json::from_slice(&json).unwrap();
            let counts = ["states", "overestimates", "inconsistencies"]
                .map(|key| audit[key].as_u64().unwrap());
            assert_eq!(
                counts,
                [cases.len() as u64, overestimates, inconsistencies],
                "{text} on {size} at {speed}"
            );
        }
    }
}
