//! Turns what a program printed into frames.
//!
//! | step | finds |
//! | --- | --- |
//! | `buffering`, `screen`, `lists`, `labels` | the lines as they are seen, with a row on each |
//! | `marks`, `family` | lines that may be rows |
//! | `grid`, `rows`, `layout`, `key` | the ways to read those as frames |
//! | `candidate`, `likeness`, `style` | the one way that explains the most |
//! | `leftovers` | what looks like a frame and is none |
//! | `captions`, `counters` | round numbers and populations |

mod buffering;
mod candidate;
mod captions;
mod counters;
mod family;
mod grid;
mod key;
mod labels;
mod layout;
mod leftovers;
mod likeness;
mod lists;
mod marks;
mod paint;
mod records;
mod rows;
mod screen;
mod style;
mod transcript;

use std::ops::Range;

use anyhow::{Error, Result};

use super::printout::{Edit, PrintedFrame, Printout, Snapshot, Stump};
use super::referee::Referee;
use crate::error::error;
use crate::life::geometry::Cell;
use crate::life::ours::Sentence;
use crate::{Lines, Size};
pub(super) use key::Names;
use leftovers::NO_BEGINNING;
use rows::Row;
use screen::ScreenLine;
use style::Style;

/// A last frame in a style of its own must look this much like the game so far.
const LEAST_FOR_A_SEQUEL: f64 = 0.1;

/// Smaller frames can be found in almost any text, and larger ones too if they need not be whole.
const SMALLEST_CLEAR_FRAME: u64 = 25;

/// What is known before the printout is read.
#[derive(Clone, Copy)]
pub(super) struct Expectation<'a> {
    pub(super) start: Option<&'a Snapshot>,
    pub(super) size: Option<Size>,
    pub(super) names: Names<'a>,
    pub(super) referee: Referee,
}

impl Expectation<'_> {
    /// A program that swaps rows and columns on reading prints frames of the swapped size.
    fn sizes(&self) -> Vec<Option<Size>> {
        match self.size {
            Some(size) if self.start.is_some() && size.rows != size.cols => {
                vec![Some(size), Some(size.transposed())]
            }
            size => vec![size],
        }
    }
}

/// The frames, and the game that `life`'s own JSON declares.
pub(super) fn read(
    input: &mut Lines<'_>,
    expected: &Expectation<'_>,
) -> Result<(Printout, Option<Referee>)> {
    if records::are_next(input)? {
        records::read(input)
    } else {
        Ok((read_text(input, expected)?, None))
    }
}

fn read_text(input: &mut Lines<'_>, expected: &Expectation<'_>) -> Result<Printout> {
    let lines = screen::read(input)?;
    if let Some(printout) = transcript::read(&lines, expected.size)? {
        return Ok(printout);
    }
    let mut lines = lists::unfold(lines);
    labels::find(&mut lines);
    screen::find_twins(&mut lines);
    let Some(style) = Style::infer(&lines, expected)? else {
        return Err(no_frames(&lines, expected)?);
    };
    let mut found = Found::default();
    found.printout.is_size_guessed = expected.size.is_none();
    found.take(&lines, 0, &style)?;
    // Some programs echo the start as it was typed, or draw the last round in their own way.
    if let Some(last) = found.printout.frames.last().filter(|_| found.printout.stump.is_none()) {
        let rest = &lines[found.next_line..];
        let names = Names::default();
        let sequel = Expectation {
            start: Some(&last.snapshot),
            size: last.snapshot.size,
            names,
            ..*expected
        };
        let follows = |sequel: &Style| {
            let is_clear = sequel.grid.glyphs.len() == 2 && !sequel.layout.is_cropped;
            is_clear && (found.gaps.len() == 1 || sequel.likeness >= LEAST_FOR_A_SEQUEL)
        };
        if let Some(sequel) = Style::infer(rest, &sequel)?.filter(follows) {
            found.take(&lines, found.next_line, &sequel)?;
        }
    }
    let Found { mut printout, mut gaps, next_line, prompts } = found;
    for (line, prompt) in prompts {
        lines[line].text.truncate(prompt);
    }
    printout.notes.extend(style.surprise().filter(|_| expected.names.alive.is_none()));
    gaps.push(next_line..lines.len());
    leftovers::check_blocks(&lines, &gaps, style.size(), &mut printout.notes)?;
    // A stump is numbered like the frames above it.
    let stump = printout.stump.take();
    printout.frames.extend(stump.as_ref().map(|stump| stump.frame.clone()));
    let series = captions::series(&lines, &gaps);
    let note = counters::apply(&series, &mut printout.frames, expected.referee)?;
    printout.notes.extend(note);
    for (frame, gap) in printout.frames.iter_mut().zip(gaps) {
        frame.edits = edits_in(&lines[gap]);
    }
    printout.stump = stump.and_then(|stump| Some(Stump { frame: printout.frames.pop()?, ..stump }));
    Ok(printout)
}

