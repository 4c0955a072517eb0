//! Reads a board or a pattern.
//!
//! `classify` says what each line is, `choose` picks the form from that, one of `forms` reads the
//! cells, `tail` looks at what follows them, and `place` puts them on their surface.
//!
//! `source` supplies the lines, and `array` cuts a JSON or C array into them. `answer`, `header` and
//! `stated` are what may stand around the cells. The steps to add a form are in `formats/mod.rs`.

pub(crate) mod answer;
mod array;
mod bits;
mod choose;
mod classify;
mod forms;
mod header;
mod place;
mod reader;
mod source;
mod stated;
mod tail;

use anyhow::Result;
use choose::{ChosenForm, FormKind};
use place::Found;
pub use reader::{Form, Reader};
use source::LineSource;
use tail::{Complete, Content};

use crate::life::engine::cells::Store;
use crate::life::game::world::{Scattering, World};
use crate::life::rules::geometry::DEFAULT_SIZE;
use crate::{Lines, Seed, Size};

/// What a [`Reader`] found.
pub struct Reading {
    /// The start of the game.
    pub world: World,
    /// Whether it was a pattern, which no commands can follow.
    pub is_pattern: bool,
    /// Choices that were made on the user's behalf, and that the user should be told of.
    pub notes: Vec<String>,
}

impl Reader {
    /// Reads one board or pattern. The commands after a board are left unread.
    pub fn read(&self, lines: &mut Lines<'_>) -> Result<Reading> {
        self.check()?;
        let mut source = LineSource::new(lines, self.is_typed);
        match self.read_world(&mut source) {
            Ok((world, kind)) => {
                let notes = source.finish();
                // The other forms refuse any symbol that they do not know.
                if matches!(kind, FormKind::Picture | FormKind::Cells | FormKind::Coordinates) {
                    lines.check_symbols()?;
                }
                Ok(Reading { world, is_pattern: kind.is_pattern(), notes })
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

    fn read_world(&self, source: &mut LineSource<'_, '_>) -> Result<(World, FormKind)> {
        let choice = choose::choose(source, self)?;
        let is_array = source.is_in_array();
        let mut found = self.read_form(source, &choice)?;
        // A lone `*` or `1` below words is a footnote's mark or a page's number.
        let is_one_cell = found.own_size() == Some(Size::square(1)) && choice.header.is_empty();
        if let Some(title) =
            choice.first_title.as_ref().filter(|_| is_one_cell && !choice.kind.is_transcript())
        {
            return Err(choose::no_board(title));
        }
        if is_array {
            source.leave_array()?;
            found.complete =
                Some(Complete::new(Content::Array, "the array's last bracket ends it".into()));
        }
        if !choice.kind.is_pattern() {
            tail::below_board(source, found.complete.as_ref())?;
        }
        found.universe = found.universe.or(source.stated.universe(self));
        found.edges = source.stated.edges();
        let has_rule = found.universe.is_some();
        let (world, note) = found.place(self)?;
        let notes = source.stated.notes(&world, self, has_rule);
        note.into_iter().chain(notes).for_each(|note| source.note(note));
        if self.origin.is_some() && choice.kind != FormKind::Coordinates {
            source.note("--origin has no effect, because the input is not a list of coordinates");
        }
        Ok((world, choice.kind))
    }

    fn read_form(&self, source: &mut LineSource<'_, '_>, choice: &ChosenForm) -> Result<Found> {
        let ChosenForm { kind, header, columns, .. } = choice;
        match kind {
            FormKind::Digits => forms::digits::read(source, header, *columns, self.asked_size()),
            FormKind::Picture => forms::picture::read(source, header, self.asked_size()),
            FormKind::Coordinates => forms::coordinates::read(source, header, self),
            FormKind::Transcript => forms::transcript::read_text(source, self.asked_size()),
            FormKind::Events => forms::transcript::read_json(source),
            FormKind::Rle => forms::rle::read(source, self),
            FormKind::Cells => forms::plaintext::read(source),
            FormKind::Life105 => forms::life105::read(source, self),
            FormKind::Life106 => forms::life106::read(source, self),
            FormKind::Macrocell => forms::macrocell::read(source, self),
            FormKind::Mcell => forms::mcell::read(source, self),
            FormKind::Apgcode => forms::apgcode::read(source, self),
        }
    }
}
