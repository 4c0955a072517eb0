//! Some of the spider's own nine moves as bits, for the tuned searches.

use super::moves::Move;
use super::square::Square;
use crate::support::size::Size;

/// A set with a bit for each index of [`Move::NINE`]. It yields each move with that index, in
/// their order.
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
            MoveSet::EVERY.keep(|_, step| step.landing(from).is_on(size))
        }
    }

    /// The moves of this set that pass `test`, which is tried on all nine.
    #[inline(always)]
    pub(crate) fn keep(self, mut test: impl FnMut(usize, Move) -> bool) -> MoveSet {
        let mut passed = 0;
        for (index, &step) in Move::NINE.iter().enumerate() {
            if test(index, step) {
                passed |= 1 << index;
            }
        }
        MoveSet(self.0 & passed)
    }

    #[inline(always)]
    pub(crate) fn contains(self, index: usize) -> bool {
        self.0 & 1 << index != 0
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
    type Item = (usize, Move);

    #[inline]
    fn next(&mut self) -> Option<(usize, Move)> {
        let index = self.0.trailing_zeros() as usize;
        let step = *Move::NINE.get(index)?;
        // This clears the lowest bit that is set.
        self.0 &= self.0 - 1;
        Some((index, step))
    }
}
