//! The numbers around a board that it does not use. One damaged line can make its neighbours look
//! like the head or the tail of another board, so these are skipped only if they cannot be cells.

use anyhow::Result;

use super::candidate::Candidate;
use super::cut::Cut;
use super::entry::{Entry, Kind};
use super::header::Figure;
use super::row::Row;
use crate::life::formats::read::reader::Reader;
use crate::support::error::bail;

pub(super) fn check(board: &Candidate<'_>, cut: &Cut, reader: &Reader) -> Result<()> {
    check_rows(board, cut)?;
    check_pairs(board, cut, reader)
}

/// Beside lines of 0 and 1, a number such as `1101` is never taken for a count of rounds.
fn check_rows(board: &Candidate<'_>, cut: &Cut) -> Result<()> {
    let own = &cut.entries[..cut.entries.len() - board.tail.len()];
    let last = own.iter().rfind(|entry| entry.kind == Kind::Data);
    let is_digits = |last: &&Entry| last.symbols().is_some_and(Row::has_digits);
    let Some(last) = last.filter(is_digits).filter(|last| !last.is_in_array) else { return Ok(()) };
    let is_spare = |entry: &&Entry| board.spare.iter().any(|it| it.line == entry.line.number);
    let tail = board.tail.iter().take_while(|entry| entry.kind != Kind::Words);
    let mut numbers = own.iter().filter(is_spare).chain(tail);
    // Even `10000` is a row if it stands twice beside a split one, such as `00 00`.
    let is_as_long = |entry: &&Entry| {
        let rows = entry.symbols().zip(last.symbols());
        rows.is_some_and(|(row, last)| last.has_holes() && row.length.abs_diff(last.length) <= 1)
    };
    let repeated = numbers.clone().filter(is_as_long).nth(1);
    numbers.find(|entry| entry.is_row_like_number()).or(repeated).map_or(Ok(()), |number| {
        Err(number.line.error(format!(
            "{} looks like a row, but is no part of the board that ends with {} on line {}; \
             correct the rows or their size, or remove it and give -g {}",
            number.quoted(),
            last.quoted(),
            last.line.number,
            number.text()
        )))
    })
}

/// A number that nothing explains does not prove that the pair beside it is the size of a list.
fn check_pairs(board: &Candidate<'_>, cut: &Cut, reader: &Reader) -> Result<()> {
    let is_size = |pair: &[i64; 2]| board.first_pair.is_some_and(|first| first != *pair);
    match (board.spare.first(), cut.header.possible_creature(reader).filter(is_size)) {
        (Some(Figure { line, value }), Some([rows, cols])) => bail!(
            Invalid,
            "line {line}: `{value}` may be a count of rounds beside a size, or a damaged pair; \
             give --size {rows}x{cols} if `{rows} {cols}` is the size, and else correct the line"
        ),
        _ => Ok(()),
    }
}
