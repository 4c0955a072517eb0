//! Plays a band of a board's rows for several rounds, without leaving the cache.
//!
//! The band is copied out with a margin as deep as the number of rounds, which is as far as any
//! influence travels. The margin goes stale a cell a round, and the band itself stays exact.

use std::ops::Range;

use super::fingerprint::{BlockKeys, KEY_DIGITS};
use super::kernel::{Circuit, Job, Line};
use super::tally::{Count, Counter};
use super::vector::{Cpu, Vector};
use crate::life::cells::{Board, low_bits};
use crate::life::geometry::Edges;

/// The rounds of a full pass. A band whose periods divide it comes out unchanged and can rest,
/// and those of the usual oscillators (1, 2, 3, 5, 6, 15) do.
pub(super) const LONGEST_PASS: usize = 30;
/// Bytes of rows that are stepped together: two such stretches fit any first-level cache.
const STRETCH: usize = 16 << 10;

pub(super) struct Pass<'a> {
    pub(super) board: &'a Board,
    pub(super) edges: Edges,
    pub(super) rounds: usize,
    pub(super) first_row: usize,
    /// The band's rows in the next board.
    pub(super) result: &'a mut [u64],
    /// One for each round, or none if nothing is counted.
    pub(super) counts: &'a mut [Count],
    pub(super) keys: &'a BlockKeys,
    pub(super) scratch: &'a mut Vec<u64>,
}

/// How a row lies in the scratch space: as a ring, whose last word is beside its first.
///
/// On a torus that fills whole vectors, that is the row itself. On any other torus the spare bits
/// are a margin that repeats both ends of the row. With mirrored edges the margin
/// reflects them, and with dead edges it stays 0.
struct Ring {
    /// The words that are stepped.
    active: usize,
    words: usize,
    /// The bits of each word that are cells of the board.
    masks: Vec<u64>,
}

impl Ring {
    fn new(cols: usize, edges: Edges, lanes: usize) -> Ring {
        let is_seamless = cols.is_multiple_of(64 * lanes);
        let margin = match edges {
            Edges::Dead => 0,
            Edges::Wrap if is_seamless => 0,
            Edges::Wrap | Edges::Mirror => 2 * LONGEST_PASS,
        };
        let active = (cols + margin).div_ceil(64 * lanes) * lanes;
        let words = active + if is_seamless && edges == Edges::Dead { lanes } else { 0 };
        let masks = (0..words)
            .map(|word| low_bits(cols.saturating_sub(64 * word).min(64) as u32))
            .collect();
        Ring { active, words, masks }
    }

    #[inline(always)]
    fn fill(&self, ring: &mut [u64], row: &[u64], cols: usize, edges: Edges) {
        ring[..row.len()].copy_from_slice(row);
        if 64 * self.words == cols {
            return;
        }
        ring[row.len()..].fill(0);
        let (after, before) = match edges {
            Edges::Dead => return,
            Edges::Wrap => {
                (repeated(row, cols, 0), repeated(row, cols, cols - LONGEST_PASS % cols))
            }
            Edges::Mirror => (
                reflected(row, cols, cols as isize),
                reflected(row, cols, -(LONGEST_PASS as isize)),
            ),
        };
        let after = u128::from(after) << (cols % 64);
        ring[cols / 64] |= after as u64;
        if after >> 64 != 0 {
            ring[cols / 64 + 1] |= (after >> 64) as u64;
        }
        ring[self.words - 1] |= before << (64 - LONGEST_PASS);
    }
}

/// The row or column that stands at `place` when a side of this length is reflected for ever.
/// The rules keep a reflection, so one that is set up before a pass stays true through it.
fn reflection(place: isize, side: usize) -> usize {
    let place = place.rem_euclid(2 * side as isize) as usize;
    place.min(2 * side - 1 - place)
}

/// [`LONGEST_PASS`] cells from column `from` of a row that is reflected for ever.
fn reflected(row: &[u64], cols: usize, from: isize) -> u64 {
    let mut bits = 0;
    for bit in 0..LONGEST_PASS {
        let col = reflection(from + bit as isize, cols);
        bits |= (row[col / 64] >> (col % 64) & 1) << bit;
    }
    bits
}

/// [`LONGEST_PASS`] cells from column `from` of a row that repeats for ever.
fn repeated(row: &[u64], cols: usize, from: usize) -> u64 {
    let (mut bits, mut filled, mut col) = (0, 0, from % cols);
    while filled < LONGEST_PASS {
        let run = (cols - col).min(64 - col % 64);
        bits |= row[col / 64] >> (col % 64) << filled;
        filled += run;
        col = if col + run == cols { 0 } else { col + run };
    }
    bits & low_bits(LONGEST_PASS as u32)
}

