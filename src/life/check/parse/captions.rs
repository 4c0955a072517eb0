//! Finds the numbers that recur between the frames.
//!
//! Numbers that stand between the same two words are one series, with a value for each gap between
//! frames. One series may count the rounds, and one the creatures.

use std::collections::HashMap;
use std::ops::Range;

use super::screen::ScreenLine;

/// Only the end of a longer line is looked at, since prompts may stand before a caption.
const LONGEST: usize = 160;
const MOST_CAPTIONS: usize = 10_000;

/// One number of one caption.
pub(super) struct Series {
    /// Each gap that has it, with its last value there. Gap `n` lies above frame `n`.
    values: Vec<(usize, u64)>,
    /// The words next to it, in small letters and without a plural.
    pub(super) word_before: String,
    pub(super) word_after: String,
    pub(super) wording: String,
    /// Some gap has it more than once.
    pub(super) is_log: bool,
    /// In its last gap, no other words stand between it and the next frame.
    pub(super) is_last_line: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Above,
    Below,
}

impl Series {
    /// Its value for each frame.
    pub(super) fn beside(&self, side: Side, frames: usize) -> Vec<Option<u64>> {
        let mut values = vec![None; frames];
        for &(gap, value) in &self.values {
            let frame = gap.checked_sub(usize::from(side == Side::Below));
            if let Some(slot) = frame.and_then(|frame| values.get_mut(frame)) {
                *slot = Some(value);
            }
        }
        values
    }

    /// A new value below the last frame, in a series whose values stand above theirs.
    pub(super) fn unused_heading(&self, frames: usize) -> Option<u64> {
        let [.., (_, before), (gap, value)] = self.values[..] else { return None };
        (gap == frames && value > before && self.side(frames) == Side::Above).then_some(value)
    }

    pub(super) fn gaps(&self) -> usize {
        self.values.len()
    }

    /// If the first frame has no value above it and the last has one below it, all stand below.
    pub(super) fn side(&self, frames: usize) -> Side {
        let has = |gap: usize| self.values.iter().any(|&(other, _)| other == gap);
        if !has(0) && has(frames) { Side::Below } else { Side::Above }
    }
}

enum Piece<'a> {
    Word(&'a str),
    Number(u64),
}

fn pieces(text: &str) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    let mut rest = text;
    while let Some(start) = rest.find(char::is_alphanumeric) {
        let is_glued = start == 0 && matches!(pieces.last(), Some(Piece::Number(_)));
        rest = &rest[start..];
        let is_number = rest.starts_with(|c: char| c.is_ascii_digit());
        let ends = |c: char| !c.is_alphanumeric() || c.is_ascii_digit() != is_number;
        let (piece, after) = rest.split_at(rest.find(ends).unwrap_or(rest.len()));
        rest = after;
        match piece.parse() {
            Ok(number) => pieces.push(Piece::Number(number)),
            // The ending of `1st` changes with its number.
            Err(_) if is_glued && piece.len() <= 2 => {}
            Err(_) => pieces.push(Piece::Word(piece)),
        }
    }
    pieces
}

impl Piece<'_> {
    /// A word in small letters and without a plural, or `#` for any number.
    fn stem(&self) -> String {
        match self {
            Piece::Word(word) => word.to_lowercase().trim_end_matches('s').into(),
            Piece::Number(_) => "#".into(),
        }
    }
}

/// What a line says, apart from its numbers.
pub(super) fn wording(text: &str) -> String {
    pieces(caption_in(text)).iter().map(Piece::stem).collect::<Vec<String>>().join(" ")
}

fn caption_in(text: &str) -> &str {
    let from = text.char_indices().rev().nth(LONGEST).map_or(0, |(at, _)| at);
    &text[from..]
}

/// Every series in the gaps, in the order of their first lines.
pub(super) fn series(lines: &[ScreenLine], gaps: &[Range<usize>]) -> Vec<Series> {
    let mut all: Vec<Series> = Vec::new();
    let mut places: HashMap<(String, String, usize), usize> = HashMap::new();
    for (gap, range) in gaps.iter().enumerate() {
        let lines = &lines[range.clone()];
        let last_words = lines.iter().rposition(|line| line.text.contains(char::is_alphabetic));
        for (index, line) in lines.iter().enumerate() {
            let pieces = pieces(caption_in(&line.text));
            let mut numbers_seen: HashMap<(String, String), usize> = HashMap::new();
            for (at, piece) in pieces.iter().enumerate() {
                let Piece::Number(value) = *piece else { continue };
                let word_before = nearest_word(pieces[..at].iter().rev());
                let word_after = nearest_word(pieces[at + 1..].iter());
                let repeats =
                    numbers_seen.entry((word_before.clone(), word_after.clone())).or_default();
                *repeats += 1;
                let key = (word_before.clone(), word_after.clone(), *repeats);
                if !places.contains_key(&key) && all.len() < MOST_CAPTIONS {
                    places.insert(key.clone(), all.len());
                    let wording = wording(&line.text);
                    all.push(Series {
                        values: Vec::new(),
                        word_before,
                        word_after,
                        wording,
                        is_log: false,
                        is_last_line: false,
                    });
                }
                let Some(series) = places.get(&key).map(|&place| &mut all[place]) else { continue };
                series.is_log |= series.values.pop_if(|&mut (last, _)| last == gap).is_some();
                series.values.push((gap, value));
                series.is_last_line = last_words.is_none_or(|last| index >= last);
            }
        }
    }
    all
}

/// The first piece that says anything, if it is a word.
fn nearest_word<'a>(pieces: impl Iterator<Item = &'a Piece<'a>>) -> String {
    const FILLERS: [&str; 7] = ["number", "no", "nr", "n", "i", "count", "cell"];
    pieces.map(Piece::stem).find(|word| !FILLERS.contains(&word.as_str())).unwrap_or_default()
}
