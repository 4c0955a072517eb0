//! What is kept for one tile: its cells, its neighbours, and where it has changed.

use crate::Size;

/// A tile is as wide as a strip.
pub(super) const TILE: Size = Size { rows: ROWS as u32, cols: 64 };
pub(super) const ROWS: usize = 16;
/// Tile 0 is empty for good, and stands in for every tile that does not exist.
pub(super) const NOWHERE: u32 = 0;

/// Who is awake is decided for so many rounds at a time, in which a change reaches so many cells.
pub(super) const REACH: usize = 2;

/// The cells of a tile in one round: a [stack](crate::life::engine::stack), or under a large circuit
/// in plain order.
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

/// Where a tile differs from two rounds before.
#[derive(Clone, Copy, Default)]
pub(super) struct Change {
    /// A bit for each side that the change can reach, and for the tile itself.
    pub(super) sides: u16,
    /// A bit for each row. Only a large circuit keeps them.
    pub(super) rows: u16,
}

impl Change {
    /// The columns from which a change can reach the tile to the west, and the one to the east.
    pub(super) const WEST_EDGE: u64 = (1 << REACH) - 1;
    pub(super) const EAST_EDGE: u64 = Change::WEST_EDGE.reverse_bits();

    /// `west`, `east`, `top` and `bottom` tell whether a change lies at that edge.
    /// A corner counts if both its edges do.
    #[inline(always)]
    pub(super) fn at([west, any, east]: [bool; 3], top: bool, bottom: bool) -> Change {
        let across = u16::from(west) | u16::from(any) << 1 | u16::from(east) << 2;
        // The product copies those three bits into each row of sides that is touched.
        let down = (u16::from(top) << NORTH_WEST) | (1 << WEST) | (u16::from(bottom) << SOUTH_WEST);
        Change { sides: across * down, rows: 0 }
    }

    /// A change in some `columns` of some `rows`, each given as bits.
    #[inline(always)]
    pub(super) fn within(rows: u16, columns: u64) -> Change {
        let across =
            [columns & Change::WEST_EDGE != 0, rows != 0, columns & Change::EAST_EDGE != 0];
        let (top, bottom) = (rows << (ROWS - REACH) != 0, rows >> (ROWS - REACH) != 0);
        Change { rows, ..Change::at(across, top, bottom) }
    }

    /// A change that covers all a tile's creatures, and the tile itself even if it is empty.
    /// `words` has the word of each row.
    pub(super) fn covering(Bitmap(cells): &Bitmap, words: &[usize; ROWS]) -> Change {
        let rows = words.iter().rfold(0, |rows, &word| rows << 1 | u16::from(cells[word] != 0));
        let Change { sides, .. } = Change::within(rows, cells.iter().fold(0, |all, row| all | row));
        Change { sides: sides | 1 << ITSELF, rows }
    }
}
