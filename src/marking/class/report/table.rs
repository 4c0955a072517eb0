//! The marks as CSV.

use std::io::Write;

use crate::support::text::printable;
use anyhow::Result;
use csv::{QuoteStyle, WriterBuilder};

use crate::marking::class::marks::Marks;

pub(super) fn write_heading(out: &mut dyn Write) -> Result<()> {
    write_fields(
        ["program", "verdict", "round", "mistake", "detail", "score"].map(String::from),
        out,
    )
}

pub(super) fn write_row(marks: &Marks, points: f64, out: &mut dyn Write) -> Result<()> {
    let total = &marks.total;
    let fields = [
        as_text(&marks.name),
        total.verdict.name().into(),
        total.round.map(|round| round.to_string()).unwrap_or_default(),
        total.mistakes.first().map(|mistake| mistake.to_string()).unwrap_or_default(),
        as_text(&marks.detail()),
        total.score(points).map(|score| score.to_string()).unwrap_or_default(),
    ];
    write_fields(fields, out)
}

/// Every field is quoted, so a spreadsheet that splits at semicolons cannot start a new one.
fn write_fields(fields: [String; 6], out: &mut dyn Write) -> Result<()> {
    let mut writer = WriterBuilder::new().quote_style(QuoteStyle::Always).from_writer(Vec::new());
    writer.write_record(fields)?;
    Ok(out.write_all(&writer.into_inner()?)?)
}

/// A field that a terminal will not obey and a spreadsheet will not take for a formula.
fn as_text(field: &str) -> String {
    let text = printable(field);
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}
