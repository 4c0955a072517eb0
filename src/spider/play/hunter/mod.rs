//! The player that plans to eat the most ants, and not the next one soonest.
//!
//! It is given a [`Field`] and nothing else, so it cannot know the ants to come.

mod outlook;
mod position;
mod worth;

use anyhow::Result;

use super::event::Catch;
use super::field::{Field, Spider};
use super::routes::{Area, Layer, Routes};
use crate::spider::rules::chase::Chase;
use crate::spider::rules::square::Square;
use crate::spider::rules::step::Step;
use crate::spider::search::{Expansion, Outcome, Search, check_states};
use outlook::{Claim, Quarry};
pub(crate) use position::PositionValues;
use worth::Worth;

/// The hunter looks at most this many turns ahead.
const MOST_TURNS: u32 = 64;
/// While ants keep coming, later turns than this gain nothing that can be measured.
const MOST_TURNS_IN_A_STREAM: u32 = 20;
/// The turns that it looks ahead, times the squares that it could reach, are at most this.
const MOST_STATES: usize = 400_000;
/// More routes for each square gain nothing that can be measured.
const ROUTES_A_SQUARE: usize = 3;

pub(crate) type Observer<'a> = &'a mut dyn FnMut(Expansion) -> Result<()>;

/// The route that a hunter has chosen.
#[derive(Default)]
pub(crate) struct Hunt {
    /// Its path leads to the first catch.
    pub(crate) outcome: Outcome,
    pub(crate) catches: Vec<Catch>,
    /// The moves toward good squares, last first, if the route has no catch.
    pub(crate) stroll: Vec<Step>,
    /// The numbers of the ants that it may be able to catch, if it goes after none.
    pub(crate) given_up: Vec<u64>,
    /// What the route expects of the rivals.
    forecast: Vec<(u64, u64)>,
}

impl Hunt {
    /// Whether the rivals are still expected to eat the same ants in the same turns.
    pub(crate) fn holds(&self, hunter: &Spider, field: &Field) -> bool {
        let to_come = self.forecast.iter().filter(|&&(_, turn)| turn > field.turn);
        let quarries =
            if field.has_rivals() { outlook::quarries(hunter, field) } else { Vec::new() };
        to_come.eq(&forecast(&quarries, field))
    }
}

/// The numbers of the claimed ants in order, each with the turn of the game in which it is eaten.
fn forecast(quarries: &[Quarry], field: &Field) -> Vec<(u64, u64)> {
    let claimed = |quarry: &Quarry| {
        quarry.claim.map(|Claim { turn, .. }| (quarry.number, field.turn + u64::from(turn)))
    };
    let mut forecast: Vec<(u64, u64)> = quarries.iter().filter_map(claimed).collect();
    forecast.sort_unstable();
    forecast
}

/// One hunter's search for a route.
pub(crate) struct Hunter<'a> {
    pub(crate) spider: &'a Spider,
    pub(crate) field: &'a Field,
    pub(crate) positions: &'a PositionValues,
    pub(crate) max_states: u64,
    pub(crate) observer: Option<Observer<'a>>,
}

