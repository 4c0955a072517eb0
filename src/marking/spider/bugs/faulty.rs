//! A chase as a program with a bug sees it.

use std::ops::Range;

use super::reach::Reach;
use crate::spider::rules::ant::Course;
use crate::spider::rules::chase::Chase;
use crate::spider::rules::moves::Move;
use crate::spider::rules::square::{Offset, Square};
use crate::support::size::Size;

/// An ant that never escapes is followed for this many times the board's longer side.
const PATIENCE: u32 = 3;

/// The rules that the program plays by.
#[derive(Clone)]
pub(in crate::marking::spider) struct FaultyRules {
    pub(super) moves: Vec<Move>,
    pub(super) spider_bounds: Bounds,
    pub(super) ant_bounds: Bounds,
    pub(super) walk: Walk,
    pub(in crate::marking::spider) visited: Visited,
}

/// How many lines the program adds before the first and after the last. Fewer than 0 takes some away.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Margins {
    pub(super) before: i32,
    pub(super) after: i32,
}

impl Margins {
    /// More lines than any path can cross.
    pub(super) const ENDLESS: i32 = 1 << 28;

    pub(super) fn lines(self, side: u32) -> Range<i32> {
        -self.before..side as i32 + self.after
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Bounds {
    pub(super) rows: Margins,
    pub(super) cols: Margins,
}

impl Bounds {
    fn contain(self, square: Square, size: Size) -> bool {
        self.rows.lines(size.rows).contains(&square.row)
            && self.cols.lines(size.cols).contains(&square.col)
    }
}

/// Where the program has the ant.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Walk {
    Right,
    /// It is so many turns ahead.
    TurnsAhead(i64),
    /// It is a turn behind, but escapes when the real one does.
    LateUntilEscape,
    SquaresAhead(i64),
    Slow,
    /// It stands where it is after so many turns.
    Stands(u32),
    Wraps,
    /// It has north and south exchanged.
    FlippedHeading,
    /// All is mirrored in the spider's row, as when only the moves' names are flipped.
    FlippedBoard,
}

/// What a search keeps as visited.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::marking::spider) enum Visited {
    States,
    Squares,
    /// It tests a square for the catch before it asks whether that was visited.
    SquaresButTheCatch,
}

impl FaultyRules {
    /// The right rules, for a bug to change.
    pub(in crate::marking::spider) fn right(moves: &[Move]) -> FaultyRules {
        FaultyRules {
            moves: moves.to_vec(),
            spider_bounds: Bounds::default(),
            ant_bounds: Bounds::default(),
            walk: Walk::Right,
            visited: Visited::States,
        }
    }

    /// Where the spider must land in `turn` to eat this ant, unless that has escaped.
    fn target(&self, course: &Course, turn: u32, chase: &Chase) -> Option<Square> {
        let speed = i64::from(chase.speed.squares());
        let walks = i64::from(turn) - i64::from(course.lag);
        let squares = match self.walk {
            Walk::TurnsAhead(turns) => (walks + turns).max(0) * speed,
            Walk::LateUntilEscape if turn > course.last_chance() => return None,
            Walk::LateUntilEscape => (walks - 1).max(0) * speed,
            Walk::SquaresAhead(squares) => (walks * speed + squares).max(0),
            Walk::Slow => walks,
            Walk::Stands(turns) => i64::from(turns) * speed,
            _ => walks * speed,
        };
        let mut step = course.heading.offset();
        if self.walk == Walk::FlippedHeading {
            step = Offset::new(-step.rows, step.cols);
        }
        let line = |start: i32, step: i32, side: u32| {
            let line = i64::from(start) + i64::from(step) * squares;
            i32::try_from(if self.walk == Walk::Wraps {
                line.rem_euclid(side.into())
            } else {
                line
            })
        };
        let mut square = Square {
            row: line(course.start.row, step.rows, chase.size.rows).ok()?,
            col: line(course.start.col, step.cols, chase.size.cols).ok()?,
        };
        if !self.ant_bounds.contain(square, chase.size) {
            return None;
        }
        if self.walk == Walk::FlippedBoard {
            square.row = 2 * chase.spider.row - square.row;
        }
        Some(square)
    }

    /// Whether the program takes these landings for a legal catch.
    pub(super) fn is_catch(&self, landings: &[Square], chase: &Chase) -> bool {
        let is_legal = |(from, to): (Square, Square)| {
            self.spider_bounds.contain(to, chase.size)
                && self.moves.iter().any(|step| step.landing(from) == to)
        };
        let target = |course: &Course| self.target(course, landings.len() as u32, chase);
        chase.courses.iter().filter_map(target).any(|square| landings.last() == Some(&square))
            && chase.moves_along(landings).all(is_legal)
    }

    /// Whether the program would have stopped before the last of these landings.
    pub(super) fn passes_a_catch(&self, landings: &[Square], chase: &Chase) -> bool {
        (1..landings.len() as u32).zip(landings).any(|(turn, &square)| {
            chase.courses.iter().any(|course| self.target(course, turn, chase) == Some(square))
        })
    }

    /// Whether the program may give up at once, since it has somebody off its board.
    pub(super) fn rejects(&self, chase: &Chase) -> bool {
        !self.spider_bounds.contain(chase.spider, chase.size)
            || chase.courses.iter().any(|it| !self.ant_bounds.contain(it.start, chase.size))
    }

    /// The turn and the square of the catch that the program's BFS finds. `reach` is that of the
    /// chase's spider under these rules.
    pub(in crate::marking::spider) fn earliest_catch(
        &self,
        chase: &Chase,
        reach: &mut Reach,
    ) -> Option<(u32, Square)> {
        for turn in 1..=PATIENCE * chase.size.rows.max(chase.size.cols) {
            let mut targets =
                chase.courses.iter().filter_map(|it| self.target(it, turn, chase)).peekable();
            targets.peek()?;
            if let Some(square) = targets.find(|&square| reach.has(square, turn)) {
                return Some((turn, square));
            }
        }
        None
    }
}
