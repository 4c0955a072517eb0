//! The plaintext format of `.cells` files: `!` comments, then rows of `.` and `O`.
//!
//! dbLife's files are the same, but may put a count before a cell, as in `3.O`.

use anyhow::{Error, Result};

use super::SECOND_PATTERN;
use crate::Size;
use crate::life::engine::cells::Canvas;
use crate::life::formats::glyph::GlyphSet;
use crate::life::formats::read::board::entry::has_word;
use crate::life::formats::read::place::{Anchor, Found};
use crate::life::formats::read::source::Source;
use crate::life::game::command::Command;
use crate::life::rules::geometry::{Cell, Window};
use crate::support::error::error;
use crate::support::text::{Line, integer, is_comment, quote};

const NO_CELLS: GlyphSet = GlyphSet::STRAY.with(GlyphSet::DIGITS);

pub(in crate::life::formats::read) fn read(source: &mut Source<'_, '_>) -> Result<Found> {
    let mut canvas = Canvas::new(None);
    let mut frame = Window::at(Cell::ORIGIN, Size::square(0));
    let mut row = 0;
    let mut line = Line::default();
    // Words below the rows end the pattern, as in the Life Lexicon.
    let mut is_in_prose = false;
    while source.next_into(&mut line)? {
        // The Life Lexicon indents its rows with a tab.
        let text = line.text.trim_start_matches('\t');
        let is_row = !GlyphSet::in_text(text).has_any(NO_CELLS);
        if !is_row && text.starts_with(char::is_alphabetic) && Command::is_meant(text) {
            let advice = "no commands can follow a pattern, as a picture below a `!` comment is";
            return Err(line.error(format!("found {}; {advice}", quote(text))));
        } else if !is_row && is_comment(text) && (!text.starts_with('#') || has_word(text)) {
            let is_name = text.trim_start_matches(['!', ' ']).starts_with("Name")
                || text.starts_with("!Round ");
            if is_name && frame.bottom > 0 {
                return Err(line.error(SECOND_PATTERN));
            }
            source.skip_comment(&line);
            continue;
        } else if is_in_prose
            || !is_row && has_word(text) && frame.bottom > 0 && text.trim().contains(' ')
        {
            if is_row && text.contains(['O', '*']) {
                return Err(line.error(SECOND_PATTERN));
            } else if !std::mem::replace(&mut is_in_prose, true) {
                source.note_on(
                    line.number,
                    format!(
                        "the text below the pattern is skipped, from {} on",
                        quote(text.trim())
                    ),
                );
            }
            continue;
        }
        let cols = draw_row(&mut canvas, Cell { row, col: 0 }, text)
            .map_err(|cause| line.locate(cause))?;
        row += 1;
        if cols > 0 {
            frame.bottom = row;
            frame.right = frame.right.max(cols);
        }
    }
    Ok(Found { anchor: Anchor::Loose(Some(frame)), ..Found::pattern(canvas.finish()) })
}

/// Draws a row of `.` and `O` or `*`, and returns its length.
pub(super) fn draw_row(canvas: &mut Canvas, start: Cell, text: &str) -> Result<i64> {
    let text = text.trim_end();
    if !text.is_ascii() || GlyphSet::in_text(text).has_any(NO_CELLS) {
        return draw_counted_row(canvas, start, text);
    }
    for (col, stretch) in (0..).step_by(64).zip(text.as_bytes().chunks(64)) {
        let append = |bits: u64, &byte: &u8| {
            bits << 1 | u64::from(GlyphSet::of_byte(byte).has_any(GlyphSet::CREATURES))
        };
        canvas.add(start.plus(Cell { row: 0, col }), stretch.iter().rfold(0, append))?;
    }
    Ok(text.len() as i64)
}

fn draw_counted_row(canvas: &mut Canvas, start: Cell, text: &str) -> Result<i64> {
    let stray = |stray: &str| -> Error {
        error!(
            Invalid,
            "found {} in {}; a cell of this pattern is . (empty) or O or * (alive)",
            quote(stray),
            quote(text)
        )
    };
    let mut col: i64 = 0;
    for run in text.split_inclusive(|c: char| !c.is_ascii_digit()) {
        let symbol = run.trim_start_matches(|c: char| c.is_ascii_digit());
        let count = &run[..run.len() - symbol.len()];
        let glyph = GlyphSet::in_text(symbol);
        // No count is 0 or 1, so those are a cell of some other format.
        if symbol.is_empty()
            || count == "1"
            || count.starts_with('0')
            || !count.is_empty() && symbol == " "
        {
            return Err(stray(count));
        } else if glyph == GlyphSet::STRAY {
            return Err(stray(symbol));
        }
        let length: u32 = if count.is_empty() { 1 } else { integer(count, "the count")? };
        if glyph.has_any(GlyphSet::CREATURES) {
            canvas.add_run(start.plus(Cell { row: 0, col }), length.into())?;
        }
        col += i64::from(length);
    }
    Ok(col)
}
