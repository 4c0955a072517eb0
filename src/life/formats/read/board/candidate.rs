//! The boards that an input could be, and the choice among them.

use anyhow::{Error, Result};

use super::alphabet::Alphabet;
use super::entry::Entry;
use super::header::{Figure, Sizing};
use crate::Size;
use crate::life::engine::cells::{Board, Cells, Store};
use crate::life::formats::read::reader::{Form, Reader};
use crate::support::error::error;
use crate::support::text::counted;

/// A board that the input could be.
pub(super) struct Candidate<'a> {
    pub(super) form: Form,
    pub(super) cells: Store,
    pub(super) size: Size,
    pub(super) source_of_size: SourceOfSize,
    /// The numbers above the board that it leaves unexplained.
    pub(super) spare: Vec<Figure>,
    /// Where it begins.
    pub(super) line: u64,
    /// The entries below the board.
    pub(super) tail: &'a [Entry],
    /// The pair that it begins with, if it is a list.
    pub(super) first_pair: Option<[i64; 2]>,
    pub(super) has_short_rows: bool,
    /// It is cropped to its creatures, and lies on the plane.
    pub(super) is_pattern: bool,
    pub(super) alphabet: Alphabet,
    pub(super) note: Option<String>,
}

impl Candidate<'_> {
    pub(super) fn new(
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
            is_pattern: false,
            alphabet: Alphabet::default(),
            note: None,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SourceOfSize {
    /// The rows show it.
    Rows,
    /// The header gives this one, though `--size` may have replaced it.
    Header(Size),
    /// `--size` or the default gives it.
    Elsewhere,
}

/// The one board, or `None` if there is no candidate. Two different ones are a question.
pub(super) fn choose<'a>(
    mut candidates: Vec<Candidate<'a>>,
    reader: &Reader,
) -> Result<Option<Candidate<'a>>> {
    // `--size` selects a header that says the same, or else a candidate with no size of its own.
    if let Some(asked) = reader.asked_size() {
        keep_best(&mut candidates, |candidate| match candidate.source_of_size {
            SourceOfSize::Header(size) if size == asked || size == asked.transposed() => 0,
            SourceOfSize::Header(_) => 2,
            SourceOfSize::Rows | SourceOfSize::Elsewhere => 1,
        });
    }
    // A number that can be a part of the board is no command, and numbers that make a list are no
    // picture on spaces.
    keep_best(&mut candidates, |it| {
        (it.tail.len() + usize::from(it.has_short_rows), it.has_short_rows)
    });
    let mut different: Vec<Candidate<'a>> = Vec::new();
    for candidate in candidates {
        if !is_among(&candidate, &different)? {
            different.push(candidate);
        }
    }
    if different.len() > 1 { Err(question(&different)?) } else { Ok(different.pop()) }
}

fn keep_best<Rank: Ord>(
    candidates: &mut Vec<Candidate<'_>>,
    rank: impl Fn(&Candidate<'_>) -> Rank,
) {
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

/// The error that lists the candidates, each with the flags that select it.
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
