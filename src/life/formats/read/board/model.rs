//! What the rows of a grid look like. Any line that is in doubt is held against that.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Error;

use super::entry::{Entry, Kind, has_word};
use super::row::{Row, SEPARATORS, is_known, symbol_of};
use crate::life::formats::glyph::{GlyphSet, USUAL};
use crate::support::text::{quote, whole_number, words};

/// A banner is sought only among this many entries at the top.
const LOWEST_BANNER: usize = 200;

pub(super) struct Model<'a> {
    pub(super) symbols: Vec<char>,
    /// A row with the commonest number of symbols.
    pub(super) usual: &'a Row,
    /// All rows have that number, and a symbol for their empty cells.
    pub(super) is_even: bool,
    /// Some rows have their symbols in other places than the usual one.
    is_ragged: bool,
}

impl<'a> Model<'a> {
    /// Learns from the lines that can only be rows. If there are none, it makes do with ruled lines,
    /// then with bare numbers, and last with ruled lines that begin like comments.
    pub(super) fn of(body: &'a [Entry]) -> Option<Model<'a>> {
        let doubt = |entry: &Entry| {
            Some(match entry.symbols()? {
                row if row.is_walled => 0,
                _ if entry.is_ruled() && entry.has_comment_mark() => 4,
                _ if entry.may_be_rounds() => 3,
                _ if entry.is_ruled() => 2,
                _ => 1,
            })
        };
        let least = body.iter().filter_map(doubt).min();
        let block = body.iter().skip_while(|entry| doubt(entry) != least);
        let block = block.take_while(|entry| entry.kind != Kind::Words);
        let rows: Vec<&Row> =
            block.filter(|entry| doubt(entry) == least).filter_map(Entry::symbols).collect();
        let mut symbols: Vec<char> = rows.iter().flat_map(|row| row.symbols()).collect();
        symbols.sort_unstable();
        symbols.dedup();
        let usual = commonest(&rows)?;
        let is_ragged = !rows.iter().all(|row| row.is_like(usual));
        // Rows of nothing but `1` may be a full grid too.
        let is_solid = symbols == ['1'] && !is_ragged && usual.indent == 0 && usual.is_regular();
        let is_full = is_solid || symbols.len() > 1 || !symbols.iter().copied().any(is_creature);
        let is_even = is_full && rows.iter().all(|row| row.count == usual.count);
        let mut model = Model { symbols, usual, is_even, is_ragged };
        // Perhaps only an empty row is sure. Then the others, such as `1010` or `# . .`, show the creature.
        if !model.symbols.iter().copied().any(is_creature) {
            let fitting = body.iter().filter_map(Entry::symbols).filter(|row| model.fits(row));
            let creature = fitting.flat_map(Row::symbols).find(|&symbol| is_creature(symbol));
            model.symbols.extend(creature);
            model.symbols.sort_unstable();
        }
        Some(model)
    }

    /// Whether the entry at `index` is a comment, a ruled line or a border, though it is made of symbols.
    pub(super) fn is_decoration(&self, body: &[Entry], index: usize) -> bool {
        let entry = &body[index];
        if entry.is_in_array || entry.row.as_ref().is_some_and(|row| row.is_walled) {
            return false;
        } else if self.usual.is_walled {
            return entry.is_ruled() || is_ruler(entry);
        }
        let Some(row) = entry.symbols().filter(|_| entry.is_ruled()) else { return false };
        if is_banner(body, index) {
            true
        } else if self.has_shape_of(row) {
            (entry.has_comment_mark() && self.symbols.len() > 1 || self.symbols == ['0', '1'])
                && !self.shares_symbol_with(row)
        } else {
            !self.may_have(row) || self.is_even && is_end_of_comment(body, index, self.usual)
        }
    }

    pub(super) fn shares_symbol_with(&self, row: &Row) -> bool {
        row.symbols().any(|symbol| self.symbols.contains(&symbol))
    }

    /// Whether spaces stand for the empty cells.
    fn is_on_spaces(&self) -> bool {
        let usual = self.usual;
        let has_spaces = usual.separator.is_none() && usual.count < usual.length;
        self.symbols.len() == 1
            && has_spaces
            && (usual.is_packed() || !usual.is_regular() || self.is_ragged)
    }

    /// Whether a symbol is one of the model's, or of the one kind that it lacks.
    fn allows(&self, symbol: char) -> bool {
        match self.symbols[..] {
            _ if self.symbols.contains(&symbol) => true,
            [own] if is_creature(own) => {
                is_known(symbol) && !is_creature(symbol) && !self.is_on_spaces()
            }
            [_] => is_creature(symbol),
            _ => false,
        }
    }

    /// Whether a row could belong to the same picture.
    pub(super) fn may_have(&self, row: &Row) -> bool {
        let new = row.symbols().filter(|symbol| !self.symbols.contains(symbol)).count();
        new <= 1 && row.symbols().all(|symbol| self.allows(symbol))
    }

    /// Whether a row is just like the others.
    pub(super) fn fits(&self, row: &Row) -> bool {
        self.has_shape_of(row) && self.may_have(row)
    }

    fn has_shape_of(&self, row: &Row) -> bool {
        (row.count, row.is_packed()) == (self.usual.count, self.usual.is_packed())
    }

    /// Whether a row may look like a bare number.
    pub(super) fn has_bare_digits(&self) -> bool {
        let has_digit = self.symbols.iter().any(char::is_ascii_digit);
        has_digit && (self.usual.is_packed() || self.symbols.len() == 1)
    }

    /// Whether a line that is no row may be one with a slip in it, or one with words before it.
    pub(super) fn resembles(&self, entry: &Entry) -> bool {
        let cells = self.cells_in(entry.text());
        let is_cell =
            |cell: &&&str| symbol_of(cell).is_some_and(|symbol| self.symbols.contains(&symbol));
        let is_allowed = |cell: &&&str| symbol_of(cell).is_some_and(|symbol| self.allows(symbol));
        let hits = cells.iter().filter(is_cell).count();
        let has_one_slip = hits > 0
            && cells.iter().filter(is_allowed).count() + 1 >= cells.len()
            && (cells.len() > 2 || !has_word(entry.text()));
        let width = self.usual.count;
        let is_near = cells.len().abs_diff(width) <= 1 || !self.is_even;
        if entry.kind == Kind::Comment {
            let is_mark_a_cell = entry.text().starts_with(|mark: char| self.allows(mark));
            return has_one_slip
                && cells.len() > 2
                && (cells.len() == width || is_mark_a_cell && is_near);
        }
        // A row may also be drawn in other symbols, or have a word such as `NA` for some cells.
        let is_strange = |cell: &&str| !symbol_of(cell).is_some_and(is_known);
        let strange: BTreeSet<&str> = cells.iter().copied().filter(is_strange).collect();
        let is_like_row =
            cells.len() == width && self.is_even && strange.len() <= usize::from(width > 2);
        let is_numbers = words(entry.text()).all(|word| word.parse::<f64>().is_ok());
        let ends_in_row = width > 2 && cells.iter().rev().take_while(is_cell).count() == width;
        let could_be_row = has_one_slip
            || is_like_row
            || is_near && 2 * hits > cells.len()
            || is_numbers
            || ends_in_row;
        could_be_row && !self.is_heading(entry)
    }

    /// Whether a line has as many cells as a row.
    pub(super) fn is_as_wide(&self, entry: &Entry) -> bool {
        self.cells_in(entry.text()).len() == self.usual.count
    }

    /// Whether a line numbers the columns, as `0 1 2 3` does. `0 1 2` may be a slip for `0 1 1`.
    pub(super) fn is_heading(&self, entry: &Entry) -> bool {
        let numbers: Option<Vec<i64>> = words(entry.text()).map(whole_number).collect();
        let Some(numbers @ [0 | 1, _, ..]) = numbers.as_deref() else { return false };
        let is_set_off = entry.line.text.starts_with([' ', ',', ';', '\t', '"']);
        numbers.iter().zip(numbers[0]..).all(|(&number, due)| number == due)
            && numbers.len().abs_diff(self.usual.count) <= 1
            && entry.row.is_none()
            && (numbers != [0, 1, 2] || is_set_off)
            && (numbers.len() > 2 || is_set_off)
    }

    /// A line cut into cells in the way that the rows are.
    fn cells_in<'b>(&self, text: &'b str) -> Vec<&'b str> {
        let words = text
            .split(|c: char| c.is_whitespace() || SEPARATORS.contains(&c) || "\"[]".contains(c));
        let is_packed = self.usual.is_packed() || self.is_on_spaces();
        let cells = words.flat_map(|word| word.split_inclusive(move |_| is_packed));
        cells.filter(|cell| !cell.is_empty()).collect()
    }

    /// The error for a line that is no row, where one should be.
    pub(super) fn stray(&self, entry: &Entry) -> Error {
        let text = entry.quoted();
        if !self.resembles(entry) && !entry.is_in_array {
            return entry.line.error(format!(
                "{text} is neither a row nor a command; a comment begins with #, and a file holds one board"
            ));
        }
        let is_stray =
            |cell: &&str| symbol_of(cell).is_none_or(|symbol| !self.symbols.contains(&symbol));
        let cells = self.cells_in(entry.text());
        let unknown = cells
            .iter()
            .copied()
            .find(|cell| symbol_of(cell).is_none_or(|symbol| !is_known(symbol)));
        let stray = unknown
            .filter(is_stray)
            .or(cells.iter().copied().find(is_stray))
            .unwrap_or(entry.text());
        let is_digits = self.symbols.iter().all(char::is_ascii_digit);
        let rule = if is_digits { "a cell of this grid must be 0 or 1" } else { USUAL };
        let flag = match (symbol_of(stray), entry.kind) {
            (_, Kind::Comment) => "; reword it if it is a comment",
            (Some(_), _) => "; --alive names other symbols for a creature",
            (None, _) => "",
        };
        entry.line.error(format!("found {} in {text}; {rule}{flag}", quote(stray)))
    }
}

