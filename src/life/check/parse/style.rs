//! Chooses the one style in which the most of a printout reads as a game of Life.

use std::ops::Range;

use anyhow::Result;

use super::Expectation;
use super::family::Family;
use super::grid::Grid;
use super::key::Key;
use super::layout::{Cut, Heights, Layout, Piece};
use super::likeness::Gauge;
use super::marks::{Mark, View};
use super::rows::{Prompts, Row, Rows};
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

/// A grid and its rows, before they are cut into frames.
struct Trial<'a> {
    lines: &'a [ScreenLine],
    view: View,
    grid: &'a Grid,
    prompts: Prompts,
    rows: Rows,

    /// The rows of the family that lie in `lines`.
    family_rows: usize,
    /// The family is one line over and over, which any trimmed row could be.
    is_one_line: bool,
    /// Their share of the family.
    share: f64,
    /// The family's weight, shared among those rows.
    row_weight: f64,
}

#[derive(PartialEq, Eq)]
enum Outcome {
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
                        let trial = Trial {
                            lines: &lines[..end],
                            view,
                            grid: &grid,
                            prompts,
                            rows: Rows::find(&lines[..end], view, &grid, prompts),

                            family_rows,
                            is_one_line: family.is_one_line(),
                            share: family_rows as f64 / members.len() as f64,
                            row_weight: family.weight() / family_rows as f64,
                        };
                        if self.try_grid(&trial, size)? == Outcome::Perfect {
                            return Ok(());
                        }
                    }
                }
            }
        }
        Ok(())
    }

    fn try_grid(&mut self, trial: &Trial<'_>, size: Option<Size>) -> Result<Outcome> {
        let Trial { grid, rows, .. } = trial;
        let mut keys = Key::all(grid, self.expected.names);
        if size.is_none() {
            // Taking empty cells for a margin could hide a mistake at the edge.
            let is_margin =
                |key: Key, glyph: u8| key.is_alive(glyph) || grid.blank_glyph() == Some(glyph);
            keys.retain(|&key| {
                grid.glyphs_outside().into_iter().all(|glyph| is_margin(key, glyph))
            });
        }
        if keys.is_empty() {
            return Ok(Outcome::Imperfect);
        }
        let keys: Vec<(Key, f64)> =
            keys.into_iter().map(|key| (key, trial.plainness(key))).collect();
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
                if !is_size_shown
                    || trial.is_only_a_border(&cut)
                    || !trial.uses_every_glyph_often(&cut)
                {
                    continue;
                }
                let least_likeness = match (grid.is_trimmed, layout.is_cropped) {
                    (true, _) if trial.is_one_line => CONVINCING,
                    (_, true) => LEAST_FOR_A_GUESS,
                    _ => least_likeness,
                };
                for &(key, plainness) in &keys {
                    let worth = trial.weight_of(layout, &cut) * plainness;
                    if self.best.as_ref().is_some_and(|best| best.score > worth * (NOISE + 1.0)) {
                        continue;
                    }
                    let frame = |index: usize| draw(rows, &cut.frames[index].rows, size, key);
                    let likeness = self.gauge.likeness(cut.frames.len(), frame)?;
                    let score = worth * (NOISE + likeness);
                    if likeness < least_likeness
                        || self.best.as_ref().is_some_and(|best| best.score >= score)
                    {
                        continue;
                    }
                    let Trial { view, prompts, .. } = *trial;
                    self.best = Some(Style {
                        view,
                        grid: (*grid).clone(),
                        prompts,
                        layout,
                        key,
                        likeness,
                        score,
                        explained: trial.explained(&cut),
                    });
                    if likeness == 1.0 && trial.is_covered_by(&cut) {
                        return Ok(Outcome::Perfect);
                    }
                }
            }
        }
        Ok(Outcome::Imperfect)
    }
}

impl Trial<'_> {
    /// Settles what the likeness leaves open, in favour of the usual.
    fn plainness(&self, key: Key) -> f64 {
        let grid = self.grid;
        let mut plainness = 1.0 + 0.1 * f64::from(key.habits(grid, &self.rows));
        // Gaps that are never filled are seldom cells.
        plainness *= 1.0 + 0.1 * grid.pitch.min(3) as f64;
        if grid.glyphs.len() != 2 {
            plainness *= 0.8;
        }
        if grid.is_trimmed {
            plainness *= 0.97;
        }
        if self.view == View::Words {
            plainness *= 0.999;
        }
        // Unless one is seen to hold a row, a prompt is more likely a heading.
        if self.prompts != Prompts::HoldNoRow {
            let is_seen = self.rows.list.iter().any(|row| row.follows_prompt() && row.is_sure);
            plainness *= if is_seen { 0.999 } else { 0.5 };
        }
        plainness
    }

    fn explained(&self, cut: &Cut) -> f64 {
        let sure: usize = cut.pieces().map(|piece| self.rows.sure(&piece.rows)).sum();
        sure as f64 / self.share
    }

    /// How much of the whole printout the frames would explain. A row that is not sure says little.
    fn weight_of(&self, layout: Layout, cut: &Cut) -> f64 {
        let rows = |piece: &Piece| self.rows.sure(&piece.rows) as f64 + 0.001;
        let mut weight = cut.pieces().map(rows).sum::<f64>() * self.row_weight;

        if layout.is_cropped {
            weight *= 0.6;
        }
        if cut.strays(&self.rows) > 0 {
            weight *= 0.6;
        }
        weight
    }

    fn is_covered_by(&self, cut: &Cut) -> bool {
        let is_drawn = |row: &&Row| !self.lines[row.line].is_blank() || row.is_sure;
        let rows = cut.pieces().flat_map(|piece| &self.rows.list[piece.rows.clone()]);
        cut.strays(&self.rows) == 0 && rows.filter(is_drawn).count() >= self.family_rows
    }

    /// Whether a frame is one mixed row from top to bottom, as an empty box is.
    fn is_only_a_border(&self, cut: &Cut) -> bool {
        let is_striped = |frame: &Piece| {
            let rows = &self.rows.list[frame.rows.clone()];
            rows.len() > 3 && rows.iter().all(|row| row.is_sure && row.cells == rows[0].cells)
        };
        self.is_one_line && cut.frames.iter().any(is_striped)
    }

    /// A third glyph that shows in only a few frames is damage, and no part of a style.
    fn uses_every_glyph_often(&self, cut: &Cut) -> bool {
        let glyphs = self.grid.glyphs.len() as u8;
        let is_frequent = |glyph: u8| {
            let shows = |frame: &&Piece| {
                self.rows.list[frame.rows.clone()].iter().any(|row| row.cells.contains(&glyph))
            };
            let frames = cut.frames.iter().filter(shows).count();
            frames >= 2 && 2 * frames >= cut.frames.len()
        };
        glyphs <= 2 || (0..glyphs).all(is_frequent)
    }
}
