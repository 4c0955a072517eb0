//! The feedback for one student, as plain text.

use super::{MarkSheet, Retry};
use crate::marking::class::exercise::Handout;
use crate::marking::class::marks::{
    GradedCase, GradedPart, GradedSubmission, Mark, Verdict, hundredths,
};
use crate::support::text::printable;

/// Longer input is of no use on a page.
const MOST_INPUT_LINES: usize = 400;

impl MarkSheet {
    pub(crate) fn page(&self, graded: &GradedSubmission) -> String {
        let mut sections = vec![self.summary(graded)];
        if !self.has_rubric() || graded.parts[0].cases.is_empty() {
            sections.push(self.about_a_part(graded, &graded.parts[0]));
        } else {
            // One fault often costs several parts, and is explained once.
            let mut told: Vec<(Verdict, &[&str])> = Vec::new();
            for part in graded.parts.iter().filter(|part| part.mark.verdict != Verdict::Right) {
                let fault = (part.mark.verdict, &part.mark.mistakes[..]);
                if !told.contains(&fault) {
                    sections.push(text([format!("== {} ==", part.heading.name)]));
                    sections.push(self.about_a_part(graded, part));
                    told.push(fault);
                }
            }
        }
        sections.push(self.how_to_try_again());
        sections.retain(|section| !section.is_empty());
        sections.join("\n")
    }

    pub(super) fn summary(&self, graded: &GradedSubmission) -> String {
        let score = out_of(self.score(graded), self.points());
        let mut lines = vec![format!("{}: {}, {score}", graded.name, graded.total.verdict)];
        let first = &graded.parts[0];
        if first.cases.is_empty() {
            lines.push(graded.total.detail.clone());
        } else if self.has_rubric() {
            lines.extend(graded.parts.iter().map(|part| {
                let score = out_of(part.score(), part.heading.points);
                format!("  {}: {score}; {}", part.heading.name, self.in_a_line(&part.mark))
            }));
        } else {
            let noun = self.vocabulary.case;
            lines.extend(
                first
                    .cases
                    .iter()
                    .map(|case| format!("  {noun} {}: {}", case.name, self.in_a_line(&case.mark))),
            );
        }
        lines.extend(graded.all_notes().iter().map(|note| format!("Note: {note}")));
        text(lines)
    }

    /// The case that decides it, and any other that names a mistake.
    pub(super) fn about_a_part(&self, graded: &GradedSubmission, part: &GradedPart) -> String {
        if part.cases.is_empty() {
            return about_the_build(graded);
        }
        let deciding = part.deciding_case();
        let cases = part.cases.iter().enumerate();
        let telling = cases.filter(|(at, case)| *at == deciding || !case.mark.mistakes.is_empty());
        telling.map(|(_, case)| self.about_a_case(graded, case)).collect::<Vec<String>>().join("\n")
    }

    pub(super) fn about_a_case(&self, graded: &GradedSubmission, case: &GradedCase) -> String {
        let noun = self.vocabulary.case;
        let which =
            if case.is_twin { format!("a fresh {noun} like") } else { format!("the {noun}") };
        let mut sections = vec![text([format!("On {which} {}:", case.name)])];
        sections.push(match &case.mark.feedback {
            Some(feedback) => text(feedback.lines()),
            None => text([self.in_a_line(&case.mark)]),
        });
        if case.mark.verdict != Verdict::Right {
            sections.extend(block("The program printed:", &case.printed_lines));
            sections.extend(block("Its error messages:", &case.error_lines));
            sections.extend(how_it_was_run(graded, &case.handout));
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
            (Verdict::Wrong, Some(step)) if !mark.forfeits_all => {
                format!("wrong in {} {step}", self.vocabulary.step)
            }
            (verdict, _) => format!("{verdict}: {}", mark.detail),
        }
    }
}

fn out_of(score: Option<f64>, points: f64) -> String {
    match score {
        Some(score) => format!("{score} of {} points", hundredths(points)),
        None => "to be marked by hand".into(),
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
