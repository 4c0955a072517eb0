//! The ways to cut runs of rows into frames.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use super::rows::{Rows, Run};
use crate::life::geometry::DEFAULT_SIZE;

/// Lines above or below a frame that look like rows and are none.
const DEEPEST_MARGIN: usize = 3;
/// Empty lines with which a program scrolls its last frame away.
const DEEPEST_SCROLL: usize = 120;
/// The tallest frame that is looked for where nothing stands between frames.
const TALLEST_GUESS: usize = 200;
const MOST_LAYOUTS: usize = 48;

#[derive(Clone, Copy)]
pub(super) struct Layout {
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
pub(super) struct Piece {
    pub(super) rows: Range<usize>,
    pub(super) lines: Range<usize>,
}

impl Piece {
    fn new(all: &Rows, run: &Run, rows: Range<usize>) -> Piece {
        let lines = match &all.list[rows.clone()] {
            [] => run.first_line..run.first_line,
            list => list[0].line..list[list.len() - 1].line + 1,
        };
        Piece { rows, lines }
    }
}

#[derive(Default, PartialEq, Eq)]
pub(super) struct Cut {
    pub(super) frames: Vec<Piece>,
    /// The top of a frame inside which the printout ends.
    pub(super) stump: Option<Piece>,
}

impl Cut {
    pub(super) fn pieces(&self) -> impl Iterator<Item = &Piece> {
        self.frames.iter().chain(&self.stump)
    }

    /// How many sure rows are in no frame.
    pub(super) fn strays(&self, rows: &Rows) -> usize {
        let taken: usize = self.pieces().map(|piece| rows.sure(&piece.rows)).sum();
        rows.sure(&(0..rows.list.len())) - taken
    }
}

/// The heights that frames may have, likeliest first.
pub(super) struct Heights {
    /// For a frame in each run.
    pub(super) whole: Vec<usize>,
    /// For frames with nothing between them.
    pub(super) split: Vec<usize>,
}

impl Heights {
    pub(super) fn guess(rows: &Rows, cols: usize, is_trimmed: bool) -> Heights {
        let mut weights: BTreeMap<usize, usize> = BTreeMap::new();
        for run in &rows.runs {
            *weights.entry(run.rows.len()).or_default() +=
                10 * rows.sure(&run.rows) + run.rows.len();
        }
        let length =
            weights.into_iter().max_by_key(|&(_, weight)| weight).map_or(0, |(length, _)| length);
        let mut whole: Vec<usize> =
            (length.saturating_sub(DEEPEST_MARGIN).max(2)..=length).rev().collect();
        if is_trimmed {
            whole.insert(0, DEFAULT_SIZE.rows as usize);
        }
        let mut split: Vec<usize> = Vec::new();
        if rows.runs.iter().filter(|run| 2 * run.rows.len() >= length).count() == 1 {
            split.extend(2..=TALLEST_GUESS.min(length.div_ceil(2)));
            split.sort_by_key(|&height| (height != cols, length % height != 0, Reverse(height)));
            if cols > TALLEST_GUESS {
                split.insert(0, cols);
            }
        }
        Heights { whole, split }
    }
}

impl Layout {
    /// The different cuts into frames of a height that leave the fewest sure rows out.
    pub(super) fn all(rows: &Rows, height: usize, is_trimmed: bool) -> Vec<(Layout, Cut)> {
        let mut layouts = Layout::fitting(rows, height, is_trimmed, false);
        if is_trimmed && layouts.first().is_none_or(|(_, cut)| cut.strays(rows) > 0) {
            layouts.extend(Layout::fitting(rows, height, is_trimmed, true));
        }
        layouts
    }

    fn fitting(
        rows: &Rows,
        height: usize,
        is_trimmed: bool,
        is_cropped: bool,
    ) -> Vec<(Layout, Cut)> {
        let longest = rows.runs.iter().map(|run| run.rows.len()).max().unwrap_or(0);
        let spare = if is_cropped { DEEPEST_MARGIN } else { longest.saturating_sub(height) };
        let drawn_runs = rows.runs.iter().filter(|run| rows.sure(&run.rows) > 0).count();
        let deepest = if is_trimmed && drawn_runs == 1 { DEEPEST_SCROLL } else { DEEPEST_MARGIN };
        let mut betweens: Vec<Option<usize>> = Vec::new();
        if longest > height {
            betweens.extend((0..=deepest.min(spare)).map(Some));
        }
        if drawn_runs > 1 || betweens.is_empty() {
            betweens.push(None);
        }
        // Where the height does not tell, an empty line under a heading is a gap.
        let aboves = if is_cropped { [1, 0, 2, 3] } else { [0, 1, 2, 3] };
        let mut fewest = usize::MAX;
        let mut fitting: Vec<(Layout, Cut)> = Vec::new();
        for between in betweens {
            for &above in
                aboves.iter().filter(|&&above| above <= spare && (drawn_runs > 1 || above == 0))
            {
                let mut seen = HashSet::new();
                let first_aboves = [above].into_iter().chain(0..=DEEPEST_MARGIN + 1).chain(between);
                for first_above in
                    first_aboves.filter(|&lines| lines <= spare && seen.insert(lines))
                {
                    let layout = Layout { height, above, first_above, between, is_cropped };
                    let cut = layout.cut(rows);
                    let strays = cut.strays(rows);
                    if cut.frames.is_empty() || strays > fewest {
                        continue;
                    }
                    if strays < fewest {
                        fewest = strays;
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
                cut.frames.push(Piece::new(rows, run, top..top + self.height));
                top = self.between.map_or(end, |between| end.min(top + self.height + between));
            }
            let is_drawn = rows.sure(&(top..end)) > 0;
            if self.is_cropped && top == first && (is_drawn || !run.is_at_end) {
                cut.frames.push(Piece::new(rows, run, top..end));
            } else if run.is_at_end
                && !cut.frames.is_empty()
                && (is_drawn || end - top > DEEPEST_MARGIN)
            {
                cut.stump = Some(Piece::new(rows, run, top..end));
            }
        }
        cut
    }
}
