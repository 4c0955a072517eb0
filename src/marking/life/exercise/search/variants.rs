//! Varies a dialogue in which a program has shown its board: how it goes on, stops and wraps.

use super::clues::Clues;
use super::openings::{lines, words};
use super::table::{BEFORE_GOING_ON, ENDINGS, GO_ONS, STOPS, SWITCH_FLAGS, SWITCHES};
use crate::marking::life::exercise::dialogue::{Dialogue, GoOn};

/// The ways to go on from this opening.
pub(super) fn endings(opening: &Dialogue, clues: &Clues<'_>) -> Vec<Dialogue> {
    let with = |ending: &str, go_on: Option<(&str, &str)>| Dialogue {
        ending: lines(ending),
        go_on: go_on.map(|(yes, no)| GoOn { yes: yes.into(), no: no.into() }),
        ..opening.clone()
    };
    let go_ons = |count: usize| GO_ONS[..count].iter().copied();
    let own_words = clues.words();
    let mut all: Vec<Dialogue> = ENDINGS[..2].iter().map(|ending| with(ending, None)).collect();
    all.extend(go_ons(GO_ONS.len()).map(|go_on| with("", Some(go_on))));
    all.extend(ENDINGS[2..].iter().map(|ending| with(ending, None)));
    all.extend(
        BEFORE_GOING_ON[1..].iter().flat_map(|it| go_ons(2).map(|go_on| with(it, Some(go_on)))),
    );
    all.extend(own_words.iter().map(|word| with(&format!("{word}/{{rounds}}"), None)));
    all.extend(own_words.iter().map(|word| with("", Some((word, "q")))));
    all
}

/// The rounds as a last argument.
pub(super) fn with_rounds_argument(dialogue: &Dialogue, clues: &Clues<'_>) -> Vec<Dialogue> {
    let flags = ["-g", "-n", "--rounds", "--generations"].into_iter();
    let flags = flags.filter(|flag| clues.code.is_some() && clues.mentions(&[flag]));
    let last_words =
        ["{rounds}".into()].into_iter().chain(flags.map(|it| format!("{it} {{rounds}}")));
    let with = |last: String| Dialogue {
        args: [dialogue.args.clone(), words(&last)].concat(),
        ..dialogue.clone()
    };
    last_words.filter(|_| clues.takes_arguments()).map(with).collect()
}

/// The same with a round more or less, and with other ways to stop.
pub(super) fn recounted(dialogue: &Dialogue, clues: &Clues<'_>, must_stop: bool) -> Vec<Dialogue> {
    let Some(GoOn { yes, no }) = &dialogue.go_on else {
        let one_more = Dialogue { extra_rounds: 1, ..dialogue.clone() };
        return Vec::from_iter(dialogue.gives_the_rounds().then_some(one_more));
    };
    let others = STOPS.iter().copied().chain(clues.words()).filter(|word| must_stop && word != yes);
    let with = |no: &str, extra_rounds: i64| {
        let go_on = Some(GoOn { yes: yes.clone(), no: no.into() });
        Dialogue { go_on, extra_rounds, ..dialogue.clone() }
    };
    let stops = [no.as_str()].into_iter().chain(others);
    stops.flat_map(|no| [0, -1, 1].map(|extra| with(no, extra))).collect()
}

/// The same with one answer changed. If it `may_ask` about wrapping, one may be added too.
pub(super) fn switched(dialogue: &Dialogue, clues: &Clues<'_>, may_ask: bool) -> Vec<Dialogue> {
    let mut all: Vec<Dialogue> = Vec::new();
    let is_answer = |line: &String| line != "{board}" && line != dialogue.board_file();
    for answer in SWITCHES.iter().filter(|_| clues.reads_input).map(|it| it.to_string()) {
        let Dialogue { opening, ending, .. } = dialogue;
        for place in 0..opening.len() + ending.len() {
            let mut other = dialogue.clone();
            let line = other.opening.iter_mut().chain(&mut other.ending).nth(place);
            line.into_iter()
                .filter(|line| is_answer(line))
                .for_each(|line| line.clone_from(&answer));
            all.push(other);
        }
        for place in [0, ending.len()].into_iter().filter(|_| may_ask) {
            let mut other = dialogue.clone();
            other.ending.insert(place, answer.clone());
            all.push(other);
        }
    }
    for flag in
        SWITCH_FLAGS.iter().filter(|it| may_ask && clues.takes_arguments() && clues.mentions(&[it]))
    {
        all.push(Dialogue {
            args: [dialogue.args.clone(), words(flag)].concat(),
            ..dialogue.clone()
        });
    }
    all
}

/// The ways to go on between which edits may be typed.
pub(in crate::marking::life::exercise) fn for_edits(dialogue: &Dialogue) -> Vec<Dialogue> {
    if dialogue.has_a_place_for_edits() {
        return vec![dialogue.clone()];
    }
    let usual = GO_ONS[..4].iter().map(|&(yes, no)| GoOn { yes: yes.into(), no: no.into() });
    let others = usual.filter(|go_on| dialogue.go_on.as_ref() != Some(go_on));
    let go_ons = dialogue.go_on.clone().into_iter().chain(others);
    go_ons.map(|go_on| Dialogue { go_on: Some(go_on), ..dialogue.clone() }).collect()
}
