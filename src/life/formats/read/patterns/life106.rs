//! Life 1.06: `x y` for each creature.

use anyhow::Result;

use super::{SECOND_PATTERN, rule_in};
use crate::life::engine::cells::Canvas;
use crate::life::formats::read::place::Found;
use crate::life::formats::read::reader::Reader;
use crate::life::formats::read::signs::{plain_pair, signed};
use crate::life::formats::read::source::Source;
use crate::life::rules::Universe;
use crate::life::rules::geometry::Cell;
use crate::support::error::{bail, ensure};
use crate::support::text::{Line, integer, quote, words};

pub(in crate::life::formats::read) fn read(
    source: &mut Source<'_, '_>,
    reader: &Reader,
) -> Result<Found> {
    let mut canvas = Canvas::new(None);
    let mut comments = Comments::default();
    let mut line = Line::default();
    while source.next_into(&mut line)? {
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
        source: &mut Source<'_, '_>,
        reader: &Reader,
    ) -> Result<()> {
        let text = line.text.trim();
        if let Some(universe) = rule_in(text, reader) {
            self.universe = Some(universe?);
        } else if signed(text).is_some() {
            ensure!(!std::mem::replace(&mut self.has_sign, true), Invalid, "{SECOND_PATTERN}");
        } else if text
            .strip_prefix("#P ")
            .is_some_and(|place| column_first(place).is_ok_and(|cell| cell != Cell::ORIGIN))
        {
            bail!(
                Invalid,
                "{} moves the cells, but Life 1.06 has no blocks; remove it",
                quote(text)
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