impl Job for Pass<'_> {
    /// Whether the band changed.
    type Output = bool;

    #[inline(always)]
    fn run<C: Cpu>(self, cpu: C, circuit: impl Circuit<C::Vector>) -> bool {
        let Pass { board, edges, rounds, first_row, result, counts, keys, scratch } = self;
        let (board_rows, cols, width) =
            (board.size().rows as usize, board.size().cols as usize, board.width());
        let ring = Ring::new(cols, edges, C::Vector::LANES);
        let band = result.len() / width;
        // Beyond a dead edge, one row that stays empty is margin enough.
        let is_dead = edges == Edges::Dead;
        let is_top = is_dead && first_row == 0;
        let is_bottom = is_dead && first_row + band == board_rows;
        let (above, below) = (if is_top { 1 } else { rounds }, if is_bottom { 1 } else { rounds });
        let height = above + band + below;
        let (mut now, mut next) = halves(scratch, height * ring.words);
        for (index, line) in now.chunks_exact_mut(ring.words).enumerate() {
            if is_top && index == 0 || is_bottom && index == height - 1 {
                line.fill(0);
            } else {
                let place = (first_row + index) as isize - above as isize;
                let row = match edges {
                    Edges::Mirror => reflection(place, board_rows),
                    Edges::Dead | Edges::Wrap => place.rem_euclid(board_rows as isize) as usize,
                };
                ring.fill(line, board.row(row), cols, edges);
            }
        }
        if is_dead {
            next.copy_from_slice(now);
        }
        // Each stretch plays all the rounds before the next begins. It slides up a row a round,
        // so that all that it needs from above is ready, and nothing needed below is overwritten.
        let stretch = (STRETCH / (8 * ring.words)).max(16);
        for start in (0..height + rounds).step_by(stretch) {
            let (mut from, mut to) = (&mut *now, &mut *next);
            for round in 1..=rounds {
                let top = start.saturating_sub(round).max(if is_top { 1 } else { round });
                let end = (start + stretch)
                    .saturating_sub(round)
                    .min(height - if is_bottom { 1 } else { round });
                if top < end {
                    step(cpu, &circuit, &ring, is_dead, top..end, from, to);
                }
                let (top, end) = (top.max(above), end.min(above + band));
                if let Some(count) = counts.get_mut(round - 1).filter(|_| top < end) {
                    let words = top * ring.words..end * ring.words;
                    let row = first_row + top - above;
                    count.add(tally(cpu, &ring, &from[words.clone()], &to[words], row, keys));
                }
                std::mem::swap(&mut from, &mut to);
            }
        }
        if rounds % 2 == 1 {
            std::mem::swap(&mut now, &mut next);
        }
        let mut has_changed = false;
        for (index, row) in result.chunks_exact_mut(width).enumerate() {
            row.copy_from_slice(&now[(above + index) * ring.words..][..width]);
            row[width - 1] &= ring.masks[width - 1];
            has_changed = has_changed || row != board.row(first_row + index);
        }
        has_changed
    }
}

/// Two buffers that start on cache lines.
fn halves(scratch: &mut Vec<u64>, words: usize) -> (&mut [u64], &mut [u64]) {
    // Half a page apart, so that a load is not mistaken for a store to the other buffer.
    let apart = words.next_multiple_of(512) + 256;
    scratch.resize(scratch.len().max(8 + apart + words), 0);
    let skip = scratch.as_ptr().addr().wrapping_neg() % 64 / 8;
    let (first, second) = scratch[skip..].split_at_mut(apart);
    (&mut first[..words], &mut second[..words])
}

/// Plays `rows` for one round, a column of vectors at a time, so that each line's sums are worked
/// out once and serve three rows from registers.
#[inline(always)]
fn step<C: Cpu>(
    cpu: C,
    circuit: &impl Circuit<C::Vector>,
    ring: &Ring,
    has_dead_edges: bool,
    rows: Range<usize>,
    from: &[u64],
    to: &mut [u64],
) {
    let (lanes, words) = (C::Vector::LANES, ring.words);
    let from = &from[(rows.start - 1) * words..(rows.end + 1) * words];
    let to = &mut to[rows.start * words..rows.end * words];
    let mut at = 0;
    while at < ring.active {
        // Only AVX-512 has the registers for two columns at once, which then share their loads.
        let is_pair = lanes == 8 && at + 2 * lanes <= ring.active;
        let end = at + if is_pair { 2 * lanes } else { lanes };
        let places =
            [if at == 0 { words } else { at } - lanes, at, if end == words { 0 } else { end }];
        match (is_pair, has_dead_edges && end == words) {
            (true, true) => columns::<C, 2, true>(cpu, circuit, ring, places, from, to),
            (true, false) => columns::<C, 2, false>(cpu, circuit, ring, places, from, to),
            (false, true) => columns::<C, 1, true>(cpu, circuit, ring, places, from, to),
            (false, false) => columns::<C, 1, false>(cpu, circuit, ring, places, from, to),
        }
        at = end;
    }
}

