//! Marks what a program prints for one board.

use std::sync::Arc;

use anyhow::Result;

use super::boards::TestBoard;
use super::headway::rounds_shown;
use super::{Templates, twin};
use crate::marking::class::exercise::{Extent, Handout, Headway, Scope, TestCase};
use crate::marking::class::marks::Mark;
use crate::marking::life::align::GivenBoard;
use crate::marking::life::judge::Judge;
use crate::marking::life::parse::{self, Expectation, Names};
use crate::marking::life::printout::{Printout, Snapshot};
use crate::marking::life::referee::Referee;
use crate::marking::life::{Mistake, Report, Verdict};
use crate::{Lines, Seed};

/// The most rounds between two frames, so that one student's huge round numbers hold up no class.
const LONGEST_LEAP: u64 = 1_000_000;

pub(super) struct LifeCase {
    board: TestBoard,
    handout: Handout,
    templates: Arc<Templates>,
}

impl TestCase for LifeCase {
    fn name(&self) -> &str {
        &self.board.name
    }

    fn handout(&self) -> &Handout {
        &self.handout
    }

    fn extent(&self) -> Extent {
        Extent { steps: self.board.rounds(), frame: self.board.size() }
    }

    fn headway(&self, printed: &[u8]) -> Headway {
        let measure = || -> Result<Headway> {
            let start = self.start();
            let (printout, judge) = self.read(printed, &start)?;
            let rounds = rounds_shown(&judge, &printout.frames)?;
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
            Verdict::Right => Mark::right(report.rounds),
            Verdict::Incomplete { asked: None } => {
                Mark::incomplete(report.rounds, 0.0, "no round after the start".into())
            }
            Verdict::Incomplete { .. } => {
                let credit = report.rounds as f64 / rounds as f64;
                Mark::incomplete(report.rounds, credit, format!("expected {rounds} rounds"))
            }
            Verdict::Wrong(fault) => {
                let mistakes = report.mistakes().into_iter().map(Mistake::name).collect();
                Mark::wrong(fault.round, mistakes, format!("wrong cells: {}", fault.cells()?.len()))
            }
        };
        // Once one board has shown the cause, the wrong cells of the others add nothing.
        if report.wrong_round().is_some() && !scope.names_mistakes {
            return Ok(mark);
        }
        let mut feedback: Vec<u8> = Vec::new();
        report.write_text(&mut feedback)?;
        Ok(Mark { feedback: Some(String::from_utf8(feedback)?), ..mark })
    }

    fn twin(&self, seed: Seed) -> Result<Option<Box<dyn TestCase>>> {
        if !self.board.is_built_in {
            return Ok(None);
        }
        let start = twin::draw(&self.board, seed)?;
        let board = TestBoard { name: self.board.name.clone(), start, ..self.board };
        LifeCase::boxed(board, &self.templates).map(Some)
    }
}

impl LifeCase {
    pub(super) fn boxed(board: TestBoard, templates: &Arc<Templates>) -> Result<Box<dyn TestCase>> {
        let handout = templates.handout(&board)?;
        Ok(Box::new(LifeCase { board, handout, templates: Arc::clone(templates) }))
    }

    /// What `life check` finds in the rounds that count.
    fn check(&self, printed: &[u8], scope: Scope) -> Result<Report> {
        let start = self.start();
        let (mut printout, judge) = self.read(printed, &start)?;
        let rounds = self.board.rounds();
        // It is chance how many more rounds a program shows before it is stopped, so none counts.
        let last =
            rounds_shown(&judge, &printout.frames)?.iter().position(|&shown| shown >= rounds);
        if let Some(last) = last {
            printout.truncate(last + 1);
        }
        let is_cut = scope.is_cut_short || last.is_some();
        let asked = if is_cut { Some(rounds) } else { self.board.asked };
        Judge { asked, names_mistakes: scope.names_mistakes, ..judge }.judge(printout)
    }

    fn start(&self) -> GivenBoard {
        GivenBoard { snapshot: Snapshot::of(self.board.start.clone()), round: 0 }
    }

    fn read<'a>(&self, printed: &[u8], start: &'a GivenBoard) -> Result<(Printout, Judge<'a>)> {
        let board = &self.board;
        let referee = Referee { longest_leap: LONGEST_LEAP.max(board.rounds()), ..board.referee };
        let expected = Expectation {
            start: Some(&start.snapshot),
            size: Some(board.size()),
            names: Names::default(),
            referee,
        };
        let (printout, _) = parse::read(&mut Lines::new(printed), &expected)?;
        let judge = Judge { start: Some(start), asked: board.asked, referee, names_mistakes: true };
        Ok((printout, judge))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::formats::read::Reader;

    #[test]
    fn showing_the_board_as_it_fills_is_headway_but_no_round() {
        let board = TestBoard::built_in(&Reader::default(), Some(10)).unwrap().remove(2);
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
        let templates = Arc::new(Templates::new("", None, "", None).unwrap());
        let case = LifeCase::boxed(board, &templates).unwrap();
        let headway = |count: usize| case.headway(frames[..count].concat().as_bytes());
        for count in 10..frames.len() - 5 {
            assert!(headway(count) < headway(count + 5), "{count}");
            assert_eq!(headway(count).steps, 0, "{count}");
        }
    }
}
