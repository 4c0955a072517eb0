//! The formats that hold nothing but frames. Each is one function, and the short ones are here.

use std::io::Write;

use anyhow::Result;

use super::MOST_LISTED;
use super::grid::{DOTS, SPACED_DIGITS};
use crate::Size;
use crate::life::engine::cells::CellsExt;
use crate::life::game::{Event, Frame, Sink};
use crate::life::rules::geometry::{DEFAULT_SIZE, Window};

/// Writes one frame, or the part of it that is in view.
pub(super) type WriteFrame = fn(&Frame<'_>, Option<Window>, &mut dyn Write) -> Result<()>;

/// Writes each frame as a file, one after the other.
pub(super) struct Files<W> {
    pub(super) write: WriteFrame,
    pub(super) view: Option<Window>,
    pub(super) out: W,
}

impl<W: Write> Sink for Files<W> {
    fn event(&mut self, event: Event<'_>) -> Result<()> {
        match event {
            Event::Round(frame) => (self.write)(&frame, self.view, &mut self.out),
            Event::Pause | Event::End(_) => Ok(self.out.flush()?),
            _ => Ok(()),
        }
    }
}

pub(super) fn write_board(
    frame: &Frame<'_>,
    view: Option<Window>,
    out: &mut dyn Write,
) -> Result<()> {
    let window = grid_window(frame, view)?;
    let rows = window.rows();
    let cols = window.cols();
    // 400 digits in one line would read back as 20x20.
    if rows.min(cols) == 1 && rows * cols == DEFAULT_SIZE.area() {
        writeln!(out, "size {rows} {cols}")?;
    }
    write_rows(frame, window, out, &|words, line| {
        SPACED_DIGITS.draw(words, cols, line);
        line.pop();
        line.push(b'\n');
    })
}

pub(super) fn write_cells(
    frame: &Frame<'_>,
    view: Option<Window>,
    out: &mut dyn Write,
) -> Result<()> {
    let window = grid_window(frame, view)?;
    writeln!(out, "!Round {}", frame.round)?;
    write_rows(frame, window, out, &|words, line| {
        DOTS.draw(words, window.cols(), line);
        line.push(b'\n');
    })
}

pub(super) fn write_pbm(
    frame: &Frame<'_>,
    view: Option<Window>,
    out: &mut dyn Write,
) -> Result<()> {
    let window = grid_window(frame, view)?;
    writeln!(out, "P4\n{} {}", window.cols(), window.rows())?;
    write_rows(frame, window, out, &|words, line| {
        words.iter().for_each(|word| line.extend_from_slice(&word.reverse_bits().to_be_bytes()));
        line.truncate(window.cols().div_ceil(8) as usize);
    })
}

/// An empty plane has no bounding box, but a grid needs a cell.
fn grid_window(frame: &Frame<'_>, view: Option<Window>) -> Result<Window> {
    Ok(frame.window(view, MOST_LISTED)?.unwrap_or(Window::of(Size::square(1))))
}

/// `draw` turns the words of a row into its bytes.
fn write_rows(
    frame: &Frame<'_>,
    window: Window,
    out: &mut dyn Write,
    draw: &dyn Fn(&[u64], &mut Vec<u8>),
) -> Result<()> {
    let mut line = Vec::new();
    frame.cells.rows(window, |_, words| {
        line.clear();
        draw(words, &mut line);
        Ok(out.write_all(&line)?)
    })
}

pub(super) fn write_life106(
    frame: &Frame<'_>,
    view: Option<Window>,
    out: &mut dyn Write,
) -> Result<()> {
    frame.check_listable(view)?;
    frame.in_view(view, |cells| {
        writeln!(out, "#Life 1.06")?;
        let mut text = Vec::new();
        cells.strips(Window::PLANE, &mut |strip| {
            text.clear();
            for cell in strip.cells() {
                push_number(&mut text, cell.col);
                text.push(b' ');
                push_number(&mut text, cell.row);
                text.push(b'\n');
            }
            Ok(out.write_all(&text)?)
        })
    })
}

/// Appends a number in decimal. On large boards this is most of the work, and `write!` is slow.
#[inline]
fn push_number(text: &mut Vec<u8>, number: i64) {
    const MOST_DIGITS: usize = u64::MAX.ilog10() as usize + 1;
    let mut digits = [0; MOST_DIGITS];
    let mut at = MOST_DIGITS;
    let mut rest = number.unsigned_abs();
    loop {
        at -= 1;
        digits[at] = b'0' + (rest % 10) as u8;
        rest /= 10;
        if rest == 0 {
            break;
        }
    }
    if number < 0 {
        text.push(b'-');
    }
    text.extend_from_slice(&digits[at..]);
}