/// `places` are the words where the vector before the columns, the columns themselves and the
/// vector after them begin.
#[inline(always)]
fn columns<C: Cpu, const COUNT: usize, const IS_MASKED: bool>(
    cpu: C,
    circuit: &impl Circuit<C::Vector>,
    ring: &Ring,
    places: [usize; 3],
    from: &[u64],
    to: &mut [u64],
) {
    let (lanes, words, at) = (C::Vector::LANES, ring.words, places[1]);
    let mask = cpu.load(&ring.masks[at + (COUNT - 1) * lanes..]);
    let mut above = lines::<C, COUNT>(cpu, &from[..words], places);
    let mut level = lines::<C, COUNT>(cpu, &from[words..][..words], places);
    let (mut rows, mut results) = (&from[2 * words..], to);
    loop {
        // Unrolled, the three lines take turns in the registers and are never copied.
        for _ in 0..3 {
            let (Some((row, more_rows)), Some((result, more_results))) =
                (rows.split_at_checked(words), results.split_at_mut_checked(words))
            else {
                return;
            };
            (rows, results) = (more_rows, more_results);
            let (below, result) =
                (lines::<C, COUNT>(cpu, row, places), &mut result[at..][..COUNT * lanes]);
            for column in 0..COUNT {
                let next = circuit
                    .next([above[column].1, level[column].1, below[column].1], level[column].0);
                let next = if IS_MASKED && column == COUNT - 1 { next.and(mask) } else { next };
                next.store(&mut result[column * lanes..]);
            }
            (above, level) = (level, below);
        }
    }
}

/// The cells and the sums of one row of the columns.
#[inline(always)]
fn lines<C: Cpu, const COUNT: usize>(
    cpu: C,
    row: &[u64],
    [before, at, after]: [usize; 3],
) -> [(C::Vector, Line<C::Vector>); COUNT] {
    let (lanes, own) = (C::Vector::LANES, &row[at..][..COUNT * C::Vector::LANES]);
    let (mut west, mut cells) = (cpu.load(&row[before..]), cpu.load(own));
    let mut lines = [(cells, Line { ones: cells, twos: cells }); COUNT];
    for (column, line) in lines.iter_mut().enumerate() {
        let east =
            cpu.load(if column + 1 < COUNT { &own[(column + 1) * lanes..] } else { &row[after..] });
        *line = (cells, Line::new(cells.lanes_earlier(west), cells, cells.lanes_later(east)));
        (west, cells) = (cells, east);
    }
    lines
}

/// Counts some rows, the first of which is this `row` of the board, a row of blocks at a time.
#[inline(always)]
fn tally<C: Cpu>(
    cpu: C,
    ring: &Ring,
    mut before: &[u64],
    mut after: &[u64],
    mut row: usize,
    keys: &BlockKeys,
) -> Count {
    let mut all = Count::default();
    while !after.is_empty() {
        let rows = (64 - row % 64).min(after.len() / ring.words);
        let mut blocks = Count::default();
        for at in (0..keys.cols.len()).step_by(C::Vector::LANES) {
            let (mask, mut counter) = (cpu.load(&ring.masks[at..]), Counter::new(cpu));
            let lines = before.chunks_exact(ring.words).zip(after.chunks_exact(ring.words));
            for ((before, after), row) in lines.zip(row % 64..64) {
                counter.count(
                    cpu.load(&before[at..]).and(mask),
                    cpu.load(&after[at..]).and(mask),
                    [
                        cpu.splat(KEY_DIGITS[0][row]),
                        cpu.splat(KEY_DIGITS[1][row]),
                        cpu.splat(KEY_DIGITS[2][row]),
                        cpu.splat(KEY_DIGITS[3][row]),
                    ],
                );
            }
            blocks.add(counter.of_blocks(&keys.cols[at..]));
        }
        all.add(Count { fingerprint: blocks.fingerprint * keys.rows[row / 64], ..blocks });
        before = &before[rows * ring.words..];
        after = &after[rows * ring.words..];
        row += rows;
    }
    all
}
