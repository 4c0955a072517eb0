//! Plays an answer, and finds where it first goes wrong.

use anyhow::Result;

use super::cause::Cause;
use super::find::PrintedPath;
use crate::spider::rules::chase::Chase;
use crate::spider::rules::moves::Move;
use crate::spider::rules::square::Square;
use crate::spider::search::Search;
use crate::support::text::named;

/// The verdict on an answer, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Verdict {
    Shortest,
    Longer,
    Misses,
    Illegal,
}

named!(Verdict, "a verdict", { Shortest => "shortest", Longer => "longer", Misses => "misses", Illegal => "illegal" });

pub(super) struct JudgedPath {
    pub(super) answer: PrintedPath,
    pub(super) verdict: Verdict,
    pub(super) bad_step: Option<BadStep>,
    pub(super) cause: Option<Cause>,
}

pub(super) struct BadStep {
    /// Counts from 1.
    pub(super) number: usize,
    pub(super) from: Square,
    pub(super) to: Square,
    pub(super) flaw: Flaw,
}

pub(super) enum Flaw {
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
enum PathEnd {
    /// The move with this index is not allowed.
    Illegal(usize),
    /// The ant is caught after this many moves.
    Catch(usize),
    Miss,
}

fn play(landings: &[Square], chase: &Chase) -> PathEnd {
    for (index, (from, to)) in chase.moves_along(landings).enumerate() {
        if !chase.allows(from, to) {
            return PathEnd::Illegal(index);
        }
        if chase.is_catch(to, index as u32 + 1) {
            return PathEnd::Catch(index + 1);
        }
    }
    PathEnd::Miss
}

pub(super) fn verdict(answer: &PrintedPath, chase: &Chase, par: Option<usize>) -> Verdict {
    match play(&answer.landings, chase) {
        PathEnd::Illegal(_) => Verdict::Illegal,
        PathEnd::Catch(_) if par == Some(answer.landings.len()) => Verdict::Shortest,
        PathEnd::Catch(_) => Verdict::Longer,
        PathEnd::Miss => Verdict::Misses,
    }
}

pub(super) fn judge(answer: PrintedPath, chase: &Chase, par: Option<usize>) -> Result<JudgedPath> {
    let landings = &answer.landings;
    let moves: Vec<(Square, Square)> = chase.moves_along(landings).collect();
    let flaw = match (play(landings, chase), par) {
        (PathEnd::Illegal(index), _) => {
            let (from, to) = moves[index];
            let is_move = chase.rules.moves.between(from, to).is_some();
            Some((index, if is_move { Flaw::Falls } else { Flaw::NotAMove }))
        }
        (PathEnd::Catch(length), _) if par == Some(length) => {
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
    let verdict = verdict(&answer, chase, par);
    let cause = if verdict == Verdict::Shortest { None } else { Cause::find(&answer, chase)? };
    Ok(JudgedPath { answer, verdict, bad_step, cause })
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
