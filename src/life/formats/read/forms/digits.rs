//! Grids of 0 and 1, or of `true` and `false`.

use anyhow::{Error, Result};

use super::gaps::Gaps;
use crate::Size;
use crate::life::engine::cells::Store;
use crate::life::formats::read::bits::{Bits, board_of, check_even, check_sides};
use crate::life::formats::read::classify::{Classified, DigitRow, LineClass, stray_cell};
use crate::life::formats::read::header::{Header, SINGLE_NUMBERS};
use crate::life::formats::read::place::Found;
use crate::life::formats::read::source::{LineSource, Patience};
use crate::life::formats::read::tail::{Complete, Content};
use crate::life::rules::geometry::DEFAULT_SIZE;
use crate::support::error::{bail, reword};
use crate::support::text::{counted, quote, uncommented, words};

/// The rows so far.
struct DigitGrid<'a> {
    header: &'a Header,
    /// The size that `--size` or the answer gave.
    asked: Option<Size>,
    /// The columns of a table's heading.
    columns: Option<usize>,
    rows: Vec<LabelledRow>,
    /// The number of cells in all the rows.
    cells: u64,
    /// The first row as it was written, and its layout.
    first: Option<FirstRow>,
    has_zero: bool,
    /// A line that is laid out unlike the first.
    uneven: Option<u64>,
    /// The error for the first numbered row, should the numbers prove to be wrong cells.
    first_label: Option<Error>,
}

struct LabelledRow {
    line: u64,
    cells: Bits,
    /// The number before the cells, in a table whose rows are numbered.
    label: Option<i64>,
}

struct FirstRow {
    text: String,
    /// Nothing separates the digits, as in `0110`.
    is_packed: bool,
    margin: usize,
}

pub(in crate::life::formats::read) fn read(
    source: &mut LineSource<'_, '_>,
    header: &Header,
    columns: Option<usize>,
    asked: Option<Size>,
) -> Result<Found> {
    header.check()?;
    let mut grid = DigitGrid {
        header,
        asked,
        columns,
        rows: Vec::new(),
        cells: 0,
        first: None,
        has_zero: false,
        uneven: None,
        first_label: None,
    };
    let mut gaps = Gaps::default();
    let mut complete = None;
    while complete.is_none()
        && let Some(classified) = source.next()?
    {
        if source.ends_board(&classified) && grid.ends_at(&classified)? {
            // Lines such as `1`, `0`, `5`, `7` are no board of two cells and two commands.
            let is_tiny_column = header.is_empty() && grid.width() == 1 && grid.rows.len() <= 2;
            if is_tiny_column && is_in_list(&classified, source)? {
                return Err(classified.error(SINGLE_NUMBERS));
            }
            source.unread(classified);
            break;
        } else if classified.digit_row().is_some() {
            gaps.add_row(classified.line.number);
            grid.add(classified, source.is_in_array())?;
            complete = grid.whole_size();
        } else if classified.is_gap()
            || classified.may_be_comment()
            || classified.is_ruled_line(grid.width())
        {
            gaps.add_gap(&classified);
            source.skip_between_rows(&classified);
        } else {
            return Err(stray(&classified));
        }
    }
    if header.is_empty() {
        gaps.note_second_board(source);
    } else if complete.is_some() && header.figures.len() == 1 {
        note_row_or_count(&grid, source)?;
    }
    if complete.is_none() {
        source.leave_array()?;
    }
    let complete = complete.map(|size| Complete {
        reason: header.reason_for(size),
        content: Content::Digits { width: grid.width() },
        is_double_spaced: gaps.is_double_spaced(),
    });
    Ok(Found { complete, ..grid.finish(source)? })
}

/// Whether a number has another below it.
fn is_in_list(classified: &Classified, source: &mut LineSource<'_, '_>) -> Result<bool> {
    let is_number = |classified: &Classified| matches!(classified.class, LineClass::Number(_));
    Ok(is_number(classified) && source.peek(0, Patience::UnlessPiped)?.is_some_and(is_number))
}

/// Take a size of `3` and then four lines such as `100`. One of the four is a count of rounds, and
/// it could be the first or the last.
fn note_row_or_count(grid: &DigitGrid<'_>, source: &mut LineSource<'_, '_>) -> Result<()> {
    if !grid.is_packed() || !grid.rows[0].cells.get(0) || source.is_typed() {
        return Ok(());
    }
    let is_row =
        |below: &&Classified| below.digit_row().is_some_and(|row| row.cells.len == grid.width());
    if let Some(line) =
        source.peek(0, Patience::UnlessPiped)?.filter(is_row).map(|below| below.line.number)
    {
        let first = grid.rows[0].line;
        source.note_on(
            line,
            format!(
                "this is read as a count of rounds; if it is a row, line {first} may be that count"
            ),
        );
    }
    Ok(())
}

