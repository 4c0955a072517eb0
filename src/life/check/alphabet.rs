//! Works out which characters a program draws with, and so which of its lines are rows.

use std::collections::HashMap;

use anyhow::{Result, bail};

use super::unwrap::Bare;
use crate::life::glyph::Glyphs;
use crate::life::ours::Sentence;
use crate::text::quote;

/// A row as printed, which may still have a margin and gaps between its cells.
#[derive(Clone)]
pub(super) struct Row {
    pub(super) line: u64,
    pub(super) cells: Vec<bool>,
    pub(super) slack: usize,
    pub(super) was_wrapped: bool,
}

pub(super) enum Item {
    Row(Row),
    Prose(String),
    /// A line of a border or between frames, or a new screen.
    Divider,
}

pub(super) struct Items {
    pub(super) list: Vec<Item>,
    /// Empty cells are drawn, so the rows have exactly one entry for each cell.
    pub(super) is_filled: bool,
}

#[derive(Clone, Copy)]
struct Alphabet {
    filler: Option<char>,
}

impl Alphabet {
    fn is_creature(self, c: char) -> bool {
        // `+` draws the corners of borders, and on spaces a 1 is a number.
        let is_symbol = c != '+' && (c != '1' || self.filler.is_some());
        Some(c) != self.filler && is_symbol && Glyphs::of_char(c).has_any(Glyphs::CREATURES)
    }

    fn is_gap(self, c: char) -> bool {
        c == ' ' || c == '\t' || self.filler.is_some() && ",;[]".contains(c)
    }

    fn spells(self, text: &str) -> bool {
        text.chars().all(|c| self.is_gap(c) || self.is_creature(c) || Some(c) == self.filler)
    }

    fn cells(self, text: &str) -> Vec<bool> {
        match self.filler {
            Some(_) => {
                text.chars().filter(|&c| !self.is_gap(c)).map(|c| self.is_creature(c)).collect()
            }
            None if text.contains('\t') => {
                text.split('\t').map(|field| !field.trim().is_empty()).collect()
            }
            None => text.chars().map(|c| c != ' ').collect(),
        }
    }

    /// The filler that most rows with creatures have, unless more have none.
    fn find(lines: &[Bare]) -> Alphabet {
        let varied = || lines.iter().map(Bare::text).filter(|text| solid(text).is_none());
        let support = |filler: Option<char>| {
            let alphabet = Alphabet { filler };
            let is_row = |text: &&str| {
                alphabet.spells(text)
                    && text.contains(|c| alphabet.is_creature(c))
                    && filler.is_none_or(|filler| text.contains(filler))
            };
            // The rows of a filled frame are all as wide; stray numbers in the prose are not.
            let widths = varied()
                .filter(is_row)
                .map(|text| if filler.is_some() { alphabet.cells(text).len() } else { 0 });
            commonest(widths).map_or(0, |(_, count)| count)
        };
        let on_spaces = varied()
            .filter(|text| text.contains(' ') || !text.contains(['O', 'o']))
            .count()
            .min(support(None));
        let best = Glyphs::EMPTY
            .symbols()
            .map(|filler| (support(Some(filler)), filler))
            .max()
            .filter(|&(count, _)| count > 0 && count >= on_spaces);
        // If no row is mixed, a frame shows only by a row of one filler beside a row as wide.
        let is_repeated = |pair: &[Bare]| {
            let filler =
                solid(pair[0].text()).filter(|&c| Glyphs::of_char(c).has_any(Glyphs::EMPTY));
            filler.filter(|_| {
                Alphabet { filler }.spells(pair[1].text())
                    && pair[0].text().len() == pair[1].text().len()
                    && solid(pair[1].text()).is_some()
            })
        };
        let lifeless = || lines.windows(2).find_map(is_repeated).filter(|_| on_spaces == 0);
        // `O` is an empty cell beside `X` or `*` if it fills every row to one width.
        let circle = || {
            ['O', 'o']
                .into_iter()
                .find(|&c| support(Some(c)) > 0 && 5 * support(Some(c)) >= 4 * support(None))
        };
        Alphabet { filler: best.map(|(_, filler)| filler).or_else(lifeless).or_else(circle) }
    }
}

