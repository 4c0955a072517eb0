//! What a submission earns, on each board and in all.

use crate::marking::life::Mistake;

use super::build::Missing;
use super::run::CommandLine;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Verdict {
    Right,
    Wrong,
    Incomplete,
    Unreadable,
    Crash,
    Timeout,
    EndlessOutput,
    BuildFailed,
    NotRun,
}

impl Verdict {
    pub(super) fn name(self) -> &'static str {
        match self {
            Verdict::Right => "right",
            Verdict::Wrong => "wrong",
            Verdict::Incomplete => "incomplete",
            Verdict::Unreadable => "unreadable",
            Verdict::Crash => "crash",
            Verdict::Timeout => "timeout",
            Verdict::EndlessOutput => "endless-output",
            Verdict::BuildFailed => "build-failed",
            Verdict::NotRun => "not-run",
        }
    }
}

/// A row of the table, for one board or for all.
#[derive(Clone)]
pub(super) struct Mark {
    pub(super) verdict: Verdict,
    /// The first wrong round, or else the rounds that are right.
    pub(super) round: Option<u64>,
    pub(super) mistakes: Vec<Mistake>,
    pub(super) detail: String,
    /// From 0 to 1. `None` if only a person can tell.
    pub(super) credit: Option<f64>,
}

impl Mark {
    /// For a program of which no frame was judged.
    pub(super) fn without_frames(verdict: Verdict, detail: String) -> Mark {
        let is_for_a_person = matches!(verdict, Verdict::Unreadable | Verdict::NotRun);
        Mark {
            verdict,
            round: None,
            mistakes: Vec::new(),
            detail,
            credit: if is_for_a_person { None } else { Some(0.0) },
        }
    }

    /// The points that it earns, rounded to two decimals.
    pub(super) fn score(&self, points: f64) -> Option<f64> {
        self.credit.map(|credit| hundredths(credit * points))
    }
}

pub(super) fn hundredths(number: f64) -> f64 {
    (number * 100.0).round() / 100.0
}

pub(super) struct BoardMark {
    pub(super) board: String,
    pub(super) mark: Mark,
    /// What `life check` says of it. A wrong printout has none once a cause is known.
    pub(super) difference: Option<String>,
    /// The first and last lines of what it printed, if that could not be judged.
    pub(super) printed_lines: Vec<String>,
    pub(super) error_lines: Vec<String>,
}

pub(super) struct Marks {
    pub(super) name: String,
    pub(super) total: Mark,
    /// What was chosen or left out of the files.
    pub(super) notes: Vec<String>,
    /// How many of the files could each be the program.
    pub(super) main_files: usize,
    /// In the order of the assignment's boards. Empty if the program never ran.
    pub(super) boards: Vec<BoardMark>,
    pub(super) build_command: Option<CommandLine>,
    pub(super) build_errors: Vec<String>,
    pub(super) run_command: Option<CommandLine>,
    pub(super) missing_tool: Option<Missing>,
}

impl Marks {
    /// With nothing yet about its files, its build or its runs.
    pub(super) fn new(name: &str, total: Mark) -> Marks {
        Marks {
            name: name.into(),
            total,
            main_files: 0,
            notes: Vec::new(),
            boards: Vec::new(),
            build_command: None,
            build_errors: Vec::new(),
            run_command: None,
            missing_tool: None,
        }
    }

    /// The detail of the verdict, with the notes.
    pub(super) fn detail(&self) -> String {
        let parts = [&self.total.detail].into_iter().chain(&self.notes);
        parts.filter(|part| !part.is_empty()).cloned().collect::<Vec<String>>().join("; ")
    }
}

/// The board that gives a submission its verdict: the first with a sure fault, or else the first
/// that could not be read, or else the first.
pub(super) fn deciding(boards: &[BoardMark]) -> usize {
    let first = |is_it: fn(&Mark) -> bool| boards.iter().position(|board| is_it(&board.mark));
    first(|mark| mark.credit.is_some_and(|credit| credit < 1.0))
        .or(first(|mark| mark.credit.is_none()))
        .or(first(|mark| mark.verdict != Verdict::Right))
        .unwrap_or(0)
}

/// The mark for all boards, which count alike. If one has a sure fault, a board whose printout
/// cannot be read earns nothing.
pub(super) fn total(boards: &[BoardMark]) -> Mark {
    let mut total = boards[deciding(boards)].mark.clone();
    let marks = || boards.iter().map(|board| &board.mark);
    let earned = marks().filter_map(|mark| mark.credit).fold(0.0, |sum, credit| sum + credit);
    if total.credit.is_some() {
        total.credit = Some(earned / boards.len() as f64);
    }
    total.mistakes =
        marks().map(|mark| mark.mistakes.clone()).find(|it| !it.is_empty()).unwrap_or_default();
    if marks().any(|mark| mark.verdict != total.verdict) {
        let each =
            boards.iter().map(|board| format!("{} {}", board.board, board.mark.verdict.name()));
        total.detail += &format!("; by board: {}", each.collect::<Vec<String>>().join(", "));
    }
    total
}
