//! How far one dialogue takes a program, so that the best can be chosen.

use anyhow::Result;

use crate::marking::class::exercise::Scope;
use crate::marking::class::program::Program;
use crate::marking::class::run::{Run, Stop};
use crate::marking::life::exercise::case::{LifeCase, Start};
use crate::marking::life::printout::Snapshot;
use crate::marking::life::report::Fault;
use crate::marking::life::{Mistake, Report};

/// Some faults, such as `board = new`, first show in the second round.
const FEWEST_TELLING_ROUNDS: u64 = 2;

/// How far a dialogue takes a program. The first field matters most.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Progress {
    pub(super) right_rounds: u64,
    /// After those it plays a round wrongly. A repeat or a new board may only be a menu's answer.
    pub(super) has_sure_fault: bool,
    pub(super) is_right: bool,
    /// It shows frames that give no verdict, and those may be more than the start.
    is_undecided: bool,
    /// It neither hangs nor runs out of input.
    pub(super) ends_well: bool,
}

impl Progress {
    pub(super) fn of(run: &Run, case: &LifeCase, program: &Program<'_>) -> Result<Progress> {
        let scope = Scope { is_cut_short: program.is_cut_short(run), names_mistakes: false };
        let Ok(report) = case.check(&run.printed, scope) else {
            let is_undecided = case.frames(&run.printed).is_ok_and(|frames| frames.len() > 1);
            return Ok(Progress { is_undecided, ..Progress::default() });
        };
        let is_explained = || {
            let named = case.check(&run.printed, Scope { names_mistakes: true, ..scope });
            named.is_ok_and(|report| is_explained(&report))
        };
        let has_sure_fault = match report.fault() {
            Some(fault) => {
                case.start == Start::Given && looks_like_a_round(fault)? || is_explained()
            }
            None => false,
        };
        let has_stalled = matches!(run.stop, Stop::Timeout(_) | Stop::TooMuchOutput(_));
        Ok(Progress {
            right_rounds: report.rounds.min(case.board.rounds()),
            has_sure_fault,
            is_undecided: false,
            is_right: report.is_right(),
            ends_well: !has_stalled && !run.has_missed_input(),
        })
    }

    /// Whether the marks would be fair, even if another dialogue showed more rounds.
    pub(super) fn is_enough(self, case: &LifeCase) -> bool {
        let rounds = FEWEST_TELLING_ROUNDS.min(case.board.rounds());
        self.has_sure_fault || self.is_right && self.ends_well && self.right_rounds >= rounds
    }

    /// Whether no dialogue could do better. A program may count the start among its rounds.
    pub(super) fn is_complete(self, case: &LifeCase) -> bool {
        self.is_right && self.is_enough(case) && self.right_rounds + 1 >= case.board.rounds()
    }
}

/// Even a faulty round changes far more cells than an edit does.
fn looks_like_a_round(fault: &Fault) -> Result<bool> {
    let Some(before) = &fault.before else { return Ok(false) };
    let changes = |to: &Snapshot| before.differences(to).map(|cells| cells.len());
    let has_changed_much = 3 * changes(&fault.printed)? > changes(&fault.expected)?;
    Ok(fault.is_numbered || has_changed_much && before.may_lead_to(&fault.printed)?)
}

/// Whether mistakes in playing give the frames. A menu that repeats its board never advances either.
fn is_explained(report: &Report) -> bool {
    let is_numbered = report.fault().is_some_and(|fault| fault.is_numbered);
    let is_in_playing = |mistake: &Mistake| {
        !Mistake::MISREADINGS.contains(mistake)
            && (is_numbered || *mistake != Mistake::NeverAdvances)
    };
    let mistakes = report.mistakes();
    !mistakes.is_empty() && mistakes.iter().all(is_in_playing)
}
