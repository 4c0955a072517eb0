//! The one place that decides which form the input has. docs/life.md lists these rules in order.

use anyhow::{Result, anyhow, bail};

use super::array::Array;
use super::bits::LONGEST_SIDE;
use super::header::Header;
use super::shape::{
    is_banner, is_remark, is_tagged, is_title, lone_digits, looks_drawn, numbers, pairs,
};
use super::source::Source;
use super::{Form, Reader, digits, events, picture, rle, transcript};
use crate::Size;
use crate::life::command::Command;
use crate::life::geometry::SIDES;
use crate::text::{Line, is_comment, quote, words};

/// More lines of one symbol than this are a picture, whatever follows.
const MOST_BANNERS: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Digits,
    Picture,
    Coordinates,
    Transcript,
    Events,
    Rle,
    Cells,
    Life105,
    Life106,
    Macrocell,
}

impl Kind {
    pub(super) fn is_pattern(self) -> bool {
        matches!(self, Kind::Rle | Kind::Cells | Kind::Life105 | Kind::Life106 | Kind::Macrocell)
    }
}

/// The form, and what stood above its first line.
pub(super) struct Survey {
    pub(super) kind: Kind,
    pub(super) header: Option<Header>,
    /// The line and value of a count of coordinates.
    pub(super) count: Option<(u64, i64)>,
    /// A title such as `x,y` stood above coordinates.
    pub(super) is_column_first: bool,
}

/// Reads up to the first line that belongs to a form, and leaves that line unread.
pub(super) fn survey(source: &mut Source<'_, '_>, reader: &Reader) -> Result<Survey> {
    let mut above = Preamble { reader: *reader, ..Preamble::default() };
    let mut kind = match reader.form {
        Some(Form::Rle) => Some(Kind::Rle),
        Some(Form::Cells) => Some(Kind::Cells),
        Some(Form::Life105) => Some(Kind::Life105),
        Some(Form::Life106) => Some(Kind::Life106),
        Some(Form::Mc) => Some(Kind::Macrocell),
        Some(Form::Board | Form::Coords) | None => None,
    };
    let kind = loop {
        if let Some(kind) = kind {
            break kind;
        }
        kind = match source.next()? {
            Some(line) => above.examine(line, source)?,
            None => Some(above.without_rows(None)?),
        };
    };
    match kind {
        Kind::Picture | Kind::Cells => source.unread_all(above.held),
        Kind::Life105 => {
            source.unread_all(above.held);
            source.unread_all(above.directives);
        }
        Kind::Rle | Kind::Life106 => source.unread_all(above.directives),
        _ => {}
    }
    Ok(Survey {
        kind,
        header: above.header,
        count: above.count,
        is_column_first: above.is_column_first,
    })
}

/// What has been seen so far.
#[derive(Default)]
struct Preamble {
    reader: Reader,
    header: Option<Header>,
    count: Option<(u64, i64)>,
    is_column_first: bool,
    /// Blank lines and banners, which are rows only if a picture follows.
    held: Vec<Line>,
    banners: usize,
    /// The last comment of each kind that gives a pattern's position or rule.
    directives: Vec<Line>,
    has_bang_comment: bool,
    has_tagged_comment: bool,
    first_title: Option<Line>,
    is_after_prose: bool,
}

