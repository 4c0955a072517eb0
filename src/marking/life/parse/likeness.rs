//! How much a reading of the printout looks like a game of Life, mistakes and all.

use anyhow::Result;

use crate::life::engine::cells::{Board, Cells};
use crate::marking::life::printout::Snapshot;
use crate::marking::life::referee::Referee;

/// About this many evenly spread frames are looked at, besides the first two and the last two.
const SAMPLED_FRAMES: usize = 8;
/// The likeness of frames that are all the same, although the rules would change them.
const STUCK_LIKENESS: f64 = 0.1;
/// A printout of one or two frames may show any later round, so this many rounds are tried.
const MOST_LATER_ROUNDS: u64 = 300;
/// The most cells that are kept of all those rounds together.
const MOST_KEPT: u64 = 1 << 28;
/// This is added to the weight of every frame, so that an empty one still counts a little.
const BASE_WEIGHT: f64 = 0.1;
/// The kappa of two random boards seldom exceeds this, divided by the square root of their area.
const LUCK_SCALE: f64 = 2.5;
/// On a tiny board, no more than this much of a kappa is put down to luck.
const MOST_LUCK: f64 = 0.3;

pub(super) struct LikenessMeter<'a> {
    start: Option<&'a Snapshot>,
    referee: Referee,
    /// The rounds after the start, once a reading has needed them.
    future: Vec<Snapshot>,
}

impl<'a> LikenessMeter<'a> {
    pub(super) fn new(start: Option<&'a Snapshot>, referee: Referee) -> LikenessMeter<'a> {
        LikenessMeter { start, referee, future: Vec::new() }
    }

    /// From 0 for noise to 1 for a right game. `frame` makes each of `count` frames.
    pub(super) fn likeness(&mut self, count: usize, frame: impl Fn(usize) -> Board) -> Result<f64> {
        let LikenessMeter { start, referee, .. } = *self;
        let is_looked_at = |index: &usize| {
            index.is_multiple_of(count.div_ceil(SAMPLED_FRAMES)) || *index < 2 || index + 2 >= count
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
            // Full frames weigh more,
            // since almost any reading is right that a few creatures die out.
            let printed_creatures = board.population()?;
            let expected_creatures = next.as_ref().map_or(Ok(0), Board::population)?;
            let weight = BASE_WEIGHT + (printed_creatures + expected_creatures) as f64;
            let candidates = next.iter().chain(&start_board);
            let mut best = candidates.map(|other| agreement(&board, other)).fold(0.0, f64::max);
            if best < 1.0 && count <= 2 && self.is_later_round(Snapshot::of(board))? {
                best = 1.0;
            }
            // The agreement is squared,
            // so that a nearly right frame counts for far more than a vague match.
            total += weight * best * best;
            weights += weight;
        }
        if weights > 0.0 {
            return Ok(total / weights);
        }
        // Nothing could be compared, so there is at most one frame, or the frames only repeat.
        if count <= 1 {
            return Ok(0.0);
        }
        let is_still_life =
            frame(0).population()? > 0 && referee.is_still(&Snapshot::of(frame(0)))?;
        Ok(if is_still_life { 1.0 } else { STUCK_LIKENESS })
    }

    fn is_later_round(&mut self, frame: Snapshot) -> Result<bool> {
        let Some(start) = self.start else { return Ok(false) };
        let Some(size) = start.size else { return Ok(false) };
        while (self.future.len() as u64) < MOST_LATER_ROUNDS.min(MOST_KEPT / size.area()) {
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
    let luck = (LUCK_SCALE / all.sqrt()).min(MOST_LUCK);
    ((kappa - luck) / (1.0 - luck)).max(0.0)
}
