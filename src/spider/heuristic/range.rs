//! The looser games behind the admissible heuristics.
//!
//! In each, the spider's range after `t` turns is `t` times a polygon around its nine moves. The
//! ant walks a straight line, so each side of the polygon gives one linear inequality in `t`.

use std::array;
use std::ops::RangeInclusive;

use crate::spider::moves::Move;
use crate::spider::square::Offset;

/// `(a, b, c)` says that every move has `a * rows + b * cols <= c`.
type Side = (i8, i8, i8);

pub(super) const STRAIGHT: [Side; 4] = [(-1, 0, 2), (1, 0, 1), (0, -1, 2), (0, 1, 2)];
pub(super) const DIAGONAL: [Side; 4] = [(-1, -1, 3), (-1, 1, 3), (1, -1, 2), (1, 1, 2)];
/// The convex hull of the moves. The last two sides only touch it, and fill a vector register.
const HULL: [Side; 8] =
    [(-1, 0, 2), (1, 0, 1), (-1, -1, 3), (-1, 1, 3), (1, -2, 3), (1, 2, 3), (0, -1, 2), (0, 1, 2)];

/// A polygon's sides against one ant.
///
/// Every number that matters is an integer below 2^24, so `f32` is exact, and it lets the
/// compiler treat all sides at once.
#[derive(Clone, Copy)]
pub(super) struct Range<const SIDES: usize> {
    per_row: [f32; SIDES],
    per_col: [f32; SIDES],
    /// How much each side gains on the ant in a turn.
    gain: [f32; SIDES],
    /// The gain, or infinity for a side that does not gain and so never sets the earliest turn.
    divisor: [f32; SIDES],
}

impl<const SIDES: usize> Range<SIDES> {
    pub(super) fn new(sides: [Side; SIDES], velocity: Offset) -> Range<SIDES> {
        let gain = gains(sides, velocity);
        Range {
            per_row: sides.map(|side| side.0.into()),
            per_col: sides.map(|side| side.1.into()),
            gain,
            divisor: gain.map(|gain| if gain > 0.0 { gain } else { f32::INFINITY }),
        }
    }

    /// The first of `turns` in which an ant that starts `gap` away is within range.
    #[inline]
    pub(super) fn earliest(&self, gap: Offset, turns: RangeInclusive<u32>) -> Option<u32> {
        let leads = self.leads(gap);
        let turn = self.overtaken(leads).max(*turns.start());
        // The sides that do not gain only fall further behind, so no later turn can do better.
        (turn <= *turns.end() && covers(self.slack(leads, turn), [0.0; SIDES])).then_some(turn)
    }

    /// How far the ant is ahead of each side.
    #[inline]
    fn leads(&self, gap: Offset) -> [f32; SIDES] {
        let (rows, cols) = (gap.rows as f32, gap.cols as f32);
        array::from_fn(|side| self.per_row[side] * rows + self.per_col[side] * cols)
    }

    /// The first turn by which every gaining side has passed the ant.
    #[inline]
    fn overtaken(&self, leads: [f32; SIDES]) -> u32 {
        let larger = |a: f32, b: f32| if a > b { a } else { b };
        let turns: [f32; SIDES] = array::from_fn(|side| leads[side] / self.divisor[side]);
        let turn = turns.into_iter().fold(0.0, larger);
        let whole = turn as i32;
        whole as u32 + u32::from((whole as f32) < turn)
    }

    /// How far each side is past the ant in `turn`.
    #[inline]
    fn slack(&self, leads: [f32; SIDES], turn: u32) -> [f32; SIDES] {
        array::from_fn(|side| self.gain[side] * turn as i32 as f32 - leads[side])
    }
}

/// How much further each side goes in a turn than something that moves by `step`.
#[inline]
fn gains<const SIDES: usize>(sides: [Side; SIDES], step: Offset) -> [f32; SIDES] {
    sides.map(|(a, b, c)| {
        (i32::from(c) - i32::from(a) * step.rows - i32::from(b) * step.cols) as f32
    })
}

