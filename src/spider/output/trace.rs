//! The states that a search expands, in words.

use super::map::INDENT;
use crate::spider::play::field::Field;
use crate::spider::search::Expansion;

/// A row of the table, under its heading if it is the first of a search.
pub(super) fn rows(expansion: Expansion, spider: usize, field: &Field) -> Vec<String> {
    let mut lines = Vec::new();
    if expansion.number == 1 {
        let player = &field.spiders[spider - 1].player;
        lines.push(format!(
            "{INDENT}Spider {spider} ({player}) expands, with g moves made and h estimated to go:"
        ));
        lines.push(row(["step", "square", "g", "h", "f", "frontier"]));
    }
    lines.push(row([
        &expansion.number.to_string(),
        &expansion.square.to_string(),
        &expansion.depth.to_string(),
        &number(expansion.estimate),
        &number(expansion.priority),
        &expansion.frontier.to_string(),
    ]));
    lines
}

fn row([step, square, g, h, f, frontier]: [&str; 6]) -> String {
    format!("{INDENT}{step:>6}  {square:<9} {g:>4} {h:>7} {f:>7} {frontier:>9}")
}

/// The same in a line of its own.
pub(super) fn sentence(expansion: Expansion, spider: usize) -> String {
    let Expansion { number: step, square, depth, estimate, priority, frontier } = expansion;
    let informed = match estimate {
        Some(_) => format!(", h {}, f {}", number(estimate), number(priority)),
        None => String::new(),
    };
    format!(
        "Spider {spider}, step {step}: expands {square}, g {depth}{informed}, frontier {frontier}"
    )
}

/// To two decimals, without zeros at the end.
fn number(value: Option<f64>) -> String {
    let Some(value) = value else { return "-".into() };
    // Adding zero turns -0 into 0.
    format!("{:.2}", value + 0.0).trim_end_matches('0').trim_end_matches('.').into()
}
