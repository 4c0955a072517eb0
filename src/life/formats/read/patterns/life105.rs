//! Life 1.05 and the versions before it: blocks of `.` and `*`, each under a `#P x y` line.

use anyhow::Result;

use super::life106::{Comments, column_first};
use super::plaintext::draw_row;
use crate::life::engine::cells::Canvas;
use crate::life::formats::read::place::Found;
use crate::life::formats::read::reader::Reader;
use crate::life::formats::read::source::Source;
use crate::life::rules::geometry::Cell;
use crate::support::text::Line;

pub(in crate::life::formats::read) fn read(
    source: &mut Source<'_, '_>,
    reader: &Reader,
) -> Result<Found> {
    let mut canvas = Canvas::new(None);
    let mut comments = Comments::default();
    let mut at = Cell::ORIGIN;
    let mut line = Line::default();
    while source.next_into(&mut line)? {
        let text = line.text.trim_end();
        let outcome = match block_place(text) {
            Some(place) => block_corner(place).map(|cell| at = cell),
            None if text.starts_with('#') => comments.read(&line, source, reader),
            // As in Golly, an empty line is no row.
            None if text.is_empty() => Ok(()),
            // The first versions also list creatures, as Life 1.06 does.
            None if text.ends_with(|c: char| c.is_ascii_digit()) => {
                column_first(text).and_then(|cell| canvas.add(cell, 1))
            }
            None => draw_row(&mut canvas, at, text).map(|_| at = at.plus(Cell { row: 1, col: 0 })),
        };
        outcome.map_err(|cause| line.locate(cause))?;
    }
    Ok(Found { universe: comments.universe, ..Found::pattern(canvas.finish()) })
}

fn block_corner(place: &str) -> Result<Cell> {
    if place.is_empty() { Ok(Cell::ORIGIN) } else { column_first(place) }
}

/// What follows the tag of `#P x y`. A word such as `#Period` is a comment.
pub(in crate::life::formats::read) fn block_place(text: &str) -> Option<&str> {
    text.strip_prefix("#P").filter(|place| !place.starts_with(char::is_alphabetic))
}
