//! How good each square is for the ants to come.

use super::worth::{discount, discounted};
use crate::spider::heuristic::earliest_catch;
use crate::spider::play::field::Field;
use crate::spider::play::waiting::WaitingPlace;
use crate::spider::rules::square::Square;

/// To save time on a longer side, only this many squares are worked out. The rest are interpolated.
const MOST_SAMPLES: u32 = 32;

/// For each square, the mean worth of the earliest catch of a new ant from it: from 0 to 1.
pub(crate) struct PositionValues {
    rows: Samples,
    cols: Samples,
    /// The values of the sampled squares, in reading order.
    sampled: Vec<f32>,
}

impl PositionValues {
    pub(crate) fn new(field: &Field, waiting: &WaitingPlace) -> PositionValues {
        let discount = discount(field);
        let total: u32 = waiting.possible_ants.iter().map(|(_, weight)| weight).sum();
        let value = |square: Square| {
            let worths = waiting.possible_ants.iter().filter_map(|(course, weight)| {
                let turn = earliest_catch(&field.rules.moves, square, 0, course)?;
                Some(*weight as f32 * discounted(discount, turn))
            });
            worths.sum::<f32>() / total as f32
        };
        let rows = Samples::over(field.size.rows);
        let cols = Samples::over(field.size.cols);
        let mut sampled = Vec::new();
        for &row in &rows.0 {
            for &col in &cols.0 {
                sampled.push(value(Square { row, col }));
            }
        }
        PositionValues { rows, cols, sampled }
    }

    /// The value of a square, by bilinear interpolation between the four samples around it.
    pub(super) fn at(&self, square: Square) -> f32 {
        let (row, down) = self.rows.locate(square.row);
        let (col, right) = self.cols.locate(square.col);
        let along = |row: usize| {
            let left = row * self.cols.0.len() + col;
            interpolate(self.sampled[left], self.sampled[left + 1], right)
        };
        interpolate(along(row), along(row + 1), down)
    }
}

fn interpolate(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// Evenly spread rows or columns, with the first and the last.
struct Samples(Vec<i32>);

impl Samples {
    fn over(side: u32) -> Samples {
        let gaps = side.min(MOST_SAMPLES) - 1;
        Samples((0..=gaps).map(|index| (index * (side - 1) / gaps) as i32).collect())
    }

    /// The sample that begins the gap in which `at` lies, and how far across the gap that is.
    fn locate(&self, at: i32) -> (usize, f32) {
        let index = self.0[1..].partition_point(|&sample| sample < at);
        let first = self.0[index];
        let next = self.0[index + 1];
        (index, (at - first) as f32 / (next - first) as f32)
    }
}
