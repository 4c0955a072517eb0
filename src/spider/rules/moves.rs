//! One move of a spider, and its name.
//!
//! `move` is a keyword of Rust, so a variable that holds one is called `step`.

use std::fmt;

use serde::{Serialize, Serializer};

use super::square::{Offset, Square};

/// A move by some rows and columns. The spider always faces up.
///
/// A king's step or a knight's jump is named by the compass, as `NE` or `NNE`. Any other is named
/// by how far it goes, as `N3E1` or `W2`, or is `STAY`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    rows: i8,
    cols: i8,
}

#[allow(missing_docs, reason = "the compass points need no explanation")]
impl Move {
    pub const N: Move = Move::new(-1, 0);
    pub const NNE: Move = Move::new(-2, 1);
    pub const NE: Move = Move::new(-1, 1);
    pub const ENE: Move = Move::new(-1, 2);
    pub const E: Move = Move::new(0, 1);
    pub const ESE: Move = Move::new(1, 2);
    pub const SE: Move = Move::new(1, 1);
    pub const SSE: Move = Move::new(2, 1);
    pub const S: Move = Move::new(1, 0);
    pub const SSW: Move = Move::new(2, -1);
    pub const SW: Move = Move::new(1, -1);
    pub const WSW: Move = Move::new(1, -2);
    pub const W: Move = Move::new(0, -1);
    pub const WNW: Move = Move::new(-1, -2);
    pub const NW: Move = Move::new(-1, -1);
    pub const NNW: Move = Move::new(-2, -1);
    pub const STAY: Move = Move::new(0, 0);
}

const NAMES: [(&str, Move); 17] = [
    ("N", Move::N),
    ("NNE", Move::NNE),
    ("NE", Move::NE),
    ("ENE", Move::ENE),
    ("E", Move::E),
    ("ESE", Move::ESE),
    ("SE", Move::SE),
    ("SSE", Move::SSE),
    ("S", Move::S),
    ("SSW", Move::SSW),
    ("SW", Move::SW),
    ("WSW", Move::WSW),
    ("W", Move::W),
    ("WNW", Move::WNW),
    ("NW", Move::NW),
    ("NNW", Move::NNW),
    ("STAY", Move::STAY),
];

impl Move {
    /// The spider's own moves, in the order of their numbers.
    ///
    /// ```text
    /// . 1 . 2 .
    /// 3 . . . 4
    /// . 5 S 6 .
    /// . 7 8 9 .
    /// ```
    pub const NINE: &[Move] = &[
        Move::NNW,
        Move::NNE,
        Move::WNW,
        Move::ENE,
        Move::W,
        Move::E,
        Move::SW,
        Move::S,
        Move::SE,
    ];

    /// The most rows or columns that a move may cover. A name such as `N3E1` has one digit for
    /// each.
    pub(crate) const LONGEST: i8 = 9;

    const fn new(rows: i8, cols: i8) -> Move {
        Move { rows, cols }
    }

    /// The move with this offset, unless it is too long.
    pub(crate) fn by(offset: Offset) -> Option<Move> {
        let length = offset.rows.unsigned_abs().max(offset.cols.unsigned_abs());
        (length <= Move::LONGEST as u32).then(|| Move::new(offset.rows as i8, offset.cols as i8))
    }

    /// The move with this name, in any case.
    pub(crate) fn named(word: &str) -> Option<Move> {
        if let Some(&(_, step)) = NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)) {
            return Some(step);
        }
        let (rows, rest) = distance(word.as_bytes(), b'N', b'S');
        let (cols, rest) = distance(rest, b'W', b'E');
        (rest.is_empty() && !word.is_empty()).then_some(Move::new(rows, cols))
    }

    /// Where a spider that makes this move from `square` lands.
    #[inline]
    pub fn landing(self, square: Square) -> Square {
        square.plus(self.offset())
    }

    #[inline]
    pub(crate) const fn offset(self) -> Offset {
        Offset::new(self.rows as i32, self.cols as i32)
    }
}

/// The squares along one axis that a name such as `N3E1` begins with, and the rest of the name.
fn distance(name: &[u8], back: u8, forward: u8) -> (i8, &[u8]) {
    let [letter, digit @ b'1'..=b'9', rest @ ..] = name else { return (0, name) };
    let squares = (digit - b'0') as i8;
    match letter.to_ascii_uppercase() {
        letter if letter == back => (-squares, rest),
        letter if letter == forward => (squares, rest),
        _ => (0, name),
    }
}

impl Serialize for Move {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((name, _)) = NAMES.iter().find(|(_, step)| step == self) {
            return f.write_str(name);
        }
        for (squares, back, forward) in [(self.rows, 'N', 'S'), (self.cols, 'W', 'E')] {
            if squares != 0 {
                write!(f, "{}{}", if squares < 0 { back } else { forward }, squares.abs())?;
            }
        }
        Ok(())
    }
}
