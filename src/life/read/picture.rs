//! Boards drawn with `*`, `X` and the like, on `.`, `-`, `_` or spaces.

use anyhow::Result;

use super::bits::{LONGEST_SIDE, board_of, check_even, check_sides};
use super::drawn::{DASH, DOT, FILLER, LIVE, Row, SEPARATOR, stray};
use super::header::Header;
use super::place::Found;
use super::shape::is_remark;
use super::source::Source;
use crate::Size;
use crate::life::cells::Store;
use crate::life::geometry::DEFAULT_SIZE;
use crate::text::Line;

/// The rows so far.
#[derive(Default)]
pub(super) struct Picture {
    rows: Vec<Row>,
    /// Rows that are not blank.
    inked: usize,
    symbols: u8,
    widest_ink: usize,
    /// The width of the first row with a filler.
    filled_width: Option<usize>,
}

pub(super) fn read(
    source: &mut Source<'_, '_>,
    header: Option<Header>,
    asked: Option<Size>,
) -> Result<Found> {
    let (mut picture, mut line) = (Picture::default(), Line::default());
    header.map(Header::size).transpose()?;
    while source.next_into(&mut line)? {
        if picture.add(&line)? {
            if let Some(header) = header.filter(|&header| picture.fills(header)) {
                source.expect_end(header.claim())?;
                break;
            }
        } else if source.ends_at(&line) {
            break;
        } else if !is_remark(&line.text) {
            return Err(stray(&line));
        }
    }
    picture.finish(source, header, asked)
}

impl Picture {
    /// Adds a line, and tells whether it was a row.
    pub(super) fn add(&mut self, line: &Line) -> Result<bool> {
        let Some(row) = Row::parse(line) else { return Ok(false) };
        let is_blank = row.symbols & (LIVE | FILLER) == 0;
        if row.symbols & FILLER != 0 {
            self.filled_width.get_or_insert(row.ink_count());
        }
        if is_blank && (self.filled_width.is_some() || self.rows.len() > 2 * LONGEST_SIDE) {
            return Ok(true);
        }
        // A spaced row is twice as long as its cells, and may be indented.
        let cols = if self.filled_width.is_some() {
            row.ink_count().max(row.ink.len / 3)
        } else {
            row.ink.len / 3
        };
        self.inked += usize::from(!is_blank);
        check_sides(self.inked, cols).map_err(|cause| line.error(cause))?;
        self.symbols |= row.symbols;
        self.widest_ink = self.widest_ink.max(row.ink_end());
        self.rows.push(row);
        Ok(true)
    }

