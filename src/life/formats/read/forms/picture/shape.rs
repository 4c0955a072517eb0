//! A picture's size, and what its blanks mean.

use anyhow::Result;

use super::{Artist, Picture, Sizing};
use crate::Size;
use crate::life::formats::glyph::GlyphSet;
use crate::life::formats::read::bits::{Bits, check_even, check_sides};
use crate::life::formats::read::classify::{PictureRow, RowLayout};
use crate::life::formats::read::header::Header;
use crate::life::formats::read::source::LineSource;
use crate::life::rules::geometry::DEFAULT_SIZE;
use crate::support::error::{error, reword};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::life::formats::read) enum Blanks {
    /// They only separate cells and rows.
    Gaps,
    /// They are empty cells, but a blank line is no row.
    Cells,
    /// They are empty cells, and a blank line is a row.
    CellsAndRows,
}

pub(super) struct PictureShape {
    pub(super) size: Size,
    pub(super) blanks: Blanks,
    /// A cell is two characters wide, as terminal programs draw them.
    is_doubled: bool,
}

impl PictureShape {
    /// The creatures of a line, unless it is no row.
    pub(super) fn creatures(&self, row: &PictureRow, alive: GlyphSet) -> Option<Vec<u64>> {
        if row.is_blank() && self.blanks != Blanks::CellsAndRows {
            return None;
        }
        let mut cells = row.places_of(alive);
        if self.blanks == Blanks::Gaps && row.ink_count() < row.ink_end() {
            cells = row.places().map(|at| cells.get(at)).collect();
        }
        if self.is_doubled {
            cells = (0..cells.len).step_by(2).map(|at| cells.get(at)).collect();
        }
        Some(cells.words)
    }
}

impl Picture {
    /// The length of the longest row without its trailing blanks.
    fn widest_ink(&self) -> usize {
        self.inked_rows().map(PictureRow::ink_end).max().unwrap_or(0)
    }

    /// The lines down to the last one with a symbol.
    fn inked_height(&self) -> usize {
        self.rows.iter().rposition(|row| !row.drawn.is_blank()).map_or(0, |last| last + 1)
    }

    /// Whether a size that is stated by name is needed and fits. Other pictures show their own.
    pub(super) fn may_have_size(&self, size: Size) -> bool {
        let is_on_spaces = self.glyphs.count() <= 1 && !self.glyphs.has_any(GlyphSet::EMPTY);
        let mut widths = self.inked_rows().map(PictureRow::ink_count);
        let is_ragged = widths.next().is_some_and(|first| widths.any(|width| width != first));
        (is_on_spaces || is_ragged && self.inked_rows().all(PictureRow::is_packed))
            && self.inked_height() <= size.rows as usize
            && self.widest_ink() <= size.cols as usize
    }

    /// The header's size, once no more rows can follow.
    pub(super) fn whole_size(
        &mut self,
        header: &Header,
        source: &mut LineSource<'_, '_>,
    ) -> Option<Size> {
        let last = &self.rows.last()?.drawn;
        if let Some(size) =
            header.tallest_for(last.ink_count()).filter(|size| size.rows as usize == self.inked)
        {
            let has_dropped = self.drop_decoration(source);
            let first = self.inked_rows().next()?;
            let is_full = |row: &PictureRow| {
                row.ink_count() == size.cols as usize
                    && (self.glyphs.has_any(GlyphSet::EMPTY) || row.is_like(first))
            };
            if has_dropped {
                return None;
            } else if self.inked_rows().all(is_full) {
                return Some(size);
            }
        }
        let is_as_tall = |size: &Size| size.rows as usize == self.rows.len();
        if self.glyphs.has_any(GlyphSet::EMPTY) || !header.sizes().iter().any(is_as_tall) {
            return None;
        }
        // While all rows look alike they may be solid rows of a picture whose first `.` is yet to come.
        let first = self.inked_rows().next()?;
        let is_on_spaces = !self.inked_rows().all(|row| row.is_like(first));
        let tallest = self.sizes_on_spaces(header).into_iter().max_by_key(|size| size.rows);
        tallest.filter(|size| is_on_spaces && is_as_tall(size))
    }

