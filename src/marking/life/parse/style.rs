//! Lists the styles in which a printout may be drawn, and chooses the cheapest.

use std::cmp::Reverse;
use std::ops::Range;
use std::rc::Rc;

use anyhow::Result;

use super::Expectation;
use super::cost::{Cost, Meter};
use super::family::Family;
use super::grid::{Glyph, Grid};
use super::key::{Key, Names};
use super::layout::{Cut, FrameLayout, heights};
use super::marks::{TextMark, UNSET, View, are_words};
use super::rows::{Prompts, Row, Rows};
use crate::Size;
use crate::life::engine::cells::Board;
use crate::life::rules::geometry::{Cell, SIDES};
use crate::support::screen::ScreenLine;

/// Styles are tried only on the top of a long printout: on this many rows, or on three frames.
const TRIAL_ROWS: usize = 500;

/// All that is needed to tell the rows of a printout from its other lines.
pub(super) struct RowStyle {
    pub(super) view: View,
    pub(super) grid: Grid,
    pub(super) prompts: Prompts,
}

/// All that is needed to read the frames of a printout.
#[derive(Clone)]
pub(super) struct Style {
    pub(super) row: Rc<RowStyle>,
    pub(super) layout: FrameLayout,
    pub(super) key: Key,
}

/// A style, and what it makes of the lines on which it is tried.
pub(super) struct Attempt {
    pub(super) style: Style,
    pub(super) rows: Rc<Rows>,
    pub(super) cut: Rc<Cut>,
}

/// The cheapest style.
pub(super) struct Choice {
    pub(super) style: Style,
    pub(super) cost: Cost,
    /// The search ran out of work, so another style may fit better.
    pub(super) is_hasty: bool,
}

/// `None` if no lines make a frame of the expected size.
pub(super) fn choose(lines: &[ScreenLine], expected: &Expectation<'_>) -> Result<Option<Choice>> {
    let usual = cheapest(lines, &View::all_for(lines), expected)?;
    let may_show_ages = |line: &ScreenLine| {
        line.text.contains(|symbol| ('2'..='9').contains(&symbol)) && !are_words(line.text.chars())
    };
    if !lines.iter().any(may_show_ages) {
        return Ok(usual);
    }
    // In this view a table of neighbours looks like a frame of 0s and 1s, so that must be right.
    let is_believable = |aged: &Choice| {
        let is_digit = |glyph: &Glyph| matches!(glyph[0].symbol(), Some('0' | '1'));
        aged.cost.is_right_game || !aged.style.row.grid.glyphs.iter().all(is_digit)
    };
    Ok(match (usual, cheapest(lines, &[View::Ages], expected)?) {
        (Some(usual), Some(aged)) if is_believable(&aged) && aged.cost.bits < usual.cost.bits => {
            Some(aged)
        }
        (usual, aged) => usual.or(aged),
    })
}

fn cheapest(
    lines: &[ScreenLine],
    views: &[View],
    expected: &Expectation<'_>,
) -> Result<Option<Choice>> {
    let mut families: Vec<Family> =
        views.iter().flat_map(|&view| Family::all(lines, view)).collect();
    families.sort_by_key(|family| Reverse(family.repeats));
    let trial = &lines[..trial_end(lines, &families, expected.size)];
    let meter = Meter::new(trial, expected)?;
    let search = StyleSearch { lines, trial, expected, meter: &meter };
    let mut best: Option<(Attempt, Cost)> = None;
    for family in &families {
        // A right game that has a row on each line of this family leaves it nothing to explain.
        let is_settled = |(attempt, cost): &(Attempt, Cost)| {
            let mut members = family.lines().take_while(|&line| line < trial.len());
            cost.is_right_game && members.all(|line| attempt.rows.on_line(line).is_some())
        };
        if best.as_ref().is_some_and(is_settled) || !meter.is_worth_trying(family) {
            continue;
        }
        for attempt in search.attempts(family) {
            let Some(cost) = meter.cost_if_lowest(&attempt)? else { continue };
            if is_settled(best.insert((attempt, cost))) {
                break;
            }
        }
    }
    let is_hasty = meter.budget.is_spent();
    Ok(best.map(|(attempt, cost)| Choice { style: attempt.style, cost, is_hasty }))
}

