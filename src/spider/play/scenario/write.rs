//! Writes a chase as a scenario that is easy for a student's program to read.

use crate::spider::rules::ant::Ant;
use crate::spider::rules::chase::Chase;
use crate::spider::rules::{Rules, TurnOrder};
use crate::support::size::Size;

/// The lines `size`, `spider`, `ant` and `speed`, and then the rules that are not the default.
pub(crate) fn text_of(chase: &Chase) -> String {
    let spider = chase.spider;
    let mut text =
        format!("size {}\nspider {} {}\n", size_word(chase.size), spider.row, spider.col);
    for Ant { square, heading } in chase.ants_after(0) {
        text += &format!("ant {} {} {heading}\n", square.row, square.col);
    }
    text += &format!("speed {}\n", chase.speed);
    let Rules { moves, order } = &chase.rules;
    if !moves.are_default() {
        text += &format!("moves {moves}\n");
    }
    if *order != TurnOrder::default() {
        text += &format!("order {order}\n");
    }
    text
}

/// One number for a square board, and else `ROWSxCOLS`.
pub(crate) fn size_word(size: Size) -> String {
    if size.rows == size.cols { size.rows.to_string() } else { size.to_string() }
}
