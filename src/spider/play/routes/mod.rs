//! The best route through many ants, by dynamic programming.
//!
//! Turn by turn, each square keeps the best routes that end on it.

mod area;
mod route;

use crate::spider::rules::square::Square;
pub(crate) use area::Area;
use route::{AntSet, Best, Route};
pub(crate) use route::{MOST_ANTS, Prize};

/// The routes of some number of turns, in the order of the cells on which they end.
pub(crate) struct Layer {
    pub(crate) turn: usize,
    pub(crate) routes: Vec<Route>,
    /// The place of each cell's first route, and then the number of routes.
    firsts: Vec<u32>,
    /// How many moves lead from the cells of the layer before to those of this one.
    pub(crate) generated: u64,
    /// No route so far was dropped for lack of room, so the best one is certain to be here.
    pub(crate) is_complete: bool,
}

impl Layer {
    fn places(&self, cell: usize) -> std::ops::Range<usize> {
        self.firsts[cell] as usize..self.firsts[cell + 1] as usize
    }

    /// The cell on which the route at this place ends.
    pub(crate) fn cell(&self, place: usize) -> usize {
        self.firsts.partition_point(|&first| first as usize <= place) - 1
    }

    /// The cells on which some route ends.
    pub(crate) fn cells(&self) -> impl Iterator<Item = usize> {
        (0..self.firsts.len() - 1).filter(|&cell| !self.places(cell).is_empty())
    }
}

/// An area, and the prizes that it offers in each turn.
pub(crate) struct Routes<'a> {
    area: &'a Area,
    /// For each turn from 0, which has none: the prizes with their cells, in order.
    prizes: Vec<Vec<(usize, Prize)>>,
    /// For each turn and cell: the ants that have appeared, and could still be met from there.
    ahead: Vec<Vec<AntSet>>,
    /// For each turn: the most that a later prize is worth.
    dearest: Vec<f32>,
}

impl<'a> Routes<'a> {
    /// `prizes` has a list for each turn from 1. Those outside the area are ignored.
    pub(crate) fn new(area: &'a Area, prizes: impl Iterator<Item = Vec<Prize>>) -> Routes<'a> {
        let place = |prize: Prize| Some((area.cell(prize.square)?, prize));
        let mut placed: Vec<Vec<(usize, Prize)>> = vec![Vec::new()];
        placed.extend(prizes.map(|prizes| prizes.into_iter().filter_map(place).collect()));
        placed.iter_mut().for_each(|prizes| prizes.sort_by_key(|&(cell, _)| cell));
        let mut dearest = vec![0.0; placed.len()];
        for turn in (1..placed.len()).rev() {
            let worths = placed[turn].iter().map(|(_, prize)| prize.worth);
            dearest[turn - 1] = worths.fold(dearest[turn], f32::max);
        }
        Routes { area, ahead: ants_ahead(area, &placed), prizes: placed, dearest }
    }

    /// The one route of no turns. `square` is in the area.
    pub(crate) fn start(&self, square: Square) -> Layer {
        let start = self.area.cell(square).expect("the spider is in its area");
        Layer {
            turn: 0,
            routes: vec![Route { worth: 0.0, eaten: 0, parent: 0 }],
            firsts: (0..=self.area.cells()).map(|cell| u32::from(cell > start)).collect(),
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
            firsts: Vec::with_capacity(before.firsts.len()),
            generated: 0,
            is_complete: before.is_complete,
        };
        let mut later_prizes = &self.prizes[turn][..];
        let mut best = Best::new(most_routes, self.dearest[turn]);
        for cell in self.area.lines().flatten() {
            let count = later_prizes.iter().take_while(|&&(at, _)| at == cell).count();
            let prizes;
            (prizes, later_prizes) = later_prizes.split_at(count);
            best.clear();
            for source in self.area.sources(cell) {
                let places = before.places(source);
                layer.generated += u64::from(!places.is_empty());
                for place in places {
                    let mut route = Route { parent: place as u32, ..before.routes[place] };
                    prizes.iter().for_each(|(_, prize)| route.collect(prize));
                    route.eaten &= ahead[cell];
                    best.offer(route);
                }
            }
            layer.firsts.resize(cell + 1, layer.routes.len() as u32);
            let bonus = bonus(cell);
            layer.routes.extend(
                best.routes.iter().map(|&route| Route { worth: route.worth + bonus, ..route }),
            );
        }
        layer.firsts.resize(self.area.cells() + 1, layer.routes.len() as u32);
        layer.is_complete &= !best.was_full;
        layer
    }
}

/// Works backward from the last turn: a cell has ahead of it all that its moves lead to.
fn ants_ahead(area: &Area, prizes: &[Vec<(usize, Prize)>]) -> Vec<Vec<AntSet>> {
    let mut seen = std::collections::HashSet::new();
    let newcomers: Vec<AntSet> = prizes
        .iter()
        .map(|prizes| {
            let fresh = prizes.iter().filter(|(_, prize)| seen.insert(prize.ant));
            fresh.fold(0, |ants, (_, prize)| ants | prize.bit())
        })
        .collect();
    let mut ahead = vec![vec![0; area.cells()]; prizes.len()];
    for turn in (1..prizes.len()).rev() {
        let mut later = ahead[turn].clone();
        prizes[turn].iter().for_each(|(cell, prize)| later[*cell] |= prize.bit());
        // An `AntSet` uses its bits again, so before an ant appears its bit is not its own.
        later.iter_mut().for_each(|ants| *ants &= !newcomers[turn]);
        for line in area.lines() {
            for &jump in &area.jumps {
                let landings = &later[line.start.wrapping_add_signed(jump)..];
                for (ants, more) in ahead[turn - 1][line.clone()].iter_mut().zip(landings) {
                    *ants |= more;
                }
            }
        }
    }
    ahead
}