/// The line at which the trial ends. All styles are tried on the same lines, so their costs compare.
fn trial_end(lines: &[ScreenLine], families: &[Family], size: Option<Size>) -> usize {
    let Some(largest) = families.first() else { return 0 };
    let first_row = largest.lines().next().map_or(0, |line| lines[line].text.len());
    // If the size is not known, a frame is taken to have at most a row for each byte of a line.
    let height = size.map_or(first_row, |size| size.rows as usize);
    largest.lines().nth(TRIAL_ROWS.max(3 * height)).unwrap_or(lines.len())
}

#[derive(Clone, Copy)]
struct StyleSearch<'a> {
    lines: &'a [ScreenLine],
    /// The top of those lines, on which styles are tried.
    trial: &'a [ScreenLine],
    expected: &'a Expectation<'a>,
    meter: &'a Meter<'a>,
}

impl<'a> StyleSearch<'a> {
    /// Every style that a family suggests. Of two that cost the same, the likelier comes first.
    fn attempts(self, family: &'a Family) -> impl Iterator<Item = Attempt> + 'a {
        let budget = &self.meter.budget;
        self.grids(family)
            .into_iter()
            .flat_map(|(grid, size)| RowStyle::all(family.view, grid).map(move |row| (row, size)))
            .take_while(|_| budget.spend(budget.one_pass))
            .map(move |(row, size)| (row.find(self.trial), row, size))
            .filter(move |(rows, row, _)| {
                self.meter.may_be_lowest(rows) && !row.belies_its_prompt(self.lines, rows)
            })
            .flat_map(move |(rows, row, size)| self.attempts_with(row, rows, size))
            .take_while(|_| !budget.is_spent())
    }

    /// The grids that a family fits, each with the size of frame that it is meant for.
    fn grids(self, family: &Family) -> Vec<(Grid, Option<Size>)> {
        let examples = family.examples(self.lines);
        let of_size = |size: Option<Size>| {
            let cols = size.map(|size| size.cols as usize);
            let grids = examples.iter().flat_map(move |examples| Grid::all(examples, cols));
            grids.map(move |grid| (grid, size))
        };
        let mut grids: Vec<(Grid, Option<Size>)> =
            self.expected.sizes().into_iter().flat_map(of_size).collect();
        grids.retain(|(grid, _)| !Key::plausible(grid, self.expected).is_empty());
        grids
    }

    /// Every way to cut the rows into frames, with every key.
    fn attempts_with(
        self,
        row: RowStyle,
        rows: Rows,
        size: Option<Size>,
    ) -> impl Iterator<Item = Attempt> + 'a {
        let keys = Key::plausible(&row.grid, self.expected);
        let row = Rc::new(row);
        let rows = Rc::new(rows);
        let mut heights =
            size.map_or_else(|| heights(&rows, &row.grid), |it| vec![it.rows as usize]);
        heights.retain(|&height| Size::within(height as u64, row.grid.cols as u64, SIDES).is_ok());
        let attempts_of_height = move |height: usize| {
            let mut attempts: Vec<Attempt> = Vec::new();
            for (layout, cut) in
                FrameLayout::all(&rows, height, row.grid.is_trimmed, &self.meter.budget)
            {
                let cut = Rc::new(cut);
                attempts.extend(keys.iter().map(|&key| Attempt {
                    style: Style { row: Rc::clone(&row), layout, key },
                    rows: Rc::clone(&rows),
                    cut: Rc::clone(&cut),
                }));
            }
            attempts
        };
        heights.into_iter().flat_map(attempts_of_height).filter(move |attempt| {
            attempt.repeats_every_glyph() && (size.is_some() || attempt.shows_its_size())
        })
    }
}

impl RowStyle {
    /// A row of full length is found after a prompt by its length, with no assumption.
    fn all(view: View, grid: Grid) -> impl Iterator<Item = RowStyle> {
        let count = if grid.is_trimmed { Prompts::ALL.len() } else { 1 };
        let with = move |prompts: Prompts| RowStyle { view, grid: grid.clone(), prompts };
        Prompts::ALL.into_iter().take(count).map(with)
    }

    /// Whether the printout ends in a prompt with a blank, which this style takes for a cell.
    fn belies_its_prompt(&self, lines: &[ScreenLine], rows: &Rows) -> bool {
        let Some(prompt) = lines.last().filter(|line| line.text.ends_with(' ')) else {
            return false;
        };
        let follows_it = |row: &Row| {
            row.follows_prompt() && row.is_sure && lines[row.line].text.starts_with(&prompt.text)
        };
        self.prompts == Prompts::EndWithoutBlank && rows.list.iter().any(follows_it)
    }

