//! Looks for the fewest departures that reproduce every frame.

use super::assignment::Assignment;
use super::departure::Departure;
use super::evidence::{Evidence, Tally, Transition, reaches_the_middle};
use super::program::Program;
use super::wording::counts_that_differ;
use crate::life::rule::Totalistic;

const MOST_DEPARTURES: usize = 6;
/// The best sets of departures that are kept at each depth, with the right rule and with any.
const BEAM: usize = 3;
/// Searches that are made, each with the cells that refuted the answer of the one before.
const ATTEMPTS: usize = 3;
/// Enough departures can mimic any few wrong cells, so each after the first must have these.
const CELLS_FOR_A_DEPARTURE: usize = 3;
/// Explanations that are tried on every cell.
const MOST_TRIED: usize = 24;
/// Cells times rounds that are played where frames are several rounds apart.
const MOST_PLAYED: u64 = 2_500_000;
/// Departures rarer than this are not tried in pairs there.
pub(super) const COMMON: u32 = 2;

pub(super) type Explanation = Vec<Departure>;

pub(super) struct Search<'a> {
    pub(super) transitions: &'a [Transition],
    pub(super) assignment: Assignment,
}

/// Departures that may be a part of the explanation.
struct Suspect {
    departures: Explanation,
    errors: u32,
    best_rule: Totalistic,
    errors_by_best_rule: u32,
}

/// What one more departure must do.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Goal {
    ExplainAll,
    ExplainMore,
}

