//! The runs of RLE and MCell files. A run is a count and a tag: `2b3o$` is two empty cells, three
//! creatures and the end of the row.

use anyhow::Result;

use crate::life::engine::cells::{Canvas, Store};
use crate::life::rules::States;
use crate::life::rules::geometry::{Cell, PAST_THE_PLANE};
use crate::support::error::{bail, ensure, error};
use crate::support::text::quote;

/// The states `A` to `X`, after which a prefix such as the `p` in `pA` counts on.
const LETTERS: u32 = 24;

/// What the capital letters mean.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tags {
    States(States),
    /// In MCell's Life, each is a creature of some age.
    Ages,
}

/// Draws runs onto a canvas.
pub(super) struct Pen {
    canvas: Canvas,
    left: i64,
    at: Cell,
    /// The digits so far, which may go on in the next line.
    count: u64,
    tags: Tags,
    capitals: Capitals,
    /// The canvas refused a creature.
    pub(super) has_strayed: bool,
}

/// In a rule with two states, `B` and `O` are either `b` and `o` in capitals, or states too many.
#[derive(Default)]
struct Capitals {
    /// The first of `B`, `O`, `X` and `Y`.
    first: Option<char>,
    has_b: bool,
    has_o: bool,
    /// `A` and `.` show that the letters are states.
    has_a: bool,
    has_dot: bool,
}

impl Pen {
    pub(super) fn new(canvas: Canvas, start: Cell, tags: Tags) -> Pen {
        let capitals = Capitals::default();
        Pen { canvas, left: start.col, at: start, count: 0, tags, capitals, has_strayed: false }
    }

    /// Draws one line. If it holds the final `!`, returns what follows that.
    pub(super) fn draw<'a>(&mut self, mut text: &'a str) -> Result<Option<&'a str>> {
        loop {
            if self.tags != Tags::Ages {
                let (used, bits, cells) = short_runs(text.as_bytes(), &mut self.count);
                self.canvas.add(self.at, bits).inspect_err(|_| self.has_strayed = true)?;
                self.at.col = self.at.col.saturating_add_unsigned(cells);
                text = &text[used..];
            }
            let length = match (self.tags, text.as_bytes()) {
                (_, []) => return Ok(None),
                (_, [b'!', ..]) => return Ok(Some(&text[1..])),
                (Tags::Ages, [b'a'..=b'j', b'A'..=b'X', ..]) => 2,
                (Tags::States(States::Two), [b'x' | b'y', ..]) => 1,
                (Tags::States(_), [b'p'..=b'y', b'A'..=b'X', ..]) => 2,
                _ => text.chars().next().map_or(1, char::len_utf8),
            };
            let (tag, rest) = text.split_at(length);
            self.read_tag(tag)?;
            text = rest;
        }
    }

    fn read_tag(&mut self, tag: &str) -> Result<()> {
        match *tag.as_bytes() {
            [b' ' | b'\t'] => {}
            [digit @ b'0'..=b'9'] => {
                let count = self
                    .count
                    .checked_mul(10)
                    .and_then(|count| count.checked_add(u64::from(digit - b'0')));
                self.count = count
                    .filter(|&count| count <= 1 << 63)
                    .ok_or_else(|| error!(Limit, "a run reaches {PAST_THE_PLANE}"))?;
            }
            [b'$'] => {
                let rows = std::mem::take(&mut self.count).max(1);
                self.at = Cell { row: self.at.row.saturating_add_unsigned(rows), col: self.left };
            }
            _ => {
                let length = std::mem::take(&mut self.count).max(1);
                if self.is_alive(tag)? {
                    self.canvas
                        .add_run(self.at, length)
                        .inspect_err(|_| self.has_strayed = true)?;
                }
                self.at.col = self.at.col.saturating_add_unsigned(length);
            }
        }
        Ok(())
    }

    fn is_alive(&mut self, tag: &str) -> Result<bool> {
        match (self.tags, tag.as_bytes()) {
            (Tags::States(States::Two), &[letter @ (b'.' | b'A' | b'B' | b'O' | b'X' | b'Y')]) => {
                self.capitals.is_alive(letter.into())
            }
            (_, [b'.']) | (Tags::States(_), [b'b']) => Ok(false),
            (Tags::States(_), [b'o' | b'x' | b'y']) | (Tags::Ages, [.., b'A'..=b'X']) => Ok(true),
            (Tags::States(states), &[letter @ b'A'..=b'X']) => {
                states.is_alive(state_of(letter.into()), tag)
            }
            (Tags::States(states), &[prefix @ b'p'..=b'y', letter]) => states
                .is_alive(LETTERS * u32::from(prefix - b'p' + 1) + state_of(letter.into()), tag),
            (Tags::Ages, _) => bail!(
                Invalid,
                "found {} in the runs; the tags are . (empty), A (alive) and $ (next row)",
                quote(tag)
            ),
            _ => bail!(
                Invalid,
                "found {} in the runs; the tags are b (empty), o (alive), $ (next row) and ! (end)",
                quote(tag)
            ),
        }
    }

    /// The cell that would be drawn next.
    pub(super) fn position(&self) -> Cell {
        self.at
    }

    /// Whether a `B` was read as `b`, though the other tags are small.
    pub(super) fn has_lone_capital_b(&self) -> bool {
        self.capitals.has_b && !self.capitals.has_o
    }

    pub(super) fn finish(self) -> Result<Store> {
        ensure!(
            self.count == 0,
            Invalid,
            "the count {} has no tag after it; the pattern seems to be cut off",
            self.count
        );
        Ok(self.canvas.finish())
    }
}

