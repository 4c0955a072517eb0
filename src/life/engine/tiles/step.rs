//! Plays one round on some tiles.

use super::tile::{Bitmap, Links, NORTH_WEST, ROWS, SOUTH_WEST, TileShare, WEST};
use crate::life::engine::cells::low_bits;
use crate::life::engine::fingerprint::KEY_DIGITS;
use crate::life::engine::kernel::{Circuit, Job, SummedLine};
use crate::life::engine::stack::{self, place};
use crate::life::engine::tally::{Count, Counter};
use crate::life::engine::vector::{Cpu, Vector};

/// The tiles in a block of the fingerprint, from top to bottom.
const TILES_A_BLOCK: usize = 64 / ROWS;

/// The bits of a row that are its west and its east column.
const EDGE_COLUMNS: u64 = 1 | (1 << 63);
// Masks for `Vector::nonzero_halves`, which gives two bits for each lane.
const LOWER_HALVES: u32 = 0b0101_0101_0101_0101;
const UPPER_HALVES: u32 = LOWER_HALVES << 1;
const FIRST_LANE: u32 = 0b11;

/// The fingerprint's digits for each tile of a block, in the order of a tile's words.
pub(super) struct Digits([[[u64; ROWS]; 4]; TILES_A_BLOCK]);

impl Digits {
    pub(super) fn new(words: &[usize; ROWS]) -> Digits {
        let mut digits = [[[0; ROWS]; 4]; TILES_A_BLOCK];
        for row in 0..64 {
            for (digit, of_rows) in KEY_DIGITS.iter().enumerate() {
                digits[row / ROWS][digit][words[row % ROWS]] = of_rows[row];
            }
        }
        Digits(digits)
    }
}

/// A bit for each side of a tile that some cells touch, and for the tile itself if there are `any`.
/// `west`, `east`, `top` and `bottom` tell whether one of them lies at that edge. A corner counts
/// if both its edges do.
#[inline(always)]
fn sides([west, any, east]: [bool; 3], top: bool, bottom: bool) -> u16 {
    let across = u16::from(west) | u16::from(any) << 1 | u16::from(east) << 2;
    // The product copies those three bits into each row of sides that is touched.
    let rows = (u16::from(top) << NORTH_WEST) | (1 << WEST) | (u16::from(bottom) << SOUTH_WEST);
    across * rows
}

/// The sides that a tile's creatures touch, and the tile itself even if it is empty.
pub(super) fn sides_with_creatures(Bitmap(rows): &Bitmap) -> u16 {
    let any = rows.iter().fold(0, |any, row| any | row);
    sides([any & 1 == 1, true, any >> 63 == 1], rows[0] != 0, rows[ROWS - 1] != 0)
}

/// One thread's tiles. `next` and `shares` begin at the tile `first`.
pub(super) struct TileStep<'a> {
    pub(super) ids: &'a [u32],
    /// For each id, the sides that differ from two rounds ago.
    pub(super) changed_sides: &'a mut [u16],
    pub(super) links: &'a [Links],
    pub(super) now: &'a [Bitmap],
    pub(super) first: usize,
    /// The round before the present, which the next replaces.
    pub(super) next: &'a mut [Bitmap],
    pub(super) next_parity: usize,
    pub(super) shares: &'a mut [TileShare],
    /// Given if the round is counted.
    pub(super) digits: Option<&'a Digits>,
}

