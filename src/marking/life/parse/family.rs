//! Finds the lines that may be rows.
//!
//! A row has few different marks, and most rows have the same ones. So lines are put into
//! families by their set of marks, and the largest families are worth a closer look.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::rc::Rc;

use super::marks::{BLANK, TextMark, View, is_ruled};
use crate::support::screen::{ScreenLine, read_once};

/// The most different marks in a row. It is enough for cells, gaps, quotes and a border.
pub(super) const MOST_MARKS: usize = 12;
/// Only this many of the largest families are looked at.
const MOST_FAMILIES: usize = 10;
/// The most marks in a row of a tiny board.
const LONGEST_TINY_ROW: usize = 9;
/// The most rows of a family from which a grid is learnt.
const MOST_EXAMPLES: usize = 300;
/// The most marks in all those rows together.
const MOST_EXAMPLE_MARKS: usize = 1 << 20;
/// A length of row is common if at least one in this many lines of the family has it.
const COMMON_ONE_IN: usize = 8;
/// This is added to a line's count of repeated marks, so that no line weighs nothing at all.
const BASE_REPEATS: f64 = 0.1;
/// The chosen factor for the weight of a family that is one line over and over, as a border is.
const UNVARIED_FACTOR: f64 = 0.05;

/// Lines that have the same set of marks, such as `..*.` and `**..`.
#[derive(Default)]
pub(super) struct Family {
    /// The index of each line, and its length in marks.
    members: Vec<(usize, usize)>,
    /// The bytes of those lines.
    pub(super) bytes: usize,
    /// How many of those bytes are in marks that repeat within their line. A log has hardly any.
    repeated_bytes: f64,
    /// The hash of the first line's marks.
    first_hash: Option<u64>,
    /// Whether some line differs from the first.
    is_varied: bool,
}

/// What is kept of a line's marks in order to find its family.
#[derive(Clone)]
struct Signature {
    set: Rc<[TextMark]>,
    length: usize,
    hash: u64,
}

impl Signature {
    /// Whether the two could be a full and an empty row of a tiny board, as `***` and `...` could.
    /// A set always holds the blank, so a set of two means one other mark.
    fn is_other_glyph_of(&self, other: &Signature) -> bool {
        self.length == other.length
            && self.length <= LONGEST_TINY_ROW
            && self.set.len() == 2
            && other.set.len() == 2
            && self.set != other.set
    }
}

/// Different rows, from which a grid is learnt.
pub(super) struct Examples {
    pub(super) rows: Vec<Vec<TextMark>>,
    /// Blanks at the end of a row may have been left out.
    pub(super) are_trimmed: bool,
}

/// The different marks of a line and the blank, unless there are too many for a row.
pub(super) fn mark_set(marks: &[TextMark]) -> Option<Vec<TextMark>> {
    let mut set = vec![BLANK];
    for mark in marks {
        if !set.contains(mark) {
            if set.len() == MOST_MARKS {
                return None;
            }
            set.push(*mark);
        }
    }
    set.sort_unstable();
    Some(set)
}

impl Family {
    /// The largest families, largest first.
    pub(super) fn all(lines: &[ScreenLine], view: View) -> Vec<Family> {
        let mut marks = Vec::new();
        let hasher = RandomState::new();
        let shapes: Vec<Option<Signature>> = read_once(lines, |line| {
            view.read_marks(line, &mut marks);
            let set = mark_set(&marks).filter(|set| set.len() > 1)?;
            Some(Signature { set: set.into(), length: marks.len(), hash: hasher.hash_one(&marks) })
        });
        let mut families: HashMap<Rc<[TextMark]>, Family> = HashMap::new();
        for (index, shape) in shapes.iter().enumerate() {
            let Some(shape) = shape else { continue };
            families.entry(Rc::clone(&shape.set)).or_default().add(lines, index, shape);
            // On a tiny board no row may be mixed, and only two rows together show both glyphs.
            let above = index.checked_sub(1).and_then(|above| shapes[above].as_ref());
            if let Some(above) = above.filter(|above| above.is_other_glyph_of(shape)) {
                let mut both = [&above.set[..], &shape.set[..]].concat();
                both.sort_unstable();
                both.dedup();
                let family = families.entry(both.into()).or_default();
                family.add(lines, index - 1, above);
                family.add(lines, index, shape);
            }
        }
        let mut families: Vec<Family> = families.into_values().collect();
        families.sort_by(|a, b| {
            b.weight().total_cmp(&a.weight()).then_with(|| a.members.cmp(&b.members))
        });
        families.truncate(MOST_FAMILIES);
        families
    }

