//! How good each square is for the ants to come.

use super::worth::{discount, discounted};
use crate::spider::heuristic::earliest_catch;
use crate::spider::play::field::Field;
use crate::spider::play::waiting::WaitingPlace;
use crate::spider::rules::square::Square;

/// On a longer side only this many squares are worked out, and the rest lie in between.
const MOST_SAMPLES: u32 = 32;

/// For each square, the mean worth of the earliest catch of a new ant from it: from 0 to 1.
pub(crate) struct PositionValues {
    rows: Samples,
    cols: Samples,
    /// In reading order.
    sampled: Vec<f32>,
}

impl PositionValues {
    pub(crate) fn new(field: &Field, post: &WaitingPlace) -> PositionValues {
        let discount = discount(field);
        let total: u32 = post.prospects.iter().map(|(_, weight)| weight).sum();
        let value = |square: Square| {
            let worths = post.prospects.iter().filter_map(|(course, weight)| {
                let turn = earliest_catch(&field.rules.moves, square, 0, course)?;
                Some(*weight as f32 * discounted(discount, turn))
            });
            worths.sum::<f32>() / total as f32
        };
        let (rows, cols) = (Samples::over(field.size.rows), Samples::over(field.size.cols));
        let squares =
            rows.0.iter().flat_map(|&row| cols.0.iter().map(move |&col| Square { row, col }));
        let sampled = squares.map(value).collect();
        PositionValues { rows, cols, sampled }
    }

    pub(super) fn at(&self, square: Square) -> f32 {
        let (row, down) = self.rows.before(square.row);
        let (col, right) = self.cols.before(square.col);
        let along = |row: usize| {
            let left = row * self.cols.0.len() + col;
            between(self.sampled[left], self.sampled[left + 1], right)
        };
        between(along(row), along(row + 1), down)
    }
}

fn between(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// Evenly spread rows or columns, with the first and the last.
struct Samples(Vec<i32>);

impl Samples {
    fn over(side: u32) -> Samples {
        let gaps = side.min(MOST_SAMPLES) - 1;
        Samples((0..=gaps).map(|nth| (nth * (side - 1) / gaps) as i32).collect())
    }

    /// The sample that begins the gap in which `at` lies, and how far across the gap that is.
    fn before(&self, at: i32) -> (usize, f32) {
        let nth = self.0[1..].partition_point(|&sample| sample < at);
        let (first, next) = (self.0[nth], self.0[nth + 1]);
        (nth, (at - first) as f32 / (next - first) as f32)
    }
}
