//! Chooses an engine, and changes it when another would be faster.

use std::collections::HashSet;
use std::sync::Arc;

use anyhow::{Result, bail, ensure};

use super::dense::Dense;
use super::hashlife::HashLife;
use super::kernel::Kernel;
use super::race::Race;
use super::tiles::Tiles;
use super::tiling::{TILE_BYTES, Tiling};
use super::{Engine, EngineKind, Load, Tally, Tuning};
use crate::Size;
use crate::life::cells::{Board, Cells, CellsExt, Store};
use crate::life::geometry::{Cell, Surface};
use crate::life::rule::Rule;

// Costs are in steps of one tile.
/// HashLife is not tried on less work than this.
const FIRST_TRIAL: u64 = 100_000;
/// Work that tiles would not finish in an hour.
const HOPELESS: u64 = 1 << 37;

/// Told a count of rounds now and then during a long call, which it can end with an error.
pub(crate) type Pulse<'a> = &'a mut dyn FnMut(u64) -> Result<()>;

pub(in crate::life) struct Runner {
    surface: Surface,
    rule: Rule,
    tuning: Tuning,
    kernel: Kernel,
    /// Whether every round will be counted, which takes away HashLife's advantage.
    is_counting: bool,
    /// The cells before the first round. No engine is built until one is played or edited.
    start: Arc<Store>,
    engine: Option<Box<dyn Engine>>,
    /// HashLife is tried when tiles face this much work.
    next_trial: u64,
}

impl Runner {
    pub(in crate::life) fn new(
        cells: Arc<Store>,
        surface: Surface,
        rule: Rule,
        tuning: Tuning,
        is_counting: bool,
    ) -> Result<Runner> {
        match (tuning.engine, surface) {
            (EngineKind::Dense, Surface::Plane) => {
                bail!("the dense engine needs a board; give --size, or use tiles or hashlife")
            }
            (EngineKind::Tiles, Surface::Mirror(_)) => {
                bail!("tiles cannot mirror the edges; use dense")
            }
            (EngineKind::HashLife, Surface::Board(_) | Surface::Torus(_) | Surface::Mirror(_)) => {
                bail!("hashlife runs only on the unbounded plane; on a board use dense or tiles")
            }
            (EngineKind::Tiles, _) => {
                ensure!(
                    Tiling::suits(surface),
                    "tiles wrap only where both sides are multiples of 64; use dense"
                );
            }
            _ => {}
        }
        let kernel = Kernel::new(rule, tuning.simd)?;
        Ok(Runner {
            surface,
            rule,
            tuning,
            kernel,
            is_counting,
            start: cells,
            engine: None,
            next_trial: FIRST_TRIAL,
        })
    }

    /// A runner like this one, that starts from other cells.
    pub(in crate::life) fn restarted(&self, cells: Arc<Store>) -> Runner {
        Runner { start: cells, engine: None, next_trial: FIRST_TRIAL, ..*self }
    }

    pub(in crate::life) fn surface(&self) -> Surface {
        self.surface
    }

    pub(in crate::life) fn rule(&self) -> Rule {
        self.rule
    }

    pub(in crate::life) fn cells(&self) -> &dyn Cells {
        self.engine.as_ref().map_or(&*self.start, |engine| engine.cells())
    }

    pub(in crate::life) fn snapshot(&self) -> Result<Arc<Store>> {
        self.engine
            .as_ref()
            .map_or(Ok(Arc::clone(&self.start)), |engine| engine.snapshot().map(Arc::new))
    }

    /// Whether HashLife is playing, which needs no help to leap over a pattern that repeats.
    pub(in crate::life) fn is_hashlife(&self) -> bool {
        self.engine.as_ref().is_some_and(|engine| engine.cells().quadtree().is_some())
    }

    /// Tells whether the cell changed.
    pub(in crate::life) fn set(&mut self, cell: Cell, is_alive: bool) -> Result<bool> {
        self.engine()?.set(cell, is_alive)
    }

    /// Works for a moment on up to `most` rounds, and returns a tally for each that is done.
    pub(in crate::life) fn count(&mut self, most: u64) -> Result<Vec<Tally>> {
        self.relieve_crowded_tiles()?;
        self.engine()?.advance_counting(most)
    }

    /// Works for a moment on the rounds that are `left` of a run, and returns how many are done.
    /// A run has one `race`. While HashLife races, `pulse` is told how many rounds it has left.
    pub(in crate::life) fn advance(
        &mut self,
        left: u64,
        race: &mut Race,
        pulse: Pulse<'_>,
    ) -> Result<u64> {
        self.relieve_crowded_tiles()?;
        if self.race_hashlife(race, left, pulse)? {
            return Ok(left);
        }
        self.engine()?.advance(left)
    }

