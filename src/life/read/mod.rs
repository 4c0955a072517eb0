//! Reads a board or a pattern: one module for each form, and `detect` to choose among them.

mod array;
mod bits;
mod coordinates;
mod detect;
mod digits;
mod drawn;
mod events;
mod header;
mod life105;
mod life106;
mod macrocell;
mod picture;
mod place;
mod plaintext;
mod rle;
mod runs;
mod shape;
mod source;
mod transcript;

use anyhow::{Result, ensure};

use super::cells::Store;
use super::geometry::{DEFAULT_SIZE, SIDES};
use super::rule::Universe;
use super::world::{Scattering, World};
use crate::text::named;
use crate::{Lines, Seed, Size};
use detect::Kind;
pub(super) use drawn::has_ink;
use place::Found;
use source::Source;

/// The forms that detection can be told to assume.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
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
#[non_exhaustive]
pub struct Reader {
    /// Skips detection.
    pub form: Option<Form>,
    /// The file's name ends in `.cells`, so a picture in it is a pattern.
    pub is_named_cells: bool,
    /// The number of the first row and column in coordinates: 0 or 1.
    pub origin: Option<u8>,
    /// The size of the board.
    pub size: Option<Size>,
    /// Makes the board a torus.
    pub wrap: bool,
    /// The rule, and perhaps bounds.
    pub universe: Option<Universe>,
    /// A person is typing, so an empty line ends the board.
    pub is_typed: bool,
}

/// What a [`Reader`] found.
#[non_exhaustive]
pub struct Reading {
    /// The start of the game.
    pub world: World,
    /// Whether it was a pattern, which no commands can follow.
    pub is_pattern: bool,
    /// Choices that were made on the user's behalf, and that the user should be told of.
    pub notes: Vec<String>,
}

impl Reader {
    /// Reads one board or pattern. The lines after a board are left unread.
    pub fn read(&self, lines: &mut Lines<'_>) -> Result<Reading> {
        self.check()?;
        let mut source = Source::new(lines, self.is_typed);
        let found = self.read_form(&mut source);
        let mut notes = source.finish(found.is_err())?;
        let (kind, found) = found?;
        if self.origin.is_some() && kind != Kind::Coordinates {
            notes.push(
                "--origin has no effect, because the input is not a list of coordinates".into(),
            );
        }
        Ok(Reading { world: found.place(self)?, is_pattern: kind.is_pattern(), notes })
    }

    /// A random board.
    pub fn scatter(&self, scattering: Scattering, seed: Seed) -> Result<World> {
        self.check()?;
        let board = scattering.fill(self.asked_size().unwrap_or(DEFAULT_SIZE), seed)?;
        let size = board.size();
        Ok(World { seed: Some(seed), ..Found::grid(Store::Board(board), size).place(self)? })
    }

    fn check(&self) -> Result<()> {
        self.size.map(|size| size.check(SIDES)).transpose()?;
        let Some(bounds) = self.universe.and_then(|universe| universe.bounds) else {
            return Ok(());
        };
        ensure!(
            self.size.is_none_or(|size| bounds.size() == Some(size))
                && (bounds.wraps() || !self.wrap),
            "the bounds in --rule disagree with --size or --wrap; keep one of them"
        );
        Ok(())
    }

    fn asked_size(&self) -> Option<Size> {
        self.size.or_else(|| self.universe?.bounds?.size())
    }

    /// A file's rule and bounds, with the rule replaced if one was asked for.
    fn universe_in(&self, text: &str) -> Result<Universe> {
        Universe::parse(text, self.universe)
    }

    fn read_form(&self, source: &mut Source<'_, '_>) -> Result<(Kind, Found)> {
        let survey = detect::survey(source, self)?;
        let found = match survey.kind {
            Kind::Digits => digits::read(source, survey.header, self.asked_size())?,
            Kind::Picture => picture::read(source, survey.header, self.asked_size())?,
            Kind::Coordinates => coordinates::read(source, &survey, self)?,
            Kind::Transcript => transcript::read(source, self.asked_size())?,
            Kind::Events => events::read(source)?,
            Kind::Rle => rle::read(source, self)?,
            Kind::Cells => plaintext::read(source)?,
            Kind::Life105 => life105::read(source, self)?,
            Kind::Life106 => life106::read(source, self)?,
            Kind::Macrocell => macrocell::read(source, self)?,
        };
        Ok((survey.kind, found))
    }
}