impl Preamble {
    /// The form, if this line decides it.
    fn examine(&mut self, line: Line, source: &mut Source<'_, '_>) -> Result<Option<Kind>> {
        let text = line.text.trim();
        let is_after_prose = std::mem::take(&mut self.is_after_prose);
        let is_free = self.reader.form.is_none() && source.array().is_none();
        let kind = if text.trim_matches([',', ';', '"', ' ', '\t']).is_empty() {
            if !(is_after_prose && line.text.is_empty()) && self.held.len() <= LONGEST_SIDE {
                self.held.push(line);
            }
            return Ok(None);
        } else if let Some(kind) = signature(text).filter(|_| is_free) {
            kind
        } else if is_comment(text)
            && (self.has_tagged_comment || is_remark(text) && !picture::has_ink(text))
        {
            return self.skip_comment(line, source).map(|()| None);
        } else if picture::has_ink(&line.text) {
            self.banners += 1;
            if self.header.is_none() && is_banner(text) && self.banners <= MOST_BANNERS {
                self.held.push(line);
                return Ok(None);
            }
            self.drawing()
        } else if let Some(size) = explicit_size(text).filter(|_| self.header.is_none()) {
            let Size { rows, cols } = size.map_err(|cause| line.error(cause))?;
            self.declare(&line, [rows.into(), cols.into()], true);
            return Ok(None);
        } else if transcript::round_of(text).is_some() && self.header.is_none() {
            let next = peek(source, 1)?;
            if next.first().is_some_and(|next| {
                !next.starts_with("  ") && next.starts_with(|c: char| c.is_ascii_digit())
            }) {
                return self.skip_title(line).map(|()| None);
            }
            Kind::Transcript
        } else if let Some((array, header)) =
            Array::begin(&line).filter(|_| source.array().is_none() && !is_bracketed_row(text))
        {
            (self.header, self.held) = (self.header.or(header), Vec::new());
            source.enter(array);
            return Ok(None);
        } else if let Some(digits) = lone_digits(text) {
            match self.examine_number(&line, digits, source)? {
                Some(kind) => kind,
                None => return Ok(None),
            }
        } else if pairs(text).is_some() {
            return self.examine_pairs(line, source);
        } else if digits::parse(text).is_ok() {
            Kind::Digits
        } else if is_free && rle::is_data(text) {
            Kind::Rle
        } else if matches!(Command::parse(text), Ok(Some(_))) {
            self.without_rows(Some(&line))?
        } else if is_title(text) && source.array().is_none() {
            return self.skip_title(line).map(|()| None);
        } else if looks_drawn(text) {
            // The form's own reader says what is wrong with the row.
            self.drawing()
        } else if words(text).count() == 2 && text.contains(|c| ('2'..='9').contains(&c)) {
            Kind::Coordinates
        } else {
            Kind::Digits
        };
        source.unread(line);
        Ok(Some(if self.reader.form == Some(Form::Coords) { Kind::Coordinates } else { kind }))
    }

    fn declare(&mut self, line: &Line, sides: [i64; 2], is_explicit: bool) {
        self.header = Some(Header { line: line.number, sides, is_explicit });
        (self.held, self.banners) = (Vec::new(), 0);
    }

    fn skip_prose(&mut self) {
        self.is_after_prose = true;
        if self.banners == 0 {
            self.held.clear();
        }
    }

    fn skip_title(&mut self, line: Line) -> Result<()> {
        if matches!(line.text.trim(), "P4" | "P5" | "P6") {
            return Err(line.error("the input is an image; only text can be read"));
        }
        let names: Vec<String> = words(&line.text).take(3).map(str::to_ascii_lowercase).collect();
        self.is_column_first = matches!(&names[..], [a, b] if a == "x" && b == "y" || a.starts_with("col") && b.starts_with("row"));
        self.first_title.get_or_insert(line);
        self.skip_prose();
        Ok(())
    }

    fn skip_comment(&mut self, mut line: Line, source: &mut Source<'_, '_>) -> Result<()> {
        self.has_bang_comment |= line.text.starts_with('!');
        self.has_tagged_comment |= is_tagged(&line.text);
        if let Some(tag) = ["#CXRLE Pos", "#CXRLE", "#r ", "#R ", "#P"]
            .into_iter()
            .find(|tag| line.text.starts_with(tag))
        {
            self.directives.retain(|earlier| {
                !earlier.text.starts_with(tag) || tag == "#CXRLE" && earlier.text.contains("Pos")
            });
            self.directives.push(line);
        } else if line.text.trim_start().starts_with("/*") {
            let first = line.number;
            while !line.text.contains("*/") {
                line = source.next()?.ok_or_else(|| {
                    anyhow!("line {first}: the comment is never closed with `*/`")
                })?;
            }
        }
        self.skip_prose();
        Ok(())
    }

    /// The form of rows of symbols, which only the comments and the file's name tell apart.
    fn drawing(&self) -> Kind {
        match self.reader.form {
            Some(_) => Kind::Picture,
            None if self.header.is_some() => Kind::Picture,
            None if self.directives.iter().any(|line| line.text.starts_with("#P")) => Kind::Life105,
            None if self.has_bang_comment || self.reader.is_named_cells => Kind::Cells,
            None => Kind::Picture,
        }
    }

    /// The form of a board that ends, at a command or with the input, before any row decided it.
    fn without_rows(&mut self, command: Option<&Line>) -> Result<Kind> {
        let is_blank_board = self.held.len() > 1
            && self.held.iter().all(|line| line.text == self.held[0].text && line.text.len() > 1);
        match (self.header, &self.first_title) {
            _ if self.banners > 0 || is_blank_board && self.first_title.is_none() => {
                Ok(self.drawing())
            }
            (Some(header), _) if header.is_explicit => Ok(Kind::Coordinates),
            (Some(header), _) if header.sides == [0, 0] => Ok(Kind::Coordinates),
            (Some(_), _) if is_blank_board => Ok(Kind::Picture),
            (Some(header), _) => bail!(
                "line {}: a size or a count has no rows below it; for an empty board write `size {} {}`",
                header.line,
                header.sides[0],
                header.sides[1]
            ),
            (None, None) if self.has_bang_comment && self.reader.form.is_none() => Ok(Kind::Cells),
            (None, title) => {
                let expected = "rows of 0 and 1, a picture of * and ., ROW COL pairs, or a pattern such as RLE";
                match title.as_ref().or(command) {
                    Some(line) => Err(line.error(format!(
                        "found {} but no board; expected {expected}",
                        quote(line.text.trim())
                    ))),
                    None => bail!("the board is empty; expected {expected}, or use --random"),
                }
            }
        }
    }

