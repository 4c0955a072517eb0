//! The ways to write a game. Each is a [`Sink`].
//!
//! `text`, `json`, `csv`, `gif` and `watch` follow a whole game. `file` has the formats of one frame,
//! of which `rle` and `macrocell` are long enough to stand apart. `grid` draws rows, and `chart` the
//! population. The steps to add a format are in `formats/mod.rs`.

mod chart;
mod csv;
mod file;
mod gif;
pub(crate) mod grid;
mod json;
mod macrocell;
pub(crate) mod rle;
mod text;
mod watch;

use std::io::Write;
use std::time::Duration;

use anyhow::Result;

use crate::life::engine::cells::{Cells, Cropped};
use crate::life::game::{Frame, Sink};
use crate::life::rules::Rule;
use crate::life::rules::geometry::{Surface, Window};
use crate::support::drawing::Animation;
use crate::support::error::{ensure, error};
use crate::support::text::named;

/// The most cells that are written out one by one: those of the largest board.
const MOST_LISTED: u128 = 1 << 30;

/// What a game can be written as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// Frames of `*` and space, with statistics.
    #[default]
    Text,
    /// One JSON object for each event.
    Json,
    /// One image for each frame.
    Pbm,
    /// A file of spaced 0 and 1.
    Board,
    /// A run-length encoded file.
    Rle,
    /// A plaintext pattern file.
    Cells,
    /// A Life 1.06 file.
    Life106,
    /// A macrocell file.
    Mc,
    /// A table with the population, births and deaths of each frame.
    Csv,
    /// An animation of the frames.
    Gif,
}

named!(Format, "an output format", {
    Text => "text", Json => "json", Pbm => "pbm",
    Board => "board", Rle => "rle", Cells => "cells", Life106 => "life106", Mc => "mc",
    Csv => "csv", Gif => "gif",
});

impl Format {
    /// Whether the format is a file of one round, rather than a record of a game.
    pub fn is_file(self) -> bool {
        !matches!(self, Format::Text | Format::Json | Format::Pbm | Format::Csv | Format::Gif)
    }

    /// What a file of this format cannot hold of a surface and a rule, as a sentence.
    pub(crate) fn loss(self, surface: Surface, rule: Rule) -> Option<String> {
        let bounds = match (self, surface) {
            (Format::Board, Surface::Plane) => {
                Some("the unbounded plane (only the bounding box is written)".into())
            }
            (Format::Board, Surface::Torus(_)) => Some("the wrap-around".into()),
            (Format::Board, Surface::Mirror(_)) => Some("the mirrored edges".into()),
            (Format::Cells | Format::Life106, Surface::Mirror(size)) => {
                Some(format!("the bounds ({size}, mirrored)"))
            }
            (Format::Cells | Format::Life106, Surface::Board(size)) => {
                Some(format!("the bounds ({size})"))
            }
            (Format::Cells | Format::Life106, Surface::Torus(size)) => {
                Some(format!("the bounds ({size}, wrapped)"))
            }
            (Format::Board, Surface::Joined(_, join)) => Some(format!("the {}", join.name())),
            (Format::Cells | Format::Life106, Surface::Joined(size, join)) => {
                Some(format!("the bounds (a {} of {size})", join.name()))
            }
            _ => None,
        };
        let loses_rule =
            matches!(self, Format::Board | Format::Cells | Format::Life106) && rule != Rule::CONWAY;
        let lost: Vec<String> =
            bounds.into_iter().chain(loses_rule.then(|| format!("the rule {rule}"))).collect();
        (!lost.is_empty())
            .then(|| format!("the format {self} cannot hold {}; rle and mc can", lost.join(" or ")))
    }
}

/// How a game is written.
#[derive(Clone, Copy, Debug, Default)]
pub struct Output {
    /// The format.
    pub format: Format,
    /// Only this window is written.
    pub view: Option<Window>,
    /// Text frames get row and column numbers.
    pub border: bool,
    /// Text ends with a chart of the population.
    pub plot: bool,
    /// Text ends with the seed, because it was drawn and the user does not know it.
    pub shows_seed: bool,
    /// How long a GIF shows each frame; a tenth of a second by default.
    pub delay: Option<Duration>,
    /// The height of the screen, if there is one. A border is trimmed so that a round fits it.
    pub screen_lines: Option<u32>,
}

