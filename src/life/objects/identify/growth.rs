//! Recognises guns, puffers and breeders by the steady law that their population follows.
//!
//! A law that has held so far may still break, as when a gun is aimed at something far away. So it
//! counts only if it also gives the exact population of a round that HashLife leaps to.

use std::collections::HashMap;

use anyhow::Result;

use crate::life::engine::{EngineKind, Tuning};
use crate::life::game::simulation::{Pulse, Simulation};
use crate::life::objects::{Catalogue, Shape};
use crate::life::rules::geometry::Cell;
use crate::support::error::ensure;

/// The leap is at least this long, and at least a thousand times the pattern's width.
const SHORTEST_LEAP: u64 = 1 << 30;
/// A longer one could take the pattern past the limit of the plane.
const LONGEST_LEAP: u64 = 1 << 56;
/// A creature's surroundings reach this far.
const RADIUS: i64 = 3;
/// Most wrong lags fail within the last this many rounds of a run, so those are tried first.
const QUICK_CHECK_ROUNDS: usize = 64;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Growth {
    /// The rounds after which the gun or the puffer is in the same phase again.
    pub(crate) period: u64,
    /// So many more creatures in so many rounds. `None` if it grows with the square of the time.
    pub(crate) rate: Option<(u64, u64)>,
    /// The far round in which the law was seen to hold.
    pub(crate) checked: u64,
}

impl Growth {
    /// `populations` has one for each round from 0 to that of `creatures`.
    pub(super) fn find(
        creatures: &Shape,
        populations: &[u32],
        catalogue: &Catalogue,
        pulse: Pulse<'_>,
    ) -> Result<Option<Growth>> {
        let age = populations.len() - 1;
        // Guns and puffers grow with the time, and breeders with its square.
        let law = [1, 2]
            .into_iter()
            .find_map(|degree| Some((degree, steady_period(populations, degree)?)));
        let Some((degree, lag)) =
            law.filter(|&(degree, lag)| difference(populations, age, lag, degree) > 0)
        else {
            return Ok(None);
        };
        let bounds = creatures.bounding_box();
        let leap = bounds.rows().max(bounds.cols()).saturating_mul(1000).max(SHORTEST_LEAP);
        if leap > LONGEST_LEAP {
            return Ok(None);
        }
        let leap = leap.next_power_of_two();
        let simulation = |engine: EngineKind| {
            creatures.simulation(catalogue.rule, Tuning { engine, ..catalogue.tuning })
        };
        // The older the pattern, the more work a leap is worth.
        let most_reports = 100 + age / 64;
        let far = population_after(simulation(EngineKind::HashLife)?, leap, most_reports, pulse)?;
        let checked = age as u64 + leap;
        if far.is_none() || far != predict(populations, lag, degree, checked) {
            return Ok(None);
        }
        let period = period_of_parts(simulation(EngineKind::Auto)?, populations, lag)?;
        let rate = (degree == 1).then(|| (difference(populations, age, lag, 1) as u64, lag as u64));
        Ok(Some(Growth { period, rate, checked }))
    }
}

/// The least lag at which, all through the later half of a run, the populations that lie so far
/// apart follow a polynomial of this degree. With degree 0 that is the population's period.
pub(super) fn steady_period(populations: &[u32], degree: usize) -> Option<usize> {
    let half = later_half(populations);
    let mut last_break = 0;
    // The law must be seen to hold for two periods more than it takes to work it out.
    (1..=half.len() / (degree + 3)).find(|&lag| {
        let breaks = |round: usize| difference(half, round, lag, degree + 1) != 0;
        let first = (degree + 1) * lag;
        let end = half.len();
        if (first..end).rev().take(QUICK_CHECK_ROUNDS).any(breaks) {
            return false;
        }
        // One odd round breaks many lags, so the search starts where the last one broke.
        let from = last_break.max(first);
        let broken = (from..end).chain(first..from).find(|&round| breaks(round));
        last_break = broken.unwrap_or(last_break);
        broken.is_none()
    })
}

