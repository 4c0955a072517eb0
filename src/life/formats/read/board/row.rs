//! Makes a row of symbols of a line, whether that is packed, spaced, separated or walled.
//!
//! A row does not know which of its symbols are creatures. `0` and `1` are two symbols like any
//! others, and words such as `true` stand for them.

use memchr::memchr2;

use super::bits::Bits;
use crate::life::formats::glyph::{BARS, GlyphSet};
use crate::life::formats::read::reader::Symbols;
use crate::support::text::whole_number;

/// What may stand between the fields of a row.
pub(super) const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];
const CELL_WORDS: [(&str, char); 5] =
    [("true", '1'), ("false", '0'), ("alive", '1'), ("live", '1'), ("dead", '0')];
/// A line with more different symbols is no row. This bounds the memory for each.
const MOST_SYMBOLS: usize = Symbols::MOST + 2;

/// A *place* is a character of the line, or a field if the line has separators.
#[derive(Clone, Default)]
pub(super) struct Row {
    /// Each symbol, and where it stands. Bit `i` is the place `indent + i * step`.
    symbols: Vec<(char, Bits)>,
    /// A second symbol that stands wherever the first does not, and so needs no bits.
    filler: Option<char>,
    /// The blank places before the first symbol.
    pub(super) indent: usize,
    step: usize,
    /// The bits from the first symbol to the last.
    span: usize,
    /// The symbols in all.
    pub(super) count: usize,
    /// The places in all, blank ones too.
    pub(super) length: usize,
    pub(super) separator: Option<char>,
    /// It stands between bars, as in `| * |`.
    pub(super) is_walled: bool,
    /// The number of the row, as in `3: .*.` or `3,0,1,0`.
    pub(super) label: Option<i64>,
    /// A colon or a wall shows that the label is no cell.
    pub(super) is_label_marked: bool,
}

impl Row {
    /// `next_label` is the number that follows that of the row above.
    pub(super) fn parse(text: &str, alive: Symbols, next_label: Option<i64>) -> Option<Row> {
        let starts_word = |c: char| c.is_alphabetic() && !is_known(c) && !starts_cell_word(c);
        if alive.is_empty() && text.trim_start().starts_with(starts_word) {
            return None;
        }
        if next_label.is_none()
            && let Some(row) = Row::of_plain(text)
        {
            return Some(row);
        }
        let whole = unbracketed(without_comment(text));
        let (label, text) = split_label(whole, alive, next_label);
        let is_label_marked =
            text.starts_with(BARS) || whole[..whole.len() - text.len()].ends_with(':');
        let walled = text.trim().strip_prefix(BARS).and_then(|text| text.strip_suffix(BARS));
        let text = walled.unwrap_or(text);
        let row = Row::of_plain(text).or_else(|| {
            match text.bytes().map(char::from).find(|c| SEPARATORS.contains(c)) {
                Some(separator) => Row::of_fields(text, separator, alive),
                None => Row::of_words(text, alive),
            }
        });
        Some(Row { label, is_label_marked, is_walled: walled.is_some(), ..row? })
    }

    /// A shortcut for the rows of large files: two known ASCII symbols, packed or one separator apart.
    fn of_plain(text: &str) -> Option<Row> {
        if !text.is_ascii() {
            return None;
        }
        let inner = text.trim_matches(' ').as_bytes();
        let indent = text.len() - text.trim_start_matches(' ').len();
        let mut row = Row { indent, step: 1, length: text.len(), ..Row::default() };
        let gap = inner.get(1).copied().filter(|gap| b" ,;\t".contains(gap));
        let spread = gap.and_then(|gap| Some((gap, every_other(inner, gap)?)));
        let cells = spread.as_ref().map_or(inner, |(_, cells)| cells);
        match spread {
            Some((b' ', _)) => row.step = 2,
            Some((gap, _)) => {
                row.separator = Some(gap.into());
                row.indent = 0;
                row.length = inner.len() / 2 + 1;
            }
            None => {}
        }
        let first = cells.first().copied().unwrap_or(b' ');
        let second = cells.iter().copied().find(|&byte| byte != first).unwrap_or(first);
        let has_third =
            cells.iter().fold(false, |has, &byte| has | (byte != first && byte != second));
        let is_cell =
            |byte: u8| if byte == b' ' { row.separator.is_none() } else { is_known(byte.into()) };
        if has_third || !is_cell(first) || !is_cell(second) {
            return None;
        }
        let places = Bits::of_byte(cells, first);
        row.filler = (second != first && second != b' ').then_some(second.into());
        row.count = if second == b' ' { places.count() } else { cells.len() };
        row.symbols = Vec::from_iter((!cells.is_empty()).then(|| (first.into(), places)));
        row.span = cells.len();
        Some(row)
    }