impl Search<'_> {
    /// All that were found with the fewest departures, likeliest first.
    pub(super) fn explanations(&self) -> Vec<Explanation> {
        let right = Program::right(self.assignment);
        for explanation in [vec![], vec![Departure::NeverAdvances]] {
            if self.is_reproduced_by(&explanation) {
                return vec![explanation];
            }
        }
        let single = self.transitions.iter().filter(|transition| transition.rounds == 1);
        let wrong_cells: usize =
            single.map(|transition| transition.wrong_cells(&right).count()).sum();
        if wrong_cells == 0 {
            return self.by_playing();
        }
        let most = MOST_DEPARTURES.min(1 + (wrong_cells - 1) / CELLS_FOR_A_DEPARTURE);
        let mut evidence = Evidence::sample(self.transitions);
        evidence.add_counterexamples(self.transitions, &right);
        for _ in 0..ATTEMPTS {
            let mut found = self.by_narrowing(&evidence, most);
            found.truncate(MOST_TRIED);
            let Some(likeliest) = found.first().cloned() else { break };
            found.retain(|explanation| self.is_reproduced_by(explanation));
            if !found.is_empty() {
                return found;
            }
            evidence.add_counterexamples(
                self.transitions,
                &Departure::program(&likeliest, self.assignment),
            );
        }
        Vec::new()
    }

    fn is_reproduced_by(&self, explanation: &[Departure]) -> bool {
        let program = Departure::program(explanation, self.assignment);
        self.transitions.iter().all(|transition| transition.is_reproduced_by(&program))
    }

    /// Adds one departure at a time to those that leave the fewest cells wrong. The rule needs no
    /// search, since it can be read off the cells.
    fn by_narrowing(&self, evidence: &Evidence<'_>, most: usize) -> Vec<Explanation> {
        let departures = Departure::all(self.assignment.edges);
        let right = evidence.tallies(&Program::right(self.assignment));
        let mut suspects = vec![self.suspect(Vec::new(), &right.total())];
        let mut found: Vec<Explanation> = Vec::new();
        for depth in 0..=most {
            found.extend(suspects.iter().filter_map(|suspect| self.explanation(suspect, most)));
            if depth == most || found.iter().any(|explanation| explanation.len() == depth) {
                break;
            }
            let parents = best(suspects);
            let children = |goal: Goal| -> Vec<Suspect> {
                let room = most - depth;
                let of =
                    |parent: &Suspect| self.children(parent, &departures, evidence, room, goal);
                parents.iter().flat_map(of).collect()
            };
            // The last departure is much quicker to find, and then no others are needed.
            suspects = children(Goal::ExplainAll);
            if suspects.iter().all(|suspect| suspect.errors > 0) {
                suspects = children(Goal::ExplainMore);
            }
        }
        let fewest = found.iter().map(Vec::len).min();
        found.retain(|explanation| Some(explanation.len()) == fewest);
        self.likeliest_first(found)
    }

    fn suspect(&self, departures: Explanation, tally: &Tally) -> Suspect {
        let best_rule = tally.best_rule(self.assignment.rule);
        Suspect {
            departures,
            errors: tally.errors(self.assignment.rule),
            best_rule,
            errors_by_best_rule: tally.errors(best_rule),
        }
    }

    /// The suspects with one more departure that do so much better that `room` departures may do.
    fn children(
        &self,
        parent: &Suspect,
        departures: &[Departure],
        evidence: &Evidence<'_>,
        room: usize,
        goal: Goal,
    ) -> Vec<Suspect> {
        let program = Departure::program(&parent.departures, self.assignment);
        let tallies = evidence.tallies(&program);
        let rules = [self.assignment.rule, parent.best_rule];
        // While the middle of the board is wrong, the edges cannot be judged.
        let is_middle_right = tallies.is_middle_right();
        let is_worth_trying = |departure: &&Departure| {
            (is_middle_right || reaches_the_middle(**departure))
                && rules.iter().any(|&rule| tallies.can_gain_by(**departure, rule))
        };
        let gains = |before: u32, after: u32| {
            after < before
                && (!is_middle_right || 2 * room * (before - after) as usize >= before as usize)
        };
        let mut children = Vec::new();
        for &departure in departures.iter().filter(is_worth_trying) {
            let mut changed = program.clone();
            departure.apply(&mut changed);
            if goal == Goal::ExplainAll && !evidence.fits_after(&tallies, departure, &changed) {
                continue;
            }
            let tally = evidence.total_after(&tallies, departure, &changed);
            let child = self.suspect([&parent.departures[..], &[departure]].concat(), &tally);
            if gains(parent.errors, child.errors)
                || gains(parent.errors_by_best_rule, child.errors_by_best_rule)
            {
                children.push(child);
            }
        }
        children
    }

    fn explanation(&self, suspect: &Suspect, most: usize) -> Option<Explanation> {
        if suspect.errors == 0 {
            return Some(suspect.departures.clone());
        }
        let rule = suspect.best_rule;
        // A rule under which nothing lives would explain any program that prints empty frames.
        let has_life = (0..=8).any(|count| rule.next(false, count) || rule.next(true, count));
        let is_affordable = suspect.departures.len() + self.wrong_counts(rule).div_ceil(2) <= most;
        (suspect.errors_by_best_rule == 0 && has_life && is_affordable)
            .then(|| [&suspect.departures[..], &[Departure::Rule(rule)]].concat())
    }

    fn wrong_counts(&self, rule: Totalistic) -> usize {
        let fates = [(false, false), (false, true), (true, false), (true, true)];
        fates
            .iter()
            .map(|&(was, is)| counts_that_differ(rule, self.assignment.rule, was, is).len())
            .sum()
    }

    fn likeliest_first(&self, mut found: Vec<Explanation>) -> Vec<Explanation> {
        let rarity = |departure: &Departure| match *departure {
            Departure::Rule(rule) => departure.rarity() + self.wrong_counts(rule) as u32 / 2,
            _ => departure.rarity(),
        };
        found.sort_by_key(|explanation| explanation.iter().map(rarity).sum::<u32>());
        found
    }

    /// Between frames that are rounds apart a near miss looks like noise, so each departure and
    /// each common pair is simply played.
    fn by_playing(&self) -> Vec<Explanation> {
        let mut singles = Departure::all(self.assignment.edges);
        singles.extend(Departure::near_rules(self.assignment.rule));
        singles.sort_by_key(|departure| departure.rarity());
        let common = &singles[..singles.partition_point(|departure| departure.rarity() <= COMMON)];
        let pairs = (0..common.len()).flat_map(|second| {
            common[..second].iter().map(move |&first| vec![first, common[second]])
        });
        let longest = self
            .transitions
            .iter()
            .map(|transition| transition.before.size().area().saturating_mul(transition.rounds))
            .max();
        let tries = (MOST_PLAYED / longest.unwrap_or(1).max(1)).max(12) as usize;
        let fits = |explanation: &Explanation| self.is_reproduced_by(explanation);
        let mut found: Vec<Explanation> =
            singles.iter().map(|&single| vec![single]).take(tries).filter(fits).collect();
        if found.is_empty() {
            found.extend(pairs.take(tries / 2).filter(fits));
        }
        self.likeliest_first(found)
    }
}

/// The suspects that are worth another departure.
fn best(mut suspects: Vec<Suspect>) -> Vec<Suspect> {
    let mut best: Vec<Suspect> = Vec::new();
    let measures: [fn(&Suspect) -> u32; 2] =
        [|suspect| suspect.errors, |suspect| suspect.errors_by_best_rule];
    for measure in measures {
        suspects.sort_by_key(measure);
        let mut taken = 0;
        let mut rest = Vec::new();
        for suspect in suspects {
            let is_known =
                |other: &Suspect| suspect.departures.iter().all(|it| other.departures.contains(it));
            if best.iter().any(is_known) {
                continue;
            }
            taken += 1;
            if taken <= BEAM { best.push(suspect) } else { rest.push(suspect) }
        }
        suspects = rest;
    }
    best
}
