//! Gives the verdict that the frames prove, or says what is missing for one.

use anyhow::Result;

use super::align::{Aligner, GivenBoard};
use super::alignment::{Alignment, Guess, Ruling};
use super::blame::Blame;
use super::printout::{Doubt, LooseEnd, PartialFrame, PrintedFrame, Printout, Snapshot};
use super::referee::Referee;
use super::report::{Report, Verdict};
use super::require::{Inspection, Requirement, Shortfall, Showing};
use crate::life::rules::geometry::Cell;
use crate::support::error::{bail, ensure};

const ONLY_ONE_ROUND: &str =
    "found only one round, so there is nothing to compare; give the start with --board";

const UNSET_CELLS: &str =
    "Some cells were never set, and are printed as the character with code 0. They count as empty.";

pub(super) struct Judge<'a> {
    pub(super) start: Option<&'a GivenBoard>,
    /// The rounds that the program was asked for.
    pub(super) asked: Option<u64>,
    pub(super) referee: Referee,
    pub(super) requirements: &'a [Requirement],
    /// Whether the cause of a wrong frame is looked for, which is most of the work.
    pub(super) names_mistakes: bool,
}

impl<'a> Judge<'a> {
    pub(super) fn judge(&self, mut printout: Printout) -> Result<Report> {
        ensure!(!printout.frames.is_empty(), Undecided, "found no frames to check");
        ensure!(
            self.start.is_none_or(|start| start.snapshot.size.is_some())
                || printout.frames[0].snapshot.size.is_none(),
            Invalid,
            "--board is a pattern without bounds, so it could lie anywhere in these frames; give a board, or centre it with --size"
        );
        if let Some(partial) = printout.partial.take() {
            self.judge_partial_frame(partial, &mut printout)?;
        }
        let alignments = self.alignments(&printout.frames)?;
        let mut report = if alignments[0].first_wrong().is_none() {
            self.passing_report(&alignments[0], &printout)?
        } else {
            let Judge { asked, referee, names_mistakes, .. } = *self;
            Blame { printout: &printout, asked, referee, names_mistakes }.report(&alignments)?
        };
        if let Some(LooseEnd::Unread { message, .. } | LooseEnd::Unshown(message)) =
            &printout.loose_end
        {
            report.notes.push(format!("Not checked: {message}."));
        }
        if printout.frames.iter().any(|frame| frame.has_unset_cells) {
            report.notes.push(UNSET_CELLS.into());
        }
        report.notes.extend(printout.notes);
        Ok(report)
    }

