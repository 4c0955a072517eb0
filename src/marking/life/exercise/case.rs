//! Marks what a program prints for one board.

use anyhow::Result;

use super::Setting;
use super::boards::{Boards, OWN_SIDES, TestBoard};
use super::dialogue::Dialogue;
use super::headway::rounds_shown;
use crate::life::rules::geometry::Edges;
use crate::marking::class::exercise::{Extent, Handout, Headway, Scope, TestCase};
use crate::marking::class::marks::Mark;
use crate::marking::life::align::GivenBoard;
use crate::marking::life::judge::Judge;
use crate::marking::life::parse::{self, Expectation, Names};
use crate::marking::life::printout::{PrintedFrame, Printout, Snapshot};
use crate::marking::life::referee::Referee;
use crate::marking::life::report::{Fault, FaultReach};
use crate::marking::life::require::{Feature, Requirement};
use crate::marking::life::{Mistake, Report, Verdict};
use crate::support::error::ensure;
use crate::support::text::listed;
use crate::{Lines, Seed, Size};

/// The most rounds between two frames, so that one student's huge round numbers hold up no class.
const LONGEST_LEAP: u64 = 1_000_000;
/// If no rounds are asked for, a program that must stop may play this many.
const MOST_ROUNDS_BEFORE_STOPPING: u64 = 100;

/// Whose board a program plays.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Start {
    Given,
    /// The case's board then only supplies the game, and numbers for the dialogue.
    Own,
}

#[derive(Clone)]
pub(super) struct LifeCase {
    pub(super) board: TestBoard,
    pub(super) start: Start,
    dialogue: Dialogue,
    handout: Handout,
    requirements: Vec<Requirement>,
    /// A board of the program's own may have any size.
    is_size_free: bool,
    /// What such a board earns if it is wrong only at the edges: the same as given boards would.
    credit_off_the_edges: f64,
}

impl TestCase for LifeCase {
    fn name(&self) -> &str {
        if self.start == Start::Own { "own" } else { &self.board.name }
    }

    fn handout(&self) -> &Handout {
        &self.handout
    }

    fn extent(&self) -> Extent {
        let too_many = self.board.asked.unwrap_or(MOST_ROUNDS_BEFORE_STOPPING) + 1;
        let steps = if self.must_stop() { too_many } else { self.board.rounds() };
        Extent { steps, frame: self.board.size() }
    }

    fn headway(&self, printed: &[u8]) -> Headway {
        let measure = || -> Result<Headway> {
            let given = self.given();
            let judge = self.judge(given.as_ref(), self.board.referee);
            let rounds = rounds_shown(&judge, &self.frames(printed)?)?;
            let set_up_frames = rounds.iter().take_while(|&&round| round == 0).count();
            Ok(Headway {
                steps: rounds.into_iter().max().unwrap_or(0),
                set_up_frames: set_up_frames.min(self.board.creatures().count()),
            })
        };
        // What cannot be understood yet may become clear as more is printed.
        measure().unwrap_or_default()
    }

    fn mark(&self, printed: &[u8], scope: Scope) -> Result<Mark> {
        let report = self.check(printed, scope)?;
        let rounds = self.board.rounds();
        let mark = match &report.verdict {
            Verdict::Wrong(fault) => Mark {
                credit: self.credit_despite(fault),
                ..Mark::wrong(
                    fault.round,
                    report.mistakes().into_iter().map(Mistake::name).collect(),
                    format!("wrong cells: {}", fault.cells()?.len()),
                )
            },
            Verdict::Unmet(shortfalls) => {
                let names = report.unmet().into_iter().map(Feature::name).collect();
                let (round, sentence) = (shortfalls[0].round, &shortfalls[0].sentence);
                let detail = sentence[..1].to_lowercase() + sentence[1..].trim_end_matches('.');
                Mark { forfeits_all: true, ..Mark::wrong(round, names, detail) }
            }
            Verdict::Incomplete { asked: None } => {
                Mark::incomplete(report.rounds, 0.0, "no round after the start".into())
            }
            Verdict::Incomplete { .. } => {
                let credit = report.rounds as f64 / rounds as f64;
                Mark::incomplete(report.rounds, credit, format!("expected {rounds} rounds"))
            }
            Verdict::Right => Mark::right(report.rounds),
        };
        ensure!(
            !self.board.is_for_notices || report.untested.is_empty() || mark.forfeits_all,
            Undecided,
            "its game ends before the notice of {} is due",
            listed(&report.untested, "or")
        );
        // Once one board has shown the cause, the wrong cells of the others add nothing.
        if report.fault().is_some() && !scope.names_mistakes {
            return Ok(mark);
        }
        let mut feedback: Vec<u8> = Vec::new();
        report.write_text(&mut feedback)?;
        Ok(Mark { feedback: Some(String::from_utf8(feedback)?), ..mark })
    }