    pub(super) fn find(&self, lines: &[ScreenLine]) -> Rows {
        Rows::find(lines, self.view, &self.grid, self.prompts)
    }

    /// The bytes of a line up to the last character that no row has.
    pub(super) fn prompt_length(&self, line: &ScreenLine) -> usize {
        let row = line.text.trim_end_matches(|symbol: char| {
            symbol == '\t' || self.grid.uses(TextMark::Plain(symbol))
        });
        line.label.as_ref().map_or(row.len(), |label| label.start)
    }
}

impl Attempt {
    /// A third glyph that shows in only one frame is damage, and no part of a style.
    fn repeats_every_glyph(&self) -> bool {
        let grid = &self.style.row.grid;
        let frames = &self.cut.frames;
        let is_repeated = |glyph: u8| {
            let has_it = |row: &Row| row.cells.contains(&glyph);
            let showing =
                frames.iter().filter(|it| self.rows.list[it.rows.clone()].iter().any(has_it));
            showing.count() > 1
        };
        grid.drawn_glyphs().count() <= 2 || grid.drawn_glyphs().all(is_repeated)
    }

    /// Whether the frames alone can be believed about their size.
    fn shows_its_size(&self) -> bool {
        let Attempt { style, rows, cut } = self;
        // Any single frame could be cut into a whole and a partial one.
        if cut.frames.len() == 1 && cut.partial.is_some() {
            return false;
        }
        // Taking a row of empty cells for a margin could hide a mistake at the edge.
        let first = &cut.frames[0].rows;
        let Some(run) = rows.runs.iter().find(|run| run.rows.contains(&first.start)) else {
            return true;
        };
        let is_taken = |row: usize| cut.spans().take(2).any(|span| span.rows.contains(&row));
        let is_empty = |row: usize| {
            let row = &rows.list[row];
            row.is_visible && row.cells.iter().all(|&glyph| !style.key.is_alive(glyph))
        };
        let mut beside = [first.start.wrapping_sub(1), first.end].into_iter();
        !beside.any(|row| run.rows.contains(&row) && !is_taken(row) && is_empty(row))
    }
}

impl Style {
    /// A note if creatures are drawn with what usually stands for an empty cell, and the reverse.
    pub(super) fn unusual_key_note(&self) -> Option<String> {
        let grid = &self.row.grid;
        let symbol = |is_alive: bool| {
            let (_, glyph) =
                (0..).zip(&grid.glyphs).find(|&(index, _)| self.key.is_alive(index) == is_alive)?;
            glyph[0].symbol()
        };
        if self.key.is_far_fetched(grid, Names::default()) {
            return Some("A blank is taken for a creature.".into());
        }
        let alive = symbol(true)?;
        let empty = symbol(false)?;
        if !matches!(alive, '0' | '.') || !matches!(empty, '1' | '*') {
            return None;
        }
        Some(format!("`{alive}` is taken for a creature, and `{empty}` for an empty cell."))
    }

    pub(super) fn size(&self) -> Size {
        Size { rows: self.layout.height as u32, cols: self.row.grid.cols as u32 }
    }

    /// Whether every glyph for a creature has a `*`, and no glyph for an empty cell has.
    pub(super) fn has_asterisks(&self) -> bool {
        let has_one = |glyph: &Glyph| glyph.iter().any(|mark| mark.symbol() == Some('*'));
        (0..).zip(&self.row.grid.glyphs).all(|(index, it)| self.key.is_alive(index) == has_one(it))
    }

    /// Whether a frame has cells that were never set, beside empty ones that were.
    pub(super) fn has_unset_cells(&self, rows: &[Row]) -> bool {
        let glyphs = &self.row.grid.glyphs;
        let is_unset = |&glyph: &u8| glyphs[usize::from(glyph)].contains(&UNSET);
        glyphs.len() > 2 && rows.iter().any(|row| row.cells.iter().any(is_unset))
    }

    pub(super) fn board(&self, rows: &Rows, frame: &Range<usize>) -> Board {
        let mut board = Board::new(self.size());
        for (row, printed) in (0..).zip(&rows.list[frame.clone()]) {
            let cells = (0..).zip(printed.cells.iter());
            for (col, _) in cells.filter(|&(_, &glyph)| self.key.is_alive(glyph)) {
                board.set(Cell { row, col }, true);
            }
        }
        board
    }
}
