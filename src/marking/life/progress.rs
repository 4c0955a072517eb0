//! How far a program has come that may still be printing.

use anyhow::Result;

use super::align::{Aligner, Alignment};
use super::judge::Judge;
use super::printout::PrintedFrame;

/// Menus show a board again for each answer, so it takes this many repeats to count as one round.
const USUAL_REPRINTS: u64 = 3;

impl Judge<'_> {
    /// For each frame, the rounds that have surely been shown by then.
    pub(super) fn progress(&self, frames: &[PrintedFrame]) -> Result<Vec<u64>> {
        if frames.is_empty() {
            return Ok(Vec::new());
        }
        let mut progress = vec![u64::MAX; frames.len()];
        for alignment in self.believable_alignments(frames)? {
            for (least, round) in progress.iter_mut().zip(rounds_at(&alignment, frames)) {
                *least = round.min(*least);
            }
        }
        // A stuck program never shows a new round,
        // so its repeats must count, or it would never be stopped.
        let mut repeats = 0;
        for (index, pair) in frames.windows(2).enumerate() {
            repeats = if pair[0].snapshot.equals(&pair[1].snapshot)? { repeats + 1 } else { 0 };
            progress[index + 1] = progress[index + 1].max(repeats / USUAL_REPRINTS);
        }
        Ok(progress)
    }

    /// The first alignment that is right, or else all that leave out no round.
    fn believable_alignments<'f>(
        &'f self,
        frames: &'f [PrintedFrame],
    ) -> Result<Vec<Alignment<'f>>> {
        for alignment in self.alignments(frames)? {
            let judged = self.judge_alignment(alignment)?;
            if judged.first_wrong().is_none() {
                return Ok(vec![judged.alignment]);
            }
        }
        Aligner { frames, start: self.start, referee: self.referee }.all()
    }
}

/// The round of each frame. Set-up is round 0, and a new game stays at the round before it.
fn rounds_at(alignment: &Alignment<'_>, frames: &[PrintedFrame]) -> Vec<u64> {
    let mut steps = alignment.steps.iter().peekable();
    let mut played: u64 = 0;
    let round_of = |frame: &PrintedFrame| {
        if let Some(step) = steps.next_if(|step| std::ptr::eq(step.to, frame)) {
            played = played.saturating_add(step.rounds);
        }
        played
    };
    frames.iter().map(round_of).collect()
}
