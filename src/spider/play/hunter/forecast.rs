//! The ants that the hunter plans for, and when it expects rivals to eat them.

use crate::spider::heuristic::earliest_catch;
use crate::spider::play::field::{Field, Spider};
use crate::spider::play::player::Player;
use crate::spider::play::rivals::yields_a_tie;
use crate::spider::play::routes::MOST_ANTS;
use crate::spider::rules::ant::Course;
use crate::spider::rules::square::Square;

/// Only the nearest rivals are considered, which bounds the time that a forecast takes.
const MOST_RIVALS: usize = 8;

/// An ant as the hunter sees it. Turns count from now.
pub(super) struct Quarry {
    pub(super) number: u64,
    pub(super) course: Course,
    /// The hunter cannot catch it before this turn. `None` means that it cannot catch it at all.
    pub(super) earliest: Option<u32>,
    pub(super) rival_catch: Option<RivalCatch>,
}

/// The catch of an ant that a rival is expected to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct RivalCatch {
    pub(super) turn: u32,
    /// How the hunter fares if it reaches the ant in the same turn.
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
    let quarries = field.ants.iter().zip(courses).map(|(numbered, course)| Quarry {
        number: numbered.number,
        earliest: earliest_catch(&field.rules.moves, hunter.square, 0, &course),
        course,
        rival_catch: None,
    });
    let mut quarries: Vec<Quarry> = quarries.collect();
    quarries.sort_by_key(|quarry| quarry.earliest.unwrap_or(u32::MAX));
    quarries.truncate(MOST_ANTS);
    predict_rival_catches(&mut quarries, hunter, field);
    quarries
}

/// Where a rival is expected to be after its last catch so far.
struct Rival<'a> {
    spider: &'a Spider,
    square: Square,
    turn: u32,
}

/// Plays the game ahead without the hunter, with each rival always making its earliest catch.
fn predict_rival_catches(quarries: &mut [Quarry], hunter: &Spider, field: &Field) {
    let others = field.standing().filter(|spider| spider.number != hunter.number);
    let mut rivals: Vec<Rival<'_>> =
        others.map(|spider| Rival { spider, square: spider.square, turn: 0 }).collect();
    rivals.sort_by_key(|rival| {
        (rival.square.minus(hunter.square).manhattan() as u32, rival.spider.last_meal)
    });
    rivals.truncate(MOST_RIVALS);
    while let Some(NextCatch { turn, rival, quarry }) = next_catch(&rivals, quarries, field) {
        let rival = &mut rivals[rival];
        let quarry = &mut quarries[quarry];
        let tie = tie(hunter, rival.spider);
        quarry.rival_catch = Some(RivalCatch { turn, tie });
        rival.square = quarry.course.catch_square(turn).expect("the ant is caught on the board");
        rival.turn = turn;
    }
}

/// A catch in the game that is played ahead. The rival and the quarry are given by their indexes.
#[derive(Clone, Copy)]
struct NextCatch {
    turn: u32,
    rival: usize,
    quarry: usize,
}

/// The earliest catch of an ant that is still free. In a tie the hungrier rival makes it.
fn next_catch(rivals: &[Rival<'_>], quarries: &[Quarry], field: &Field) -> Option<NextCatch> {
    let order = |catch: NextCatch| (catch.turn, rivals[catch.rival].spider.last_meal);
    let mut first: Option<NextCatch> = None;
    for (quarry_index, quarry) in quarries.iter().enumerate() {
        if quarry.rival_catch.is_some() {
            continue;
        }
        for (rival_index, rival) in rivals.iter().enumerate() {
            let turn = earliest_catch(&field.rules.moves, rival.square, rival.turn, &quarry.course);
            let Some(turn) = turn else { continue };
            let catch = NextCatch { turn, rival: rival_index, quarry: quarry_index };
            if first.is_none_or(|first| order(catch) < order(first)) {
                first = Some(catch);
            }
        }
    }
    first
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
