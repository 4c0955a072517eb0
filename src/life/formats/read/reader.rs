//! What the user asks of a reader.

use std::str::FromStr;

use anyhow::{Error, Result};

use crate::Size;
use crate::life::rules::Universe;
use crate::life::rules::geometry::{Edges, SIDES, Surface};
use crate::support::error::ensure;
use crate::support::text::{named, quote};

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

/// The order of the two numbers in coordinates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Axes {
    /// The row, and then the column.
    #[default]
    RowCol,
    /// The column, and then the row.
    Xy,
}

named!(Axes, "an order of axes", { RowCol => "rc", Xy => "xy" });

/// What ends a board, besides the end of the input. A pause never does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BoardEnd {
    /// A command with a word in it. A bare number is known to be a command only by what follows it.
    #[default]
    Word,
    /// Also a bare number that cannot be a row, since its sender may be waiting for those rounds.
    /// The caller must read all the commands, to learn whether the board was whole.
    Command,
    /// Also an empty line, since a person is typing.
    EmptyLine,
}

/// The symbols that a picture draws its creatures with, such as `x` or `*#`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Symbols {
    symbols: [Option<char>; Symbols::MOST],
    is_hint: bool,
}

impl Symbols {
    pub(super) const MOST: usize = 10;

    /// The same symbols, for use only on a board whose own leave a doubt.
    pub(crate) fn as_hint(self) -> Symbols {
        Symbols { is_hint: true, ..self }
    }

    pub(super) fn is_hint(self) -> bool {
        self.is_hint
    }

    pub(super) fn is_empty(self) -> bool {
        self.symbols[0].is_none()
    }

    pub(super) fn contains(self, symbol: char) -> bool {
        self.symbols.contains(&Some(symbol))
    }
}

impl FromStr for Symbols {
    type Err = Error;

    fn from_str(text: &str) -> Result<Symbols> {
        // An emoji may have an invisible mark after it, which is also taken off every line of input.
        let mut characters = text.chars().filter(|&c| c != '\u{FE0F}');
        let symbols: [Option<char>; Symbols::MOST] = std::array::from_fn(|_| characters.next());
        let has_separator = text.contains(|c: char| c.is_whitespace() || ",;|\"'".contains(c));
        ensure!(
            !text.is_empty() && !has_separator && characters.next().is_none(),
            Invalid,
            "{} does not name a creature; give 1 to {} characters, such as x or '*#', and no blanks, commas, bars or quotes",
            quote(text),
            Symbols::MOST
        );
        Ok(Symbols { symbols, is_hint: false })
    }
}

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
    /// The input is taken for something copied from a collection of patterns. A picture that is
    /// cropped to its creatures is then a pattern, and an apgcode above RLE is no title.
    pub is_pasted: bool,
    /// The number of the first row and column in coordinates: 0 or 1.
    pub origin: Option<u8>,
    /// The order of the numbers in coordinates.
    pub axes: Option<Axes>,
    /// The symbols for a creature. With none, the picture must leave no doubt.
    pub alive: Symbols,
    /// The size of the board.
    pub size: Option<Size>,
    /// What lies beyond the edges.
    pub edges: Option<Edges>,
    /// The rule, and perhaps bounds.
    pub universe: Option<Universe>,
    /// What ends a board.
    pub end: BoardEnd,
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