#[inline]
fn covers<const SIDES: usize>(slack: [f32; SIDES], needed: [f32; SIDES]) -> bool {
    (0..SIDES).fold(true, |all, side| all & (slack[side] >= needed[side]))
}

/// Exactly the squares that the spider can reach on a board without edges.
#[derive(Clone, Copy)]
pub(in crate::spider) struct Reach {
    hull: Range<8>,
    velocity: Offset,
}

impl Reach {
    /// A colour-keeping step needs a slack of at most 5, which a gaining side has within 5 turns.
    /// Colours repeat every 2 turns. If no turn so far fits, no later one will.
    const TURNS_TO_TRY: u32 = 8;

    pub(in crate::spider) fn new(velocity: Offset) -> Reach {
        Reach { hull: Range::new(HULL, velocity), velocity }
    }

    /// The first of `turns` in which the spider can land on an ant that starts `gap` away.
    #[inline]
    pub(in crate::spider) fn earliest(
        &self,
        gap: Offset,
        turns: RangeInclusive<u32>,
    ) -> Option<u32> {
        let leads = self.hull.leads(gap);
        let first = self.hull.overtaken(leads).max(*turns.start());
        for turn in first..(first + Reach::TURNS_TO_TRY).min(turns.end() + 1) {
            let slack = self.hull.slack(leads, turn);
            if !covers(slack, [0.0; 8]) {
                return None;
            }
            let walked = self.velocity * turn as i32;
            let target = Offset::new(gap.rows + walked.rows, gap.cols + walked.cols);
            // Every move but SW and SE changes the colour of the spider's square.
            let fits = if (target.rows + target.cols + turn as i32) & 1 == 0 {
                turn != 1 || target != Offset::new(-1, 0)
            } else {
                covers(slack, gains(HULL, Move::Sw.offset()))
                    | covers(slack, gains(HULL, Move::Se.offset()))
            };
            if fits {
                return Some(turn);
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::spider::{Heading, Square};

    const LAST_TURN: u32 = 24;

    /// Checks `earliest` against trying each turn in order, for all nearby ants.
    fn check(
        earliest: impl Fn(Offset, Offset) -> Option<u32>,
        is_within: impl Fn(Square, i32) -> bool,
    ) {
        let velocities =
            Heading::ALL.iter().flat_map(|to| (0..=4).map(|speed| to.offset() * speed));
        for velocity in velocities {
            for (row, col) in (-30..=30).flat_map(|row| (-30..=30).map(move |col| (row, col))) {
                let ant = |turn: i32| Square { row, col }.plus(velocity * turn);
                let naive = (1..=LAST_TURN).find(|&turn| is_within(ant(turn as i32), turn as i32));
                assert_eq!(
                    earliest(velocity, Offset::new(row, col)),
                    naive,
                    "{row},{col} {velocity:?}"
                );
            }
        }
    }

    #[test]
    fn reach_is_exactly_what_the_nine_moves_reach() {
        let mut reached = vec![HashSet::from([Square { row: 0, col: 0 }])];
        for turn in 0..LAST_TURN as usize {
            let onward = |&from: &Square| Move::ALL.iter().map(move |step| step.landing(from));
            reached.push(reached[turn].iter().flat_map(onward).collect());
        }
        check(
            |velocity, gap| Reach::new(velocity).earliest(gap, 1..=LAST_TURN),
            |ant, turn| reached[turn as usize].contains(&ant),
        );
    }

    #[test]
    fn straight_goes_two_up_one_down_and_two_to_either_side() {
        check(
            |velocity, gap| Range::new(STRAIGHT, velocity).earliest(gap, 1..=LAST_TURN),
            |ant, turn| (-2 * turn..=turn).contains(&ant.row) && ant.col.abs() <= 2 * turn,
        );
    }

    #[test]
    fn diagonal_goes_three_along_the_upward_diagonals_and_two_along_the_downward() {
        check(
            |velocity, gap| Range::new(DIAGONAL, velocity).earliest(gap, 1..=LAST_TURN),
            |ant, turn| ant.col.abs() - ant.row <= 3 * turn && ant.col.abs() + ant.row <= 2 * turn,
        );
    }
}
