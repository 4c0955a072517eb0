//! Gathers the values of a printout into lists that could be a path.
//!
//! A value may be in several lists. Which of them is the answer is for `rank.rs` to say.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::claim::{self, Denial};
use super::tokens::{Token, TokenLine};
use super::values::{Spelling, Value, ValueFinder, number};
use super::words::{self, ListLabel, Meaning};
use crate::spider::rules::chase::Chase;
use crate::spider::rules::move_list::Moves;
use crate::spider::rules::square::Offset;

/// A path of two moves has its start and two landings.
const SQUARES_IN_TWO_MOVES: usize = 3;

#[derive(Clone)]
pub(super) struct ValueList {
    pub(super) spelling: Spelling,
    pub(super) values: Vec<Value>,
    pub(super) label: ListLabel,
    /// The words before it end in "path", "moves" or the like.
    pub(super) is_announced: bool,
    /// The words before it name a search.
    pub(super) is_result: bool,
    pub(super) lines: RangeInclusive<u64>,
    /// Its values are spread through the log of a game, which may go on after this chase.
    pub(super) is_log: bool,
}

/// Whose values they are, and the word before them. Phrases with the same key say the same thing at
/// different times.
type Key<'a> = (Option<ListLabel>, &'a str);

/// Values side by side on one line, and what stands before them.
struct Phrase<'a> {
    list: ValueList,
    key: Key<'a>,
    has_words: bool,
    /// In the first row of a table, which value is the ant's.
    ant_column: Option<usize>,
    /// The first number of the line, which may count the moves.
    counter: Option<i32>,
    /// Its line ends in a comma or an arrow.
    is_continued: bool,
}

