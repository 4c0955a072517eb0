//! Lines that hold nothing but numbers.

use super::LineClass;
use super::digits::DigitRow;
use crate::life::formats::read::header::MOST_FIGURES;
use crate::life::game::command::Command;
use crate::support::text::{whole_number, words};

/// A number with more digits is not taken for a side or a count. This is a chosen bound.
const LONGEST_FIGURE: usize = 9;
/// The most numbers in the heading of a table. It is twice the longest side of a board.
const MOST_COLUMNS: usize = 1 << 16;
/// The characters of the longest `i64`: a minus sign and 19 digits.
const LONGEST_INTEGER: usize = 20;

/// A line that holds one number, with each thing that it could be. `101` could be all of them.
pub(in crate::life::formats::read) struct Number {
    pub(crate) digits: usize,
    /// Its value, if it could stand in a header.
    pub(crate) figure: Option<i64>,
    /// Its cells, if all its digits are 0 or 1.
    pub(crate) row: Option<DigitRow>,
    /// It could be a count of rounds to play.
    pub(crate) is_command: bool,
}

/// `3 4`, `3,4`, `(3, 4)` or `(3, 4) (3, 5)`.
pub(in crate::life::formats::read) struct Pairs {
    pub(crate) first: [i64; 2],
    pub(crate) more: Vec<[i64; 2]>,
    /// The cells of the line, if it can also be read as a row of 0 and 1.
    pub(crate) row: Option<DigitRow>,
    /// The line has round brackets, which mark even `(0, 1)` as coordinates and not a row.
    pub(crate) is_tuple: bool,
}

impl Pairs {
    pub(super) fn parse_plain(text: &str) -> Option<Pairs> {
        let first = plain_pair(text)?;
        let is_bits = first.iter().all(|number| (0..=1).contains(number));
        let row = if is_bits { DigitRow::parse(text) } else { None };
        Some(Pairs { first, more: Vec::new(), row, is_tuple: false })
    }

    fn parse(text: &str) -> Option<Pairs> {
        let is_tuple = text.contains('(');
        let count = if text.trim_start().starts_with('(') { text.matches('(').count() } else { 1 };
        let numbers = numbers(text, 2 * count).filter(|numbers| numbers.len() == 2 * count)?;
        let (&first, more) = numbers.as_chunks().0.split_first()?;
        Some(Pairs { first, more: more.to_vec(), row: DigitRow::parse(text), is_tuple })
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = [i64; 2]> {
        std::iter::once(self.first).chain(self.more.iter().copied())
    }

    /// Whether it could be a row of a grid that is two wide.
    pub(crate) fn may_be_row(&self) -> bool {
        self.row.is_some() && !self.is_tuple
    }
}

pub(super) fn class_of(text: &str) -> Option<LineClass> {
    if let Some(number) = lone_number(text) {
        return Some(LineClass::Number(number));
    }
    // `0: 010` has two numbers, but it is a numbered row of three cells.
    if let Some(pairs) = Pairs::parse(text)
        && pairs.row.as_ref().is_none_or(|row| row.cells.len < 3)
    {
        return Some(LineClass::Pairs(pairs));
    }
    if let Some(row) = DigitRow::parse(text) {
        return Some(LineClass::Digits(row));
    }
    let numbers = numbers(text, MOST_COLUMNS)?;
    let counts_up = numbers.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]));
    let cells = numbers.iter().filter(|&&number| number <= 1).count();
    match numbers.len() {
        // `0 1 2 3` or `1 2 3` numbers the columns of a table.
        columns @ 3.. if counts_up && matches!(numbers[0], 0 | 1) => {
            Some(LineClass::Heading { columns })
        }
        // `20 30 100` may be a header, but `0 1 5` is more likely a row with a typo.
        3..=MOST_FIGURES if cells <= 1 && numbers[0] > 0 => Some(LineClass::Figures(numbers)),
        _ => None,
    }
}

/// The two numbers of a line without any ornament, as in the long lists that programs write.
pub(in crate::life::formats::read) fn plain_pair(text: &str) -> Option<[i64; 2]> {
    let at =
        text.bytes().take(LONGEST_INTEGER + 1).position(|byte| byte == b' ' || byte == b',')?;
    Some([text[..at].parse().ok()?, text[at + 1..].parse().ok()?])
}

/// The numbers on a line that holds nothing else, if they are at most `most`.
pub(super) fn numbers(text: &str, most: usize) -> Option<Vec<i64>> {
    let numbers: Vec<i64> = words(text).take(most + 1).map(whole_number).collect::<Option<_>>()?;
    (1..=most).contains(&numbers.len()).then_some(numbers)
}

fn lone_number(text: &str) -> Option<Number> {
    let mut words = words(text);
    let word = words.next().filter(|word| word.bytes().all(|byte| byte.is_ascii_digit()))?;
    if words.next().is_some() {
        return None;
    }
    let is_figure = word.len() <= LONGEST_FIGURE && (word == "0" || !word.starts_with('0'));
    Some(Number {
        digits: word.len(),
        figure: word.parse().ok().filter(|_| is_figure),
        row: DigitRow::parse(text),
        is_command: matches!(Command::parse(text), Ok(Some(_))),
    })
}
