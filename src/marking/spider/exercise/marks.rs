//! What a search earns on all its chases, and what the student is told.

use anyhow::Result;

use super::Findings;
use super::attempts::Attempt;
use super::chases::Task;
use crate::marking::class::marks::{GradedCase, Mark, Verdict};
use crate::marking::spider::bugs::{self, Bug};
use crate::marking::spider::judge::{Judged, Referee};
use crate::marking::spider::read::Fit;
use crate::support::text::counted;

impl Attempt<'_> {
    fn is_right(&self) -> bool {
        self.graded.mark.credit == Some(1.0)
    }

    /// Whether its path could come only from a program that was given this chase.
    pub(super) fn shows_the_chase(&self) -> bool {
        let path = self.answer.as_ref().and_then(|answer| answer.path.as_ref());
        path.is_some_and(|path| path.is_shown || path.fit >= Fit::Mistimed)
    }
}

/// The mark of a search, on the run that explains it best. `tasks` are all that it was due.
pub(super) fn of_search(
    attempts: &[Attempt<'_>],
    tasks: &[Task],
    findings: &mut Findings,
) -> Result<GradedCase> {
    if let Some(doubt) = attempts.iter().find(|attempt| attempt.graded.mark.credit.is_none()) {
        let mut graded = doubt.graded.clone();
        graded.mark.detail = format!("on {}, {}", doubt.case.task.name, graded.mark.detail);
        return Ok(graded);
    }
    let Some(first_fault) = attempts.iter().find(|attempt| !attempt.is_right()) else {
        return Ok(attempts[0].graded.clone());
    };
    let answered: Vec<(&Attempt<'_>, &Judged)> =
        attempts.iter().filter_map(|attempt| Some((attempt, attempt.answer.as_ref()?))).collect();
    let answers: Vec<(&Referee, &Judged)> =
        answered.iter().map(|(attempt, answer)| (&attempt.case.task.referee, *answer)).collect();
    let mut causes = bugs::causes_of_all(&answers)?;
    // The searches of a program share their code, so a bug found in an earlier one is preferred. If
    // that had an unknown bug, the two that fit almost any late catch are not named.
    let known = &findings.bugs;
    if causes.iter().any(|(bug, _)| known.contains(bug)) {
        causes.retain(|(bug, _)| known.contains(bug));
    } else if findings.has_unknown_bug {
        causes.retain(|(bug, _)| !matches!(bug, Bug::ForgetsTurn | Bug::Inadmissible(_)));
    }
    findings.has_unknown_bug |= causes.is_empty();
    let example = causes.first().map_or(first_fault, |&(_, place)| answered[place].0);
    let mut bugs: Vec<Bug> = causes.into_iter().map(|(bug, _)| bug).collect();
    findings.bugs.extend(bugs.iter().cloned());
    bugs.dedup_by_key(|bug| bug.name());
    let mut mark = explained(example, bugs)?;
    let right = attempts.iter().filter(|attempt| attempt.is_right()).count();
    let mut tally =
        format!("{} is right on {right} of {}", example.graded.name, counted(tasks.len(), "chase"));
    if attempts.len() < tasks.len() {
        tally += &format!(", with {} not run", tasks.len() - attempts.len());
    }
    mark.detail = format!("{tally}; {}", mark.detail);
    mark.credit = Some(credit(attempts, tasks));
    Ok(example.graded.clone().with_mark(mark, &example.run))
}

/// The share of all chases that are right, but no more than that of the fresh ones with a catch. So
/// neither stored answers nor a standing "no catch" earn anything.
fn credit(attempts: &[Attempt<'_>], tasks: &[Task]) -> f64 {
    let share = |counts: fn(&Task) -> bool| {
        let right = attempts.iter().filter(|it| it.is_right() && counts(it.case.task)).count();
        let all = tasks.iter().filter(|task| counts(task)).count();
        if all == 0 { 1.0 } else { right as f64 / all as f64 }
    };
    share(|_| true).min(share(|task| !task.is_trap && task.referee.best.is_some()))
}

/// The mark of one faulty run, with all that `spider check` would say of it.
fn explained(attempt: &Attempt<'_>, bugs: Vec<Bug>) -> Result<Mark> {
    let Task { name, referee, .. } = attempt.case.task;
    let mut mark = attempt.graded.mark.clone();
    mark.mistakes = bugs.iter().map(Bug::name).collect();
    let causes: Vec<String> = bugs.iter().map(Bug::summary).collect();
    if let Some(answer) = attempt.answer.as_ref().filter(|answer| !answer.verdict.is_right()) {
        let report = referee.report(answer.clone(), bugs)?;
        let mut text = format!("This is {name}.\n").into_bytes();
        report.write_text(None, &mut text)?;
        mark.feedback = Some(String::from_utf8(text)?);
        if mark.verdict == Verdict::Wrong {
            mark.detail = report.summary();
        }
        mark.step = report.bad_step.map(|step| step.number as u64);
    }
    mark.detail = if causes.is_empty() {
        format!("on {name}, {}", mark.detail)
    } else {
        format!("the cause is {}", causes.join(", or "))
    };
    Ok(mark)
}
