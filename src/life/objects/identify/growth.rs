//! Recognises guns, puffers and breeders, and says what grows.
//!
//! What has grown so far may still stop, as when a gun is aimed at something far away. So growth
//! counts only if it explains the population of a far round, which HashLife leaps to.

use anyhow::Result;

use super::law::Law;
use super::scout::Scout;
use super::source::{Finding, Source};
use crate::life::game::simulation::Pulse;
use crate::life::objects::{Catalogue, Inventory, least_common_multiple};
use crate::life::rules::geometry::Cell;

/// Without a law, no leap is tried before this age. Most soups have settled or exploded by then.
const EARLIEST_LEAP_WITHOUT_A_LAW: usize = 1024;
/// The leap's steps of work if there is a law, and the further ones for each round of age.
const WORK_WITH_A_LAW: (u64, u64) = (150_000_000, 30_000);
/// Without a law, the leap gets a step for so many of the creatures that were played, over all rounds.
const CREATURES_FOR_A_STEP: u64 = 8;
/// The far population differs a little from the rate times the rounds, since growth starts late.
const FAR_TOLERANCE: f64 = 1e-3;
/// Two exact rates may differ by this part through rounding.
const ROUNDING: f64 = 1e-9;

/// How fast the population rises.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Pace {
    /// By so many creatures a round, on average.
    Linear(f64),
    Quadratic,
}

pub(crate) struct Growth {
    pub(crate) pace: Pace,
    /// The parts that recur and are no plain objects. It is empty if some part was not seen to recur.
    pub(crate) sources: Vec<Source>,
    /// The far round in which it was seen to be growing still.
    pub(crate) checked: u64,
}

impl Growth {
    /// `populations` has one for each round that has been played, from 0 on.
    pub(super) fn find(
        populations: &[u32],
        scout: &mut Scout,
        catalogue: &mut Catalogue,
        pulse: Pulse<'_>,
    ) -> Result<Option<Growth>> {
        let law = Law::of(populations);
        let Some(far) = scout.leap(work_for_the_leap(populations, law), pulse)? else {
            return Ok(None);
        };
        let checked = scout.far_round();
        let law = law.filter(|law| law.predict(populations, checked) == far.try_into().ok());
        // A source adds at least one creature in the longest period that is looked for.
        if law.is_none() && far < scout.least_growth() {
            return Ok(None);
        }
        let findings = scout.findings(catalogue, pulse)?;
        let is_complete = !findings.iter().any(|finding| matches!(finding, Finding::Unexplained));
        let mut sources: Vec<Source> =
            findings.iter().filter_map(Finding::source).cloned().collect();
        let output: f64 = sources.iter().filter_map(Source::rate).sum();
        let explains = |rate: f64, tolerance: f64| (output - rate).abs() <= tolerance * rate;
        let pace = match law {
            Some(law @ Law { degree: 1, lag }) => {
                Pace::Linear(law.rise(populations) as f64 / lag as f64)
            }
            Some(_) => Pace::Quadratic,
            None if is_complete
                && sources.iter().all(|source| source.products.is_some())
                && explains(far as f64 / checked as f64, FAR_TOLERANCE) =>
            {
                Pace::Linear(output)
            }
            None => return Ok(None),
        };
        if matches!(pace, Pace::Linear(rate) if explains(rate, ROUNDING)) {
            // Any other part is only a place that the products pass.
            sources.retain(|source| source.products.is_some());
        } else if !is_complete {
            sources.clear();
        }
        Ok(Some(Growth { pace, sources, checked }))
    }

    /// The least rounds after which every source is in the same phase again.
    ///
    /// A part with unknown products may be just the old end of a trail, so its period must not
    /// lengthen that of the others.
    pub(crate) fn period(&self) -> Option<u64> {
        let mut periods = self.sources.iter().map(|source| source.period);
        let longest = periods.clone().max()?;
        let common = periods.try_fold(1, least_common_multiple)?;
        let are_all_known = self.sources.iter().all(|source| source.products.is_some());
        (are_all_known || common == longest).then_some(common)
    }

    /// How far the sources move in a period, if they all move alike.
    pub(crate) fn shift(&self) -> Option<Cell> {
        let period = self.period()?;
        let mut shifts = self.sources.iter().map(|source| {
            let times = i64::try_from(period / source.period).ok()?;
            let Cell { row, col } = source.shift;
            Some(Cell { row: row.checked_mul(times)?, col: col.checked_mul(times)? })
        });
        let first = shifts.next()?;
        first.filter(|_| shifts.all(|shift| shift == first))
    }

    /// All that the sources make in a period, if it is known.
    pub(crate) fn products(&self) -> Option<Inventory> {
        let period = self.period()?;
        let mut all = Inventory::default();
        for source in &self.sources {
            for (object, count) in source.products.as_ref()?.objects.ranked() {
                all.add(object, count.checked_mul(period / source.period)?);
            }
        }
        Some(all)
    }
}

/// The steps of work that the leap may have taken in all, by the end of these rounds.
fn work_for_the_leap(populations: &[u32], law: Option<Law>) -> u64 {
    let (at_once, a_round) = WORK_WITH_A_LAW;
    if law.is_some() {
        at_once + a_round * populations.len() as u64
    } else if populations.len() > EARLIEST_LEAP_WITHOUT_A_LAW {
        populations.iter().copied().map(u64::from).sum::<u64>() / CREATURES_FOR_A_STEP
    } else {
        0
    }
}
