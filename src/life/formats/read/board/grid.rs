//! Boards that show their cells, as 0 and 1 or as a picture. This finds the rows among the entries.

use std::ops::Range;

use anyhow::Result;

use super::alphabet::Alphabet;
use super::entry::{Entry, Kind};
use super::list::resembles_pair;
use super::model::Model;
use super::row::Row;
use super::shape::{Drawing, DrawnRow};
use super::{Attempt, Author, Candidate, Parts, Refusal, cropped, labels, stray_in};
use crate::Size;
use crate::life::rules::geometry::DEFAULT_SIZE;
use crate::support::error::bail;

struct Grid<'a, 'b> {
    parts: &'b Parts<'a>,
    body: &'a [Entry],
    model: Model<'a>,
}

pub(super) fn read<'a>(parts: &Parts<'a>) -> Attempt<'a> {
    let Some(model) = Model::of(parts.body) else {
        return blank_board(parts).map_err(|error| Refusal { explained: 1, error });
    };
    let grid = Grid { parts, body: parts.body, model };
    let Some(rows) = grid.rows() else { return Ok(Vec::new()) };
    grid.boards(rows).map_err(|error| Refusal { explained: grid.explained(), error })
}

/// An empty board may be drawn in nothing but blanks, if its lines are equally long.
fn blank_board<'a>(parts: &Parts<'a>) -> Result<Vec<Candidate<'a>>> {
    let rows: Vec<DrawnRow<'_>> =
        parts.body.iter().filter_map(|it| DrawnRow::of(it, None)).collect();
    let length = rows.first().map_or(0, |first| first.row.length);
    let is_even = rows.len() > 1 && length > 1 && rows.iter().all(|it| it.row.length == length);
    let size = Size { rows: rows.len() as u32, cols: length as u32 };
    let has_size = parts.header.is_empty() || parts.header.allows(|it| it == size);
    let is_alone = parts.body.iter().all(Entry::is_gap) && has_size;
    if !(is_even && is_alone || parts.author == Author::Life) {
        return Ok(Vec::new());
    }
    boards_of(&rows, &[], parts)
}

fn boards_of<'a>(
    rows: &[DrawnRow<'_>],
    tail: &'a [Entry],
    parts: &Parts<'_>,
) -> Result<Vec<Candidate<'a>>> {
    let alphabet = Alphabet::of(rows, parts.reader.alive)?;
    let shown = Drawing { parts, rows, alphabet: &alphabet }.shown()?;
    let is_pattern = cropped::is_pattern(&shown, rows, &alphabet, tail, parts);
    let mut boards = shown.boards(rows, is_pattern, parts)?;
    for board in &mut boards {
        board.tail = tail;
        board.alphabet = alphabet.clone();
    }
    Ok(boards)
}

