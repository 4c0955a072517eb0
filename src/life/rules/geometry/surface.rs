//! What the creatures live on: the plane, or a board and what becomes of its edges.

use anyhow::Result;

use super::{Cell, PAST_THE_PLANE, Window};
use crate::Size;
use crate::support::error::{bail, ensure};
use crate::support::text::named;

/// What lies beyond the edges of a board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Edges {
    /// Nothing lives there.
    #[default]
    Dead,
    /// The opposite edge.
    Wrap,
    /// A neighbour off the board is the nearest cell on it.
    Mirror,
}

named!(Edges, "a kind of edge", { Dead => "dead", Wrap => "wrap", Mirror => "mirror" });

/// Two opposite edges of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EdgePair {
    /// The horizontal edges.
    TopAndBottom,
    /// The vertical edges.
    LeftAndRight,
}

impl EdgePair {
    /// The cells along each of them.
    fn length(self, size: Size) -> u32 {
        match self {
            EdgePair::TopAndBottom => size.cols,
            EdgePair::LeftAndRight => size.rows,
        }
    }
}

/// The ways in which Golly joins the edges of a board, besides the plain torus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Join {
    /// Opposite edges meet, and one pair does so with a shift.
    ShiftedTorus {
        /// The edges that are shifted.
        pair: EdgePair,
        /// What leaves by the bottom or the right edge comes back so many cells further along.
        shift: i32,
    },
    /// Opposite edges meet, and one pair does so reversed.
    KleinBottle {
        /// The edges that are reversed.
        pair: EdgePair,
        /// Whether they are also shifted by a cell.
        is_shifted: bool,
    },
    /// Both pairs of opposite edges meet reversed.
    CrossSurface,
    /// The top edge meets the left one, and the bottom edge meets the right one.
    Sphere,
}

impl Join {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Join::ShiftedTorus { .. } => "shifted torus",
            Join::KleinBottle { .. } => "Klein bottle",
            Join::CrossSurface => "cross-surface",
            Join::Sphere => "sphere",
        }
    }
}

/// What becomes of a board's edges, whatever its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Topology {
    Plain(Edges),
    Joined(Join),
}

impl Topology {
    /// The surface of this size, if there is one.
    pub(crate) fn checked(self, size: Size) -> Result<Surface> {
        ensure!(
            self != Topology::Joined(Join::Sphere) || size.rows == size.cols,
            Invalid,
            "a sphere needs a square board, and this one is {size}"
        );
        Ok(self.sized(size))
    }

    /// The surface of this size. As in Golly, a shift that changes nothing is dropped.
    pub(crate) fn sized(self, size: Size) -> Surface {
        match self {
            Topology::Plain(edges) => Surface::bounded(size, edges),
            Topology::Joined(Join::ShiftedTorus { pair, shift }) => {
                match shift % pair.length(size) as i32 {
                    0 => Surface::Torus(size),
                    shift => Surface::Joined(size, Join::ShiftedTorus { pair, shift }),
                }
            }
            // Along an odd edge, the shift would only number the cells of the same bottle anew.
            Topology::Joined(Join::KleinBottle { pair, is_shifted }) => {
                let is_shifted = is_shifted && pair.length(size).is_multiple_of(2);
                Surface::Joined(size, Join::KleinBottle { pair, is_shifted })
            }
            Topology::Joined(join) => Surface::Joined(size, join),
        }
    }
}

impl From<Edges> for Topology {
    fn from(edges: Edges) -> Topology {
        Topology::Plain(edges)
    }
}

/// What the creatures live on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    /// A board with nothing beyond its edges.
    Board(Size),
    /// A board whose opposite edges meet.
    Torus(Size),
    /// The unbounded plane.
    Plane,
    /// A board on which a neighbour beyond an edge is the nearest cell inside it.
    Mirror(Size),
    /// A board whose edges meet in another way than those of a torus.
    Joined(Size, Join),
}

impl Surface {
    pub(crate) fn bounded(size: Size, edges: Edges) -> Surface {
        match edges {
            Edges::Dead => Surface::Board(size),
            Edges::Wrap => Surface::Torus(size),
            Edges::Mirror => Surface::Mirror(size),
        }
    }

    /// The size, unless this is the plane.
    pub fn size(self) -> Option<Size> {
        match self {
            Surface::Board(size)
            | Surface::Torus(size)
            | Surface::Mirror(size)
            | Surface::Joined(size, _) => Some(size),
            Surface::Plane => None,
        }
    }

    pub(crate) fn topology(self) -> Topology {
        match self {
            Surface::Board(_) | Surface::Plane => Edges::Dead.into(),
            Surface::Torus(_) => Edges::Wrap.into(),
            Surface::Mirror(_) => Edges::Mirror.into(),
            Surface::Joined(_, join) => Topology::Joined(join),
        }
    }

    pub(crate) fn has(self, edges: Edges) -> bool {
        self.topology() == edges.into()
    }

    /// Whether what leaves by one edge comes back by another.
    pub(crate) fn wraps(self) -> bool {
        matches!(self, Surface::Torus(_) | Surface::Joined(..))
    }

    /// Explains why a cell is not on the surface, if it is not.
    pub(crate) fn check(self, cell: Cell) -> Result<()> {
        match self.size() {
            Some(size) => size.check_place(cell.row, cell.col, 0),
            None if Window::PLANE.contains(cell) => Ok(()),
            None => bail!(Limit, "{cell} is {PAST_THE_PLANE}"),
        }
    }
}
