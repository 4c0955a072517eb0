//! Every bug that is looked for, in the forms that programs give it.

use super::Bug;
use super::faulty::{Bounds, FaultyRules, Margins, Visited, Walk};
use crate::spider::rules::move_list::{Moves, PIECES};
use crate::spider::rules::moves::Move;
use crate::spider::rules::square::Offset;

/// Distances to where the ant is now. They ignore that it may come toward the spider, and most also
/// that a move covers several squares. The mildest come last.
const HEURISTICS: [&str; 13] = [
    "manhattan",
    "euclidean",
    "(manhattan+euclidean)/2",
    "chebyshev",
    "manhattan/2",
    "euclidean/2",
    "euclidean/sqrt(5)",
    "chebyshev/2",
    "manhattan/3",
    "euclidean/3",
    "manhattan/4",
    "chebyshev/3",
    "manhattan/(2+speed)",
];

/// The lines that a wrong test adds at each end, and what it does to them.
const WRONG_MARGINS: [(i32, i32, &str); 7] = [
    (0, 1, "lets LINE N be on the board"),
    (-1, 0, "forbids LINE 0"),
    (0, -1, "forbids LINE N - 1"),
    (1, 0, "lets LINE -1 be on the board"),
    (Margins::ENDLESS, 0, "lets a negative LINE be on the board"),
    (-1, 1, "has each LINE from 1 to N"),
    (Margins::ENDLESS, Margins::ENDLESS, "lets any LINE be on the board"),
];

/// An extra move goes up to so many rows and columns.
const LONGEST_EXTRA_MOVE: i32 = 2;

/// One form of a bug.
pub(in crate::marking::spider) struct Suspect {
    pub(in crate::marking::spider) bug: Bug,
    pub(in crate::marking::spider) rules: FaultyRules,
}

/// The bugs of a program that should have these moves. Where several explain an answer equally
/// well, the first is the likeliest.
pub(in crate::marking::spider) fn catalogue(moves: &Moves) -> Vec<Suspect> {
    let right = || FaultyRules::right(moves.as_slice());
    let mut all: Vec<Suspect> = Vec::new();
    for visited in [Visited::Squares, Visited::SquaresButTheCatch] {
        all.push(Suspect { bug: Bug::ForgetsTurn, rules: FaultyRules { visited, ..right() } });
    }
    for formula in HEURISTICS {
        let heuristic = formula.parse().expect("the formula is valid");
        all.push(Suspect { bug: Bug::Inadmissible(heuristic), rules: right() });
    }
    for (bug, walk) in [
        (Bug::OldSquare(0), Walk::Stands(0)),
        (Bug::SlowAnt, Walk::Slow),
        (Bug::AntLate, Walk::TurnsAhead(-1)),
        (Bug::AntLate, Walk::LateUntilEscape),
        (Bug::AntLate, Walk::SquaresAhead(-1)),
        (Bug::AntEarly, Walk::TurnsAhead(1)),
        (Bug::AntEarly, Walk::SquaresAhead(1)),
        (Bug::OldSquare(1), Walk::Stands(1)),
        (Bug::AntWraps, Walk::Wraps),
    ] {
        all.push(Suspect { bug, rules: FaultyRules { walk, ..right() } });
    }
    all.extend(wrong_bounds(&right()));
    all.extend(wrong_moves(moves));
    all.extend(flipped_rows(&right()));
    all
}

fn wrong_bounds(right: &FaultyRules) -> Vec<Suspect> {
    let mut all: Vec<Suspect> = Vec::new();
    for (before, after, what) in WRONG_MARGINS {
        let (wrong, none) = (Margins { before, after }, Margins::default());
        for (line, rows, cols) in
            [("row or column", wrong, wrong), ("row", wrong, none), ("column", none, wrong)]
        {
            let (wrong, none) = (Bounds { rows, cols }, Bounds::default());
            for (whose, spider_bounds, ant_bounds) in [
                ("", wrong, wrong),
                (" for the spider", wrong, none),
                (" for the ant", none, wrong),
            ] {
                all.push(Suspect {
                    bug: Bug::Bounds(what.replace("LINE", line) + whose),
                    rules: FaultyRules { spider_bounds, ant_bounds, ..right.clone() },
                });
            }
        }
    }
    all
}

fn wrong_moves(moves: &Moves) -> Vec<Suspect> {
    let own = moves.as_slice();
    let with = |bug: Bug, moves: &[Move]| Suspect { bug, rules: FaultyRules::right(moves) };
    let mut all: Vec<Suspect> = Vec::new();
    for &missing in own {
        let rest: Vec<Move> = own.iter().copied().filter(|&step| step != missing).collect();
        all.push(with(Bug::MissingMove(missing), &rest));
    }
    for (name, steps) in PIECES.into_iter().filter(|&(name, _)| moves.piece() != Some(name)) {
        all.push(with(Bug::OtherMoves(name), steps));
    }
    let near = || -LONGEST_EXTRA_MOVE..=LONGEST_EXTRA_MOVE;
    let offsets = near().flat_map(|rows| near().map(move |cols| Offset::new(rows, cols)));
    for extra in offsets.filter_map(Move::by).filter(|step| !own.contains(step)) {
        all.push(with(Bug::ExtraMove(extra), &[own, &[extra]].concat()));
    }
    all
}

/// Up and down are exchanged in the moves, in the ant's heading, in both, or in the moves' names.
fn flipped_rows(right: &FaultyRules) -> [Suspect; 4] {
    let flip = |step: &Move| Move::by(Offset::new(-step.offset().rows, step.offset().cols));
    let flipped = FaultyRules::right(&right.moves.iter().filter_map(flip).collect::<Vec<Move>>());
    let rows = Margins { before: Margins::ENDLESS, after: Margins::ENDLESS };
    let spider_bounds = Bounds { rows, ..Bounds::default() };
    [
        flipped.clone(),
        FaultyRules { walk: Walk::FlippedHeading, ..right.clone() },
        FaultyRules { walk: Walk::FlippedHeading, ..flipped.clone() },
        FaultyRules { walk: Walk::FlippedBoard, spider_bounds, ..flipped },
    ]
    .map(|rules| Suspect { bug: Bug::FlippedRows, rules })
}
