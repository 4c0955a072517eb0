//! Tells which series counts the rounds, and which the creatures.

use anyhow::Result;

use super::captions::{Position, Series};
use crate::life::check::printout::PrintedFrame;
use crate::life::check::referee::Referee;

/// These only back up a number that does not recur often enough to show what it counts.
const ROUND_WORDS: [&str; 11] = [
    "round",
    "generation",
    "gen",
    "step",
    "iteration",
    "iter",
    "tick",
    "cycle",
    "day",
    "turn",
    "t",
];
const POPULATION_WORDS: [&str; 8] =
    ["population", "pop", "alive", "live", "living", "creature", "critter", "organism"];
/// Rounds that are played to see whether an unnamed series counts them.
const LONGEST_TRIAL: u64 = 100_000;

type Values = Vec<Option<u64>>;

/// Gives the frames their numbers and stated populations. Returns a note if a last heading has no frame.
pub(super) fn apply(
    all: &[Series],
    frames: &mut [PrintedFrame],
    referee: Referee,
) -> Result<Option<String>> {
    let populations: Vec<u128> =
        frames.iter().map(|frame| frame.snapshot.population()).collect::<Result<_>>()?;
    // What few frames have is no caption of theirs, and there may be very many such.
    let recurring: Vec<&Series> =
        all.iter().filter(|series| series.gaps() * 1000 >= frames.len()).collect();
    let mut counter: Option<((usize, bool), Values)> = None;
    let mut unused = None;
    for series in &recurring {
        let values = series.beside(series.position(frames.len()), frames.len());
        let rank = (values.iter().flatten().count(), names_round(series));
        if counter.as_ref().is_none_or(|(best, _)| rank > *best)
            && counts_rounds(series, &values, frames, referee)?
        {
            unused = series.unused_heading(frames.len());
            counter = Some((rank, values));
        }
    }
    let numbers = counter.map(|(_, values)| values).unwrap_or_default();
    frames.iter_mut().zip(numbers).for_each(|(frame, number)| frame.number = number);
    for (frame, stated) in frames.iter_mut().zip(census(&recurring, &populations)) {
        frame.stated_population = stated.map(u128::from);
    }
    Ok(unused.map(|number| {
        format!("The heading with the number {number} has no frame below it that could be read.")
    }))
}

/// Whether the words say `Generation 3`, `3rd round` or `after 3 steps`.
fn names_round(series: &Series) -> bool {
    let is_round = |word: &str| ROUND_WORDS.contains(&word);
    // `Births this round: 9` counts no rounds. A stem has lost its last s, so `this` is `thi`.
    let is_statistic = ["thi", "last", "per", "each"]
        .iter()
        .any(|word| series.wording.contains(&format!("{word} {}", series.word_before)));
    is_round(&series.word_before) && !is_statistic
        || is_round(&series.word_after) && ["after", ""].contains(&series.word_before.as_str())
}

fn counts_rounds(
    series: &Series,
    values: &Values,
    frames: &[PrintedFrame],
    referee: Referee,
) -> Result<bool> {
    let numbered: Vec<(usize, u64)> =
        values.iter().enumerate().filter_map(|(frame, value)| Some((frame, (*value)?))).collect();
    // A frame or two after the last round may have other words, such as `Final board`.
    if numbered.last().is_none_or(|&(frame, _)| frame + 3 < frames.len()) {
        return Ok(false);
    }
    if let [(frame, _)] = numbered[..] {
        // One number is a heading only if it says so, and is not the echo of an answer.
        let is_heading =
            series.word_before == "after" || series.is_last_line && series.wording.len() < 24;
        let is_answer =
            ["how many", "enter", "number of"].iter().any(|it| series.wording.contains(it));
        let is_alone = frames.len() <= 2 && frame + 1 == frames.len();
        return Ok(is_alone && names_round(series) && is_heading && !is_answer);
    }
    let steps = || numbered.windows(2).map(|pair| (pair[0], pair[1]));
    let is_by_one = |((_, a), (_, b)): &((usize, u64), (usize, u64))| a.checked_add(1) == Some(*b);
    let rises = steps().filter(|((_, a), (_, b))| a < b).count();
    // A counter may start again when the user asks for more rounds.
    let restarts_or_rises = steps().all(|((_, a), (_, b))| a <= b || b <= 1);
    if rises == 0 || !restarts_or_rises {
        return Ok(false);
    }
    let Some(((from, a), (to, b))) = steps().find(|step| step.0.1 < step.1.1 && !is_by_one(step))
    else {
        // A population can stand still, and rise by one now and then.
        return Ok(names_round(series) || numbered[0].1 <= 2 && 3 * rises + 1 >= numbered.len());
    };
    if names_round(series) {
        return Ok(true);
    }
    let [before, after] = [from, to].map(|frame| &frames[frame].snapshot);
    Ok(b - a <= LONGEST_TRIAL
        && !referee.leads_to(before, 1, after)?
        && referee.leads_to(before, b - a, after)?)
}

/// The series that agrees most with the populations, if it is clearly meant as one.
fn census(all: &[&Series], populations: &[u128]) -> Values {
    let mut best: (usize, Values) = (0, Vec::new());
    for series in all.iter().filter(|series| !series.is_log) {
        let is_named = [&series.word_before, &series.word_after]
            .iter()
            .any(|word| POPULATION_WORDS.contains(&word.as_str()));
        let usual = series.position(populations.len());
        for position in
            [usual, if usual == Position::Above { Position::Below } else { Position::Above }]
        {
            let values = series.beside(position, populations.len());
            let pairs = || {
                values
                    .iter()
                    .zip(populations)
                    .filter_map(|(value, &real)| Some((u128::from((*value)?), real)))
            };
            let mut agreed: Vec<u128> =
                pairs().filter(|(value, real)| value == real).map(|(_, real)| real).collect();
            let rank = 1 + agreed.len();
            agreed.dedup();
            let stated = pairs().count();
            let varies =
                pairs().any(|(value, _)| Some(value) != pairs().next().map(|(first, _)| first));
            let is_meant = is_named && varies || agreed.len() >= 2 && 3 * rank > stated;
            if is_meant && 2 * stated >= populations.len() && rank > best.0 {
                best = (rank, values);
            }
        }
    }
    best.1
}
