//! A comparison as a table.

use std::io::Write;

use anyhow::Result;

use super::window::Window;
use crate::spider::Standing;
use crate::text::{counted, json_string, named};

/// Characters in the longest bar of the chart.
const LONGEST_BAR: f64 = 40.0;

/// The forms of a comparison's table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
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

enum Value {
    Number(String),
    Text(String),
    Missing,
}

/// A row: each column's key, short heading and value.
fn columns(standing: &Standing, timing: bool) -> Vec<(&'static str, &'static str, Value)> {
    let whole = |number: u64| Value::Number(number.to_string());
    let mean = |number: f64| Value::Number(format!("{number:.2}"));
    let (size, interval) = (standing.size, standing.expanded_interval());
    let mut columns = vec![
        (
            "size",
            "size",
            if size.rows == size.cols {
                whole(size.rows.into())
            } else {
                Value::Text(size.to_string())
            },
        ),
        ("speed", "speed", Value::Number(standing.speed.to_string())),
        ("player", "player", Value::Text(standing.search.to_string())),
        ("cases", "cases", whole(standing.cases)),
        ("caught", "caught", whole(standing.caught)),
        ("optimal", "optimal", whole(standing.optimal)),
        ("mean_length", "length", standing.mean_length().map_or(Value::Missing, mean)),
        ("mean_expanded", "expanded", mean(standing.mean_expanded())),
        ("expanded_low", "low", interval.map_or(Value::Missing, |(low, _)| mean(low))),
        ("expanded_high", "high", interval.map_or(Value::Missing, |(_, high)| mean(high))),
        ("peak_frontier", "frontier", whole(standing.peak_frontier)),
    ];
    if timing {
        let microseconds = standing.time.as_secs_f64() * 1e6 / standing.cases as f64;
        columns.push(("mean_microseconds", "microseconds", mean(microseconds)));
    }
    columns
}

impl TableFormat {
    /// Writes the table. `timing` adds the mean time of a search, which varies from run to run.
    pub fn write(self, standings: &[Standing], timing: bool, out: &mut dyn Write) -> Result<()> {
        self.write_in(None, standings, timing, out)
    }

    pub(crate) fn write_in(
        self,
        window: Option<Window>,
        standings: &[Standing],
        timing: bool,
        out: &mut dyn Write,
    ) -> Result<()> {
        let Some(first) = standings.first() else { return Ok(()) };
        let (keys, headings): (Vec<&str>, Vec<&str>) =
            columns(first, timing).iter().map(|&(key, heading, _)| (key, heading)).unzip();
        let rows: Vec<Vec<String>> = standings
            .iter()
            .map(|standing| {
                columns(standing, timing).into_iter().map(|(.., value)| self.spell(value)).collect()
            })
            .collect();
        match self {
            TableFormat::Json => {
                for row in rows {
                    let pairs: Vec<String> = keys
                        .iter()
                        .zip(row)
                        .map(|(key, value)| format!(r#""{key}":{value}"#))
                        .collect();
                    writeln!(out, "{{{}}}", pairs.join(","))?;
                }
            }
            TableFormat::Csv => {
                writeln!(out, "{}", keys.join(","))?;
                rows.iter().try_for_each(|row| writeln!(out, "{}", row.join(",")))?;
            }
            TableFormat::Markdown => {
                writeln!(
                    out,
                    "| {} |\n|{}",
                    headings.join(" | "),
                    " --- |".repeat(headings.len())
                )?;
                rows.iter().try_for_each(|row| writeln!(out, "| {} |", row.join(" | ")))?;
            }
            TableFormat::Text => {
                let mut lines = align(&headings, &rows);
                if window.is_some_and(|window| lines[0].len() > window.size.cols as usize) {
                    lines = narrow(&headings, &rows, standings);
                }
                lines.iter().try_for_each(|line| writeln!(out, "{line}"))?;
                chart(standings, out)?;
            }
        }
        Ok(())
    }

    fn spell(self, value: Value) -> String {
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

fn align(headings: &[&str], rows: &[Vec<String>]) -> Vec<String> {
    let top: Vec<String> = headings.iter().map(|&heading| heading.into()).collect();
    let all = || [&top].into_iter().chain(rows);
    let widths: Vec<usize> = (0..top.len())
        .map(|at| all().map(|row| row[at].chars().count()).max().unwrap_or(0))
        .collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).zip(headings).map(|((cell, &width), &heading)| {
            if heading == "player" { format!("{cell:<width$}") } else { format!("{cell:>width$}") }
        });
        cells.collect::<Vec<String>>().join(" ")
    };
    all().map(line).collect()
}

/// A small table for each size and speed, without the columns that its title gives.
fn narrow(headings: &[&str], rows: &[Vec<String>], standings: &[Standing]) -> Vec<String> {
    let kept: Vec<usize> = (0..headings.len())
        .filter(|&at| !["size", "speed", "cases"].contains(&headings[at]))
        .collect();
    let short = |&at: &usize| if headings[at] == "microseconds" { "µs" } else { headings[at] };
    let headings: Vec<&str> = kept.iter().map(short).collect();
    let mut rows = rows.iter().map(|row| kept.iter().map(|&at| row[at].clone()).collect());
    let tables = groups(standings).map(|group| {
        let rows: Vec<Vec<String>> = rows.by_ref().take(group.len()).collect();
        let title = format!("{}, {}", title(group), counted(group[0].cases, "case"));
        [vec![title], align(&headings, &rows)].concat()
    });
    tables.collect::<Vec<Vec<String>>>().join(&String::new())
}

fn groups(standings: &[Standing]) -> impl Iterator<Item = &[Standing]> {
    standings.chunk_by(|a, b| (a.size, a.speed) == (b.size, b.speed))
}

fn title(group: &[Standing]) -> String {
    format!("{}, ant speed {}", group[0].size, group[0].speed)
}

/// Efforts span several powers of ten, so the scale is logarithmic.
fn chart(standings: &[Standing], out: &mut dyn Write) -> Result<()> {
    let length = |standing: &Standing| standing.mean_expanded().ln_1p();
    let longest = standings.iter().map(length).fold(f64::MIN_POSITIVE, f64::max);
    let width =
        standings.iter().map(|standing| standing.search.to_string().len()).max().unwrap_or(0);
    writeln!(out, "\nMean states expanded, on a logarithmic scale")?;
    for group in groups(standings) {
        writeln!(out, "\n{}", title(group))?;
        for standing in group {
            let bar = "#".repeat((length(standing) / longest * LONGEST_BAR).round() as usize);
            writeln!(
                out,
                "  {:<width$} {bar} {:.1}",
                standing.search.to_string(),
                standing.mean_expanded()
            )?;
        }
    }
    Ok(())
}
