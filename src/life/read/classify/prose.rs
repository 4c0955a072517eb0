//! What is left when a line is plainly no row: comments, commands, runs, titles and damaged rows.

use super::digits::cell;
use super::setting::Setting;
use super::{Alphabet, Class, Sign};
use crate::life::command::Command;
use crate::life::glyph::Glyphs;
use crate::text::{is_comment, sheet_error, words};

/// A longer line that begins with `run` or `add` is a sentence.
const LONGEST_COMMAND: usize = 4;

pub(super) fn class_of(text: &str) -> Class {
    let text = text.trim();
    let words: Vec<&str> = words(text).take(100).collect();
    if words.len() <= LONGEST_COMMAND && Command::is_meant(text) {
        Class::Command(Command::parse(text).ok().flatten())
    } else if text == "P1" {
        Class::Bitmap
    } else if let Some(is_column_first) = axes(&words) {
        Class::Axes { is_column_first }
    } else if matches!(words[..], [_, _, state] if axes(&words[..2]).is_some() && is_state(state)) {
        Class::Sign(Sign::Foreign("a table of positions and states"))
    } else if let Some(settings) = Setting::all_in(text) {
        Class::Settings(settings)
    } else if let Some(is_sure) = runs(text) {
        Class::Runs { is_sure }
    } else if is_divider(text) {
        Class::Divider
    } else if let Some(alphabet) = damaged(text, &words) {
        Class::Damaged(alphabet)
    } else if text.trim_start_matches('"').starts_with([',', ';']) {
        // A data frame leaves the field above its row numbers empty.
        Class::Heading { columns: text.matches([',', ';']).count() }
    } else {
        Class::Title
    }
}

/// Whether the column comes first.
fn axes(words: &[&str]) -> Option<bool> {
    let lower: Vec<String> = match words {
        [_, _] => words.iter().map(|word| word.to_ascii_lowercase()).collect(),
        _ => return None,
    };
    let is_row = |word: &str| word == "y" || word.starts_with("row");
    let is_col = |word: &str| word == "x" || word.starts_with("col");
    let is_column_first = is_col(&lower[0]) && is_row(&lower[1]);
    (is_column_first || is_row(&lower[0]) && is_col(&lower[1])).then_some(is_column_first)
}

fn is_state(word: &str) -> bool {
    ["alive", "live", "state", "value"].iter().any(|name| word.eq_ignore_ascii_case(name))
}

/// Whether a line is surely runs, if it could be runs at all.
fn runs(text: &str) -> Option<bool> {
    let runs = text.split('!').next().unwrap_or(text).trim().as_bytes();
    let is_of = |tags: &[u8]| runs.iter().all(|byte| byte.is_ascii_digit() || tags.contains(byte));
    if is_of(b"boxy$ ") && runs.iter().any(|byte| b"box$".contains(byte)) {
        let has_count =
            runs.windows(2).any(|pair| pair[0].is_ascii_digit() && b"bo".contains(&pair[1]));
        return Some(has_count || runs.contains(&b'$'));
    }
    let has_states = is_of(b".ABCDEFGHIJKLMNOPQRSTUVWXbop$")
        && runs.contains(&b'$')
        && runs.iter().any(u8::is_ascii_alphabetic);
    has_states.then(|| text.ends_with('!'))
}

/// `=====`, `|---|---|` or a side of a box.
fn is_divider(text: &str) -> bool {
    let is_box = |c: char| ('\u{2500}'..='\u{257F}').contains(&c);
    text.chars().count() >= 3 && text.chars().all(|c| "=-+|: ".contains(c) || is_box(c))
}

/// What a line was meant to be, if it is mostly cells.
fn damaged(text: &str, words: &[&str]) -> Option<Alphabet> {
    let is_cell = |word: &str| cell(word).is_some() || ["NA", "NaN", "nan", "null"].contains(&word);
    let cells = words.iter().filter(|word| is_cell(word)).count();
    if sheet_error(text).is_some() || 2 * cells > words.len() {
        return Some(Alphabet::Digits);
    } else if has_word(text) || words.len() > 1 && is_abbreviation(words[0]) {
        return None;
    } else if looks_drawn(text) {
        return Some(Alphabet::Picture);
    }
    let is_date_or_setting = text.contains(['=', '/'])
        || words.first().is_some_and(|word| word.matches('-').count() == 2);
    let is_figures = words.iter().any(|word| word.parse::<f64>().is_ok())
        && words.iter().all(|word| word.len() == 1 || word.contains(|c: char| c.is_ascii_digit()));
    let is_mostly_bits = share(text, |c| c == '0' || c == '1') > 0.5;
    let is_pair = words.len() == 2 && text.contains(|c| ('2'..='9').contains(&c));
    (!is_date_or_setting && (is_figures || is_mostly_bits)).then_some(if is_pair {
        Alphabet::Pairs
    } else {
        Alphabet::Digits
    })
}

/// The start of `CS 1010` or `No. 1`.
fn is_abbreviation(word: &str) -> bool {
    let letters = word.trim_end_matches('.');
    letters.len() == 2
        && letters.chars().all(char::is_alphabetic)
        && Glyphs::in_text(letters).has_any(Glyphs::STRAY)
}

/// Whether a line is a comment, and not a row of `#` with a stray character in it.
pub(super) fn is_remark(text: &str) -> bool {
    let Some(rest) = text.trim_start().strip_prefix('#') else { return is_comment(text) };
    // A pattern file's comment, such as `#C ..*..`.
    let tag = rest.strip_prefix(['C', 'c', 'N', 'D', 'P', 'R', 'r']);
    let is_tagged = tag.is_some_and(|rest| rest.is_empty() || rest.starts_with([' ', '\t', 'X']));
    // No row of `#` has one blank after its first cell and none between the others.
    let is_set_off = rest.starts_with(' ') && rest.split(' ').any(|word| word.chars().count() > 1);
    is_comment(text) && (is_tagged || is_set_off || has_word(rest) || !looks_drawn(rest))
}

/// Whether half of a line is symbols of a picture, not all of them letters or digits.
fn looks_drawn(text: &str) -> bool {
    let is_symbol = |c: char| !c.is_ascii_digit() && Glyphs::of_char(c) != Glyphs::STRAY;
    text.contains(|c: char| c != ' ' && !c.is_alphabetic() && is_symbol(c))
        && share(text, is_symbol) >= 0.5
}

/// The share of the characters that pass `test`, separators aside.
fn share(text: &str, test: impl Fn(char) -> bool) -> f64 {
    let characters = text.chars().filter(|&c| !c.is_whitespace() && !",;\"".contains(c));
    characters.clone().filter(|&c| test(c)).count() as f64 / characters.count().max(1) as f64
}

/// Whether a line has three letters in a row that are not all cells.
pub(in crate::life::read) fn has_word(text: &str) -> bool {
    text.split(|c: char| c.is_whitespace() || ",;:=\"()[]".contains(c)).any(|word| {
        let letters = word.chars().take_while(|c| c.is_alphabetic());
        letters.clone().nth(2).is_some()
            && letters.clone().any(|c| Glyphs::of_char(c) == Glyphs::STRAY)
    })
}
