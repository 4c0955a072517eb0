//! The engine for boards that are busy all over.

use std::num::NonZeroUsize;
use std::sync::Mutex;

use anyhow::Result;

use super::Engine;
use super::band::{LONGEST_PASS, Pass};
use super::fingerprint::BlockKeys;
use super::kernel::Kernel;
use super::tally::{Count, Tally};
use crate::life::cells::{Board, Cells, Store};
use crate::life::geometry::{Cell, Edges};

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
        let band_rows = rows.div_ceil(rows.div_ceil(TALLEST_BAND));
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
        let queue =
            Mutex::new(results.zip(&mut self.bands).enumerate().filter(|&(index, _)| awake[index]));
        let work = |scratch: &mut Vec<u64>| {
            while let Some((index, (result, band))) =
                queue.lock().ok().and_then(|mut queue| queue.next())
            {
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
            }
        };
        let (own, others) = self.scratches[..threads].split_at_mut(1);
        std::thread::scope(|scope| {
            for scratch in others {
                // If no thread can be had, the others take its share of the queue.
                let _ = std::thread::Builder::new().spawn_scoped(scope, || work(scratch));
            }
            work(&mut own[0]);
        });
        std::mem::swap(&mut self.board, &mut self.spare);
        rounds
    }

    fn threads_for(&self, bands: usize, rounds: usize) -> usize {
        static CORES: std::sync::OnceLock<usize> = std::sync::OnceLock::new();
        let work =
            (bands * self.band_rows * rounds).saturating_mul(self.board.size().cols as usize);
        let wanted = match (self.threads, work / WORK_FOR_A_THREAD) {
            (Some(threads), _) => threads.get(),
            (None, 0 | 1) => 1,
            (None, paid_for) => paid_for.min(
                *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from)),
            ),
        };
        wanted.min(bands).max(1)
    }
}

impl Engine for Dense {
    fn cells(&self) -> &dyn Cells {
        &self.board
    }

    fn snapshot(&self) -> Result<Store> {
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
}
