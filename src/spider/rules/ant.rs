//! Ants: where they enter, and how they walk.

use std::fmt;
use std::str::FromStr;

use anyhow::{Error, Result};
use serde::Serialize;

use super::TurnOrder;
use super::square::{Offset, Square};
use crate::support::error::ensure;
use crate::support::seed::Dice;
use crate::support::size::Size;
use crate::support::text::{integer, named};

/// One of the eight compass directions. North is up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the compass points need no explanation")]
pub enum Heading {
    N,
    Ne,
    E,
    Se,
    S,
    Sw,
    W,
    Nw,
}

named!(Heading, "a heading", {
    N => "N", Ne => "NE", E => "E", Se => "SE", S => "S", Sw => "SW", W => "W", Nw => "NW",
});

impl Heading {
    pub(crate) fn offset(self) -> Offset {
        const OFFSETS: [(i32, i32); 8] =
            [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)];
        let (rows, cols) = OFFSETS[self as usize];
        Offset::new(rows, cols)
    }

    /// The headings that lead away from every border that `square` touches.
    pub(crate) fn inward(square: Square, size: Size) -> Vec<Heading> {
        let leads_away = |at: i32, side: u32, step: i32| {
            (at != 0 || step > 0) && (at != side as i32 - 1 || step < 0)
        };
        let is_inward = |heading: &Heading| {
            let step = heading.offset();
            leads_away(square.row, size.rows, step.rows)
                && leads_away(square.col, size.cols, step.cols)
        };
        Heading::ALL.iter().copied().filter(is_inward).collect()
    }
}

/// How many squares every ant goes in a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Speed(u32);

impl Speed {
    /// A chosen limit. At this speed an ant leaves even the largest board in its first turn.
    const FASTEST: u32 = 1_000_000;

    /// A speed from 1 to 1,000,000.
    pub fn new(squares: u32) -> Result<Speed> {
        ensure!(
            (1..=Speed::FASTEST).contains(&squares),
            Limit,
            "the speed {squares} is outside the limit; it must be from 1 to {}",
            Speed::FASTEST
        );
        Ok(Speed(squares))
    }

    pub(crate) fn squares(self) -> i32 {
        self.0 as i32
    }
}

impl Default for Speed {
    fn default() -> Speed {
        Speed(1)
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Speed {
    type Err = Error;

    fn from_str(text: &str) -> Result<Speed> {
        Speed::new(integer(text, "the speed")?)
    }
}

/// An ant, which keeps its heading for life.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Ant {
    /// Where it is now.
    #[serde(flatten)]
    pub square: Square,
    /// Where it is going.
    pub heading: Heading,
}

impl Ant {
    /// A random new ant. Its border square is drawn first, and then a heading that leads inward.
    /// Both draws are uniform.
    pub(crate) fn draw(size: Size, dice: &mut Dice) -> Ant {
        let square = border_square(dice.below(border_length(size)), size);
        let headings = Heading::inward(square, size);
        Ant { square, heading: headings[dice.below(headings.len() as u64) as usize] }
    }

    /// The ant one turn later, perhaps off the board.
    pub(crate) fn advanced(self, speed: Speed) -> Ant {
        Ant { square: self.square.plus(self.heading.offset() * speed.squares()), ..self }
    }
}

/// The squares that an ant will visit before it leaves the board.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Course {
    pub(crate) start: Square,
    pub(crate) heading: Heading,
    /// How far the ant goes in one turn.
    pub(crate) velocity: Offset,
    /// The last turn after which the ant is still on the board.
    pub(crate) last_turn: u32,
    /// By how many turns the ant is behind when the spider lands: 0 if the ant goes first, and 1 if
    /// the spider does.
    pub(crate) lag: u32,
}

impl Course {
    pub(crate) fn new(ant: Ant, size: Size, speed: Speed, order: TurnOrder) -> Course {
        let step = ant.heading.offset();
        // How many squares the ant can go along one axis before it leaves the board.
        let room_along = |at: i32, side: u32, step: i32| match step {
            -1 => at,
            1 => side as i32 - 1 - at,
            _ => i32::MAX,
        };
        let room_in_rows = room_along(ant.square.row, size.rows, step.rows);
        let room_in_cols = room_along(ant.square.col, size.cols, step.cols);
        let room = room_in_rows.min(room_in_cols);
        Course {
            start: ant.square,
            heading: ant.heading,
            velocity: step * speed.squares(),
            last_turn: (room / speed.squares()) as u32,
            lag: order.ant_lag(),
        }
    }

    /// The last turn in which the ant can be eaten.
    #[inline]
    pub(crate) fn last_chance(&self) -> u32 {
        self.last_turn + self.lag
    }

    /// Where a spider must land in `turn` to eat the ant, or `None` if it has escaped by then.
    ///
    /// No catch is made in turn 0. For that turn this is only the point on the ant's line from
    /// which the later squares are counted.
    #[inline]
    pub(crate) fn catch_square(&self, turn: u32) -> Option<Square> {
        let walks = turn as i32 - self.lag as i32;
        (turn <= self.last_chance()).then(|| self.start.plus(self.velocity * walks))
    }

    /// How many squares ahead of its start a square lies, if it is on the ant's line at all.
    pub(crate) fn along(&self, square: Square) -> Option<i32> {
        let gap = square.minus(self.start);
        let distance = gap.chebyshev() as i32;
        [distance, -distance].into_iter().find(|&along| self.heading.offset() * along == gap)
    }

    /// The ant's square after `turn` turns, unless it has escaped.
    #[inline]
    pub(crate) fn at(&self, turn: u32) -> Option<Square> {
        (turn <= self.last_turn).then(|| self.start.plus(self.velocity * turn as i32))
    }
}

/// How many squares the border has. Each of the 4 corners lies on two sides, but counts once.
pub(crate) fn border_length(size: Size) -> u64 {
    2 * u64::from(size.rows + size.cols) - 4
}

/// The border square with this index, counting clockwise from 0 at the top left.
pub(crate) fn border_square(index: u64, size: Size) -> Square {
    let (bottom, right) = (size.rows as i32 - 1, size.cols as i32 - 1);
    match index as i32 {
        at if at < right => Square { row: 0, col: at },
        at if at < right + bottom => Square { row: at - right, col: right },
        at if at < 2 * right + bottom => Square { row: bottom, col: 2 * right + bottom - at },
        at => Square { row: 2 * (right + bottom) - at, col: 0 },
    }
}
