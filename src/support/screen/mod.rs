//! Shows a printout as a terminal would, and keeps every page that a terminal would wipe.

mod buffering;
mod codes;
mod paint;

use std::collections::HashMap;
use std::ops::Range;

use anyhow::Result;
use buffering::drop_misplaced_clears;
use codes::{Sent, for_each_piece};
pub(crate) use paint::Paint;

use crate::support::error::ensure;
use crate::{Line, Lines};

const FORM_FEED: char = '\x0c';
/// Cursor moves are cut down to this, since programs jump to 999;999 to learn the window's size.
const FARTHEST: usize = 998;

/// The largest printout that is read, since all of it is held in memory.
#[derive(Clone, Copy, Default)]
pub(crate) struct Capacity {
    pub(crate) bytes: usize,
    pub(crate) lines: usize,
}

impl Capacity {
    fn check(self, line_number: u64, bytes: usize, lines: usize) -> Result<()> {
        ensure!(
            bytes <= self.bytes && lines < self.lines,
            Limit,
            "line {line_number}: the printout is past the limit of {} MiB or {} lines; does the program ever stop?",
            self.bytes >> 20,
            self.lines
        );
        Ok(())
    }
}

/// A line as it is seen, without codes.
#[derive(Clone, Default)]
pub(crate) struct ScreenLine {
    /// The line of the input that it began on.
    pub(crate) number: u64,
    pub(crate) text: String,
    /// Each change of paint, with its place in `text`.
    pub(crate) paints: Vec<(usize, Paint)>,
    /// Whether it is the first line of a page, so that no frame runs on into it from above.
    pub(crate) starts_page: bool,
    /// The input ends in it, without a line end.
    pub(crate) is_unfinished: bool,
    /// Where `text` has the number of a row.
    pub(crate) label: Option<Range<usize>>,
    /// How many lines above it the same line last stood. Most lines of a long printout are repeats.
    pub(crate) distance_to_duplicate: Option<usize>,
}

/// Links each line to the last one before it that looks the same.
pub(crate) fn find_duplicates(lines: &mut [ScreenLine]) {
    let mut last_seen = HashMap::new();
    let mut distances: Vec<Option<usize>> = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let last = last_seen.insert((&line.text, &line.paints, &line.label), index);
        distances.push(last.map(|last| index - last));
    }
    for (line, distance) in lines.iter_mut().zip(distances) {
        line.distance_to_duplicate = distance;
    }
}

/// What `read` makes of each line. A duplicate gets a copy of the earlier result, to save time.
pub(crate) fn read_once<T: Clone>(
    lines: &[ScreenLine],
    mut read: impl FnMut(&ScreenLine) -> T,
) -> Vec<T> {
    let mut results: Vec<T> = Vec::with_capacity(lines.len());
    for (index, line) in lines.iter().enumerate() {
        let result = match line.distance_to_duplicate {
            Some(distance) if distance <= index => results[index - distance].clone(),
            _ => read(line),
        };
        results.push(result);
    }
    results
}

impl ScreenLine {
    /// Each character with its place in `text` and its paint.
    pub(crate) fn characters(&self) -> impl Iterator<Item = (usize, char, Paint)> {
        let mut changes = self.paints.iter().peekable();
        let mut paint = Paint::default();
        self.text.char_indices().map(move |(at, character)| {
            if let Some(&(_, next)) = changes.next_if(|&&(from, _)| from <= at) {
                paint = next;
            }
            (at, character, paint)
        })
    }

    pub(crate) fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    fn push(&mut self, character: char, paint: Paint) {
        if paint != self.paints.last().map_or(Paint::default(), |&(_, last)| last) {
            self.paints.push((self.text.len(), paint));
        }
        self.text.push(character);
    }
}

/// A terminal whose cursor only moves forward. A move back begins the next page.
#[derive(Default)]
struct Terminal {
    capacity: Capacity,
    lines: Vec<ScreenLine>,
    bytes: usize,
    /// The line of the input that is being read.
    number: u64,
    line: ScreenLine,
    col: usize,
    paint: Paint,
    /// Where this page begins in `lines`.
    top: usize,
    /// The page before, unless it was wiped. It shows wherever the cursor jumps over it.
    previous_page: Range<usize>,
    has_jumped: bool,
}

/// Reads a printout to its end.
pub(crate) fn read(input: &mut Lines<'_>, capacity: Capacity) -> Result<Vec<ScreenLine>> {
    let mut lines: Vec<Line> = Vec::new();
    let mut bytes = 0;
    while let Some(line) = input.read()? {
        bytes += line.text.len();
        capacity.check(line.number, bytes, lines.len())?;
        lines.push(line);
    }
    drop_misplaced_clears(&mut lines);
    let mut terminal = Terminal { capacity, ..Terminal::default() };
    for line in lines {
        terminal.number = line.number;
        terminal.line.number = line.number;
        if terminal.paint == Paint::default() && !line.text.contains(['\x1b', '\x0c']) {
            terminal.line.text = line.text;
        } else {
            terminal.write(&line.text)?;
        }
        terminal.end_line()?;
    }
    terminal.end_page()?;
    if let Some(last) = terminal.lines.last_mut() {
        last.is_unfinished = input.is_unfinished();
    }
    Ok(terminal.lines)
}

