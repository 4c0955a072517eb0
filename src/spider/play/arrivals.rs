//! When ants appear, and which.

use std::collections::VecDeque;
use std::num::NonZeroU64;

use crate::spider::rules::ant::Ant;
use crate::support::seed::Dice;
use crate::support::size::Size;

/// An ant of a scenario.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Listed {
    pub(crate) ant: Ant,
    /// The turn after which it appears. Without one it takes the place of the next random ant.
    pub(crate) at: Option<u64>,
}

pub(crate) struct Arrivals {
    size: Size,
    dice: Dice,
    every: Option<NonZeroU64>,
    /// The listed ants that have no turn of their own.
    queued: VecDeque<Ant>,
    /// The listed ants that have a turn, with that turn, the earliest first.
    timed: VecDeque<(u64, Ant)>,
    /// How many more ants may appear.
    remaining: u64,
}

impl Arrivals {
    /// `most` limits how many ants appear in all.
    pub(crate) fn new(
        size: Size,
        dice: Dice,
        listed: &[Listed],
        every: Option<NonZeroU64>,
        most: Option<u64>,
    ) -> Arrivals {
        let queued = listed.iter().filter(|listed| listed.at.is_none());
        let mut timed: Vec<(u64, Ant)> =
            listed.iter().filter_map(|listed| Some((listed.at?, listed.ant))).collect();
        timed.sort_by_key(|&(turn, _)| turn);
        Arrivals {
            size,
            dice,
            every,
            queued: queued.map(|listed| listed.ant).collect(),
            timed: timed.into(),
            remaining: most.unwrap_or(u64::MAX),
        }
    }

    pub(crate) fn are_over(&self) -> bool {
        self.remaining == 0
    }

    /// The ants that appear after `turn`.
    pub(crate) fn after(&mut self, turn: u64, is_board_empty: bool) -> Vec<Ant> {
        let mut ants = Vec::new();
        let is_ant_due = self.every.map_or(is_board_empty, |every| turn % every == 0);
        if is_ant_due {
            if let Some(ant) = self.queued.pop_front() {
                ants.push(ant);
            } else if self.timed.is_empty() {
                // Random ants come only after all the listed ones.
                ants.push(Ant::draw(self.size, &mut self.dice));
            }
        }
        let due = self.timed.partition_point(|&(at, _)| at <= turn);
        ants.extend(self.timed.drain(..due).map(|(_, ant)| ant));
        ants.truncate(usize::try_from(self.remaining).unwrap_or(usize::MAX));
        self.remaining -= ants.len() as u64;
        ants
    }
}
