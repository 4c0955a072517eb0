//! Plays only the rows of a tile that a change can reach. That pays under a large circuit.

use super::step::{clip_mask, line, three};
use super::tile::{Bitmap, Change, Links, NORTH_WEST, ROWS, SOUTH_WEST, WEST};
use crate::life::engine::cells::set_bits;
use crate::life::engine::kernel::Circuit;
use crate::life::engine::vector::{Cpu, Vector};

/// For each tile, sets a bit for the rows that the changes of some tiles reach in one round.
pub(super) fn wake_rows(awake: &mut [u16], links: &[Links], ids: &[u32], changes: &[Change]) {
    for (&id, change) in ids.iter().zip(changes) {
        // The rows of the tile above come first, then its own, and then those of the tile below.
        let own = u64::from(change.rows) << ROWS;
        let reached = own << 1 | own | own >> 1;
        for side in set_bits(change.sides.into()).map(|side| side as usize) {
            awake[links[id as usize].around[side] as usize] |=
                (reached >> (side / 3 * ROWS)) as u16;
        }
    }
}

/// Plays the `awake` rows of a tile whose rows are in plain order. The others stay as `next` has them.
#[inline(always)]
pub(super) fn step_rows<C: Cpu>(
    cpu: C,
    circuit: &impl Circuit<C::Vector>,
    awake: u16,
    links: &Links,
    now: &[Bitmap],
    next: &mut Bitmap,
) -> Change {
    let lanes = C::Vector::LANES;
    let beside = three(links, now, WEST);
    let mut left = u32::from(awake);
    let mut changed_rows: u32 = 0;
    let mut any = cpu.splat(0);
    while left != 0 {
        let row = (left.trailing_zeros() as usize).min(ROWS - lanes);
        left &= u32::MAX << (row + lanes);
        let own = line(cpu, beside, row);
        let above = match row {
            0 => own.lanes_earlier(line(cpu, three(links, now, NORTH_WEST), ROWS - lanes)),
            _ => line(cpu, beside, row - 1),
        };
        let below = if row == ROWS - lanes {
            own.lanes_later(line(cpu, three(links, now, SOUTH_WEST), 0))
        } else {
            line(cpu, beside, row + 1)
        };
        let mut cells = circuit.next([above, own, below], cpu.load(&beside[1].0[row..]));
        if let Some((rows, cols)) = links.clip {
            cells = cells.and(cpu.load(&clip_mask(rows.get().into(), cols.into(), 1)[row..]));
        }
        let difference = cells.xor(cpu.load(&next.0[row..]));
        cells.store(&mut next.0[row..]);
        any = any.or(difference);
        let halves = difference.nonzero_halves();
        for lane in 0..lanes {
            changed_rows |= u32::from(halves >> (2 * lane) & 0b11 != 0) << (row + lane);
        }
    }
    Change::within(changed_rows as u16, any.words().into_iter().fold(0, |all, word| all | word))
}
