//! Takes off what programs put around their rows: terminal codes, row numbers and borders.

use std::collections::HashMap;

use anyhow::{Result, ensure};

use crate::Lines;
use crate::life::glyph::BARS;
use crate::life::ours::Sentence;

const MOST_BYTES: usize = 128 << 20;
const MOST_LINES: usize = 2_000_000;

/// A line of the printout. A code that clears the screen is a line of its own, without text.
pub(super) struct Bare {
    pub(super) line: u64,
    pub(super) text: Option<String>,
    /// It had a row number or a border, so it is a row even if it is blank.
    pub(super) was_wrapped: bool,
    /// How much shorter its row number was than the longest, which may or may not have been padded.
    pub(super) slack: usize,
}

impl Bare {
    pub(super) fn text(&self) -> &str {
        self.text.as_deref().unwrap_or("")
    }
}

pub(super) fn read(lines: &mut Lines<'_>) -> Result<Vec<Bare>> {
    let (mut all, mut bytes) = (Vec::new(), 0);
    while let Some(line) = lines.read()? {
        bytes += line.text.len();
        let pieces = without_codes(&line.text).into_iter();
        all.extend(pieces.map(|text| Bare {
            line: line.number,
            text,
            was_wrapped: false,
            slack: 0,
        }));
        ensure!(
            bytes <= MOST_BYTES && all.len() <= MOST_LINES,
            "line {}: the printout is past the limit of {} MiB or {MOST_LINES} lines; does the program ever stop?",
            line.number,
            MOST_BYTES >> 20
        );
        // What follows our own summary is a seed or a chart.
        if matches!(Sentence::recognise(&line.text), Some(Sentence::Conclusion { .. })) {
            break;
        }
    }
    let mut all = split_prompts(all);
    remove_row_numbers(&mut all);
    all.iter_mut().for_each(remove_bars);
    // A tab after each cell adds no cell at the end.
    if all.iter().all(|line| {
        line.text().ends_with('\t') || !line.text().contains('\t') || line.text().contains(is_prose)
    }) {
        all.iter_mut()
            .filter_map(|line| line.text.as_mut())
            .filter(|text| text.ends_with('\t') && text.matches('\t').count() > 1)
            .for_each(|text| _ = text.pop());
    }
    ['#', '*'].into_iter().for_each(|symbol| remove_box(&mut all, symbol));
    Ok(all)
}

/// The text between the codes that start a new screen, with `None` for those.
fn without_codes(text: &str) -> Vec<Option<String>> {
    let (mut pieces, mut piece, mut characters) = (Vec::new(), String::new(), text.chars());
    while let Some(character) = characters.next() {
        let last = match character {
            '\x0c' => Some('J'),
            '\x1b' => match characters.next() {
                Some('[') => characters.find(|c| ('@'..='~').contains(c)),
                Some('(') => characters.next().map(|_| 'm'),
                other => other.map(|code| if code == 'c' { 'J' } else { 'm' }),
            },
            _ => {
                piece.push(character);
                continue;
            }
        };
        if last.is_some_and(|last| "JHfAF".contains(last))
            && (!piece.is_empty() || pieces.is_empty())
        {
            pieces.extend((!piece.is_empty()).then(|| Some(std::mem::take(&mut piece))));
            pieces.push(None);
        }
    }
    pieces.push(Some(piece));
    pieces
}

/// With its input redirected, a program's next row follows its prompt on the same line.
fn split_prompts(lines: Vec<Bare>) -> Vec<Bare> {
    let below = |at: usize| lines.get(at + 1).map_or("", Bare::text);
    // Whether a prompt ends with a space shows only in all its uses together.
    let mut spacing: HashMap<&str, (bool, bool)> = HashMap::new();
    for (at, (prompt, rest)) in
        lines.iter().enumerate().filter_map(|(at, line)| Some((at, prompt_in(line.text())?)))
    {
        let (has_space, is_as_wide) = spacing.entry(prompt).or_insert((true, true));
        *has_space &= rest.starts_with(' ');
        *is_as_wide &= rest.chars().count() == below(at).chars().count();
    }
    let row_in = |(at, line): (usize, &Bare)| {
        let (prompt, rest) = prompt_in(line.text())?;
        let rest = if spacing[prompt] == (true, false) { &rest[1..] } else { rest };
        // A short number is an echoed answer, unless it is a row or the number of an empty one.
        let is_counted_on = |number: u16| {
            row_number(below(at)).is_some_and(|(next, _)| next == i64::from(number) + 1)
        };
        let is_answer = rest.len() <= 4
            && rest.len() != below(at).len()
            && rest.trim().parse().is_ok_and(|number| !is_counted_on(number));
        (!is_answer && (rest.len() > 2 || !rest.trim().is_empty())).then(|| rest.to_string())
    };
    let rows: Vec<Option<String>> = lines.iter().enumerate().map(row_in).collect();
    let mut split = Vec::new();
    for (mut line, row) in lines.into_iter().zip(rows) {
        if row.is_some() {
            split.push(Bare { text: Some("A prompt".into()), ..line });
            line.text = row;
        }
        split.push(line);
    }
    split
}

