//! Traps on which A* with an inadmissible heuristic loses a move.

use std::collections::BTreeSet;

use anyhow::Result;

use super::{Candidate, Goal, Terms, has_clear_start};
use crate::spider::heuristic::Heuristic;
use crate::spider::rules::ant::Speed;
use crate::spider::rules::chase::Chase;
use crate::spider::study::audit::{Subject, Ties};

/// A heuristic is tried in at most so many states at each speed, which is all of a 16x16 board's.
const MOST_STATES: u64 = 1 << 20;

impl Terms {
    /// Gives `goal` to each chosen chase on which the heuristic misleads A*, or else adds one. A very
    /// mild one does so only in a tie, and then ties are taken to be broken as ours are.
    pub(super) fn mislead(
        &self,
        heuristic: &Heuristic,
        goal: Goal,
        chosen: &mut Vec<Candidate>,
    ) -> Result<()> {
        for ties in [Ties::Any, Ties::Ours] {
            for (goals, chase) in chosen.iter_mut() {
                if self.is_loss(chase, heuristic, ties)? {
                    goals.insert(goal);
                }
            }
            if chosen.iter().any(|(goals, _)| goals.contains(&goal)) {
                break;
            }
            if let Some(chase) = self.find_loss(heuristic, ties)? {
                chosen.push((BTreeSet::from([goal]), chase));
                break;
            }
        }
        Ok(())
    }

    fn is_loss(&self, chase: &Chase, heuristic: &Heuristic, ties: Ties) -> Result<bool> {
        let (subject, course) = (self.subject(heuristic, chase.speed), chase.courses[0]);
        let losses = subject.losses(course, &subject.landings(), ties)?;
        Ok(losses.iter().any(|it| it.spider == chase.spider && it.ant.square == course.start))
    }

    fn find_loss(&self, heuristic: &Heuristic, ties: Ties) -> Result<Option<Chase>> {
        for speed in self.slowest_first() {
            let subject = self.subject(heuristic, speed);
            let landings = subject.landings();
            let mut states: u64 = 0;
            for course in subject.courses() {
                if !self.headings.contains(&course.heading) || states > MOST_STATES {
                    continue;
                }
                let losses = subject.losses(course, &landings, ties)?;
                let mut chases = losses.iter().map(|it| self.chase(it.spider, it.ant, speed));
                if let Some(chase) = chases.find(has_clear_start) {
                    return Ok(Some(chase));
                }
                states += u64::from(course.last_turn + 1) * self.size.area();
            }
        }
        Ok(None)
    }

    fn subject(&self, heuristic: &Heuristic, speed: Speed) -> Subject {
        Subject { heuristic: heuristic.clone(), size: self.size, speed, rules: self.rules.clone() }
    }
}
