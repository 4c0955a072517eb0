//! The plaintext format of `.cells` files: `!` comments, then rows of `.` and `O`.

use anyhow::{Result, bail};

use super::drawn::{LIVE, SEPARATOR, STRAY, SYMBOLS, has_ink, symbols_in};
use super::place::{Anchor, Found};
use super::shape::is_remark;
use super::source::Source;
use crate::life::cells::Canvas;
use crate::life::geometry::{Cell, Window};
use crate::text::{Line, quote};

pub(super) fn read(source: &mut Source<'_, '_>) -> Result<Found> {
    let (mut canvas, mut line) = (Canvas::new(None), Line::default());
    let (mut frame, mut row) = (Window::at(Cell::ORIGIN, crate::Size::square(0)), 0);
    while source.next_into(&mut line)? {
        if !line.text.starts_with('!') && (!is_remark(&line.text) || has_ink(&line.text)) {
            let cols = draw_row(&mut canvas, Cell { row, col: 0 }, &line.text)
                .map_err(|cause| line.error(cause))?;
            row += 1;
            if cols > 0 {
                (frame.bottom, frame.right) = (row, frame.right.max(cols));
            }
        }
    }
    Ok(Found { anchor: Anchor::Loose(Some(frame)), ..Found::pattern(canvas.finish()) })
}

/// Draws a row of `.` and `O` or `*`, and returns its length.
pub(super) fn draw_row(canvas: &mut Canvas, start: Cell, text: &str) -> Result<i64> {
    let text = text.trim_end();
    let is_stray = |text: &str| symbols_in(text) & (STRAY | SEPARATOR) != 0;
    if is_stray(text) {
        let stray = text.split_inclusive(|_| true).find(|symbol| is_stray(symbol)).unwrap_or(text);
        bail!(
            "found {} in {}; a cell of this pattern is . (empty) or O or * (alive)",
            quote(stray),
            quote(text)
        );
    }
    for (col, stretch) in (0..).step_by(64).zip(text.as_bytes().chunks(64)) {
        let bits = stretch
            .iter()
            .rfold(0, |bits, &byte| bits << 1 | u64::from(SYMBOLS[usize::from(byte)] == LIVE));
        canvas.add(start.plus(Cell { row: 0, col }), bits)?;
    }
    Ok(text.len() as i64)
}
