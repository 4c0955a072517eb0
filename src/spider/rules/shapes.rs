//! The relaxed problems behind the admissible heuristics, derived from any set of moves.
//!
//! Draw a convex polygon around the moves. After `t` moves the spider is inside that polygon
//! enlarged `t` times, so it cannot catch the ant before the ant is inside too. The ant walks a
//! straight line, so each side of the polygon gives one linear inequality in `t`.
//!
//! `heuristic/range.rs` does the same faster for the spider's own nine moves.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::moves::Move;
use super::square::Offset;

/// Up to this turn the possible landings are listed one by one. After it a knight can land on every
/// square of the right colour in its polygon.
const LISTED_TURNS: usize = 4;

/// The directions in which the sides of the rectangle face.
const STRAIGHT: [Offset; 4] =
    [Offset::new(-1, 0), Offset::new(1, 0), Offset::new(0, -1), Offset::new(0, 1)];
/// The directions in which the sides of the diamond face.
const DIAGONAL: [Offset; 4] =
    [Offset::new(-1, -1), Offset::new(-1, 1), Offset::new(1, -1), Offset::new(1, 1)];

/// A region that holds every square on which the spider could land.
#[derive(Clone, Copy)]
pub(crate) enum Outline {
    /// The smallest polygon whose sides run along the rows and columns.
    Rectangle,
    /// The smallest polygon whose sides run along the diagonals.
    Diamond,
    /// The tightest polygon, with only the squares of the right colour.
    Landings,
}

/// Every [`Outline`] of one set of moves.
#[derive(Debug)]
pub(crate) struct Shapes {
    rectangle: Polygon,
    diamond: Polygon,
    hull: Polygon,
    colours: Colours,
    /// The offsets that 0, 1, 2 and more moves lead to.
    listed: Vec<HashSet<Offset>>,
}

impl Shapes {
    pub(crate) fn around(steps: &[Move]) -> Shapes {
        let moves: Vec<Offset> = steps.iter().map(|step| step.offset()).collect();
        let mut listed = vec![HashSet::from([Offset::ZERO])];
        for turn in 0..LISTED_TURNS {
            let onward = |&from: &Offset| moves.iter().map(move |&step| from + step);
            listed.push(listed[turn].iter().flat_map(onward).collect());
        }
        Shapes {
            rectangle: Polygon::facing(&STRAIGHT, &moves),
            diamond: Polygon::facing(&DIAGONAL, &moves),
            hull: Polygon::hull(&moves),
            colours: Colours::of(&moves),
            listed,
        }
    }

    /// The first turn, from 1 to `turns_left`, in which the ant is within the shape, if there is
    /// one. The ant is `gap` away from the spider now, and goes by `velocity` in each turn.
    pub(crate) fn earliest(
        &self,
        shape: Outline,
        gap: Offset,
        velocity: Offset,
        turns_left: u32,
    ) -> Option<u32> {
        let within = |polygon: &Polygon| polygon.turns_within(gap, velocity, turns_left);
        let can_land = |&turn: &i64| {
            let ant = gap + velocity * turn as i32;
            match self.listed.get(turn as usize) {
                Some(landings) => landings.contains(&ant),
                None => self.colours.allow(ant, turn),
            }
        };
        let turn = match shape {
            Outline::Rectangle => within(&self.rectangle).next(),
            Outline::Diamond => within(&self.diamond).next(),
            Outline::Landings => {
                // Past the listed turns the colours repeat, so one period of them is enough.
                let turns_to_try = LISTED_TURNS + self.colours.period();
                within(&self.hull).take(turns_to_try).find(can_land)
            }
        };
        turn.map(|turn| turn as u32)
    }
}

#[derive(Debug)]
struct Polygon(Vec<HalfPlane>);

/// No move goes further than `reach` in the direction `outward`.
#[derive(Clone, Copy, Debug, PartialEq)]
struct HalfPlane {
    outward: Offset,
    reach: i64,
}

