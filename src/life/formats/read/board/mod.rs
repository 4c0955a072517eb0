//! Reads a classroom board: a grid of symbols, or a list of coordinates.
//!
//! The `cutter` reads the lines once, into a `cut`. Each is an `entry`, with its `row` of symbols if
//! it has one. The first few may be a `header`. For each place at which that could end, `grid` and
//! `pairs` return each `candidate` board that the lines could be, or a reason. One board is the result,
//! and two are a question. With none, the form that explains the most lines gives the error.
//! Last, the numbers that the board leaves `unused` must not look like a part of it.
//!
//! `grid` finds its rows with a `model` and `labels`, and reads them with `alphabet`, `shape` and `fit`.
//! It also tells whether they are a `cropped` picture, which is a pattern and no board.
//! `pairs` reads a `list`, which may be a `long_list` or come from a `table`. An `array` holds either.

mod alphabet;
mod array;
mod bits;
mod candidate;
mod cropped;
pub(super) mod cut;
pub(super) mod cutter;
pub(super) mod entry;
mod fit;
mod grid;
mod header;
mod labels;
mod list;
mod long_list;
mod model;
mod pairs;
mod row;
mod shape;
mod table;
mod unused;

use std::collections::BTreeSet;

use anyhow::{Error, Result};
use candidate::{Candidate, SourceOfSize, choose};
use cut::Cut;
use entry::{Entry, Kind};
use header::Header;

use super::place::Found;
use super::reader::{Form, Reader};
use super::source::Source;
use super::stated::Stated;
use crate::life::formats::transcript::{NO_FRAME, Sentence};
use crate::support::error::error;

const EXPECTED: &str =
    "rows of 0 and 1, a picture of * and ., ROW COL pairs, or a pattern such as RLE";

/// Who wrote the lines.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Author {
    /// They are a frame of `life`'s own, in which every character is a cell and every line a row.
    Life,
    /// They are a frame under our heading, and any words may follow the rows.
    Imitator,
    Unknown,
}

/// The input, parted in one of the ways in which it could be.
struct Parts<'a> {
    header: Header,
    /// The entries down to the last line of the header.
    head: &'a [Entry],
    body: &'a [Entry],
    cut: &'a Cut,
    stated: &'a Stated,
    reader: &'a Reader,
    author: Author,
}

/// Why the input is not in some form.
struct Refusal {
    /// The lines that do fit the form.
    explained: usize,
    error: Error,
}

type Attempt<'a> = Result<Vec<Candidate<'a>>, Refusal>;

/// The one board that the lines can be.
pub(super) fn read(
    mut cut: Cut,
    author: Author,
    source: &mut Source<'_, '_>,
    reader: &Reader,
) -> Result<Found> {
    cut.long_list.iter_mut().for_each(|list| list.close());
    source.stated.check_limit()?;
    let mut candidates = Vec::new();
    let mut refusals = Vec::new();
    let stated = source.stated.clone();
    for parts in partings(&cut, &stated, reader, author) {
        let grid = (reader.form != Some(Form::Coords)).then(|| grid::read(&parts));
        let pairs = (reader.form != Some(Form::Board)).then(|| pairs::read(&parts));
        for attempt in [grid, pairs].into_iter().flatten() {
            match attempt {
                Ok(found) => candidates.extend(found),
                Err(refusal) => refusals.push(refusal),
            }
        }
    }
    let Some(board) = choose(candidates, reader)? else {
        // In a tie, the shorter header wins.
        let furthest = refusals.into_iter().rev().max_by_key(|refusal| refusal.explained);
        return Err(furthest
            .filter(|it| it.explained > 0)
            .map_or_else(|| no_board(&cut), |it| it.error));
    };
    unused::check(&board, &cut, reader)?;
    board.spare.iter().for_each(|figure| source.note(figure.skipped()));
    board.alphabet.note.iter().chain(&board.note).for_each(|note| source.note(note));
    pass_on(board.tail, author, source);
    let found = if board.is_pattern {
        Found::pattern(board.cells)
    } else {
        Found::grid(board.cells, board.size)
    };
    Ok(Found {
        is_list: board.form == Form::Coords,
        has_default_size: board.source_of_size == SourceOfSize::Elsewhere
            && reader.asked_size().is_none(),
        has_named_symbols: board.alphabet.is_named,
        empty_symbols: board.alphabet.empty,
        ..found
    })
}

/// The input without a header of figures, and then with one more line of them each time.
fn partings<'a>(
    cut: &'a Cut,
    stated: &'a Stated,
    reader: &'a Reader,
    author: Author,
) -> Vec<Parts<'a>> {
    let parts = |header: &Header, at: usize| {
        let (head, body) = cut.entries.split_at(at);
        Parts { header: header.clone(), head, body, cut, stated, reader, author }
    };
    // Lines that are all rows of one length have no header, though `11` could be one.
    let data = cut.entries.iter().filter(|entry| entry.kind == Kind::Data);
    let lengths = BTreeSet::from_iter(data.map(|entry| entry.symbols().map(|row| row.length)));
    let is_all_rows = author == Author::Life || lengths.len() == 1 && !lengths.contains(&None);
    let mut header = Header::of(stated);
    let mut all = vec![parts(&header, 0)];
    for (index, entry) in cut.entries.iter().enumerate().take(cut.head) {
        if !is_all_rows && header.add(entry) {
            all.push(parts(&header, index + 1));
        }
    }
    all
}

/// The first of the lines below a board that may not stand there. Numbers of rounds may, and so may
/// prose if the board is known to be complete.
fn stray_in<'a>(mut tail: impl Iterator<Item = &'a Entry>, is_complete: bool) -> Option<&'a Entry> {
    tail.find(|entry| !entry.may_follow()).filter(|first| first.kind == Kind::Data || !is_complete)
}

/// Leaves the numbers of rounds below a board to be read as commands, and skips its prose.
fn pass_on(tail: &[Entry], author: Author, source: &mut Source<'_, '_>) {
    let prose = tail.iter().position(|entry| entry.kind == Kind::Words);
    if let Some(first) = prose.map(|index| &tail[index]).filter(|_| author == Author::Unknown) {
        let note = format!("the text below the board is skipped, from {} on", first.quoted());
        source.note_on(first.line.number, note);
    }
    let commands = tail[..prose.unwrap_or(tail.len())].iter().filter(|entry| entry.may_be_rounds());
    commands.rev().for_each(|entry| source.leave_command(entry.line.clone()));
}

/// The error for lines that fit no form at all.
fn no_board(cut: &Cut) -> Error {
    match cut.entries.iter().find(|entry| !entry.is_gap()) {
        None if cut.has_array => error!(Invalid, "the array has no list of rows or of coordinates"),
        None => error!(Invalid, "the board is empty; expected {EXPECTED}, or run `life --random`"),
        Some(first) if Sentence::recognise(first.text()).is_some() => first.line.error(NO_FRAME),
        Some(first) => first.line.error(format!(
            "found {} but no board; expected {EXPECTED}{}",
            first.quoted(),
            alive_advice(first)
        )),
    }
}

/// Advice for words that may be a row in symbols that we do not know.
fn alive_advice(words: &Entry) -> &'static str {
    let cells = words.text().replace([' ', ',', ';', '\t'], "");
    let is_row = BTreeSet::from_iter(cells.chars()).len() <= 2 && cells.chars().count() > 2;
    if is_row { "; if it is a row, name its creatures with --alive" } else { "" }
}
