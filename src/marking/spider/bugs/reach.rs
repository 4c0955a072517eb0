//! The squares on which a breadth-first search lands in each turn, whatever the ant does.
//!
//! A row of squares is the bits of one number, so a move of them all is a shift. That is quick
//! enough to play every bug on many thousands of chases.

use std::ops::Range;

use super::faulty::{FaultyRules, Margins, Visited};
use crate::spider::rules::square::{Offset, Square};
use crate::support::size::Size;

/// A spider that ignores an edge is followed so far beyond it.
const WIDEST_MARGIN: i32 = 14;
/// With both margins, such a row fits in the bits of a `u128`.
pub(in crate::marking::spider) const LONGEST_SIDE: u32 = 100;

/// A number for each row.
type Squares = Vec<u128>;

pub(in crate::marking::spider) struct Reach {
    moves: Vec<Offset>,
    visited: Visited,
    /// The lines that are kept. Row 0 and bit 0 of a `Squares` are the first of these.
    rows: Range<i32>,
    cols: Range<i32>,
    /// The squares that the spider may land on.
    allowed: Squares,
    /// The squares from which the search goes on, after the last turn that is worked out.
    frontier: Squares,
    seen: Squares,
    /// Where a catch is noticed in each turn, from turn 1.
    by_turn: Vec<Squares>,
}

impl Reach {
    /// `None` if the board is too large.
    pub(in crate::marking::spider) fn new(
        rules: &FaultyRules,
        start: Square,
        size: Size,
    ) -> Option<Reach> {
        if size.rows.max(size.cols) > LONGEST_SIDE {
            return None;
        }
        let kept = |Margins { before, after }: Margins, side: u32| {
            -before.clamp(0, WIDEST_MARGIN)..side as i32 + after.clamp(0, WIDEST_MARGIN)
        };
        let bounds = rules.spider_bounds;
        let (rows, cols) = (kept(bounds.rows, size.rows), kept(bounds.cols, size.cols));
        let allowed_cols = cols.clone().filter(|col| bounds.cols.lines(size.cols).contains(col));
        let whole_row: u128 = allowed_cols.map(|col| 1 << (col - cols.start)).sum();
        let bits =
            |row: i32| if bounds.rows.lines(size.rows).contains(&row) { whole_row } else { 0 };
        let mut frontier: Squares = vec![0; rows.len()];
        frontier[(start.row - rows.start) as usize] = 1 << (start.col - cols.start);
        Some(Reach {
            moves: rules.moves.iter().map(|step| step.offset()).collect(),
            visited: rules.visited,
            allowed: rows.clone().map(bits).collect(),
            rows,
            cols,
            seen: frontier.clone(),
            frontier,
            by_turn: Vec::new(),
        })
    }

    /// Whether the search finds an ant that is on this square in this turn, from 1.
    pub(super) fn has(&mut self, square: Square, turn: u32) -> bool {
        if !self.rows.contains(&square.row) || !self.cols.contains(&square.col) {
            return false;
        }
        while self.by_turn.len() < turn as usize {
            self.advance();
        }
        let row = self.by_turn[turn as usize - 1][(square.row - self.rows.start) as usize];
        row >> (square.col - self.cols.start) & 1 == 1
    }

    fn advance(&mut self) {
        let mut landings: Squares = vec![0; self.allowed.len()];
        for (row, &bits) in self.frontier.iter().enumerate().filter(|&(_, &bits)| bits != 0) {
            for step in &self.moves {
                let to = row.wrapping_add_signed(step.rows as isize);
                if let Some(&allowed) = self.allowed.get(to) {
                    let moved = if step.cols < 0 { bits >> -step.cols } else { bits << step.cols };
                    landings[to] |= moved & allowed;
                }
            }
        }
        self.frontier.clone_from(&landings);
        if self.visited != Visited::States {
            for (bits, seen) in self.frontier.iter_mut().zip(&mut self.seen) {
                *bits &= !*seen;
                *seen |= *bits;
            }
        }
        self.by_turn.push(if self.visited == Visited::Squares {
            self.frontier.clone()
        } else {
            landings
        });
    }
}
