//! The states that a search has seen, each with the move that first led to it.

use crate::Size;
use crate::spider::chase::{Chase, State};
use crate::spider::moves::{Move, MoveSet};
use crate::spider::square::{Offset, Square};

pub(super) trait Reached {
    /// Records the successors of `state` by `moves`, and returns the moves that led to new ones.
    fn claim(&mut self, state: State, moves: MoveSet) -> MoveSet;

    /// The move that first led to a claimed state.
    fn arrival(&self, state: State) -> Move;

    fn path_to(&self, mut state: State) -> Vec<Move> {
        let mut path = Vec::with_capacity(state.turn as usize);
        while state.turn > 0 {
            let step = self.arrival(state);
            path.push(step);
            state = state.before(step);
        }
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

    fn arrival(&self, state: State) -> Move {
        let layer = &self.layers[state.turn as usize - 1];
        layer.arrivals[layer.index(state.square)].expect("the state was claimed")
    }
}

/// A hash table with open addressing, whose memory follows the states touched.
pub(super) struct Table {
    /// A packed state with its arrival above it, or 0.
    slots: Vec<u64>,
    used: usize,
}

impl Table {
    const STATE: u64 = (1 << State::PACKED_BITS) - 1;

    pub(super) fn new() -> Table {
        Table { slots: vec![0; 512], used: 0 }
    }

    /// The slot that holds a packed state, or the free one where it belongs.
    #[inline]
    fn find(&self, packed: u64) -> usize {
        let mask = self.slots.len() - 1;
        let mut at =
            (packed.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (mask as u64).leading_zeros()) as usize;
        while self.slots[at] != 0 && self.slots[at] & Table::STATE != packed {
            at = (at + 1) & mask;
        }
        at
    }

    #[cold]
    fn grow(&mut self) {
        let larger = vec![0; self.slots.len() * 4];
        for slot in std::mem::replace(&mut self.slots, larger) {
            if slot != 0 {
                let at = self.find(slot & Table::STATE);
                self.slots[at] = slot;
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
        let mut fresh = moves;
        for step in moves {
            let packed = state.after(step).pack();
            let at = self.find(packed);
            if self.slots[at] == 0 {
                self.slots[at] = (step as u64) << State::PACKED_BITS | packed;
            } else {
                fresh = fresh.without(step);
            }
        }
        self.used += fresh.size() as usize;
        fresh
    }

    fn arrival(&self, state: State) -> Move {
        Move::ALL[(self.slots[self.find(state.pack())] >> State::PACKED_BITS) as usize]
    }
}
