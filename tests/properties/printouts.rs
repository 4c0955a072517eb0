//! `life check` on programs that print in many styles and make each of the known mistakes.

use life_and_spider::life::{Check, Mistake, Reader, Verdict};
use life_and_spider::{Lines, Size};
use rand::RngExt;

use crate::{Dice, dice, pick};

type Grid = Vec<Vec<bool>>;

/// A round as a student would write it, bugs and all.
fn next(grid: &Grid, bug: &str) -> Grid {
    let (rows, cols, mut new) = (grid.len() as i32, grid[0].len() as i32, grid.clone());
    for (r, c) in (0..rows).flat_map(|r| (0..cols).map(move |c| (r, c))) {
        let mut count = 0;
        for (i, j) in (r - 1..=r + 1).flat_map(|i| (c - 1..=c + 1).map(move |j| (i, j))) {
            let (y, x) = match bug {
                "wraps" => ((i + rows) % rows, (j + cols) % cols),
                "row-leak" if i * cols + j >= 0 => ((i * cols + j) / cols, (i * cols + j) % cols),
                _ => (i, j),
            };
            if ((i, j) != (r, c) || bug == "counts-self")
                && (0..rows).contains(&y)
                && (0..cols).contains(&x)
            {
                count += i32::from(
                    (if bug == "in-place" { &new } else { grid })[y as usize][x as usize],
                );
            }
        }
        let (was, is_edge) =
            (grid[r as usize][c as usize], r == 0 || c == 0 || r == rows - 1 || c == cols - 1);
        new[r as usize][c as usize] = match bug {
            "dead-border" if is_edge => false,
            "frozen-border" if is_edge => was,
            _ => count == 3 || was && count == 2,
        };
    }
    new
}

fn run(start: &Grid, bug: &str, rounds: usize) -> Vec<Grid> {
    let swapped = (0..start[0].len()).map(|c| start.iter().map(|row| row[c]).collect()).collect();
    let first = if bug == "transposed" { swapped } else { start.clone() };
    std::iter::successors(Some(first), |grid| Some(next(grid, bug))).take(rounds + 1).collect()
}

/// The frames in one of the ways that programs print them, and the number of the first.
fn print(frames: &[Grid], dice: &mut Dice) -> (String, u64) {
    let [empty, alive] = pick(
        &[
            [" ", "*"],
            [" ", "*"],
            [" ", "X"],
            [" ", "#"],
            [".", "*"],
            ["-", "X"],
            ["0", "1"],
            [".", "#"],
            ["_", "O"],
        ],
        dice,
    );
    let gap = pick(&["", "", " ", "\t"], dice);
    let heading = pick(
        &[
            "Generation {}\n",
            "\n--- Round {} ---\n",
            "After {} steps:\n",
            "\x1b[2J\x1b[HGen: {}\n",
            "\nNext board\n",
            "\x1b[H\x1b[2J",
            "",
        ],
        dice,
    );
    let footer = pick(&["", "\n", "Population: 17, births 3\n", "Continue (y/n)? "], dice);
    let dressing = pick(&["", "", "", "border", "numbers", "colour"], dice);
    let is_trimmed = dice.random_bool(0.3) && dressing != "border";

    let first = u64::from(heading.contains("{}") && dice.random_bool(0.5));
    let mut text = pick(
        &[
            "",
            "Welcome to Life!\nDo you want a random board (y/n)? \n",
            "How many generations? 10\n",
        ],
        dice,
    )
    .to_string();
    for (round, frame) in (first..).zip(frames) {
        text += &heading.replace("{}", &round.to_string());
        let edge = format!("+{}+\n", "-".repeat(frame[0].len() * (1 + gap.len())));
        text += if dressing == "border" { &edge } else { "" };
        for (index, row) in frame.iter().enumerate() {
            let cells: String =
                row.iter().flat_map(|&cell| [if cell { alive } else { empty }, gap]).collect();
            let cells = if is_trimmed { cells.trim_end() } else { &cells };
            text += &match dressing {
                "border" => format!("|{cells}|\n"),
                "numbers" => format!("{index:2} {cells}\n"),
                "colour" => format!("\x1b[32m{cells}\x1b[0m\n"),
                _ => format!("{cells}\n"),
            };
        }
        text += if dressing == "border" { &edge } else { "" };
        text += footer;
    }
    (text, first)
}

