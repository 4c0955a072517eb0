//! Gives the report on a printout that is wrong however it is aligned.

use anyhow::Result;

use super::diagnose::{self, Assignment, Diagnosis};
use super::judge::{
    Judge, JudgedAlignment, MOST_ROUNDS_SEARCHED, Ruling, right_rounds, wrong_population_note,
};
use super::printout::PrintedFrame;
use super::verdict::{Fault, Report, Verdict};
use crate::Size;
use crate::life::engine::cells::Cells;
use crate::life::rules::geometry::Window;
use crate::support::error::ensure;

/// Mistakes are looked for in at most this many alignments.
const MOST_DIAGNOSED: usize = 3;
/// Almost any frames with fewer cells than this fit some mistake, so there a fit proves nothing.
const FEWEST_TO_EXPLAIN: u64 = 25;
/// A frame is nearly right if it has at most one wrong cell for this many creatures.
const CREATURES_PER_WRONG_CELL: u128 = 3;
/// It is also nearly right with this many wrong cells, however few creatures it has.
const FEW_WRONG_CELLS: u128 = 2;

impl Judge<'_> {
    /// Whether every wrong cell lies in an outermost row or column that is empty in every frame.
    pub(super) fn is_wrong_only_in_a_margin(
        &self,
        judged: &JudgedAlignment<'_>,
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
            if let Some(used) = frame.snapshot.cells.bounding_box()? {
                inside = inside.union(used);
            }
        }
        for step in &judged.alignment.steps {
            let wrong_cells = self.expected(step, step.rounds)?.differences(&step.to.snapshot)?;
            if wrong_cells.into_iter().any(|cell| inside.contains(cell)) {
                return Ok(false);
            }
        }
        // On a tiny board nearly every cell is an outer one.
        Ok(inside.rows().min(inside.cols()) > 3)
    }

    /// The report on the alignment that makes the most sense of a wrong printout.
    pub(super) fn blame(
        &self,
        all_judged: Vec<JudgedAlignment<'_>>,
        doubt: Option<&str>,
    ) -> Result<Report> {
        // If the frames may have been misread,
        // a mistake that explains them shows that they were not.
        let names_mistakes = self.names_mistakes || doubt.is_some();
        let report = Judge { names_mistakes, ..*self }.likeliest_fault(all_judged)?;
        if let (Verdict::Wrong(fault), Some(doubt)) = (&report.verdict, doubt) {
            let cells = fault.printed.size.map_or(u64::MAX, Size::area);
            let is_explained = !fault.findings.is_empty() && cells >= FEWEST_TO_EXPLAIN;
            let wrong_cells = fault.cells()?.len() as u128;
            let allowed =
                (fault.expected.population()? / CREATURES_PER_WRONG_CELL).max(FEW_WRONG_CELLS);
            let is_near = wrong_cells <= allowed;
            ensure!(is_explained || is_near, Undecided, "{doubt}");
        }
        Ok(report)
    }

    fn likeliest_fault(&self, all_judged: Vec<JudgedAlignment<'_>>) -> Result<Report> {
        // The fewest wrong frames come first,
        // and then the fewest wrong cells in the first of those.
        let mut ranked: Vec<((usize, usize), JudgedAlignment<'_>)> = Vec::new();
        for judged in all_judged {
            let first = &judged.alignment.steps[judged.first_wrong().unwrap_or(0)];
            let wrong_cells =
                self.expected(first, first.rounds)?.differences(&first.to.snapshot)?.len();
            ranked.push(((judged.count(Ruling::Wrong), wrong_cells), judged));
        }
        ranked.sort_by_key(|&(rank, _)| rank);
        let all_judged: Vec<JudgedAlignment<'_>> =
            ranked.into_iter().map(|(_, judged)| judged).collect();
        if let Some(report) = self.overshoot(&all_judged)? {
            return Ok(report);
        }
        for judged in all_judged
            .iter()
            .filter(|judged| self.asked.is_none() && judged.count(Ruling::Wrong) == 1)
        {
            let Some(only) = judged.alignment.only_advance() else { continue };
            ensure!(
                only.to.snapshot.population()? > 0
                    || !self.referee.dies_out(only.from, MOST_ROUNDS_SEARCHED)?,
                Undecided,
                "the only round printed is empty, as this board is in the end; say with -g which round it should be"
            );
        }
        if !self.names_mistakes {
            return self.failing_report(
                &all_judged[0],
                Diagnosis { findings: Vec::new(), notes: Vec::new() },
            );
        }
        let has_same_set_up = |judged: &&JudgedAlignment<'_>| {
            judged.alignment.skipped == all_judged[0].alignment.skipped
        };
        let mut likeliest: Vec<&JudgedAlignment<'_>> =
            all_judged.iter().filter(has_same_set_up).take(MOST_DIAGNOSED).collect();
        // A start that was misread explains a first frame more simply than a wrong round does.
        likeliest.sort_by_key(|judged| judged.alignment.steps[0].rounds > 0);
        for judged in likeliest {
            if let Some(diagnosis) = diagnose::explain(&judged.alignment.steps, self.referee)? {
                return self.failing_report(judged, diagnosis);
            }
        }
        if let Some((judged, diagnosis)) = self.explain_a_leap(&all_judged)? {
            return self.failing_report(&judged, diagnosis);
        }
        let notes = diagnose::describe(&all_judged[0].alignment.steps, self.referee)?;
        self.failing_report(&all_judged[0], Diagnosis { findings: Vec::new(), notes })
    }

    /// The report if the only round printed is a right one, but later than the one asked for.
    fn overshoot(&self, all_judged: &[JudgedAlignment<'_>]) -> Result<Option<Report>> {
        for judged in
            all_judged.iter().filter(|judged| Some(judged.alignment.rounds()) == self.asked)
        {
            let Some(only) = judged.alignment.only_advance() else { continue };
            if judged.count(Ruling::Wrong) != 1 {
                continue;
            }
            if let Some(rounds) =
                self.referee.rounds_between(only.from, &only.to.snapshot, MOST_ROUNDS_SEARCHED)?
            {
                let note =
                    format!("The frame is round {rounds}, so the program plays too many rounds.");
                return self
                    .failing_report(judged, Diagnosis { findings: Vec::new(), notes: vec![note] })
                    .map(Some);
            }
        }
        Ok(None)
    }

    /// Without a number or `-g`, the only round that a faulty program printed may be any.
    fn explain_a_leap<'f>(
        &self,
        all_judged: &[JudgedAlignment<'f>],
    ) -> Result<Option<(JudgedAlignment<'f>, Diagnosis)>> {
        if self.asked.is_some() {
            return Ok(None);
        }
        for JudgedAlignment { alignment, rulings } in all_judged {
            let Some(only) = alignment.only_advance() else { continue };
            let rounds = diagnose::rounds_with_a_mistake(&only, self.referee)?;
            let Some(alignment) = rounds.and_then(|rounds| alignment.ending_at(rounds)) else {
                continue;
            };
            if let Some(diagnosis) = diagnose::explain(&alignment.steps, self.referee)? {
                return Ok(Some((
                    JudgedAlignment { alignment, rulings: rulings.clone() },
                    diagnosis,
                )));
            }
        }
        Ok(None)
    }

    fn failing_report(&self, judged: &JudgedAlignment<'_>, diagnosis: Diagnosis) -> Result<Report> {
        let index = judged.first_wrong().unwrap_or(0);
        let step = &judged.alignment.steps[index];
        let is_first_frame_understood = index > 0 || !diagnosis.findings.is_empty();
        let fault = Fault {
            round: judged.alignment.round_numbers()[index],
            expected: self.expected(step, step.rounds)?,
            printed: step.to.snapshot.clone(),
            before: match step.rounds {
                0 => None,
                rounds => Some(self.expected(step, rounds - 1)?),
            },
            surface: self.referee.surface(step.from),
            neighbours: self.referee.rule.neighbours(),
            findings: diagnosis.findings,
            has_usual_mistakes: Assignment::of(self.referee).is_some(),
        };
        let mut notes = diagnosis.notes;
        notes.extend(judged.alignment.notes(is_first_frame_understood));
        notes.extend(wrong_population_note(&judged.alignment)?);
        Ok(Report {
            rounds: right_rounds(judged),
            verdict: Verdict::Wrong(fault),
            unchecked: 0,
            notes,
        })
    }
}