impl<'a> Grid<'a, '_> {
    fn is_row(&self, index: usize) -> bool {
        self.body[index].symbols().is_some() && !self.model.is_decoration(self.body, index)
    }

    fn is_skipped(&self, index: usize) -> bool {
        self.body[index].is_gap() || self.model.is_decoration(self.body, index)
    }

    /// The entries from the first row up to the first one that can neither be a row nor stand between two.
    fn rows(&self) -> Option<Range<usize>> {
        let first = (0..self.body.len()).find(|&index| self.is_row(index))?;
        let after =
            (first..self.body.len()).find(|&index| !self.is_row(index) && !self.is_skipped(index));
        let rows = first..after.unwrap_or(self.body.len());
        // A lone `*` or ruled line below words is a footnote's mark or an underline.
        let is_lone = rows.clone().filter(|&index| self.is_row(index)).count() == 1;
        let is_mark = is_lone && (self.model.usual.count == 1 || self.body[first].is_ruled());
        let is_title = |entry: &Entry| entry.kind == Kind::Words && !self.model.resembles(entry);
        let is_below_words = self.body[..first].iter().any(is_title);
        Some(rows).filter(|_| !(is_mark && is_below_words && self.parts.header.is_empty()))
    }

    fn boards(&self, rows: Range<usize>) -> Result<Vec<Candidate<'a>>> {
        let Grid { parts, body, model } = self;
        let rows = rows.start..self.first_count_of_rounds(&rows)?.unwrap_or(rows.end);
        self.check_skipped(rows.end)?;
        self.check_ruled(rows.start)?;
        let mut drawn = self.drawn_rows(&rows);
        labels::check(&mut drawn, model, body)?;
        self.check_tail(rows.end, &drawn)?;
        let boards = boards_of(&drawn, &body[rows.end..], parts)?;
        boards.iter().try_for_each(|board| self.check_figures(board))?;
        Ok(boards)
    }

    /// The lines that fit a grid. A line of numbers that is as wide as the rows, and does not give
    /// their width, is likelier a damaged row than a header.
    fn explained(&self) -> usize {
        let Grid { parts, body, model } = self;
        let rows =
            (0..body.len()).filter(|&index| self.is_row(index) && !is_pair(&body[index])).count();
        let figures = parts.head.iter().filter(|entry| entry.may_be_figures());
        let gives_width = parts.header.allows(|size| size.cols as usize == model.usual.count);
        if !gives_width && figures.clone().any(|entry| model.is_as_wide(entry)) {
            return 0;
        }
        rows + figures.count()
    }

    /// The bare numbers at the end of the rows are more rows where they can be, and else commands.
    fn first_count_of_rounds(&self, rows: &Range<usize>) -> Result<Option<usize>> {
        let is_number = |index: &usize| self.body.get(*index).is_some_and(Entry::may_be_rounds);
        let last_sure = rows.clone().rfind(|index| self.is_row(*index) && !is_number(index));
        let start = last_sure.unwrap_or(rows.start) + 1;
        let above = (rows.start..start).filter(|&index| self.is_row(index)).count();
        for (height, index) in (above..).zip((start..=rows.end).filter(is_number)) {
            if !self.parts.stated.is_bitmap() && self.is_rounds(index, rows.start, height)? {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    /// Whether the number at `index` is a command. It has `height` rows above it, from `first` on.
    fn is_rounds(&self, index: usize, first: usize, height: usize) -> Result<bool> {
        let Grid { parts: Parts { header, reader, .. }, body, model } = self;
        let (number, width) = (&body[index], model.usual.count);
        let is_filled = |size: Size| is_filled(size, height, width);
        let has_more = |size: Size| size.cols as usize == width && size.rows as usize > height;
        let is_declared = header.allows(is_filled) && !header.allows(has_more);
        let is_square = height == width && width > 1;
        let is_usual =
            is_square || reader.asked_size().into_iter().chain([DEFAULT_SIZE]).any(is_filled);
        let is_whole = is_declared || header.is_empty() && is_usual && model.is_even;
        let is_column = header.is_empty() && model.usual.length == 1 && height <= 2;
        let is_rounds = match number.symbols().filter(|row| model.may_have(row)) {
            // If the first row could be a count of rounds too, then either may be.
            Some(row) if model.fits(row) => {
                is_declared && (width == 1 || !body[first].may_be_rounds())
            }
            // In a picture of 1s, the blanks beside a number are cells.
            Some(row) if model.symbols == ['1'] && row.length > row.count => is_declared,
            Some(row) if model.symbols == ['1'] && row.length == model.usual.length => is_declared,
            Some(_) => is_whole || !model.has_bare_digits(),
            None if is_whole => true,
            // `120` below `010` is a row with a slip in it, and a column of numbers is no board.
            None if model.has_bare_digits() && has_one_slip(number, width) || is_column => {
                return Err(model.stray(number));
            }
            None => true,
        };
        let mut below = body[index + 1..].iter().filter_map(Entry::symbols);
        if is_rounds && !is_declared && model.has_bare_digits() && below.any(|row| model.fits(row))
        {
            let text = number.quoted();
            return Err(number
                .line
                .error(format!("{text} is no row, but rows follow it; give one board")));
        }
        Ok(is_rounds)
    }

    /// No line above or among the rows is skipped if it could be one.
    fn check_skipped(&self, end: usize) -> Result<()> {
        let Grid { body, model, .. } = self;
        let is_in_doubt = |&(index, entry): &(usize, &Entry)| {
            let could_be_row = match entry.kind {
                Kind::Data => entry.symbols().is_none() && !model.is_heading(entry),
                Kind::Words | Kind::Comment => model.resembles(entry) && !self.parts.cut.has_array,
                Kind::Blank => false,
            };
            could_be_row && !model.is_decoration(body, index)
        };
        body[..end]
            .iter()
            .enumerate()
            .find(is_in_doubt)
            .map_or(Ok(()), |(_, entry)| Err(model.stray(entry)))
    }

    /// Two ruled lines that touch and are equally wide are no decoration. Above the first row they
    /// may be, unless they have two symbols, and share one with the rows.
    fn check_ruled(&self, first: usize) -> Result<()> {
        let Grid { body, model, .. } = self;
        let width = |index: usize| {
            let row = body[index].symbols().filter(|_| model.is_decoration(body, index))?;
            let is_in_doubt =
                index > first || row.symbols().count() > 1 && model.shares_symbol_with(row);
            Some(row.count).filter(|&count| count > 2 && is_in_doubt && !model.usual.is_walled)
        };
        let is_twin = |&index: &usize| width(index).is_some_and(|it| Some(it) == width(index - 1));
        let Some(second) = (1..body.len()).find(is_twin) else { return Ok(()) };
        Err(body[second - 1].line.error(format!(
            "{} and the next line look like rows, but do not fit line {}; correct or remove them",
            body[second - 1].quoted(),
            body[first].line.number
        )))
    }

    /// The rows, with the blank lines above and among them.
    fn drawn_rows(&self, rows: &Range<usize>) -> Vec<DrawnRow<'a>> {
        let Grid { parts, body, model } = self;
        let mut top = body[..rows.start]
            .iter()
            .rposition(|entry| entry.kind != Kind::Blank)
            .map_or(0, |at| at + 1);
        // An empty line directly below a title only sets it off.
        let is_below_title = top > 0 && !body[top - 1].line.text.is_empty();
        if is_below_title && body[top].line.text.is_empty() && parts.author != Author::Life {
            top += 1;
        }
        let mut drawn = Vec::new();
        let mut gap = None;
        for (index, entry) in body.iter().enumerate().take(rows.end).skip(top) {
            if self.is_row(index) || entry.kind == Kind::Blank && !model.usual.is_walled {
                drawn.extend(DrawnRow::of(entry, gap.take()));
            } else {
                gap = gap.or(Some(entry));
            }
        }
        drawn
    }

    /// Prose may follow the rows only if they are known to be complete.
    fn check_tail(&self, end: usize, drawn: &[DrawnRow<'_>]) -> Result<()> {
        let Grid { parts, body, model } = self;
        let height = drawn.iter().filter(|it| it.is_drawn()).count();
        // Where rows may be short, a blank line is one too. A pair in a damaged list would also be.
        let may_be_short = !model.is_even && !body[..end].iter().any(is_pair);
        let has_all_rows = |size: Size| {
            let is_tall_enough = (height..=drawn.len()).contains(&(size.rows as usize));
            is_filled(size, height, model.usual.count) || may_be_short && is_tall_enough
        };
        let is_array = parts.cut.has_array;
        let is_complete =
            is_array || parts.author == Author::Imitator || parts.header.allows(has_all_rows);
        let below = body[end..].iter().find(|entry| !entry.is_gap());
        let may_be_list = body[end - 1].numbers.len() == 2;
        let is_damaged =
            |entry: &Entry| model.resembles(entry) || may_be_list && resembles_pair(entry);
        let damaged = below.filter(|it| it.kind == Kind::Words && !is_array && is_damaged(it));
        let others =
            (end..body.len()).filter(|&index| !self.is_skipped(index)).map(|index| &body[index]);
        match damaged.or(stray_in(others, is_complete)) {
            Some(stray)
                if stray.kind == Kind::Data
                    && !stray.is_in_array
                    && (is_complete || stray.symbols().is_some()) =>
            {
                Err(stray.line.error(format!(
                    "found {} after the end of the board; give one board, and then only commands",
                    stray.quoted()
                )))
            }
            Some(stray) => Err(model.stray(stray)),
            None => Ok(()),
        }
    }

    /// No line of the header may be a row. Where rows may be short, any number in their digits may.
    fn check_figures(&self, board: &Candidate<'_>) -> Result<()> {
        let model = &self.model;
        let may_be_row = |entry: &&Entry| {
            let is_spare = board.spare.iter().any(|figure| figure.line == entry.line.number);
            let is_single = entry.numbers.len() == 1;
            let is_loose =
                board.has_short_rows && model.has_bare_digits() && (is_spare || is_single);
            entry.symbols().is_some_and(|row| model.fits(row) || is_loose && model.may_have(row))
        };
        let mut figures = self.parts.head.iter().filter(|entry| entry.may_be_figures());
        let Some(entry) = figures.find(may_be_row) else { return Ok(()) };
        bail!(
            Invalid,
            "line {}: {} may be a count of rounds, or a row that the header has no room for; \
             remove it and give -g, or correct the header",
            entry.line.number,
            entry.quoted()
        )
    }
}

/// Whether a line such as `1,11` is a row only in a picture whose separators are empty cells.
fn is_pair(entry: &Entry) -> bool {
    entry.numbers.len() == 2 && entry.symbols().is_some_and(Row::has_holes)
}

/// Whether a number is at least as wide as a row, and has only one digit that is no cell.
fn has_one_slip(number: &Entry, width: usize) -> bool {
    let text = number.text();
    text.len() >= width && text.matches(['0', '1']).count() + 1 >= text.len()
}

/// Whether rows of this height and width fill a board, as they are or as one line of cells.
fn is_filled(size: Size, height: usize, width: usize) -> bool {
    let is_flat = height.min(width) == 1 && size.area() == (height * width) as u64;
    is_flat || (size.rows as usize, size.cols as usize) == (height, width)
}
