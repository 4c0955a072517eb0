//! Turns a list into the squares that the spider lands on, in each notation that it may have.
//!
//! Any list is a right path in some notation, if enough are tried. So another notation than the
//! usual one counts only where the list shows it, and otherwise it can only raise a doubt.

use super::lists::ValueList;
use super::values::{Spelling, Value, value_of};
use crate::marking::spider::notation::Notation;
use crate::spider::rules::chase::Chase;
use crate::spider::rules::square::{Offset, Square};

/// Three states of two squares each are enough to tell a list of states from a path.
const VALUES_IN_THREE_STATES: usize = 6;

/// A list as squares.
#[derive(Clone)]
pub(in crate::marking::spider) struct Reading {
    pub(in crate::marking::spider) notation: Notation,
    /// In how many ways that differs from what is usual for the list's spelling.
    departures: u32,
    /// The first digit was the number of moves.
    pub(in crate::marking::spider) has_count: bool,
    /// Without the start.
    pub(in crate::marking::spider) landings: Vec<Square>,
    /// The list shows this notation: it begins with the start, or most of its offsets are moves.
    pub(in crate::marking::spider) is_shown: bool,
    /// Its first move is legal.
    pub(in crate::marking::spider) leaves_start: bool,
    /// Its last move lands on the ant, legally or not.
    pub(in crate::marking::spider) ends_on_ant: bool,
    /// How many of the moves are legal.
    pub(super) legal: usize,
    pub(in crate::marking::spider) fit: Fit,
    /// How many moves of a game's log come after this chase.
    pub(in crate::marking::spider) later_moves: usize,
}

/// How much a reading looks like the work of a search.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::marking::spider) enum Fit {
    Illegal,
    Legal,
    /// It is legal, and ends on an ant's line at the wrong time.
    Mistimed,
    Catch,
}

impl Reading {
    fn new(landings: Vec<Square>, chase: &Chase) -> Reading {
        let legal =
            chase.moves_along(&landings).filter(|&(from, to)| chase.allows(from, to)).count();
        let is_on_a_line = |&end: &Square| chase.courses.iter().any(|it| it.along(end).is_some());
        let fit = if legal < landings.len() {
            Fit::Illegal
        } else if chase.ends_in_catch(&landings) {
            Fit::Catch
        } else if landings.last().is_some_and(is_on_a_line) {
            Fit::Mistimed
        } else {
            Fit::Legal
        };
        Reading {
            notation: Notation::empty(),
            departures: 0,
            has_count: false,
            is_shown: false,
            leaves_start: landings.first().is_some_and(|&it| chase.allows(chase.spider, it)),
            ends_on_ant: chase.ends_in_catch(&landings),
            landings,
            legal,
            fit,
            later_moves: 0,
        }
    }

    fn of_offsets(values: &[Value], notation: Notation, chase: &Chase) -> Reading {
        let mut square = chase.spider;
        let landings = values.iter().map(|&[first, second]| {
            let is_swapped = notation.contains(Notation::COL_FIRST);
            let (rows, cols) = if is_swapped { (second, first) } else { (first, second) };
            square = square.plus(Offset::new(notation.rows_down(rows), cols));
            square
        });
        let reading = Reading::new(landings.collect(), chase);
        let is_move =
            |&(from, to): &(Square, Square)| chase.rules.moves.between(from, to).is_some();
        let moves = chase.moves_along(&reading.landings).filter(is_move).count();
        Reading { is_shown: 2 * moves > values.len(), ..reading }
    }

    fn of_squares(values: &[Value], notation: Notation, chase: &Chase) -> Reading {
        let squares = squares(values, notation, chase);
        let has_start = squares[0] == chase.spider;
        let as_printed = Reading::new(squares[usize::from(has_start)..].to_vec(), chase);
        let may_stay = chase.rules.moves.between(chase.spider, chase.spider).is_some();
        // A repeated square is a move if the spider may stay, and else a way of printing.
        let other =
            Reading::new(if may_stay { squares } else { unrepeated(squares, chase) }, chase);
        let takes_other = !as_printed.ends_on_ant && !may_stay
            || other.fit == Fit::Catch && as_printed.fit != Fit::Catch;
        Reading { is_shown: has_start, ..if takes_other { other } else { as_printed } }
    }

    /// Ends a log with the catch, or else when the ant has left.
    pub(super) fn cut_after_the_chase(&mut self, chase: &Chase) {
        let mut turns = (1..).zip(&self.landings);
        let catch = turns.position(|(turn, &square)| chase.is_catch(square, turn));
        let length = self.landings.len().min(catch.unwrap_or(chase.horizon() as usize) + 1);
        let Reading { notation, departures, has_count, is_shown, .. } = *self;
        let later_moves = self.landings.len() - length;
        let cut = Reading::new(self.landings[..length].to_vec(), chase);
        *self = Reading { notation, departures, has_count, is_shown, later_moves, ..cut };
    }

    /// Whether this reading leaves no room for the other.
    fn rules_out(&self, other: &Reading) -> bool {
        let is_usual = |reading: &Reading| reading.departures == 0;
        let is_catch = self.fit == Fit::Catch;
        match (self.is_shown, other.is_shown) {
            // A usual path whose first move is SE also begins with the start, if it is read from 1.
            // So the usual reading stands unless both its ends are wrong, or it is clearly worse.
            (true, false) if is_usual(other) => {
                let has_wrong_ends = !other.leaves_start && !other.ends_on_ant;
                has_wrong_ends || (is_catch && other.fit < Fit::Mistimed)
            }
            (true, false) => self.fit >= other.fit,
            // A catch in the usual notation needs no start.
            (false, true) => is_usual(self) && is_catch && other.fit < Fit::Catch,
            // Otherwise the plainer one wins, unless it fits worse.
            _ => self.departures < other.departures && self.fit >= other.fit,
        }
    }
}

