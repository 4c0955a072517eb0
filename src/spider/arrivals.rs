//! When ants appear, and which.

use std::collections::VecDeque;
use std::num::NonZeroU64;

use super::ant::Ant;
use super::game::Setup;
use crate::Size;
use crate::seed::{Dice, Stream};

/// An ant of a scenario.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Listed {
    pub(super) ant: Ant,
    /// The turn after which it appears. Without one it takes the place of the next random ant.
    pub(super) at: Option<u64>,
}

pub(super) struct Arrivals {
    size: Size,
    dice: Dice,
    every: Option<NonZeroU64>,
    queued: VecDeque<Ant>,
    /// Earliest first.
    timed: VecDeque<(u64, Ant)>,
    /// How many more ants may appear.
    remaining: u64,
}

impl Arrivals {
    pub(super) fn new(setup: &Setup) -> Arrivals {
        let queued = setup.listed.iter().filter(|listed| listed.at.is_none());
        let mut timed: Vec<(u64, Ant)> =
            setup.listed.iter().filter_map(|listed| Some((listed.at?, listed.ant))).collect();
        timed.sort_by_key(|&(turn, _)| turn);
        Arrivals {
            size: setup.size,
            dice: setup.seed.dice(Stream::Ants),
            every: setup.spawn_every,
            queued: queued.map(|listed| listed.ant).collect(),
            timed: timed.into(),
            remaining: setup.ants.unwrap_or(u64::MAX),
        }
    }

    pub(super) fn are_over(&self) -> bool {
        self.remaining == 0
    }

    /// The ants that appear after `turn`.
    pub(super) fn after(&mut self, turn: u64, is_board_empty: bool) -> Vec<Ant> {
        let mut ants = Vec::new();
        if self.every.map_or(is_board_empty, |every| turn % every == 0) {
            // Random ants come only after all the listed ones.
            let next = self.queued.pop_front();
            ants.extend(
                next.or_else(|| {
                    self.timed.is_empty().then(|| Ant::draw(self.size, &mut self.dice))
                }),
            );
        }
        let due = self.timed.partition_point(|&(at, _)| at <= turn);
        ants.extend(self.timed.drain(..due).map(|(_, ant)| ant));
        ants.truncate(usize::try_from(self.remaining).unwrap_or(usize::MAX));
        self.remaining -= ants.len() as u64;
        ants
    }
}
