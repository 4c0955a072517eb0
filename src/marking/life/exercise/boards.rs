//! The boards that a class is graded on: the teacher's own, or the three that are built in.

use anyhow::Result;

use super::USUAL_ROUNDS;
use crate::life::engine::cells::{Board, Cells};
use crate::life::formats::read::Reader;
use crate::life::game::world::{Scattering, World};
use crate::life::rules::Rule;
use crate::life::rules::geometry::{Cell, DEFAULT_SIZE, Edges, SIDES, Window};
use crate::marking::life::diagnose::cells;
use crate::marking::life::printout::Snapshot;
use crate::marking::life::referee::Referee;
use crate::support::error::{ensure, error};
use crate::{Lines, Seed, Size};

/// The most cells in all frames together. More would not fit the limit on a printout.
const MOST_CELLS: u64 = 16_000_000;
/// The sides of the random patches in the middle of the built-in boards `gentle` and `busy`.
const GENTLE_PATCH_SIDE: u32 = 4;
const BUSY_PATCH_SIDE: u32 = 10;
const MISTAKES: &str = include_str!("../../../../examples/mistakes.board");
/// Programs may play more rounds than they were asked for, so a patch is followed for this many.
pub(super) const ROUNDS_FOLLOWED: u64 = 100;
/// Cells times rounds that the search for one patch may take.
const MOST_SEARCHED: u64 = 40_000_000;
const MOST_TRIES: u64 = 1_000;
/// The chosen share of a random patch's cells that hold a creature.
const PATCH_DENSITY: f64 = 0.45;

/// A start, and the game that is asked for.
pub(crate) struct TestBoard {
    pub(super) name: String,
    pub(super) start: Board,
    pub(super) referee: Referee,
    /// The rounds that were asked for.
    pub(super) asked: Option<u64>,
    pub(super) is_built_in: bool,
}

impl TestBoard {
    /// The teacher's own board.
    pub(crate) fn new(name: &str, world: &World, asked: Option<u64>) -> Result<TestBoard> {
        let size = world
            .surface
            .size()
            .ok_or_else(|| error!(Invalid, "this pattern has no bounds; give --size too"))?;
        check_limit(size, asked)?;
        Ok(TestBoard {
            name: name.into(),
            start: Board::of(&*world.cells, size)?,
            referee: Referee::new(world.surface.topology(), world.rule),
            asked,
            is_built_in: false,
        })
    }

    /// The built-in boards, with the size, edges and rule that `reader` asks for.
    pub(crate) fn built_in(reader: &Reader, asked: Option<u64>) -> Result<Vec<TestBoard>> {
        let size = reader.size.unwrap_or(DEFAULT_SIZE).check(SIDES)?;
        check_limit(size, asked)?;
        let edges = reader.edges.unwrap_or(Edges::Dead);
        let referee =
            Referee::new(edges.into(), reader.universe.map_or(Rule::CONWAY, |asked| asked.rule));
        let patch = |side: u32| {
            let fitting = |length: u32| side.min(length.div_ceil(2));
            let patch = Size { rows: fitting(size.rows), cols: fitting(size.cols) };
            calm_edges(size, patch, asked.unwrap_or(USUAL_ROUNDS), referee)
        };
        let starts = [
            ("mistakes", mistakes(size)?),
            ("gentle", patch(GENTLE_PATCH_SIDE)?),
            ("busy", patch(BUSY_PATCH_SIDE)?),
        ];
        Ok(starts
            .map(|(name, start)| TestBoard {
                name: name.into(),
                start,
                referee,
                asked,
                is_built_in: true,
            })
            .into())
    }

    pub(super) fn size(&self) -> Size {
        self.start.size()
    }

    /// The cells that hold a creature at the start, in reading order.
    pub(super) fn creatures(&self) -> impl Iterator<Item = Cell> {
        cells(self.size()).filter(|&cell| self.start.get(cell))
    }

    /// The rounds that are judged.
    pub(super) fn rounds(&self) -> u64 {
        self.asked.unwrap_or(USUAL_ROUNDS)
    }
}

fn check_limit(size: Size, asked: Option<u64>) -> Result<()> {
    let rounds = asked.unwrap_or(USUAL_ROUNDS);
    ensure!(
        size.area().saturating_mul(rounds.saturating_add(1)) <= MOST_CELLS,
        Limit,
        "{rounds} rounds of a {size} board are past the limit of {MOST_CELLS} printed cells; give a smaller board or fewer rounds"
    );
    Ok(())
}

/// The board on which every known mistake shows. Another size keeps its four corners, where the
/// rarest mistakes show, and repeats it between them.
fn mistakes(size: Size) -> Result<Board> {
    let world = Reader::default().read(&mut Lines::new(MISTAKES.as_bytes()))?.world;
    let own = world.surface.size().ok_or_else(|| error!(Other, "mistakes.board has no size"))?;
    let original = Board::of(&*world.cells, own)?;
    let source = |index: i64, length: i64, own_length: i64| {
        let from_end = length - index;
        let is_near_end = from_end <= length.min(own_length) / 2;
        if is_near_end { own_length - from_end } else { index % own_length }
    };
    let mut board = Board::new(size);
    for cell in cells(size) {
        let row = source(cell.row, size.rows.into(), own.rows.into());
        let col = source(cell.col, size.cols.into(), own.cols.into());
        board.set(cell, original.get(Cell { row, col }));
    }
    Ok(board)
}

/// A random patch in the middle that keeps changing for `rounds` and never reaches an edge cell,
/// so that no mistake at the edges shows. If there is none, the one that comes closest.
fn calm_edges(size: Size, patch: Size, rounds: u64, referee: Referee) -> Result<Board> {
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
