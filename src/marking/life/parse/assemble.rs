//! Puts the frames of the chosen style together with all that the text around them says.

use std::ops::Range;

use anyhow::Result;

use super::frames::{self, FoundFrame};
use super::leftovers::{Leftover, LeftoverShape, NO_BEGINNING, Surroundings};
use super::marks::are_words;
use super::style::Choice;
use super::{Expectation, captions, counters, misprints};
use crate::life::formats::transcript::{Edit, Sentence};
use crate::marking::life::printout::{
    Doubt, LooseEnd, PartialFrame, Printout, SMALLEST_TELLING_FRAME,
};
use crate::support::error::ensure;
use crate::support::screen::{Screen, ScreenLine};

const PATCHED: &str = "the program draws over its frames by moving the cursor, so one cannot be told from the next; clear the screen before each";
const NO_SIZE: &str = "cannot tell how large the frames are; give the size with --size or --board";
const NO_START: &str = "no frame is the start, and nothing shows where one ends; print each row of the board on one line, and a heading above each frame";

pub(super) fn printout(
    screen: Screen,
    choice: &Choice,
    expected: &Expectation<'_>,
) -> Result<Printout> {
    let Screen { mut lines, is_patched } = screen;
    let style = &choice.style;
    let rows = style.row.find(&lines);
    let mut found = frames::take(&lines, style, &rows);
    ensure!(!found.is_empty(), Undecided, "{NO_BEGINNING}");
    let has_runs_of_frames = found.len() > rows.runs.len();
    let surroundings = Surroundings { lines: &lines, style, rows: &rows };
    let mut leftovers = surroundings.leftovers(&frames::gaps(&found, lines.len()));
    if let Some(block) =
        leftovers.iter().find(|it| matches!(it.shape, LeftoverShape::Block | LeftoverShape::Table))
    {
        frames::add_second_style(&lines, &mut found, block, expected)?;
        leftovers = surroundings.leftovers(&frames::gaps(&found, lines.len()));
    }
    let mut is_start_shown = false;
    if let Some(start) = expected.start {
        for FoundFrame { frame, .. } in &found {
            is_start_shown = is_start_shown || frame.snapshot.equals(start)?;
        }
    }
    let signs = ReadingSigns { has_runs_of_frames, is_patched, is_start_shown };
    let mut printout = Printout {
        doubt: signs.doubt(choice, expected),
        is_size_guessed: expected.size.is_none(),
        has_blank_cells: style.row.grid.blank_glyph().is_some(),
        notes: Vec::from_iter(style.unusual_key_note().filter(|_| expected.names.alive.is_none())),
        ..Printout::default()
    };
    let mut gaps = frames::gaps(&found, lines.len());
    let unread =
        account(&surroundings, leftovers, found.len(), is_start_shown, &mut printout.notes);
    if let Some(first) = unread.first() {
        let message = surroundings.complaint(first);
        found.truncate(frames_to_trust(&lines, &unread, &found));
        ensure!(!found.is_empty(), Undecided, "{message}");
        gaps.truncate(found.len() + 1);
        if !is_start_shown {
            printout.doubt.get_or_insert(Doubt::of_style(&message));
        }
        printout.loose_end = Some(LooseEnd::Unread { message, frames_above: first.gap });
    }
    if let Some(doubt) = &mut printout.doubt
        && let Some(misprint) = misprints::no_empty_cells(&lines)
    {
        doubt.message = misprint;
    }
    for (found, gap) in found.iter_mut().zip(&gaps).skip(1) {
        found.frame.picture_above = surroundings.picture_in(gap);
    }
    let going_on = surroundings.going_on(gaps[gaps.len() - 1].clone());
    let end = found.last().and_then(|last| last.end);
    for FoundFrame { frame, lines: own, prompt, .. } in found {
        prompt.inspect(|&prompt| lines[own.start].text.truncate(prompt));
        printout.frames.push(frame);
    }
    let mut unshown = read_captions(&lines, &gaps, &mut printout, expected)?;
    let take_text = |gap: &Range<usize>| -> Vec<String> {
        lines[gap.clone()].iter_mut().map(|line| std::mem::take(&mut line.text)).collect()
    };
    printout.captions = gaps.iter().map(take_text).collect();
    if let Some(end) = end
        && let Some(frame) = printout.frames.pop()
    {
        printout.partial =
            Some(PartialFrame { frame, end, may_be_whole: style.row.grid.is_trimmed });
        unshown = going_on.map(|line| format!("line {line}: the last frame breaks off here"));
    }
    printout.loose_end = printout.loose_end.or(unshown.map(LooseEnd::Unshown));
    Ok(printout)
}

