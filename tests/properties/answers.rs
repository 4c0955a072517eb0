//! `spider check` on drawn paths that are printed in many ways, against playing them by the rules.

use life_and_spider::Lines;
use life_and_spider::marking::spider::{Check, Notation};
use life_and_spider::spider::Square;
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

/// `None` if the checker gives no verdict.
pub fn check(check: &Check, case: &Case, printout: &str) -> Option<Value> {
    let report = match check.run(case.chase(), &mut Lines::new(printout.as_bytes())) {
        Ok(report) => report,
        Err(error) => {
            let names_flag = error.to_string().contains("--notation");
            assert!(check.notation.is_none() && names_flag, "{error}\n{printout}\n{case:?}");
            return None;
        }
    };
    let mut json = Vec::new();
    report.write_json(&mut json).unwrap();
    serde_json::from_slice(&json).unwrap()
}

/// How a program numbers its squares, and which it prints.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Style {
    is_col_first: bool,
    counts_from_1: bool,
    is_y_up: bool,
    is_backward: bool,
    has_start: bool,
}

impl Style {
    fn all() -> impl Iterator<Item = Style> {
        (0..32).map(|bits| {
            let [is_col_first, counts_from_1, is_y_up, is_backward, has_start] =
                [0, 1, 2, 3, 4].map(|bit| bits >> bit & 1 == 1);
            Style { is_col_first, counts_from_1, is_y_up, is_backward, has_start }
        })
    }

    fn notation(self) -> Notation {
        let words = [
            (self.is_col_first, "col-first "),
            (self.counts_from_1, "from-1 "),
            (self.is_y_up, "y-up "),
            (self.is_backward, "backward "),
        ];
        words.iter().filter(|it| it.0).map(|it| it.1).collect::<String>().parse().unwrap()
    }

    fn print(self, case: &Case, path: &[Square]) -> String {
        let mut squares = if self.has_start { with_start(case, path) } else { path.to_vec() };
        if self.is_backward {
            squares.reverse();
        }
        let number = |at: Square| {
            let row = if self.is_y_up { case.size.rows as i32 - 1 - at.row } else { at.row };
            let [row, col] = [row, at.col].map(|line| line + i32::from(self.counts_from_1));
            if self.is_col_first { format!("({col}, {row})") } else { format!("({row}, {col})") }
        };
        format!("Path: {}", joined(&squares, " ", number))
    }
}

/// How many checks gave no verdict, and how many gave that of another path.
#[derive(Debug, Default)]
struct Tally {
    checks: u32,
    undecided: u32,
    of_another_path: u32,
    /// Those of them that let a wrong path pass, or made a right one fail.
    reversed: u32,
}

impl Tally {
    /// The check, and the path that it reports. Its verdict must be that of this path.
    fn check(
        &mut self,
        case: &Case,
        path: &[Square],
        printout: &str,
    ) -> Option<(Value, Vec<Square>)> {
        self.checks += 1;
        let found = check(&Check::default(), case, printout);
        self.undecided += u32::from(found.is_none());
        let found = found?;
        let pairs: Vec<[i32; 2]> = serde_json::from_value(found["path"].clone()).unwrap();
        let read: Vec<Square> = pairs.iter().map(|&[row, col]| Square { row, col }).collect();
        assert_eq!(found["verdict"], verdict(case, &read), "\n{printout}\n{case:?}");
        self.of_another_path += u32::from(found["verdict"] != verdict(case, path));
        let is_right = verdict(case, path) == "shortest";
        self.reversed += u32::from((found["verdict"] == "shortest") != is_right);
        Some((found, read))
    }

