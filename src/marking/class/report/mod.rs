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

use super::exercise::Exercise;
use super::marks::GradedSubmission;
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
pub(crate) struct MarkSheet<'a> {
    pub(crate) exercise: &'a Exercise,
    pub(crate) format: SheetFormat,
    /// The full score.
    pub(crate) points: f64,
    pub(crate) retry: Retry,
}

impl MarkSheet<'_> {
    /// Writes what comes before the first submission.
    pub(crate) fn write_heading(&self, out: &mut dyn Write) -> Result<()> {
        if self.format != SheetFormat::Csv {
            return Ok(());
        }
        let step = self.exercise.vocabulary.step;
        let columns = ["program", "verdict", step, "mistake", "detail", "score"];
        write_csv_row(&columns.map(Value::text), QUOTES, out)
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

    fn row(&self, graded: &GradedSubmission) -> [Value; 6] {
        let total = &graded.total;
        [
            Value::text(&graded.name),
            Value::text(total.verdict),
            total.step.map_or(Value::Missing, Value::number),
            total.mistakes.first().map_or(Value::Missing, Value::text),
            Value::text(graded.detail()),
            total.score(self.points).map_or(Value::Missing, Value::number),
        ]
    }

    fn points_per_case(&self) -> f64 {
        self.points / self.exercise.cases.len() as f64
    }
}
