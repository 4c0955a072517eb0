//! Estimates of the moves left to a catch.

mod formula;
mod measure;
mod range;

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use anyhow::{Error, Result, anyhow};

use super::ant::Speed;
use super::chase::Chase;
use super::square::Square;
use crate::text::quote;
use formula::Formula;
use measure::{Measure, Quarry};
pub(super) use range::Reach;

/// A heuristic, parsed from its name or from a formula.
///
/// ```
/// use life_and_spider::spider::Heuristic;
/// assert_eq!("h3".parse::<Heuristic>()?.to_string(), "avg");
/// assert!("max(abs(dr), abs(dc)) / (2 + speed)".parse::<Heuristic>().is_ok());
/// # anyhow::Ok(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Heuristic(Kind);

#[derive(Clone, Debug, PartialEq)]
enum Kind {
    Named(Measure),
    Formula(Arc<Formula>),
}

impl Heuristic {
    /// The built-in heuristics that never overestimate.
    pub(super) fn admissible() -> impl Iterator<Item = Heuristic> {
        let measures = Measure::ALL.iter().filter(|measure| measure.is_admissible());
        measures.map(|&measure| Heuristic(Kind::Named(measure)))
    }

    /// Prepares the heuristic for the states of one chase.
    pub fn estimator(&self, chase: &Chase) -> Estimator<'_> {
        let quarries = chase.courses.iter().map(|&course| Quarry::new(course)).collect();
        Estimator { kind: &self.0, quarries, speed: chase.speed }
    }
}

impl Default for Heuristic {
    fn default() -> Heuristic {
        Heuristic(Kind::Named(Measure::Reach))
    }
}

impl fmt::Display for Heuristic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Kind::Named(measure) => measure.fmt(f),
            Kind::Formula(formula) => f.write_str(formula.text()),
        }
    }
}

impl FromStr for Heuristic {
    type Err = Error;

    fn from_str(text: &str) -> Result<Heuristic> {
        Ok(Heuristic(match Measure::find(text.trim()) {
            Some(measure) => Kind::Named(measure),
            None => Kind::Formula(Arc::new(Formula::parse(text)?)),
        }))
    }
}

/// A heuristic applied to one chase.
pub struct Estimator<'a> {
    kind: &'a Kind,
    quarries: Vec<Quarry>,
    speed: Speed,
}

impl Estimator<'_> {
    /// The estimate for a spider on `square` after `turn` turns: 0 at a catch, the least over
    /// several ants, and `None` if the state is hopeless. Fails if a formula gives no number.
    #[inline]
    pub fn estimate(&self, square: Square, turn: u32) -> Result<Option<f64>> {
        let mut least = f64::INFINITY;
        for quarry in &self.quarries {
            let Some(sighting) = quarry.sighting(square, turn) else { continue };
            let estimate = match self.kind {
                _ if sighting.is_catch() => Some(0.0),
                Kind::Named(measure) => measure.of(&sighting),
                Kind::Formula(formula) => {
                    formula.value(&sighting, self.speed).map_err(|cause| {
                        let (text, gap) = (quote(formula.text()), sighting.gap);
                        anyhow!(
                            "the formula {text} {cause} where dr = {}, dc = {}, speed = {} and the \
                         heading is {}; it must give a number in every state",
                            gap.rows,
                            gap.cols,
                            self.speed,
                            sighting.heading()
                        )
                    })?
                }
            };
            if let Some(estimate) = estimate.filter(|&estimate| estimate < least) {
                least = estimate;
            }
        }
        Ok((least < f64::INFINITY).then_some(least))
    }
}
