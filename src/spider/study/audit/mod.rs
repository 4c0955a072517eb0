//! Holds a heuristic against the true cost in every state of a board.

mod loss;
mod states;

use anyhow::Result;
pub(crate) use loss::{Detour, Ties};
pub(crate) use states::{Situation, Subject};
use states::{StateValue, Successors};

use crate::spider::SIDES;
use crate::spider::heuristic::Heuristic;
use crate::spider::rules::Rules;
use crate::spider::rules::ant::{Heading, Speed};
use crate::support::error::ensure;
use crate::support::size::Size;

/// This bounds the time of an audit: 80x80 has 328 million states.
const MOST_SQUARES: u64 = 6400;
/// This forgives the rounding in formulas such as `manhattan / 3`.
pub(crate) const TOLERANCE: f64 = 1e-9;

/// How a heuristic fares, from every spider square, ant square and heading.
///
/// ```
/// use life_and_spider::Size;
/// use life_and_spider::spider::{Audit, Rules, Speed};
///
/// let (size, speed, rules) = (Size::square(8), Speed::new(1)?, Rules::default());
/// let audit = |text: &str| Audit::run(&text.parse()?, size, speed, &rules, &mut |_| {});
/// assert!(audit("avg")?.is_admissible());
/// assert!(!audit("manhattan / 3")?.is_admissible());
/// # anyhow::Ok(())
/// ```
#[derive(Clone, Debug)]
pub struct Audit {
    pub(crate) subject: Subject,
    pub(crate) states: u64,
    pub(crate) overestimates: u64,
    pub(crate) inconsistencies: u64,
    /// The largest overestimate.
    pub(crate) counterexample: Option<Violation>,
    /// The state whose estimate falls furthest in one move. Its bound is 1 more than the next.
    pub(crate) steepest: Option<Violation>,
    /// A chase in which A* with the heuristic loses a move, if there is any.
    pub(crate) loss: Option<Detour>,
    /// The number of states from which a catch can still be made.
    catchable: u64,
    /// The sum of estimate over true cost in those states.
    ratios: f64,
}

/// A state whose estimate is above a bound.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Violation {
    pub(crate) state: Situation,
    pub(crate) bound: f64,
}

impl Violation {
    /// Tells whether this is a violation at all, and if so keeps the worse of it and `worst`.
    fn record(self, worst: &mut Option<Violation>) -> bool {
        let excess = |violation: &Violation| violation.state.estimate - violation.bound;
        let is_violated = self.state.estimate > self.bound + TOLERANCE;
        if is_violated && worst.is_none_or(|worst| excess(&self) > excess(&worst)) {
            *worst = Some(self);
        }
        is_violated
    }
}

/// What is known of a state. Infinity stands for no catch.
#[derive(Clone, Copy)]
struct Costs {
    cost: f64,
    estimate: f64,
}

impl StateValue for Costs {
    const CAUGHT: Costs = Costs { cost: 0.0, estimate: 0.0 };
    const ESCAPED: Costs = Costs { cost: f64::INFINITY, estimate: f64::INFINITY };
}

impl Audit {
    /// Checks every state. `progress` is told the share that is done.
    pub fn run(
        heuristic: &Heuristic,
        size: Size,
        speed: Speed,
        rules: &Rules,
        progress: &mut dyn FnMut(f64),
    ) -> Result<Audit> {
        size.check(SIDES)?;
        ensure!(
            size.area() <= MOST_SQUARES,
            Limit,
            "{size} is too large to audit; the limit is {MOST_SQUARES} squares, such as 80x80"
        );
        let subject = Subject { heuristic: heuristic.clone(), size, speed, rules: rules.clone() };
        let mut audit = Audit {
            subject: subject.clone(),
            states: Heading::ALL.len() as u64 * size.area().pow(2),
            overestimates: 0,
            inconsistencies: 0,
            counterexample: None,
            steepest: None,
            loss: None,
            catchable: 0,
            ratios: 0.0,
        };
        let courses = subject.courses();
        let landings = subject.landings();
        for (index, &course) in courses.iter().enumerate() {
            subject.walk_back(course, &landings, |state, successors| {
                Ok(audit.judge(state, successors))
            })?;
            progress((index + 1) as f64 / courses.len() as f64);
        }
        // Without an overestimate A* cannot lose. If it loses at the largest, that is the one to show.
        if let Some(worst) = audit.counterexample {
            audit.loss = match subject.loss_from(worst.state, worst.bound)? {
                Some(loss) => Some(loss),
                None => subject.find_loss(progress)?,
            };
        }
        Ok(audit)
    }

    /// Whether no estimate is above the true cost.
    pub fn is_admissible(&self) -> bool {
        self.overestimates == 0
    }

    /// Whether no estimate falls by more than 1 in a move.
    pub fn is_consistent(&self) -> bool {
        self.inconsistencies == 0
    }

    /// Whether A* with the heuristic returns a longer catch than it should from any state.
    pub fn misleads(&self) -> bool {
        self.loss.is_some()
    }

    /// The mean of estimate over true cost, where a catch can still be made.
    pub(crate) fn closeness(&self) -> Option<f64> {
        (self.catchable > 0).then(|| self.ratios / self.catchable as f64)
    }

    /// Works out a state's true cost, and records any violation of its estimate.
    fn judge(&mut self, state: Situation, successors: Successors<'_, Costs>) -> Costs {
        let mut best = Costs::ESCAPED;
        for next in successors.iter() {
            best.cost = best.cost.min(next.cost);
            best.estimate = best.estimate.min(next.estimate);
        }
        let cost = best.cost + 1.0;
        let violation = |bound: f64| Violation { state, bound };
        self.overestimates += u64::from(violation(cost).record(&mut self.counterexample));
        self.inconsistencies +=
            u64::from(violation(best.estimate + 1.0).record(&mut self.steepest));
        if cost.is_finite() {
            self.catchable += 1;
            self.ratios += state.estimate / cost;
        }
        Costs { cost, estimate: state.estimate }
    }
}