    /// Drops the empty line that may stand between a title and its picture.
    pub(super) fn drop_gap(&mut self) {
        if self.rows.first().is_some_and(|row| row.ink.len == 0) {
            self.rows.remove(0);
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// The sizes that a header allows for a picture on spaces, best first.
    fn sizes_on_spaces(&self, header: Header) -> Result<Vec<Size>> {
        let mut sizes: Vec<Size> =
            header.orders()?.into_iter().take(if header.is_explicit { 1 } else { 2 }).collect();
        sizes.retain(|size| size.cols as usize >= self.widest_ink);
        Ok(sizes)
    }

    fn fills(&self, header: Header) -> bool {
        match self.filled_width {
            Some(width) => {
                matches!(header.size_for(width), Ok(Some(size)) if size.rows as usize == self.inked)
            }
            None => {
                let tallest = self
                    .sizes_on_spaces(header)
                    .unwrap_or_default()
                    .iter()
                    .map(|size| size.rows)
                    .max();
                // While all rows look alike they may be solid rows of a picture whose first `.` is yet to come.
                let mut inked = self.rows.iter().filter(|row| row.symbols & LIVE != 0);
                tallest == Some(self.rows.len() as u32)
                    && inked.next().is_some_and(|first| !inked.all(|row| row.is_like(first)))
            }
        }
    }

    pub(super) fn finish(
        mut self,
        source: &mut Source<'_, '_>,
        header: Option<Header>,
        asked: Option<Size>,
    ) -> Result<Found> {
        let mut mark = LIVE;
        let (size, has_blank_cells) = if self.filled_width.is_some() {
            self.rows.retain(|row| row.symbols & (LIVE | FILLER) != 0);
            if self.symbols & !SEPARATOR == FILLER | DOT | DASH {
                source.note("the picture has only `.` and `-`, so `.` is read as a creature");
                mark = DOT;
            }
            self.size_on_filler(source, header)?
        } else {
            (self.size_on_spaces(source, header, asked)?, true)
        };
        let board =
            board_of(self.rows.into_iter().map(|row| row.creatures(mark, has_blank_cells)), size);
        Ok(Found::grid(Store::Board(board), size))
    }

    /// The size, and whether blanks are cells too.
    fn size_on_filler(
        &self,
        source: &mut Source<'_, '_>,
        header: Option<Header>,
    ) -> Result<(Size, bool)> {
        let first = &self.rows[0];

        let has_blank_cells = self
            .rows
            .iter()
            .all(|row| row.ink.len == first.ink.len && row.ink.len == self.widest_ink)
            && !self.rows.iter().all(|row| row.is_like(first))
            && !self.rows.iter().all(Row::is_spaced);
        let width = |row: &Row| if has_blank_cells { row.ink.len } else { row.ink_count() };
        check_even(
            &self.rows.iter().map(|row| (row.line, width(row))).collect::<Vec<(u64, usize)>>(),
        )?;
        let (rows, cols) = (self.rows.len(), width(first));
        check_sides(rows, cols)?;
        let size = Size { rows: rows as u32, cols: cols as u32 };
        match header {
            Some(header) if !header.orders()?.contains(&size) => {
                return Err(header.mismatch(rows, cols));
            }
            _ if has_blank_cells => {
                source.note("the spaces in the picture are read as empty cells")
            }
            _ => {}
        }
        Ok((size, has_blank_cells))
    }

    fn size_on_spaces(
        &self,
        source: &mut Source<'_, '_>,
        header: Option<Header>,
        asked: Option<Size>,
    ) -> Result<Size> {
        let last =
            |test: &dyn Fn(&Row) -> bool| self.rows.iter().rposition(test).map_or(0, |at| at + 1);
        let (inked_rows, width) =
            (last(&|row| row.symbols & LIVE != 0), self.rows.first().map_or(0, |row| row.ink.len));
        // Blank lines at the end are rows only if they are as long as the others.
        let rows = inked_rows.max(last(&|row| row.ink.len == width));
        let is_even = width > 0 && self.rows[..rows].iter().all(|row| row.ink.len == width);
        if let Some(header) = header {
            let mut sizes = self.sizes_on_spaces(header)?;
            sizes.retain(|size| size.rows as usize >= inked_rows);
            let exact = sizes
                .iter()
                .find(|size| is_even && (size.rows as usize, size.cols as usize) == (rows, width));
            return exact
                .or(sizes.first())
                .copied()
                .ok_or_else(|| header.mismatch(inked_rows, self.widest_ink));
        }
        let longest = self.rows[..inked_rows].iter().map(|row| row.ink.len).max().unwrap_or(0);
        let (rows, cols) = if is_even { (rows, width) } else { (inked_rows, longest) };
        check_sides(rows, cols)?;
        let size = Size { rows: rows as u32, cols: cols as u32 };
        if is_even {
            return Ok(size);
        }
        let size =
            Size { rows: size.rows.max(DEFAULT_SIZE.rows), cols: size.cols.max(DEFAULT_SIZE.cols) };
        if asked.is_none() {
            source.note(format_args!(
                "the picture's rows have lost their trailing blanks, so the board is taken to be {size}; \
                 give --size or a `size` line for another"
            ));
        }
        Ok(size)
    }
}
