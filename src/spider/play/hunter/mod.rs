//! The player that plans to eat the most ants, and not the next one soonest.
//!
//! It is given a [`Field`] and nothing else, so it cannot know the ants to come.

mod forecast;
mod position;
mod worth;

use anyhow::Result;
use forecast::Quarry;
pub(crate) use position::PositionValues;
use worth::Worth;

use super::event::Catch;
use super::field::{Field, Spider};
use super::routes::{Area, Layer, Routes};
use crate::spider::rules::ant::Ant;
use crate::spider::rules::chase::Chase;
use crate::spider::rules::moves::Move;
use crate::spider::rules::square::Square;
use crate::spider::search::{Expansion, Outcome, Search, check_states};

/// The hunter looks at most this many turns ahead, to save time and memory.
const MOST_TURNS: u32 = 64;
/// While ants keep coming, later turns than this gain nothing that can be measured.
const MOST_TURNS_IN_A_STREAM: u32 = 20;
/// The turns that it looks ahead, times the squares that it could reach, are at most this. That
/// bounds the time and the memory of one plan on a large board.
const MOST_STATES: usize = 400_000;
/// More routes for each square gain nothing that can be measured.
const ROUTES_A_SQUARE: usize = 3;

/// What is told of each state that the hunter expands.
pub(crate) type Observer<'a> = &'a mut dyn FnMut(Expansion) -> Result<()>;

/// The route that a hunter has chosen.
#[derive(Default)]
pub(crate) struct Hunt {
    /// Its path leads to the first catch.
    pub(crate) outcome: Outcome,
    pub(crate) catches: Vec<Catch>,
    /// The moves toward good squares, last first, if the route has no catch.
    pub(crate) idle_moves: Vec<Move>,
    /// The numbers of the ants that it may be able to catch, if it goes after none.
    pub(crate) given_up: Vec<u64>,
    /// What the route expects of the rivals.
    expected_meals: Vec<RivalMeal>,
}

/// An ant, by its number, and the turn of the game in which a rival is expected to eat it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct RivalMeal {
    ant: u64,
    turn: u64,
}

impl Hunt {
    /// Whether the rivals are still expected to eat the same ants in the same turns.
    pub(crate) fn holds(&self, hunter: &Spider, field: &Field) -> bool {
        let to_come = self.expected_meals.iter().filter(|meal| meal.turn > field.turn);
        let quarries =
            if field.has_rivals() { forecast::quarries(hunter, field) } else { Vec::new() };
        to_come.eq(&rival_meals(&quarries, field))
    }
}