impl Output {
    /// The plain output in a format.
    pub fn new(format: Format) -> Output {
        Output { format, ..Output::default() }
    }

    /// A sink that writes to `out`.
    pub fn sink<'a>(self, out: impl Write + 'a) -> Box<dyn Sink + 'a> {
        let files =
            |write: file::WriteFrame, out| Box::new(file::Files { write, view: self.view, out });
        match self.format {
            Format::Text => Box::new(text::Text::new(self, out)),
            Format::Json => Box::new(json::Json::new(self.view, out)),
            Format::Csv => Box::new(csv::Csv::new(out)),
            Format::Gif => Box::new(gif::Gif::new(self, out)),
            Format::Pbm => files(file::write_pbm, out),
            Format::Board => files(file::write_board, out),
            Format::Cells => files(file::write_cells, out),
            Format::Life106 => files(file::write_life106, out),
            Format::Rle => files(rle::write, out),
            Format::Mc => files(macrocell::write, out),
        }
    }

    /// Golly keeps the positions of RLE and Life 1.06 in 32 bits, and lets them wrap in silence.
    pub(crate) fn golly_warning(&self, frame: &Frame<'_>) -> Result<Option<String>> {
        const REACH: i64 = 1 << 31;
        const GOLLY: Window = Window { top: -REACH, left: -REACH, bottom: REACH, right: REACH };
        let mut is_misread = false;
        if matches!(self.format, Format::Rle | Format::Life106) && frame.surface == Surface::Plane {
            frame.in_view(self.view, |cells| {
                // RLE also counts from its own top left corner.
                let is_too_long = |all: Window| {
                    self.format == Format::Rle && all.rows().max(all.cols()) >= REACH as u64
                };
                is_misread = cells
                    .bounding_box()?
                    .is_some_and(|all| !GOLLY.encloses(all) || is_too_long(all));
                Ok(())
            })?;
        }
        Ok(is_misread.then(|| {
            format!(
                "the pattern reaches past 2^31, where Golly will misread {}; --format mc holds it",
                self.format
            )
        }))
    }

    /// A sink that animates the game on a screen.
    pub(crate) fn watch<'a>(self, screen: &'a mut dyn Animation) -> Box<dyn Sink + 'a> {
        Box::new(watch::Watch::new(self, screen))
    }
}

impl Frame<'_> {
    /// The part of `view` that is on the surface.
    fn within(&self, view: Window) -> Result<Window> {
        let Some(size) = self.surface.size() else { return Ok(view) };
        view.overlap(Window::of(size))
            .ok_or_else(|| error!(Invalid, "--view lies outside the {size} board"))
    }

    /// The cells to draw one by one, or `None` for an empty plane. A bounding box may have at
    /// most `most` cells.
    fn window(&self, view: Option<Window>, most: u128) -> Result<Option<Window>> {
        if let Some(window) = view.or(self.surface.size().map(Window::of)) {
            return self.within(window).map(Some);
        }
        let Some(window) = self.cells.bounding_box()? else { return Ok(None) };
        ensure!(
            window.size().is_ok_and(|size| u128::from(size.area()) <= most),
            Limit,
            "round {} spans {} cells, which is too large to draw; use --view TOP,LEFT,SIZE, --print none or --format rle",
            self.round,
            window.extent()
        );
        Ok(Some(window))
    }

    /// Lends out the creatures that are in view.
    fn in_view(
        &self,
        view: Option<Window>,
        write: impl FnOnce(&dyn Cells) -> Result<()>,
    ) -> Result<()> {
        match view {
            Some(view) => write(&Cropped(self.cells, self.within(view)?)),
            None => write(self.cells),
        }
    }

    /// Refuses to list more creatures than any file should hold.
    fn check_listable(&self, view: Option<Window>) -> Result<()> {
        ensure!(
            view.is_some() || self.population <= MOST_LISTED,
            Limit,
            "round {} has {} creatures, past the limit of 2^30 for showing them all; use --view TOP,LEFT,SIZE, --print none or --format mc",
            self.round,
            self.population
        );
        Ok(())
    }
}
