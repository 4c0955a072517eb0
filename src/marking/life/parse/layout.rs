//! The ways to cut runs of rows into frames.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use super::rows::{RowRun, Rows};
use crate::life::rules::geometry::DEFAULT_SIZE;

/// The most lines above or below a frame that only look like rows, as a border may.
const DEEPEST_MARGIN: usize = 3;
/// The most empty lines with which a program may scroll its last frame away.
const DEEPEST_SCROLL: usize = 120;
/// The tallest frame that is looked for where nothing stands between frames.
const TALLEST_GUESS: usize = 200;
/// The most layouts that are tried for one height.
const MOST_LAYOUTS: usize = 48;
/// In guessing the height, each row is one vote for the length of its run.
/// A sure row gets this many more.
const SURE_ROW_VOTES: usize = 10;

/// Where the frames lie in the runs of rows.
#[derive(Clone, Copy)]
pub(super) struct FrameLayout {
    pub(super) height: usize,
    /// Lines to skip at the top of a run.
    above: usize,
    /// The same for the first run, which may follow a greeting.
    first_above: usize,
    /// Lines between two frames of one run. `None` if a run holds only one.
    between: Option<usize>,
    /// Empty rows at the bottom of a frame are left out.
    pub(super) is_cropped: bool,
}

/// The rows of one frame, and the lines that they stand on.
#[derive(PartialEq, Eq)]
pub(super) struct FrameSpan {
    pub(super) rows: Range<usize>,
    pub(super) lines: Range<usize>,
}

impl FrameSpan {
    fn new(all: &Rows, run: &RowRun, rows: Range<usize>) -> FrameSpan {
        let lines = match &all.list[rows.clone()] {
            [] => run.first_line..run.first_line,
            list => list[0].line..list[list.len() - 1].line + 1,
        };
        FrameSpan { rows, lines }
    }
}

/// The frames that one layout makes of the runs.
#[derive(Default, PartialEq, Eq)]
pub(super) struct Cut {
    pub(super) frames: Vec<FrameSpan>,
    /// The top of a frame inside which the printout ends.
    pub(super) partial: Option<FrameSpan>,
}

impl Cut {
    pub(super) fn spans(&self) -> impl Iterator<Item = &FrameSpan> {
        self.frames.iter().chain(&self.partial)
    }

    /// How many sure rows are in no frame.
    pub(super) fn sure_rows_left_out(&self, rows: &Rows) -> usize {
        let taken: usize = self.spans().map(|span| rows.count_sure(&span.rows)).sum();
        rows.count_sure(&(0..rows.list.len())) - taken
    }
}

/// The heights that frames may have, likeliest first.
pub(super) struct Heights {
    /// The heights to try if each run is one frame.
    pub(super) whole: Vec<usize>,
    /// The heights to try if one long run holds all the frames, with nothing between them.
    pub(super) split: Vec<usize>,
}

impl Heights {
    pub(super) fn guess(rows: &Rows, cols: usize, is_trimmed: bool) -> Heights {
        let mut votes: BTreeMap<usize, usize> = BTreeMap::new();
        for run in &rows.runs {
            *votes.entry(run.rows.len()).or_default() +=
                SURE_ROW_VOTES * rows.count_sure(&run.rows) + run.rows.len();
        }
        let length =
            votes.into_iter().max_by_key(|&(_, count)| count).map_or(0, |(length, _)| length);
        let mut whole: Vec<usize> =
            (length.saturating_sub(DEEPEST_MARGIN).max(2)..=length).rev().collect();
        if is_trimmed {
            whole.insert(0, DEFAULT_SIZE.rows as usize);
        }
        let mut split: Vec<usize> = Vec::new();
        let long_runs = rows.runs.iter().filter(|run| 2 * run.rows.len() >= length).count();
        if long_runs == 1 {
            split.extend(2..=TALLEST_GUESS.min(length.div_ceil(2)));
            // A square frame is likeliest, then a height that divides the run, then a tall one.
            split.sort_by_key(|&height| (height != cols, length % height != 0, Reverse(height)));
            if cols > TALLEST_GUESS {
                split.insert(0, cols);
            }
        }
        Heights { whole, split }
    }
}

