//! The preamble is all that stands above the first line of a form: titles, comments, a header, and
//! lines that may yet turn out to be a picture.

use anyhow::{Error, Result};

use super::choice::{ChosenForm, FormKind};
use super::skipped::Skipped;
use crate::life::formats::read::classify::{Classified, Directive, LineClass, Look, PictureRow};
use crate::life::formats::read::header::{Header, MOST_FIGURES};
use crate::life::formats::read::reader::Reader;
use crate::life::formats::read::source::{Kept, LineSource};
use crate::life::formats::transcript::{NO_FRAME, Sentence};
use crate::support::error::bail;
use crate::support::text::{Line, quote};

const EXPECTED: &str =
    "rows of 0 and 1, a picture of * and ., ROW COL pairs, or a pattern such as RLE";
/// A chosen bound on the lines of decoration or chat that are looked past to see what follows.
pub(super) const LONGEST_BANNER: usize = 16;
/// An RLE header may follow a sketch of its pattern. A picture that is taller than this chosen
/// bound is taken as the board, without looking for such a header.
const LONGEST_SKETCH: usize = 200;

pub(super) struct Opening {
    pub(super) reader: Reader,
    pub(super) header: Header,
    /// Blank lines and rows, which are a picture unless something else follows.
    held: Kept,
    /// How many of them are rows of symbols.
    rows: usize,
    /// The index in `held` of the last row.
    last_row: Option<usize>,
    /// The index in `held` of the first row that cannot be a comment or a ruled line.
    first_sure_row: Option<usize>,
    /// The last directive of each kind.
    directives: Vec<Classified>,
    /// The line of the first `!` comment.
    bang_comment: Option<u64>,
    skipped: Skipped,
}

impl Opening {
    pub(super) fn new(reader: &Reader) -> Opening {
        Opening {
            reader: *reader,
            header: Header::default(),
            held: Kept::default(),
            rows: 0,
            last_row: None,
            first_sure_row: None,
            directives: Vec::new(),
            bang_comment: None,
            skipped: Skipped::default(),
        }
    }

    pub(super) fn held(&self) -> impl DoubleEndedIterator<Item = &Classified> {
        self.held.lines().iter()
    }

    fn held_rows(&self) -> impl Iterator<Item = &PictureRow> {
        self.held().filter_map(|classified| {
            if let LineClass::Picture(row) = &classified.class { Some(row) } else { None }
        })
    }

    /// Whether a line is held that can only be a row.
    pub(super) fn has_picture(&self) -> bool {
        self.first_sure_row.is_some()
    }

    pub(super) fn holds_rows(&self) -> bool {
        self.last_row.is_some()
    }

    /// Whether the held lines would make a board, though each could be a comment or a ruled line.
    pub(super) fn holds_board(&self) -> bool {
        let Some(last) = self.last_row.filter(|&last| last > 0) else { return false };
        let above = &self.held.lines()[last - 1];
        let below = &self.held.lines()[last];
        above.line.number + 1 == below.line.number
            && matches!((&above.class, &below.class), (LineClass::Picture(above), LineClass::Picture(below))
                if above.ink_count() == below.ink_count())
    }

    fn has_adjacent_rows(&self) -> bool {
        let rows =
            || self.held().filter(|classified| matches!(classified.class, LineClass::Picture(_)));
        rows().zip(rows().skip(1)).any(|(above, below)| above.line.number + 1 == below.line.number)
    }

    pub(super) fn has_held_enough(&self) -> bool {
        let sketch = self.first_sure_row.map_or(0, |first| self.held.lines().len() - first);
        self.held.is_full() || sketch > LONGEST_SKETCH
    }

    pub(super) fn has_block(&self) -> bool {
        let is_block = |classified: &Classified| {
            matches!(classified.class, LineClass::Directive(Directive::Block))
        };
        self.reader.form.is_none() && self.directives.iter().any(is_block)
    }

    /// Whether a `!` comment stands above the rows, as in a .cells file.
    pub(super) fn has_bang_comment(&self) -> bool {
        let last_row = self.last_row.map_or(u64::MAX, |last| self.held.lines()[last].line.number);
        self.reader.form.is_none()
            && self.header.is_empty()
            && self.bang_comment.is_some_and(|line| line < last_row)
    }

