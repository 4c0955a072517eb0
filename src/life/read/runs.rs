//! The runs of an RLE file.

use anyhow::{Result, anyhow, bail};

use crate::life::cells::Canvas;
use crate::life::geometry::{Cell, PAST_THE_PLANE};
use crate::text::quote;

/// Draws runs onto a canvas.
pub(super) struct Pen {
    pub(super) canvas: Canvas,
    left: i64,
    at: Cell,
    /// The digits so far, which may go on in the next line.
    pub(super) count: u64,
    is_history: bool,
    /// The canvas refused a creature.
    pub(super) has_strayed: bool,
}

impl Pen {
    pub(super) fn new(canvas: Canvas, start: Cell, is_history: bool) -> Pen {
        Pen { canvas, left: start.col, at: start, count: 0, is_history, has_strayed: false }
    }

    /// Draws one line, and tells whether it held the final `!`.
    pub(super) fn draw(&mut self, text: &str) -> Result<bool> {
        let mut at = 0;
        loop {
            let (used, bits, cells) = short_runs(&text.as_bytes()[at..], &mut self.count);
            self.canvas.add(self.at, bits).inspect_err(|_| self.has_strayed = true)?;
            self.at.col = self.at.col.saturating_add_unsigned(cells);
            at += used;
            match text[at..].chars().next() {
                None => return Ok(false),
                Some('!') => return Ok(true),
                Some(tag) => self.read_tag(tag)?,
            }
            at += 1;
        }
    }

    fn read_tag(&mut self, tag: char) -> Result<()> {
        let is_alive = match tag {
            ' ' | '\t' => return Ok(()),
            '0'..='9' => {
                let count = self
                    .count
                    .checked_mul(10)
                    .and_then(|count| count.checked_add(u64::from(tag as u8 - b'0')));
                self.count = count
                    .filter(|&count| count <= 1 << 63)
                    .ok_or_else(|| anyhow!("a run reaches {PAST_THE_PLANE}"))?;
                return Ok(());
            }
            '$' => {
                let rows = std::mem::take(&mut self.count).max(1);
                self.at = Cell { row: self.at.row.saturating_add_unsigned(rows), col: self.left };
                return Ok(());
            }
            'b' | 'B' | '.' => false,
            'o' | 'x' | 'y' | 'A' => true,
            'O' | 'X' | 'Y' if !self.is_history => true,
            'C' | 'E' if self.is_history => true,
            'D' if self.is_history => false,
            'F' if self.is_history => {
                bail!("state 6 (`F`) of LifeHistory is a wall, which no birth/survival rule has")
            }
            _ => bail!(
                "found {} in the runs; the tags are b (empty), o (alive), $ (next row) and ! (end)",
                quote(&tag.to_string())
            ),
        };
        let length = std::mem::take(&mut self.count).max(1);
        if is_alive {
            self.canvas.add_run(self.at, length).inspect_err(|_| self.has_strayed = true)?;
        }
        self.at.col = self.at.col.saturating_add_unsigned(length);
        Ok(())
    }
}

/// Reads digits, `b` and `o` while their cells fit one word. Returns the bytes used, the word and
/// its number of cells.
///
/// In a soup the next byte is a coin toss, so this must not branch on it.
#[inline(always)]
fn short_runs(bytes: &[u8], carried: &mut u64) -> (usize, u64, u64) {
    /// For each byte: its value as a digit, all ones if it is a digit, and all ones if it is `o`.
    /// Any other byte gets a value that ends the loop.
    const MEANINGS: [(u8, i8, i8); 256] = {
        let (mut meanings, mut digit) = ([(64, -1, 0); 256], 0);
        while digit < 10 {
            meanings[(b'0' + digit) as usize] = (digit, -1, 0);
            digit += 1;
        }
        (meanings[b'b' as usize], meanings[b'o' as usize]) = ((0, 0, 0), (0, 0, -1));
        meanings
    };
    let (mut count, mut bits, mut cells, mut used) = (*carried, 0, 0, 0);
    if count >= 64 {
        return (0, 0, 0);
    }
    for &byte in bytes {
        let (value, is_digit, is_alive) = MEANINGS[usize::from(byte)];
        let next_count = (count * 10 + u64::from(value)) & is_digit as u64;
        let end = cells + (count.max(1) & !is_digit as u64);
        if (next_count | end) >= 64 {
            break;
        }
        bits |= ((1 << end) - (1 << cells)) & is_alive as u64;
        (count, cells, used) = (next_count, end, used + 1);
    }
    *carried = count;
    (used, bits, cells)
}
