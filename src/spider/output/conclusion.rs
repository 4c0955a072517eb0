//! What the figures of `spider compare` come to, in words. It claims no more than they show.

use super::window::{TerminalWindow, wrap};
use crate::spider::study::compare::Total;
use crate::spider::study::sample::Sample;
use crate::spider::study::tournament::Scoreboard;
use crate::support::text::listed;

/// Equal means may differ by this much, since their sums are rounded.
const TOLERANCE: f64 = 1e-9;

/// A figure by which players are ranked, and the words for it.
struct Criterion {
    verb: &'static str,
    superlative: &'static str,
    /// What follows the figure of a player that is compared with nobody.
    unit: &'static str,
    /// Where the figure was measured.
    basis: &'static str,
    is_more_better: bool,
    sign: &'static str,
    /// The figures come from random chases or games, so a lead may be chance.
    is_drawn: bool,
}

const MANY_CHASES: Criterion = Criterion {
    verb: "expanded",
    superlative: "fewest states",
    unit: "states",
    basis: "in an average chase",
    is_more_better: false,
    sign: "",
    is_drawn: true,
};
const ONE_CHASE: Criterion = Criterion { basis: "in this chase", is_drawn: false, ..MANY_CHASES };
const ALONE: Criterion = Criterion {
    verb: "ate",
    superlative: "most ants",
    unit: "of the ants",
    basis: "when alone",
    is_more_better: true,
    sign: "%",
    is_drawn: true,
};
const AS_RIVALS: Criterion = Criterion { basis: "in their games", ..ALONE };

/// A player's name and figure.
type Entrant = (String, Sample);

/// The conclusion from random chases.
pub(super) fn of_chases(totals: &[Total], window: Option<TerminalWindow>) -> Vec<String> {
    let sentences = [catches(totals, " whenever there was one"), effort(totals, &MANY_CHASES)];
    lines(&sentences, window)
}

/// The conclusion from the chase of a scenario.
pub(super) fn of_one_chase(totals: &[Total], window: Option<TerminalWindow>) -> Vec<String> {
    lines(&[catches(totals, ""), effort(totals, &ONE_CHASE)], window)
}

/// The conclusion from whole games: who is best alone, and how the best two fare as rivals.
pub(super) fn of_games(overall: &Scoreboard, window: Option<TerminalWindow>) -> Vec<String> {
    let solos = overall.solos.iter().map(|solo| (solo.player.to_string(), solo.eaten));
    let ranking = ALONE.rank(solos);
    let mut sentences = vec![ALONE.describe(&ranking)];
    if let [(first, _), (second, _), ..] = &ranking[..] {
        let mut duels = overall.duels.iter().map(|duel| {
            let names = [duel.player.to_string(), duel.rival.to_string()];
            AS_RIVALS.rank(names.into_iter().zip(duel.eaten))
        });
        let is_of_best = |duel: &Vec<Entrant>| {
            let names = [&duel[0].0, &duel[1].0];
            names == [first, second] || names == [second, first]
        };
        if let Some(duel) = duels.find(is_of_best) {
            sentences.push(format!("When the best two meet, {}", AS_RIVALS.describe(&duel)));
        }
    }
    lines(&sentences, window)
}

fn lines(sentences: &[String], window: Option<TerminalWindow>) -> Vec<String> {
    wrap(&format!("Conclusion: {}", sentences.join(" ")), "", window.or(Some(TerminalWindow::PAGE)))
}

fn is_optimal(total: &&Total) -> bool {
    total.optimal == total.caught
}

/// Which searches found shortest catches. Every search finds some catch if there is one.
fn catches(totals: &[Total], how_often: &str) -> String {
    if totals.iter().all(|total| total.caught == 0) {
        return "no ant could be caught.".into();
    }
    let (optimal, others): (Vec<&Total>, Vec<&Total>) = totals.iter().partition(is_optimal);
    let names = |totals: &[&Total]| listed(totals.iter().map(|total| &total.search), "and");
    let who = match (optimal.len(), others.len()) {
        (1, 0) => names(&optimal),
        (0, 1) => return format!("{} did not find a shortest catch{how_often}.", names(&others)),
        (_, 0) => "every search".into(),
        (0, _) => "no search".into(),
        (found, failed) if found <= failed => format!("only {}", names(&optimal)),
        _ => format!("every search but {}", names(&others)),
    };
    format!("{who} found a shortest catch{how_often}.")
}

/// Which search did the least work. If that one loses moves, the best of those that lose none is
/// named too.
fn effort(totals: &[Total], criterion: &Criterion) -> String {
    let entrant = |total: &Total| (total.search.to_string(), total.expanded);
    let all = criterion.rank(totals.iter().map(entrant));
    let optimal = criterion.rank(totals.iter().filter(is_optimal).map(entrant));
    let sentences = criterion.describe(&all);
    if optimal.len() < 2 || is_tie(optimal[0].1, all[0].1) {
        return sentences;
    }
    format!("{sentences} Of those that lost no move, {}", criterion.describe(&optimal))
}

fn is_tie(a: Sample, b: Sample) -> bool {
    (a.mean() - b.mean()).abs() < TOLERANCE
}