    /// Whether a line is the second of two equal ruled lines around a title or a comment, as in
    /// `-----`, `Glider`, `-----`.
    fn closes_banner(&self, classified: &Classified) -> bool {
        let Some(last_row) = self.last_row else { return false };
        let top = &self.held.lines()[last_row];
        // Only lines of `#` make a banner of a comment. Between two lines of `-`, a comment may
        // simply stand between two rows.
        let enclosed_line = if top.text().trim_start().starts_with('#') {
            self.skipped.last_line
        } else {
            self.skipped.last_title_line
        };
        let text = classified.text();
        // A short line such as `---` is taken for a row, but a lone `#` is an empty comment.
        let may_be_edge = text.trim().len() > 3 || text.trim() == "#";
        enclosed_line > top.line.number
            && text == top.text()
            && may_be_edge
            && self.rows == 1
            && classified.doubtful_row().is_some_and(|row| row.look == Look::Ruled)
    }

    pub(super) fn hold(&mut self, classified: Classified) {
        if !self.has_picture() && FormKind::named_by(&self.reader).is_none() {
            if self.closes_banner(&classified) {
                self.drop_held();
                self.skipped.add(classified);
                return;
            } else if classified.line.text.is_empty()
                && self.skipped.last_line + 1 == classified.line.number
                && classified.line.number > 1
            {
                // An empty line directly below a title is not a row.
                return;
            }
        }
        if let LineClass::Picture(row) = &classified.class {
            self.rows += 1;
            self.last_row = Some(self.held.lines().len());
            if row.look == Look::Row && !self.has_picture() {
                self.first_sure_row = self.last_row;
            }
        }
        self.held.push(classified);
    }

    /// Gives up the held lines, since they are not the board. Rows among them count as skipped.
    fn drop_held(&mut self) {
        let is_board = self.has_picture() || self.holds_board();
        self.rows = 0;
        self.last_row = None;
        self.first_sure_row = None;
        let mut rows = self
            .held
            .take()
            .into_iter()
            .filter(|classified| !matches!(classified.class, LineClass::Blank(_)));
        if !is_board {
            rows.for_each(|classified| self.skipped.add(classified));
        } else if let Some(first) = rows.next() {
            self.skipped.add_picture(first.line.number);
        }
    }

    pub(super) fn skip(&mut self, classified: Classified, source: &mut LineSource<'_, '_>) {
        if !self.holds_rows() {
            self.held.take();
        }
        if classified.text().starts_with('!') {
            self.bang_comment.get_or_insert(classified.line.number);
        }
        match classified.class {
            LineClass::Directive(directive) => {
                self.skipped.last_line = classified.line.number;
                self.directives.retain(
                    |earlier| !matches!(earlier.class, LineClass::Directive(it) if it == directive),
                );
                self.directives.push(classified);
                return;
            }
            LineClass::Axes { is_column_first } => self.header.is_column_first = is_column_first,
            _ => source.skip(&classified),
        }
        self.skipped.add(classified);
    }

    /// Adds a size or some figures to the header.
    pub(super) fn declare(&mut self, classified: &Classified) -> Result<()> {
        let line = classified.line.number;
        match &classified.class {
            LineClass::Size(Ok(size)) => self.header.explicit = Some((line, *size)),
            LineClass::Size(Err(cause)) => return Err(classified.locate(cause.clone().into())),
            LineClass::Number(number) => self.header.push(line, number.figure.as_slice()),
            LineClass::Pairs(pairs) => self.header.push(line, &pairs.first),
            LineClass::Figures(values) => self.header.push(line, values),
            _ => {}
        }
        if self.header.figures.len() > MOST_FIGURES {
            return Err(classified.error(format!(
                "found more than {MOST_FIGURES} numbers above the board; \
                 a header has a size, and perhaps a count"
            )));
        }
        self.drop_held();
        Ok(())
    }

    pub(super) fn enter_array(&mut self, classified: &Classified, source: &mut LineSource<'_, '_>) {
        let start = if let LineClass::Array(start) = classified.class { Some(start) } else { None };
        if let Some(start) = start
            && let Some(sides) = start.sides
            && self.header.is_empty()
        {
            self.header.push(classified.line.number, &sides);
            self.header.is_declaration = true;
        }
        self.drop_held();
        source.enter_array(classified, start.map_or(0, |start| start.at));
    }

