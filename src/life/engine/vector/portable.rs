//! Two words in plain Rust, which the compiler maps onto vector registers where it can.

use super::{Cpu, Subroutine, Vector};

/// The lower half of a word.
const LOWER: u64 = u32::MAX as u64;

#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Cpu for Portable {
    type Vector = TwoWords;

    #[inline(always)]
    fn load(self, words: &[u64]) -> TwoWords {
        TwoWords(words[0], words[1])
    }

    #[inline(always)]
    fn load_halves(self, halves: &[u32]) -> TwoWords {
        let word = |at: usize| u64::from(halves[at]) | u64::from(halves[at + 1]) << 32;
        TwoWords(word(0), word(2))
    }

    #[inline(always)]
    fn splat(self, word: u64) -> TwoWords {
        TwoWords(word, word)
    }

    #[inline(never)]
    fn call<S: Subroutine<Portable>>(self, subroutine: S) -> S::Output {
        subroutine.run(self)
    }
}

#[derive(Clone, Copy)]
pub(super) struct TwoWords(u64, u64);

impl TwoWords {
    #[inline(always)]
    fn halves(self) -> [u32; 4] {
        [self.0 as u32, (self.0 >> 32) as u32, self.1 as u32, (self.1 >> 32) as u32]
    }
}

impl Vector for TwoWords {
    const LANES: usize = 2;

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        words[..2].copy_from_slice(&[self.0, self.1]);
    }

    #[inline(always)]
    fn and(self, other: TwoWords) -> TwoWords {
        TwoWords(self.0 & other.0, self.1 & other.1)
    }

    #[inline(always)]
    fn or(self, other: TwoWords) -> TwoWords {
        TwoWords(self.0 | other.0, self.1 | other.1)
    }

    #[inline(always)]
    fn xor(self, other: TwoWords) -> TwoWords {
        TwoWords(self.0 ^ other.0, self.1 ^ other.1)
    }

    #[inline(always)]
    fn not(self) -> TwoWords {
        TwoWords(!self.0, !self.1)
    }

    #[inline(always)]
    fn add(self, other: TwoWords) -> TwoWords {
        TwoWords(self.0.wrapping_add(other.0), self.1.wrapping_add(other.1))
    }

    #[inline(always)]
    fn multiply(self, other: TwoWords) -> TwoWords {
        TwoWords((self.0 & LOWER) * (other.0 & LOWER), (self.1 & LOWER) * (other.1 & LOWER))
    }

    #[inline(always)]
    fn count_ones(self) -> TwoWords {
        TwoWords(self.0.count_ones().into(), self.1.count_ones().into())
    }

    #[inline(always)]
    fn shift_lanes_up(self, bits: i32) -> TwoWords {
        TwoWords(self.0 << bits, self.1 << bits)
    }

    #[inline(always)]
    fn shift_lanes_down(self, bits: i32) -> TwoWords {
        TwoWords(self.0 >> bits, self.1 >> bits)
    }

    #[inline(always)]
    fn lanes_earlier(self, before: TwoWords) -> TwoWords {
        TwoWords(before.1, self.0)
    }

    #[inline(always)]
    fn lanes_later(self, after: TwoWords) -> TwoWords {
        TwoWords(self.1, after.0)
    }

    #[inline(always)]
    fn store_halves(self, halves: &mut [u32]) {
        halves[..4].copy_from_slice(&self.halves());
    }

    #[inline(always)]
    fn shift_halves_up(self, bits: i32) -> TwoWords {
        Portable.load_halves(&self.halves().map(|half| half << bits))
    }

    #[inline(always)]
    fn shift_halves_down(self, bits: i32) -> TwoWords {
        Portable.load_halves(&self.halves().map(|half| half >> bits))
    }

    #[inline(always)]
    fn halves_earlier(self) -> TwoWords {
        TwoWords(self.0 << 32 | self.1 >> 32, self.1 << 32 | self.0 >> 32)
    }

    #[inline(always)]
    fn halves_later(self) -> TwoWords {
        TwoWords(self.0 >> 32 | self.1 << 32, self.1 >> 32 | self.0 << 32)
    }

    #[inline(always)]
    fn nonzero_halves(self) -> u32 {
        self.halves().into_iter().rfold(0, |bits, half| bits << 1 | u32::from(half != 0))
    }
}
