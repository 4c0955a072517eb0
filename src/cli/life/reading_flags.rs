//! The flags that say how a board's file is to be read. They answer the reader's questions.

use anyhow::{Context, Result};
use clap::{Args, value_parser};

use super::board_flags::BoardFlags;
use crate::cli::terminal::choice;
use crate::life::{Axes, Form, Reader};

const READING: &str = "Reading a board";

#[derive(Args)]
pub(crate) struct ReadingFlags {
    /// Read this form, rather than detecting it
    #[arg(long, value_name = "F", value_parser = choice(Form::ALL, Form::name))]
    #[arg(help_heading = READING)]
    from: Option<Form>,
    /// The characters that a picture draws its creatures with; all others are empty cells
    #[arg(long, value_name = "SYMBOLS", allow_hyphen_values = true)]
    #[arg(help_heading = READING)]
    pub(crate) alive: Option<String>,
    /// The order of coordinates: row and column (default), or x and y
    #[arg(long, value_name = "ORDER", value_parser = choice(Axes::ALL, Axes::name))]
    #[arg(help_heading = READING)]
    axes: Option<Axes>,
    /// The first row and column of coordinates: 0 (default) or 1
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(..=1))]
    #[arg(help_heading = READING)]
    origin: Option<u8>,
}

impl ReadingFlags {
    /// A reader that obeys these flags and those of the board.
    pub(crate) fn reader(&self, board_flags: &BoardFlags) -> Result<Reader> {
        let alive = self.alive.as_deref().map(str::parse).transpose().context("--alive")?;
        Ok(Reader { alive: alive.unwrap_or_default(), ..self.reader_without_alive(board_flags)? })
    }

    pub(crate) fn reader_without_alive(&self, board_flags: &BoardFlags) -> Result<Reader> {
        Ok(Reader {
            form: self.from,
            axes: self.axes,
            origin: self.origin,
            ..board_flags.reader()?
        })
    }

    /// Each flag with its value, if it was given.
    pub(crate) fn values(&self) -> [(&'static str, Option<String>); 4] {
        [
            ("--from", self.from.map(|form| form.to_string())),
            ("--alive", self.alive.clone()),
            ("--axes", self.axes.map(|axes| axes.to_string())),
            ("--origin", self.origin.map(|origin| origin.to_string())),
        ]
    }

    /// The rows for `warn_unused`, where no file is read for this reason.
    pub(crate) fn unused<'a>(
        &self,
        is_unused: bool,
        reason: &'a str,
    ) -> [(&'a str, bool, &'a str); 4] {
        self.values().map(|(flag, value)| (flag, value.is_some() && is_unused, reason))
    }
}
