//! The classic mistakes. One is named only if the path is a legal catch once it is granted.

use anyhow::Result;

use super::find::PrintedPath;
use crate::spider::rules::ant::{Ant, Heading};
use crate::spider::rules::chase::Chase;
use crate::spider::rules::move_list::{Moves, PIECES};
use crate::spider::rules::moves::Move;
use crate::spider::rules::square::{Offset, Square};
use crate::spider::rules::{Rules, TurnOrder};
use crate::spider::search::Search;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Cause {
    /// The path ends where the ant was after this many turns.
    OldSquare(u32),
    /// The path ends where the ant was a step before.
    AntLate,
    /// The path ends where the ant will be a step later.
    AntEarly,
    /// The path is a shortest catch under this order.
    OtherOrder(TurnOrder),
    /// The path ends where an ant of speed 1 would be.
    SlowAnt,
    /// The path is a catch with up and down exchanged.
    FlippedRows,
    /// The path is a catch with this piece's moves.
    OtherMoves(&'static str),
}

impl Cause {
    pub(super) fn name(self) -> &'static str {
        match self {
            Cause::OldSquare(_) => "old-square",
            Cause::AntLate => "ant-late",
            Cause::AntEarly => "ant-early",
            Cause::OtherOrder(_) => "other-order",
            Cause::SlowAnt => "slow-ant",
            Cause::FlippedRows => "flipped-rows",
            Cause::OtherMoves(_) => "other-moves",
        }
    }

    pub(super) fn find(answer: &PrintedPath, chase: &Chase) -> Result<Option<Cause>> {
        let landings = &answer.landings;
        if is_legal_catch(landings, chase) {
            return Ok(None);
        }
        if is_legal(landings, chase) {
            let cause = other_order(landings, chase)?.or_else(|| mistimed(landings, chase));
            return Ok(cause.or_else(|| flipped_rows(answer, chase)));
        }
        // A king's steps upward are also the spider's steps backward, flipped. So another piece is
        // the likelier cause only if the path is the best that it can do.
        let Some((piece, other)) = other_piece(landings, chase) else {
            return Ok(flipped_rows(answer, chase));
        };
        let flipped = if is_par(landings, &other)? { None } else { flipped_rows(answer, chase) };
        Ok(flipped.or(Some(Cause::OtherMoves(piece))))
    }
}

fn is_legal(landings: &[Square], chase: &Chase) -> bool {
    chase.moves_along(landings).all(|(from, to)| chase.allows(from, to))
}

fn is_legal_catch(landings: &[Square], chase: &Chase) -> bool {
    is_legal(landings, chase) && chase.ends_in_catch(landings)
}

fn is_par(landings: &[Square], chase: &Chase) -> Result<bool> {
    let best = chase.shortest(Search::DEFAULT_MAX_STATES)?;
    Ok(best.is_some_and(|steps| steps.len() == landings.len()))
}

fn other_order(landings: &[Square], chase: &Chase) -> Result<Option<Cause>> {
    let order = match chase.rules.order {
        TurnOrder::AntFirst => TurnOrder::SpiderFirst,
        TurnOrder::SpiderFirst => TurnOrder::AntFirst,
    };
    let other = chase.clone().under(&Rules { order, ..chase.rules.clone() });
    let explains = other.ends_in_catch(landings) && is_par(landings, &other)?;
    Ok(explains.then_some(Cause::OtherOrder(order)))
}

/// The path ends on an ant's track, at the wrong time.
fn mistimed(landings: &[Square], chase: &Chase) -> Option<Cause> {
    let end = *landings.last()?;
    chase.courses.iter().find_map(|course| {
        let walks = landings.len() as u32 - course.lag;
        let speed = chase.speed.squares() as u32;
        // The path ends `along` squares down the ant's line, while the ant has gone `due`.
        let gap = end.minus(course.start);
        let along = gap.chebyshev() as u32;
        let due = u64::from(walks) * u64::from(speed);
        if gap != course.heading.offset() * along as i32 {
            return None;
        }
        let is_a_step = |squares: u64| squares == 1 || squares == u64::from(speed);
        match u64::from(along) {
            0 => Some(Cause::OldSquare(0)),
            along if speed > 1 && along == u64::from(walks) => Some(Cause::SlowAnt),
            along if along < due && is_a_step(due - along) => Some(Cause::AntLate),
            along if along > due && is_a_step(along - due) => Some(Cause::AntEarly),
            squares if squares < due && along.is_multiple_of(speed) => {
                Some(Cause::OldSquare(along / speed))
            }
            _ => None,
        }
    })
}

/// Up and down are exchanged in the printed path, in the moves or in the ant's heading.
fn flipped_rows(answer: &PrintedPath, chase: &Chase) -> Option<Cause> {
    let mirror = |offset: Offset| Offset::new(-offset.rows, offset.cols);
    let steps: Vec<Move> = chase
        .rules
        .moves
        .as_slice()
        .iter()
        .filter_map(|step| Move::by(mirror(step.offset())))
        .collect();
    let both_rules =
        [chase.rules.clone(), Rules { moves: Moves::new(&steps), ..chase.rules.clone() }];
    let ants = chase.ants_after(0);
    let turned = ants.iter().map(|ant| {
        let heading =
            Heading::ALL.iter().find(|heading| heading.offset() == mirror(ant.heading.offset()));
        Ant { heading: *heading.expect("the compass is symmetric"), ..*ant }
    });
    let both_ants = [turned.collect(), ants];
    for rules in &both_rules {
        for ants in &both_ants {
            let other = Chase::unchecked(chase.size, chase.spider, ants, chase.speed, rules);
            let mut paths = answer.upside_down.iter().chain([&answer.landings]);
            if paths.any(|landings| is_legal_catch(landings, &other)) {
                return Some(Cause::FlippedRows);
            }
        }
    }
    None
}

/// A piece with whose moves the path is a catch, and the chase with those moves.
fn other_piece(landings: &[Square], chase: &Chase) -> Option<(&'static str, Chase)> {
    PIECES.iter().find_map(|&(name, steps)| {
        let other = chase.clone().under(&Rules { moves: Moves::new(steps), ..chase.rules.clone() });
        is_legal_catch(landings, &other).then_some((name, other))
    })
}