    /// No verdict is false, and so few are withheld that the checker is of use.
    #[track_caller]
    fn assert_is_sound(&self) {
        assert!(self.of_another_path == 0 && self.undecided * 40 < self.checks, "{self:?}");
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
    let mut tally = Tally::default();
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
            let check = tally.check(&case, &path, &printout);
            let Some((found, _)) = check.filter(|(it, _)| it["notation"] == "row-first") else {
                continue;
            };
            let found = ["verdict", "path", "bad_step"].map(|key| found[key].clone());
            assert_eq!(found, expected, "\n{printout}\n{case:?}");
        }
        verdicts.push(verdict(&case, &path));
    }
    tally.assert_is_sound();
    for kind in ["shortest", "longer", "misses"] {
        assert!(verdicts.iter().filter(|&&verdict| verdict == kind).count() > 30, "{kind}");
    }
}

#[test]
fn a_path_with_one_wrong_square_is_judged_as_it_was_printed() {
    let dice = &mut dice(51);
    let mut illegal = 0;
    let mut tally = Tally::default();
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
            tally.check(&case, &path, &printer(&case, &path));
        }
        illegal += u32::from(verdict(&case, &path) == "illegal");
    }
    tally.assert_is_sound();
    assert!(illegal > 300, "{illegal}");
}

/// Whether a printout is the list of a path's moves, in any orientation.
fn has_offsets(case: &Case, path: &[Square], printout: &str) -> bool {
    let squares = with_start(case, path);
    [(1, false), (1, true), (-1, false), (-1, true)].into_iter().any(|(down, is_col_first)| {
        let offset = |edge: &[Square]| {
            let (rows, cols) = (down * (edge[1].row - edge[0].row), edge[1].col - edge[0].col);
            if is_col_first { format!(" ({cols}, {rows})") } else { format!(" ({rows}, {cols})") }
        };
        printout == format!("Path:{}", squares.windows(2).map(offset).collect::<String>())
    })
}

#[test]
fn no_notation_gets_a_false_verdict() {
    let dice = &mut dice(53);
    let mut tallies = [Tally::default(), Tally::default()];
    for _ in 0..1500 {
        let case = draw_case(dice);
        let mut path = draw_path(&case, dice);
        if path.len() < 2 {
            continue;
        }
        if dice.random_bool(0.3) {
            let (index, (down, right)) = (dice.random_range(0..path.len()), pick(&KING, dice));
            path[index] = Square { row: path[index].row + down, col: path[index].col + right };
        }
        if with_start(&case, &path).windows(2).any(|edge| edge[0] == edge[1]) {
            continue;
        }
        for style in Style::all() {
            let printout = style.print(&case, &path);
            let told = Check { notation: Some(style.notation()), ..Check::default() };
            let found = check(&told, &case, &printout).unwrap();
            assert_eq!(found["verdict"], verdict(&case, &path), "{style:?}\n{printout}\n{case:?}");
            let tally = &mut tallies[usize::from(style.has_start)];
            let Some((found, read)) = tally.check(&case, &path, &printout) else {
                continue;
            };
            // Two programs can print one text for different paths, and then nothing tells them apart.
            // It must be taken as that of a program which uses our notation, or shows its own.
            let is_believed = |it: &Style| it.has_start || it.notation().is_empty();
            let prints_it = |it: Style| it.print(&case, &read) == printout;
            assert!(
                found["verdict"] == verdict(&case, &path)
                    || Style::all().filter(is_believed).any(prints_it)
                    || has_offsets(&case, &read, &printout),
                "{found}\n{style:?}\n{printout}\n{case:?}"
            );
        }
    }
    let [without_start, with_start] = &tallies;
    assert!(without_start.of_another_path * 100 < without_start.checks, "{tallies:?}");
    assert!(
        with_start.reversed == 0 && with_start.of_another_path * 500 < with_start.checks,
        "{tallies:?}"
    );
    assert!(with_start.undecided * 8 < with_start.checks, "{tallies:?}");
    println!("{tallies:?}");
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
        assert_eq!(
            check(&Check::default(), &case, claim).unwrap()["verdict"],
            expected,
            "{claim} in {case:?}"
        );
    }
}
