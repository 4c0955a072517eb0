//! Reports on a printout that is wrong however its frames are aligned, unless it may be misread.

use anyhow::Result;

use super::align::{Aligner, MOST_ROUNDS_SEARCHED};
use super::alignment::{Alignment, Ruling};
use super::diagnose::{self, Diagnosis, Specification};
use super::printout::{PrintedFrame, Printout, SMALLEST_TELLING_FRAME};
use super::referee::Referee;
use super::report::{Fault, FaultReach, Report, Verdict};
use crate::Size;
use crate::life::engine::cells::Cells;
use crate::life::rules::geometry::Window;
use crate::support::error::ensure;

/// Mistakes are looked for in at most this many alignments.
const MOST_DIAGNOSED: usize = 3;

pub(super) struct Blame<'a> {
    pub(super) printout: &'a Printout,
    /// The rounds that the program was asked for.
    pub(super) asked: Option<u64>,
    pub(super) referee: Referee,
    /// Whether the cause of a wrong frame is looked for, which is most of the work.
    pub(super) names_mistakes: bool,
}

impl Blame<'_> {
    /// The report on the alignment that makes the most sense. They come cheapest first.
    pub(super) fn report(&self, alignments: &[Alignment<'_>]) -> Result<Report> {
        ensure!(
            !self.printout.is_size_guessed || !self.is_right_without_a_margin()?,
            Undecided,
            "the frames are right only if their empty outer cells are a border and no part of the board; give its size with --size or --board"
        );
        for alignment in alignments {
            self.ensure_not_died_out(alignment)?;
        }
        let (alignment, diagnosis) = self.likeliest(alignments)?;
        let index = alignment.first_wrong().unwrap_or(0);
        let step = &alignment.steps[index];
        let expected = step.expected(step.rounds, self.referee)?;
        let printed = step.to.snapshot.clone();
        let is_explained = !diagnosis.findings.is_empty();
        if let Some(doubt) = &self.printout.doubt {
            let is_telling = printed.size.map_or(u64::MAX, Size::area) >= SMALLEST_TELLING_FRAME
                && printed.population()? > 0;
            // Enough mistakes together can mimic a misreading, and any repeated text never advances.
            let is_repeat =
                step.from.equals(&printed)? && alignment.steps[0].ruling == Ruling::Wrong;
            let is_plainly_explained = is_explained && diagnosis.findings.len() <= 2 && !is_repeat;
            let is_near = doubt.is_near_enough && expected.is_near(&printed)?;
            ensure!(is_plainly_explained && is_telling || is_near, Undecided, "{}", doubt.message);
        }
        let number_above = self.printout.frames[..step.index].last().and_then(|frame| frame.number);
        let fault = Fault {
            round: alignment.round_numbers()[index],
            expected,
            printed,
            before: step
                .rounds
                .checked_sub(1)
                .map(|it| step.expected(it, self.referee))
                .transpose()?,
            surface: self.referee.surface(step.from),
            neighbours: self.referee.rule.neighbours(),
            findings: diagnosis.findings,
            has_usual_mistakes: Specification::of(self.referee).is_some(),
            is_numbered: number_above.is_some() && number_above < step.to.number,
            reach: self.reach(&alignment)?,
        };
        let mut notes = diagnosis.notes;
        let is_first_frame_understood = index > 0 || is_explained;
        notes.extend(alignment.notes(is_first_frame_understood));
        notes.extend(alignment.wrong_population_note()?);
        let rounds = alignment.right_rounds();
        Ok(Report {
            rounds,
            verdict: Verdict::Wrong(fault),
            unchecked: 0,
            untested: Vec::new(),
            notes,
        })
    }

    fn reach(&self, alignment: &Alignment<'_>) -> Result<FaultReach> {
        if self.misprint(alignment)?.is_some() {
            return Ok(FaultReach::OneFrame { rounds: alignment.rounds() });
        }
        for step in alignment.steps.iter().filter(|step| step.ruling == Ruling::Wrong) {
            let printed = &step.to.snapshot;
            let Some(size) = printed.size else { return Ok(FaultReach::Anywhere) };
            let inside = Window::of(size).grown(-1);
            let wrong_cells = step.expected(step.rounds, self.referee)?.differences(printed)?;
            if wrong_cells.into_iter().any(|cell| inside.contains(cell)) {
                return Ok(FaultReach::Anywhere);
            }
        }
        Ok(FaultReach::Edges)
    }

    /// Fails if the only round printed is empty, and a later round rightly is.
    fn ensure_not_died_out(&self, alignment: &Alignment<'_>) -> Result<()> {
        if let Some(only) = alignment.only_advance().filter(|only| only.ruling == Ruling::Wrong) {
            ensure!(
                self.asked.is_some()
                    || alignment.count(Ruling::Wrong) > 1
                    || only.to.snapshot.population()? > 0
                    || !self.referee.dies_out(only.from, MOST_ROUNDS_SEARCHED)?,
                Undecided,
                "the only round printed is empty, as this board is in the end; say with -g which round it should be"
            );
        }
        Ok(())
    }

    /// Whether the frames are right without outer rows and columns that are empty in all of them.
    fn is_right_without_a_margin(&self) -> Result<bool> {
        let frames = &self.printout.frames;
        let Some(size) = frames[0].snapshot.size else { return Ok(false) };
        let mut used: Option<Window> = None;
        for frame in frames {
            used =
                used.into_iter().chain(frame.snapshot.cells.bounding_box()?).reduce(Window::union);
        }
        let Some(used) = used else { return Ok(false) };
        let whole = Window::of(size);
        let mut windows = vec![whole.grown(-1).union(used)];
        if self.printout.has_blank_cells {
            windows.push(Window { left: used.left, ..whole });
            windows.push(Window { right: used.right, bottom: used.bottom, ..whole });
        }
        // On a tiny board nearly every cell is an outer one.
        windows.retain(|window| *window != whole && window.rows().min(window.cols()) > 3);
        for window in windows {
            let cropped = |frame: &PrintedFrame| {
                Ok(PrintedFrame { snapshot: frame.snapshot.part(window)?, ..frame.clone() })
            };
            let frames: Vec<PrintedFrame> = frames.iter().map(cropped).collect::<Result<_>>()?;
            let aligner =
                Aligner { frames: &frames, start: None, asked: self.asked, referee: self.referee };
            if aligner.cheapest()?[0].first_wrong().is_none() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The first alignment that a mistake explains, or else the cheapest.
    fn likeliest<'f>(&self, alignments: &[Alignment<'f>]) -> Result<(Alignment<'f>, Diagnosis)> {
        let cheapest = &alignments[0];
        for alignment in alignments {
            if let Some(note) = self.overshoot(alignment)?.or(self.misprint(alignment)?) {
                return Ok((alignment.clone(), Diagnosis::of_notes(vec![note])));
            }
        }
        // If the frames may have been misread, a mistake that explains them shows that they were not.
        if !self.names_mistakes && self.printout.doubt.is_none() {
            return Ok((cheapest.clone(), Diagnosis::of_notes(Vec::new())));
        }
        let has_same_set_up = |other: &&Alignment<'f>| other.skipped == cheapest.skipped;
        let mut likeliest: Vec<&Alignment<'f>> =
            alignments.iter().filter(has_same_set_up).take(MOST_DIAGNOSED).collect();
        // A start that was misread explains a first frame more simply than a wrong round does.
        likeliest.sort_by_key(|alignment| alignment.steps[0].rounds > 0);
        for &alignment in &likeliest {
            if let Some(diagnosis) = diagnose::explain(&alignment.steps, self.referee)? {
                return Ok((alignment.clone(), diagnosis));
            }
        }
        // Without a number or `-g`, the only round that a faulty program printed may be any.
        for alignment in likeliest.into_iter().filter(|_| self.asked.is_none()) {
            let Some(only) = alignment.only_advance() else { continue };
            let Some(rounds) = diagnose::rounds_with_a_mistake(&only, self.referee)? else {
                continue;
            };
            let leaping = alignment.leaping(rounds);
            if let Some(diagnosis) = diagnose::explain(&leaping.steps, self.referee)? {
                return Ok((leaping, diagnosis));
            }
        }
        let notes = diagnose::describe(&cheapest.steps, self.referee)?;
        Ok((cheapest.clone(), Diagnosis::of_notes(notes)))
    }

    /// A note if one frame is wrong, and the game goes on as if it had been right.
    fn misprint(&self, alignment: &Alignment<'_>) -> Result<Option<String>> {
        let Some(index) = alignment.first_wrong() else { return Ok(None) };
        let [wrong, next, later @ ..] = &alignment.steps[index..] else { return Ok(None) };
        let rounds = wrong.rounds.saturating_add(next.rounds);
        let goes_on = next.ruling == Ruling::Wrong
            && next.rounds > 0
            && later.iter().all(|step| step.ruling == Ruling::Right)
            && next.to.snapshot.population()? > 0
            && wrong.expected(rounds, self.referee)?.equals(&next.to.snapshot)?;
        let source = if wrong.is_from_start { "the given board" } else { "the round before it" };
        Ok(goes_on.then(|| {
            format!("Only this frame is wrong. All later frames follow from {source}, so check what is printed here.")
        }))
    }

    /// A note if the only round printed is a right one, but later than the one asked for.
    fn overshoot(&self, alignment: &Alignment<'_>) -> Result<Option<String>> {
        let is_as_asked =
            Some(alignment.rounds()) == self.asked && alignment.count(Ruling::Wrong) == 1;
        let Some(only) = alignment.only_advance().filter(|_| is_as_asked) else { return Ok(None) };
        let rounds =
            self.referee.rounds_between(only.from, &only.to.snapshot, MOST_ROUNDS_SEARCHED)?;
        let note = |rounds: u64| {
            format!("The frame is round {rounds}, so the program plays too many rounds.")
        };
        Ok(rounds.filter(|&rounds| rounds > only.rounds).map(note))
    }
}
