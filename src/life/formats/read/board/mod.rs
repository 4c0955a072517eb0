//! Reads a classroom board: a grid of symbols, or a list of coordinates.
//!
//! The `cutter` reads the lines once into a `cut`, and makes an `entry` of each, with its `row` of symbols if it has
//! one. The first few entries may be a `header`. For each place at which that could end, `grid` and
//! `pairs` return the boards that the lines could be, or a reason. One board is the result, and two
//! different ones are a question. With none, the form that explains the most lines gives the error.

mod alphabet;
mod array;
mod bits;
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

use std::collections::BTreeSet;

use alphabet::Alphabet;
use anyhow::{Error, Result};
use cut::Cut;
use entry::{Entry, Kind};
use header::{Figure, Header, Sizing};

use super::place::Found;
use super::reader::{Form, Reader};
use super::source::Source;
use super::stated::Stated;
use crate::Size;
use crate::life::engine::cells::{Board, Cells, Store};
use crate::life::formats::transcript::{NO_FRAME, Sentence};
use crate::support::error::error;
use crate::support::text::counted;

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

/// A board that the input could be.
struct Candidate<'a> {
    form: Form,
    cells: Store,
    size: Size,
    source_of_size: SourceOfSize,
    /// The numbers above the board that it leaves unexplained.
    spare: Vec<Figure>,
    /// Where it begins.
    line: u64,
    /// The entries below the board.
    tail: &'a [Entry],
    /// The pair that it begins with, if it is a list.
    first_pair: Option<[i64; 2]>,
    has_short_rows: bool,
    alphabet: Alphabet,
    note: Option<String>,
}

impl Candidate<'_> {
    fn new(
        form: Form,
        cells: Store,
        sizing: Sizing,
        source_of_size: SourceOfSize,
        line: u64,
    ) -> Self {
        Candidate {
            form,
            cells,
            size: sizing.size,
            source_of_size,
            spare: sizing.spare,
            line,
            tail: &[],
            first_pair: None,
            has_short_rows: false,
            alphabet: Alphabet::default(),
            note: None,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum SourceOfSize {
    /// The rows show it.
    Rows,
    /// The header gives this one, though `--size` may have replaced it.
    Header(Size),
    /// `--size` or the default gives it.
    Elsewhere,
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
    let mut furthest: Option<Refusal> = None;
    let stated = source.stated.clone();
    for parts in partings(&cut, &stated, reader, author) {
        let grid = (reader.form != Some(Form::Coords)).then(|| grid::read(&parts));
        let pairs = (reader.form != Some(Form::Board)).then(|| pairs::read(&parts));
        for attempt in [grid, pairs].into_iter().flatten() {
            match attempt {
                Ok(found) => candidates.extend(found),
                Err(refusal)
                    if refusal.explained > furthest.as_ref().map_or(0, |it| it.explained) =>
                {
                    furthest = Some(refusal)
                }
                Err(_) => {}
            }
        }
    }
    let Some(board) = choose(candidates, reader)? else {
        return Err(furthest.map_or_else(|| no_board(&cut), |refusal| refusal.error));
    };
    board.spare.iter().for_each(|figure| source.note(figure.skipped()));
    board.alphabet.note.iter().chain(&board.note).for_each(|note| source.note(note));
    pass_on(board.tail, author, source);
    Ok(Found {
        is_list: board.form == Form::Coords,
        has_default_size: board.source_of_size == SourceOfSize::Elsewhere
            && reader.asked_size().is_none(),
        has_named_symbols: board.alphabet.is_named,
        empty_symbols: board.alphabet.empty,
        ..Found::grid(board.cells, board.size)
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

/// `None` if there is no candidate.
fn choose<'a>(
    mut candidates: Vec<Candidate<'a>>,
    reader: &Reader,
) -> Result<Option<Candidate<'a>>> {
    // `--size` selects the candidate whose header says the same, or else one that has no size of its own.
    if let Some(asked) = reader.asked_size() {
        keep_best(&mut candidates, |candidate| match candidate.source_of_size {
            SourceOfSize::Header(size) if size == asked || size == asked.transposed() => 0,
            SourceOfSize::Header(_) => 2,
            SourceOfSize::Rows | SourceOfSize::Elsewhere => 1,
        });
    }
    // A number that can be a part of the board is no command, and numbers that make a list are no
    // picture on spaces.
    keep_best(&mut candidates, |it| 2 * it.tail.len() + 3 * usize::from(it.has_short_rows));
    let mut different: Vec<Candidate<'a>> = Vec::new();
    for candidate in candidates {
        if !is_among(&candidate, &different)? {
            different.push(candidate);
        }
    }
    if different.len() > 1 { Err(question(&different)?) } else { Ok(different.pop()) }
}

fn keep_best(candidates: &mut Vec<Candidate<'_>>, rank: impl Fn(&Candidate<'_>) -> usize) {
    let best = candidates.iter().map(&rank).min();
    candidates.retain(|candidate| Some(rank(candidate)) == best);
}

fn is_among(candidate: &Candidate<'_>, others: &[Candidate<'_>]) -> Result<bool> {
    for other in others.iter().filter(|other| other.size == candidate.size) {
        if Board::of(&other.cells, other.size)? == Board::of(&candidate.cells, candidate.size)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The error that lists the candidates, each with the flag or the edit that selects it.
fn question(candidates: &[Candidate<'_>]) -> Result<Error> {
    let line = candidates.iter().map(|candidate| candidate.line).min().unwrap_or(0);
    let mut text =
        format!("line {line}: the board can be read in {} ways; choose one", candidates.len());
    for (index, candidate) in candidates.iter().enumerate() {
        let Candidate { form, size, .. } = candidate;
        let mut others = candidates[..index].iter().chain(&candidates[index + 1..]);
        let from =
            others.clone().any(|other| other.form != *form).then(|| format!(" --from {form}"));
        let sized = others.any(|other| other.form == *form).then(|| format!(" --size {size}"));
        let flags: String = from.into_iter().chain(sized).collect();
        let meaning = match candidate.first_pair {
            Some([first, second]) => format!("the list begins with `{first} {second}`"),
            None => "the lines are rows".into(),
        };
        let creatures = counted(candidate.cells.population()?, "creature");
        text += &format!("\n  {creatures} on a board of {size}, where {meaning}: give{flags}");
    }
    Ok(error!(Invalid, "{text}"))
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
