//! A fixed patch of the plane in which small soups are played, two rounds at a time.
//!
//! The patch is cut into upright panels of 28 columns. A row of a panel is a 32-bit number, with
//! room for two columns of each neighbour. Four rows make a slot. Only the slots near a change over
//! the last two rounds are awake, so still lifes and blinkers cost nothing.

mod pass;
mod slot_set;

use anyhow::Result;
use pass::Passes;
use slot_set::{Activity, PANELS, SLOTS, SlotSet, WIDTH};

use super::Simd;
use super::kernel::Kernel;
use crate::life::engine::cells::{low_bits, set_bits};
use crate::life::engine::vector::MOST_LANES;
use crate::life::rules::Rule;
use crate::life::rules::geometry::{Cell, Window};

/// The spare bits on each side of a panel's columns. A change spreads this far in two rounds.
const MARGIN: usize = 2;
/// The place of row 0, column 0, which is near the middle of the dish.
/// A soup then begins in the middle of a panel and of a word of marks.
const ORIGIN: Cell = Cell { row: 2 * SLOTS as i64 + 120, col: (PANELS / 2 * WIDTH) as i64 + 6 };
const AREA: Window = Window {
    top: -ORIGIN.row,
    left: -ORIGIN.col,
    bottom: 4 * SLOTS as i64 - ORIGIN.row,
    right: (PANELS * WIDTH) as i64 - ORIGIN.col,
};

/// The widest vector holds this many rows.
const MOST_HALVES: usize = 2 * MOST_LANES;

/// A panel is kept in four quarters, with row `r` at `[r % 4][r / 4]`.
/// So the rows above and below those of one vector are another
/// vector, and few have to be shuffled. There is room at the end for a vector that starts at any slot.
type Panel = [[u32; SLOTS + MOST_HALVES]; 4];
type Grid = [Panel; PANELS];

pub(crate) struct Dish {
    kernel: Kernel,
    /// The present round, and the one two rounds ago. They differ only in slots that are awake.
    grids: [Box<Grid>; 2],
    /// The slots that are awake, and empty marks for the next pass.
    awake: [Box<SlotSet>; 2],
    /// The slots that have been awake. No other holds a creature.
    touched: Box<SlotSet>,
}

impl Dish {
    pub(crate) fn new(rule: Rule, simd: Simd) -> Result<Dish> {
        let grid = || Box::new([[[0; SLOTS + MOST_HALVES]; 4]; PANELS]);
        Ok(Dish {
            kernel: Kernel::new(rule, simd)?,
            grids: [grid(), grid()],
            awake: [SlotSet::new(), SlotSet::new()],
            touched: SlotSet::new(),
        })
    }

    pub(crate) fn clear(&mut self) {
        self.touched.each_run(|panel, slots| {
            for quarter in self.grids.iter_mut().flat_map(|grid| &mut grid[panel]) {
                quarter[slots.start..=slots.end].fill(0);
            }
        });
        self.touched.clear();
        self.awake[0].clear();
    }

    /// Plays an even number of rounds. The result is right if no creature comes near the rim.
    pub(crate) fn play(&mut self, rounds: u64) {
        let kernel = self.kernel;
        kernel.run(Passes { dish: self, count: rounds / 2 });
    }

    /// Whether every creature is as it was two rounds ago, and so will repeat for ever.
    pub(crate) fn is_asleep(&self) -> bool {
        self.awake[0].any_panels() == 0
    }

    /// Whether anything has come within 84 cells of the rim.
    pub(crate) fn is_near_rim(&self) -> bool {
        self.touched.is_near_rim() || self.awake[0].is_near_rim()
    }

    pub(crate) fn activity(&self) -> Activity {
        self.awake[0].summary()
    }

    /// Makes each of some cells alive if it is empty, and empty if it is alive. They all lie in `bounds`.
    pub(crate) fn flip(&mut self, cells: impl Iterator<Item = Cell>, bounds: Window) {
        for cell in cells {
            let (row, col) = place(cell);
            self.grids[0][col / WIDTH][row % 4][row / 4] ^= 1 << (col % WIDTH + MARGIN);
        }
        let near = bounds.grown(MARGIN as i64);
        let (top, left) = place(near.corner());
        let (bottom, right) = place(near.last());
        for panel in left / WIDTH..=right / WIDTH {
            for slot in slot_of(top)..=slot_of(bottom) {
                self.awake[0].mark(slot / 64, panel, 1 << (slot % 64));
                self.touched.mark(slot / 64, panel, 1 << (slot % 64));
            }
        }
    }

