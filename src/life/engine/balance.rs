//! Decides whether the dense engine or tiles should play on a board.

use super::dense::Dense;
use super::kernel::Kernel;
use super::tiles::Tiling;
use super::{Errand, Load, Tuning, crew};
use crate::Size;

/// The rounds between two looks at whether a board has calmed down.
const FIRST_INTERVAL: u64 = 300;
/// A board of so many tiles pays for one thread of the dense engine.
const AREA_FOR_A_THREAD: u64 = 2048;
/// The dense engine copies the board for each pass, which slows passes shorter than this.
const SHORT_PASS: u64 = 12;

pub(super) struct Balance {
    /// The tiles that cover the board.
    area: u64,
    /// The dense engine plays the area of so many tiles in the time of two.
    dense_speed: u64,
    /// The rounds of the dense engine since the last look.
    rounds: u64,
    /// It doubles with each change to tiles, in case the engines would take turns for ever.
    interval: u64,
}

impl Balance {
    pub(super) fn new(size: Size, kernel: Kernel, tuning: Tuning) -> Balance {
        let area = Tiling::span(size).area();
        let paid_for = Dense::bands_in(size).min((area / AREA_FOR_A_THREAD) as usize);
        let started = crew::size(paid_for, tuning.threads);
        // Threads beyond the number of cores add no speed.
        let threads = crew::size(started, None);
        // Wider vectors help the dense engine more, since much of a tile's time is bookkeeping.
        // With a large circuit, both engines spend most of their time in the circuit itself.
        let dense_speed = if kernel.is_large() {
            3
        } else if kernel.lanes() > 4 {
            8
        } else {
            6
        };
        Balance {
            area,
            dense_speed: dense_speed * threads as u64,
            rounds: 0,
            interval: FIRST_INTERVAL,
        }
    }

    /// How many tiles' area the dense engine would play while the awake tiles play one round.
    fn tile_time(&self, load: Load, errand: Errand) -> u64 {
        let time = self.dense_speed * load.awake / 2;
        if errand.stride < SHORT_PASS && !errand.is_counted { time * 2 / 3 } else { time }
    }

    pub(super) fn is_crowded(&self, load: Load, errand: Errand) -> bool {
        self.tile_time(load, errand) > self.area
    }

    /// Notes rounds of the dense engine, and tells whether it is time to look at its load.
    pub(super) fn after_dense(&mut self, rounds: u64, errand: Errand) -> bool {
        self.rounds += rounds;
        self.rounds >= self.interval && errand.to_end >= 2 * FIRST_INTERVAL
    }

    /// Tells whether tiles should take over. They must be clearly faster.
    pub(super) fn review(&mut self, load: Load, errand: Errand) -> bool {
        let is_calm = 3 * self.tile_time(load, errand) < 2 * self.area;
        self.rounds = 0;
        if is_calm {
            self.interval = self.interval.saturating_mul(2);
        }
        is_calm
    }
}
