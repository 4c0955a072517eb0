//! How much a reading of the printout looks like a game of Life, mistakes and all.

use anyhow::Result;

use crate::life::cells::{Board, Cells};
use crate::life::check::printout::Snapshot;
use crate::life::check::referee::Referee;

/// Frames that are looked at, besides the first and the last two.
const SPREAD: usize = 8;
/// The likeness of frames that are all the same, and should not be.
const STANDSTILL: f64 = 0.1;
/// Where a frame may be any later round, so many are tried.
const HORIZON: u64 = 300;
/// Cells in all those rounds.
const MOST_KEPT: u64 = 1 << 28;

pub(super) struct Gauge<'a> {
    start: Option<&'a Snapshot>,
    referee: Referee,
    /// The rounds after the start, once a reading has needed them.
    future: Vec<Snapshot>,
}

impl<'a> Gauge<'a> {
    pub(super) fn new(start: Option<&'a Snapshot>, referee: Referee) -> Gauge<'a> {
        Gauge { start, referee, future: Vec::new() }
    }

    /// From 0 for noise to 1 for a right game. `frame` makes each of `count` frames.
    pub(super) fn likeness(&mut self, count: usize, frame: impl Fn(usize) -> Board) -> Result<f64> {
        let Gauge { start, referee, .. } = *self;
        let is_looked_at = |index: &usize| {
            index.is_multiple_of(count.div_ceil(SPREAD)) || *index < 2 || index + 2 >= count
        };
        let start_board = start.map(Snapshot::board).transpose()?.flatten();
        let mut total = 0.0;
        let mut weights = 0.0;
        for index in (0..count).filter(is_looked_at) {
            let board = frame(index);
            let above = index.checked_sub(1).map(&frame);
            if above.as_ref() == Some(&board) {
                continue;
            }
            let Some(before) = above.map(Snapshot::of).or(start.cloned()) else { continue };
            let next = referee.play(&before, 1)?.board()?;
            // That a few creatures die out is true of almost any reading.
            let weight = 0.1
                + (board.population()? + next.as_ref().map_or(Ok(0), Board::population)?) as f64;
            let candidates = next.iter().chain(&start_board);
            let mut best = candidates.map(|other| agreement(&board, other)).fold(0.0, f64::max);
            if best < 1.0 && count <= 2 && self.is_later_round(Snapshot::of(board))? {
                best = 1.0;
            }
            // Squared, so that a near miss counts for far more than a faint echo.
            total += weight * best * best;
            weights += weight;
        }
        Ok(match count {
            _ if weights > 0.0 => total / weights,
            0 | 1 => 0.0,
            _ if frame(0).population()? > 0 && referee.is_still(&Snapshot::of(frame(0)))? => 1.0,
            _ => STANDSTILL,
        })
    }

    fn is_later_round(&mut self, frame: Snapshot) -> Result<bool> {
        let Some((start, size)) = self.start.and_then(|start| Some((start, start.size?))) else {
            return Ok(false);
        };
        while (self.future.len() as u64) < HORIZON.min(MOST_KEPT / size.area()) {
            self.future.push(self.referee.play(self.future.last().unwrap_or(start), 1)?);
        }
        for round in &self.future {
            if round.equals(&frame)? {
                return Ok(frame.population()? > 0);
            }
        }
        Ok(false)
    }
}

/// Cohen's kappa: how much better than by chance two boards agree.
fn agreement(a: &Board, b: &Board) -> f64 {
    if a.size() != b.size() || a == b {
        return f64::from(a == b);
    }
    let count = |pick: fn(u64, u64) -> u64| {
        let rows = 0..a.size().rows as usize;
        let words = rows.flat_map(|row| a.row(row).iter().zip(b.row(row)));
        words.map(|(&a, &b)| f64::from(pick(a, b).count_ones())).sum::<f64>()
    };
    let all = a.size().area() as f64;
    let in_a = count(|a, _| a);
    let in_b = count(|_, b| b);
    let in_both = count(|a, b| a & b);
    let kappa = 2.0 * (in_both * all - in_a * in_b) / (in_a * (all - in_b) + in_b * (all - in_a));
    // Two random boards seldom agree by more than this.
    let luck = (2.5 / all.sqrt()).min(0.3);
    ((kappa - luck) / (1.0 - luck)).max(0.0)
}
