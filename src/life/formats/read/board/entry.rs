//! A line of a board's file, with each thing that it could be by its own text. `101` could be a
//! row, a size or a number of rounds.

use super::row::{Row, is_known};
use crate::life::formats::read::reader::Symbols;
use crate::life::game::command::Command;
use crate::support::text::{Line, is_comment, quote, whole_number, words};

/// Rows, columns, rounds, a count, and two more.
pub(super) const MOST_FIGURES: usize = 6;
/// A number above a board has at most nine digits.
const LARGEST_FIGURE: i64 = 999_999_999;
/// A row with more bytes is not also a few numbers. Only its first characters are kept, for messages.
const LONG_ROW: usize = 200;
const KEPT_CHARACTERS: usize = 50;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::life::formats::read) enum Kind {
    /// Nothing but blanks and separators.
    Blank,
    /// A comment, or a line of symbols that are no cells, such as `=====`.
    Comment,
    /// A title, prose, or a row with a wrong character in it.
    Words,
    /// Symbols or numbers.
    Data,
}

pub(in crate::life::formats::read) struct Entry {
    pub(super) line: Line,
    pub(crate) kind: Kind,
    pub(super) row: Option<Row>,
    /// The numbers on a line that has nothing else, if they are few or in round brackets.
    pub(super) numbers: Vec<i64>,
    /// It is a part of an array, where all lines are cells.
    pub(super) is_in_array: bool,
    looks_ruled: bool,
}

impl Entry {
    pub(crate) fn new(line: &Line, alive: Symbols, next_label: Option<i64>) -> Entry {
        let text = line.text.as_str();
        let mut row = Row::parse(text, alive, next_label);
        let is_long_row =
            row.is_some() && text.len() > LONG_ROW && !text.trim_start().starts_with('(');
        // The number in `3|   |` is that of an empty row.
        let is_numbered = row.as_ref().is_some_and(|row| row.is_walled && row.label.is_some());
        let numbers = if is_long_row || is_numbered || has_hash_as_cell(text) {
            Vec::new()
        } else {
            numbers_in(text).unwrap_or_default()
        };
        // Round brackets mark even `(0, 1)` as coordinates, and so does the minus in `0 -1`.
        row.take_if(|_| numbers.len() == 2 && text.contains(['(', '-']));
        row.take_if(|row| is_remark(text.trim(), row) || is_size(text));
        let kind = match &row {
            Some(row) if row.is_blank() && !row.is_walled => Kind::Blank,
            None if is_comment(text) || is_divider(text) => Kind::Comment,
            None if numbers.is_empty() => Kind::Words,
            _ => Kind::Data,
        };
        let kept = text.char_indices().nth(KEPT_CHARACTERS).filter(|_| is_long_row);
        let kept = kept.map(|(end, _)| end);
        let line = Line { number: line.number, text: text[..kept.unwrap_or(text.len())].into() };
        Entry { line, kind, row, numbers, is_in_array: false, looks_ruled: looks_ruled(text) }
    }

    /// A line whose text has been dealt with, and which only sets the others apart.
    pub(super) fn gap(line: Line) -> Entry {
        let kind = Kind::Comment;
        Entry { line, kind, row: None, numbers: Vec::new(), is_in_array: false, looks_ruled: false }
    }

    /// A line of a table that names a creature.
    pub(super) fn pair(line: &Line, numbers: [i64; 2]) -> Entry {
        let line = Line { number: line.number, text: format!("({}, {})", numbers[0], numbers[1]) };
        Entry { kind: Kind::Data, numbers: numbers.into(), ..Entry::gap(line) }
    }

    /// The same line inside brackets, where there are no titles or comments.
    pub(super) fn in_array(self) -> Entry {
        let kind = if self.kind == Kind::Blank { Kind::Blank } else { Kind::Data };
        Entry { kind, is_in_array: true, ..self }
    }

    pub(super) fn text(&self) -> &str {
        self.line.text.trim()
    }

    pub(crate) fn quoted(&self) -> String {
        quote(self.text())
    }

    pub(super) fn is_gap(&self) -> bool {
        matches!(self.kind, Kind::Blank | Kind::Comment)
    }

    /// Its row, unless it is blank.
    pub(super) fn symbols(&self) -> Option<&Row> {
        self.row.as_ref().filter(|_| self.kind == Kind::Data)
    }

    /// Whether it could stand in a header, as a size or a count.
    pub(super) fn may_be_figures(&self) -> bool {
        let is_bits = self.numbers.contains(&0) && self.numbers.iter().all(|&number| number <= 1);
        let is_row = self.text().starts_with('0')
            && (self.numbers.len() == 1 || self.numbers.first() == Some(&0));
        (1..=MOST_FIGURES).contains(&self.numbers.len())
            && self.numbers.iter().all(|number| (0..=LARGEST_FIGURE).contains(number))
            && !is_bits
            && !is_row
            && !self.is_in_array
            && !self.text().starts_with(['(', '[', ',', ';'])
    }

    /// Whether it is a bare number that could be a command.
    pub(super) fn may_be_rounds(&self) -> bool {
        self.numbers.len() == 1
            && !self.is_in_array
            && matches!(Command::parse(self.text()), Ok(Some(_)))
    }

