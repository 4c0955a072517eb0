//! Says which round each frame may show.
//!
//! Programs leave out the start, show the board while it is set up, print a frame twice, and print
//! only the last round. So there are a few alignments, and the judge takes the first that is right.

use anyhow::Result;

use super::printout::{PrintedFrame, Snapshot};
use super::referee::Referee;
use crate::support::text::counted;

/// The board that the program was given.
pub(super) struct GivenBoard {
    pub(super) snapshot: Snapshot,
    pub(super) round: u64,
}

/// A frame, with the cells that it should follow from and the rounds in between.
#[derive(Clone, Copy)]
pub(super) struct FrameStep<'a> {
    pub(super) from: &'a Snapshot,
    pub(super) rounds: u64,
    pub(super) to: &'a PrintedFrame,
    pub(super) is_from_start: bool,
}

/// One way to say which round each frame shows.
#[derive(Clone)]
pub(super) struct Alignment<'a> {
    pub(super) steps: Vec<FrameStep<'a>>,
    /// Frames that are taken for set-up.
    pub(super) skipped: usize,
    /// Frames that only show the frame before again.
    reprints: usize,
    /// Games that begin after the first.
    restarts: usize,
    /// The number of the first frame, if no step leads to it.
    first_number: Option<u64>,
    /// The last frame comes so often that the program may be stuck.
    pub(super) may_be_stuck: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Aligner<'a> {
    pub(super) frames: &'a [PrintedFrame],
    pub(super) start: Option<&'a GivenBoard>,
    pub(super) referee: Referee,
}

