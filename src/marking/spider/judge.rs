//! Plays an answer, and finds where it first goes wrong.

use anyhow::Result;

use super::algorithm::Algorithm;
use super::notation::Notation;
use super::read::{Answer, AnswerReader, Reading, plausible};
use crate::spider::rules::chase::Chase;
use crate::spider::rules::moves::Move;
use crate::spider::rules::square::Square;
use crate::spider::search::Search;
use crate::support::error::{bail, ensure};
use crate::support::text::{listed, named};

/// The verdict on an answer, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Verdict {
    Shortest,
    /// A later catch by a search that owes no more.
    Catches,
    Longer,
    Misses,
    Illegal,
}

named!(Verdict, "a verdict", {
    Shortest => "shortest", Catches => "catches", Longer => "longer", Misses => "misses",
    Illegal => "illegal",
});

impl Verdict {
    pub(super) fn is_right(self) -> bool {
        self <= Verdict::Catches
    }
}

/// An answer whose notation and search are settled.
#[derive(Clone)]
pub(super) struct Judged {
    pub(super) line: u64,
    pub(super) search: Option<Algorithm>,
    /// `None` if it says that no catch exists.
    pub(super) path: Option<Reading>,
    pub(super) verdict: Verdict,
}

impl Judged {
    pub(super) fn landings(&self) -> Option<&[Square]> {
        self.path.as_ref().map(|path| &path.landings[..])
    }

    pub(super) fn owes_shortest(&self) -> bool {
        self.search.is_none_or(Algorithm::owes_shortest)
    }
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
    /// After it no catch can be made. After `better`, one can.
    LosesTheAnt {
        better: Move,
    },
    /// After it the whole catch takes `length` moves at best. `better` keeps par.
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

/// A chase, and its right answer.
#[derive(Clone)]
pub(super) struct Referee {
    pub(super) chase: Chase,
    /// A shortest catch, if there is any.
    pub(super) best: Option<Vec<Move>>,
}

impl Referee {
    pub(super) fn new(chase: Chase) -> Result<Referee> {
        Ok(Referee { best: chase.shortest(Search::DEFAULT_MAX_STATES)?, chase })
    }

    pub(super) fn par(&self) -> Option<usize> {
        self.best.as_ref().map(Vec::len)
    }

    pub(super) fn reader(&self, notation: Option<Notation>) -> AnswerReader<'_> {
        AnswerReader { chase: &self.chase, has_catch: self.best.is_some(), notation }
    }

    /// The worst answer, and the line and verdict of each. One that is surely wrong settles it,
    /// whatever doubt there is about another.
    pub(super) fn judge_all(
        &self,
        answers: &[Answer],
        search: Option<Algorithm>,
    ) -> Result<(Judged, Vec<(u64, Verdict)>)> {
        self.check_labels(answers, search)?;
        let results: Vec<Result<Judged>> =
            answers.iter().map(|it| self.judge(it, search)).collect();
        let has_fault = results.iter().flatten().any(|judged| !judged.verdict.is_right());
        let counted = results.into_iter().filter(|result| result.is_ok() || !has_fault);
        let all: Vec<Judged> = counted.collect::<Result<_>>()?;
        let verdicts = all.iter().map(|judged| (judged.line, judged.verdict)).collect();
        // Of equals, the first is taken.
        let worst = all.into_iter().rev().max_by_key(|judged| judged.verdict);
        Ok((worst.expect("a printout has an answer"), verdicts))
    }

    /// A name near a path may be a passing remark. Fails if the verdict rests on such a name, and
    /// the output nowhere has the search that is `given`.
    fn check_labels(&self, answers: &[Answer], given: Option<Algorithm>) -> Result<()> {
        let is_absent = |search: &Algorithm| answers.iter().all(|it| !it.searches.contains(search));
        let Some(given) = given.filter(is_absent) else { return Ok(()) };
        for answer in answers.iter().filter(|answer| !answer.is_named) {
            if let ([own], [path, ..]) = (&answer.searches[..], &plausible(&answer.readings)[..]) {
                ensure!(
                    self.verdict(path, Some(*own)) == self.verdict(path, Some(given)),
                    Undecided,
                    "line {}: the path should be that of {given}, but the output names {own} near it; name its search on its own line, or correct --search",
                    answer.line
                );
            }
        }
        Ok(())
    }

