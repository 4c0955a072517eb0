//! Checks the frames against the rules. If they are wrong however they are aligned, the report is
//! on the alignment that makes the most sense of them.

use anyhow::Result;

use super::align::{Aligner, Alignment, FrameStep, GivenBoard};
use super::diagnose::{self, Diagnosis, Specification};
use super::printout::{PartialFrame, PrintedFrame, Printout, Snapshot};
use super::referee::Referee;
use super::report::{Fault, Report, Verdict};
use crate::Size;
use crate::life::engine::cells::Cells;
use crate::life::rules::geometry::{Cell, Window};
use crate::support::error::{bail, ensure};
use crate::support::text::counted;

/// A frame without a number is looked for among so many rounds.
const MOST_ROUNDS_SEARCHED: u64 = 10_000;
const ONLY_ONE_ROUND: &str =
    "found only one round, so there is nothing to compare; give the start with --board";

pub(super) struct Judge<'a> {
    pub(super) start: Option<&'a GivenBoard>,
    /// The rounds that the program was asked for.
    pub(super) asked: Option<u64>,
    pub(super) referee: Referee,
    /// Whether the cause of a wrong frame is looked for, which is most of the work.
    pub(super) names_mistakes: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ruling {
    Right,
    Wrong,
    /// Edits fell somewhere in rounds that were not printed.
    Unchecked,
}

/// An alignment, and what was found of each step.
pub(super) struct JudgedAlignment<'a> {
    pub(super) alignment: Alignment<'a>,
    pub(super) rulings: Vec<Ruling>,
}

impl JudgedAlignment<'_> {
    pub(super) fn count(&self, ruling: Ruling) -> usize {
        self.rulings.iter().filter(|&&other| other == ruling).count()
    }

    pub(super) fn first_wrong(&self) -> Option<usize> {
        self.rulings.iter().position(|&ruling| ruling == Ruling::Wrong)
    }
}

impl<'a> Judge<'a> {
    pub(super) fn judge(&self, mut printout: Printout) -> Result<Report> {
        ensure!(!printout.frames.is_empty(), Undecided, "found no frames to check");
        if let Some(partial) = printout.partial.take() {
            self.judge_partial_frame(partial, &mut printout)?;
        }
        let frames = &printout.frames;
        ensure!(self.start.is_some() || frames.len() > 1, Undecided, "{ONLY_ONE_ROUND}");
        ensure!(
            self.start.is_none_or(|start| start.snapshot.size.is_some())
                || frames[0].snapshot.size.is_none(),
            Invalid,
            "--board is a pattern without bounds, so it could lie anywhere in these frames; give a board, or centre it with --size"
        );
        let mut wrong: Vec<JudgedAlignment<'_>> = Vec::new();
        let mut report = None;
        for alignment in self.alignments(frames)? {
            let judged = self.judge_alignment(alignment)?;
            if judged.first_wrong().is_none() {
                report = Some(self.passing_report(&judged)?);
                break;
            }
            wrong.push(judged);
        }
        if report.is_none() && printout.is_size_guessed {
            for judged in &wrong {
                ensure!(
                    !self.is_wrong_only_in_a_margin(judged, frames)?,
                    Undecided,
                    "the frames are right only if their empty outer cells are a border and no part of the board; give its size with --size or --board"
                );
            }
        }
        let mut report = match report {
            Some(report) => report,
            None => self.blame(wrong, printout.doubt)?,
        };
        report.notes.extend(printout.notes);
        Ok(report)
    }

