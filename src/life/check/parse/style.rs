//! Chooses the one style in which the most of a printout reads as a game of Life.

use std::ops::Range;

use anyhow::Result;

use super::Expectation;
use super::candidate::Candidate;
use super::family::Family;
use super::grid::Grid;
use super::key::{Key, Names};
use super::layout::{Heights, Layout};
use super::likeness::Gauge;
use super::marks::{Mark, View};
use super::rows::{Prompts, Rows};
use super::screen::ScreenLine;
use crate::Size;
use crate::life::cells::Board;
use crate::life::geometry::{Cell, SIDES};

/// Styles are tried on the lines that hold so many bytes of a family, or three square frames.
const TRIAL_BYTES: usize = 2 << 20;
/// What a frame is worth that looks like noise. One that looks right is worth 1 more.
const NOISE: f64 = 0.05;
/// Any lines can be split or cropped into frames, so such frames must have this likeness.
const LEAST_FOR_A_GUESS: f64 = 0.1;
/// A style that looks this much like Life is bettered only by one that explains more lines.
const CONVINCING: f64 = 0.8;
/// No style scores more than this times the weight of its family.
const HIGHEST_SCORE: f64 = 4.0;

#[derive(Clone)]
pub(super) struct Style {
    view: View,
    pub(super) grid: Grid,
    prompts: Prompts,
    pub(super) layout: Layout,
    key: Key,
    pub(super) likeness: f64,
    score: f64,
    /// About how many sure rows of the whole printout are in its frames.
    explained: f64,
}

impl Style {
    /// `None` if no lines make a frame of the expected size.
    pub(super) fn infer(lines: &[ScreenLine], expected: &Expectation<'_>) -> Result<Option<Style>> {
        let mut search =
            Search { expected, gauge: Gauge::new(expected.start, expected.referee), best: None };
        for view in View::all_for(lines) {
            for family in Family::all(lines, view) {
                search.try_family(lines, view, &family)?;
            }
        }
        Ok(search.best)
    }

    pub(super) fn rows(&self, lines: &[ScreenLine]) -> Rows {
        Rows::find(lines, self.view, &self.grid, self.prompts)
    }

    /// The bytes of a line up to the last character that no row has.
    pub(super) fn prompt_length(&self, line: &ScreenLine) -> usize {
        let row = line
            .text
            .trim_end_matches(|symbol: char| symbol == '\t' || self.grid.uses(Mark::Plain(symbol)));
        line.label.as_ref().map_or(row.len(), |label| label.start)
    }

    /// A note if creatures are drawn with what usually stands for an empty cell, and the reverse.
    pub(super) fn surprise(&self) -> Option<String> {
        let symbol = |is_alive: bool| {
            let (_, glyph) = (0..)
                .zip(&self.grid.glyphs)
                .find(|&(index, _)| self.key.is_alive(index) == is_alive)?;
            glyph[0].symbol()
        };
        if self.key.is_far_fetched(&self.grid, Names::default()) {
            return Some("A blank is taken for a creature.".into());
        }
        let (alive @ ('0' | '.'), empty @ ('1' | '*')) = (symbol(true)?, symbol(false)?) else {
            return None;
        };
        Some(format!("`{alive}` is taken for a creature, and `{empty}` for an empty cell."))
    }

    pub(super) fn size(&self) -> Size {
        Size { rows: self.layout.height as u32, cols: self.grid.cols as u32 }
    }

    pub(super) fn board(&self, rows: &Rows, frame: &Range<usize>) -> Board {
        draw(rows, frame, self.size(), self.key)
    }
}

fn draw(rows: &Rows, frame: &Range<usize>, size: Size, key: Key) -> Board {
    let mut board = Board::new(size);
    for (row, printed) in (0..).zip(&rows.list[frame.clone()]) {
        for (col, _) in (0..).zip(printed.cells.iter()).filter(|&(_, &glyph)| key.is_alive(glyph)) {
            board.set(Cell { row, col }, true);
        }
    }
    board
}

struct Search<'a> {
    expected: &'a Expectation<'a>,
    gauge: Gauge<'a>,
    best: Option<Style>,
}

#[derive(PartialEq, Eq)]
enum Fit {
    /// Every row is in a frame, and every frame is right. No other style can do better.
    Perfect,
    Imperfect,
}

