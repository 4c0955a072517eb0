//! Weighs the ways to read the rows of one grid by their looks alone, without playing the game.

use super::grid::Grid;
use super::key::Key;
use super::layout::{Cut, FrameLayout, FrameSpan};
use super::marks::View;
use super::rows::{Prompts, Row, Rows};
use crate::support::screen::ScreenLine;

// The bonuses and factors below are chosen weights. Each multiplies the score of a reading.

/// The factor for each thing that a reading has to assume. All assumptions cost the same, so the
/// likeness decides between two readings that make one each.
const GUESS_FACTOR: f64 = 0.6;
/// The bonus for each convention that the key follows.
const CONVENTION_BONUS: f64 = 0.1;
/// The bonus for each mark of the pitch, up to `WIDEST_REWARDED_PITCH`.
const PITCH_BONUS: f64 = 0.1;
const WIDEST_REWARDED_PITCH: usize = 3;
/// The factor for a grid that has not exactly two glyphs.
const UNUSUAL_GLYPHS_FACTOR: f64 = 0.8;
const TRIMMED_FACTOR: f64 = 0.97;
/// This factor is so near to 1 that it only breaks ties.
const TIE_FACTOR: f64 = 0.999;
/// Each frame counts as this many more sure rows, so that even an empty one weighs something.
const BASE_FRAME_WEIGHT: f64 = 0.001;

/// From this height on, a column that is always full is taken for a border.
const HEIGHT_FOR_ANY_BORDER: usize = 10;
/// From this height on, the same holds for the first and last column, given several frames.
const HEIGHT_FOR_AN_OUTER_BORDER: usize = 5;

/// A grid and its rows, before they are cut into frames.
pub(super) struct GridCandidate<'a> {
    pub(super) lines: &'a [ScreenLine],
    pub(super) view: View,
    pub(super) grid: &'a Grid,
    pub(super) prompts: Prompts,
    pub(super) rows: Rows,
    /// The rows of the family that lie in `lines`.
    pub(super) family_rows: usize,
    /// Their share of the family.
    pub(super) share: f64,
    /// The family's weight, shared among those rows.
    pub(super) row_weight: f64,
}

impl GridCandidate<'_> {
    /// How usual it is to print in this way.
    /// It decides between readings of about the same likeness.
    pub(super) fn usualness(&self, key: Key) -> f64 {
        let grid = self.grid;
        let mut usualness =
            1.0 + CONVENTION_BONUS * f64::from(key.conventions_followed(grid, &self.rows));
        // A wider pitch is preferred, since the blanks in `* * *` are more likely gaps than cells.
        usualness *= 1.0 + PITCH_BONUS * grid.pitch.min(WIDEST_REWARDED_PITCH) as f64;
        if grid.glyphs.len() != 2 {
            usualness *= UNUSUAL_GLYPHS_FACTOR;
        }
        if grid.is_trimmed {
            usualness *= TRIMMED_FACTOR;
        }
        if self.view == View::Words {
            usualness *= TIE_FACTOR;
        }
        // What looks like a prompt is more likely a heading, unless a sure row follows one.
        if self.prompts != Prompts::HoldNoRow {
            let is_seen = self.rows.list.iter().any(|row| row.follows_prompt() && row.is_sure);
            usualness *= if is_seen { TIE_FACTOR } else { GUESS_FACTOR };
        }
        usualness
    }

    /// About how many sure rows of the whole printout the frames would hold.
    pub(super) fn explained(&self, cut: &Cut) -> f64 {
        let sure: usize = cut.spans().map(|span| self.rows.count_sure(&span.rows)).sum();
        sure as f64 / self.share
    }

    /// How much of the whole printout the frames would explain. A row that is not sure says little.
    pub(super) fn weight_of(&self, layout: FrameLayout, cut: &Cut) -> f64 {
        let rows = |span: &FrameSpan| self.rows.count_sure(&span.rows) as f64 + BASE_FRAME_WEIGHT;
        let mut weight = cut.spans().map(rows).sum::<f64>() * self.row_weight;
        // Frames that need not be whole, or that leave rows over, are easier to find by chance.
        if layout.is_cropped {
            weight *= GUESS_FACTOR;
        }
        if cut.sure_rows_left_out(&self.rows) > 0 {
            weight *= GUESS_FACTOR;
        }
        weight
    }

    /// Whether the frames hold every sure row, and at least as many rows as the family has here.
    pub(super) fn is_covered_by(&self, cut: &Cut) -> bool {
        let is_drawn = |row: &&Row| !self.lines[row.line].is_blank() || row.is_sure;
        let rows = cut.spans().flat_map(|span| &self.rows.list[span.rows.clone()]);
        cut.sure_rows_left_out(&self.rows) == 0 && rows.filter(is_drawn).count() >= self.family_rows
    }

    /// Whether rows of visibly empty cells are taken for a margin, which could hide a mistake.
    pub(super) fn leaves_out_empty_rows(&self, cut: &Cut, key: Key) -> bool {
        let Some(frame) = cut.frames.first() else { return false };
        let Some(run) = self.rows.runs.iter().find(|run| run.rows.contains(&frame.rows.start))
        else {
            return false;
        };
        let is_taken = |row: &usize| {
            cut.spans()
                .take_while(|span| span.rows.start <= *row)
                .any(|span| span.rows.contains(row))
        };
        let is_empty =
            |glyph: &u8| !key.is_alive(*glyph) && Some(*glyph) != self.grid.blank_glyph();
        let beside = [frame.rows.start.wrapping_sub(1), frame.rows.end].into_iter();
        beside
            .filter(|row| run.rows.contains(row) && !is_taken(row))
            .any(|row| self.rows.list[row].cells.iter().all(is_empty))
    }

    /// Whether some column is alive in every row of every frame, as only a border is.
    pub(super) fn takes_a_border_for_cells(&self, cut: &Cut, key: Key) -> bool {
        let is_drawn = |row: &&Row| {
            row.is_sure
                || !row.follows_prompt()
                    && (!self.lines[row.line].is_blank() || self.view == View::Colour)
        };
        let rows_of =
            |frame: &FrameSpan| self.rows.list[frame.rows.clone()].iter().filter(is_drawn);
        let height = cut.frames.iter().map(|frame| rows_of(frame).count()).min().unwrap_or(0);
        let is_full = |col: usize| {
            cut.frames.iter().flat_map(rows_of).all(|row| key.is_alive(row.cells[col]))
        };
        // A short column can be full by chance.
        if height >= HEIGHT_FOR_ANY_BORDER {
            (0..self.grid.cols).any(is_full)
        } else if height >= HEIGHT_FOR_AN_OUTER_BORDER && cut.frames.len() > 1 {
            is_full(0) || is_full(self.grid.cols - 1)
        } else {
            false
        }
    }

    /// A third glyph that shows in only a few frames is damage, and no part of a style.
    pub(super) fn uses_every_glyph_often(&self, cut: &Cut) -> bool {
        let glyphs = self.grid.glyphs.len() as u8;
        let is_frequent = |glyph: u8| {
            let shows = |frame: &&FrameSpan| {
                self.rows.list[frame.rows.clone()].iter().any(|row| row.cells.contains(&glyph))
            };
            let frames = cut.frames.iter().filter(shows).count();
            frames >= 2 && 2 * frames >= cut.frames.len()
        };
        glyphs <= 2 || (0..glyphs).all(is_frequent)
    }
}
