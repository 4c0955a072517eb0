//! The size of a board.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use anyhow::{Error, Result};

use crate::support::error::{bail, ensure};
use crate::support::text::{integer, quote};

const TIMES: [char; 3] = ['x', 'X', '×'];

/// Rows and columns, written `N` or `ROWSxCOLS`.
///
/// ```
/// use life_and_spider::Size;
/// assert_eq!("15x40".parse::<Size>()?, Size { rows: 15, cols: 40 });
/// assert_eq!("30".parse::<Size>()?, Size::square(30));
/// # anyhow::Ok(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    /// The height.
    pub rows: u32,
    /// The width.
    pub cols: u32,
}

impl Size {
    /// A size with equal sides.
    pub const fn square(side: u32) -> Size {
        Size { rows: side, cols: side }
    }

    /// The size with these sides, if both lie in `sides`.
    pub(crate) fn within(rows: u64, cols: u64, sides: RangeInclusive<u32>) -> Result<Size> {
        let least = u64::from(*sides.start());
        let most = u64::from(*sides.end());
        ensure!(
            rows.min(cols) >= least && rows.max(cols) <= most,
            Limit,
            "the size {rows}x{cols} is outside the limit; each side must be from {least} to {most}"
        );
        Ok(Size { rows: rows as u32, cols: cols as u32 })
    }

    /// The size in words such as `30`, `12 30`, `12x30` or `12 x 30`, or `None` if they are not one.
    pub(crate) fn from_words(words: &[&str], sides: RangeInclusive<u32>) -> Option<Result<Size>> {
        let (rows, cols) = match *words {
            [word] => word.split_once(TIMES).unwrap_or((word, word)),
            [rows, cols] | [rows, "x" | "X" | "×" | "by", cols] => (rows, cols),
            _ => return None,
        };
        let is_number = |word: &str| {
            word.trim_start_matches('-').parse::<f64>().is_ok()
                && !word.contains(char::is_alphabetic)
        };
        let parse = || Size::within(integer(rows, "the size")?, integer(cols, "the size")?, sides);
        (is_number(rows) && is_number(cols)).then(parse)
    }

    pub(crate) fn check(self, sides: RangeInclusive<u32>) -> Result<Size> {
        Size::within(self.rows.into(), self.cols.into(), sides)
    }

    pub(crate) fn transposed(self) -> Size {
        Size { rows: self.cols, cols: self.rows }
    }

    pub(crate) fn area(self) -> u64 {
        u64::from(self.rows) * u64::from(self.cols)
    }

    /// Explains which coordinate is off the board, if one is. Rows and columns count from `origin`.
    pub(crate) fn check_place(self, row: i64, col: i64, origin: i64) -> Result<()> {
        for (axis, at, side) in [("row", row, self.rows), ("column", col, self.cols)] {
            let last = i64::from(side) - 1 + origin;
            ensure!(
                (origin..=last).contains(&at),
                Invalid,
                "{axis} {at} is off the {self} board, whose {axis}s are {origin} to {last}"
            );
        }
        Ok(())
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Size> {
        let (rows, cols) = text.split_once(TIMES).unwrap_or((text, text));
        let side = |side: &str| -> Result<u32> {
            let side = side.trim();
            if side.is_empty() || !side.bytes().all(|byte| byte.is_ascii_digit()) {
                bail!(
                    Invalid,
                    "{} is not a size; write N or ROWSxCOLS, such as 30 or 15x40",
                    quote(text)
                );
            }
            side.parse().or_else(|_| bail!(Limit, "the size {} is far past the limit", quote(text)))
        };
        Ok(Size { rows: side(rows)?, cols: side(cols)? })
    }
}
