//! Tells a picture that is cropped to its creatures, as the Life Lexicon prints them, from a board.

use super::alphabet::Alphabet;
use super::entry::Entry;
use super::fit::Shown;
use super::row::Row;
use super::shape::DrawnRow;
use super::{Author, Parts};
use crate::Size;
use crate::life::formats::read::reader::Reader;
use crate::life::rules::geometry::DEFAULT_SIZE;

pub(super) const NOTE: &str = "the picture is cropped to its creatures, so it is read as a pattern \
                               on the plane; --size makes it a board";

/// Whether the rows are a pattern on the plane. `tail` is what stands below them.
pub(super) fn is_pattern(
    shown: &Shown,
    lines: &[DrawnRow<'_>],
    alphabet: &Alphabet,
    tail: &[Entry],
    parts: &Parts<'_>,
) -> bool {
    if !parts.reader.is_pasted || has_sign_of_board(shown.size(), tail, parts) {
        return false;
    }
    // A busy classroom board has creatures on all four sides too, so its size must decide.
    let is_classroom =
        shown.size() == DEFAULT_SIZE && shown.rows.len() == DEFAULT_SIZE.rows as usize;
    let rows: Vec<&Row> = lines.iter().filter(|it| it.is_drawn()).map(|it| &*it.row).collect();
    !is_classroom && is_plain_picture(&rows) && touches_all_sides(&rows, &alphabet.alive)
}

/// Whether a flag, or anything in the file besides the rows, speaks of a board.
fn has_sign_of_board(size: Size, tail: &[Entry], parts: &Parts<'_>) -> bool {
    let Parts { header, cut, stated, reader, author, .. } = parts;
    let Reader { form, edges, .. } = reader;
    let is_asked_for = form.is_some() || edges.is_some() || reader.asked_size().is_some();
    let is_stated = !header.is_empty() || stated.speaks_of_board(size, reader);
    let has_commands = cut.has_command || tail.iter().any(Entry::may_be_rounds);
    is_asked_for || is_stated || has_commands || cut.has_array || *author != Author::Unknown
}

/// Whether the symbols stand side by side, without digits, blanks, a border or row numbers.
fn is_plain_picture(rows: &[&Row]) -> bool {
    rows.iter().all(|row| {
        let is_bare = !row.is_walled && row.label.is_none();
        is_bare && row.is_packed() && !row.has_digits() && row.indent == rows[0].indent
    })
}

fn touches_all_sides(rows: &[&Row], alive: &[char]) -> bool {
    let has_creature = |row: &&Row| row.symbols().any(|symbol| alive.contains(&symbol));
    let width = rows.iter().map(|row| row.count).max().unwrap_or(0);
    rows.first().is_some_and(has_creature)
        && rows.last().is_some_and(has_creature)
        && rows.iter().any(|row| row.closed_up(alive).get(0))
        && rows.iter().any(|row| row.count == width && row.ends_in(alive))
}
