//! Chooses an engine, and changes it when another would be faster.

use std::collections::HashSet;
use std::sync::Arc;

use anyhow::Result;

use super::balance::Balance;
use super::dense::Dense;
use super::hashlife::HashLife;
use super::kernel::Kernel;
use super::race::{Race, TreeSize};
use super::tiles::{TILE_BYTES, Tiles, Tiling};
use super::{Engine, EngineKind, Errand, Load, Tally, Tuning, Work};
use crate::Size;
use crate::life::engine::cells::{Board, Cells, CellsExt, Store};
use crate::life::engine::memory::{check_room, is_out_of_memory};
use crate::life::rules::Rule;
use crate::life::rules::geometry::{Cell, Surface};
use crate::support::error::{bail, ensure};

/// A board of fewer tiles is left to the dense engine.
const FEWEST_TILES: u64 = 256;
/// A run of up to this many rounds may be just one step of a dialogue, or of a library user's loop.
const LONGEST_SHORT_RUN: u64 = 64;
/// A pattern of fewer creatures is too small for HashLife to begin with, so no tree is made to see.
const FEWEST_CREATURES_FOR_A_TREE: u128 = 10_000;
/// A board is sparse if at most one tile in this many holds creatures.
const SPARSE_DIVISOR: u64 = 8;
/// A board with more creatures than this for each such tile is taken to be dense without a look.
/// That is a quarter of a tile's cells.
const MOST_CREATURES_A_SPARSE_TILE: u128 = 256;

pub(crate) struct Runner {
    surface: Surface,
    rule: Rule,
    tuning: Tuning,
    kernel: Kernel,
    /// Whether every round will be counted, which takes away HashLife's advantage.
    pub(crate) is_counting: bool,
    /// The cells before the first round. No engine is built until one is played or edited.
    start: Arc<Store>,
    engine: Option<Box<dyn Engine>>,
    race: Race,
    /// `Some` on a board where tiles may play.
    balance: Option<Balance>,
    /// Whether an engine has run out of memory since the last round was played.
    is_short_of_room: bool,
}

impl Runner {
    pub(crate) fn new(
        cells: Arc<Store>,
        surface: Surface,
        rule: Rule,
        tuning: Tuning,
    ) -> Result<Runner> {
        match (tuning.engine, surface) {
            (EngineKind::Dense, Surface::Plane) => {
                bail!(
                    Unsupported,
                    "the dense engine needs a board; give --size, or use tiles or hashlife"
                )
            }
            (EngineKind::Tiles, Surface::Mirror(_)) => {
                bail!(Unsupported, "tiles cannot mirror the edges; use dense")
            }
            (EngineKind::Tiles, Surface::Joined(_, join)) => {
                bail!(Unsupported, "tiles cannot join the edges of a {}; use dense", join.name())
            }
            (EngineKind::HashLife, _) if surface != Surface::Plane => {
                bail!(
                    Unsupported,
                    "hashlife runs only on the unbounded plane; on a board use dense or tiles"
                )
            }
            (EngineKind::Tiles, _) => {
                ensure!(
                    Tiling::suits(surface),
                    Unsupported,
                    "tiles wrap only where the rows are multiples of 16 and the columns multiples of 64; use dense"
                );
            }
            _ => {}
        }
        let kernel = Kernel::new(rule, tuning.simd)?;
        Ok(Runner::at_start(cells, surface, rule, tuning, kernel, false))
    }

    /// A runner like this one, that starts from other cells.
    pub(crate) fn restarted(&self, cells: Arc<Store>) -> Runner {
        Runner::at_start(cells, self.surface, self.rule, self.tuning, self.kernel, self.is_counting)
    }

    fn at_start(
        start: Arc<Store>,
        surface: Surface,
        rule: Rule,
        tuning: Tuning,
        kernel: Kernel,
        is_counting: bool,
    ) -> Runner {
        let suits_tiles =
            |&size: &Size| Tiling::suits(surface) && Tiling::span(size).area() >= FEWEST_TILES;
        Runner {
            surface,
            rule,
            tuning,
            kernel,
            is_counting,
            start,
            engine: None,
            race: Race::new(&kernel),
            balance: surface
                .size()
                .filter(suits_tiles)
                .map(|size| Balance::new(size, kernel, tuning)),
            is_short_of_room: false,
        }
    }

    pub(crate) fn surface(&self) -> Surface {
        self.surface
    }

    pub(crate) fn rule(&self) -> Rule {
        self.rule
    }

    pub(crate) fn cells(&self) -> &dyn Cells {
        self.engine.as_ref().map_or(&*self.start, |engine| engine.cells())
    }