/// A prompt, and what follows it on its line.
fn prompt_in(text: &str) -> Option<(&str, &str)> {
    let tail = &text[text.rfind(is_prose)? + 1..];
    let rest = Some(tail.trim_start_matches([')', ']', '?', ':', '>', 'o']))
        .filter(|rest| rest.len() < tail.len());
    let rest = rest.or(tail.strip_prefix("...")).filter(|_| is_prompt(text))?;
    Some((&text[..text.len() - rest.len()], rest))
}

pub(super) fn is_prompt(text: &str) -> bool {
    let lower = text.to_ascii_lowercase();
    ["?", "y/n", "enter", "press", "continue"].iter().any(|word| lower.contains(word))
}

fn is_prose(c: char) -> bool {
    c.is_ascii_alphabetic() && !"XxOo".contains(c)
}

/// The number that a line of cells begins with, and where it ends.
fn row_number(text: &str) -> Option<(i64, usize)> {
    let start = text.len() - text.trim_start_matches([' ', '\t', '[']).len();
    let digits = text[start..].strip_prefix('-').unwrap_or(&text[start..]);
    let end = text.len() - digits.trim_start_matches(|c: char| c.is_ascii_digit()).len();
    let has_prose = text[end..].contains(|c: char| is_prose(c) || ('2'..='9').contains(&c));
    Some((text[start..end].parse().ok().filter(|_| !has_prose)?, end))
}

fn remove_row_numbers(lines: &mut [Bare]) {
    let numbers: Vec<Option<(i64, usize)>> =
        lines.iter().map(|line| row_number(line.text())).collect();
    let mut start = 0;
    for run in
        numbers.chunk_by(|a, b| a.zip(*b).is_some_and(|(a, b)| a.0.checked_add(1) == Some(b.0)))
    {
        let lines = &mut lines[start..start + run.len()];
        start += run.len();
        let Some((first, end)) = run[0] else { continue };
        let has_bar = lines[0].text()[end..].trim_start().starts_with(BARS)
            && lines[0].text().trim_end().ends_with(BARS);
        // A grid of 0s and 1s never counts up to 2.
        if !(has_bar || run.len() >= 3 && matches!(first, 0 | 1)) {
            continue;
        }
        let longest = run.iter().flatten().map(|&(_, end)| end).max().unwrap_or(0);
        for (line, &(_, end)) in lines.iter_mut().zip(run.iter().flatten()) {
            let rest = &line.text()[end..];
            let (rest, slack) = match rest.trim_start().strip_prefix([':', ')', ']']) {
                Some(after) => (after, if rest.starts_with(' ') { 0 } else { longest - end }),
                None => (rest, if rest.starts_with('\t') { 0 } else { longest - end }),
            };
            let rest = rest.strip_prefix([' ', '\t']).unwrap_or(rest).to_string();
            (line.text, line.was_wrapped, line.slack) = (Some(rest), true, slack);
        }
    }
}

fn remove_bars(line: &mut Bare) {
    if line.text().starts_with('[') && line.text().contains("][") && !line.text().contains(is_prose)
    {
        (line.text, line.was_wrapped) =
            (Some(line.text().trim_end().replace(['[', ']'], " ")), true);
    } else if let Some(inner) = line.text().trim_start().strip_prefix(BARS) {
        let inner = inner.trim_end().strip_suffix(BARS).unwrap_or(inner).replace(BARS, " ");
        (line.text, line.was_wrapped, line.slack) = (Some(inner), true, 0);
    }
}

/// A border drawn with a symbol that could also be a creature is one only if it is never inside.
fn remove_box(lines: &mut [Bare], symbol: char) {
    let inner = |line: &Bare| {
        Some(line.text().trim().strip_prefix(symbol)?.strip_suffix(symbol)?.to_string())
    };
    let is_edge = |line: &Bare| {
        line.text().matches(symbol).count() > 2
            && line.text().chars().all(|c| c == symbol || c == ' ')
    };
    let is_side = |line: &Bare| inner(line).is_some_and(|inner| !inner.contains(symbol));
    let with_symbol = || {
        lines
            .iter()
            .filter(|line| line.text().contains(symbol) && !line.text().contains(char::is_numeric))
    };
    let holds_creatures = with_symbol()
        .any(|line| is_side(line) && line.text().contains(|c| c != symbol && "*XxOo@".contains(c)));
    if holds_creatures && with_symbol().all(|line| is_edge(line) || is_side(line)) {
        for line in lines {
            if is_edge(line) {
                line.text = Some("+---+".into());
            } else if is_side(line) {
                (line.text, line.was_wrapped) = (inner(line), true);
            }
        }
    }
}
