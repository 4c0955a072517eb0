//! The dialogues that are tried. Each list has the likelier first, and a `/` parts two lines.

use super::clues::Clues;
use crate::marking::class::template;
use crate::marking::life::exercise::dialogue::{Dialogue, GoOn};

/// Standard input, for a board in any form.
#[rustfmt::skip]
const TYPED: &[&str] = &[
    "{board}", "n/{board}", "{rounds}/{board}", "{rows}/{cols}/{board}", "{rows} {cols}/{board}",
    "{rows}/{board}", "{rows}/{cols}/n/{board}", "{rows}/{cols}/{rounds}/{board}", "{rows} {cols} {rounds}/{board}",
];

/// More of the same, for the assignment's own form.
#[rustfmt::skip]
const TYPED_RARELY: &[&str] = &[
    "n/{rounds}/{board}", "{rounds}/n/{board}", "n/n/{board}", "1/{board}", "2/{board}", "N/{board}", "no/{board}",
    "n/{rows}/{cols}/{board}", "n/{rows} {cols}/{board}", "{rows} {cols}/n/{board}",
    "n/{rows}/{board}", "{rows}/n/{board}", "{rows}/{rounds}/{board}", "{rounds}/{rows}/{cols}/{board}",
    "{rows} {cols}/{rounds}/{board}", "{cols}/{rows}/{board}", "{cols} {rows}/{board}", "{cols}/{rows}/{rounds}/{board}",
    "{rows}/{cols}/1/{board}", "{rows}/{cols}/2/{board}", "1/{rows}/{cols}/{board}", "2/{rows}/{cols}/{board}",
    "{rows}/{cols}/n/n/{board}", "{rows} {cols}/n/n/{board}", "n/{rows}/{cols}/n/{board}", "n/n/{rows}/{cols}/{board}",
    "{rows}/{cols}/n/{rounds}/{board}", "{rows}/{cols}/{rounds}/n/{board}", "n/{rows}/{cols}/{rounds}/{board}",
    "n/n/{rounds}/{board}", "{rows}/{cols}/n/{rounds}/n/{board}", "{rows}/{cols}/n/n/{rounds}/{board}", "n/n/n/{board}",
];

/// Arguments that go with a board on standard input.
const NUMBERS: &[&str] =
    &["{rounds}", "{rows} {cols} {rounds}", "{rows} {cols}", "{rows} {rounds}"];

/// Arguments that name the board's file.
#[rustfmt::skip]
const FILE_ARGUMENTS: &[&str] = &[
    "{board}", "{board} {rounds}", "{rounds} {board}", "{rows} {cols} {rounds} {board}", "{rows} {cols} {board} {rounds}",
    "{board} {rows} {cols} {rounds}", "{rows} {cols} {board}", "{board} {rows} {cols}",
];

/// Standard input that names it.
#[rustfmt::skip]
const ASKED_FILE: &[&str] = &[
    "board.txt", "n/board.txt", "1/board.txt", "2/board.txt", "y/board.txt", "{rounds}/board.txt", "{rows}/{cols}/board.txt",
];
const NAMED_FILE: &str = "board.txt";

/// The lines above the cells in a file.
#[rustfmt::skip]
const HEADS: &[&str] = &[
    "", "size", "above={rows} above={cols}", "above={rows}", "above='{cols} {rows}'",
    "above='{rows} {cols} {rounds}'", "above='{rounds} {rows} {cols}'",
];

/// What stands between the row and the column of a pair.
const PAIR_GAPS: &[&str] = &[" ", "\\n", ","];
/// How a list of pairs shows its end. A `_` is that gap.
const PAIR_ENDS: &[&str] = &[
    "above={count}",
    "below='-1_-1'",
    "below='0_0'",
    "",
    "below=done",
    "below=",
    "below=-1",
    "below=q",
];
/// Pairs that come with a command or an answer.
#[rustfmt::skip]
const PAIRS_IN_MENUS: &[&str] = &[
    "pair='a {row} {col}'", "pair='add {row} {col}'",
    "pair='{row}\\n{col}' between=y below=n", "pair='y\\n{row}\\n{col}' below=n", "pair='{row}\\n{col}' between=1 below=0",
    "pair='1\\n{row}\\n{col}' below=2", "pair='1\\n{row}\\n{col}' below=3", "pair='1\\n{row}\\n{col}' below=4",
];

/// What may follow the board, once.
#[rustfmt::skip]
const ENDINGS: &[&str] = &[
    "", "{rounds}", "/{rounds}", "n/{rounds}", "y/{rounds}", "{rounds}/n", "{rounds}/y", "1/{rounds}", "2/{rounds}", "{rounds}/1",
];
/// The answers to go on after a round, and to stop.
const GO_ONS: &[(&str, &str)] =
    &[("y", "n"), ("", "q"), ("n", "q"), ("1", "0"), ("c", "q"), ("yes", "no"), ("Y", "N")];
