//! Holds a heuristic against the true cost in every state of a board.

use anyhow::{Result, ensure};

use super::SIDES;
use super::ant::{Ant, Course, Heading, Speed};
use super::chase::Chase;
use super::heuristic::Heuristic;
use super::moves::MoveSet;
use super::square::Square;
use crate::Size;

/// Squares on the largest board: 80x80 has 328 million states.
const MOST_SQUARES: u64 = 6400;
/// Forgives the rounding in formulas such as `manhattan / 3`.
const TOLERANCE: f64 = 1e-9;

/// The verdict on a heuristic, from every spider square, ant square and heading.
///
/// ```
/// use life_and_spider::Size;
/// use life_and_spider::spider::{Audit, Speed};
///
/// let audit = |text: &str| Audit::run(&text.parse()?, Size::square(8), Speed::new(1)?, &mut |_| {});
/// assert!(audit("avg")?.is_admissible());
/// assert!(!audit("manhattan / 3")?.is_admissible());
/// # anyhow::Ok(())
/// ```
#[derive(Clone, Debug)]
pub struct Audit {
    pub(super) heuristic: Heuristic,
    pub(super) size: Size,
    pub(super) speed: Speed,
    pub(super) states: u64,
    pub(super) overestimates: u64,
    pub(super) inconsistencies: u64,
    /// The largest overestimate.
    pub(super) counterexample: Option<Fault>,
    /// The state whose estimate falls furthest in one move. Its bound is 1 more than the next.
    pub(super) steepest: Option<Fault>,
    /// States before a catch that can still be made.
    catchable: u64,
    ratios: f64,
}

/// A state whose estimate is above a bound.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fault {
    pub(super) spider: Square,
    pub(super) ant: Ant,
    pub(super) estimate: f64,
    pub(super) bound: f64,
}

impl Fault {
    /// Tells whether this is a fault at all, and if so keeps the worse of it and `worst`.
    fn contend(self, worst: &mut Option<Fault>) -> bool {
        let excess = |fault: &Fault| fault.estimate - fault.bound;
        let is_fault = self.estimate > self.bound + TOLERANCE;
        if is_fault && worst.is_none_or(|worst| excess(&self) > excess(&worst)) {
            *worst = Some(self);
        }
        is_fault
    }
}

/// What is known of a state. Infinity stands for no catch.
#[derive(Clone, Copy)]
struct Value {
    cost: f64,
    estimate: f64,
}

impl Value {
    const CAUGHT: Value = Value { cost: 0.0, estimate: 0.0 };
    const ESCAPED: Value = Value { cost: f64::INFINITY, estimate: f64::INFINITY };
}

impl Audit {
    /// Checks every state. `progress` is told the share that is done.
    pub fn run(
        heuristic: &Heuristic,
        size: Size,
        speed: Speed,
        progress: &mut dyn FnMut(f64),
    ) -> Result<Audit> {
        size.check(SIDES)?;
        ensure!(
            size.area() <= MOST_SQUARES,
            "{size} is too large to audit; the limit is {MOST_SQUARES} squares, such as 80x80"
        );
        let mut audit = Audit {
            heuristic: heuristic.clone(),
            size,
            speed,
            states: 0,
            overestimates: 0,
            inconsistencies: 0,
            counterexample: None,
            steepest: None,
            catchable: 0,
            ratios: 0.0,
        };
        let total = (Heading::ALL.len() as u64 * size.area().pow(2)) as f64;
        for &heading in Heading::ALL {
            // Each ant square lies on one course, which starts where no ant can have come from.
            let is_start =
                |&square: &Square| !square.plus(heading.offset() * -speed.squares()).is_on(size);
            for square in Square::all(size).filter(is_start) {
                audit.walk_back(heuristic, Course::new(Ant { square, heading }, size, speed))?;
                progress(audit.states as f64 / total);
            }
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

    /// The mean of estimate over true cost, where a catch can still be made.
    pub(super) fn closeness(&self) -> Option<f64> {
        (self.catchable > 0).then(|| self.ratios / self.catchable as f64)
    }

    /// Follows an ant backward from its escape, so that each turn's costs follow from the next's.
    fn walk_back(&mut self, heuristic: &Heuristic, course: Course) -> Result<()> {
        let squares: Vec<Square> = Square::all(self.size).collect();
        let mut next = vec![Value::ESCAPED; squares.len()];
        let mut now = next.clone();
        for square in (0..=course.last_turn).rev().filter_map(|turn| course.at(turn)) {
            let ant = Ant { square, heading: course.heading };
            let chase = Chase::unchecked(self.size, square, &[ant], self.speed);
            let estimator = heuristic.estimator(&chase);
            for (&spider, value) in squares.iter().zip(&mut now) {
                *value = if spider == square {
                    Value::CAUGHT
                } else {
                    let estimate = estimator.estimate(spider, 0)?.unwrap_or(f64::INFINITY);
                    self.judge(spider, ant, estimate, &next)
                };
            }
            self.states += squares.len() as u64;
            std::mem::swap(&mut now, &mut next);
        }
        Ok(())
    }

    fn judge(&mut self, spider: Square, ant: Ant, estimate: f64, next: &[Value]) -> Value {
        let mut best = Value::ESCAPED;
        for step in MoveSet::safe(spider, self.size) {
            let after = next[step.landing(spider).index(self.size)];
            best = Value {
                cost: best.cost.min(after.cost),
                estimate: best.estimate.min(after.estimate),
            };
        }
        let (cost, fault) = (best.cost + 1.0, |bound: f64| Fault { spider, ant, estimate, bound });
        self.overestimates += u64::from(fault(cost).contend(&mut self.counterexample));
        self.inconsistencies += u64::from(fault(best.estimate + 1.0).contend(&mut self.steepest));
        if cost.is_finite() {
            self.catchable += 1;
            self.ratios += estimate / cost;
        }
        Value { cost, estimate }
    }
}
