//! Scenario lines that begin with a keyword.

use anyhow::Result;

use crate::error::{bail, ensure};
use crate::spider::SIDES;
use crate::spider::play::arrivals::Listed;
use crate::spider::rules::ant::{Ant, Heading, Speed};
use crate::spider::rules::square::Square;
use crate::spider::{Moves, Player, TurnOrder};
use crate::text::{integer, is_near, quote};
use crate::{Seed, Size};

/// More than any statement has, so a longer line is wrong whatever the rest says.
pub(super) const MOST_WORDS: usize = 12;
/// The spiders wait for a timed ant turn by turn.
const LATEST_ARRIVAL: u64 = 1_000_000;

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
            ("ant", [row, col, to]) => Statement::Ant(Listed { ant: ant(row, col, to)?, at: None }),
            ("ant", [row, col, to, at, turn]) if at.eq_ignore_ascii_case("at") => {
                let turn: u64 = integer(turn, "the turn")?;
                ensure!(
                    turn <= LATEST_ARRIVAL,
                    Limit,
                    "turn {turn} is past the limit of {LATEST_ARRIVAL}"
                );
                Statement::Ant(Listed { ant: ant(row, col, to)?, at: Some(turn) })
            }
            ("speed", [speed]) => Statement::Speed(speed.parse()?),
            ("seed", [seed]) => Statement::Seed(Seed(integer(seed, "the seed")?)),
            ("heading", [to]) => Statement::Heading(heading(to)?),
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
    let is_number =
        |word: &str| word.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit());
    let is_keyword = |word: &str| {
        let last_part = word.rsplit(['-', '_']).next().unwrap_or(word);
        FORMS.iter().any(|(keyword, _)| is_near(last_part, keyword))
    };
    let is_statement = match words {
        [first, second, ..] if is_keyword(first) && is_number(second) => true,
        [first, to] if is_near(first, "heading") => heading(to).is_ok(),
        [first, _]
            if ["size", "speed", "seed"]
                .iter()
                .any(|keyword| first.eq_ignore_ascii_case(keyword)) =>
        {
            true
        }
        [first, place] if is_keyword(first) && place.contains(char::is_numeric) => true,
        [first, .., to] if is_near(first, "ant") && heading(to).is_ok() => true,
        [_, size] if size.contains(['x', 'X']) && size.parse::<Size>().is_ok() => true,
        // Such as `ant speed 2` and `board size 30`.
        [_, keyword, value] if is_keyword(keyword) && is_number(value) => true,
        // Such as `spider at 3 4` and `bug 3 4 E`.
        [_, values @ ..] if values.len() <= 5 => {
            values.windows(2).any(|pair| pair.iter().all(|word| word.parse::<u32>().is_ok()))
        }
        _ => false,
    };
    !is_statement && words.iter().any(|word| word.contains(char::is_alphabetic))
}

fn square(row: &str, col: &str) -> Result<Square> {
    Ok(Square { row: integer(row, "the row")?, col: integer(col, "the column")? })
}

fn ant(row: &str, col: &str, to: &str) -> Result<Ant> {
    Ok(Ant { square: square(row, col)?, heading: heading(to)? })
}

/// `NE`, `northeast` or `north-east`.
fn heading(word: &str) -> Result<Heading> {
    let spelt_out = [("north", "n"), ("south", "s"), ("east", "e"), ("west", "w"), ("-", "")];
    let short = spelt_out
        .iter()
        .fold(word.to_ascii_lowercase(), |word, (long, short)| word.replace(long, short));
    short.parse().or_else(|_| word.parse())
}