/// What may stand before those.
const BEFORE_GOING_ON: &[&str] = &["", "n", "{rounds}"];
const STOPS: &[&str] = &["n", "q", "0", "2", "no", "quit", "exit", "stop"];

/// Answers that may turn wrapping on or off, and arguments that may.
const SWITCHES: &[&str] = &["y", "n", "1", "0", "2", "wrap"];
const SWITCH_FLAGS: &[&str] = &["--wrap", "-w", "wrap", "--torus", "-t", "--no-wrap"];

/// Standard input for a program that makes its own board. One number serves for most questions.
#[rustfmt::skip]
const OWN: &[&str] = &[
    "", "y", "{rounds}", "y/{rounds}", "{rows}/{cols}", "{rows}/{cols}/{rounds}", "{rows} {cols}/{rounds}", "y/{rows}/{cols}/{rounds}",
    "{rows}/{cols}/y/{rounds}", "{rows}/{cols}/{count}/{rounds}", "y/{count}/{rounds}", "{count}/{rounds}",
    "{rows}/{cols}/0.4/{rounds}", "0.4/{rounds}", "30/30/30/30/30", "1/{rows}/{cols}/{rounds}", "2/{rows}/{cols}/{rounds}",
    "{rows}/{cols}/1/{rounds}", "{rows}/{cols}/2/{rounds}", "{rows}/1/{rounds}", "r/{rounds}", "random/{rounds}",
    "{cols}/{rows}/{rounds}", "{rows}/{cols}/n/y/{rounds}", "y/n/{rounds}",
];
#[rustfmt::skip]
const OWN_ARGUMENTS: &[&str] = &[
    "{rounds}", "{rows} {cols}", "{rows} {cols} {rounds}", "{rows} {rounds}", "random", "{rows} {cols} 0.4 {rounds}",
    "30 30 30 30", "{cols} {rows}", "{cols} {rows} {rounds}",
];

/// What is added to the rank of a grid for a program that asks for places, and the reverse.
const UNLIKELY: usize = 5;

fn lines(text: &str) -> Vec<String> {
    if text.is_empty() { Vec::new() } else { text.split('/').map(String::from).collect() }
}

fn words(text: &str) -> Vec<String> {
    text.split_whitespace().map(String::from).collect()
}

fn typed(opening: &str, form: &str, ending: &str) -> Dialogue {
    Dialogue {
        form: form.into(),
        opening: lines(opening),
        ending: lines(ending),
        ..Dialogue::default()
    }
}

/// The few that most programs have.
pub(super) fn common(clues: &Clues<'_>) -> Vec<Dialogue> {
    let openings = TYPED.iter().filter(|_| clues.reads_input);
    let endings = |opening| ENDINGS[..2].iter().map(move |ending| typed(opening, "", ending));
    let in_a_file = clues.file_names().into_iter().map(|name| in_file(name, "", "", ""));
    in_a_file.chain(openings.flat_map(|opening| endings(opening))).collect()
}

fn in_file(name: &str, form: &str, opening: &str, args: &str) -> Dialogue {
    Dialogue { file: Some(name.into()), args: words(args), ..typed(opening, form, "{rounds}") }
}

/// All ways to give a board, up to the first frame. The rank of one is the sum of its parts' places.
pub(super) fn all(clues: &Clues<'_>) -> Vec<Dialogue> {
    let grids = grids(clues);
    let mut ranked: Vec<(usize, Dialogue)> = Vec::new();
    for (form_rank, form) in grids.iter().enumerate() {
        let rare = if form.is_empty() { TYPED_RARELY } else { &[] };
        for (rank, opening) in TYPED.iter().chain(rare).enumerate().filter(|_| clues.reads_input) {
            // A grid of no stated size may have to end with the input, or with an empty line.
            let endings = if rank < 2 { &ENDINGS[..5] } else { &ENDINGS[1..2] };
            let dialogues =
                endings.iter().enumerate().map(|(at, it)| (at, typed(opening, form, it)));
            ranked.extend(dialogues.map(|(at, it)| (form_rank + rank.min(TYPED.len()) + at, it)));
        }
        for (rank, args) in NUMBERS.iter().enumerate().filter(|_| clues.takes_arguments()) {
            ranked.push((
                form_rank + rank + 1,
                Dialogue { args: words(args), ..typed("{board}", form, "") },
            ));
        }
    }
    for (form_rank, form) in typed_pairs(clues).into_iter().filter(|_| clues.reads_input) {
        let has_an_end = form.contains("above=") || form.contains("below=");
        let ending = if has_an_end { "{rounds}" } else { "" };
        let openings = TYPED.iter().enumerate();
        ranked.extend(openings.map(|(rank, it)| (form_rank + rank, typed(it, &form, ending))));
    }
    let pairs =
        ["pairs from-1", "above={count} pairs from-1", "pair={row},{col} from-1"].map(String::from);
    for (form_rank, cells) in grids.iter().enumerate().chain((2..).zip(&pairs)) {
        for (head_rank, head) in HEADS.iter().enumerate() {
            let places = places_of_a_file(clues, format!("{head} {cells}").trim());
            ranked.extend(
                places.into_iter().map(|(rank, it)| (form_rank + 2 * head_rank + rank, it)),
            );
        }
    }
    let wants_pairs = clues.asks_for_places();
    let is_unlikely = |dialogue: &Dialogue| dialogue.has_pairs() != wants_pairs;
    ranked.sort_by_cached_key(|(rank, it)| rank + if is_unlikely(it) { UNLIKELY } else { 0 });
    ranked.into_iter().map(|(_, dialogue)| dialogue).collect()
}

