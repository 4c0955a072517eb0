//! Turns a list into the squares that the spider lands on.
//!
//! Programs write squares in many ways. Another way than ours is believed only on strong evidence,
//! so that a wrong path cannot pass by being read in enough ways.

use super::lists::ValueList;
use super::values::{Spelling, Value, value_of};
use crate::spider::rules::chase::Chase;
use crate::spider::rules::square::{Offset, Square};

/// Three states of two squares each are enough to tell a list of states from a path.
const VALUES_IN_THREE_STATES: usize = 6;

/// How squares are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct PathNotation {
    /// The column comes first, as in `(x, y)`.
    is_swapped: bool,
    counts_from_one: bool,
    /// The catch comes first, as when parents are followed back.
    is_reversed: bool,
    /// The rows count from the bottom.
    is_flipped: bool,
    /// The pairs are moves, in rows and columns.
    is_offsets: bool,
    /// The first digit is the number of moves.
    has_count: bool,
}

impl PathNotation {
    /// Each way in which it differs from ours, to follow "read".
    pub(super) fn differences(self) -> Vec<&'static str> {
        let differences = [
            (self.is_offsets, "as offsets"),
            (self.has_count, "after a count of the moves"),
            (self.is_swapped, "with the column first"),
            (self.counts_from_one, "counting from 1"),
            (self.is_flipped, "with the rows from the bottom"),
            (self.is_reversed, "from last to first"),
        ];
        differences.into_iter().filter(|(applies, _)| *applies).map(|(_, words)| words).collect()
    }

    /// Every combination of column first, from 1 and reversed, the plainest first.
    fn usual() -> impl Iterator<Item = PathNotation> {
        let combinations: [(bool, bool, bool); 8] = [
            (false, false, false),
            (true, false, false),
            (false, true, false),
            (false, false, true),
            (true, true, false),
            (true, false, true),
            (false, true, true),
            (true, true, true),
        ];
        combinations.into_iter().map(|(is_swapped, counts_from_one, is_reversed)| PathNotation {
            is_swapped,
            counts_from_one,
            is_reversed,
            ..PathNotation::default()
        })
    }

    /// The squares in the order in which they are visited.
    fn squares(self, values: &[Value], chase: &Chase) -> Vec<Square> {
        let mut squares: Vec<Square> =
            values.iter().map(|&value| self.square(value, chase)).collect();
        if self.is_reversed {
            squares.reverse();
        }
        squares
    }

    fn square(self, [first, second]: Value, chase: &Chase) -> Square {
        let origin = i32::from(self.counts_from_one);
        let (row, col) = if self.is_swapped { (second, first) } else { (first, second) };
        let row = if self.is_flipped {
            chase.size.rows as i32 - 1 - (row - origin)
        } else {
            row - origin
        };
        Square { row, col: col - origin }
    }
}

/// A list as squares.
pub(super) struct Interpretation {
    pub(super) notation: PathNotation,
    pub(super) landings: Vec<Square>,
    /// The list began with the spider's own square.
    pub(super) has_start: bool,
    /// How many of the moves are legal.
    pub(super) legal: usize,
    pub(super) ends_in_catch: bool,
}

impl Interpretation {
    fn new(values: &[Value], notation: PathNotation, chase: &Chase) -> Interpretation {
        let mut landings: Vec<Square> = Vec::new();
        if notation.is_offsets {
            let mut square = chase.spider;
            for &[rows, cols] in values {
                square = square.plus(Offset::new(rows, cols));
                landings.push(square);
            }
        } else {
            landings = notation.squares(values, chase);
        }
        // Only a move could stay in place, so any other repeat is a way of printing.
        let ignores_repeats =
            !notation.is_offsets && chase.rules.moves.between(chase.spider, chase.spider).is_none();
        if ignores_repeats && is_chain_of_edges(&landings) {
            landings.dedup();
        }
        let has_start = !notation.is_offsets && landings[0] == chase.spider;
        if has_start {
            landings.remove(0);
        }
        // Many programs print the start or the catch once more.
        if ignores_repeats {
            if landings.first() == Some(&chase.spider) {
                landings.remove(0);
            }
            if matches!(landings[..], [.., a, b] if a == b) {
                landings.pop();
            }
        }
        let legal =
            chase.moves_along(&landings).filter(|&(from, to)| chase.allows(from, to)).count();
        let ends_in_catch = chase.ends_in_catch(&landings);
        Interpretation { notation, landings, has_start, legal, ends_in_catch }
    }

    fn is_legal(&self) -> bool {
        self.legal == self.landings.len()
    }

    pub(super) fn is_catch(&self) -> bool {
        self.is_legal() && self.ends_in_catch
    }
}

/// Whether the squares go `a b, b c, c d`.
fn is_chain_of_edges<T: PartialEq>(squares: &[T]) -> bool {
    let [_, joints @ .., _] = squares else { return false };
    squares[0] != squares[1]
        && !joints.is_empty()
        && joints.chunks(2).all(|joint| matches!(joint, [a, b] if a == b))
}

const OFFSETS: PathNotation = PathNotation {
    is_swapped: false,
    counts_from_one: false,
    is_reversed: false,
    is_flipped: false,
    is_offsets: true,
    has_count: false,
};