    /// A lone number is a packed row, one or both sides of the size, a count, or a command.
    fn examine_number(
        &mut self,
        line: &Line,
        first: &str,
        source: &mut Source<'_, '_>,
    ) -> Result<Option<Kind>> {
        let value = |digits: &str| {
            digits
                .parse::<i64>()
                .ok()
                .filter(|_| digits.len() <= 9 && (digits == "0" || !digits.starts_with('0')))
        };
        let is_bits = |digits: &str| digits.bytes().all(|digit| digit <= b'1');
        let Some(number) = value(first) else { return Ok(Some(Kind::Digits)) };
        // Looking ahead would stall a dialogue after a board that is one declared row high.
        if self.header.is_some_and(|header| {
            is_bits(first)
                && header.sides.contains(&1)
                && header.sides.contains(&(first.len() as i64))
        }) {
            return Ok(Some(Kind::Digits));
        }
        let next = peek(source, 1)?.pop().unwrap_or_default();
        if pairs(&next).is_some()
            && self.count.is_none()
            && self.header.is_none_or(|header| header.is_explicit)
        {
            self.count = Some((line.number, number));
            return Ok(None);
        } else if self.header.is_some() {
            let is_row = is_bits(first) && self.header.is_some_and(|header| !header.is_explicit)
                || row_width(&next).is_some();
            return if is_row {
                Ok(Some(Kind::Digits))
            } else {
                self.without_rows(Some(line)).map(Some)
            };
        }
        let second = lone_digits(&next).unwrap_or("");
        let is_first_row = !second.is_empty() && is_bits(second) && second.len() as i64 == number;
        if let Some(other) = value(second).filter(|_| !is_first_row) {
            let third = peek(source, 2)?.get(1).cloned().unwrap_or_default();
            let is_sized = |(width, is_packed): (usize, bool)| {
                let fits = [number, other].contains(&(width as i64));
                if is_bits(second) {
                    !is_packed || fits && width != second.len()
                } else {
                    !is_packed || fits || width != second.len()
                }
            };
            if row_width(&third).is_some_and(is_sized) {
                self.declare(line, [number, other], false);
                while source.next()?.is_some_and(|line| line.text != next) {}
                return Ok(None);
            }
        }
        let is_like_next = second.len() == first.len() && (is_bits(first) || first.len() > 1);
        let is_header = row_width(&next).is_some_and(|(width, is_packed)| {
            !is_packed || width as i64 == number || !is_bits(first)
        });
        if is_like_next || is_bits(first) && !is_header {
            return Ok(Some(Kind::Digits));
        }
        self.declare(line, [number, number], false);
        Ok(None)
    }

