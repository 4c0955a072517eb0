//! Life 1.05: blocks of `.` and `*`, each under a `#P x y` line.

use anyhow::{Result, bail};

use super::Reader;
use super::place::Found;
use super::plaintext::draw_row;
use super::shape::plain_pair;
use super::source::Source;
use crate::life::cells::Canvas;
use crate::life::geometry::Cell;
use crate::life::rule::Universe;
use crate::text::{Line, integer, quote, words};

pub(super) fn read(source: &mut Source<'_, '_>, reader: &Reader) -> Result<Found> {
    let (mut canvas, mut at, mut line) = (Canvas::new(None), Cell::ORIGIN, Line::default());
    let mut universe = Universe::default();
    while source.next_into(&mut line)? {
        let mut read_line = |text: &str| -> Result<()> {
            if let Some(place) = text.strip_prefix("#P") {
                at = if place.trim().is_empty() { Cell::ORIGIN } else { column_first(place)? };
            } else if let Some(rule) = rule_in(text, reader) {
                universe = rule?;
            } else if !text.starts_with('#') {
                draw_row(&mut canvas, at, text)?;
                // As in Golly, an empty line is no row.
                at = at.plus(Cell { row: i64::from(!text.trim().is_empty()), col: 0 });
            }
            Ok(())
        };
        read_line(&line.text).map_err(|cause| line.error(cause))?;
    }
    Ok(Found { universe, ..Found::pattern(canvas.finish()) })
}

/// The rule on a `#R` line.
pub(super) fn rule_in(text: &str, reader: &Reader) -> Option<Result<Universe>> {
    let rule = text.strip_prefix("#R").filter(|rule| rule.starts_with([' ', '\t']))?;
    Some(reader.universe_in(rule))
}

/// The cell that `x y` names.
pub(super) fn column_first(text: &str) -> Result<Cell> {
    if let Some([col, row]) = plain_pair(text) {
        return Ok(Cell { row, col });
    }
    let mut words = words(text);
    match (words.next(), words.next(), words.next()) {
        (Some(x), Some(y), None) => Ok(Cell { row: integer(y, "y")?, col: integer(x, "x")? }),
        _ => {
            bail!("{} is not a position; write two whole numbers, x and then y", quote(text.trim()))
        }
    }
}
