//! Other grid puzzles draw a wall as `#`, which here begins a comment. Read as one, it would cut
//! off its row or drop it.

use anyhow::{Error, Result};

use super::picture::{LEGEND, SYMBOLS, width_of_row};
use crate::support::error::error;
use crate::support::text::Line;

/// A line that would be a row if `#` were a square.
struct WalledRow {
    line: u64,
    /// The column of the first `#`.
    col: usize,
    width: usize,
    is_all_walls: bool,
    /// It is nothing like a comment, whatever the rows beside it are.
    is_surely_a_row: bool,
}

impl WalledRow {
    fn of(line: &Line) -> Option<WalledRow> {
        let (before, after) = line.text.split_once('#')?;
        let symbols = line.text.chars().filter(|&c| !c.is_whitespace() && !",;\"".contains(c));
        let is_all_walls = symbols.clone().all(|symbol| symbol == '#');
        let is_drawn = symbols.clone().all(|symbol| symbol == '#' || SYMBOLS.contains(symbol));
        let could_be_row = is_drawn && (is_all_walls || line.text.contains('.'));
        if !could_be_row {
            return None;
        }
        let touches_a_square = before.ends_with(|symbol| SYMBOLS.contains(symbol));
        let is_boxed_spider = after.contains(['S', 's']) && after.trim_end().ends_with('#');
        Some(WalledRow {
            line: line.number,
            col: symbols.clone().position(|symbol| symbol == '#')?,
            width: symbols.count(),
            is_all_walls,
            is_surely_a_row: touches_a_square || is_boxed_spider,
        })
    }

    fn error(&self) -> Error {
        let WalledRow { line, col, .. } = self;
        error!(
            Invalid,
            "line {line}: found `#` in column {col} of the picture, but the board has no walls; {LEGEND}"
        )
    }
}

/// Watches every line for a `#` that makes it just as wide as the rows beside it.
#[derive(Default)]
pub(super) struct Walls {
    /// The line above, if only the next row can tell whether it has a wall.
    above: Option<WalledRow>,
}

impl Walls {
    /// Fails if this line or the one above has a wall. `width` is that of the picture's rows so
    /// far, if it has any.
    pub(super) fn check(&mut self, line: &Line, width: Option<usize>) -> Result<()> {
        let walled = WalledRow::of(line);
        if let Some(above) = self.above.take()
            && let Some(row_width) = width_of_row(&line.text)
        {
            // The same comment may end both rows.
            let is_same_comment = walled.as_ref().is_some_and(|walled| walled.col == above.col);
            let width_with_walls = walled.as_ref().map_or(row_width, |walled| walled.width);
            if above.width == width_with_walls && !is_same_comment {
                return Err(above.error());
            }
        }
        match walled {
            // Above and below a picture, a line of `#` is only a banner.
            Some(walled) if walled.is_all_walls => self.above = width.map(|_| walled),
            Some(walled) if walled.is_surely_a_row || Some(walled.width) == width => {
                return Err(walled.error());
            }
            walled => self.above = walled,
        }
        Ok(())
    }
}
