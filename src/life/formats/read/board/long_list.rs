//! The pairs of a list of coordinates, while it is still open what they mean.

use anyhow::Result;

use super::entry::Entry;
use crate::Size;
use crate::life::engine::cells::{Canvas, Store};
use crate::life::rules::geometry::{Cell, SIDES};

/// The largest number on the largest board, if it counts from 1.
const LARGEST: u32 = *SIDES.end();

/// Two numbers in the order in which they are written, and their line.
#[derive(Clone, Copy)]
pub(super) struct Pair {
    pub(super) line: u64,
    pub(super) numbers: [i64; 2],
}

impl Pair {
    /// The pairs in `3 4`, `3,4` or `(3, 4) (3, 5)`.
    pub(super) fn all_in(entry: &Entry) -> Option<Vec<Pair>> {
        let (pairs, rest) = entry.numbers.as_chunks::<2>();
        let is_list = !pairs.is_empty()
            && rest.is_empty()
            && pairs.len() == entry.text().matches('(').count().max(1);
        let line = entry.line.number;
        is_list.then(|| pairs.iter().map(|&numbers| Pair { line, numbers }).collect())
    }
}

/// Millions of pairs in little memory.
pub(super) struct LongList {
    /// The first number of each pair is its row here.
    canvas: Option<Canvas>,
    pub(super) cells: Store,
    pub(super) count: usize,
    /// Each pair that went further than all before it. If any pair is off a board, one of these is.
    pub(super) furthest: Vec<Pair>,
    least: [i64; 2],
    most: [i64; 2],
    pub(super) last_line: u64,
}

impl Default for LongList {
    fn default() -> LongList {
        LongList {
            canvas: Some(Canvas::new(Some(Size::square(LARGEST + 1)))),
            cells: Canvas::new(None).finish(),
            count: 0,
            furthest: Vec::new(),
            least: [i64::MAX; 2],
            most: [i64::MIN; 2],
            last_line: 0,
        }
    }
}

impl LongList {
    /// A pair that may end a list, or is off every board, keeps its own entry.
    pub(super) fn takes(pair: &Pair) -> bool {
        let is_near = |number: &i64| (0..=i64::from(LARGEST)).contains(number);
        pair.numbers != [0, 0] && pair.numbers.iter().all(is_near)
    }

    /// Tells whether it takes the pair.
    pub(super) fn add(&mut self, pair: Pair) -> Result<bool> {
        let (Some(canvas), true) = (&mut self.canvas, LongList::takes(&pair)) else {
            return Ok(false);
        };
        let [row, col] = pair.numbers;
        canvas.add(Cell { row, col }, 1)?;
        let least = [self.least[0].min(row), self.least[1].min(col)];
        let most = [self.most[0].max(row), self.most[1].max(col)];
        if (least, most) != (self.least, self.most) {
            self.furthest.push(pair);
            self.least = least;
            self.most = most;
        }
        self.count += 1;
        self.last_line = pair.line;
        Ok(true)
    }

    /// Moves the pairs to `cells`, once all have been added.
    pub(super) fn close(&mut self) {
        if let Some(canvas) = self.canvas.take() {
            self.cells = canvas.finish();
        }
    }
}
