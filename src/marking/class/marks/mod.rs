//! What a submission earns, on each case and in all.
//!
//! A case marks only the printout. `marker` adds how the program ended, and `complaint` reads its
//! error messages.

mod complaint;
mod marker;

use std::sync::Arc;

use complaint::{
    blames_the_set_up, first_error, names_a_missing_input, names_a_missing_library,
    names_a_refusal, obstacle_in,
};
pub(super) use marker::RunMarker;

use super::build::MissingTool;
use super::download::SeveralStudents;
use super::exercise::{TestCase, Vocabulary};
use super::run::CommandLine;
use crate::support::text::named;

/// How a program fared, in a word. A case gives one of the first three.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Verdict {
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

named!(Verdict, "a verdict", {
    Right => "right", Wrong => "wrong", Incomplete => "incomplete", Unreadable => "unreadable",
    Crash => "crash", Timeout => "timeout", EndlessOutput => "endless-output",
    BuildFailed => "build-failed", NotRun => "not-run",
});

/// What a program earns on one case, or on all.
#[derive(Clone)]
pub(crate) struct Mark {
    pub(crate) verdict: Verdict,
    /// The first wrong step, or else the steps that are right.
    pub(crate) step: Option<u64>,
    /// The names of the causes that were found.
    pub(crate) mistakes: Vec<&'static str>,
    /// A few words for the teacher's table.
    pub(crate) detail: String,
    /// The whole explanation for the student's page, if it is worth showing.
    pub(crate) feedback: Option<String>,
    /// From 0 to 1. `None` if only a person can tell.
    pub(crate) credit: Option<f64>,
}

impl Mark {
    /// For a printout that is right in so many steps.
    pub(crate) fn right(steps: u64) -> Mark {
        Mark {
            step: Some(steps),
            credit: Some(1.0),
            ..Mark::unjudged(Verdict::Right, String::new())
        }
    }

    /// For a printout that is right in so many steps, and lacks the others.
    pub(crate) fn incomplete(steps: u64, credit: f64, detail: String) -> Mark {
        Mark {
            step: Some(steps),
            credit: Some(credit),
            ..Mark::unjudged(Verdict::Incomplete, detail)
        }
    }

    /// For a printout whose first wrong step is this.
    pub(crate) fn wrong(step: u64, mistakes: Vec<&'static str>, detail: String) -> Mark {
        Mark { step: Some(step), mistakes, ..Mark::unjudged(Verdict::Wrong, detail) }
    }

    /// For a program of which no step was judged.
    pub(super) fn unjudged(verdict: Verdict, detail: String) -> Mark {
        let is_for_a_person = matches!(verdict, Verdict::Unreadable | Verdict::NotRun);
        let credit = if is_for_a_person { None } else { Some(0.0) };
        Mark { verdict, step: None, mistakes: Vec::new(), detail, feedback: None, credit }
    }

    /// The points that it earns, rounded to two decimals.
    pub(super) fn score(&self, points: f64) -> Option<f64> {
        self.credit.map(|credit| hundredths(credit * points))
    }

    fn has_lost_credit(&self) -> bool {
        self.credit.is_some_and(|credit| credit < 1.0)
    }
}

pub(super) fn hundredths(number: f64) -> f64 {
    (number * 100.0).round() / 100.0
}

pub(crate) struct GradedCase {
    pub(super) name: String,
    pub(crate) mark: Mark,
    /// The first and last lines of what it printed, if that could not be judged.
    pub(super) printed_lines: Vec<String>,
    pub(super) error_lines: Vec<String>,
    /// Whether it printed enough lines for a frame.
    pub(super) has_frames: bool,
    /// The fresh case on which this was earned, in place of the fixed one.
    pub(super) twin: Option<Arc<dyn TestCase>>,
}

