//! Boards that list their creatures, with a row and a column for each. This finds their size.

use anyhow::{Error, Result};

use super::entry::{Entry, Kind};
use super::header::{Figure, Header, Sizing};
use super::list::List;
use super::long_list::Pair;
use super::{Attempt, Author, Candidate, EXPECTED, Parts, Refusal, SourceOfSize, alive_advice};
use crate::Size;
use crate::life::engine::cells::{Canvas, Cells, Store, Strip};
use crate::life::formats::read::reader::{Axes, Form};
use crate::life::rules::geometry::{Cell, DEFAULT_SIZE, Window};
use crate::support::error::{bail, error, reword};
use crate::support::text::counted;

/// A list, and how to read its numbers.
struct Coordinates<'a, 'b> {
    parts: &'b Parts<'a>,
    list: List<'a>,
    /// `None` if neither the file nor the user has said.
    axes: Option<Axes>,
    /// The number of the first row and column.
    origin: i64,
}

/// One way to explain the figures above a list.
struct Explanation {
    size: Option<Size>,
    spare: Vec<Figure>,
}

impl From<Sizing> for Explanation {
    fn from(Sizing { size, spare }: Sizing) -> Explanation {
        Explanation { size: Some(size), spare }
    }
}

pub(super) fn read<'a>(parts: &Parts<'a>) -> Attempt<'a> {
    let Parts { header, head, body, cut, reader, stated, .. } = parts;
    let pairs = body.iter().filter_map(Pair::all_in).flatten().count()
        + cut.long_list.as_ref().map_or(0, |long| long.count);
    if parts.author == Author::Life || is_grid(parts) || has_creature_in_header(header, pairs) {
        return Ok(Vec::new());
    }
    let figures = head.iter().filter(|entry| entry.may_be_figures()).count()
        + usize::from(header.stated.is_some());
    let has_no_cells = body.iter().all(|entry| entry.kind != Kind::Data);
    let explained = if pairs > 0 || has_no_cells { figures + pairs } else { 0 };
    let refusal = |error: Error| Refusal { explained, error };
    // The line that is no pair counts against a list.
    let broken =
        |error: Error| Refusal { explained: explained - usize::from(explained > 1), error };
    let list = List::read(parts).map_err(broken)?;
    // Rows of digits below a size are no counts of rounds, even if something is wrong with them.
    let has_one = |entry: &&Entry| entry.symbols().is_some_and(|row| row.count_of('1') > 0);
    if list.count() <= 1 && list.tail.iter().filter(has_one).count() > list.count() {
        return Ok(Vec::new());
    }
    let origin = reader.origin.unwrap_or(0).into();
    let coordinates = Coordinates { parts, list, axes: reader.axes.or(stated.axes()), origin };
    coordinates.check_empty().map_err(refusal)?;
    let mut boards = Vec::new();
    let mut misfit = None;
    for explanation in coordinates.explanations().map_err(refusal)? {
        let size = explanation.size.unwrap_or(DEFAULT_SIZE);
        match coordinates.board(explanation) {
            Ok(board) => boards.push(board),
            Err(error) => {
                let explained = explained.saturating_sub(coordinates.far_off(size)).max(1);
                // A pair on its own line is a header only if it is a size that holds the list.
                if misfit.is_none() && boards.is_empty() && header.own_pair().is_some() {
                    return Err(Refusal { explained, error });
                }
                misfit = misfit.or(Some(Refusal { explained, error }));
            }
        }
    }
    misfit.filter(|_| boards.is_empty()).map_or(Ok(boards), Err)
}

/// Lines of two digits, 0 or 1, are a grid that is two wide, unless something says otherwise.
fn is_grid(parts: &Parts<'_>) -> bool {
    let pairs: Vec<&Entry> = parts.body.iter().filter(|entry| entry.numbers.len() == 2).collect();
    let is_row =
        |entry: &&Entry| entry.row.is_some() && entry.numbers.iter().all(|it| (0..=1).contains(it));
    // Coordinates would not repeat.
    let repeats = || {
        (1..pairs.len())
            .any(|at| pairs[..at].iter().any(|above| above.numbers == pairs[at].numbers))
    };
    let has_other_width = parts.reader.asked_size().is_some_and(|size| size.cols != 2);
    let is_unmarked = !has_other_width
        && parts.header.is_empty()
        && parts.reader.axes.or(parts.stated.axes()).is_none();
    let is_named = parts.reader.form == Some(Form::Coords);
    !pairs.is_empty() && pairs.iter().all(is_row) && !is_named && (is_unmarked || repeats())
}