    /// Makes a partial frame the last frame if it is whole after all, or wrong as far as it goes.
    fn judge_partial_frame(&self, partial: PartialFrame, printout: &mut Printout) -> Result<()> {
        let PartialFrame { mut frame, end, may_be_whole } = partial;
        let last = &printout.frames[printout.frames.len() - 1];
        let counted_rounds =
            frame.number.zip(last.number).and_then(|(now, then)| now.checked_sub(then));
        let next = self.referee.play(&last.snapshot, counted_rounds.unwrap_or(1))?;
        let was_printed = |cell: &Cell| *cell < end;
        let wrong_cells = next.differences(&frame.snapshot)?;
        let is_reprint = !last.snapshot.differences(&frame.snapshot)?.iter().any(was_printed);
        if may_be_whole && wrong_cells.is_empty() {
            printout.frames.push(frame);
        } else if is_reprint || !wrong_cells.iter().any(was_printed) {
            printout.notes.push(
                "The printout is cut off inside a frame, which does not count as a round.".into(),
            );
        } else if self.is_all_right(&printout.frames)? {
            let Some(mut board) = next.board()? else { return Ok(()) };
            // The part that is missing is filled in with the right cells.
            for cell in wrong_cells.into_iter().filter(was_printed) {
                board.set(cell, !board.get(cell));
            }
            frame.snapshot = Snapshot::of(board);
            printout.frames.push(frame);
            printout.notes.push(format!("The printout is cut off in its last frame, at {end}."));
        }
        Ok(())
    }

    pub(super) fn judge_alignment<'f>(
        &self,
        alignment: Alignment<'f>,
    ) -> Result<JudgedAlignment<'f>> {
        let rulings =
            alignment.steps.iter().map(|step| self.follows(step)).collect::<Result<_>>()?;
        Ok(JudgedAlignment { alignment, rulings })
    }

    fn is_all_right(&self, frames: &[PrintedFrame]) -> Result<bool> {
        for alignment in self.alignments(frames)? {
            if self.judge_alignment(alignment)?.first_wrong().is_none() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Every alignment, in the order in which a right one is believed.
    pub(super) fn alignments<'f>(&self, frames: &'f [PrintedFrame]) -> Result<Vec<Alignment<'f>>>
    where
        'a: 'f,
    {
        let plain = Aligner { frames, start: self.start, referee: self.referee }.all()?;
        let mut all: Vec<Alignment<'f>> = Vec::new();
        // These assume rounds that were not printed, so they are tried last.
        let mut leaps: Vec<Alignment<'f>> = Vec::new();
        for alignment in plain {
            let as_asked = self.asked.and_then(|asked| alignment.ending_at(asked));
            if let Some(only) = alignment.only_advance() {
                all.extend(as_asked);
                let found = self.referee.rounds_between(
                    only.from,
                    &only.to.snapshot,
                    self.asked.unwrap_or(MOST_ROUNDS_SEARCHED),
                )?;
                leaps.extend(found.and_then(|rounds| alignment.ending_at(rounds)));
            } else {
                leaps.extend(as_asked);
                leaps.extend(self.asked.and_then(|asked| alignment.spread_over(asked)));
            }
            all.push(alignment);
        }
        all.extend(leaps);
        Ok(all)
    }

    fn follows(&self, step: &FrameStep<'_>) -> Result<Ruling> {
        let FrameStep { from, rounds, to, is_from_start } = *step;
        if self.expected(step, rounds)?.equals(&to.snapshot)? {
            return Ok(Ruling::Right);
        }
        if to.edits.is_empty() || rounds == 0 {
            return Ok(Ruling::Wrong);
        }
        let edited_afterward = self.referee.edit(&self.referee.play(from, rounds)?, &to.edits)?;
        if edited_afterward.equals(&to.snapshot)? {
            Ok(Ruling::Right)
        } else if rounds > 1 || is_from_start {
            Ok(Ruling::Unchecked)
        } else {
            Ok(Ruling::Wrong)
        }
    }

    /// The right cells after the edits of a step and so many of its rounds.
    fn expected(&self, step: &FrameStep<'_>, rounds: u64) -> Result<Snapshot> {
        self.referee.play(&self.referee.edit(step.from, &step.to.edits)?, rounds)
    }

    /// The report on an alignment in which nothing is wrong.
    fn passing_report(&self, judged: &JudgedAlignment<'_>) -> Result<Report> {
        let alignment = &judged.alignment;
        let reached = alignment.rounds();
        let Some(last) = alignment.steps.last() else {
            bail!(Undecided, "{ONLY_ONE_ROUND}");
        };
        ensure!(
            judged.count(Ruling::Right) > 0,
            Undecided,
            "edits were made in rounds that are not printed, so there is nothing to compare; print every round"
        );
        ensure!(reached > 0 || self.start.is_some(), Undecided, "{ONLY_ONE_ROUND}");
        // An oscillator that is back at its start looks just like a program that played nothing.
        let is_ambiguous = match alignment.only_advance() {
            _ if alignment.may_be_stuck => true,
            Some(only) if only.rounds > 1 => only.from.equals(&only.to.snapshot)?,
            _ => false,
        };
        ensure!(
            !is_ambiguous || self.asked.is_some(),
            Undecided,
            "the last frame only repeats an earlier one, so the program may be stuck; say with -g how many rounds it should play"
        );
        let shows_only_the_start = reached == 0 && alignment.steps.len() == 1;
        if shows_only_the_start && let Some(asked) = self.asked {
            ensure!(
                !self.referee.leads_to(last.from, asked, &last.to.snapshot)?,
                Undecided,
                "the one frame may be the start or round {asked}, which look the same; use a board that keeps changing"
            );
        }
        let is_first_frame_understood = true;
        let mut notes = alignment.notes(is_first_frame_understood);
        notes.extend(wrong_population_note(alignment)?);
        if let Some(asked) = self.asked
            && asked < reached
        {
            notes.push(format!(
                "The program plays more rounds than the {asked} that were asked for."
            ));
        }
        let is_short = reached < self.asked.unwrap_or(0).max(1);
        let has_settled = is_short && reached > 0 && self.referee.is_still(&last.to.snapshot)?;
        if has_settled {
            notes.push(format!(
                "The program stops after round {reached}, and every later round is the same."
            ));
        }
        Ok(Report {
            rounds: right_rounds(judged),
            verdict: if is_short && !has_settled {
                Verdict::Incomplete { asked: self.asked }
            } else {
                Verdict::Right
            },
            unchecked: judged.count(Ruling::Unchecked) as u64,
            notes,
        })
    }
}

