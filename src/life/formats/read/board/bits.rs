//! Rows of bits, and the board that they make.

use anyhow::Result;

use crate::Size;
use crate::life::engine::cells::{Board, bytes_to_bits, low_bits, set_bits};
use crate::life::engine::memory::check_room;

/// One bit for each place in a row. The places past its last word are 0.
#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Bits(Vec<u64>);

impl Bits {
    /// The places of `wanted` in ASCII text, found eight bytes at a time.
    pub(super) fn of_byte(bytes: &[u8], wanted: u8) -> Bits {
        /// Each of the eight bytes is 1.
        const ONES: u64 = u64::MAX / 0xFF;
        let word = |stretch: &[u8; 64]| {
            let mut places = 0;
            for (index, eight) in stretch.as_chunks::<8>().0.iter().enumerate() {
                let difference = u64::from_le_bytes(*eight) ^ (ONES * u64::from(wanted));
                // Adding 127 sets the top bit of every byte but those that are 0.
                let equal = (!(difference + ONES * 0x7F) >> 7) & ONES;
                places |= bytes_to_bits(equal) << (8 * index);
            }
            places
        };
        let (stretches, rest) = bytes.as_chunks::<64>();
        let mut padded = [0; 64];
        padded[..rest.len()].copy_from_slice(rest);
        Bits(stretches.iter().chain([&padded]).map(word).collect())
    }

    pub(super) fn set(&mut self, place: usize) {
        if place / 64 >= self.0.len() {
            self.0.resize(place / 64 + 1, 0);
        }
        self.0[place / 64] |= 1 << (place % 64);
    }

    pub(super) fn get(&self, place: usize) -> bool {
        self.0.get(place / 64).is_some_and(|word| word >> (place % 64) & 1 == 1)
    }

    pub(super) fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The places whose bit is set, from the left.
    pub(super) fn places(&self) -> impl Iterator<Item = usize> {
        let words = self.0.iter().enumerate();
        words.flat_map(|(index, &word)| set_bits(word).map(move |bit| 64 * index + bit as usize))
    }

    /// The places before `end` whose bit is not set.
    pub(super) fn inverse(&self, end: usize) -> Bits {
        let mut words: Vec<u64> = self.0[..end.div_ceil(64)].iter().map(|word| !word).collect();
        if let Some(last) = words.last_mut() {
            *last &= low_bits(((end - 1) % 64 + 1) as u32);
        }
        Bits(words)
    }

    pub(super) fn add(&mut self, other: &Bits) {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word |= other);
    }

    /// The same bits, so many places further right.
    pub(super) fn shifted(&self, places: usize) -> Bits {
        let mut words = vec![0; places / 64];
        let mut carried = 0;
        for &word in &self.0 {
            let wide = u128::from(word) << (places % 64);
            words.push(wide as u64 | carried);
            carried = (wide >> 64) as u64;
        }
        words.push(carried);
        Bits(words)
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.0)
    }
}

/// The bits that are set at these places.
impl FromIterator<usize> for Bits {
    fn from_iter<Places: IntoIterator<Item = usize>>(places: Places) -> Bits {
        let mut bits = Bits::default();
        places.into_iter().for_each(|place| bits.set(place));
        bits
    }
}

/// A board from rows that fit it. It is empty beyond them.
pub(super) fn board_of(rows: &[Bits], size: Size) -> Result<Board> {
    check_room(Board::bytes_in(size))?;
    let width = size.cols.div_ceil(64) as usize;
    let mut words = Vec::with_capacity(Board::words_in(size));
    for Bits(row) in rows.iter().take(size.rows as usize) {
        let end = words.len() + width;
        words.extend(row.iter().take(width));
        words.resize(end, 0);
    }
    words.resize(Board::words_in(size), 0);
    Ok(Board::from_words(size, words))
}
