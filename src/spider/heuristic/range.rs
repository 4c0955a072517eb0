//! A faster version of `rules/shapes.rs` for the spider's own nine moves. Read that file first.
//!
//! All nine successors of a state are estimated together, one in each lane of an array and with
//! few branches, so that the compiler uses vector instructions. Every number that matters is an
//! integer below 2^23, so `f32` is exact.

use std::array::from_fn;

use crate::spider::rules::moves::Move;
use crate::spider::rules::square::Offset;

/// The turn of a catch that cannot be made.
pub(super) const NEVER: f32 = f32::INFINITY;
/// From 2^23 to 2^24, an `f32` holds only whole numbers. So adding this to a small positive number
/// rounds it, and the lowest bit of the sum is its units bit.
const ROUNDER: f32 = (1 << 23) as f32;
/// How many turns [`Pursuit::reached`] tries, from the first in which the hull holds the ant.
///
/// A move that keeps the colour of the square loses at most 5 against any side of the hull. A side
/// that gains on the ant makes that up within 5 turns, and colours repeat every 2 turns. So if none
/// of 8 turns allows a landing, no later one will.
const TURNS_TO_TRY: usize = 8;

/// One side of a polygon. `(a, b, c)` says that every move has `a * rows + b * cols <= c`.
type Side = (i8, i8, i8);

/// The rectangle around the moves: 2 up, 1 down, and 2 to either side.
pub(super) const STRAIGHT: [Side; 4] = [(-1, 0, 2), (1, 0, 1), (0, -1, 2), (0, 1, 2)];
/// The diamond around the moves: 3 along the upward diagonals, and 2 along the downward ones.
pub(super) const DIAGONAL: [Side; 4] = [(-1, -1, 3), (-1, 1, 3), (1, -1, 2), (1, 1, 2)];
/// The convex hull of the moves.
const HULL: [Side; 6] = [(-1, 0, 2), (1, 0, 1), (-1, -1, 3), (-1, 1, 3), (1, -2, 3), (1, 2, 3)];

/// One ant, seen from several squares.
#[derive(Clone, Copy)]
pub(super) struct Pursuit<const LANES: usize> {
    /// The ant's row minus the spider's.
    rows: [f32; LANES],
    cols: [f32; LANES],
    velocity: Offset,
    /// The catch must come after 1 to this many turns.
    turns_left: f32,
}

impl<const LANES: usize> Pursuit<LANES> {
    #[inline(always)]
    pub(super) fn new(gaps: [Offset; LANES], velocity: Offset, turns_left: u32) -> Self {
        Pursuit {
            rows: from_fn(|lane| gaps[lane].rows as f32),
            cols: from_fn(|lane| gaps[lane].cols as f32),
            velocity,
            turns_left: turns_left as f32,
        }
    }

    /// The first turn in which the ant is within the growing polygon, or [`NEVER`].
    #[inline(always)]
    pub(super) fn within<const SIDES: usize>(&self, sides: [Side; SIDES]) -> [f32; LANES] {
        let mut turns = self.overtaken(sides);
        // The sides that do not gain only fall further behind, so no later turn can do better.
        for (lane, turn) in turns.iter_mut().enumerate() {
            let (rows, cols) = self.ant(lane, *turn);
            let is_within = (*turn <= self.turns_left) & encloses(sides, *turn, rows, cols);
            *turn = if is_within { *turn } else { NEVER };
        }
        turns
    }

    /// The first turn in which the spider can land on the ant, on a board without edges.
    #[inline(always)]
    pub(super) fn reached(&self) -> [f32; LANES] {
        let mut turns = self.overtaken(HULL);
        let mut found = [NEVER; LANES];
        for _ in 0..TURNS_TO_TRY {
            let mut any_undecided = 0;
            for lane in 0..LANES {
                let turn = turns[lane];
                let (rows, cols) = self.ant(lane, turn);
                let is_candidate = (found[lane] == NEVER)
                    & (turn <= self.turns_left)
                    & encloses(HULL, turn, rows, cols);
                let lands = can_land(turn, rows, cols);
                found[lane] = if is_candidate & lands { turn } else { found[lane] };
                turns[lane] = turn + 1.0;
                any_undecided |= u32::from(is_candidate & !lands);
            }
            if any_undecided == 0 {
                break;
            }
        }
        found
    }

    /// Where the ant is after `turn` turns, seen from where the spider is now.
    #[inline(always)]
    fn ant(&self, lane: usize, turn: f32) -> (f32, f32) {
        (
            self.rows[lane] + self.velocity.rows as f32 * turn,
            self.cols[lane] + self.velocity.cols as f32 * turn,
        )
    }

