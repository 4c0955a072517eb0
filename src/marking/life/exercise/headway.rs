//! How far a program has come that may still be printing.

use anyhow::Result;

use crate::marking::life::align::{Aligner, Alignment};
use crate::marking::life::judge::Judge;
use crate::marking::life::printout::PrintedFrame;

/// Menus show a board again for each answer, so it takes this many repeats to count as one round.
const USUAL_REPRINTS: u64 = 3;

/// For each frame, the rounds that have surely been shown by then.
pub(super) fn rounds_shown(judge: &Judge<'_>, frames: &[PrintedFrame]) -> Result<Vec<u64>> {
    if frames.is_empty() {
        return Ok(Vec::new());
    }
    let mut shown = vec![u64::MAX; frames.len()];
    for alignment in believable_alignments(judge, frames)? {
        for (least, round) in shown.iter_mut().zip(rounds_at(&alignment, frames)) {
            *least = round.min(*least);
        }
    }
    // A stuck program never shows a new round,
    // so its repeats must count, or it would never be stopped.
    let mut repeats = 0;
    for (index, pair) in frames.windows(2).enumerate() {
        repeats = if pair[0].snapshot.equals(&pair[1].snapshot)? { repeats + 1 } else { 0 };
        shown[index + 1] = shown[index + 1].max(repeats / USUAL_REPRINTS);
    }
    Ok(shown)
}

/// The first alignment that is right, or else all that leave out no round.
fn believable_alignments<'f>(
    judge: &'f Judge<'_>,
    frames: &'f [PrintedFrame],
) -> Result<Vec<Alignment<'f>>> {
    for alignment in judge.alignments(frames)? {
        let judged = judge.judge_alignment(alignment)?;
        if judged.first_wrong().is_none() {
            return Ok(vec![judged.alignment]);
        }
    }
    Aligner { frames, start: judge.start, referee: judge.referee }.all()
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
