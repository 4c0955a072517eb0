//! Accounts for the lines that look like a frame and are in none.

use std::collections::HashSet;
use std::ops::Range;

use anyhow::Result;

use super::family::mark_set;
use super::layout::Cut;
use super::marks::{TextMark, View};
use super::rows::Rows;
use super::style::Style;
use crate::Size;
use crate::support::error::{bail, ensure};
use crate::support::screen::ScreenLine;
use crate::support::text::{counted, quote};

/// The most different symbols, counting the blank, in a line that looks like a row.
const MOST_IN_A_PLAIN_LINE: usize = 6;
/// A shorter line is too short for one of its characters to stand out as a stray one.
const SHORTEST_WITH_A_STRAY: usize = 5;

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
    cut.spans().for_each(|span| is_taken[span.rows.clone()].fill(true));
    for run in &rows.runs {
        let unused: Vec<usize> = run.rows.clone().filter(|&row| !is_taken[row]).collect();
        let is_visible = |row: &&usize| !lines[rows.list[**row].line].is_blank();
        let has_sure_row = unused.iter().any(|&row| rows.list[row].is_sure);
        let is_all_unused = unused.len() == run.rows.len();
        let is_drawn =
            has_sure_row || (is_all_unused && unused.iter().filter(is_visible).count() > 3);
        // A line or two on their own are a ruler or an ornament.
        let is_ornament = run.rows.len() <= 2 && height > 4;
        if !is_drawn || is_ornament {
            continue;
        }
        let run_lines = rows.list[run.rows.start].line..rows.list[run.rows.end - 1].line + 1;
        let is_above_all = cut.frames.first().is_some_and(|first| run.rows.end <= first.rows.start);
        if is_above_all && 2 * unused.len() < height {
            notes.push(format!(
                "{} make no whole frame, and are not checked.",
                place(&lines[run_lines])
            ));
            continue;
        }
        refuse_stray(
            &lines[run_lines.start.saturating_sub(2)..lines.len().min(run_lines.end + 2)],
        )?;
        let number = lines[run_lines.start].number;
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

/// Fails if a line between two frames is as long as a row, and drawn with the same symbols. Then
/// the frames may be chance scraps of a larger picture. A border is no such line, since it repeats.
pub(super) fn check_gaps(lines: &[ScreenLine], gaps: &[Range<usize>]) -> Result<()> {
    let repeats = lines.iter().filter(|line| line.distance_to_duplicate.is_some());
    let repeated: HashSet<&str> = repeats.map(|line| line.text.as_str()).collect();
    for pair in gaps.windows(2) {
        let frame = &lines[pair[0].end.min(pair[1].start)..pair[1].start];
        let is_like_a_row = |text: &str| {
            let mut symbols = text.chars();
            symbols.next().is_some_and(|first| symbols.any(|other| other != first))
                && frame.iter().all(|row| row.text.len() == text.len())
                && text.chars().all(|symbol| frame.iter().any(|row| row.text.contains(symbol)))
        };
        let Some(line) = lines[pair[1].clone()].first() else { continue };
        ensure!(
            repeated.contains(line.text.as_str()) || !is_like_a_row(&line.text),
            Undecided,
            "line {}: {} looks like a row, but is in no frame; give the board with --board, or its --size",
            line.number,
            quote(&line.text)
        );
    }
    Ok(())
}

/// Fails if a block of lines has the shape of a frame but another style, since it may be a round
/// that would go unchecked. Above the first frame, or between most frames, such a block is taken
/// for extra output, such as a table of neighbours, and only gets a note.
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
    let is_between_most = later.len() >= 2 && 2 * later.len() >= between_frames;
    // With only two frames there is just one gap between them,
    // so the blocks must look like counts of neighbours.
    let are_neighbour_counts =
        between_frames == 1 && blocks.iter().all(|&(gap, block)| gap < 2 && has_many_digits(block));
    if let Some(block) = later.first()
        && !is_between_most
        && !are_neighbour_counts
    {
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
            1 => " Nor is 1 block like them.".into(),
            count => format!(" Nor are {count} blocks like them."),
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
    let mut marks: Vec<TextMark> = Vec::new();
    let mut is_plain = |line: &ScreenLine| {
        View::Plain.read_marks(line, &mut marks);
        // Digits count as one symbol, so that a table of neighbours is plain too.
        marks.retain(|mark| !mark.symbol().is_some_and(|symbol| symbol.is_ascii_digit()));
        mark_set(&marks).is_some_and(|set| {
            set.len() <= MOST_IN_A_PLAIN_LINE && set.len() <= 2 + line.text.len() / 3
        })
    };
    let length = |line: &ScreenLine| line.text.chars().count();
    lines.chunk_by(|a, b| length(a) == length(b)).find(|block| {
        // A block may be several frames, with up to two lines of border, or lack one row.
        let fits_height = block.len() % height <= 2 || block.len() + 1 == height;
        fits_height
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
        if length < SHORTEST_WITH_A_STRAY
            || above.chars().count() != length
            || below.chars().count() != length
        {
            continue;
        }
        let marks: Vec<TextMark> =
            above.chars().chain(below.chars()).map(TextMark::Plain).collect();
        let Some(usual) = mark_set(&marks) else { continue };
        // The set always holds the blank.
        // With only one more symbol, the blank must be the other glyph.
        let has_two_glyphs = usual.len() > 2 || (usual.len() == 2 && text.contains(' '));
        if usual.len() > MOST_IN_A_PLAIN_LINE || !has_two_glyphs {
            continue;
        }
        let mut strays = text.chars().filter(|&symbol| !usual.contains(&TextMark::Plain(symbol)));
        let Some(stray) = strays.next() else { continue };
        let further_strays = strays.count();
        if further_strays < length / 4 {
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
