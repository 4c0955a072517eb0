//! The rows of a band, as they lie in its scratch space.

use super::interleave::interleave;
use super::margin;
use crate::life::engine::cells::{Board, low_bits};
use crate::life::engine::vector::{Cpu, Vector};
use crate::life::rules::geometry::{Cell, Edges, Surface};

/// The operations that Conway's circuit of two inputs takes for a vector.
const OPERATIONS_A_VECTOR: usize = 17;
/// The further operations that a column takes for its shifts, however wide it is.
const OPERATIONS_FOR_SHIFTS: usize = 10;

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
    /// All its words. With dead edges there may be an empty column after those that are stepped.
    pub(super) words: usize,
    /// The vectors of a column, which are [interleaved](super::interleave).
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
        let lanes = C::Vector::LANES;
        let cols = board.size().cols as usize;
        let has_dead_edges = surface.has(Edges::Dead);
        // The margin and the words for a row and both its margins, in columns of so many vectors.
        let layout = |vectors: usize| {
            let column_cells = 64 * vectors * lanes;
            let is_ring = surface.has_round_rows() && cols.is_multiple_of(column_cells);
            let margin = if has_dead_edges || is_ring { 0 } else { rounds };
            (margin, (cols + 2 * margin).div_ceil(column_cells) * vectors * lanes)
        };
        // The time for a row, in columns of so many vectors.
        let time = |&vectors: &usize| {
            let (_, words) = layout(vectors);
            words / vectors * (OPERATIONS_A_VECTOR * vectors + OPERATIONS_FOR_SHIFTS)
        };
        let choices: &[usize] = if may_interleave { &[1, 4, 8] } else { &[1] };
        let vectors = choices.iter().copied().min_by_key(time).unwrap_or(1);
        let column_words = vectors * lanes;
        let (margin, active) = layout(vectors);
        // Dead edges need empty cells between the ends, if the last word has none.
        let needs_gap = 64 * active == cols && has_dead_edges;
        let words = active + if needs_gap { column_words } else { 0 };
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
    /// It is put together in `room`, unless a row of the board can serve as it is.
    #[inline(always)]
    pub(super) fn row_with_margin<'a>(
        &self,
        board: &'a Board,
        row: i64,
        room: &'a mut [u64],
    ) -> &'a [u64] {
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
