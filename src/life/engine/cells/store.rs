//! Creatures at rest, in whichever form suits them.

use anyhow::Result;

use super::{Board, Cells, Quadtree, Strip, Visit};
use crate::Size;
use crate::life::engine::memory::Headroom;
use crate::life::rules::geometry::{Cell, Window};

#[derive(Clone)]
pub(crate) enum Store {
    Board(Board),
    Scatter(Scatter),
    Tree(Quadtree),
}

impl Store {
    fn cells(&self) -> &dyn Cells {
        match self {
            Store::Board(board) => board,
            Store::Scatter(scatter) => scatter,
            Store::Tree(tree) => tree,
        }
    }

    /// Whether both hold exactly the same creatures.
    pub(crate) fn equals(&self, other: &Store) -> Result<bool> {
        match (self, other) {
            (Store::Board(a), Store::Board(b)) => return Ok(a == b),
            (Store::Tree(a), Store::Tree(b)) => return Ok(a.equals(b)),
            _ => {}
        }
        let population = self.population()?;
        if population != other.population()? {
            return Ok(false);
        }
        let mut shared: u128 = 0;
        self.strips(Window::PLANE, &mut |mine| {
            other.strips(Window::at(mine.start(), Size { rows: 1, cols: 64 }), &mut |theirs| {
                shared += u128::from((mine.bits & theirs.bits).count_ones());
                Ok(())
            })
        })?;
        Ok(shared == population)
    }

    /// A copy of any cells that can be listed.
    pub(crate) fn listed(cells: &dyn Cells) -> Result<Store> {
        let mut strips = Vec::new();
        let mut headroom = Headroom::default();
        cells.strips(Window::PLANE, &mut |strip| {
            strips.push(strip);
            headroom.check(size_of_val(&*strips) as u64)
        })?;
        Ok(Store::Scatter(Scatter::new(strips)))
    }
}

impl Cells for Store {
    fn strips(&self, window: Window, visit: Visit<'_>) -> Result<()> {
        self.cells().strips(window, visit)
    }

    fn population(&self) -> Result<u128> {
        self.cells().population()
    }

    fn bounding_box(&self) -> Result<Option<Window>> {
        self.cells().bounding_box()
    }

    fn quadtree(&self) -> Option<&Quadtree> {
        self.cells().quadtree()
    }
}

/// Creatures anywhere on the plane: strips in reading order, each with a creature and none twice.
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
