//! Creatures anywhere on the plane, as a list.

use anyhow::Result;

use super::{Cells, Strip, Visit};
use crate::life::rules::geometry::{Cell, Window};

/// Strips in reading order, each with a creature and none twice.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scatter(Vec<Strip>);

impl Scatter {
    /// Takes strips in any order.
    pub(crate) fn new(mut strips: Vec<Strip>) -> Scatter {
        strips.sort_unstable_by_key(|strip| strip.start());
        strips.dedup_by(|later, kept| {
            let is_same = later.start() == kept.start();
            kept.bits |= if is_same { later.bits } else { 0 };
            is_same
        });
        Scatter(strips)
    }
}

impl Cells for Scatter {
    fn strips(&self, window: Window, visit: Visit<'_>) -> Result<()> {
        let start = Cell { row: window.top, col: window.left & !63 };
        let end = Cell { row: window.bottom - 1, col: window.right };
        let first = self.0.partition_point(|strip| strip.start() < start);
        let within = self.0[first..].iter().take_while(|strip| strip.start() < end);
        within.copied().try_for_each(|strip| strip.offer(window, visit))
    }
}