impl FrameLayout {
    /// The different cuts into frames of a height that leave the fewest sure rows out.
    pub(super) fn all(rows: &Rows, height: usize, is_trimmed: bool) -> Vec<(FrameLayout, Cut)> {
        let mut layouts = FrameLayout::fitting(rows, height, is_trimmed, false);
        if is_trimmed && layouts.first().is_none_or(|(_, cut)| cut.sure_rows_left_out(rows) > 0) {
            layouts.extend(FrameLayout::fitting(rows, height, is_trimmed, true));
        }
        layouts
    }

    fn fitting(
        rows: &Rows,
        height: usize,
        is_trimmed: bool,
        is_cropped: bool,
    ) -> Vec<(FrameLayout, Cut)> {
        let longest = rows.runs.iter().map(|run| run.rows.len()).max().unwrap_or(0);
        let spare = if is_cropped { DEEPEST_MARGIN } else { longest.saturating_sub(height) };
        let drawn_runs = rows.runs.iter().filter(|run| rows.count_sure(&run.rows) > 0).count();
        let deepest = if is_trimmed && drawn_runs == 1 { DEEPEST_SCROLL } else { DEEPEST_MARGIN };
        let mut gaps_to_try: Vec<Option<usize>> = Vec::new();
        if longest > height {
            gaps_to_try.extend((0..=deepest.min(spare)).map(Some));
        }
        if drawn_runs > 1 || gaps_to_try.is_empty() {
            gaps_to_try.push(None);
        }
        // A cropped frame has no fixed height,
        // so an empty line under its heading is first tried as a gap.
        let skips_to_try = if is_cropped { [1, 0, 2, 3] } else { [0, 1, 2, 3] };
        let mut fewest_left_out = usize::MAX;
        let mut fitting: Vec<(FrameLayout, Cut)> = Vec::new();
        for between in gaps_to_try {
            let is_possible = |&above: &usize| above <= spare && (drawn_runs > 1 || above == 0);
            for above in skips_to_try.into_iter().filter(is_possible) {
                let mut seen = HashSet::new();
                let first_skips_to_try =
                    [above].into_iter().chain(0..=DEEPEST_MARGIN + 1).chain(between);
                for first_above in
                    first_skips_to_try.filter(|&lines| lines <= spare && seen.insert(lines))
                {
                    let layout = FrameLayout { height, above, first_above, between, is_cropped };
                    let cut = layout.cut(rows);
                    let left_out = cut.sure_rows_left_out(rows);
                    if cut.frames.is_empty() || left_out > fewest_left_out {
                        continue;
                    }
                    if left_out < fewest_left_out {
                        fewest_left_out = left_out;
                        fitting.clear();
                    }
                    if fitting.len() < MOST_LAYOUTS
                        && fitting.iter().all(|(_, other)| *other != cut)
                    {
                        fitting.push((layout, cut));
                    }
                }
            }
        }
        fitting
    }

    pub(super) fn cut(self, rows: &Rows) -> Cut {
        let mut cut = Cut::default();
        for run in &rows.runs {
            let above = if cut.frames.is_empty() { self.first_above } else { self.above };
            let end = run.rows.end;
            let first = end.min(run.rows.start + above);
            let mut top = first;
            while top + self.height <= end {
                cut.frames.push(FrameSpan::new(rows, run, top..top + self.height));
                top = self.between.map_or(end, |between| end.min(top + self.height + between));
            }
            let is_drawn = rows.count_sure(&(top..end)) > 0;
            if self.is_cropped && top == first && (is_drawn || !run.is_at_end) {
                cut.frames.push(FrameSpan::new(rows, run, top..end));
            } else if run.is_at_end
                && !cut.frames.is_empty()
                && (is_drawn || end - top > DEEPEST_MARGIN)
            {
                cut.partial = Some(FrameSpan::new(rows, run, top..end));
            }
        }
        cut
    }
}
