//! What is kept for one tile: its cells, its neighbours, and its part of the statistics.

use crate::Size;
use crate::life::engine::fingerprint::Fingerprint;
use crate::life::engine::tally::Count;

/// A tile is as wide as a strip.
pub(super) const TILE: Size = Size { rows: ROWS as u32, cols: 64 };
pub(super) const ROWS: usize = 16;
/// Tile 0 is empty for good, and stands in for every tile that does not exist.
pub(super) const NOWHERE: u32 = 0;

/// The cells of a tile in one round, as a [stack](crate::life::engine::stack).
#[derive(Clone, PartialEq, Eq)]
#[repr(align(64))]
pub(super) struct Bitmap(pub(super) [u64; ROWS]);

impl Bitmap {
    pub(super) const EMPTY: Bitmap = Bitmap([0; ROWS]);
}

// A tile's sides are numbered in reading order, with the tile itself in the middle:
//
//     0 1 2
//     3 4 5
//     6 7 8
const ALL_SIDES: u16 = (1 << SIDES) - 1;
pub(super) const SIDES: usize = 9;
pub(super) const NORTH_WEST: usize = 0;
pub(super) const NORTH: usize = 1;
pub(super) const WEST: usize = 3;
pub(super) const ITSELF: usize = 4;
pub(super) const SOUTH_WEST: usize = 6;
pub(super) const SOUTH: usize = 7;

pub(super) fn opposite(side: usize) -> usize {
    SIDES - 1 - side
}

/// A tile's neighbours.
#[derive(Clone, Copy)]
pub(super) struct Links {
    /// The id of the tile on each side.
    pub(super) around: [u32; SIDES],
    /// A bit for each side that has no tile.
    pub(super) missing: u16,
    /// How many rows and columns are on the board, if not all are.
    pub(super) clip: Option<(std::num::NonZeroU8, u8)>,
}

impl Links {
    pub(super) const NONE: Links =
        Links { around: [NOWHERE; SIDES], missing: ALL_SIDES, clip: None };

    pub(super) fn join(&mut self, side: usize, id: u32) {
        self.around[side] = id;
        let other_sides = self.missing & !(1 << side);
        self.missing = other_sides | (u16::from(id == NOWHERE) << side);
    }
}

/// A tile's part of the tally, in even and odd rounds.
#[derive(Clone, Copy, Default)]
pub(super) struct TileShare {
    pub(super) key: Fingerprint,
    fingerprints: [Fingerprint; 2],
    populations: [u16; 2],
    /// One count serves both rounds, since a tile that sleeps changes back by just as much.
    changes: u16,
    pub(super) place_in_block: u8,
}

impl TileShare {
    /// The share of an empty tile that begins in this row, in the block with this key.
    pub(super) fn new(key: Fingerprint, top: i64) -> TileShare {
        TileShare { key, place_in_block: (top as usize % 64 / ROWS) as u8, ..TileShare::default() }
    }

    pub(super) fn clear(&mut self) {
        *self = TileShare {
            key: self.key,
            place_in_block: self.place_in_block,
            ..TileShare::default()
        };
    }

    /// Stores the count of an even or an odd round, and returns the one that was there.
    #[inline(always)]
    pub(super) fn replace(&mut self, parity: usize, new: Count) -> Count {
        let old = Count {
            population: self.populations[parity].into(),
            changes: self.changes.into(),
            fingerprint: self.fingerprints[parity],
        };
        self.populations[parity] = new.population as u16;
        self.changes = new.changes as u16;
        self.fingerprints[parity] = new.fingerprint;
        old
    }
}
