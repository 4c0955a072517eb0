//! Turns a list into the squares that the spider lands on.
//!
//! Programs write squares in many ways. Another way than ours is believed only on strong evidence,
//! so that a wrong path cannot pass by being read in enough ways.

use super::lists::{List, Spelling, Value};
use crate::spider::chase::Chase;
use crate::spider::square::{Offset, Square};

/// How squares are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::spider) struct Notation {
    /// The column comes first, as in `(x, y)`.
    is_swapped: bool,
    counts_from_one: bool,
    /// The catch comes first, as when parents are followed back.
    is_reversed: bool,
    /// The rows count from the bottom.
    is_flipped: bool,
    /// The pairs are moves, in rows and columns.
    is_offsets: bool,
}

impl Notation {
    /// Each way in which it differs from ours, to follow "read".
    pub(in crate::spider) fn departures(self) -> Vec<&'static str> {
        let departures = [
            (self.is_offsets, "as offsets"),
            (self.is_swapped, "with the column first"),
            (self.counts_from_one, "counting from 1"),
            (self.is_flipped, "with the rows from the bottom"),
            (self.is_reversed, "from last to first"),
        ];
        departures.into_iter().filter(|(applies, _)| *applies).map(|(_, words)| words).collect()
    }

    /// Every combination of column first, from 1 and reversed, the plainest first.
    fn usual() -> impl Iterator<Item = Notation> {
        [0, 1, 2, 4, 3, 5, 6, 7].into_iter().map(|bits: u8| Notation {
            is_swapped: bits & 1 != 0,
            counts_from_one: bits & 2 != 0,
            is_reversed: bits & 4 != 0,
            ..Notation::default()
        })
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
pub(super) struct Reading {
    pub(super) notation: Notation,
    pub(super) landings: Vec<Square>,
    /// The list began with the spider's own square.
    pub(super) has_start: bool,
    /// How many of the moves are legal.
    pub(super) legal: usize,
    pub(super) ends_in_catch: bool,
}

impl Reading {
    fn new(values: &[Value], notation: Notation, chase: &Chase) -> Reading {
        let mut landings: Vec<Square> = Vec::new();
        if notation.is_offsets {
            for &[rows, cols] in values {
                landings
                    .push(landings.last().unwrap_or(&chase.spider).plus(Offset::new(rows, cols)));
            }
        } else {
            landings.extend(values.iter().map(|&value| notation.square(value, chase)));
        }
        if notation.is_reversed {
            landings.reverse();
        }
        // Only a move could stay in place, so any other repeat is a way of printing.
        let repeats_are_idle =
            !notation.is_offsets && chase.rules.moves.between(chase.spider, chase.spider).is_none();
        if repeats_are_idle && is_chain_of_edges(&landings) {
            landings.dedup();
        }
        let has_start = !notation.is_offsets && landings[0] == chase.spider;
        if has_start {
            landings.remove(0);
        }
        // Many programs print the start or the catch once more.
        if repeats_are_idle {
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
        Reading { notation, landings, has_start, legal, ends_in_catch }
    }

    fn is_legal(&self) -> bool {
        self.legal == self.landings.len()
    }

    pub(super) fn is_catch(&self) -> bool {
        self.is_legal() && self.ends_in_catch
    }
}

/// Whether the squares go `a b, b c, c d`.
fn is_chain_of_edges(squares: &[Square]) -> bool {
    let [_, joints @ .., _] = squares else { return false };
    !joints.is_empty() && joints.chunks(2).all(|joint| matches!(joint, [a, b] if a == b))
}

const OFFSETS: Notation = Notation {
    is_swapped: false,
    counts_from_one: false,
    is_reversed: false,
    is_flipped: false,
    is_offsets: true,
};

/// The reading that the list most likely has.
pub(super) fn read(list: &List, chase: &Chase) -> Reading {
    if list.is_of_moves() {
        return Reading {
            notation: Notation::default(),
            ..Reading::new(&list.values, OFFSETS, chase)
        };
    }
    let (values, notations) = notations(list);
    let mut readings = notations.into_iter().map(|notation| Reading::new(&values, notation, chase));
    let plain = readings.next().expect("every spelling has a notation");
    let is_plain_legal = plain.is_legal();
    let is_plain_path = is_plain_legal && plain.has_start;
    let is_believed = |other: &Reading| {
        if is_plain_path && other.notation.is_reversed {
            return false;
        }
        let is_only_way =
            !is_plain_legal && (other.is_catch() || other.notation.is_offsets && other.is_legal());
        other.has_start || is_only_way
    };
    let evidence = |reading: &Reading| {
        let right_ends = usize::from(reading.has_start) + usize::from(reading.ends_in_catch);
        (reading.is_catch(), reading.legal + right_ends)
    };
    readings
        .filter(is_believed)
        .fold(plain, |best, other| if evidence(&other) > evidence(&best) { other } else { best })
}

/// The values as numbers of rows and columns, and their notations with the most usual first.
fn notations(list: &List) -> (Vec<Value>, Vec<Notation>) {
    let from_one = Notation::usual().filter(|notation| notation.counts_from_one);
    match list.spelling {
        Spelling::Chess => {
            let unswapped = from_one.filter(|notation| !notation.is_swapped);
            let both = unswapped
                .flat_map(|notation| [Notation { is_flipped: true, ..notation }, notation]);
            (list.values.iter().map(|&[rank, file]| [rank, file + 1]).collect(), both.collect())
        }
        Spelling::Joined => (list.values.clone(), from_one.collect()),
        Spelling::Pictures | Spelling::Indexes => {
            let reversed = Notation { is_reversed: true, ..Notation::default() };
            (list.values.clone(), vec![Notation::default(), reversed])
        }
        _ => (list.values.clone(), Notation::usual().chain([OFFSETS]).collect()),
    }
}

/// Where the spider lands if the program has up and down the other way round.
pub(super) fn upside_down(list: &List, chase: &Chase) -> Vec<Vec<Square>> {
    if list.is_of_moves() {
        let mirrored: Vec<Value> = list.values.iter().map(|&[rows, cols]| [-rows, cols]).collect();
        return vec![Reading::new(&mirrored, OFFSETS, chase).landings];
    }
    let flipped = Notation::usual().map(|notation| Notation { is_flipped: true, ..notation });
    let readings = flipped.map(|notation| Reading::new(&list.values, notation, chase));
    let is_plain = |reading: &Reading| reading.notation.departures().len() == 1;
    readings
        .filter(|reading| reading.has_start || is_plain(reading))
        .map(|reading| reading.landings)
        .collect()
}
