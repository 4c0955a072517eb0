//! The states that a search has seen, each with the move that first led to it.

use crate::spider::rules::chase::{Chase, State};
use crate::spider::rules::move_set::MoveSet;
use crate::spider::rules::moves::Move;
use crate::spider::rules::square::{Offset, Square};
use crate::support::hash::GOLDEN;
use crate::support::size::Size;

/// No move goes more than two squares up, left or right, or more than one down. So the nine
/// landings lie in a window of 4 rows and 5 columns, whose top left is this many squares above and
/// to the left of the spider.
const REACH: i32 = 2;
const WINDOW_COLS: usize = 2 * REACH as usize + 1;

/// The set of reached states. It can also tell the path to each.
pub(super) trait Reached {
    /// Records the successors of `state` by `moves`, and returns the moves that led to new ones.
    fn record_successors(&mut self, state: State, moves: MoveSet) -> MoveSet;

    /// The moves of the first path to a recorded state, from the last move back to the first.
    fn moves_back_from(&self, state: State) -> impl Iterator<Item = Move>;

    /// The moves of the first path from the start to a recorded state.
    fn path_to(&self, state: State) -> Vec<Move> {
        let mut path = Vec::with_capacity(state.turn as usize);
        path.extend(self.moves_back_from(state));
        path.reverse();
        path
    }
}

/// An array for each turn, over the squares that the spider could reach by then. It suits searches
/// that reach most of those states.
pub(super) struct ArrayPerTurn {
    size: Size,
    start: Square,
    /// The array of turn 1 comes first, since no move leads to turn 0.
    arrays: Vec<TurnArray>,
}

/// The states of one turn, in a rectangle of squares.
struct TurnArray {
    /// The rectangle's top left square.
    corner: Square,
    width: i32,
    /// For each square in reading order, the index in [`Move::NINE`] of the move that first led
    /// there, or [`UNREACHED`]. An index takes a single byte, which keeps the arrays small.
    last_moves: Vec<u8>,
}

const UNREACHED: u8 = u8::MAX;

impl TurnArray {
    #[inline]
    fn index(&self, square: Square) -> usize {
        let offset = square.minus(self.corner);
        offset.rows as usize * self.width as usize + offset.cols as usize
    }
}

impl ArrayPerTurn {
    pub(super) fn new(chase: &Chase) -> ArrayPerTurn {
        ArrayPerTurn { size: chase.size, start: chase.spider, arrays: Vec::new() }
    }

    #[cold]
    fn add_array(&mut self) {
        let Square { row, col } = self.start;
        let turn = self.arrays.len() as i32 + 1;
        // A margin around the board holds the moves that leave it, so all nine can be looked up.
        let top = (row - REACH * turn).max(-REACH);
        let left = (col - REACH * turn).max(-REACH);
        let height = (row + turn + 1).min(self.size.rows as i32 + REACH) - top;
        let width = (col + REACH * turn + 1).min(self.size.cols as i32 + REACH) - left;
        let last_moves = vec![UNREACHED; height as usize * width as usize];
        self.arrays.push(TurnArray { corner: Square { row: top, col: left }, width, last_moves });
    }
}

impl Reached for ArrayPerTurn {
    #[inline(always)]
    fn record_successors(&mut self, state: State, moves: MoveSet) -> MoveSet {
        if state.turn as usize == self.arrays.len() {
            self.add_array();
        }
        let array = &mut self.arrays[state.turn as usize];
        let width = array.width as usize;
        // The window is cut out row by row, so that its bounds are checked only once.
        let top_left = array.index(state.square.plus(Offset::new(-REACH, -REACH)));
        let (two_up, rest) = array.last_moves[top_left..].split_at_mut(width);
        let (one_up, rest) = rest.split_at_mut(width);
        let (level, one_down) = rest.split_at_mut(width);
        let window = [
            &mut two_up[..WINDOW_COLS],
            &mut one_up[..WINDOW_COLS],
            &mut level[..WINDOW_COLS],
            &mut one_down[..WINDOW_COLS],
        ];
        // `keep` tries all nine moves, but those that are not in `moves` only mark the margin.
        moves.keep(|index, step| {
            let offset = step.offset();
            let row = (offset.rows + REACH) as usize;
            let col = (offset.cols + REACH) as usize;
            let last_move = &mut window[row][col];
            let is_new = *last_move == UNREACHED;
            if is_new {
                *last_move = index as u8;
            }
            is_new
        })
    }

