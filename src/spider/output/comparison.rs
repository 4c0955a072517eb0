//! A comparison as a table.

use std::io::Write;

use anyhow::Result;

use super::table::{TableFormat, Value, align};
use super::window::Window;
use crate::spider::Standing;
use crate::support::text::counted;

/// Characters in the longest bar of the chart.
const LONGEST_BAR: f64 = 40.0;

/// A row: each column's key, short heading and value.
fn columns(standing: &Standing, timing: bool) -> Vec<(&'static str, &'static str, Value)> {
    let interval = standing.expanded_interval();
    let decimal = |number: Option<f64>| number.map_or(Value::Missing, Value::decimal);
    let mut columns = vec![
        ("size", "size", Value::size(standing.size)),
        ("speed", "speed", Value::number(standing.speed)),
        ("player", "player", Value::text(&standing.search)),
        ("cases", "cases", Value::number(standing.cases)),
        ("caught", "caught", Value::number(standing.caught)),
        ("optimal", "optimal", Value::number(standing.optimal)),
        ("mean_length", "length", decimal(standing.mean_length())),
        ("mean_expanded", "expanded", Value::decimal(standing.mean_expanded())),
        ("expanded_low", "low", decimal(interval.map(|(low, _)| low))),
        ("expanded_high", "high", decimal(interval.map(|(_, high)| high))),
        ("peak_frontier", "frontier", Value::number(standing.peak_frontier)),
    ];
    if timing {
        let microseconds = standing.time.as_secs_f64() * 1e6 / standing.cases as f64;
        columns.push(("mean_microseconds", "microseconds", Value::decimal(microseconds)));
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
        if self != TableFormat::Text {
            return self.write_rows(if self.is_data() { &keys } else { &headings }, &rows, out);
        }
        let mut lines = align(&headings, &rows);
        if window.is_some_and(|window| lines[0].len() > window.size.cols as usize) {
            lines = narrow(&headings, &rows, standings);
        }
        lines.iter().try_for_each(|line| writeln!(out, "{line}"))?;
        chart(standings, out)
    }
}

/// A small table for each size and speed, without the columns that its title gives.
fn narrow(headings: &[&str], rows: &[Vec<String>], standings: &[Standing]) -> Vec<String> {
    let kept: Vec<usize> = (0..headings.len())
        .filter(|&at| !["size", "speed", "cases"].contains(&headings[at]))
        .collect();
    let short = |&at: &usize| if headings[at] == "microseconds" { "µs" } else { headings[at] };
    let headings: Vec<&str> = kept.iter().map(short).collect();
    let mut rows = rows.iter().map(|row| kept.iter().map(|&at| row[at].clone()).collect());
    let mut lines = Vec::new();
    for group in groups(standings) {
        if !lines.is_empty() {
            lines.push(String::new());
        }
        let rows: Vec<Vec<String>> = rows.by_ref().take(group.len()).collect();
        lines.push(format!("{}, {}", title(group), counted(group[0].cases, "case")));
        lines.extend(align(&headings, &rows));
    }
    lines
}

/// The standings of each size and speed.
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