impl<'a> Aligner<'a> {
    /// The alignments in which no round is left out unless a heading says so, plainest first.
    pub(super) fn all(self) -> Result<Vec<Alignment<'a>>> {
        let mut all = Vec::new();
        for skipped in self.set_up_lengths()? {
            let frames = &self.frames[skipped..];
            let later = Aligner { frames, ..self };
            for first_round in later.possible_first_rounds()? {
                all.push(later.align(first_round, skipped)?);
            }
        }
        Ok(all)
    }

    /// How many frames may come before the game.
    fn set_up_lengths(self) -> Result<Vec<usize>> {
        let frames = self.frames;
        let first_number = frames.iter().find_map(|frame| frame.number);
        // Once the round number has changed, the game has begun.
        let has_moved =
            |frame: &PrintedFrame| frame.number.is_some_and(|it| Some(it) != first_number);
        let latest =
            frames.iter().position(has_moved).unwrap_or(frames.len()).min(frames.len() - 1);
        let mut lengths = vec![0];
        if frames[0].snapshot.population()? <= 1 {
            // The board fills up a cell at a time, or all at once after it was shown empty.
            let mut filled = 0;
            while filled < latest
                && frames[filled].snapshot.differences(&frames[filled + 1].snapshot)?.len() <= 1
            {
                filled += 1;
            }
            lengths.extend([filled, latest.min(filled + 1)]);
        }
        if let Some(start) = self.start {
            for (index, frame) in frames.iter().enumerate().take(latest + 1) {
                if frame.snapshot.equals(&start.snapshot)? {
                    if index + 1 < frames.len() {
                        lengths.push(index);
                    }
                    break;
                }
            }
        }
        lengths.sort_unstable();
        lengths.dedup();
        Ok(lengths)
    }

    /// How many rounds after the start the first frame may be. Programs count from 0 or from 1.
    fn possible_first_rounds(self) -> Result<Vec<u64>> {
        let Some(start) = self.start else { return Ok(vec![0]) };
        let first = &self.frames[0];
        let number = first.number.map(|number| number.checked_sub(start.round).unwrap_or(number));
        Ok(match number {
            Some(later @ 2..) => vec![later, later - 1],
            _ if first.snapshot.equals(&start.snapshot)? => vec![0],
            _ => vec![0, 1],
        })
    }

    /// The alignment in which the first frame comes `first_round` rounds after the start.
    fn align(self, first_round: u64, skipped: usize) -> Result<Alignment<'a>> {
        let frames = self.frames;
        let mut alignment = Alignment {
            steps: Vec::new(),
            skipped,
            reprints: 0,
            restarts: 0,
            first_number: if self.start.is_none() { frames[0].number } else { None },
            may_be_stuck: false,
        };
        if let Some(start) = self.start {
            alignment.steps.push(FrameStep {
                from: &start.snapshot,
                rounds: first_round,
                to: &frames[0],
                is_from_start: true,
            });
        }
        let repeats = RepeatedFrames::of(frames)?;
        // What the counter would say now.
        let mut counter = frames[0].number;
        let mut played = first_round;
        for (index, pair) in frames.windows(2).enumerate() {
            let above = &pair[0];
            let frame = &pair[1];
            if self.begins_a_game(above, frame)? {
                alignment.restarts += 1;
                counter = frame.number;
                continue;
            }
            // How many rounds have passed according to the headings.
            let counted_rounds =
                frame.number.zip(counter).map(|(number, now)| number.saturating_sub(now));
            let repeat = repeats.at(index);
            // A still life rightly repeats, unless only one of the two frames has a number.
            let is_still_life = repeat.is_some()
                && frame.number.is_some() == above.number.is_some()
                && self.referee.is_still(&above.snapshot)?;
            let rounds = match (counted_rounds, repeat, frame.number) {
                // A loop that prints before it plays shows the start again as its first round.
                (Some(1), Some(RepeatedFrame::Midway), _) if played == 0 && !is_still_life => 0,
                // Otherwise a heading that has gone up is believed.
                (Some(counted_rounds @ 1..), ..) => counted_rounds,
                // The same number again marks an edit or a reprint.
                (Some(0), ..) if !frame.edits.is_empty() || repeat.is_some() => 0,
                // The first heading of all may come after several rounds.
                (_, None, Some(number @ 2..)) if counter.is_none() => {
                    self.rounds_to_first_number(above, frame, number.saturating_sub(played).max(1))?
                }
                // Where the headings do not help, a new frame is one round, and so is a still life.
                (_, None, _) => 1,
                _ if is_still_life => 1,
                (_, Some(RepeatedFrame::Midway), _) => 0,
                // If nothing but the start is ever shown, its repeat was meant as round 1.
                (_, Some(RepeatedFrame::AtTheEnd), _) if played == 0 && frame.number != Some(0) => {
                    1
                }
                (_, Some(RepeatedFrame::AtTheEnd), _) => 0,
                (_, Some(RepeatedFrame::Endless), _) => {
                    alignment.may_be_stuck = true;
                    // A program that always plays from the start shows round 1 for ever. So repeats
                    // of round 0 or 1 count as rounds, and can be found wrong.
                    let rounds_shown = repeats.changes.saturating_add(first_round);
                    if rounds_shown < 2 { 1 } else { 0 }
                }
            };
            alignment.reprints += usize::from(rounds == 0 && repeat.is_some());
            played = played.saturating_add(rounds);
            counter = frame.number.or(counter.map(|now| now.saturating_add(rounds)));
            alignment.steps.push(FrameStep {
                from: &above.snapshot,
                rounds,
                to: frame,
                is_from_start: false,
            });
        }
        Ok(alignment)
    }

    /// Whether the counter starts again, over a board that has nothing to do with the one before.
    fn begins_a_game(self, above: &PrintedFrame, frame: &PrintedFrame) -> Result<bool> {
        let is_reset =
            frame.number.zip(above.number).is_some_and(|(now, then)| now <= 1 && now < then);
        Ok(is_reset
            && !above.snapshot.equals(&frame.snapshot)?
            && !self.referee.leads_to(&above.snapshot, 1, &frame.snapshot)?)
    }

    /// After a start without a number, the first number may count from 0 or from 1.
    fn rounds_to_first_number(
        self,
        above: &PrintedFrame,
        frame: &PrintedFrame,
        number: u64,
    ) -> Result<u64> {
        for rounds in [number, number - 1] {
            if rounds > 0 && self.referee.leads_to(&above.snapshot, rounds, &frame.snapshot)? {
                return Ok(rounds);
            }
        }
        Ok(if number == 2 { 1 } else { number })
    }
}

impl<'a> Alignment<'a> {
    /// The rounds from the start to the last frame.
    pub(super) fn rounds(&self) -> u64 {
        self.steps.iter().fold(0, |all, step| all.saturating_add(step.rounds))
    }