    /// A row such as `*,,*`. If a field holds several cells, as in `.*.,,`, the separators only pad it.
    fn of_fields(text: &str, separator: char, alive: Symbols) -> Option<Row> {
        let fields = text.split(SEPARATORS).map(|field| field.trim_matches([' ', '"', '\'']));
        let is_padded = text.starts_with(' ') && !unpadded(text).contains(SEPARATORS);
        let is_picture = is_padded && separator == '\t';
        match Row::of_cells(fields.map(symbol_of), alive).filter(|_| !is_picture) {
            Some(row) => Some(Row { separator: Some(separator), ..row }),
            None if text.contains('|') => None,
            None => {
                Row::of_words(&text.trim_end_matches(SEPARATORS).replace(SEPARATORS, " "), alive)
            }
        }
    }

    /// A row such as `.*.` or `true false`.
    fn of_words(text: &str, alive: Symbols) -> Option<Row> {
        let has_quotes = text.contains('"') || text.contains('\'');
        let text = if has_quotes { &text.replace(['"', '\''], "") } else { text };
        let words = || text.split_whitespace();
        // Alone on a line, `1.` is two cells of a picture.
        let is_one_picture = || words().nth(1).is_none() && text.trim().chars().all(is_known);
        let has_words = || words().any(|word| word.len() > 1);
        if words().all(|word| digit_of(word).is_some()) && has_words() && !is_one_picture() {
            let row = Row::of_cells(words().map(digit_of), alive)?;
            return Some(Row { step: 2, length: 2 * row.count - 1, ..row });
        }
        Row::of_cells(text.chars().map(Some), alive)
    }

    fn of_cells(cells: impl Iterator<Item = Option<char>>, alive: Symbols) -> Option<Row> {
        let mut row = Row { step: 1, ..Row::default() };
        for cell in cells {
            let symbol = cell?;
            if symbol == ' ' && row.count == 0 {
                row.indent += 1;
            } else if symbol != ' ' {
                let place = row.length - row.indent;
                row.places_of(symbol, alive)?.set(place);
                row.count += 1;
                row.span = place + 1;
            }
            row.length += 1;
        }
        Some(row)
    }

    /// `None` if the row cannot have this symbol too. Where the user has named the creatures, the
    /// empty cells may have any one symbol.
    fn places_of(&mut self, symbol: char, alive: Symbols) -> Option<&mut Bits> {
        let index = self.symbols.iter().position(|&(other, _)| other == symbol);
        if index.is_none() {
            let is_strange = |symbol: char| !is_known(symbol) && !alive.contains(symbol);
            let may_be_empty =
                !alive.is_empty() && !symbol.is_ascii_digit() && !self.symbols().any(is_strange);
            if is_strange(symbol) && !may_be_empty || self.symbols.len() == MOST_SYMBOLS {
                return None;
            }
            self.symbols.push((symbol, Bits::default()));
        }
        let index = index.unwrap_or(self.symbols.len() - 1);
        Some(&mut self.symbols[index].1)
    }

    pub(super) fn symbols(&self) -> impl Iterator<Item = char> {
        self.symbols.iter().map(|&(symbol, _)| symbol).chain(self.filler)
    }

    pub(super) fn count_of(&self, symbol: char) -> usize {
        if self.filler == Some(symbol) {
            return self.count - self.symbols[0].1.count();
        }
        self.symbols.iter().find(|it| it.0 == symbol).map_or(0, |(_, places)| places.count())
    }

    pub(super) fn has_digits(&self) -> bool {
        self.symbols().any(|symbol| symbol.is_ascii_digit())
    }

    pub(super) fn is_blank(&self) -> bool {
        self.count == 0
    }

    /// The places up to its last symbol.
    pub(super) fn end(&self) -> usize {
        if self.is_blank() { 0 } else { self.indent + (self.span - 1) * self.step + 1 }
    }

