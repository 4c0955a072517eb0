//! The formats that hold nothing but frames.

use std::io::Write;

use anyhow::Result;

use super::grid::{DOTS, SPACED_DIGITS};
use super::{Format, MOST_LISTED, Output, macrocell, rle};
use crate::Size;
use crate::life::engine::cells::{Cells, CellsExt};
use crate::life::game::{Event, Frame, Sink};
use crate::life::rules::geometry::{DEFAULT_SIZE, Window};

pub(super) struct Files<W> {
    pub(super) output: Output,
    pub(super) out: W,
}

impl<W: Write> Sink for Files<W> {
    fn event(&mut self, event: Event<'_>) -> Result<()> {
        match event {
            Event::Round(frame) => write(self.output, &frame, &mut self.out),
            Event::Pause | Event::End(_) => Ok(self.out.flush()?),
            _ => Ok(()),
        }
    }
}

fn write(
    Output { format, view, .. }: Output,
    frame: &Frame<'_>,
    out: &mut dyn Write,
) -> Result<()> {
    if matches!(format, Format::Rle | Format::Life106) {
        frame.check_listable(view)?;
    }
    match format {
        Format::Rle => frame.in_view(view, |cells| rle::write(frame, cells, out)),
        Format::Mc => frame.in_view(view, |cells| macrocell::write(frame, cells, out)),
        Format::Life106 => frame.in_view(view, |cells| write_life106(cells, out)),
        // An empty plane has no bounding box, but a grid needs a cell.
        _ => write_grid(
            format,
            frame,
            frame.window(view, MOST_LISTED)?.unwrap_or(Window::of(Size::square(1))),
            out,
        ),
    }
}

fn write_life106(cells: &dyn Cells, out: &mut dyn Write) -> Result<()> {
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

fn write_grid(
    format: Format,
    frame: &Frame<'_>,
    window: Window,
    out: &mut dyn Write,
) -> Result<()> {
    let rows = window.rows();
    let cols = window.cols();
    let mut line: Vec<u8> = Vec::new();
    match format {
        Format::Pbm => writeln!(out, "P4\n{cols} {rows}")?,
        Format::Cells => writeln!(out, "!Round {}", frame.round)?,
        // 400 digits in one line would read back as 20x20.
        _ if rows.min(cols) == 1 && rows * cols == DEFAULT_SIZE.area() => {
            writeln!(out, "size {rows} {cols}")?
        }
        _ => {}
    }
    frame.cells.rows(window, |_, words| {
        line.clear();
        match format {
            Format::Pbm => {
                words
                    .iter()
                    .for_each(|word| line.extend_from_slice(&word.reverse_bits().to_be_bytes()));
                line.truncate(cols.div_ceil(8) as usize);
            }
            Format::Cells => {
                DOTS.draw(words, cols, &mut line);
                line.push(b'\n');
            }
            _ => {
                SPACED_DIGITS.draw(words, cols, &mut line);
                line.pop();
                line.push(b'\n');
            }
        }
        Ok(out.write_all(&line)?)
    })
}
