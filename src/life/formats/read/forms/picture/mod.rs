//! Boards drawn with `*`, `X`, `█` and the like, on `.`, `-`, `_` or spaces.
//!
//! *Ink* is any symbol that is not a blank. A picture is *on spaces* if its empty cells are blanks,
//! and *walled* if its rows stand between bars, as in `| * |`.

mod decoration;
mod shape;
mod symbols;

use anyhow::{Error, Result};
use decoration::RowStyle;
use shape::Blanks;

use super::gaps::Gaps;
use crate::Size;
use crate::life::engine::cells::Store;
use crate::life::formats::glyph::{GlyphSet, USUAL};
use crate::life::formats::read::bits::{LONGEST_SIDE, board_of, check_sides};
use crate::life::formats::read::classify::{Classified, LineClass, Look, PictureRow, RowLayout};
use crate::life::formats::read::header::Header;
use crate::life::formats::read::place::Found;
use crate::life::formats::read::source::LineSource;
use crate::life::formats::read::tail::{Complete, Content};
use crate::support::error::{ensure, reword};
use crate::support::text::quote;

struct DrawnRow {
    line: u64,
    drawn: PictureRow,
}

/// The rows so far, with the blank lines among them.
#[derive(Default)]
pub(super) struct Picture {
    rows: Vec<DrawnRow>,
    /// The rows with a symbol in them.
    inked: usize,
    glyphs: GlyphSet,
    is_walled: bool,
    /// How many of the rows have already been checked for decoration.
    checked: usize,
    style: RowStyle,
}

/// What is known about a picture's size apart from its rows.
#[derive(Clone, Copy)]
pub(super) enum Sizing<'a> {
    Header(&'a Header),
    /// A flag gives it, or it does not matter.
    Elsewhere,
    Unknown,
}

pub(in crate::life::formats::read) fn read(
    source: &mut LineSource<'_, '_>,
    header: &Header,
    asked: Option<Size>,
) -> Result<Found> {
    header.check()?;
    let mut picture = Picture::default();
    let mut gaps = Gaps::default();
    let mut complete = None;
    while complete.is_none()
        && let Some(classified) = source.next()?
    {
        let line = classified.line.number;
        if classified.is_gap() {
            gaps.add_gap(&classified);
        }
        match picture.row_in(classified) {
            Ok(row) => {
                if !row.is_blank() {
                    gaps.add_row(line);
                }
                picture.add(line, row)?;
                complete = picture.whole_size(header, source);
            }
            Err(classified) if classified.is_gap() => source.skip(&classified),
            Err(classified) if source.ends_board(&classified) => {
                source.unread(*classified);
                break;
            }
            Err(classified) => {
                // Rows that have lost their ends have no last cell to tell that they are over.
                let is_tall_enough = |size: &Size| size.rows as usize <= picture.rows.len();
                complete = header
                    .sizes()
                    .into_iter()
                    .find(is_tall_enough)
                    .filter(|_| classified.is_prose());
                if complete.is_none() {
                    return Err(picture.stray(&classified));
                }
                source.unread(*classified);
            }
        }
    }
    if complete.is_none() {
        source.leave_array()?;
    }
    let mut stated = Header::default();
    stated.explicit =
        source.stated.size().filter(|&size| picture.may_have_size(size)).map(|size| (0, size));
    let sizing = match [header, &stated].into_iter().find(|header| !header.is_empty()) {
        Some(header) => Sizing::Header(header),
        None if asked.is_some() => Sizing::Elsewhere,
        None => Sizing::Unknown,
    };
    let (found, blanks) = picture.finish(source, sizing, Artist::Foreign)?;
    if header.is_empty() && blanks == Blanks::Gaps {
        gaps.note_second_board(source);
    }
    let complete = complete.and(found.own_size()).map(|size| Complete {
        reason: header.reason_for(size),
        content: Content::Picture { width: size.cols as usize },
        is_double_spaced: gaps.is_double_spaced(),
    });
    Ok(Found { complete, ..found })
}

/// Who drew a picture.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Artist {
    /// `life` did, so a character is a cell.
    Life,
    Foreign,
}

impl Picture {
    pub(super) fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub(super) fn has_no_creature(&self) -> bool {
        !self.glyphs.has_any(GlyphSet::CREATURES)
    }

    /// The row on a line, or else the line itself.
    pub(super) fn row_in(&self, classified: Classified) -> Result<PictureRow, Box<Classified>> {
        match classified.class {
            LineClass::Picture(row) | LineClass::Blank(row) => Ok(row),
            _ => self.row_of_digits(&classified).ok_or_else(|| Box::new(classified)),
        }
    }

