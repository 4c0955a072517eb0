//! The lines above a board that are no part of it. Those that could be cells get a note.

use anyhow::Result;

use super::choice::FormKind;
use crate::life::formats::glyph::GlyphSet;
use crate::life::formats::read::classify::{Classified, LineClass, Look, bad_rle_header, has_word};
use crate::life::formats::read::header::Header;
use crate::life::formats::read::source::{Kept, LineSource, Patience};
use crate::support::text::{Line, words};

/// Only this many lines, those nearest to the board, are kept to be compared with its rows.
const MOST_COMPARED: usize = 100;

#[derive(Default)]
pub(super) struct Skipped {
    nearest: Kept,
    pub(super) first_title: Option<Line>,
    titles: u64,
    /// The number of the last title, or 0.
    pub(super) last_title_line: u64,
    /// The number of the last title or comment, or 0.
    pub(super) last_line: u64,
    /// The first line of a picture that was skipped because another form followed it.
    picture: Option<u64>,
}

impl Skipped {
    pub(super) fn add(&mut self, classified: Classified) {
        self.last_line = self.last_line.max(classified.line.number);
        match classified.class {
            LineClass::Comment | LineClass::Settings(_) | LineClass::Divider => return,
            LineClass::Picture(_) => {}
            _ if classified.is_damaged_comment() => {}
            _ => {
                self.first_title.get_or_insert_with(|| classified.line.clone());
                self.titles += 1;
                self.last_title_line = classified.line.number;
            }
        }
        self.nearest.push(classified);
        while self.nearest.lines().len() > MOST_COMPARED || self.nearest.is_full() {
            self.nearest.pop_front();
        }
    }

    pub(super) fn add_picture(&mut self, line: u64) {
        self.picture.get_or_insert(line);
    }

    pub(super) fn title_below(&self, line: u64) -> Option<&Classified> {
        self.nearest
            .lines()
            .iter()
            .find(|classified| classified.line.number > line && !classified.may_be_comment())
    }

    pub(super) fn has_bitmap_mark(&self) -> bool {
        self.nearest.lines().iter().any(|classified| matches!(classified.class, LineClass::Bitmap))
    }

    /// The columns of a table's heading, if one stands directly above the board.
    pub(super) fn columns(&self) -> Option<usize> {
        match self.nearest.lines().back()?.class {
            LineClass::Heading { columns } => Some(columns),
            _ => None,
        }
    }

    /// Gives the notes, now that the form is known and its first line is the next.
    pub(super) fn tell(
        &self,
        kind: FormKind,
        header: &Header,
        source: &mut LineSource<'_, '_>,
    ) -> Result<()> {
        let has_size = !header.sizes().is_empty() && header.figures.len() != 1
            || source.stated.size().is_some();
        let first = source.peek_data(0, Patience::UnlessPiped)?.map(|(_, first)| first);
        let mut notes = Vec::new();
        for classified in self.nearest.lines() {
            let text = classified.text().trim();
            if kind == FormKind::Rle
                && is_like_rle_header(text)
                && first.is_some_and(|first| matches!(first.class, LineClass::Runs { .. }))
            {
                return Err(classified.error(bad_rle_header(text)));
            }
            if could_be_data(classified, kind, first, header, has_size) {
                let noun = if classified.may_be_comment() { "a comment" } else { "a title" };
                notes.push((
                    classified.line.number,
                    format!("{} is read as {noun}, and is skipped", classified.quoted()),
                ));
            }
        }
        if kind == FormKind::Picture
            && header.is_empty()
            && let Some(title) = self.nearest.lines().back()
        {
            note_underline(title, source)?;
        }
        if let Some(line) = self.picture {
            source.note_on(
                line,
                "the rows that begin here are skipped, because another form follows them",
            );
        }
        if self.titles > MOST_COMPARED as u64 {
            source.note(format_args!("{} lines of text above the board are skipped", self.titles));
        }
        notes.into_iter().for_each(|(line, note)| source.note_on(line, note));
        Ok(())
    }
}

/// Whether a skipped line could have been cells or a size, so that the user should be told of it.
/// `first` is the first line of the form, and `has_size` says whether the input gives a size.
fn could_be_data(
    skipped: &Classified,
    kind: FormKind,
    first: Option<&Classified>,
    header: &Header,
    has_size: bool,
) -> bool {
    let text = skipped.text().trim();
    match (&skipped.class, kind, first) {
        (LineClass::Picture(row), FormKind::Picture, Some(first)) if row.look == Look::Ruled => {
            width_of(first) == Some(row.ink_count())
        }
        (LineClass::Picture(row), _, _) => row.look != Look::Ruled,
        (LineClass::Pairs(_), _, _) => true,
        (LineClass::Damaged(_), _, _) => !kind.is_pattern() || !skipped.is_damaged_comment(),
        (LineClass::Size(_) | LineClass::Apgcode | LineClass::IntroducedHeader, _, _) => {
            kind != FormKind::Rle
        }
        (LineClass::Axes { .. } | LineClass::Bitmap, _, _) => false,
        // Coordinates do not show the size of their board, so any number above them could be it.
        (_, FormKind::Coordinates, _) => {
            text.contains(|c: char| c.is_ascii_digit())
                && (!has_size || !has_word(text) || ends_in_pair(text))
        }
        // The line stands below the picture's first row.
        (_, FormKind::Picture, Some(first)) if first.line.number < skipped.line.number => true,
        (_, FormKind::Digits | FormKind::Picture | FormKind::Cells, Some(first)) => {
            is_like_row(skipped, first) || header.is_empty() && is_like_size(skipped)
        }
        _ => false,
    }
}

