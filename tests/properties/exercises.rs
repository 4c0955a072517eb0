//! The boards that `life grade` has built in, and its judgement of programs that never end.

use std::fs;
use std::path::Path;
use std::process::Command;

use life_and_spider::Size;
use life_and_spider::life::Edges;
use rand::RngExt;
use serde_json::{Value, json};

use crate::students::{Bug, Grid, Student};
use crate::{dice, pick, printers};

/// The marks of the submissions in a folder's `class`, after ten rounds.
fn grade(folder: &Path, flags: &str) -> Vec<Value> {
    let output = Command::new(env!("CARGO_BIN_EXE_life"))
        .args(["grade", "class", "--rounds", "10", "--format", "json"])
        .args(flags.split_whitespace())
        .current_dir(folder)
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    serde_json::Deserializer::from_slice(&output.stdout).into_iter().map(Result::unwrap).collect()
}

/// The starts of the built-in boards, as a program gets them.
fn built_in(size: Size, edges: Edges) -> Vec<Grid> {
    let starts = given_to("true", size, edges, 0);
    assert_eq!(starts.len(), 3);
    starts
}

/// The starts that a program with this command gets.
fn given_to(command: &str, size: Size, edges: Edges, seed: u64) -> Vec<Grid> {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("log");
    let spy =
        format!("cat life1.board >> {}; {command}", shell_words::quote(log.to_str().unwrap()));
    fs::create_dir(folder.path().join("class")).unwrap();
    fs::write(folder.path().join("class/spy.sh"), spy).unwrap();
    grade(
        folder.path(),
        &format!("--size {size} --edges {edges} --board-as packed --seed {seed} --unconfined"),
    );
    let row = |line: &str| line.chars().map(|cell| cell == '1').collect();
    let rows: Grid = fs::read_to_string(log).unwrap().lines().map(row).collect();
    rows.chunks(size.rows as usize).map(Grid::from).collect()
}

/// How a program goes on after its printout.
#[derive(Clone, Copy)]
enum Then {
    Ends,
    /// With this `--timeout`.
    Hangs(f64),
}

/// The marks of a class in which each program prints one of these texts.
fn marks(start: &Grid, texts: &[String], then: Then) -> Vec<Value> {
    let (script, flags) = match then {
        Then::Ends => ("cat printout.txt", "--timeout 60".to_string()),
        Then::Hangs(seconds) => {
            ("cat printout.txt; exec sleep 600", format!("--timeout {seconds} --threads 35"))
        }
    };
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("start"), printers::digits(start)).unwrap();
    for (number, text) in texts.iter().enumerate() {
        let own = folder.path().join(format!("class/{number:03}"));
        fs::create_dir_all(&own).unwrap();
        fs::write(own.join("main.sh"), script).unwrap();
        fs::write(own.join("printout.txt"), text).unwrap();
    }
    let marks = grade(folder.path(), &format!("--board start {flags}"));
    assert_eq!(marks.len(), texts.len());
    marks
}

fn gist(mark: &Value) -> Value {
    json!([mark["verdict"], mark["round"], mark["detail"]])
}

#[test]
fn every_bug_shows_on_the_first_board_and_no_edge_bug_on_the_others() {
    let dice = &mut dice(70);
    let sizes = [[20, 20], [12, 12], [25, 80], [40, 20]].map(|[rows, cols]| Size { rows, cols });
    for (size, edges) in
        sizes.into_iter().flat_map(|size| Edges::ALL.iter().map(move |&edges| (size, edges)))
    {
        let starts = built_in(size, edges);
        let frames = |bugs: Vec<Bug>, start: &Grid, rounds: usize| {
            Student { edges, bugs }.run(start, rounds)
        };
        for bug in Bug::all(edges, dice) {
            assert_ne!(
                frames(vec![bug], &starts[0], 3),
                frames(vec![], &starts[0], 3),
                "{size} {edges} {bug:?}"
            );
        }
        for start in &starts[1..] {
            let right = frames(vec![], start, 30);
            assert!(
                (1..=10).all(|round| !right[..round].contains(&right[round])),
                "{size} {edges}"
            );
            for &other in Edges::ALL {
                let bugs = vec![pick(&[Bug::DeadBorder, Bug::FrozenBorder], dice)];
                assert_eq!(
                    Student { edges: other, bugs: vec![] }.run(start, 30),
                    right,
                    "{size} {edges}"
                );
                assert_eq!(frames(bugs, start, 30), right, "{size} {edges}");
            }
            assert_ne!(frames(vec![Bug::InPlace], start, 30), right, "{size} {edges}");
        }
    }
}

