//! What stands above the cells and tells their size: a stated size, and numbers without a name.

use anyhow::{Error, Result};

use super::entry::{Entry, MOST_FIGURES};
use crate::Size;
use crate::life::formats::read::reader::Reader;
use crate::life::formats::read::stated::{Stated, StatedSize};
use crate::life::rules::geometry::{DEFAULT_SIZE, SIDES};
use crate::support::error::{error, reword};

/// A number without a name: a side, a count of creatures or a count of rounds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Figure {
    pub(super) line: u64,
    pub(super) value: i64,
}

impl Figure {
    /// The note for a figure that is neither a side nor a count of creatures.
    pub(super) fn skipped(self) -> String {
        let Figure { line, value } = self;
        format!("line {line}: `{value}` is skipped; if it is a count of rounds, give -g {value}")
    }
}

#[derive(Clone, Default)]
pub(super) struct Header {
    pub(super) stated: Option<StatedSize>,
    pub(super) figures: Vec<Figure>,
    /// Two figures are a width and then a height.
    pub(super) is_width_first: bool,
}

/// One way to find a size in a header.
#[derive(Clone)]
pub(super) struct Sizing {
    pub(super) size: Size,
    /// The figures that are no part of it.
    pub(super) spare: Vec<Figure>,
}

impl Header {
    pub(super) fn of(stated: &Stated) -> Header {
        Header {
            stated: stated.size(),
            figures: Vec::new(),
            is_width_first: stated.side_order() == Some(true),
        }
    }

    /// Adds the numbers on a line, if a header can have them. Two pairs begin a list.
    pub(super) fn add(&mut self, entry: &Entry) -> bool {
        let has_room = self.figures.len() + entry.numbers.len() <= MOST_FIGURES;
        let is_second_pair = entry.numbers.len() == 2 && self.own_pair().is_some();
        let can_add = entry.may_be_figures() && has_room && !is_second_pair;
        if can_add {
            let line = entry.line.number;
            self.figures.extend(entry.numbers.iter().map(|&value| Figure { line, value }));
        }
        can_add
    }

    pub(super) fn is_empty(&self) -> bool {
        self.stated.is_none() && self.figures.is_empty()
    }

    pub(super) fn line(&self) -> u64 {
        let stated = self.stated.map(|stated| stated.line);
        stated.or(self.figures.first().map(|figure| figure.line)).unwrap_or(0)
    }

    /// Two spare figures that stand side by side, and so could be another size or a position.
    pub(super) fn spare_pair(&self, sizing: &Sizing) -> Option<[Figure; 2]> {
        let is_spare = |pair: &&[Figure]| sizing.spare.windows(2).any(|spare| spare == *pair);
        self.figures.windows(2).find(is_spare)?.try_into().ok()
    }

    /// The index of two figures that have a line to themselves.
    pub(super) fn own_pair(&self) -> Option<usize> {
        let on_line = |line: u64| self.figures.iter().filter(|figure| figure.line == line).count();
        self.figures.iter().position(|figure| on_line(figure.line) == 2)
    }

    /// Its pair, if that could as well be a creature on the board that a list gets without it.
    pub(super) fn possible_creature(&self, reader: &Reader) -> Option<[i64; 2]> {
        let at = self.own_pair()?;
        let [row, col] = [at, at + 1].map(|at| self.figures[at].value);
        let board = reader.asked_size().unwrap_or(DEFAULT_SIZE);
        board.check_place(row, col, 0).is_ok().then_some([row, col])
    }

    /// Each size that it may give, as it is written: the stated one, a single figure, a pair on a
    /// line of its own, or else any two figures side by side.
    pub(super) fn sizings(&self) -> Vec<Sizing> {
        if let Some(stated) = self.stated {
            let is_side = |it: &&Figure| {
                [stated.size.rows, stated.size.cols].map(i64::from).contains(&it.value)
            };
            let spare = self.figures.iter().filter(|it| !is_side(it)).copied().collect();
            return vec![Sizing { size: stated.size, spare }];
        }
        let sides = self.figures.len().clamp(1, 2);
        let sizing = |(at, window): (usize, &[Figure])| {
            let size = size_of(window[0].value, window[sides - 1].value).ok()?;
            let mut spare = self.figures.clone();
            spare.drain(at..at + sides);
            Some(Sizing { size: if self.is_width_first { size.transposed() } else { size }, spare })
        };
        let may_begin =
            |&(at, _): &(usize, &[Figure])| self.own_pair().is_none_or(|pair| pair == at);
        self.figures.windows(sides).enumerate().filter(may_begin).filter_map(sizing).collect()
    }

    /// The sizings that `fits` accepts. Unless the sides are named, the cells decide which is the width.
    pub(super) fn fitting(&self, fits: impl Fn(Size) -> bool) -> Vec<Sizing> {
        let may_turn = self.stated.is_none_or(|stated| !stated.has_named_sides);
        let turned = |sizing: Sizing| {
            let turned = Some(sizing.size.transposed()).filter(|_| may_turn);
            let size =
                [Some(sizing.size), turned].into_iter().flatten().find(|&size| fits(size))?;
            Some(Sizing { size, ..sizing })
        };
        self.sizings().into_iter().filter_map(turned).collect()
    }

    pub(super) fn allows(&self, fits: impl Fn(Size) -> bool) -> bool {
        !self.fitting(fits).is_empty()
    }

    pub(super) fn error(&self, cause: impl std::fmt::Display) -> Error {
        error!(Invalid, "line {}: {cause}", self.line())
    }

    /// The size as a message names it. It is an error if the figures give none within the limit.
    pub(super) fn first_size(&self) -> Result<Size> {
        if let Some(sizing) = self.sizings().first() {
            return Ok(sizing.size);
        }
        let side = |at: usize| {
            self.figures
                .get(self.own_pair().unwrap_or(0) + at)
                .or(self.figures.first())
                .map_or(0, |it| it.value)
        };
        size_of(side(0), side(1)).map_err(|cause| reword!(cause, "line {}: {cause}", self.line()))
    }

    /// Why rows of this size do not go with it.
    pub(super) fn mismatch(&self, rows: usize, cols: usize) -> Error {
        let size = match self.first_size() {
            Ok(size) => size,
            Err(cause) => return cause,
        };
        // Many courses put the number of rounds above the board.
        let is_other = |figure: &&Figure| ![rows, cols].contains(&(figure.value as usize));
        let hint = match self.figures.iter().filter(is_other).collect::<Vec<&Figure>>()[..] {
            [Figure { line, value }] if rows == cols || self.figures.len() == 1 => {
                format!("; line {line} may be a count of rounds, which -g {value} gives instead")
            }
            _ => String::new(),
        };
        self.error(format!(
            "the header says {size} but the rows are {rows}x{cols}; correct or remove the header{hint}"
        ))
    }
}

fn size_of(rows: i64, cols: i64) -> Result<Size> {
    Size::within(rows.unsigned_abs(), cols.unsigned_abs(), SIDES)
}