#[derive(Default)]
struct Found {
    printout: Printout,
    /// The lines above each frame, back to the frame before.
    gaps: Vec<Range<usize>>,
    /// The first line below the last frame.
    next_line: usize,
    /// Each line that a first row shares, with the bytes that stand before the row.
    prompts: Vec<(usize, usize)>,
}

impl Found {
    /// Takes the frames of one style from the lines that begin at `from`.
    fn take(&mut self, lines: &[ScreenLine], from: usize, style: &Style) -> Result<()> {
        let lines = &lines[from..];
        let rows = style.rows(lines);
        let cut = style.layout.cut(&rows);
        leftovers::check_rows(lines, style, &rows, &cut, &mut self.printout.notes)?;
        let is_trimmed = style.grid.is_trimmed;
        let is_split = cut.frames.len() > rows.runs.len();
        let area = style.size().area();
        let is_small = area
            < if is_trimmed || is_split { 4 * SMALLEST_CLEAR_FRAME } else { SMALLEST_CLEAR_FRAME };
        if is_trimmed && is_split {
            self.printout.doubt = Some(NO_BEGINNING);
        } else if is_small && self.printout.is_size_guessed {
            self.printout.doubt =
                Some("cannot tell how large the frames are; give the size with --size or --board");
        }
        for (index, piece) in cut.pieces().enumerate() {
            let frame = PrintedFrame::new(Snapshot::of(style.board(&rows, &piece.rows)));
            let shares_a_line =
                rows.list[piece.rows.clone()].first().is_some_and(Row::follows_prompt);
            self.gaps.push(self.next_line..from + piece.lines.start + usize::from(shares_a_line));
            self.next_line = from + piece.lines.end;
            if shares_a_line {
                self.prompts.push((
                    from + piece.lines.start,
                    style.prompt_length(&lines[piece.lines.start]),
                ));
            }
            // A trimmed row does not show that it was cut short.
            let may_be_cut = is_trimmed
                && index > 0
                && lines[piece.lines.clone()].last().is_some_and(|line| line.is_unfinished);
            if index < cut.frames.len() && !may_be_cut {
                self.printout.frames.push(frame);
                continue;
            }
            let mut end = Cell { row: piece.rows.len() as i64, col: 0 };
            if let Some(last) = rows.list[piece.rows.clone()].last().filter(|_| may_be_cut) {
                let drawn =
                    last.cells.iter().rposition(|&glyph| Some(glyph) != style.grid.blank_glyph());
                end = Cell { row: end.row - 1, col: drawn.unwrap_or(0) as i64 };
            }
            self.printout.stump = Some(Stump { frame, end, may_be_whole: is_trimmed });
        }
        Ok(())
    }
}

fn edits_in(lines: &[ScreenLine]) -> Vec<Edit> {
    let edit = |line: &ScreenLine| match Sentence::recognise(&line.text)? {
        Sentence::Edit { cell, is_alive } => Some(Edit { cell, is_alive }),
        _ => None,
    };
    lines.iter().filter_map(edit).collect()
}

/// The likeliest reason why no style fits.
fn no_frames(lines: &[ScreenLine], expected: &Expectation<'_>) -> Result<Error> {
    leftovers::refuse_stray(lines)?;
    let names = Names::default();
    let is_named = expected.names.alive.or(expected.names.dead).is_some();
    if is_named && Style::infer(lines, &Expectation { names, ..*expected })?.is_some() {
        return Ok(error!(
            Undecided,
            "the frames are not drawn with the glyphs that --alive and --dead name"
        ));
    }
    let any_size = Expectation { start: None, size: None, names, ..*expected };
    if let Some(size) = expected.size
        && let Some(style) = Style::infer(lines, &any_size)?
    {
        let rows = style.rows(lines);
        let first = style.layout.cut(&rows).frames.first().map_or(0, |frame| frame.lines.start);
        return Ok(error!(
            Undecided,
            "line {}: this frame is {}, but the board is {size}; check the loops that print it, or give the program's size with --size",
            lines[first].number,
            style.size()
        ));
    }
    Ok(error!(Undecided, "found no frames to check; expected rows of cells, one row a line"))
}
