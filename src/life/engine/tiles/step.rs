//! Plays one round on some tiles.

use super::rows::step_rows;
use super::share::{Recount, TileKeys, TileShare};
use super::tile::{Bitmap, Change, Links, NORTH_WEST, ROWS, SOUTH_WEST, WEST};
use crate::life::engine::cells::low_bits;
use crate::life::engine::kernel::{Circuit, Job, SummedLine};
use crate::life::engine::stack::{self, place};
use crate::life::engine::tally::Count;
use crate::life::engine::vector::{Cpu, Vector};

// Masks for `Vector::nonzero_halves`, which gives two bits for each lane.
const LOWER_HALVES: u32 = 0b0101_0101_0101_0101;
const UPPER_HALVES: u32 = LOWER_HALVES << 1;
const FIRST_LANE: u32 = 0b11;

/// One thread's tiles. `next` and `shares` begin at the tile `first`.
pub(super) struct TileStep<'a> {
    pub(super) ids: &'a [u32],
    /// For each id, how it differs from two rounds ago. A small circuit finds them only if `ends_pair`.
    pub(super) changes: &'a mut [Change],
    pub(super) ends_pair: bool,
    /// For each tile, the rows that are awake. Only a large circuit has them.
    pub(super) awake_rows: &'a [u16],
    pub(super) links: &'a [Links],
    pub(super) now: &'a [Bitmap],
    pub(super) first: usize,
    /// The round before the present, which the next replaces.
    pub(super) next: &'a mut [Bitmap],
    pub(super) next_parity: usize,
    pub(super) shares: &'a mut [TileShare],
    /// Given if the round is counted.
    pub(super) keys: Option<&'a TileKeys>,
}

impl<'a> TileStep<'a> {
    /// Splits the tiles into `count` equal parts. The ids are in order, so each part has bitmaps of its own.
    pub(super) fn split(mut self, count: usize) -> Vec<TileStep<'a>> {
        let size = self.ids.len() / count;
        let mut parts = Vec::new();
        for _ in 1..count {
            let (ids, later_ids) = self.ids.split_at(size);
            let first = later_ids[0] as usize;
            let (changes, later_changes) = self.changes.split_at_mut(size);
            let (next, later_next) = self.next.split_at_mut(first - self.first);
            let (shares, later_shares) = self.shares.split_at_mut(first - self.first);
            parts.push(TileStep { ids, changes, next, shares, ..self });
            self = TileStep {
                ids: later_ids,
                changes: later_changes,
                first,
                next: later_next,
                shares: later_shares,
                ..self
            };
        }
        parts.push(self);
        parts
    }
}

impl Job for TileStep<'_> {
    /// What the round adds to the totals, if it is counted.
    type Output = Count;

    #[inline(always)]
    fn run<C: Cpu, R: Circuit<C::Vector>>(self, cpu: C, circuit: R) -> Count {
        let TileStep { ids, changes, ends_pair, links, now, first, next, shares, .. } = self;
        let changes = &mut changes[..ids.len()];
        let mut recount = self.keys.map(|keys| Recount::new(keys, self.next_parity));
        for index in 0..ids.len() {
            let id = ids[index] as usize;
            let (links, next) = (&links[id], &mut next[id - first]);
            if R::IS_LARGE {
                changes[index] = step_rows(cpu, &circuit, self.awake_rows[id], links, now, next);
            } else {
                let cells = step(cpu, &circuit, links, now);
                if ends_pair {
                    changes[index] = change(cpu, next, &cells);
                }
                for word in (0..ROWS).step_by(C::Vector::LANES) {
                    cpu.load(&cells.0[word..]).store(&mut next.0[word..]);
                }
            }
            if let Some(recount) = &mut recount {
                recount.add(cpu, &now[id], next, &mut shares[id - first]);
            }
        }
        recount.map(Recount::finish).unwrap_or_default()
    }
}

