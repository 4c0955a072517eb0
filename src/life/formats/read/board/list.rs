//! Finds the pairs of a list of coordinates among the entries.

use anyhow::{Error, Result};

use super::entry::{Entry, Kind};
use super::long_list::{LongList, Pair};
use super::row::SEPARATORS;
use super::{Author, Parts, alive_advice, stray_in};
use crate::support::error::bail;
use crate::support::text::{whole_number, words};

pub(super) struct List<'a> {
    pub(super) pairs: Vec<Pair>,
    pub(super) long: Option<&'a LongList>,
    /// `-1 -1` or `-1`, if that stands below the pairs.
    end_mark: Option<&'a Entry>,
    pub(super) tail: &'a [Entry],
}

impl<'a> List<'a> {
    pub(super) fn read(parts: &Parts<'a>) -> Result<List<'a>> {
        let body = parts.body;
        let long = parts.cut.long_list.as_ref();
        let mut list = List { pairs: Vec::new(), long, end_mark: None, tail: &[] };
        // Below a single pair, ruled lines are the rows of a picture of that size.
        let has_two_pairs = body.iter().filter_map(Pair::all_in).flatten().nth(1).is_some();
        let is_skipped = |entry: &Entry| entry.is_gap() || entry.is_ruled() && has_two_pairs;
        for (index, entry) in body.iter().enumerate() {
            let is_title =
                entry.kind == Kind::Words && list.pairs.is_empty() && !resembles_pair(entry);
            if matches!(entry.numbers[..], [-1, -1] | [-1]) {
                list.end_mark = Some(entry);
                list.tail = &body[index + 1..];
                break;
            } else if let Some(pairs) = Pair::all_in(entry) {
                list.pairs.extend(pairs);
            } else if !is_title && !is_skipped(entry) {
                list.tail = &body[index..];
                break;
            }
        }
        list.check_titles(parts)?;
        let has_count =
            parts.header.figures.last().is_some_and(|last| last.value == list.count() as i64);
        let is_complete = list.end_mark.is_some()
            || has_count
            || parts.cut.has_array
            || parts.author == Author::Imitator;
        let others = list.tail.iter().filter(|entry| !is_skipped(entry));
        list.check_end(others, is_complete)?;
        if !has_count {
            list.settle_last_zeros(parts.reader.origin)?;
        }
        Ok(list)
    }

    pub(super) fn count(&self) -> usize {
        self.pairs.len() + self.long.map_or(0, |long| long.count)
    }

    pub(super) fn has_end_mark(&self) -> bool {
        self.end_mark.is_some()
    }

    /// All pairs, or of a long list those that reach furthest.
    pub(super) fn all(&self) -> impl Iterator<Item = Pair> {
        self.pairs.iter().chain(self.long.into_iter().flat_map(|long| &long.furthest)).copied()
    }

    /// A title that ends in two numbers may be a creature, unless they lie beyond all the others.
    /// If the pair in the header may be one, then so may a title above it.
    fn check_titles(&self, parts: &Parts<'_>) -> Result<()> {
        let Parts { header, head, body, reader, .. } = parts;
        let creature = header.possible_creature(reader);
        let pairs = self.all().map(|pair| pair.numbers).chain(creature);
        let reach = pairs.flatten().max().unwrap_or(0);
        let may_be_creature = |title: &&Entry| {
            let numbers: Vec<Option<i64>> = words(title.text()).map(whole_number).collect();
            resembles_pair(title)
                || matches!(numbers[..], [.., Some(first), Some(second)] if first.max(second) <= reach)
        };
        let above = head.iter().filter(|_| creature.is_some());
        let mut titles = above
            .chain(body.iter().take_while(|entry| entry.kind != Kind::Data))
            .filter(|entry| entry.kind == Kind::Words);
        titles.find(may_be_creature).map_or(Ok(()), |title| Err(not_a_pair(title)))
    }

    /// Refuses a list that goes on below the line that ended it.
    fn check_end(
        &self,
        others: impl Iterator<Item = &'a Entry> + Clone,
        is_complete: bool,
    ) -> Result<()> {
        let end = self.end_mark.or(others.clone().next());
        let is_above_pairs = |end: &&Entry| {
            let mut below =
                others.clone().take_while(|entry| entry.kind == Kind::Data || !is_complete);
            self.long.is_some_and(|long| end.line.number < long.last_line)
                || below.any(|entry| entry.numbers.len() == 2)
        };
        let is_damaged = |end: &&Entry| end.kind == Kind::Words && resembles_pair(end);
        let early = end.filter(|end| is_above_pairs(end) || is_damaged(end));
        match (early, self.end_mark) {
            (Some(mark), Some(_)) => Err(mark.line.error(format!(
                "{} ends the list, but more pairs follow; --from life106 reads pairs of x and y on the plane",
                mark.quoted()
            ))),
            _ => early.or(stray_in(others, is_complete)).map_or(Ok(()), |stray| Err(not_a_pair(stray))),
        }
    }

    /// Where rows count from 1, a last `0 0` ends the list.
    fn settle_last_zeros(&mut self, origin: Option<u8>) -> Result<()> {
        let is_last = |zeros: &&Pair| self.long.is_none_or(|long| long.last_line < zeros.line);
        let Some(&zeros) = self.pairs.last().filter(|pair| pair.numbers == [0, 0]).filter(is_last)
        else {
            return Ok(());
        };
        let may_count_from_one = self.all().filter(|pair| pair.numbers.contains(&0)).count() == 1;
        match origin {
            Some(1) => _ = self.pairs.pop(),
            None if may_count_from_one && self.count() > 2 => bail!(
                Invalid,
                "line {}: `0 0` may end a list that counts from 1, or be a creature; \
                 give --origin 1 for the first, or --origin 0 for the second",
                zeros.line
            ),
            _ => {}
        }
        Ok(())
    }
}

/// Whether words may be a pair with a slip in it, as `l2 3`, `5 six` and `n/a,2` are.
pub(super) fn resembles_pair(entry: &Entry) -> bool {
    let text = entry.text();
    let is_number = |word: &str| {
        let is_missing =
            ["na", "n/a", "null", "none"].iter().any(|it| word.eq_ignore_ascii_case(it));
        is_missing || word.starts_with('#') || word.parse::<f64>().is_ok()
    };
    let numbers = text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    let others = words(text).flat_map(str::chars).filter(|c| !c.is_ascii_digit()).count();
    let has_slip = (1..=3).contains(&numbers.count()) && others <= 1;
    let are_numbers: Vec<bool> = words(text).map(is_number).collect();
    let is_field =
        text.rsplit_once(SEPARATORS).is_some_and(|(first, _)| !first.contains(SEPARATORS));
    has_slip
        || matches!(are_numbers[..], [true, true, ..] | [true, _] | [true])
        || is_field && matches!(are_numbers[..], [_, true] | [_, true, true])
}

fn not_a_pair(entry: &Entry) -> Error {
    let has_more = words(entry.text()).nth(2).is_some() && resembles_pair(entry);
    let advice = if has_more {
        ", or put a heading such as `row,col,note` above further columns"
    } else {
        alive_advice(entry)
    };
    entry.line.error(format!(
        "{} is not a pair of coordinates; write ROW COL, such as `3 4`{advice}",
        entry.quoted()
    ))
}
