//! Takes the frames out of the lines, in the style that was chosen.

use std::ops::Range;

use anyhow::Result;

use super::layout::FrameSpan;
use super::leftovers::Leftover;
use super::rows::{Row, Rows};
use super::style::{self, Style};
use super::{Expectation, Names};
use crate::life::rules::geometry::Cell;
use crate::marking::life::printout::{PrintedFrame, Snapshot};
use crate::support::screen::{ScreenLine, find_duplicates};

/// A frame, and where it stands.
pub(super) struct FoundFrame {
    pub(super) frame: PrintedFrame,
    pub(super) lines: Range<usize>,
    /// The length in bytes of a prompt that stands before its first row.
    pub(super) prompt: Option<usize>,
    /// If the printout ends inside it, the first cell that may be missing.
    pub(super) end: Option<Cell>,
}

/// The frames of one style, in order. Only the last may be partial.
pub(super) fn take(lines: &[ScreenLine], style: &Style, rows: &Rows) -> Vec<FoundFrame> {
    let cut = style.layout.cut(rows);
    let grid = &style.row.grid;
    let found = |(index, span): (usize, &FrameSpan)| {
        let own: &[Row] = &rows.list[span.rows.clone()];
        let mut frame = PrintedFrame::new(Snapshot::of(style.board(rows, &span.rows)));
        frame.has_unset_cells = style.has_unset_cells(own);
        frame.has_asterisks = style.has_asterisks();
        let prompted = own.first().filter(|row| row.follows_prompt());
        // A trimmed row does not show that it was cut short.
        let cut_row =
            own.last().filter(|row| grid.is_trimmed && index > 0 && lines[row.line].is_unfinished);
        let end = match cut_row {
            Some(row) => {
                let drawn = row.cells.iter().rposition(|&glyph| Some(glyph) != grid.blank_glyph());
                Some(Cell { row: own.len() as i64 - 1, col: drawn.unwrap_or(0) as i64 })
            }
            None => (index == cut.frames.len()).then_some(Cell { row: own.len() as i64, col: 0 }),
        };
        let prompt = prompted.map(|row| style.row.prompt_length(&lines[row.line]));
        FoundFrame { frame, lines: span.lines.clone(), prompt, end }
    };
    cut.spans().enumerate().map(found).collect()
}

/// The lines above each frame, back to the frame before, and then those below the last.
pub(super) fn gaps(frames: &[FoundFrame], line_count: usize) -> Vec<Range<usize>> {
    let starts = [0].into_iter().chain(frames.iter().map(|found| found.lines.end));
    let ends = frames.iter().map(|found| found.lines.start + usize::from(found.prompt.is_some()));
    starts.zip(ends.chain([line_count])).map(|(start, end)| start..end).collect()
}

/// Adds the frames that are drawn in a second style, as when the start is echoed as it was typed.
/// Any picture could pass for those, so each must be borne out by the game.
pub(super) fn add_second_style(
    lines: &[ScreenLine],
    frames: &mut Vec<FoundFrame>,
    first: &Leftover,
    expected: &Expectation<'_>,
) -> Result<()> {
    let mut rest: Vec<ScreenLine> = lines.to_vec();
    for line in frames.iter().flat_map(|found| found.lines.clone()) {
        rest[line] = ScreenLine { text: "(a frame)".into(), ..ScreenLine::default() };
    }
    find_duplicates(&mut rest);
    let above = first.gap.checked_sub(1).map(|above| &frames[above].frame.snapshot);
    let size = frames[0].frame.snapshot.size;
    let start = above.or(expected.start).filter(|start| start.size == size);
    let of_rest = Expectation { start, size, names: Names::default(), ..*expected };
    let Some(choice) = style::choose(&rest, &of_rest)? else { return Ok(()) };
    let style = choice.style;
    if style.size() != size.unwrap_or(style.size()) || style.layout.is_cropped {
        return Ok(());
    }
    // If the first style only echoes the start, the game itself is in the second.
    let echo = &frames[0].frame.snapshot;
    let is_only_an_echo =
        frames.len() == 1 && expected.start.map_or(Ok(true), |start| start.equals(echo))?;
    let mut firsts = std::mem::take(frames).into_iter().peekable();
    for second in take(&rest, &style, &style.row.find(&rest)) {
        frames.extend(std::iter::from_fn(|| {
            firsts.next_if(|it| it.lines.start < second.lines.start)
        }));
        let snapshot = &second.frame.snapshot;
        let above = frames.last().map(|found| &found.frame.snapshot).or(expected.start);
        let below = firsts.peek().map(|found| &found.frame.snapshot);
        let is_set_up = frames.is_empty() && snapshot.population()? == 0;
        let mut is_borne_out = is_set_up || is_only_an_echo && below.is_none();
        if let Some(above) = above {
            let next = expected.referee.play(above, 1)?;
            is_borne_out |= above.equals(snapshot)? || next.equals(snapshot)?;
            is_borne_out |= below.is_none() && next.is_near(snapshot)?;
        }
        if let Some(below) = below {
            is_borne_out |=
                below.equals(snapshot)? || expected.referee.leads_to(snapshot, 1, below)?;
        }
        let is_free =
            frames.last().is_none_or(|it| it.end.is_none() && it.lines.end <= second.lines.start)
                && firsts
                    .peek()
                    .is_none_or(|it| second.end.is_none() && second.lines.end <= it.lines.start);
        if is_borne_out && is_free {
            frames.push(second);
        }
    }
    frames.extend(firsts);
    Ok(())
}
