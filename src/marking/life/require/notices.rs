//! Looks for the notices that the population is falling, and that it is gone.
//!
//! Text `n` stands between rounds `n` and `n + 1`, so it may speak of either.

use std::collections::HashSet;
use std::ops::Range;

use anyhow::Result;

use super::story::{ShownRound, Story};
use super::{Feature, Requirement, Showing};
use crate::support::error::bail;
use crate::support::text::quote;

/// A notice of decline is due after so many falls in a row. It may come after any fall.
pub(in crate::marking::life) const FALLS_BEFORE_A_NOTICE: usize = 5;

/// A line is a notice if it has a word from each list of one of these phrases, in that order. A
/// `-` stands for any ending.
type Phrase = &'static [&'static [&'static str]];

#[rustfmt::skip]
const DECLINE: &[Phrase] = &[
    &[&["declin-", "decreas-", "fall-", "fell", "shrink-", "shrunk", "shrank", "dropp-", "dwindl-", "diminish-"]],
    &[&["population", "colony"], &["dying", "down", "smaller"]],
];

#[rustfmt::skip]
const EXTINCTION: &[Phrase] = &[
    &[&["extinct-"]],
    &[&["all", "every-", "population", "colony"], &["died", "dead", "gone", "perished"]],
    &[&["died", "wiped"], &["out"]],
    &[&["no", "nobody", "nothing", "none"], &["left", "alive", "living", "live", "life", "remain-", "surviv-"]],
    &[&["no"], &["more"], &["creature-", "critter-", "cell-", "organism-"]],
    &[&["board", "grid", "world"], &["empty"]],
];

/// With these, a line says that something is not so, or not yet.
const DOUBTS: [&str; 7] = ["not", "false", "if", "when", "until", "near", "nearly"];

/// Whether a line in small letters is worded as this notice.
fn is_notice(line: &str, requirement: &Requirement) -> bool {
    if let Some(words) = &requirement.words {
        return line.contains(words);
    }
    let sentences = line.split_inclusive(['.', '!', '?']).filter(|it| !it.ends_with('?'));
    sentences.map(words_of).any(|words| {
        let is_denied = words.last() == Some(&"no") || words.iter().any(|it| DOUBTS.contains(it));
        let has = |phrases: &[Phrase]| phrases.iter().any(|phrase| has_phrase(&words, phrase));
        !is_denied
            && match requirement.feature {
                Feature::Decline => has(DECLINE),
                _ => has(EXTINCTION) && !has(DECLINE),
            }
    })
}

/// Numbers are words too.
fn words_of(text: &str) -> Vec<&str> {
    text.split(|symbol: char| !symbol.is_alphanumeric()).filter(|word| !word.is_empty()).collect()
}

/// A number inside the phrase makes it a row of figures, as in `population 9, died 3`.
fn has_phrase(words: &[&str], phrase: Phrase) -> bool {
    let fits = |word: &str, pattern: &str| match pattern.strip_suffix('-') {
        Some(stem) => word.starts_with(stem),
        None => word == pattern,
    };
    words.split(|word| is_number(word)).any(|stretch| {
        let mut rest = stretch.iter();
        phrase.iter().all(|choices| rest.any(|word| choices.iter().any(|it| fits(word, it))))
    })
}

fn is_number(word: &str) -> bool {
    word.starts_with(|symbol: char| symbol.is_ascii_digit())
}

pub(super) fn inspect(requirement: &Requirement, story: &Story) -> Result<Showing> {
    let is_decline = requirement.feature == Feature::Decline;
    let has_happened = |round: &ShownRound| {
        if is_decline { round.deaths > round.births } else { round.population == 0 }
    };
    let last = story.rounds.len();
    let notice_in = |text: usize| story.texts[text].iter().find(|it| is_notice(it, requirement));
    for text in usize::from(!story.is_start_shown)..=last {
        let around = &story.rounds[text.saturating_sub(1)..last.min(text + 1)];
        // The last text may speak of a round that is not shown.
        let may_come = text == last && (story.dies_next || is_decline && story.is_cut_off);
        if let Some(line) =
            notice_in(text).filter(|_| !may_come && !around.iter().any(has_happened))
        {
            let round = around.first().map_or(0, |round| round.number);
            let line = quote(line.trim());
            return Ok(Showing::Unmet(
                round,
                format!("It says {line} at round {round}, which is not so."),
            ));
        }
    }
    let occasion = if is_decline { long_decline(story) } else { extinction(story) };
    let Some((round, texts)) = occasion else {
        let has_spoken = (1..=last).any(|text| notice_in(text).is_some());
        return Ok(if has_spoken { Showing::Met } else { Showing::Untested });
    };
    if texts.clone().any(|text| notice_in(text).is_some()) {
        return Ok(Showing::Met);
    } else if story.is_cut_off && texts.end > last {
        return Ok(Showing::Untested);
    }
    let feature = requirement.feature;
    if let Some(line) = new_line(story, texts, feature).filter(|_| requirement.words.is_none()) {
        bail!(
            Undecided,
            "cannot tell whether {} is the notice of {feature}; name a notice's words with --require {feature}=WORDS",
            quote(line.trim())
        );
    }
    let event = if is_decline {
        format!("the population has fallen {FALLS_BEFORE_A_NOTICE} times in a row")
    } else {
        "all creatures have died".into()
    };
    Ok(Showing::Unmet(round, format!("At round {round} {event}, and there is no notice of it.")))
}

/// The round in which a notice is first due, and the texts in which it may stand.
fn long_decline(story: &Story) -> Option<(u64, Range<usize>)> {
    let has_fallen = |round: &ShownRound| round.deaths > round.births;
    let is_long =
        |rounds: &[ShownRound]| rounds.iter().all(|it| has_fallen(it) && it.population > 0);
    let first = story.rounds.windows(FALLS_BEFORE_A_NOTICE).position(is_long)?;
    let falls = story.rounds[first..].iter().take_while(|round| has_fallen(round)).count();
    Some((story.rounds[first + FALLS_BEFORE_A_NOTICE - 1].number, first..first + falls + 1))
}

/// The same for an extinction. Its notice may wait for the end of the game.
fn extinction(story: &Story) -> Option<(u64, Range<usize>)> {
    let first = story.rounds.iter().position(|round| round.population == 0)?;
    Some((story.rounds[first].number, first..story.texts.len()))
}

/// A line that first appears where a notice is due, and so may be one in other words.
fn new_line(story: &Story, due: Range<usize>, feature: Feature) -> Option<&String> {
    let other = Requirement {
        feature: if feature == Feature::Decline { Feature::Extinction } else { Feature::Decline },
        words: None,
    };
    // Two rounds show the usual lines. After a decline may come an extinction, or the end.
    let due = match feature {
        Feature::Decline => due.start + 2..due.end - 2,
        _ => due.start..due.end.min(due.start + 2),
    };
    let wording = |line: &String| {
        let words = words_of(line).into_iter().filter(|word| !is_number(word));
        words.map(|word| word.trim_end_matches('s')).collect::<String>()
    };
    let mut usual: HashSet<String> =
        story.texts[..due.start].iter().flatten().map(wording).collect();
    usual.insert(String::new());
    let mut lines = story.texts[due].iter().flatten();
    lines.find(|line| !usual.contains(&wording(line)) && !is_notice(line, &other))
}