/// Every list in one spelling: those over several lines, those of a log, and those on one line.
pub(super) fn gather(lines: &[TokenLine<'_>], spelling: Spelling, chase: &Chase) -> Vec<ValueList> {
    let finder = ValueFinder::new(lines, spelling, chase);
    let mut phrases: Vec<Phrase<'_>> = Vec::new();
    let mut header: Vec<&str> = Vec::new();
    for line in
        lines.iter().filter(|line| Denial::in_line(line).is_none_or(|it| it == Denial::Escape))
    {
        let before = phrases.len();
        add_phrases(&finder, line, &header, &mut phrases);
        let has_values = phrases.len() > before;
        if has_values && !ends_in_words(line) {
            header = Vec::new();
        } else if has_values || line.words().next().is_some() {
            header = line.words().collect();
        }
    }
    let mut lists = blocks(&phrases);
    lists.extend(logs(&phrases));
    lists.extend(phrases.into_iter().map(|phrase| phrase.list));
    lists
}

fn ends_in_words(line: &TokenLine<'_>) -> bool {
    matches!(
        line.tokens.iter().rfind(|token| !matches!(token, Token::Sign(_))),
        Some(Token::Word(_))
    )
}

/// Adds the phrases of one line. `header` is the last line of words above, which speaks for a
/// line that has none.
fn add_phrases<'a>(
    finder: &ValueFinder<'_>,
    line: &TokenLine<'a>,
    header: &[&'a str],
    phrases: &mut Vec<Phrase<'a>>,
) {
    let mut whose: Option<ListLabel> = None;
    let mut counter: Option<i32> = None;
    let mut rest = &line.tokens[..];
    let is_word = |token: &Token<'_>| token.meaning().is_some_and(|it| it != Meaning::Connective);
    let mut words: Vec<&'a str> = Vec::new();
    while !rest.is_empty() {
        let (stretch, after) = rest.split_at(rest.iter().position(is_word).unwrap_or(rest.len()));
        let values = finder.values(stretch);
        let is_all_squares = finder.spelling == Spelling::Bare
            && stretch.iter().filter_map(number).count() == 2 * values.len();
        if !is_all_squares {
            counter = counter.or(stretch.iter().find_map(number));
        }
        if !values.is_empty() {
            let said = if words.is_empty() { header } else { &words };
            let ant_column =
                words::ant_column(header).filter(|_| words.is_empty() && values.len() == 2);
            whose = words::whose(&words).or(whose);
            let list = ValueList {
                spelling: finder.spelling,
                values,
                label: if ant_column.is_some() { ListLabel::Absent } else { ListLabel::of(said) },
                is_announced: words::announces_moves(said),
                is_result: words::announces_result(said),
                lines: line.number..=line.number,
                is_log: false,
            };
            let key = (whose, words.last().copied().unwrap_or(""));
            phrases.push(Phrase {
                list,
                key,
                has_words: !words.is_empty(),
                ant_column,
                counter,
                is_continued: line.is_continued(),
            });
            words.clear();
        }
        if let Some(Token::Word(word)) = after.first() {
            words.push(word);
        }
        rest = after.get(1..).unwrap_or_default();
    }
}

impl ValueList {
    fn append(&mut self, values: &[Value], line: u64) {
        self.values.extend(values);
        self.lines = *self.lines.start()..=line;
    }

    /// Whether it may go on with another ant. Boards have no words that could tell.
    pub(super) fn may_go_on(&self, printed: &[TokenLine<'_>]) -> bool {
        let inside = *self.lines.start()..*self.lines.end();
        let mut between = printed.iter().filter(|line| inside.contains(&line.number));
        self.is_log && (self.spelling == Spelling::Pictures || between.any(claim::ends_a_chase))
    }

    /// Whether the values are moves rather than squares.
    pub(super) fn is_of_moves(&self) -> bool {
        matches!(self.spelling, Spelling::Names | Spelling::Digits)
    }
}

/// Lists that go on from line to line: one value a line, or broken after a comma or an arrow.
fn blocks(phrases: &[Phrase<'_>]) -> Vec<ValueList> {
    let goes_on = |above: &Phrase<'_>, below: &Phrase<'_>| {
        let is_next = *below.list.lines.start() == above.list.lines.end() + 1 && !below.has_words;
        let is_one_a_line = above.list.values.len() == 1 && below.list.values.len() == 1;
        is_next && (above.is_continued || is_one_a_line)
    };
    let mut lists = Vec::new();
    for block in phrases.chunk_by(goes_on).filter(|block| block.len() > 1) {
        // In "Goal: (4,9)" above a path, the first value is no part of it.
        for skipped in 0..=usize::from(block[0].has_words) {
            let mut list = block[skipped].list.clone();
            for phrase in &block[skipped + 1..] {
                list.append(&phrase.list.values, *phrase.list.lines.end());
            }
            lists.push(list);
        }
    }
    lists
}

/// Lists of the values that follow the same words, as in "Spider moves to (9,9)", whatever lies
/// between. Of "(11,8) -> (9,9)", the firsts make one list and the seconds another.
fn logs(phrases: &[Phrase<'_>]) -> Vec<ValueList> {
    let mut lists: Vec<ValueList> = Vec::new();
    // For each key and column of a phrase, this holds the index of its list and its last counter.
    let mut open: BTreeMap<(Key<'_>, usize), (usize, Option<i32>)> = BTreeMap::new();
    // Two digits on a line are more likely a square than a move and something else.
    let most_values = |list: &ValueList| if list.spelling == Spelling::Digits { 1 } else { 2 };
    for phrase in phrases.iter().filter(|it| it.list.values.len() <= most_values(&it.list)) {
        for (column, &value) in phrase.list.values.iter().enumerate() {
            // A count of the moves that falls back to 0 or 1 begins another path.
            let has_restarted = |last: Option<i32>| {
                phrase.counter.zip(last).is_some_and(|(now, last)| now <= 1 && now < last)
            };
            match open.get_mut(&(phrase.key, column)).filter(|(_, last)| !has_restarted(*last)) {
                Some((index, last)) => {
                    lists[*index].append(&[value], *phrase.list.lines.end());
                    *last = phrase.counter;
                }
                None => {
                    open.insert((phrase.key, column), (lists.len(), phrase.counter));
                    lists.push(ValueList {
                        values: vec![value],
                        label: if phrase.ant_column == Some(column) {
                            ListLabel::Ant
                        } else {
                            phrase.list.label
                        },
                        is_log: phrase.has_words,
                        ..phrase.list.clone()
                    });
                }
            }
        }
    }
    lists.retain(|list| list.values.len() > 1 && list.label != ListLabel::Ant);
    lists
}

/// Where a list leaps back to its first square, another search's path begins.
pub(super) fn split_at_restarts(list: ValueList, moves: &Moves) -> Vec<ValueList> {
    let longest = moves.as_slice().iter().map(|step| step.offset().chebyshev()).fold(0.0, f64::max);
    let first = list.values[0];
    let goes_on = |a: &Value, b: &Value| {
        list.is_of_moves()
            || *b != first
            || Offset::new(b[0] - a[0], b[1] - a[1]).chebyshev() <= longest
    };
    // Beside a piece of fewer than two moves, the leap is a fault and not a restart.
    let is_too_short =
        |piece: &[Value]| piece.chunk_by(|a, b| a == b).count() < SQUARES_IN_TWO_MOVES;
    if list.values.chunk_by(goes_on).any(is_too_short) {
        return vec![list];
    }
    let blank = ValueList { values: Vec::new(), lines: list.lines.clone(), ..list };
    list.values
        .chunk_by(goes_on)
        .map(|values| ValueList { values: values.to_vec(), ..blank.clone() })
        .collect()
}
