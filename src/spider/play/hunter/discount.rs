//! How much less a catch is worth for each turn that it lies ahead.
//!
//! The losses, and the rate and the side from which they shrink, are tuned values.

use crate::spider::play::field::Field;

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