/// Those that no other rules out, with the likeliest first. There is at least one.
pub(in crate::marking::spider) fn plausible(readings: &[Reading]) -> Vec<&Reading> {
    let stands = |own: &&Reading| !readings.iter().any(|other| other.rules_out(own));
    let mut kept: Vec<&Reading> = readings.iter().filter(stands).collect();
    kept.sort_by_key(|reading| {
        let is_believed = reading.is_shown || reading.departures == 0;
        let evidence = (is_believed, reading.fit, reading.legal + usize::from(reading.is_shown));
        (std::cmp::Reverse(evidence), reading.departures)
    });
    kept
}

/// Every reading that the list's spelling allows, or those in the `given` notation if it has any.
pub(super) fn of_list(list: &ValueList, given: Option<Notation>, chase: &Chase) -> Vec<Reading> {
    if list.is_of_moves() {
        return vec![of_moves(list, chase)];
    }
    let (usual, open) = match list.spelling {
        Spelling::Chess => (Notation::FROM_1 | Notation::Y_UP, Notation::Y_UP | Notation::BACKWARD),
        Spelling::Joined => {
            (Notation::FROM_1, Notation::COL_FIRST | Notation::Y_UP | Notation::BACKWARD)
        }
        Spelling::Pictures | Spelling::Indexes => (Notation::empty(), Notation::BACKWARD),
        _ => (Notation::empty(), Notation::all()),
    };
    let read = |departures: Notation| {
        let notation = usual ^ departures;
        let reading = if notation.contains(Notation::OFFSETS) {
            Reading::of_offsets(&list.values, notation, chase)
        } else {
            Reading::of_squares(&list.values, notation, chase)
        };
        Reading { notation, departures: departures.bits().count_ones(), ..reading }
    };
    // Named numbers say themselves which comes first, though some programs call the row x.
    let free =
        if list.spelling == Spelling::Named { Notation::COL_FIRST } else { Notation::empty() };
    let is_given =
        |departures: &Notation| given.is_some_and(|it| it | free == (usual ^ *departures) | free);
    let has_given = open.combinations().any(|departures| is_given(&departures));
    let mut readings: Vec<Reading> =
        open.combinations().filter(|it| !has_given || is_given(it)).map(read).collect();
    let fewest = readings.iter().map(|reading| reading.departures).min().unwrap_or(0);
    for reading in &mut readings {
        reading.departures -= fewest;
        // With so many notations, one of two squares is often the start in some of them.
        let is_too_short = reading.landings.len() < 2 && reading.fit != Fit::Catch;
        reading.is_shown &= reading.departures == 0 || !is_too_short;
    }
    readings
}

/// Reads a list of moves. A first digit may count the others, if that makes the list a catch.
fn of_moves(list: &ValueList, chase: &Chase) -> Reading {
    let read = |values: &[Value], has_count: bool| Reading {
        has_count,
        is_shown: false,
        ..Reading::of_offsets(values, Notation::empty(), chase)
    };
    let plain = read(&list.values, false);
    let count = chase.rules.moves.numbered(list.values.len() - 1).map(value_of);
    let may_count = list.spelling == Spelling::Digits && count == Some(list.values[0]);
    if may_count && !plain.ends_on_ant {
        let counted = read(&list.values[1..], true);
        if counted.fit == Fit::Catch {
            return counted;
        }
    }
    plain
}

/// The squares in the order in which they are visited.
fn squares(values: &[Value], notation: Notation, chase: &Chase) -> Vec<Square> {
    let mut squares: Vec<Square> =
        values.iter().map(|&value| notation.square(value, chase.size)).collect();
    if notation.contains(Notation::BACKWARD) {
        squares.reverse();
    }
    squares
}

/// The landings, if the squares are printed as edges, or the start or the catch once more.
fn unrepeated(mut squares: Vec<Square>, chase: &Chase) -> Vec<Square> {
    if is_chain_of_edges(&squares) {
        squares.dedup();
    }
    if matches!(squares[..], [.., a, b] if a == b) {
        squares.pop();
    }
    let starts = squares.iter().take(2).take_while(|&&square| square == chase.spider).count();
    squares.split_off(starts)
}

/// Whether the squares go `a b, b c, c d`.
fn is_chain_of_edges<T: PartialEq>(squares: &[T]) -> bool {
    let [_, joints @ .., _] = squares else { return false };
    squares[0] != squares[1]
        && !joints.is_empty()
        && joints.chunks(2).all(|joint| matches!(joint, [a, b] if a == b))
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
        Notation::OFFSETS.complement().combinations().any(|notation| {
            let spider = squares(&columns[column], notation, chase);
            let ant = squares(&columns[1 - column], notation, chase);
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
    let speed = i64::from(chase.speed.squares());
    chase.courses.iter().any(|course| {
        let is_reached = |(turn, &square): (i64, &Square)| {
            course.along(square).is_some_and(|along| (0..=turn * speed).contains(&along.into()))
        };
        (0..).zip(squares).all(is_reached)
    })
}
