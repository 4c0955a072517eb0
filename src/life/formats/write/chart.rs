//! The population as a chart in plain text.

use crate::life::game::{COLUMNS, Summary};

const HEIGHT: usize = 10;
/// A short game gets wider bars, up to this many characters.
const WIDEST_BAR: usize = 5;

/// `#` reaches a column's least population, and `:` its greatest.
pub(super) fn lines(summary: &Summary) -> Vec<String> {
    let columns = &summary.trend.columns;
    let peak = summary.peak;
    let level =
        |population: u128| (population as f64 / peak.max(1) as f64 * HEIGHT as f64).ceil() as usize;
    let margin = peak.to_string().len() + 2;
    let bar_width = (COLUMNS as usize / columns.len()).clamp(1, WIDEST_BAR);
    let mut lines = Vec::new();
    for row in (1..=HEIGHT).rev() {
        let symbol = |&(low, high): &(u128, u128)| match row {
            _ if row <= level(low) => "#",
            _ if row <= level(high) => ":",
            _ => " ",
        };
        let bars: String = columns.iter().map(|range| symbol(range).repeat(bar_width)).collect();
        let label = if row == HEIGHT { peak.to_string() } else { String::new() };
        lines.push(format!("{label:>margin$} |{}", bars.trim_end()));
    }
    let width = columns.len() * bar_width;
    let first = (summary.round - summary.played).to_string();
    lines.push(format!("{:>margin$} +{}", 0, "-".repeat(width)));
    let last = if summary.played > 0 { format!(" {}", summary.round) } else { String::new() };
    let axis = format!("{:margin$}  {first}{last:>1$}", "", width.saturating_sub(first.len()));
    lines.push(axis.trim_end().into());
    lines
}
