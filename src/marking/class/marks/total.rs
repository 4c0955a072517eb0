//! Adds up the cases of a part, and the parts of a submission.

use super::{GradedCase, Mark, Verdict, hundredths};
use crate::marking::class::exercise::Vocabulary;
use crate::marking::class::rubric::PartHeading;

/// How a program did on one exercise.
#[derive(Clone)]
pub(crate) struct Performance {
    /// At least one. Each is an equal share.
    pub(crate) cases: Vec<GradedCase>,
    /// What the teacher and the student should know of how it was run.
    pub(crate) notes: Vec<String>,
}

impl Performance {
    pub(crate) fn has_a_score(&self) -> bool {
        self.cases[deciding(self.cases.iter().map(|case| &case.mark))].mark.credit.is_some()
    }

    /// Takes the score from each case that has lost any, and says what the teacher can do.
    pub(crate) fn leave_to_a_person(&mut self, advice: &str) {
        let marks = self.cases.iter_mut().map(|case| &mut case.mark);
        marks.filter(|mark| mark.has_lost_credit()).for_each(Mark::leave_to_a_person);
        if !self.has_a_score() {
            self.notes.push(advice.into());
        }
    }
}

/// What counts for one part of a rubric.
pub(crate) struct GradedPart {
    pub(crate) heading: PartHeading,
    /// Those of the alternative that counts.
    pub(crate) points: f64,
    pub(crate) mark: Mark,
    /// Empty if the program never ran.
    pub(crate) cases: Vec<GradedCase>,
    pub(crate) notes: Vec<String>,
}

impl GradedPart {
    pub(in crate::marking::class) fn new(
        heading: PartHeading,
        points: f64,
        performance: Performance,
        vocabulary: &Vocabulary,
    ) -> GradedPart {
        let Performance { mut cases, notes } = performance;
        // What was right is then worth nothing, so only the faults are shown.
        if cases.iter().any(|case| case.mark.forfeits_all) {
            cases.retain(|case| case.mark.has_lost_credit());
            cases.iter_mut().for_each(|case| case.mark.credit = Some(0.0));
        }
        GradedPart { heading, points, mark: of_cases(&cases, vocabulary), cases, notes }
    }

    /// For a program that never ran.
    pub(in crate::marking::class) fn untried(heading: PartHeading, mark: Mark) -> GradedPart {
        GradedPart { points: heading.points, heading, mark, cases: Vec::new(), notes: Vec::new() }
    }

    pub(crate) fn score(&self) -> Option<f64> {
        self.mark.score(self.points)
    }

    pub(in crate::marking::class) fn points_per_case(&self) -> f64 {
        self.points / self.cases.len() as f64
    }

    /// The case that gives it its verdict.
    pub(in crate::marking::class) fn deciding_case(&self) -> usize {
        deciding(self.cases.iter().map(|case| &case.mark))
    }
}

/// The place of the first mark with a sure fault, or else of the first that is left to a person, or
/// else of the first that is not right.
fn deciding<'a>(marks: impl Iterator<Item = &'a Mark> + Clone) -> usize {
    let first = |is_it: fn(&Mark) -> bool| marks.clone().position(is_it);
    first(Mark::has_lost_credit)
        .or(first(|mark| mark.credit.is_none()))
        .or(first(|mark| mark.verdict != Verdict::Right))
        .unwrap_or(0)
}

/// If one case has a sure fault, a case whose printout cannot be read earns nothing.
fn of_cases(cases: &[GradedCase], vocabulary: &Vocabulary) -> Mark {
    let marks = || cases.iter().map(|case| &case.mark);
    let mut total = cases[deciding(marks())].mark.clone();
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

/// The mark of the deciding part, with the credit of all. If one has no score, the sum has none.
pub(super) fn of_parts(parts: &[GradedPart]) -> Mark {
    let mut total = parts[deciding(parts.iter().map(|part| &part.mark))].mark.clone();
    if parts[0].heading.name.is_empty() || parts[0].cases.is_empty() {
        return total;
    }
    let full = hundredths(parts.iter().map(|part| part.heading.points).sum());
    total.credit = parts.iter().map(GradedPart::score).sum::<Option<f64>>().map(|sum| sum / full);
    let mut faults: Vec<(Vec<&str>, &str)> = Vec::new();
    for part in parts.iter().filter(|part| !part.mark.detail.is_empty()) {
        match faults.iter_mut().find(|(_, detail)| *detail == part.mark.detail) {
            Some((names, _)) => names.push(&part.heading.name),
            None => faults.push((vec![&part.heading.name], &part.mark.detail)),
        }
    }
    let each = faults.iter().map(|(names, detail)| format!("{}: {detail}", names.join(", ")));
    Mark { detail: each.collect::<Vec<String>>().join("; "), ..total }
}
