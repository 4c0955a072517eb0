//! Runs one search of a program on all the chases, and reads its answers in one notation.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::Result;

use super::case::ChaseCase;
use crate::marking::class::exercise::Patience;
use crate::marking::class::marks::GradedCase;
use crate::marking::class::program::Program;
use crate::marking::class::run::{Run, Stop};
use crate::marking::spider::judge::Judged;
use crate::marking::spider::notation::Notation;
use crate::marking::spider::read::{Answer, Fit, Reading};

/// A search that answers none of so many of the easiest chases is not run on the others.
const SILENT_RUNS: usize = 5;
/// One that passes a limit on so many chases is not run on deeper ones like them.
const STALLED_RUNS: usize = 2;

/// One run, and what came of it.
pub(super) struct Attempt<'a> {
    pub(super) case: ChaseCase<'a>,
    pub(super) run: Run,
    pub(super) answer: Option<Judged>,
    pub(super) graded: GradedCase,
}

/// The attempts, with the easiest chases first. A chase that has none is one more failure.
pub(super) fn run_all<'a>(
    program: &Program<'_>,
    mut cases: Vec<ChaseCase<'a>>,
) -> Result<Vec<Attempt<'a>>> {
    let has_catch = |case: &ChaseCase<'_>| case.task.referee.best.is_some();
    cases.sort_by_key(|case| (!has_catch(case), case.depth()));
    let mut runs: Vec<(ChaseCase<'a>, Run, Vec<Answer>)> = Vec::new();
    for case in cases {
        if runs.len() == SILENT_RUNS && runs.iter().all(|(.., answers)| answers.is_empty()) {
            break;
        }
        let has_stalled = |(earlier, run, _): &&(ChaseCase<'_>, Run, Vec<Answer>)| {
            has_catch(earlier) == has_catch(&case)
                && !matches!(run.stop, Stop::ByItself(_) | Stop::HasShownAllSteps)
        };
        if runs.iter().filter(has_stalled).count() < STALLED_RUNS {
            let run = program.run(&case, Patience::Full)?;
            let answers = case.answers(&run.printed).unwrap_or_default();
            runs.push((case, run, answers));
        }
    }
    let notation = shown_notation(runs.iter().flat_map(|(.., answers)| answers));
    let attempt = |(mut case, run, _): (ChaseCase<'a>, Run, Vec<Answer>)| {
        case.notation = case.notation.or(notation);
        let answer = case.answers(&run.printed).and_then(|answers| case.judge(&answers)).ok();
        let graded = program.mark(&run, &case, false);
        Attempt { case, run, answer, graded }
    };
    Ok(runs.into_iter().map(attempt).collect())
}

/// The notation in which the most paths begin with the start, are legal and catch the ant. One path
/// may fit another notation by chance, but dozens do not.
fn shown_notation<'a>(answers: impl Iterator<Item = &'a Answer>) -> Option<Notation> {
    let evidence = |reading: &Reading| {
        let signs = [
            reading.is_shown,
            reading.fit > Fit::Illegal,
            reading.fit > Fit::Legal,
            reading.fit == Fit::Catch,
        ];
        signs.into_iter().filter(|&sign| sign).count()
    };
    let mut votes: BTreeMap<Notation, usize> = BTreeMap::new();
    let mut paths: usize = 0;
    for answer in answers.filter(|answer| answer.readings.len() > 1) {
        paths += 1;
        for reading in &answer.readings {
            *votes.entry(reading.notation).or_default() += evidence(reading);
        }
    }
    let best = votes.into_iter().min_by_key(|&(notation, votes)| (Reverse(votes), notation));
    best.filter(|_| paths >= SILENT_RUNS).map(|(notation, _)| notation)
}
