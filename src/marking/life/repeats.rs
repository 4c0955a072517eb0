//! Tells the kinds of repeated frames apart.

use anyhow::Result;

use super::printout::PrintedFrame;

/// A frame that equals the one before it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Repeat {
    /// A different frame follows later.
    Midway,
    /// Only repeats follow it, and it has come at most once more than frames usually do.
    AtTheEnd,
    /// Only repeats follow it, and it has come more often than that.
    Endless,
}

pub(super) struct Repeats {
    /// For each frame after the first.
    is_repeat: Vec<bool>,
    /// How many frames differ from the one before.
    pub(super) changes: u64,
    /// Where the repeats of the last frame begin in `is_repeat`.
    tail: usize,
    /// The most repeats of a frame between the first and the last.
    usual: usize,
}

impl Repeats {
    pub(super) fn of(frames: &[PrintedFrame]) -> Result<Repeats> {
        let is_repeat: Vec<bool> = frames
            .windows(2)
            .map(|pair| pair[0].snapshot.equals(&pair[1].snapshot))
            .collect::<Result<_>>()?;
        let tail = is_repeat.iter().rposition(|&is_repeat| !is_repeat).map_or(0, |last| last + 1);
        let stretches = is_repeat[..tail].split(|&is_repeat| !is_repeat).skip(1);
        let usual = stretches.map(<[bool]>::len).max().unwrap_or(0);
        let changes = is_repeat.iter().filter(|&&is_repeat| !is_repeat).count() as u64;
        Ok(Repeats { is_repeat, changes, tail, usual })
    }

    /// The kind of repeat that frame `index + 1` is, if it is one.
    pub(super) fn at(&self, index: usize) -> Option<Repeat> {
        let kind = match index.checked_sub(self.tail) {
            None => Repeat::Midway,
            Some(earlier_repeats) if earlier_repeats <= self.usual => Repeat::AtTheEnd,
            Some(_) => Repeat::Endless,
        };
        self.is_repeat[index].then_some(kind)
    }
}