    pub(super) fn shape(
        &self,
        source: &mut LineSource<'_, '_>,
        sizing: Sizing<'_>,
        alive: GlyphSet,
        artist: Artist,
    ) -> Result<PictureShape> {
        let is_on_spaces = self.glyphs == alive;
        let is_doubled = !matches!(sizing, Sizing::Header(_)) && self.is_doubled(alive);
        let (mut size, blanks) = if is_on_spaces {
            (self.size_on_spaces(source, sizing, is_doubled)?, Blanks::CellsAndRows)
        } else {
            self.size_when_filled(source, sizing, alive)?
        };
        if is_doubled {
            source.note("each cell of the picture is taken to be two characters wide");
            size.cols /= if is_on_spaces { 1 } else { 2 };
        }
        if artist == Artist::Foreign && is_on_spaces && self.may_be_spaced() {
            source.note(
                "each space in the picture is read as an empty cell; \
                 if some only part the cells, draw the empty ones as `.`",
            );
        } else if matches!(sizing, Sizing::Unknown) && self.is_from_lexicon() {
            source.note(format_args!(
                "the picture is played on a board of {size}; --from cells plays it on the plane"
            ));
        }
        Ok(PictureShape { size, blanks, is_doubled })
    }

    /// Whether every block and every blank stands twice.
    fn is_doubled(&self, alive: GlyphSet) -> bool {
        // In binary this is 0101...01, the first cell of each pair.
        const EVEN_BITS: u64 = u64::MAX / 3;
        let is_paired =
            |cells: Bits| cells.words.iter().all(|word| (word ^ word >> 1) & EVEN_BITS == 0);
        let has_empty_cell = |row: &PictureRow| row.places_of(alive).count_ones() < row.length();
        GlyphSet::in_text("█▓▒░").has_all(self.glyphs)
            && self.inked_rows().all(|row| {
                row.layout != RowLayout::Fields
                    && is_paired(row.places_of(alive))
                    && is_paired(row.ink.clone())
            })
            && self.inked_rows().any(has_empty_cell)
    }

    /// Whether creatures stand only in every other column, and some side by side in those.
    fn may_be_spaced(&self) -> bool {
        let places = || self.inked_rows().flat_map(PictureRow::places);
        let parity = places().next().map(|at| at % 2);
        self.inked_rows().all(|row| row.layout != RowLayout::Fields)
            && places().all(|at| Some(at % 2) == parity)
            && self
                .inked_rows()
                .any(|row| row.places().zip(row.places().skip(1)).any(|(a, b)| b == a + 2))
    }

    /// The Life Lexicon indents its patterns, and leaves no margin of empty cells around them.
    fn is_from_lexicon(&self) -> bool {
        let rows = self.inked_rows();
        let is_alive = |row: &PictureRow| !row.is_lifeless();
        GlyphSet::in_text(".O*").has_all(self.glyphs)
            && self.glyphs.has_any(GlyphSet::EMPTY)
            && rows.clone().all(|row| row.indent() > 0 && row.is_packed() && row.label.is_none())
            && rows.clone().next().is_some_and(is_alive)
            && rows.clone().next_back().is_some_and(is_alive)
    }

