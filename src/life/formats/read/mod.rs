//! Reads a board or a pattern.
//!
//! `source` supplies the lines. If one of the `signs` names a format, its parser in `patterns` or
//! `transcript` reads them. Anything else is a classroom `board`. `place` then puts the cells on
//! their surface, and `obedience` holds the result against all that the file has `stated`.
//! A `series` does that for each of several patterns in one input.
//!
//! The steps to add a format are in `formats/mod.rs`.

pub(crate) mod answer;
mod board;
mod markup;
mod mention;
mod obedience;
mod patterns;
mod place;
mod reader;
pub(crate) mod series;
mod setting;
mod signs;
mod source;
mod stated;
mod transcript;

use anyhow::Result;
use board::Author;
use board::cutter::{self, Opening};
use obedience::Obedience;
use place::Found;
pub use reader::{Axes, BoardEnd, Form, Reader, Symbols};
use signs::InputFormat;
use source::Source;

use crate::life::engine::cells::{Cells, Store};
use crate::life::game::world::{Scattering, World};
use crate::life::rules::geometry::DEFAULT_SIZE;
use crate::{Lines, Seed};

const ONLY_THE_FIRST: &str = "a second pattern begins here, and only the first is read";

/// What a [`Reader`] found.
pub struct Reading {
    /// The start of the game.
    pub world: World,
    /// Whether it was a pattern, which no commands can follow.
    pub is_pattern: bool,
    /// What was skipped or filled in, and the user should be told of.
    pub notes: Vec<String>,
    /// [`Reader::alive`] has said which symbols are creatures.
    pub(crate) has_named_symbols: bool,
}

impl Reader {
    /// Reads one board or pattern. The commands after a board are left unread.
    pub fn read(&self, lines: &mut Lines<'_>) -> Result<Reading> {
        self.check()?;
        let mut source = Source::new(lines, self.end == BoardEnd::EmptyLine);
        match self.read_from(&mut source, None) {
            Ok(reading) => {
                if let Some(next) = source.next_pattern() {
                    source.note_on(next.line, ONLY_THE_FIRST);
                    source.abandon()?;
                }
                Ok(Reading { notes: source.into_notes(), ..reading })
            }
            Err(cause) => source.abandon().and(Err(lines.explain(cause))),
        }
    }

    /// A random board.
    pub fn scatter(&self, scattering: Scattering, seed: Seed) -> Result<World> {
        self.check()?;
        let size = self.asked_size().unwrap_or(DEFAULT_SIZE);
        let board = Found::grid(Store::Board(scattering.fill(size, seed)?), size);
        let (world, _) = board.place(&Reader { size: Some(size), ..*self })?;
        Ok(World { seed: Some(seed), ..world })
    }

    /// Detects the format, unless it is `known`.
    fn read_from(
        &self,
        source: &mut Source<'_, '_>,
        known: Option<InputFormat>,
    ) -> Result<Reading> {
        let opening = match known {
            Some(format) => Opening::Signed(format),
            None => cutter::open(source, self)?,
        };
        let (mut found, format) = match opening {
            Opening::Board(cut) => (board::read(*cut, Author::Unknown, source, self)?, None),
            Opening::Signed(format) => (self.parse(format, source)?, Some(format)),
        };
        // The other formats refuse any symbol that they do not know.
        if matches!(format, None | Some(InputFormat::Cells)) {
            source.lines().check_symbols()?;
        }
        let has_place_for_rule = matches!(
            format,
            Some(
                InputFormat::Rle
                    | InputFormat::Life105
                    | InputFormat::Macrocell
                    | InputFormat::Mcell
                    | InputFormat::Records
            )
        );
        let extent = if found.has_default_size { found.cells.bounding_box()? } else { None };
        found.universe = found.universe.or(source.stated.universe(self));
        found.edges = source.stated.edges();
        self.note_choices(&found, source);
        let is_pattern = match format {
            None => found.own_size().is_none(),
            Some(InputFormat::Transcript | InputFormat::Records) => false,
            Some(_) => true,
        };
        let Found { is_list, has_named_symbols, universe, .. } = found;
        let empty = std::mem::take(&mut found.empty_symbols);
        let (mut world, note) = found.place(self)?;
        let obedience = Obedience {
            stated: &source.stated,
            world: &world,
            reader: self,
            has_place_for_rule,
            has_own_rule: universe.is_some(),
            is_list,
            empty: &empty,
            reach: extent.map(|extent| extent.bottom.max(extent.right).unsigned_abs() - 1),
        };
        let notes = obedience.check()?;
        note.into_iter().chain(notes).for_each(|note| source.note(note));
        world.comments = std::mem::take(&mut source.comments);
        Ok(Reading { world, is_pattern, notes: Vec::new(), has_named_symbols })
    }

    fn parse(&self, format: InputFormat, source: &mut Source<'_, '_>) -> Result<Found> {
        match format {
            InputFormat::Rle => patterns::rle::read(source, self),
            InputFormat::Cells => patterns::plaintext::read(source),
            InputFormat::Life105 => patterns::life105::read(source, self),
            InputFormat::Life106 => patterns::life106::read(source, self),
            InputFormat::Macrocell => patterns::macrocell::read(source, self),
            InputFormat::Mcell => patterns::mcell::read(source, self),
            InputFormat::Apgcode => patterns::apgcode::read(source, self),
            InputFormat::Transcript => transcript::read_text(source, self),
            InputFormat::Records => transcript::read_json(source),
        }
    }

    /// Says which size a picture has been given, and which flags had nothing to act on.
    fn note_choices(&self, found: &Found, source: &mut Source<'_, '_>) {
        if let Some(size) = found.own_size().filter(|_| found.has_default_size && !found.is_list) {
            source.note(format_args!(
                "the rows stop at their last creature, so the board is taken to be {size}; \
                 give --size or a `size` line for another"
            ));
        }
        let no_list = "the input is not a list of coordinates";
        let has_alive = !self.alive.is_empty() && !self.alive.is_hint();
        for (flag, is_unused, reason) in [
            ("--origin", self.origin.is_some() && !found.is_list, no_list),
            ("--axes", self.axes.is_some() && !found.is_list, no_list),
            ("--alive", has_alive && !found.has_named_symbols, "no picture has those symbols"),
        ] {
            if is_unused {
                source.note(format_args!("{flag} has no effect, because {reason}"));
            }
        }
    }
}
