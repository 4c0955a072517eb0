//! Lets HashLife run beside the tiles, to see which is faster.
//!
//! Nothing tells in advance whether HashLife will be a million times faster or a hundred times
//! slower. So it may spend half of what the tiles have spent and still seem to need, and it wins if
//! it finishes on that. As a pattern grows, so does its share. Work is in steps of one tile.

use anyhow::Result;

use super::Engine;
use super::hashlife::FUEL;

/// What working out one future costs.
const FUTURE_COST: u64 = 8;

#[derive(Default)]
pub(in crate::life) struct Race {
    /// HashLife, and the rounds that it has left.
    rival: Option<(Box<dyn Engine>, u64)>,
    rival_work: u64,
    tile_work: u64,
    /// The rounds that the tiles had left at the last note.
    left: u64,
}

impl Race {
    pub(super) fn is_on(&self) -> bool {
        self.rival.is_some()
    }

    pub(super) fn begin(&mut self, rival: Box<dyn Engine>, left: u64) {
        self.rival = Some((rival, left));
    }

    /// Notes how far the tiles have come, and how many are awake.
    pub(super) fn note(&mut self, left: u64, awake: u64) {
        let played = std::mem::replace(&mut self.left, left).saturating_sub(left);
        self.tile_work = self.tile_work.saturating_add(played.saturating_mul(awake));
    }

    /// Lets HashLife spend its share, given the work `ahead` of the tiles, and returns it if it
    /// finishes. `pulse` is told how many rounds it has left.
    pub(super) fn run(
        &mut self,
        ahead: u64,
        pulse: &mut dyn FnMut(u64) -> Result<()>,
    ) -> Result<Option<Box<dyn Engine>>> {
        while let Some((rival, left)) = self
            .rival
            .as_mut()
            .filter(|_| self.rival_work < self.tile_work.saturating_add(ahead) / 2)
        {
            match rival.advance(*left) {
                Ok(0) => self.rival_work += u64::from(FUEL) * FUTURE_COST,
                Ok(played) if played == *left => {
                    return Ok(self.rival.take().map(|(rival, _)| rival));
                }
                Ok(played) => *left -= played,
                // The tiles may well fit where HashLife does not.
                Err(_) => {
                    self.rival = None;
                    break;
                }
            }
            pulse(*left)?;
        }
        Ok(None)
    }
}
