//! The ways to cut blocks of rows into frames, likeliest first.

use std::rc::Rc;

use anyhow::{Result, anyhow, bail};

use super::Shot;
use super::alphabet::{Row, commonest};
use super::blocks::{Block, Blocks};
use crate::Size;
use crate::life::cells::Canvas;
use crate::life::geometry::{Cell, DEFAULT_SIZE, SIDES};
use crate::text::counted;

const WIDEST_MARGIN: usize = 8;

/// Where the cells are in a row.
#[derive(Clone, Copy)]
struct Columns {
    margin: usize,
    stride: usize,
    /// Short row numbers were padded to the length of the longest.
    is_padded: bool,
}

/// Where the frames are in a block.
#[derive(Clone, Copy)]
enum Rows {
    /// Empty lines are no rows, since every row was printed in full.
    Full,
    /// Empty lines are rows, but for `skip` at the top and `gap` between frames.
    Trimmed { skip: usize, gap: usize },
}

/// Every reading of the blocks as frames. With no start to hold them against, a shifted reading
/// could hide a mistake at the edges, so `may_shift` says whether those are wanted.
pub(super) fn readings(
    blocks: &Blocks,
    size: Option<Size>,
    may_shift: bool,
) -> Result<impl Iterator<Item = Vec<Shot>>> {
    let is_plane = blocks.list.iter().any(|block| block.corner.is_some())
        || blocks.list.iter().all(|block| block.is_ours && block.rows.is_empty());
    let mut layouts = Vec::new();
    for columns in columns(blocks, size, may_shift) {
        let printed = printed_size(blocks, columns, size);
        let sizes = match (size, printed) {
            // A program that swaps rows and columns prints frames of the swapped size.
            (Some(size), _) if may_shift && size.rows != size.cols => {
                vec![size, size.transposed()]
            }
            _ => vec![size.or(printed).unwrap_or(DEFAULT_SIZE)],
        };
        for size in sizes {
            let rows = if printed.is_some() { vec![Rows::Full] } else { trimmings(blocks, size) };
            layouts.extend(rows.into_iter().map(|rows| (columns, rows, size)));
        }
    }
    let read = move |(columns, rows, size): (Columns, Rows, Size)| -> Result<Vec<Shot>> {
        let size = size.check(SIDES)?;
        let mut shots = Vec::new();
        for block in &blocks.list {
            let frames = if is_plane {
                vec![block.rows.iter().collect()]
            } else {
                rows.cut(block, size, blocks.list.len())?
            };
            let is_several = frames.len() > 1;
            for (index, frame) in frames.into_iter().enumerate() {
                let mut shot = columns.shoot(
                    &frame,
                    Some(size).filter(|_| !is_plane),
                    block.corner,
                    blocks.is_filled,
                )?;
                let is_headless =
                    is_several || block.is_after_prompt && frame.len() < size.rows as usize;
                shot.is_uncertain = is_headless && matches!(rows, Rows::Trimmed { .. });
                if index == 0 {
                    (shot.number, shot.edits) = (block.number, block.edits.clone());
                }
                shots.push(shot);
            }
        }
        Ok(shots)
    };
    let mut all = layouts.into_iter().map(read);
    let first = all.next().unwrap_or_else(|| Err(anyhow!("found no frames to check")));
    let mut others = all.flatten();
    let first = first.or_else(|cause| others.next().ok_or(cause))?;
    Ok([first].into_iter().chain(others.take(if may_shift { usize::MAX } else { 0 })))
}

fn all_rows(blocks: &Blocks) -> impl Iterator<Item = &Row> + Clone {
    blocks.list.iter().flat_map(|block| &block.rows)
}

