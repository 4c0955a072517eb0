//! Rows of values, written as aligned text, CSV, JSON or Markdown.

use std::io::Write;

use anyhow::Result;
use csv::{QuoteStyle, WriterBuilder};
use serde::{Serialize, Serializer};
use serde_json::Number;

use super::json;
use super::text::{named, printable};

/// The forms of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TableFormat {
    Text,
    Csv,
    /// One object a row.
    Json,
    Markdown,
}

named!(TableFormat, "a table format", {
    Text => "text", Csv => "csv", Json => "json", Markdown => "markdown",
});

impl TableFormat {
    /// Whether programs read it, so that its columns have keys and not headings.
    pub(crate) fn is_data(self) -> bool {
        matches!(self, TableFormat::Csv | TableFormat::Json)
    }
}

#[derive(Clone)]
pub(crate) enum Value {
    /// Already rounded, so that every format shows the same number.
    Number(String),
    /// It may be a user's, and stays text in every format.
    Text(String),
    Missing,
}

impl Value {
    pub(crate) fn number(number: impl ToString) -> Value {
        Value::Number(number.to_string())
    }

    pub(crate) fn text(text: impl ToString) -> Value {
        Value::Text(text.to_string())
    }

    fn for_people(&self) -> String {
        match self {
            Value::Number(text) | Value::Text(text) => printable(text),
            Value::Missing => "-".into(),
        }
    }

    /// A spreadsheet would run text that starts like a formula, unless a `'` stands before it.
    fn for_a_spreadsheet(&self) -> String {
        match self {
            Value::Missing => String::new(),
            Value::Text(text) if text.trim_start().starts_with(['=', '+', '-', '@']) => {
                format!("'{}", self.for_people())
            }
            _ => self.for_people(),
        }
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Value::Number(digits) => {
                digits.parse::<Number>().map_err(serde::ser::Error::custom)?.serialize(serializer)
            }
            Value::Text(text) => serializer.serialize_str(text),
            Value::Missing => serializer.serialize_none(),
        }
    }
}

pub(crate) struct Table {
    names: Vec<String>,
    rows: Vec<Vec<Value>>,
    /// The names of the columns that stand to the left in text. The others stand to the right.
    left: &'static [&'static str],
}

impl Table {
    pub(crate) fn new(names: impl IntoIterator<Item: ToString>) -> Table {
        let names = names.into_iter().map(|name| name.to_string()).collect();
        Table { names, rows: Vec::new(), left: &[] }
    }

    pub(crate) fn left_aligned(self, left: &'static [&'static str]) -> Table {
        Table { left, ..self }
    }

    /// Adds a row with a value for each column.
    pub(crate) fn push(&mut self, row: impl IntoIterator<Item = Value>) {
        self.rows.push(row.into_iter().collect());
    }

    pub(crate) fn write(&self, format: TableFormat, out: &mut dyn Write) -> Result<()> {
        match format {
            TableFormat::Text => {
                self.aligned(" ").iter().try_for_each(|line| writeln!(out, "{line}"))?;
            }
            TableFormat::Csv => {
                for row in self.with_heading() {
                    write_csv_row(&row, QuoteStyle::Necessary, out)?;
                }
            }
            TableFormat::Json => {
                for row in &self.rows {
                    json::write_line(&json::Object(self.names.iter().zip(row).collect()), out)?;
                }
            }
            TableFormat::Markdown => {
                let escaped = |value: &Value| value.for_people().replace('*', "\\*");
                for (index, row) in self.with_heading().enumerate() {
                    let cells: Vec<String> = row.iter().map(escaped).collect();
                    writeln!(out, "| {} |", cells.join(" | "))?;
                    if index == 0 {
                        writeln!(out, "|{}", " --- |".repeat(cells.len()))?;
                    }
                }
            }
        }
        Ok(())
    }

    /// The lines of the table as text, with `gap` between the columns.
    pub(crate) fn aligned(&self, gap: &str) -> Vec<String> {
        let rows: Vec<Vec<String>> =
            self.with_heading().map(|row| row.iter().map(Value::for_people).collect()).collect();
        let widths: Vec<usize> = (0..self.names.len())
            .map(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0))
            .collect();
        let pad = |(column, cell): (usize, &String)| {
            let width = widths[column];
            let is_left = self.left.contains(&self.names[column].as_str());
            if is_left { format!("{cell:<width$}") } else { format!("{cell:>width$}") }
        };
        let line = |row: &Vec<String>| {
            let cells: Vec<String> = row.iter().enumerate().map(pad).collect();
            cells.join(gap).trim_end().to_string()
        };
        rows.iter().map(line).collect()
    }

    fn with_heading(&self) -> impl Iterator<Item = Vec<Value>> {
        [self.names.iter().map(Value::text).collect()].into_iter().chain(self.rows.iter().cloned())
    }
}

/// One line of CSV, also for a table whose rows are written as they come.
pub(crate) fn write_csv_row(row: &[Value], quotes: QuoteStyle, out: &mut dyn Write) -> Result<()> {
    let mut writer = WriterBuilder::new().quote_style(quotes).from_writer(Vec::new());
    writer.write_record(row.iter().map(Value::for_a_spreadsheet))?;
    Ok(out.write_all(&writer.into_inner()?)?)
}
