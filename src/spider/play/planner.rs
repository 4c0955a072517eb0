//! When the spiders that no person plays make their plans, and what they do without one.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};

use anyhow::Result;

use super::event::{Event, Sink};
use super::field::{Field, NumberedAnt, Spider};
use super::hunter::{Hunt, Hunter, PositionValues};
use super::player::Player;
use super::rivals::{self, Loser};
use super::waiting::WaitingPlace;
use crate::spider::rules::ant::Ant;
use crate::spider::rules::chase::Chase;
use crate::spider::rules::moves::Move;

pub(crate) struct Planner {
    max_states: u64,
    waiting_place: OnceCell<WaitingPlace>,
    positions: OnceCell<PositionValues>,
    /// The route of each hunter, by its number.
    hunts: HashMap<usize, Hunt>,
    /// The sum over every search that has been reported.
    pub(crate) expanded: u64,
}

impl Planner {
    pub(crate) fn new(max_states: u64) -> Planner {
        Planner {
            max_states,
            waiting_place: OnceCell::new(),
            positions: OnceCell::new(),
            hunts: HashMap::new(),
            expanded: 0,
        }
    }

    /// Plans again where an ant has appeared or a plan no longer holds. An ant that cannot be
    /// caught stays so, which is why a failed search is not repeated.
    pub(crate) fn plan(
        &mut self,
        field: &mut Field,
        has_newcomer: bool,
        sink: &mut dyn Sink,
    ) -> Result<()> {
        let mut has_planned = false;
        for index in 0..field.spiders.len() {
            let spider = &field.spiders[index];
            if spider.has_fallen {
                continue;
            }
            if !has_newcomer && self.plan_holds(spider, field) {
                continue;
            }
            if spider.player == Player::Hunter {
                self.hunt(index, field, sink)?;
            } else {
                field.spiders[index].given_up.clear();
                self.search(index, field, sink)?;
            }
            has_planned = true;
        }
        if has_planned { self.settle_conflicts(field, sink) } else { Ok(()) }
    }

    fn plan_holds(&self, spider: &Spider, field: &Field) -> bool {
        let is_on_board = |ant: u64| field.ants.iter().any(|numbered| numbered.number == ant);
        spider.target.is_none_or(is_on_board)
            && self.hunts.get(&spider.number).is_none_or(|hunt| hunt.holds(spider, field))
    }

    /// Gives a hunter a new route.
    fn hunt(&mut self, index: usize, field: &mut Field, sink: &mut dyn Sink) -> Result<()> {
        let spider = index + 1;
        let is_traced = sink.wants_expansions() && !field.ants.is_empty();
        let mut observer = |expansion| sink.event(Event::Expand { spider, expansion }, field);
        let hunter = Hunter {
            spider: &field.spiders[index],
            field,
            positions: self
                .positions
                .get_or_init(|| PositionValues::new(field, self.waiting_place(field))),
            max_states: self.max_states,
            observer: is_traced.then_some(&mut observer),
        };
        let hunt = hunter.plan()?;
        let target = hunt.catches.first().map(|catch| catch.ant);
        field.spiders[index].adopt(&hunt.outcome, target);
        field.spiders[index].given_up.clone_from(&hunt.given_up);
        if !field.ants.is_empty() {
            self.expanded += hunt.outcome.expanded;
            let route = Some(&hunt.catches[..]);
            sink.event(Event::Search { spider, outcome: &hunt.outcome, target, route }, field)?;
        }
        self.hunts.insert(spider, hunt);
        Ok(())
    }

    /// Sends each spider that gives way to a rival after another ant, until none does.
    fn settle_conflicts(&mut self, field: &mut Field, sink: &mut dyn Sink) -> Result<()> {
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
    fn search(&mut self, index: usize, field: &mut Field, sink: &mut dyn Sink) -> Result<()> {
        let Spider { number, square, player: Player::Search(search), given_up, .. } =
            &field.spiders[index]
        else {
            return Ok(());
        };
        let spider = *number;
        let given_up: HashSet<&u64> = given_up.iter().collect();
        let wanted = field.ants.iter().filter(|numbered| !given_up.contains(&numbered.number));
        let (numbers, ants): (Vec<u64>, Vec<Ant>) =
            wanted.map(|&NumberedAnt { number, ant, .. }| (number, ant)).unzip();
        let chase = Chase::unchecked(field.size, *square, &ants, field.speed, &field.rules);
        let outcome = if sink.wants_expansions() {
            chase.trace(search, self.max_states, &mut |expansion| {
                sink.event(Event::Expand { spider, expansion }, field)
            })?
        } else {
            chase.search(search, self.max_states)?
        };
        let steps = outcome.path.as_deref().unwrap_or_default();
        let prey =
            chase.landings(steps).last().and_then(|&end| chase.prey(end, steps.len() as u32));
        let target = prey.map(|prey| numbers[prey]);
        field.spiders[index].adopt(&outcome, target);
        if ants.is_empty() {
            return Ok(());
        }
        self.expanded += outcome.expanded;
        sink.event(Event::Search { spider, outcome: &outcome, target, route: None }, field)
    }

    /// The next move of a spider's plan. Without one, a hunter follows its idle moves, and then
    /// any spider waits.
    pub(crate) fn next_move(&mut self, spider: &Spider, field: &Field) -> Move {
        let planned = spider.plan.last().copied();
        let planned = planned.or_else(|| self.hunts.get_mut(&spider.number)?.idle_moves.pop());
        planned.unwrap_or_else(|| self.wait(spider, field))
    }

    /// The move of a spider that has nothing to catch.
    pub(crate) fn wait(&self, spider: &Spider, field: &Field) -> Move {
        let place = self.waiting_place(field);
        let (index, spiders) = rivals::place_in_line(spider, field);
        place.approach(place.square(index, spiders), spider.square)
    }

    fn waiting_place(&self, field: &Field) -> &WaitingPlace {
        self.waiting_place.get_or_init(|| WaitingPlace::find(field.size, field.speed, &field.rules))
    }
}