/// The interpretation that the list most likely has.
pub(super) fn read(list: &ValueList, chase: &Chase) -> Interpretation {
    if list.is_of_moves() {
        return read_moves(list, chase);
    }
    let (values, notations) = notations(list);
    let mut interpretations =
        notations.into_iter().map(|notation| Interpretation::new(&values, notation, chase));
    let plain = interpretations.next().expect("every spelling has a notation");
    let is_plain_legal = plain.is_legal();
    let is_plain_path = is_plain_legal && plain.has_start;
    let is_believed = |other: &Interpretation| {
        if is_plain_path && other.notation.is_reversed {
            return false;
        }
        let is_only_way = !is_plain_legal
            && (other.is_catch() || (other.notation.is_offsets && other.is_legal()));
        other.has_start || is_only_way
    };
    let evidence = |interpretation: &Interpretation| {
        let right_ends =
            usize::from(interpretation.has_start) + usize::from(interpretation.ends_in_catch);
        (interpretation.is_catch(), interpretation.legal + right_ends)
    };
    let mut best = plain;
    for other in interpretations.filter(is_believed) {
        if evidence(&other) > evidence(&best) {
            best = other;
        }
    }
    best
}

/// Reads a list of moves. A first digit may count the others, if that makes the list a catch.
fn read_moves(list: &ValueList, chase: &Chase) -> Interpretation {
    let read = |values: &[Value], has_count: bool| Interpretation {
        notation: PathNotation { has_count, ..PathNotation::default() },
        ..Interpretation::new(values, OFFSETS, chase)
    };
    let plain = read(&list.values, false);
    let count = chase.rules.moves.numbered(list.values.len() - 1).map(value_of);
    let may_count = list.spelling == Spelling::Digits && count == Some(list.values[0]);
    if may_count && !plain.ends_in_catch {
        let counted = read(&list.values[1..], true);
        if counted.is_catch() {
            return counted;
        }
    }
    plain
}

/// Leaves out the ant's squares from a list of states, each of which is a spider's and an ant's.
pub(super) fn without_ant(mut list: ValueList, chase: &Chase) -> ValueList {
    // Two states are too little evidence, unless the second is a catch.
    let is_short = list.values.len() < VALUES_IN_THREE_STATES
        && !matches!(list.values[..], [_, _, a, b] if a == b);
    if list.is_of_moves() || is_short || !list.values.len().is_multiple_of(2) {
        return list;
    }
    let every_other =
        |first: usize| -> Vec<Value> { list.values[first..].iter().copied().step_by(2).collect() };
    let columns = [every_other(0), every_other(1)];
    let is_spider_column = |&column: &usize| {
        PathNotation::usual().any(|notation| {
            let spider = notation.squares(&columns[column], chase);
            let ant = notation.squares(&columns[1 - column], chase);
            spider[0] == chase.spider && is_track(&ant, chase) && !is_chain_of_edges(&list.values)
        })
    };
    if let Some(column) = (0..columns.len()).find(is_spider_column) {
        list.values = columns[column].clone();
    }
    list
}

/// Whether these could be an ant's squares turn by turn. A faulty program's ant may fall behind.
/// It is never ahead, as every other square of a catch would be.
fn is_track(squares: &[Square], chase: &Chase) -> bool {
    chase.courses.iter().any(|course| {
        let is_reached = |(turn, &square): (u32, &Square)| {
            let walks =
                square.minus(course.start).chebyshev() as u32 / chase.speed.squares() as u32;
            walks <= turn && course.at(walks) == Some(square)
        };
        (0..).zip(squares).all(is_reached)
    })
}

/// The values as numbers of rows and columns, and their notations with the most usual first.
fn notations(list: &ValueList) -> (Vec<Value>, Vec<PathNotation>) {
    let from_one = PathNotation::usual().filter(|notation| notation.counts_from_one);
    match list.spelling {
        Spelling::Chess => {
            let unswapped = from_one.filter(|notation| !notation.is_swapped);
            let both = unswapped
                .flat_map(|notation| [PathNotation { is_flipped: true, ..notation }, notation]);
            (list.values.iter().map(|&[rank, file]| [rank, file + 1]).collect(), both.collect())
        }
        Spelling::Joined => (list.values.clone(), from_one.collect()),
        Spelling::Pictures | Spelling::Indexes => {
            let reversed = PathNotation { is_reversed: true, ..PathNotation::default() };
            (list.values.clone(), vec![PathNotation::default(), reversed])
        }
        _ => (list.values.clone(), PathNotation::usual().chain([OFFSETS]).collect()),
    }
}

/// Where the spider lands if the program has up and down the other way round.
pub(super) fn upside_down(list: &ValueList, chase: &Chase) -> Vec<Vec<Square>> {
    if list.is_of_moves() {
        let mirrored: Vec<Value> = list.values.iter().map(|&[rows, cols]| [-rows, cols]).collect();
        return vec![Interpretation::new(&mirrored, OFFSETS, chase).landings];
    }
    let flipped =
        PathNotation::usual().map(|notation| PathNotation { is_flipped: true, ..notation });
    let interpretations =
        flipped.map(|notation| Interpretation::new(&list.values, notation, chase));
    let is_plain =
        |interpretation: &Interpretation| interpretation.notation.differences().len() == 1;
    interpretations
        .filter(|interpretation| interpretation.has_start || is_plain(interpretation))
        .map(|interpretation| interpretation.landings)
        .collect()
}
