//! The sides and regions of a board, and the offsets around a cell.

use std::fmt;

use crate::Size;
use crate::life::rules::geometry::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Top,
    Bottom,
    Left,
    Right,
}

impl Side {
    pub(super) const ALL: [Side; 4] = [Side::Top, Side::Bottom, Side::Left, Side::Right];

    /// How far a cell is from this side. It is negative beyond it.
    pub(super) fn distance(self, cell: Cell, size: Size) -> i64 {
        match self {
            Side::Top => cell.row,
            Side::Bottom => i64::from(size.rows) - 1 - cell.row,
            Side::Left => cell.col,
            Side::Right => i64::from(size.cols) - 1 - cell.col,
        }
    }

    /// The three spots of a 3x3 square that lie along this side.
    pub(super) fn spots(self) -> Spots {
        Spots(match self {
            Side::Top => 0b000_000_111,
            Side::Bottom => 0b111_000_000,
            Side::Left => 0b001_001_001,
            Side::Right => 0b100_100_100,
        })
    }

    pub(super) fn name(self) -> &'static str {
        ["top", "bottom", "left", "right"][self as usize]
    }

    pub(super) fn line(self) -> &'static str {
        ["first row", "last row", "first column", "last column"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Sides(u8);

impl Sides {
    pub(super) const ALL: Sides = Sides(0b1111);

    pub(super) fn of(sides: &[Side]) -> Sides {
        Sides(sides.iter().fold(0, |set, &side| set | 1 << side as u8))
    }

    /// Every set but the empty one.
    pub(super) fn every() -> impl Iterator<Item = Sides> {
        (1..=Sides::ALL.0).map(Sides)
    }

    pub(super) fn iter(self) -> impl Iterator<Item = Side> {
        Side::ALL.into_iter().filter(move |&side| self.0 >> side as u8 & 1 == 1)
    }

    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(super) fn with(self, other: Sides) -> Sides {
        Sides(self.0 | other.0)
    }

    /// Whether a cell lies along one of these sides.
    pub(super) fn touch(self, cell: Cell, size: Size) -> bool {
        !self.is_empty() && self.iter().any(|side| side.distance(cell, size) == 0)
    }
}

/// One of the nine spots of a 3x3 square, in reading order. Around a cell it is an offset. On a
/// board it is a corner, an edge without its corners, or all the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Spot(u8);

impl Spot {
    pub(super) const CENTRE: Spot = Spot(4);
    pub(super) const ALL: [Spot; 9] =
        [Spot(0), Spot(1), Spot(2), Spot(3), Spot(4), Spot(5), Spot(6), Spot(7), Spot(8)];

    /// The cell at this offset from another.
    pub(super) fn beside(self, cell: Cell) -> Cell {
        Cell {
            row: cell.row + i64::from(self.0 / 3) - 1,
            col: cell.col + i64::from(self.0 % 3) - 1,
        }
    }

    pub(super) fn on_board(cell: Cell, size: Size) -> Spot {
        let third = |at: i64, length: u32| {
            let is_last = at + 1 == i64::from(length);
            if at == 0 {
                0
            } else if is_last {
                2
            } else {
                1
            }
        };
        Spot(3 * third(cell.row, size.rows) + third(cell.col, size.cols))
    }

    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    pub(super) fn sides(self) -> impl Iterator<Item = Side> {
        Side::ALL.into_iter().filter(move |side| side.spots().has(self))
    }

    pub(super) fn is_corner(self) -> bool {
        self.sides().count() == 2
    }

    /// Its name as an offset.
    pub(super) fn direction(self) -> &'static str {
        const NAMES: [&str; 9] = [
            "upper left",
            "upper",
            "upper right",
            "left",
            "own",
            "right",
            "lower left",
            "lower",
            "lower right",
        ];
        NAMES[self.index()]
    }
}

/// A set of spots, with a bit for each. In `0b000_000_111` the last three digits are the top row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Spots(u16);

impl Spots {
    pub(super) const NONE: Spots = Spots(0);
    pub(super) const ALL: Spots = Spots(0b111_111_111);
    pub(super) const AROUND: Spots = Spots(0b111_101_111);
    pub(super) const CORNERS: Spots = Spots(0b101_000_101);
    /// The pairs of opposite offsets.
    pub(super) const AXES: [Spots; 4] =
        [Spots(0b100_000_001), Spots(0b010_000_010), Spots(0b001_000_100), Spots(0b000_101_000)];

    /// The lowest bit is the top left.
    pub(super) const fn of_bits(bits: u16) -> Spots {
        Spots(bits)
    }

    pub(super) fn of(spot: Spot) -> Spots {
        Spots(1 << spot.0)
    }

    pub(super) fn has(self, spot: Spot) -> bool {
        self.0 >> spot.0 & 1 == 1
    }

    pub(super) fn iter(self) -> impl Iterator<Item = Spot> {
        Spot::ALL.into_iter().filter(move |&spot| self.has(spot))
    }

    pub(super) fn count(self) -> u32 {
        self.0.count_ones()
    }

    pub(super) fn with(self, other: Spots) -> Spots {
        Spots(self.0 | other.0)
    }

    pub(super) fn among(self, other: Spots) -> Spots {
        Spots(self.0 & other.0)
    }

    pub(super) fn without(self, other: Spots) -> Spots {
        Spots(self.0 & !other.0)
    }
}

/// The cells that a mistake may be limited to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Region {
    Everywhere,
    /// The whole row or column along a side, with its corners.
    Line(Side),
    /// A corner, or an edge between its corners.
    Spot(Spot),
}

impl Region {
    pub(super) fn spots(self) -> Spots {
        match self {
            Region::Everywhere => Spots::ALL,
            Region::Line(side) => side.spots(),
            Region::Spot(spot) => Spots::of(spot),
        }
    }

    /// The offsets that lead off the board from all of its cells.
    pub(super) fn outward(self) -> Spots {
        match self {
            Region::Everywhere => Spots::NONE,
            Region::Line(side) => side.spots(),
            Region::Spot(spot) => spot.sides().map(Side::spots).fold(Spots::NONE, Spots::with),
        }
    }
}

/// Begins a sentence.
impl fmt::Display for Region {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Region::Everywhere => write!(f, "Everywhere"),
            Region::Line(side) => write!(f, "In the {}", side.line()),
            Region::Spot(spot) => match spot.sides().collect::<Vec<Side>>()[..] {
                [across, down] => write!(f, "In the {} {} corner", across.name(), down.name()),
                [side] => write!(f, "In the {}, between its corners,", side.line()),
                _ => write!(f, "Away from the edges"),
            },
        }
    }
}
