//! Life 1.06: `x y` for each creature.

use anyhow::Result;

use super::Reader;
use super::life105::{column_first, rule_in};
use super::place::Found;
use super::source::Source;
use crate::life::cells::Canvas;
use crate::life::rule::Universe;
use crate::text::Line;

pub(super) fn read(source: &mut Source<'_, '_>, reader: &Reader) -> Result<Found> {
    let (mut canvas, mut universe, mut line) =
        (Canvas::new(None), Universe::default(), Line::default());
    while source.next_into(&mut line)? {
        let text = line.text.trim();
        if let Some(rule) = rule_in(text, reader) {
            universe = rule.map_err(|cause| line.error(cause))?;
        } else if !text.is_empty() && !text.starts_with('#') {
            column_first(text)
                .and_then(|cell| canvas.add(cell, 1))
                .map_err(|cause| line.error(cause))?;
        }
    }
    Ok(Found { universe, ..Found::pattern(canvas.finish()) })
}
