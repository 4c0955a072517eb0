//! Combines the table's pieces into dialogues that go as far as the first frame.

use super::clues::Clues;
use super::table::{
    BEFORE_A_FILE, ENDINGS, FILE_ARGUMENTS, HEADS, NAMED_FILE, NUMBERS, OWN, OWN_ARGUMENTS,
    PAIR_ENDS, PAIR_GAPS, PAIRS_IN_MENUS, TYPED, TYPED_RARELY,
};
use crate::marking::class::template;
use crate::marking::life::exercise::dialogue::Dialogue;

/// What is added to the rank of a dialogue for each clue that speaks against it.
const UNLIKELY: usize = 5;
/// So many of the words in its code are tried as the key of a first menu.
const MOST_MENU_KEYS: usize = 4;

pub(super) fn lines(text: &str) -> Vec<String> {
    if text.is_empty() { Vec::new() } else { text.split('/').map(String::from).collect() }
}

pub(super) fn words(text: &str) -> Vec<String> {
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

/// Those with the assignment's own form of the board.
pub(super) fn common(clues: &Clues<'_>) -> Vec<Dialogue> {
    let openings = TYPED.iter().filter(|_| clues.reads_input);
    let endings = |opening| ENDINGS[..2].iter().map(move |ending| typed(opening, "", ending));
    let keys = clues.words().into_iter().take(MOST_MENU_KEYS).filter(|_| clues.reads_input);
    let after_a_key = keys.map(|key| typed(&format!("{key}/{{board}}"), "", "{rounds}"));
    let rare =
        TYPED_RARELY.iter().filter(|_| clues.reads_input).map(|it| typed(it, "", "{rounds}"));
    let in_a_file = clues.file_names().into_iter().map(|name| in_file(name, "", "", ""));
    in_a_file
        .chain(openings.flat_map(|opening| endings(opening)))
        .chain(after_a_key)
        .chain(rare)
        .collect()
}

fn in_file(name: &str, form: &str, opening: &str, args: &str) -> Dialogue {
    Dialogue { file: Some(name.into()), args: words(args), ..typed(opening, form, "{rounds}") }
}

/// All ways to give a board, up to the first frame. The rank of one is the sum of its parts' places.
pub(super) fn all(clues: &Clues<'_>) -> Vec<Dialogue> {
    let grids = grids(clues);
    let mut ranked: Vec<(usize, Dialogue)> = Vec::new();
    for (form_rank, form) in grids.iter().enumerate() {
        for (rank, opening) in TYPED.iter().enumerate().filter(|_| clues.reads_input) {
            // A grid of no stated size may have to end with the input, or with an empty line.
            let endings = if rank < 2 { &ENDINGS[..5] } else { &ENDINGS[1..2] };
            let dialogues =
                endings.iter().enumerate().map(|(at, it)| (at, typed(opening, form, it)));
            ranked.extend(dialogues.map(|(at, it)| (form_rank + rank + at, it)));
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
    let (wants_pairs, names) = (clues.asks_for_places(), clues.file_names());
    let doubts = |dialogue: &Dialogue| {
        let lacks_its_file = !names.is_empty() && !names.contains(&dialogue.board_file());
        usize::from(dialogue.has_pairs() != wants_pairs) + usize::from(lacks_its_file)
    };
    ranked.sort_by_cached_key(|(rank, dialogue)| rank + UNLIKELY * doubts(dialogue));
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
    let rank = |word: &str| if clues.quotes(word) { 0 } else { PAIR_ENDS.len() / 2 };
    forms.extend(PAIRS_IN_MENUS.iter().map(|(form, word)| (rank(word), form.to_string())));
    forms.into_iter().map(|(rank, form)| (rank + 1, format!("{} from-1", form.trim()))).collect()
}

fn places_of_a_file(clues: &Clues<'_>, form: &str) -> Vec<(usize, Dialogue)> {
    let mut places: Vec<(usize, Dialogue)> = Vec::new();
    for name in clues.file_names() {
        let openings = BEFORE_A_FILE.iter().take(if clues.reads_input { usize::MAX } else { 1 });
        places.extend(openings.map(|opening| in_file(name, form, opening, "")).enumerate());
    }
    if clues.opens_files() && clues.takes_arguments() {
        places.extend(
            FILE_ARGUMENTS.iter().map(|args| in_file(NAMED_FILE, form, "", args)).enumerate(),
        );
    }
    if clues.opens_files() && clues.reads_input {
        let answers =
            BEFORE_A_FILE.iter().copied().chain(clues.words().into_iter().take(MOST_MENU_KEYS));
        let asked =
            |answer: &str| format!("{answer}/{NAMED_FILE}").trim_start_matches('/').to_string();
        places.extend(
            answers.map(|answer| in_file(NAMED_FILE, form, &asked(answer), "")).enumerate(),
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

/// The words of a form for the lines around the cells, and those for the cells.
fn parts_of(form: &str) -> (Vec<String>, Vec<String>) {
    let is_around = |word: &String| {
        ["size", "above=", "below=", "between="].iter().any(|it| word.starts_with(it))
    };
    template::words(form).unwrap_or_default().into_iter().partition(is_around)
}

/// The same with the other ways to write a grid.
pub(super) fn other_grids(dialogue: &Dialogue, clues: &Clues<'_>) -> Vec<Dialogue> {
    let around = shell_words::join(parts_of(&dialogue.form).0);
    let with = |cells: String| Dialogue {
        form: format!("{around} {cells}").trim().into(),
        ..dialogue.clone()
    };
    grids(clues).into_iter().filter(|_| !dialogue.has_pairs()).map(with).collect()
}

/// Those that write the board's cells as this one does, and put them in the same place.
pub(super) fn related(dialogue: &Dialogue, clues: &Clues<'_>) -> Vec<Dialogue> {
    let cells = |dialogue: &Dialogue| parts_of(&dialogue.form).1;
    let all = all(clues).into_iter().flat_map(|it| [other_pairs(&it), vec![it]].concat());
    all.filter(|other| {
        other.board_file() == dialogue.board_file() && cells(other) == cells(dialogue)
    })
    .collect()
}

/// The ways to ask a program for a board of its own.
pub(super) fn own(clues: &Clues<'_>) -> Vec<Dialogue> {
    let keys = clues.words().into_iter().take(MOST_MENU_KEYS);
    let after_a_key = |rests: &[&str]| -> Vec<String> {
        keys.clone().flat_map(|key| rests.iter().map(move |rest| format!("{key}{rest}"))).collect()
    };
    let mut inputs: Vec<String> = OWN.iter().map(|input| input.to_string()).collect();
    inputs.extend(after_a_key(&["/{rows}/{cols}/{rounds}", "/{rows} {cols}/{rounds}"]));
    inputs.truncate(if clues.reads_input { usize::MAX } else { 1 });
    let arguments =
        OWN_ARGUMENTS.iter().map(|args| args.to_string()).chain(after_a_key(&[" {rounds}"]));
    let arguments = arguments.filter(|_| clues.takes_arguments());
    let arguments = arguments.map(|args| Dialogue { args: words(&args), ..Dialogue::default() });
    inputs.iter().map(|opening| typed(opening, "", "")).chain(arguments).collect()
}
