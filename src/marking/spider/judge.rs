//! Plays an answer, and finds where it first goes wrong.

use anyhow::Result;

use super::cause::Cause;
use super::find::Answer;
use crate::spider::rules::chase::Chase;
use crate::spider::rules::moves::Move;
use crate::spider::rules::square::Square;
use crate::spider::search::Search;
use crate::support::text::named;

/// The verdict on an answer, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Grade {
    Shortest,
    Longer,
    Misses,
    Illegal,
}

named!(Grade, "a verdict", { Shortest => "shortest", Longer => "longer", Misses => "misses", Illegal => "illegal" });

pub(crate) struct Judgement {
    pub(crate) answer: Answer,
    pub(crate) grade: Grade,
    pub(crate) bad_step: Option<BadStep>,
    pub(crate) cause: Option<Cause>,
}

pub(crate) struct BadStep {
    /// Counts from 1.
    pub(crate) number: usize,
    pub(crate) from: Square,
    pub(crate) to: Square,
    pub(crate) flaw: Flaw,
}

pub(crate) enum Flaw {
    NotAMove,
    Falls,
    AfterTheCatch,
    /// After it the whole catch takes `length` moves at best, or cannot be made. `better` keeps par.
    LosesPar {
        length: Option<usize>,
        better: Move,
    },
}

/// How a path ends when it is played.
enum Ending {
    /// The move with this index is not allowed.
    Illegal(usize),
    /// The ant is caught after this many moves.
    Catch(usize),
    Miss,
}

fn play(landings: &[Square], chase: &Chase) -> Ending {
    for (index, (from, to)) in chase.moves_along(landings).enumerate() {
        if !chase.allows(from, to) {
            return Ending::Illegal(index);
        }
        if chase.is_catch(to, index as u32 + 1) {
            return Ending::Catch(index + 1);
        }
    }
    Ending::Miss
}

pub(super) fn grade(answer: &Answer, chase: &Chase, par: Option<usize>) -> Grade {
    match play(&answer.landings, chase) {
        Ending::Illegal(_) => Grade::Illegal,
        Ending::Catch(_) if par == Some(answer.landings.len()) => Grade::Shortest,
        Ending::Catch(_) => Grade::Longer,
        Ending::Miss => Grade::Misses,
    }
}

pub(super) fn judge(answer: Answer, chase: &Chase, par: Option<usize>) -> Result<Judgement> {
    let landings = &answer.landings;
    let moves: Vec<(Square, Square)> = chase.moves_along(landings).collect();
    let flaw = match (play(landings, chase), par) {
        (Ending::Illegal(index), _) => {
            let (from, to) = moves[index];
            let is_move = chase.rules.moves.between(from, to).is_some();
            Some((index, if is_move { Flaw::Falls } else { Flaw::NotAMove }))
        }
        (Ending::Catch(length), _) if par == Some(length) => {
            (length < moves.len()).then_some((length, Flaw::AfterTheCatch))
        }
        (_, Some(par)) => lost_par(&moves[..par.min(moves.len())], chase, par)?,
        (_, None) => None,
    };
    let bad_step = flaw.map(|(index, flaw)| BadStep {
        number: index + 1,
        from: moves[index].0,
        to: moves[index].1,
        flaw,
    });
    let grade = grade(&answer, chase, par);
    let cause = if grade == Grade::Shortest { None } else { Cause::find(&answer, chase)? };
    Ok(Judgement { answer, grade, bad_step, cause })
}

/// The first of some legal moves, none of them a catch, after which par cannot be made.
fn lost_par(
    moves: &[(Square, Square)],
    chase: &Chase,
    par: usize,
) -> Result<Option<(usize, Flaw)>> {
    let best_from = |square: Square, turns: usize| {
        chase.after(square, turns as u32).shortest(Search::DEFAULT_MAX_STATES)
    };
    let length_after = |index: usize| -> Result<Option<usize>> {
        Ok(best_from(moves[index].1, index + 1)?.map(|rest| index + 1 + rest.len()))
    };
    // Once par is lost it stays lost, so a binary search finds the move.
    let mut kept: usize = 0;
    let mut lost = moves.len();
    while kept < lost {
        let middle = (kept + lost) / 2;
        if length_after(middle)? == Some(par) {
            kept = middle + 1;
        } else {
            lost = middle;
        }
    }
    let Some(&(from, _)) = moves.get(lost) else { return Ok(None) };
    let better = best_from(from, lost)?.expect("par could still be made")[0];
    Ok(Some((lost, Flaw::LosesPar { length: length_after(lost)?, better })))
}
