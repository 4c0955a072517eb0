//! The engine for boards that are busy all over.

use std::num::NonZeroUsize;

use anyhow::Result;

use super::band::{LONGEST_PASS, Pass, bands_near};
use super::fingerprint::BlockKeys;
use super::kernel::Kernel;
use super::tally::{Count, Tally};
use super::tiles::Tiling;
use super::{Engine, EngineKind, Load, workers};
use crate::Size;
use crate::life::engine::cells::{Board, Cells, Store};
use crate::life::engine::memory::check_room;
use crate::life::rules::Rule;
use crate::life::rules::geometry::{Cell, Surface};

/// Rows in a band. Taller bands waste less on margins; shorter ones rest and share out better.
const TALLEST_BAND: usize = 1024;
/// Starting a thread pays if it gets at least this many cells times rounds to play.
const WORK_FOR_A_THREAD: usize = 50_000_000;

pub(super) struct Dense {
    kernel: Kernel,
    surface: Surface,
    longest_pass: usize,
    board: Board,
    /// The board before the last pass, which the next pass overwrites.
    spare: Board,
    band_rows: usize,
    bands: Vec<Band>,
    /// A band can skip a pass only if the one before was of the same kind.
    last_pass: Option<PassKind>,
    keys: BlockKeys,
    threads: Option<NonZeroUsize>,
    /// One for each thread that has been needed.
    scratches: Vec<Vec<u64>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct PassKind {
    rounds: usize,
    is_counted: bool,
}

struct Band {
    /// A bit for each band whose cells can reach it in a pass.
    near: u32,
    has_changed: bool,
    counts: Vec<Count>,
}

impl Dense {
    pub(super) fn new(
        board: Board,
        surface: Surface,
        rule: Rule,
        kernel: Kernel,
        threads: Option<NonZeroUsize>,
    ) -> Dense {
        let rows = board.size().rows as usize;
        let band_rows = rows.div_ceil(Dense::bands_in(board.size()));
        // A margin that is reflected or turned stays so only if the rule has that symmetry.
        // Otherwise it must be copied anew for each round.
        let longest_pass =
            if surface.turns().all(|turn| rule.has(turn)) { LONGEST_PASS } else { 1 };
        let band = |first: usize| {
            let own = first as i64..(first + band_rows).min(rows) as i64;
            let is_only_band = band_rows == rows;
            let near = if is_only_band {
                1
            } else {
                bands_near(surface, own, longest_pass as i64, band_rows)
            };
            Band { near, has_changed: false, counts: Vec::new() }
        };
        Dense {
            kernel,
            surface,
            longest_pass,
            spare: Board::new(board.size()),
            keys: BlockKeys::new(board.size()),
            board,
            band_rows,
            bands: (0..rows).step_by(band_rows).map(band).collect(),
            last_pass: None,
            threads,
            scratches: Vec::new(),
        }
    }

    /// No more threads than this can share a board.
    pub(super) fn bands_in(size: Size) -> usize {
        (size.rows as usize).div_ceil(TALLEST_BAND)
    }

    /// Plays one pass over the board, and returns its rounds.
    fn pass(&mut self, most: u64, is_counted: bool) -> usize {
        let rounds = most.min(self.longest_pass as u64) as usize;
        // A band that came through the last pass unchanged, as did those near it, will do so
        // again with the same counts, and both boards already hold it.
        let kind = PassKind { rounds, is_counted };
        let may_rest = self.last_pass == Some(kind);
        self.last_pass = Some(kind);
        // Bit `i` tells whether band `i` changed.
        let changed =
            self.bands.iter().rfold(0, |bits, band| 2 * bits + u32::from(band.has_changed));
        let awake: Vec<bool> =
            self.bands.iter().map(|band| !may_rest || band.near & changed != 0).collect();
        let awake_count = awake.iter().filter(|&&is_awake| is_awake).count();
        let threads = self.threads_for(awake_count, rounds);
        self.scratches.resize_with(self.scratches.len().max(threads), Vec::new);

        let Dense { ref kernel, surface, ref board, band_rows, ref keys, .. } = *self;
        let results = self.spare.words_mut().chunks_mut(band_rows * board.width());
        let parts = results.zip(&mut self.bands).enumerate().filter(|&(index, _)| awake[index]);
        workers::run(
            &mut self.scratches[..threads],
            parts.collect(),
            |scratch, (index, (result, band))| {
                band.counts.clear();
                band.counts.resize(if is_counted { rounds } else { 0 }, Count::default());
                let first_row = index * band_rows;
                let counts = &mut band.counts[..];
                band.has_changed = kernel.run(Pass {
                    board,
                    surface,
                    rounds,
                    first_row,
                    result,
                    counts,
                    keys,
                    scratch,
                });
            },
        );
        std::mem::swap(&mut self.board, &mut self.spare);
        rounds
    }

    fn threads_for(&self, bands: usize, rounds: usize) -> usize {
        let work =
            (bands * self.band_rows * rounds).saturating_mul(self.board.size().cols as usize);
        let wanted = self
            .threads
            .map_or_else(|| workers::count(work / WORK_FOR_A_THREAD, None), usize::from);
        wanted.min(bands).max(1)
    }
}

impl Engine for Dense {
    fn kind(&self) -> EngineKind {
        EngineKind::Dense
    }

    fn cells(&self) -> &dyn Cells {
        &self.board
    }

    fn snapshot(&self) -> Result<Store> {
        check_room(Board::bytes_in(self.board.size()))?;
        Ok(Store::Board(self.board.clone()))
    }

    fn set(&mut self, cell: Cell, is_alive: bool) -> Result<bool> {
        self.last_pass = None;
        Ok(self.board.set(cell, is_alive))
    }

    fn advance(&mut self, most: u64) -> Result<u64> {
        Ok(self.pass(most, false) as u64)
    }

    fn advance_counting(&mut self, most: u64) -> Result<Vec<Tally>> {
        let rounds = self.pass(most, true);
        let mut totals = vec![Count::default(); rounds];
        for band in &self.bands {
            totals.iter_mut().zip(&band.counts).for_each(|(total, &part)| total.add(part));
        }
        Ok(totals.into_iter().map(Tally::from).collect())
    }

    /// Estimates how many tiles would be awake, by counting those that the last pass changed.
    fn load(&mut self) -> Option<Load> {
        if self.last_pass?.rounds % 2 == 1 {
            // Blinkers must not count, so two rounds are played and taken back.
            self.pass(2, false);
            std::mem::swap(&mut self.board, &mut self.spare);
            self.last_pass = None;
        }
        let size = self.board.size();
        let span = Tiling::span(self.board.size());
        let mut awake = 0;
        let mut differences = vec![0; self.board.width()];
        for row in 0..size.rows as usize {
            let pairs = self.board.row(row).iter().zip(self.spare.row(row));
            differences.iter_mut().zip(pairs).for_each(|(all, (now, before))| *all |= now ^ before);
            if (row + 1) % Tiling::ROWS == 0 || row + 1 == size.rows as usize {
                awake += differences.iter().filter(|&&word| word != 0).count() as u64;
                differences.fill(0);
            }
        }
        Some(Load { awake, tiles: span.area() })
    }
}