    /// `given` is the search of an answer that does not surely name its own.
    fn judge(&self, answer: &Answer, given: Option<Algorithm>) -> Result<Judged> {
        let line = answer.line;
        let search = if let [own] = answer.searches[..] { Some(own) } else { given };
        let readings = plausible(&answer.readings);
        let Some((&likeliest, others)) = readings.split_first() else {
            let verdict = if self.best.is_none() { Verdict::Shortest } else { Verdict::Misses };
            return Ok(Judged { line, search, path: None, verdict });
        };
        let verdict = self.verdict(likeliest, search);
        let dissenting = others.iter().filter(|other| self.verdict(other, search) != verdict);
        if let Some(other) = dissenting.min_by_key(|other| self.verdict(other, search)) {
            bail!(
                Undecided,
                "line {line}: the verdict is `{verdict}` with --notation {}, and `{}` with --notation {}; give the one that the program uses",
                likeliest.notation,
                self.verdict(other, search),
                other.notation
            );
        }
        let depends_on = |own: &Algorithm| self.verdict(likeliest, Some(*own)) != verdict;
        ensure!(
            search.is_some() || !answer.searches.iter().any(depends_on),
            Undecided,
            "line {line}: the catch is not a shortest one, and it may be that of {}; say which with --search",
            listed(&answer.searches, "or")
        );
        Ok(Judged { line, search, path: Some(likeliest.clone()), verdict })
    }

    fn verdict(&self, path: &Reading, search: Option<Algorithm>) -> Verdict {
        let owes_shortest = search.is_none_or(Algorithm::owes_shortest);
        match self.play(&path.landings) {
            PathEnd::Illegal(_) => Verdict::Illegal,
            PathEnd::Miss => Verdict::Misses,
            PathEnd::Catch(_) if self.par() == Some(path.landings.len()) => Verdict::Shortest,
            PathEnd::Catch(length) if !owes_shortest && length == path.landings.len() => {
                Verdict::Catches
            }
            PathEnd::Catch(_) => Verdict::Longer,
        }
    }

    fn play(&self, landings: &[Square]) -> PathEnd {
        for (index, (from, to)) in self.chase.moves_along(landings).enumerate() {
            if !self.chase.allows(from, to) {
                return PathEnd::Illegal(index);
            }
            if self.chase.is_catch(to, index as u32 + 1) {
                return PathEnd::Catch(index + 1);
            }
        }
        PathEnd::Miss
    }

    pub(super) fn bad_step(&self, judged: &Judged) -> Result<Option<BadStep>> {
        let Some(landings) = judged.landings().filter(|_| !judged.verdict.is_right()) else {
            return Ok(None);
        };
        let moves: Vec<(Square, Square)> = self.chase.moves_along(landings).collect();
        let flaw = match self.play(landings) {
            PathEnd::Illegal(index) => {
                let (from, to) = moves[index];
                let is_move = self.chase.rules.moves.between(from, to).is_some();
                Some((index, if is_move { Flaw::Falls } else { Flaw::NotAMove }))
            }
            PathEnd::Catch(length) if self.par() == Some(length) || !judged.owes_shortest() => {
                Some((length, Flaw::AfterTheCatch))
            }
            _ => self.first_loss(&moves, judged.owes_shortest())?,
        };
        Ok(flaw.map(|(index, flaw)| {
            let (from, to) = moves[index];
            BadStep { number: index + 1, from, to, flaw }
        }))
    }

    /// The first of some legal moves after which the search can no longer give what it owes.
    fn first_loss(
        &self,
        moves: &[(Square, Square)],
        owes_shortest: bool,
    ) -> Result<Option<(usize, Flaw)>> {
        let Some(par) = self.par() else { return Ok(None) };
        let moves = if owes_shortest { &moves[..par.min(moves.len())] } else { moves };
        let best_from = |square: Square, turns: usize| {
            self.chase.after(square, turns as u32).shortest(Search::DEFAULT_MAX_STATES)
        };
        let length_after = |index: usize| -> Result<Option<usize>> {
            Ok(best_from(moves[index].1, index + 1)?.map(|rest| index + 1 + rest.len()))
        };
        // What is lost stays lost, so a binary search finds the move.
        let mut kept: usize = 0;
        let mut lost = moves.len();
        while kept < lost {
            let middle = (kept + lost) / 2;
            if length_after(middle)?.is_some_and(|length| length == par || !owes_shortest) {
                kept = middle + 1;
            } else {
                lost = middle;
            }
        }
        let Some(&(from, _)) = moves.get(lost) else { return Ok(None) };
        let better = best_from(from, lost)?.expect("a catch could still be made")[0];
        let flaw = if owes_shortest {
            Flaw::LosesPar { length: length_after(lost)?, better }
        } else {
            Flaw::LosesTheAnt { better }
        };
        Ok(Some((lost, flaw)))
    }
}
