//! What a comment or a title says about the game in passing.

use super::reader::Axes;
use super::setting::{HEIGHTS, Meaning, Setting, WIDTHS, is_rule, sides};
use crate::life::rules::Rule;
use crate::life::rules::geometry::Edges;
use crate::support::text::whole_number;

/// A rule in a word has at most this many bytes.
const LONGEST_RULE: usize = 120;
const LONGEST_STATEMENT: usize = 4;
const ROWS: &str = "y row zeile ligne fila linha";
const COLUMNS: &str = "x col column spalte colonne columna coluna";
/// Words that leave no doubt that `x, y` beside them is the order of the list.
const PLAIN_WORDS: &str = "a alive and are as axes cell cells coord coordinate coordinates coords creature \
    creatures each format in initial is line list live living of one order pair pairs per point points \
    pos position positions the then";
const WRAPS: &str = "wrap wraps wrapped wrapping wraparound torus toroidal";
const DENIALS: &str = "no non not never without false off t";
const ALIVE: &str = "alive live living";

/// Everything that the words could mean. In a title, any number could be the size.
pub(super) fn settings_in(text: &str, is_title: bool) -> Vec<Setting> {
    let bare = text.trim_start_matches(|c: char| !c.is_alphanumeric()).trim_end();
    // What follows the tag of `#C rule 23/36`.
    let is_tag = |(tag, _): &(&str, &str)| ["C", "c", "D", "N"].contains(tag) && !is_title;
    let bare = bare.split_once(' ').filter(is_tag).map_or(bare, |(_, rest)| rest);
    if let Some(settings) =
        Setting::all_in(bare).filter(|it| !matches!(it[0].meaning, Meaning::Unknown))
    {
        return settings;
    }
    let terms = terms(bare);
    let terms: Vec<&str> = terms.split_whitespace().collect();
    let has = |list: &str| terms.iter().any(|term| is_among(term, list));
    let follows = |first: &str, second: &str| {
        terms.windows(2).any(|it| is_among(it[0], first) && is_among(it[1], second))
    };
    // A longer sentence tells of the edges, and does not set them.
    let is_wrapped = terms.len() <= LONGEST_STATEMENT
        && (has(WRAPS) || has("periodic") && has("boundary boundaries edges"))
        && !has(DENIALS);
    let is_from_one = follows("1 one", "based indexed")
        || follows("from at", "1") && has("count counts counted start starts starting");

    let side_names = terms.iter().filter(|term| WIDTHS.contains(term) || HEIGHTS.contains(term));
    let numbers = || terms.iter().copied().filter_map(whole_number::<u64>);
    let speaks_of_size = is_title || has("size") || side_names.clone().next().is_some();
    let products = terms
        .windows(3)
        .chain(terms.windows(1))
        .filter(|it| it.len() == 3 || it[0].contains(['x', '×']));
    let side =
        products.filter_map(sides).flatten().chain(numbers().filter(|_| speaks_of_size)).max();

    let mut meanings: Vec<Meaning> = side_names
        .filter(|_| side.is_none())
        .map(|name| Meaning::Side { is_width: WIDTHS.contains(name) })
        .collect();
    meanings.extend(side.map(Meaning::Number));
    meanings.extend(axes(&terms));
    meanings.extend(is_wrapped.then_some(Meaning::Edges(Some(Edges::Wrap))));
    meanings.extend(is_from_one.then_some(Meaning::FromOne));
    meanings.extend(legend(text).map(Meaning::Alive));
    let rule = rule_in(bare).map(|rule| Setting::of(rule, Meaning::Rule(rule.into())));
    meanings.into_iter().map(|meaning| Setting::of(text, meaning)).chain(rule).collect()
}

/// The words in small letters, with blanks between them and between the parts of `posX` or `cell_x`.
/// A date such as `2024-01-31` stays whole.
fn terms(text: &str) -> String {
    let mut terms = String::new();
    let mut last = ' ';
    for character in text.chars() {
        if last.is_lowercase() && character.is_uppercase() {
            terms.push(' ');
        }
        let is_in_date = "-./:".contains(character)
            && last.is_ascii_digit()
            && text.matches(character).count() > 1;
        let is_kept = character.is_alphanumeric() || character == '×' || is_in_date;
        terms.push(if is_kept { character.to_ascii_lowercase() } else { ' ' });
        last = character;
    }
    terms
}

fn is_among(term: &str, list: &str) -> bool {
    list.as_bytes().split(|&byte| byte == b' ').any(|word| word == term.as_bytes())
}

/// The order of a list, if the words name both axes. It is sure only if they say nothing else.
fn axes(terms: &[&str]) -> Option<Meaning> {
    let parted = terms
        .iter()
        .flat_map(|term| if *term == "xy" { &["x", "y"] } else { std::slice::from_ref(term) })
        .copied();
    let (names, others): (Vec<&str>, Vec<&str>) =
        parted.partition(|term| is_among(term, ROWS) || is_among(term, COLUMNS));
    let is_column_first = is_among(names.first()?, COLUMNS);
    let has_both = names.iter().any(|name| is_among(name, COLUMNS) != is_column_first);
    let is_letter = |name: &&str| name.len() == 1;
    let is_sure = names.len() == 2
        && is_letter(&names[0]) == is_letter(&names[1])
        && others.iter().all(|term| is_among(term, PLAIN_WORDS));
    match (is_sure, is_column_first) {
        _ if !has_both => None,
        (true, true) => Some(Meaning::Axes(Some(Axes::Xy))),
        (true, false) => Some(Meaning::Axes(Some(Axes::RowCol))),
        // The row first is the default, so such words leave a doubt only beside `x` and `y`.
        (false, false) if !names.contains(&"x") => None,
        (false, _) => Some(Meaning::Axes(None)),
    }
}

/// The symbol in `O = alive` or `live: O`.
fn legend(text: &str) -> Option<char> {
    text.split([',', ';']).find_map(|part| {
        let (name, value) = part.rsplit_once(['=', ':']).or(part.split_once(" is "))?;
        let (name, value) =
            (name.split_whitespace().next_back()?, value.split_whitespace().next()?);
        let symbol = [(name, value), (value, name)]
            .into_iter()
            .find(|it| is_among(&it.1.to_lowercase(), ALIVE))?
            .0;
        symbol.trim_matches(['\'', '"']).parse().ok()
    })
}

/// `23/36` could be a date and `HighLife` a name, so those count only if they are alone. A hyphen
/// belongs to the rule in `B2-a/S12`, but not in `B36/S23-like`. The other names of rules never
/// count, since `Maze` or `Seeds` is likelier the title of a board.
fn rule_in(text: &str) -> Option<&str> {
    let is_name = text.matches('/').count() == 1 || text.eq_ignore_ascii_case("highlife");
    if is_name && !text.contains(' ') && text.len() <= LONGEST_RULE && text.parse::<Rule>().is_ok()
    {
        return Some(text);
    }
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && !"/-".contains(c));
    words.filter(|word| word.len() <= LONGEST_RULE).find_map(|word| {
        let ends = word.match_indices('-').map(|(at, _)| at).chain([word.len()]);
        ends.rev().map(|end| &word[..end]).chain(word.split('-')).find(|part| is_rule(part))
    })
}