fn grids(clues: &Clues<'_>) -> Vec<String> {
    let glyphs =
        clues.glyphs().into_iter().map(|(alive, dead)| format!("alive='{alive}' dead='{dead}'"));
    let glyphs: Vec<String> = glyphs.collect();
    let packed = glyphs.iter().map(|glyphs| format!("packed {glyphs}"));
    let spaced = glyphs.iter().filter(|glyphs| !glyphs.contains("' '")).take(2).cloned();
    let digits = |forms: [&str; 2]| forms.map(String::from).into_iter();
    digits(["", "packed"])
        .chain(packed)
        .chain(digits(["gap=,", "gap='\\n'"]))
        .chain(spaced)
        .collect()
}

/// Counted from 1, a pair in the middle is on the board for a program that counts from 0 too.
fn typed_pairs(clues: &Clues<'_>) -> Vec<(usize, String)> {
    let own_ends =
        clues.words().into_iter().filter(|word| word.len() > 2).map(|it| format!("below={it}"));
    let ends: Vec<String> =
        PAIR_ENDS.iter().map(|end| end.to_string()).chain(own_ends.take(3)).collect();
    let mut forms: Vec<(usize, String)> = Vec::new();
    for (gap_rank, gap) in PAIR_GAPS.iter().enumerate() {
        let form = |end: &String| format!("pair='{{row}}{gap}{{col}}' {}", end.replace('_', gap));
        forms.extend(ends.iter().enumerate().map(|(rank, end)| (gap_rank + rank, form(end))));
    }
    forms.extend(PAIRS_IN_MENUS.iter().map(|form| (PAIR_ENDS.len() / 2, form.to_string())));
    forms.into_iter().map(|(rank, form)| (rank + 1, format!("{} from-1", form.trim()))).collect()
}

fn places_of_a_file(clues: &Clues<'_>, form: &str) -> Vec<(usize, Dialogue)> {
    let mut places: Vec<(usize, Dialogue)> = Vec::new();
    for name in clues.file_names() {
        let openings = ["", "n", "1", "2"].into_iter().take(if clues.reads_input { 4 } else { 1 });
        places.extend(openings.map(|opening| in_file(name, form, opening, "")).enumerate());
    }
    if clues.opens_files() && clues.takes_arguments() {
        places.extend(
            FILE_ARGUMENTS.iter().map(|args| in_file(NAMED_FILE, form, "", args)).enumerate(),
        );
    }
    if clues.opens_files() && clues.reads_input {
        places.extend(
            ASKED_FILE.iter().map(|opening| in_file(NAMED_FILE, form, opening, "")).enumerate(),
        );
    }
    places
}

/// The same pairs, counted from 0, or with the column first.
pub(super) fn other_pairs(dialogue: &Dialogue) -> Vec<Dialogue> {
    let Some(from_0) = dialogue.form.strip_suffix(" from-1") else { return Vec::new() };
    let turned = |form: &str| {
        let form = form.replace("pairs", "pair='{row} {col}'");
        form.replace("{row}", "{was_row}").replace("{col}", "{row}").replace("{was_row}", "{col}")
    };
    let forms = [from_0.into(), turned(from_0), turned(&dialogue.form)];
    forms.map(|form| Dialogue { form, ..dialogue.clone() }).into()
}

/// Those that write the board's cells as this one does, and put them in the same place.
pub(super) fn related(dialogue: &Dialogue, clues: &Clues<'_>) -> Vec<Dialogue> {
    let cells = |dialogue: &Dialogue| {
        let is_around = |word: &String| {
            ["size", "above=", "below=", "between="].iter().any(|it| word.starts_with(it))
        };
        let mut words = template::words(&dialogue.form).unwrap_or_default();
        words.retain(|word| !is_around(word));
        words
    };
    let all = all(clues).into_iter().flat_map(|it| [other_pairs(&it), vec![it]].concat());
    all.filter(|other| {
        other.board_file() == dialogue.board_file() && cells(other) == cells(dialogue)
    })
    .collect()
}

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

/// The ways to ask a program for a board of its own.
pub(super) fn own(clues: &Clues<'_>) -> Vec<Dialogue> {
    let inputs = if clues.reads_input { OWN } else { &OWN[..1] };
    let arguments = OWN_ARGUMENTS.iter().filter(|_| clues.takes_arguments());
    let arguments = arguments.map(|args| Dialogue { args: words(args), ..Dialogue::default() });
    inputs.iter().map(|opening| typed(opening, "", "")).chain(arguments).collect()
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
