//! The Game of Life as its rules read, with no thought for speed. Start reading here.
//!
//! The fast engines are tested against this file, and `life check` judges small boards by it.

use crate::life::rules::geometry::Edges;

/// A board: `grid[row][col]` is true where a creature lives.
pub type Grid = Vec<Vec<bool>>;

/// The rule. A creature stays if it has two or three neighbours, and one is born if it has three.
pub const fn lives(is_alive: bool, neighbours: u32) -> bool {
    if is_alive { neighbours == 2 || neighbours == 3 } else { neighbours == 3 }
}

/// The board one round later. It is a new grid, because every cell must count the old one.
pub fn next_round(grid: &Grid, edges: Edges) -> Grid {
    let mut next: Grid = grid.clone();
    for row in 0..grid.len() {
        for col in 0..grid[row].len() {
            next[row][col] = lives(grid[row][col], count_neighbours(grid, row, col, edges));
        }
    }
    next
}

/// How many of the eight cells around this one hold a creature.
fn count_neighbours(grid: &Grid, row: usize, col: usize, edges: Edges) -> u32 {
    let mut count: u32 = 0;
    for (down, right) in [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)] {
        let Some(other_row) = step(row, down, grid.len(), edges) else { continue };
        let Some(other_col) = step(col, right, grid[row].len(), edges) else { continue };
        if grid[other_row][other_col] {
            count += 1;
        }
    }
    count
}

/// The row or column beside `index`, on a side of `length` cells.
/// It is `None` if that lies off the board, and the edges are dead: nothing lives beyond them.
fn step(index: usize, offset: isize, length: usize, edges: Edges) -> Option<usize> {
    let beside: isize = index as isize + offset;
    match edges {
        _ if 0 <= beside && beside < length as isize => Some(beside as usize),
        Edges::Dead => None,
        // Past one edge lies the opposite one.
        Edges::Wrap => Some(beside.rem_euclid(length as isize) as usize),
        // A few courses put a mirror at the edge, so that a cell there sees itself.
        Edges::Mirror => Some(index),
    }
}
