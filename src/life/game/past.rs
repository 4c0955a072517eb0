//! Answers questions about earlier rounds by playing them again.

use std::rc::Rc;

use anyhow::Result;

use super::history::History;
use super::statistics::Cycle;
use crate::life::cells::Store;
use crate::life::engine::Runner;

/// The game since its start or its last edit.
pub(super) struct Past {
    round: u64,
    cells: Rc<Store>,
    /// Kept while rounds are counted, until a repeat is found.
    history: Option<History>,
}

impl Past {
    pub(super) fn new(round: u64, runner: &mut Runner, is_counting: bool) -> Result<Past> {
        let cells = runner.snapshot()?;
        let history =
            if is_counting { Some(History::new(round, runner.fingerprint()?)) } else { None };
        Ok(Past { round, cells, history })
    }

    fn replay(&self, round: u64, like: &Runner) -> Result<Runner> {
        let mut runner = like.restarted(Rc::clone(&self.cells));
        runner.skip(round - self.round, &mut |_| Ok(()))?;
        Ok(runner)
    }

    /// Remembers a round. If it repeats an earlier one, returns the cycle and a runner that stands
    /// at this round. A fingerprint is only a lead: the cells themselves are compared.
    pub(super) fn find_cycle(
        &mut self,
        round: u64,
        fingerprint: u64,
        like: &Runner,
    ) -> Result<Option<(Cycle, Runner)>> {
        let suspects =
            self.history.as_mut().map_or(Vec::new(), |history| history.add(round, fingerprint));
        for earlier in suspects {
            let mut runner = self.replay(earlier, like)?;
            let (before, mut population) = (runner.snapshot()?, runner.cells().population()?);
            let mut cycle =
                Cycle { period: round - earlier, births: 0, range: (population, population) };
            let mut left = cycle.period;
            while left > 0 {
                for tally in runner.count(left)? {
                    cycle.births = cycle.births.saturating_add(tally.births(population));
                    population = tally.population;
                    cycle.range = (cycle.range.0.min(population), cycle.range.1.max(population));
                    left -= 1;
                }
            }
            if before.equals(&*runner.snapshot()?)? {
                self.history = None;
                return Ok(Some((cycle, runner)));
            }
        }
        Ok(None)
    }

    /// The first empty round, given one that has creatures and a later one that has none.
    pub(super) fn find_extinction(
        &self,
        mut alive: u64,
        mut empty: u64,
        like: &Runner,
    ) -> Result<u64> {
        if empty - alive == 1 {
            return Ok(empty);
        }
        let (mut cells, mut leap) = (self.replay(alive, like)?.snapshot()?, 1_u64);
        while empty - alive > 1 {
            let rounds = leap.min((empty - alive) / 2);
            let mut runner = like.restarted(Rc::clone(&cells));
            runner.skip(rounds, &mut |_| Ok(()))?;
            if runner.cells().population()? == 0 {
                empty = alive + rounds;
            } else {
                (alive, cells, leap) = (alive + rounds, runner.snapshot()?, leap.saturating_mul(2));
            }
        }
        Ok(empty)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Lines;
    use crate::life::{Reader, Tuning};

    #[test]
    fn a_fingerprint_that_matches_by_chance_is_no_repeat() -> Result<()> {
        let world = Reader::default().read(&mut Lines::new(&b"...\n***\n...\n"[..]))?.world;
        let mut runner =
            Runner::new(Rc::new(world.cells), world.surface, world.rule, Tuning::default(), true)?;
        let (mut past, fingerprint) = (Past::new(0, &mut runner, true)?, runner.fingerprint()?);
        assert!(past.find_cycle(1, fingerprint, &runner)?.is_none());
        assert_eq!(
            past.find_cycle(2, fingerprint, &runner)?.map(|(cycle, _)| cycle.period),
            Some(2)
        );
        Ok(())
    }
}
