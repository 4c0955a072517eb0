//! Says which neighbours, sides or counts a departure is about.

use super::departure::Departure;
use super::places::{Side, Sides, Spot};
use super::program::{Beyond, MOST_NEIGHBOURS, Update};
use crate::life::rules::Totalistic;
use crate::life::rules::geometry::Cell;
use crate::support::text::listed;

const ONE_BOARD_WITH_TWO_NAMES: &str = "This begins in round 2, as it does when `board = new` gives one board two names. Copy the cells instead.";

/// "1 neighbour", "2 or 4 neighbours".
pub(super) fn neighbours(counts: &[u32]) -> String {
    format!("{} neighbour{}", listed(counts, "or"), if counts == [1] { "" } else { "s" })
}

fn lines(sides: Sides) -> String {
    listed(sides.members().map(|side| format!("the {}", side.line())), "and")
}

/// `None` if the name of the mistake says it all. `right` is the rule that should be played.
pub(super) fn detail(departure: Departure, right: Totalistic) -> Option<String> {
    Some(match departure {
        Departure::InPlace(Update::RowByRowFromRound2) => ONE_BOARD_WITH_TWO_NAMES.into(),
        Departure::Transposed
        | Departure::NeverAdvances
        | Departure::InPlace(_)
        | Departure::CountsSelf
        | Departure::Frozen(Sides::ALL)
        | Departure::Emptied(Sides::ALL) => return None,
        Departure::Shifted(by) => shift(by),
        Departure::Beyond(sides, kind) => beyond(sides, kind)?,
        Departure::Frozen(sides) => format!("It leaves {} unchanged.", lines(sides)),
        Departure::Emptied(sides) => format!("It leaves {} empty.", lines(sides)),
        Departure::Unseen(sides) => format!("It never counts the creatures in {}.", lines(sides)),
        Departure::UnseenFromInside(sides) => {
            format!("The cells next to {} do not count the creatures there.", lines(sides))
        }
        Departure::Missing(region, offsets) => {
            let plural = if offsets.count() == 1 { "" } else { "s" };
            let directions = listed(offsets.members().map(Spot::direction), "and");
            format!("{region} it leaves out the {directions} neighbour{plural}.")
        }
        Departure::Twice { region, offset, instead_of } => {
            let other =
                instead_of.map(|other| format!(", and leaves out the {} one", other.direction()));
            format!(
                "{region} it counts the {} neighbour twice{}.",
                offset.direction(),
                other.unwrap_or_default()
            )
        }
        Departure::Rule(rule) => wrong_counts(rule, right),
    })
}

fn shift(by: Cell) -> String {
    let ways = [
        (by.row < 0, "up"),
        (by.row > 0, "down"),
        (by.col < 0, "to the left"),
        (by.col > 0, "to the right"),
    ];
    let ways = ways.into_iter().filter_map(|(is_so, way)| is_so.then_some(way));
    format!("Every creature is moved one cell {}.", listed(ways, "and"))
}

fn beyond(sides: Sides, kind: Beyond) -> Option<String> {
    let found = match kind {
        Beyond::Nothing | Beyond::Opposite if sides == Sides::ALL => return None,
        Beyond::Opposite if sides == Sides::TOP | Sides::LEFT => return None,
        Beyond::NextRow if sides == Sides::LEFT | Sides::RIGHT => return None,
        Beyond::Nearest if sides == Sides::ALL => {
            return Some("A neighbour off the board becomes the nearest cell on it. If that is wanted, check with --edges mirror.".into());
        }
        Beyond::Nothing => "nothing",
        Beyond::Opposite => "the opposite edge",
        Beyond::PastOpposite => "the cell one further in than the opposite edge",
        Beyond::Nearest => "the nearest cell on the board",
        Beyond::PastNearest => "the cell one further in than the edge",
        Beyond::NextRow => "the other end of the row above or below",
    };
    let plural = if sides.members().count() == 1 { "" } else { "s" };
    Some(format!(
        "Beyond the {} edge{plural} it reads {found}.",
        listed(sides.members().map(Side::name), "and")
    ))
}

/// The counts for which `rule` gives a cell the wrong next state `is_alive`.
pub(super) fn counts_that_differ(
    rule: Totalistic,
    right: Totalistic,
    was_alive: bool,
    is_alive: bool,
) -> Vec<u32> {
    let is_wrong = |&count: &u32| {
        rule.next(was_alive, count) == is_alive && right.next(was_alive, count) != is_alive
    };
    (0..=MOST_NEIGHBOURS).filter(is_wrong).collect()
}

fn wrong_counts(rule: Totalistic, right: Totalistic) -> String {
    let fates = [
        (true, true, "A creature", "survives, but should die"),
        (true, false, "A creature", "dies, but should survive"),
        (false, true, "An empty cell", "comes alive, but should stay empty"),
        (false, false, "An empty cell", "stays empty, but should come alive"),
    ];
    let mut sentences = vec![format!("The frames fit {rule}, not {right}.")];
    for (was_alive, is_alive, cell, fate) in fates {
        let counts = counts_that_differ(rule, right, was_alive, is_alive);
        if !counts.is_empty() {
            sentences.push(format!("{cell} with {} {fate}.", neighbours(&counts)));
        }
    }
    sentences.join(" ")
}
