//! A comparison of many chases: its table, and for people a chart and a conclusion.

use std::io::Write;

use anyhow::Result;

use super::conclusion;
use super::window::TerminalWindow;
use crate::spider::study::compare::{Measurements, Performance};
use crate::support::size::Size;
use crate::support::table::{Table, TableFormat, Value};
use crate::support::text::counted;

/// Characters in the longest bar of the chart.
const LONGEST_BAR: f64 = 40.0;

/// A named value in a row.
pub(super) type Column = (String, Value);

/// A table whose columns are named by its first row. The names of players stand to the left.
pub(super) fn table(rows: Vec<Vec<Column>>) -> Table {
    let names = rows.iter().take(1).flatten().map(|(name, _)| name);
    let mut table = Table::new(names).left_aligned(&["player", "rival"]);
    for row in rows {
        table.push(row.into_iter().map(|(_, value)| value));
    }
    table
}

pub(super) fn hundredths(number: Option<f64>) -> Value {
    number.map_or(Value::Missing, |number| Value::Number(format!("{number:.2}")))
}

/// A square board is a number.
pub(super) fn board(size: Size) -> Value {
    if size.rows == size.cols { Value::number(size.rows) } else { Value::text(size) }
}

/// Which names the columns have.
#[derive(Clone, Copy)]
enum Naming {
    /// For programs.
    Keys,
    Headings,
    /// For a table of one size and speed, without the columns that its title gives.
    Narrow,
}

fn row(performance: &Performance, timing: bool, naming: Naming) -> Vec<Column> {
    let interval = performance.expanded.interval();
    let mut columns = vec![
        ("size", "size", board(performance.size)),
        ("speed", "speed", Value::number(performance.speed)),
        ("player", "player", Value::text(&performance.search)),
        ("cases", "cases", Value::number(performance.cases())),
        ("caught", "caught", Value::number(performance.caught)),
        ("optimal", "optimal", Value::number(performance.optimal)),
        ("mean_length", "length", hundredths(performance.mean_length())),
        ("mean_expanded", "expanded", hundredths(Some(performance.expanded.mean()))),
        ("expanded_low", "low", hundredths(interval.map(|(low, _)| low))),
        ("expanded_high", "high", hundredths(interval.map(|(_, high)| high))),
        ("peak_frontier", "frontier", Value::number(performance.peak_frontier)),
    ];
    if timing {
        let microseconds = performance.time.as_secs_f64() * 1e6 / performance.cases() as f64;
        columns.push(("mean_microseconds", "microseconds", hundredths(Some(microseconds))));
    }
    let named = |(key, heading, value): (&str, &str, Value)| {
        let name = match (naming, heading) {
            (Naming::Keys, _) => key,
            (Naming::Narrow, "size" | "speed" | "cases") => return None,
            (Naming::Narrow, "microseconds") => "µs",
            _ => heading,
        };
        Some((name.into(), value))
    };
    columns.into_iter().filter_map(named).collect()
}

impl Measurements {
    /// Writes the table. `timing` adds the mean time of a search, which varies from run to run.
    pub(crate) fn write(
        &self,
        format: TableFormat,
        timing: bool,
        window: Option<TerminalWindow>,
        out: &mut dyn Write,
    ) -> Result<()> {
        let naming = if format.is_data() { Naming::Keys } else { Naming::Headings };
        let whole = table(self.performances().map(|each| row(each, timing, naming)).collect());
        if format != TableFormat::Text {
            return whole.write(format, out);
        }
        let mut lines = whole.aligned(" ");
        if window.is_some_and(|window| lines[0].len() > window.size.cols as usize) {
            lines = self.narrow_tables(timing);
        }
        let parts = [lines, self.chart(), conclusion::of_chases(&self.totals, window)];
        Ok(parts.join(&String::new()).iter().try_for_each(|line| writeln!(out, "{line}"))?)
    }

    fn performances(&self) -> impl Iterator<Item = &Performance> {
        self.groups.iter().flatten()
    }

    /// A small table for each size and speed.
    fn narrow_tables(&self, timing: bool) -> Vec<String> {
        let tables = self.groups.iter().map(|group| {
            let rows = group.iter().map(|each| row(each, timing, Naming::Narrow)).collect();
            let mut lines =
                vec![format!("{}, {}", title(group), counted(group[0].cases(), "case"))];
            lines.extend(table(rows).aligned(" "));
            lines
        });
        tables.collect::<Vec<Vec<String>>>().join(&String::new())
    }

    /// Efforts span several powers of ten, so the scale is logarithmic.
    fn chart(&self) -> Vec<String> {
        let length = |performance: &Performance| performance.expanded.mean().ln_1p();
        let longest = self.performances().map(length).fold(f64::MIN_POSITIVE, f64::max);
        let width =
            self.performances().map(|each| each.search.to_string().len()).max().unwrap_or(0);
        let mut lines = vec!["Mean states expanded, on a logarithmic scale".into()];
        for group in &self.groups {
            lines.extend([String::new(), title(group)]);
            for performance in group {
                let search = performance.search.to_string();
                let bar =
                    "#".repeat((length(performance) / longest * LONGEST_BAR).round() as usize);
                lines.push(format!("  {search:<width$} {bar} {:.1}", performance.expanded.mean()));
            }
        }
        lines
    }
}

fn title(group: &[Performance]) -> String {
    format!("{}, ant speed {}", group[0].size, group[0].speed)
}
