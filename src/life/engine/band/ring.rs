//! The rows of a band, as they lie in its scratch space.

use super::LONGEST_PASS;
use super::interleave::{GROUP, interleave};
use crate::life::cells::low_bits;
use crate::life::engine::vector::{Cpu, Vector};
use crate::life::geometry::Edges;

/// How a row lies in the scratch space: as a ring, whose last word is beside its first.
///
/// On a torus that fills whole vectors, that is the row itself. On any other torus the spare bits
/// are a margin that repeats both ends of the row. With mirrored edges the margin
/// reflects them, and with dead edges it stays 0.
pub(super) struct Ring {
    /// The words that are stepped.
    pub(super) active: usize,
    pub(super) words: usize,
    /// The words of a column: one vector, or one interleaved group.
    pub(super) column_words: usize,
    /// The bits of each word that are cells of the board.
    pub(super) masks: Vec<u64>,
    /// Whether the active words are [interleaved](super::interleave), the masks too.
    pub(super) is_interleaved: bool,
    pub(super) has_dead_edges: bool,
    /// Whether the ring is the row itself, with no margin and no spare bits.
    pub(super) is_bare_row: bool,
}

impl Ring {
    /// It is interleaved if that is allowed, and if whole groups of vectors waste little room.
    #[inline(always)]
    pub(super) fn new<C: Cpu>(cpu: C, cols: usize, edges: Edges, may_interleave: bool) -> Ring {
        let lanes = C::Vector::LANES;
        let plain = Ring::active_words(cols, edges, lanes);
        let grouped = Ring::active_words(cols, edges, GROUP * lanes);
        // An interleaved vector takes about three quarters of the time of a plain one.
        let is_interleaved = may_interleave && 4 * grouped <= 5 * plain;
        let active = if is_interleaved { grouped } else { plain };
        let column_words = if is_interleaved { GROUP * lanes } else { lanes };
        let has_dead_edges = edges == Edges::Dead;
        // Dead edges need empty cells between the ends, if the last word has none.
        let words = active + if 64 * active == cols && has_dead_edges { column_words } else { 0 };
        let mut masks: Vec<u64> = (0..words)
            .map(|word| low_bits(cols.saturating_sub(64 * word).min(64) as u32))
            .collect();
        if is_interleaved {
            for (from, to) in masks.clone().chunks(column_words).zip(masks.chunks_mut(column_words))
            {
                interleave(cpu, from, to);
            }
        }
        Ring {
            active,
            words,
            column_words,
            masks,
            is_interleaved,
            has_dead_edges,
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

    /// Writes a row and its margin, in plain order.
    #[inline]
    pub(super) fn fill(&self, ring: &mut [u64], row: &[u64], cols: usize, edges: Edges) {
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
