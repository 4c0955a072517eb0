//! Rows of values, in each form of a table.

use std::io::Write;

use anyhow::Result;

use crate::Size;
use crate::support::text::{json_string, named};

/// The forms of a comparison's table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableFormat {
    /// Aligned columns, then a bar chart of effort.
    Text,
    /// Comma-separated values under a header.
    Csv,
    /// One object a row.
    Json,
    /// A Markdown table.
    Markdown,
}

named!(TableFormat, "a table format", { Text => "text", Csv => "csv", Json => "json", Markdown => "markdown" });

pub(super) enum Value {
    Number(String),
    Text(String),
    Missing,
}

impl Value {
    pub(super) fn number(number: impl ToString) -> Value {
        Value::Number(number.to_string())
    }

    pub(super) fn text(text: impl ToString) -> Value {
        Value::Text(text.to_string())
    }

    pub(super) fn decimal(number: f64) -> Value {
        Value::Number(format!("{number:.2}"))
    }

    /// A square board is a number.
    pub(super) fn size(size: Size) -> Value {
        if size.rows == size.cols { Value::number(size.rows) } else { Value::text(size) }
    }
}

impl TableFormat {
    /// Whether programs read it, so that its columns have keys and not headings.
    pub(super) fn is_data(self) -> bool {
        matches!(self, TableFormat::Csv | TableFormat::Json)
    }

    /// Writes rows of values that are spelt for this format, under the names of their columns.
    pub(super) fn write_rows(
        self,
        names: &[&str],
        rows: &[Vec<String>],
        out: &mut dyn Write,
    ) -> Result<()> {
        match self {
            TableFormat::Json => {
                for row in rows {
                    let pairs =
                        names.iter().zip(row).map(|(key, value)| format!(r#""{key}":{value}"#));
                    writeln!(out, "{{{}}}", pairs.collect::<Vec<String>>().join(","))?;
                }
            }
            TableFormat::Csv => {
                writeln!(out, "{}", names.join(","))?;
                rows.iter().try_for_each(|row| writeln!(out, "{}", row.join(",")))?;
            }
            TableFormat::Markdown => {
                writeln!(out, "| {} |\n|{}", names.join(" | "), " --- |".repeat(names.len()))?;
                rows.iter().try_for_each(|row| writeln!(out, "| {} |", row.join(" | ")))?;
            }
            TableFormat::Text => {
                align(names, rows).iter().try_for_each(|line| writeln!(out, "{line}"))?;
            }
        }
        Ok(())
    }

    pub(super) fn spell(self, value: Value) -> String {
        match (value, self) {
            (Value::Missing, TableFormat::Json) => "null".into(),
            (Value::Missing, TableFormat::Csv) => String::new(),
            (Value::Missing, _) => "-".into(),
            (Value::Text(text), TableFormat::Json) => json_string(text),
            // A formula holds no quotes or bars, and the name of its search keeps it from
            // starting with a sign that a spreadsheet would act on.
            (Value::Text(text), TableFormat::Csv) if text.contains(',') => format!("\"{text}\""),
            (Value::Text(text), TableFormat::Markdown) => text.replace('*', "\\*"),
            (Value::Text(text) | Value::Number(text), _) => text,
        }
    }
}

/// The lines of a text table. The names of players stand to the left, and all else to the right.
pub(super) fn align(headings: &[&str], rows: &[Vec<String>]) -> Vec<String> {
    let top: Vec<String> = headings.iter().map(|&heading| heading.into()).collect();
    let all = || [&top].into_iter().chain(rows);
    let widths: Vec<usize> = (0..top.len())
        .map(|at| all().map(|row| row[at].chars().count()).max().unwrap_or(0))
        .collect();
    let line = |row: &Vec<String>| {
        let cells =
            row.iter().zip(&widths).zip(headings).map(|((cell, &width), &heading)| match heading {
                "player" | "rival" => format!("{cell:<width$}"),
                _ => format!("{cell:>width$}"),
            });
        cells.collect::<Vec<String>>().join(" ")
    };
    all().map(line).collect()
}
