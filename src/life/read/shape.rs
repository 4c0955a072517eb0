//! What a single line looks like, when it is not plainly a row.

use crate::text::{integer, is_comment, sheet_error, words};

const PICTURE_SYMBOLS: &str = ".-_*#@";

/// The numbers on a line that holds nothing else, if they are at most `most`.
pub(super) fn numbers(text: &str, most: usize) -> Option<Vec<i64>> {
    let numbers: Vec<i64> = words(text)
        .take(most.saturating_add(1))
        .map(|word| integer(word, "").ok())
        .collect::<Option<_>>()?;
    (1..=most).contains(&numbers.len()).then_some(numbers)
}

/// The two numbers of a line without any ornament, as in the long lists that programs write.
pub(super) fn plain_pair(text: &str) -> Option<[i64; 2]> {
    let at = text.bytes().position(|byte| byte == b' ' || byte == b',')?;
    Some([text[..at].parse().ok()?, text[at + 1..].parse().ok()?])
}

/// The pairs in `3 4`, `3,4`, `(3, 4)` or `(3, 4) (3, 5)`.
pub(super) fn pairs(text: &str) -> Option<Vec<[i64; 2]>> {
    if let Some(pair) = plain_pair(text) {
        return Some(vec![pair]);
    }
    let count = if text.trim_start().starts_with('(') { text.matches('(').count() } else { 1 };
    let numbers = numbers(text, 2 * count).filter(|numbers| numbers.len() == 2 * count)?;
    Some(numbers.as_chunks().0.to_vec())
}

/// The digits of a line that holds one unsigned number and nothing else.
pub(super) fn lone_digits(text: &str) -> Option<&str> {
    let mut words = words(text);
    let word = words.next().filter(|word| word.bytes().all(|byte| byte.is_ascii_digit()))?;
    words.next().is_none().then_some(word)
}

/// Whether a line is a comment, rather than a row of `#` with a stray character in it.
pub(super) fn is_remark(text: &str) -> bool {
    match text.trim_start().strip_prefix('#') {
        Some(rest) => is_comment(text) && (is_tagged(text) || !looks_drawn(rest)),
        None => is_comment(text),
    }
}

/// Whether a line is a pattern file's comment, such as `#C` or `#N`.
pub(super) fn is_tagged(text: &str) -> bool {
    matches!(
        text.as_bytes(),
        [b'#', b'C' | b'c' | b'N' | b'D' | b'P' | b'R' | b'r']
            | [b'#', b'C' | b'c' | b'N' | b'D' | b'P' | b'R' | b'r', b' ' | b'\t' | b'X', ..]
    )
}

/// Whether a line repeats one symbol, as a row may and as the frame around a comment does.
pub(super) fn is_banner(text: &str) -> bool {
    let text = text.trim();
    text == "#O" || ['#', '-', '*', '_'].iter().any(|&symbol| text.chars().all(|c| c == symbol))
}

/// Whether a line reads as a title, rather than as a row with a slip in it.
pub(super) fn is_title(text: &str) -> bool {
    is_ruler(text) || !looks_drawn(text) && !looks_numeric(text) && sheet_error(text).is_none()
}

/// Whether a line is mostly the symbols of a picture, with no word among them.
pub(super) fn looks_drawn(text: &str) -> bool {
    let has_symbol = text.contains(|c| PICTURE_SYMBOLS.contains(c));
    let is_symbol = |c: char| PICTURE_SYMBOLS.contains(c) || has_symbol && "XxOo".contains(c);
    let (symbols, all) = share(text, is_symbol);
    symbols > 0 && 2 * symbols >= all && !has_word(text)
}

fn looks_numeric(text: &str) -> bool {
    let words: Vec<&str> = words(text).take(100).collect();
    let is_cell = |word: &&&str| {
        ["0", "1", "true", "false"].iter().any(|cell| word.eq_ignore_ascii_case(cell))
    };
    if 2 * words.iter().filter(is_cell).count() > words.len() {
        return true;
    }
    let is_number = |word: &&str| word.contains(|c: char| c.is_ascii_digit());
    let is_date_or_setting = text.contains(['=', '/'])
        || words.first().is_some_and(|word| word.matches('-').count() == 2);
    let (bits, all) = share(text, |c| c == '0' || c == '1');
    let is_figures = words.iter().any(|word| word.parse::<f64>().is_ok())
        && words.iter().all(|word| is_number(word) || word.len() == 1);
    !has_word(text) && !is_date_or_setting && (2 * bits > all || is_figures)
}

/// Column numbers, as spreadsheets and data frames put above a table.
fn is_ruler(text: &str) -> bool {
    numbers(text, 1 << 16).is_some_and(|numbers| {
        numbers.len() >= 4
            && matches!(numbers[0], 0 | 1)
            && numbers.windows(2).all(|pair| pair[0] == pair[1].wrapping_sub(1))
    })
}

/// How many characters pass `test`, of how many that are not separators.
fn share(text: &str, test: impl Fn(char) -> bool) -> (usize, usize) {
    let characters = text.chars().filter(|&c| !c.is_whitespace() && !",;\"".contains(c));
    characters.fold((0, 0), |(passed, all), c| (passed + usize::from(test(c)), all + 1))
}

pub(super) fn has_word(text: &str) -> bool {
    text.split(|c: char| c.is_whitespace() || ",;:=\"()[]".contains(c)).any(|word| {
        let letters = word.chars().take_while(|c| c.is_alphabetic());
        letters.clone().count() >= 3 && letters.clone().any(|c| !"XxOo".contains(c))
    })
}