/// The rounds that were checked and found right, up to the first wrong one.
fn right_rounds(judged: &JudgedAlignment<'_>) -> u64 {
    let steps = judged.alignment.steps.iter().zip(&judged.rulings);
    let steps = steps.take_while(|(_, ruling)| **ruling != Ruling::Wrong);
    let right = steps.filter(|(_, ruling)| **ruling == Ruling::Right);
    right.fold(0, |all, (step, _)| all.saturating_add(step.rounds))
}

/// A note on the first printed population that is not that of its frame.
fn wrong_population_note(alignment: &Alignment<'_>) -> Result<Option<String>> {
    let mut wrong: Vec<(u64, u128, u128)> = Vec::new();
    for (step, round) in alignment.steps.iter().zip(alignment.round_numbers()) {
        let Some(stated) = step.to.stated_population else { continue };
        let real = step.to.snapshot.population()?;
        if stated != real {
            wrong.push((round, stated, real));
        }
    }
    Ok(wrong.first().map(|(round, stated, real)| {
        format!(
            "The printed population differs from its frame in {}. The first is round {round}: it says {stated}, and the frame holds {real}.",
            counted(wrong.len(), "round")
        )
    }))
}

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
    fn is_wrong_only_in_a_margin(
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
    fn blame(&self, all_judged: Vec<JudgedAlignment<'_>>, doubt: Option<&str>) -> Result<Report> {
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
            has_usual_mistakes: Specification::of(self.referee).is_some(),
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
