//! The most ants that one spider could eat in a game, if it knew every ant to come.

use std::num::NonZeroU64;

use crate::spider::play::routes::{Area, MOST_ANTS, Prize, Routes};
use crate::spider::play::setup::Setup;
use crate::spider::rules::ant::Course;
use crate::spider::rules::square::Square;

/// The most turns times squares that are worked through. Each may take 8 bytes.
const MOST_STATES: u64 = 1 << 24;
/// The most routes that are kept for one square in one turn.
const MOST_ROUTES: usize = 1000;
/// The most routes in all the turns together, which bounds the time.
const MOST_ROUTES_IN_ALL: usize = 1 << 26;

/// The exact optimum for a spider that starts on `start`, or `None` if the game is too large for
/// that. The game has a limited number of random ants, and no limit on its turns.
pub(crate) fn most_eaten(setup: &Setup, start: Square) -> Option<u64> {
    let area = Area::whole(setup.size, &setup.rules.moves);
    let most_turns = MOST_STATES / area.cells() as u64;
    // Each ant takes at least one turn.
    let ants = setup.ants.filter(|&ants| ants <= most_turns)?;
    let mut arrivals = setup.arrivals();
    let courses: Vec<Course> = (0..ants)
        .flat_map(|_| arrivals.after(0, true))
        .map(|ant| Course::new(ant, setup.size, setup.speed, setup.rules.order))
        .collect();
    match setup.spawn_every {
        Some(every) => at_a_constant_rate(&area, start, &courses, every, most_turns),
        None => one_at_a_time(&area, start, &courses, most_turns),
    }
}

/// The ants come whatever the spider does, so this is one long route through known prizes.
fn at_a_constant_rate(
    area: &Area,
    start: Square,
    courses: &[Course],
    every: NonZeroU64,
    most_turns: u64,
) -> Option<u64> {
    let arrival = |ant: usize| ant as u64 * every.get();
    let last_chance = |ant: usize| arrival(ant) + u64::from(courses[ant].last_chance());
    let turns = (0..courses.len()).map(last_chance).max().unwrap_or(0);
    // A route has one bit for each ant, so ants that share a bit must not be on the board together.
    let is_crowded =
        (MOST_ANTS..courses.len()).any(|ant| last_chance(ant - MOST_ANTS) > arrival(ant));
    if turns > most_turns || is_crowded {
        return None;
    }
    let mut prizes: Vec<Vec<Prize>> = vec![Vec::new(); turns as usize];
    for (ant, course) in courses.iter().enumerate() {
        let squares = (1..).map_while(|turn| course.catch_square(turn));
        for (prizes, square) in prizes.iter_mut().skip(arrival(ant) as usize).zip(squares) {
            prizes.push(Prize { ant, square, worth: 1.0 });
        }
    }
    let routes = Routes::new(area, prizes.into_iter());
    let mut layer = routes.start(start);
    let mut routes_in_all = 0;
    // Under other moves a route can end early, in a square that has no way out.
    let mut most: f32 = 0.0;
    for _ in 0..turns {
        layer = routes.extend(&layer, |_| 0.0, MOST_ROUTES);
        routes_in_all += layer.routes.len();
        if !layer.is_complete || routes_in_all > MOST_ROUTES_IN_ALL {
            return None;
        }
        most = layer.routes.iter().map(|route| route.worth).fold(most, f32::max);
    }
    Some(most as u64)
}

/// For each cell, the most ants that a spider on it can have eaten. `None` is out of its reach.
type Scores = Vec<Option<u64>>;

/// An ant appears when the last is gone, so all that counts is where the spider stands then.
fn one_at_a_time(area: &Area, start: Square, courses: &[Course], most_turns: u64) -> Option<u64> {
    let turns: u64 = courses.iter().map(|course| u64::from(course.last_turn) + 1).sum();
    if turns > most_turns {
        return None;
    }
    let mut scores: Scores = vec![None; area.cells()];
    scores[area.cell(start)?] = Some(0);
    let mut most = 0;
    for course in courses {
        scores = after_ant(area, scores, course);
        most = scores.iter().flatten().copied().fold(most, u64::max);
    }
    Some(most)
}

/// The scores at the moment when an ant is eaten or escapes, from those at its arrival.
fn after_ant(area: &Area, mut chasing: Scores, course: &Course) -> Scores {
    // These are the spiders that have eaten this ant, on the cells where they did.
    let mut fed: Scores = vec![None; area.cells()];
    for turn in 1..=course.last_turn + 1 {
        let mut moved: Scores = vec![None; area.cells()];
        for cell in area.row_ranges().flatten() {
            moved[cell] = area.sources(cell).map(|source| chasing[source]).max().flatten();
        }
        if let Some(cell) = course.catch_square(turn).and_then(|square| area.cell(square)) {
            fed[cell] = moved[cell].take().map(|score| score + 1);
        }
        chasing = moved;
    }
    fed.into_iter().zip(chasing).map(|(fed, unfed)| fed.max(unfed)).collect()
}
