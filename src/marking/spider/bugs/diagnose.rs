//! Holds each bug against the answers that a program gave.

use std::collections::HashSet;

use anyhow::Result;

use super::faulty::{FaultyRules, Visited, Walk};
use super::reach::Reach;
use super::{Bug, Suspect, catalogue, replay};
use crate::marking::spider::algorithm::Algorithm;
use crate::marking::spider::judge::{Judged, Referee};
use crate::marking::spider::read::Fit;
use crate::spider::rules::TurnOrder;
use crate::spider::rules::square::Square;

/// What an answer says of a bug.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Evidence {
    RulesOut,
    /// A program with the bug could give it, but that was not played.
    Allows,
    /// Playing the bug gives it.
    Gives,
}

/// The bugs that explain one answer, with the likeliest first and no name twice.
pub(in crate::marking::spider) fn causes(referee: &Referee, answer: &Judged) -> Result<Vec<Bug>> {
    if answer.verdict.is_right() {
        return Ok(Vec::new());
    }
    let suspects = catalogue(&referee.chase.rules.moves);
    let mut bugs: Vec<Bug> = Vec::new();
    for suspect in &suspects {
        let is_known = bugs.iter().any(|bug| bug.name() == suspect.bug.name());
        if !is_known && suspect.evidence(referee, answer)? == Evidence::Gives {
            bugs.extend(other_order(suspect, referee));
            bugs.push(suspect.bug.clone());
        }
    }
    if answer.search == Some(Algorithm::AStar) {
        bugs.sort_by_key(|bug| !matches!(bug, Bug::Inadmissible(_)));
    }
    if bugs.is_empty() {
        let suspects = suspects.into_iter().chain(old_square(referee, answer));
        bugs.extend(
            suspects.filter(|it| it.makes_a_catch(referee, answer)).map(|it| it.bug).take(1),
        );
    }
    Ok(bugs)
}

/// The bugs that give the most wrong answers of a search, and that none of its answers rules out.
/// With each comes the place of an answer that it gives.
pub(in crate::marking::spider) fn causes_of_all(
    answers: &[(&Referee, &Judged)],
) -> Result<Vec<(Bug, usize)>> {
    // A program that never finds a path is more than one bug away from right.
    let Some((first, _)) = answers.iter().find(|(_, answer)| answer.path.is_some()) else {
        return Ok(Vec::new());
    };
    let suspects = catalogue(&first.chase.rules.moves);
    let wrong = answers.iter().filter(|(_, answer)| !answer.verdict.is_right()).count();
    let mut explanations: Vec<Explanation<'_>> = Vec::new();
    for suspect in &suspects {
        explanations.extend(suspect.explain(answers)?.filter(|it| is_most(it.wrong.len(), wrong)));
    }
    // A program with several bugs fits none, but its paths that are no catch still show one.
    if explanations.is_empty() {
        let paths = answers.iter().filter_map(|(_, answer)| answer.path.as_ref());
        let faulty = paths.filter(|path| path.fit != Fit::Catch).count();
        for suspect in &suspects {
            let shows = |&at: &usize| suspect.makes_a_catch(answers[at].0, answers[at].1);
            let wrong: Vec<usize> = (0..answers.len()).filter(shows).collect();
            if is_most(wrong.len(), faulty) {
                explanations.push(Explanation { bug: &suspect.bug, wrong, right: 0 });
            }
        }
    }
    let strength = |it: &Explanation<'_>| (it.wrong.len(), it.right);
    let most = explanations.iter().map(strength).max();
    let best = explanations.iter().filter(|it| Some(strength(it)) == most);
    Ok(best.map(|it| (it.bug.clone(), it.wrong[0])).collect())
}

/// The answers that a bug gives.
struct Explanation<'a> {
    bug: &'a Bug,
    /// The places of the wrong ones.
    wrong: Vec<usize>,
    /// How many right ones there are.
    right: usize,
}

/// Among dozens of wrong answers, almost any bug gives one by chance.
fn is_most(explained: usize, all: usize) -> bool {
    explained > 0 && 2 * explained >= all
}

