//! `spider traps` against searches that really have each bug, with their moves in any order.

use std::collections::HashSet;
use std::process::Command;

use life_and_spider::Size;
use life_and_spider::marking::spider::Check;
use life_and_spider::spider::{Ant, Square, TurnOrder};
use rand::seq::SliceRandom;
use serde_json::Value;

use crate::answers::check;
use crate::chases::{Case, HEADINGS, KING, KNIGHT, ORDERS, SPIDER, search};
use crate::{Dice, dice};

/// A program with an ant that never escapes gives up after so many turns.
const MOST_TURNS: i32 = 40;

type Distance = fn(f64, f64) -> f64;

/// A student's search. The default is right.
#[derive(Clone, Debug, Default)]
struct Student {
    lacks: Option<(i32, i32)>,
    adds: Option<(i32, i32)>,
    /// What it adds to the first and to the last row, and column.
    row_ends: (i32, i32),
    col_ends: (i32, i32),
    bounds_ant_rightly: bool,
    turns_late: i32,
    wraps_ant: bool,
    forgets_turn: bool,
    heuristic: Option<Distance>,
}

impl Student {
    fn is_on_board(&self, at: Square, size: Size) -> bool {
        let is_within = |line: i32, (first, last): (i32, i32), side: u32| {
            first <= line && line < side as i32 + last
        };
        is_within(at.row, self.row_ends, size.rows) && is_within(at.col, self.col_ends, size.cols)
    }

    fn ant(&self, case: &Case, turn: i32) -> Option<Square> {
        let lag = self.turns_late + i32::from(case.order == TurnOrder::SpiderFirst);
        let far = case.speed * (turn - lag).max(0);
        let Ant { square, heading } = case.ants[0];
        let (down, right) = HEADINGS[heading as usize];
        let mut at = Square { row: square.row + down * far, col: square.col + right * far };
        if self.wraps_ant {
            at.row = at.row.rem_euclid(case.size.rows as i32);
            at.col = at.col.rem_euclid(case.size.cols as i32);
        }
        let is_on_board = if self.bounds_ant_rightly {
            at.is_on(case.size)
        } else {
            self.is_on_board(at, case.size)
        };
        (is_on_board && turn <= MOST_TURNS).then_some(at)
    }

    /// What it prints. Its order of moves also decides its ties.
    fn answer(&self, case: &Case, search: &str, dice: &mut Dice) -> String {
        let mut moves: Vec<(i32, i32)> = case.moves.iter().copied().chain(self.adds).collect();
        moves.retain(|&step| Some(step) != self.lacks);
        moves.shuffle(dice);
        let mut frontier: Vec<(f64, Vec<Square>)> = vec![(0.0, vec![case.spider])];
        let mut visited: HashSet<(Square, i32)> = HashSet::from([(case.spider, 0)]);
        while !frontier.is_empty() {
            let by_f = |a: &usize, b: &usize| frontier[*a].0.total_cmp(&frontier[*b].0);
            let (_, path) = frontier.remove(match search {
                "bfs" => 0,
                "dfs" => frontier.len() - 1,
                _ => (0..frontier.len()).min_by(by_f).unwrap(),
            });
            let (here, turn) = (path[path.len() - 1], path.len() as i32 - 1);
            if turn > 0 && self.ant(case, turn) == Some(here) {
                return format!("Path: {}", path.iter().map(Square::to_string).collect::<String>());
            }
            let Some(ant) = self.ant(case, turn + 1) else { continue };
            for (down, right) in &moves {
                let next = Square { row: here.row + down, col: here.col + right };
                let key = (next, if self.forgets_turn { 0 } else { turn + 1 });
                if self.is_on_board(next, case.size) && visited.insert(key) {
                    let [rows, cols] = [ant.row - next.row, ant.col - next.col].map(i32::abs);
                    let h = self.heuristic.map_or(0.0, |h| h(rows.into(), cols.into()));
                    frontier.push((f64::from(turn + 1) + h, [&path[..], &[next]].concat()));
                }
            }
        }
        "No path".into()
    }

    /// The causes that `spider check` names on each trap that the search fails.
    fn failures(&self, traps: &[Case], name: &str, dice: &mut Dice) -> Vec<Value> {
        let told =
            Check { search: Some(search(name)), notation: Some("row-first".parse().unwrap()) };
        let checks = traps.iter().map(|it| check(&told, it, &self.answer(it, name, dice)).unwrap());
        let is_wrong = |it: &Value| it["verdict"] != "shortest" && it["verdict"] != "catches";
        checks.filter(is_wrong).map(|it| it["causes"].clone()).collect()
    }
}

fn traps(moves: &[(i32, i32)], order: TurnOrder, size: &str) -> Vec<Case> {
    let flags = ["--moves", &format!("{moves:?}"), "--order", order.name(), "--size", size];
    let mut command = Command::new(env!("CARGO_BIN_EXE_spider"));
    let output = command.args(["traps", "--format", "json"]).args(flags).output().unwrap();
    let case = |line: &str| {
        let trap: Value = serde_json::from_str(line).unwrap();
        let number = |value: &Value| value.as_i64().unwrap() as i32;
        let square = |it: &Value| Square { row: number(&it["row"]), col: number(&it["col"]) };
        let heading = trap["ant"]["heading"].as_str().unwrap().parse().unwrap();
        let case = Case {
            size: size.parse().unwrap(),
            spider: square(&trap["spider"]),
            ants: vec![Ant { square: square(&trap["ant"]), heading }],
            speed: number(&trap["ant_speed"]),
            moves: moves.into(),
            order,
        };
        assert_eq!(trap["par"], serde_json::json!(case.shortest()));
        case
    };
    String::from_utf8(output.stdout).unwrap().lines().map(case).collect()
}

