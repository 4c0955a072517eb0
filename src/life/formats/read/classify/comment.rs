//! Tells words from cells. `#` begins a comment, but it is also a creature, and so are `x` and `o`.

use crate::life::formats::glyph::GlyphSet;
use crate::support::text::is_comment;

/// Whether a line is a comment, and not a row of `#` with a stray character in it.
pub(super) fn is_remark(text: &str) -> bool {
    let Some(rest) = text.trim_start().strip_prefix('#') else { return is_comment(text) };
    // A pattern file's comment, such as `#C ..*..`.
    let tag = rest.strip_prefix(['C', 'c', 'N', 'D', 'P', 'R', 'r']);
    let is_tagged = tag.is_some_and(|rest| rest.is_empty() || rest.starts_with([' ', '\t', 'X']));
    // `# ...` is a comment. A row would have a blank after every cell, or after none.
    let is_set_off = rest.starts_with(' ') && rest.split(' ').any(|word| word.chars().count() > 1);
    is_comment(text) && (is_tagged || is_set_off || has_word(rest) || !looks_drawn(rest))
}

/// Whether half of a line is symbols of a picture, not all of them letters or digits.
pub(super) fn looks_drawn(text: &str) -> bool {
    let is_symbol = |c: char| !c.is_ascii_digit() && GlyphSet::of_char(c) != GlyphSet::STRAY;
    text.contains(|c: char| c != ' ' && !c.is_alphabetic() && is_symbol(c))
        && share(text, is_symbol) >= 0.5
}

/// The fraction of the characters that pass `test`. Separators do not count.
pub(super) fn share(text: &str, test: impl Fn(char) -> bool) -> f64 {
    let characters = text.chars().filter(|&c| !c.is_whitespace() && !",;\"".contains(c));
    characters.clone().filter(|&c| test(c)).count() as f64 / characters.count().max(1) as f64
}

/// Whether a line has a word of three or more letters. `xox` is not one, since those are all cells.
pub(in crate::life::formats::read) fn has_word(text: &str) -> bool {
    text.split(|c: char| c.is_whitespace() || ",;:=\"()[]".contains(c)).any(|word| {
        let letters = word.chars().take_while(|c| c.is_alphabetic());
        letters.clone().nth(2).is_some()
            && letters.clone().any(|c| GlyphSet::of_char(c) == GlyphSet::STRAY)
    })
}
