//! Holds frames against the rules.

use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};

use super::Shot;
use super::mistake::Mistake;
use super::numbering::{drop_reprints, rounds_of};
use super::verdict::{Fault, Verdict};
use crate::Size;
use crate::life::cells::{Board, Cells, CellsExt, Store};
use crate::life::engine::{Runner, Tuning};
use crate::life::geometry::{Cell, Surface};
use crate::life::rule::Rule;

/// Mistakes are played cell by cell, so none is looked for past this many cells times rounds.
const MOST_WORK: u64 = 100_000_000;

pub(super) struct Judge {
    /// The cells, size and round of the start.
    pub(super) start: Option<(Rc<Store>, Option<Size>, u64)>,
    pub(super) wrap: bool,
    pub(super) rule: Rule,
}

/// A frame, with the cells that it should follow from and the rounds in between.
struct Step<'a> {
    from: &'a Rc<Store>,
    size: Option<Size>,
    rounds: u64,
    to: &'a Shot,
    /// The round to report for it.
    round: u64,
    is_from_start: bool,
}

impl Judge {
    /// The verdict on the reading that makes the most sense; of equals, the first.
    pub(super) fn best(&self, readings: impl IntoIterator<Item = Vec<Shot>>) -> Result<Verdict> {
        let mut best: Option<Verdict> = None;
        for mut shots in readings {
            drop_reprints(&mut shots)?;
            let rounds = rounds_of(&shots);
            for lead in self.leads(&shots, &rounds)? {
                let verdict = self.judge(&self.steps(&shots, &rounds, lead))?;
                if verdict.doubt() == 0 {
                    return Ok(verdict);
                } else if best.as_ref().is_none_or(|best| verdict.doubt() < best.doubt()) {
                    best = Some(verdict);
                }
            }
        }
        let best = best.context("found no frames to check")?;
        if let Some(fault) =
            best.fault.as_ref().filter(|fault| fault.is_uncertain && fault.mistake.is_none())
        {
            ensure!(
                3 * fault.cells()?.len() as u128 <= fault.expected.population()?.max(12),
                "cannot tell where the frames begin, since their rows are trimmed; print a heading above each"
            );
        }
        Ok(best)
    }

    /// How many rounds after the start the first frame may be: programs count from 0 or from 1,
    /// and may not print the start.
    fn leads(&self, shots: &[Shot], rounds: &[u64]) -> Result<Vec<u64>> {
        match (&self.start, shots) {
            (_, []) => bail!("found no frames to check"),
            (None, _) if rounds.first() == rounds.last() => {
                bail!(
                    "found only one round, so there is nothing to compare; give the start with --board"
                )
            }
            (None, _) => Ok(vec![0]),
            (Some(_), [first, ..]) if first.number.is_none() && rounds[0] == 0 => Ok(vec![0, 1]),
            (&Some((_, _, start)), _) => {
                Ok(match rounds[0].checked_sub(start).unwrap_or(rounds[0]) {
                    0 => vec![0],
                    1 => vec![0, 1],
                    later => vec![later, later - 1],
                })
            }
        }
    }

    fn steps<'a>(&'a self, shots: &'a [Shot], rounds: &[u64], lead: u64) -> Vec<Step<'a>> {
        let offset = if shots.iter().all(|shot| shot.number.is_none()) { lead } else { 0 };
        let first = self.start.as_ref().map(|(from, size, _)| Step {
            from,
            size: *size,
            rounds: lead,
            to: &shots[0],
            round: rounds[0] + offset,
            is_from_start: true,
        });
        let others = shots.windows(2).zip(rounds.windows(2)).map(|(pair, rounds)| Step {
            from: &pair[0].cells,
            size: pair[0].size,
            rounds: rounds[1] - rounds[0],
            to: &pair[1],
            round: rounds[1] + offset,
            is_from_start: false,
        });
        first.into_iter().chain(others).collect()
    }

