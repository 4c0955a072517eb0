//! Chooses the one style in which the most of a printout reads as a game of Life.

use std::ops::Range;

use anyhow::Result;

use super::Expectation;
use super::candidate::GridCandidate;
use super::family::Family;
use super::grid::Grid;
use super::key::{Key, Names};
use super::layout::{FrameLayout, Heights};
use super::likeness::LikenessMeter;
use super::marks::{TextMark, View};
use super::rows::{Prompts, Rows};
use crate::Size;
use crate::life::engine::cells::Board;
use crate::life::rules::geometry::{Cell, SIDES};
use crate::support::screen::ScreenLine;

/// Styles are tried only on the top of a long printout: on this many bytes of a family's lines.
const TRIAL_BYTES: usize = 2 << 20;
/// That part is made longer if it would hold fewer frames than this.
const TRIAL_FRAMES: usize = 3;
/// This is added to every likeness, so that frames which look like noise still score a little.
const BASE_LIKENESS: f64 = 0.05;
/// Any lines can be split or cropped into frames, so such frames must have this likeness.
const LEAST_FOR_A_GUESS: f64 = 0.1;
/// Once a style has a likeness above this, only a family with more lines is worth trying.
const CONVINCING: f64 = 0.8;
/// A family does not have more lines if the best style has rows for this share of them.
const NEARLY_ALL: f64 = 0.9;
/// No style scores more than this times the weight of its family.
const HIGHEST_SCORE: f64 = 4.0;

/// All that is needed to read the frames of a printout.
#[derive(Clone)]
pub(super) struct Style {
    view: View,
    pub(super) grid: Grid,
    prompts: Prompts,
    pub(super) layout: FrameLayout,
    key: Key,
    /// How much its frames look like Life, from 0 for noise to 1 for a right game.
    pub(super) likeness: f64,
    /// The style with the highest score wins.
    /// It grows with the likeness and with the rows explained.
    score: f64,
    /// About how many sure rows of the whole printout are in its frames.
    explained: f64,
}

impl Style {
    /// `None` if no lines make a frame of the expected size.
    pub(super) fn infer(lines: &[ScreenLine], expected: &Expectation<'_>) -> Result<Option<Style>> {
        let mut search = StyleSearch {
            expected,
            meter: LikenessMeter::new(expected.start, expected.referee),
            best: None,
        };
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
        let row = line.text.trim_end_matches(|symbol: char| {
            symbol == '\t' || self.grid.uses(TextMark::Plain(symbol))
        });
        line.label.as_ref().map_or(row.len(), |label| label.start)
    }