/// The characters of a line that take room, which terminal codes do not.
pub(crate) fn visible_width(line: &str) -> usize {
    let mut width = 0;
    for_each_piece(line, |piece| width += usize::from(matches!(piece, Sent::Character(_))));
    width
}

impl Terminal {
    fn row(&self) -> usize {
        self.lines.len() - self.top
    }

    fn write(&mut self, text: &str) -> Result<()> {
        let mut outcome = Ok(());
        for_each_piece(text, |piece| {
            if outcome.is_ok() {
                outcome = self.take(piece);
            }
        });
        outcome
    }

    fn take(&mut self, piece: Sent) -> Result<()> {
        match piece {
            // A form feed begins a new page, and `ESC c` resets the terminal.
            Sent::Character(FORM_FEED) | Sent::Escape(b'c') => self.wipe()?,
            Sent::Character(character) => {
                self.line.push(character, self.paint);
                self.col += 1;
            }
            // `ESC 8` goes back to a saved place, in order to draw over what followed it.
            Sent::Escape(b'8') => self.end_page()?,
            Sent::Escape(_) => {}
            Sent::Control { numbers, letter } => self.obey(&numbers, letter)?,
        }
        Ok(())
    }

    fn obey(&mut self, numbers: &[usize], letter: u8) -> Result<()> {
        let count = |index: usize| numbers.get(index).map_or(1, |&it| it.clamp(1, FARTHEST));
        let row = self.row();
        match letter {
            b'm' => self.paint.change(numbers),
            // These go to a row and a column, which count from 1.
            b'H' | b'f' => self.go_to(count(0) - 1, count(1) - 1)?,
            // These move up, or back to a saved place.
            b'A' | b'F' | b'u' => self.end_page()?,
            // `B` moves down, `C` to the right, `E` to a later line, and `G` to a column.
            b'B' => self.go_to(row + count(0), self.col)?,
            b'C' => self.go_to(row, self.col + count(0))?,
            b'E' => (0..count(0)).try_for_each(|_| self.end_line())?,
            b'G' if count(0) > self.col => self.go_to(row, count(0) - 1)?,
            // `0J` erases from the cursor on, and any other `J` is taken to erase everything.
            b'J' if numbers[0] == 0 => self.previous_page = 0..0,
            b'J' => self.wipe()?,
            _ => {}
        }
        Ok(())
    }

    fn go_to(&mut self, row: usize, col: usize) -> Result<()> {
        if (row, col) < (self.row(), self.col) {
            self.end_page()?;
        }
        self.has_jumped |= (row, col) != (self.row(), self.col);
        self.go_down_to(row)?;
        self.copy_from_previous_page(col);
        while self.col < col {
            self.line.push(' ', Paint::default());
            self.col += 1;
        }
        self.check_limits()
    }

    fn go_down_to(&mut self, row: usize) -> Result<()> {
        while self.row() < row {
            self.end_line()?;
        }
        Ok(())
    }

    /// Moves the cursor toward a column, over what the page before has on this row.
    fn copy_from_previous_page(&mut self, col: usize) {
        let Some(old) = self.lines[self.previous_page.clone()].get(self.row()) else {
            return;
        };
        if self.col >= col.min(old.text.len()) {
            return;
        }
        for (_, character, paint) in old.characters().take(col).skip(self.col) {
            self.line.push(character, paint);
            self.col += 1;
        }
    }

    fn wipe(&mut self) -> Result<()> {
        self.end_page()?;
        self.previous_page = 0..0;
        Ok(())
    }

    fn end_page(&mut self) -> Result<()> {
        if self.has_jumped {
            self.go_down_to(self.previous_page.len())?;
        }
        if !self.line.text.is_empty() {
            self.end_line()?;
        }
        if self.lines.len() > self.top {
            self.previous_page = self.top..self.lines.len();
        }
        self.top = self.lines.len();
        self.has_jumped = false;
        self.line.starts_page = true;
        Ok(())
    }

    fn end_line(&mut self) -> Result<()> {
        if self.has_jumped {
            self.copy_from_previous_page(usize::MAX);
        }
        self.check_limits()?;
        self.bytes += self.line.text.len();
        let next = ScreenLine { number: self.number, ..ScreenLine::default() };
        self.lines.push(std::mem::replace(&mut self.line, next));
        self.col = 0;
        Ok(())
    }

    /// The limits are checked again while drawing, since a few codes can fill many lines.
    fn check_limits(&self) -> Result<()> {
        self.capacity.check(self.number, self.bytes + self.line.text.len(), self.lines.len())
    }
}
