//! What a person is told and shown before choosing a move.

use super::sentence::PAR;
use crate::spider::play::field::{Field, NumberedAnt};
use crate::spider::rules::TurnOrder;
use crate::spider::rules::square::Square;

/// The question that a person answers with a move.
pub(crate) fn prompt(spider: usize, field: &Field) -> String {
    let score = field.spiders[spider - 1].score;
    let moves = field.rules.moves.as_slice().len();
    format!("Spider {spider}, score {score}: your move (1-{moves}, hint, help, quit)? ")
}

pub(super) fn help(field: &Field) -> Vec<String> {
    let aim = match field.rules.order {
        TurnOrder::AntFirst => {
            "Land on an ant to eat it. It walks before you land, so aim at the +."
        }
        TurnOrder::SpiderFirst => "Land on an ant to eat it. It walks after you land, to the +.",
    };
    [
        aim,
        "Type a move's number or name. The numbers on the board show where each lands.",
        "A move off the board is your last. `hint` names a best move, `quit` gives up.",
        PAR,
    ]
    .map(String::from)
    .into()
}

/// A line for each ant: where it can be eaten in this turn.
pub(super) fn ants(spider: usize, field: &Field) -> Vec<String> {
    let square = field.spiders[spider - 1].square;
    let moves = &field.rules.moves;
    let lines = field.ants.iter().map(|numbered| {
        let next = numbered.ant.advanced(field.speed).square;
        let catch = moves
            .between(square, field.catch_square(numbered.ant))
            .and_then(|step| moves.number(step));
        let fate = match (field.rules.order, catch) {
            (TurnOrder::SpiderFirst, Some(number)) => format!("stands where move {number} lands"),
            _ if !next.is_on(field.size) => "escapes this turn".into(),
            (_, Some(number)) => format!("will be at {next}, where move {number} lands"),
            (_, None) => format!("will be at {next}, marked +"),
        };
        let NumberedAnt { number, ant, .. } = numbered;
        format!("Ant {number} at {} heading {} {fate}", ant.square, ant.heading)
    });
    lines.collect()
}

/// The moves with their numbers, and which of them fall.
pub(super) fn moves(spider: usize, field: &Field) -> String {
    let square = field.spiders[spider - 1].square;
    let moves = (1..).zip(field.rules.moves.as_slice()).map(|(number, step)| {
        let warning = if step.landing(square).is_on(field.size) { "" } else { "!" };
        format!("{number} {step}{warning}")
    });
    let moves = moves.collect::<Vec<String>>().join("  ");
    format!("Moves: {moves}{}", if moves.contains('!') { "  (! falls)" } else { "" })
}

/// The squares that a person must see, the most needed first.
pub(super) fn needed_squares(spider: usize, field: &Field) -> Vec<Square> {
    let square = field.spiders[spider - 1].square;
    let landings = field.rules.moves.as_slice().iter().map(|step| step.landing(square));
    let ants = field
        .ants
        .iter()
        .flat_map(|numbered| [numbered.ant.square, numbered.ant.advanced(field.speed).square]);
    // The list of moves tells of the landings too, so the first ant comes before them.
    let first_ant = field.ants.first().map(|numbered| numbered.ant.square);
    [square].into_iter().chain(first_ant).chain(landings).chain(ants).collect()
}