fn digits(grid: &Grid) -> String {
    grid.iter()
        .map(|row| {
            row.iter().map(|&cell| if cell { "1 " } else { "0 " }).collect::<String>() + "\n"
        })
        .collect()
}

fn check(text: &str, start: Option<&Grid>, size: Size, wrap: bool) -> Verdict {
    let (mut check, mut reader) = (Check::default(), Reader::default());
    (check.size, check.wrap, reader.wrap) = (Some(size), wrap, wrap);
    check.board =
        start.map(|start| reader.read(&mut Lines::new(digits(start).as_bytes())).unwrap().world);
    check.run(&mut Lines::new(text.as_bytes())).unwrap_or_else(|error| panic!("{error:#}\n{text}"))
}

fn json(verdict: &Verdict) -> String {
    let mut json = Vec::new();
    verdict.write_json(&mut json).unwrap();
    String::from_utf8(json).unwrap()
}

fn soup(dice: &mut Dice) -> (Grid, Size) {
    let size = pick(&[Size::square(20), Size::square(12), Size { rows: 11, cols: 25 }], dice);
    (
        (0..size.rows).map(|_| (0..size.cols).map(|_| dice.random_bool(0.35)).collect()).collect(),
        size,
    )
}

#[test]
fn a_right_program_passes_in_any_style_and_one_flipped_cell_is_found() {
    let dice = &mut dice(40);
    for _ in 0..3000 {
        let (start, size) = soup(dice);
        let (mut frames, board) =
            (run(&start, "", 4), Some(&start).filter(|_| dice.random_bool(0.5)));
        let (text, _) = print(&frames, dice);
        assert_eq!(
            json(&check(&text, board, size, false)),
            "{\"verdict\":\"right\",\"rounds\":4}\n",
            "{}\n{text}",
            board.is_some()
        );

        let (round, row, col) = (
            dice.random_range(1..=4),
            dice.random_range(0..size.rows),
            dice.random_range(0..size.cols),
        );
        frames[round][row as usize][col as usize] ^= true;
        let (text, first) = print(&frames, dice);
        let expected = format!(
            "{{\"verdict\":\"wrong\",\"round\":{},\"cells\":[[{row},{col}]],\"mistake\":null}}\n",
            first + round as u64
        );
        assert_eq!(
            json(&check(&text, board, size, false)),
            expected,
            "{}\n{text}",
            board.is_some()
        );
    }
}

#[test]
fn a_named_mistake_always_reproduces_the_printout() {
    let dice = &mut dice(41);
    for _ in 0..1500 {
        let ((start, size), bug) = (soup(dice), pick(Mistake::ALL, dice));
        let (frames, wrap) = (run(&start, bug.name(), 4), bug == Mistake::NoWrap);
        let (text, _) = print(&frames, dice);
        let named = check(&text, Some(&start), size, wrap)
            .mistake()
            .unwrap_or_else(|| panic!("{bug} is not named in\n{text}"));
        assert!(run(&start, named.name(), 4) == frames, "{named} is named for {bug} in\n{text}");
    }
}

#[test]
fn the_shipped_board_shows_every_mistake_in_one_round() {
    let text = include_str!("../../examples/mistakes.board");
    let start: Grid =
        text.lines().map(|line| line.split(' ').map(|cell| cell == "1").collect()).collect();
    for &bug in Mistake::ALL {
        let frames: Vec<String> = run(&start, bug.name(), 1).iter().map(digits).collect();
        let verdict =
            check(&frames.join("\n"), Some(&start), Size::square(20), bug == Mistake::NoWrap);
        assert_eq!(
            (verdict.mistake(), verdict.wrong_round()),
            (Some(bug), Some(u64::from(bug != Mistake::Transposed)))
        );
    }
}

/// A printout for the damage tests.
pub fn sample(dice: &mut Dice) -> String {
    print(&run(&soup(dice).0, "", 2), dice).0
}
