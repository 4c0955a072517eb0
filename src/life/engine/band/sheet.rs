//! The scratch space of a band: two sheets, for even and odd rounds, that move down its rows.
//!
//! A sheet holds the ring's columns one after another. So the rows of a column lie a fixed number
//! of words apart, and the loop that plays them spends almost nothing on addresses.

use std::ops::Range;

use super::interleave::{deinterleave, interleave, may_interleave};
use super::ring::Ring;
use super::sweep::{self, ThreeColumns};
use crate::life::engine::fingerprint::{BlockKeys, ROW_KEYS};
use crate::life::engine::kernel::Circuit;
use crate::life::engine::tally::{Count, Counter};
use crate::life::engine::vector::{Cpu, Vector};

/// The words in a cache line of 64 bytes.
const CACHE_LINE: usize = 64 / size_of::<u64>();
/// The words in a page of memory, which has 4096 bytes.
const PAGE: usize = 4096 / size_of::<u64>();
/// Bytes of rows that are stepped together: two such stretches fit any first-level cache.
const STRETCH_BYTES: usize = 16 << 10;
/// A stretch has at least this many rows. On a wide board they then come from the second-level
/// cache, but shorter sweeps would cost more than that does.
const FEWEST_ROWS: usize = 64;

pub(super) struct SheetLayout<'a> {
    ring: &'a Ring,
    columns: usize,
    /// The words from the top of one column to the top of the next.
    pitch: usize,
    /// The rows that are stepped together.
    pub(super) stretch: usize,
    /// The rows above a stretch that a sheet holds too.
    kept: usize,
    /// The band's row at which the stretch begins.
    start: usize,
}