    /// The form that rows of symbols have. A picture, a .cells file and Life 1.05 draw their rows
    /// alike, so the comments and the file's name decide.
    pub(super) fn drawing(&self) -> FormKind {
        let first = self.first_sure_row.or(self.last_row).map(|at| self.held.lines()[at].text());
        let is_plain = first.is_none_or(|text| {
            !text.contains([' ', '\t', ',', ';', '|']) && !text.contains(['0', '1'])
        });
        if self.reader.form.is_some() || !self.header.is_empty() {
            FormKind::Picture
        } else if self.has_block() {
            FormKind::Life105
        } else if self.has_bang_comment() && is_plain || self.reader.is_named_cells {
            FormKind::Cells
        } else {
            FormKind::Picture
        }
    }

    /// The form of a board that ends, at a command or with the input, before any row decided it.
    pub(super) fn without_rows(&self, command: Option<&Classified>) -> Result<FormKind> {
        let first_row =
            self.held().find(|classified| matches!(classified.class, LineClass::Picture(_)));
        let header_line = self.header.last_line();
        if self.has_picture() {
            return Ok(self.drawing());
        } else if let Some(row) = first_row {
            // Ruled lines among prose are not a board. Nor is one line that underlines a title.
            let title = self.skipped.last_title_line;
            let is_underline =
                title > 0 && self.rows == 1 && self.held_rows().all(PictureRow::is_lifeless);
            if title < row.line.number && !is_underline || self.has_adjacent_rows() {
                return Ok(self.drawing());
            }
        } else if header_line > 0
            && let Some(title) = self.skipped.title_below(header_line)
        {
            let text = title.quoted();
            return Err(title
                .error(format!("{text} is not a row, and no row follows; expected {EXPECTED}")));
        }
        let is_blank_board = first_row.is_none() && self.holds_equal_lines();
        let title = self.skipped.first_title.as_ref();
        match self.header.figures[..] {
            _ if is_blank_board && title.is_none() => Ok(self.drawing()),
            _ if self.header.explicit.is_some() => Ok(FormKind::Coordinates),
            [_, ..] if is_blank_board => Ok(FormKind::Picture),
            [first, ..] => {
                let second = self.header.figures.get(1).unwrap_or(&first);
                Err(self.header.error(format!(
                    "a size or a count has no rows below it; for an empty board write `size {} {}`",
                    first.value, second.value
                )))
            }
            [] if title.is_none() && self.has_bang_comment() => Ok(FormKind::Cells),
            [] => {
                if let Some(line) = title
                    && first_row.is_none()
                    && Sentence::recognise(&line.text).is_some()
                {
                    return Err(line.error(NO_FRAME));
                }
                if let Some(line) = title.or(command.map(|command| &command.line)) {
                    return Err(no_board(line));
                }
                bail!(Invalid, "the board is empty; expected {EXPECTED}, or run `life --random`")
            }
        }
    }

    /// Whether two or more lines are held, all the same and at least two characters long. An empty
    /// board looks like that if it is drawn in spaces.
    fn holds_equal_lines(&self) -> bool {
        let mut texts = self.held().map(Classified::text);
        let Some(first) = texts.next() else { return false };
        self.held.lines().len() > 1 && first.len() > 1 && texts.all(|text| text == first)
    }

    /// Puts back the lines that the form's reader needs, and says what is left out.
    pub(super) fn conclude(
        mut self,
        kind: FormKind,
        source: &mut LineSource<'_, '_>,
    ) -> Result<ChosenForm> {
        if matches!(kind, FormKind::Picture | FormKind::Cells | FormKind::Life105)
            || FormKind::named_by(&self.reader).is_some()
        {
            source.unread_all(self.held.take().into_iter());
        } else {
            self.drop_held();
        }
        self.header.is_column_first |= kind == FormKind::Digits && self.skipped.has_bitmap_mark();
        self.skipped.tell(kind, &self.header, source)?;
        if kind.is_pattern() {
            source.unread_all(self.directives.into_iter());
            for figure in &self.header.figures {
                source.note(figure.skipped());
            }
            if let Some((line, size)) = self.header.explicit {
                source.note_on(
                    line,
                    format!("a pattern has no size line; --size {size} puts it on a board"),
                );
            }
        } else {
            self.directives.iter().for_each(|classified| source.skip(classified));
        }
        Ok(ChosenForm {
            kind,
            header: self.header,
            columns: self.skipped.columns(),
            first_title: self.skipped.first_title,
        })
    }
}

pub(in crate::life::formats::read) fn no_board(line: &Line) -> Error {
    line.error(format!("found {} but no board; expected {EXPECTED}", quote(line.text.trim())))
}
