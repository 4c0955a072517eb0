//! Reads squares or moves from tokens, in one spelling at a time.

use std::ops::Range;

use super::tokens::{Token, TokenLine};
use crate::spider::rules::chase::Chase;
use crate::spider::rules::move_list::Moves;
use crate::spider::rules::moves::Move;
use crate::support::size::Size;

/// A joined square has two digits, and its row and column count from 1.
const JOINED_SQUARES: Range<i32> = 11..100;
/// On a longer side a row or a column may take two digits, so `98` would be ambiguous.
const LONGEST_JOINED_SIDE: u32 = 9;

/// How the values of a list are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spelling {
    /// `(9, 8)`.
    Pairs,
    /// `row=9, col=8`.
    Named,
    /// `e4`.
    Chess,
    /// `NNE`: the moves by their names.
    Names,
    /// `9 8`.
    Bare,
    /// `98`, on a board of up to 9 a side.
    Joined,
    /// `152`: the squares are numbered from 0 in reading order.
    Indexes,
    /// `2 1`: the moves by their numbers.
    Digits,
    /// A board for each move.
    Pictures,
}

impl Spelling {
    /// Those that are made of tokens, and make sense on a board of this size.
    pub(super) fn written_on(size: Size) -> impl Iterator<Item = Spelling> {
        use Spelling::*;
        let joined = (size.rows.max(size.cols) <= LONGEST_JOINED_SIDE).then_some(Joined);
        [Pairs, Named, Chess, Names, Bare, Digits, Indexes].into_iter().chain(joined)
    }
}

/// The row and column of a square or of a move, in the order in which they were printed.
pub(super) type Value = [i32; 2];

pub(super) struct ValueFinder<'m> {
    pub(super) spelling: Spelling,
    moves: &'m Moves,
    cols: i32,
    /// `[2, 4]` may be two moves if nothing else looks like it.
    has_one_pair: bool,
}

impl<'m> ValueFinder<'m> {
    pub(super) fn new(
        lines: &[TokenLine<'_>],
        spelling: Spelling,
        chase: &'m Chase,
    ) -> ValueFinder<'m> {
        let moves = &chase.rules.moves;
        let is_list_of_digits =
            |token: &&Token<'_>| matches!(token, Token::Pair { is_round: false, .. });
        let has_one_pair =
            lines.iter().flat_map(|line| &line.tokens).filter(is_list_of_digits).count() == 1;
        ValueFinder { spelling, moves, cols: chase.size.cols as i32, has_one_pair }
    }

    /// The values in a stretch without words.
    pub(super) fn values(&self, stretch: &[Token<'_>]) -> Vec<Value> {
        let numbers = || stretch.iter().filter_map(number);
        match self.spelling {
            Spelling::Bare => bare_squares(stretch),
            Spelling::Joined if numbers().all(|number| JOINED_SQUARES.contains(&number)) => {
                numbers().map(|number| [number / 10, number % 10]).collect()
            }
            Spelling::Joined => Vec::new(),
            Spelling::Indexes if self.digits(stretch).is_some() => Vec::new(),
            Spelling::Indexes => {
                numbers().map(|index| [index / self.cols, index % self.cols]).collect()
            }
            Spelling::Digits => self.digits(stretch).unwrap_or_default(),
            _ => stretch.iter().filter_map(|&token| self.value(token)).collect(),
        }
    }

    fn value(&self, token: Token<'_>) -> Option<Value> {
        match (self.spelling, token) {
            (Spelling::Pairs, Token::Pair { numbers, .. })
            | (Spelling::Named, Token::Named(numbers))
            | (Spelling::Chess, Token::Chess(numbers)) => Some(numbers),
            (Spelling::Names, Token::Name(step)) => Some(value_of(step)),
            // `N2` is a move only where the spider has it.
            (Spelling::Names, Token::Chess([rank, file])) => {
                let step = Move::named(&format!("{}{rank}", char::from(b'a' + file as u8 - 1)))?;
                self.moves.number(step).map(|_| value_of(step))
            }
            _ => None,
        }
    }

    /// The moves that the numbers stand for, unless any of them stands for none.
    fn digits(&self, stretch: &[Token<'_>]) -> Option<Vec<Value>> {
        // Beside a square or a move's name, a number only counts the moves.
        let is_value = |token: &Token<'_>| match token {
            Token::Pair { is_round, .. } => *is_round || !self.has_one_pair,
            token => matches!(token, Token::Named(_) | Token::Name(_)),
        };
        if stretch.iter().any(is_value) {
            return None;
        }
        // What stands before a colon or a full stop counts the moves, or says how many there are.
        let is_stop = |token: &Token<'_>| matches!(token, Token::Sign(':' | '.' | '='));
        let mut parts = stretch.rsplit(is_stop).map(|part| {
            let numbers = part.iter().flat_map(|&token| match token {
                Token::Number(number) => vec![number],
                Token::Pair { numbers, third, is_round: false } if self.has_one_pair => {
                    numbers.into_iter().chain(third).collect()
                }
                _ => Vec::new(),
            });
            numbers.collect::<Vec<i32>>()
        });
        let mut numbers = parts.find(|numbers| !numbers.is_empty())?;
        // A lone number of three digits or more is a move for each digit, as in `Path: 112`.
        if let [joined @ (100..)] = numbers[..] {
            numbers = joined.to_string().bytes().map(|digit| (digit - b'0').into()).collect();
        }
        numbers
            .iter()
            .map(|&number| self.moves.numbered(usize::try_from(number).ok()?).map(value_of))
            .collect()
    }
}

/// Pairs up the numbers that have only blanks, commas or brackets, as in `[9][7]`, between them.
fn bare_squares(stretch: &[Token<'_>]) -> Vec<Value> {
    let ends_group =
        |token: &Token<'_>| !matches!(token, Token::Number(_) | Token::Sign(',' | '[' | ']'));
    let mut squares = Vec::new();
    for group in stretch.split(ends_group) {
        let numbers: Vec<i32> = group.iter().filter_map(number).collect();
        // If one number is left over, it is the first, and it counts the moves.
        for pair in numbers[numbers.len() % 2..].chunks(2) {
            squares.push([pair[0], pair[1]]);
        }
    }
    squares
}

pub(super) fn number(token: &Token<'_>) -> Option<i32> {
    if let Token::Number(number) = token { Some(*number) } else { None }
}

pub(super) fn value_of(step: Move) -> Value {
    [step.offset().rows, step.offset().cols]
}
