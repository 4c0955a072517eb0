//! The rows of a band, as they lie in its scratch space.

use super::LONGEST_PASS;
use super::interleave::interleave;
use crate::life::cells::low_bits;
use crate::life::engine::vector::{Cpu, Vector};
use crate::life::geometry::Edges;

/// How a row lies in the scratch space: as a ring, whose last word is beside its first.
///
/// On a torus that fills whole vectors, that is the row itself. On any other torus the spare bits
/// are a margin that repeats both ends of the row. With mirrored edges the margin
/// reflects them, and with dead edges it stays 0.
pub(super) struct Ring {
    cols: usize,
    pub(super) edges: Edges,
    /// The words that are stepped.
    pub(super) active: usize,
    pub(super) words: usize,
    /// The vectors of a column, which are [interleaved](super::interleave), and its words.
    pub(super) vectors: usize,
    pub(super) column_words: usize,
    /// The bits of each word that are cells of the board.
    pub(super) masks: Vec<u64>,
    /// Whether the ring is the row itself, with no margin and no spare bits.
    pub(super) is_bare_row: bool,
}

impl Ring {
    /// Wider columns need fewer shifts, but may leave more room unused.
    #[inline(always)]
    pub(super) fn new<C: Cpu>(cpu: C, cols: usize, edges: Edges, may_interleave: bool) -> Ring {
        let lanes = C::Vector::LANES;
        // The time for a row. A vector takes 17 operations, and a column ten more for its shifts.
        let time = |&vectors: &usize| {
            Ring::active_words(cols, edges, vectors * lanes) / vectors * (17 * vectors + 10)
        };
        let choices: &[usize] = if may_interleave { &[1, 4, 8] } else { &[1] };
        let vectors = choices.iter().copied().min_by_key(time).unwrap_or(1);
        let column_words = vectors * lanes;
        let active = Ring::active_words(cols, edges, column_words);
        // Dead edges need empty cells between the ends, if the last word has none.
        let words =
            active + if 64 * active == cols && edges == Edges::Dead { column_words } else { 0 };
        let plain_masks: Vec<u64> = (0..words)
            .map(|word| low_bits(cols.saturating_sub(64 * word).min(64) as u32))
            .collect();
        let mut masks = vec![0; words];
        for first in (0..words).step_by(column_words) {
            interleave(cpu, vectors, &plain_masks[first..], &mut masks[first..]);
        }
        Ring {
            cols,
            edges,
            active,
            words,
            vectors,
            column_words,
            masks,
            is_bare_row: 64 * words == cols,
        }
    }

    /// The words for a row and its margin, as a multiple of `unit`.
    fn active_words(cols: usize, edges: Edges, unit: usize) -> usize {
        let margin = match edges {
            Edges::Dead => 0,
            Edges::Wrap if cols.is_multiple_of(64 * unit) => 0,
            Edges::Wrap | Edges::Mirror => 2 * LONGEST_PASS,
        };
        (cols + margin).div_ceil(64 * unit) * unit
    }

    /// A row with its margin, in plain order. `room` is used if the two differ.
    #[inline(always)]
    pub(super) fn spread<'a>(&self, row: &'a [u64], room: &'a mut [u64]) -> &'a [u64] {
        if self.is_bare_row {
            return row;
        }
        self.fill(room, row);
        room
    }

    /// Copies a row out of its margin. A bare row needs no copy.
    #[inline(always)]
    pub(super) fn trim(&self, ring: &[u64], row: &mut [u64]) {
        if !self.is_bare_row {
            let last = row.len() - 1;
            row.copy_from_slice(&ring[..=last]);
            row[last] &= low_bits((self.cols - 64 * last) as u32);
        }
    }

    fn fill(&self, ring: &mut [u64], row: &[u64]) {
        let Ring { cols, edges, .. } = *self;
        ring[..row.len()].copy_from_slice(row);
        ring[row.len()..].fill(0);
        let (after, before) = match edges {
            Edges::Dead => return,
            Edges::Wrap => {
                (repeated(row, cols, 0), repeated(row, cols, cols - LONGEST_PASS % cols))
            }
            Edges::Mirror => (
                reflected(row, cols, cols as isize),
                reflected(row, cols, -(LONGEST_PASS as isize)),
            ),
        };
        let after = u128::from(after) << (cols % 64);
        ring[cols / 64] |= after as u64;
        if after >> 64 != 0 {
            ring[cols / 64 + 1] |= (after >> 64) as u64;
        }
        ring[self.words - 1] |= before << (64 - LONGEST_PASS);
    }
}

/// The row or column that stands at `place` when a side of this length is reflected for ever.
/// The rules keep a reflection, so one that is set up before a pass stays true through it.
pub(super) fn reflection(place: isize, side: usize) -> usize {
    let place = place.rem_euclid(2 * side as isize) as usize;
    place.min(2 * side - 1 - place)
}

/// [`LONGEST_PASS`] cells from column `from` of a row that is reflected for ever.
fn reflected(row: &[u64], cols: usize, from: isize) -> u64 {
    let mut bits = 0;
    for bit in 0..LONGEST_PASS {
        let col = reflection(from + bit as isize, cols);
        bits |= (row[col / 64] >> (col % 64) & 1) << bit;
    }
    bits
}

/// [`LONGEST_PASS`] cells from column `from` of a row that repeats for ever.
fn repeated(row: &[u64], cols: usize, from: usize) -> u64 {
    let (mut bits, mut filled, mut col) = (0, 0, from % cols);
    while filled < LONGEST_PASS {
        let run = (cols - col).min(64 - col % 64);
        bits |= row[col / 64] >> (col % 64) << filled;
        filled += run;
        col = if col + run == cols { 0 } else { col + run };
    }
    bits & low_bits(LONGEST_PASS as u32)
}
