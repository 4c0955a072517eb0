//! What stands below RLE or an apgcode: comments, and perhaps the next pattern.

use anyhow::Result;

use super::apgcode::{apgcode_in, is_lone_apgcode};
use super::rle_heading::rle_header_in;
use crate::life::formats::read::setting::{Meaning, Setting};
use crate::life::formats::read::signs::{InputFormat, is_like_rle_header, is_surely_runs};
use crate::life::formats::read::source::{NextPattern, Remainder, Source};
use crate::support::error::ensure;
use crate::support::text::{Line, grouped, is_comment, quote};

/// A pipe may never end.
const MOST_LINES: u64 = 1_000_000;
/// The most lines that are kept to be handed to the next pattern.
const MOST_KEPT: usize = 1000;

/// The format of the pattern that begins on this line, below one in the format `above`.
pub(in crate::life::formats::read) fn pattern_at(
    text: &str,
    above: InputFormat,
) -> Option<InputFormat> {
    let text = text.trim();
    if is_comment(text) {
        return None;
    }
    // Runs with a slip in them are still meant as a pattern, but `It costs $5!` is not.
    let is_like_runs = text.contains('$') && text.ends_with('!') && !text.contains(' ');
    let has_header =
        rle_header_in(text).is_some_and(|at| at == 0 || text.contains('$') || text.contains("o!"));
    // A list may have a name beside each code. Below RLE, such a line is prose.
    let is_code =
        is_lone_apgcode(text) || above == InputFormat::Apgcode && apgcode_in(text).is_some();
    if has_header || is_like_runs || is_surely_runs(text) {
        Some(InputFormat::Rle)
    } else {
        is_code.then_some(InputFormat::Apgcode)
    }
}

/// Reads from `line` down to the next pattern, which is left unread. All before it is a comment.
pub(super) fn skip_to_next(source: &mut Source<'_, '_>, mut line: Line, above: InputFormat) {
    // These lines belong to the next pattern if it follows them directly.
    let mut heading: Vec<Line> = Vec::new();
    // The first line is what stands behind a `!`. A few runs there that lead nowhere are a remark.
    let is_remark = is_surely_runs(line.text.trim()) && !line.text.contains(['$', '!']);
    for index in 0.. {
        if let Some(format) = pattern_at(&line.text, above).filter(|_| index > 0 || !is_remark) {
            // Words such as `at x = 3, y = 4` are a header only for runs that have none of their own.
            let has_no_header = format == InputFormat::Rle && rle_header_in(&line.text).is_none();
            let is_prose = |line: &mut Line| {
                !has_no_header && !is_comment(&line.text) && is_like_rle_header(&line.text)
            };
            heading.extract_if(.., is_prose).for_each(|line| keep_as_comment(source, line, above));
            let has_rule = heading.iter().any(|line| sets_rule(&line.text));
            source.remainder =
                Remainder::Pattern(NextPattern { format, line: line.number, has_rule });
            source.unread(line);
            heading.into_iter().rev().for_each(|line| source.unread(line));
            return;
        }
        let text = line.text.trim();
        if !text.is_empty() {
            let may_be_heading =
                text.starts_with('#') || is_like_rle_header(text) || sets_rule(text);
            heading.push(line.clone());
            if !may_be_heading || heading.len() == MOST_KEPT {
                heading.drain(..).for_each(|line| keep_as_comment(source, line, above));
            }
        }
        // A person who has typed the `!` wants to play, and a fault below a pattern does not spoil it.
        let is_done = source.is_typed() && above == InputFormat::Rle;
        if is_done || !read_on(source, &mut line, index) {
            break;
        }
    }
    heading.into_iter().for_each(|line| keep_as_comment(source, line, above));
}

/// Reads past the rest of faulty RLE, from the line of its fault down to the next pattern.
pub(in crate::life::formats::read) fn skip_faulty_rle(source: &mut Source<'_, '_>) {
    source.remainder = Remainder::Nothing;
    let mut line = Line::default();
    // The first line that is no comment is the faulty pattern's own, even if it is a header.
    let mut has_begun = false;
    for index in 0.. {
        if !read_on(source, &mut line, index) {
            return;
        } else if line.text.trim().is_empty() || line.text.trim_start().starts_with('#') {
            continue;
        } else if has_begun && interrupts_runs(&line.text) {
            return skip_to_next(source, line, InputFormat::Rle);
        } else if let Some((_, rest)) = line.text.split_once('!') {
            let rest = Line { number: line.number, text: rest.into() };
            return skip_to_next(source, rest, InputFormat::Rle);
        }
        has_begun = true;
    }
}

/// Reads the next line, and tells whether there is one. An error is kept in `source.remainder`,
/// so that it does not spoil the pattern above.
fn read_on(source: &mut Source<'_, '_>, line: &mut Line, skipped: u64) -> bool {
    let mut read = || -> Result<bool> {
        let has_line = source.next_into(line)?;
        ensure!(
            !has_line || skipped < MOST_LINES,
            Invalid,
            "line {}: over {} lines in a row hold no pattern; remove them",
            line.number,
            grouped(MOST_LINES)
        );
        Ok(has_line)
    };
    read().unwrap_or_else(|cause| {
        source.remainder = Remainder::Unreadable(cause);
        false
    })
}

/// Whether a line begins another pattern, even if the runs above it have had no `!`.
pub(super) fn interrupts_runs(text: &str) -> bool {
    let text = text.trim_start();
    text.starts_with(['x', 'X']) && (rle_header_in(text) == Some(0) || is_lone_apgcode(text))
}

fn sets_rule(text: &str) -> bool {
    let settings = Setting::all_in(text).unwrap_or_default();
    settings.iter().any(|setting| matches!(setting.meaning, Meaning::Rule(_)))
}

fn keep_as_comment(source: &mut Source<'_, '_>, line: Line, above: InputFormat) {
    let text = line.text.trim();
    // RLE allows any text after its `!`. In a list of codes, it may be one that is mistyped.
    if above == InputFormat::Apgcode && !is_comment(text) {
        source.note_on(line.number, format_args!("{} is no pattern, and is skipped", quote(text)));
    }
    let text = if text.starts_with('#') { text.into() } else { format!("#C {text}") };
    source.keep_comment(&Line { text, ..line });
}
