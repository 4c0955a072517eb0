//! Scenarios drawn as rows of `.`, `S` and arrows.

use anyhow::{Error, Result};

use super::{MOST_LISTED_ANTS, Scenario, check_counts, set_once};
use crate::spider::SIDES;
use crate::spider::play::arrivals::Listed;
use crate::spider::rules::ant::{Ant, Heading};
use crate::spider::rules::square::Square;
use crate::support::error::{bail, ensure, error, reword};
use crate::support::size::Size;
use crate::support::text::{Line, counted, quote, words};

const SYMBOLS: &str = ".SsAa><^vV";
const LEGEND: &str = "use . for a square, S for a spider and > < ^ v or A for an ant";

fn symbols(text: &str) -> impl Iterator<Item = char> {
    words(text).flat_map(str::chars)
}

/// Whether a line is a row, perhaps with a stray character that deserves an error.
pub(super) fn is_row(text: &str) -> bool {
    let mut all = 0;
    let mut known = 0;
    let mut has_empty_square = false;
    for symbol in symbols(text) {
        all += 1;
        known += usize::from(SYMBOLS.contains(symbol));
        has_empty_square |= symbol == '.';
    }
    let is_mostly_known = known * 2 > all;
    known == all || (has_empty_square && is_mostly_known)
}

fn width_of_row(text: &str) -> Option<usize> {
    let width = symbols(text).count();
    (width > 0 && is_row(text)).then_some(width)
}

#[derive(Default)]
pub(super) struct Picture {
    rows: u32,
    cols: u32,
    first_line: u64,
    spiders: Vec<(u64, Square)>,
    /// An `A` has no heading until a `heading` line gives it one.
    ants: Vec<(u64, Square, Option<Heading>)>,
    headings: Vec<(u64, Heading)>,
}

impl Picture {
    pub(super) fn is_empty(&self) -> bool {
        self.rows == 0 && self.headings.is_empty()
    }

    pub(super) fn width(&self) -> Option<usize> {
        (self.rows > 0).then_some(self.cols as usize)
    }

    pub(super) fn add_row(&mut self, line: &Line) -> Result<()> {
        self.read_row(line).map_err(|cause| line.locate(cause))
    }

    fn read_row(&mut self, line: &Line) -> Result<()> {
        let mut cols: u32 = 0;
        for symbol in symbols(&line.text) {
            let square = Square { row: self.rows as i32, col: cols as i32 };
            let mut add_ant =
                |heading: Option<Heading>| self.ants.push((line.number, square, heading));
            match symbol.to_ascii_uppercase() {
                '.' => {}
                'S' => self.spiders.push((line.number, square)),
                'A' => add_ant(None),
                '^' => add_ant(Some(Heading::N)),
                '>' => add_ant(Some(Heading::E)),
                'V' => add_ant(Some(Heading::S)),
                '<' => add_ant(Some(Heading::W)),
                _ => bail!(
                    Invalid,
                    "found {} in column {cols} of the picture; {LEGEND}",
                    quote(&symbol.to_string())
                ),
            }
            cols += 1;
            check_counts(self.spiders.len(), self.ants.len())?;
        }
        if self.rows == 0 {
            self.cols = cols;
            self.first_line = line.number;
        }
        ensure!(
            cols == self.cols,
            Invalid,
            "this row has {} where the others have {}",
            counted(cols, "square"),
            self.cols
        );
        self.rows += 1;
        let most = *SIDES.end();
        ensure!(
            self.rows.max(cols) <= most,
            Limit,
            "the picture is past the limit of {most} squares a side"
        );
        Ok(())
    }

    pub(super) fn add_heading(&mut self, heading: Heading, line: u64) -> Result<()> {
        self.headings.push((line, heading));
        ensure!(
            self.headings.len() <= MOST_LISTED_ANTS,
            Invalid,
            "there are more headings than a picture has ants"
        );
        Ok(())
    }

    /// Adds what was drawn to the scenario. Ants in one picture are on the board together.
    pub(super) fn finish(self, scenario: &mut Scenario) -> Result<()> {
        let without_heading = self.ants.iter().filter(|(_, _, heading)| heading.is_none()).count();
        if let Some((line, _)) = self.headings.get(without_heading) {
            bail!(
                Invalid,
                "line {line}: this heading has no ant; draw an `A` in the picture for it"
            );
        }
        // One heading serves every `A`; otherwise they pair up in reading order.
        let repeats = if self.headings.len() == 1 { without_heading } else { 1 };
        let mut headings =
            self.headings.iter().flat_map(|&(_, heading)| std::iter::repeat_n(heading, repeats));
        let at = (self.ants.len() > 1).then_some(0);
        for (index, (line, square, heading)) in self.ants.into_iter().enumerate() {
            let Some(heading) = heading.or_else(|| headings.next()) else {
                bail!(
                    Invalid,
                    "line {line}: the ant `A` at {square} needs a line such as `heading NE` below the picture"
                );
            };
            scenario.ants.insert(index, (line, Listed { ant: Ant { square, heading }, at }));
        }
        scenario.spiders.splice(..0, self.spiders);
        if self.rows > 0 {
            let size = Size { rows: self.rows, cols: self.cols }.check(SIDES);
            if let Err(cause) = size.and_then(|size| set_once(&mut scenario.size, size, "size")) {
                return Err(reword!(cause, "line {}: with this picture, {cause}", self.first_line));
            }
        }
        Ok(())
    }
}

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

/// Other grid puzzles draw a wall as `#`, which here begins a comment. Read as one, it would cut
/// off its row or drop it. So this watches every line for a `#` that makes it just as wide as the
/// rows beside it.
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