    pub(crate) fn snapshot(&self) -> Result<Arc<Store>> {
        self.engine
            .as_ref()
            .map_or(Ok(Arc::clone(&self.start)), |engine| engine.snapshot().map(Arc::new))
    }

    /// Whether HashLife is playing, and needs no help to leap over a pattern that repeats.
    pub(crate) fn leaps_freely(&self) -> bool {
        self.engine.as_ref().is_some_and(|engine| engine.leaps_freely())
    }

    pub(crate) fn is_hashlife(&self) -> bool {
        self.kind() == Some(EngineKind::HashLife)
    }

    /// What HashLife has done since it took over.
    pub(crate) fn work(&self) -> Work {
        self.engine.as_ref().map(|engine| engine.work()).unwrap_or_default()
    }

    fn kind(&self) -> Option<EngineKind> {
        self.engine.as_ref().map(|engine| engine.kind())
    }

    /// Tells whether the cell changed.
    pub(crate) fn set(&mut self, cell: Cell, is_alive: bool) -> Result<bool> {
        self.with_room(|engine| engine.set(cell, is_alive))
    }

    /// Works for a moment on the rounds to a stop, and returns a tally for each that is done.
    pub(crate) fn count(&mut self, to_stop: u64, to_end: u64) -> Result<Vec<Tally>> {
        let tallies = self.with_room(|engine| engine.advance_counting(to_stop))?;
        self.is_short_of_room &= tallies.is_empty();
        // On the plane, a few rounds that are counted only to prove a period say little about the
        // leaps around them. So they do not change the engine.
        if self.is_counting || self.surface != Surface::Plane {
            let errand = Errand { to_stop, to_end, stride: 1, is_counted: true };
            self.choose_again(tallies.len() as u64, errand);
        }
        Ok(tallies)
    }

    /// Works for a moment on the rounds to a stop, and returns how many are done.
    pub(crate) fn advance(&mut self, errand: Errand) -> Result<u64> {
        let most = match (self.engine()?.kind(), self.tuning.engine) {
            (EngineKind::HashLife, EngineKind::Auto) => self.race.leap(errand),
            (EngineKind::Tiles, EngineKind::Auto) => self.race.tile_rounds(errand),
            _ => errand.to_stop,
        };
        let rounds = self.with_room(|engine| engine.advance(most))?;
        self.is_short_of_room &= rounds == 0;
        self.choose_again(rounds, errand);
        Ok(rounds)
    }

    /// Lets the engine work. If it runs out of memory, the other one for this surface is tried.
    fn with_room<T>(&mut self, work: impl Fn(&mut dyn Engine) -> Result<T>) -> Result<T> {
        let error = match work(&mut **self.engine()?) {
            Err(error) if is_out_of_memory(&error) && self.tuning.engine == EngineKind::Auto => {
                error
            }
            outcome => return outcome,
        };
        let other = match (self.kind(), self.surface) {
            (Some(EngineKind::Tiles), Surface::Plane) => EngineKind::HashLife,
            (Some(EngineKind::Tiles), _) => EngineKind::Dense,
            _ => EngineKind::Tiles,
        };
        if self.is_short_of_room {
            // The other engine has run out too, so neither can play this round.
            return Err(error);
        }
        self.is_short_of_room = true;
        let Ok(engine) = self.build(other) else { return Err(error) };
        self.take_over(engine);
        let outcome = work(&mut **self.engine()?);
        // The tiles' error would advise trying HashLife, which has just failed, so the first is kept.
        outcome.map_err(|later| {
            if other == EngineKind::Tiles && is_out_of_memory(&later) { error } else { later }
        })
    }

    fn engine(&mut self) -> Result<&mut Box<dyn Engine>> {
        if self.engine.is_none() {
            let engine = match (self.tuning.engine, self.surface.size()) {
                (EngineKind::Auto, None) => self.first_on_plane()?,
                (EngineKind::Auto, Some(size))
                    if self.balance.is_some() && self.is_sparse(size)? =>
                {
                    self.build(EngineKind::Tiles)?
                }
                (EngineKind::Auto, Some(_)) => self.build(EngineKind::Dense)?,
                (chosen, _) => self.build(chosen)?,
            };
            self.take_over(engine);
        }
        Ok(self.engine.as_mut().expect("an engine has taken over"))
    }

    fn take_over(&mut self, engine: Box<dyn Engine>) {
        if self.is_hashlife() {
            self.race.end_trial();
        } else if engine.kind() == EngineKind::HashLife && self.tuning.engine == EngineKind::Auto {
            self.race.begin_trial(tree_size(engine.cells()));
        } else if engine.kind() == EngineKind::Tiles {
            self.race.watch(0, engine.cells());
        }
        self.engine = Some(engine);
    }

