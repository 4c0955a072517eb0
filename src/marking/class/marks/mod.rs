//! What a submission earns, on each case and in all.
//!
//! A case marks only the printout. `marker` adds how the program ended, `complaint` reads its error
//! messages, and `total` adds the marks up.

pub(super) mod complaint;
mod marker;
mod total;

use complaint::{blames_the_set_up, first_error, names_a_missing_library, names_a_refusal};
pub(super) use marker::RunMarker;
pub(crate) use total::{GradedPart, Performance};

use super::build::MissingTool;
use super::download::{SeveralStudents, Student, Submission};
use super::exercise::Handout;
use super::run::{CommandLine, Run};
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
    /// It fails at the very thing that the exercise is about, so the other cases earn nothing.
    pub(crate) forfeits_all: bool,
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
    pub(crate) fn unjudged(verdict: Verdict, detail: String) -> Mark {
        let is_for_a_person = matches!(verdict, Verdict::Unreadable | Verdict::NotRun);
        let credit = if is_for_a_person { None } else { Some(0.0) };
        let mistakes = Vec::new();
        Mark { verdict, step: None, mistakes, detail, feedback: None, credit, forfeits_all: false }
    }

    /// Takes its score away, since the fault may not be the program's.
    pub(crate) fn leave_to_a_person(&mut self) {
        self.credit = None;
        self.forfeits_all = false;
    }

    /// The points that it earns, rounded to two decimals.
    pub(super) fn score(&self, points: f64) -> Option<f64> {
        self.credit.map(|credit| hundredths(credit * points))
    }

    pub(crate) fn has_lost_credit(&self) -> bool {
        self.credit.is_some_and(|credit| credit < 1.0)
    }
}

pub(super) fn hundredths(number: f64) -> f64 {
    (number * 100.0).round() / 100.0
}

#[derive(Clone)]
pub(crate) struct GradedCase {
    pub(crate) name: String,
    pub(crate) mark: Mark,
    pub(super) handout: Handout,
    /// The first and last lines of what it printed, if that could not be judged.
    pub(super) printed_lines: Vec<String>,
    pub(super) error_lines: Vec<String>,
    /// Whether it printed enough lines for a frame.
    pub(super) has_frames: bool,
    /// This was earned on a fresh case, in place of the fixed one.
    pub(crate) is_twin: bool,
}

impl GradedCase {
    /// With another mark, which the lines of its run may have to explain.
    pub(crate) fn with_mark(self, mark: Mark, run: &Run) -> GradedCase {
        GradedCase { mark, printed_lines: run.printed_lines.clone(), ..self }
    }
}

pub(crate) struct GradedSubmission {
    pub(crate) name: String,
    pub(crate) student: Option<Student>,
    pub(crate) total: Mark,
    /// What was chosen or left out of the files.
    pub(super) notes: Vec<String>,
    /// One for each part of the rubric.
    pub(crate) parts: Vec<GradedPart>,
    pub(super) build_command: Option<CommandLine>,
    pub(super) build_errors: Vec<String>,
    pub(super) run_command: Option<CommandLine>,
    pub(crate) missing_tool: Option<MissingTool>,
    pub(crate) several_students: Option<SeveralStudents>,
}

impl GradedSubmission {
    /// With nothing yet about its files or its commands.
    pub(super) fn new(submission: &Submission, parts: Vec<GradedPart>) -> GradedSubmission {
        GradedSubmission {
            name: submission.name.clone(),
            student: submission.student.clone(),
            total: total::of_parts(&parts),
            notes: Vec::new(),
            parts,
            build_command: None,
            build_errors: Vec::new(),
            run_command: None,
            missing_tool: None,
            several_students: None,
        }
    }

    /// Those of all parts. There are none if the program never ran.
    pub(crate) fn cases(&self) -> impl Iterator<Item = &GradedCase> {
        self.parts.iter().flat_map(|part| &part.cases)
    }

    /// Its own, and those of the parts that count. None is said twice.
    pub(super) fn all_notes(&self) -> Vec<&str> {
        let mut all: Vec<&str> = Vec::new();
        for note in self.notes.iter().chain(self.parts.iter().flat_map(|part| &part.notes)) {
            if !all.contains(&note.as_str()) {
                all.push(note);
            }
        }
        all
    }

    /// The detail of the verdict, with the notes.
    pub(super) fn detail(&self) -> String {
        let pieces = [self.total.detail.as_str()].into_iter().chain(self.all_notes());
        pieces.filter(|piece| !piece.is_empty()).collect::<Vec<&str>>().join("; ")
    }
}

pub(super) fn of_failed_build(errors: &[String], is_teachers_command: bool) -> Mark {
    let mut mark = Mark::unjudged(Verdict::BuildFailed, first_error(errors));
    if blames_the_set_up(errors, is_teachers_command) {
        mark.leave_to_a_person();
    }
    mark
}

/// What the teacher can do for a program that lost marks, and may lack something here.
pub(super) fn advice(graded: &GradedSubmission, is_confined: bool) -> Option<String> {
    let failed = graded.cases().filter(|case| case.mark.credit != Some(1.0));
    let errors: Vec<String> =
        failed.flat_map(|case| &case.error_lines).chain(&graded.build_errors).cloned().collect();
    let general = match (names_a_missing_library(&errors), is_confined) {
        (true, true) => {
            Some("install what it lacks; if that is there, --allow makes its path readable")
        }
        (true, false) => Some("install what it lacks"),
        (false, true) if names_a_refusal(&errors) => {
            Some("confinement may be the cause, and --allow makes a path readable")
        }
        (false, _) => None,
    };
    complaint::obstacle_in(&errors).or(general).map(String::from)
}