    /// Whether it is a number such as `1101`, which is likelier a row than a count. `1000` is not.
    pub(super) fn is_row_like_number(&self) -> bool {
        let is_row = |row: &Row| row.count > 3 && row.count_of('1') > 1;
        self.numbers.len() == 1 && self.symbols().is_some_and(is_row)
    }

    /// Whether it may follow any board: a count of rounds, or the `-1 -1` that ends a list.
    pub(super) fn may_follow(&self) -> bool {
        self.may_be_rounds() || self.numbers == [-1, -1]
    }

    /// Whether it begins as a comment does, though it may be a row such as `#..#`.
    pub(super) fn has_comment_mark(&self) -> bool {
        !self.is_in_array && is_comment(self.text())
    }

    /// Whether it is made of symbols, but could as well be an empty comment or a line ruled across
    /// the page, as `-----`, `#-----` and `+-----+` could.
    pub(crate) fn is_ruled(&self) -> bool {
        self.looks_ruled && self.symbols().is_some() && !self.is_in_array
    }

    pub(super) fn bytes(&self) -> usize {
        size_of::<Entry>()
            + self.line.text.len()
            + size_of_val(&*self.numbers)
            + self.row.as_ref().map_or(0, Row::bytes)
    }
}

/// In `1#..`, `?#..` and `? # . .` the `#` is a cell, and begins no comment.
pub(super) fn has_hash_as_cell(text: &str) -> bool {
    let Some((before, after)) = text.split_once('#') else { return false };
    if !before.ends_with([' ', '\t']) {
        return !has_word(after);
    }
    // `5 # x` and `9 # 10x10` are numbers with a comment.
    let is_spaced = || {
        let mut cells = after.split_whitespace();
        cells.clone().count() > 1 && cells.all(|cell| cell.chars().count() == 1)
    };
    let is_one_slip =
        before.trim().parse().is_ok_and(|first: char| !first.is_ascii_digit() || is_spaced());
    is_one_slip && after.chars().all(|c| c.is_whitespace() || is_known(c))
}

/// Whether a line of symbols is a comment all the same, as `#1` and `# -- 1 --` are. A row with
/// symbols for its empty cells has a blank after each cell, or after none.
fn is_remark(text: &str, row: &Row) -> bool {
    let Some(rest) = text.strip_prefix('#') else { return false };
    let is_number =
        rest.trim_start().bytes().all(|byte| byte.is_ascii_digit()) && rest.contains([' ', '1']);
    let is_ruled_in = |symbol: char| "-._~".contains(symbol);
    is_number || rest.starts_with(' ') && row.has_holes() && row.symbols().any(is_ruled_in)
}

/// `10x10` has only symbols in it, but it is no row.
fn is_size(text: &str) -> bool {
    let is_side = |side: &str| side.trim().starts_with('1') && side.trim().parse::<u16>().is_ok();
    text.len() <= LONG_ROW
        && text.split_once(['x', 'X', '×']).is_some_and(|it| is_side(it.0) && is_side(it.1))
}

fn looks_ruled(line: &str) -> bool {
    let text = line.trim();
    let boxed = text.strip_prefix('+').and_then(|text| text.strip_suffix('+'));
    let inner = boxed.or(text.strip_prefix('#')).unwrap_or(text).trim_start();
    let symbol = inner.chars().next().filter(|symbol| !symbol.is_alphanumeric());
    let is_one_symbol = || inner.chars().all(|other| Some(other) == symbol || other == ' ');
    line == "#"
        || symbol.is_some()
            && text.chars().nth(2).is_some()
            && !text.contains("  ")
            && is_one_symbol()
}

/// A whole number, which a numerical program may have saved as `3.0` or `3.000e+00`.
pub(super) fn integer_in(word: &str) -> Option<i64> {
    let is_whole = |number: &f64| number.fract() == 0.0 && number.abs() <= LARGEST_FIGURE as f64;
    let scientific =
        || word.contains(['e', 'E']).then(|| word.parse::<f64>().ok())?.filter(is_whole);
    whole_number(word).or_else(|| scientific().map(|number| number as i64))
}

fn numbers_in(text: &str) -> Option<Vec<i64>> {
    let tuples = if text.trim_start().starts_with('(') { text.matches('(').count() } else { 0 };
    let most = MOST_FIGURES.max(2 * tuples);
    let numbers: Vec<i64> = words(text).take(most + 1).map(integer_in).collect::<Option<_>>()?;
    Some(numbers).filter(|numbers| numbers.len() <= most)
}

/// `=====`, `|---|---|` or a side of a box.
fn is_divider(text: &str) -> bool {
    // This is Unicode's block of box-drawing characters.
    let is_box = |c: char| ('\u{2500}'..='\u{257F}').contains(&c);
    text.chars().nth(2).is_some() && text.chars().all(|c| "=-+|: ".contains(c) || is_box(c))
}

/// Whether a line has a word of three or more letters. `xox` is not one, since those are all cells.
pub(in crate::life::formats::read) fn has_word(text: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic())
        .any(|word| word.chars().nth(2).is_some() && !word.chars().all(is_known))
}
