//! Events in words, for the text output and the animation.

use crate::life::game::{Event, Frame, Summary, Turnover};
use crate::text::counted;

pub(super) fn heading(round: u64) -> String {
    format!("Game of Life: round {round}")
}

pub(super) fn census(frame: &Frame<'_>) -> String {
    match frame.turnover {
        Some(Turnover { births, deaths }) => {
            format!("Population {}, births {births}, deaths {deaths}", frame.population)
        }
        None => format!("Population {}", frame.population),
    }
}

pub(super) fn notice(event: Event<'_>) -> Option<String> {
    Some(match event {
        Event::Edit { cell, is_alive: true, .. } => format!("Added a creature at {cell}"),
        Event::Edit { cell, is_alive: false, .. } => format!("Killed the creature at {cell}"),
        Event::Decline { rounds, .. } => {
            format!("Population has fallen for {} in a row", counted(rounds, "round"))
        }
        Event::Repeat { round, period } => {
            format!("Round {round} repeats round {} (period {period})", round - period)
        }
        Event::Extinct { round } => format!("All creatures have died at round {round}"),
        _ => return None,
    })
}

/// `None` without statistics.
pub(super) fn conclusion(summary: &Summary) -> Option<String> {
    let (Turnover { births, deaths }, rounds) =
        (summary.turnover?, counted(summary.played, "round"));
    let Summary { population, peak, peak_round, .. } = *summary;
    Some(format!(
        "After {rounds}: population {population}, births {births}, deaths {deaths}, peak {peak} at round {peak_round}"
    ))
}
