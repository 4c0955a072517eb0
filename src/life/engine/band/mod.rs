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
use crate::life::cells::{Board, low_bits};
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
        let (board_rows, cols, width) =
            (board.size().rows as usize, board.size().cols as usize, board.width());
        // The fingerprint is a sum over plain words. With AVX-512 a shift is too cheap to avoid.
        let may_interleave =
            !C::Vector::HAS_TERNARY && counts.is_empty() && rounds >= SHORTEST_INTERLEAVED_PASS;
        let ring = Ring::new(cpu, cols, edges, may_interleave);
        let band = result.len() / width;
        // Beyond a dead edge, one row that stays empty is margin enough.
        let is_dead = edges == Edges::Dead;
        let is_top = is_dead && first_row == 0;
        let is_bottom = is_dead && first_row + band == board_rows;
        let (above, below) = (if is_top { 1 } else { rounds }, if is_bottom { 1 } else { rounds });
        let height = above + band + below;
        let layout = Layout::new(&ring, height);
        let (mut now, mut next) = layout.sheets(scratch);
        let (mut line, empty) = (vec![0; ring.words], vec![0; width]);
        for index in 0..height {
            let place = (first_row + index) as isize - above as isize;
            let row = match edges {
                _ if (0..board_rows as isize).contains(&place) => board.row(place as usize),
                Edges::Dead => &empty,
                Edges::Wrap => board.row(place.rem_euclid(board_rows as isize) as usize),
                Edges::Mirror => board.row(reflection(place, board_rows)),
            };
            if ring.is_bare_row {
                layout.write_row(cpu, row, now, index);
            } else {
                ring.fill(&mut line, row, cols, edges);
                layout.write_row(cpu, &line, now, index);
            }
        }
        if is_dead {
            next.copy_from_slice(now);
        }
        // Each stretch plays all the rounds before the next begins. It slides up a row a round,
        // so that all that it needs from above is ready, and nothing needed below is overwritten.
        for start in (0..height + rounds).step_by(layout.stretch) {
            let (mut from, mut to) = (&mut *now, &mut *next);
            for round in 1..=rounds {
                let top = start.saturating_sub(round).max(if is_top { 1 } else { round });
                let end = (start + layout.stretch)
                    .saturating_sub(round)
                    .min(height - if is_bottom { 1 } else { round });
                if top < end {
                    layout.step(cpu, &circuit, top..end, from, to);
                }
                let (top, end) = (top.max(above), end.min(above + band));
                if let Some(count) = counts.get_mut(round - 1).filter(|_| top < end) {
                    let row = first_row + top - above;
                    count.add(layout.count(cpu, top..end, [from, to], row, keys));
                }
                std::mem::swap(&mut from, &mut to);
            }
        }
        if rounds % 2 == 1 {
            std::mem::swap(&mut now, &mut next);
        }
        let last_word = low_bits((cols - 64 * (width - 1)) as u32);
        let mut has_changed = false;
        for (index, row) in result.chunks_exact_mut(width).enumerate() {
            if ring.is_bare_row {
                layout.read_row(cpu, now, above + index, row);
            } else {
                layout.read_row(cpu, now, above + index, &mut line);
                row.copy_from_slice(&line[..width]);
                row[width - 1] &= last_word;
            }
            has_changed = has_changed || row != board.row(first_row + index);
        }
        has_changed
    }
}
