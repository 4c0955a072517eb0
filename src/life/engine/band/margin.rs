//! Reads the cells that stand beyond the edges of a board.

use std::ops::Range;

use crate::life::engine::cells::Board;
use crate::life::rules::geometry::{Cell, RowStretch, Surface};

/// The board's row that appears at `row`, which may lie beyond an edge.
/// `None` if no row appears there whole and from left to right.
#[inline(always)]
pub(super) fn whole_row(board: &Board, surface: Surface, row: i64) -> Option<&[u64]> {
    if (0..board.size().rows.into()).contains(&row) {
        return Some(board.row(row as usize));
    }
    let run = surface.run_from(Cell { row, col: 0 })?;
    (run.heading == Cell::EAST && run.first.col == 0).then(|| board.row(run.first.row as usize))
}

/// Fills some empty bits of a line with the cells that stand at `from` and to its east.
#[inline(always)]
pub(super) fn copy(
    board: &Board,
    surface: Surface,
    mut from: Cell,
    line: &mut [u64],
    mut bits: Range<usize>,
) {
    while !bits.is_empty() {
        let Some(run) = surface.run_from(from) else { return };
        let word = bits.start / 64;
        let first_bit = bits.start % 64;
        let count = run.length.min(bits.len()).min(64 - first_bit);
        line[word] |= cells_of(board, run, count) << first_bit;
        bits.start += count;
        from.col += count as i64;
    }
}

/// The first cells of a run, from 1 to 64 of them.
#[inline(always)]
fn cells_of(board: &Board, run: RowStretch, count: usize) -> u64 {
    let (row, col) = (run.first.row as usize, run.first.col as usize);
    match run.heading {
        Cell::EAST => board.bits(row, col, count),
        Cell::WEST => board.bits(row, col + 1 - count, count).reverse_bits() >> (64 - count),
        heading => (0..count).fold(0, |cells, step| {
            let row = row.wrapping_add_signed(step as isize * heading.row as isize);
            cells | board.bits(row, col, 1) << step
        }),
    }
}

/// A bit for each band that has cells within `reach` of these rows, across the edges too.
/// A board has no more than 32 bands.
pub(in crate::life::engine) fn bands_near(
    surface: Surface,
    rows: Range<i64>,
    reach: i64,
    band_rows: usize,
) -> u32 {
    let cols = surface.size().map_or(0, |size| i64::from(size.cols));
    let mut bands = 0;
    for row in rows.start - reach..rows.end + reach {
        let mut col = -reach;
        while col < cols + reach {
            // Beyond a dead edge there is nothing, up to the board or to the end of the row.
            let Some(run) = surface.run_from(Cell { row, col }) else {
                col = if col < 0 { 0 } else { cols + reach };
                continue;
            };
            let count = (run.length as i64).min(cols + reach - col);
            let ends = [run.first.row, run.first.row + (count - 1) * run.heading.row];
            let [a, b] = ends.map(|row| row as usize / band_rows);
            (a.min(b)..=a.max(b)).for_each(|band| bands |= 1 << band);
            col += count;
        }
    }
    bands
}
