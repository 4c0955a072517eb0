//! The bugs that students' searches have. One is named only if playing it gives the answer.
//!
//! | file | job |
//! | --- | --- |
//! | `catalogue` | lists each bug, with the game that a program which has it plays |
//! | `faulty` | plays such a game; `reach` finds where its spider can be |
//! | `replay` | plays the two bugs whose answers depend on the order of the search |
//! | `diagnose` | holds the bugs against one answer, or against all those of a program |

mod catalogue;
mod diagnose;
mod faulty;
mod reach;
mod replay;

pub(super) use catalogue::{Suspect, catalogue};
pub(super) use diagnose::{causes, causes_of_all};
pub(super) use faulty::{FaultyRules, Visited};
pub(super) use reach::{LONGEST_SIDE, Reach};

use crate::spider::heuristic::Heuristic;
use crate::spider::rules::TurnOrder;
use crate::spider::rules::moves::Move;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Bug {
    /// A square that was visited in one turn is skipped in all later ones.
    ForgetsTurn,
    /// A* has this heuristic, or one like it.
    Inadmissible(Heuristic),
    /// The program plays this order.
    OtherOrder(TurnOrder),
    /// It aims at where the ant was after this many turns.
    OldSquare(u32),
    SlowAnt,
    AntLate,
    AntEarly,
    AntWraps,
    /// This says what the program does at the edges.
    Bounds(String),
    MissingMove(Move),
    ExtraMove(Move),
    /// It has this piece's moves.
    OtherMoves(&'static str),
    FlippedRows,
}

impl Bug {
    pub(super) fn name(&self) -> &'static str {
        match self {
            Bug::ForgetsTurn => "visited-without-turn",
            Bug::Inadmissible(_) => "inadmissible-heuristic",
            Bug::OtherOrder(_) => "other-order",
            Bug::OldSquare(_) => "old-square",
            Bug::SlowAnt => "slow-ant",
            Bug::AntLate => "ant-late",
            Bug::AntEarly => "ant-early",
            Bug::AntWraps => "ant-wraps",
            Bug::Bounds(_) => "wrong-bound",
            Bug::MissingMove(_) => "missing-move",
            Bug::ExtraMove(_) => "extra-move",
            Bug::OtherMoves(_) => "other-moves",
            Bug::FlippedRows => "flipped-rows",
        }
    }

    /// What it is, in a few words.
    pub(super) fn summary(&self) -> String {
        match self {
            Bug::ForgetsTurn => "visited squares that are kept without the turn".into(),
            Bug::Inadmissible(_) => "an inadmissible heuristic".into(),
            Bug::OtherOrder(order) => {
                let shift = if *order == TurnOrder::SpiderFirst { "late" } else { "early" };
                format!("the other turn order, or an ant one step {shift}")
            }
            Bug::OldSquare(0) => "aiming at where the ant was at the start".into(),
            Bug::OldSquare(turn) => format!("aiming at where the ant was after turn {turn}"),
            Bug::SlowAnt => "an ant that goes 1 square a turn, whatever its speed".into(),
            Bug::AntLate => "an ant that is one step late".into(),
            Bug::AntEarly => "an ant that is one step early".into(),
            Bug::AntWraps => "an ant that wraps around the board".into(),
            Bug::Bounds(what) => format!("a wrong bound, which {what}"),
            Bug::MissingMove(step) => format!("the missing move {}", with_offset(*step)),
            Bug::ExtraMove(step) => format!("the extra move {}", with_offset(*step)),
            Bug::OtherMoves(piece) => format!("the moves of a {piece}"),
            Bug::FlippedRows => "flipped rows".into(),
        }
    }

    /// What it is, and how to mend it.
    pub(super) fn explain(&self) -> String {
        let advice: String = match self {
            Bug::ForgetsTurn => "The ant moves, so a square can be worth a second visit. Keep (row, column, turn) as visited.".into(),
            Bug::Inadmissible(heuristic) => format!("A* with `{heuristic}` can give this path, since that estimates too many moves. Test yours with `spider audit`."),
            Bug::OtherOrder(order) => format!("With --order {order} this answer is right."),
            Bug::OldSquare(_) => "Aim at where it will be when the spider lands.".into(),
            Bug::SlowAnt => "Multiply its step by the speed.".into(),
            Bug::AntLate => "The program meets the ant where it was a step before. Move the ant before you test for the catch.".into(),
            Bug::AntEarly => "The program meets the ant where it will be a step later. Move the ant once for each move that has been made.".into(),
            Bug::AntWraps => "An ant that leaves the board has escaped.".into(),
            Bug::Bounds(_) => "On a side of N squares, the spider and the ant are on the board from 0 to N - 1.".into(),
            Bug::MissingMove(_) | Bug::ExtraMove(_) => "Check the program's list of moves.".into(),
            Bug::OtherMoves(piece) => format!("With --moves {piece} this is a catch."),
            Bug::FlippedRows => "Here row 0 is at the top, and north is up.".into(),
        };
        format!("{}. {advice}", self.summary())
    }
}

fn with_offset(step: Move) -> String {
    format!("{step} ({},{})", step.offset().rows, step.offset().cols)
}
