//! Says what the wrong cells have in common, where no known mistakes explain them.

use std::collections::BTreeSet;

use super::evidence::Transition;
use super::places::{Side, Sides};
use super::program::{Case, ProgramModel};
use super::wording::neighbours;
use crate::Size;
use crate::life::engine::cells::Cells;
use crate::life::rules::geometry::Cell;
use crate::support::text::listed;

/// The most wrong cells that are compared.
const MOST_CELLS: usize = 100_000;

/// A program that prints only every second, third or fourth round is recognised.
const MOST_ROUNDS_A_FRAME: u64 = 4;

struct WrongCell {
    cell: Cell,
    was_alive: bool,
    neighbours: u32,
    is_printed_alive: bool,
}

pub(super) fn of(transitions: &[Transition], right: &ProgramModel) -> Vec<String> {
    let wrong: Vec<&Transition> =
        transitions.iter().filter(|it| it.rounds <= 1 && !it.is_reproduced_by(right)).collect();
    let Some(&first) = wrong.first() else { return Vec::new() };
    let mut notes: Vec<String> = Vec::new();
    if first.after.population().is_ok_and(|population| population == 0) {
        notes.push("The first wrong frame is empty. Check that the board is read, and that the new board is copied back.".into());
    } else if let Some(rounds) = rounds_a_frame(&wrong, right) {
        notes.push(format!("Each wrong frame is {rounds} rounds after the one before. If that is wanted, give the number of all rounds with -g."));
    } else {
        notes.extend(shared(&wrong, right));
    }
    if wrong.len() == 1 && std::ptr::eq(first, &transitions[0]) && transitions.len() > 2 {
        notes.push(
            "Every later frame follows rightly from the first, so check how the board is read."
                .into(),
        );
    }
    notes
}

fn rounds_a_frame(wrong: &[&Transition], right: &ProgramModel) -> Option<u64> {
    (2..=MOST_ROUNDS_A_FRAME)
        .find(|&rounds| wrong.iter().all(|it| right.play(&it.before, 0, rounds) == it.after))
}

fn shared(wrong: &[&Transition], right: &ProgramModel) -> Option<String> {
    let mut all: Vec<WrongCell> = Vec::new();
    for transition in wrong.iter().filter(|transition| transition.rounds == 1) {
        for cell in transition.wrong_cells(right).take(MOST_CELLS - all.len()) {
            if let Case::Counted { was_alive, neighbours } = transition.case(right, cell) {
                all.push(WrongCell {
                    cell,
                    was_alive,
                    neighbours,
                    is_printed_alive: transition.after.get(cell),
                });
            }
        }
    }
    if all.len() < 2 {
        return None;
    }
    let first = &all[0];
    let is_same = |fact: fn(&WrongCell) -> bool| all.iter().all(|cell| fact(cell) == fact(first));
    let mut facts: Vec<String> = Vec::from_iter(place(&all, wrong[0].before.size()));
    if is_same(|cell| cell.is_printed_alive) {
        facts.push(
            if first.is_printed_alive { "should be empty" } else { "should be alive" }.into(),
        );
    }
    if is_same(|cell| cell.was_alive) {
        facts.push(if first.was_alive { "were alive before" } else { "were empty before" }.into());
    }
    let counts: BTreeSet<u32> = all.iter().map(|cell| cell.neighbours).collect();
    // Most cells that any mistake gets wrong have two or three, so only one count says something.
    if counts.len() == 1 {
        facts.push(format!("had {}", neighbours(&[first.neighbours])));
    }
    if facts.is_empty() {
        return None;
    }
    Some(format!("All {} wrong cells of all frames {}.", all.len(), listed(facts, "and")))
}

fn place(all: &[WrongCell], size: Size) -> Option<String> {
    let first = all[0].cell;
    if all.iter().all(|wrong| wrong.cell == first) {
        return Some(format!("are at {first}"));
    }
    let mut sets: Vec<Sides> = Sides::every().collect();
    sets.sort_by_key(|sides| sides.members().count());
    if let Some(sides) =
        sets.into_iter().find(|sides| all.iter().all(|wrong| sides.touch(wrong.cell, size)))
    {
        let lines = listed(sides.members().map(|side| format!("the {}", side.line())), "or");
        return Some(if sides == Sides::ALL {
            "are on an edge".into()
        } else {
            format!("are in {lines}")
        });
    }
    let is_near_edge =
        |wrong: &WrongCell| Side::ALL.iter().any(|side| side.distance(wrong.cell, size) <= 1);
    if all.iter().all(|wrong| wrong.cell.row == first.row) {
        Some(format!("are in row {}", first.row))
    } else if all.iter().all(|wrong| wrong.cell.col == first.col) {
        Some(format!("are in column {}", first.col))
    } else if size.rows.min(size.cols) > 8 && all.iter().all(is_near_edge) {
        // On a smaller board most cells are near an edge, so this would say nothing.
        Some("are on or next to an edge".into())
    } else {
        None
    }
}
