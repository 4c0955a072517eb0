//! Cuts a line of a printout into tokens. Later stages never look at its characters.

use super::words::{self, Meaning};
use crate::marking::spider::algorithm::Algorithm;
use crate::spider::rules::moves::Move;
use crate::spider::rules::square::Offset;
use crate::support::text::whole_number;

/// No square is this far away, and sums of smaller numbers cannot overflow.
const LARGEST_NUMBER: u32 = 100_000_000;
/// The closing bracket comes within this many tokens: three numbers, two separators and itself.
const MOST_BRACKETED_TOKENS: usize = 6;
/// A named row and column must lie within this many tokens, with the signs between them.
const MOST_NAMED_TOKENS: usize = 16;

/// A row of a board has at least this many empty squares or fences.
const FEWEST_DRAWN: usize = 3;

const COMPASS: [(&str, Offset); 4] = [
    ("north", Offset::new(-1, 0)),
    ("south", Offset::new(1, 0)),
    ("west", Offset::new(0, -1)),
    ("east", Offset::new(0, 1)),
];
const SCREEN_DIRECTIONS: [(&str, Offset); 4] = [
    ("up", Offset::new(-1, 0)),
    ("down", Offset::new(1, 0)),
    ("left", Offset::new(0, -1)),
    ("right", Offset::new(0, 1)),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token<'a> {
    Word(&'a str),
    Number(i32),
    /// `NNE`, `north-east`, `up_up_left` or `UUL`.
    Name(Move),
    /// `(9, 8)`, `[9 8]` or `9,8`. A third number, such as the turn, may follow.
    Pair {
        numbers: [i32; 2],
        third: Option<i32>,
        is_round: bool,
    },
    /// `row=9, col=8` or `x: 8, y: 9`, with the row first.
    Named([i32; 2]),
    /// `e4`: the rank and the file, both counted from 1.
    Chess([i32; 2]),
    /// Any other character but a blank.
    Sign(char),
}

impl Token<'_> {
    pub(super) fn meaning(&self) -> Option<Meaning> {
        if let Token::Word(word) = self { Some(Meaning::of(word)) } else { None }
    }
}

/// One line of a printout, as tokens.
pub(super) struct TokenLine<'a> {
    pub(super) number: u64,
    pub(super) tokens: Vec<Token<'a>>,
}

impl<'a> TokenLine<'a> {
    /// `text` is in lower case.
    pub(super) fn new(number: u64, text: &'a str) -> TokenLine<'a> {
        let simple = simple_tokens(text);
        let mut tokens: Vec<Token<'a>> = Vec::new();
        let mut rest = &simple[..];
        while let Some(&first) = rest.first() {
            let (token, length) = bracketed(rest)
                .or_else(|| named(rest))
                .or_else(|| phrase(rest))
                .unwrap_or((initials(first), 1));
            tokens.push(token);
            rest = &rest[length..];
        }
        if is_drawing(&tokens) {
            // Zeros may be a board's empty squares, or the rows of a path along the top.
            let has_zeros = tokens.iter().filter(|&&it| it == Token::Number(0)).count() > 1;
            tokens.retain(|token| match token {
                Token::Name(_) => false,
                Token::Number(_) => has_zeros,
                _ => true,
            });
        }
        TokenLine { number, tokens }
    }

    pub(super) fn meanings(&self) -> impl Iterator<Item = Meaning> {
        self.tokens.iter().filter_map(Token::meaning)
    }

    /// The first search that it names.
    pub(super) fn search(&self) -> Option<Algorithm> {
        self.meanings().find_map(Meaning::search)
    }

    /// Pieces that name one search each.
    pub(super) fn split_at_searches(mut self) -> Vec<TokenLine<'a>> {
        let names = self.tokens.iter().enumerate();
        let mut names: Vec<(usize, Algorithm)> =
            names.filter_map(|(at, token)| Some((at, token.meaning()?.search()?))).collect();
        names.dedup_by_key(|&mut (_, search)| search);
        let mut pieces: Vec<TokenLine<'a>> = Vec::new();
        for &(at, _) in names.iter().skip(1).rev() {
            pieces.push(TokenLine { number: self.number, tokens: self.tokens.split_off(at) });
        }
        pieces.push(self);
        pieces.reverse();
        pieces
    }