impl HalfPlane {
    fn facing(outward: Offset, moves: &[Offset]) -> HalfPlane {
        let reach = moves.iter().map(|&step| outward.dot(step)).max();
        HalfPlane { outward, reach: reach.expect("a set has a move") }
    }
}

impl Polygon {
    fn facing(directions: &[Offset], moves: &[Offset]) -> Polygon {
        Polygon(directions.iter().map(|&outward| HalfPlane::facing(outward, moves)).collect())
    }

    /// The convex hull. It starts as the rectangle, which closes it if the moves lie on one line.
    fn hull(moves: &[Offset]) -> Polygon {
        let mut hull = Polygon::facing(&STRAIGHT, moves);
        for &from in moves {
            for &to in moves.iter().filter(|&&to| to != from) {
                let along = to - from;
                let length = gcd(along.rows, along.cols);
                let outward = Offset::new(along.cols / length, -along.rows / length);
                let side = HalfPlane::facing(outward, moves);
                // The line through two moves is a side if no other move lies beyond it.
                if side.outward.dot(from) == side.reach && !hull.0.contains(&side) {
                    hull.0.push(side);
                }
            }
        }
        hull
    }

    /// The turns in which the ant is inside the growing polygon.
    ///
    /// The ant begins `head_start` beyond a side, which comes `gain` nearer to it in each turn. So
    /// every side needs `head_start <= gain * turn`.
    fn turns_within(&self, gap: Offset, velocity: Offset, turns_left: u32) -> RangeInclusive<i64> {
        let mut first: i64 = 1;
        let mut last = i64::from(turns_left);
        for side in &self.0 {
            let head_start = side.outward.dot(gap);
            let gain = side.reach - side.outward.dot(velocity);
            if gain > 0 {
                first = first.max((head_start + gain - 1).div_euclid(gain));
            } else if gain < 0 {
                last = last.min((-head_start).div_euclid(-gain));
            } else if head_start > 0 {
                last = 0;
            }
        }
        first..=last
    }
}

/// The squares that a number of moves could lead to if distance did not matter: for a knight,
/// those of one colour.
///
/// Any `t` moves lead where `t` times the first move does, plus some differences between moves. The
/// sums of those differences form a lattice: each is a whole number of times `slant`, plus a whole
/// number of times `across` columns.
#[derive(Debug)]
struct Colours {
    first_move: Offset,
    slant: Offset,
    across: i32,
}

impl Colours {
    fn of(moves: &[Offset]) -> Colours {
        let mut colours = Colours { first_move: moves[0], slant: Offset::ZERO, across: 0 };
        for &step in moves {
            // Euclid's algorithm on the rows leaves a remainder that has only columns.
            let mut rest = step - moves[0];
            while rest.rows != 0 {
                let smaller = colours.slant - rest * (colours.slant.rows / rest.rows);
                colours.slant = rest;
                rest = smaller;
            }
            colours.across = gcd(colours.across, rest.cols);
            if colours.across != 0 {
                colours.slant.cols %= colours.across;
            }
        }
        colours
    }

    /// Whether `offset` has a colour that `turns` moves can lead to.
    fn allow(&self, offset: Offset, turns: i64) -> bool {
        let rows = i64::from(offset.rows) - turns * i64::from(self.first_move.rows);
        let cols = i64::from(offset.cols) - turns * i64::from(self.first_move.cols);
        let slants = rows.checked_div(self.slant.rows.into()).unwrap_or(0);
        let cols_left = cols - slants * i64::from(self.slant.cols);
        rows == slants * i64::from(self.slant.rows)
            && cols_left.checked_rem(self.across.into()).unwrap_or(cols_left) == 0
    }

    /// The colours under a walking ant repeat within this many turns.
    fn period(&self) -> usize {
        (self.slant.rows.abs().max(1) * self.across.max(1)) as usize
    }
}

fn gcd(a: i32, b: i32) -> i32 {
    if b == 0 { a.abs() } else { gcd(b, a % b) }
}
