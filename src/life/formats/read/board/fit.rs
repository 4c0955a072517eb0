//! Puts the rows of a grid on a board of the size that they show, or that the header gives.

use std::collections::BTreeSet;

use anyhow::Result;

use super::bits::{Bits, board_of};
use super::cut::LONGEST_SIDE;
use super::header::Sizing;
use super::shape::DrawnRow;
use super::{Author, Candidate, Parts, SourceOfSize, cropped};
use crate::Size;
use crate::life::engine::cells::Store;
use crate::life::formats::read::reader::Form;
use crate::life::rules::geometry::DEFAULT_SIZE;
use crate::support::error::{bail, ensure};

/// The creatures of each row.
pub(super) struct Shown {
    pub(super) rows: Vec<Bits>,
    pub(super) cols: usize,
    /// The rows show every cell. Otherwise they stop at their last creature.
    pub(super) is_even: bool,
}

impl Shown {
    /// The size of the board if no header gives one.
    pub(super) fn size(&self) -> Size {
        let least = if self.is_even { Size::square(0) } else { DEFAULT_SIZE };
        Size {
            rows: least.rows.max(self.rows.len() as u32),
            cols: least.cols.max(self.cols as u32),
        }
    }

    /// A board for each size that the header allows.
    pub(super) fn boards<'a>(
        self,
        lines: &[DrawnRow<'_>],
        is_pattern: bool,
        parts: &Parts<'_>,
    ) -> Result<Vec<Candidate<'a>>> {
        let Parts { header, reader, .. } = parts;
        let first = lines.iter().find(|it| it.is_drawn()).map_or(0, DrawnRow::line);
        let (rows, cols) = (self.rows.len(), self.cols);
        if rows.max(cols) > LONGEST_SIDE {
            let line = lines.get(LONGEST_SIDE).map_or(first, DrawnRow::line);
            bail!(Limit, "line {line}: the board is past the limit of {LONGEST_SIDE} cells a side");
        }
        let holds = |size: Size| size.rows as usize >= rows && size.cols as usize >= cols;
        let mut sizings =
            header.fitting(|size| if self.is_even { size == self.size() } else { holds(size) });
        // `--size` wins over a size that is stated by name.
        let is_overridden =
            sizings.is_empty() && header.figures.is_empty() && reader.asked_size().is_some();
        if header.is_empty() || is_overridden {
            let source = if self.is_even { SourceOfSize::Rows } else { SourceOfSize::Elsewhere };
            let mut board =
                self.board(Sizing { size: self.size(), spare: Vec::new() }, source, first)?;
            if is_pattern {
                board.is_pattern = true;
                board.note = Some(cropped::NOTE.into());
            } else if self.is_even && parts.author == Author::Unknown && reader.form.is_none() {
                board.note = check_other_form(lines, board.size, parts)?;
            }
            return Ok(vec![board]);
        }
        // Rows that show their size leave no choice, though two pairs of figures may both give it.
        if self.is_even {
            sizings.truncate(1);
        }
        let sizing = sizings.first().ok_or_else(|| header.mismatch(rows, cols))?;
        if let Some([first, second]) =
            header.spare_pair(sizing).filter(|_| reader.asked_size().is_none())
        {
            return Err(header.error(format!(
                "`{}` and `{}` may be the size of a larger board, or a position on it; \
                 remove them, or give --size {} if they are neither",
                first.value, second.value, sizing.size
            )));
        }
        let board = |sizing: Sizing| {
            let source = SourceOfSize::Header(sizing.size);
            self.board(sizing, source, header.line())
        };
        sizings.into_iter().map(board).collect()
    }

    fn board<'a>(&self, sizing: Sizing, source: SourceOfSize, line: u64) -> Result<Candidate<'a>> {
        let cells = Store::Board(board_of(&self.rows, sizing.size)?);
        let board = Candidate::new(Form::Board, cells, sizing, source, line);
        Ok(Candidate { has_short_rows: !self.is_even, ..board })
    }
}

/// Asks about a grid without a header that is likelier something else. If it is spelt as `life`
/// writes its boards, it has to be read, so the doubt is returned as a note.
fn check_other_form(
    lines: &[DrawnRow<'_>],
    size: Size,
    parts: &Parts<'_>,
) -> Result<Option<String>> {
    let rows = || lines.iter().filter(|it| it.is_drawn());
    let Some(first) = rows().next() else { return Ok(None) };
    let pairs = rows().map(|it| &it.entry.numbers).filter(|numbers| numbers.len() == 2);
    let is_one_line =
        size.rows == 1 && size.cols > DEFAULT_SIZE.cols && parts.reader.asked_size().is_none();
    // Coordinates would not repeat.
    let doubt = if size.cols == 2 && BTreeSet::from_iter(pairs).len() == size.rows as usize {
        "the pairs of 0 and 1 may be a grid or coordinates; give --from board or --from coords"
            .into()
    } else if is_one_line {
        format!(
            "the {} cells may be one row or a whole board; give --size {size}, or the size that they fill",
            size.cols
        )
    } else {
        return Ok(None);
    };
    let is_as_we_write = |it: &DrawnRow<'_>| {
        let is_spaced = it.row.separator.is_none() && it.row.length + 1 == 2 * it.row.count;
        is_spaced && it.entry.text().bytes().all(|byte| b"01 ".contains(&byte))
    };
    ensure!(rows().all(is_as_we_write), Invalid, "line {}: {doubt}", first.line());
    Ok(Some(format!(
        "line {}: the lines are read as rows, as `life` writes them, but {doubt}",
        first.line()
    )))
}
