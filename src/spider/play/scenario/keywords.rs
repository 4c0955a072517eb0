//! Scenario lines that begin with a keyword.

use anyhow::Result;

use crate::spider::SIDES;
use crate::spider::play::arrivals::Listed;
use crate::spider::play::player::Player;
use crate::spider::rules::TurnOrder;
use crate::spider::rules::ant::{Ant, Heading, Speed};
use crate::spider::rules::move_list::{Moves, PIECES};
use crate::spider::rules::square::Square;
use crate::support::error::{bail, ensure};
use crate::support::seed::Seed;
use crate::support::size::Size;
use crate::support::text::{integer, is_near, quote, uncommented, words};

/// No statement has this many words, so a longer line is wrong whatever the rest says.
pub(super) const MOST_WORDS: usize = 12;
/// The spiders wait for a timed ant turn by turn, so a later one would take too long.
const LATEST_ARRIVAL: u64 = 1_000_000;
/// The longest statement, `ant ROW COL HEADING at TURN`, has this many words after its keyword.
const MOST_VALUES: usize = 5;
/// A line of two words that begins with one of these is a statement, whatever its value is.
const ONE_VALUE_KEYWORDS: [&str; 3] = ["size", "speed", "seed"];

/// Each keyword, with the examples that an error message shows between backticks.
const FORMS: [(&str, &str); 6] = [
    ("size", "size 16` or `size 12 30"),
    ("spider", "spider ROW COL"),
    ("ant", "ant ROW COL HEADING` or `ant ROW COL HEADING at TURN"),
    ("speed", "speed 2"),
    ("seed", "seed 7"),
    ("heading", "heading NE"),
];

pub(super) enum Statement {
    Size(Size),
    Spider(Square),
    Ant(Listed),
    Speed(Speed),
    Seed(Seed),
    Heading(Heading),
    Moves(Moves),
    Order(TurnOrder),
    Search(Player),
}

impl Statement {
    pub(super) fn parse(words: &[&str]) -> Result<Statement> {
        let keyword = words[0].to_ascii_lowercase();
        if keyword == "size"
            && let Some(size) = Size::from_words(&words[1..], SIDES)
        {
            return size.map(Statement::Size);
        }
        Ok(match (keyword.as_str(), &words[1..]) {
            ("spider", [row, col]) => Statement::Spider(square(row, col)?),
            ("ant", [row, col, direction]) => {
                Statement::Ant(Listed { ant: ant(row, col, direction)?, at: None })
            }
            ("ant", [row, col, direction, at, turn]) if at.eq_ignore_ascii_case("at") => {
                let turn: u64 = integer(turn, "the turn")?;
                ensure!(
                    turn <= LATEST_ARRIVAL,
                    Limit,
                    "turn {turn} is past the limit of {LATEST_ARRIVAL}"
                );
                Statement::Ant(Listed { ant: ant(row, col, direction)?, at: Some(turn) })
            }
            ("speed", [speed]) => Statement::Speed(speed.parse()?),
            ("seed", [seed]) => Statement::Seed(Seed(integer(seed, "the seed")?)),
            ("heading", [direction]) => Statement::Heading(heading(direction)?),
            _ => match FORMS.iter().find(|(name, _)| *name == keyword) {
                Some((_, form)) => {
                    bail!(Invalid, "cannot read {}; write `{form}`", quote(&words.join(" ")))
                }
                None => bail!(
                    Invalid,
                    "{} is neither a keyword (size, spider, ant, speed, seed, heading, moves, order, search, play), \
                     a row of a picture nor a move",
                    quote(words[0])
                ),
            },
        })
    }
}

/// Whether a line above the scenario is only a title. A misspelt statement is not: skipping it
/// would change the game in silence.
pub(super) fn is_title(words: &[&str]) -> bool {
    !looks_like_statement(words) && words.iter().any(|word| word.contains(char::is_alphabetic))
}

/// Whether a line was probably meant as a statement, even if it cannot be read as one.
fn looks_like_statement(words: &[&str]) -> bool {
    let is_number =
        |word: &str| word.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit());
    let takes_one_value =
        |word: &str| ONE_VALUE_KEYWORDS.iter().any(|keyword| word.eq_ignore_ascii_case(keyword));
    let is_near_keyword = |word: &str| {
        let last_part = word.rsplit(['-', '_']).next().unwrap_or(word);
        FORMS.iter().any(|(keyword, _)| is_near(last_part, keyword))
    };
    match words {
        [first, second, ..] if is_near_keyword(first) && is_number(second) => true,
        [first, direction] if is_near(first, "heading") => heading(direction).is_ok(),
        [first, _] if takes_one_value(first) => true,
        [first, place] if is_near_keyword(first) && place.contains(char::is_numeric) => true,
        [first, .., direction] if is_near(first, "ant") && heading(direction).is_ok() => true,
        [_, size] if size.contains(['x', 'X']) && size.parse::<Size>().is_ok() => true,
        // Examples are `ant speed 2` and `board size 30`.
        [_, keyword, value] if is_near_keyword(keyword) && is_number(value) => true,
        // Examples are `spider at 3 4` and `bug 3 4 E`.
        [_, values @ ..] if values.len() <= MOST_VALUES => {
            values.windows(2).any(|pair| pair.iter().all(|word| word.parse::<u32>().is_ok()))
        }
        _ => false,
    }
}