    /// A note if creatures are drawn with what usually stands for an empty cell, and the reverse.
    pub(super) fn unusual_key_note(&self) -> Option<String> {
        let symbol = |is_alive: bool| {
            let (_, glyph) = (0..)
                .zip(&self.grid.glyphs)
                .find(|&(index, _)| self.key.is_alive(index) == is_alive)?;
            glyph[0].symbol()
        };
        if self.key.is_far_fetched(&self.grid, Names::default()) {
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

struct StyleSearch<'a> {
    expected: &'a Expectation<'a>,
    meter: LikenessMeter<'a>,
    best: Option<Style>,
}

#[derive(PartialEq, Eq)]
enum Fit {
    /// Every row is in a frame, and every frame is right. No other style can do better.
    Perfect,
    Imperfect,
}

impl StyleSearch<'_> {
    fn try_family(&mut self, lines: &[ScreenLine], view: View, family: &Family) -> Result<()> {
        let members: Vec<usize> = family.lines().collect();
        let row_bytes = family.bytes.div_ceil(members.len());
        let is_beaten = |best: &Style| {
            best.score > HIGHEST_SCORE * family.weight()
                || best.likeness > CONVINCING && best.explained >= NEARLY_ALL * members.len() as f64
        };
        if self.best.as_ref().is_some_and(is_beaten) {
            return Ok(());
        }
        // If the size is not known, a frame is taken to have at most a row for each byte of a line.
        let tallest = self.expected.size.map_or(row_bytes, |size| size.rows as usize);
        let trial_rows = (TRIAL_BYTES / row_bytes).max(TRIAL_FRAMES * tallest);
        let family_rows = members.len().min(trial_rows);
        let end = members.get(family_rows).copied().unwrap_or(lines.len());
        for examples in family.examples(lines, view) {
            for size in self.expected.sizes() {
                for grid in Grid::all(&examples, size.map(|size| size.cols as usize)) {
                    let assumptions: &[Prompts] = if grid.is_trimmed {
                        &[Prompts::HoldNoRow, Prompts::EndWithBlank, Prompts::EndWithoutBlank]
                    } else {
                        &[Prompts::HoldNoRow]
                    };
                    for &prompts in assumptions {
                        let candidate = GridCandidate {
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

    /// The keys that are worth trying on a grid, with the far-fetched ones last.
    fn keys_for(&self, grid: &Grid, size: Option<Size>) -> Vec<Key> {
        let names = self.expected.names;
        let mut keys = Key::all(grid, names);
        // A far-fetched key is believed only if the start that was given bears it out.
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
        // Frames of a single glyph count as empty boards only if they have just the size of the
        // start.
        let is_meaningless = grid.glyphs.len() == 1
            && (self.expected.start.is_none() || !grid.glyphs_outside().is_empty());
        if is_meaningless { Vec::new() } else { keys }
    }

    /// Tries every height, layout and key on one grid, and keeps the best style so far.
    fn try_grid(&mut self, candidate: &GridCandidate<'_>, size: Option<Size>) -> Result<Fit> {
        let GridCandidate { grid, rows, .. } = candidate;
        let names = self.expected.names;
        let keys = self.keys_for(grid, size);
        if keys.is_empty() {
            return Ok(Fit::Imperfect);
        }
        let keys: Vec<(Key, f64)> =
            keys.into_iter().map(|key| (key, candidate.usualness(key))).collect();
        let heights = match size {
            Some(size) => Heights { whole: vec![size.rows as usize], split: Vec::new() },
            None => Heights::guess(rows, grid.cols, grid.is_trimmed),
        };
        let whole = heights.whole.iter().map(|&height| (height, 0.0));
        let split = heights.split.iter().map(|&height| (height, LEAST_FOR_A_GUESS));
        for (height, least_likeness) in whole.chain(split) {
            let Ok(size) = Size::within(height as u64, grid.cols as u64, SIDES) else { continue };
            for (layout, cut) in FrameLayout::all(rows, height, grid.is_trimmed) {
                // One frame and a partial one show no size, since any single frame could be cut so.
                let is_size_shown =
                    self.expected.size.is_some() || cut.frames.len() > 1 || cut.partial.is_none();
                // A height other than the likeliest is accepted only if it leaves no rows over.
                let is_height_likeliest = self.expected.size.is_some()
                    || grid.is_trimmed
                    || heights.whole.first() == Some(&height);
                if !is_size_shown
                    || !is_height_likeliest && cut.sure_rows_left_out(rows) > 0
                    || !candidate.uses_every_glyph_often(&cut)
                {
                    continue;
                }
                let least_likeness =
                    if layout.is_cropped { LEAST_FOR_A_GUESS } else { least_likeness };
                for &(key, usualness) in &keys {
                    let misplaces_an_edge = candidate.takes_a_border_for_cells(&cut, key)
                        || (self.expected.size.is_none()
                            && candidate.leaves_out_empty_rows(&cut, key));
                    if misplaces_an_edge {
                        continue;
                    }
                    let worth = candidate.weight_of(layout, &cut) * usualness;
                    // The likeness is slow to measure,
                    // so it is left out where even 1 would not win.
                    let highest_possible = worth * (BASE_LIKENESS + 1.0);
                    if self.best.as_ref().is_some_and(|best| best.score > highest_possible) {
                        continue;
                    }
                    let frame = |index: usize| draw(rows, &cut.frames[index].rows, size, key);
                    let likeness = self.meter.likeness(cut.frames.len(), frame)?;
                    let score = worth * (BASE_LIKENESS + likeness);
                    let needed = if key.is_far_fetched(grid, names) { 1.0 } else { least_likeness };
                    let is_beaten = self.best.as_ref().is_some_and(|best| best.score >= score);
                    if likeness < needed || is_beaten {
                        continue;
                    }
                    let GridCandidate { view, prompts, .. } = *candidate;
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