/// Each with the name of its bug.
fn faulty_students(moves: &[(i32, i32)]) -> Vec<(&'static str, Student)> {
    let right = Student::default;
    let mut all = vec![
        ("visited-without-turn", Student { forgets_turn: true, ..right() }),
        ("ant-late", Student { turns_late: 1, ..right() }),
        ("ant-early", Student { turns_late: -1, ..right() }),
        ("ant-wraps", Student { wraps_ant: true, ..right() }),
    ];
    for step in (-2..=2).flat_map(|down| (-2..=2).map(move |right| (down, right))) {
        // A king can spend a turn without standing still, so that never changes a catch.
        if moves == KING && step == (0, 0) {
            continue;
        }
        all.push(if moves.contains(&step) {
            ("missing-move", Student { lacks: Some(step), ..right() })
        } else {
            ("extra-move", Student { adds: Some(step), ..right() })
        });
    }
    for ends in [(0, 1), (1, 0), (0, -1), (-1, 0), (-16, 0), (1, 1)] {
        for (row_ends, col_ends) in [(ends, ends), (ends, (0, 0)), ((0, 0), ends)] {
            all.push(("wrong-bound", Student { row_ends, col_ends, ..right() }));
        }
    }
    all
}

/// Requires that the student fails some trap however the moves are ordered, and is told why.
#[track_caller]
fn assert_is_trapped(bug: &str, student: &Student, traps: &[Case], search: &str, dice: &mut Dice) {
    for _ in 0..3 {
        let failures = student.failures(traps, search, dice);
        let is_told =
            failures.iter().any(|causes| causes.as_array().unwrap().contains(&bug.into()));
        assert!(is_told, "{search} of {student:?} under {:?}: {failures:?}", traps[0].rules());
    }
}

#[test]
fn each_bug_of_each_search_fails_a_trap_and_is_named() {
    let dice = &mut dice(60);
    let [usual, other] = ORDERS;
    for (moves, order, size) in [
        (&SPIDER[..], usual, "16"),
        (&SPIDER, other, "16"),
        (&KNIGHT, usual, "8x12"),
        (&KING, other, "10"),
    ] {
        let traps = traps(moves, order, size);
        assert!((5..=20).contains(&traps.len()), "{}", traps.len());
        for search in ["bfs", "dfs", "astar"] {
            assert_eq!(Student::default().failures(&traps, search, dice), [] as [Value; 0]);
            for (bug, student) in faulty_students(moves) {
                assert_is_trapped(bug, &student, &traps, search, dice);
            }
        }
    }
}

#[test]
fn a_bound_that_is_wrong_only_for_the_spider_fails_a_trap() {
    let dice = &mut dice(61);
    let traps = traps(&SPIDER, ORDERS[0], "16");
    for ends in [(0, 1), (1, 0), (0, -1), (-1, 0), (-16, 0)] {
        let student = Student {
            row_ends: ends,
            col_ends: ends,
            bounds_ant_rightly: true,
            ..Student::default()
        };
        for search in ["bfs", "dfs", "astar"] {
            assert_is_trapped("wrong-bound", &student, &traps, search, dice);
        }
    }
}

#[test]
fn each_inadmissible_heuristic_fails_a_trap_however_ties_are_broken() {
    let dice = &mut dice(62);
    let heuristics: [Distance; 11] = [
        |rows, cols| rows + cols,
        f64::hypot,
        f64::max,
        |rows, cols| (rows + cols + rows.hypot(cols)) / 2.0,
        |rows, cols| (rows + cols) / 2.0,
        |rows, cols| (rows + cols) / 3.0,
        |rows, cols| rows.hypot(cols) / 2.0,
        |rows, cols| rows.max(cols) / 2.0,
        |rows, cols| rows.hypot(cols) / 3.0,
        |rows, cols| rows.hypot(cols) / 5f64.sqrt(),
        |rows, cols| (rows + cols) / 4.0,
    ];
    for size in ["16", "50"] {
        let traps = traps(&SPIDER, ORDERS[0], size);
        for heuristic in heuristics {
            let student = Student { heuristic: Some(heuristic), ..Student::default() };
            assert_is_trapped("inadmissible-heuristic", &student, &traps, "astar", dice);
        }
    }
}

#[test]
fn the_mildest_heuristics_fail_a_trap_under_our_ties_and_so_does_a_depth_limit() {
    let traps = traps(&SPIDER, ORDERS[0], "16");
    for search in ["astar:chebyshev/3", "astar:manhattan/(2+speed)"] {
        assert!(traps.iter().any(|trap| trap.length(search) > trap.shortest()), "{search}");
    }
    assert!(traps.iter().any(|trap| trap.shortest() == Some(15)));
}
