//! Writes the marks, one submission at a time.
//!
//! The CSV is here. `json` has our own JSON and Gradescope's, `pages` words the feedback, and
//! `feedback` keeps it in a folder.

mod feedback;
mod json;
mod pages;

use std::io::Write;

use anyhow::Result;
use csv::QuoteStyle;
pub(crate) use feedback::FeedbackFolder;
pub(crate) use json::write_gradescope_failure;

use super::exercise::Vocabulary;
use super::marks::{GradedSubmission, hundredths};
use super::rubric::PartHeading;
use super::run::CommandLine;
use crate::support::table::{Value, write_csv_row};
use crate::support::text::named;

/// Every field is quoted, so a spreadsheet that splits at semicolons cannot start a new one.
const QUOTES: QuoteStyle = QuoteStyle::Always;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SheetFormat {
    /// A row for each submission.
    Csv,
    /// An object for each submission, one a line.
    Json,
    /// The results.json of one submission.
    Gradescope,
    /// The feedback pages.
    Text,
}

named!(SheetFormat, "a format of marks", {
    Csv => "csv", Json => "json", Gradescope => "gradescope", Text => "text",
});

/// How a student gets the same marks at home.
pub(crate) struct Retry {
    pub(crate) command: CommandLine,
    /// Whether the command names files of the teacher's.
    pub(crate) needs_files: bool,
}

/// How the marks of a class are written down.
pub(crate) struct MarkSheet {
    pub(crate) vocabulary: Vocabulary,
    pub(crate) format: SheetFormat,
    pub(crate) parts: Vec<PartHeading>,
    pub(crate) retry: Retry,
}

/// The columns of the CSV, before those of a rubric's parts.
pub(crate) fn columns(vocabulary: &Vocabulary) -> [&'static str; 7] {
    ["program", "verdict", vocabulary.step, "mistake", "detail", "score", "id"]
}

impl MarkSheet {
    /// Writes what comes before the first submission.
    pub(crate) fn write_heading(&self, out: &mut dyn Write) -> Result<()> {
        if self.format != SheetFormat::Csv {
            return Ok(());
        }
        let mut row = columns(&self.vocabulary).map(Value::text).to_vec();
        if self.has_rubric() {
            row.extend(self.parts.iter().map(|part| Value::text(&part.name)));
        }
        write_csv_row(&row, QUOTES, out)
    }

    pub(crate) fn write(
        &self,
        graded: &GradedSubmission,
        is_first: bool,
        out: &mut dyn Write,
    ) -> Result<()> {
        match self.format {
            SheetFormat::Csv => write_csv_row(&self.row(graded), QUOTES, out),
            SheetFormat::Json => self.write_json(graded, out),
            SheetFormat::Gradescope => self.write_gradescope(graded, out),
            SheetFormat::Text => {
                let gap = if is_first { "" } else { "\n\n" };
                Ok(write!(out, "{gap}{}", self.page(graded))?)
            }
        }
    }

    fn row(&self, graded: &GradedSubmission) -> Vec<Value> {
        let total = &graded.total;
        let score = |score: Option<f64>| score.map_or(Value::Missing, Value::number);
        let mut row = vec![
            Value::text(&graded.name),
            Value::text(total.verdict),
            total.step.map_or(Value::Missing, Value::number),
            total.mistakes.first().map_or(Value::Missing, Value::text),
            Value::text(graded.detail()),
            score(self.score(graded)),
            graded.student.as_ref().map_or(Value::Missing, |student| Value::text(&student.id)),
        ];
        if self.has_rubric() {
            row.extend(graded.parts.iter().map(|part| score(part.score())));
        }
        row
    }

    pub(crate) fn score(&self, graded: &GradedSubmission) -> Option<f64> {
        graded.total.score(self.points())
    }

    /// The full score.
    fn points(&self) -> f64 {
        hundredths(self.parts.iter().map(|part| part.points).sum())
    }

    fn has_rubric(&self) -> bool {
        !self.parts[0].name.is_empty()
    }
}
