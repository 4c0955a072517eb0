//! Looks for a chase in which A* really returns a longer catch than it should.
//!
//! An overestimate need not mislead A*, and running it from every state would take hours. But A*
//! never follows a path past a higher `f` than some other path to a catch has anywhere. So it can
//! lose a move only where a longer path's highest `f` is no higher than every shortest path's, and
//! only there is it run.

use anyhow::Result;

use super::TOLERANCE;
use super::states::{Landings, Situation, StateValue, Subject, Successors};
use crate::spider::rules::ant::Course;
use crate::spider::search::Search;

/// A chase that A* finishes too late.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Detour {
    pub(crate) start: Situation,
    pub(crate) length: usize,
    pub(crate) cost: usize,
}

/// How A* chooses among states with the same `f`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ties {
    Any,
    Ours,
}

/// What lies between a state and a catch. Infinity stands for no such path.
#[derive(Clone, Copy)]
struct Peaks {
    cost: f64,
    /// Among the shortest paths, the least of their highest `f`, with `g` counted from here.
    shortest: f64,
    /// The same among the longer paths.
    longer: f64,
}

impl StateValue for Peaks {
    const CAUGHT: Peaks = Peaks { cost: 0.0, shortest: 0.0, longer: f64::INFINITY };
    const ESCAPED: Peaks =
        Peaks { cost: f64::INFINITY, shortest: f64::INFINITY, longer: f64::INFINITY };
}

impl Peaks {
    /// Combines the values after each move. The state's own `f` is not counted yet.
    fn from_successors(successors: Successors<'_, Peaks>) -> Peaks {
        let least = successors.iter().map(|next| next.cost).fold(f64::INFINITY, f64::min);
        let mut peaks = Peaks { cost: 1.0 + least, ..Peaks::ESCAPED };
        for next in successors.iter() {
            peaks.longer = peaks.longer.min(1.0 + next.longer);
            if next.cost == least {
                peaks.shortest = peaks.shortest.min(1.0 + next.shortest);
            } else {
                peaks.longer = peaks.longer.min(1.0 + next.shortest);
            }
        }
        peaks
    }

    /// Counts the state's own `f`.
    fn with(self, estimate: f64) -> Peaks {
        Peaks { shortest: self.shortest.max(estimate), longer: self.longer.max(estimate), ..self }
    }

    fn may_mislead(&self) -> bool {
        self.longer.is_finite() && self.longer <= self.shortest + TOLERANCE
    }
}

impl Subject {
    /// Runs A* from a state whose true cost is known.
    pub(super) fn loss_from(&self, start: Situation, cost: f64) -> Result<Option<Detour>> {
        let search = Search::AStar(self.heuristic.clone());
        let steps = self.chase(start.spider, start.ant).search(&search, u64::MAX)?.path;
        let cost = cost as usize;
        let length = steps.map(|steps| steps.len()).filter(|&length| length > cost);
        Ok(length.map(|length| Detour { start, length, cost }))
    }

    /// The states on one course of the ant from which A* loses a move.
    pub(crate) fn losses(
        &self,
        course: Course,
        landings: &Landings,
        ties: Ties,
    ) -> Result<Vec<Situation>> {
        let mut losses: Vec<Situation> = Vec::new();
        self.walk_back(course, landings, |state, successors| {
            let peaks = Peaks::from_successors(successors);
            let is_loss = match ties {
                Ties::Any => peaks.longer + TOLERANCE < peaks.shortest,
                Ties::Ours => peaks.may_mislead() && self.loss_from(state, peaks.cost)?.is_some(),
            };
            if is_loss {
                losses.push(state);
            }
            Ok(peaks.with(state.estimate))
        })?;
        Ok(losses)
    }

    /// The first loss among all states. `progress` is told the share that is done.
    pub(super) fn find_loss(&self, progress: &mut dyn FnMut(f64)) -> Result<Option<Detour>> {
        let courses = self.courses();
        let landings = self.landings();
        let mut loss = None;
        for (index, &course) in courses.iter().enumerate() {
            self.walk_back(course, &landings, |state, successors| {
                let peaks = Peaks::from_successors(successors);
                if loss.is_none() && peaks.may_mislead() {
                    loss = self.loss_from(state, peaks.cost)?;
                }
                Ok(peaks.with(state.estimate))
            })?;
            if loss.is_some() {
                break;
            }
            progress((index + 1) as f64 / courses.len() as f64);
        }
        Ok(loss)
    }
}