    /// Whether nothing stands between its symbols, as in `.**.`.
    pub(super) fn is_packed(&self) -> bool {
        self.count == 1 || self.step == 1 && self.is_regular() && self.separator.is_none()
    }

    /// Whether its symbols are packed, or all one separator apart.
    pub(super) fn is_regular(&self) -> bool {
        self.count == self.span
    }

    /// Whether the symbols stand in groups, or a field between them is blank.
    pub(super) fn has_holes(&self) -> bool {
        if self.is_regular() {
            return false;
        }
        let ink = self.ink();
        matches!(self.separator, Some(',' | ';' | '|')) || ink.places().any(|at| ink.get(at + 1))
    }

    /// Whether both have their symbols in the same places.
    pub(super) fn is_like(&self, other: &Row) -> bool {
        let shape = |row: &Row| (row.indent, row.end(), row.count);
        let is_regular = self.is_regular() && other.is_regular();
        shape(self) == shape(other) && (is_regular || self.places().eq(other.places()))
    }

    pub(super) fn ends_in(&self, symbols: &[char]) -> bool {
        !self.is_blank() && self.marks(symbols).get(self.span - 1)
    }

    /// Where these symbols stand if every place is a cell.
    pub(super) fn in_place(&self, symbols: &[char]) -> Bits {
        let marks = self.marks(symbols);
        match self.step {
            1 => marks.shifted(self.indent),
            step => marks.places().map(|at| self.indent + at * step).collect(),
        }
    }

    /// Where these symbols stand if blanks are no cells.
    pub(super) fn closed_up(&self, symbols: &[char]) -> Bits {
        let marks = self.marks(symbols);
        if self.is_regular() {
            return marks;
        }
        self.ink()
            .places()
            .enumerate()
            .filter(|&(_, at)| marks.get(at))
            .map(|(col, _)| col)
            .collect()
    }

    /// The row `0` or `1` of a numbered table, whose number has passed for its first cell.
    pub(super) fn with_first_as_label(&self) -> Option<Row> {
        let label = self.symbols().next()?.to_digit(2)?;
        let rest = self.ink().places().nth(1)?;
        let symbol_at = |at: usize| {
            let symbol = self.symbols.iter().find(|(_, places)| places.get(at));
            symbol.map(|&(symbol, _)| symbol).or(self.filler).unwrap_or(' ')
        };
        let known: Symbols = self.symbols().collect::<String>().parse().ok()?;
        let row = Row::of_cells((rest..self.span).map(|at| Some(symbol_at(at))), known)?;
        Some(Row { label: Some(label.into()), separator: self.separator, ..row })
    }

    pub(super) fn bytes(&self) -> usize {
        self.symbols.iter().map(|(_, places)| places.bytes()).sum()
    }

    fn marks(&self, symbols: &[char]) -> Bits {
        let mut wanted = self.symbols.iter().filter(|(symbol, _)| symbols.contains(symbol));
        let mut marks = wanted.next().map_or_else(Bits::default, |(_, places)| places.clone());
        wanted.for_each(|(_, places)| marks.add(places));
        if self.filler.is_some_and(|filler| symbols.contains(&filler)) {
            marks.add(&self.symbols[0].1.inverse(self.span));
        }
        marks
    }

    fn ink(&self) -> Bits {
        self.marks(&self.symbols().collect::<Vec<char>>())
    }

    fn places(&self) -> impl Iterator<Item = usize> {
        self.ink().places().map(|at| at * self.step).collect::<Vec<usize>>().into_iter()
    }
}

pub(super) fn is_known(symbol: char) -> bool {
    GlyphSet::of_char(symbol) != GlyphSet::STRAY
}

/// The first, third and so on of some bytes, if `gap` stands between all of them.
fn every_other(bytes: &[u8], gap: u8) -> Option<Vec<u8>> {
    let (pairs, last) = bytes.as_chunks::<2>();
    // Nothing here stops early, so that the compiler can take many pairs at a time.
    let pairs = || pairs.iter().map(|&pair| u16::from_le_bytes(pair));
    let strays = pairs().fold(0, |strays, pair| strays | (pair >> 8) ^ u16::from(gap));
    let mut cells: Vec<u8> = pairs().map(|pair| pair as u8).collect();
    cells.extend(last);
    (strays == 0).then_some(cells)
}