    fn add(&mut self, lines: &[ScreenLine], index: usize, shape: &Signature) {
        if self.members.last().is_some_and(|&(last, _)| last == index) {
            return;
        }
        let line = &lines[index];
        let repeats = shape.length.saturating_sub(shape.set.len() - 1);
        self.members.push((index, shape.length));
        self.bytes += line.text.len();
        self.repeated_bytes +=
            line.text.len() as f64 * (repeats as f64 + BASE_REPEATS) / shape.length as f64;
        let first_hash = *self.first_hash.get_or_insert(shape.hash);
        self.is_varied |= shape.hash != first_hash;
    }

    /// How much of the printout the family could explain.
    pub(super) fn weight(&self) -> f64 {
        self.repeated_bytes * if self.is_varied { 1.0 } else { UNVARIED_FACTOR }
    }

    pub(super) fn lines(&self) -> impl Iterator<Item = usize> {
        self.members.iter().map(|&(index, _)| index)
    }

    /// The rows of the two commonest lengths, and then all rows as trimmed ones.
    pub(super) fn examples(&self, lines: &[ScreenLine], view: View) -> Vec<Examples> {
        let mut by_length: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for &(index, length) in &self.members {
            by_length.entry(length).or_default().push(index);
        }
        let longest = by_length.keys().last().copied().unwrap_or(1);
        let mut groups: Vec<Vec<usize>> = by_length.into_values().rev().collect();
        groups.sort_by_key(|group| Reverse(group.len()));
        let is_common = |group: &&Vec<usize>| COMMON_ONE_IN * group.len() >= self.members.len();
        let most = MOST_EXAMPLES.min(MOST_EXAMPLE_MARKS / longest).max(2);
        let rows = |group: &[usize]| different_rows(lines, view, group, most);
        let mut all: Vec<Examples> = (groups.iter().take(2).filter(is_common))
            .map(|group| Examples { rows: rows(group), are_trimmed: false })
            .collect();
        let every_row = rows(&self.lines().collect::<Vec<usize>>());
        let may_be_trimmed =
            groups.len() > 1 || every_row.iter().all(|row| row.last() != Some(&BLANK));
        if may_be_trimmed
            && view != View::Words
            && !every_row.iter().all(|row| is_evenly_spaced(row))
        {
            all.push(Examples { rows: every_row, are_trimmed: true });
        }
        all
    }
}

/// Up to `most` of a group, evenly spread. Ruled lines count only if there is nothing else.
fn different_rows(
    lines: &[ScreenLine],
    view: View,
    group: &[usize],
    most: usize,
) -> Vec<Vec<TextMark>> {
    let mut seen = HashSet::new();
    let different: Vec<&ScreenLine> = (group.iter().map(|&index| &lines[index]))
        .filter(|line| seen.insert((&line.text, &line.paints)))
        .collect();
    let mut rows: Vec<Vec<TextMark>> = Vec::new();
    for line in different.iter().step_by(different.len().div_ceil(most)) {
        let mut marks = Vec::new();
        view.read_marks(line, &mut marks);
        rows.push(marks);
    }
    rows.sort_unstable();
    rows.dedup();
    if !rows.iter().all(|row| is_ruled(row)) {
        rows.retain(|row| !is_ruled(row));
    }
    rows
}

/// Whether a line has its symbols at even steps from the very left, as `- - - -` has.
fn is_evenly_spaced(marks: &[TextMark]) -> bool {
    let places: Vec<usize> = (0..marks.len()).filter(|&at| marks[at] != BLANK).collect();
    let step = places.get(1).copied().unwrap_or(0);
    places.iter().enumerate().all(|(index, &at)| at == index * step)
}