    fn twin(&self, seed: Seed) -> Result<Option<Box<dyn TestCase>>> {
        Ok(self.fresh(seed)?.map(|twin| Box::new(twin) as Box<dyn TestCase>))
    }
}

impl LifeCase {
    /// `board` is one of `boards`, or is made for a special test.
    pub(super) fn new(
        board: TestBoard,
        setting: &Setting,
        requirements: &[Requirement],
        boards: &Boards,
    ) -> Result<LifeCase> {
        let mut handout = setting.dialogue.handout(&board, &[])?;
        handout.files.retain(|_| setting.start == Start::Given);
        Ok(LifeCase {
            handout,
            board,
            start: setting.start,
            dialogue: setting.dialogue.clone(),
            requirements: requirements.to_vec(),
            is_size_free: boards.is_size_free(),
            credit_off_the_edges: boards.share_off_the_edges(),
        })
    }

    /// The same on a twin of its board, if that has any.
    pub(super) fn fresh(&self, seed: Seed) -> Result<Option<LifeCase>> {
        let Some(board) = self.board.twin(seed)? else { return Ok(None) };
        let handout = self.dialogue.handout(&board, &[])?;
        Ok(Some(LifeCase { board, handout, ..self.clone() }))
    }

    pub(super) fn has_pairs(&self) -> bool {
        self.dialogue.has_pairs()
    }

    fn must_stop(&self) -> bool {
        self.requirements.iter().any(|requirement| requirement.feature == Feature::Stops)
    }

    fn credit_despite(&self, fault: &Fault) -> Option<f64> {
        match (fault.reach, self.start) {
            // With a frame wrong, the requirements have not been looked at.
            (FaultReach::OneFrame { rounds }, _) if self.requirements.is_empty() => {
                let due = self.board.asked.unwrap_or(rounds);
                Some(rounds.min(due) as f64 / (due + 1) as f64)
            }
            (_, Start::Given) => Some(0.0),
            // Nothing but a known mistake proves that these frames were meant as rounds.
            _ if fault.findings.is_empty() => None,
            (FaultReach::Edges, _) => Some(self.credit_off_the_edges)
                .filter(|&it| it == 0.0 || self.requirements.is_empty()),
            _ => Some(0.0),
        }
    }

    /// What `life check` finds in the rounds that count.
    pub(super) fn check(&self, printed: &[u8], scope: Scope) -> Result<Report> {
        let referee = self.board.referee;
        let report = self.check_by(referee, printed, scope);
        // Where only boards that keep off the edges are asked for, either kind of edge will do.
        let may_differ = self.start == Start::Own && self.credit_off_the_edges == 1.0;
        if may_differ && !report.as_ref().is_ok_and(|report| report.fault().is_none()) {
            let edges =
                if referee.topology == Edges::Wrap.into() { Edges::Dead } else { Edges::Wrap };
            let other =
                self.check_by(Referee { topology: edges.into(), ..referee }, printed, scope);
            if other.as_ref().is_ok_and(|report| report.fault().is_none()) {
                return other;
            }
        }
        report
    }

    fn check_by(&self, referee: Referee, printed: &[u8], scope: Scope) -> Result<Report> {
        let given = self.given();
        let judge = self.judge(given.as_ref(), referee);
        let mut printout = self.read(printed, &judge)?;
        let shown = rounds_shown(&judge, &printout.frames)?;
        let mut rounds = self.board.rounds();
        // It is chance how many more rounds a program shows before it is stopped, so none counts.
        let last = shown.iter().position(|&shown| shown >= rounds);
        match last {
            Some(last) => printout.truncate(last + 1),
            // The first frame of a board of its own may be round 1.
            None if self.start == Start::Own && rounds > 1 && shown.contains(&(rounds - 1)) => {
                rounds -= 1
            }
            None => {}
        }
        let plays_on = self.board.asked.is_some_and(|asked| shown.iter().any(|&it| it > asked));
        printout.is_cut_off = scope.is_cut_short || plays_on && self.must_stop();
        let is_due = scope.is_cut_short || last.is_some() || self.board.asked.is_some();
        let asked = is_due.then_some(rounds);
        Judge { asked, names_mistakes: scope.names_mistakes, ..judge }.judge(printout)
    }

