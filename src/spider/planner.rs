//! When the spiders that no person plays make their plans, and what they do without one.

use std::cell::OnceCell;
use std::collections::HashSet;

use anyhow::Result;

use super::ant::Ant;
use super::chase::Chase;
use super::event::{Event, Sink};
use super::field::{Field, Spider, Visitor};
use super::player::Player;
use super::post::Post;
use super::rivals::{self, Loser};
use super::step::Step;

pub(super) struct Planner {
    max_states: u64,
    post: OnceCell<Post>,
}

impl Planner {
    pub(super) fn new(max_states: u64) -> Planner {
        Planner { max_states, post: OnceCell::new() }
    }

    /// Searches again where an ant has appeared or a target has gone. An ant that cannot be
    /// caught stays so, which is why a failed search is not repeated.
    pub(super) fn plan(
        &mut self,
        field: &mut Field,
        has_newcomer: bool,
        sink: &mut dyn Sink,
    ) -> Result<()> {
        let mut has_searched = false;
        for index in 0..field.spiders.len() {
            let spider = &mut field.spiders[index];
            let is_gone = |target: u64| field.ants.iter().all(|visitor| visitor.number != target);
            if !spider.has_fallen && (has_newcomer || spider.target.is_some_and(is_gone)) {
                spider.given_up.clear();
                self.search(index, field, sink)?;
                has_searched = true;
            }
        }
        if has_searched { self.settle(field, sink) } else { Ok(()) }
    }

    /// Sends each spider that gives way to a rival after another ant, until none does.
    fn settle(&self, field: &mut Field, sink: &mut dyn Sink) -> Result<()> {
        loop {
            let losers = rivals::losers(field);
            if losers.is_empty() {
                return Ok(());
            }
            for Loser { spider, ant, rival, is_tie, lost_ants } in losers {
                sink.event(Event::Yield { spider, ant, rival, is_tie }, field)?;
                field.spiders[spider - 1].given_up.extend(lost_ants);
                self.search(spider - 1, field, sink)?;
            }
        }
    }

    /// Gives a spider a plan to catch one of the ants that it has not given up, if it searches.
    fn search(&self, index: usize, field: &mut Field, sink: &mut dyn Sink) -> Result<()> {
        let Spider { number, square, player: Player::Search(search), given_up, .. } =
            &field.spiders[index]
        else {
            return Ok(());
        };
        let (spider, given_up): (usize, HashSet<&u64>) = (*number, given_up.iter().collect());
        let wanted = field.ants.iter().filter(|visitor| !given_up.contains(&visitor.number));
        let (numbers, ants): (Vec<u64>, Vec<Ant>) =
            wanted.map(|&Visitor { number, ant, .. }| (number, ant)).unzip();
        let chase = Chase::unchecked(field.size, *square, &ants, field.speed, &field.rules);
        let outcome = if sink.wants_expansions() {
            chase.trace(search, self.max_states, &mut |expansion| {
                sink.event(Event::Expand { spider, expansion }, field)
            })?
        } else {
            chase.search(search, self.max_states)?
        };
        let steps = outcome.steps.as_deref().unwrap_or_default();
        let prey =
            chase.landings(steps).last().and_then(|&end| chase.prey(end, steps.len() as u32));
        let target = prey.map(|prey| numbers[prey]);
        field.spiders[index].plan = steps.iter().rev().copied().collect();
        field.spiders[index].target = target;
        if ants.is_empty() {
            return Ok(());
        }
        sink.event(Event::Search { spider, outcome: &outcome, target }, field)
    }

    pub(super) fn next_move(&self, spider: &Spider, field: &Field) -> Step {
        spider.plan.last().copied().unwrap_or_else(|| self.wait(spider, field))
    }

    /// The move of a spider that has nothing to catch.
    pub(super) fn wait(&self, spider: &Spider, field: &Field) -> Step {
        let post = self.post.get_or_init(|| Post::find(field.size, field.speed, &field.rules));
        let (nth, spiders) = rivals::place_in_line(spider, field);
        post.approach(post.square(nth, spiders), spider.square)
    }
}