    fn moves_back_from(&self, mut state: State) -> impl Iterator<Item = Move> {
        self.arrays[..state.turn as usize].iter().rev().map(move |array| {
            let step = Move::NINE[usize::from(array.last_moves[array.index(state.square)])];
            state = state.before(step);
            step
        })
    }
}

/// A patch is 8x8 squares, so that it has one bit of a `u64` for each, and a byte for each row.
const PATCH_SIDE: i32 = 8;
/// The bits of a row or column number that give its place within a patch.
const WITHIN_PATCH: i32 = PATCH_SIDE - 1;
/// Multiplying one row of a patch by this repeats it in all four rows of the window.
const EVERY_WINDOW_ROW: u64 = 0x0101_0101;
// These three sizes are chosen. The number of slots must always be a power of two.
const INITIAL_SLOTS: usize = 256;
const GROWTH_FACTOR: usize = 4;
const INITIAL_EXPANSIONS: usize = 64;

/// A hash table of patches with a bit for each square. Its memory grows only with the states that
/// are reached, so it suits searches that reach few of them.
///
/// Neighbouring states share a patch, so the table fits in the processor's cache where a table of
/// single states would not.
pub(super) struct PatchTable {
    /// A patch whose slot is taken goes in the next free one. A slot is free if it has no squares.
    slots: Vec<Patch>,
    used: usize,
    /// Each expanded state, packed, with the moves that led to new states. The oldest comes first.
    expansions: Vec<(u64, MoveSet)>,
}

#[derive(Clone, Copy, Default)]
struct Patch {
    /// The packed state at its top left, which is its key in the table.
    corner: u64,
    /// A bit for each square in reading order, which is set once the square is reached.
    squares: u64,
}

impl PatchTable {
    pub(super) fn new() -> PatchTable {
        PatchTable {
            slots: vec![Patch::default(); INITIAL_SLOTS],
            used: 0,
            expansions: Vec::with_capacity(INITIAL_EXPANSIONS),
        }
    }

    /// The slot that holds a patch, or the free one where it belongs.
    #[inline(always)]
    fn slot(&mut self, corner: u64) -> &mut Patch {
        let mask = self.slots.len() - 1;
        // The top bits of the product are the best mixed, so they choose the slot.
        let hash = corner.wrapping_mul(GOLDEN);
        let mut at = (hash >> (mask as u64).leading_zeros()) as usize;
        while (self.slots[at].corner != corner) & (self.slots[at].squares != 0) {
            at = (at + 1) & mask;
        }
        &mut self.slots[at]
    }

    /// The bit on which a move lands, if the window lies at the top left of a patch.
    #[inline(always)]
    fn bit(step: Move) -> u64 {
        let offset = step.offset();
        1 << (PATCH_SIDE * (offset.rows + REACH) + offset.cols + REACH)
    }

    /// Adds `squares` to the patch around a square, and returns those that are new.
    #[inline(always)]
    fn mark(&mut self, within: Square, turn: u32, squares: u64) -> u64 {
        if squares == 0 {
            return 0;
        }
        let top_left = Square { row: within.row & !WITHIN_PATCH, col: within.col & !WITHIN_PATCH };
        let corner = State { square: top_left, turn }.pack();
        let slot = self.slot(corner);
        let before = slot.squares;
        *slot = Patch { corner, squares: before | squares };
        self.used += usize::from(before == 0);
        squares & !before
    }

    #[cold]
    fn grow(&mut self) {
        let larger = vec![Patch::default(); self.slots.len() * GROWTH_FACTOR];
        for patch in std::mem::replace(&mut self.slots, larger) {
            if patch.squares != 0 {
                *self.slot(patch.corner) = patch;
            }
        }
    }
}