    fn judge(&self, steps: &[Step<'_>]) -> Result<Verdict> {
        let mut verdict = Verdict { rounds: 0, fault: None, unchecked: 0 };
        for (index, step) in steps.iter().enumerate() {
            let (edits, printed) = (&step.to.edits[..], &step.to.cells);
            let expected = self.play(step, edits, step.rounds, &[])?;
            let follows = expected.equals(printed)?
                || !edits.is_empty()
                    && self.play(step, &[], step.rounds, edits)?.equals(printed)?;
            if follows && step.size == step.to.size {
                verdict.rounds += step.rounds;
            } else if !edits.is_empty()
                && step.rounds > 0
                && (step.rounds > 1 || step.is_from_start)
            {
                verdict.unchecked += 1;
            } else {
                let before = step
                    .rounds
                    .checked_sub(1)
                    .map(|rounds| self.play(step, edits, rounds, &[]))
                    .transpose()?;
                verdict.fault = Some(Fault {
                    round: step.round,
                    expected,
                    printed: Rc::clone(printed),
                    sizes: [step.size, step.to.size],
                    before,
                    torus: step.size.filter(|_| self.wrap),
                    mistake: self.explain(steps)?,
                    is_first: index == 0,
                    is_uncertain: step.to.is_uncertain,
                });
                return Ok(verdict);
            }
        }
        if verdict.unchecked == steps.len() as u64 {
            bail!(
                "edits were made in rounds that are not printed, so there is nothing to compare; print every round"
            );
        }
        Ok(verdict)
    }

    /// The right result of a step, with edits before and after its rounds.
    fn play(
        &self,
        step: &Step<'_>,
        before: &[(Cell, bool)],
        rounds: u64,
        after: &[(Cell, bool)],
    ) -> Result<Rc<Store>> {
        let surface = step.size.map_or(Surface::Plane, |size| {
            if self.wrap { Surface::Torus(size) } else { Surface::Board(size) }
        });
        let mut runner =
            Runner::new(Rc::clone(step.from), surface, self.rule, Tuning::default(), false)?;
        for (edits, rounds) in [(before, rounds), (after, 0)] {
            for &(cell, is_alive) in edits {
                surface.check(cell)?;
                runner.set(cell, is_alive)?;
            }
            runner.skip(rounds, &mut |_| Ok(()))?;
        }
        runner.snapshot()
    }

    fn explain(&self, steps: &[Step<'_>]) -> Result<Option<Mistake>> {
        let work = |step: &Step<'_>| Some(step.size?.area().saturating_mul(step.rounds.max(1)));
        if steps
            .iter()
            .try_fold(0, |all: u64, step| Some(all.saturating_add(work(step)?)))
            .is_none_or(|all| all > MOST_WORK)
        {
            return Ok(None);
        }
        'mistakes: for &mistake in Mistake::ALL {
            for step in steps {
                if !self.reproduces(mistake, step)? {
                    continue 'mistakes;
                }
            }
            return Ok(Some(mistake));
        }
        Ok(None)
    }

    fn reproduces(&self, mistake: Mistake, step: &Step<'_>) -> Result<bool> {
        let (Some(size), Some(printed_size)) = (step.size, step.to.size) else { return Ok(false) };
        let mut board = Board::of(&**step.from, size)?;
        if mistake == Mistake::Transposed && step.is_from_start {
            let mut swapped = Board::new(size.transposed());
            board.each_strip(|strip| {
                strip
                    .cells()
                    .for_each(|cell| _ = swapped.set(Cell { row: cell.col, col: cell.row }, true))
            })?;
            board = swapped;
        }
        for &(cell, is_alive) in &step.to.edits {
            if Surface::Board(board.size()).check(cell).is_ok() {
                board.set(cell, is_alive);
            }
        }
        for _ in 0..step.rounds {
            board = mistake.next(&board, self.wrap, self.rule);
        }
        Ok(board == Board::of(&*step.to.cells, printed_size)?)
    }
}
