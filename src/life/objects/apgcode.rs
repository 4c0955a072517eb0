//! Writes the code by which Catagolue knows an object, such as `xq4_153` for the glider.
//!
//! `read/forms/apgcode.rs` describes the digits, and reads them.

use super::Shape;
use crate::life::rules::geometry::Symmetry;

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";
const STRIP_HEIGHT: usize = 5;
/// Catagolue writes no cells for an object with a larger box, counting a border of one cell.
const LARGEST_BOX: u128 = 40_000;
/// Nor does it write more digits than this.
const MOST_DIGITS: usize = 1280;
/// A `y` and a digit stand for this many empty columns, plus the digit's value.
const SHORTEST_Y_RUN: usize = 4;
/// So `yz` stands for this many.
const LONGEST_Y_RUN: usize = SHORTEST_Y_RUN + DIGITS.len() - 1;

/// The code of an object, given one shape for each round of its period, and the symmetries of its rule.
pub(crate) fn of(
    phases: impl IntoIterator<Item = Shape>,
    is_moving: bool,
    symmetries: &[Symmetry],
) -> String {
    let mut period = 0_u64;
    let mut population = 0;
    let mut best = None;
    for phase in phases {
        period += 1;
        population = phase.population();
        best = shortest(best.into_iter().chain(digits(&phase, symmetries)));
    }
    let kind = match (period, is_moving) {
        (_, true) => format!("q{period}"),
        (1, false) => format!("s{population}"),
        (_, false) => format!("p{period}"),
    };
    best.map_or_else(|| format!("ov_{kind}"), |digits| format!("x{kind}_{digits}"))
}

/// The digits of a shape in the best of its orientations, unless it is oversized.
pub(super) fn digits(shape: &Shape, symmetries: &[Symmetry]) -> Option<String> {
    if shape.cells().len() > MOST_DIGITS * STRIP_HEIGHT {
        return None;
    }
    let fits = |shape: &Shape| {
        let bounds = shape.bounding_box();
        (u128::from(bounds.rows()) + 2) * (u128::from(bounds.cols()) + 2) <= LARGEST_BOX
    };
    let orientations = symmetries.iter().map(|&symmetry| shape.turned(symmetry));
    let codes = orientations.filter(fits).map(|shape| encode(&shape));
    shortest(codes).filter(|digits| digits.len() <= MOST_DIGITS)
}

/// The shortest, and of those the first in ASCII order.
fn shortest(candidates: impl Iterator<Item = String>) -> Option<String> {
    candidates.min_by(|a, b| (a.len(), a).cmp(&(b.len(), b)))
}

/// The digits of a shape whose box has its corner at the origin.
fn encode(shape: &Shape) -> String {
    let mut strips: Vec<Vec<u8>> = Vec::new();
    for (row, col) in shape.cells().iter().map(|cell| (cell.row as usize, cell.col as usize)) {
        strips.resize(strips.len().max(row / STRIP_HEIGHT + 1), Vec::new());
        let strip = &mut strips[row / STRIP_HEIGHT];
        strip.resize(strip.len().max(col + 1), 0);
        strip[col] |= 1 << (row % STRIP_HEIGHT);
    }
    let strips: Vec<String> = strips.iter().map(|strip| encode_strip(strip)).collect();
    if strips.is_empty() { "0".into() } else { strips.join("z") }
}

fn encode_strip(columns: &[u8]) -> String {
    let mut text = String::new();
    let mut zeros = 0;
    for &column in columns {
        if column == 0 {
            zeros += 1;
            continue;
        }
        while zeros > LONGEST_Y_RUN {
            text += "yz";
            zeros -= LONGEST_Y_RUN;
        }
        match std::mem::take(&mut zeros) {
            0 => {}
            1 => text.push('0'),
            2 => text.push('w'),
            3 => text.push('x'),
            more => text.extend(['y', DIGITS[more - SHORTEST_Y_RUN].into()]),
        }
        text.push(DIGITS[usize::from(column)].into());
    }
    text
}
