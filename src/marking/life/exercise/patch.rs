//! Finds the random patches in the middle of the built-in boards `gentle` and `busy`.

use anyhow::Result;

use crate::life::engine::cells::{Board, Cells};
use crate::life::game::world::Scattering;
use crate::life::rules::geometry::{Cell, Window};
use crate::marking::life::diagnose::cells;
use crate::marking::life::printout::Snapshot;
use crate::marking::life::referee::Referee;
use crate::support::error::error;
use crate::{Seed, Size};

/// Programs may play more rounds than they were asked for, so a patch is followed for this many.
pub(super) const ROUNDS_FOLLOWED: u64 = 100;
/// Cells times rounds that the search for one patch may take.
const MOST_SEARCHED: u64 = 40_000_000;
const MOST_TRIES: u64 = 1_000;
/// The chosen share of a random patch's cells that hold a creature.
const PATCH_DENSITY: f64 = 0.45;

/// A random patch in the middle that keeps changing for `rounds` and never reaches an edge cell,
/// so that no mistake at the edges shows. If there is none, the one that comes closest.
pub(super) fn calm_edges(size: Size, patch: Size, rounds: u64, referee: Referee) -> Result<Board> {
    let ideal = PatchScore {
        lively_rounds_off_the_edges: rounds.min(ROUNDS_FOLLOWED),
        rounds_off_the_edges: ROUNDS_FOLLOWED,
    };
    let mut best: Option<(PatchScore, Board)> = None;
    for seed in 0..tries_for(size, ROUNDS_FOLLOWED) {
        let board = centred(&Scattering::Density(PATCH_DENSITY).fill(patch, Seed(seed))?, size);
        let score = score_patch(&board, ideal.lively_rounds_off_the_edges, referee)?;
        if score == ideal {
            return Ok(board);
        }
        if best.as_ref().is_none_or(|(best, _)| score > *best) {
            best = Some((score, board));
        }
    }
    best.map(|(_, board)| board).ok_or_else(|| error!(Other, "no patch was tried"))
}

/// How many starts a search may try, if it plays each for so many rounds.
pub(super) fn tries_for(size: Size, rounds: u64) -> u64 {
    (MOST_SEARCHED / (size.area() * rounds)).clamp(1, MOST_TRIES)
}

/// How a patch fared. The first field matters most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct PatchScore {
    /// A round is lively if its board is unlike all earlier ones, and has at least half as many
    /// creatures as the start, so that the style of its printout can be learnt.
    lively_rounds_off_the_edges: u64,
    rounds_off_the_edges: u64,
}

fn score_patch(board: &Board, lively_rounds: u64, referee: Referee) -> Result<PatchScore> {
    let size = board.size();
    let inside = Window {
        top: 1,
        left: 1,
        bottom: i64::from(size.rows) - 1,
        right: i64::from(size.cols) - 1,
    };
    let fewest_creatures = board.population()?.div_ceil(2).max(1);
    let mut score = PatchScore { lively_rounds_off_the_edges: 0, rounds_off_the_edges: 0 };
    let mut history = vec![Snapshot::of(board.clone())];
    for round in 0..ROUNDS_FOLLOWED {
        let next = referee.play(&history[history.len() - 1], 1)?;
        if next.cells.bounding_box()?.is_some_and(|used| !inside.encloses(used)) {
            break;
        }
        score.rounds_off_the_edges += 1;
        if round < lively_rounds {
            let mut is_lively = next.population()? >= fewest_creatures;
            for earlier in &history {
                is_lively &= !earlier.equals(&next)?;
            }
            if !is_lively {
                break;
            }
            score.lively_rounds_off_the_edges += 1;
        }
        history.push(next);
    }
    Ok(score)
}

fn centred(patch: &Board, size: Size) -> Board {
    let own = patch.size();
    let corner =
        Cell { row: ((size.rows - own.rows) / 2).into(), col: ((size.cols - own.cols) / 2).into() };
    placed_at(corner, patch, size)
}

/// A board that holds only `patch`, whose top left cell is at `corner`.
pub(super) fn placed_at(corner: Cell, patch: &Board, size: Size) -> Board {
    let mut board = Board::new(size);
    for cell in cells(patch.size()) {
        board.set(cell.plus(corner), patch.get(cell));
    }
    board
}