/// The symbol in a field. A blank field has a space.
pub(super) fn symbol_of(field: &str) -> Option<char> {
    let mut characters = field.chars();
    match (characters.next(), characters.next()) {
        (symbol, None) => Some(symbol.unwrap_or(' ')),
        _ => digit_of(field),
    }
}

fn starts_cell_word(letter: char) -> bool {
    CELL_WORDS.iter().any(|(name, _)| name.starts_with(letter.to_ascii_lowercase()))
}

/// The digit that a word stands for.
fn digit_of(word: &str) -> Option<char> {
    if let Some(&(_, digit)) = CELL_WORDS.iter().find(|(name, _)| word.eq_ignore_ascii_case(name)) {
        return Some(digit);
    }
    // Numerical programs save `1.0` or `1.000000e+00`. But `01` is two cells.
    let is_number =
        matches!(word.as_bytes(), [b'0' | b'1'] | [b'0' | b'1', b'.' | b'e' | b'E', ..]);
    match is_number.then(|| word.parse::<f64>())?.ok()? {
        0.0 => Some('0'),
        1.0 => Some('1'),
        _ => None,
    }
}

fn unpadded(text: &str) -> &str {
    text.trim_end_matches(|c| c == ' ' || SEPARATORS.contains(&c))
}

/// The line without a comment after its cells. `#` is also a symbol, so a comment needs a letter
/// that is none.
fn without_comment(text: &str) -> &str {
    if memchr2(b'#', b'/', text.as_bytes()).is_none() {
        return text;
    }
    let starts = [" #", "\t#", "//"].iter().filter_map(|mark| text.rfind(mark));
    let has_letter = |text: &str| text.contains(|c: char| c.is_alphabetic() && !is_known(c));
    let is_comment = |&start: &usize| {
        let (cells, comment) = text.split_at(start);
        let is_mark_a_cell = cells.contains('#') || !cells.contains(['0', '.', '-']);
        let is_clear = has_letter(comment) && comment.matches(char::is_alphabetic).count() > 1;
        !cells.trim().is_empty() && (is_clear || !is_mark_a_cell && cells.contains(['0', '1']))
    };
    starts.min().filter(is_comment).map_or(text, |start| text[..start].trim_end())
}

/// The inside of `[0, 1, 0],`.
fn unbracketed(text: &str) -> &str {
    let inner = text.trim().trim_end_matches([',', ';']).strip_prefix(['[', '{', '(']);
    inner.and_then(|text| text.strip_suffix([']', '}', ')'])).unwrap_or(text)
}

/// Splits off the number of a row. Before a colon or a wall, any number is one. Elsewhere it must be
/// a number that cannot be cells, or the next in the count.
fn split_label(text: &str, alive: Symbols, next_label: Option<i64>) -> (Option<i64>, &str) {
    let start = text.trim_start_matches([' ', '"', '|']);
    let digits =
        start.len() - start.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-').len();
    let (number, rest) = start.split_at(digits);
    let Some(label) = whole_number::<i64>(number) else { return (None, text) };
    let rest = rest.trim_start_matches('"');
    let inside = rest.strip_prefix(BARS).and_then(|rest| rest.trim_end().strip_suffix(BARS));
    if let Some(cells) =
        rest.trim_start().strip_prefix(':').filter(|cells| !cells.trim().is_empty())
    {
        return (Some(label), cells);
    } else if inside.is_some_and(|inside| !inside.contains('|'))
        && start.len() == text.trim_start().len()
    {
        return (Some(label), rest);
    }
    let is_cells = number.chars().all(|digit| is_known(digit) || alive.contains(digit));
    let cells = rest.strip_prefix(' ').filter(|cells| !cells.trim_start().starts_with(SEPARATORS));
    match cells.or(rest.trim_start_matches(' ').strip_prefix(SEPARATORS)) {
        // Two numbers are a pair.
        Some(cells) if whole_number::<i64>(unpadded(cells).trim()).is_some() => (None, text),
        Some(cells) if (!is_cells || next_label == Some(label)) && !unpadded(cells).is_empty() => {
            (Some(label), cells)
        }
        _ => (None, text),
    }
}
