//! What a catch and a square are worth to the hunter. An ant that is eaten at once is worth 1.
//!
//! The comments on the weights say why each is above or below 1. Their sizes are tuned values, as
//! are the losses by which a catch is worth less for each turn that it lies ahead.

use std::cmp::Ordering;

use super::forecast::{Quarry, Tie};
use super::position::PositionValues;
use crate::spider::play::field::Field;
use crate::spider::play::routes::Prize;

/// An ant that is taken from a rival is one more for the hunter, and one less for the rival.
const CONTESTED: f32 = 2.0;
/// A tie is worth less than its even chance, because it leaves both spiders on one square.
const TIED: f32 = 0.5;
/// An ant to come counts less than one on the board, since the hunter may be busy by then.
const NEWCOMER: f32 = 0.7;
/// Between arrivals a good square only settles which of two equal routes is taken.
const BETWEEN_ARRIVALS: f32 = 0.01;
/// A route runs on to the first arrival after this many turns, to have time to reach good squares.
const FEWEST_TURNS: u64 = 4;

/// What a catch loses with each turn while ants keep coming, since a better one may turn up.
const LOSS_ALONE: f32 = 0.07;
/// Among rivals a catch loses more, since the ant may also be taken away.
const LOSS_AMONG_RIVALS: f32 = 0.13;
/// If more turns than this lie between two ants, the loss shrinks in proportion.
const FULL_LOSS_INTERVAL: f32 = 5.0;
/// If the board's mean side is longer than this, the loss shrinks in proportion.
const FULL_LOSS_SIDE: f32 = 16.0;
/// With no ant on its way a turn costs nothing, but of two equal routes the quicker is better.
const LOSS_WITHOUT_ARRIVALS: f32 = 0.0001;

/// What it is worth to reach an ant in `turn`, before any discount.
pub(super) fn of_catch(quarry: &Quarry, turn: u32) -> f32 {
    let Some(rival_catch) = quarry.rival_catch else { return 1.0 };
    match (turn.cmp(&rival_catch.turn), rival_catch.tie) {
        (Ordering::Less, _) | (Ordering::Equal, Tie::Won) => CONTESTED,
        (Ordering::Equal, Tie::ByLot) => TIED,
        (Ordering::Greater, _) | (Ordering::Equal, Tie::Lost) => 0.0,
    }
}

/// The worth of catches and squares in one hunter's search.
pub(super) struct Worth<'a> {
    pub(super) field: &'a Field,
    pub(super) positions: &'a PositionValues,
    pub(super) quarries: &'a [Quarry],
}

impl Worth<'_> {
    /// The last turn that matters: the last chance of a catch, or an arrival if that is later.
    pub(super) fn last_turn(&self) -> u32 {
        let in_reach = self.quarries.iter().filter(|quarry| quarry.earliest.is_some());
        let last_chance = in_reach.map(|quarry| quarry.course.last_chance()).max().unwrap_or(0);
        let next_arrival = self.field.spawn_every.map_or(0, |every| {
            let wait = every.get() - (self.field.turn + FEWEST_TURNS) % every;
            FEWEST_TURNS.saturating_add(wait)
        });
        last_chance.max(u32::try_from(next_arrival).unwrap_or(u32::MAX))
    }

    /// The catches that are worth anything in `turn`.
    pub(super) fn prizes(&self, turn: u32) -> Vec<Prize> {
        let discount = discounted(discount(self.field), turn);
        let prize = |(ant, quarry): (usize, &Quarry)| {
            let square = quarry.course.catch_square(turn)?;
            let mut worth = of_catch(quarry, turn) * discount;
            // The next ant comes when these are gone, so it pays to catch them on good squares.
            // The division keeps all such bonuses together below the worth of one catch.
            if self.field.spawn_every.is_none() {
                worth *= 1.0 + self.positions.at(square) / (self.quarries.len() + 1) as f32;
            }
            (worth > 0.0).then_some(Prize { ant, square, worth })
        };
        self.quarries.iter().enumerate().filter_map(prize).collect()
    }

    pub(super) fn ant_number(&self, prize: &Prize) -> u64 {
        self.quarries[prize.ant].number
    }

    /// The weight of the position value of the square that a route reaches in `turn`.
    pub(super) fn of_position(&self, turn: u32) -> f32 {
        let Some(every) = self.field.spawn_every else { return 0.0 };
        let is_arrival = (self.field.turn + u64::from(turn)) % every == 0;
        let timing = if is_arrival { 1.0 } else { BETWEEN_ARRIVALS };
        let newcomer = if self.field.has_rivals() { CONTESTED } else { NEWCOMER };
        discounted(discount(self.field), turn) * timing * newcomer
    }
}

/// The share of its worth that a catch keeps from one turn to the next.
pub(super) fn discount(field: &Field) -> f32 {
    let Some(every) = field.spawn_every else { return 1.0 - LOSS_WITHOUT_ARRIVALS };
    let full_loss = if field.has_rivals() { LOSS_AMONG_RIVALS } else { LOSS_ALONE };
    let side = (field.size.rows + field.size.cols) as f32 / 2.0;
    let share = (FULL_LOSS_INTERVAL / every.get() as f32).min(FULL_LOSS_SIDE / side).min(1.0);
    1.0 - full_loss * share
}

/// `discount` to the power of `turns`, by squaring. `powi` may differ between platforms.
pub(super) fn discounted(discount: f32, turns: u32) -> f32 {
    match turns {
        0 => 1.0,
        _ if turns % 2 == 1 => discount * discounted(discount, turns - 1),
        _ => discounted(discount * discount, turns / 2),
    }
}
