//! Which of a picture's symbols are creatures.

use anyhow::Result;

use super::Picture;
use crate::life::formats::glyph::GlyphSet;
use crate::life::formats::read::classify::PictureRow;
use crate::life::formats::read::source::LineSource;
use crate::support::error::ensure;

impl Picture {
    /// The symbols that stand for creatures. Whatever is a choice gets a note.
    pub(super) fn choose_creatures(&mut self, source: &mut LineSource<'_, '_>) -> Result<GlyphSet> {
        self.glyphs = self.inked_rows().fold(GlyphSet::NONE, |all, row| all.with(row.glyphs));
        let glyphs = self.glyphs;
        let creatures = glyphs.among(GlyphSet::CREATURES);
        ensure!(
            !glyphs.has_all(GlyphSet::DIGITS),
            Invalid,
            "the board has {glyphs}; write all its cells as 0 and 1, or none"
        );
        let is_choice = glyphs.count() == 2
            && (creatures == GlyphSet::NONE || creatures == glyphs && !self.has_blank_cells());
        if is_choice {
            let alive = self.likelier_creature();
            let empty = glyphs.without(alive);
            source.note(format_args!(
                "the picture has only {glyphs}, so {alive} is read as a creature and {empty} is empty; \
                 use `*` and `.` to say otherwise"
            ));
            return Ok(alive);
        }
        let empty = glyphs.without(creatures);
        if creatures.count() > 1 {
            source.note(format_args!("{creatures} are all read as creatures"));
        }
        if empty.count() > 1 {
            source.note(format_args!("{empty} are all read as empty cells"));
        }
        Ok(creatures)
    }

    /// The heavier of two symbols, unless both are for creatures and it is far the commoner.
    fn likelier_creature(&self) -> GlyphSet {
        let heavy = self.glyphs.heaviest();
        let light = self.glyphs.without(heavy);
        let count = |glyph: GlyphSet| -> usize {
            self.inked_rows().map(|row| row.places_of(glyph).count_ones()).sum()
        };
        if light.has_any(GlyphSet::CREATURES) && count(heavy) >= 2 * count(light) {
            light
        } else {
            heavy
        }
    }

    /// Whether some blanks stand where a cell should be, and not only between cells.
    fn has_blank_cells(&self) -> bool {
        let rows = self.inked_rows();
        let Some(first) = rows.clone().next() else { return true };
        let is_packed = rows.clone().all(PictureRow::is_packed);
        let is_regular =
            |row: &PictureRow| row.indent() == first.indent() && (is_packed || row.is_like(first));
        let has_blank_row = self
            .rows
            .iter()
            .any(|row| row.drawn.is_blank() && row.drawn.length() == first.length());
        has_blank_row || !rows.clone().all(is_regular) || !is_packed && !first.is_spaced()
    }
}
