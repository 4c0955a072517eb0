//! The spider's nine moves.

use super::square::{Offset, Square};
use crate::Size;
use crate::support::text::named;

/// A move of the spider, which always faces up.
///
/// ```text
/// . 1 . 2 .
/// 3 . . . 4
/// . 5 S 6 .
/// . 7 8 9 .
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the picture says it all")]
pub enum Move {
    Nnw,
    Nne,
    Wnw,
    Ene,
    W,
    E,
    Sw,
    S,
    Se,
}

named!(Move, "a move", {
    Nnw => "NNW", Nne => "NNE", Wnw => "WNW", Ene => "ENE",
    W => "W", E => "E", Sw => "SW", S => "S", Se => "SE",
});

/// The rows down and columns right of each move, in order.
pub(crate) const OFFSETS: [(i32, i32); 9] =
    [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

impl Move {
    /// Where a spider that makes this move from `square` lands.
    pub fn landing(self, square: Square) -> Square {
        square.plus(self.offset())
    }

    pub(crate) const fn offset(self) -> Offset {
        let (rows, cols) = OFFSETS[self as usize];
        Offset::new(rows, cols)
    }
}

/// A set of the nine moves, with bit 0 for move 1 and so on. It iterates in the order of their
/// numbers.
#[derive(Clone, Copy)]
pub(crate) struct MoveSet(u32);

impl MoveSet {
    const EVERY: MoveSet = MoveSet(0b1_1111_1111);

    /// The moves that stay on the board. There is always one.
    #[inline]
    pub(crate) fn safe(from: Square, size: Size) -> MoveSet {
        // No move can fall from 2 rows below the top, 1 above the bottom and 2 columns from either
        // side. A row or column below 2 wraps to a huge number, so one comparison tests both ends.
        let is_far_from_edges = (from.row as u32).wrapping_sub(2) < size.rows - 3
            && (from.col as u32).wrapping_sub(2) < size.cols.saturating_sub(4);
        if is_far_from_edges {
            MoveSet::EVERY
        } else {
            MoveSet::EVERY.keep(|step| step.landing(from).is_on(size))
        }
    }

    /// The moves of this set that pass `test`, which is tried on all nine.
    #[inline(always)]
    pub(crate) fn keep(self, mut test: impl FnMut(Move) -> bool) -> MoveSet {
        let mut passed = 0;
        for &step in Move::ALL {
            if test(step) {
                passed |= 1 << step as u32;
            }
        }
        MoveSet(self.0 & passed)
    }

    #[inline(always)]
    pub(crate) fn contains(self, step: Move) -> bool {
        self.0 & 1 << step as u32 != 0
    }

    /// How many moves the set has.
    ///
    /// This is `count_ones` by two multiplications, because the oldest x86-64, which a plain build
    /// targets, cannot count bits in one instruction.
    #[inline(always)]
    pub(crate) fn size(self) -> u64 {
        // Of four copies that lie 15 bits apart, just one has each bit at the bottom of a hex digit.
        let copies = u64::from(self.0) * 0x2000_4000_8001;
        let one_bit_a_digit = copies & 0x0111_1111_1111_1111;
        // This product adds up all the hex digits in the highest one.
        one_bit_a_digit.wrapping_mul(0x1111_1111_1111_1111) >> 60
    }
}

impl Iterator for MoveSet {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        let first = *Move::ALL.get(self.0.trailing_zeros() as usize)?;
        // This clears the lowest bit that is set.
        self.0 &= self.0 - 1;
        Some(first)
    }
}
