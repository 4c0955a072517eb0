//! The engine for the plane and for sparse boards, whose cost follows the activity.
//!
//! Each tile of 16 rows by 64 columns keeps its last two rounds. If it and the edges around it are
//! as they were two rounds ago, its next round is its last one again, so it sleeps. Still lifes and
//! blinkers are free.

mod step;
mod tile;
mod tiling;
mod wake_set;

use std::num::NonZeroUsize;

use anyhow::Result;
use step::{Digits, TileStep, sides_with_creatures};
pub(super) use tiling::{TILE_BYTES, Tiling};
use wake_set::WakeSet;

use super::kernel::Kernel;
use super::tally::{Count, Tally};
use super::{Engine, EngineKind, Load, Tuning, workers};
use crate::life::engine::cells::{Cells, Store, Strip, set_bits};
use crate::life::rules::geometry::{Cell, Surface, Window};

/// About this many tiles are stepped between two looks at whether this is still the best engine.
const TILES_BETWEEN_LOOKS: usize = 16_384;
/// A round's own overhead counts as this many tiles, so that the look comes even if all sleep.
const ROUND_OVERHEAD: usize = 8;
/// Threads are started anew in each round, which pays only if each gets this many tiles.
const TILES_FOR_A_THREAD: usize = 8192;
/// A tile is compared with itself two rounds ago, so it takes two rounds to learn who may sleep.
const ROUNDS_TO_LEARN_THE_PAST: u8 = 2;

pub(super) struct Tiles {
    kernel: Kernel,
    threads: Option<NonZeroUsize>,
    tiling: Tiling,
    /// The tiles that were stepped in the last round.
    stepped: Vec<u32>,
    /// For each of them, a bit for each side at which it differs from two rounds before.
    changed_sides: Vec<u16>,
    wake_set: WakeSet,
    /// Whether some tiles have been stepped only because their past was unknown.
    is_load_overstated: bool,
    /// For this many rounds every tile is stepped, since its past is unknown or was not counted.
    sleepless_rounds: u8,
    /// `Some` while `totals` and each tile's share of them are being kept up.
    digits: Option<Box<Digits>>,
    totals: [Count; 2],
    /// Empty tiles are freed when there are this many tiles in all.
    next_cleanup: usize,
}

impl Tiles {
    pub(super) fn new(
        cells: &dyn Cells,
        surface: Surface,
        kernel: Kernel,
        tuning: Tuning,
    ) -> Result<Tiles> {
        let mut tiling = Tiling::new(surface, tuning.memory, kernel.lanes());
        cells.strips(Window::PLANE, &mut |strip| {
            tiling.word(strip).map(|word| *word = strip.bits)
        })?;
        Ok(Tiles {
            kernel,
            threads: tuning.threads,
            tiling,
            stepped: Vec::new(),
            changed_sides: Vec::new(),
            wake_set: WakeSet::default(),
            is_load_overstated: true,
            sleepless_rounds: ROUNDS_TO_LEARN_THE_PAST,
            digits: None,
            totals: Default::default(),
            next_cleanup: 0,
        })
    }

    /// Wakes the tiles that a change in the last round touches, and makes those that are missing.
    fn wake_near_changes(&mut self) -> Result<()> {
        for (&id, &wanted) in self.stepped.iter().zip(&self.changed_sides) {
            for side in set_bits((wanted & self.tiling.links[id as usize].missing).into()) {
                self.tiling.extend(id, side as usize)?;
            }
        }
        self.wake_set.wake(&self.tiling.links, &self.stepped, &self.changed_sides);
        Ok(())
    }

