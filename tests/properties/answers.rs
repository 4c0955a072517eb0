//! `spider check` on drawn paths that are printed in many ways, against playing them by the rules.

use life_and_spider::spider::Square;
use life_and_spider::{Lines, marking};
use rand::RngExt;
use serde_json::{Value, json};

use crate::chases::{Case, KING, KNIGHT, ORDERS, SPIDER};
use crate::{Dice, dice, pick};

type Printer = fn(&Case, &[Square]) -> String;

const PRINTERS: [Printer; 15] = [
    |case, path| format!("Path: {}", joined(&with_start(case, path), " -> ", |at| at.to_string())),
    |_, path| {
        format!("Searching...\nSolution found: [{}]\nExpanded 12 nodes", joined(path, ", ", pair))
    },
    |case, path| joined(&with_start(case, path), "\n", |at| format!("[{}, {}]", at.row, at.col)),
    |case, path| {
        format!(
            "Route\n{}",
            joined(&with_start(case, path), "\n", |at| format!("{} {}", at.row, at.col))
        )
    },
    |_, path| {
        format!("The path is {}.", joined(path, "; ", |at| format!("x={}, y={}", at.col, at.row)))
    },
    |case, path| format!("Moves: {} (took 3 ms)", names(case, path).join(", ")),
    |case, path| format!("path = {}", names(case, path).join(" ").to_lowercase()),
    |case, path| format!("Path: {}", digits(case, path).join(" ")),
    |case, path| {
        let squares = with_start(case, path);
        let edges: Vec<String> =
            squares.windows(2).map(|edge| format!("{}->{}", edge[0], edge[1])).collect();
        format!("Path: {}", edges.join(", "))
    },
    |case, path| {
        let visited = joined(&case.landings(case.spider).collect::<Vec<Square>>(), " ", pair);
        format!(
            "Visited: {visited}\nAnt path: {}\nSpider path: {}",
            joined(&track(case), " ", pair),
            joined(path, " ", pair)
        )
    },
    |case, path| {
        let turn = |(turn, at): (i32, &Square)| {
            let ant = case.targets(turn).first().map_or("gone".into(), |&ant| pair(ant));
            format!("Turn {turn}: ant at {ant}, spider moves to {}\n", pair(*at))
        };
        (1..).zip(path).map(turn).collect()
    },
    |case, path| joined(&with_start(case, path), "\n", |at| board(case, at)),
    |case, path| {
        (0..).zip(with_start(case, path)).map(|(step, at)| format!("Step {step}: {at}\n")).collect()
    },
    |case, path| {
        format!(
            "[{}]",
            states(case, path)
                .map(|(spider, ant)| format!("({spider}, {ant})"))
                .collect::<Vec<String>>()
                .join(", ")
        )
    },
    |case, path| {
        let rows = (0..)
            .zip(states(case, path))
            .map(|(step, (spider, ant))| format!("{step} {spider} {ant}\n"));
        format!("step spider ant\n{}", rows.collect::<String>())
    },
];

fn pair(square: Square) -> String {
    format!("({}, {})", square.row, square.col)
}

fn joined(squares: &[Square], joint: &str, print: impl Fn(Square) -> String) -> String {
    squares.iter().copied().map(print).collect::<Vec<String>>().join(joint)
}

fn with_start(case: &Case, path: &[Square]) -> Vec<Square> {
    [&[case.spider], path].concat()
}

fn track(case: &Case) -> Vec<Square> {
    (1..).map_while(|turn| case.targets(turn).pop()).collect()
}

/// The spider's and the ant's square at the start and after each move.
fn states(case: &Case, path: &[Square]) -> impl Iterator<Item = (Square, Square)> {
    let ants = (1..).map(|turn| case.targets(turn)[0]);
    [(case.spider, case.ants[0].square)].into_iter().chain(path.iter().copied().zip(ants))
}

/// For each move, its place in the set.
fn places(case: &Case, path: &[Square]) -> Vec<usize> {
    let place = |edge: &[Square]| {
        let offset = (edge[1].row - edge[0].row, edge[1].col - edge[0].col);
        case.moves.iter().position(|&own| own == offset).unwrap()
    };
    with_start(case, path).windows(2).map(place).collect()
}

fn names(case: &Case, path: &[Square]) -> Vec<String> {
    places(case, path)
        .iter()
        .map(|&place| case.rules().moves.as_slice()[place].to_string())
        .collect()
}

fn digits(case: &Case, path: &[Square]) -> Vec<String> {
    places(case, path).iter().map(|place| (place + 1).to_string()).collect()
}

fn board(case: &Case, spider: Square) -> String {
    let row = |row: i32| {
        let symbol = |col: i32| if (Square { row, col }) == spider { " S" } else { " ." };
        format!("{row:>2}{}\n", (0..case.size.cols as i32).map(symbol).collect::<String>())
    };
    (0..case.size.rows as i32).map(row).collect()
}

/// The verdict, by playing the path.
fn verdict(case: &Case, path: &[Square]) -> &'static str {
    for (turn, edge) in (1..).zip(with_start(case, path).windows(2)) {
        if !case.landings(edge[0]).any(|landing| landing == edge[1]) {
            return "illegal";
        }
        if case.targets(turn).contains(&edge[1]) {
            return if case.shortest() == Some(path.len()) { "shortest" } else { "longer" };
        }
    }
    "misses"
}

