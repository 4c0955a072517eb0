//! The marks as JSON: our own objects, and Gradescope's results.json.

use std::io::Write;

use anyhow::Result;
use serde::Serialize;

use super::{MarkSheet, pages};
use crate::marking::class::marks::{GradedPart, GradedSubmission, Mark, Verdict, hundredths};
use crate::support::json::{Object, write_line};
use crate::support::text::printable;

/// A flattened `Object` is a field whose key is one of the game's own words.
#[derive(Serialize)]
struct SubmissionJson<'a> {
    program: String,
    id: Option<String>,
    #[serde(flatten)]
    total: MarkJson<'a>,
    #[serde(flatten)]
    cases: CasesJson<'a>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    parts: Vec<PartJson<'a>>,
}

#[derive(Serialize)]
struct PartJson<'a> {
    part: String,
    points: f64,
    #[serde(flatten)]
    mark: MarkJson<'a>,
    #[serde(flatten)]
    cases: CasesJson<'a>,
}

type CasesJson<'a> = Object<String, Vec<CaseJson<'a>>>;

#[derive(Serialize)]
struct CaseJson<'a> {
    #[serde(flatten)]
    name: Object<&'a str, String>,
    #[serde(flatten)]
    mark: MarkJson<'a>,
}

#[derive(Serialize)]
struct MarkJson<'a> {
    verdict: Verdict,
    #[serde(flatten)]
    step: Object<&'a str, Option<u64>>,
    mistake: Option<&'a str>,
    mistakes: &'a [&'a str],
    detail: String,
    score: Option<f64>,
}

/// As in Gradescope's "Autograder Specifications". The format `text` keeps a student's own
/// output from being taken for HTML.
#[derive(Serialize)]
struct GradescopeResults {
    score: f64,
    output: String,
    output_format: &'static str,
    test_output_format: &'static str,
    test_name_format: &'static str,
    tests: Vec<GradescopeTest>,
}

#[derive(Serialize)]
struct GradescopeTest {
    name: String,
    score: f64,
    max_score: f64,
    status: &'static str,
    output: String,
}

impl MarkSheet {
    pub(super) fn write_json(&self, graded: &GradedSubmission, out: &mut dyn Write) -> Result<()> {
        let parts = graded.parts.iter().filter(|_| self.has_rubric()).map(|part| PartJson {
            part: printable(&part.heading.name),
            points: hundredths(part.heading.points),
            mark: self.mark_json(&part.mark, part.points),
            cases: self.cases_json(part),
        });
        let total = self.mark_json(&graded.total, self.points());
        let submission = SubmissionJson {
            program: printable(&graded.name),
            id: graded.student.as_ref().map(|student| printable(&student.id)),
            total: MarkJson { detail: printable(&graded.detail()), ..total },
            cases: self.cases_json(&graded.parts[0]),
            parts: parts.collect(),
        };
        write_line(&submission, out)
    }

    fn cases_json<'p>(&self, part: &'p GradedPart) -> CasesJson<'p> {
        let noun = self.vocabulary.case;
        let cases = part.cases.iter().map(|case| CaseJson {
            name: Object(vec![(noun, printable(&case.name))]),
            mark: self.mark_json(&case.mark, part.points_per_case()),
        });
        Object(vec![(self.vocabulary.cases.into(), cases.collect())])
    }

    fn mark_json<'m>(&self, mark: &'m Mark, points: f64) -> MarkJson<'m> {
        MarkJson {
            verdict: mark.verdict,
            step: Object(vec![(self.vocabulary.step, mark.step)]),
            mistake: mark.mistakes.first().copied(),
            mistakes: &mark.mistakes,
            detail: printable(&mark.detail),
            score: mark.score(points),
        }
    }

    /// Gradescope needs a number, so what only a person can mark gets 0.
    pub(super) fn write_gradescope(
        &self,
        graded: &GradedSubmission,
        out: &mut dyn Write,
    ) -> Result<()> {
        let test = |name: &str, mark: &Mark, points: f64, output: String| GradescopeTest {
            name: printable(name),
            score: mark.score(points).unwrap_or(0.0),
            max_score: hundredths(points),
            status: if mark.verdict == Verdict::Right { "passed" } else { "failed" },
            output,
        };
        let noun = capitalised(self.vocabulary.case);
        let mut tests: Vec<GradescopeTest> = Vec::new();
        for part in &graded.parts {
            if self.has_rubric() {
                let output = self.about_a_part(graded, part);
                let whole = test(&part.heading.name, &part.mark, part.points, output);
                tests.push(GradescopeTest { max_score: hundredths(part.heading.points), ..whole });
            } else if part.cases.is_empty() {
                tests.push(test("Build", &part.mark, part.points, pages::about_the_build(graded)));
            } else {
                tests.extend(part.cases.iter().map(|case| {
                    let name = format!("{noun} {}", case.name);
                    test(&name, &case.mark, part.points_per_case(), self.about_a_case(graded, case))
                }));
            }
        }
        let output = [self.summary(graded), self.how_to_try_again()].join("\n");
        // Where one part is left to a person, the others still have their points.
        let score = graded.parts.iter().filter_map(GradedPart::score).fold(0.0, |sum, it| sum + it);
        write_results(hundredths(score), output, tests, out)
    }
}

/// The results of a run that failed as a whole. Gradescope needs a score even then.
pub(crate) fn write_gradescope_failure(reason: &str, out: &mut dyn Write) -> Result<()> {
    let heading = "The autograder failed, so this 0 is no mark. Please tell your teacher.";
    write_results(0.0, pages::text([heading].into_iter().chain(reason.lines())), Vec::new(), out)
}

fn write_results(
    score: f64,
    output: String,
    tests: Vec<GradescopeTest>,
    out: &mut dyn Write,
) -> Result<()> {
    let results = GradescopeResults {
        score,
        output,
        output_format: "text",
        test_output_format: "text",
        test_name_format: "text",
        tests,
    };
    Ok(writeln!(out, "{}", serde_json::to_string_pretty(&results)?)?)
}

fn capitalised(word: &str) -> String {
    word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect()
}
