//! Groups rows under their headings.

use std::collections::HashSet;

use super::alphabet::{Item, Items, Row};
use super::unwrap::is_prompt;
use crate::life::geometry::Cell;
use crate::life::ours::Sentence;

const ROUND_WORDS: [&str; 12] = [
    "round",
    "generation",
    "gen",
    "step",
    "iteration",
    "iter",
    "tick",
    "cycle",
    "day",
    "turn",
    "time",
    "t",
];

/// Rows in succession: one frame, or several if nothing is printed between them.
#[derive(Default)]
pub(super) struct Block {
    pub(super) rows: Vec<Row>,
    pub(super) number: Option<u64>,
    /// The edits above it.
    pub(super) edits: Vec<(Cell, bool)>,
    /// Where it lies on the plane.
    pub(super) corner: Option<Cell>,
    /// It stands between `life`'s own first and last lines, so every line is a row.
    pub(super) is_ours: bool,
    /// Its heading without the digits.
    shape: Option<String>,
    /// The line above it is a prompt, and may hold an empty first row too.
    pub(super) is_after_prompt: bool,
}

impl Block {
    pub(super) fn has_creatures(&self) -> bool {
        self.rows.iter().any(|row| row.cells.contains(&true))
    }
}

pub(super) struct Blocks {
    pub(super) list: Vec<Block>,
    pub(super) is_filled: bool,
}

/// The round that a line of prose names: `Generation 3`, `after 3 steps`, `=== 3 ===`.
fn number_in(text: &str) -> Option<u64> {
    let lower = text.to_ascii_lowercase();
    let spans = lower.as_bytes().chunk_by(|a, b| {
        a.is_ascii_digit() == b.is_ascii_digit()
            && a.is_ascii_alphabetic() == b.is_ascii_alphabetic()
    });
    let words: Vec<&str> = spans
        .filter(|span| span[0].is_ascii_alphanumeric())
        .filter_map(|span| std::str::from_utf8(span).ok())
        .filter(|word| !["number", "no", "nr", "is"].contains(word))
        .collect();
    let is_round = |word: &str| ROUND_WORDS.contains(&word.strip_suffix('s').unwrap_or(word));
    let after = words
        .windows(2)
        .find_map(|pair| pair[1].parse().ok().filter(|_| ROUND_WORDS.contains(&pair[0])));
    let before = || {
        words.windows(3).find_map(|three| {
            three[1].parse().ok().filter(|_| three[0] == "after" && is_round(three[2]))
        })
    };
    // Column numbers are digits alone too.
    let is_short = |word: &&&str| {
        words.len() == 1 && word.len() <= 6 && (word.len() == 1 || !word.starts_with('0'))
    };
    let alone = || words.first().filter(is_short).and_then(|word| word.parse().ok());
    after.or_else(before).or_else(alone)
}