impl<'a> TileStep<'a> {
    /// Splits the tiles into `count` equal parts. The ids are in order, so each part has bitmaps of its own.
    pub(super) fn split(mut self, count: usize) -> Vec<TileStep<'a>> {
        let size = self.ids.len() / count;
        let mut parts = Vec::new();
        for _ in 1..count {
            let (ids, later_ids) = self.ids.split_at(size);
            let first = later_ids[0] as usize;
            let (changed_sides, later_stirred) = self.changed_sides.split_at_mut(size);
            let (next, later_next) = self.next.split_at_mut(first - self.first);
            let (shares, later_shares) = self.shares.split_at_mut(first - self.first);
            parts.push(TileStep { ids, changed_sides, next, shares, ..self });
            self = TileStep {
                ids: later_ids,
                changed_sides: later_stirred,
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
    /// The sum of the tiles' old shares, and that of their new ones.
    type Output = [Count; 2];

    #[inline(always)]
    fn run<C: Cpu, R: Circuit<C::Vector>>(self, cpu: C, circuit: R) -> [Count; 2] {
        let TileStep { ids, changed_sides, links, now, first, next, next_parity, shares, digits } =
            self;
        let changed_sides = &mut changed_sides[..ids.len()];
        for index in 0..ids.len() {
            let id = ids[index] as usize;
            changed_sides[index] = step(cpu, &circuit, &links[id], now, &mut next[id - first]);
        }
        let (mut old, mut new) = (Count::default(), Count::default());
        if let Some(digits) = digits {
            for &id in ids {
                let id = id as usize;
                let share = &mut shares[id - first];
                let count = count(cpu, &now[id], &next[id - first], share, digits);
                old.add(share.replace(next_parity, count));
                new.add(count);
            }
        }
        [old, new]
    }
}

/// Returns the sides that differ from what `next` held.
#[inline(always)]
fn step<C: Cpu>(
    cpu: C,
    circuit: &impl Circuit<C::Vector>,
    links: &Links,
    now: &[Bitmap],
    next: &mut Bitmap,
) -> u16 {
    let lanes = C::Vector::LANES;
    let over = line(cpu, three(links, now, NORTH_WEST), ROWS - lanes);
    let under = line(cpu, three(links, now, SOUTH_WEST), 0);
    let mut tile = Tile { row: three(links, now, WEST), next: Bitmap([0; ROWS]) };
    stack::step(cpu, circuit, &mut tile, Some([over, under]));
    let mut any = cpu.splat(0);
    let mut differences = [0; ROWS];
    let on_board = links.clip.map(|(rows, cols)| clip_mask(rows.get().into(), cols.into(), lanes));
    for word in (0..ROWS).step_by(lanes) {
        let mut cells = cpu.load(&tile.next.0[word..]);
        if let Some(on_board) = &on_board {
            cells = cells.and(cpu.load(&on_board[word..]));
        }
        let difference = cells.xor(cpu.load(&next.0[word..]));
        difference.store(&mut differences[word..]);
        any = any.or(difference);
        cells.store(&mut next.0[word..]);
    }
    // A lane's lower half has the west column, and its upper half the east column.
    let edges = any.and(cpu.splat(EDGE_COLUMNS)).nonzero_halves();
    let across = [edges & LOWER_HALVES != 0, any.nonzero_halves() != 0, edges & UPPER_HALVES != 0];
    // The top row is the first vector's first lane, and the bottom row the last vector's last.
    let top = cpu.load(&differences).nonzero_halves() & FIRST_LANE;
    let bottom = cpu.load(&differences[ROWS - lanes..]).nonzero_halves() >> (2 * lanes - 2);
    sides(across, top != 0, bottom != 0)
}

/// The cells of a tile that lie on the board, if only so many rows and columns do.
#[cold]
fn clip_mask(rows: usize, cols: u32, lanes: usize) -> [u64; ROWS] {
    let mut mask = [0; ROWS];
    (0..rows).for_each(|row| mask[place(row, ROWS, lanes)] = low_bits(cols));
    mask
}

/// Three tiles side by side, from this side on.
#[inline(always)]
fn three<'a>(links: &Links, now: &'a [Bitmap], side: usize) -> [&'a Bitmap; 3] {
    let ids = &links.around[side..];
    [&now[ids[0] as usize], &now[ids[1] as usize], &now[ids[2] as usize]]
}

#[inline(always)]
fn line<C: Cpu>(cpu: C, [west, own, east]: [&Bitmap; 3], word: usize) -> SummedLine<C::Vector> {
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

#[inline(always)]
fn count<C: Cpu>(
    cpu: C,
    before: &Bitmap,
    after: &Bitmap,
    share: &TileShare,
    digits: &Digits,
) -> Count {
    let digits = &digits.0[usize::from(share.place_in_block) % TILES_A_BLOCK];
    let mut counter = Counter::new(cpu);
    for word in (0..ROWS).step_by(C::Vector::LANES) {
        counter.count(
            cpu.load(&before.0[word..]),
            cpu.load(&after.0[word..]),
            [
                cpu.load(&digits[0][word..]),
                cpu.load(&digits[1][word..]),
                cpu.load(&digits[2][word..]),
                cpu.load(&digits[3][word..]),
            ],
        );
    }
    counter.of_block(share.key)
}
