//! The states that a search has seen, each with the move that first led to it.

use crate::Size;
use crate::spider::rules::chase::{Chase, State};
use crate::spider::rules::moves::{Move, MoveSet};
use crate::spider::rules::square::{Offset, Square};

pub(super) trait Reached {
    /// Records the successors of `state` by `moves`, and returns the moves that led to new ones.
    fn claim(&mut self, state: State, moves: MoveSet) -> MoveSet;

    /// The moves that first led to a claimed state, last first.
    fn arrivals(&self, state: State) -> impl Iterator<Item = Move>;

    fn path_to(&self, state: State) -> Vec<Move> {
        let mut path = Vec::with_capacity(state.turn as usize);
        path.extend(self.arrivals(state));
        path.reverse();
        path
    }
}

/// An array for each turn, over the squares within range by then. For searches that fill it.
pub(super) struct Layers {
    size: Size,
    start: Square,
    /// Turn 1 comes first.
    layers: Vec<Layer>,
}

struct Layer {
    corner: Square,
    width: i32,
    arrivals: Vec<Option<Move>>,
}

impl Layer {
    #[inline]
    fn index(&self, square: Square) -> usize {
        let offset = square.minus(self.corner);
        offset.rows as usize * self.width as usize + offset.cols as usize
    }
}

impl Layers {
    pub(super) fn new(chase: &Chase) -> Layers {
        Layers { size: chase.size, start: chase.spider, layers: Vec::new() }
    }

    #[cold]
    fn add_layer(&mut self) {
        let (Square { row, col }, turn) = (self.start, self.layers.len() as i32 + 1);
        // A margin of 2 holds the moves that leave the board, so that all nine can be looked up.
        let corner = Square { row: (row - 2 * turn).max(-2), col: (col - 2 * turn).max(-2) };
        let height = (row + turn + 1).min(self.size.rows as i32 + 2) - corner.row;
        let width = (col + 2 * turn + 1).min(self.size.cols as i32 + 2) - corner.col;
        let arrivals = vec![None; height as usize * width as usize];
        self.layers.push(Layer { corner, width, arrivals });
    }
}

impl Reached for Layers {
    #[inline(always)]
    fn claim(&mut self, state: State, moves: MoveSet) -> MoveSet {
        if state.turn as usize == self.layers.len() {
            self.add_layer();
        }
        let layer = &mut self.layers[state.turn as usize];
        let width = layer.width as usize;
        let top_left = layer.index(state.square.plus(Offset::new(-2, -2)));
        let (top, rest) = layer.arrivals[top_left..].split_at_mut(width);
        let (upper, rest) = rest.split_at_mut(width);
        let (level, lower) = rest.split_at_mut(width);
        let rows = [&mut top[..5], &mut upper[..5], &mut level[..5], &mut lower[..5]];
        moves.keep(|step| {
            let offset = step.offset();
            let arrival = &mut rows[(offset.rows + 2) as usize][(offset.cols + 2) as usize];
            let is_new = arrival.is_none();
            if is_new {
                *arrival = Some(step);
            }
            is_new
        })
    }

    fn arrivals(&self, mut state: State) -> impl Iterator<Item = Move> {
        self.layers[..state.turn as usize].iter().rev().map(move |layer| {
            let step = layer.arrivals[layer.index(state.square)].expect("the state was claimed");
            state = state.before(step);
            step
        })
    }
}

/// A hash table of 8x8 patches with a bit for each square, whose memory follows the states touched.
///
/// Neighbours share a patch, so the table stays in the cache where one of states would not.
pub(super) struct Table {
    /// Open addressing. A slot is free while it has no squares.
    slots: Vec<Patch>,
    used: usize,
    /// Each packed state that was claimed from, with the moves that led to new ones, oldest first.
    trail: Vec<(u64, MoveSet)>,
}

#[derive(Clone, Copy, Default)]
struct Patch {
    /// The packed state at its top left.
    corner: u64,
    squares: u64,
}

impl Table {
    pub(super) fn new() -> Table {
        Table { slots: vec![Patch::default(); 256], used: 0, trail: Vec::with_capacity(64) }
    }

