//! The forms, and what is known once one is chosen.

use crate::life::formats::read::header::Header;
use crate::life::formats::read::reader::{Form, Reader};
use crate::support::text::Line;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::life::formats::read) enum FormKind {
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

impl FormKind {
    /// The pattern format that `--from` names. A board and coordinates leave a choice to be made.
    pub(super) fn named_by(reader: &Reader) -> Option<FormKind> {
        match reader.form? {
            Form::Rle => Some(FormKind::Rle),
            Form::Cells => Some(FormKind::Cells),
            Form::Life105 => Some(FormKind::Life105),
            Form::Life106 => Some(FormKind::Life106),
            Form::Mc => Some(FormKind::Macrocell),
            Form::Board | Form::Coords => None,
        }
    }

    /// Whether it is a form that no commands can follow.
    pub(crate) fn is_pattern(self) -> bool {
        !matches!(self, FormKind::Digits | FormKind::Picture | FormKind::Coordinates)
            && !self.is_transcript()
    }

    pub(crate) fn is_transcript(self) -> bool {
        matches!(self, FormKind::Transcript | FormKind::Events)
    }
}

/// The form, and what stood above its first line.
pub(in crate::life::formats::read) struct ChosenForm {
    pub(crate) kind: FormKind,
    pub(crate) header: Header,
    /// The columns of a table's heading.
    pub(crate) columns: Option<usize>,
    /// The first line of words above the board, which an error may quote.
    pub(crate) first_title: Option<Line>,
}
