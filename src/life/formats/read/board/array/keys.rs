//! What the keys of an object mean.

/// Keys whose text only describes a board.
const DESCRIPTIONS: [&str; 14] = [
    "name",
    "title",
    "author",
    "description",
    "comment",
    "comments",
    "id",
    "source",
    "url",
    "version",
    "type",
    "category",
    "$schema",
    "date",
];
/// Keys whose list is cells, however short it is.
const BOARDS: [&str; 8] = ["cells", "board", "grid", "rows", "matrix", "pattern", "alive", "data"];

/// A part of a creature that is written as `{"x": 3, "y": 4, "alive": true}`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::life::formats::read::board) enum CreaturePart {
    Row,
    Col,
    State,
}

pub(in crate::life::formats::read::board) fn part(key: &str) -> Option<CreaturePart> {
    match key
        .to_ascii_lowercase()
        .replace(['_', '-'], "")
        .replace("pos", "")
        .replace("cell", "")
        .as_str()
    {
        "y" | "row" | "r" => Some(CreaturePart::Row),
        "x" | "col" | "column" | "c" => Some(CreaturePart::Col),
        "state" | "alive" | "isalive" | "live" | "living" | "active" | "value" | "status" => {
            Some(CreaturePart::State)
        }
        _ => None,
    }
}

/// Whether the value of a [`CreaturePart::State`] is a creature, if we know the word.
pub(in crate::life::formats::read::board) fn is_alive(state: &str) -> Option<bool> {
    match state.to_ascii_lowercase().as_str() {
        "1" | "true" | "yes" | "alive" | "live" | "on" => Some(true),
        "0" | "false" | "no" | "dead" | "empty" | "off" => Some(false),
        _ => None,
    }
}

pub(super) fn is_description(key: &str) -> bool {
    DESCRIPTIONS.iter().any(|name| key.eq_ignore_ascii_case(name))
}

/// A numbered key, such as `row1`, holds one row.
pub(super) fn is_board(key: &str) -> bool {
    BOARDS.iter().any(|name| key.eq_ignore_ascii_case(name))
        || key.ends_with(|c: char| c.is_ascii_digit())
}