/// The first move after which brute force no longer finds a catch in par.
fn move_that_loses_par(case: &Case, path: &[Square], par: usize) -> Option<usize> {
    (1..=path.len().min(par)).find(|&made| {
        let mut squares = vec![path[made - 1]];
        for _ in made..par {
            squares = squares.iter().flat_map(|&from| case.landings(from)).collect();
            squares.sort();
            squares.dedup();
        }
        !case.targets(par as i32).iter().any(|ant| squares.contains(ant))
    })
}

fn check(case: &Case, printout: &str) -> Value {
    let report = marking::spider::check(case.chase(), &mut Lines::new(printout.as_bytes()));
    let mut json = Vec::new();
    report
        .unwrap_or_else(|error| panic!("{error}\n{printout}\n{case:?}"))
        .write_json(&mut json)
        .unwrap();
    serde_json::from_slice(&json).unwrap()
}

/// A wrong path may be the very text that a program prints which counts from 1, say. A note must
/// then tell how it was read.
#[derive(Debug, Default)]
struct Coincidences {
    checks: u32,
    count: u32,
    passes: u32,
}

impl Coincidences {
    fn include(&mut self, check: &Value) -> bool {
        let is_one = check["notes"].to_string().contains("the path was read");
        self.checks += 1;
        self.count += u32::from(is_one);
        self.passes += u32::from(is_one && check["verdict"] == "shortest");
        is_one
    }

    fn must_be_rare(&self) {
        assert!(self.count * 500 < self.checks && self.passes * 2000 < self.checks, "{self:?}");
    }
}

fn draw_case(dice: &mut Dice) -> Case {
    let moves = pick(&[&SPIDER[..], &SPIDER, &KNIGHT, &KING], dice);
    Case::draw(20, 1, dice).under(moves, pick(&ORDERS, dice))
}

/// A search's path, or a walk of legal moves that ends at a catch or when the ant has left.
fn draw_path(case: &Case, dice: &mut Dice) -> Vec<Square> {
    if let Some(path) =
        case.path(pick(&["bfs", "dfs", "greedy:manhattan"], dice)).filter(|_| dice.random_bool(0.7))
    {
        return path;
    }
    let mut path: Vec<Square> = Vec::new();
    for turn in (1..=dice.random_range(2..8)).take_while(|&turn| !case.targets(turn).is_empty()) {
        let landings: Vec<Square> = case.landings(*path.last().unwrap_or(&case.spider)).collect();
        if landings.is_empty() {
            break;
        }
        path.push(pick(&landings, dice));
        if case.targets(turn).contains(&path[path.len() - 1]) {
            break;
        }
    }
    path
}

#[test]
fn a_legal_path_is_found_and_judged_however_it_is_printed() {
    let dice = &mut dice(50);
    let mut verdicts: Vec<&str> = Vec::new();
    let mut coincidences = Coincidences::default();
    for _ in 0..3000 {
        let case = draw_case(dice);
        let path = draw_path(&case, dice);
        if path.len() < 2 {
            continue;
        }
        let squares: Vec<[i32; 2]> = path.iter().map(|square| [square.row, square.col]).collect();
        let bad_step = case.shortest().and_then(|par| move_that_loses_par(&case, &path, par));
        let expected = [json!(verdict(&case, &path)), json!(squares), json!(bad_step)];
        for printer in PRINTERS {
            let printout = printer(&case, &path);
            let found = check(&case, &printout);
            if coincidences.include(&found) {
                continue;
            }
            let found = ["verdict", "path", "bad_step"].map(|key| found[key].clone());
            assert_eq!(found, expected, "\n{printout}\n{case:?}");
        }
        verdicts.push(verdict(&case, &path));
    }
    coincidences.must_be_rare();
    for kind in ["shortest", "longer", "misses"] {
        assert!(verdicts.iter().filter(|&&verdict| verdict == kind).count() > 30, "{kind}");
    }
}

#[test]
fn a_path_with_one_wrong_square_is_judged_as_it_was_printed() {
    let dice = &mut dice(51);
    let mut illegal = 0;
    let mut coincidences = Coincidences::default();
    for _ in 0..10_000 {
        let case = draw_case(dice);
        let Some(mut path) = case.path("astar").filter(|path| path.len() > 2) else { continue };
        let index = dice.random_range(0..path.len());
        let (down, right) = pick(&KING, dice);
        path[index] = Square { row: path[index].row + down, col: path[index].col + right };
        // A square that is printed twice is forgiven at either end.
        let has_repeat = with_start(&case, &path).windows(2).any(|edge| edge[0] == edge[1]);
        if has_repeat || verdict(&case, &path) == "shortest" {
            continue;
        }
        // Only squares can spell a move that the spider does not have.
        for printer in [&PRINTERS[..5], &PRINTERS[8..10]].concat() {
            let printout = printer(&case, &path);
            let found = check(&case, &printout);
            if !coincidences.include(&found) {
                assert_eq!(found["verdict"], verdict(&case, &path), "\n{printout}\n{case:?}");
            }
        }
        illegal += u32::from(verdict(&case, &path) == "illegal");
    }
    coincidences.must_be_rare();
    assert!(illegal > 300, "{illegal}");
}

#[test]
fn a_claim_of_no_catch_is_right_just_if_brute_force_finds_none() {
    let dice = &mut dice(52);
    for _ in 0..300 {
        let case = draw_case(dice);
        let claim = pick(
            &["no catch", "Path: None", "The ant cannot be caught!", "-1", "The ant escaped"],
            dice,
        );
        let expected = if case.shortest().is_none() { "shortest" } else { "misses" };
        assert_eq!(check(&case, claim)["verdict"], expected, "{claim} in {case:?}");
    }
}