impl Hunter<'_> {
    pub(crate) fn plan(mut self) -> Result<Hunt> {
        let quarries = outlook::quarries(self.spider, self.field);
        let worth = Worth { field: self.field, positions: self.positions, quarries: &quarries };
        let mut hunt = Hunt { forecast: forecast(&quarries, self.field), ..Hunt::default() };
        let horizon = self.horizon(worth.last_turn());
        let is_near = |quarry: &Quarry| quarry.earliest.is_some_and(|turn| turn <= horizon);
        if horizon == worth.last_turn() || quarries.iter().any(is_near) {
            let squares = self.best_route(&worth, horizon, &mut hunt.outcome)?;
            self.follow(&squares, &worth, &mut hunt);
        }
        if hunt.catches.is_empty() && horizon < worth.last_turn() {
            self.chase_far_ant(&quarries, &mut hunt)?;
        }
        if hunt.catches.is_empty() {
            let in_reach = quarries.iter().filter(|quarry| quarry.earliest.is_some());
            hunt.given_up = in_reach.map(|quarry| quarry.number).collect();
        }
        Ok(hunt)
    }

    fn area(&self, turns: u32) -> Area {
        Area::around(self.spider.square, turns, self.field.size, &self.field.rules.moves)
    }

    /// How many of the `wanted` turns the hunter can afford to look ahead.
    fn horizon(&self, wanted: u32) -> u32 {
        let is_affordable = |&turns: &u32| self.area(turns).cells() * turns as usize <= MOST_STATES;
        let most =
            if self.field.spawn_every.is_some() { MOST_TURNS_IN_A_STREAM } else { MOST_TURNS };
        (0..=wanted.min(most)).rev().find(is_affordable).unwrap_or(0)
    }

    /// The squares on which the route that is worth most lands.
    fn best_route(
        &mut self,
        worth: &Worth<'_>,
        horizon: u32,
        outcome: &mut Outcome,
    ) -> Result<Vec<Square>> {
        let area = self.area(horizon);
        let mut values = vec![0.0; area.cells()];
        for cell in area.lines().flatten() {
            values[cell] = self.positions.at(area.square(cell));
        }
        let routes = Routes::new(&area, (1..=horizon).map(|turn| worth.prizes(turn)));
        let mut layers = vec![routes.start(self.spider.square)];
        for turn in 1..=horizon {
            let (before, weight) = (&layers[layers.len() - 1], worth.of_position(turn));
            let layer = routes.extend(before, |cell| weight * values[cell], ROUTES_A_SQUARE);
            self.count(before, &layer, &area, outcome)?;
            layers.push(layer);
        }
        // Under other moves a route can end early, in a square that has no way out.
        let (mut turns, mut place, mut most) = (0, 0, 0.0);
        for (turn, layer) in layers.iter().enumerate() {
            for (nth, route) in layer.routes.iter().enumerate() {
                if route.worth > most {
                    (turns, place, most) = (turn, nth, route.worth);
                }
            }
        }
        let mut squares = Vec::new();
        for layer in layers[1..=turns].iter().rev() {
            squares.push(area.square(layer.cell(place)));
            place = layer.routes[place].parent as usize;
        }
        squares.reverse();
        Ok(squares)
    }

    /// Counts the states of a layer as expanded. The states of the next are the frontier.
    fn count(
        &mut self,
        layer: &Layer,
        next: &Layer,
        area: &Area,
        outcome: &mut Outcome,
    ) -> Result<()> {
        let (depth, frontier) = (layer.turn as u32, next.cells().count() as u64);
        outcome.frontier = outcome.frontier.max(frontier);
        outcome.generated += next.generated;
        for cell in layer.cells() {
            outcome.expanded += 1;
            if let Some(observer) = &mut self.observer {
                let (step, square) = (outcome.expanded, area.square(cell));
                observer(Expansion {
                    step,
                    square,
                    depth,
                    estimate: None,
                    priority: None,
                    frontier,
                })?;
            }
        }
        check_states(outcome.expanded + frontier, self.max_states)
    }

    /// Turns the squares of a route into moves and catches.
    fn follow(&self, squares: &[Square], worth: &Worth<'_>, hunt: &mut Hunt) {
        let chase = self.field.chase_from(self.spider.square);
        let step =
            |(from, to)| chase.rules.moves.between(from, to).expect("a route has only moves");
        let mut steps: Vec<Step> = chase.moves_along(squares).map(step).collect();
        for (turn, &square) in (1..).zip(squares) {
            for prize in worth.prizes(turn).iter().filter(|prize| prize.square == square) {
                let ant = worth.number(prize);
                if hunt.catches.iter().all(|catch| catch.ant != ant) {
                    hunt.catches.push(Catch { ant, length: turn as usize });
                }
            }
        }
        match hunt.catches.first() {
            Some(first) => {
                steps.truncate(first.length);
                hunt.outcome.set_steps(Some(steps));
            }
            None => hunt.stroll = steps.into_iter().rev().collect(),
        }
    }

    /// Beyond its horizon the hunter is A*, after the nearest ant that no rival gets first.
    fn chase_far_ant(&mut self, quarries: &[Quarry], hunt: &mut Hunt) -> Result<()> {
        for quarry in quarries {
            if quarry.earliest.is_none_or(|turn| worth::of_race(quarry, turn) == 0.0) {
                continue;
            }
            let Field { size, speed, rules, .. } = self.field;
            let ant =
                crate::spider::Ant { square: quarry.course.start, heading: quarry.course.heading };
            let chase = Chase::unchecked(*size, self.spider.square, &[ant], *speed, rules);
            let earlier = hunt.outcome.expanded;
            let found = match &mut self.observer {
                Some(observer) => {
                    chase.trace(&Search::default(), self.max_states, &mut |state| {
                        observer(Expansion { step: earlier + state.step, ..state })
                    })?
                }
                None => chase.search(&Search::default(), self.max_states)?,
            };
            hunt.outcome.expanded += found.expanded;
            hunt.outcome.generated += found.generated;
            hunt.outcome.frontier = hunt.outcome.frontier.max(found.frontier);
            if let Some(steps) = found.steps {
                hunt.catches.push(Catch { ant: quarry.number, length: steps.len() });
                hunt.outcome.set_steps(Some(steps));
                hunt.stroll.clear();
                break;
            }
        }
        Ok(())
    }
}
