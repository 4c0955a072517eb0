//! Decides whether the dense engine or tiles should play on a board.

use super::dense::Dense;
use super::kernel::Kernel;
use super::tiles::Tiling;
use super::{Errand, Load, Tuning, workers};
use crate::Size;

/// The rounds between two looks at whether a board has calmed down.
const FIRST_INTERVAL: u64 = 300;
/// A board of so many tiles pays for one thread of the dense engine.
const AREA_FOR_A_THREAD: u64 = 2048;
/// The dense engine copies the board for each pass, which slows passes shorter than this.
const SHORT_PASS: u64 = 12;

// Tuned values: the dense engine's speed on one thread, as the tiles' worth of cells that it plays
// while the other engine plays two tiles. A higher value keeps calmer boards in the dense engine.
/// With a large circuit, both engines spend most of their time in the circuit itself.
const DENSE_SPEED_WITH_LARGE_CIRCUIT: u64 = 3;
/// Wider vectors help the dense engine more, since much of a tile's time is bookkeeping.
const DENSE_SPEED_WITH_WIDE_VECTORS: u64 = 8;
const USUAL_DENSE_SPEED: u64 = 6;

pub(super) struct Balance {
    /// The tiles that cover the board.
    area: u64,
    /// The tiles' worth of cells that all the dense engine's threads play in the time of two tiles.
    dense_speed: u64,
    /// The rounds of the dense engine since the last look.
    rounds: u64,
    /// The rounds between two looks. They double with each change to tiles, so that the engines
    /// cannot keep taking turns.
    interval: u64,
}

impl Balance {
    pub(super) fn new(size: Size, kernel: Kernel, tuning: Tuning) -> Balance {
        let area = Tiling::span(size).area();
        let paid_for = Dense::bands_in(size).min((area / AREA_FOR_A_THREAD) as usize);
        let started = workers::count(paid_for, tuning.threads);
        // Threads beyond the number of cores add no speed.
        let threads = workers::count(started, None);
        let dense_speed = if kernel.is_large() {
            DENSE_SPEED_WITH_LARGE_CIRCUIT
        } else if kernel.lanes() > 4 {
            DENSE_SPEED_WITH_WIDE_VECTORS
        } else {
            USUAL_DENSE_SPEED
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
        let has_short_passes = errand.stride < SHORT_PASS && !errand.is_counted;
        // In short passes the dense engine is taken to have two thirds of its speed.
        if has_short_passes { time * 2 / 3 } else { time }
    }

    pub(super) fn is_crowded(&self, load: Load, errand: Errand) -> bool {
        self.tile_time(load, errand) > self.area
    }

    /// Notes rounds of the dense engine, and tells whether it is time to look at its load.
    pub(super) fn after_dense(&mut self, rounds: u64, errand: Errand) -> bool {
        self.rounds += rounds;
        self.rounds >= self.interval && errand.to_end >= 2 * FIRST_INTERVAL
    }

    /// Tells whether tiles should take over. They must save more than a third of the time.
    pub(super) fn review(&mut self, load: Load, errand: Errand) -> bool {
        let is_calm = 3 * self.tile_time(load, errand) < 2 * self.area;
        self.rounds = 0;
        if is_calm {
            self.interval = self.interval.saturating_mul(2);
        }
        is_calm
    }
}
