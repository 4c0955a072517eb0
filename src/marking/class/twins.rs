//! Fresh cases, which show whether a program computes its answers or has stored them.
//!
//! Anyone can know the fixed cases. So what a program earns on one counts only if it does as well
//! on a **twin**, a case of the same kind that is drawn for this run. An honest program may have a
//! rare fault that one twin shows by chance, so it gets several tries.

use anyhow::Result;

use super::exercise::{TestCase, Vocabulary};
use super::marks::{GradedCase, Mark};
use crate::support::seed::{Seed, Stream};

/// A program with a fault that shows on half of all twins fails them all once in 256 runs.
const TRIES: usize = 8;

/// The twins of one run, which are the same for the whole class.
pub(super) struct Twins {
    pub(super) seed: Seed,
}

impl Twins {
    /// What counts for a case: `fixed` if the program does as well on some twin, or else its best
    /// result on a twin. `grade` runs it on one, and is told whether that is the first try.
    pub(super) fn confirm(
        &self,
        case: &dyn TestCase,
        index: usize,
        fixed: GradedCase,
        grade: impl Fn(&dyn TestCase, bool) -> Result<GradedCase>,
    ) -> Result<GradedCase> {
        if fixed.mark.credit.is_none_or(|credit| credit == 0.0) {
            return Ok(fixed);
        }
        let mut best: Option<GradedCase> = None;
        let mut dice = self.seed.dice(Stream::Twins);
        let seeds = std::iter::repeat_with(|| Seed(dice.word())).skip(index * TRIES).take(TRIES);
        for (attempt, seed) in seeds.enumerate() {
            let Some(twin) = case.twin(seed)? else { break };
            let mut fresh = grade(&*twin, attempt == 0)?;
            if fresh.mark.credit >= fixed.mark.credit {
                return Ok(fixed);
            }
            // The program has shown that it can print frames, so printing none here is a fault.
            // Frames that cannot be read prove nothing, and are left to a person.
            if fresh.mark.credit.is_none() && !fresh.has_frames {
                fresh.mark = Mark::wrong(0, Vec::new(), fresh.mark.detail);
            }
            if best.as_ref().is_none_or(|best| fresh.mark.credit > best.mark.credit) {
                best = Some(GradedCase { is_twin: true, ..fresh });
            }
        }
        Ok(best.unwrap_or(fixed))
    }

    /// Says so if a twin has cost marks.
    pub(super) fn note(&self, cases: &[GradedCase], vocabulary: &Vocabulary) -> Option<String> {
        let (noun, seed) = (vocabulary.case, self.seed);
        cases.iter().any(|case| case.is_twin).then(|| {
            format!(
                "it does better on a built-in {noun} than on each of {TRIES} fresh ones like it, as stored output would (--seed {seed})"
            )
        })
    }
}
