//! Weighs the ways to read the rows of one grid, apart from what the rules say of them.

use super::grid::Grid;
use super::key::Key;
use super::layout::{Cut, Layout, Piece};
use super::marks::View;
use super::rows::{Prompts, Row, Rows};
use super::screen::ScreenLine;

/// What is left of the worth of a reading for each thing that it has to assume. All count alike,
/// so between two such readings the rules decide.
const GUESS: f64 = 0.6;

/// A grid and its rows, before they are cut into frames.
pub(super) struct Candidate<'a> {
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

impl Candidate<'_> {
    /// Settles what the likeness leaves open, in favour of the usual.
    pub(super) fn plainness(&self, key: Key) -> f64 {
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
            plainness *= if is_seen { 0.999 } else { GUESS };
        }
        plainness
    }

    /// About how many sure rows of the whole printout the frames would hold.
    pub(super) fn explained(&self, cut: &Cut) -> f64 {
        let sure: usize = cut.pieces().map(|piece| self.rows.sure(&piece.rows)).sum();
        sure as f64 / self.share
    }

    /// How much of the whole printout the frames would explain. A row that is not sure says little.
    pub(super) fn weight_of(&self, layout: Layout, cut: &Cut) -> f64 {
        let rows = |piece: &Piece| self.rows.sure(&piece.rows) as f64 + 0.001;
        let mut weight = cut.pieces().map(rows).sum::<f64>() * self.row_weight;
        // Frames that need not be whole, or that leave rows over, are easier to find by chance.
        if layout.is_cropped {
            weight *= GUESS;
        }
        if cut.strays(&self.rows) > 0 {
            weight *= GUESS;
        }
        weight
    }

    pub(super) fn is_covered_by(&self, cut: &Cut) -> bool {
        let is_drawn = |row: &&Row| !self.lines[row.line].is_blank() || row.is_sure;
        let rows = cut.pieces().flat_map(|piece| &self.rows.list[piece.rows.clone()]);
        cut.strays(&self.rows) == 0 && rows.filter(is_drawn).count() >= self.family_rows
    }

    /// Whether rows of visibly empty cells are taken for a margin, which could hide a mistake.
    pub(super) fn leaves_out_empty_rows(&self, cut: &Cut, key: Key) -> bool {
        let Some(frame) = cut.frames.first() else { return false };
        let Some(run) = self.rows.runs.iter().find(|run| run.rows.contains(&frame.rows.start))
        else {
            return false;
        };
        let is_taken = |row: &usize| {
            cut.pieces()
                .take_while(|piece| piece.rows.start <= *row)
                .any(|piece| piece.rows.contains(row))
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
        let rows_of = |frame: &Piece| self.rows.list[frame.rows.clone()].iter().filter(is_drawn);
        let height = cut.frames.iter().map(|frame| rows_of(frame).count()).min().unwrap_or(0);
        let is_full = |col: usize| {
            cut.frames.iter().flat_map(rows_of).all(|row| key.is_alive(row.cells[col]))
        };
        // A short column can be full by chance.
        match height {
            10.. => (0..self.grid.cols).any(is_full),
            5.. if cut.frames.len() > 1 => is_full(0) || is_full(self.grid.cols - 1),
            _ => false,
        }
    }

    /// A third glyph that shows in only a few frames is damage, and no part of a style.
    pub(super) fn uses_every_glyph_often(&self, cut: &Cut) -> bool {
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