fn stray(classified: &Classified) -> Error {
    let text = classified.quoted();
    if classified.is_prose() {
        return classified.error(format!(
            "{text} is neither a row nor a command; a cell of this grid must be 0 or 1, \
             a comment begins with #, and a file holds one board"
        ));
    }
    let stray = quote(stray_cell(classified.text()));
    classified.error(format!("found {stray} in {text}; a cell of this grid must be 0 or 1"))
}

impl DigitGrid<'_> {
    fn width(&self) -> usize {
        self.rows.first().map_or(0, |row| row.cells.len)
    }

    fn is_packed(&self) -> bool {
        self.first.as_ref().is_some_and(|first| first.is_packed)
    }

    /// Some files break their lines anywhere, since `cin >>` does not mind. This is the size that
    /// the cells of such a file fill in reading order.
    fn flat_size(&self, stated: Option<Size>) -> Option<Size> {
        let is_filled = |size: &Size| size.area() == self.cells;
        if !self.header.is_empty() {
            return self
                .header
                .sizes()
                .into_iter()
                .find(is_filled)
                .filter(|_| !self.header.names(self.width()));
        }
        // 400 digits are a row of their own only on a board that is as wide.
        let has_room = |size: Size| u64::from(size.rows.max(size.cols)) >= DEFAULT_SIZE.area();
        let classroom = Some(DEFAULT_SIZE).filter(|_| !self.asked.is_some_and(has_room));
        let sizes = [self.asked, stated, classroom].into_iter().flatten();
        sizes.filter(|_| self.rows.len().min(self.width()) == 1).find(is_filled)
    }

    /// The header's size, once no more rows can follow.
    fn whole_size(&self) -> Option<Size> {
        match self.header.tallest_for(self.width()) {
            Some(size) => Some(size).filter(|size| size.rows as usize == self.rows.len()),
            None if self.header.is_empty() || self.first_label.is_some() => None,
            None => self.flat_size(None),
        }
    }

    /// Whether a command ends the board. A lone number could also be one more row.
    fn ends_at(&self, classified: &Classified) -> Result<bool> {
        let LineClass::Number(number) = &classified.class else { return Ok(!self.rows.is_empty()) };
        let (rows, cols) = (self.rows.len(), self.width());
        let is_sized = !self.header.is_empty();
        if rows == 0 {
            return Ok(false);
        } else if !self.is_packed() {
            // Where lines are not the header's rows, the last line may hold a single cell.
            let is_last_cell =
                is_sized && !self.header.names(cols) && number.row.is_some() && number.digits == 1;
            return Ok(!is_last_cell);
        } else if number.row.is_none() {
            // `10201` below `00100` is a row with a wrong digit.
            let is_mostly_bits =
                4 * classified.text().matches(['0', '1']).count() >= 3 * number.digits;
            let is_unfinished = rows != cols || is_sized;
            let is_damaged_row = number.digits == cols && is_mostly_bits && is_unfinished;
            return Ok(!is_damaged_row);
        } else if number.digits == cols || is_sized {
            return Ok(false);
        }
        let is_asked =
            self.asked.is_some_and(|size| (size.rows as usize, size.cols as usize) == (rows, cols));
        if rows == cols || is_asked || self.flat_size(None).is_some() {
            return Ok(true);
        }
        Err(classified.error(format!(
            "{} may be a cut-off row, with {} where the others have {cols}; \
             complete it, or write `run {}` to play that many rounds",
            classified.quoted(),
            counted(number.digits, "cell"),
            words(classified.text()).next().unwrap_or("N")
        )))
    }

    fn add(&mut self, classified: Classified, may_have_size_below: bool) -> Result<()> {
        let line = classified.line.number;
        let Some(row) = classified.digit_row() else { return Ok(()) };
        self.check_layout(&classified, row)?;
        if row.label.is_some() && self.first_label.is_none() {
            self.first_label = Some(stray(&classified));
        }
        let Some(DigitRow { cells, label, .. }) = classified.into_digit_row() else {
            return Ok(());
        };
        self.cells += cells.len as u64;
        let width = cells.len;
        self.rows.push(LabelledRow { line, cells, label });
        // One long row may fill a whole board.
        let is_flat =
            self.rows.len() == 1 && (may_have_size_below || self.flat_size(None).is_some());
        check_sides(self.rows.len(), if is_flat { 1 } else { width })
            .map_err(|cause| reword!(cause, "line {line}: {cause}"))
    }

    /// Watches for a spreadsheet that leaves cells blank, which would shift the others.
    fn check_layout(&mut self, classified: &Classified, row: &DigitRow) -> Result<()> {
        let layout = |text: &str| -> String {
            uncommented(text).trim_start_matches(' ').trim_end_matches([' ', '\t', ',', ';']).into()
        };
        let first = self.first.get_or_insert_with(|| FirstRow {
            text: classified.text().into(),
            is_packed: row.is_packed,
            margin: row.margin,
        });
        let is_shifted = row.margin != first.margin && row.label.is_none();
        if row.has_hole || is_shifted {
            let is_first = is_shifted && row.margin < first.margin;
            let (line, text) = if is_first {
                (self.rows[0].line, &*first.text)
            } else {
                (classified.line.number, classified.text())
            };
            bail!(
                Invalid,
                "line {line}: a cell in {} is left empty; write 0 or 1 in each",
                quote(text.trim())
            );
        }
        self.has_zero = self.has_zero || !row.is_all_ones();
        if !self.has_zero && layout(&first.text) != layout(classified.text()) {
            self.uneven.get_or_insert(classified.line.number);
        }
        Ok(())
    }

    /// Takes off a first column that counts the rows from 0 or 1, as a data frame writes it.
    fn remove_row_numbers(&mut self, source: &mut LineSource<'_, '_>) -> Result<()> {
        let number = |row: &LabelledRow| row.label.unwrap_or(row.cells.get(0).into());
        let start = self.rows.first().map_or(0, number);
        let counts_up = start <= 1 && (start..).zip(&self.rows).all(|(at, row)| number(row) == at);
        let labels = self.rows.iter().filter(|row| row.label.is_some()).count();
        let width =
            self.rows.last().map_or(0, |row| row.cells.len - usize::from(row.label.is_none()));
        let has_heading = self.columns == Some(width);
        if !counts_up || !has_heading && labels < 2 {
            return self.first_label.take().map_or(Ok(()), Err);
        }
        if !has_heading && labels < self.rows.len() {
            source.note("the first column is read as the numbers of the rows");
        }
        for row in self.rows.iter_mut().filter(|row| row.label.is_none()) {
            row.cells = (1..row.cells.len).map(|col| row.cells.get(col)).collect();
        }
        self.cells = self.rows.iter().map(|row| row.cells.len as u64).sum();
        Ok(())
    }

    fn finish(mut self, source: &mut LineSource<'_, '_>) -> Result<Found> {
        self.remove_row_numbers(source)?;
        if let Some(line) = self.uneven.filter(|_| !self.has_zero) {
            bail!(
                Invalid,
                "line {line}: the grid has gaps where its empty cells should be; write 0 in each"
            );
        }
        let is_padded = |first: &FirstRow| {
            first.text.starts_with([' ', '\t']) || first.text.ends_with([',', ';', '\t', ' '])
        };
        if !self.has_zero && self.header.is_empty() && self.first.as_ref().is_some_and(is_padded) {
            source.note("the rows hold only 1s, and the blanks beside them are not read as cells; write 0 for an empty cell");
        }
        let flat = self.flat_size(source.stated.size());
        let widths: Vec<(u64, usize)> =
            self.rows.iter().map(|row| (row.line, row.cells.len)).collect();
        let (rows, cols) = (self.rows.len(), self.width());
        let board = if let Some(size) = flat {
            if self.header.is_empty() {
                check_even(&widths)?;
            } else if rows.min(cols) > 1 && !self.header.is_column_first {
                source.note(format_args!("the lines are not as wide as the header says, so their cells fill {size} in reading order"));
            }
            let mut cells =
                self.rows.iter().flat_map(|row| (0..row.cells.len).map(|col| row.cells.get(col)));
            let next_row = || cells.by_ref().take(size.cols as usize).collect::<Bits>().words;
            board_of(std::iter::repeat_with(next_row), size)?
        } else {
            check_even(&widths)?;
            check_sides(rows, cols)?;
            let size = Size { rows: rows as u32, cols: cols as u32 };
            if !self.header.is_empty() && !self.header.sizes().contains(&size) {
                return Err(self.header.mismatch(rows, cols));
            }
            board_of(self.rows.into_iter().map(|row| row.cells.words), size)?
        };
        let size = board.size();
        for figure in self.header.spare_figures(size) {
            source.note(figure.skipped());
        }
        Ok(Found::grid(Store::Board(board), size))
    }
}