    /// The slot that holds a patch, or the free one where it belongs.
    #[inline(always)]
    fn slot(&mut self, corner: u64) -> &mut Patch {
        let mask = self.slots.len() - 1;
        let mut at =
            (corner.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (mask as u64).leading_zeros()) as usize;
        while (self.slots[at].corner != corner) & (self.slots[at].squares != 0) {
            at = (at + 1) & mask;
        }
        &mut self.slots[at]
    }

    /// Where a move lands, in a window whose top left is two up and two left of the spider.
    #[inline(always)]
    fn bit(step: Move) -> u64 {
        let offset = step.offset();
        1 << (8 * (offset.rows + 2) + offset.cols + 2)
    }

    /// Adds `squares` to the patch around a square, and returns those that are new.
    #[inline(always)]
    fn mark(&mut self, within: Square, turn: u32, squares: u64) -> u64 {
        if squares == 0 {
            return 0;
        }
        let corner =
            State { square: Square { row: within.row & !7, col: within.col & !7 }, turn }.pack();
        let slot = self.slot(corner);
        let before = slot.squares;
        *slot = Patch { corner, squares: before | squares };
        self.used += usize::from(before == 0);
        squares & !before
    }

    #[cold]
    fn grow(&mut self) {
        let larger = vec![Patch::default(); self.slots.len() * 4];
        for patch in std::mem::replace(&mut self.slots, larger) {
            if patch.squares != 0 {
                *self.slot(patch.corner) = patch;
            }
        }
    }
}

impl Reached for Table {
    #[inline(always)]
    fn claim(&mut self, state: State, moves: MoveSet) -> MoveSet {
        if self.used * 2 > self.slots.len() {
            self.grow();
        }
        // The landings lie in a window of 4x5 squares, which overlaps at most four patches. Squares
        // are kept two down and two right of their place, so the window starts at the spider.
        let Square { row, col } = state.square;
        let (down, across) = (8 * (row & 7), col & 7);
        let window = Move::ALL.iter().fold(0, |window, &step| {
            window | if moves.contains(step) { Table::bit(step) } else { 0 }
        });
        let in_left = window & ((0xFF >> across) * 0x0101_0101);
        let mut claim_column = |col: i32, squares: u64| {
            let squares = u128::from(squares) << down;
            let upper = self.mark(Square { row, col }, state.turn, squares as u64);
            let lower = self.mark(Square { row: row + 8, col }, state.turn, (squares >> 64) as u64);
            ((u128::from(lower) << 64 | u128::from(upper)) >> down) as u64
        };
        let new = claim_column(col, in_left << across) >> across
            | claim_column(col + 8, (window ^ in_left) >> (8 - across)) << (8 - across);
        let fresh = moves.keep(|step| new & Table::bit(step) != 0);
        self.trail.push((state.pack(), fresh));
        fresh
    }

    fn arrivals(&self, mut state: State) -> impl Iterator<Item = Move> {
        // A state's parent was claimed from before it, so one pass backwards finds them all.
        self.trail.iter().rev().filter_map(move |&(parent, mut fresh)| {
            let parent = State::unpack(parent);
            if parent.turn + 1 != state.turn {
                return None;
            }
            let step = fresh.find(|&step| parent.after(step) == state)?;
            state = parent;
            Some(step)
        })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::Seed;
    use crate::spider::Speed;

    /// Claims from states in a scattered order, against a map from each state to its first path.
    fn check(chase: &Chase, mut reached: impl Reached) {
        let start = State { square: chase.spider, turn: 0 };
        let (mut open, mut paths) = (vec![start], HashMap::from([(start.pack(), Vec::new())]));
        for count in 0..3000 {
            let state = open.swap_remove(crate::hash::scramble(count) as usize % open.len());
            let path: Vec<Move> = paths[&state.pack()].clone();
            assert_eq!(reached.path_to(state), path);
            let moves = MoveSet::safe(state.square, chase.size);
            let is_new = |&step: &Move| !paths.contains_key(&state.after(step).pack());
            let fresh: Vec<Move> = moves.filter(is_new).collect();
            assert_eq!(reached.claim(state, moves).collect::<Vec<Move>>(), fresh);
            for step in fresh {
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
                check(&chase, Layers::new(&chase));
                check(&chase, Table::new());
            }
        }
    }
}