#[test]
fn a_bug_that_a_patch_does_not_show_is_not_shown_by_its_twin() {
    let dice = &mut dice(73);
    let mut hidden = 0;
    for seed in 0..24 {
        let size = pick(&[Size::square(20), Size::square(12), Size { rows: 15, cols: 40 }], dice);
        let edges = pick(Edges::ALL, dice);
        let right = format!("'{}' --edges {edges} life1.board", env!("CARGO_BIN_EXE_life"));
        let starts = given_to(&right, size, edges, seed);
        assert_eq!(starts.len(), 6, "a right program passes each first twin");
        for (pair, bug) in starts[2..]
            .chunks(2)
            .flat_map(|pair| Bug::all(edges, dice).into_iter().map(move |bug| (pair, bug)))
        {
            let shows = |start: &Grid| {
                Student { edges, bugs: vec![bug] }.run(start, 10)
                    != Student { edges, bugs: vec![] }.run(start, 10)
            };
            assert_ne!(pair[0], pair[1]);
            hidden += usize::from(!shows(&pair[0]));
            assert!(shows(&pair[0]) || !shows(&pair[1]), "{size} {edges} {seed} {bug:?}");
        }
    }
    assert!(hidden > 100, "{hidden}");
}

#[test]
fn a_right_program_is_right_on_every_board_in_any_style() {
    let dice = &mut dice(71);
    for size in [Size::square(20), Size::square(10), Size { rows: 20, cols: 60 }] {
        for start in built_in(size, Edges::Dead) {
            let frames = Student::right().run(&start, 10);
            let print_once = |_| {
                let print = pick::<printers::Printer>(
                    &[printers::classic, printers::classic, printers::invented],
                    dice,
                );
                print(&frames[usize::from(dice.random_bool(0.2))..], dice).text
            };
            let texts: Vec<String> = (0..60).map(print_once).collect();
            for (text, mark) in texts.iter().zip(marks(&start, &texts, Then::Ends)) {
                assert_eq!(gist(&mark), json!(["right", 10, ""]), "{text}");
            }
        }
    }
}

#[test]
fn wherever_an_endless_program_is_stopped_only_its_first_rounds_count() {
    let dice = &mut dice(72);
    for start in built_in(Size::square(20), Edges::Dead) {
        let mut too_short: Vec<String> = Vec::new();
        let mut long_enough: Vec<String> = Vec::new();
        let mut whole: Vec<String> = Vec::new();
        let mut expected: Vec<Value> = Vec::new();
        for _ in 0..70 {
            let mut frames = Student::right().run(&start, 24);
            let wrong_round = dice.random_range(5..20);
            frames[wrong_round][9][9] ^= true;
            let printed = pick(&printers::BOTH, dice)(&frames, dice);
            let lines: Vec<&str> = printed.text.split_inclusive('\n').collect();
            too_short.push(lines[..dice.random_range(0..lines.len() / 4)].concat());
            long_enough.push(lines[..dice.random_range(lines.len() * 2 / 3..lines.len())].concat());
            expected.push(match wrong_round as u64 {
                11.. => json!(["right", 10, ""]),
                round => json!(["wrong", round + printed.first_number, "wrong cells: 1"]),
            });
            whole.push(printed.text);
        }
        for (text, mark) in too_short.iter().zip(marks(&start, &too_short, Then::Hangs(0.03))) {
            assert_eq!(mark["verdict"], "timeout", "{text}");
        }
        for (texts, then) in [(long_enough, Then::Hangs(60.0)), (whole, Then::Ends)] {
            for (index, mark) in marks(&start, &texts, then).iter().enumerate() {
                assert_eq!(gist(mark), expected[index], "{}", texts[index]);
            }
        }
    }
}
