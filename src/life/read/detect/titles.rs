//! Tells a title from a first row with a slip in it. To skip that would lose a row in silence.

use super::ahead::row_width;
use crate::life::read::drawn::has_ink;
use crate::life::read::shape::{has_word, is_title};
use crate::text::{sheet_error, words};

pub(super) enum Likeness {
    Title,
    /// A title, but so like a row that the user should be told.
    Doubtful,
    Row,
}

/// Judges a line by its own characters, and by whether it is as wide as the row below it.
pub(super) fn likeness(text: &str, below: &str) -> Likeness {
    let Some((width, is_packed)) = row_width(below).filter(|_| sheet_error(text).is_none()) else {
        return if is_title(text) { Likeness::Title } else { Likeness::Row };
    };
    let is_drawn = has_ink(below);
    let ink = |text: &str| text.matches(|c: char| !c.is_whitespace()).count();
    let is_as_wide = match (is_drawn, is_packed) {
        (true, _) => {
            ink(text).abs_diff(ink(below)) <= 1
                || below.contains(' ') && !below.contains(['.', '-', '_'])
        }
        (_, true) => !text.contains(' ') && ink(text).abs_diff(width) <= 1,
        _ => {
            text.split([' ', '\t', ',', ';'])
                .filter(|word| !word.is_empty())
                .count()
                .abs_diff(width)
                <= 1
        }
    };
    let has_cell =
        if is_drawn { !text.contains(char::is_alphanumeric) } else { text.contains(['0', '1']) };
    let last_cells = if is_packed { 1 } else { width };
    let tail: Vec<&str> =
        words(text).skip(words(text).count().saturating_sub(last_cells)).collect();
    let ends_in_row =
        !is_drawn && width > 2 && row_width(&tail.join(" ")) == Some((width, is_packed));
    match is_title(text) {
        false
            if is_as_wide
                || !text.contains(|c: char| c.is_alphabetic() || c == '.' || c == '#') =>
        {
            Likeness::Row
        }
        false if is_drawn && !text.starts_with("# ") && !text.contains(char::is_numeric) => {
            Likeness::Row
        }
        _ if ends_in_row || is_as_wide && has_cell && !has_word(text) => Likeness::Doubtful,
        _ => Likeness::Title,
    }
}
