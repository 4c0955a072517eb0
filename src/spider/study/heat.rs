//! How much a search has explored each square.

use std::collections::BTreeMap;

use crate::spider::rules::square::Square;

/// How many states were expanded on each square. A square has a state for every turn.
#[derive(Clone, Default)]
pub(crate) struct Heat(BTreeMap<Square, u64>);

impl Heat {
    pub(crate) fn add(&mut self, square: Square) {
        *self.0.entry(square).or_default() += 1;
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn counts(&self) -> impl Iterator<Item = (Square, u64)> {
        self.0.iter().map(|(&square, &count)| (square, count))
    }
}
