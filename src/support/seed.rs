//! Seeds, and the random numbers that they stand for.

use std::fmt;

use anyhow::Result;
use rand::rngs::{SysRng, Xoshiro256PlusPlus};
use rand::{Rng, SeedableRng, TryRng};

use crate::support::error::error;

/// Irregular bits, which keep the streams of one seed apart from those of the next. The value is
/// part of what a seed means, so it never changes.
const STREAM_SALT: u64 = 0xD1B5_4A32_D192_ED03;

/// The number that fixes everything random in a run, on every platform and in every release.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Seed(pub u64);

impl Seed {
    /// Draws a seed below 2^53, so that readers of JSON keep it exactly.
    pub fn draw() -> Result<Seed> {
        let bits = SysRng
            .try_next_u64()
            .map_err(|cause| error!(Io, "cannot draw a seed ({cause}); give one with --seed"))?;
        Ok(Seed(bits >> (u64::BITS - f64::MANTISSA_DIGITS)))
    }

    /// One of this seed's independent streams.
    pub(crate) fn dice(self, stream: Stream) -> Dice {
        let salt = (stream as u64).wrapping_mul(STREAM_SALT);
        Dice(Xoshiro256PlusPlus::seed_from_u64(self.0 ^ salt))
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// What a stream is for. The numbers are part of what a seed means, so they never change.
#[derive(Clone, Copy)]
pub(crate) enum Stream {
    Creatures = 0,
    Ants = 1,
    Spiders = 2,
    Lots = 3,
    Twins = 4,
}

/// A stream of random numbers.
pub(crate) struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub(crate) fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A uniform number in `0..bound`. `rand`'s own range sampling may change between versions.
    pub(crate) fn below(&mut self, bound: u64) -> u64 {
        // This is Lemire's method: the high half of `word * bound` is the number. The 2^64 words
        // do not divide evenly among the numbers, so the surplus ones are drawn again.
        let surplus = bound.wrapping_neg() % bound;
        loop {
            let product = u128::from(self.word()) * u128::from(bound);
            if product as u64 >= surplus {
                return (product >> 64) as u64;
            }
        }
    }
}
