//! Tells a grid of digits from a picture that is drawn with one: `1` on blanks, or `*` on `0`.
//!
//! A row of only 0s or only 1s fits both, so the first row with two kinds of cell decides.

use anyhow::Result;

use super::opening::Opening;
use crate::life::formats::glyph::GlyphSet;
use crate::life::formats::read::bits::LONGEST_SIDE;
use crate::life::formats::read::classify::{Classified, LineClass, PictureRow, RowLayout};
use crate::life::formats::read::source::{LineSource, Patience};

/// After this many lines without a second kind of cell, the rest is taken to be like them.
/// It is a chosen bound on the look ahead.
const MOST_UNDECIDED: usize = 1000;

/// Whether `first`, a line such as `111` or `000`, begins a picture and not a grid of digits.
pub(super) fn is_drawn_in_digits(
    first: &Classified,
    opening: &Opening,
    source: &mut LineSource<'_, '_>,
) -> Result<bool> {
    let Some(row) = solid_row(first) else { return Ok(false) };
    let is_alive = row.glyphs == GlyphSet::ONE;
    let other_kind = if is_alive { GlyphSet::EMPTY } else { GlyphSet::CREATURES };
    let width = row.ink_count();
    // Equal widths alone do not show that two lines belong together. A lone `1` may be a size, and
    // a line such as `###` may be a comment that is as wide by chance.
    let is_same_picture = |classified: &Classified, other: &PictureRow| {
        let has_digit = other.glyphs.has_any(row.glyphs);
        let is_plain = other.glyphs.has_any(other_kind) && !classified.may_be_comment();
        width > 1 && other.ink_count() == width && (has_digit || is_plain)
    };
    let is_blank_row = |blank: &PictureRow| {
        blank.length() == row.length() && (row.length() > 2 || row.length() > width)
    };
    let height = opening.header.size_for(width).map(|size| size.rows as usize);
    let mut evidence = PictureHints::default();
    for classified in opening.held() {
        match &classified.class {
            LineClass::Picture(other) => {
                evidence.has_picture_above = is_same_picture(classified, other)
            }
            LineClass::Blank(blank) => evidence.has_blank_row |= is_blank_row(blank),
            _ => {}
        }
    }
    evidence.add(first, &row, &row);
    for index in 0..MOST_UNDECIDED {
        let Some(classified) = source.peek(index, Patience::UnlessPiped)? else { break };
        match &classified.class {
            // `11 1 111` can only be a row on blanks.
            LineClass::Picture(other) if other.glyphs == row.glyphs => return Ok(true),
            LineClass::Picture(other) if is_same_picture(classified, other) => return Ok(true),
            LineClass::Blank(blank) => evidence.has_blank_row |= is_blank_row(blank),
            _ if classified.is_command() && height == Some(evidence.rows) => break,
            _ => {
                if let Some(other) = solid_row(classified)
                    && other.glyphs == row.glyphs
                {
                    evidence.add(classified, &other, &row);
                } else if classified.is_gap() || classified.may_be_comment() {
                    continue;
                } else if classified.is_prose()
                    || classified.is_command() && classified.digit_row().is_none()
                {
                    break;
                } else {
                    return Ok(false);
                }
            }
        }
    }
    let is_named = height.is_some();
    if is_named && !evidence.is_uneven && !evidence.has_blank_row {
        return Ok(evidence.has_picture_above);
    }
    // Under a header, rows that are too narrow may have lost only their trailing blanks.
    evidence.is_uneven |= !opening.header.is_empty() && !is_named && row.indent() > 0;
    if evidence.has_picture_above || !is_alive {
        return Ok(evidence.has_picture_above);
    } else if evidence.has_blank_row || evidence.has_empty_field || evidence.is_padded {
        return Ok(true);
    }
    let is_list = evidence.listed == evidence.rows && opening.reader.form.is_none();
    if evidence.is_uneven && is_list && opening.header.is_empty() && evidence.rows > 2 {
        source.note(
            "the 1s are read as coordinates; use --from board if they are a picture on spaces",
        );
    }
    Ok(evidence.is_uneven && !is_list)
}

/// A line of numbers as the row of a picture, if it has only one of the two digits.
fn solid_row(classified: &Classified) -> Option<PictureRow> {
    classified
        .numbers_as_picture()
        .filter(|row| [GlyphSet::ZERO, GlyphSet::ONE].contains(&row.glyphs))
}

/// The hints that the rows are a picture and not a grid of digits.
#[derive(Default)]
struct PictureHints {
    /// The last row of symbols above the digits could belong to the same picture.
    has_picture_above: bool,
    /// A blank line is as long as the first row.
    has_blank_row: bool,
    /// A spreadsheet's row has an empty cell. A tab before it or a separator after it may be a habit.
    has_empty_field: bool,
    /// A row has blanks where the first has none.
    is_uneven: bool,
    /// Trailing blanks make a row just as long as the first.
    is_padded: bool,
    rows: usize,
    /// How many of the rows could also be a pair of coordinates, or the count above such pairs.
    listed: usize,
}

impl PictureHints {
    fn add(&mut self, classified: &Classified, row: &PictureRow, first: &PictureRow) {
        let is_other_row = row.length() == first.length() && !row.is_like(first);
        let is_only_indented =
            classified.text().starts_with('\t') && row.ink_count() + 1 == row.length();
        self.has_empty_field |= row.layout != RowLayout::Characters
            && !is_only_indented
            && (row.ink_count() < row.ink_end() || row.length() > row.ink_end() + 1);
        self.is_uneven |= row.indent() != first.indent()
            || is_other_row
            || first.is_packed() && first.ink_count() > 1 && !row.is_packed();
        self.is_padded |= is_other_row && row.ink_end().min(first.ink_end()) < row.length();
        let is_count = self.rows == 0 && row.ink_count() == 1;
        let is_place = |number: &i64| *number <= LONGEST_SIDE as i64;
        let is_pair = matches!(&classified.class, LineClass::Pairs(pairs) if pairs.first.iter().all(is_place));
        self.listed += usize::from(is_count || is_pair);
        self.rows += 1;
    }
}
