//! Life 1.06: `x y` for each creature.

use anyhow::Result;

use super::pattern_lines::{is_sign, next_line, rule_in};
use crate::life::engine::cells::Canvas;
use crate::life::formats::read::classify::plain_pair;
use crate::life::formats::read::place::Found;
use crate::life::formats::read::reader::Reader;
use crate::life::formats::read::source::LineSource;
use crate::life::formats::read::tail::SECOND_PATTERN_JOINED;
use crate::life::rules::Universe;
use crate::life::rules::geometry::Cell;
use crate::support::error::bail;
use crate::support::text::{Line, integer, quote, words};

pub(in crate::life::formats::read) fn read(
    source: &mut LineSource<'_, '_>,
    reader: &Reader,
) -> Result<Found> {
    let mut canvas = Canvas::new(None);
    let mut comments = Comments::default();
    let mut line = Line::default();
    while next_line(source, &mut line)? {
        let outcome = match line.text.trim() {
            "" => Ok(()),
            text if text.starts_with('#') => comments.read(&line, source, reader),
            text => column_first(text).and_then(|cell| canvas.add(cell, 1)),
        };
        outcome.map_err(|cause| line.locate(cause))?;
    }
    Ok(Found { universe: comments.universe, ..Found::pattern(canvas.finish()) })
}

/// The `#` lines of Life 1.05 and 1.06.
#[derive(Default)]
pub(super) struct Comments {
    pub(super) universe: Option<Universe>,
    has_sign: bool,
}

impl Comments {
    pub(super) fn read(
        &mut self,
        line: &Line,
        source: &mut LineSource<'_, '_>,
        reader: &Reader,
    ) -> Result<()> {
        let text = line.text.trim();
        if let Some(universe) = rule_in(text, reader) {
            self.universe = Some(universe?);
        } else if text.contains("1.0") && is_sign(line) {
            if std::mem::replace(&mut self.has_sign, true) {
                source.note_on(line.number, SECOND_PATTERN_JOINED);
            }
        } else if text
            .strip_prefix("#P ")
            .is_some_and(|place| column_first(place).is_ok_and(|cell| cell != Cell::ORIGIN))
        {
            source.note_on(
                line.number,
                format!("{} is skipped, since Life 1.06 has no blocks", quote(text)),
            );
        } else {
            source.skip_comment(line);
        }
        Ok(())
    }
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
            bail!(
                Invalid,
                "{} is not a position; write two whole numbers, x and then y",
                quote(text.trim())
            )
        }
    }
}
