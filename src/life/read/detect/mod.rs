//! The one place that decides which form the input has. docs/life.md lists these rules in order.

mod ahead;
mod numbers;
mod titles;

use anyhow::{Result, bail};

use super::array::Array;
use super::header::Header;
use super::shape::{has_word, is_banner, is_remark, is_tagged, lone_digits, looks_drawn, pairs};
use super::source::Source;
use super::{Form, Reader, digits, events, picture, rle, transcript};
use crate::Size;
use crate::life::command::Command;
use crate::life::geometry::SIDES;
use crate::text::{Line, is_comment, quote, words};
use ahead::{Stash, peek, peek_past_titles, row_width};
use titles::{Likeness, likeness};

/// More lines of one symbol than this are a picture, whatever follows.
const MOST_BANNERS: usize = 64;
const EXPECTED: &str =
    "rows of 0 and 1, a picture of * and ., ROW COL pairs, or a pattern such as RLE";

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

/// What has been seen so far.
#[derive(Default)]
struct Preamble {
    reader: Reader,
    header: Option<Header>,
    count: Option<(u64, i64)>,
    is_column_first: bool,
    /// Blank lines and banners, which are rows only if a picture follows.
    held: Stash,
    banners: usize,
    /// The last comment of each kind that gives a pattern's position or rule.
    directives: Vec<Line>,
    has_bang_comment: bool,
    has_tagged_comment: bool,
    first_title: Option<Line>,
    /// A title below the size header, which may be rows in symbols that we do not know.
    late_title: Option<Line>,
    /// A title that seems meant as the header of RLE.
    stray_header: Option<Line>,
    is_after_prose: bool,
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
        } else if picture::has_ink(&line.text) {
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

    fn declare(&mut self, line: &Line, sides: [i64; 2], is_explicit: bool) {
        self.header = Some(Header { line: line.number, sides, is_explicit });
        (self.held, self.banners) = (Stash::default(), 0);
    }

    fn skip_prose(&mut self) {
        self.is_after_prose = true;
        if self.banners == 0 {
            self.held = Stash::default();
        }
    }

    fn skip_title(&mut self, line: Line) -> Result<()> {
        if matches!(line.text.trim(), "P4" | "P5" | "P6") {
            return Err(line.error("the input is an image; only text can be read"));
        }
        let names: Vec<String> = words(&line.text).take(3).map(str::to_ascii_lowercase).collect();
        self.is_column_first = matches!(&names[..], [a, b] if a == "x" && b == "y" || a.starts_with("col") && b.starts_with("row"));
        let tight: String = line.text.to_ascii_lowercase().split_whitespace().collect();
        if tight.contains("rule=") || tight.contains("x=") && tight.contains("y=") {
            self.stray_header.get_or_insert(line.clone());
        }
        if self.header.is_some() { &mut self.late_title } else { &mut self.first_title }
            .get_or_insert(line);
        self.skip_prose();
        Ok(())
    }

    fn skip_comment(&mut self, line: Line) {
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
        }
        self.skip_prose();
    }

    /// The form of rows of symbols, which only the comments and the file's name tell apart.
    fn drawing(&self, row: &str) -> Kind {
        let is_spaced = row.contains([' ', '\t', ',', ';']);
        match self.reader.form {
            Some(_) => Kind::Picture,
            None if self.header.is_some() => Kind::Picture,
            None if self.directives.iter().any(|line| line.text.starts_with("#P")) => Kind::Life105,
            None if self.has_bang_comment && !is_spaced || self.reader.is_named_cells => {
                Kind::Cells
            }
            None => Kind::Picture,
        }
    }

    /// The form of a board that ends, at a command or with the input, before any row decided it.
    fn without_rows(&mut self, command: Option<&Line>) -> Result<Kind> {
        if let Some(line) = self.late_title.as_ref().filter(|_| self.banners == 0) {
            let text = quote(line.text.trim());
            return Err(
                line.error(format!("{text} is not a row, and no row follows; expected {EXPECTED}"))
            );
        }
        let held = &self.held.lines;
        let is_blank_board = held.len() > 1
            && held.iter().all(|line| line.text == held[0].text && line.text.len() > 1);
        match (self.header, &self.first_title) {
            _ if self.banners > 0 || is_blank_board && self.first_title.is_none() => {
                Ok(self.drawing(""))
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
            (None, title) => match title.as_ref().or(command) {
                Some(line) => Err(line.error(format!(
                    "found {} but no board; expected {EXPECTED}",
                    quote(line.text.trim())
                ))),
                None => bail!("the board is empty; expected {EXPECTED}, or use --random"),
            },
        }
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
        _ if events::is_record(text) => Some(Kind::Events),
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
