//! The engine for the plane and for sparse boards, whose cost follows the activity.
//!
//! Each tile of 16 rows by 64 columns keeps its last two rounds. If it and the edges around it are
//! as they were two rounds ago, its next two rounds are its last two again, so it sleeps through them.
//! Still lifes and blinkers are free.

mod rows;
mod share;
mod step;
mod tile;
mod tiling;
mod wake_set;

use std::num::NonZeroUsize;

use anyhow::Result;
use rows::wake_rows;
use share::TileKeys;
use step::TileStep;
use tile::Change;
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

/// Rounds are played in pairs, since one look at who is awake then serves for two.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// No tile may sleep in the next pair, since their past is unknown or was not counted.
    Fresh,
    WithinPair,
    BetweenPairs,
}

pub(super) struct Tiles {
    kernel: Kernel,
    threads: Option<NonZeroUsize>,
    tiling: Tiling,
    /// The tiles that are awake in this pair of rounds.
    stepped: Vec<u32>,
    /// How each of them differs from two rounds ago. A small circuit tells only at the end of a pair.
    changes: Vec<Change>,
    wake_set: WakeSet,
    /// Under a large circuit, a bit for each row that is awake, for each tile.
    awake_rows: Vec<u16>,
    stage: Stage,
    /// Whether all tiles are awake in this pair, only because their past is unknown.
    is_past_unknown: bool,
    /// `Some` while `totals` and each tile's share of them are being kept up.
    keys: Option<Box<TileKeys>>,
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
        let lanes = if kernel.is_large() { 1 } else { kernel.lanes() };
        let mut tiling = Tiling::new(surface, tuning.memory, lanes);
        cells.strips(Window::PLANE, &mut |strip| {
            tiling.word(strip).map(|word| *word = strip.bits)
        })?;
        Ok(Tiles {
            kernel,
            threads: tuning.threads,
            tiling,
            stepped: Vec::new(),
            changes: Vec::new(),
            wake_set: WakeSet::default(),
            awake_rows: Vec::new(),
            stage: Stage::Fresh,
            is_past_unknown: true,
            keys: None,
            totals: Default::default(),
            next_cleanup: 0,
        })
    }

    /// Lists the tiles of the next pair. If that fails, the cells are as they were, and it can be tried again.
    fn begin_pair(&mut self) -> Result<()> {
        self.is_past_unknown = self.stage == Stage::Fresh;
        if self.stage == Stage::Fresh {
            let Tiling { bitmaps, parity, words, .. } = &self.tiling;
            let covering = |&id: &u32| Change::covering(&bitmaps[*parity][id as usize], words);
            self.stepped = self.tiling.ids();
            self.changes = self.stepped.iter().map(covering).collect();
        }
        for (&id, change) in self.stepped.iter().zip(&self.changes) {
            for side in set_bits((change.sides & self.tiling.links[id as usize].missing).into()) {
                self.tiling.extend(id, side as usize)?;
            }
        }
        self.wake_set.wake(&self.tiling.links, &self.stepped, &self.changes);
        self.wake_rows();
        if self.tiling.count() >= self.next_cleanup {
            // An empty tile adds nothing to the totals, so they stand.
            for id in self.tiling.ids().into_iter().filter(|&id| !self.wake_set.is_set(id)) {
                self.tiling.free_if_empty(id);
            }
            // Waiting until there are half as many again keeps the cost for each new tile constant.
            self.next_cleanup = self.tiling.count() * 3 / 2 + 64;
        }
        self.stepped.clear();
        self.wake_set.drain_into(&mut self.stepped);
        self.changes.resize(self.stepped.len(), Change::default());
        Ok(())
    }

    /// Under a large circuit, finds the rows that the last round's changes reach.
    fn wake_rows(&mut self) {
        if self.kernel.is_large() {
            let links = &self.tiling.links;
            self.awake_rows.resize(links.len(), 0);
            self.stepped.iter().for_each(|&id| self.awake_rows[id as usize] = 0);
            wake_rows(&mut self.awake_rows, links, &self.stepped, &self.changes);
        }
    }

    fn play_round(&mut self) -> Result<()> {
        let ends_pair = self.stage == Stage::WithinPair;
        if ends_pair {
            self.wake_rows();
        } else {
            self.begin_pair()?;
        }
        if self.is_past_unknown {
            self.awake_rows.fill(u16::MAX);
        }
        self.stage = if ends_pair { Stage::BetweenPairs } else { Stage::WithinPair };
        let Tiling { links, shares, bitmaps: [even, odd], parity, .. } = &mut self.tiling;
        let (now, next) = if *parity == 0 { (&*even, odd) } else { (&*odd, even) };
        *parity ^= 1;
        let all = TileStep {
            ids: &self.stepped,
            changes: &mut self.changes,
            ends_pair,
            awake_rows: &self.awake_rows,
            links,
            now,
            first: 0,
            next,
            next_parity: *parity,
            shares,
            keys: self.keys.as_deref(),
        };
        let kernel = &self.kernel;
        let total = &mut self.totals[*parity];
        let threads = workers::count(self.stepped.len() / TILES_FOR_A_THREAD, self.threads);
        if threads == 1 {
            total.add(kernel.run(all));
        } else {
            let parts = workers::run(&mut vec![(); threads], all.split(threads), |_, part| {
                kernel.run(part)
            });
            parts.into_iter().for_each(|part| total.add(part));
        }
        // As in each tile's share, one count of changes serves both rounds.
        self.totals[*parity ^ 1].changes = self.totals[*parity].changes;
        Ok(())
    }

    fn play(&mut self, most: u64, mut tallies: Option<&mut Vec<Tally>>) -> Result<u64> {
        if tallies.is_none() {
            self.keys = None;
        } else if self.keys.is_none() {
            self.keys = Some(Box::new(TileKeys::new(&self.tiling.words)));
            self.stage = Stage::Fresh;
            self.totals = Default::default();
            self.tiling.shares.iter_mut().for_each(|share| share.clear());
        }
        let mut rounds = 0;
        let mut work = 0;
        while rounds < most && work < TILES_BETWEEN_LOOKS {
            match self.play_round() {
                Ok(()) => {}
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
        self.stage = Stage::Fresh;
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
        (!self.is_past_unknown).then_some(load)
    }
}
