//! What the blanks and the line ends of a grid mean.

use std::borrow::Cow;

use anyhow::{Error, Result};

use super::alphabet::Alphabet;
use super::bits::Bits;
use super::entry::{Entry, Kind};
use super::fit::Shown;
use super::model::commonest;
use super::row::Row;
use super::{Author, Parts};
use crate::Size;
use crate::life::rules::geometry::DEFAULT_SIZE;
use crate::support::error::{bail, ensure, error};
use crate::support::text::counted;

/// A row or a blank line.
pub(super) struct DrawnRow<'a> {
    pub(super) entry: &'a Entry,
    pub(super) row: Cow<'a, Row>,
    /// A comment or a ruled line directly above it.
    gap: Option<&'a Entry>,
}

impl<'a> DrawnRow<'a> {
    pub(super) fn of(entry: &'a Entry, gap: Option<&'a Entry>) -> Option<DrawnRow<'a>> {
        Some(DrawnRow { entry, row: Cow::Borrowed(entry.row.as_ref()?), gap })
    }

    pub(super) fn line(&self) -> u64 {
        self.entry.line.number
    }

    pub(super) fn is_drawn(&self) -> bool {
        self.entry.symbols().is_some()
    }
}

/// The lines of a grid, and their symbols.
pub(super) struct Drawing<'a> {
    pub(super) parts: &'a Parts<'a>,
    pub(super) rows: &'a [DrawnRow<'a>],
    pub(super) alphabet: &'a Alphabet,
}

