//! One row of a picture.

use super::Class;
use super::digits::{DigitRow, cell};
use super::numbers::numbers;
use super::prose::is_remark;
use crate::life::cells::{low_bits, set_bits};
use crate::life::glyph::{BARS, Glyphs};
use crate::life::read::bits::Bits;

const SEPARATORS: [char; 4] = ['\t', ',', ';', '|'];

/// What else a row could be.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::life::read) enum Look {
    #[default]
    Row,
    /// It begins with `#`, as a comment does.
    Comment,
    /// It is ruled in one symbol: `-----`, `#-----` or `+-----+`.
    Ruled,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::life::read) enum Layout {
    /// A cell is a character.
    #[default]
    Characters,
    /// A cell is a field between tabs, commas, semicolons or bars.
    Fields,
    /// The cells stand between the two sides of a border.
    Walled,
}

/// A row with a bit for each character or field.
#[derive(Default)]
pub(in crate::life::read) struct PictureRow {
    pub(crate) glyphs: Glyphs,
    /// All but blanks.
    pub(crate) ink: Bits,
    /// The creatures if the row also has empty cells, or else its heaviest symbol.
    marks: Vec<u64>,
    pub(crate) look: Look,
    /// It begins with `#`.
    pub(crate) has_comment_mark: bool,
    pub(crate) layout: Layout,
    /// The row's number, as in `3|.*.|` or `3: .*.`.
    pub(crate) label: Option<i64>,
}

pub(super) fn class_of(text: &str) -> Option<Class> {
    let row = PictureRow::parse(text)?;
    let digits = row.glyphs.among(Glyphs::DIGITS);
    let others = row.glyphs.without(digits);
    if row.glyphs == Glyphs::NONE {
        // Between walls, blanks are surely cells.
        return Some(if row.layout == Layout::Walled {
            Class::Picture(row)
        } else {
            Class::Blank(row)
        });
    } else if digits == Glyphs::NONE {
        return Some(Class::Picture(row));
    }
    // One digit may be drawn on blanks or with one other symbol, but `O` beside a digit is a slip for 0.
    let is_drawn = digits.count() == 1
        && others.count() <= 1
        && !others.has_any(Glyphs::in_text("oO"))
        && (digits == Glyphs::ZERO || !others.has_any(Glyphs::CREATURES))
        && row.glyphs != Glyphs::ZERO;
    let is_numeric =
        || DigitRow::parse(text).is_some() || numbers(text, 2).is_some_and(|all| all.len() == 2);
    (is_drawn && !is_numeric()).then_some(Class::Picture(row))
}

impl PictureRow {
    /// Any line of the table's symbols, even one that has another class, as `111` has.
    pub(super) fn parse(text: &str) -> Option<PictureRow> {
        // Most prose is ruled out by its first letter. A field may hold `true` or `false`.
        let is_word = |c: char| c.is_ascii_alphabetic() && Glyphs::of_char(c) == Glyphs::STRAY;
        if text.trim_start().starts_with(|c: char| is_word(c) && !"tTfF".contains(c)) {
            return None;
        }
        let glyphs = Glyphs::in_text(text);
        if !glyphs.has_any(Glyphs::STRAY) {
            return Some(PictureRow::of_characters(text, glyphs));
        }
        let (label, text) = split_label(without_comment(text));
        let (text, is_walled) = match between_walls(text) {
            Some(inner) => (inner, true),
            None => (text, false),
        };
        let is_split = text.contains(SEPARATORS) || text.contains('"');
        let split = if is_split { Some(by_fields(text)?) } else { None };
        let cells = split.as_ref().map_or(text, |(cells, _)| cells);
        let glyphs = Glyphs::in_text(cells);
        if glyphs.has_any(Glyphs::STRAY) {
            return None;
        }
        let mut row = PictureRow { label, ..PictureRow::of_characters(cells, glyphs) };
        row.layout = split.as_ref().map_or(Layout::Characters, |(_, layout)| *layout);
        if is_walled {
            row.layout = Layout::Walled;
            row.look = Look::Row;
            row.has_comment_mark = false;
        }
        Some(row)
    }

