//! Tells a picture's rows from comments and ruled lines that are made of the same symbols.

use super::{DrawnRow, Picture};
use crate::life::formats::glyph::GlyphSet;
use crate::life::formats::read::classify::{Look, PictureRow};
use crate::life::formats::read::source::LineSource;

/// A line that is this much wider or narrower than the rows is no row with a slip in it.
const FAR_OFF: usize = 3;

/// What the rows look like.
#[derive(Default)]
pub(super) struct RowStyle {
    /// Learnt from the lines that can only be rows.
    sure: Option<Model>,
    /// Learnt from the ruled lines without a `#`, for a picture that has no others.
    plain: Option<Model>,
}

struct Model {
    glyphs: GlyphSet,
    /// The symbols in the first row, and the length that they span.
    cells: usize,
    span: usize,
    /// All rows have as many symbols.
    is_even: bool,
    longest: usize,
}

impl RowStyle {
    pub(super) fn learn(&mut self, row: &PictureRow) {
        let model = match row.look {
            _ if row.is_blank() => return,
            Look::Row => &mut self.sure,
            Look::Ruled if !row.has_comment_mark => &mut self.plain,
            _ => return,
        };
        let cells = row.ink_count();
        let model = model.get_or_insert(Model {
            glyphs: GlyphSet::NONE,
            cells,
            span: row.span(),
            is_even: true,
            longest: 0,
        });
        model.glyphs = model.glyphs.with(row.glyphs);
        model.is_even &= cells == model.cells;
        model.longest = model.longest.max(row.length());
    }

    /// `is_above` if no row stands above the line.
    fn is_decoration(&self, row: &PictureRow, is_above: bool) -> bool {
        let model = match (&self.sure, &self.plain) {
            _ if row.is_blank() || row.look == Look::Row => return false,
            (Some(model), _) => model,
            (None, Some(model)) if row.has_comment_mark => model,
            _ => return false,
        };
        let has_empty = model.glyphs.has_any(GlyphSet::EMPTY);
        if model.glyphs.has_all(row.glyphs) {
            let is_far_off = row.ink_count().abs_diff(model.cells) >= FAR_OFF;
            return is_above && has_empty && model.is_even && is_far_off;
        } else if row.ink_count() == model.cells && row.span() == model.span {
            // The picture has its own two symbols, and `#----` has neither.
            let has_both = has_empty && model.glyphs.has_any(GlyphSet::CREATURES);
            let is_ruled_comment =
                row.look == Look::Ruled && row.has_comment_mark && row.glyphs.count() > 1;
            return has_both && is_ruled_comment && !model.glyphs.has_any(row.glyphs);
        }
        // On spaces, a row may have any length up to the longest.
        let is_on_spaces = !has_empty && !row.glyphs.has_any(GlyphSet::EMPTY);
        let is_short_row = is_on_spaces && (row.ink_end() <= model.longest || self.sure.is_none());
        // Among sure rows, a line of nearly their width is a row with a slip in it.
        let is_near = row.ink_count().abs_diff(model.cells) < FAR_OFF;
        let is_slip = is_near && !row.has_comment_mark && self.sure.is_some() && !is_above;
        !is_short_row && !is_slip
    }

    /// Whether a decoration is so like the rows that the user should be told of it.
    fn could_be_row(&self, row: &PictureRow, is_above: bool) -> bool {
        let Some(model) = self.sure.as_ref().or(self.plain.as_ref()) else { return false };
        let is_plainly_ruled =
            row.has_comment_mark || is_above && !model.glyphs.has_all(row.glyphs);
        row.look != Look::Ruled || !is_plainly_ruled || row.ink_count() == model.cells
    }
}

impl Picture {
    /// Drops the decoration among the rows that are new since the last call. Tells whether it
    /// found any.
    pub(super) fn drop_decoration(&mut self, source: &mut LineSource<'_, '_>) -> bool {
        let mut is_above = self.rows[..self.checked].iter().all(|row| row.drawn.is_blank());
        let mut has_dropped = false;
        for DrawnRow { line, drawn } in self.rows.split_off(self.checked) {
            if !self.style.is_decoration(&drawn, is_above) {
                is_above &= drawn.is_blank();
                self.rows.push(DrawnRow { line, drawn });
                continue;
            }
            if self.style.could_be_row(&drawn, is_above) {
                source.note_on(
                    line,
                    "the line is unlike the picture's rows, and is skipped as a comment",
                );
            }
            self.inked -= 1;
            has_dropped = true;
        }
        self.checked = self.rows.len();
        has_dropped
    }
}
