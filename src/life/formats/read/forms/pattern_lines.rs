//! What the pattern formats share: their lines without markup, and their `#R`.

use anyhow::Result;

use crate::life::formats::read::classify::{Classified, LineClass, without_markup};
use crate::life::formats::read::reader::Reader;
use crate::life::formats::read::source::LineSource;
use crate::life::rules::Universe;
use crate::support::text::Line;

/// Reads the next line that is not only a forum's tags, and takes its tags and quote marks off.
/// These lines are not classified, since large patterns have millions.
#[inline]
pub(super) fn next_line(source: &mut LineSource<'_, '_>, line: &mut Line) -> Result<bool> {
    while source.next_into(line)? {
        if let Some(content) = without_markup(&line.text) {
            line.text.truncate(content.end);
            if content.start > 0 {
                line.text.drain(..content.start);
            }
            return Ok(true);
        }
    }
    Ok(false)
}

/// Whether a line announces a form, and so begins a pattern.
pub(super) fn is_sign(line: &Line) -> bool {
    matches!(Classified::new(line.clone()).class, LineClass::Sign(_))
}

/// The rule on a `#R` line. Without a blank after the tag, a word such as `#Random` is a comment.
pub(super) fn rule_in(text: &str, reader: &Reader) -> Option<Result<Universe>> {
    let rule = text.strip_prefix("#R")?;
    let is_rule = rule.starts_with([' ', '\t'])
        || rule.parse::<Universe>().is_ok()
        || rule.contains('/') && !rule.trim().contains(' ');
    // As in Golly, a name may follow the rule.
    let named = |cause| match rule.trim().split_once(' ') {
        Some((rule, name)) if name.chars().take(3).all(char::is_alphabetic) => {
            reader.universe_in(rule)
        }
        _ => Err(cause),
    };
    is_rule.then(|| reader.universe_in(rule).or_else(named))
}
