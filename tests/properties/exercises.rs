//! The boards that `life grade` has built in, and its judgement of programs that never end.

use life_and_spider::Size;
use life_and_spider::life::{Cell, Edges, Reader};
use life_and_spider::marking::life::{Exercise, Scope, Standing};
use rand::RngExt;

use crate::students::{Bug, Grid, Student};
use crate::{dice, pick, printers};

const ENDED: Scope = Scope { is_cut_short: false, names_mistakes: false };
const CUT_SHORT: Scope = Scope { is_cut_short: true, ..ENDED };

fn built_in(size: Size, edges: Edges) -> Vec<Exercise> {
    let mut reader = Reader::default();
    reader.size = Some(size);
    reader.edges = Some(edges);
    Exercise::built_in(&reader, Some(10)).unwrap()
}

fn start_of(exercise: &Exercise) -> Grid {
    let size = exercise.size();
    let row =
        |row: i64| (0..size.cols.into()).map(|col| exercise.is_alive(Cell { row, col })).collect();
    (0..size.rows.into()).map(row).collect()
}

/// The standing and its round.
#[track_caller]
fn judge(exercise: &Exercise, text: &str, scope: Scope) -> (Standing, u64) {
    let judged = exercise.judge(text.as_bytes(), scope);
    let judgement = judged.unwrap_or_else(|error| panic!("{error:#}\n{text}"));
    (judgement.standing, judgement.round)
}

#[test]
fn every_bug_shows_on_the_first_board_and_no_edge_bug_on_the_others() {
    let dice = &mut dice(70);
    let sizes = [[20, 20], [12, 12], [25, 80], [40, 20]].map(|[rows, cols]| Size { rows, cols });
    for (size, edges) in
        sizes.into_iter().flat_map(|size| Edges::ALL.iter().map(move |&edges| (size, edges)))
    {
        let starts: Vec<Grid> = built_in(size, edges).iter().map(start_of).collect();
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
fn a_right_program_is_right_on_every_board_in_any_style() {
    let dice = &mut dice(71);
    for size in [Size::square(20), Size::square(10), Size { rows: 20, cols: 60 }] {
        for exercise in built_in(size, Edges::Dead) {
            let frames = Student::right().run(&start_of(&exercise), 10);
            for _ in 0..60 {
                let print = pick::<printers::Printer>(
                    &[printers::classic, printers::classic, printers::invented],
                    dice,
                );
                let text = print(&frames[usize::from(dice.random_bool(0.2))..], dice).text;
                assert_eq!(judge(&exercise, &text, ENDED), (Standing::Right, 10), "{text}");
            }
        }
    }
}

#[test]
fn wherever_an_endless_program_is_stopped_only_its_first_rounds_count() {
    let dice = &mut dice(72);
    let exercises = built_in(Size::square(20), Edges::Dead);
    for _ in 0..200 {
        let exercise = &exercises[dice.random_range(0..exercises.len())];
        let mut frames = Student::right().run(&start_of(exercise), 24);
        let wrong_round = dice.random_range(5..20);
        frames[wrong_round][9][9] ^= true;
        let printed = pick(&printers::BOTH, dice)(&frames, dice);
        let lines: Vec<&str> = printed.text.split_inclusive('\n').collect();
        let so_far = lines[..dice.random_range(0..lines.len() / 4)].concat();
        assert!(exercise.progress(so_far.as_bytes()).rounds < 10, "{so_far}");
        let so_far = lines[..dice.random_range(lines.len() * 2 / 3..lines.len())].concat();
        assert!(exercise.progress(so_far.as_bytes()).rounds >= 10, "{so_far}");
        let expected = match wrong_round as u64 {
            11.. => (Standing::Right, 10),
            round => (Standing::Wrong { cells: 1 }, round + printed.first_number),
        };
        assert_eq!(judge(exercise, &so_far, CUT_SHORT), expected, "{so_far}");
        assert_eq!(judge(exercise, &printed.text, ENDED), expected, "{}", printed.text);
    }
}

#[test]
fn showing_the_board_as_it_fills_is_progress_but_no_round() {
    let dice = &mut dice(73);
    let exercise = &built_in(Size::square(20), Edges::Dead)[2];
    let mut frames: Vec<Grid> = vec![vec![vec![false; 20]; 20]];
    for cell in exercise.creatures() {
        let mut frame = frames[frames.len() - 1].clone();
        frame[cell.row as usize][cell.col as usize] = true;
        frames.push(frame);
    }
    let row = |row: &Vec<bool>| -> String {
        row.iter().map(|&is_alive| if is_alive { 'X' } else { '-' }).chain(['\n']).collect()
    };
    let progress = |count: usize| {
        let frame = |frame: &Grid| frame.iter().map(row).collect::<String>() + "Command?\n";
        exercise.progress(frames[..count].iter().map(frame).collect::<String>().as_bytes())
    };
    for _ in 0..10 {
        let count = dice.random_range(10..frames.len() - 5);
        assert!(progress(count) < progress(count + 5), "{count}");
        assert_eq!(progress(count).rounds, 0, "{count}");
    }
}
