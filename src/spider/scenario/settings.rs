//! Scenario lines that say what a flag would: `moves`, `order` and `search`.

use anyhow::Result;

use super::keywords::Statement;
use crate::spider::rules::move_list::PIECES;
use crate::spider::{Player, TurnOrder};
use crate::support::error::bail;
use crate::support::text::{is_near, uncommented, words};

const KEYWORDS: [&str; 3] = ["moves", "order", "search"];

/// The statement on a line, or `None` if it is none of these.
///
/// At the top of a file, a line such as "Order of play" is a title. One that is only a typo away
/// from a statement is an error there too, since skipping it would change the game in silence.
pub(super) fn read(line: &str, is_at_top: bool) -> Option<Result<Statement>> {
    let first = words(line).next()?;
    let keyword = KEYWORDS.into_iter().find(|keyword| is_near(first, keyword))?;
    // A formula has commas and brackets of its own, so only the ends lose their separators.
    let (_, value) = uncommented(line).split_once(first)?;
    let value = value.trim_matches(|c: char| c.is_whitespace() || ",;:=|\"'".contains(c));
    let statement = parse(keyword, value);
    if first.eq_ignore_ascii_case(keyword) && statement.is_ok() {
        return Some(statement);
    }
    if is_at_top && statement.is_err() && !is_mistyped_value(keyword, value) {
        return None;
    }
    Some(statement.and_then(|_| bail!(Invalid, "the keyword is misspelt; write `{keyword}`")))
}

fn parse(keyword: &str, value: &str) -> Result<Statement> {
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