fn names<'a>(entrants: impl IntoIterator<Item = &'a Entrant>) -> String {
    listed(entrants.into_iter().map(|(name, _)| name), "and")
}

impl Criterion {
    /// The best comes first.
    fn rank(&self, entrants: impl Iterator<Item = Entrant>) -> Vec<Entrant> {
        let mut ranking: Vec<Entrant> = entrants.collect();
        ranking.sort_by(|(_, a), (_, b)| {
            let order = a.mean().total_cmp(&b.mean());
            if self.is_more_better { order.reverse() } else { order }
        });
        ranking
    }

    /// Who leads a ranking, by how much, and how sure that is. The ranking is not empty.
    fn describe(&self, ranking: &[Entrant]) -> String {
        let Criterion { verb, superlative, unit, basis, .. } = self;
        let best = ranking[0].1;
        let figure = self.figure(best);
        let (leaders, rest) =
            ranking.split_at(ranking.partition_point(|&(_, other)| is_tie(best, other)));
        let who = names(leaders);
        let lead = match (leaders, rest) {
            ([_], []) => return format!("{who} {verb} {figure} {unit} {basis}."),
            (_, []) => return format!("{who} tie: each {verb} {figure} {unit} {basis}."),
            ([_], _) => format!("{who} {verb} the {superlative} {basis}"),
            _ => format!("{who} tie for the {superlative} {basis}"),
        };
        let (next, next_best) = &rest[0];
        let sentence = format!("{lead}: {figure}, against {} for {next}.", self.figure(*next_best));
        if self.is_drawn { format!("{sentence} {}", certainty(leaders, rest)) } else { sentence }
    }

    fn figure(&self, sample: Sample) -> String {
        let decimals = usize::from(self.is_drawn);
        let margin = sample.margin().map_or(String::new(), |margin| format!(" ±{margin:.1}"));
        format!("{:.decimals$}{}{margin}", sample.mean(), self.sign)
    }
}

/// Whether the 95% intervals tell the leaders from the rest.
fn certainty(leaders: &[Entrant], rest: &[Entrant]) -> String {
    if leaders[0].1.margin().is_none() {
        return "One measurement gives no 95% interval, so the lead may be chance.".into();
    }
    let is_close = |(_, other): &&Entrant| {
        leaders.iter().any(|(_, leader)| leader.overlaps(*other) == Some(true))
    };
    let close: Vec<&Entrant> = rest.iter().filter(is_close).collect();
    if close.is_empty() {
        return "The 95% intervals are apart, so the lead is unlikely to be chance.".into();
    }
    format!("The 95% intervals overlap, so the lead over {} may be chance.", names(close))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The conclusion about searches with these names, shortest catches of 2, and expanded states.
    fn conclude(searches: &[(&str, u64, &[f64])]) -> String {
        let total = |&(formula, optimal, expanded): &(&str, u64, &[f64])| Total {
            search: crate::spider::search::Search::AStar(formula.parse().unwrap()),
            caught: 2,
            optimal,
            expanded: expanded.iter().copied().collect(),
        };
        let totals: Vec<Total> = searches.iter().map(total).collect();
        of_chases(&totals, None).join(" ").replace("astar:", "")
    }

    #[test]
    fn a_lead_is_trusted_only_over_those_whose_intervals_lie_apart() {
        let steady: &[f64] = &[5.0, 5.0, 5.0];
        assert_eq!(
            conclude(&[("avg", 2, &[9.0, 9.0, 9.0]), ("reach", 2, steady)]),
            "Conclusion: every search found a shortest catch whenever there was one. reach expanded \
             the fewest states in an average chase: 5.0 ±0.0, against 9.0 ±0.0 for avg. The 95% \
             intervals are apart, so the lead is unlikely to be chance."
        );
        let erratic = ("max", 2, &[1.0, 1.0, 88.0][..]);
        let text = conclude(&[erratic, ("avg", 2, &[9.0, 9.0, 9.0]), ("reach", 2, steady)]);
        assert!(text.ends_with("overlap, so the lead over max may be chance."), "{text}");
        let text = conclude(&[("avg", 2, &[9.0]), ("reach", 2, &[5.0])]);
        assert!(text.ends_with("no 95% interval, so the lead may be chance."), "{text}");
    }

    #[test]
    fn a_tie_has_no_winner() {
        let tied = [("avg", 2, &[4.0, 6.0][..]), ("max", 2, &[6.0, 4.0]), ("h1", 2, &[7.0, 7.0])];
        assert!(conclude(&tied[..2]).contains("avg and max tie: each expanded 5.0"));
        assert!(conclude(&tied).contains("avg and max tie for the fewest states"));
    }

    #[test]
    fn a_quick_search_that_loses_moves_does_not_hide_the_best_that_loses_none() {
        let text = conclude(&[("manhattan", 1, &[2.0]), ("avg", 2, &[9.0]), ("reach", 2, &[5.0])]);
        for part in [
            "every search but manhattan found",
            "manhattan expanded the fewest",
            "lost no move, reach expanded the fewest",
        ] {
            assert!(text.contains(part), "{text}");
        }
    }
}
