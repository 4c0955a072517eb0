//! Draws a fresh start of the same kind as a built-in one.
//!
//! A fault that the built-in board does not show should not show on its twin either, or marks would
//! depend on luck. So a twin's game keeps within the same cells, and asks nothing new of the rule.

use anyhow::Result;

use super::boards::TestBoard;
use super::patch::{ROUNDS_FOLLOWED, placed_at, tries_for};
use crate::Seed;
use crate::life::engine::cells::{Board, Cells};
use crate::life::game::world::Scattering;
use crate::life::rules::geometry::{Cell, Window};
use crate::marking::life::diagnose::cells;
use crate::marking::life::printout::Snapshot;
use crate::support::seed::Stream;
use crate::support::size::Size;

/// The same number of creatures, scattered anew over the same part of the board.
pub(super) fn draw(original: &TestBoard, seed: Seed) -> Result<Board> {
    let Some(patch) = original.start.bounding_box()? else { return Ok(original.start.clone()) };
    let creatures = Scattering::Critters(original.creatures().count() as u64);
    let rounds = original.rounds().min(ROUNDS_FOLLOWED);
    let model = Demands::of(&original.start, original, rounds)?;
    let ideal = model.likeness_to(&model);
    let mut dice = seed.dice(Stream::Twins);
    let mut best: Option<(Likeness, Board)> = None;
    for _ in 0..tries_for(original.size(), rounds) {
        let scattered = creatures.fill(patch.size()?, Seed(dice.word()))?;
        let board = placed_at(patch.corner(), &scattered, original.size());
        if original.creatures().all(|cell| board.get(cell)) {
            continue;
        }
        let likeness = Demands::of(&board, original, rounds)?.likeness_to(&model);
        if likeness == ideal {
            return Ok(board);
        }
        if best.as_ref().is_none_or(|(best, _)| likeness > *best) {
            best = Some((likeness, board));
        }
    }
    // A patch that is full has no other form.
    Ok(best.map_or_else(|| original.start.clone(), |(_, board)| board))
}

/// What a game asks of a program.
struct Demands {
    /// All cells that ever hold a creature.
    reach: Option<Window>,
    /// A bit for each pair of a cell's state and its number of neighbours that occurs.
    situations: u32,
    /// The rounds before the board is empty or repeats itself, when a program may stop.
    new_rounds: usize,
}

/// How well a twin fits. The first field matters most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Likeness {
    keeps_within_reach: bool,
    new_rounds: usize,
    has_only_known_situations: bool,
}

impl Demands {
    /// Those of `start`, under the rule and edges of `game`.
    fn of(start: &Board, game: &TestBoard, rounds: u64) -> Result<Demands> {
        let mut demands = Demands { reach: None, situations: 0, new_rounds: 0 };
        let mut history: Vec<Snapshot> = Vec::new();
        let mut now = Snapshot::of(start.clone());
        for _ in 0..=rounds {
            let (Some(used), Some(board)) = (now.cells.bounding_box()?, now.board()?) else {
                break;
            };
            for earlier in &history {
                if earlier.equals(&now)? {
                    return Ok(demands);
                }
            }
            demands.reach = Some(demands.reach.map_or(used, |reach| reach.union(used)));
            let near = used.grown(1);
            for cell in cells(near.size()?) {
                demands.situations |= situation(&board, cell.plus(near.corner()));
            }
            demands.new_rounds += 1;
            let next = game.referee.play(&now, 1)?;
            history.push(std::mem::replace(&mut now, next));
        }
        Ok(demands)
    }

    fn likeness_to(&self, model: &Demands) -> Likeness {
        Likeness {
            keeps_within_reach: model.reach.zip(self.reach).is_some_and(|(a, b)| a.encloses(b)),
            new_rounds: self.new_rounds.min(model.new_rounds),
            has_only_known_situations: self.situations & !model.situations == 0,
        }
    }
}

/// The bit of `Demands::situations` for one cell.
fn situation(board: &Board, middle: Cell) -> u32 {
    let corner = middle.plus(Cell { row: -1, col: -1 });
    let in_square = cells(Size::square(3)).filter(|&cell| board.get(cell.plus(corner))).count();
    1 << (2 * in_square + usize::from(board.get(middle)))
}