    fn of_characters(text: &str, glyphs: Glyphs) -> PictureRow {
        let has_both = glyphs.has_any(Glyphs::EMPTY) && glyphs.has_any(Glyphs::CREATURES);
        let marked = if has_both { Glyphs::CREATURES } else { glyphs.heaviest() };
        let mut row = PictureRow {
            glyphs,
            look: look_of(text),
            has_comment_mark: text.trim_start().starts_with('#'),
            ..PictureRow::default()
        };
        if text.is_ascii() {
            row.draw_bytes(text.as_bytes(), marked.among(glyphs));
        } else {
            let symbols = || text.chars().map(Glyphs::of_char);
            row.ink = symbols().map(|glyph| glyph != Glyphs::NONE).collect();
            row.marks = symbols().map(|glyph| glyph.has_any(marked)).collect::<Bits>().words;
        }
        row
    }

    fn draw_bytes(&mut self, bytes: &[u8], marked: Glyphs) {
        for stretch in bytes.chunks(64) {
            let ink = !places_of_byte(stretch, b' ') & low_bits(stretch.len() as u32);
            self.ink.extend(ink, stretch.len());
            let marks = marked.symbols().map(|symbol| places_of_byte(stretch, symbol as u8));
            self.marks.push(marks.fold(0, |all, places| all | places));
        }
    }

    pub(crate) fn is_blank(&self) -> bool {
        self.glyphs == Glyphs::NONE
    }

    pub(crate) fn is_lifeless(&self) -> bool {
        !self.glyphs.has_any(Glyphs::CREATURES)
    }

    /// Where the symbols stand.
    pub(crate) fn places(&self) -> impl Iterator<Item = usize> {
        let words = (0..).step_by(64).zip(&self.ink.words);
        words.flat_map(|(at, &word)| set_bits(word).map(move |bit| at + bit as usize))
    }

    pub(crate) fn ink_count(&self) -> usize {
        self.ink.count_ones()
    }

    pub(crate) fn indent(&self) -> usize {
        self.places().next().unwrap_or(0)
    }

    /// The length without trailing blanks.
    pub(crate) fn ink_end(&self) -> usize {
        let last = self.ink.words.iter().rposition(|&word| word != 0);
        last.map_or(0, |at| 64 * at + self.ink.words[at].ilog2() as usize + 1)
    }

    /// The length from the first symbol to the last.
    pub(crate) fn span(&self) -> usize {
        self.ink_end() - self.indent()
    }

    /// Whether both have their blanks in the same places.
    pub(crate) fn is_like(&self, other: &PictureRow) -> bool {
        self.ink_end() == other.ink_end()
            && self.ink.words.iter().zip(&other.ink.words).all(|(a, b)| a == b)
    }

    pub(crate) fn is_packed(&self) -> bool {
        self.span() == self.ink_count()
    }

    pub(crate) fn is_spaced(&self) -> bool {
        self.places().zip(self.places().skip(1)).all(|(a, b)| b > a + 1)
    }

    /// Where the symbols `alive` stand. They are all creatures, or one of a picture's two symbols.
    pub(crate) fn places_of(&self, alive: Glyphs) -> Bits {
        let words = if alive.has_all(self.glyphs) {
            self.ink.words.clone()
        } else if !alive.has_any(self.glyphs) {
            vec![0; self.marks.len()]
        } else if alive.has_any(self.glyphs.heaviest()) {
            self.marks.clone()
        } else {
            self.ink.words.iter().zip(&self.marks).map(|(ink, marks)| ink & !marks).collect()
        };
        Bits { words, len: self.ink.len }
    }
}