    /// `111` is a row where 1 is the creature, and `000` where 0 is the empty cell.
    fn row_of_digits(&self, classified: &Classified) -> Option<PictureRow> {
        let row = classified.numbers_as_picture()?;
        let digit = Some(row.glyphs.among(GlyphSet::DIGITS)).filter(|digit| digit.count() == 1)?;
        let kind = if digit == GlyphSet::ONE { GlyphSet::CREATURES } else { GlyphSet::EMPTY };
        let is_in_use = self.glyphs.has_any(digit);
        let is_free = !self.glyphs.has_any(kind);
        let last = self.rows.iter().rev().take(2).find(|row| !row.drawn.is_blank());
        let is_as_wide = last.is_none_or(|last| last.drawn.ink_count() == row.ink_count());
        // A number that could be a count of rounds is a row only if it fits well.
        let is_row = match classified.is_command() {
            false => is_in_use || is_free,
            true if GlyphSet::ONE.has_all(self.glyphs) => digit == GlyphSet::ONE,
            true => is_as_wide && (is_in_use || is_free && row.ink_count() > 1),
        };
        is_row.then_some(row)
    }

    pub(super) fn add(&mut self, line: u64, drawn: PictureRow) -> Result<()> {
        if drawn.layout == RowLayout::Walled && !self.is_walled {
            self.enter_walls();
        }
        let is_border = self.is_walled
            && drawn.layout != RowLayout::Walled
            && (drawn.is_blank() || drawn.look == Look::Ruled);
        if is_border || drawn.is_blank() && self.rows.len() > 2 * LONGEST_SIDE {
            return Ok(());
        }
        self.inked += usize::from(!drawn.is_blank());
        // A spaced row is twice as long as its cells, and may be indented.
        let cols = if drawn.is_blank() && self.glyphs.has_any(GlyphSet::EMPTY) {
            0
        } else {
            drawn.length() / 3
        };
        // The top of a border is wider than its rows.
        let cells = if drawn.look == Look::Ruled { 0 } else { drawn.ink_count() };
        check_sides(self.inked, cols.max(cells))
            .map_err(|cause| reword!(cause, "line {line}: {cause}"))?;
        self.glyphs = self.glyphs.with(drawn.glyphs);
        self.style.learn(&drawn);
        self.rows.push(DrawnRow { line, drawn });
        Ok(())
    }

    /// What was ruled above the first walled row is the top of its border.
    fn enter_walls(&mut self) {
        if self.rows.iter().all(|row| row.drawn.is_blank() || row.drawn.look == Look::Ruled) {
            *self = Picture::default();
        }
        self.is_walled = true;
    }

    /// Drops the empty line that may stand between a title and its picture.
    pub(super) fn drop_gap(&mut self) {
        if self.rows.first().is_some_and(|row| row.drawn.length() == 0) {
            self.rows.remove(0);
        }
    }

    fn inked_rows(&self) -> impl DoubleEndedIterator<Item = &PictureRow> + Clone {
        self.rows.iter().map(|row| &row.drawn).filter(|row| !row.is_blank())
    }

    pub(super) fn stray(&self, classified: &Classified) -> Error {
        let start = self.rows.iter().find(|row| !row.drawn.is_blank());
        let start = start.map(|row| format!(", in the picture that begins on line {}", row.line));
        let text = classified.quoted();
        let start = start.unwrap_or_default();
        let is_stray = |c: char| {
            let glyph = GlyphSet::of_char(c);
            glyph == GlyphSet::STRAY && !"\t,;\"".contains(c)
                || GlyphSet::DIGITS.without(self.glyphs).has_any(glyph)
        };
        let stray = classified.text().matches(is_stray).next().map_or(text.clone(), quote);
        let advice = if classified.is_prose() {
            "; a comment begins with #, and a file holds one board"
        } else {
            ""
        };
        classified.error(format!("found {stray} in {text}{start}; {USUAL}{advice}"))
    }

    pub(super) fn finish(
        mut self,
        source: &mut LineSource<'_, '_>,
        sizing: Sizing<'_>,
        artist: Artist,
    ) -> Result<(Found, Blanks)> {
        self.drop_decoration(source);
        self.drop_lines_between_fields();
        self.check_labels()?;
        let alive = self.choose_creatures(source)?;
        let shape = self.shape(source, sizing, alive, artist)?;
        if let Sizing::Header(header) = sizing {
            for figure in header.spare_figures(shape.size) {
                source.note(figure.skipped());
            }
        }
        let rows = self.rows.into_iter().filter_map(|row| shape.creatures(&row.drawn, alive));
        Ok((Found::grid(Store::Board(board_of(rows, shape.size)?), shape.size), shape.blanks))
    }

    /// Where a spreadsheet writes an empty row as `,,,`, an empty line is none.
    fn drop_lines_between_fields(&mut self) {
        let has_fields = |row: &DrawnRow| row.drawn.layout == RowLayout::Fields;
        let has_empty_row = self.rows.iter().any(|row| row.drawn.is_blank() && has_fields(row));
        if has_empty_row && self.inked_rows().all(|row| row.layout == RowLayout::Fields) {
            self.rows.retain(has_fields);
        }
    }

    /// Numbered rows must follow each other, or one would be lost.
    fn check_labels(&self) -> Result<()> {
        for pair in self.rows.windows(2) {
            if let (Some(above), Some(label)) = (pair[0].drawn.label, pair[1].drawn.label) {
                let line = pair[1].line;
                ensure!(
                    above.abs_diff(label) == 1,
                    Invalid,
                    "line {line}: row {label} follows row {above}; give one board, with all its rows"
                );
            }
        }
        Ok(())
    }
}