    pub(super) fn words(&self) -> impl Iterator<Item = &'a str> {
        self.tokens
            .iter()
            .filter_map(|token| if let Token::Word(word) = token { Some(*word) } else { None })
    }

    /// Whether the line ends in a comma or an arrow, so that a list goes on in the next.
    pub(super) fn is_continued(&self) -> bool {
        matches!(self.tokens.last(), Some(Token::Sign(',' | '>' | '→')))
    }
}

/// Whether a line is a row of a board or its ruler, where `S`, `D` and `1` are no moves.
fn is_drawing(tokens: &[Token<'_>]) -> bool {
    let is_drawn = |token: &&Token<'_>| {
        matches!(token, Token::Sign('.' | '-' | '_' | '·' | '*' | '#' | '□' | '|' | '│' | '['))
            || matches!(token, Token::Number(0) | Token::Word("o"))
    };
    let drawn = tokens.iter().filter(is_drawn).count();
    let others = tokens.iter().filter(|token| **token != Token::Sign(']')).count() - drawn;
    let has_words = tokens.iter().any(|token| matches!(token, Token::Word(word) if word.len() > 1));
    let letters = tokens.iter().filter(|token| !matches!(token, Token::Sign(_) | Token::Number(_)));
    let is_ruler = letters.take(3).eq(&["a", "b", "c"].map(Token::Word));
    is_ruler || drawn >= FEWEST_DRAWN && drawn > 2 * others && !has_words
}

/// Two words that mean one thing, and how many tokens they take.
fn phrase<'a>(tokens: &[Token<'a>]) -> Option<(Token<'a>, usize)> {
    let [Token::Word(first), Token::Word(second), ..] = tokens else { return None };
    Some((Token::Word(words::joined(first, second)?), 2))
}

/// The tokens that can be told without looking at their neighbours.
fn simple_tokens(text: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut rest = text;
    // After a number or a bracket, `-` joins. Anywhere else it is a minus.
    let mut may_be_negative = true;
    while let Some(first) = rest.chars().next() {
        let is_minus =
            first == '-' && may_be_negative && rest[1..].starts_with(|c: char| c.is_ascii_digit());
        let length = if rest.starts_with("a*") {
            tokens.push(Token::Word("astar"));
            2
        } else if first.is_ascii_digit() || is_minus {
            let length = joined_length(rest, |c| c.is_ascii_digit(), &[".", ",", ",-"]);
            add_numbers(&rest[..length], &mut tokens);
            length
        } else if first.is_alphabetic() {
            let length = joined_length(rest, char::is_alphanumeric, &["-", "_", "'"]);
            add_words(&rest[..length], &mut tokens);
            length
        } else {
            if !first.is_whitespace() {
                tokens.push(Token::Sign(first));
            }
            first.len_utf8()
        };
        may_be_negative =
            !rest[..length].ends_with(|c: char| c.is_alphanumeric() || ")]}-".contains(c));
        rest = &rest[length..];
    }
    tokens
}

/// The length of the first character and all that `belongs` after it, with any joints between.
fn joined_length(text: &str, belongs: fn(char) -> bool, joints: &[&str]) -> usize {
    let mut rest =
        text[text.chars().next().map_or(0, char::len_utf8)..].trim_start_matches(belongs);
    while let Some(after) = joints
        .iter()
        .filter_map(|joint| rest.strip_prefix(joint))
        .find(|after| after.starts_with(belongs))
    {
        rest = after.trim_start_matches(belongs);
    }
    text.len() - rest.len()
}

/// Numbers with only commas between them. Just two of them are a pair.
fn add_numbers<'a>(text: &'a str, tokens: &mut Vec<Token<'a>>) {
    let token = |part: &'a str| {
        let number =
            whole_number::<i32>(part).filter(|number| number.unsigned_abs() <= LARGEST_NUMBER);
        number.map_or(Token::Word(part), Token::Number)
    };
    match text.split(',').map(token).collect::<Vec<Token<'a>>>()[..] {
        [Token::Number(a), Token::Number(b)] => {
            tokens.push(Token::Pair { numbers: [a, b], third: None, is_round: false })
        }
        ref parts => tokens.extend(parts),
    }
}