impl Suspect {
    /// `None` if some answer rules it out.
    fn explain(&self, answers: &[(&Referee, &Judged)]) -> Result<Option<Explanation<'_>>> {
        let mut explanation = Explanation { bug: &self.bug, wrong: Vec::new(), right: 0 };
        for (place, (referee, answer)) in answers.iter().enumerate() {
            match self.evidence(referee, answer)? {
                Evidence::RulesOut => return Ok(None),
                Evidence::Gives if answer.verdict.is_right() => explanation.right += 1,
                Evidence::Gives => explanation.wrong.push(place),
                Evidence::Allows => {}
            }
        }
        Ok(Some(explanation))
    }

    /// Whether a path that is no legal catch becomes one, though perhaps not a shortest.
    fn makes_a_catch(&self, referee: &Referee, answer: &Judged) -> bool {
        let is_made = |landings: &[Square]| self.rules.is_catch(landings, &referee.chase);
        answer.path.as_ref().is_some_and(|path| path.fit != Fit::Catch && is_made(&path.landings))
    }

    fn evidence(&self, referee: &Referee, answer: &Judged) -> Result<Evidence> {
        let chase = &referee.chase;
        let landings = answer.landings();
        let is_its_catch = |landings: &[Square]| {
            self.rules.is_catch(landings, chase) && !self.rules.passes_a_catch(landings, chase)
        };
        if !landings.is_none_or(is_its_catch) {
            return Ok(Evidence::RulesOut);
        }
        let Some(mut reach) = Reach::new(&self.rules, chase.spider, chase.size) else {
            return Ok(Evidence::Allows);
        };
        let played = self.rules.earliest_catch(chase, &mut reach).map(|(turn, _)| turn as usize);
        let is_a_star = answer.search.is_none_or(|search| search == Algorithm::AStar);
        Ok(match (&self.bug, landings) {
            (Bug::ForgetsTurn, _) => forgets_turn(self.rules.visited, played, referee, answer),
            (Bug::Inadmissible(_), _) if !is_a_star => Evidence::RulesOut,
            (Bug::Inadmissible(_), _) if answer.verdict.is_right() => Evidence::Allows,
            (Bug::Inadmissible(heuristic), Some(landings)) => {
                let is_given = replay::a_star_may_give(landings, chase, heuristic)?;
                if is_given { Evidence::Gives } else { Evidence::Allows }
            }
            (_, Some(landings))
                if answer.owes_shortest() && played.is_some_and(|it| it < landings.len()) =>
            {
                Evidence::RulesOut
            }
            (_, None) if played.is_some() && !self.rules.rejects(chase) => Evidence::RulesOut,
            _ => Evidence::Gives,
        })
    }
}

/// `played` is the length of the catch that a BFS with this bug finds.
fn forgets_turn(
    visited: Visited,
    played: Option<usize>,
    referee: &Referee,
    answer: &Judged,
) -> Evidence {
    let landings = answer.landings().unwrap_or_default();
    let length = answer.landings().map(<[Square]>::len);
    let on_the_way = &landings[..landings.len().saturating_sub(1)];
    let has_repeat = on_the_way.iter().collect::<HashSet<&Square>>().len() < on_the_way.len();
    // When a square is marked varies among programs, which can only help a BFS.
    let is_worse_than_played = played.is_some_and(|played| length.is_none_or(|it| it > played));
    let is_given = length == played
        || answer.search == Some(Algorithm::Dfs)
            && length.is_none()
            && replay::forgetful_dfs_misses(&referee.chase, visited);
    let is_out_of_character = match answer.search {
        Some(Algorithm::Bfs) => is_worse_than_played,
        Some(Algorithm::Dfs) => length.is_none() && !is_given,
        _ => false,
    };
    if has_repeat || is_out_of_character {
        Evidence::RulesOut
    } else if is_given {
        Evidence::Gives
    } else {
        Evidence::Allows
    }
}

/// An ant that is a whole turn off may be the other reading of the rules.
fn other_order(suspect: &Suspect, referee: &Referee) -> Option<Bug> {
    match (referee.chase.rules.order, suspect.rules.walk) {
        (TurnOrder::AntFirst, Walk::TurnsAhead(-1)) => {
            Some(Bug::OtherOrder(TurnOrder::SpiderFirst))
        }
        (TurnOrder::SpiderFirst, Walk::TurnsAhead(1)) => Some(Bug::OtherOrder(TurnOrder::AntFirst)),
        _ => None,
    }
}

/// A program that aims at the square where the path ends, if an ant has been there.
fn old_square(referee: &Referee, answer: &Judged) -> Option<Suspect> {
    let chase = &referee.chase;
    let landings = answer.landings()?;
    let was_at_end =
        |&turn: &u32| chase.courses.iter().any(|it| it.at(turn) == landings.last().copied());
    let turn = (0..landings.len() as u32).find(was_at_end)?;
    let right = FaultyRules::right(chase.rules.moves.as_slice());
    Some(Suspect {
        bug: Bug::OldSquare(turn),
        rules: FaultyRules { walk: Walk::Stands(turn), ..right },
    })
}
