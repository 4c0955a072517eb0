//! Recognises guns, puffers and breeders, and says what grows.
//!
//! What has grown so far may still stop, as when a gun is aimed at something far away. So a pattern
//! grows only if its populations in three far rounds are in proportion to the time, or to its square.

use std::ops::RangeInclusive;

use anyhow::Result;

use super::scout::Scout;
use super::source::{Finding, Source};
use crate::life::game::simulation::Pulse;
use crate::life::objects::{Catalogue, Inventory, least_common_multiple};
use crate::life::rules::geometry::Cell;

/// The populations may be out of proportion by this part, since growth may have started late.
const TOLERANCE: f64 = 1e-3;

/// How fast the population rises.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Pace {
    /// By so many creatures a round.
    Linear(f64),
    Quadratic,
}

pub(crate) struct Growth {
    pub(crate) pace: Pace,
    /// The parts that recur, other than plain objects. It is empty unless all of them were found.
    pub(crate) sources: Vec<Source>,
    /// The last round in which it was seen to be growing.
    pub(crate) checked: u64,
}

/// The population of a far round.
struct Sample {
    round: f64,
    population: f64,
}

impl Growth {
    /// The scout has reached its far round. No round that was played had more than `peak` creatures.
    pub(super) fn find(
        mut scout: Scout,
        peak: u32,
        catalogue: &mut Catalogue,
        pulse: Pulse<'_>,
    ) -> Result<Option<Growth>> {
        let findings = scout.findings(catalogue, pulse)?;
        let is_complete = !findings.iter().any(|finding| matches!(finding, Finding::Unexplained));
        let sources: Vec<Source> = findings.into_iter().filter_map(Finding::source).collect();
        // A source's products may all swell and shrink together, so they are counted in one phase.
        let period = common_period(&sources).unwrap_or(1);
        let Some(counts) = scout.populations_in_phase(period, pulse)? else { return Ok(None) };
        let samples = counts.map(|(round, population)| Sample {
            round: round as f64,
            population: population as f64,
        });
        let [first, _, last] = &samples;
        let is_proportional = |power: i32| {
            samples.iter().all(|sample| {
                let expected = last.population * (sample.round / last.round).powi(power);
                // The creatures that were there all along are in no proportion.
                (sample.population - expected).abs() <= TOLERANCE * expected + f64::from(peak)
            })
        };
        let pace = if is_proportional(1) {
            Pace::Linear((last.population - first.population) / (last.round - first.round))
        } else if is_proportional(2) {
            Pace::Quadratic
        } else {
            return Ok(None);
        };
        let mut growth = Growth { pace, sources, checked: counts[2].0 };
        if is_complete {
            growth.match_sources_to_pace(f64::from(peak) / first.round);
        } else {
            // A site that was not seen to recur may be a source too slow to show in the rate.
            growth.sources.clear();
        }
        Ok(Some(growth))
    }

    /// Keeps the sources only if they can account for the growth, give or take `slack` creatures a round.
    fn match_sources_to_pace(&mut self, slack: f64) {
        let rates = possible_rates(&self.sources, slack);
        if matches!(self.pace, Pace::Linear(rate) if rates.contains(&rate)) {
            // The products explain it all, so any other part is only a place that they pass.
            self.sources.retain(|source| source.products.is_some());
            self.pace = Pace::Linear(self.sources.iter().filter_map(Source::mean_rate).sum());
        } else if self.sources.iter().all(|source| source.products.is_some()) {
            // Something else grows too, whose period is not known.
            self.sources.clear();
        }
    }

    /// The sources that set the pace: in a breeder those that make more than objects, and else the
    /// guns and puffers. If it has none of that sort, they all do.
    fn main_sources(&self) -> Vec<Source> {
        let is_linear = matches!(self.pace, Pace::Linear(_));
        let mut main = self.sources.clone();
        main.retain(|source| source.products.is_some() == is_linear);
        if main.is_empty() { self.sources.clone() } else { main }
    }

    /// The least rounds after which the main sources are all in the same phase again.
    ///
    /// A part with unknown products may be just the old end of a trail, so its period must not
    /// lengthen that of another.
    pub(crate) fn period(&self) -> Option<u64> {
        let main = self.main_sources();
        let longest = main.iter().map(|source| source.period).max()?;
        let are_all_known = main.iter().all(|source| source.products.is_some());
        common_period(&main).filter(|&common| are_all_known || common == longest)
    }

    /// How far the main sources move in a period, if they all move alike.
    pub(crate) fn shift(&self) -> Option<Cell> {
        let period = self.period()?;
        let mut shifts = self.main_sources().into_iter().map(|source| {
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

fn common_period(sources: &[Source]) -> Option<u64> {
    sources.iter().map(|source| source.period).try_fold(1, least_common_multiple)
}

/// The creatures a round that the known products add, from their smallest phases to their largest.
fn possible_rates(sources: &[Source], slack: f64) -> RangeInclusive<f64> {
    let (mut least, mut most) = (0.0, 0.0);
    for source in sources {
        if let Some(products) = &source.products {
            least += products.range.0 as f64 / source.period as f64;
            most += products.range.1 as f64 / source.period as f64;
        }
    }
    least * (1.0 - TOLERANCE) - slack..=most * (1.0 + TOLERANCE) + slack
}

#[cfg(test)]
mod tests {
    use super::super::source::Products;
    use super::*;

    #[test]
    fn a_period_is_not_given_if_its_source_explains_only_some_of_the_growth() {
        let glider =
            Products { objects: Inventory::default(), mean_population: 5.0, range: (5, 5) };
        let gun = Source { period: 30, shift: Cell::ORIGIN, products: Some(glider) };
        for (creatures, period) in [(5.0, Some(30)), (5.1, None), (4.9, None)] {
            let pace = Pace::Linear(creatures / 30.0);
            let mut growth = Growth { pace, sources: vec![gun.clone()], checked: 1 << 30 };
            growth.match_sources_to_pace(0.0);
            assert_eq!(growth.period(), period, "{creatures}");
        }
    }
}
