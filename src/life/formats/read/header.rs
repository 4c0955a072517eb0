//! The size and the other numbers that stand above a board.

use anyhow::{Error, Result};

use crate::Size;
use crate::life::rules::geometry::SIDES;
use crate::support::error::{error, reword};

/// Rows, columns, rounds, a count and one more.
pub(super) const MOST_FIGURES: usize = 5;

pub(super) const SINGLE_NUMBERS: &str = "found a list of single numbers but no board; a row has only 0 and 1, and a creature is ROW COL";

/// A number without a name: a side, a count of creatures or a count of rounds.
#[derive(Clone, Copy)]
pub(super) struct Figure {
    pub(super) line: u64,
    pub(super) value: i64,
}

#[derive(Clone, Default)]
pub(super) struct Header {
    /// A line that says `size` or `ROWSxCOLS`, with its number.
    pub(super) explicit: Option<(u64, Size)>,
    pub(super) figures: Vec<Figure>,
    /// The figures are those of `int cells[5][2]`, which say nothing about coordinates.
    pub(super) is_declaration: bool,
    /// A heading such as `x,y` stood above.
    pub(super) is_column_first: bool,
}

impl Header {
    pub(super) fn is_empty(&self) -> bool {
        self.explicit.is_none() && self.figures.is_empty()
    }

    pub(super) fn push(&mut self, line: u64, values: &[i64]) {
        self.figures.extend(values.iter().map(|&value| Figure { line, value }));
    }

    fn line(&self) -> u64 {
        let explicit = self.explicit.map(|(line, _)| line);
        explicit.or(self.figures.first().map(|figure| figure.line)).unwrap_or(0)
    }

    /// The number of its last line, or 0.
    pub(super) fn last_line(&self) -> u64 {
        self.line().max(self.figures.last().map_or(0, |figure| figure.line))
    }

    /// Where among the figures the size may begin. Two that have a line to themselves come first.
    fn starts(&self) -> Vec<usize> {
        let mut starts: Vec<usize> = (0..self.figures.len().saturating_sub(1)).collect();
        starts.sort_by_key(|&at| self.figures[at].line != self.figures[at + 1].line);
        starts
    }

    /// The sides that may be the size, as written.
    fn sides(&self) -> Vec<[i64; 2]> {
        match (self.explicit, &self.figures[..]) {
            (Some((_, size)), _) => vec![[size.rows.into(), size.cols.into()]],
            (None, [side]) => vec![[side.value; 2]],
            (None, figures) => {
                self.starts().iter().map(|&at| [figures[at].value, figures[at + 1].value]).collect()
            }
        }
    }

    /// The sizes that it may give, best first. The rows that follow decide.
    pub(super) fn sizes(&self) -> Vec<Size> {
        let is_swapped = self.is_column_first && self.explicit.is_none();
        let sizes = self.sides().into_iter().filter_map(|sides| size_of(sides).ok());
        let sizes = sizes.map(|size| if is_swapped { size.transposed() } else { size });
        sizes.flat_map(|size| [size, size.transposed()]).collect()
    }

    /// Refuses a header that gives no size within the limit.
    pub(super) fn check(&self) -> Result<()> {
        match self.sides().first().map(|&sides| size_of(sides)) {
            Some(Err(cause)) if self.sizes().is_empty() => {
                Err(reword!(cause, "line {}: {cause}", self.line()))
            }
            _ => Ok(()),
        }
    }

    /// The first size that has rows of this width.
    pub(super) fn size_for(&self, width: usize) -> Option<Size> {
        self.sizes().into_iter().find(|size| size.cols as usize == width)
    }

    /// The tallest size that has rows of this width. Until that many have come, more may follow.
    pub(super) fn tallest_for(&self, width: usize) -> Option<Size> {
        self.sizes()
            .into_iter()
            .filter(|size| size.cols as usize == width)
            .max_by_key(|size| size.rows)
    }

    /// Whether it gives this number as a side.
    pub(super) fn names(&self, width: usize) -> bool {
        self.size_for(width).is_some()
    }

    /// The figures that are no part of this size.
    pub(super) fn spare_figures(&self, size: Size) -> Vec<Figure> {
        let is_size = |&sides: &[i64; 2]| {
            size_of(sides).is_ok_and(|given| given == size || given == size.transposed())
        };
        let mut spare = self.figures.clone();
        if let (None, Some(at)) = (self.explicit, self.sides().iter().position(is_size)) {
            let at = self.starts().get(at).copied().unwrap_or(0);
            spare.drain(at..spare.len().min(at + 2));
        }
        spare
    }

    pub(super) fn error(&self, cause: impl std::fmt::Display) -> Error {
        error!(Invalid, "line {}: {cause}", self.line())
    }

    /// Why a board of this size is complete.
    pub(super) fn reason_for(&self, size: Size) -> String {
        let is_on_two_lines =
            matches!(self.figures[..], [first, second] if first.line != second.line);
        let hint = if is_on_two_lines { self.rounds_hint(size.cols as usize) } else { None };
        format!("the header on line {} says {size}{}", self.line(), hint.unwrap_or_default())
    }

    pub(super) fn mismatch(&self, rows: usize, cols: usize) -> Error {
        let [first, second] = self.sides().first().copied().unwrap_or_default();
        let hint = self.rounds_hint(cols).filter(|_| rows == cols || self.figures.len() == 1);
        self.error(format!(
            "the header says {first}x{second} but the rows are {rows}x{cols}; correct or remove the header{}",
            hint.unwrap_or_default()
        ))
    }

    /// Many courses put the number of rounds above a square board.
    fn rounds_hint(&self, side: usize) -> Option<String> {
        let mut others = self.figures.iter().filter(|figure| figure.value != side as i64);
        let (Figure { line, value }, None, None) = (others.next()?, others.next(), self.explicit)
        else {
            return None;
        };
        Some(format!("; line {line} may be a count of rounds, which -g {value} gives instead"))
    }
}

fn size_of([rows, cols]: [i64; 2]) -> Result<Size> {
    match (u64::try_from(rows), u64::try_from(cols)) {
        (Ok(rows), Ok(cols)) => Size::within(rows, cols, SIDES),
        _ => Err(error!(Invalid, "the size {rows}x{cols} is negative")),
    }
}

impl Figure {
    /// The note for a figure that is neither a side nor a count of creatures.
    pub(super) fn skipped(self) -> String {
        let Figure { line, value } = self;
        format!("line {line}: `{value}` is skipped; if it is a count of rounds, give -g {value}")
    }
}
