//! The engine for boards that are busy all over.

use std::num::NonZeroUsize;

use anyhow::Result;

use super::band::{LONGEST_PASS, Pass};
use super::fingerprint::BlockKeys;
use super::kernel::Kernel;
use super::tally::{Count, Tally};
use super::tiles::Tiling;
use super::{Engine, EngineKind, Load, crew};
use crate::Size;
use crate::life::cells::{Board, Cells, Store};
use crate::life::geometry::{Cell, Edges};
use crate::life::memory::check_room;

/// Rows in a band. Taller bands waste less on margins; shorter ones rest and share out better.
const TALLEST_BAND: usize = 1024;
/// Cells times rounds that pay for starting a thread.
const WORK_FOR_A_THREAD: usize = 50_000_000;

pub(super) struct Dense {
    kernel: Kernel,
    edges: Edges,
    board: Board,
    /// The board before the last pass, which the next pass overwrites.
    spare: Board,
    band_rows: usize,
    bands: Vec<Band>,
    /// The rounds of the last pass and whether it counted. Bands can rest only through its like.
    last_pass: Option<(usize, bool)>,
    keys: BlockKeys,
    threads: Option<NonZeroUsize>,
    /// One for each thread that has been needed.
    scratches: Vec<Vec<u64>>,
}

#[derive(Clone, Default)]
struct Band {
    has_changed: bool,
    counts: Vec<Count>,
}

impl Dense {
    pub(super) fn new(
        board: Board,
        edges: Edges,
        kernel: Kernel,
        threads: Option<NonZeroUsize>,
    ) -> Dense {
        let rows = board.size().rows as usize;
        // Bands of even height are all far deeper than a margin, so only neighbours matter.
        let band_rows = rows.div_ceil(Dense::bands_in(board.size()));
        Dense {
            kernel,
            edges,
            spare: Board::new(board.size()),
            keys: BlockKeys::new(board.size()),
            board,
            band_rows,
            bands: vec![Band::default(); rows.div_ceil(band_rows)],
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
        let rounds = most.min(LONGEST_PASS as u64) as usize;
        // A band that came through the last pass unchanged, as did its neighbours, will do so
        // again with the same counts, and both boards already hold it.
        let may_rest = self.last_pass.replace((rounds, is_counted)) == Some((rounds, is_counted));
        let count = self.bands.len();
        let is_stirred = |band: usize| {
            [count - 1, 0, 1].iter().any(|step| self.bands[(band + step) % count].has_changed)
        };
        let awake: Vec<bool> = (0..count).map(|band| !may_rest || is_stirred(band)).collect();
        let threads = self.threads_for(awake.iter().filter(|&&is_awake| is_awake).count(), rounds);
        self.scratches.resize_with(self.scratches.len().max(threads), Vec::new);

        let Dense { kernel, edges, ref board, band_rows, ref keys, .. } = *self;
        let results = self.spare.words_mut().chunks_mut(band_rows * board.width());
        let parts = results.zip(&mut self.bands).enumerate().filter(|&(index, _)| awake[index]);
        crew::work(
            &mut self.scratches[..threads],
            parts.collect(),
            |scratch, (index, (result, band))| {
                band.counts.clear();
                band.counts.resize(if is_counted { rounds } else { 0 }, Count::default());
                let (first_row, counts) = (index * band_rows, &mut band.counts[..]);
                band.has_changed = kernel.run(Pass {
                    board,
                    edges,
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
        let wanted =
            self.threads.map_or_else(|| crew::size(work / WORK_FOR_A_THREAD, None), usize::from);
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
        let mut totals = vec![Count::default(); self.pass(most, true)];
        for band in &self.bands {
            totals.iter_mut().zip(&band.counts).for_each(|(total, &part)| total.add(part));
        }
        Ok(totals.into_iter().map(Tally::from).collect())
    }

    /// Takes the tiles that the last pass changed for those that would be awake.
    fn load(&mut self) -> Option<Load> {
        if self.last_pass?.0 % 2 == 1 {
            // Blinkers must not count, so two rounds are played and taken back.
            self.pass(2, false);
            std::mem::swap(&mut self.board, &mut self.spare);
            self.last_pass = None;
        }
        let (size, span) = (self.board.size(), Tiling::span(self.board.size()));
        let (mut awake, mut differences) = (0, vec![0; self.board.width()]);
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
