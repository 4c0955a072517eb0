//! `life check`.

mod causes;
mod proof;
mod requirements;
mod styles;
mod verdicts;

use serde_json::json;

use crate::*;

const SAMPLES: &str = "tests/samples/printouts";
const BOARD: &str = "--board tests/samples/printouts/start.board";

/// The exit code and the JSON.
#[track_caller]
fn check(flags: &str, printed: &str) -> (i32, Value) {
    let run = life(&format!("check --format json {flags}"), printed);
    assert!(run.err.is_empty(), "{run:?}\n{printed}");
    (run.code.unwrap(), serde_json::from_str(&run.out).unwrap())
}

fn sample(flags: &str, name: &str) -> (i32, Value) {
    check(&format!("{BOARD} {flags} {SAMPLES}/{name}.txt"), "")
}

#[track_caller]
fn assert_right((code, verdict): (i32, Value), rounds: u64, note: &str) {
    assert_eq!(
        (code, &verdict["verdict"], &verdict["rounds"]),
        (0, &json!("right"), &json!(rounds)),
        "{verdict}"
    );
    assert_noted(&verdict, note);
}

#[track_caller]
fn assert_wrong((code, verdict): (i32, Value), round: u64, mistakes: &[&str], note: &str) {
    assert_eq!(
        (code, &verdict["round"], &verdict["mistakes"]),
        (1, &json!(round), &json!(mistakes)),
        "{verdict}"
    );
    assert_eq!(verdict["mistake"], json!(mistakes.first()));
    assert_noted(&verdict, note);
}

#[track_caller]
fn assert_incomplete((code, verdict): (i32, Value), rounds: u64) {
    assert_eq!(
        (code, &verdict["verdict"], &verdict["rounds"]),
        (1, &json!("incomplete"), &json!(rounds)),
        "{verdict}"
    );
}

/// An empty `note` requires that there is none.
#[track_caller]
fn assert_noted(verdict: &Value, note: &str) {
    let notes = verdict["notes"].to_string();
    assert!(if note.is_empty() { notes == "[]" } else { notes.contains(note) }, "{verdict}");
}

/// Rounds 0 to 8 of a board, as `.` and `*`.
fn frames_of(start: &str) -> Vec<String> {
    let text = life(&format!("-g 8 --no-stats {start}"), "").text();
    let rows = |paragraph: &str| {
        let rows = paragraph.lines().filter(|line| !line.contains('o'));
        rows.map(|row| row.replace(' ', ".") + "\n").collect()
    };
    text.split("\n\n").map(rows).collect()
}

fn frames() -> Vec<String> {
    frames_of(&format!("{SAMPLES}/start.board"))
}

/// These rounds, with an empty line between them.
fn rounds(rounds: &[usize]) -> String {
    let frames = frames();
    rounds.iter().map(|&round| frames[round].clone() + "\n").collect()
}

/// Each round under its heading.
fn headed(rounds: &[(&str, usize)]) -> String {
    let frames = frames();
    rounds.iter().map(|(heading, round)| format!("{heading}\n{}", frames[*round])).collect()
}

/// A printout in the folder of `soup.board`, checked against that board.
fn on_soup(flags: &str, name: &str) -> String {
    format!("--board {SAMPLES}/soup/soup.board {flags} {SAMPLES}/soup/{name}.txt")
}
