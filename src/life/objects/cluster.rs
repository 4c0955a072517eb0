//! Splits creatures into clusters that are too far apart to affect each other.

use anyhow::Result;

use super::Shape;
use crate::life::engine::cells::{Cells, CellsExt, Strip};
use crate::life::game::simulation::Simulation;
use crate::life::rules::geometry::Cell;
use crate::support::hash::IntMap;

/// Cells that are further apart than this, in rows or in columns, have no neighbour in common.
pub(crate) const REACH: i64 = 2;

/// Collects every cell that lived in some rounds.
#[derive(Default)]
pub(crate) struct Envelope(IntMap<Cell, u64>);

impl Envelope {
    /// Adds the creatures of a round, moved by `shift`.
    pub(crate) fn add(&mut self, cells: &dyn Cells, shift: Cell) -> Result<()> {
        cells.each_strip(|strip| {
            for part in Strip::aligned(strip.start().plus(shift), strip.bits) {
                if part.bits != 0 {
                    *self.0.entry(part.start()).or_default() |= part.bits;
                }
            }
        })
    }

    pub(crate) fn finish(self) -> Shape {
        let strips = self.0.into_iter().map(|(Cell { row, col }, bits)| Strip { row, col, bits });
        Shape::new(strips.flat_map(Strip::cells).collect())
    }
}

/// Plays some rounds, and returns every cell that lived in them or at their start.
pub(crate) fn envelope(simulation: &mut Simulation, rounds: u64) -> Result<Shape> {
    let mut lived = Envelope::default();
    lived.add(simulation.cells(), Cell::ORIGIN)?;
    for _ in 0..rounds {
        simulation.step(1)?;
        lived.add(simulation.cells(), Cell::ORIGIN)?;
    }
    Ok(lived.finish())
}

/// Groups `creatures` by the parts of their `envelope` that are out of each other's reach.
pub(crate) fn clusters(creatures: &Shape, envelope: &Shape) -> Vec<Shape> {
    let cells = envelope.cells();
    let mut sets = UnionFind::new(cells.len());
    for up in 0..=REACH {
        // The first cell within reach in that row. It only ever moves on.
        let mut first = 0;
        for (index, cell) in cells.iter().enumerate() {
            let row = cell.row - up;
            while cells[first] < (Cell { row, col: cell.col - REACH }) {
                first += 1;
            }
            let last = Cell { row, col: cell.col + REACH };
            for other in (first..index).take_while(|&other| cells[other] <= last) {
                sets.join(index, other);
            }
        }
    }
    let (labels, count) = sets.labels();
    let mut groups: Vec<Vec<Cell>> = (0..count).map(|_| Vec::with_capacity(8)).collect();
    let mut creatures = creatures.cells().iter().peekable();
    for (cell, label) in cells.iter().zip(labels) {
        if let Some(&creature) = creatures.next_if_eq(&cell) {
            groups[label].push(creature);
        }
    }
    groups.into_iter().map(Shape::new).collect()
}

/// Union-find: which of some numbered things are joined, directly or through others.
pub(super) struct UnionFind {
    /// A parent never has a higher number than its child.
    parents: Vec<usize>,
}

impl UnionFind {
    pub(super) fn new(count: usize) -> UnionFind {
        UnionFind { parents: (0..count).collect() }
    }

    pub(super) fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.root(a), self.root(b));
        self.parents[a.max(b)] = a.min(b);
    }

    fn root(&mut self, mut thing: usize) -> usize {
        while self.parents[thing] != thing {
            self.parents[thing] = self.parents[self.parents[thing]];
            thing = self.parents[thing];
        }
        thing
    }

    /// Numbers the groups from 0. Returns the group of each thing, and how many there are.
    pub(super) fn labels(self) -> (Vec<usize>, usize) {
        let mut labels = self.parents;
        let mut count = 0;
        for thing in 0..labels.len() {
            let parent = labels[thing];
            labels[thing] = if parent == thing { count } else { labels[parent] };
            count += usize::from(parent == thing);
        }
        (labels, count)
    }
}
