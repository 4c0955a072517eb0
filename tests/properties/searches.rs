//! The spider's searches and heuristics against brute force and the `pathfinding` crate.

use std::collections::HashSet;

use life_and_spider::spider::{
    Ant, Audit, Chase, Heading, Heuristic, Move, Player, Search, Speed, Square,
};
use life_and_spider::{Seed, Size};
use rand::RngExt;
use serde_json::Value;

use crate::dice;

const ADMISSIBLE: [&str; 5] = ["straight", "diagonal", "avg", "max", "reach"];
const MOVES: [(i32, i32); 9] =
    [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];
const HEADINGS: [(i32, i32); 8] =
    [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)];

/// A chase as the rules tell it.
#[derive(Clone, Debug)]
struct Case {
    size: Size,
    spider: Square,
    ants: Vec<Ant>,
    speed: i32,
}

impl Case {
    fn chase(&self) -> Chase {
        Chase::new(self.size, self.spider, &self.ants, Speed::new(self.speed as u32).unwrap())
            .unwrap()
    }

    fn ants_after(&self, turn: i32) -> Vec<Square> {
        let walk = |ant: &Ant| {
            let ((down, right), far) = (HEADINGS[ant.heading as usize], self.speed * turn);
            Square { row: ant.square.row + down * far, col: ant.square.col + right * far }
        };
        self.ants.iter().map(walk).filter(|square| square.is_on(self.size)).collect()
    }

    fn landings(&self, from: Square) -> impl Iterator<Item = Square> {
        let landings =
            MOVES.map(|(down, right)| Square { row: from.row + down, col: from.col + right });
        landings.into_iter().filter(|square| square.is_on(self.size))
    }

    /// Follows every square that the spider could be on, turn by turn.
    fn shortest(&self) -> Option<usize> {
        let mut squares = HashSet::from([self.spider]);
        for turn in (1..).take_while(|&turn| !self.ants_after(turn).is_empty()) {
            squares = squares.iter().flat_map(|&from| self.landings(from)).collect();
            if self.ants_after(turn).iter().any(|ant| squares.contains(ant)) {
                return Some(turn as usize);
            }
        }
        None
    }

    /// The length of what a search finds, which must be a legal catch.
    fn length(&self, player: &str) -> Option<usize> {
        let Ok(Player::Search(search)) = player.parse() else { panic!("{player} is no search") };
        let path: Vec<Move> =
            self.chase().search(&search, Search::DEFAULT_MAX_STATES).unwrap().path?;
        let mut square = self.spider;
        for step in &path {
            let (down, right) = MOVES[*step as usize];
            square = Square { row: square.row + down, col: square.col + right };
            assert!(square.is_on(self.size), "{player} falls in {self:?}");
        }
        assert!(
            !path.is_empty() && self.ants_after(path.len() as i32).contains(&square),
            "{player} misses in {self:?}"
        );
        Some(path.len())
    }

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
            if turn > 0 && self.ants_after(turn).contains(&square) {
                break;
            } else if !self.ants_after(turn + 1).is_empty() {
                expanded += 1;
                let fresh = self.landings(square).filter(|&next| reached.insert((next, turn + 1)));
                frontier.extend(fresh.filter_map(|next| entry(next, turn + 1)));
            }
        }
        expanded
    }

    fn check_searches(&self) {
        let shortest = self.shortest();
        for player in ADMISSIBLE
            .map(|name| format!("astar:{name}"))
            .iter()
            .map(String::as_str)
            .chain(["bfs", "astar:ceil(avg)", "astar:0"])
        {
            assert_eq!(self.length(player), shortest, "{player} in {self:?}");
        }
        for player in ["dfs", "greedy", "greedy:euclidean", "astar:manhattan", "astar:-dr"] {
            assert_eq!(self.length(player).is_some(), shortest.is_some(), "{player} in {self:?}");
        }
    }
}

fn every_case(size: Size, speed: i32) -> Vec<Case> {
    let squares: Vec<Square> = (0..size.rows as i32)
        .flat_map(|row| (0..size.cols as i32).map(move |col| Square { row, col }))
        .collect();
    let ants = squares
        .iter()
        .flat_map(|&square| Heading::ALL.iter().map(move |&heading| Ant { square, heading }));
    ants.flat_map(|ant| {
        squares.iter().map(move |&spider| Case { size, spider, ants: vec![ant], speed })
    })
    .collect()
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
        let (chase, cost) =
            (case.chase(), case.shortest().map_or(f64::INFINITY, |cost| cost as f64));
        for heuristic in &heuristics {
            let estimate = |square, turn| {
                heuristic.estimator(&chase).estimate(square, turn).unwrap().unwrap_or(f64::INFINITY)
            };
            let here = estimate(case.spider, 0);
            assert!(here <= cost, "{heuristic} overestimates in {case:?}");
            assert!(
                case.landings(case.spider).all(|next| here <= 1.0 + estimate(next, 1)),
                "{heuristic} falls too fast in {case:?}"
            );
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
        let size = Size { rows: dice.random_range(3..most), cols: dice.random_range(3..most) };
        let (count, speed) = (dice.random_range(1..4), dice.random_range(1..5));
        let mut square = || Square {
            row: dice.random_range(0..size.rows as i32),
            col: dice.random_range(0..size.cols as i32),
        };
        let ants = (0..count)
            .map(|nth| Ant { square: square(), heading: Heading::ALL[(index + 3 * nth) % 8] })
            .collect();
        let case = Case { size, spider: square(), ants, speed };
        case.check_searches();
        let successors = |&(from, turn): &(Square, i32)| {
            let is_over = case.ants_after(turn + 1).is_empty();
            case.landings(from).filter(move |_| !is_over).map(move |square| (square, turn + 1))
        };
        let is_catch =
            |&(square, turn): &(Square, i32)| turn > 0 && case.ants_after(turn).contains(&square);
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
                let chase = case.chase();
                let estimate = |square, turn| {
                    heuristic
                        .estimator(&chase)
                        .estimate(square, turn)
                        .unwrap()
                        .unwrap_or(f64::INFINITY)
                };
                let here = estimate(case.spider, 0) - 1e-9;
                overestimates += u64::from(case.shortest().is_some_and(|cost| here > cost as f64));
                inconsistencies += u64::from(
                    case.landings(case.spider).any(|next| here > 1.0 + estimate(next, 1)),
                );
            }
            let mut json = Vec::new();
            Audit::run(&heuristic, size, Speed::new(speed as u32).unwrap(), &mut |_| {})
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