/// The one symbol that a line of three or more repeats.
fn solid(text: &str) -> Option<char> {
    let mut symbols = text.chars().filter(|c| !c.is_whitespace());
    let first = symbols.next()?;
    (symbols.clone().count() >= 2
        && symbols.all(|c| c == first)
        && text.trim_start().len() == text.len())
    .then_some(first)
}

/// The commonest value and its count. Ties go to the larger value.
pub(super) fn commonest(values: impl Iterator<Item = usize>) -> Option<(usize, usize)> {
    let mut counts = HashMap::new();
    values.for_each(|value| *counts.entry(value).or_insert(0) += 1);
    counts.into_iter().max_by_key(|&(value, count)| (count, value))
}

pub(super) fn classify(lines: Vec<Bare>) -> Result<Items> {
    let alphabet = Alphabet::find(&lines);
    let rows = || {
        lines.iter().map(Bare::text).filter(|text| alphabet.spells(text) && !text.trim().is_empty())
    };
    let width =
        commonest(rows().map(|text| alphabet.cells(text).len())).map_or(0, |(width, _)| width);
    let has_numbers = lines.iter().any(|line| line.was_wrapped && alphabet.spells(line.text()));
    let is_ours = lines
        .iter()
        .any(|line| matches!(Sentence::recognise(line.text()), Some(Sentence::Heading { .. })));
    let mut repeats: HashMap<&str, usize> = HashMap::new();
    rows()
        .filter(|text| solid(text).is_some())
        .for_each(|text| *repeats.entry(text).or_default() += 1);
    let creature = commonest(
        rows()
            .filter(|text| solid(text).is_none())
            .filter_map(|text| text.chars().find(|&c| alphabet.is_creature(c)))
            .map(|c| c as usize),
    );
    refuse_strays(&lines, alphabet)?;
    let mut list = Vec::new();
    for line in &lines {
        let row = |text: &str| {
            Item::Row(Row {
                line: line.line,
                cells: alphabet.cells(text),
                slack: line.slack,
                was_wrapped: line.was_wrapped,
            })
        };
        let text = line.text();
        let is_spelt = alphabet.spells(text);
        let is_rule = solid(text).is_some_and(|symbol| match alphabet.filler {
            _ if line.was_wrapped || !is_spelt => false,
            Some(filler) => {
                alphabet.cells(text).len() != width
                    || symbol != filler && creature.is_some_and(|(c, _)| c != symbol as usize)
            }
            None => {
                let is_foreign = creature.is_some_and(|(c, _)| c != symbol as usize);
                is_foreign
                    || !is_ours
                        && !text.trim().contains(' ')
                        && text.trim().len() >= 10
                        && repeats[text] > 1
            }
        });
        if line.text.is_none() || is_rule || !is_spelt && !text.contains(char::is_alphanumeric) {
            list.push(Item::Divider);
        } else if is_spelt {
            // A lone number, or the tens of a ruler, is made of the same digits as a row.
            let is_number = text.contains(['0', '1'])
                && (has_numbers && !line.was_wrapped || alphabet.cells(text).len() * 2 <= width);
            list.push(if is_number { Item::Prose(text.into()) } else { row(text) });
        } else {
            list.push(Item::Prose(text.into()));
        }
    }
    Ok(Items { list, is_filled: alphabet.filler.is_some() })
}

/// A row with a stray character would otherwise pass for prose, and split its frame.
fn refuse_strays(lines: &[Bare], alphabet: Alphabet) -> Result<()> {
    for three in lines.windows(3) {
        let [above, text, below] = [0, 1, 2].map(|at| three[at].text());
        let is_row = |text: &str| alphabet.spells(text) && !text.trim().is_empty();
        if is_row(above)
            && is_row(below)
            && text.len() == above.len()
            && text.len() == below.len()
            && text.len() >= 5
        {
            let mut strays = text.matches(|c: char| !alphabet.spells(c.encode_utf8(&mut [0; 4])));
            if let (Some(stray), None, true) = (strays.next(), strays.next(), text.trim().len() > 2)
            {
                bail!(
                    "line {}: found {} in the row {}, and it is no cell",
                    three[1].line,
                    quote(stray),
                    quote(text)
                );
            }
        }
    }
    Ok(())
}
