//! One move of any move set, and its name.

use std::fmt;

use super::moves::Move;
use super::square::{Offset, Square};

/// A move of any set of [`Moves`](crate::spider::Moves). Each [`Move`] is one.
///
/// A king's step or a knight's jump is named by the compass, as `NE` or `NNE`. Any other is named
/// by how far it goes, as `N3E1` or `W2`, or is `STAY`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    rows: i8,
    cols: i8,
}

const NAMES: [(&str, Step); 17] = [
    ("N", Step::new(-1, 0)),
    ("NNE", Step::new(-2, 1)),
    ("NE", Step::new(-1, 1)),
    ("ENE", Step::new(-1, 2)),
    ("E", Step::new(0, 1)),
    ("ESE", Step::new(1, 2)),
    ("SE", Step::new(1, 1)),
    ("SSE", Step::new(2, 1)),
    ("S", Step::new(1, 0)),
    ("SSW", Step::new(2, -1)),
    ("SW", Step::new(1, -1)),
    ("WSW", Step::new(1, -2)),
    ("W", Step::new(0, -1)),
    ("WNW", Step::new(-1, -2)),
    ("NW", Step::new(-1, -1)),
    ("NNW", Step::new(-2, -1)),
    ("STAY", Step::new(0, 0)),
];

impl Step {
    /// The most rows or columns that a step may cover. A name such as `N3E1` has one digit for
    /// each.
    pub(crate) const LONGEST: i8 = 9;

    pub(crate) const fn new(rows: i8, cols: i8) -> Step {
        Step { rows, cols }
    }

    /// The step with this offset, unless it is too long.
    pub(crate) fn by(offset: Offset) -> Option<Step> {
        let length = offset.rows.unsigned_abs().max(offset.cols.unsigned_abs());
        (length <= Step::LONGEST as u32).then(|| Step::new(offset.rows as i8, offset.cols as i8))
    }

    /// The step with this name, in any case.
    pub(crate) fn named(word: &str) -> Option<Step> {
        if let Some(&(_, step)) = NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)) {
            return Some(step);
        }
        let (rows, rest) = distance(word.as_bytes(), b'N', b'S');
        let (cols, rest) = distance(rest, b'W', b'E');
        (rest.is_empty() && !word.is_empty()).then_some(Step::new(rows, cols))
    }

    /// Where a spider that makes this step from `square` lands.
    pub fn landing(self, square: Square) -> Square {
        square.plus(self.offset())
    }

    pub(crate) fn offset(self) -> Offset {
        Offset::new(self.rows.into(), self.cols.into())
    }

    /// The same step as one of the spider's own nine, if it is one.
    pub(crate) fn as_move(self) -> Option<Move> {
        Move::ALL.iter().copied().find(|own| own.offset() == self.offset())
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

impl From<Move> for Step {
    fn from(own: Move) -> Step {
        Step::new(own.offset().rows as i8, own.offset().cols as i8)
    }
}

impl fmt::Display for Step {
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