    /// A pair is a size, the first coordinates, or a row of a grid that is two wide.
    fn examine_pairs(&mut self, first: Line, source: &mut Source<'_, '_>) -> Result<Option<Kind>> {
        let is_grid_row = |text: &str| !text.contains('(') && digits::parse(text).is_ok();
        let sides = numbers(&first.text, 2).and_then(|sides| <[i64; 2]>::try_from(sides).ok());
        let may_be_size =
            self.header.is_none() && self.count.is_none() && self.reader.form != Some(Form::Coords);
        let sides =
            sides.filter(|sides| may_be_size && (sides[0] > 1 || sides[1] > 1 || *sides == [1, 1]));
        if let Some(sides) = sides {
            let next = peek(source, 1)?.pop().unwrap_or_default();
            let is_sized = |(width, _): (usize, bool)| sides != [1, 1] || width == 1;
            let is_damaged = pairs(&next).is_none()
                && (looks_drawn(&next) || words(&next).count() > 2 && !Command::is_meant(&next));
            if pairs(&next).is_none() && row_width(&next).is_some_and(is_sized)
                || sides != [1, 1] && is_damaged
            {
                self.declare(&first, sides, false);
                return Ok(None);
            }
        }
        // Only a run of 0s and 1s can be a grid, and one larger number anywhere settles it.
        let size = sides.filter(|sides| sides.contains(&2) && !is_grid_row(&first.text));
        let height = size
            .or(self.header.map(|header| header.sides))
            .or(self.count.map(|(_, count)| [count, count]));
        let height = height.map(|sides| {
            if sides[1] == 2 { Some(sides[0]) } else { (sides[0] == 2).then_some(sides[1]) }
        });
        let (mut run, mut rows) = (vec![first], Vec::new());
        let mut is_grid = size.is_some() || is_grid_row(&run[0].text) && height != Some(None);
        if size.is_none() {
            rows.extend(pairs(&run[0].text));
        }
        let is_declared = self.header.is_some() || self.count.is_some();
        while is_grid
            && run.len() <= 4 * LONGEST_SIDE
            && !(is_declared && height == Some(Some(rows.len() as i64)))
        {
            let Some(line) = source.next()? else { break };
            let (pair, is_empty) = (pairs(&line.text), words(&line.text).next().is_none());
            is_grid = pair.is_none() || is_grid_row(&line.text);
            run.push(line);
            match pair {
                Some(pair) => rows.push(pair),
                None if is_empty => {}
                None => break,
            }
        }
        is_grid &= height.is_none_or(|height| height == Some(rows.len() as i64));
        let is_grid = self.reader.form.map_or(is_grid, |form| form == Form::Board);
        if is_grid {
            if let Some(sides) = size {
                self.declare(&run.remove(0), sides, false);
            } else if let Some((line, count)) = self.count.take() {
                self.header = Some(Header { line, sides: [count, count], is_explicit: false });
            }
            if self.reader.form.is_none()
                && rows.len() <= 4
                && (1..rows.len()).all(|at| !rows[..at].contains(&rows[at]))
            {
                source.note("the pairs of 0 and 1 are read as a grid; use --from coords if they are coordinates");
            }
        }
        source.unread_all(run);
        Ok(Some(if is_grid { Kind::Digits } else { Kind::Coordinates }))
    }
}

/// The forms that announce themselves.
fn signature(text: &str) -> Option<Kind> {
    let starts_with =
        |start: &str| text.get(..start.len()).is_some_and(|text| text.eq_ignore_ascii_case(start));
    match text {
        _ if starts_with("[M2]") => Some(Kind::Macrocell),
        _ if starts_with("#Life 1.05") => Some(Kind::Life105),
        _ if starts_with("#Life 1.06") => Some(Kind::Life106),
        _ if rle::is_header(text) => Some(Kind::Rle),
        _ if events::is_record(text) => Some(Kind::Events),
        _ => None,
    }
}

/// `[0, 1, 0]` or `[3, 4]`, as a program prints a list a line.
fn is_bracketed_row(text: &str) -> bool {
    let is_one_list = text.starts_with(['[', '{'])
        && text.matches(['[', '{']).count() == 1
        && text.contains([']', '}']);
    is_one_list && (digits::parse(text).is_ok() || pairs(text).is_some())
}

/// `size 5 7`, `size 20` or `5x7`.
fn explicit_size(text: &str) -> Option<Result<Size>> {
    match &words(text).take(5).collect::<Vec<&str>>()[..] {
        [keyword, sides @ ..] if keyword.eq_ignore_ascii_case("size") => {
            Size::from_words(sides, SIDES)
        }
        sides @ ([_] | [_, _, _]) if text.contains(['x', 'X', '×']) => {
            Size::from_words(sides, SIDES)
        }
        _ => None,
    }
}

/// The cells in a row of digits, and whether they are packed. A picture's row counts as spaced.
fn row_width(text: &str) -> Option<(usize, bool)> {
    match digits::parse(text) {
        Ok(row) => Some((row.cells.len, row.is_packed)),
        Err(_) if picture::has_ink(text) || text.trim_start().starts_with(['[', '{']) => {
            Some((text.len(), false))
        }
        Err(_) => None,
    }
}

/// The text of the next `count` lines that are not blank, comments or titles. All stay unread.
fn peek(source: &mut Source<'_, '_>, count: usize) -> Result<Vec<String>> {
    let (mut seen, mut texts) = (Vec::new(), Vec::new());
    while texts.len() < count && seen.len() <= LONGEST_SIDE {
        let Some(line) = source.next()? else { break };
        let text = line.text.as_str();
        let is_prose = words(text).next().is_none()
            || is_title(text) && !Command::is_meant(text) && !transcript::is_report(text);
        if row_width(text).is_some() || !is_prose {
            texts.push(line.text.clone());
        }
        seen.push(line);
    }
    source.unread_all(seen);
    Ok(texts)
}
