//! Tells a grid of digits from a picture that is drawn with one: `1` on blanks, or `*` on `0`.
//!
//! A row of only 0s or only 1s fits both, so the first row with two kinds of cell decides.

use anyhow::Result;

use super::opening::Opening;
use crate::life::glyph::Glyphs;
use crate::life::read::classify::{Class, Layout, PictureRow, Typed};
use crate::life::read::source::{Patience, Source};

/// After this many lines without a second kind of cell, the rest is taken to be like them.
const MOST_UNDECIDED: usize = 1000;

pub(super) fn is_drawn_in_digits(
    first: &Typed,
    opening: &Opening,
    source: &mut Source<'_, '_>,
) -> Result<bool> {
    let Some(digits) = first.digit_row().filter(|row| row.label.is_none()) else {
        return Ok(false);
    };
    let (Some(is_alive), Some(row)) = (digits.sole_cell(), PictureRow::parse(first.text())) else {
        return Ok(false);
    };
    let other_kind = if is_alive { Glyphs::EMPTY } else { Glyphs::CREATURES };
    let width = digits.cells.len;
    // A lone `1` may be a size, and a ruled line may be as wide by chance.
    let is_same_picture = |typed: &Typed, other: &PictureRow| {
        let has_digit = other.glyphs.has_any(row.glyphs);
        let is_plain = other.glyphs.has_any(other_kind) && !typed.may_be_comment();
        width > 1 && other.ink_count() == width && (has_digit || is_plain)
    };
    let is_blank_row = |blank: &PictureRow| {
        blank.ink.len == row.ink.len && (row.ink.len > 2 || row.ink.len > width)
    };
    let height = opening.header.size_for(width).map(|size| size.rows as usize);
    let mut evidence = Evidence::default();
    for typed in opening.held() {
        match &typed.class {
            Class::Picture(other) => evidence.has_picture_above = is_same_picture(typed, other),
            Class::Blank(blank) => evidence.has_blank_row |= is_blank_row(blank),
            _ => {}
        }
    }
    evidence.add(first, &row, &row);
    for index in 0..MOST_UNDECIDED {
        let Some(typed) = source.peek(index, Patience::UnlessPiped)? else { break };
        let is_like_first = typed.digit_row().is_some_and(|row| row.sole_cell() == Some(is_alive));
        match &typed.class {
            Class::Picture(other) if is_same_picture(typed, other) => return Ok(true),
            Class::Blank(blank) => evidence.has_blank_row |= is_blank_row(blank),
            _ if typed.is_command() && height == Some(evidence.rows) => break,
            _ if is_like_first => match PictureRow::parse(typed.text()) {
                Some(other) => evidence.add(typed, &other, &row),
                None => return Ok(false),
            },
            _ if typed.is_gap() || typed.may_be_comment() => {}
            _ if typed.is_prose() || typed.is_command() && typed.digit_row().is_none() => break,
            _ => return Ok(false),
        }
    }
    let is_named = height.is_some();
    if is_named && !evidence.is_uneven && !evidence.has_blank_row {
        return Ok(evidence.has_picture_above);
    }
    // Under a header, rows that are too narrow may have lost only their trailing blanks.
    evidence.is_uneven |= !opening.header.is_empty() && !is_named && row.indent() > 0;
    Ok(evidence.has_picture_above || is_alive && evidence.shows_blank_cells())
}

/// What speaks for a picture.
#[derive(Default)]
struct Evidence {
    has_picture_above: bool,
    /// A blank line is as long as the first row.
    has_blank_row: bool,
    /// A spreadsheet's row has an empty cell before its last 1.
    has_empty_field: bool,
    /// A row is indented unlike the first, or has gaps where the first has none.
    is_uneven: bool,
    rows: usize,
    /// The rows that could be a list of coordinates with its count.
    listed: usize,
}

impl Evidence {
    fn add(&mut self, typed: &Typed, row: &PictureRow, first: &PictureRow) {
        self.has_empty_field |= row.layout != Layout::Characters && row.ink_count() < row.ink_end();
        self.is_uneven |= row.indent() != first.indent()
            || first.is_packed() && first.ink_count() > 1 && !row.is_packed();
        let is_count = self.rows == 0 && row.ink_count() == 1;
        self.listed += usize::from(is_count || matches!(typed.class, Class::Pairs(_)));
        self.rows += 1;
    }

    fn shows_blank_cells(&self) -> bool {
        let may_be_list = self.listed == self.rows;
        self.has_blank_row || self.has_empty_field || self.is_uneven && !may_be_list
    }
}