pub(super) fn group(Items { list: items, is_filled }: Items) -> Blocks {
    let is_divider = |at: usize| matches!(items.get(at), Some(Item::Divider));
    let is_walled = |at: usize| matches!(items.get(at), Some(Item::Row(row)) if row.was_wrapped);
    // The lines of a grid that is ruled between all its rows divide no frames.
    let is_grid_line: Vec<bool> = (0..items.len())
        .map(|at| {
            at > 0
                && is_divider(at)
                && is_walled(at - 1)
                && is_walled(at + 1)
                && (is_divider(at.wrapping_sub(2)) || is_divider(at + 2))
        })
        .collect();
    let (mut list, mut block, mut is_under_our_heading) =
        (Vec::<Block>::new(), Block::default(), false);
    for (item, _) in items.into_iter().zip(is_grid_line).filter(|(_, is_grid_line)| !is_grid_line) {
        let text = match item {
            Item::Row(row) => {
                block.rows.push(row);
                continue;
            }
            Item::Prose(text) => text,
            Item::Divider => String::new(),
        };
        // Blank lines alone may be only a gap below a heading, which then carries over.
        let is_drawn = block.rows.iter().any(|row| {
            row.was_wrapped
                || if is_filled { !row.cells.is_empty() } else { row.cells.contains(&true) }
        });
        let is_blank_frame = !is_filled
            && (block.rows.len() > 4
                || block.rows.iter().filter(|row| row.cells.len() > 1).count() > 1);
        let sentence = Sentence::recognise(&text);
        let our_round =
            if let Some(Sentence::Heading { round }) = sentence { Some(round) } else { None };
        let corner = if let Some(Sentence::Corner(cell)) = sentence { Some(cell) } else { None };
        let ends_our_frame = is_under_our_heading
            && matches!(sentence, Some(Sentence::Census { .. } | Sentence::Corner(_)));
        let number = our_round.or_else(|| number_in(&text).filter(|_| !is_under_our_heading));
        let shape = number.map(|_| text.replace(|c: char| c.is_ascii_digit() || c == ' ', ""));
        if is_drawn
            || is_blank_frame
            || ends_our_frame && block.number.is_some()
            || block.shape.is_some() && shape.is_some()
        {
            list.push(std::mem::take(&mut block));
        }
        block.rows.clear();
        if let (true, Some(last)) = (ends_our_frame, list.last_mut()) {
            (last.is_ours, last.corner) = (true, last.corner.or(corner));
        }
        is_under_our_heading |= our_round.is_some();
        if let Some(Sentence::Edit { cell, is_alive }) = sentence {
            block.edits.push((cell, is_alive));
        }
        block.is_after_prompt = is_prompt(&text);
        if number.is_some() {
            (block.number, block.shape) = (number, shape);
        }
    }
    list.push(block);
    raise_footers(&mut list);
    let mut list = without_false_frames(list, is_filled);
    let longest = list.iter().map(|block| block.rows.len()).max().unwrap_or(0);
    for block in
        list.iter_mut().filter(|block| block.is_after_prompt && block.rows.len() + 1 == longest)
    {
        block.rows.insert(0, Row { line: 0, cells: Vec::new(), slack: 0, was_wrapped: false });
    }
    Blocks { list, is_filled }
}

/// If the first frame has no number above it and the last has one below it, all stand below.
fn raise_footers(blocks: &mut [Block]) {
    let Some(last) = blocks.iter().rposition(Block::has_creatures) else { return };
    let Some(first) = blocks.iter().position(Block::has_creatures) else { return };
    let is_label = |block: &Block| block.shape.is_some() && block.shape == blocks[first + 1].shape;
    if first < last
        && !is_label(&blocks[first])
        && blocks[first + 1..].iter().all(is_label)
        && blocks.last().is_some_and(|end| end.rows.len() < 3 && !end.has_creatures())
    {
        // The empty lines below the last label stand below the others too, and are no rows.
        let gap = blocks[blocks.len() - 1].rows.len();
        for at in first..blocks.len() - 1 {
            let below = &mut blocks[at + 1].rows;
            below.drain(..below.iter().take(gap).take_while(|row| row.cells.is_empty()).count());
            (blocks[at].number, blocks[at].shape) =
                (blocks[at + 1].number.take(), blocks[at + 1].shape.take());
        }
    }
}

/// A numbered line with nothing drawn below it heads an empty frame only if the headings of other
/// frames look like it. Otherwise it was a prompt or a statistic.
fn without_false_frames(blocks: Vec<Block>, is_filled: bool) -> Vec<Block> {
    let is_drawn = |block: &Block| {
        block.has_creatures()
            || block.rows.iter().filter(|row| row.was_wrapped || !row.cells.is_empty()).count()
                > usize::from(!is_filled)
    };
    let headings: HashSet<String> = blocks
        .iter()
        .filter(|block| is_drawn(block))
        .filter_map(|block| block.shape.clone())
        .collect();
    let mut list: Vec<Block> = Vec::new();
    let mut edits = Vec::new();
    for mut block in blocks {
        edits.append(&mut block.edits);
        let is_headed = block.shape.as_ref().is_some_and(|shape| headings.contains(shape));
        let is_trimmed_away =
            !is_filled && (is_headed || headings.is_empty() && block.rows.len() > 4);
        if is_drawn(&block) || block.is_ours || is_trimmed_away {
            list.push(Block { edits: std::mem::take(&mut edits), ..block });
        }
    }
    list
}