    fn build(&self, kind: EngineKind) -> Result<Box<dyn Engine>> {
        let cells = self.cells();
        let kernel = self.kernel;
        let tuning = self.tuning;
        Ok(match (kind, self.surface.size()) {
            (EngineKind::Dense, Some(size)) => {
                // A pass reads one board and writes another.
                check_room(2 * Board::bytes_in(size))?;
                let board = Board::of(cells, size)?;
                Box::new(Dense::new(board, self.surface, self.rule, kernel, tuning.threads))
            }
            (EngineKind::HashLife, _) => Box::new(HashLife::new(cells, kernel, tuning.memory)?),
            _ => Box::new(Tiles::new(cells, self.surface, kernel, tuning)?),
        })
    }

    fn first_on_plane(&self) -> Result<Box<dyn Engine>> {
        let is_large = self.start.quadtree().is_some()
            || !self.is_counting && self.start.population()? >= FEWEST_CREATURES_FOR_A_TREE;
        if is_large && let Ok(hashlife) = self.build(EngineKind::HashLife) {
            let tree = tree_size(hashlife.cells());
            if tree.suits_hashlife(self.is_counting) || !self.may_have_room_for(tree) {
                return Ok(hashlife);
            }
        }
        // What is too scattered for tiles may still fit a quadtree.
        self.build(EngineKind::Tiles).or_else(|_| self.build(EngineKind::HashLife))
    }

    fn may_have_room_for(&self, tree: TreeSize) -> bool {
        // `tree.tiles` may be four times too high, since leaves that lie side by side share tiles.
        tree.tiles / 4 <= self.tuning.memory / TILE_BYTES
    }

    /// Whether few of a board's tiles hold creatures.
    fn is_sparse(&self, size: Size) -> Result<bool> {
        let few = Tiling::span(size).area() / SPARSE_DIVISOR;
        if self.start.population()? > u128::from(few) * MOST_CREATURES_A_SPARSE_TILE {
            return Ok(false);
        }
        let mut tiles = HashSet::new();
        self.start.each_strip(|strip| tiles.extend([Tiling::place_of(strip.start())]))?;
        Ok(tiles.len() as u64 <= few)
    }

    /// Changes the engine, if another seems faster after these `rounds` of an errand, and has room.
    fn choose_again(&mut self, rounds: u64, errand: Errand) {
        let errand = errand.after(rounds);
        // After a short run, many more like it may follow.
        let is_over = errand.to_end == 0 && errand.stride > LONGEST_SHORT_RUN;
        if self.tuning.engine != EngineKind::Auto || is_over {
            return;
        }
        let better = match self.surface {
            Surface::Plane => self.better_on_plane(rounds, errand),
            _ => self.better_on_board(rounds, errand),
        };
        match better.map(|kind| self.build(kind)) {
            Some(Ok(engine)) => self.take_over(engine),
            Some(Err(_)) => self.race.end_trial(),
            None => {}
        }
    }

    fn better_on_board(&mut self, rounds: u64, errand: Errand) -> Option<EngineKind> {
        let engine = self.engine.as_mut()?;
        let balance = self.balance.as_mut()?;
        if engine.kind() == EngineKind::Tiles {
            return balance.is_crowded(engine.load()?, errand).then_some(EngineKind::Dense);
        }
        let is_calm = balance.after_dense(rounds, errand) && balance.review(engine.load()?, errand);
        is_calm.then_some(EngineKind::Tiles)
    }

    fn better_on_plane(&mut self, rounds: u64, errand: Errand) -> Option<EngineKind> {
        let engine = self.engine.as_mut()?;
        if engine.kind() == EngineKind::Tiles {
            self.race.watch(rounds, engine.cells());
            let is_due = self.race.after_tiles(rounds, engine.load()?, errand);
            return is_due.then_some(EngineKind::HashLife);
        } else if !self.race.after_hashlife(rounds, engine.work(), errand) {
            return None;
        }
        let tree = tree_size(engine.cells());
        if !self.race.is_review_due(tree) || !self.may_have_room_for(tree) {
            return None;
        }
        let load = self.try_tiles()?;
        self.race.review(load, errand).then_some(EngineKind::Tiles)
    }

    /// How busy tiles would be, found by playing a few rounds on a copy.
    fn try_tiles(&self) -> Option<Load> {
        let mut tiles = self.build(EngineKind::Tiles).ok()?;
        while tiles.load().is_none() {
            tiles.advance(1).ok()?;
        }
        tiles.load()
    }
}

fn tree_size(cells: &dyn Cells) -> TreeSize {
    cells.quadtree().map(TreeSize::of).unwrap_or_default()
}

#[cfg(test)]
mod tests;