    /// The steps in which at least one round is played.
    fn advances(&self) -> impl Iterator<Item = &FrameStep<'a>> {
        self.steps.iter().filter(|step| step.rounds > 0)
    }

    /// The step to the last frame, if that is the only round shown and no heading says which.
    pub(super) fn only_advance(&self) -> Option<FrameStep<'a>> {
        let mut advances = self.advances();
        let first = advances.next()?;
        if first.to.number.is_some() || advances.next().is_some() {
            return None;
        }
        Some(*first)
    }

    /// Like this, but with the last frame so many rounds after the start.
    pub(super) fn ending_at(&self, rounds: u64) -> Option<Alignment<'a>> {
        let more = rounds.checked_sub(self.rounds()).filter(|&more| more > 0)?;
        let mut leaping = self.clone();
        let last = leaping.steps.iter_mut().rfind(|step| step.rounds > 0)?;
        // A loop that counts from 0 and prints after it plays is one behind.
        let is_one_behind = more == 1 && self.advances().count() == 1 && last.rounds > 1;
        if last.to.number.is_some() && !is_one_behind {
            return None;
        }
        last.rounds += more;
        Some(leaping)
    }

    /// Like this, but with the same number of rounds between all frames.
    pub(super) fn spread_over(&self, rounds: u64) -> Option<Alignment<'a>> {
        let count = self.advances().count() as u64;
        if count < 2
            || rounds <= count
            || !rounds.is_multiple_of(count)
            || self.advances().any(|step| step.to.number.is_some())
        {
            return None;
        }
        let mut spread = self.clone();
        spread.steps.iter_mut().for_each(|step| step.rounds *= rounds / count);
        Some(spread)
    }

    /// The round to report for each step: that of its heading,
    /// or else counted on from the last heading.
    pub(super) fn round_numbers(&self) -> Vec<u64> {
        let mut played: u64 = 0;
        // How far the headings are ahead of the rounds played. It wraps if they are behind.
        let mut offset = self.first_number.unwrap_or(0);
        let mut last_number = self.first_number;
        let mut numbers: Vec<u64> = Vec::new();
        for step in &self.steps {
            played = played.saturating_add(step.rounds);
            // A counter that stands still while the board moves is not believed.
            let is_believed = step.rounds == 0 || step.to.number != last_number;
            if is_believed && let Some(number) = step.to.number {
                offset = number.wrapping_sub(played);
            }
            last_number = step.to.number;
            numbers.push(played.wrapping_add(offset));
        }
        numbers
    }

    /// What the reader of a verdict should know about this alignment. A first frame that is wrong
    /// for no known reason is not understood, and then we cannot say which round it was meant to be.
    pub(super) fn notes(&self, is_first_frame_understood: bool) -> Vec<String> {
        let mut notes = Vec::new();
        if self.skipped > 0 {
            notes.push(format!(
                "Taken for set-up, and not checked: {} before the start.",
                counted(self.skipped, "frame")
            ));
        }
        let calls_round_1_zero = self.steps.first().is_some_and(|first| {
            first.is_from_start && first.rounds == 1 && first.to.number == Some(0)
        });
        if calls_round_1_zero && is_first_frame_understood {
            notes.push("The frame with the number 0 is round 1.".into());
        }
        if self.restarts > 0 {
            notes.push(format!(
                "The printout holds {} games, and each is checked from its own first frame.",
                self.restarts + 1
            ));
        }
        if self.reprints > 0 {
            notes.push(format!(
                "Taken for no round: {} printed again.",
                counted(self.reprints, "frame")
            ));
        }
        match self.advances().filter(|step| step.rounds > 1 && step.to.number.is_none()).count() {
            0 => {}
            _ if self.advances().count() == 1 => {
                notes.push(format!(
                    "Of the rounds after the start, only round {} was printed.",
                    self.rounds()
                ));
            }
            _ => notes.push(format!(
                "Not every round was printed. The last frame is round {}.",
                self.rounds()
            )),
        }
        notes
    }
}

/// A frame that equals the one before it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum RepeatedFrame {
    /// A different frame follows later.
    Midway,
    /// Only repeats follow it, and it has come at most once more than frames usually do.
    AtTheEnd,
    /// Only repeats follow it, and it has come more often than that.
    Endless,
}

struct RepeatedFrames {
    /// For each frame after the first.
    is_repeat: Vec<bool>,
    /// How many frames differ from the one before.
    changes: u64,
    /// Where the repeats of the last frame begin in `is_repeat`.
    tail: usize,
    /// The most repeats of a frame between the first and the last.
    usual: usize,
}

impl RepeatedFrames {
    fn of(frames: &[PrintedFrame]) -> Result<RepeatedFrames> {
        let is_repeat: Vec<bool> = frames
            .windows(2)
            .map(|pair| pair[0].snapshot.equals(&pair[1].snapshot))
            .collect::<Result<_>>()?;
        let tail = is_repeat.iter().rposition(|&is_repeat| !is_repeat).map_or(0, |last| last + 1);
        let stretches = is_repeat[..tail].split(|&is_repeat| !is_repeat).skip(1);
        let usual = stretches.map(<[bool]>::len).max().unwrap_or(0);
        let changes = is_repeat.iter().filter(|&&is_repeat| !is_repeat).count() as u64;
        Ok(RepeatedFrames { is_repeat, changes, tail, usual })
    }

    /// The kind of repeat that frame `index + 1` is, if it is one.
    fn at(&self, index: usize) -> Option<RepeatedFrame> {
        let kind = match index.checked_sub(self.tail) {
            None => RepeatedFrame::Midway,
            Some(earlier_repeats) if earlier_repeats <= self.usual => RepeatedFrame::AtTheEnd,
            Some(_) => RepeatedFrame::Endless,
        };
        self.is_repeat[index].then_some(kind)
    }
}