impl Reached for PatchTable {
    #[inline(always)]
    fn record_successors(&mut self, state: State, moves: MoveSet) -> MoveSet {
        // Free slots are quick to find only while at most about half of the table is in use.
        if self.used * 2 > self.slots.len() {
            self.grow();
        }
        // Every square is stored `REACH` rows down and `REACH` columns right of its true place, so
        // the window's top left is stored at the spider's own row and column.
        let Square { row, col } = state.square;
        let shift_down = PATCH_SIDE * (row & WITHIN_PATCH);
        let shift_right = col & WITHIN_PATCH;
        let cols_in_left_patch = PATCH_SIDE - shift_right;
        let window = Move::NINE.iter().enumerate().fold(0, |window, (index, &step)| {
            window | if moves.contains(index) { PatchTable::bit(step) } else { 0 }
        });
        // The window overlaps at most four patches. It is cut into a left and a right part, and
        // each part is marked in an upper and a lower patch, which a `u128` holds together.
        let left_part = window & ((0xFF >> shift_right) * EVERY_WINDOW_ROW);
        let right_part = window ^ left_part;
        let mut mark_part = |col: i32, squares: u64| {
            let squares = u128::from(squares) << shift_down;
            let below = Square { row: row + PATCH_SIDE, col };
            let upper = self.mark(Square { row, col }, state.turn, squares as u64);
            let lower = self.mark(below, state.turn, (squares >> 64) as u64);
            ((u128::from(lower) << 64 | u128::from(upper)) >> shift_down) as u64
        };
        let new_left = mark_part(col, left_part << shift_right);
        let new_right = mark_part(col + PATCH_SIDE, right_part >> cols_in_left_patch);
        let new = (new_left >> shift_right) | (new_right << cols_in_left_patch);
        let new_moves = moves.keep(|_, step| new & PatchTable::bit(step) != 0);
        self.expansions.push((state.pack(), new_moves));
        new_moves
    }

    fn moves_back_from(&self, mut state: State) -> impl Iterator<Item = Move> {
        // A parent is expanded before its child, so one pass backward finds all the ancestors.
        self.expansions.iter().rev().filter_map(move |&(parent, mut new_moves)| {
            let parent = State::unpack(parent);
            if parent.turn + 1 != state.turn {
                return None;
            }
            let (_, step) = new_moves.find(|&(_, step)| parent.after(step) == state)?;
            state = parent;
            Some(step)
        })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::spider::rules::ant::Speed;
    use crate::support::seed::Seed;

    /// Expands states in a scattered order, and compares with a map from each to its first path.
    fn check(chase: &Chase, mut reached: impl Reached) {
        let start = State { square: chase.spider, turn: 0 };
        let mut open = vec![start];
        let mut paths = HashMap::from([(start.pack(), Vec::new())]);
        for count in 0..3000 {
            let state =
                open.swap_remove(crate::support::hash::scramble(count) as usize % open.len());
            let path: Vec<Move> = paths[&state.pack()].clone();
            assert_eq!(reached.path_to(state), path);
            let moves = MoveSet::safe(state.square, chase.size);
            let is_new =
                |&(_, step): &(usize, Move)| !paths.contains_key(&state.after(step).pack());
            let new_moves: Vec<(usize, Move)> = moves.filter(is_new).collect();
            assert_eq!(reached.record_successors(state, moves).collect::<Vec<_>>(), new_moves);
            for (_, step) in new_moves {
                paths.insert(state.after(step).pack(), [&path[..], &[step]].concat());
                open.push(state.after(step));
            }
        }
    }

    #[test]
    fn both_stores_keep_the_first_path_to_every_state() {
        for side in [3, 8, 9, 40, 100_000] {
            let chases = Chase::random(Size::square(side), Speed::new(1).unwrap(), Seed(5));
            for chase in chases.unwrap().take(4) {
                check(&chase, ArrayPerTurn::new(&chase));
                check(&chase, PatchTable::new());
            }
        }
    }
}
