//! Runs one search of a program on all the chases, and reads its answers in one notation.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::Result;

use super::case::ChaseCase;
use crate::marking::class::exercise::Patience;
use crate::marking::class::marks::{GradedCase, Mark, Verdict};
use crate::marking::class::program::Program;
use crate::marking::class::run::{Run, Stop};
use crate::marking::spider::judge::Judged;
use crate::marking::spider::notation::Notation;
use crate::marking::spider::read::{Answer, Fit, Reading, shows_a_crash};

/// A search that answers none of so many of the easiest chases is not run on the others.
const SILENT_RUNS: usize = 5;
/// One that exceeds a limit on so many chases is not run on deeper ones like them.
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
            let mut run = program.run(&case, Patience::Full)?;
            let mut answers = case.answers(&run.printed).unwrap_or_default();
            if answers.is_empty() {
                answers = answers_with_errors(&case, &mut run);
            }
            runs.push((case, run, answers));
        }
    }
    let answers: Vec<&Answer> = runs.iter().flat_map(|(.., answers)| answers).collect();
    *notation = shown_notation(&answers, *notation).or(*notation);
    let attempt = |(mut case, run, _): (ChaseCase<'a>, Run, Vec<Answer>)| {
        case.notation = case.notation.or(*notation);
        let answer = case.answers(&run.printed).and_then(|answers| case.judge(&answers)).ok();
        let mut graded = program.mark(&run, &case, false);
        if graded.mark.verdict == Verdict::Crash && graded.mark.credit == Some(1.0) {
            graded.mark = after_a_right_answer(graded.mark, &run);
        }
        Attempt { case, run, answer, graded }
    };
    Ok(runs.into_iter().map(attempt).collect())
}

/// A program may say "no path" on standard error, as with Python's `sys.exit`. If it does, those
/// lines become a part of what it printed.
fn answers_with_errors(case: &ChaseCase<'_>, run: &mut Run) -> Vec<Answer> {
    let all = [&run.printed[..], b"\n", run.error_lines.join("\n").as_bytes()].concat();
    let answers = case.answers(&all).unwrap_or_default();
    if !answers.is_empty() {
        run.printed = all;
    }
    answers
}

/// The mark of a run that failed once it had answered. An exit code often only says "no path", and a
/// menu runs out of input. But what precedes a real crash, such as `Path: None`, is no answer.
fn after_a_right_answer(crash: Mark, run: &Run) -> Mark {
    let has_exit_code = matches!(run.stop, Stop::ByItself(status) if status.code().is_some());
    let has_trace = run.error_lines.iter().any(|line| shows_a_crash(&line.to_lowercase()));
    if run.has_missed_input() || (has_exit_code && !has_trace) {
        Mark { step: None, ..Mark::right(0) }
    } else {
        Mark { credit: Some(0.0), ..crash }
    }
}

/// What speaks for a notation. The first field counts most.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Support {
    /// The catches, if most of the paths are.
    catches: usize,
    /// The program's earlier search had it.
    is_known: bool,
    /// The paths' right beginnings, moves and ends.
    signs: usize,
    plainness: Reverse<Notation>,
}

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
    let support = |(notation, paths): &(Notation, Vec<&Reading>)| {
        let catches = paths.iter().filter(|path| path.fit == Fit::Catch).count();
        Support {
            catches: if 2 * catches > paths.len() { catches } else { 0 },
            is_known: Some(*notation) == earlier,
            signs: paths.iter().map(signs).sum(),
            plainness: Reverse(*notation),
        }
    };
    by_notation.into_iter().max_by_key(support).map(|(notation, _)| notation)
}