    /// The first turn by which every side that gains on the ant has passed it.
    #[inline(always)]
    fn overtaken<const SIDES: usize>(&self, sides: [Side; SIDES]) -> [f32; LANES] {
        let mut turns = [1.0; LANES];
        for (a, b, c) in sides {
            let gain = i32::from(c)
                - i32::from(a) * self.velocity.rows
                - i32::from(b) * self.velocity.cols;
            if gain > 0 {
                for (lane, turn) in turns.iter_mut().enumerate() {
                    let head_start =
                        f32::from(a) * self.rows[lane] + f32::from(b) * self.cols[lane];
                    let passed = head_start / gain as f32;
                    *turn = if passed > *turn { passed } else { *turn };
                }
            }
        }
        // This is `ceil`, for which the oldest x86-64 has no vector instruction.
        for turn in &mut turns {
            let nearest = (*turn + ROUNDER) - ROUNDER;
            *turn = if nearest < *turn { nearest + 1.0 } else { nearest };
        }
        turns
    }
}

/// Whether an offset lies in `turns` times the polygon.
#[inline(always)]
fn encloses<const SIDES: usize>(sides: [Side; SIDES], turns: f32, rows: f32, cols: f32) -> bool {
    let mut is_inside = true;
    for (a, b, c) in sides {
        is_inside &= f32::from(a) * rows + f32::from(b) * cols <= f32::from(c) * turns;
    }
    is_inside
}

/// Whether exactly `turns` moves lead to an offset that lies in `turns` times the hull.
#[inline(always)]
fn can_land(turns: f32, rows: f32, cols: f32) -> bool {
    // Colour the board like a chessboard. Every move but SW and SE changes the spider's colour, so
    // one of those two is needed if this sum is odd. The 1.5 lets `ROUNDER` work on negative sums.
    let needs_sw_or_se = (rows + cols + turns + 1.5 * ROUNDER).to_bits() & 1 == 1;
    let sw = Move::SW.offset();
    let se = Move::SE.offset();
    let can_afford_sw = encloses(HULL, turns - 1.0, rows - sw.rows as f32, cols - sw.cols as f32);
    let can_afford_se = encloses(HULL, turns - 1.0, rows - se.rows as f32, cols - se.cols as f32);
    // The square just above the spider is inside the hull and has the right colour, but is no move.
    let is_straight_ahead = (turns == 1.0) & (rows == -1.0) & (cols == 0.0);
    (can_afford_sw | can_afford_se | !needs_sw_or_se) & !is_straight_ahead
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::spider::rules::ant::Heading;
    use crate::spider::rules::square::Square;

    const LAST_TURN: u32 = 24;

    /// Checks `earliest` against trying each turn in order, for all nearby ants.
    fn check(earliest: impl Fn(Pursuit<1>) -> [f32; 1], is_within: impl Fn(Square, i32) -> bool) {
        let velocities =
            Heading::ALL.iter().flat_map(|to| (0..=4).map(|speed| to.offset() * speed));
        for velocity in velocities {
            for (row, col) in (-30..=30).flat_map(|row| (-30..=30).map(move |col| (row, col))) {
                let ant = |turn: i32| Square { row, col }.plus(velocity * turn);
                let naive = (1..=LAST_TURN).find(|&turn| is_within(ant(turn as i32), turn as i32));
                let [turn] = earliest(Pursuit::new([Offset::new(row, col)], velocity, LAST_TURN));
                assert_eq!(
                    turn,
                    naive.map_or(NEVER, |turn| turn as f32),
                    "{row},{col} {velocity:?}"
                );
            }
        }
    }

    #[test]
    fn reach_is_exactly_what_the_nine_moves_reach() {
        let mut reached = vec![HashSet::from([Square { row: 0, col: 0 }])];
        for turn in 0..LAST_TURN as usize {
            let onward = |&from: &Square| Move::NINE.iter().map(move |step| step.landing(from));
            reached.push(reached[turn].iter().flat_map(onward).collect());
        }
        check(|pursuit| pursuit.reached(), |ant, turn| reached[turn as usize].contains(&ant));
    }

    #[test]
    fn straight_goes_two_up_one_down_and_two_to_either_side() {
        check(
            |pursuit| pursuit.within(STRAIGHT),
            |ant, turn| (-2 * turn..=turn).contains(&ant.row) && ant.col.abs() <= 2 * turn,
        );
    }

    #[test]
    fn diagonal_goes_three_along_the_upward_diagonals_and_two_along_the_downward() {
        check(
            |pursuit| pursuit.within(DIAGONAL),
            |ant, turn| ant.col.abs() - ant.row <= 3 * turn && ant.col.abs() + ant.row <= 2 * turn,
        );
    }
}
