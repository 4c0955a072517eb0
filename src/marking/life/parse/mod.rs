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
//!
//! These words are used throughout. The example is the line `|[]..[]|`.
//!
//! | word | meaning |
//! | --- | --- |
//! | mark | the smallest piece of a line, usually one character: `[` |
//! | glyph | the marks that draw one cell: `[]` or `..` |
//! | grid | where the cells stand in a row: three cells of two marks, after a margin of one |
//! | sure row | a row with more than one glyph, which is therefore no border or blank line |
//! | trimmed row | a row from which the program has removed the blanks at the end |
//! | run | rows that follow one another, with no other text between them |
//! | cut | one way to divide the runs into frames |
//! | key | which glyphs are creatures |
//! | style | a grid, a key and a way to cut: all that is needed to read the frames |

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
mod rows;
mod style;
mod transcript;

use std::ops::Range;

use anyhow::{Error, Result};
pub(super) use key::Names;
use leftovers::NO_BEGINNING;
use rows::Row;
use style::Style;

use super::printout::{EDGES_CHANGE, PartialFrame, PrintedFrame, Printout, Snapshot};
use super::referee::Referee;
use crate::life::formats::transcript::{Edit, Sentence};
use crate::life::rules::geometry::Cell;
use crate::support::error::{ensure, error};
use crate::support::screen::{self, Capacity, ScreenLine};
use crate::{Lines, Size};

const CAPACITY: Capacity = Capacity { bytes: 128 << 20, lines: 2_000_000 };

/// Later frames in a second style are taken only if they have this likeness, from 0 to 1.
const LEAST_LIKENESS_OF_A_SECOND_STYLE: f64 = 0.1;

/// Frames with fewer cells than this chosen bound can be found in almost any text.
const SMALLEST_CLEAR_FRAME: u64 = 25;
/// The same bound for frames whose edges do not show,
/// since those are even easier to find by chance.
const SMALLEST_CLEAR_FRAME_WITHOUT_EDGES: u64 = 4 * SMALLEST_CLEAR_FRAME;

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
    if transcript::is_json_next(input)? {
        transcript::read_json(input)
    } else {
        let printout = read_text(input, expected).map_err(|cause| input.explain(cause))?;
        if printout.is_uniform()? {
            input.check_symbols()?;
        }
        Ok((printout, None))
    }
}

fn read_text(input: &mut Lines<'_>, expected: &Expectation<'_>) -> Result<Printout> {
    let lines = screen::read(input, CAPACITY)?;
    let changes = [true, false].map(|is_on| Sentence::Wrap { is_on }.to_string());
    ensure!(!lines.iter().any(|line| changes.contains(&line.text)), Undecided, "{EDGES_CHANGE}");
    if let Some(printout) = transcript::read_text(&lines, expected.size)? {
        return Ok(printout);
    }
    let mut lines = lists::unfold(lines);
    labels::find(&mut lines);
    screen::find_duplicates(&mut lines);
    let Some(style) = Style::infer(&lines, expected)? else {
        return Err(no_frames(&lines, expected)?);
    };
    let mut found = TakenFrames::default();
    found.printout.is_size_guessed = expected.size.is_none();
    found.take(&lines, 0, &style)?;
    // Some programs echo the start as it was typed, or draw the last round in their own way.
    if found.printout.partial.is_none() {
        found.take_second_style(&lines, expected)?;
    }
    let TakenFrames { mut printout, mut gaps, next_line, prompts } = found;
    for (line, prompt) in prompts {
        lines[line].text.truncate(prompt);
    }
    if expected.names.alive.is_none() {
        printout.notes.extend(style.unusual_key_note());
    }
    if printout.is_size_guessed {
        leftovers::check_gaps(&lines, &gaps)?;
    }
    gaps.push(next_line..lines.len());
    leftovers::check_blocks(&lines, &gaps, style.size(), &mut printout.notes)?;
    // A partial frame joins the others for a moment, so that it gets its number as they do.
    let partial = printout.partial.take();
    printout.frames.extend(partial.as_ref().map(|partial| partial.frame.clone()));
    let series = captions::series(&lines, &gaps);
    let note = counters::apply(&series, &mut printout.frames, expected.referee)?;
    printout.notes.extend(note);
    for (frame, gap) in printout.frames.iter_mut().zip(gaps) {
        frame.edits = edits_in(&lines[gap]);
    }
    if let Some(partial) = partial
        && let Some(frame) = printout.frames.pop()
    {
        printout.partial = Some(PartialFrame { frame, ..partial });
    }
    Ok(printout)
}