/// The next round of a tile.
#[inline(always)]
fn step<C: Cpu>(
    cpu: C,
    circuit: &impl Circuit<C::Vector>,
    links: &Links,
    now: &[Bitmap],
) -> Bitmap {
    let lanes = C::Vector::LANES;
    let over = line(cpu, three(links, now, NORTH_WEST), ROWS - lanes);
    let under = line(cpu, three(links, now, SOUTH_WEST), 0);
    let mut tile = Tile { row: three(links, now, WEST), next: Bitmap::EMPTY };
    stack::step(cpu, circuit, &mut tile, Some([over, under]));
    if let Some((rows, cols)) = links.clip {
        let on_board = clip_mask(rows.get().into(), cols.into(), lanes);
        for word in (0..ROWS).step_by(lanes) {
            let cells = &mut tile.next.0[word..];
            cpu.load(cells).and(cpu.load(&on_board[word..])).store(cells);
        }
    }
    tile.next
}

/// Where two stacks differ.
#[inline(always)]
fn change<C: Cpu>(cpu: C, old: &Bitmap, new: &Bitmap) -> Change {
    let lanes = C::Vector::LANES;
    let mut any = cpu.splat(0);
    for word in (0..ROWS).step_by(lanes) {
        any = any.or(difference(cpu, old, new, word));
    }
    // A lane's lower half has the west edge, and its upper half the east edge.
    let edges = any.and(cpu.splat(Change::WEST_EDGE | Change::EAST_EDGE)).nonzero_halves();
    let across = [edges & LOWER_HALVES != 0, any.nonzero_halves() != 0, edges & UPPER_HALVES != 0];
    // The top two rows are the first lane of the first two vectors, and the bottom two the last of the last.
    let top = difference(cpu, old, new, 0).or(difference(cpu, old, new, lanes));
    let bottom =
        difference(cpu, old, new, ROWS - 2 * lanes).or(difference(cpu, old, new, ROWS - lanes));
    let (top, bottom) =
        (top.nonzero_halves() & FIRST_LANE, bottom.nonzero_halves() >> (2 * lanes - 2));
    Change::at(across, top != 0, bottom != 0)
}

#[inline(always)]
fn difference<C: Cpu>(cpu: C, old: &Bitmap, new: &Bitmap, word: usize) -> C::Vector {
    cpu.load(&old.0[word..]).xor(cpu.load(&new.0[word..]))
}

/// The cells of a tile that lie on the board, if only so many rows and columns do.
#[cold]
pub(super) fn clip_mask(rows: usize, cols: u32, lanes: usize) -> [u64; ROWS] {
    let mut mask = [0; ROWS];
    (0..rows).for_each(|row| mask[place(row, ROWS, lanes)] = low_bits(cols));
    mask
}

/// Three tiles side by side, from this side on.
#[inline(always)]
pub(super) fn three<'a>(links: &Links, now: &'a [Bitmap], side: usize) -> [&'a Bitmap; 3] {
    let ids = &links.around[side..];
    [&now[ids[0] as usize], &now[ids[1] as usize], &now[ids[2] as usize]]
}

#[inline(always)]
pub(super) fn line<C: Cpu>(
    cpu: C,
    [west, own, east]: [&Bitmap; 3],
    word: usize,
) -> SummedLine<C::Vector> {
    SummedLine::between(
        cpu.load(&west.0[word..]),
        cpu.load(&own.0[word..]),
        cpu.load(&east.0[word..]),
    )
}

/// A tile between its neighbours to the west and east.
struct Tile<'a> {
    row: [&'a Bitmap; 3],
    next: Bitmap,
}

impl<C: Cpu> stack::StackRows<C> for Tile<'_> {
    const COUNT: usize = ROWS;

    #[inline(always)]
    fn cells(&self, cpu: C, word: usize) -> C::Vector {
        cpu.load(&self.row[1].0[word..])
    }

    #[inline(always)]
    fn line(&self, cpu: C, word: usize) -> SummedLine<C::Vector> {
        line(cpu, self.row, word)
    }

    #[inline(always)]
    fn write(&mut self, _: C, word: usize, next: C::Vector) {
        next.store(&mut self.next.0[word..]);
    }
}
