//! The ants that the hunter plans for, and when it expects rivals to eat them.

use crate::spider::heuristic::earliest_catch;
use crate::spider::play::field::{Field, Spider};
use crate::spider::play::player::Player;
use crate::spider::play::rivals::yields_a_tie;
use crate::spider::play::routes::MOST_ANTS;
use crate::spider::rules::ant::Course;
use crate::spider::rules::square::Square;

/// Only the nearest rivals are reckoned with.
const MOST_RIVALS: usize = 8;

/// An ant as the hunter sees it. Turns count from now.
pub(super) struct Quarry {
    pub(super) number: u64,
    pub(super) course: Course,
    /// The hunter cannot catch it before this turn. `None` is never.
    pub(super) earliest: Option<u32>,
    pub(super) claim: Option<Claim>,
}

/// A rival is expected to eat an ant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Claim {
    pub(super) turn: u32,
    /// The hunter's chance in a tie.
    pub(super) tie: Tie,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tie {
    Won,
    ByLot,
    Lost,
}

/// The ants that the hunter could reach soonest, the soonest first.
pub(super) fn quarries(hunter: &Spider, field: &Field) -> Vec<Quarry> {
    let courses = field.chase_from(hunter.square).courses;
    let quarries = field.ants.iter().zip(courses).map(|(visitor, course)| Quarry {
        number: visitor.number,
        earliest: earliest_catch(&field.rules.moves, hunter.square, 0, &course),
        course,
        claim: None,
    });
    let mut quarries: Vec<Quarry> = quarries.collect();
    quarries.sort_by_key(|quarry| quarry.earliest.unwrap_or(u32::MAX));
    quarries.truncate(MOST_ANTS);
    mark_claims(&mut quarries, hunter, field);
    quarries
}

/// Where a rival is expected to be after its last catch so far.
struct Runner<'a> {
    spider: &'a Spider,
    square: Square,
    turn: u32,
}

/// Plays the game ahead without the hunter, with each rival always making its earliest catch.
fn mark_claims(quarries: &mut [Quarry], hunter: &Spider, field: &Field) {
    let rivals = field.standing().filter(|spider| spider.number != hunter.number);
    let mut runners: Vec<Runner<'_>> =
        rivals.map(|spider| Runner { spider, square: spider.square, turn: 0 }).collect();
    runners.sort_by_key(|runner| {
        (runner.square.minus(hunter.square).manhattan() as u32, runner.spider.last_meal)
    });
    runners.truncate(MOST_RIVALS);
    while let Some((turn, runner, quarry)) = next_catch(&runners, quarries, field) {
        let (runner, quarry) = (&mut runners[runner], &mut quarries[quarry]);
        let tie = tie(hunter, runner.spider);
        quarry.claim = Some(Claim { turn, tie });
        runner.square = quarry.course.catch_square(turn).expect("the ant is caught on the board");
        runner.turn = turn;
    }
}

/// The turn of the first catch of an unclaimed ant, with the places of the runner and the ant.
fn next_catch(
    runners: &[Runner<'_>],
    quarries: &[Quarry],
    field: &Field,
) -> Option<(u32, usize, usize)> {
    let unclaimed = quarries.iter().enumerate().filter(|(_, quarry)| quarry.claim.is_none());
    let catches = unclaimed.flat_map(|(ant, quarry)| {
        runners.iter().enumerate().filter_map(move |(nth, runner)| {
            let turn =
                earliest_catch(&field.rules.moves, runner.square, runner.turn, &quarry.course)?;
            Some((turn, nth, ant))
        })
    });
    catches.min_by_key(|&(turn, nth, _)| (turn, runners[nth].spider.last_meal))
}

fn tie(hunter: &Spider, rival: &Spider) -> Tie {
    if rival.player == Player::Human {
        Tie::ByLot
    } else if yields_a_tie(rival, hunter) {
        Tie::Won
    } else if yields_a_tie(hunter, rival) {
        Tie::Lost
    } else {
        Tie::ByLot
    }
}
