//! The feedback for one student, as plain text.

use super::{MarkSheet, Retry};
use crate::marking::class::exercise::Handout;
use crate::marking::class::marks::{self, GradedSubmission, Mark, Verdict};
use crate::support::text::printable;

/// Longer input is of no use on a page.
const MOST_INPUT_LINES: usize = 400;

impl MarkSheet<'_> {
    pub(crate) fn page(&self, graded: &GradedSubmission) -> String {
        let mut sections = vec![self.summary(graded)];
        if graded.cases.is_empty() {
            sections.push(about_the_build(graded));
        }
        let deciding = marks::deciding(&graded.cases);
        for (index, case) in graded.cases.iter().enumerate() {
            if index == deciding || !case.mark.mistakes.is_empty() {
                sections.push(self.about_a_case(graded, index));
            }
        }
        sections.push(self.how_to_try_again());
        sections.retain(|section| !section.is_empty());
        sections.join("\n")
    }

    pub(super) fn summary(&self, graded: &GradedSubmission) -> String {
        let score = match graded.total.score(self.points) {
            Some(score) => format!("{score} of {} points", self.points),
            None => "to be marked by hand".into(),
        };
        let mut lines = vec![format!("{}: {}, {score}", graded.name, graded.total.verdict)];
        if graded.cases.is_empty() {
            lines.push(graded.total.detail.clone());
        }
        let noun = self.exercise.vocabulary.case;
        for case in &graded.cases {
            lines.push(format!("  {noun} {}: {}", case.name, self.in_a_line(&case.mark)));
        }
        lines.extend(graded.notes.iter().map(|note| format!("Note: {note}")));
        text(lines)
    }

    pub(super) fn about_a_case(&self, graded: &GradedSubmission, index: usize) -> String {
        let case = &graded.cases[index];
        let noun = self.exercise.vocabulary.case;
        let (which, given) = match &case.twin {
            Some(twin) => (format!("a fresh {noun} like"), twin.handout()),
            None => (format!("the {noun}"), self.exercise.cases[index].handout()),
        };
        let mut sections = vec![text([format!("On {which} {}:", case.name)])];
        sections.push(match &case.mark.feedback {
            Some(feedback) => text(feedback.lines()),
            None => text([self.in_a_line(&case.mark)]),
        });
        if case.mark.verdict != Verdict::Right {
            sections.extend(block("The program printed:", &case.printed_lines));
            sections.extend(block("Its error messages:", &case.error_lines));
            sections.extend(how_it_was_run(graded, given));
        }
        sections.join("\n")
    }

    pub(super) fn how_to_try_again(&self) -> String {
        let Retry { command, needs_files } = &self.retry;
        let files =
            if *needs_files { "your program and the files named here" } else { "your program" };
        text([format!("To try it again, in a folder with only {files}:"), format!("  {command}")])
    }

    fn in_a_line(&self, mark: &Mark) -> String {
        match (mark.verdict, mark.step) {
            (Verdict::Right, _) => "right".into(),
            (Verdict::Wrong, Some(step)) => {
                format!("wrong in {} {step}", self.exercise.vocabulary.step)
            }
            (verdict, _) => format!("{verdict}: {}", mark.detail),
        }
    }
}

pub(super) fn about_the_build(graded: &GradedSubmission) -> String {
    let commands: Vec<String> = graded.build_command.iter().map(ToString::to_string).collect();
    let sections =
        [block("It was built with:", &commands), block("The compiler said:", &graded.build_errors)];
    sections.into_iter().flatten().collect::<Vec<String>>().join("\n")
}

fn how_it_was_run(graded: &GradedSubmission, handout: &Handout) -> Vec<String> {
    let run = graded.run_command.clone().map(|command| command.with(&handout.args));
    let commands: Vec<String> =
        graded.build_command.iter().chain(&run).map(ToString::to_string).collect();
    // It is not indented, so that it can be copied into a file.
    let given = |heading: String, whole: &str| match whole.lines().count() {
        0 => None,
        1..=MOST_INPUT_LINES => Some(text([heading.as_str()].into_iter().chain(whole.lines()))),
        lines => Some(text([format!("{heading} {lines} lines, too many to show")])),
    };
    let mut sections: Vec<String> = Vec::new();
    sections.extend(block("It was run with:", &commands));
    sections.extend(given("Its standard input was:".into(), &handout.input));
    for file in &handout.files {
        if !handout.input.contains(file.text.trim_end()) {
            sections.extend(given(format!("The file {} held:", file.name), &file.text));
        }
    }
    sections
}

/// A heading over indented lines, or nothing if there are none.
fn block(heading: &str, lines: &[String]) -> Option<String> {
    let indented = lines.iter().map(|line| format!("  {line}"));
    if lines.is_empty() {
        None
    } else {
        Some(text([heading.to_string()].into_iter().chain(indented)))
    }
}

/// Every line of a page passes through here, so none can send control codes to a terminal.
pub(super) fn text(lines: impl IntoIterator<Item: AsRef<str>>) -> String {
    lines.into_iter().map(|line| printable(line.as_ref()) + "\n").collect()
}
