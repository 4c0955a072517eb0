//! A set of the slots of a dish.

use std::ops::Range;

use crate::life::engine::cells::{low_bits, set_bits};
use crate::support::hash::scramble;

/// The columns of a panel.
pub(super) const WIDTH: usize = 28;
/// One word has a bit for each panel.
pub(super) const PANELS: usize = 64;
/// The slots of a panel, from top to bottom.
pub(super) const SLOTS: usize = 64 * WORDS;
/// The words that hold a bit for each of them.
pub(super) const WORDS: usize = 8;

/// The cells within this distance of the rim count as near it. That is three whole panels.
const RIM_CELLS: u32 = 84;
const RIM_PANELS: u32 = RIM_CELLS / WIDTH as u32;
const RIM_SLOTS: u32 = RIM_CELLS / 4;

/// A summary of the slots that are awake.
#[derive(Clone, Copy)]
pub(crate) struct Activity {
    /// How many they are.
    pub(crate) awake: u32,
    /// A hash of which they are.
    pub(crate) hash: u64,
}

pub(super) struct SlotSet {
    /// Bit `i` of `slots[word][panel]` is slot `64 * word + i`.
    pub(super) slots: [[u64; PANELS]; WORDS],
    /// For each word, a bit for each panel in which it is not zero.
    pub(super) panels: [u64; WORDS],
}

impl SlotSet {
    pub(super) fn new() -> Box<SlotSet> {
        Box::new(SlotSet { slots: [[0; PANELS]; WORDS], panels: [0; WORDS] })
    }

    /// Taking remainders spares the hot loop its bounds checks. They never wrap anything around,
    /// since a soup is stopped before it reaches the rim.
    #[inline(always)]
    pub(super) fn mark(&mut self, word: usize, panel: usize, slots: u64) {
        let word = word % WORDS;
        let panel = panel % PANELS;
        self.slots[word][panel] |= slots;
        self.panels[word] |= u64::from(slots != 0) << panel;
    }

    pub(super) fn clear(&mut self) {
        for (slots, panels) in self.slots.iter_mut().zip(&mut self.panels) {
            set_bits(std::mem::take(panels)).for_each(|panel| slots[panel as usize] = 0);
        }
    }

    /// A bit for each panel that has a marked slot.
    pub(super) fn any_panels(&self) -> u64 {
        self.panels.iter().fold(0, |any, panels| any | panels)
    }

    pub(super) fn is_near_rim(&self) -> bool {
        let panels = self.any_panels();
        let slots = |word: usize| self.of_word(word).fold(0, |any, (_, slots)| any | slots);
        panels.trailing_zeros().min(panels.leading_zeros()) < RIM_PANELS
            || slots(0).trailing_zeros().min(slots(WORDS - 1).leading_zeros()) < RIM_SLOTS
    }

    pub(super) fn summary(&self) -> Activity {
        let words = (0..WORDS).flat_map(|word| self.of_word(word));
        words.fold(Activity { awake: 0, hash: 0 }, |so_far, (panel, slots)| Activity {
            awake: so_far.awake + slots.count_ones(),
            hash: scramble(scramble(so_far.hash ^ slots) ^ panel as u64),
        })
    }

    /// Visits each run of marked slots, with its panel. A run ends where a word does.
    pub(super) fn each_run(&self, mut visit: impl FnMut(usize, Range<usize>)) {
        for word in 0..WORDS {
            for (panel, mut slots) in self.of_word(word) {
                while slots != 0 {
                    let start = slots.trailing_zeros();
                    let end = start + (slots >> start).trailing_ones();
                    slots &= !low_bits(end);
                    visit(panel, 64 * word + start as usize..64 * word + end as usize);
                }
            }
        }
    }

    fn of_word(&self, word: usize) -> impl Iterator<Item = (usize, u64)> {
        set_bits(self.panels[word])
            .map(move |panel| (panel as usize, self.slots[word][panel as usize]))
    }
}
