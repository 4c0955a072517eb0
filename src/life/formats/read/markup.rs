//! What forums, chats and mail put around a pattern.

use std::ops::Range;

const FENCE: &str = "```";
const OPENERS: [&str; 7] = ["[code]", "[rle]", "[quote]", "<pre>", "<code>", FENCE, "`"];
const CLOSERS: [&str; 10] =
    ["[/code]", "[/rle]", "[/quote]", "</pre>", "</code>", "<br>", "<br/>", "<br />", FENCE, "`"];

/// The part of a line without quote marks and tags, or `None` if it held nothing but tags.
#[inline(always)]
pub(super) fn without_markup(text: &str) -> Option<Range<usize>> {
    let bytes = text.as_bytes().trim_ascii();
    let may_have_markup = matches!(bytes.first(), Some(b'>' | b'&' | b'[' | b'<' | b'`'))
        || matches!(bytes.last(), Some(b']' | b'>' | b'`'));
    if may_have_markup { strip(text) } else { Some(0..text.len()) }
}

fn strip(text: &str) -> Option<Range<usize>> {
    let mut rest = text;
    let mut has_tags = false;
    loop {
        let trimmed = rest.trim_start();
        if let Some(quoted) = trimmed.strip_prefix('>').or(trimmed.strip_prefix("&gt;")) {
            // Only one blank belongs to the quote mark. Any others may be empty cells.
            rest = quoted.strip_prefix(' ').unwrap_or(quoted);
        } else if trimmed.strip_prefix(FENCE).is_some_and(is_language) {
            return None;
        } else if let Some(tag) = OPENERS.iter().find(|tag| is_tag(trimmed.get(..tag.len()), tag)) {
            rest = &trimmed[tag.len()..];
            has_tags = true;
        } else {
            break;
        }
    }
    let start = text.len() - rest.len();
    loop {
        let trimmed = rest.trim_end();
        let end = |tag: &str| trimmed.get(trimmed.len().checked_sub(tag.len())?..);
        let Some(tag) = CLOSERS.iter().find(|tag| is_tag(end(tag), tag)) else { break };
        rest = &trimmed[..trimmed.len() - tag.len()];
        has_tags = true;
    }
    let is_only_tags = has_tags && rest.trim().is_empty();
    if is_only_tags { None } else { Some(start..start + rest.len()) }
}

fn is_tag(text: Option<&str>, tag: &str) -> bool {
    text.is_some_and(|text| text.eq_ignore_ascii_case(tag))
}

/// The word after a fence, as in "```text".
fn is_language(text: &str) -> bool {
    let word = text.trim();
    word.starts_with(char::is_alphabetic) && word.chars().all(|c| c.is_alphanumeric() || c == '+')
}