pub(crate) struct GradedSubmission {
    pub(crate) name: String,
    pub(crate) total: Mark,
    /// What was chosen or left out of the files.
    pub(super) notes: Vec<String>,
    /// In the order of the exercise's cases. Empty if the program never ran.
    pub(crate) cases: Vec<GradedCase>,
    pub(super) build_command: Option<CommandLine>,
    pub(super) build_errors: Vec<String>,
    pub(super) run_command: Option<CommandLine>,
    pub(crate) missing_tool: Option<MissingTool>,
    pub(crate) several_students: Option<SeveralStudents>,
}

impl GradedSubmission {
    /// With nothing yet about its files, its build or its runs.
    pub(super) fn new(name: &str, total: Mark) -> GradedSubmission {
        GradedSubmission {
            name: name.into(),
            total,
            notes: Vec::new(),
            cases: Vec::new(),
            build_command: None,
            build_errors: Vec::new(),
            run_command: None,
            missing_tool: None,
            several_students: None,
        }
    }

    /// The detail of the verdict, with the notes.
    pub(super) fn detail(&self) -> String {
        let parts = [&self.total.detail].into_iter().chain(&self.notes);
        parts.filter(|part| !part.is_empty()).cloned().collect::<Vec<String>>().join("; ")
    }
}

pub(super) fn of_failed_build(errors: &[String], is_teachers_command: bool) -> Mark {
    let mut mark = Mark::unjudged(Verdict::BuildFailed, first_error(errors));
    if blames_the_set_up(errors, is_teachers_command) {
        mark.credit = None;
    }
    mark
}

/// The case that gives a submission its verdict: the first with a sure fault, or else the first
/// that could not be read, or else the first.
pub(super) fn deciding(cases: &[GradedCase]) -> usize {
    let first = |is_it: fn(&Mark) -> bool| cases.iter().position(|case| is_it(&case.mark));
    first(Mark::has_lost_credit)
        .or(first(|mark| mark.credit.is_none()))
        .or(first(|mark| mark.verdict != Verdict::Right))
        .unwrap_or(0)
}

/// The mark for all cases, which count alike. If one has a sure fault, a case whose printout
/// cannot be read earns nothing.
pub(super) fn total(cases: &[GradedCase], vocabulary: &Vocabulary) -> Mark {
    let mut total = cases[deciding(cases)].mark.clone();
    let marks = || cases.iter().map(|case| &case.mark);
    let earned = marks().filter_map(|mark| mark.credit).fold(0.0, |sum, credit| sum + credit);
    if total.credit.is_some() {
        total.credit = Some(earned / cases.len() as f64);
    }
    total.mistakes =
        marks().map(|mark| mark.mistakes.clone()).find(|it| !it.is_empty()).unwrap_or_default();
    if marks().any(|mark| mark.verdict != total.verdict) {
        let each: Vec<String> =
            cases.iter().map(|case| format!("{} {}", case.name, case.mark.verdict)).collect();
        total.detail += &format!("; by {}: {}", vocabulary.case, each.join(", "));
    }
    total
}

/// A hint for a program that always had another start, or crashed as it looked for one.
pub(super) fn note_on_input(cases: &[GradedCase], vocabulary: &Vocabulary) -> Option<String> {
    let has_missed_it = |case: &GradedCase| match (case.mark.verdict, case.mark.step) {
        (Verdict::Wrong, Some(0)) => true,
        (Verdict::Crash, None) => names_a_missing_input(&case.error_lines),
        _ => false,
    };
    let Vocabulary { case, handout_flags, .. } = vocabulary;
    let hint = format!("it may take its {case} in another way, which {handout_flags} can give");
    cases.iter().all(has_missed_it).then_some(hint)
}

/// A hint for a program that lost marks, and was refused something or could not find it.
pub(super) fn note_on_confinement(graded: &GradedSubmission) -> Option<String> {
    let failed = graded.cases.iter().filter(|case| case.mark.credit != Some(1.0));
    let errors: Vec<String> =
        failed.flat_map(|case| &case.error_lines).chain(&graded.build_errors).cloned().collect();
    let may_lack_a_file = names_a_refusal(&errors) || names_a_missing_library(&errors);
    let hint = "confinement may be the cause, and --allow makes a path readable";
    obstacle_in(&errors).or(may_lack_a_file.then_some(hint)).map(String::from)
}