fn state_of(letter: char) -> u32 {
    u32::from(letter) - u32::from('A') + 1
}

impl Capitals {
    fn is_alive(&mut self, letter: char) -> Result<bool> {
        match letter {
            '.' => self.has_dot = true,
            'A' => self.has_a = true,
            _ => self.first = self.first.or(Some(letter)),
        }
        self.has_b |= letter == 'B';
        self.has_o |= letter == 'O';
        let third_state = match self.first {
            Some(first) if self.has_a => first,
            _ if self.has_b && self.has_dot => 'B',
            _ => return Ok(letter != '.' && letter != 'B'),
        };
        States::Two.is_alive(state_of(third_state), third_state)
    }
}

/// A length that fits no word, so that [`short_runs`] stops at the byte.
const STOP: u8 = 64;

/// What a byte means to [`short_runs`]. The arrays are indexed by the count before the byte, which
/// is 0 if there is none.
#[derive(Clone, Copy)]
struct ByteMeaning {
    /// The count that the next byte gets: this one's value if it is a digit, and otherwise 0.
    digit: u8,
    /// The cells that it draws, and how many they are.
    bits: [u16; 10],
    lengths: [u8; 10],
}

static MEANINGS: [ByteMeaning; 256] = {
    let mut meanings = [ByteMeaning { digit: 0, bits: [0; 10], lengths: [STOP; 10] }; 256];
    let mut count = 0;
    while count < 10 {
        let length = if count == 0 { 1 } else { count as u8 };
        meanings[b'b' as usize].lengths[count] = length;
        meanings[b'o' as usize].lengths[count] = length;
        meanings[b'o' as usize].bits[count] = (1 << length) - 1;
        meanings[b'0' as usize + count].digit = count as u8;
        meanings[b'0' as usize + count].lengths[0] = 0;
        count += 1;
    }
    meanings
};

/// Reads `b` and `o` with counts of one digit, while their cells fit one word. Returns the bytes
/// used, the word and its number of cells.
///
/// In a soup the next byte is a coin toss, so this must not branch on it.
#[inline(always)]
fn short_runs(bytes: &[u8], carried: &mut u64) -> (usize, u64, u64) {
    if *carried > 9 {
        return (0, 0, 0);
    }
    let mut count = *carried as usize;
    let mut bits = 0;
    let mut cells = 0;
    let mut used = 0;
    for &byte in bytes {
        let meaning = &MEANINGS[usize::from(byte)];
        let end = cells + u64::from(meaning.lengths[count]);
        if end >= 64 {
            break;
        }
        bits |= u64::from(meaning.bits[count]) << cells;
        count = meaning.digit.into();
        cells = end;
        used += 1;
    }
    *carried = count as u64;
    (used, bits, cells)
}