/// Whether some of the figures must be a creature: the size is stated, or a count includes them.
fn has_creature_in_header(header: &Header, pairs: usize) -> bool {
    let shares_line = header.figures.windows(2).any(|pair| pair[0].line == pair[1].line);
    let is_counted = match header.figures[..] {
        [.., count, _, _] => {
            header.own_pair() == Some(header.figures.len() - 2) && count.value == pairs as i64 + 1
        }
        _ => false,
    };
    shares_line && header.stated.is_some() || is_counted
}

impl<'a> Coordinates<'a, '_> {
    /// A list without pairs is an empty board only below a size that says what it is.
    fn check_empty(&self) -> Result<()> {
        let Parts { header, body, .. } = self.parts;
        if self.list.count() > 0 || self.list.has_end_mark() && header.figures.is_empty() {
            return Ok(());
        }
        let is_below =
            |entry: &&Entry| entry.kind == Kind::Words && entry.line.number > header.line();
        if let Some(words) = body.iter().find(is_below) {
            let (text, advice) = (words.quoted(), alive_advice(words));
            let cause =
                format!("{text} is not a row, and no row follows; expected {EXPECTED}{advice}");
            return Err(words.line.error(cause));
        }
        let cause = match header.figures[..] {
            [] if header.stated.is_some() => return Ok(()),
            [] => bail!(Invalid, "found no coordinates; write ROW COL for each creature"),
            [rows @ cols] | [rows, cols] => format!(
                "a size or a count has no rows below it; for an empty board write `size {} {}`",
                rows.value, cols.value
            ),
            _ => "found only a few numbers; a row has 0 and 1, and a creature is ROW COL".into(),
        };
        Err(header.error(cause))
    }

    /// Each way to explain the figures. The size as it is written comes first.
    fn explanations(&self) -> Result<Vec<Explanation>> {
        let Parts { header, stated, reader, .. } = self.parts;
        let is_width_first = stated.side_order().unwrap_or(self.axes == Some(Axes::Xy));
        let sizes_in = |figures: &[Figure]| {
            let header = Header { figures: figures.into(), is_width_first, ..*header };
            header.first_size()?;
            anyhow::Ok(Vec::from_iter(header.sizings().into_iter().map(Explanation::from)))
        };
        let is_count = |figure: &Figure| figure.value == self.list.count() as i64;
        let is_asked =
            |side: &Figure| reader.asked_size() == u32::try_from(side.value).ok().map(Size::square);
        let figures = &header.figures[..];
        let mut explanations = match (figures, header.stated) {
            ([], None) => vec![Explanation { size: None, spare: Vec::new() }],
            ([count], None) if is_count(count) => {
                vec![Explanation { size: None, spare: Vec::new() }]
            }
            ([side], None) if is_asked(side) => sizes_in(figures)?,
            ([count], _) if !is_count(count) => bail!(
                Invalid,
                "line {}: the count says {} but the list has {}; correct it, or give --size {} if it is the size",
                count.line,
                counted(count.value, "creature"),
                self.list.count(),
                count.value
            ),
            // Beside a count, a number may also be a side, or a count of rounds.
            (&[other, count] | &[count, other], None) if is_count(&count) => {
                let mut all = sizes_in(figures)?;
                all.extend(sizes_in(&[other]).unwrap_or_default());
                all.extend(
                    (other.line != count.line && other.value != count.value)
                        .then(|| Explanation { size: None, spare: vec![other] }),
                );
                all
            }
            ([rest @ .., above, count], None)
                if is_count(count) && above.value != count.value && header.own_pair().is_none() =>
            {
                sizes_in(&[rest, &[*above]].concat())?
            }
            _ => sizes_in(figures)?,
        };
        explanations.iter_mut().for_each(|it| it.spare.retain(|figure| !is_count(figure)));
        Ok(explanations)
    }

    fn board(&self, Explanation { size: written, spare }: Explanation) -> Result<Candidate<'a>> {
        let Parts { header, reader, .. } = self.parts;
        let fits = |size: Size| self.fits(size, self.origin);
        // Where `x` comes first, either figure may be the width, and the pairs decide.
        let may_turn =
            self.axes == Some(Axes::Xy) && header.stated.is_none_or(|it| !it.has_named_sides);
        let own = written.map(|size| {
            if may_turn && !fits(size) && fits(size.transposed()) {
                size.transposed()
            } else {
                size
            }
        });
        let size = reader.asked_size().or(own).unwrap_or(DEFAULT_SIZE);
        // Figures that do not hold the creatures are no size, unless `--size` says that they are.
        let doubted = own.filter(|&own| header.stated.is_none() && own.transposed() != size);
        if let Some(small) = [Some(size), doubted].into_iter().flatten().find(|&size| !fits(size)) {
            return Err(self.misfit(small));
        }
        let first = self.list.pairs.first();
        let line =
            first.filter(|_| header.figures.is_empty()).map_or(header.line(), |first| first.line);
        let source = own.map_or(SourceOfSize::Elsewhere, SourceOfSize::Header);
        let board =
            Candidate::new(Form::Coords, self.cells(size)?, Sizing { size, spare }, source, line);
        Ok(Candidate { tail: self.list.tail, first_pair: first.map(|pair| pair.numbers), ..board })
    }

    /// The row and the column of a pair, as it counts them.
    fn place(&self, [first, second]: [i64; 2]) -> Cell {
        match self.axes.unwrap_or_default() {
            Axes::RowCol => Cell { row: first, col: second },
            Axes::Xy => Cell { row: second, col: first },
        }
    }

    fn is_on(&self, pair: Pair, size: Size, origin: i64) -> bool {
        Window::at(Cell { row: origin, col: origin }, size).contains(self.place(pair.numbers))
    }

    fn fits(&self, size: Size, origin: i64) -> bool {
        self.list.all().all(|pair| self.is_on(pair, size, origin))
    }

    /// How many pairs lie beyond a board, even if it counts from 1.
    fn far_off(&self, size: Size) -> usize {
        let is_beyond = |cell: &Cell| cell.row > size.rows.into() || cell.col > size.cols.into();
        self.list.all().map(|pair| self.place(pair.numbers)).filter(is_beyond).count()
    }

    fn cells(&self, size: Size) -> Result<Store> {
        let mut canvas = Canvas::new(Some(size));
        let shift = Cell { row: -self.origin, col: -self.origin };
        for pair in &self.list.pairs {
            canvas.add(self.place(pair.numbers).plus(shift), 1)?;
        }
        let mut add = |strip: Strip| match self.axes.unwrap_or_default() {
            Axes::RowCol => canvas.add(strip.start().plus(shift), strip.bits),
            Axes::Xy => strip
                .cells()
                .try_for_each(|it| canvas.add(self.place([it.row, it.col]).plus(shift), 1)),
        };
        self.list.long.iter().try_for_each(|long| long.cells.strips(Window::PLANE, &mut add))?;
        Ok(canvas.finish())
    }

    fn misfit(&self, size: Size) -> Error {
        let off = |pair: Pair| {
            let Cell { row, col } = self.place(pair.numbers);
            Some((pair, size.check_place(row, col, self.origin).err()?))
        };
        let Some((pair, cause)) = self.list.all().filter_map(off).min_by_key(|(pair, _)| pair.line)
        else {
            return error!(Invalid, "a creature is off the {size} board");
        };
        let [first, second] = pair.numbers;
        let turned = size.transposed();
        let is_negative = self.list.all().flat_map(|pair| pair.numbers).any(|number| number < 0);
        let advice = match first.min(second) {
            _ if is_negative && self.parts.cut.has_array => "shift them all onto the board".into(),
            _ if is_negative => {
                "shift them all onto the board, or give --from life106 for x and y on the plane"
                    .into()
            }
            0 if self.origin == 1 => "give --origin 0 if the coordinates count from 0".into(),
            _ if self.list.count() == 1 && self.parts.header.is_empty() => {
                format!(
                    "give --size for a larger board, or write `size {first} {second}` if this is the size"
                )
            }
            _ if self.fits(size, 1) => {
                "give --origin 1 if the coordinates count from 1, or else a larger --size".into()
            }
            _ if self.axes.is_none() && (self.fits(turned, 0) || self.fits(turned, 1)) => {
                format!("give --axes xy if the column comes first, or else --size {turned}")
            }
            _ => "give --size for a larger board".into(),
        };
        reword!(cause, "line {}: {cause}; {advice}", pair.line)
    }
}
