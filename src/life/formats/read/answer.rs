//! The line before a board that says whether a random one is wanted.

use anyhow::Result;

use crate::Size;
use crate::life::formats::glyph::GlyphSet;
use crate::life::rules::geometry::SIDES;
use crate::support::text::{Line, Lines, words};

/// The answer to `Do you want a random board (y/n)?`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Answer {
    /// Whether it was yes.
    pub(crate) is_random: bool,
    /// The size that followed it, as in `y 15x40`.
    pub(crate) size: Option<Size>,
}

impl Answer {
    /// The answer on a line, or `None` if the line is something else, such as a title.
    pub(crate) fn parse(line: &str) -> Result<Option<Answer>> {
        let words: Vec<&str> = words(line).take(5).collect();
        // `n = 5` is a title, and `y = 3` a stray half of an RLE header.
        let Some(is_random) =
            words.first().and_then(|word| yes_or_no(word)).filter(|_| !line.contains('='))
        else {
            return Ok(None);
        };
        let size = match words[1..] {
            [] => None,
            _ => match Size::from_words(&words[1..], SIDES) {
                Some(size) => Some(size?),
                None => return Ok(None),
            },
        };
        Ok(Some(Answer { is_random, size }))
    }

    /// Reads the answer if only empty lines and comments stand above it. Otherwise reads nothing.
    pub(crate) fn read(lines: &mut Lines<'_>) -> Result<Option<Answer>> {
        // What stands above the answer is kept in memory, in case it has to be unread.
        const MOST_LINES_ABOVE: usize = 1000;
        const MOST_BYTES_ABOVE: usize = 1 << 20;
        let mut seen: Vec<Line> = Vec::new();
        let mut bytes = 0;
        while let Some(line) = lines.read()? {
            if let Some(answer) = Answer::parse(&line.text).map_err(|cause| line.locate(cause))? {
                return Ok(Some(answer));
            }
            bytes += line.text.len();
            let is_above = words(&line.text).next().is_none() && !is_drawn(&line.text);
            seen.push(line);
            if !is_above || seen.len() > MOST_LINES_ABOVE || bytes > MOST_BYTES_ABOVE {
                break;
            }
        }
        seen.into_iter().rev().for_each(|line| lines.unread(line));
        Ok(None)
    }
}

/// Whether a line could be a row of a picture, though it begins with `#`.
fn is_drawn(line: &str) -> bool {
    let line = line.trim();
    let glyphs = GlyphSet::in_text(&line.replace([',', ';', '\t', '"'], ""));
    let is_ruled = line.starts_with('#')
        && line.contains("---")
        && line.trim_matches(['#', ' ']).chars().all(|c| c == '-');
    glyphs != GlyphSet::NONE && !glyphs.has_any(GlyphSet::STRAY.with(GlyphSet::DIGITS)) && !is_ruled
}

fn yes_or_no(word: &str) -> Option<bool> {
    match word.to_ascii_lowercase().as_str() {
        "y" | "yes" => Some(true),
        "n" | "no" => Some(false),
        _ => None,
    }
}