/// A bit for each of up to 64 ASCII bytes that equals `wanted`, found eight bytes at a time.
fn places_of_byte(stretch: &[u8], wanted: u8) -> u64 {
    const ONES: u64 = u64::MAX / 0xFF;
    /// A product with this has the lowest bit of each byte in its highest byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let mut padded = [0; 64];
    padded[..stretch.len()].copy_from_slice(stretch);
    let mut places = 0;
    for (index, eight) in padded.as_chunks::<8>().0.iter().enumerate() {
        let difference = u64::from_le_bytes(*eight) ^ (ONES * u64::from(wanted));
        // Adding 127 sets the top bit of every byte but those that are 0.
        let equal = !(difference + ONES * 0x7F) >> 7 & ONES;
        places |= equal.wrapping_mul(GATHER) >> 56 << (8 * index);
    }
    places
}

fn look_of(text: &str) -> Look {
    let text = text.trim();
    let inner = match text.strip_prefix('#') {
        Some(rest) => rest.trim_matches(['#', ' ']),
        None => text.strip_prefix("+-").and(text.strip_suffix("-+")).map_or(text, |_| "-"),
    };
    let mut symbols = inner.chars().filter(|&symbol| symbol != ' ');
    let first = symbols.next();
    if !inner.contains("  ") && symbols.all(|symbol| Some(symbol) == first) {
        Look::Ruled
    } else if text.starts_with('#') {
        Look::Comment
    } else {
        Look::Row
    }
}

/// The line without a comment after its cells.
fn without_comment(text: &str) -> &str {
    if !text.contains(['#', '/']) {
        return text;
    }
    let start = [" # ", "\t# ", "//"].iter().filter_map(|mark| text.rfind(mark)).min();
    let is_prose = |&at: &usize| {
        let comment = &text[at..];
        comment.contains(|c: char| c.is_alphabetic() && Glyphs::of_char(c) == Glyphs::STRAY)
            && is_remark(comment)
    };
    let cells = start.filter(is_prose).map(|at| text[..at].trim_end());
    cells.filter(|cells| !cells.is_empty()).unwrap_or(text)
}

fn split_label(text: &str) -> (Option<i64>, &str) {
    let start = text.trim_start();
    let rest = start.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-');
    let Ok(label) = start[..start.len() - rest.len()].parse() else { return (None, text) };
    let rest = rest.trim_start();
    match rest.strip_prefix(':') {
        Some(cells) if !cells.trim().is_empty() && !cells.contains(['0', '1']) => {
            (Some(label), cells)
        }
        // `1|1|` is two cells.
        None if between_walls(rest).is_some_and(|inner| !inner.contains(['|', '0', '1'])) => {
            (Some(label), rest)
        }
        _ => (None, text),
    }
}

fn between_walls(text: &str) -> Option<&str> {
    text.trim().strip_prefix(BARS)?.strip_suffix(BARS)
}

/// One character for each field. Where a field holds several, the separators only indent or pad.
fn by_fields(text: &str) -> Option<(String, Layout)> {
    let text = text.replace('"', "");
    let symbol = |field: &str| {
        let mut characters = field.trim().chars();
        match (characters.next(), characters.next()) {
            (symbol, None) => Some(symbol.unwrap_or(' ')),
            _ => cell(field.trim()).map(|is_alive| if is_alive { '1' } else { '0' }),
        }
    };
    let unpadded = text.trim_end_matches(|c| c == ' ' || SEPARATORS.contains(&c));
    let is_indented = unpadded.starts_with(' ') && !unpadded.contains(SEPARATORS);
    match text.split(SEPARATORS).map(symbol).collect::<Option<String>>() {
        Some(cells) if !is_indented => Some((cells, Layout::Fields)),
        // A bar is never padding.
        _ if text.contains('|') => None,
        _ => Some((text.trim_end_matches(SEPARATORS).replace(SEPARATORS, " "), Layout::Characters)),
    }
}
