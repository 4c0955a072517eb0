//! The nine cells that decide the fate of the middle one.

use crate::life::rules::geometry::{Cell, Symmetry};

/// Which of the nine cells hold creatures. In binary they stand in reading order, so the north-west
/// is the highest bit. That is the order of a MAP rule.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Neighbourhood(pub(crate) u16);

impl Neighbourhood {
    pub(crate) const COUNT: usize = 512;
    pub(crate) const EMPTY: Neighbourhood = Neighbourhood(0);
    pub(super) const CENTRE: Neighbourhood = Neighbourhood(0b000_010_000);

    pub(super) fn all() -> impl Iterator<Item = Neighbourhood> {
        (0..Neighbourhood::COUNT as u16).map(Neighbourhood)
    }

    /// Takes the places of the creatures, counted from the centre. Those further out are left out.
    pub(crate) fn of(creatures: impl IntoIterator<Item = Cell>) -> Neighbourhood {
        let near = creatures.into_iter().filter(|cell| cell.row.abs() <= 1 && cell.col.abs() <= 1);
        // The centre is bit 4. A row down is three bits lower, and a column to the right one lower.
        let bit = |cell: Cell| 1 << (4 - 3 * cell.row - cell.col);
        Neighbourhood(near.fold(0, |bits, cell| bits | bit(cell)))
    }

    /// The places of the creatures, counted from the centre, in reading order.
    pub(crate) fn creatures(self) -> impl Iterator<Item = Cell> {
        let places = (0..9).filter(move |place| self.0 >> (8 - place) & 1 == 1);
        places.map(|place| Cell { row: place / 3 - 1, col: place % 3 - 1 })
    }

    /// Whether there is a creature at this place, counted from the centre.
    pub(crate) fn holds(self, place: Cell) -> bool {
        self.within(Neighbourhood::of([place])) != Neighbourhood::EMPTY
    }

    pub(super) const fn is_alive(self) -> bool {
        self.0 & Neighbourhood::CENTRE.0 != 0
    }

    /// The creatures around the centre.
    pub(crate) const fn neighbours(self) -> u32 {
        (self.0 & !Neighbourhood::CENTRE.0).count_ones()
    }

    pub(crate) fn with(self, more: Neighbourhood) -> Neighbourhood {
        Neighbourhood(self.0 | more.0)
    }

    pub(crate) fn within(self, part: Neighbourhood) -> Neighbourhood {
        Neighbourhood(self.0 & part.0)
    }

    pub(super) fn turned(self, symmetry: Symmetry) -> Neighbourhood {
        Neighbourhood::of(self.creatures().map(|cell| symmetry.apply(cell)))
    }
}

/// The creatures of them all.
impl FromIterator<Neighbourhood> for Neighbourhood {
    fn from_iter<I: IntoIterator<Item = Neighbourhood>>(parts: I) -> Neighbourhood {
        parts.into_iter().fold(Neighbourhood::EMPTY, Neighbourhood::with)
    }
}

/// Which cells count as neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Neighbours {
    Moore,
    Hexagonal,
    VonNeumann,
}

impl Neighbours {
    pub(super) const ALL: [Neighbours; 3] =
        [Neighbours::Moore, Neighbours::Hexagonal, Neighbours::VonNeumann];

    /// The neighbours and the centre.
    #[allow(clippy::unusual_byte_groupings, reason = "each group is a row")]
    pub(crate) fn cells(self) -> Neighbourhood {
        Neighbourhood(match self {
            Neighbours::Moore => 0b111_111_111,
            Neighbours::Hexagonal => 0b110_111_011,
            Neighbours::VonNeumann => 0b010_111_010,
        })
    }

    /// Where the neighbours lie, counted from the centre.
    pub(crate) fn places(self) -> impl Iterator<Item = Cell> {
        self.cells().creatures().filter(|&place| place != Cell::ORIGIN)
    }

    pub(super) fn count(self) -> u32 {
        self.cells().neighbours()
    }

    /// The letter that ends a rule on these neighbours.
    pub(super) fn suffix(self) -> &'static str {
        match self {
            Neighbours::Moore => "",
            Neighbours::Hexagonal => "H",
            Neighbours::VonNeumann => "V",
        }
    }
}
