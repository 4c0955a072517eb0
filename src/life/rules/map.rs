//! Reads and writes MAP rules, which give the whole table in base 64.
//!
//! The table lists only the neighbourhoods that its neighbours can form. So its
//! length tells which neighbours are meant.

use std::fmt::{self, Write};

use anyhow::Result;

use super::table::RuleTable;
use super::{Neighbourhood, Neighbours};
use crate::life::rules::geometry::{Cell, Symmetry};
use crate::support::error::bail;
use crate::support::text::quote;

const DIGITS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const BITS_A_DIGIT: usize = 6;

/// The neighbourhoods that a table lists, in its order.
fn entries(neighbours: Neighbours) -> Vec<Neighbourhood> {
    // Golly's QuickLife and HashLife take a hexagon's rows from the bottom: S SE, W C E, NW N.
    const UPSIDE_DOWN: Symmetry = Symmetry { east: Cell::EAST, south: Cell::NORTH_WEST };
    let turn = if neighbours == Neighbours::Hexagonal { UPSIDE_DOWN } else { Symmetry::IDENTITY };
    let possible = Neighbourhood::all().filter(|&cells| cells.within(neighbours.cells()) == cells);
    possible.map(|cells| cells.turned(turn)).collect()
}

/// The neighbours of a table that has these digits, going by their number.
pub(super) fn neighbours_of(digits: &str) -> Option<Neighbours> {
    let length = digits.strip_suffix("==").unwrap_or(digits).len();
    // The table has a bit for each way to fill the neighbours and the centre.
    let digits_for =
        |neighbours: Neighbours| (2_usize << neighbours.count()).div_ceil(BITS_A_DIGIT);
    Neighbours::ALL.into_iter().find(|&neighbours| digits_for(neighbours) == length)
}

/// Reads what follows `MAP`.
pub(super) fn parse(padded: &str) -> Result<(RuleTable, Neighbours)> {
    let mut bits = Vec::new();
    let digits = padded.strip_suffix("==").unwrap_or(padded);
    for digit in digits.chars() {
        let Some(value) = DIGITS.find(digit) else {
            bail!(Invalid, "is malformed: {} is not a digit of base 64", quote(&digit.to_string()));
        };
        bits.extend((0..BITS_A_DIGIT).rev().map(|bit| value >> bit & 1 == 1));
    }
    let Some(neighbours) = neighbours_of(digits) else {
        bail!(Invalid, "is malformed: MAP takes 86, 22 or 6 characters, not {}", digits.len());
    };
    let mut listed = RuleTable::EMPTY;
    for (cells, _) in entries(neighbours).into_iter().zip(bits).filter(|&(_, lives)| lives) {
        listed.add(cells);
    }
    Ok((RuleTable::new(|cells| listed.next(cells.within(neighbours.cells()))), neighbours))
}

/// Writes Golly's canonical form, which has no padding.
pub(super) fn write(
    table: &RuleTable,
    neighbours: Neighbours,
    f: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    f.write_str("MAP")?;
    for group in entries(neighbours).chunks(BITS_A_DIGIT) {
        let bits = group.iter().fold(0, |bits, &cells| 2 * bits + usize::from(table.next(cells)));
        f.write_char(DIGITS.as_bytes()[bits << (BITS_A_DIGIT - group.len())].into())?;
    }
    Ok(())
}
