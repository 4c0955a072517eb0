//! Coordinates in a table with further columns, under a heading such as `id,x,y`.

use anyhow::Result;

use super::array::keys::{CreaturePart, is_alive, part};
use super::entry::integer_in;
use super::row::SEPARATORS;
use crate::life::formats::read::reader::Axes;
use crate::support::error::{bail, error};
use crate::support::text::quote;

/// Columns that number the lines, and so may hold a 0.
const SERIALS: [&str; 6] = ["", "id", "index", "no", "n", "cell"];

pub(super) struct Table {
    names: Vec<String>,
    /// The two columns of coordinates, from the left, and what they are.
    coordinates: [usize; 2],
    pub(super) axes: Axes,
    /// The column that says whether a cell is alive.
    state: Option<usize>,
}

/// What a line below the heading says.
pub(super) enum TableLine {
    Creature([i64; 2]),
    EmptyCell,
    /// It does not have the table's columns.
    Other,
}

impl Table {
    pub(super) fn under(heading: &str) -> Option<Table> {
        /// A line with more bytes is taken for prose.
        const LONGEST_HEADING: usize = 200;
        let names = Some(heading).filter(|heading| heading.len() <= LONGEST_HEADING).map(fields)?;
        let column =
            |wanted: CreaturePart| names.iter().position(|name| part(name) == Some(wanted));
        let (row, col) = (column(CreaturePart::Row)?, column(CreaturePart::Col)?);
        (names.len() > 2).then(|| Table {
            names: names.iter().map(|name| name.to_lowercase()).collect(),
            coordinates: [row.min(col), row.max(col)],
            axes: if row < col { Axes::RowCol } else { Axes::Xy },
            state: column(CreaturePart::State),
        })
    }

    pub(super) fn read(&self, text: &str) -> Result<TableLine> {
        let fields = fields(text);
        // A note with a separator in it shifts only the columns after it.
        let is_in_line = fields.len() == self.names.len() || self.coordinates == [0, 1];
        let numbers = self.coordinates.map(|column| integer_in(fields.get(column)?));
        if let ([Some(_), None] | [None, Some(_)], true) =
            (numbers, fields.len() == self.names.len())
        {
            bail!(Invalid, "{} lacks a coordinate; write a whole number for each", quote(text));
        }
        let ([Some(first), Some(second)], true) = (numbers, is_in_line) else {
            return Ok(TableLine::Other);
        };
        if let Some(name) = self.names.iter().find(|name| is_round(name)) {
            bail!(
                Invalid,
                "the column {} may number several boards; keep one, and remove it",
                quote(name)
            );
        }
        if let Some(column) = self.state {
            let state = fields.get(column).copied().unwrap_or_default();
            let stray =
                || error!(Invalid, "{} is not the state of a cell; write 1 or 0", quote(state));
            let is_alive = is_alive(state).ok_or_else(stray)?;
            return Ok(if is_alive {
                TableLine::Creature([first, second])
            } else {
                TableLine::EmptyCell
            });
        }
        for (column, (name, field)) in self.names.iter().zip(fields).enumerate() {
            let is_plain = self.coordinates.contains(&column) || SERIALS.contains(&name.as_str());
            if !is_plain && is_alive(field) == Some(false) {
                bail!(
                    Invalid,
                    "{} under {} may mean that the cell is empty; \
                     name that column `alive` if so, and else remove it",
                    quote(field),
                    quote(name)
                );
            }
        }
        Ok(TableLine::Creature([first, second]))
    }
}

/// Whether a word names the round that some cells are in.
pub(super) fn is_round(word: &str) -> bool {
    ["generation", "gen", "round", "step", "expected"]
        .iter()
        .any(|it| word.eq_ignore_ascii_case(it))
}

fn fields(text: &str) -> Vec<&str> {
    if text.contains(SEPARATORS) {
        text.split(SEPARATORS).map(|field| field.trim_matches([' ', '"'])).collect()
    } else {
        text.split_whitespace().collect()
    }
}
