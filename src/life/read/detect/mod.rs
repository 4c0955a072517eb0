//! The one place that decides which form the input has. docs/life.md lists these rules in order.

mod ahead;
mod numbers;
mod preamble;
mod titles;

use anyhow::Result;

use super::array::Array;
use super::header::Header;
use super::shape::{has_word, is_banner, is_remark, lone_digits, looks_drawn, pairs};
use super::source::Source;
use super::{Form, Reader, digits, drawn, rle, transcript};
use crate::Size;
use crate::life::command::Command;
use crate::life::geometry::SIDES;
use crate::text::{Line, is_comment, quote, words};
use ahead::{Stash, peek, peek_past_titles, row_width};
use preamble::Preamble;
use titles::{Likeness, likeness};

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
    if kind.is_some() {
        skip_titles(source)?;
    }
    let kind = loop {
        if let Some(kind) = kind {
            break kind;
        }
        kind = match source.next()? {
            Some(line) => above.examine(line, source)?,
            None => Some(above.without_rows(None)?),
        };
    };
    if let Some(line) = above.stray_header.filter(|_| kind == Kind::Rle) {
        return Err(line.error(rle::bad_header(line.text.trim())));
    }
    match kind {
        Kind::Picture | Kind::Cells => source.unread_all(above.held.lines),
        Kind::Life105 => {
            source.unread_all(above.held.lines);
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

/// Above a pattern whose form was named, only lines of plain words are skipped.
fn skip_titles(source: &mut Source<'_, '_>) -> Result<()> {
    while let Some(line) = source.next()? {
        let text = line.text.trim();
        if !text.starts_with(char::is_alphabetic)
            || !has_word(text)
            || text.contains('=')
            || rle::is_fragment(text)
        {
            source.unread(line);
            break;
        }
    }
    Ok(())
}

impl Preamble {
    /// The form, if this line decides it.
    fn examine(&mut self, line: Line, source: &mut Source<'_, '_>) -> Result<Option<Kind>> {
        let text = line.text.trim();
        let is_after_prose = std::mem::take(&mut self.is_after_prose);
        let is_free = self.reader.form.is_none() && source.array().is_none();
        let kind = if text.trim_matches([',', ';', '"', ' ', '\t']).is_empty() {
            if self.held.is_full() {
                Kind::Picture
            } else {
                if !(is_after_prose && line.text.is_empty()) {
                    self.held.push(line);
                }
                return Ok(None);
            }
        } else if let Some(kind) = signature(text).filter(|_| is_free) {
            kind
        } else if drawn::has_ink(&line.text) {
            self.banners += 1;
            let may_be_comment = text.starts_with('#') && self.has_tagged_comment;
            let may_be_banner = may_be_comment
                || is_banner(text)
                    && (text.starts_with('#') || self.drawing(text) != Kind::Life105);
            if may_be_banner
                && self.header.is_none()
                && self.banners <= MOST_BANNERS
                && !self.held.is_full()
            {
                self.held.push(line);
                return Ok(None);
            }
            self.drawing(text)
        } else if is_comment(text) && (self.has_tagged_comment || is_remark(text)) {
            self.skip_comment(line);
            return Ok(None);
        } else if let Some(size) = explicit_size(text).filter(|_| self.header.is_none()) {
            let Size { rows, cols } = size.map_err(|cause| line.error(cause))?;
            self.declare(&line, [rows.into(), cols.into()], true);
            return Ok(None);
        } else if transcript::round_of(text).is_some() && self.header.is_none() {
            let next = peek(source, 1)?;
            if !next.starts_with("  ") && next.starts_with(|c: char| c.is_ascii_digit()) {
                return self.skip_title(line).map(|()| None);
            }
            Kind::Transcript
        } else if let Some((array, header)) =
            Array::begin(&line).filter(|_| source.array().is_none() && !is_bracketed_row(text))
        {
            (self.header, self.held) = (self.header.or(header), Stash::default());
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
        } else {
            match self.examine_words(&line, is_free, source)? {
                Some(kind) => kind,
                None => return self.skip_title(line).map(|()| None),
            }
        };
        source.unread(line);
        Ok(Some(if self.reader.form == Some(Form::Coords) { Kind::Coordinates } else { kind }))
    }

    /// What is left is RLE without a header, a command, a row with a slip in it, or a title.
    fn examine_words(
        &mut self,
        line: &Line,
        is_free: bool,
        source: &mut Source<'_, '_>,
    ) -> Result<Option<Kind>> {
        let (text, command) = (line.text.trim(), Command::parse(&line.text).ok().flatten());
        // Only `Run 1` and `boo!` could also be titles, so nothing is awaited below the others.
        if command.is_some_and(|command| {
            self.header.is_some() || !matches!(command, Command::Run(_)) || text.len() <= 3
        }) {
            return self.without_rows(Some(line)).map(Some);
        } else if is_free
            && rle::is_data(text)
            && text.contains(|c: char| c == '$' || c.is_ascii_digit())
        {
            return Ok(Some(Kind::Rle));
        }
        let below = peek_past_titles(source)?;
        let has_row_below = row_width(&below).is_some() || pairs(&below).is_some();
        if is_free
            && (rle::is_data(text) && !has_row_below
                || rle::is_fragment(text) && rle::is_fragment(&below) && !has_row_below)
        {
            return Ok(Some(Kind::Rle));
        } else if command.is_some() && !has_row_below {
            return self.without_rows(Some(line)).map(Some);
        }
        Ok(match if source.array().is_some() { Likeness::Row } else { likeness(text, &below) } {
            Likeness::Title => None,
            Likeness::Doubtful => {
                source.note(format_args!(
                    "line {}: {} is read as a title, and not as a row",
                    line.number,
                    quote(text)
                ));
                None
            }
            // The form's own reader says what is wrong with the row.
            Likeness::Row if looks_drawn(text) => Some(self.drawing(text)),
            Likeness::Row
                if words(text).count() == 2 && text.contains(|c| ('2'..='9').contains(&c)) =>
            {
                Some(Kind::Coordinates)
            }
            Likeness::Row => Some(Kind::Digits),
        })
    }
}

/// The forms that announce themselves.
fn signature(text: &str) -> Option<Kind> {
    let start: String = text.chars().take(20).filter(|c| !c.is_whitespace()).collect();
    let starts_with = |signature: &str| start.to_ascii_lowercase().starts_with(signature);
    match text {
        _ if starts_with("[m2]") => Some(Kind::Macrocell),
        _ if starts_with("#life1.05") => Some(Kind::Life105),
        _ if starts_with("#life1.06") => Some(Kind::Life106),
        _ if rle::is_header(text) => Some(Kind::Rle),
        _ if crate::life::ours::names_an_event(text) => Some(Kind::Events),
        _ => None,
    }
}

/// `[0, 1, 0]` or `[3, 4]`, as a program prints a list a line.
fn is_bracketed_row(text: &str) -> bool {
    let is_one_list = text.starts_with(['[', '{'])
        && text.matches(['[', '{']).count() == 1
        && text.contains([']', '}']);
    // In MATLAB, semicolons part the rows of one list.
    let has_rows = text.trim_end_matches(';').contains(';') && text.contains([' ', ',']);
    is_one_list && !has_rows && (digits::parse(text).is_ok() || pairs(text).is_some())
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
