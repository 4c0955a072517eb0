//! Splits the lines that hold settings and commands, however they were punctuated.

use std::borrow::Cow;

use anyhow::Result;
use memchr::memchr;
use strsim::osa_distance;

use super::quote;
use crate::support::error::bail;

/// A spreadsheet's mark for a cell without a value, which begins with `#` and is no comment.
fn sheet_error(text: &str) -> Option<&str> {
    let rest = &text[text.find('#')?..];
    ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"]
        .into_iter()
        .find(|mark| rest.starts_with(mark))
}

/// Whether a line is a comment as a whole.
pub(crate) fn is_comment(text: &str) -> bool {
    // A spreadsheet quotes a comment that has a comma in it.
    let text = text.trim_start().trim_start_matches('"');
    if sheet_error(text).is_some_and(|error| text.starts_with(error)) {
        return false;
    }
    let is_lisp = text.starts_with("; ") && text.contains(char::is_alphabetic);
    is_lisp || ["#", "//", "%", "!", "/*", "```"].iter().any(|mark| text.starts_with(mark))
}

/// Whether a line has lost something that matters by being saved in another encoding. That leaves
/// zero bytes, or `�`, which does no harm in a comment or among words. A `#` may be a cell as well.
pub(super) fn is_garbled(text: &str) -> bool {
    if text.is_ascii() {
        return memchr(0, text.as_bytes()).is_some();
    } else if !text.contains('�') || is_comment(text) && !text.trim_start().starts_with('#') {
        return false;
    }
    let lower = text.to_ascii_lowercase();
    let has_words = ('a'..='z').filter(|&letter| lower.contains(letter)).count() >= 3;
    // Before a number, it may have been a sign or a space.
    let is_number = |after: &str| after.starts_with(|next: char| next.is_ascii_digit());
    !has_words || uncommented(text).split('�').skip(1).any(is_number)
}

/// Reads each `�` as the no-break space that it may have been, so that a setting with one in it
/// is never skipped as a title.
pub(crate) fn with_lost_spaces(text: &str) -> Cow<'_, str> {
    if text.contains('�') { text.replace('�', " ").into() } else { text.into() }
}

/// The line without a comment at its end.
pub(crate) fn uncommented(text: &str) -> &str {
    let text =
        text.find('#').filter(|_| sheet_error(text).is_none()).map_or(text, |at| &text[..at]);
    let begins_comment = |at: usize| text[at..].starts_with("//") && !is_in_map_rule(text, at);
    let slashes = text.match_indices('/').find(|&(at, _)| begins_comment(at));
    slashes.map_or(text, |(at, _)| &text[..at])
}

/// Whether a slash is a digit of one of Life's MAP rules, which are written in base 64.
fn is_in_map_rule(text: &str, slash: usize) -> bool {
    const LONGEST: usize = "MAP".len() + 86;
    let is_digit = |byte: &&u8| byte.is_ascii_alphanumeric() || b"+/".contains(byte);
    let before = text.as_bytes()[..slash].iter().rev().take(LONGEST).take_while(is_digit).count();
    let word = &text[slash - before..slash];
    word.len() < LONGEST
        && word.get(.."MAP".len()).is_some_and(|start| start.eq_ignore_ascii_case("MAP"))
}

/// The words of a line: none for a comment or a spreadsheet's empty row.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    let text = if is_comment(text) { "" } else { uncommented(text) };
    text.split(|c: char| c.is_whitespace() || ",;:=|()[]\"'".contains(c))
        .filter(|word| !word.is_empty())
}

/// A whole number, which a spreadsheet may have saved as `3.0`. It is cheap to try on any word.
pub(crate) fn whole_number<T: TryFrom<i128>>(word: &str) -> Option<T> {
    T::try_from(without_zero_fraction(word).parse().ok()?).ok()
}

fn without_zero_fraction(word: &str) -> &str {
    match word.split_once('.') {
        Some((whole, fraction)) if fraction.bytes().all(|digit| digit == b'0') => whole,
        _ => word,
    }
}

/// Like [`whole_number`], but it says what is wrong. `what` names the number.
pub(crate) fn integer<T: TryFrom<i128>>(word: &str, what: &str) -> Result<T> {
    let plain = word.parse::<i64>().ok().and_then(|number| T::try_from(number.into()).ok());
    if let Some(number) = plain.or_else(|| whole_number(word)) {
        return Ok(number);
    }
    let whole = without_zero_fraction(word);
    let digits = whole.strip_prefix(['-', '+']).unwrap_or(whole);
    if digits.is_empty() || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
        bail!(Invalid, "{what} must be a whole number, not {}", quote(word));
    }
    let side = if whole.starts_with('-') { "below" } else { "past" };
    bail!(Limit, "{what} {} is {side} the limit", quote(word))
}

/// Whether `word` is `keyword` with at most one slip: a letter added, lost, changed or swapped.
pub(crate) fn is_near(word: &str, keyword: &str) -> bool {
    // The lengths spare a long word the table of distances.
    word.len().abs_diff(keyword.len()) <= 1
        && osa_distance(&word.to_ascii_lowercase(), keyword) <= 1
}