fn square(row: &str, col: &str) -> Result<Square> {
    Ok(Square { row: integer(row, "the row")?, col: integer(col, "the column")? })
}

fn ant(row: &str, col: &str, direction: &str) -> Result<Ant> {
    Ok(Ant { square: square(row, col)?, heading: heading(direction)? })
}

/// Reads a heading such as `NE`, `northeast` or `north-east`.
fn heading(word: &str) -> Result<Heading> {
    let spelt_out = [("north", "n"), ("south", "s"), ("east", "e"), ("west", "w"), ("-", "")];
    let mut short = word.to_ascii_lowercase();
    for (long, letter) in spelt_out {
        short = short.replace(long, letter);
    }
    // An error should quote the word as it was typed.
    short.parse().or_else(|_| word.parse())
}

/// These keywords say what a flag would, and take the rest of the line as their value.
const SETTINGS: [&str; 3] = ["moves", "order", "search"];

/// The statement on a line, or `None` if it is none of the [`SETTINGS`].
///
/// At the top of a file, a line such as "Order of play" is a title. One that is only a typo away
/// from a statement is an error there too, since skipping it would change the game in silence.
pub(super) fn setting(line: &str, is_at_top: bool) -> Option<Result<Statement>> {
    let first = words(line).next()?;
    let keyword = SETTINGS.into_iter().find(|keyword| is_near(first, keyword))?;
    let mut value = after_keyword(uncommented(line), first)?;
    if keyword == "search" && value.contains(':') {
        value = after_keyword(up_to_formula_end(line), first)?;
    }
    let statement = parse_setting(keyword, value);
    if first.eq_ignore_ascii_case(keyword) && statement.is_ok() {
        return Some(statement);
    }
    if is_at_top && statement.is_err() && !is_mistyped_value(keyword, value) {
        return None;
    }
    Some(statement.and_then(|_| bail!(Invalid, "the keyword is misspelt; write `{keyword}`")))
}

/// In a formula `//` divides. It begins a comment only before two names in a row, which no formula has.
fn up_to_formula_end(line: &str) -> &str {
    let line = line.split_once('#').map_or(line, |(before, _)| before);
    let is_name =
        |word: &&str| word.chars().all(char::is_alphabetic) && !["if", "else"].contains(word);
    let begins_comment = |&(at, _): &(usize, &str)| {
        line[at + 2..].split_whitespace().take(2).filter(is_name).count() == 2
    };
    line.match_indices("//").find(begins_comment).map_or(line, |(at, _)| &line[..at])
}

/// A formula has commas and brackets of its own, so only the ends lose their separators.
fn after_keyword<'a>(line: &'a str, keyword: &str) -> Option<&'a str> {
    let (_, value) = line.split_once(keyword)?;
    Some(value.trim_matches(|c: char| c.is_whitespace() || ",;:=|\"'".contains(c)))
}

fn parse_setting(keyword: &str, value: &str) -> Result<Statement> {
    Ok(match keyword {
        "moves" => Statement::Moves(value.parse()?),
        "order" => Statement::Order(value.replace([' ', '_'], "-").parse()?),
        _ => match value.parse()? {
            Player::Human => bail!(Invalid, "a scenario cannot ask for human; give --search human"),
            player => Statement::Search(player),
        },
    })
}

/// Whether a value that cannot be read was still meant as one.
fn is_mistyped_value(keyword: &str, value: &str) -> bool {
    match keyword {
        "moves" => {
            let is_near_piece = PIECES.iter().any(|(name, _)| is_near(value, name));
            // One offset has two digits, so more than that look like a list of offsets.
            let looks_like_offsets =
                value.matches(char::is_numeric).count() > 2 && !value.contains(char::is_alphabetic);
            is_near_piece || looks_like_offsets
        }
        "order" => TurnOrder::ALL.iter().any(|order| is_near(value, order.name())),
        _ => value.split_once(':').is_some_and(|(search, _)| search.parse::<Player>().is_ok()),
    }
}
