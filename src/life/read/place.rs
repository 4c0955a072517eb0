//! Puts what was read on its surface, without ever clipping it.

use anyhow::{Result, bail, ensure};

use super::Reader;
use crate::Size;
use crate::life::cells::{Canvas, Cells, Store};
use crate::life::geometry::{Cell, Surface, Window};
use crate::life::rule::Universe;
use crate::life::world::World;

/// What a form's reader found.
pub(super) struct Found {
    pub(super) cells: Store,
    pub(super) anchor: Anchor,
    pub(super) universe: Universe,
    pub(super) round: u64,
}

/// How the cells' coordinates relate to a board.
#[derive(Clone, Copy)]
pub(super) enum Anchor {
    /// They count from the top left of a board of this size.
    Corner(Size),
    /// They count from the middle of the file's own bounds, as in Golly. With no bounds in the
    /// file, they say nothing about a board.
    Middle,
    /// They say nothing about a board. The pattern, or this frame around it, is centred.
    Loose(Option<Window>),
}

impl Found {
    pub(super) fn grid(cells: Store, size: Size) -> Found {
        Found { cells, anchor: Anchor::Corner(size), universe: Universe::default(), round: 0 }
    }

    pub(super) fn pattern(cells: Store) -> Found {
        Found { cells, anchor: Anchor::Middle, universe: Universe::default(), round: 0 }
    }

    pub(super) fn place(self, reader: &Reader) -> Result<World> {
        let bounds = reader.universe.and_then(|asked| asked.bounds).or(self.universe.bounds);
        let (rule, round) = (reader.universe.unwrap_or(self.universe).rule, self.round);
        let own = if let Anchor::Corner(size) = self.anchor { Some(size) } else { None };
        let Some(size) = reader.size.or(bounds.and_then(Surface::size)).or(own) else {
            ensure!(
                !reader.wrap,
                "--wrap needs bounds, and this pattern has none; give --size too"
            );
            return Ok(World {
                cells: self.cells,
                surface: Surface::Plane,
                rule,
                round,
                seed: None,
            });
        };
        let surface = Surface::bounded(size, reader.wrap || bounds.is_some_and(Surface::wraps));
        let cells = if own == Some(size) { self.cells } else { self.move_onto(size)? };
        Ok(World { cells, surface, rule, round, seed: None })
    }

    fn move_onto(&self, size: Size) -> Result<Store> {
        let Some(extent) = self.cells.bounding_box()? else {
            return Ok(Canvas::new(Some(size)).finish());
        };
        let shift = match self.anchor {
            Anchor::Corner(own) if !Window::of(size).encloses(extent) => bail!(
                "the board is {own}, and a size of {size} would lose creatures; they need at least {}x{}",
                extent.bottom,
                extent.right
            ),
            Anchor::Corner(_) => Cell::ORIGIN,
            Anchor::Middle if self.universe.bounds.is_some() => Cell::centre(size),
            Anchor::Loose(Some(frame)) if frame.encloses(extent) && fits(frame, size) => {
                centring(frame, size)
            }
            Anchor::Middle | Anchor::Loose(_) => centring(extent, size),
        };
        ensure!(Window::of(size).encloses(extent.shifted(shift)), misfit(extent, size));
        Canvas::moved(&self.cells, shift, Some(size))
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