/// What speaks for or against a reading, besides its style.
struct ReadingSigns {
    /// Some frames have nothing between them.
    has_runs_of_frames: bool,
    is_patched: bool,
    is_start_shown: bool,
}

impl ReadingSigns {
    /// Why frames that turn out wrong may only have been misread, if they may.
    fn doubt(&self, choice: &Choice, expected: &Expectation<'_>) -> Option<Doubt> {
        let style = &choice.style;
        let is_trimmed = style.row.grid.is_trimmed;
        let has_start = expected.start.is_some();
        let has_creatures = style.row.grid.glyphs.len() > 1;
        let is_size_unclear =
            is_trimmed || self.has_runs_of_frames || style.size().area() < SMALLEST_TELLING_FRAME;
        if self.is_patched {
            Some(Doubt::of_pages(PATCHED))
        } else if is_trimmed && self.has_runs_of_frames || style.layout.is_cropped && !has_start {
            Some(Doubt::of_style(NO_BEGINNING))
        } else if expected.size.is_none() && is_size_unclear || choice.is_hasty {
            Some(Doubt::of_style(NO_SIZE))
        } else if has_start && !self.is_start_shown && self.has_runs_of_frames && has_creatures {
            Some(Doubt::of_style(NO_START))
        } else {
            None
        }
    }
}

/// Gives a note to the leftovers that can be no round, and returns the others.
fn account(
    surroundings: &Surroundings<'_>,
    mut leftovers: Vec<Leftover>,
    frames: usize,
    is_start_shown: bool,
    notes: &mut Vec<String>,
) -> Vec<Leftover> {
    let is_table_between =
        |it: &&Leftover| it.shape == LeftoverShape::Table && (1..frames).contains(&it.gap);
    // Tables between most frames go with the rounds, and take the place of none.
    let tables: Vec<&Leftover> = leftovers.iter().filter(is_table_between).collect();
    if let Some(first) = tables.first().filter(|_| 2 * tables.len() >= frames) {
        let place = surroundings.place(first);
        notes.push(format!("{place}: a table of numbers. Such tables are not checked."));
        leftovers.retain(|leftover| leftover.shape != LeftoverShape::Table);
    }
    let style = surroundings.style;
    let is_banner = |leftover: &Leftover| {
        let has_whole_rows = leftover.shape == LeftoverShape::Rows && !style.row.grid.is_trimmed;
        2 * leftover.lines.len() < style.layout.height && !has_whole_rows
    };
    // Whatever stands above the start that was given is set-up.
    if leftovers.first().is_some_and(|it| it.gap == 0 && (is_start_shown || is_banner(it))) {
        let place = surroundings.place(&leftovers.remove(0));
        notes.push(format!("{place}: a picture above the first frame. It is not checked."));
    }
    leftovers
}

/// How many frames stand above the first leftover that may have put the later ones out of step.
fn frames_to_trust(lines: &[ScreenLine], unread: &[Leftover], found: &[FoundFrame]) -> usize {
    let is_blank =
        |leftover: &&Leftover| lines[leftover.lines.clone()].iter().all(ScreenLine::is_blank);
    let Some(first) = unread.iter().find(|leftover| !is_blank(leftover)) else {
        return found.len();
    };
    // Rows that run on from a frame may have been a part of it.
    let runs_on = first.gap > 0 && found[first.gap - 1].lines.end == first.lines.start;
    first.gap - usize::from(runs_on)
}

/// Gives the frames what stands between them. Returns a sentence if a last heading has no frame.
fn read_captions(
    lines: &[ScreenLine],
    gaps: &[Range<usize>],
    printout: &mut Printout,
    expected: &Expectation<'_>,
) -> Result<Option<String>> {
    for (frame, gap) in printout.frames.iter_mut().zip(gaps) {
        frame.edits = edits_in(&lines[gap.clone()]);
    }
    captions::find_dialogue(lines, gaps, &mut printout.frames);
    let last_heading = counters::apply(lines, gaps, &mut printout.frames, expected.referee)?;
    // A printout that stops in the middle of a heading or a row was only cut off.
    let last = &lines[lines.len() - 1];
    let is_cut_off = |heading: u64| {
        last.is_unfinished && (last.number == heading || !are_words(last.text.chars()))
    };
    let bare = last_heading.filter(|&line| !is_cut_off(line));
    Ok(bare.map(|line| format!("line {line}: this heading has no frame")))
}

fn edits_in(lines: &[ScreenLine]) -> Vec<Edit> {
    let edit = |line: &ScreenLine| match Sentence::recognise(&line.text)? {
        Sentence::Edit { cell, is_alive } => Some(Edit { cell, is_alive }),
        _ => None,
    };
    lines.iter().filter_map(edit).collect()
}
