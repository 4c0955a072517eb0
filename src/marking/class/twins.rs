//! Fresh cases, which show whether a program computes its answers or has stored them.
//!
//! Anyone can know the fixed cases. So what a program earns on one counts only if it does as well
//! on a **twin**, a case of the same kind that is drawn for this run. An honest program may have a
//! rare fault that one twin shows by chance, so it gets several tries.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use anyhow::Result;

use super::exercise::{Exercise, TestCase};
use super::marks::{GradedCase, Mark};
use crate::support::pool::lock;
use crate::support::seed::{Seed, Stream};

/// A program with a fault that shows on half of all twins fails them all once in 256 runs.
const TRIES: usize = 8;

/// By the number of the fixed case and of the try. `None` if that case has no twins.
type DrawnTwins = HashMap<(usize, usize), Option<Arc<dyn TestCase>>>;

/// The twins of one run, which are the same for the whole class.
pub(super) struct Twins<'a> {
    exercise: &'a Exercise,
    drawn: Mutex<DrawnTwins>,
}

impl<'a> Twins<'a> {
    pub(super) fn new(exercise: &'a Exercise) -> Twins<'a> {
        Twins { exercise, drawn: Mutex::default() }
    }

    /// What counts for a case: `fixed` if the program does as well on some twin, or else its best
    /// result on a twin. `grade` runs it on one, and is told whether that is the first try.
    pub(super) fn confirm(
        &self,
        case: usize,
        fixed: GradedCase,
        grade: impl Fn(&dyn TestCase, bool) -> Result<GradedCase>,
    ) -> Result<GradedCase> {
        if fixed.mark.credit.is_none_or(|credit| credit == 0.0) {
            return Ok(fixed);
        }
        let mut best: Option<GradedCase> = None;
        for attempt in 0..TRIES {
            let Some(twin) = self.get(case, attempt)? else { break };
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
                best = Some(GradedCase { twin: Some(twin), ..fresh });
            }
        }
        Ok(best.unwrap_or(fixed))
    }

    /// Says so if a twin has cost marks.
    pub(super) fn note(&self, cases: &[GradedCase]) -> Option<String> {
        let Exercise { vocabulary, seed, .. } = self.exercise;
        let noun = vocabulary.case;
        cases.iter().any(|case| case.twin.is_some()).then(|| {
            format!(
                "it does better on a built-in {noun} than on each of {TRIES} fresh ones like it, as stored output would (--seed {seed})"
            )
        })
    }

    /// The twin of a case for one of the tries. Each is drawn when it is first needed.
    fn get(&self, case: usize, attempt: usize) -> Result<Option<Arc<dyn TestCase>>> {
        let mut drawn = lock(&self.drawn);
        if let Some(twin) = drawn.get(&(case, attempt)) {
            return Ok(twin.clone());
        }
        let mut dice = self.exercise.seed.dice(Stream::Twins);
        for _ in 0..case * TRIES + attempt {
            dice.word();
        }
        let twin = self.exercise.cases[case].twin(Seed(dice.word()))?.map(Arc::from);
        drawn.insert((case, attempt), twin.clone());
        Ok(twin)
    }
}
