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
/// One path may fit another notation by chance, but so many do not.
const FEWEST_PATHS: usize = 5;

/// One run, and what came of it.
pub(super) struct Attempt<'a> {
    pub(super) case: ChaseCase<'a>,
    pub(super) run: Run,
    pub(super) answer: Option<Judged>,
    pub(super) graded: GradedCase,
}

/// The attempts, with the easiest chases first. A chase that has none is one more failure.
/// `notation` is that of the program's last search, and becomes this one's.
pub(super) fn run_all<'a>(
    program: &Program<'_>,
    mut cases: Vec<ChaseCase<'a>>,
    notation: &mut Option<Notation>,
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
    let answers: Vec<&Answer> = runs.iter().flat_map(|(.., answers)| answers).collect();
    *notation = shown_notation(&answers, *notation).or(*notation);
    let attempt = |(mut case, run, _): (ChaseCase<'a>, Run, Vec<Answer>)| {
        case.notation = case.notation.or(*notation);
        let answer = case.answers(&run.printed).and_then(|answers| case.judge(&answers)).ok();
        let graded = program.mark(&run, &case, false);
        Attempt { case, run, answer, graded }
    };
    Ok(runs.into_iter().map(attempt).collect())
}

/// The notation in which the most paths are catches. Failing that it is the `earlier` one, or the one
/// in which the paths look most like a search's.
fn shown_notation(answers: &[&Answer], earlier: Option<Notation>) -> Option<Notation> {
    let mut by_notation: BTreeMap<Notation, Vec<&Reading>> = BTreeMap::new();
    for reading in answers.iter().filter(|it| it.readings.len() > 1).flat_map(|it| &it.readings) {
        by_notation.entry(reading.notation).or_default().push(reading);
    }
    by_notation.retain(|_, paths| paths.len() >= FEWEST_PATHS);
    let signs = |path: &&Reading| {
        let Reading { is_shown, leaves_start, ends_on_ant, fit, .. } = **path;
        let signs = [is_shown, leaves_start, ends_on_ant, fit > Fit::Illegal, fit > Fit::Legal];
        signs.into_iter().filter(|&sign| sign).count()
    };
    let evidence = |(notation, paths): &(Notation, Vec<&Reading>)| {
        let catches = paths.iter().filter(|path| path.fit == Fit::Catch).count();
        let proof = if 2 * catches > paths.len() { catches } else { 0 };
        let signs: usize = paths.iter().map(signs).sum();
        (proof, Some(*notation) == earlier, signs, Reverse(*notation))
    };
    by_notation.into_iter().max_by_key(evidence).map(|(notation, _)| notation)
}