impl SheetLayout<'_> {
    /// A layout for a band whose stretches cover so many `rows`.
    #[inline(always)]
    pub(super) fn new(ring: &Ring, rows: usize, kept: usize) -> SheetLayout<'_> {
        let rows_in_cache = STRETCH_BYTES / (size_of::<u64>() * ring.words);
        let stretch =
            rows_in_cache.max(FEWEST_ROWS).min(rows).next_multiple_of(sweep::UNROLLED_ROWS);
        let cache_lines = ((kept + stretch) * ring.column_words).div_ceil(CACHE_LINE);
        // With an odd number of lines between them, the columns spread evenly over the cache.
        let pitch = CACHE_LINE * (cache_lines | 1);
        SheetLayout {
            ring,
            columns: ring.words / ring.column_words,
            pitch,
            stretch,
            kept,
            start: 0,
        }
    }

    /// Goes on to the next stretch.
    pub(super) fn move_down(&mut self, sheets: [&mut [u64]; 2]) {
        let first = self.stretch * self.ring.column_words;
        let kept = first..first + self.kept * self.ring.column_words;
        for column in sheets.into_iter().flat_map(|sheet| sheet.chunks_exact_mut(self.pitch)) {
            column.copy_within(kept.clone(), 0);
        }
        self.start += self.stretch;
    }

    /// Two sheets that start on cache lines.
    pub(super) fn sheets<'a>(&self, scratch: &'a mut Vec<u64>) -> (&'a mut [u64], &'a mut [u64]) {
        let words = self.columns * self.pitch;
        // The sheets begin half a page out of step. Otherwise the processor could mistake a load
        // from one for a load of what it has just stored in the other.
        let apart = words.next_multiple_of(PAGE) + PAGE / 2;
        scratch.resize(scratch.len().max(CACHE_LINE + apart + words), 0);
        let bytes_to_next_line = scratch.as_ptr().addr().wrapping_neg() % 64;
        let skip = bytes_to_next_line / size_of::<u64>();
        let (first, second) = scratch[skip..].split_at_mut(apart);
        (&mut first[..words], &mut second[..words])
    }

    /// The words of a sheet that hold some rows of a column.
    #[inline(always)]
    fn words(&self, column: usize, rows: Range<usize>) -> Range<usize> {
        let first =
            column * self.pitch + (rows.start + self.kept - self.start) * self.ring.column_words;
        first..first + rows.len() * self.ring.column_words
    }

    #[inline(always)]
    pub(super) fn write_row<C: Cpu>(&self, cpu: C, line: &[u64], sheet: &mut [u64], row: usize) {
        for column in 0..self.columns {
            let from = &line[column * self.ring.column_words..];
            let to = &mut sheet[self.words(column, row..row + 1)];
            interleave(cpu, self.ring.vectors, from, to);
        }
    }

    #[inline(always)]
    pub(super) fn copy_row<C: Cpu>(&self, cpu: C, from: &[u64], to: &mut [u64], row: usize) {
        for column in 0..self.columns {
            for word in self.words(column, row..row + 1).step_by(C::Vector::LANES) {
                cpu.load(&from[word..]).store(&mut to[word..]);
            }
        }
    }

    #[inline(always)]
    pub(super) fn read_row<C: Cpu>(&self, cpu: C, sheet: &[u64], row: usize, line: &mut [u64]) {
        for column in 0..self.columns {
            let from = &sheet[self.words(column, row..row + 1)];
            let to = &mut line[column * self.ring.column_words..];
            deinterleave(cpu, self.ring.vectors, from, to);
        }
    }

    /// Plays `rows` for one round.
    #[inline(always)]
    pub(super) fn step<C: Cpu, R: Circuit<C::Vector>>(
        &self,
        cpu: C,
        circuit: &R,
        rows: Range<usize>,
        from: &[u64],
        to: &mut [u64],
    ) {
        let ring = self.ring;
        let last = self.columns - 1;
        let read = rows.start - 1..rows.end + 1;
        for column in 0..ring.active / ring.column_words {
            let west = if column == 0 { last } else { column - 1 };
            let east = if column == last { 0 } else { column + 1 };
            let own = &from[self.words(column, read.clone())];
            let west = &from[self.words(west, read.clone()).start..][..own.len()];
            let east = &from[self.words(east, read.clone()).start..][..own.len()];
            let to = &mut to[self.words(column, rows.clone())];
            let from = ThreeColumns { west, own, east };
            match ring.vectors {
                8 if may_interleave::<C, R>() => sweep::column::<C, 8>(cpu, circuit, from, to),
                4 if may_interleave::<C, R>() => sweep::column::<C, 4>(cpu, circuit, from, to),
                _ => sweep::column::<C, 1>(cpu, circuit, from, to),
            }
            if ring.has_dead_edges && column == last {
                self.clear_past_edge(cpu, to);
            }
        }
    }

    /// Kills what was born past a dead edge, in some rows of the last column.
    #[inline(always)]
    fn clear_past_edge<C: Cpu>(&self, cpu: C, words: &mut [u64]) {
        let lanes = C::Vector::LANES;
        let width = self.ring.column_words;
        let masks = &self.ring.masks[self.ring.words - width..];
        for (index, words) in words.chunks_exact_mut(lanes).enumerate() {
            let mask = cpu.load(&masks[(index * lanes) & (width - 1)..]);
            cpu.load(words).and(mask).store(words);
        }
    }

    /// Counts some plain rows, the first of which is this `row` of the board.
    #[inline(always)]
    pub(super) fn count<C: Cpu>(
        &self,
        cpu: C,
        mut rows: Range<usize>,
        [before, after]: [&[u64]; 2],
        mut row: usize,
        keys: &BlockKeys,
    ) -> Count {
        let lanes = C::Vector::LANES;
        let mut all = Count::default();
        // Each turn of the loop takes the rows that lie in one row of the fingerprint's blocks.
        while !rows.is_empty() {
            let first = row % 64;
            let count = (64 - row % 64).min(rows.len());
            let mut blocks = Count::default();
            for column in 0..keys.cols.len().div_ceil(lanes) {
                let mask = cpu.load(&self.ring.masks[column * lanes..]);
                let words = self.words(column, rows.start..rows.start + count);
                let (mut before, mut after) = (&before[words.clone()], &after[words]);
                let mut counter = Counter::new(cpu);
                let [left_keys, right_keys] = &ROW_KEYS;
                for (&left, &right) in
                    left_keys[first..first + count].iter().zip(&right_keys[first..])
                {
                    let (was, is) = (cpu.load(before).and(mask), cpu.load(after).and(mask));
                    counter.count(was, is, [cpu.splat(left), cpu.splat(right)]);
                    (before, after) = (&before[lanes..], &after[lanes..]);
                }
                blocks.add(counter.of_blocks(&keys.cols[column * lanes..]));
            }
            all.add(Count { fingerprint: blocks.fingerprint * keys.rows[row / 64], ..blocks });
            rows.start += count;
            row += count;
        }
        all
    }
}