    pub(super) fn frames(&self, printed: &[u8]) -> Result<Vec<PrintedFrame>> {
        let given = self.given();
        Ok(self.read(printed, &self.judge(given.as_ref(), self.board.referee))?.frames)
    }

    /// The frames as they would be read if the program had made its own board, of any size.
    pub(super) fn frames_of_any_game(&self, printed: &[u8]) -> Result<Vec<PrintedFrame>> {
        let referee = self.judge(None, self.board.referee).referee;
        // Even a doubtful size is worth a trial, where any size will do.
        let of_any_size =
            self.is_size_free.then(|| read(printed, None, None, referee).ok()).flatten();
        Ok(of_any_size.map_or_else(|| self.read_own(printed, referee), Ok)?.frames)
    }

    fn given(&self) -> Option<GivenBoard> {
        let given = || GivenBoard { snapshot: Snapshot::of(self.board.start.clone()), round: 0 };
        (self.start == Start::Given).then(given)
    }

    fn judge<'a>(&'a self, start: Option<&'a GivenBoard>, referee: Referee) -> Judge<'a> {
        Judge {
            start,
            asked: self.board.asked,
            referee: Referee { longest_leap: LONGEST_LEAP.max(self.board.rounds()), ..referee },
            requirements: &self.requirements,
            names_mistakes: true,
        }
    }

    fn read(&self, printed: &[u8], judge: &Judge<'_>) -> Result<Printout> {
        let start = judge.start.map(|start| &start.snapshot);
        if start.is_none() && self.is_size_free {
            let printout = self.read_own(printed, judge.referee)?;
            let size = printout.frames.first().and_then(|frame| frame.snapshot.size);
            ensure!(
                size.is_none_or(|size| size.check(OWN_SIDES).is_ok()),
                Undecided,
                "its own board is too small or too large to be judged"
            );
            return Ok(printout);
        }
        read(printed, start, Some(self.board.size()), judge.referee)
    }

    /// Blank cells may hide the size, and then the usual one is tried.
    fn read_own(&self, printed: &[u8], referee: Referee) -> Result<Printout> {
        let unsized_reading = read(printed, None, None, referee);
        if unsized_reading.as_ref().is_ok_and(|printout| printout.doubt.is_none()) {
            return unsized_reading;
        }
        let fits =
            |it: &Printout| it.has_blank_cells && it.doubt.is_none() && it.loose_end.is_none();
        let sized = read(printed, None, Some(self.board.size()), referee);
        if sized.as_ref().is_ok_and(fits) { sized } else { unsized_reading }
    }
}

fn read(
    printed: &[u8],
    start: Option<&Snapshot>,
    size: Option<Size>,
    referee: Referee,
) -> Result<Printout> {
    let expected = Expectation { start, size, names: Names::default(), referee };
    Ok(parse::read(&mut Lines::new(printed), &expected)?.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::formats::read::Reader;
    use crate::marking::life::exercise::BuiltIn;

    #[test]
    fn showing_the_board_as_it_fills_is_headway_but_no_round() {
        let boards = Boards::built_in(&[BuiltIn::Busy], &Reader::default(), Some(10)).unwrap();
        let board = boards.of_size(boards.size()).unwrap().remove(0);
        let mut rows = [['-'; 20]; 20];
        let frame = |rows: &[[char; 20]]| {
            rows.iter().map(|row| String::from_iter(row) + "\n").collect::<String>() + "Command?\n"
        };
        let mut frames = vec![frame(&rows)];
        for cell in board.creatures() {
            rows[cell.row as usize][cell.col as usize] = 'X';
            frames.push(frame(&rows));
        }
        assert!(frames.len() > 20);
        let setting =
            Setting { dialogue: Dialogue::usual(), size: board.size(), start: Start::Given };
        let case = LifeCase::new(board, &setting, &[], &boards).unwrap();
        let headway = |count: usize| case.headway(frames[..count].concat().as_bytes());
        for count in 10..frames.len() - 5 {
            assert!(headway(count) < headway(count + 5), "{count}");
            assert_eq!(headway(count).steps, 0, "{count}");
        }
    }
}
