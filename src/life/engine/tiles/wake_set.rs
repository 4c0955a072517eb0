//! The set of tiles to be stepped in the next round.

use std::hint::select_unpredictable;

use super::tile::{Change, ITSELF, Links, NORTH, NOWHERE, SOUTH};
use crate::life::engine::cells::{bytes_to_bits, set_bits};

/// A tile is low and wide, so these are the sides that a change touches most often.
const COMMON_SIDES: [usize; 3] = [NORTH, ITSELF, SOUTH];
/// This many flags are looked at together, as the bits of one word.
const GROUP: usize = 64;

/// There is a flag for each tile, so tiles come out in the order in which they lie in memory.
/// Flags are bytes, since setting bits of one word would have each wait for the one before.
#[derive(Default)]
pub(super) struct WakeSet {
    tiles: Vec<u8>,
    /// A flag for each group of tiles that has one, so that many sleeping tiles cost little.
    groups: Vec<u8>,
}

impl WakeSet {
    /// For each id, sets the flags of the tiles on the sides that its change reaches.
    pub(super) fn wake(&mut self, links: &[Links], ids: &[u32], changes: &[Change]) {
        self.tiles.resize(links.len().next_multiple_of(GROUP), 0);
        self.groups.resize(links.len().div_ceil(GROUP).next_multiple_of(GROUP), 0);
        let tiles = &mut self.tiles[..];
        let groups = &mut self.groups[..];
        let mut set = |id: u32| {
            tiles[id as usize] = 1;
            groups[id as usize / GROUP] = 1;
        };
        for (&id, &Change { sides: wanted, .. }) in ids.iter().zip(changes) {
            let around = &links[id as usize].around;
            let mut others = wanted;
            // The processor cannot predict these sides, so there is no branch on them.
            // For one that is not wanted, the flag of `NOWHERE` is set instead.
            for side in COMMON_SIDES {
                set(select_unpredictable(wanted >> side & 1 == 1, around[side], NOWHERE));
                others &= !(1 << side);
            }
            set_bits(others.into()).for_each(|side| set(around[side as usize]));
        }
        self.tiles[NOWHERE as usize] = 0;
    }

    pub(super) fn is_set(&self, id: u32) -> bool {
        self.tiles[id as usize] == 1
    }

    /// Moves the ids to the end of a list, lowest first.
    pub(super) fn drain_into(&mut self, ids: &mut Vec<u32>) {
        let tiles = self.tiles.as_chunks_mut().0;
        for (run, groups) in (0..).zip(self.groups.as_chunks_mut().0) {
            for group in set_bits(take_bits(groups)).map(|bit| GROUP as u32 * run + bit) {
                let mut bits = take_bits(&mut tiles[group as usize]);
                ids.extend((0..bits.count_ones()).map(|_| {
                    let bit = bits.trailing_zeros();
                    bits &= bits - 1;
                    GROUP as u32 * group + bit
                }));
            }
        }
    }
}

/// Clears the flags, and returns a bit for each.
#[inline(always)]
fn take_bits(flags: &mut [u8; GROUP]) -> u64 {
    let eights = flags.as_chunks().0.iter().map(|&eight| bytes_to_bits(u64::from_le_bytes(eight)));
    let bits = eights.rfold(0, |bits, eight| bits << 8 | eight);
    *flags = [0; GROUP];
    bits
}
