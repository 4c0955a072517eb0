//! Traps on which A* with an inadmissible heuristic loses a move.

use std::collections::BTreeSet;

use anyhow::Result;

use super::{Candidate, Goal, Terms, has_clear_start};
use crate::spider::heuristic::Heuristic;
use crate::spider::rules::ant::Speed;
use crate::spider::rules::chase::Chase;
use crate::spider::rules::moves::Move;
use crate::spider::search::Search;
use crate::spider::study::audit::{Subject, Ties};
use crate::support::size::Size;

/// Losses are sought on a board of at most this side, since the time grows with its fourth power.
/// On a larger one they are then tried in its top left corner.
const SEARCHED_SIDE: u32 = 16;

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
        let length = |steps: Vec<Move>| steps.len();
        let ours = chase.search(&Search::AStar(heuristic.clone()), u64::MAX)?.path.map(length);
        let is_ours_late = ours > chase.shortest(u64::MAX)?.map(length);
        // What holds for any ties holds for ours, which are far quicker to try.
        if !is_ours_late || ties == Ties::Ours {
            return Ok(is_ours_late);
        }
        let (subject, course) = (self.subject(heuristic, self.size, chase.speed), chase.courses[0]);
        let losses = subject.losses(course, &subject.landings(), ties)?;
        Ok(losses.iter().any(|it| it.spider == chase.spider && it.ant.square == course.start))
    }

    fn find_loss(&self, heuristic: &Heuristic, ties: Ties) -> Result<Option<Chase>> {
        let Size { rows, cols } = self.size;
        let corner = Size { rows: rows.min(SEARCHED_SIDE), cols: cols.min(SEARCHED_SIDE) };
        for speed in self.slowest_first() {
            let subject = self.subject(heuristic, corner, speed);
            let landings = subject.landings();
            let mut courses = subject.courses();
            courses.retain(|course| self.headings.contains(&course.heading));
            for course in courses {
                for loss in subject.losses(course, &landings, ties)? {
                    let chase = self.chase(loss.spider, loss.ant, speed);
                    if has_clear_start(&chase) && self.is_loss(&chase, heuristic, ties)? {
                        return Ok(Some(chase));
                    }
                }
            }
        }
        Ok(None)
    }

    fn subject(&self, heuristic: &Heuristic, size: Size, speed: Speed) -> Subject {
        Subject { heuristic: heuristic.clone(), size, speed, rules: self.rules.clone() }
    }
}