    /// Lists the tiles to step. If that fails, the cells are as they were, and it can be tried again.
    fn prepare_round(&mut self) -> Result<()> {
        self.wake_near_changes()?;
        self.is_load_overstated = self.sleepless_rounds > 0;
        if self.sleepless_rounds > 0 {
            // Every tile is treated as if all its creatures had just changed.
            self.stepped = self.tiling.ids();
            let bitmaps = &self.tiling.bitmaps[self.tiling.parity];
            self.changed_sides = self
                .stepped
                .iter()
                .map(|&id| sides_with_creatures(&bitmaps[id as usize]))
                .collect();
            self.wake_near_changes()?;
            self.sleepless_rounds -= 1;
        } else if self.tiling.count() >= self.next_cleanup {
            // An empty tile adds nothing to the totals, so they stand.
            for id in self.tiling.ids().into_iter().filter(|&id| !self.wake_set.is_set(id)) {
                self.tiling.free_if_empty(id);
            }
            // Waiting until there are half as many again keeps the cost for each new tile constant.
            self.next_cleanup = self.tiling.count() * 3 / 2 + 64;
        }
        self.stepped.clear();
        self.wake_set.drain_into(&mut self.stepped);
        self.changed_sides.resize(self.stepped.len(), 0);
        Ok(())
    }

    fn play_round(&mut self) {
        let Tiling { links, shares, bitmaps: [even, odd], parity, .. } = &mut self.tiling;
        let (now, next) = if *parity == 0 { (&*even, odd) } else { (&*odd, even) };
        *parity ^= 1;
        let all = TileStep {
            ids: &self.stepped,
            changed_sides: &mut self.changed_sides,
            links,
            now,
            first: 0,
            next,
            next_parity: *parity,
            shares,
            digits: self.digits.as_deref(),
        };
        let kernel = &self.kernel;
        let total = &mut self.totals[*parity];
        let threads = workers::count(self.stepped.len() / TILES_FOR_A_THREAD, self.threads);
        if threads == 1 {
            let [old, new] = kernel.run(all);
            total.replace(old, new);
        } else {
            let parts = workers::run(&mut vec![(); threads], all.split(threads), |_, part| {
                kernel.run(part)
            });
            parts.into_iter().for_each(|[old, new]| total.replace(old, new));
        }
        // As in each tile's share, one count of changes serves both rounds.
        self.totals[*parity ^ 1].changes = self.totals[*parity].changes;
    }

    fn play(&mut self, most: u64, mut tallies: Option<&mut Vec<Tally>>) -> Result<u64> {
        if tallies.is_none() {
            self.digits = None;
        } else if self.digits.is_none() {
            self.digits = Some(Box::new(Digits::new(&self.tiling.words)));
            self.sleepless_rounds = ROUNDS_TO_LEARN_THE_PAST;
            self.totals = Default::default();
            self.tiling.shares.iter_mut().for_each(|share| share.clear());
        }
        let mut rounds = 0;
        let mut work = 0;
        while rounds < most && work < TILES_BETWEEN_LOOKS {
            match self.prepare_round() {
                Ok(()) => self.play_round(),
                // The rounds that are done count. The next call meets the error again.
                Err(_) if rounds > 0 => break,
                Err(error) => return Err(error),
            }
            rounds += 1;
            work += self.stepped.len() + ROUND_OVERHEAD;
            if let Some(tallies) = &mut tallies {
                tallies.push(self.totals[self.tiling.parity].into());
            }
        }
        Ok(rounds)
    }
}

impl Engine for Tiles {
    fn kind(&self) -> EngineKind {
        EngineKind::Tiles
    }

    fn cells(&self) -> &dyn Cells {
        &self.tiling
    }

    fn snapshot(&self) -> Result<Store> {
        Store::listed(&self.tiling)
    }

    fn set(&mut self, cell: Cell, is_alive: bool) -> Result<bool> {
        let strip = Strip::of(cell);
        let word = self.tiling.word(strip)?;
        let changes = (*word & strip.bits != 0) != is_alive;
        *word ^= if changes { strip.bits } else { 0 };
        self.sleepless_rounds = ROUNDS_TO_LEARN_THE_PAST;
        Ok(changes)
    }

    fn advance(&mut self, most: u64) -> Result<u64> {
        self.play(most, None)
    }

    fn advance_counting(&mut self, most: u64) -> Result<Vec<Tally>> {
        let mut tallies = Vec::new();
        self.play(most, Some(&mut tallies))?;
        Ok(tallies)
    }

    fn load(&mut self) -> Option<Load> {
        let load = Load { awake: self.stepped.len() as u64, tiles: self.tiling.count() as u64 };
        (!self.is_load_overstated).then_some(load)
    }
}