fn add_words<'a>(text: &'a str, tokens: &mut Vec<Token<'a>>) {
    if let Some(step) = spelt_out(text) {
        return tokens.push(Token::Name(step));
    }
    tokens.extend(text.split(['-', '_']).map(|word| {
        let number = || whole_number::<u16>(word).map(|number| Token::Number(number.into()));
        // `e4` could also be four squares east, which the lists sort out.
        let name = || Move::named(word).map(Token::Name);
        chess(word).or_else(name).or_else(number).unwrap_or(Token::Word(word))
    }));
}

/// The sum of the directions that a word such as `north-north-east` is made of.
fn spelt_out(word: &str) -> Option<Move> {
    let mut rest = word;
    let mut sum = Offset::ZERO;
    while !rest.is_empty() {
        let (name, offset) =
            COMPASS.iter().chain(&SCREEN_DIRECTIONS).find(|(name, _)| rest.starts_with(name))?;
        rest = rest[name.len()..].trim_start_matches(['-', '_']);
        sum = sum + *offset;
    }
    Move::by(sum)
}

/// A word such as `uul`, made of the initials of up, down, left and right, is a move's name.
fn initials(token: Token<'_>) -> Token<'_> {
    let Token::Word(word) = token else { return token };
    let direction = |initial: char| {
        SCREEN_DIRECTIONS
            .iter()
            .find(|(name, _)| name.starts_with(initial))
            .map(|&(_, offset)| offset)
    };
    let mut sum = Offset::ZERO;
    for initial in word.chars() {
        let Some(offset) = direction(initial) else { return token };
        sum = sum + offset;
    }
    // In a word such as `dull`, two letters cancel.
    let has_cancelled = (sum.rows.abs() + sum.cols.abs()) as usize != word.len();
    if word.is_empty() || has_cancelled {
        return token;
    }
    Move::by(sum).map_or(token, Token::Name)
}

/// A square such as `e4`.
fn chess(word: &str) -> Option<Token<'static>> {
    let (file, rank) = word.split_at_checked(1)?;
    let file = file.bytes().next().filter(u8::is_ascii_lowercase)?;
    Some(Token::Chess([rank.parse::<u8>().ok()?.into(), (file - b'a' + 1).into()]))
}

/// Two or three numbers in brackets, and how many tokens they take.
fn bracketed<'a>(tokens: &[Token<'a>]) -> Option<(Token<'a>, usize)> {
    let Token::Sign(open @ ('(' | '[' | '{' | '<')) = tokens[0] else { return None };
    let mut numbers: Vec<i32> = Vec::new();
    for (index, token) in tokens.iter().enumerate().skip(1).take(MOST_BRACKETED_TOKENS) {
        match (*token, &numbers[..]) {
            (Token::Number(number), _) => numbers.push(number),
            (Token::Pair { numbers: both, .. }, _) => numbers.extend(both),
            (Token::Sign(',' | ';' | '|'), _) => {}
            (Token::Sign(')' | ']' | '}' | '>'), &[a, b] | &[a, b, _]) => {
                let third = numbers.get(2).copied();
                return Some((
                    Token::Pair { numbers: [a, b], third, is_round: open == '(' },
                    index + 1,
                ));
            }
            _ => return None,
        }
    }
    None
}

/// A row and a column that are each named, and how many tokens they take.
fn named<'a>(tokens: &[Token<'a>]) -> Option<(Token<'a>, usize)> {
    if !matches!(tokens[0], Token::Word(_)) {
        return None;
    }
    let mut parts = tokens
        .iter()
        .enumerate()
        .take(MOST_NAMED_TOKENS)
        .filter(|(_, token)| !matches!(token, Token::Sign(_)));
    let mut part = || match (parts.next()?, parts.next()?) {
        ((_, Token::Word(name)), (index, Token::Number(number))) => {
            Some((*name, *number, index + 1))
        }
        _ => None,
    };
    let is_row = |name: &str| ["row", "r", "y"].contains(&name);
    let is_col = |name: &str| ["col", "column", "c", "x"].contains(&name);
    match (part()?, part()?) {
        ((a, row, _), (b, col, end)) if is_row(a) && is_col(b) => {
            Some((Token::Named([row, col]), end))
        }
        ((a, col, _), (b, row, end)) if is_col(a) && is_row(b) => {
            Some((Token::Named([row, col]), end))
        }
        _ => None,
    }
}