impl Drawing<'_> {
    pub(super) fn shown(&self) -> Result<Shown> {
        // Where the user has named the creatures, a blank among other symbols is an empty cell too.
        if self.alphabet.is_named && self.drawn().any(|it| it.row.has_holes()) {
            return self.on_blanks();
        } else if !self.alphabet.empty.is_empty() {
            return self.filled();
        }
        // Rows of nothing but `1` that are all alike are a full grid, unless blanks stand beside them.
        let Some(first) = self.drawn().next() else { return self.on_blanks() };
        let is_alike = |it: &DrawnRow<'_>| {
            if it.is_drawn() {
                it.row.is_like(&first.row)
            } else {
                it.row.length != first.row.length
            }
        };
        if self.alphabet.alive != ['1'] || first.row.has_holes() || !self.rows.iter().all(is_alike)
        {
            return self.on_blanks();
        }
        let full = Size { rows: self.drawn().count() as u32, cols: first.row.count as u32 };
        let row = &first.row;
        let has_margin = row.indent > 0 || row.length > row.end() + usize::from(!row.is_packed());
        if !self.parts.header.is_empty() {
            let is_declared = self.parts.header.allows(|size| size.area() == full.area());
            return if is_declared { self.filled() } else { self.on_blanks() };
        }
        ensure!(
            !has_margin && row.is_regular(),
            Invalid,
            "line {}: the blanks beside the 1s may be empty cells, or a margin; write 0 in each cell, or remove them",
            first.line()
        );
        self.filled()
    }

    fn drawn(&self) -> impl Iterator<Item = &DrawnRow<'_>> + Clone {
        self.rows.iter().filter(|it| it.is_drawn())
    }

    fn down_to_last_symbol(&self) -> &[DrawnRow<'_>] {
        &self.rows[..self.rows.iter().rposition(DrawnRow::is_drawn).map_or(0, |last| last + 1)]
    }

    /// A grid that has a symbol in every cell.
    fn filled(&self) -> Result<Shown> {
        self.check_holes()?;
        let closed_up = |it: &DrawnRow<'_>| it.row.closed_up(&self.alphabet.alive);
        if let Some(size) = self.flat_size() {
            let cols = size.cols as usize;
            let mut rows = vec![Bits::default(); size.rows as usize];
            let mut before = 0;
            for it in self.drawn() {
                closed_up(it)
                    .places()
                    .map(|at| before + at)
                    .for_each(|at| rows[at / cols].set(at % cols));
                before += it.row.count;
            }
            return Ok(Shown { rows, cols, is_even: true });
        } else if self.has_short_rows() {
            let cols = self.drawn().map(|it| it.row.count).max().unwrap_or(0);
            return self.checked(self.down_to_last_symbol(), |_| true, closed_up, cols, false);
        }
        let rows: Vec<&Row> = self.drawn().map(|it| &*it.row).collect();
        let cols = commonest(&rows).map_or(0, |row| row.count);
        match self.drawn().enumerate().find(|(_, it)| it.row.count != cols) {
            Some((index, odd)) => Err(uneven(index, odd, cols)),
            None => self.checked(self.rows, |it| it.is_drawn(), closed_up, cols, true),
        }
    }

    /// Refuses blanks that could be cells, or could part two boards that stand side by side.
    fn check_holes(&self) -> Result<()> {
        let mut fields =
            self.drawn().filter(|it| it.row.separator.is_some() && it.row.label.is_none());
        let shifted = fields.next().and_then(|first| {
            let other = fields.find(|it| {
                it.row.indent != first.row.indent
                    || it.row.count == first.row.count && !it.row.is_like(&first.row)
            })?;
            Some(if other.row.indent < first.row.indent { first } else { other })
        });
        let Some(odd) = self.drawn().find(|it| it.row.has_holes()).or(shifted) else {
            return Ok(());
        };
        let text = odd.entry.quoted();
        Err(odd.entry.line.error(match odd.row.separator {
            Some(_) => format!("a cell in {text} is left empty; write a symbol in each"),
            None => format!(
                "a blank stands between some cells of {text} but not all; write a symbol in it if it \
                 is a cell, and keep one board if two stand side by side"
            ),
        }))
    }

    /// The size that the cells fill in reading order, if they are all on one line or each on its own.
    /// Other lines are rows, unless they are those of a bitmap.
    fn flat_size(&self) -> Option<Size> {
        let Parts { header, reader, stated, .. } = self.parts;
        let counts = || self.drawn().map(|it| it.row.count as u64);
        let is_flat =
            counts().count() == 1 || counts().all(|count| count == 1) || stated.is_bitmap();
        let area: u64 = counts().sum();
        let is_filled = |size: &Size| is_flat && size.area() == area;
        if !header.is_empty() {
            // A board that is one cell high or wide is in no need of this.
            let sizings = header.fitting(|size| {
                is_filled(&size) && (size.rows.min(size.cols) > 1 || stated.is_bitmap())
            });
            return sizings.first().map(|sizing| sizing.size);
        }
        // 400 digits are a row of their own only on a board that is as wide.
        let has_room = |size: Size| u64::from(size.rows.max(size.cols)) >= DEFAULT_SIZE.area();
        let classroom = Some(DEFAULT_SIZE).filter(|_| !reader.asked_size().is_some_and(has_room));
        [reader.asked_size(), classroom].into_iter().flatten().find(is_filled)
    }

    /// Whether the rows plainly stop at their last creature. Then a blank line is a row too, unless
    /// an empty row is drawn in another way.
    fn has_short_rows(&self) -> bool {
        let alive = &self.alphabet.alive;
        let (living, lifeless): (Vec<&Row>, Vec<&Row>) = self
            .drawn()
            .map(|it| &*it.row)
            .partition(|row| row.symbols().any(|symbol| alive.contains(&symbol)));
        let has_blank_line = self
            .down_to_last_symbol()
            .iter()
            .skip_while(|it| !it.is_drawn())
            .any(|it| !it.is_drawn());
        let is_ragged = living.windows(2).any(|pair| pair[0].count != pair[1].count)
            || lifeless.iter().any(|row| row.count == 1) && living.iter().any(|row| row.count > 2);
        is_ragged
            && living.iter().all(|row| row.ends_in(alive))
            && (!has_blank_line || lifeless.is_empty())
    }

    /// A picture whose empty cells are spaces or blank fields.
    fn on_blanks(&self) -> Result<Shown> {
        let in_place = |it: &DrawnRow<'_>| it.row.in_place(&self.alphabet.alive);
        let Some(first) = self.drawn().chain(self.rows).next() else {
            bail!(Invalid, "the picture has no rows")
        };
        if let Some(odd) = self.drawn().find(|it| it.row.is_walled != first.row.is_walled) {
            return Err(odd
                .entry
                .line
                .error("some rows stand between bars and some do not; give all of them bars"));
        }
        let length = first.row.length;
        let is_full_length = |it: &DrawnRow<'_>| it.row.length == length;
        let lines = self.down_to_last_symbol();
        // Where the rows are padded to one length, so is an empty row.
        let is_padded =
            self.drawn().any(|it| it.row.length > it.row.end() || it.row.separator.is_some());
        let is_even =
            self.drawn().all(is_full_length) && (is_padded || lines.iter().all(is_full_length));
        let size = Size {
            rows: self.rows.iter().filter(|it| is_full_length(it)).count() as u32,
            cols: length as u32,
        };
        if is_even && (self.parts.header.is_empty() || self.parts.header.allows(|it| it == size)) {
            return self.checked(self.rows, is_full_length, in_place, length, true);
        }
        let cols = self.drawn().map(|it| it.row.end()).max().unwrap_or(0);
        self.checked(lines, |_| true, in_place, cols, false)
    }

    /// The cells of those lines that are rows, if they are surely one board with a cell to a character.
    fn checked(
        &self,
        lines: &[DrawnRow<'_>],
        is_row: impl Fn(&DrawnRow<'_>) -> bool,
        cells: impl Fn(&DrawnRow<'_>) -> Bits,
        cols: usize,
        is_even: bool,
    ) -> Result<Shown> {
        let shown = Shown {
            rows: lines.iter().filter(|it| is_row(it)).map(cells).collect(),
            cols,
            is_even,
        };
        self.check_gaps(lines, is_row, &shown)?;
        self.check_cell_width(&shown)?;
        Ok(shown)
    }

    /// Refuses rows that may be those of two boards: those on both sides of a blank or ruled line,
    /// and equally many on both sides of a comment. A size that they fill shows that they are one.
    fn check_gaps(
        &self,
        lines: &[DrawnRow<'_>],
        is_row: impl Fn(&DrawnRow<'_>) -> bool,
        shown: &Shown,
    ) -> Result<()> {
        let (rows, cols) = (shown.rows.len(), shown.cols);
        let indices = (0..lines.len()).filter(|&index| is_row(&lines[index]));
        let below_gaps: Vec<(usize, usize)> = indices
            .enumerate()
            .skip(1)
            .filter(|&(_, index)| lines[index].gap.is_some() || !is_row(&lines[index - 1]))
            .collect();
        let is_parting = |&&(above, index): &&(usize, usize)| {
            let DrawnRow { row, gap, .. } = &lines[index];
            if is_row(&lines[index - 1]) && gap.is_some_and(Entry::has_comment_mark) {
                // A comment above the first row too makes the two the names of two boards.
                let has_name = self
                    .parts
                    .body
                    .iter()
                    .take_while(|it| it.kind != Kind::Data)
                    .last()
                    .is_some_and(Entry::has_comment_mark);
                return above > 1 && (rows.is_multiple_of(above) || has_name && rows - above > 1);
            }
            // A single row is no board. But where spaces are cells, an empty line may be a row.
            above.min(rows - above) > 1 || self.alphabet.empty.is_empty() && row.separator.is_none()
        };
        let is_double_spaced = below_gaps.len() + 1 == rows;
        let is_as_tall = |size: Size| size.rows as usize == rows && size.cols as usize >= cols;
        let is_declared = self.parts.reader.asked_size().is_some_and(is_as_tall)
            || self.parts.header.allows(is_as_tall);
        match below_gaps.iter().find(is_parting).filter(|_| !is_double_spaced && !is_declared) {
            Some(&(above, index)) => Err(lines[index].entry.line.error(format!(
                "a gap parts this row from the {} above it, so a second board may begin here; \
                 keep one board, or if all rows are one, remove the gap or give --size {rows}x{cols}",
                counted(above, "row")
            ))),
            None => Ok(()),
        }
    }

    /// Asks about a picture without a size in which every block stands twice, or a blank follows
    /// every creature. Terminal programs draw their cells two characters wide like that.
    fn check_cell_width(&self, shown: &Shown) -> Result<()> {
        let Parts { header, reader, author, .. } = self.parts;
        let Alphabet { alive, empty, .. } = self.alphabet;
        let places = || shown.rows.iter().flat_map(|row| row.places().map(move |at| (row, at)));
        let parity = places().next().map(|(_, at)| at % 2);
        let is_spaced = empty.is_empty()
            && places().all(|(_, at)| Some(at % 2) == parity)
            && places().any(|(row, at)| row.get(at + 2));
        let is_doubled = alive.iter().chain(empty).all(|&symbol| "█▓▒░".contains(symbol))
            && places().all(|(row, at)| row.get(at ^ 1))
            && (1..shown.rows.len() * shown.cols).contains(&places().count());
        let is_sure = *author == Author::Life
            || !header.is_empty()
            || reader.asked_size().is_some()
            || self.alphabet.alive == ['1']
                && shown.is_even
                && self.drawn().all(|it| it.row.count == shown.cols);
        match self.drawn().find(|it| it.row.separator.is_none()).filter(|_| (is_spaced || is_doubled) && !is_sure) {
            Some(first) => Err(first.entry.line.error(format!(
                "each cell of the picture may be one character wide, or two; give --size {} if it is one, \
                 and else draw it as one, with `.` for an empty cell",
                shown.size()
            ))),
            None => Ok(()),
        }
    }
}

fn uneven(index: usize, odd: &DrawnRow<'_>, usual: usize) -> Error {
    let advice = if index > 0 && odd.entry.may_be_rounds() {
        let rounds = odd.entry.numbers[0];
        format!(
            "complete it if it is a cut-off row, or write `run {rounds}` to play that many rounds"
        )
    } else {
        "a row may be short only if every row stops at its last creature".into()
    };
    let cells = counted(odd.row.count, "cell");
    error!(
        Invalid,
        "line {}: row {index} has {cells} where the others have {usual}; {advice}",
        odd.line()
    )
}