    /// The cheapest first.
    pub(super) fn alignments<'f>(&self, frames: &'f [PrintedFrame]) -> Result<Vec<Alignment<'f>>>
    where
        'a: 'f,
    {
        Aligner { frames, start: self.start, asked: self.asked, referee: self.referee }.cheapest()
    }

    /// Makes a partial frame the last frame if it is whole after all, or wrong as far as it goes.
    fn judge_partial_frame(&self, partial: PartialFrame, printout: &mut Printout) -> Result<()> {
        let PartialFrame { mut frame, end, may_be_whole } = partial;
        printout.is_cut_off |= !may_be_whole;
        let last = &printout.frames[printout.frames.len() - 1];
        let counted_rounds =
            frame.number.zip(last.number).and_then(|(now, then)| now.checked_sub(then));
        let next = self.referee.play(&last.snapshot, counted_rounds.unwrap_or(1))?;
        let was_printed = |cell: &Cell| *cell < end;
        let wrong_cells = next.differences(&frame.snapshot)?;
        let is_reprint = !last.snapshot.differences(&frame.snapshot)?.iter().any(was_printed);
        if may_be_whole && wrong_cells.is_empty() {
            printout.frames.push(frame);
            printout.loose_end.take_if(|end| matches!(end, LooseEnd::Unshown(_)));
            return Ok(());
        }
        let is_wrong = !is_reprint && wrong_cells.iter().any(was_printed);
        if is_wrong
            && (counted_rounds.is_some() || self.shows_every_round(&printout.frames)?)
            && let Some(mut board) = next.board()?
        {
            // The part that is missing is filled in with the right cells.
            for cell in wrong_cells.into_iter().filter(was_printed) {
                board.set(cell, !board.get(cell));
            }
            frame.snapshot = Snapshot::of(board);
            printout.frames.push(frame);
            printout.notes.push(format!("The printout is cut off in its last frame, at {end}."));
            // Rows that are missing at the top would look just the same.
            printout.doubt.get_or_insert(Doubt::of_style(
                "the last frame is not whole, and its rows are not the top of the next round; check the loops that print it",
            ));
        } else if is_wrong {
            printout.loose_end.get_or_insert(LooseEnd::Unshown("the last frame is cut off".into()));
        } else if printout.loose_end.is_none() {
            printout.notes.push(
                "The printout is cut off inside a frame, which does not count as a round.".into(),
            );
        }
        Ok(())
    }

    /// Whether the frames are right, and show that the program plays one round from each to the next.
    fn shows_every_round(&self, frames: &[PrintedFrame]) -> Result<bool> {
        let alignment = self.alignments(frames)?.swap_remove(0);
        let last_rounds = alignment.advances().last().map(|step| step.rounds);
        Ok(alignment.first_wrong().is_none() && last_rounds == Some(1))
    }

    /// Fails unless an alignment in which nothing is wrong accounts for all that was printed.
    fn ensure_proof(&self, alignment: &Alignment<'_>, printout: &Printout) -> Result<()> {
        if let Some(LooseEnd::Unread { message, .. }) = &printout.loose_end {
            bail!(Undecided, "{message}");
        }
        let reached = alignment.rounds();
        // A heading without a number may be a prompt, unless a round is missing too.
        let numbered = printout.frames[alignment.skipped..].iter().filter(|it| it.number.is_some());
        let leaps = alignment.steps.iter().filter(|step| step.rounds > 1).map(|step| step.to);
        if let Some(line) = numbered.chain(leaps).find_map(|frame| frame.bare_heading) {
            bail!(
                Undecided,
                "line {line}: this heading has no frame, so its round cannot be checked; print a frame below each heading"
            );
        }
        let mut unnumbered_leaps =
            alignment.steps.iter().filter(|it| it.rounds > 1 && it.to.number.is_none());
        if let Some(line) = unnumbered_leaps.find_map(|step| step.to.picture_above) {
            bail!(
                Undecided,
                "line {line}: this picture stands where rounds are missing, so it may be one; number the frames"
            );
        }
        match alignment.guess {
            Some(Guess::Leaps) => bail!(
                Undecided,
                "the frames are right only if rounds are left out between them, up to round {reached}; if that is meant, number the frames, or give -g {reached} for even leaps"
            ),
            Some(Guess::Cleared) => bail!(
                Undecided,
                "the frames are right up to round {reached}, and then an empty board follows; if that is no round, leave it out"
            ),
            Some(Guess::SetUp) if self.start.is_some() => bail!(
                Undecided,
                "the first frame is empty and the start is never shown, though the later frames follow from it; print the board after it is read"
            ),
            Some(Guess::SetUp) => bail!(
                Undecided,
                "the frames are right only if the one that looks like the start is still set-up; give the start with --board"
            ),
            Some(Guess::Stuck) if self.asked.is_none() => bail!(
                Undecided,
                "the last frame only repeats an earlier one, so the program may be stuck; say with -g how many rounds it should play"
            ),
            _ => {}
        }
        ensure!(reached > 0 || self.start.is_some(), Undecided, "{ONLY_ONE_ROUND}");
        self.ensure_numbered_frames_are_checked(alignment, &printout.frames)?;
        // Any text that repeats can be cut into a still life.
        if let Some(doubt) = printout.doubt.as_ref().filter(|_| self.start.is_none()) {
            let is_still = self.referee.is_still(&printout.frames[0].snapshot)?;
            ensure!(!is_still || alignment.skipped > 0, Undecided, "{}", doubt.message);
        }
        ensure!(
            alignment.count(Ruling::Right) > 0,
            Undecided,
            "edits were made in rounds that are not printed, so there is nothing to compare; print every round"
        );
        if let ([only], Some(asked)) = (&alignment.steps[..], self.asked) {
            ensure!(
                reached > 0 || !self.referee.leads_to(only.from, asked, &only.to.snapshot)?,
                Undecided,
                "the one frame may be the start or round {asked}, which look the same; use a board that keeps changing"
            );
        }
        Ok(())
    }

    /// Fails if a frame with a round's number is passed over, as set-up or as a new game.
    fn ensure_numbered_frames_are_checked(
        &self,
        alignment: &Alignment<'_>,
        frames: &[PrintedFrame],
    ) -> Result<()> {
        let is_last_checked =
            alignment.steps.last().is_some_and(|step| step.index + 1 == frames.len());
        ensure!(
            alignment.restarts == 0 || is_last_checked,
            Undecided,
            "the round number starts again over a last frame that follows from nothing; if that is a new game, leave it out or print a round of it"
        );
        let [.., set_up, first] = &frames[..=alignment.skipped] else { return Ok(()) };
        if let Some(number) = set_up.number.filter(|&number| Some(number) != first.number) {
            ensure!(
                set_up.snapshot.population()? == 0 || first.snapshot.is_near(&set_up.snapshot)?,
                Undecided,
                "the frame with the number {number} comes before the start, and is another board; if it is set-up, give it no number"
            );
        }
        Ok(())
    }

    /// The report on an alignment in which nothing is wrong.
    fn passing_report(&self, alignment: &Alignment<'_>, printout: &Printout) -> Result<Report> {
        self.ensure_proof(alignment, printout)?;
        let reached = alignment.rounds();
        let is_first_frame_understood = true;
        let mut notes = alignment.notes(is_first_frame_understood);
        notes.extend(alignment.wrong_population_note()?);
        if let Some(asked) = self.asked
            && asked < reached
        {
            notes.push(format!(
                "The program plays more rounds than the {asked} that were asked for."
            ));
        }
        let last = &alignment.steps[alignment.steps.len() - 1].to.snapshot;
        let is_short = reached < self.asked.unwrap_or(0).max(1);
        let has_settled = reached > 0 && self.referee.is_still(last)?;
        if is_short && has_settled {
            notes.push(format!(
                "The program stops after round {reached}, and every later round is the same."
            ));
        }
        if let Some(LooseEnd::Unshown(message)) = &printout.loose_end {
            ensure!(
                is_short || has_settled || self.asked.is_some(),
                Undecided,
                "{message}, and the rounds before it are right; if the program should stop there, give -g {reached}"
            );
        }
        let is_incomplete = is_short && !has_settled;
        let Judge { asked, referee, .. } = *self;
        let mut report = Report {
            rounds: alignment.right_rounds(),
            verdict: if is_incomplete { Verdict::Incomplete { asked } } else { Verdict::Right },
            unchecked: alignment.count(Ruling::Unchecked) as u64,
            untested: Vec::new(),
            notes,
        };
        if reached > 0 {
            self.inspect(
                &Inspection { printout, alignment, referee, asked, is_incomplete },
                &mut report,
            )?;
        }
        Ok(report)
    }

    /// Adds what the printout shows of the requirements. One that is surely unmet settles the
    /// verdict, even if another cannot be told.
    fn inspect(&self, inspection: &Inspection<'_>, report: &mut Report) -> Result<()> {
        let mut shortfalls: Vec<Shortfall> = Vec::new();
        let mut doubt: Result<()> = Ok(());
        for requirement in self.requirements {
            let feature = requirement.feature;
            match inspection.of(requirement) {
                Ok(Showing::Met) => {}
                Ok(Showing::Untested) => report.untested.push(feature),
                Ok(Showing::Unmet(round, sentence)) => {
                    shortfalls.push(Shortfall { feature, round, sentence });
                }
                Err(cause) => doubt = doubt.and(Err(cause)),
            }
        }
        if shortfalls.is_empty() {
            return doubt;
        }
        report.verdict = Verdict::Unmet(shortfalls);
        Ok(())
    }
}
