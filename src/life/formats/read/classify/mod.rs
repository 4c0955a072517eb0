//! Says what one line is, by that line alone.
//!
//! Each line is classified once. `choose` and the readers then match on its [`LineClass`].

mod comment;
mod digits;
mod markup;
mod numbers;
mod picture;
mod prose;
mod setting;
mod signs;

use std::ops::Range;

use anyhow::Error;
pub(super) use comment::has_word;
pub(super) use digits::{DigitRow, stray_cell};
pub(super) use markup::without_markup;
pub(super) use numbers::{Number, Pairs, plain_pair};
pub(super) use picture::{Look, PictureRow, RowLayout};
pub(super) use setting::{Meaning, Setting};
use signs::ArrayStart;
pub(super) use signs::{Directive, Sign, apgcode_in, bad_rle_header, block_place, rle_header_in};

use crate::Size;
use crate::life::formats::transcript::Sentence;
use crate::life::game::command::Command;
use crate::support::error::Failure;
use crate::support::text::{Line, is_comment, quote};

pub(super) enum LineClass {
    /// Nothing but blanks and separators. It is a row if a picture's empty cells are spaces.
    Blank(PictureRow),
    Comment,
    /// A comment that gives a pattern's position or rule.
    Directive(Directive),
    /// `=====` or `┌───┐`, in symbols that are no cells.
    Divider,
    Title,
    /// The names or numbers of a table's columns.
    Heading {
        columns: usize,
    },
    /// `x,y` or `row,col`.
    Axes {
        is_column_first: bool,
    },
    /// `P1`, which begins a plain PBM image: a grid of digits whose size has the width first.
    Bitmap,
    /// `size 5 7` or `5x7`, which may be past the limit.
    Size(Result<Size, Failure>),
    /// `rows = 5, cols = 7` or `rule: B36/S23`.
    Settings(Vec<Setting>),
    /// A line that only one form has.
    Sign(Sign),
    /// An RLE header with other words before it.
    IntroducedHeader,
    Apgcode,
    /// A line of `life`'s own text output, such as `Population 5`.
    Sentence(Sentence),
    /// The first line of an array in JSON, C, Python or MATLAB.
    Array(ArrayStart),
    /// One number: a side, a count, a command or a packed row.
    Number(Number),
    /// Coordinates, a size, or a row that is two wide.
    Pairs(Pairs),
    /// Three to five numbers, such as a size and a count of rounds.
    Figures(Vec<i64>),
    Digits(DigitRow),
    Picture(PictureRow),
    /// RLE without a header. Unless `is_sure`, it could be a word such as `boo`.
    Runs {
        is_sure: bool,
    },
    /// A command. It is `None` if the line is a faulty attempt at one, such as `kill 1`.
    Command(Option<Command>),
    /// Mostly cells, but with a typo among them, as in `0 1 2 0 1`.
    Damaged(Alphabet),
}

/// What a damaged line was meant to be written in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Alphabet {
    Digits,
    Picture,
    Pairs,
}

/// A line and its class.
pub(super) struct Classified {
    pub(super) line: Line,
    pub(super) class: LineClass,
    /// What is left of the line without a forum's markup.
    content: Range<usize>,
}

impl Classified {
    pub(super) fn new(line: Line) -> Classified {
        let Some(content) = without_markup(&line.text) else {
            return Classified { line, class: LineClass::Comment, content: 0..0 };
        };
        let class = match classify(&line.text[content.clone()]) {
            // A quoted command is not ours to obey.
            LineClass::Command(_) if content.start > 0 => LineClass::Title,
            class => class,
        };
        Classified { line, class, content }
    }

    /// Gives a line a class without looking at its text. Arrays make their settings this way.
    pub(super) fn of_class(line: Line, class: LineClass) -> Classified {
        Classified { content: 0..line.text.len(), line, class }
    }

    pub(super) fn text(&self) -> &str {
        &self.line.text[self.content.clone()]
    }

