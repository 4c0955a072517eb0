//! The classes that are tried last: commands, settings, runs, damaged rows and titles.

use super::comment::{has_word, looks_drawn, share};
use super::digits::cell;
use super::setting::Setting;
use super::signs::Sign;
use super::{Alphabet, LineClass};
use crate::life::formats::glyph::GlyphSet;
use crate::life::game::command::Command;
use crate::support::text::{sheet_error, with_lost_spaces, words};

/// A line with more words is a sentence, even if it begins with `run` or `add`.
const LONGEST_COMMAND: usize = 4;
/// A line is judged by this many words at most. It is a chosen bound on the work for a long line.
const MOST_WORDS: usize = 100;

pub(super) fn class_of(text: &str) -> LineClass {
    let text = text.trim();
    let words: Vec<&str> = words(text).take(MOST_WORDS).collect();
    if words.len() <= LONGEST_COMMAND && Command::is_meant(text) {
        LineClass::Command(Command::parse(text).ok().flatten())
    } else if text == "P1" {
        LineClass::Bitmap
    } else if let Some(class) = axes(&words) {
        class
    } else if matches!(words[..], [_, _, state] if axes(&words[..2]).is_some() && is_state(state)) {
        LineClass::Sign(Sign::Foreign("a table of positions and states"))
    } else if let Some(settings) = Setting::all_in(&with_lost_spaces(text)) {
        LineClass::Settings(settings)
    } else if let Some(class) = runs(text) {
        class
    } else if is_divider(text) {
        LineClass::Divider
    } else if let Some(alphabet) = damaged(text, &words) {
        LineClass::Damaged(alphabet)
    } else if text.trim_start_matches('"').starts_with([',', ';']) {
        // A data frame leaves the field above its row numbers empty.
        LineClass::Heading { columns: text.matches([',', ';']).count() }
    } else {
        LineClass::Title
    }
}

/// The class of a line that names the two axes, such as `x,y` or `row,col`.
fn axes(words: &[&str]) -> Option<LineClass> {
    let [first, second] = words else { return None };
    let first = first.to_ascii_lowercase();
    let second = second.to_ascii_lowercase();
    let is_row = |word: &str| word == "y" || word.starts_with("row");
    let is_col = |word: &str| word == "x" || word.starts_with("col");
    if is_col(&first) && is_row(&second) {
        Some(LineClass::Axes { is_column_first: true })
    } else if is_row(&first) && is_col(&second) {
        Some(LineClass::Axes { is_column_first: false })
    } else {
        None
    }
}

fn is_state(word: &str) -> bool {
    ["alive", "live", "state", "value"].iter().any(|name| word.eq_ignore_ascii_case(name))
}

/// The class of a line that could be the runs of an RLE file. `2bo$3o!` surely is, but `boo` may
/// be a word.
fn runs(text: &str) -> Option<LineClass> {
    let runs = text.split('!').next().unwrap_or(text).trim().as_bytes();
    let is_of = |tags: &[u8]| runs.iter().all(|byte| byte.is_ascii_digit() || tags.contains(byte));
    if is_of(b"boxy$ ") && runs.iter().any(|byte| b"box$".contains(byte)) {
        let has_count =
            runs.windows(2).any(|pair| pair[0].is_ascii_digit() && b"bo".contains(&pair[1]));
        return Some(LineClass::Runs { is_sure: has_count || runs.contains(&b'$') });
    }
    // A rule with more than two states writes them as capitals, as in `.A$2.A$3A!`.
    let has_states = is_of(b".ABCDEFGHIJKLMNOPQRSTUVWXbop$")
        && runs.contains(&b'$')
        && runs.iter().any(u8::is_ascii_alphabetic);
    has_states.then(|| LineClass::Runs { is_sure: text.ends_with('!') })
}

/// `=====`, `|---|---|` or a side of a box.
fn is_divider(text: &str) -> bool {
    // This is Unicode's block of box-drawing characters.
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
    if is_date_or_setting || !(is_figures || is_mostly_bits) {
        None
    } else if is_pair {
        Some(Alphabet::Pairs)
    } else {
        Some(Alphabet::Digits)
    }
}

/// Whether a word is two letters that are not both cells, as at the start of `CS 1010` or `No. 1`.
fn is_abbreviation(word: &str) -> bool {
    let letters = word.trim_end_matches('.');
    letters.len() == 2
        && letters.chars().all(char::is_alphabetic)
        && GlyphSet::in_text(letters).has_any(GlyphSet::STRAY)
}
