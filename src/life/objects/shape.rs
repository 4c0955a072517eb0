//! A set of creatures that is small enough to handle one by one.

use anyhow::Result;

use crate::life::engine::Tuning;
use crate::life::engine::cells::{Canvas, Cells, CellsExt, Store};
use crate::life::game::simulation::Simulation;
use crate::life::game::world::World;
use crate::life::rules::Rule;
use crate::life::rules::geometry::{Cell, Surface, Symmetry, Window};

/// Cells in reading order, none twice.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Shape(Vec<Cell>);

impl Shape {
    /// Takes cells in any order.
    pub(crate) fn new(mut cells: Vec<Cell>) -> Shape {
        // Cells mostly come in sorted stretches, which this sort merges.
        cells.sort();
        cells.dedup();
        Shape(cells)
    }

    pub(crate) fn of(cells: &dyn Cells) -> Result<Shape> {
        let mut list = Vec::new();
        cells.each_strip(|strip| list.extend(strip.cells()))?;
        Ok(Shape(list))
    }

    pub(crate) fn cells(&self) -> &[Cell] {
        &self.0
    }

    pub(crate) fn population(&self) -> u64 {
        self.0.len() as u64
    }

    pub(crate) fn holds(&self, cell: Cell) -> bool {
        self.0.binary_search(&cell).is_ok()
    }

    /// The creatures that pass a test.
    pub(crate) fn keeping(&self, is_kept: impl Fn(Cell) -> bool) -> Shape {
        Shape(self.0.iter().copied().filter(|&cell| is_kept(cell)).collect())
    }

    pub(crate) fn store(&self) -> Result<Store> {
        let mut canvas = Canvas::new(None);
        self.0.iter().try_for_each(|&cell| canvas.add(cell, 1))?;
        Ok(canvas.finish())
    }

    /// A simulation that starts with this shape alone on the plane.
    pub(crate) fn simulation(&self, rule: Rule, tuning: Tuning) -> Result<Simulation> {
        Simulation::new(World::new(self.store()?, Surface::Plane, rule), tuning)
    }

    /// An empty shape has an empty box at the origin.
    pub(crate) fn bounding_box(&self) -> Window {
        let cols = || self.0.iter().map(|cell| cell.col);
        Window {
            top: self.0.first().map_or(0, |cell| cell.row),
            left: cols().min().unwrap_or(0),
            bottom: self.0.last().map_or(0, |cell| cell.row + 1),
            right: cols().max().map_or(0, |col| col + 1),
        }
    }

    pub(crate) fn shifted(mut self, by: Cell) -> Shape {
        self.0.iter_mut().for_each(|cell| *cell = cell.plus(by));
        self
    }

    /// Rotated or reflected, with the corner of its box at the origin.
    pub(crate) fn turned(&self, symmetry: Symmetry) -> Shape {
        // Far from the origin, a hexagon's turn could overflow.
        let to_origin = self.bounding_box().corner().negated();
        let turned =
            Shape::new(self.0.iter().map(|cell| symmetry.apply(cell.plus(to_origin))).collect());
        let corner = turned.bounding_box().corner();
        turned.shifted(corner.negated())
    }

    /// Prepares to find the creatures within `radius` rows and columns of one cell after another.
    pub(crate) fn sweep(&self, radius: i64) -> Sweep<'_> {
        Sweep { cells: &self.0, radius, firsts: vec![0; 2 * radius as usize + 1] }
    }
}

/// Visits the surroundings of cells that come in reading order, and so never has to search back.
pub(crate) struct Sweep<'a> {
    cells: &'a [Cell],
    radius: i64,
    /// For each row of the surroundings, the index at which the last search of that row began.
    firsts: Vec<usize>,
}

impl Sweep<'_> {
    /// The indices of the creatures around a cell, and on it.
    pub(crate) fn around(&mut self, middle: Cell) -> impl Iterator<Item = usize> {
        let cells = self.cells;
        let radius = self.radius;
        (middle.row - radius..).zip(&mut self.firsts).flat_map(move |(row, first)| {
            let left = Cell { row, col: middle.col - radius };
            let right = Cell { row, col: middle.col + radius };
            while cells.get(*first).is_some_and(|&cell| cell < left) {
                *first += 1;
            }
            (*first..cells.len()).take_while(move |&index| cells[index] <= right)
        })
    }
}
