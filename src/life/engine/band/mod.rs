//! Plays a band of a board's rows for several rounds, without leaving the cache.
//!
//! The band is copied out with a margin as deep as the number of rounds, which is as far as any
//! influence travels. The margin goes stale a cell a round, and the band itself stays exact.

mod interleave;
mod ring;
mod sheet;
mod sweep;

use super::fingerprint::BlockKeys;
use super::kernel::{Circuit, Job};
use super::tally::Count;
use super::vector::{Cpu, Vector};
use crate::life::cells::Board;
use crate::life::geometry::Edges;
use ring::{Ring, reflection};
use sheet::Layout;

/// The rounds of a full pass. A band whose periods divide it comes out unchanged and can rest,
/// and those of the usual oscillators (1, 2, 3, 5, 6, 15) do.
pub(super) const LONGEST_PASS: usize = 30;
/// Fewer rounds do not pay for interleaving the rows and putting them back.
const SHORTEST_INTERLEAVED_PASS: usize = 12;

pub(super) struct Pass<'a> {
    pub(super) board: &'a Board,
    pub(super) edges: Edges,
    pub(super) rounds: usize,
    pub(super) first_row: usize,
    /// The band's rows in the next board.
    pub(super) result: &'a mut [u64],
    /// One for each round, or none if nothing is counted.
    pub(super) counts: &'a mut [Count],
    pub(super) keys: &'a BlockKeys,
    pub(super) scratch: &'a mut Vec<u64>,
}

impl Job for Pass<'_> {
    /// Whether the band changed.
    type Output = bool;

    #[inline(always)]
    fn run<C: Cpu>(self, cpu: C, circuit: impl Circuit<C::Vector>) -> bool {
        let Pass { board, edges, rounds, first_row, result, counts, keys, scratch } = self;
        // The fingerprint is a sum over plain words. AVX-512 shifts too cheaply to gain.
        let may_interleave =
            !C::Vector::HAS_TERNARY && counts.is_empty() && rounds >= SHORTEST_INTERLEAVED_PASS;
        let ring = Ring::new(cpu, board.size().cols as usize, edges, may_interleave);
        let (width, band) = (board.width(), result.len() / board.width());
        // Beyond a dead edge, one row that stays empty is margin enough.
        let is_top = edges == Edges::Dead && first_row == 0;
        let is_bottom = edges == Edges::Dead && first_row + band == board.size().rows as usize;
        let (above, below) = (if is_top { 1 } else { rounds }, if is_bottom { 1 } else { rounds });
        let height = above + band + below;

        let mut layout = Layout::new(&ring, height + rounds, rounds + 1);
        let (even, odd) = layout.sheets(scratch);
        let (mut line, empty) = (vec![0; ring.words], vec![0; width]);
        let mut has_changed = false;
        // Each stretch plays all the rounds before the next begins. It slides up a row a round,
        // so that all that it needs from above is ready, and nothing needed below is overwritten.
        for start in (0..height + rounds).step_by(layout.stretch) {
            if start > 0 {
                layout.move_down([even, odd]);
            }
            let stretch = start..start + layout.stretch;
            for index in stretch.start..stretch.end.min(height) {
                let place = (first_row + index) as isize - above as isize;
                let words = ring.spread(row_at(board, edges, place).unwrap_or(&empty), &mut line);
                layout.write_row(cpu, words, even, index);
                if edges == Edges::Dead {
                    // No round writes the empty cells beyond the edges.
                    layout.copy_row(cpu, even, odd, index);
                }
            }
            let (mut from, mut to) = (&mut *even, &mut *odd);
            let mut own_rows = 0..0;
            for round in 1..=rounds {
                let top = stretch.start.saturating_sub(round).max(if is_top { 1 } else { round });
                let end = stretch
                    .end
                    .saturating_sub(round)
                    .min(height - if is_bottom { 1 } else { round });
                if top < end {
                    layout.step(cpu, &circuit, top..end, from, to);
                }
                own_rows = top.max(above)..end.min(above + band);
                if let Some(count) = counts.get_mut(round - 1).filter(|_| !own_rows.is_empty()) {
                    let row = first_row + own_rows.start - above;
                    count.add(layout.count(cpu, own_rows.clone(), [from, to], row, keys));
                }
                std::mem::swap(&mut from, &mut to);
            }
            for index in own_rows {
                let row = &mut result[(index - above) * width..][..width];
                layout.read_row(cpu, from, index, if ring.is_bare_row { row } else { &mut line });
                ring.trim(&line, row);
                has_changed = has_changed || row != board.row(first_row + index - above);
            }
        }
        has_changed
    }
}

/// The row that stands at a place on or beyond the board, or `None` beyond a dead edge.
#[inline]
fn row_at(board: &Board, edges: Edges, place: isize) -> Option<&[u64]> {
    let rows = board.size().rows as usize;
    match edges {
        _ if (0..rows as isize).contains(&place) => Some(board.row(place as usize)),
        Edges::Dead => None,
        Edges::Wrap => Some(board.row(place.rem_euclid(rows as isize) as usize)),
        Edges::Mirror => Some(board.row(reflection(place, rows))),
    }
}
