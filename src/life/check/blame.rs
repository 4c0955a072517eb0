//! Gives the verdict on a printout that is wrong however it is aligned.

use anyhow::Result;

use super::diagnose::{self, Assignment, Diagnosis};
use super::judge::{HORIZON, Judge, Ruling, Trial, miscount, right_rounds};
use super::printout::PrintedFrame;
use super::verdict::{Fault, Outcome, Verdict};
use crate::Size;
use crate::error::ensure;
use crate::life::cells::Cells;
use crate::life::geometry::Window;

/// Alignments whose mistakes are looked for.
const MOST_DIAGNOSED: usize = 3;
/// Some mistake explains almost any frames with fewer cells than this.
const FEWEST_TO_EXPLAIN: u64 = 25;

impl Judge<'_> {
    /// Whether every wrong cell lies in an outermost row or column that is empty in every frame.
    pub(super) fn is_wrong_only_in_a_margin(
        &self,
        trial: &Trial<'_>,
        frames: &[PrintedFrame],
    ) -> Result<bool> {
        let Some(size) = frames[0].snapshot.size else { return Ok(false) };
        let mut inside = Window {
            top: 1,
            left: 1,
            bottom: i64::from(size.rows) - 1,
            right: i64::from(size.cols) - 1,
        };
        for frame in frames {
            inside = frame.snapshot.cells.bounding_box()?.map_or(inside, |used| inside.union(used));
        }
        for step in &trial.alignment.steps {
            let wrong_cells = self.expected(step, step.rounds)?.differences(&step.to.snapshot)?;
            if wrong_cells.into_iter().any(|cell| inside.contains(cell)) {
                return Ok(false);
            }
        }
        // On a tiny board nearly every cell is an outer one.
        Ok(inside.rows().min(inside.cols()) > 3)
    }

    /// The verdict on the alignment that makes the most sense of a wrong printout.
    pub(super) fn blame(&self, trials: Vec<Trial<'_>>, doubt: Option<&str>) -> Result<Verdict> {
        // Only a cause can settle a doubt.
        let names_mistakes = self.names_mistakes || doubt.is_some();
        let verdict = Judge { names_mistakes, ..*self }.likeliest_fault(trials)?;
        if let (Outcome::Wrong(fault), Some(doubt)) = (&verdict.outcome, doubt) {
            let cells = fault.printed.size.map_or(u64::MAX, Size::area);
            let is_explained = !fault.findings.is_empty() && cells >= FEWEST_TO_EXPLAIN;
            let is_near = 3 * fault.cells()?.len() as u128 <= fault.expected.population()?.max(6);
            ensure!(is_explained || is_near, Undecided, "{doubt}");
        }
        Ok(verdict)
    }

    fn likeliest_fault(&self, trials: Vec<Trial<'_>>) -> Result<Verdict> {
        let mut ranked: Vec<((usize, usize), Trial<'_>)> = Vec::new();
        for trial in trials {
            let first = &trial.alignment.steps[trial.first_wrong().unwrap_or(0)];
            let wrong_cells =
                self.expected(first, first.rounds)?.differences(&first.to.snapshot)?.len();
            ranked.push(((trial.count(Ruling::Wrong), wrong_cells), trial));
        }
        ranked.sort_by_key(|&(rank, _)| rank);
        let trials: Vec<Trial<'_>> = ranked.into_iter().map(|(_, trial)| trial).collect();
        if let Some(verdict) = self.overshoot(&trials)? {
            return Ok(verdict);
        }
        for trial in
            trials.iter().filter(|trial| self.asked.is_none() && trial.count(Ruling::Wrong) == 1)
        {
            let Some(only) = trial.alignment.only_advance() else { continue };
            ensure!(
                only.to.snapshot.population()? > 0 || !self.referee.dies_out(only.from, HORIZON)?,
                Undecided,
                "the only round printed is empty, as this board is in the end; say with -g which round it should be"
            );
        }
        if !self.names_mistakes {
            return self.fail(&trials[0], Diagnosis { findings: Vec::new(), notes: Vec::new() });
        }
        let has_same_set_up =
            |trial: &&Trial<'_>| trial.alignment.skipped == trials[0].alignment.skipped;
        let mut likeliest: Vec<&Trial<'_>> =
            trials.iter().filter(has_same_set_up).take(MOST_DIAGNOSED).collect();
        // A start that was misread explains a first frame more simply than a wrong round does.
        likeliest.sort_by_key(|trial| trial.alignment.steps[0].rounds > 0);
        for trial in likeliest {
            if let Some(diagnosis) = diagnose::explain(&trial.alignment.steps, self.referee)? {
                return self.fail(trial, diagnosis);
            }
        }
        if let Some((trial, diagnosis)) = self.explain_a_leap(&trials)? {
            return self.fail(&trial, diagnosis);
        }
        let notes = diagnose::describe(&trials[0].alignment.steps, self.referee)?;
        self.fail(&trials[0], Diagnosis { findings: Vec::new(), notes })
    }

    /// The verdict if the only round printed is a right one, but later than the one asked for.
    fn overshoot(&self, trials: &[Trial<'_>]) -> Result<Option<Verdict>> {
        for trial in trials.iter().filter(|trial| Some(trial.alignment.rounds()) == self.asked) {
            let Some(only) =
                trial.alignment.only_advance().filter(|_| trial.count(Ruling::Wrong) == 1)
            else {
                continue;
            };
            if let Some(rounds) =
                self.referee.rounds_between(only.from, &only.to.snapshot, HORIZON)?
            {
                let note =
                    format!("The frame is round {rounds}, so the program plays too many rounds.");
                return self
                    .fail(trial, Diagnosis { findings: Vec::new(), notes: vec![note] })
                    .map(Some);
            }
        }
        Ok(None)
    }

    /// Without a number or `-g`, the only round that a faulty program printed may be any.
    fn explain_a_leap<'f>(&self, trials: &[Trial<'f>]) -> Result<Option<(Trial<'f>, Diagnosis)>> {
        for Trial { alignment, rulings } in trials.iter().filter(|_| self.asked.is_none()) {
            let Some(only) = alignment.only_advance() else { continue };
            let rounds = diagnose::rounds_with_a_mistake(&only, self.referee)?;
            let Some(alignment) = rounds.and_then(|rounds| alignment.ending_at(rounds)) else {
                continue;
            };
            if let Some(diagnosis) = diagnose::explain(&alignment.steps, self.referee)? {
                return Ok(Some((Trial { alignment, rulings: rulings.clone() }, diagnosis)));
            }
        }
        Ok(None)
    }

    fn fail(&self, trial: &Trial<'_>, diagnosis: Diagnosis) -> Result<Verdict> {
        let index = trial.first_wrong().unwrap_or(0);
        let step = &trial.alignment.steps[index];
        let fault = Fault {
            round: trial.alignment.round_numbers()[index],
            expected: self.expected(step, step.rounds)?,
            printed: step.to.snapshot.clone(),
            before: step
                .rounds
                .checked_sub(1)
                .map(|rounds| self.expected(step, rounds))
                .transpose()?,
            surface: self.referee.surface(step.from),
            neighbours: self.referee.rule.neighbours(),
            findings: diagnosis.findings,
            has_usual_mistakes: Assignment::of(self.referee).is_some(),
        };
        let mut notes = diagnosis.notes;
        notes.extend(trial.alignment.notes());
        notes.extend(miscount(&trial.alignment)?);
        Ok(Verdict {
            rounds: right_rounds(trial),
            outcome: Outcome::Wrong(fault),
            unchecked: 0,
            notes,
        })
    }
}
