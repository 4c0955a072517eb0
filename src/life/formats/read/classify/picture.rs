//! One row of a picture.

use super::LineClass;
use super::comment::is_remark;
use super::digits::{DigitRow, cell};
use super::numbers::numbers;
use crate::life::engine::cells::{bytes_to_bits, low_bits, set_bits};
use crate::life::formats::glyph::{BARS, GlyphSet};
use crate::life::formats::read::bits::Bits;

const SEPARATORS: [char; 4] = ['\t', ',', ';', '|'];

/// What a line of cell symbols looks like. `#` and `-` are cells, but they have other uses too.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::life::formats::read) enum Look {
    /// It can only be a row.
    #[default]
    Row,
    /// It begins with `#`, as a comment does.
    Comment,
    /// It is ruled in one symbol: `-----`, `#-----` or `+-----+`.
    Ruled,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::life::formats::read) enum RowLayout {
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
pub(in crate::life::formats::read) struct PictureRow {
    pub(crate) glyphs: GlyphSet,
    /// A bit is set wherever there is a symbol and not a blank.
    pub(crate) ink: Bits,
    /// A bit is set for each creature. If the row's symbols are all of one kind, as in `x*x`, it
    /// is not yet known which one is the creature, and the bits mark the heaviest.
    marks: Vec<u64>,
    pub(crate) look: Look,
    /// It begins with `#`.
    pub(crate) has_comment_mark: bool,
    pub(crate) layout: RowLayout,
    /// The row's number, as in `3|.*.|` or `3: .*.`.
    pub(crate) label: Option<i64>,
}

pub(super) fn class_of(text: &str) -> Option<LineClass> {
    let row = PictureRow::parse(text)?;
    let digits = row.glyphs.among(GlyphSet::DIGITS);
    let others = row.glyphs.without(digits);
    if row.glyphs == GlyphSet::NONE {
        // Inside a border, as in `|   |`, blanks are surely cells.
        return Some(if row.layout == RowLayout::Walled {
            LineClass::Picture(row)
        } else {
            LineClass::Blank(row)
        });
    } else if digits == GlyphSet::NONE {
        return Some(LineClass::Picture(row));
    }
    // A picture may use one of the digits, with blanks or with one other symbol: `.1.` or `0*0`.
    // But the `O` in `1O1` is a typo for 0.
    let is_drawn = digits.count() == 1
        && others.count() <= 1
        && !others.has_any(GlyphSet::in_text("oO"))
        && (digits == GlyphSet::ZERO || !others.has_any(GlyphSet::CREATURES))
        && row.glyphs != GlyphSet::ZERO;
    let is_numeric =
        || DigitRow::parse(text).is_some() || numbers(text, 2).is_some_and(|all| all.len() == 2);
    (is_drawn && !is_numeric()).then_some(LineClass::Picture(row))
}

impl PictureRow {
    /// Any line of the table's symbols, even one that has another class, as `111` has.
    pub(super) fn parse(text: &str) -> Option<PictureRow> {
        // Most prose is ruled out by its first letter. A field may hold `true` or `false`.
        let is_word = |c: char| c.is_ascii_alphabetic() && GlyphSet::of_char(c) == GlyphSet::STRAY;
        if text.trim_start().starts_with(|c: char| is_word(c) && !"tTfF".contains(c)) {
            return None;
        }
        let glyphs = GlyphSet::in_text(text);
        if !glyphs.has_any(GlyphSet::STRAY) {
            return Some(PictureRow::of_characters(text, glyphs));
        }
        let (label, text) = split_label(without_comment(text));
        let (text, is_walled) = match between_walls(text) {
            Some(inner) => (inner, true),
            None => (text, false),
        };
        let is_split = text.contains(SEPARATORS) || text.contains('"');
        let split = if is_split { Some(by_fields(text)?) } else { None };
        let (cells, layout) = match &split {
            Some((cells, layout)) => (cells.as_str(), *layout),
            None => (text, RowLayout::Characters),
        };
        let glyphs = GlyphSet::in_text(cells);
        if glyphs.has_any(GlyphSet::STRAY) {
            return None;
        }
        let mut row = PictureRow { label, layout, ..PictureRow::of_characters(cells, glyphs) };
        if is_walled {
            row.layout = RowLayout::Walled;
            row.look = Look::Row;
            row.has_comment_mark = false;
        }
        Some(row)
    }

    fn of_characters(text: &str, glyphs: GlyphSet) -> PictureRow {
        let has_both = glyphs.has_any(GlyphSet::EMPTY) && glyphs.has_any(GlyphSet::CREATURES);
        let marked = if has_both { GlyphSet::CREATURES } else { glyphs.heaviest() };
        let mut row = PictureRow {
            glyphs,
            look: look_of(text),
            has_comment_mark: text.trim_start().starts_with('#'),
            ..PictureRow::default()
        };
        if text.is_ascii() {
            row.draw_bytes(text.as_bytes(), marked.among(glyphs));
        } else {
            let symbols = || text.chars().map(GlyphSet::of_char);
            row.ink = symbols().map(|glyph| glyph != GlyphSet::NONE).collect();
            row.marks = symbols().map(|glyph| glyph.has_any(marked)).collect::<Bits>().words;
        }
        row
    }

    fn draw_bytes(&mut self, bytes: &[u8], marked: GlyphSet) {
        for stretch in bytes.chunks(64) {
            let ink = !places_of_byte(stretch, b' ') & low_bits(stretch.len() as u32);
            self.ink.extend(ink, stretch.len());
            let marks = marked.symbols().map(|symbol| places_of_byte(stretch, symbol as u8));
            self.marks.push(marks.fold(0, |all, places| all | places));
        }
    }

    pub(crate) fn is_blank(&self) -> bool {
        self.glyphs == GlyphSet::NONE
    }

    pub(crate) fn is_lifeless(&self) -> bool {
        !self.glyphs.has_any(GlyphSet::CREATURES)
    }

    /// Where the symbols stand.
    pub(crate) fn places(&self) -> impl Iterator<Item = usize> {
        let words = (0..).step_by(64).zip(&self.ink.words);
        words.flat_map(|(at, &word)| set_bits(word).map(move |bit| at + bit as usize))
    }

    /// The number of characters or fields, blanks included.
    pub(crate) fn length(&self) -> usize {
        self.ink.len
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

    /// Whether no blank stands between its symbols, as in `.**.`.
    pub(crate) fn is_packed(&self) -> bool {
        self.span() == self.ink_count()
    }

    /// Whether a blank stands between every two symbols, as in `. * * .`.
    pub(crate) fn is_spaced(&self) -> bool {
        self.places().zip(self.places().skip(1)).all(|(a, b)| b > a + 1)
    }

    /// Where the symbols `alive` stand. `alive` must be either all the picture's creatures, or
    /// one symbol of a picture that has two.
    pub(crate) fn places_of(&self, alive: GlyphSet) -> Bits {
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
    /// Each of the eight bytes is 1.
    const ONES: u64 = u64::MAX / 0xFF;
    let mut padded = [0; 64];
    padded[..stretch.len()].copy_from_slice(stretch);
    let mut places = 0;
    for (index, eight) in padded.as_chunks::<8>().0.iter().enumerate() {
        let difference = u64::from_le_bytes(*eight) ^ (ONES * u64::from(wanted));
        // Adding 127 sets the top bit of every byte but those that are 0.
        let equal = (!(difference + ONES * 0x7F) >> 7) & ONES;
        places |= bytes_to_bits(equal) << (8 * index);
    }
    places
}

fn look_of(text: &str) -> Look {
    let text = text.trim();
    let inner = match text.strip_prefix('#') {
        Some(rest) => rest.trim_matches(['#', ' ']),
        // The top of a box, `+-----+`, counts as a line of dashes.
        None if text.starts_with("+-") && text.ends_with("-+") => "-",
        None => text,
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
    let starts = [" # ", "\t# ", "//"].iter().filter_map(|mark| text.rfind(mark));
    let Some(start) = starts.min() else { return text };
    let cells = text[..start].trim_end();
    let comment = &text[start..];
    // `#` is also a creature, so a comment needs a letter that cannot be a cell.
    let has_letter =
        comment.contains(|c: char| c.is_alphabetic() && GlyphSet::of_char(c) == GlyphSet::STRAY);
    if has_letter && is_remark(comment) && !cells.is_empty() { cells } else { text }
}

/// Splits the row's number from its cells, in `3: .*.` or `3|.*.|`.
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

/// Turns a row such as `*,,*` into one character for each field: `* *`. If a field holds several
/// cells, as in `.*.,,`, the separators are only indentation or padding.
fn by_fields(text: &str) -> Option<(String, RowLayout)> {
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
        Some(cells) if !is_indented => Some((cells, RowLayout::Fields)),
        // A bar is never padding.
        _ if text.contains('|') => None,
        _ => Some((
            text.trim_end_matches(SEPARATORS).replace(SEPARATORS, " "),
            RowLayout::Characters,
        )),
    }
}