/// The meals that the rivals are expected to have, in the order of the ants' numbers.
fn rival_meals(quarries: &[Quarry], field: &Field) -> Vec<RivalMeal> {
    let mut meals = Vec::new();
    for quarry in quarries {
        if let Some(catch) = quarry.rival_catch {
            meals.push(RivalMeal { ant: quarry.number, turn: field.turn + u64::from(catch.turn) });
        }
    }
    meals.sort_unstable();
    meals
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
    /// Finds the best route within the horizon. If that has no catch, it tries an ant beyond it.
    pub(crate) fn plan(mut self) -> Result<Hunt> {
        let quarries = forecast::quarries(self.spider, self.field);
        let worth = Worth { field: self.field, positions: self.positions, quarries: &quarries };
        let mut hunt =
            Hunt { expected_meals: rival_meals(&quarries, self.field), ..Hunt::default() };
        let horizon = self.horizon(worth.last_turn());
        let is_near = |quarry: &Quarry| quarry.earliest.is_some_and(|turn| turn <= horizon);
        let sees_every_turn = horizon == worth.last_turn();
        if sees_every_turn || quarries.iter().any(is_near) {
            let squares = self.best_route(&worth, horizon, &mut hunt.outcome)?;
            self.follow(&squares, &worth, &mut hunt);
        }
        if hunt.catches.is_empty() && !sees_every_turn {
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
        for cell in area.row_ranges().flatten() {
            values[cell] = self.positions.at(area.square(cell));
        }
        let routes = Routes::new(&area, (1..=horizon).map(|turn| worth.prizes(turn)));
        let mut layers = vec![routes.start(self.spider.square)];
        for turn in 1..=horizon {
            let before = &layers[layers.len() - 1];
            let weight = worth.of_position(turn);
            let layer = routes.extend(before, |cell| weight * values[cell], ROUTES_A_SQUARE);
            self.count(before, &layer, &area, outcome)?;
            layers.push(layer);
        }
        Ok(trace_back_best(&layers, &area))
    }

    /// Counts the states of a layer as expanded. The states of the next are the frontier.
    fn count(
        &mut self,
        layer: &Layer,
        next: &Layer,
        area: &Area,
        outcome: &mut Outcome,
    ) -> Result<()> {
        let depth = layer.turn as u32;
        let frontier = next.cells().count() as u64;
        outcome.frontier = outcome.frontier.max(frontier);
        outcome.generated += next.generated;
        for cell in layer.cells() {
            outcome.expanded += 1;
            if let Some(observer) = &mut self.observer {
                observer(Expansion {
                    number: outcome.expanded,
                    square: area.square(cell),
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
        let mut steps: Vec<Move> = chase.moves_along(squares).map(step).collect();
        for (turn, &square) in (1..).zip(squares) {
            for prize in worth.prizes(turn).iter().filter(|prize| prize.square == square) {
                let ant = worth.ant_number(prize);
                if hunt.catches.iter().all(|catch| catch.ant != ant) {
                    hunt.catches.push(Catch { ant, length: turn as usize });
                }
            }
        }
        match hunt.catches.first() {
            Some(first) => {
                steps.truncate(first.length);
                hunt.outcome.path = Some(steps);
            }
            None => hunt.idle_moves = steps.into_iter().rev().collect(),
        }
    }

    /// Beyond its horizon the hunter is A*, after the nearest ant that no rival gets first.
    fn chase_far_ant(&mut self, quarries: &[Quarry], hunt: &mut Hunt) -> Result<()> {
        for quarry in quarries {
            if quarry.earliest.is_none_or(|turn| worth::of_catch(quarry, turn) == 0.0) {
                continue;
            }
            let Field { size, speed, rules, .. } = self.field;
            let ant = Ant { square: quarry.course.start, heading: quarry.course.heading };
            let chase = Chase::unchecked(*size, self.spider.square, &[ant], *speed, rules);
            let earlier = hunt.outcome.expanded;
            let found = match &mut self.observer {
                Some(observer) => {
                    chase.trace(&Search::default(), self.max_states, &mut |state| {
                        observer(Expansion { number: earlier + state.number, ..state })
                    })?
                }
                None => chase.search(&Search::default(), self.max_states)?,
            };
            hunt.outcome.expanded += found.expanded;
            hunt.outcome.generated += found.generated;
            hunt.outcome.frontier = hunt.outcome.frontier.max(found.frontier);
            if let Some(steps) = found.path {
                hunt.catches.push(Catch { ant: quarry.number, length: steps.len() });
                hunt.outcome.path = Some(steps);
                hunt.idle_moves.clear();
                break;
            }
        }
        Ok(())
    }
}

/// The squares of the route that is worth most in any layer, found by following its parents back.
fn trace_back_best(layers: &[Layer], area: &Area) -> Vec<Square> {
    // Every layer counts, since under other moves a route can end in a square that has no way out.
    let mut best_turn = 0;
    let mut best_index = 0;
    let mut best_worth = 0.0;
    for (turn, layer) in layers.iter().enumerate() {
        for (index, route) in layer.routes.iter().enumerate() {
            if route.worth > best_worth {
                best_turn = turn;
                best_index = index;
                best_worth = route.worth;
            }
        }
    }
    let mut squares = Vec::new();
    let mut index = best_index;
    for layer in layers[1..=best_turn].iter().rev() {
        squares.push(area.square(layer.cell(index)));
        index = layer.routes[index].parent as usize;
    }
    squares.reverse();
    squares
}