    pub(super) fn quoted(&self) -> String {
        quote(self.text().trim())
    }

    pub(super) fn error(&self, cause: impl std::fmt::Display) -> Error {
        self.line.error(cause)
    }

    pub(super) fn locate(&self, cause: Error) -> Error {
        self.line.locate(cause)
    }

    /// The line as a row of 0 and 1, if it can be one.
    pub(super) fn digit_row(&self) -> Option<&DigitRow> {
        match &self.class {
            LineClass::Digits(row) => Some(row),
            LineClass::Number(number) => number.row.as_ref(),
            LineClass::Pairs(pairs) => pairs.row.as_ref(),
            _ => None,
        }
    }

    pub(super) fn into_digit_row(self) -> Option<DigitRow> {
        match self.class {
            LineClass::Digits(row) => Some(row),
            LineClass::Number(number) => number.row,
            LineClass::Pairs(pairs) => pairs.row,
            _ => None,
        }
    }

    /// A line such as `111` or `000` as the row of a picture that is drawn with that digit.
    pub(super) fn numbers_as_picture(&self) -> Option<PictureRow> {
        let is_numbers = self.digit_row().is_some() || matches!(self.class, LineClass::Pairs(_));
        if is_numbers { PictureRow::parse(self.text()) } else { None }
    }

    /// Whether it is a command or an attempt at one, and so can end a board.
    pub(super) fn is_command(&self) -> bool {
        match &self.class {
            LineClass::Command(_) => true,
            LineClass::Number(number) => number.is_command,
            _ => false,
        }
    }

    /// Whether it may stand between the rows of any board without a meaning there.
    pub(super) fn is_gap(&self) -> bool {
        matches!(
            self.class,
            LineClass::Blank(_)
                | LineClass::Comment
                | LineClass::Directive(_)
                | LineClass::Divider
                | LineClass::Settings(_)
        )
    }

    /// Whether it is words for people.
    pub(super) fn is_prose(&self) -> bool {
        matches!(
            self.class,
            LineClass::Title
                | LineClass::Heading { .. }
                | LineClass::Axes { .. }
                | LineClass::Bitmap
        )
    }

    /// Whether it is `wrap` or `nowrap`. Below a board these are commands. Above one they are
    /// titles, since some course files have such a line.
    pub(super) fn is_wrap_word(&self) -> bool {
        matches!(self.class, LineClass::Command(Some(Command::Wrap | Command::NoWrap)))
    }

    /// Whether it looks drawn, but begins with `#` as a comment does.
    pub(super) fn may_be_comment(&self) -> bool {
        match &self.class {
            LineClass::Picture(row) => row.has_comment_mark,
            _ => self.is_damaged_comment(),
        }
    }

    pub(super) fn is_damaged_comment(&self) -> bool {
        matches!(self.class, LineClass::Damaged(_)) && is_comment(self.text())
    }

    /// Whether it is a line such as `-----` that cannot be a row of this width.
    pub(super) fn is_ruled_line(&self, width: usize) -> bool {
        self.doubtful_row().is_some_and(|row| {
            row.look == Look::Ruled && row.ink_count() != width && row.ink_count() > 2
        })
    }

    /// The picture's row, if the line could as well be a comment or a line ruled across the page.
    pub(super) fn doubtful_row(&self) -> Option<&PictureRow> {
        match &self.class {
            LineClass::Picture(row) if row.look != Look::Row => Some(row),
            _ => None,
        }
    }
}

/// The first class that fits. Long rows and plain pairs are tried first, since large files consist
/// of them.
fn classify(text: &str) -> LineClass {
    if let Some(row) = DigitRow::parse_long(text) {
        return LineClass::Digits(row);
    }
    if let Some(pairs) = Pairs::parse_plain(text) {
        return LineClass::Pairs(pairs);
    }
    picture::class_of(text)
        .or_else(|| signs::class_of(text))
        .or_else(|| numbers::class_of(text))
        .unwrap_or_else(|| prose::class_of(text))
}
