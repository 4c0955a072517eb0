//! Puts what was read on its surface, without ever clipping it.

use anyhow::Result;

use super::reader::Reader;
use crate::Size;
use crate::life::engine::cells::{Canvas, Cells, Store};
use crate::life::game::world::World;
use crate::life::rules::Universe;
use crate::life::rules::geometry::{Cell, Edges, Surface, Topology, Window};
use crate::support::error::{bail, ensure};

/// What a form's reader found.
pub(super) struct Found {
    pub(super) cells: Store,
    pub(super) anchor: Anchor,
    /// The file's own rule and bounds, if it gives any.
    pub(super) universe: Option<Universe>,
    /// What a setting says of the edges, whatever the size.
    pub(super) edges: Option<Edges>,
    pub(super) round: u64,
    /// The cells were listed as coordinates of a board.
    pub(super) is_list: bool,
    /// Neither the file nor a flag gave the size of the board.
    pub(super) has_default_size: bool,
    /// The user has said which symbols are creatures.
    pub(super) has_named_symbols: bool,
    pub(super) empty_symbols: Vec<char>,
}

/// How the cells' coordinates relate to a board.
#[derive(Clone, Copy)]
pub(super) enum Anchor {
    /// They count from the top left of a board of this size.
    Corner(Size),
    /// They count from the middle of the file's own bounds, as in Golly. With no bounds in the
    /// file, they say nothing about a board.
    Middle,
    /// They count from this cell of the file's own board.
    Shifted(Cell),
    /// They say nothing about a board. The pattern, or this frame around it, is centred.
    Loose(Option<Window>),
}

impl Found {
    pub(super) fn new(cells: Store, anchor: Anchor) -> Found {
        Found {
            cells,
            anchor,
            universe: None,
            edges: None,
            round: 0,
            is_list: false,
            has_default_size: false,
            has_named_symbols: false,
            empty_symbols: Vec::new(),
        }
    }

    pub(super) fn grid(cells: Store, size: Size) -> Found {
        Found::new(cells, Anchor::Corner(size))
    }

    pub(super) fn pattern(cells: Store) -> Found {
        Found::new(cells, Anchor::Middle)
    }

    pub(super) fn own_size(&self) -> Option<Size> {
        if let Anchor::Corner(size) = self.anchor { Some(size) } else { None }
    }

    /// The world, and a note if the pattern could not go where its file puts it.
    pub(super) fn place(self, reader: &Reader) -> Result<(World, Option<String>)> {
        let own = self.universe.unwrap_or_default();
        let bounds = reader.universe.and_then(|asked| asked.bounds).or(own.bounds);
        let size = reader.size.or(bounds.and_then(Surface::size)).or(self.own_size());
        let rule = reader.universe.unwrap_or(own).rule;
        let round = self.round;
        let Some(size) = size.filter(|_| !reader.lifts_bounds()) else {
            if let Some(edges @ (Edges::Wrap | Edges::Mirror)) = reader.edges {
                let flag =
                    if edges == Edges::Wrap { "--wrap".into() } else { format!("--edges {edges}") };
                bail!(Invalid, "{flag} needs bounds, and this pattern has none; give --size too");
            }
            let cells = match self.cells {
                Store::Board(board) => Store::listed(&board)?,
                cells => cells,
            };
            return Ok((World { round, ..World::new(cells, Surface::Plane, rule) }, None));
        };
        // Golly's bounds cannot say that edges are mirrored, so a setting may add that to dead ones.
        let dead = Topology::from(Edges::Dead);
        let asked = reader.universe.and_then(|asked| asked.bounds).map(Surface::topology);
        let own = own.bounds.map(Surface::topology).filter(|&own| own != dead);
        let topology =
            reader.edges.map(Topology::from).or(asked).or(own).or(self.edges.map(Topology::from));
        let surface = topology.unwrap_or(dead).checked(size)?;
        let (cells, note) =
            if self.own_size() == Some(size) { (self.cells, None) } else { self.move_onto(size)? };
        Ok((World { round, ..World::new(cells, surface, rule) }, note))
    }

    fn move_onto(&self, size: Size) -> Result<(Store, Option<String>)> {
        let Some(extent) = self.cells.bounding_box()? else {
            return Ok((Canvas::new(Some(size)).finish(), None));
        };
        let is_on_board = |shift: Cell| Window::of(size).encloses(extent.shifted(shift));
        let mut note = None;
        let shift = match self.anchor {
            Anchor::Corner(own) if !is_on_board(Cell::ORIGIN) => bail!(
                Invalid,
                "the board is {own}, and a size of {size} would lose creatures; they need at least {}x{}",
                extent.bottom,
                extent.right
            ),
            Anchor::Corner(_) => Cell::ORIGIN,
            Anchor::Shifted(shift) if is_on_board(shift) => shift,
            Anchor::Shifted(_) => {
                note = Some(
                    "the pattern would be cut off where its file puts it, so it is centred".into(),
                );
                centring(extent, size)
            }
            Anchor::Middle if self.universe.and_then(Universe::size).is_some() => {
                Cell::centre(size)
            }
            Anchor::Loose(Some(frame)) if frame.encloses(extent) && fits(frame, size) => {
                centring(frame, size)
            }
            Anchor::Middle | Anchor::Loose(_) => centring(extent, size),
        };
        ensure!(is_on_board(shift), Invalid, "{}", misfit(extent, size));
        Ok((Canvas::moved(&self.cells, shift, Some(size))?, note))
    }
}

pub(super) fn fits(frame: Window, size: Size) -> bool {
    frame.rows() <= size.rows.into() && frame.cols() <= size.cols.into()
}

/// The shift that centres a frame on a board as Golly does.
pub(super) fn centring(frame: Window, size: Size) -> Cell {
    let middle = frame
        .corner()
        .plus(Cell { row: (frame.rows() / 2) as i64, col: (frame.cols() / 2) as i64 });
    Cell::centre(size).plus(middle.negated())
}

pub(super) fn misfit(extent: Window, size: Size) -> String {
    let place = if fits(extent, size) { " where its file puts it" } else { "" };
    format!(
        "the pattern is {} and does not fit a board of {size}{place}; give a larger --size",
        extent.extent()
    )
}
