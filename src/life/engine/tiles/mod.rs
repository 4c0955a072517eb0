//! The engine for the plane and for sparse boards, whose cost follows the activity.
//!
//! Each tile of 16 rows by 64 columns keeps its last two rounds. If it and the edges around it are
//! as they were two rounds ago, its next round is its last one again, so it sleeps. Still lifes and
//! blinkers are free.

mod alarms;
mod step;
mod tiling;

use std::num::NonZeroUsize;

use anyhow::Result;

use super::kernel::Kernel;
use super::tally::{Count, Tally};
use super::{Engine, EngineKind, Load, Tuning, crew};
use crate::life::cells::{Cells, Store, Strip, set_bits};
use crate::life::geometry::{Cell, Surface, Window};
use alarms::Alarms;
use step::{Digits, Step, sides_with_creatures};
pub(super) use tiling::{TILE_BYTES, Tiling};

/// Tiles stepped between two looks at whether this is still the best engine.
const SLICE: usize = 16_384;
/// Tiles that pay for starting a thread, which is done in each round.
const TILES_FOR_A_THREAD: usize = 8192;

pub(super) struct Tiles {
    kernel: Kernel,
    threads: Option<NonZeroUsize>,
    tiling: Tiling,
    /// The tiles of the last round, and for each the sides that differ from two rounds before.
    stepped: Vec<u32>,
    stirred: Vec<u16>,
    alarms: Alarms,
    /// Whether some tiles have been stepped only because their past was unknown.
    is_load_overstated: bool,
    /// For this many rounds every tile is stepped, since its past is unknown or was not counted.
    restless: u8,
    /// `Some` while `totals` and each tile's share of them are being kept up.
    digits: Option<Box<Digits>>,
    totals: [Count; 2],
    /// Empty tiles are freed when there are this many tiles in all.
    next_sweep: usize,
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
            stirred: Vec::new(),
            alarms: Alarms::default(),
            is_load_overstated: true,
            restless: 2,
            digits: None,
            totals: Default::default(),
            next_sweep: 0,
        })
    }

    /// Sets the alarms of the tiles on the stirred sides of those that were stepped.
    fn wake_stirred(&mut self) -> Result<()> {
        for (&id, &wanted) in self.stepped.iter().zip(&self.stirred) {
            for side in set_bits((wanted & self.tiling.links[id as usize].missing).into()) {
                self.tiling.extend(id, side as usize)?;
            }
        }
        self.alarms.wake(&self.tiling.links, &self.stepped, &self.stirred);
        Ok(())
    }

    /// Lists the tiles to step. If that fails, the cells are as they were, and it can be tried again.
    fn prepare_round(&mut self) -> Result<()> {
        self.wake_stirred()?;
        self.is_load_overstated = self.restless > 0;
        if self.restless > 0 {
            // Every tile is treated as if all its creatures had just changed.
            self.stepped = self.tiling.ids();
            let blocks = &self.tiling.blocks[self.tiling.phase];
            self.stirred =
                self.stepped.iter().map(|&id| sides_with_creatures(&blocks[id as usize])).collect();
            self.wake_stirred()?;
            self.restless -= 1;
        } else if self.tiling.count() >= self.next_sweep {
            // An empty tile adds nothing to the totals, so they stand.
            for id in self.tiling.ids().into_iter().filter(|&id| !self.alarms.is_set(id)) {
                self.tiling.free_if_empty(id);
            }
            self.next_sweep = self.tiling.count() * 3 / 2 + 64;
        }
        self.stepped.clear();
        self.alarms.drain_into(&mut self.stepped);
        self.stirred.resize(self.stepped.len(), 0);
        Ok(())
    }

    fn play_round(&mut self) {
        let Tiling { links, shares, blocks: [even, odd], phase, .. } = &mut self.tiling;
        let (now, next) = if *phase == 0 { (&*even, odd) } else { (&*odd, even) };
        *phase ^= 1;
        let all = Step {
            ids: &self.stepped,
            stirred: &mut self.stirred,
            links,
            now,
            first: 0,
            next,
            next_phase: *phase,
            shares,
            digits: self.digits.as_deref(),
        };
        let (kernel, total) = (&self.kernel, &mut self.totals[*phase]);
        let threads = crew::size(self.stepped.len() / TILES_FOR_A_THREAD, self.threads);
        if threads == 1 {
            let [old, new] = kernel.run(all);
            total.replace(old, new);
        } else {
            let parts =
                crew::work(&mut vec![(); threads], all.split(threads), |_, part| kernel.run(part));
            parts.into_iter().for_each(|[old, new]| total.replace(old, new));
        }
        self.totals[*phase ^ 1].changes = self.totals[*phase].changes;
    }

    fn play(&mut self, most: u64, mut tallies: Option<&mut Vec<Tally>>) -> Result<u64> {
        if tallies.is_none() {
            self.digits = None;
        } else if self.digits.is_none() {
            self.digits = Some(Box::new(Digits::new(&self.tiling.words)));
            self.restless = 2;
            self.totals = Default::default();
            self.tiling.shares.iter_mut().for_each(|share| share.clear());
        }
        let (mut rounds, mut work) = (0, 0);
        while rounds < most && work < SLICE {
            match self.prepare_round() {
                Ok(()) => self.play_round(),
                // The rounds that are done count. The next call meets the error again.
                Err(_) if rounds > 0 => break,
                Err(error) => return Err(error),
            }
            rounds += 1;
            work += self.stepped.len() + 8;
            if let Some(tallies) = &mut tallies {
                tallies.push(self.totals[self.tiling.phase].into());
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
        self.restless = 2;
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
