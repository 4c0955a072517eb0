//! The best route through many ants, by dynamic programming.
//!
//! Turn by turn, each square keeps the best routes that end on it.

mod area;
mod route;

use std::collections::HashSet;
use std::ops::Range;

pub(crate) use area::Area;
use route::{AntSet, BestRoutes, Route};
pub(crate) use route::{MOST_ANTS, Prize};

use crate::spider::rules::square::Square;

/// The routes of some number of turns, in the order of the cells on which they end.
pub(crate) struct Layer {
    pub(crate) turn: usize,
    pub(crate) routes: Vec<Route>,
    /// The index of each cell's first route. One more entry holds the number of routes.
    starts: Vec<u32>,
    /// How many moves lead from the cells of the layer before to those of this one.
    pub(crate) generated: u64,
    /// No route so far was dropped for lack of room, so the best one is certain to be here.
    pub(crate) is_complete: bool,
}

impl Layer {
    /// The indexes of the routes that end on a cell.
    fn indexes(&self, cell: usize) -> Range<usize> {
        self.starts[cell] as usize..self.starts[cell + 1] as usize
    }

    /// The cell on which the route with this index ends.
    pub(crate) fn cell(&self, index: usize) -> usize {
        self.starts.partition_point(|&first| first as usize <= index) - 1
    }

    /// The cells on which some route ends.
    pub(crate) fn cells(&self) -> impl Iterator<Item = usize> {
        (0..self.starts.len() - 1).filter(|&cell| !self.indexes(cell).is_empty())
    }
}

/// An area, and the prizes that it offers in each turn.
pub(crate) struct Routes<'a> {
    area: &'a Area,
    /// For each turn: the prizes with their cells, in the order of the cells. Turn 0 has none.
    prizes: Vec<Vec<(usize, Prize)>>,
    /// For each turn and cell: the ants that have appeared, and could still be met from there.
    ahead: Vec<Vec<AntSet>>,
    /// For each turn: the most that a later prize is worth.
    best_later_prize: Vec<f32>,
}

impl<'a> Routes<'a> {
    /// `prizes` has a list for each turn from 1. Those outside the area are ignored.
    pub(crate) fn new(area: &'a Area, prizes: impl Iterator<Item = Vec<Prize>>) -> Routes<'a> {
        let with_cell = |prize: Prize| Some((area.cell(prize.square)?, prize));
        let mut placed: Vec<Vec<(usize, Prize)>> = vec![Vec::new()];
        for of_turn in prizes {
            let mut inside: Vec<(usize, Prize)> =
                of_turn.into_iter().filter_map(with_cell).collect();
            inside.sort_by_key(|&(cell, _)| cell);
            placed.push(inside);
        }
        let mut best_later_prize = vec![0.0; placed.len()];
        for turn in (1..placed.len()).rev() {
            let worths = placed[turn].iter().map(|(_, prize)| prize.worth);
            best_later_prize[turn - 1] = worths.fold(best_later_prize[turn], f32::max);
        }
        Routes { area, ahead: ants_ahead(area, &placed), prizes: placed, best_later_prize }
    }

    /// The one route of no turns. `square` is in the area.
    pub(crate) fn start(&self, square: Square) -> Layer {
        let start = self.area.cell(square).expect("the spider is in its area");
        Layer {
            turn: 0,
            routes: vec![Route { worth: 0.0, eaten: 0, parent: 0 }],
            starts: (0..=self.area.cells()).map(|cell| u32::from(cell > start)).collect(),
            generated: 0,
            is_complete: true,
        }
    }

    /// Extends every route by every move. Standing on a cell adds its `bonus`. Of the routes that
    /// may yet be the best, a cell keeps the `most_routes` that are worth most so far.
    pub(crate) fn extend(
        &self,
        before: &Layer,
        bonus: impl Fn(usize) -> f32,
        most_routes: usize,
    ) -> Layer {
        let turn = before.turn + 1;
        let ahead = &self.ahead[turn];
        let mut layer = Layer {
            turn,
            routes: Vec::with_capacity(before.routes.len()),
            starts: Vec::with_capacity(before.starts.len()),
            generated: 0,
            is_complete: before.is_complete,
        };
        let mut later_prizes = &self.prizes[turn][..];
        let mut best = BestRoutes::new(most_routes, self.best_later_prize[turn]);
        for cell in self.area.row_ranges().flatten() {
            let count = later_prizes.iter().take_while(|&&(at, _)| at == cell).count();
            let (prizes, rest) = later_prizes.split_at(count);
            later_prizes = rest;
            best.clear();
            for source in self.area.sources(cell) {
                let indexes = before.indexes(source);
                layer.generated += u64::from(!indexes.is_empty());
                for index in indexes {
                    let mut route = Route { parent: index as u32, ..before.routes[index] };
                    for (_, prize) in prizes {
                        route.collect(prize);
                    }
                    // Forgetting the ants that are out of reach lets more routes dominate others.
                    route.eaten &= ahead[cell];
                    best.offer(route);
                }
            }
            layer.starts.resize(cell + 1, layer.routes.len() as u32);
            let bonus = bonus(cell);
            layer.routes.extend(
                best.routes.iter().map(|&route| Route { worth: route.worth + bonus, ..route }),
            );
        }
        layer.starts.resize(self.area.cells() + 1, layer.routes.len() as u32);
        layer.is_complete &= !best.was_full;
        layer
    }
}

/// For each turn and cell, the ants that could still be met from there. It works backward from the
/// last turn: a cell has ahead of it all that its moves lead to.
fn ants_ahead(area: &Area, prizes: &[Vec<(usize, Prize)>]) -> Vec<Vec<AntSet>> {
    // For each turn, these are the ants that are on offer for the first time.
    let mut newcomers: Vec<AntSet> = vec![0; prizes.len()];
    let mut seen = HashSet::new();
    for (turn, of_turn) in prizes.iter().enumerate() {
        for (_, prize) in of_turn {
            if seen.insert(prize.ant) {
                newcomers[turn] |= prize.bit();
            }
        }
    }
    let mut ahead = vec![vec![0; area.cells()]; prizes.len()];
    for turn in (1..prizes.len()).rev() {
        let mut later = ahead[turn].clone();
        for (cell, prize) in &prizes[turn] {
            later[*cell] |= prize.bit();
        }
        // An `AntSet` uses its bits again, so before an ant appears its bit is not its own.
        let earlier_ants = !newcomers[turn];
        for ants in &mut later {
            *ants &= earlier_ants;
        }
        for row in area.row_ranges() {
            for &delta in &area.deltas {
                let landings = &later[row.start.wrapping_add_signed(delta)..];
                for (ants, more) in ahead[turn - 1][row.clone()].iter_mut().zip(landings) {
                    *ants |= more;
                }
            }
        }
    }
    ahead
}
