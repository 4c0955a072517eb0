//! What the user asks of a reader.

use anyhow::Result;

use crate::Size;
use crate::life::rules::Universe;
use crate::life::rules::geometry::{Edges, SIDES, Surface};
use crate::support::error::ensure;
use crate::support::text::named;

/// The forms that detection can be told to assume.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// A digit grid or a picture.
    Board,
    /// A row and a column for each creature.
    Coords,
    /// Run-length encoding.
    Rle,
    /// The plaintext format.
    Cells,
    /// Life 1.05.
    Life105,
    /// Life 1.06.
    Life106,
    /// Macrocell.
    Mc,
}

named!(Form, "an input form", {
    Board => "board", Coords => "coords", Rle => "rle", Cells => "cells",
    Life105 => "life105", Life106 => "life106", Mc => "mc",
});

/// How to read a start. What is set here wins over what a file says.
///
/// ```
/// use life_and_spider::life::{Reader, Surface};
/// use life_and_spider::{Lines, Size};
///
/// let surface = |text: &str| Reader::default().read(&mut Lines::new(text.as_bytes())).map(|it| it.world.surface());
/// assert_eq!(surface("0;1;0\r\n1;1;1")?, Surface::Board(Size { rows: 2, cols: 3 }));
/// assert_eq!(surface("bo$2bo$3o!")?, Surface::Plane);
/// # anyhow::Ok(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Reader {
    /// Skips detection.
    pub form: Option<Form>,
    /// The file's name ends in `.cells`, so a picture in it is a pattern.
    pub is_named_cells: bool,
    /// The number of the first row and column in coordinates: 0 or 1.
    pub origin: Option<u8>,
    /// The size of the board.
    pub size: Option<Size>,
    /// What lies beyond the edges.
    pub edges: Option<Edges>,
    /// The rule, and perhaps bounds.
    pub universe: Option<Universe>,
    /// A person is typing, so an empty line ends the board.
    pub is_typed: bool,
}

impl Reader {
    pub(super) fn check(&self) -> Result<()> {
        self.size.map(|size| size.check(SIDES)).transpose()?;
        let Some(bounds) = self
            .universe
            .and_then(|universe| universe.bounds)
            .filter(|&bounds| bounds != Surface::Plane)
        else {
            return Ok(());
        };
        ensure!(
            self.size.is_none_or(|size| bounds.size() == Some(size))
                && self.edges.is_none_or(|edges| bounds.has(edges)),
            Invalid,
            "the bounds in --rule disagree with --size, --wrap or --edges; keep one of them"
        );
        Ok(())
    }

    pub(super) fn asked_size(&self) -> Option<Size> {
        self.size.or_else(|| self.universe?.size())
    }

    /// A file's rule and bounds, with the rule replaced if one was asked for.
    pub(super) fn universe_in(&self, text: &str) -> Result<Universe> {
        Universe::parse(text, self.universe)
    }

    /// Whether `:P0,0` asks for the plane, whatever bounds a file has.
    pub(super) fn lifts_bounds(&self) -> bool {
        self.size.is_none()
            && self.universe.is_some_and(|asked| asked.bounds == Some(Surface::Plane))
    }

    /// Whether a file's own board of this size is the one to play on.
    pub(super) fn keeps(&self, own: Size) -> bool {
        !self.lifts_bounds() && self.asked_size().is_none_or(|size| size == own)
    }
}