fn columns(blocks: &Blocks, size: Option<Size>, may_shift: bool) -> Vec<Columns> {
    let plain = Columns { margin: 0, stride: 1, is_padded: true };
    if blocks.is_filled {
        return vec![Columns { is_padded: false, ..plain }];
    }
    let mut all = Vec::new();
    let has_slack = all_rows(blocks).any(|row| row.slack > 0);
    for is_padded in [true, false].into_iter().take(1 + usize::from(has_slack)) {
        let padding = |row: &Row| if is_padded { row.slack } else { 0 };
        let places = all_rows(blocks)
            .flat_map(|row| creatures(row).map(move |at| at.checked_sub(padding(row))));
        let Some(mut places) = places.collect::<Option<Vec<usize>>>() else { continue };
        places.sort_unstable();
        places.dedup();
        let width = even_width(blocks, is_padded);
        for stride in (1..=4).rev() {
            let fits = |margin: &usize| {
                places.iter().all(|at| at.checked_sub(*margin).is_some_and(|at| at % stride == 0))
            };
            // What a full row has beyond its cells is an indent, or padding inside a border.
            let spare = width
                .zip(size)
                .map(|(width, size)| (width + stride - 1).checked_sub(size.cols as usize * stride));
            let margin = spare.flatten().unwrap_or(0)
                / if all_rows(blocks).any(|row| row.was_wrapped) { 2 } else { 1 };
            // Creatures in one or two columns say little about the gaps between cells.
            let is_shown =
                stride == 1 || places.len() > 2 && !blocks.list.iter().any(|block| block.is_ours);
            let doubt = (
                spare == Some(None),
                width.is_none(),
                spare.flatten().is_some_and(|spare| spare > WIDEST_MARGIN),
                !is_shown,
            );
            let margins = (0..=WIDEST_MARGIN)
                .filter(fits)
                .filter(|&other| may_shift || other < stride || other <= margin);
            all.extend(margins.map(|other| {
                (
                    (doubt, 4 - stride, other.abs_diff(margin.saturating_sub(stride - 1))),
                    Columns { margin: other, stride, is_padded },
                )
            }));
        }
    }
    all.sort_by_key(|&(rank, _)| rank);
    all.into_iter().map(|(_, columns)| columns).collect()
}

fn creatures(row: &Row) -> impl Iterator<Item = usize> + Clone {
    row.cells.iter().enumerate().filter(|(_, is_alive)| **is_alive).map(|(at, _)| at)
}

/// The length of the rows, if they were printed in full and not trimmed.
fn even_width(blocks: &Blocks, is_padded: bool) -> Option<usize> {
    let mut rows = all_rows(blocks).filter(|row| !row.cells.is_empty());
    let length = |row: &Row| row.cells.len().saturating_sub(if is_padded { row.slack } else { 0 });
    let width = length(rows.clone().next()?);
    let is_ours_in_full = blocks
        .list
        .iter()
        .all(|block| block.is_ours && block.rows.iter().all(|row| !row.cells.is_empty()));
    let has_trailing_blank = rows.clone().any(|row| row.cells.last() == Some(&false));
    (rows.all(|row| length(row) == width) && (has_trailing_blank || is_ours_in_full))
        .then_some(width)
}

/// The size of frames that were printed in full.
fn printed_size(blocks: &Blocks, columns: Columns, size: Option<Size>) -> Option<Size> {
    let cols = match blocks.is_filled {
        true => {
            commonest(all_rows(blocks).map(|row| row.cells.len()).filter(|&width| width > 0))?.0
        }
        false => even_width(blocks, columns.is_padded)?
            .saturating_sub(columns.margin)
            .div_ceil(columns.stride),
    };
    let height = |rows: &[Row]| rows.iter().filter(|row| !row.cells.is_empty()).count();
    let paragraphs = blocks
        .list
        .iter()
        .flat_map(|block| block.rows.split(|row| row.cells.is_empty()))
        .map(height);
    let mut rows = commonest(paragraphs.filter(|&rows| rows > 0))?.0;
    if rows == 1 {
        // The rows are double-spaced.
        rows = commonest(blocks.list.iter().map(|block| height(&block.rows)))?.0;
    }
    // With nothing at all between the frames, only a square can be guessed.
    if size.is_none()
        && blocks.list.len() == 1
        && rows == height(&blocks.list[0].rows)
        && rows % cols.max(1) == 0
    {
        rows = cols;
    }
    Some(Size { rows: rows as u32, cols: cols as u32 })
}

