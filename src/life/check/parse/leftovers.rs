//! Accounts for the lines that look like a frame and are in none.

use std::ops::Range;

use anyhow::Result;

use super::family::mark_set;
use super::layout::Cut;
use super::marks::{Mark, View};
use super::rows::Rows;
use super::screen::ScreenLine;
use super::style::Style;
use crate::Size;
use crate::error::bail;
use crate::text::{counted, quote};

/// Different symbols, the blank among them.
const MOST_IN_A_PLAIN_LINE: usize = 6;

pub(super) const NO_BEGINNING: &str =
    "cannot tell where the frames begin, since their rows are trimmed; print a heading above each";

/// Fails if rows of the printout's own style make no whole frame. Above the first frame a few may
/// be a banner, and get a note.
pub(super) fn check_rows(
    lines: &[ScreenLine],
    style: &Style,
    rows: &Rows,
    cut: &Cut,
    notes: &mut Vec<String>,
) -> Result<()> {
    let size = style.size();
    let height = size.rows as usize;
    let mut is_taken = vec![false; rows.list.len()];
    cut.pieces().for_each(|piece| is_taken[piece.rows.clone()].fill(true));
    for run in &rows.runs {
        let left: Vec<usize> = run.rows.clone().filter(|&row| !is_taken[row]).collect();
        let is_visible = |row: &&usize| !lines[rows.list[**row].line].is_blank();
        let is_drawn = left.iter().any(|&row| rows.list[row].is_sure)
            || left.len() == run.rows.len() && left.iter().filter(is_visible).count() > 3;
        // A line or two on their own are a ruler or an ornament.
        if !is_drawn || run.rows.len() <= 2 && height > 4 {
            continue;
        }
        let span = rows.list[run.rows.start].line..rows.list[run.rows.end - 1].line + 1;
        let is_above_all = cut.frames.first().is_some_and(|first| run.rows.end <= first.rows.start);
        if is_above_all && 2 * left.len() < height {
            notes
                .push(format!("{} make no whole frame, and are not checked.", place(&lines[span])));
            continue;
        }
        refuse_stray(&lines[span.start.saturating_sub(2)..lines.len().min(span.end + 2)])?;
        let number = lines[span.start].number;
        if style.grid.is_trimmed && run.rows.len() >= 2 * height {
            bail!(Undecided, "line {number}: {NO_BEGINNING}");
        }
        bail!(
            Undecided,
            "line {number}: this frame has {}, but the board is {size}",
            counted(run.rows.len(), "row")
        );
    }
    Ok(())
}

/// Fails if something of a frame's shape, in another style, stands where a frame could. Above the
/// first frame, or between most, it is the program's own affair and gets a note.
pub(super) fn check_blocks(
    lines: &[ScreenLine],
    gaps: &[Range<usize>],
    size: Size,
    notes: &mut Vec<String>,
) -> Result<()> {
    let blocks: Vec<(usize, &[ScreenLine])> = (gaps.iter().enumerate())
        .filter_map(|(index, gap)| Some((index, block_in(&lines[gap.clone()], size)?)))
        .collect();
    let later: Vec<&[ScreenLine]> =
        blocks.iter().filter(|&&(gap, _)| gap > 0).map(|&(_, block)| block).collect();
    let between_frames = gaps.len().saturating_sub(2);
    let is_habit = later.len() >= 2 && 2 * later.len() >= between_frames
        || between_frames == 1
            && blocks.iter().all(|&(gap, block)| gap < 2 && has_many_digits(block));
    if let Some(block) = later.first().filter(|_| !is_habit) {
        bail!(
            Undecided,
            "line {}: {} begins what looks like a frame, but it is not drawn as the others are",
            block[0].number,
            quote(&block[0].text)
        );
    }
    if let Some((_, block)) = blocks.first() {
        let others = match blocks.len() - 1 {
            0 => String::new(),
            count => format!(
                " Nor {} like them.",
                if count == 1 { "is 1 block".into() } else { format!("are {count} blocks") }
            ),
        };
        notes.push(format!(
            "{} look like a frame in another style, and are not checked.{others}",
            place(block)
        ));
    }
    Ok(())
}

/// The first lines of one length and few symbols that are about as many as a frame has rows.
fn block_in(lines: &[ScreenLine], size: Size) -> Option<&[ScreenLine]> {
    let height = size.rows as usize;
    let mut marks: Vec<Mark> = Vec::new();
    let mut is_plain = |line: &ScreenLine| {
        View::Plain.cut(line, &mut marks);
        // Digits count as one symbol, so that a table of neighbours is plain too.
        marks.retain(|mark| !mark.symbol().is_some_and(|symbol| symbol.is_ascii_digit()));
        mark_set(&marks).is_some_and(|set| {
            set.len() <= MOST_IN_A_PLAIN_LINE && set.len() <= 2 + line.text.len() / 3
        })
    };
    let length = |line: &ScreenLine| line.text.chars().count();
    lines.chunk_by(|a, b| length(a) == length(b)).find(|block| {
        (block.len() % height <= 2 || block.len() + 1 == height)
            && block.len() >= height.saturating_sub(1).max(3)
            && length(&block[0]) >= size.cols as usize
            && !block.iter().all(ScreenLine::is_blank)
            && block.iter().all(&mut is_plain)
    })
}

/// Whether a block could be the counts of neighbours.
fn has_many_digits(block: &[ScreenLine]) -> bool {
    ('0'..='8').filter(|&digit| block.iter().any(|line| line.text.contains(digit))).count() > 2
}

fn place(lines: &[ScreenLine]) -> String {
    format!("Lines {} to {}", lines[0].number, lines[lines.len() - 1].number)
}

/// Fails if a line is like its neighbours but for one character, which kept it from being a row.
pub(super) fn refuse_stray(lines: &[ScreenLine]) -> Result<()> {
    for three in lines.windows(3) {
        let [above, text, below] = [0, 1, 2].map(|at| three[at].text.as_str());
        let length = text.chars().count();
        if length < 5 || above.chars().count() != length || below.chars().count() != length {
            continue;
        }
        let marks: Vec<Mark> = above.chars().chain(below.chars()).map(Mark::Plain).collect();
        let Some(usual) = mark_set(&marks).filter(|set| {
            set.len() <= MOST_IN_A_PLAIN_LINE && (set.len() > 2 || text.contains(' '))
        }) else {
            continue;
        };
        let mut strays = text.chars().filter(|&symbol| !usual.contains(&Mark::Plain(symbol)));
        if let Some(stray) =
            strays.next().filter(|_| usual.len() > 1 && strays.count() < length / 4)
        {
            bail!(
                Undecided,
                "line {}: found {} in the row {}, and it is no cell",
                three[1].number,
                quote(&stray.to_string()),
                quote(text)
            );
        }
    }
    Ok(())
}