    /// The size of a picture that has a symbol for empty cells.
    fn size_when_filled(
        &self,
        source: &mut LineSource<'_, '_>,
        sizing: Sizing<'_>,
        alive: GlyphSet,
    ) -> Result<(Size, Blanks)> {
        let rows = self.inked_rows();
        let first =
            rows.clone().next().ok_or_else(|| error!(Invalid, "the picture has no rows"))?;
        let widest = self.widest_ink();
        let has_blank_cells = rows.clone().all(|row| row.length() == widest)
            && !rows.clone().all(|row| row.is_like(first))
            && !rows.clone().all(PictureRow::is_spaced);
        let width = |row: &PictureRow| if has_blank_cells { row.length() } else { row.ink_count() };
        let inked = self.rows.iter().filter(|row| !row.drawn.is_blank());
        let widths: Vec<(u64, usize)> = inked.map(|row| (row.line, width(&row.drawn))).collect();
        let (rows, cols) = (widths.len(), width(first));
        let size = Size { rows: rows as u32, cols: cols as u32 };
        let outcome = check_even(&widths).and_then(|()| check_sides(rows, cols));
        match (sizing, outcome) {
            (Sizing::Header(header), outcome)
                if outcome.is_err() || !header.sizes().contains(&size) =>
            {
                let Some(size) = self.trimmed_size(header, alive) else {
                    return Err(outcome.err().unwrap_or_else(|| header.mismatch(rows, cols)));
                };
                source.note(format_args!(
                    "the rows are padded with empty cells to the header's {size}, and an empty line is a row"
                ));
                return Ok((size, Blanks::CellsAndRows));
            }
            (_, Err(cause)) if self.inked_rows().all(PictureRow::is_packed) => {
                return Err(reword!(
                    cause,
                    "{cause}; if it is a pattern whose rows may be short, give --from cells"
                ));
            }
            (_, outcome) => outcome?,
        }
        if has_blank_cells {
            source.note("the spaces in the picture are read as empty cells");
        } else if !first.is_packed() && !first.is_spaced() {
            source.note(
                "the gaps in the rows are closed up; if two boards stand side by side, give one",
            );
        }
        Ok((size, if has_blank_cells { Blanks::Cells } else { Blanks::Gaps }))
    }

    /// The header's size, if each row plainly stops at its last creature.
    fn trimmed_size(&self, header: &Header, alive: GlyphSet) -> Option<Size> {
        let is_trimmed = |row: &PictureRow| {
            row.ink_count() == row.ink_end() && row.places_of(alive).get(row.ink_end() - 1)
        };
        let first = self.inked_rows().next()?;
        let is_ragged =
            self.inked < self.inked_height() || !self.inked_rows().all(|row| row.is_like(first));
        let is_tall_enough = |size: &Size| size.rows as usize >= self.inked_height();
        let size = self.sizes_on_spaces(header).into_iter().find(is_tall_enough);
        size.filter(|_| is_ragged && self.inked_rows().all(is_trimmed))
    }

    /// The sizes that a header allows for rows that may be short, best first.
    fn sizes_on_spaces(&self, header: &Header) -> Vec<Size> {
        let mut sizes = header.sizes();
        if header.explicit.is_some() {
            sizes.truncate(1);
        }
        let widest = self.widest_ink();
        sizes.retain(|size| size.cols as usize >= widest);
        sizes
    }

    fn size_on_spaces(
        &self,
        source: &mut LineSource<'_, '_>,
        sizing: Sizing<'_>,
        is_doubled: bool,
    ) -> Result<Size> {
        let lengths: Vec<usize> = self.rows.iter().map(|row| row.drawn.length()).collect();
        let inked_height = self.inked_height();
        let width = lengths.first().copied().unwrap_or(0);
        // Blank lines at the end are rows only if they are as long as the others.
        let height = inked_height
            .max(lengths.iter().rposition(|&it| it == width).map_or(0, |last| last + 1));
        let is_even = width > 0 && lengths[..height].iter().all(|&length| length == width);
        if let Sizing::Header(header) = sizing {
            let mut sizes = self.sizes_on_spaces(header);
            sizes.retain(|size| size.rows as usize >= inked_height);
            let is_exact = |size: &&Size| {
                is_even && (size.rows as usize, size.cols as usize) == (height, width)
            };
            let size = sizes.iter().find(is_exact).or(sizes.first());
            return size.copied().ok_or_else(|| header.mismatch(inked_height, self.widest_ink()));
        }
        let longest = lengths[..inked_height].iter().copied().max().unwrap_or(0);
        let (rows, cols) = if is_even { (height, width) } else { (inked_height, longest) };
        let cols = if is_doubled { cols.div_ceil(2) } else { cols };
        check_sides(rows, cols)?;
        if is_even {
            return Ok(Size { rows: rows as u32, cols: cols as u32 });
        }
        let size = Size {
            rows: DEFAULT_SIZE.rows.max(rows as u32),
            cols: DEFAULT_SIZE.cols.max(cols as u32),
        };
        if matches!(sizing, Sizing::Unknown) {
            source.note(format_args!(
                "the picture's rows have lost their trailing blanks, so the board is taken to be {size}; \
                 give --size or a `size` line for another"
            ));
        }
        Ok(size)
    }
}
