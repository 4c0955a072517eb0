//! The marks as JSON: our own records, and Gradescope's results.json.

use std::io::Write;

use crate::support::text::printable;
use anyhow::Result;
use serde::Serialize;

use super::page;
use crate::marking::class::assignment::Assignment;
use crate::marking::class::marks::{Mark, Marks, Verdict, hundredths};

#[derive(Serialize)]
struct Record {
    program: String,
    #[serde(flatten)]
    total: Fields,
    boards: Vec<BoardRecord>,
}

#[derive(Serialize)]
struct BoardRecord {
    board: String,
    #[serde(flatten)]
    mark: Fields,
}

#[derive(Serialize)]
struct Fields {
    verdict: &'static str,
    round: Option<u64>,
    mistake: Option<String>,
    mistakes: Vec<String>,
    detail: String,
    score: Option<f64>,
}

impl Fields {
    fn of(mark: &Mark, points: f64) -> Fields {
        let mistakes: Vec<String> = mark.mistakes.iter().map(ToString::to_string).collect();
        Fields {
            verdict: mark.verdict.name(),
            round: mark.round,
            mistake: mistakes.first().cloned(),
            mistakes,
            detail: printable(&mark.detail),
            score: mark.score(points),
        }
    }
}

pub(super) fn write_record(
    marks: &Marks,
    assignment: &Assignment,
    out: &mut dyn Write,
) -> Result<()> {
    let boards = marks.boards.iter().map(|board| BoardRecord {
        board: printable(&board.board),
        mark: Fields::of(&board.mark, assignment.points_per_board()),
    });
    let record = Record {
        program: printable(&marks.name),
        total: Fields {
            detail: printable(&marks.detail()),
            ..Fields::of(&marks.total, assignment.points)
        },
        boards: boards.collect(),
    };
    Ok(writeln!(out, "{}", serde_json::to_string(&record)?)?)
}

/// As in Gradescope's "Autograder Specifications". The format `text` keeps a student's own
/// output from being taken for HTML.
#[derive(Serialize)]
struct Results {
    score: f64,
    output: String,
    output_format: &'static str,
    test_output_format: &'static str,
    test_name_format: &'static str,
    tests: Vec<Test>,
}

#[derive(Serialize)]
struct Test {
    name: String,
    score: f64,
    max_score: f64,
    status: &'static str,
    output: String,
}

/// Gradescope needs a number, so what only a person can mark gets 0.
pub(super) fn write_gradescope(
    marks: &Marks,
    assignment: &Assignment,
    out: &mut dyn Write,
) -> Result<()> {
    let test = |name: &str, mark: &Mark, points: f64, output: String| Test {
        name: printable(name),
        score: mark.score(points).unwrap_or(0.0),
        max_score: hundredths(points),
        status: if mark.verdict == Verdict::Right { "passed" } else { "failed" },
        output,
    };
    let mut tests: Vec<Test> = Vec::new();
    for (board, handout) in marks.boards.iter().zip(&assignment.handouts) {
        let output = page::about_a_board(board, handout, marks, assignment);
        tests.push(test(
            &format!("Board {}", board.board),
            &board.mark,
            assignment.points_per_board(),
            output,
        ));
    }
    if tests.is_empty() {
        tests.push(test("Build", &marks.total, assignment.points, page::about_the_build(marks)));
    }
    let results = Results {
        score: marks.total.score(assignment.points).unwrap_or(0.0),
        output: [page::summary(marks, assignment), page::how_to_try_again(assignment)].join("\n"),
        output_format: "text",
        test_output_format: "text",
        test_name_format: "text",
        tests,
    };
    Ok(writeln!(out, "{}", serde_json::to_string_pretty(&results)?)?)
}
