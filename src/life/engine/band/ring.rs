//! The rows of a band, as they lie in its scratch space.

use super::interleave::interleave;
use super::margin;
use crate::life::cells::{Board, low_bits};
use crate::life::geometry::{Cell, Edges, Surface};
use crate::life::vector::{Cpu, Vector};

/// How a row lies in the scratch space: as a ring, whose last word is beside its first.
///
/// On a torus that fills whole vectors, that is the row itself. Otherwise the spare bits are a margin
/// for what lies beyond both ends of the row. Beyond dead edges they stay 0.
pub(super) struct Ring {
    surface: Surface,
    cols: usize,
    /// The cells beyond each end that the ring holds.
    margin: usize,
    pub(super) has_dead_edges: bool,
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
    pub(super) fn new<C: Cpu>(
        cpu: C,
        board: &Board,
        surface: Surface,
        rounds: usize,
        may_interleave: bool,
    ) -> Ring {
        let (lanes, cols) = (C::Vector::LANES, board.size().cols as usize);
        let has_dead_edges = surface.has(Edges::Dead);
        // The margin and the words for a row and both its margins, in columns of so many vectors.
        let layout = |vectors: usize| {
            let column_cells = 64 * vectors * lanes;
            let is_ring = surface.has_round_rows() && cols.is_multiple_of(column_cells);
            let margin = if has_dead_edges || is_ring { 0 } else { rounds };
            (margin, (cols + 2 * margin).div_ceil(column_cells) * vectors * lanes)
        };
        // The time for a row. A vector takes 17 operations, and a column ten more for its shifts.
        let time = |&vectors: &usize| layout(vectors).1 / vectors * (17 * vectors + 10);
        let choices: &[usize] = if may_interleave { &[1, 4, 8] } else { &[1] };
        let vectors = choices.iter().copied().min_by_key(time).unwrap_or(1);
        let column_words = vectors * lanes;
        let (margin, active) = layout(vectors);
        // Dead edges need empty cells between the ends, if the last word has none.
        let words = active + if 64 * active == cols && has_dead_edges { column_words } else { 0 };
        let plain_masks: Vec<u64> = (0..words)
            .map(|word| low_bits(cols.saturating_sub(64 * word).min(64) as u32))
            .collect();
        let mut masks = vec![0; words];
        for first in (0..words).step_by(column_words) {
            interleave(cpu, vectors, &plain_masks[first..], &mut masks[first..]);
        }
        Ring {
            surface,
            cols,
            margin,
            has_dead_edges,
            active,
            words,
            vectors,
            column_words,
            masks,
            is_bare_row: 64 * words == cols,
        }
    }

    /// The row at a place on or beyond the board, with its margin, in plain order.
    /// `room` is used unless the board holds just that.
    #[inline(always)]
    pub(super) fn spread<'a>(&self, board: &'a Board, row: i64, room: &'a mut [u64]) -> &'a [u64] {
        match margin::whole_row(board, self.surface, row) {
            Some(words) if self.is_bare_row => words,
            words => {
                self.fill(board, row, words, room);
                room
            }
        }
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

    /// `whole` is the row without its margin, if the board has it.
    fn fill(&self, board: &Board, row: i64, whole: Option<&[u64]>, ring: &mut [u64]) {
        match self.surface {
            // The torus is common enough to get the mapping compiled for it alone.
            Surface::Torus(size) => self.fill_on(Surface::Torus(size), board, row, whole, ring),
            surface => self.fill_on(surface, board, row, whole, ring),
        }
    }

    #[inline(always)]
    fn fill_on(
        &self,
        surface: Surface,
        board: &Board,
        row: i64,
        whole: Option<&[u64]>,
        ring: &mut [u64],
    ) {
        let Ring { cols, margin, .. } = *self;
        let (start, rest) = ring.split_at_mut(whole.map_or(0, <[u64]>::len));
        start.copy_from_slice(whole.unwrap_or_default());
        rest.fill(0);
        let known = if whole.is_some() { cols } else { 0 };
        margin::copy(board, surface, Cell { row, col: known as i64 }, ring, known..cols + margin);
        let end = 64 * self.words;
        margin::copy(board, surface, Cell { row, col: -(margin as i64) }, ring, end - margin..end);
    }
}
