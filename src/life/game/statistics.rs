//! Totals, the peak and the streak of falls.

use anyhow::Result;

use super::event::Turnover;
use super::trend::Trend;
use crate::life::engine::Tally;
use crate::life::game::simulation::Cycle;
use crate::support::error::error;

pub(super) struct Statistics {
    first_round: u64,
    pub(super) last: Option<Turnover>,
    pub(super) totals: Turnover,
    pub(super) peak: u128,
    pub(super) peak_round: u64,
    /// Rounds in a row in which the population fell.
    pub(super) falls: u64,
    pub(super) trend: Trend,
}

impl Statistics {
    pub(super) fn new(round: u64, population: u128) -> Statistics {
        let mut statistics = Statistics {
            first_round: round,
            last: None,
            totals: Turnover::default(),
            peak: population,
            peak_round: round,
            falls: 0,
            trend: Trend::new(),
        };
        statistics.note_population(round, population);
        statistics
    }

    pub(super) fn note_population(&mut self, round: u64, population: u128) {
        if population > self.peak {
            self.peak = population;
            self.peak_round = round;
        }
        let played = round - self.first_round;
        self.trend.note(played..=played, (population, population));
    }

    pub(super) fn note_round(&mut self, round: u64, before: u128, tally: Tally) -> Result<()> {
        let births = tally.births(before);
        let turnover = Turnover { births, deaths: tally.changes - births };
        self.last = Some(turnover);
        self.falls = if tally.population < before { self.falls + 1 } else { 0 };
        self.note_population(round, tally.population);
        self.add(turnover, 1)
    }

    /// Counts whole cycles that start after `round` without playing them.
    pub(super) fn note_cycles(&mut self, round: u64, cycle: Cycle, times: u64) -> Result<()> {
        let played = round - self.first_round;
        self.trend.note(played + 1..=played + times * cycle.period, cycle.range);
        self.add(Turnover { births: cycle.births, deaths: cycle.births }, times)
    }

    fn add(&mut self, turnover: Turnover, times: u64) -> Result<()> {
        let sum = |total: u128, each: u128| {
            let sum = each.checked_mul(times.into()).and_then(|more| total.checked_add(more));
            sum.ok_or_else(|| {
                error!(
                    Limit,
                    "the births or deaths add up to more than the limit of 2^128; use --no-stats"
                )
            })
        };
        self.totals = Turnover {
            births: sum(self.totals.births, turnover.births)?,
            deaths: sum(self.totals.deaths, turnover.deaths)?,
        };
        Ok(())
    }
}