    /// The creatures, in reading order.
    pub(crate) fn creatures(&self) -> Vec<Cell> {
        // A row and a panel in one number are far quicker to sort than cells.
        let mut occupied: Vec<usize> = Vec::with_capacity(256);
        self.touched.each_run(|panel, slots| {
            let rows = first_row(slots.start)..first_row(slots.end);
            let rows = rows.filter(|row| self.grids[0][panel][row % 4][row / 4] != 0);
            occupied.extend(rows.map(|row| row * PANELS + panel));
        });
        occupied.sort_unstable();
        let mut creatures = Vec::with_capacity(4 * occupied.len());
        for (row, panel) in occupied.into_iter().map(|key| (key / PANELS, key % PANELS)) {
            let bits = self.grids[0][panel][row % 4][row / 4];
            creatures.extend(set_bits(bits.into()).map(|bit| cell_at(panel, row, bit)));
        }
        creatures
    }

    /// Puts in `found` the first creature of each short run of slots that are awake.
    /// That is where a lone spaceship would be.
    pub(crate) fn find_loners(&self, found: &mut Vec<Cell>) {
        const LONGEST_RUN: usize = 8;
        found.clear();
        self.awake[0].each_run(|panel, slots| {
            if slots.len() <= LONGEST_RUN {
                found.extend((first_row(slots.start)..first_row(slots.end)).find_map(|row| {
                    let bits = self.grids[0][panel][row % 4][row / 4];
                    (bits != 0).then(|| cell_at(panel, row, bits.trailing_zeros()))
                }));
            }
        });
    }

    /// The 8 rows of 16 cells that begin at `corner`, in reading order from the lowest bit.
    pub(crate) fn view(&self, corner: Cell) -> u128 {
        let (top, left) = place(corner);
        let panels = &self.grids[0][left / WIDTH..][..2];
        (top..top + 8).rfold(0, |view, row| {
            let part = |side: usize| u64::from(panels[side][row % 4][row / 4] >> MARGIN);
            let both = part(0) | (part(1) << WIDTH);
            let sixteen = (both >> (left % WIDTH)) as u16;
            (view << 16) | u128::from(sixteen)
        })
    }

    /// `true` only if there is no creature in a window. It looks at up to three more rows each way.
    pub(crate) fn is_clear(&self, window: Window) -> bool {
        let Some(window) = window.overlap(AREA) else { return true };
        let (top, left) = place(window.corner());
        let (bottom, right) = place(window.last());
        let panels = low_bits((right / WIDTH + 1) as u32) & !low_bits((left / WIDTH) as u32);
        set_bits(panels & self.touched.any_panels()).all(|panel| {
            let before = |col: usize| low_bits(col.saturating_sub(panel as usize * WIDTH) as u32);
            let columns = ((before(right + 1) & !before(left)) << MARGIN) as u32;
            let [a, b, c, d] = &self.grids[0][panel as usize];
            let any =
                (top / 4..bottom / 4 + 1).fold(0, |any, at| any | a[at] | b[at] | c[at] | d[at]);
            any & columns == 0
        })
    }
}

/// The row and the column of a cell, counted from the corner of the dish.
fn place(cell: Cell) -> (usize, usize) {
    ((cell.row + ORIGIN.row) as usize, (cell.col + ORIGIN.col) as usize)
}

fn cell_at(panel: usize, row: usize, bit: u32) -> Cell {
    let col = panel * WIDTH + bit as usize - MARGIN;
    Cell { row: row as i64 - ORIGIN.row, col: col as i64 - ORIGIN.col }
}

/// Slot `s` begins at row `4s + 2`, since a visit loses two rows at each end of what it reads.
fn first_row(slot: usize) -> usize {
    4 * slot + MARGIN
}

fn slot_of(row: usize) -> usize {
    (row - MARGIN) / 4
}
