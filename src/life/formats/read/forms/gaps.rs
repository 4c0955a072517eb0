//! The lines between a grid's rows, which may separate two boards.

use crate::life::formats::read::classify::{Classified, LineClass};
use crate::life::formats::read::source::LineSource;

#[derive(Default)]
pub(super) struct Gaps {
    rows: usize,
    /// The gaps that a row has followed.
    count: usize,
    /// The gap since the last row.
    open: Option<Gap>,
    first: Option<Gap>,
}

#[derive(Clone, Copy)]
struct Gap {
    rows_above: usize,
    is_all_comments: bool,
    line_below: u64,
}

impl Gaps {
    pub(super) fn add_gap(&mut self, classified: &Classified) {
        if self.rows > 0 && !matches!(classified.class, LineClass::Settings(_)) {
            let gap = self.open.get_or_insert(Gap {
                rows_above: self.rows,
                is_all_comments: true,
                line_below: 0,
            });
            gap.is_all_comments &= matches!(classified.class, LineClass::Comment);
        }
    }

    pub(super) fn add_row(&mut self, line: u64) {
        if let Some(gap) = self.open.take() {
            self.count += 1;
            self.first.get_or_insert(Gap { line_below: line, ..gap });
        }
        self.rows += 1;
    }

    pub(super) fn is_double_spaced(&self) -> bool {
        self.count > 0 && self.count + 1 == self.rows
    }

    /// For a grid whose size no header confirms.
    pub(super) fn note_second_board(&self, source: &mut LineSource<'_, '_>) {
        let Some(gap) = self.first.filter(|_| !self.is_double_spaced()) else { return };
        let separates_equal_boards = gap.rows_above > 1 && self.rows.is_multiple_of(gap.rows_above);
        if separates_equal_boards || !gap.is_all_comments {
            source.note_on(
                gap.line_below,
                "there seems to be a second board here, below a gap; \
                 all rows are read as one board, and the gap is no row",
            );
        }
    }
}