    fn engine(&mut self) -> Result<&mut Box<dyn Engine>> {
        let engine = match self.engine.take() {
            Some(engine) => engine,
            None => match (self.first_choice()?, self.tuning.engine, self.surface) {
                // What is too scattered for tiles may still fit a quadtree.
                (EngineKind::Tiles, EngineKind::Auto, Surface::Plane) => {
                    self.build(EngineKind::Tiles).or_else(|_| self.build(EngineKind::HashLife))?
                }
                (kind, ..) => self.build(kind)?,
            },
        };
        Ok(self.engine.insert(engine))
    }

    fn build(&self, kind: EngineKind) -> Result<Box<dyn Engine>> {
        let (cells, kernel, Tuning { threads, memory, .. }) =
            (self.cells(), self.kernel, self.tuning);
        Ok(match (kind, self.surface.size()) {
            (EngineKind::Dense, Some(size)) => {
                Box::new(Dense::new(Board::of(cells, size)?, self.surface.edges(), kernel, threads))
            }
            (EngineKind::HashLife, _) => Box::new(HashLife::new(cells, kernel, memory)?),
            _ => Box::new(Tiles::new(cells, self.surface, kernel, memory)?),
        })
    }

    fn first_choice(&self) -> Result<EngineKind> {
        // A tree too large for tiles shows by its leaves, without being listed.
        let room = u128::from(self.tuning.memory / TILE_BYTES);
        let most_leaves = if self.is_counting { room / 2 } else { room.min(1 << 14) };
        Ok(match (self.tuning.engine, self.surface.size()) {
            (EngineKind::Auto, Some(size))
                if Tiling::suits(self.surface) && self.is_sparse(size)? =>
            {
                EngineKind::Tiles
            }
            (EngineKind::Auto, Some(_)) => EngineKind::Dense,
            (EngineKind::Auto, None) => match self.start.quadtree() {
                Some(tree) if tree.leaves() > most_leaves => EngineKind::HashLife,
                _ => EngineKind::Tiles,
            },
            (chosen, _) => chosen,
        })
    }

    /// Whether at most an eighth of a board's tiles hold creatures.
    fn is_sparse(&self, size: Size) -> Result<bool> {
        let few = Tiling::span(size).area() / 8;
        if few < 8 || self.start.population()? > u128::from(few) * 1024 {
            return Ok(false);
        }
        let mut tiles = HashSet::new();
        self.start.each_strip(|strip| tiles.extend([(strip.row >> 6, strip.col)]))?;
        Ok(tiles.len() as u64 <= few)
    }

    fn load_if_free_to_change(&mut self) -> Result<Option<Load>> {
        let load = self.engine()?.load();
        Ok(load.filter(|_| self.tuning.engine == EngineKind::Auto))
    }

    /// A tile costs about three times its area in the dense engine.
    fn relieve_crowded_tiles(&mut self) -> Result<()> {
        if let (Some(load), Some(size)) = (self.load_if_free_to_change()?, self.surface.size())
            && 3 * load.awake > Tiling::span(size).area()
        {
            self.engine = Some(self.build(EngineKind::Dense)?);
        }
        Ok(())
    }

    /// Gives HashLife its share of the work, and tells whether it has finished the run.
    fn race_hashlife(&mut self, race: &mut Race, left: u64, pulse: Pulse<'_>) -> Result<bool> {
        let Some(load) = self.load_if_free_to_change()? else { return Ok(false) };
        if self.surface != Surface::Plane || self.is_counting {
            return Ok(false);
        }
        // Tiles that are about to run out of memory count as a great deal of work.
        let is_nearly_full = load.tiles * TILE_BYTES > self.tuning.memory / 4 * 3;
        let ahead =
            load.awake.saturating_mul(left).max(if is_nearly_full { HOPELESS - 1 } else { 0 });
        race.note(left, load.awake);
        if ahead >= HOPELESS {
            *race = Race::default();
            self.engine = Some(self.build(EngineKind::HashLife)?);
            return Ok(false);
        } else if !race.is_on() && ahead >= self.next_trial && ahead > 200 * load.tiles {
            self.next_trial = ahead.saturating_mul(4);
            race.begin(self.build(EngineKind::HashLife)?, left);
        }
        let Some(winner) = race.run(ahead, pulse)? else { return Ok(false) };
        self.engine = Some(winner);
        Ok(true)
    }
}
