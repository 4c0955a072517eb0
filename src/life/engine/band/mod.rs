//! Plays a band of a board's rows for several rounds, without leaving the cache.
//!
//! The band is copied out with a margin as deep as the number of rounds, which is as far as any
//! influence travels. The margin goes stale a cell a round, and the band itself stays exact.

mod interleave;
mod margin;
mod ring;
mod sheet;
mod sweep;

use interleave::may_interleave;
pub(super) use margin::bands_near;
use ring::Ring;
use sheet::SheetLayout;

use super::fingerprint::BlockKeys;
use super::kernel::{Circuit, Job};
use super::tally::Count;
use crate::life::engine::cells::Board;
use crate::life::engine::vector::Cpu;
use crate::life::rules::geometry::Surface;

/// The rounds of a full pass. A band whose periods divide it comes out unchanged and can rest,
/// and those of the usual oscillators (1, 2, 3, 5, 6, 15) do.
pub(super) const LONGEST_PASS: usize = 30;
/// Fewer rounds do not pay for interleaving the rows and putting them back.
const SHORTEST_INTERLEAVED_PASS: usize = 12;

pub(super) struct Pass<'a> {
    pub(super) board: &'a Board,
    pub(super) surface: Surface,
    pub(super) rounds: usize,
    pub(super) first_row: usize,
    /// The band's rows in the next board.
    pub(super) result: &'a mut [u64],
    /// A count for each round, or none if nothing is counted.
    pub(super) counts: &'a mut [Count],
    pub(super) keys: &'a BlockKeys,
    pub(super) scratch: &'a mut Vec<u64>,
}

impl Job for Pass<'_> {
    /// Whether the band changed.
    type Output = bool;

    #[inline(always)]
    fn run<C: Cpu, R: Circuit<C::Vector>>(self, cpu: C, circuit: R) -> bool {
        let Pass { board, surface, rounds, first_row, result, counts, keys, scratch } = self;
        // A counted pass keeps the plain order, since the fingerprint is a sum over plain words.
        let may_interleave =
            may_interleave::<C, R>() && counts.is_empty() && rounds >= SHORTEST_INTERLEAVED_PASS;
        let ring = Ring::new(cpu, board, surface, rounds, may_interleave);
        let width = board.width();
        let band = result.len() / board.width();
        // Beyond a dead edge, one row that stays empty is margin enough.
        let is_top = ring.has_dead_edges && first_row == 0;
        let is_bottom = ring.has_dead_edges && first_row + band == board.size().rows as usize;
        let above = if is_top { 1 } else { rounds };
        let below = if is_bottom { 1 } else { rounds };
        let height = above + band + below;

        let mut layout = SheetLayout::new(&ring, height + rounds, rounds + 1);
        let (even, odd) = layout.sheets(scratch);
        let mut line = vec![0; ring.words];
        let mut has_changed = false;
        // Each stretch plays all the rounds before the next begins. It slides up a row a round,
        // so that all that it needs from above is ready, and nothing needed below is overwritten.
        for start in (0..height + rounds).step_by(layout.stretch) {
            if start > 0 {
                layout.move_down([even, odd]);
            }
            let stretch = start..start + layout.stretch;
            for index in stretch.start..stretch.end.min(height) {
                let row = (first_row + index) as i64 - above as i64;
                let words = ring.row_with_margin(board, row, &mut line);
                layout.write_row(cpu, words, even, index);
                if ring.has_dead_edges {
                    // No round writes the empty cells beyond the edges.
                    layout.copy_row(cpu, even, odd, index);
                }
            }
            let (mut from, mut to) = (&mut *even, &mut *odd);
            let mut own_rows = 0..0;
            for round in 1..=rounds {
                // The margins lose a row in each round, except the empty row beyond a dead edge.
                let stale_above = if is_top { 1 } else { round };
                let stale_below = if is_bottom { 1 } else { round };
                let top = stretch.start.saturating_sub(round).max(stale_above);
                let end = stretch.end.saturating_sub(round).min(height - stale_below);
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