/// Dashes that are as long as both the title and the rows could belong to either.
fn note_underline(title: &Classified, source: &mut LineSource<'_, '_>) -> Result<()> {
    let length = title.text().trim().chars().count();
    let is_underline = |first: &Classified| {
        first.line.number == title.line.number + 1
            && first.text().trim().chars().eq(std::iter::repeat_n('-', length))
    };
    if title.is_prose()
        && source.peek(0, Patience::UnlessPiped)?.is_some_and(is_underline)
        && source.peek(1, Patience::UnlessPiped)?.and_then(width_of) == Some(length)
    {
        source.note_on(
            title.line.number + 1,
            "the dashes are read as a row, and not as an underline",
        );
    }
    Ok(())
}

/// `Grid 10 10`, or the code that makes a larger board around an array.
fn is_like_size(classified: &Classified) -> bool {
    matches!(classified.class, LineClass::Title)
        && (ends_in_pair(classified.text()) || classified.text().contains("zeros("))
}

fn is_like_rle_header(text: &str) -> bool {
    let tight: String = text.to_ascii_lowercase().split_whitespace().collect();
    tight.contains("rule=") || tight.contains("x=") && tight.contains("y=")
}

fn ends_in_pair(text: &str) -> bool {
    let words: Vec<&str> = words(text).collect();
    words.last_chunk::<2>().is_some_and(|pair| pair.iter().all(|word| word.parse::<i64>().is_ok()))
}

fn width_of(row: &Classified) -> Option<usize> {
    match &row.class {
        LineClass::Picture(row) => Some(row.ink_count()),
        _ => row.digit_row().map(|row| row.cells.len),
    }
}

/// Whether a text has as many cells as a row, give or take one.
pub(super) fn is_about_as_wide(text: &str, row: &Classified) -> bool {
    let Some(width) = width_of(row) else { return false };
    let characters = text.matches(|c: char| !c.is_whitespace() && !",;\"".contains(c)).count();
    let fields = text.split([' ', '\t', ',', ';']).filter(|field| !field.is_empty()).count();
    match (&row.class, row.digit_row()) {
        // Where the empty cells are spaces, a row may have any number of symbols.
        (LineClass::Picture(row), _)
            if !row.glyphs.has_any(GlyphSet::EMPTY) && row.length() > width =>
        {
            true
        }
        (_, Some(row)) if !row.is_packed => fields.abs_diff(width) <= 1,
        (_, Some(_)) => fields == 1 && characters.abs_diff(width) <= 1,
        (_, None) => characters.abs_diff(width) <= 1,
    }
}

/// Whether a title may be a mistyped row. Either it is about as wide as `row` and has no real
/// words, or it ends in a whole row, as `Board: 0 1 1 0` does.
fn is_like_row(title: &Classified, row: &Classified) -> bool {
    let Some(width) = width_of(row) else { return false };
    let text = title.text().trim();
    if let LineClass::Heading { columns } = title.class {
        // `0 1 2` may be a typo for `0 1 1`.
        return columns == 3 && width == 3 && !text.starts_with([',', ';', '"']);
    }
    let is_cell = |c: char| GlyphSet::of_char(c) != GlyphSet::STRAY;
    let mut symbols: Vec<char> = text.chars().filter(|c| c.is_alphanumeric()).collect();
    symbols.sort_unstable();
    symbols.dedup();
    let has_cell =
        if row.digit_row().is_some() { text.contains(['0', '1']) } else { symbols.is_empty() };
    // `abba` could be a row that is drawn with two unknown symbols.
    let has_two_symbols = symbols.len() <= 2 && text.len() > 3;
    let is_wordless = !has_word(text) && has_cell || has_two_symbols;
    let end = text.rsplit(|c: char| !is_cell(c) && !",;\t".contains(c)).next().unwrap_or("");
    let is_row = |end: &Classified| {
        width_of(end) == Some(width)
            && end.digit_row().map(|it| it.is_packed) == row.digit_row().map(|it| it.is_packed)
    };
    let ends_in_row = width > 2 && is_row(&Classified::new(Line { number: 0, text: end.into() }));
    ends_in_row || is_wordless && is_about_as_wide(text, row)
}