/// The earlier half of a run may still show how it began.
fn later_half(populations: &[u32]) -> &[u32] {
    &populations[populations.len() / 2..]
}

/// Order 0 is the population of a round, order 1 its rise over `lag` rounds, order 2 the rise of that.
fn difference(populations: &[u32], round: usize, lag: usize, order: usize) -> i64 {
    match order {
        0 => populations[round].into(),
        _ => {
            difference(populations, round, lag, order - 1)
                - difference(populations, round - lag, lag, order - 1)
        }
    }
}

/// The population of a later round, by Newton's formula for a polynomial from its differences.
fn predict(populations: &[u32], lag: usize, degree: usize, round: u64) -> Option<i128> {
    let steps = (round - (populations.len() as u64 - 1)).div_ceil(lag as u64);
    let known = (round - steps * lag as u64) as usize;
    let steps = i128::from(steps);
    let weights = [1, steps, steps * (steps + 1) / 2];
    (0..=degree).try_fold(0_i128, |sum, order| {
        sum.checked_add(
            weights[order].checked_mul(difference(populations, known, lag, order).into())?,
        )
    })
}

/// `None` if HashLife runs out of memory, or reports its progress `reports_left` times before it is done.
fn population_after(
    mut run: Simulation,
    leap: u64,
    mut reports_left: usize,
    pulse: Pulse<'_>,
) -> Result<Option<i128>> {
    let mut last_report: Result<()> = Ok(());
    let leapt = run.step_with_pulse(leap, &mut |done| {
        last_report = pulse(done);
        reports_left -= 1;
        ensure!(last_report.is_ok() && reports_left > 0, Other, "the leap is given up");
        Ok(())
    });
    last_report?;
    if leapt.is_ok() { Ok(run.population()?.try_into().ok()) } else { Ok(None) }
}

/// The population's period may be half that of a puffer that comes back mirrored, or twice that
/// of a gun. The true one is the first after which every part is there again, the same way round.
fn period_of_parts(mut run: Simulation, populations: &[u32], lag: usize) -> Result<u64> {
    let half = later_half(populations);
    let before = surroundings(&Shape::of(run.cells())?);
    // The parts are compared in one round only, in which a slow rake may happen to be at rest.
    // But if none is lost over a period, the population never falls over one, from any round.
    let never_falls = |period: usize| half.windows(period + 1).all(|span| span[0] <= span[period]);
    let divisors = (1..=4 * lag).filter(|&period| (4 * lag).is_multiple_of(period));
    for period in divisors.filter(|&period| never_falls(period)) {
        run.step(period as u64 - run.round())?;
        let after = surroundings(&Shape::of(run.cells())?);
        if before.iter().all(|(view, count)| after.get(view) >= Some(count)) {
            return Ok(period as u64);
        }
    }
    Ok(lag as u64)
}

/// How many creatures have each kind of surroundings, which is written as a bit for each cell.
fn surroundings(creatures: &Shape) -> HashMap<u64, u64> {
    let mut counts: HashMap<u64, u64> = HashMap::new();
    let mut sweep = creatures.sweep(RADIUS);
    for &middle in creatures.cells() {
        let bit = |other: Cell| {
            // The surroundings are 7 cells a side, so each of their rows fits in a byte.
            let row = other.row - middle.row + RADIUS;
            let col = other.col - middle.col + RADIUS;
            1 << (8 * row + col)
        };
        let view: u64 = sweep.around(middle).map(|other| bit(creatures.cells()[other])).sum();
        *counts.entry(view).or_default() += 1;
    }
    counts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_odd_round_anywhere_in_the_later_half_breaks_a_law() {
        for degree in 0..=2 {
            let law = |round: u32| round.pow(degree as u32) + round % 6;
            let steady: Vec<u32> = (0..600).map(law).collect();
            assert_eq!(steady_period(&steady, degree), Some(6));
            for odd in 0..600 {
                let mut populations = steady.clone();
                populations[odd] += 1;
                let expected = (odd < 300).then_some(6);
                assert_eq!(steady_period(&populations, degree), expected, "{degree} {odd}");
            }
        }
    }
}