impl Search<'_> {
    fn try_family(&mut self, lines: &[ScreenLine], view: View, family: &Family) -> Result<()> {
        let members: Vec<usize> = family.lines().collect();
        let row_bytes = family.bytes.div_ceil(members.len());
        let is_beaten = |best: &Style| {
            best.score > HIGHEST_SCORE * family.weight()
                || best.likeness > CONVINCING && best.explained >= 0.9 * members.len() as f64
        };
        if self.best.as_ref().is_some_and(is_beaten) {
            return Ok(());
        }
        let tallest = self.expected.size.map_or(row_bytes, |size| size.rows as usize);
        let family_rows = members.len().min((TRIAL_BYTES / row_bytes).max(3 * tallest));
        let end = members.get(family_rows).copied().unwrap_or(lines.len());
        for examples in family.examples(lines, view) {
            for size in self.expected.sizes() {
                for grid in Grid::all(&examples, size.map(|size| size.cols as usize)) {
                    let all = [Prompts::HoldNoRow, Prompts::EndWithBlank, Prompts::EndWithoutBlank];
                    for &prompts in &all[..if grid.is_trimmed { 3 } else { 1 }] {
                        let candidate = Candidate {
                            lines: &lines[..end],
                            view,
                            grid: &grid,
                            prompts,
                            rows: Rows::find(&lines[..end], view, &grid, prompts),
                            family_rows,
                            share: family_rows as f64 / members.len() as f64,
                            row_weight: family.weight() / family_rows as f64,
                        };
                        if self.try_grid(&candidate, size)? == Fit::Perfect {
                            return Ok(());
                        }
                    }
                }
            }
        }
        Ok(())
    }

    fn try_grid(&mut self, candidate: &Candidate<'_>, size: Option<Size>) -> Result<Fit> {
        let Candidate { grid, rows, .. } = candidate;
        let names = self.expected.names;
        let mut keys = Key::all(grid, names);
        // Only the start can prove a far-fetched key, and such keys are tried last.
        let may_be_proved = self.expected.start.is_some() && grid.glyphs.len() == 2;
        keys.retain(|key| may_be_proved || !key.is_far_fetched(grid, names));
        keys.sort_by_key(|key| key.is_far_fetched(grid, names));
        if size.is_none() {
            // Taking empty cells for a margin could hide a mistake at the edge.
            let is_margin =
                |key: Key, glyph: u8| key.is_alive(glyph) || grid.blank_glyph() == Some(glyph);
            keys.retain(|&key| {
                grid.glyphs_outside().into_iter().all(|glyph| is_margin(key, glyph))
            });
        }
        // One glyph alone is an empty board only if it is just the size of the start.
        let is_meaningless = grid.glyphs.len() == 1
            && (self.expected.start.is_none() || !grid.glyphs_outside().is_empty());
        if keys.is_empty() || is_meaningless {
            return Ok(Fit::Imperfect);
        }
        let keys: Vec<(Key, f64)> =
            keys.into_iter().map(|key| (key, candidate.plainness(key))).collect();
        let heights = match size {
            Some(size) => Heights { whole: vec![size.rows as usize], split: Vec::new() },
            None => Heights::guess(rows, grid.cols, grid.is_trimmed),
        };
        let whole = heights.whole.iter().map(|&height| (height, 0.0));
        let split = heights.split.iter().map(|&height| (height, LEAST_FOR_A_GUESS));
        for (height, least_likeness) in whole.chain(split) {
            let Ok(size) = Size::within(height as u64, grid.cols as u64, SIDES) else { continue };
            for (layout, cut) in Layout::all(rows, height, grid.is_trimmed) {
                // Any one frame could be taken for a shorter one and a stump.
                let is_size_shown =
                    self.expected.size.is_some() || cut.frames.len() > 1 || cut.stump.is_none();
                // A height is not guessed at the price of rows that are left over.
                let is_height_plain = self.expected.size.is_some()
                    || grid.is_trimmed
                    || heights.whole.first() == Some(&height);
                if !is_size_shown
                    || !is_height_plain && cut.strays(rows) > 0
                    || !candidate.uses_every_glyph_often(&cut)
                {
                    continue;
                }
                let least_likeness =
                    if layout.is_cropped { LEAST_FOR_A_GUESS } else { least_likeness };
                for &(key, plainness) in &keys {
                    if candidate.takes_a_border_for_cells(&cut, key)
                        || self.expected.size.is_none()
                            && candidate.leaves_out_empty_rows(&cut, key)
                    {
                        continue;
                    }
                    let worth = candidate.weight_of(layout, &cut) * plainness;
                    if self.best.as_ref().is_some_and(|best| best.score > worth * (NOISE + 1.0)) {
                        continue;
                    }
                    let frame = |index: usize| draw(rows, &cut.frames[index].rows, size, key);
                    let likeness = self.gauge.likeness(cut.frames.len(), frame)?;
                    let score = worth * (NOISE + likeness);
                    if likeness < least_likeness
                        || likeness < 1.0 && key.is_far_fetched(grid, names)
                        || self.best.as_ref().is_some_and(|best| best.score >= score)
                    {
                        continue;
                    }
                    let Candidate { view, prompts, .. } = *candidate;
                    self.best = Some(Style {
                        view,
                        grid: (*grid).clone(),
                        prompts,
                        layout,
                        key,
                        likeness,
                        score,
                        explained: candidate.explained(&cut),
                    });
                    if likeness == 1.0 && candidate.is_covered_by(&cut) {
                        return Ok(Fit::Perfect);
                    }
                }
            }
        }
        Ok(Fit::Imperfect)
    }
}
