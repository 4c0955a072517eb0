//! The forms, and what is known once one is chosen.

use crate::life::formats::read::header::Header;
use crate::life::formats::read::reader::{Form, Reader};
use crate::support::text::Line;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::life::formats::read) enum Kind {
    Digits,
    Picture,
    Coordinates,
    Transcript,
    Events,
    Rle,
    Cells,
    Life105,
    Life106,
    Macrocell,
    Mcell,
    Apgcode,
}

impl Kind {
    /// The pattern format that `--from` names. A board and coordinates leave a choice to be made.
    pub(super) fn named_by(reader: &Reader) -> Option<Kind> {
        match reader.form? {
            Form::Rle => Some(Kind::Rle),
            Form::Cells => Some(Kind::Cells),
            Form::Life105 => Some(Kind::Life105),
            Form::Life106 => Some(Kind::Life106),
            Form::Mc => Some(Kind::Macrocell),
            Form::Board | Form::Coords => None,
        }
    }

    /// Whether it is a form that no commands can follow.
    pub(crate) fn is_pattern(self) -> bool {
        !matches!(self, Kind::Digits | Kind::Picture | Kind::Coordinates) && !self.is_ours()
    }

    pub(crate) fn is_ours(self) -> bool {
        matches!(self, Kind::Transcript | Kind::Events)
    }
}

/// The form, and what stood above its first line.
pub(in crate::life::formats::read) struct Choice {
    pub(crate) kind: Kind,
    pub(crate) header: Header,
    /// The columns of a table's heading.
    pub(crate) columns: Option<usize>,
    /// The first line of words above the board, which an error may quote.
    pub(crate) first_title: Option<Line>,
}