/// The frames that have been taken so far, and the lines around them.
#[derive(Default)]
struct TakenFrames {
    printout: Printout,
    /// The lines above each frame, back to the frame before.
    gaps: Vec<Range<usize>>,
    /// The first line below the last frame.
    next_line: usize,
    /// Each line on which a prompt stands before a first row, with the prompt's length in bytes.
    prompts: Vec<(usize, usize)>,
}

impl TakenFrames {
    /// Takes the frames below the last one, if they go on with the game in another style.
    fn take_second_style(
        &mut self,
        lines: &[ScreenLine],
        expected: &Expectation<'_>,
    ) -> Result<()> {
        let Some(last) = self.printout.frames.last() else { return Ok(()) };
        let after_last = Expectation {
            start: Some(&last.snapshot),
            size: last.snapshot.size,
            names: Names::default(),
            ..*expected
        };
        let Some(style) = Style::infer(&lines[self.next_line..], &after_last)? else {
            return Ok(());
        };
        let is_clear = style.grid.glyphs.len() == 2 && !style.layout.is_cropped;
        let has_only_one_frame = self.gaps.len() == 1;
        if is_clear && (has_only_one_frame || style.likeness >= LEAST_LIKENESS_OF_A_SECOND_STYLE) {
            self.take(lines, self.next_line, &style)?;
        }
        Ok(())
    }

    /// Notes why frames of this style may be a misreading, if they may.
    fn note_doubt(&mut self, style: &Style, has_several_frames_in_a_run: bool) {
        let is_trimmed = style.grid.is_trimmed;
        let smallest_clear = if is_trimmed || has_several_frames_in_a_run {
            SMALLEST_CLEAR_FRAME_WITHOUT_EDGES
        } else {
            SMALLEST_CLEAR_FRAME
        };
        if is_trimmed && has_several_frames_in_a_run {
            self.printout.doubt = Some(NO_BEGINNING);
        } else if style.size().area() < smallest_clear && self.printout.is_size_guessed {
            self.printout.doubt =
                Some("cannot tell how large the frames are; give the size with --size or --board");
        }
    }

    /// Takes the frames of one style from the lines that begin at `from`.
    fn take(&mut self, lines: &[ScreenLine], from: usize, style: &Style) -> Result<()> {
        let lines = &lines[from..];
        let rows = style.rows(lines);
        let cut = style.layout.cut(&rows);
        leftovers::check_rows(lines, style, &rows, &cut, &mut self.printout.notes)?;
        let is_trimmed = style.grid.is_trimmed;
        self.note_doubt(style, cut.frames.len() > rows.runs.len());
        for (index, span) in cut.spans().enumerate() {
            let frame = PrintedFrame::new(Snapshot::of(style.board(&rows, &span.rows)));
            let shares_a_line =
                rows.list[span.rows.clone()].first().is_some_and(Row::follows_prompt);
            self.gaps.push(self.next_line..from + span.lines.start + usize::from(shares_a_line));
            self.next_line = from + span.lines.end;
            if shares_a_line {
                self.prompts
                    .push((from + span.lines.start, style.prompt_length(&lines[span.lines.start])));
            }
            // A trimmed row does not show that it was cut short.
            let may_be_cut = is_trimmed
                && index > 0
                && lines[span.lines.clone()].last().is_some_and(|line| line.is_unfinished);
            if index < cut.frames.len() && !may_be_cut {
                self.printout.frames.push(frame);
                continue;
            }
            let mut end = Cell { row: span.rows.len() as i64, col: 0 };
            if may_be_cut && let Some(last) = rows.list[span.rows.clone()].last() {
                let drawn =
                    last.cells.iter().rposition(|&glyph| Some(glyph) != style.grid.blank_glyph());
                end = Cell { row: end.row - 1, col: drawn.unwrap_or(0) as i64 };
            }
            self.printout.partial = Some(PartialFrame { frame, end, may_be_whole: is_trimmed });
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