fn trimmings(blocks: &Blocks, size: Size) -> Vec<Rows> {
    let drawn = || blocks.list.iter().filter(|block| block.has_creatures());
    let blank_top = |block: &Block| {
        block.rows.iter().take_while(|row| row.cells.is_empty() && !row.was_wrapped).count()
    };
    let most = drawn().map(blank_top).min().unwrap_or(0).min(3);
    // An empty line under a heading is a gap, unless the frame needs it to reach its height.
    let shortest = drawn().map(|block| block.rows.len()).min().unwrap_or(0);
    let is_whole = (size.rows as usize..=size.rows as usize + 1).contains(&shortest);
    let likely =
        usize::from(!is_whole && drawn().all(|block| !block.is_ours && block.number.is_some()))
            .min(most);
    let skips = [likely].into_iter().chain((0..=most).filter(move |&skip| skip != likely));
    // Without headings, the number of lines tells how many stand between two frames.
    let longest = blocks.list.iter().map(|block| block.rows.len()).max().unwrap_or(0);
    let mut gaps = vec![1, 0, 2, 3];
    gaps.sort_by_key(|gap| {
        (0..=*gap).all(|missing| (longest + missing) % (size.rows as usize + gap) != 0)
    });
    gaps.truncate(if longest >= 2 * size.rows as usize { 4 } else { 1 });
    skips.flat_map(|skip| gaps.iter().map(move |&gap| Rows::Trimmed { skip, gap })).collect()
}

impl Rows {
    fn cut(self, block: &Block, size: Size, blocks: usize) -> Result<Vec<Vec<&Row>>> {
        let height = size.rows as usize;
        let Rows::Trimmed { skip, gap } = self else {
            let rows: Vec<&Row> = block.rows.iter().filter(|row| !row.cells.is_empty()).collect();
            if let Some(last) = rows.chunks(height).last().filter(|last| last.len() < height) {
                let found = if rows.len() < 2 * height { rows.len() } else { last.len() };
                bail!(
                    "line {}: this frame has {}, but the board is {size}",
                    rows[rows.len() - found].line,
                    counted(found, "row")
                );
            }
            return Ok(if rows.is_empty() {
                vec![rows]
            } else {
                rows.chunks(height).map(<[&Row]>::to_vec).collect()
            });
        };
        let rows = block.rows.get(skip..).unwrap_or(&[]);
        let is_several = rows.len() >= 2 * height && (block.number.is_none() || blocks == 1);
        let mut frames = Vec::new();
        for (index, lines) in
            rows.chunks(if is_several { height + gap } else { usize::MAX }).enumerate()
        {
            let (frame, rest) = lines.split_at(lines.len().min(height));
            if let Some(row) = rest.iter().find(|row| row.cells.contains(&true)) {
                bail!(
                    "line {}: this frame has more than {height} rows; give its size with --size or --board",
                    row.line
                );
            }
            if index == 0
                || frame.len() == height
                || frame.iter().any(|row| row.cells.contains(&true))
            {
                frames.push(frame.iter().collect());
            }
        }
        Ok(if frames.is_empty() { vec![Vec::new()] } else { frames })
    }
}

impl Columns {
    fn shoot(
        self,
        rows: &[&Row],
        size: Option<Size>,
        corner: Option<Cell>,
        is_filled: bool,
    ) -> Result<Shot> {
        let mut canvas = Canvas::new(size);
        for (index, row) in rows.iter().enumerate() {
            let margin = self.margin + if self.is_padded { row.slack } else { 0 };
            let cols = creatures(row).map(|at| (at - margin) / self.stride);
            let width = if is_filled {
                row.cells.len()
            } else {
                cols.clone().last().map_or(0, |col| col + 1)
            };
            if let Some(size) = size.filter(|size| {
                width > size.cols as usize || is_filled && width < size.cols as usize
            }) {
                bail!(
                    "line {}: this row has {width} cells, but the board is {size}; give the size with --size or --board",
                    row.line
                );
            }
            for col in cols {
                canvas.add(
                    corner
                        .unwrap_or(Cell::ORIGIN)
                        .plus(Cell { row: index as i64, col: col as i64 }),
                    1,
                )?;
            }
        }
        Ok(Shot {
            number: None,
            cells: Rc::new(canvas.finish()),
            size,
            edits: Vec::new(),
            is_uncertain: false,
        })
    }
}