pub(super) fn is_creature(symbol: char) -> bool {
    GlyphSet::of_char(symbol).has_any(GlyphSet::CREATURES)
}

/// A row with the commonest number of symbols. In a tie, the first row wins.
pub(super) fn commonest<'a>(rows: &[&'a Row]) -> Option<&'a Row> {
    let mut tally: BTreeMap<usize, usize> = BTreeMap::new();
    rows.iter().for_each(|row| *tally.entry(row.count).or_default() += 1);
    rows.iter().rev().copied().max_by_key(|row| tally[&row.count])
}

/// A line of the column numbers of a border.
fn is_ruler(entry: &Entry) -> bool {
    entry.text().chars().all(|c| c.is_ascii_digit() || " -".contains(c))
        && entry.line.text.starts_with(' ')
}

/// Whether the line is one of two equal ones around a title or a comment, as in `#####`, `# Glider`,
/// `#####`. Between two lines of `-`, a comment may simply stand between two rows.
fn is_banner(body: &[Entry], index: usize) -> bool {
    let edge = &body[index];
    let inside = if edge.has_comment_mark() { Kind::Comment } else { Kind::Words };
    let has_twin = |side: &mut dyn Iterator<Item = &Entry>| {
        let mut side = side.peekable();
        side.next_if(|entry| entry.kind == inside).is_some()
            && side
                .find(|entry| entry.kind != inside)
                .is_some_and(|twin| twin.text() == edge.text())
    };
    let is_above_rows = || {
        body[..index].iter().all(|above| above.kind != Kind::Data || above.text() == edge.text())
    };
    index < LOWEST_BANNER
        && (has_twin(&mut body[index + 1..].iter()) || has_twin(&mut body[..index].iter().rev()))
        && is_above_rows()
}

/// Whether a ruled line of `#` is a comment, and not a row that was cut short.
fn is_end_of_comment(body: &[Entry], index: usize, row: &Row) -> bool {
    let text = body[index].text();
    let is_beside_comment =
        body[index.saturating_sub(1)..].iter().take(3).any(|it| it.kind == Kind::Comment);
    let is_below_rows = || body[..index].iter().any(|entry| entry.kind == Kind::Data);
    text.starts_with('#')
        && (text.len() > row.length + 1 || is_beside_comment && (text == "#" || is_below_rows()))
}
