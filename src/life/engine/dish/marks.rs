//! A set of the slots of a dish.

use std::ops::Range;

use crate::hash::scramble;
use crate::life::cells::{low_bits, set_bits};

pub(super) const STRIPS: usize = 64;
/// The slots of a strip, from top to bottom.
pub(super) const SLOTS: usize = 64 * WORDS;
pub(super) const WORDS: usize = 8;

/// The strips at each side, and the slots at the top and the bottom, that count as near the rim.
const RIM_STRIPS: u32 = 3;
const RIM_SLOTS: u32 = 21;

pub(super) struct Marks {
    /// Bit `i` of `slots[word][strip]` is slot `64 * word + i`.
    pub(super) slots: [[u64; STRIPS]; WORDS],
    /// For each word, a bit for each strip in which it is not zero.
    pub(super) strips: [u64; WORDS],
}

impl Marks {
    pub(super) fn new() -> Box<Marks> {
        Box::new(Marks { slots: [[0; STRIPS]; WORDS], strips: [0; WORDS] })
    }

    /// The remainders spare the hot loop its bounds checks. Nothing that is played gets that far.
    #[inline(always)]
    pub(super) fn mark(&mut self, word: usize, strip: usize, slots: u64) {
        let (word, strip) = (word % WORDS, strip % STRIPS);
        self.slots[word][strip] |= slots;
        self.strips[word] |= u64::from(slots != 0) << strip;
    }

    pub(super) fn clear(&mut self) {
        for (slots, strips) in self.slots.iter_mut().zip(&mut self.strips) {
            set_bits(std::mem::take(strips)).for_each(|strip| slots[strip as usize] = 0);
        }
    }

    /// A bit for each strip that has a marked slot.
    pub(super) fn any_strips(&self) -> u64 {
        self.strips.iter().fold(0, |any, strips| any | strips)
    }

    pub(super) fn is_near_rim(&self) -> bool {
        let strips = self.any_strips();
        let slots = |word: usize| self.of_word(word).fold(0, |any, (_, slots)| any | slots);
        strips.trailing_zeros().min(strips.leading_zeros()) < RIM_STRIPS
            || slots(0).trailing_zeros().min(slots(WORDS - 1).leading_zeros()) < RIM_SLOTS
    }

    /// How many slots there are, and a hash of which they are.
    pub(super) fn summary(&self) -> (u32, u64) {
        let words = (0..WORDS).flat_map(|word| self.of_word(word));
        words.fold((0, 0), |(count, hash), (strip, slots)| {
            (count + slots.count_ones(), scramble(scramble(hash ^ slots) ^ strip as u64))
        })
    }

    /// Visits each run of marked slots, with its strip. A run ends where a word does.
    pub(super) fn each_run(&self, mut visit: impl FnMut(usize, Range<usize>)) {
        for word in 0..WORDS {
            for (strip, mut slots) in self.of_word(word) {
                while slots != 0 {
                    let start = slots.trailing_zeros();
                    let end = start + (slots >> start).trailing_ones();
                    slots &= !low_bits(end);
                    visit(strip, 64 * word + start as usize..64 * word + end as usize);
                }
            }
        }
    }

    fn of_word(&self, word: usize) -> impl Iterator<Item = (usize, u64)> {
        set_bits(self.strips[word])
            .map(move |strip| (strip as usize, self.slots[word][strip as usize]))
    }
}
