//! Totals, the peak, the streak of falls and the trend of the population.

use std::ops::RangeInclusive;

use anyhow::Result;

use super::event::Turnover;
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

/// The most columns that a chart has.
pub(crate) const COLUMNS: u64 = 60;

/// The least and greatest population in each stretch of rounds, in a fixed amount of memory.
#[derive(Clone, Debug)]
pub(crate) struct Trend {
    /// A column covers `2^log2_rounds` rounds, counted from the start of the game.
    log2_rounds: u32,
    pub(crate) columns: Vec<(u128, u128)>,
}

impl Trend {
    pub(super) fn new() -> Trend {
        Trend { log2_rounds: 0, columns: Vec::new() }
    }

    /// Notes that the population ranged from `low` to `high` in these rounds, which leave no gap.
    #[inline]
    pub(super) fn note(&mut self, played: RangeInclusive<u64>, (low, high): (u128, u128)) {
        let widen = |a: (u128, u128), b: (u128, u128)| (a.0.min(b.0), a.1.max(b.1));
        // When the columns run out, each two become one.
        while played.end() >> self.log2_rounds >= COLUMNS {
            self.columns =
                self.columns.chunks(2).map(|pair| widen(pair[0], pair[pair.len() - 1])).collect();
            self.log2_rounds += 1;
        }
        for column in played.start() >> self.log2_rounds..=played.end() >> self.log2_rounds {
            match self.columns.get_mut(column as usize) {
                Some(range) => *range = widen(*range, (low, high)),
                None => self.columns.push((low, high)),
            }
        }
    }
}
