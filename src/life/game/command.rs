//! The commands that may follow a board, and the numbers of rounds in them.

use anyhow::Result;

use crate::life::rules::geometry::Cell;
use crate::support::error::{bail, ensure, error};
use crate::support::text::{integer, quote, words};

/// What can be said between rounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// Play this many rounds.
    Run(u64),
    /// End the game.
    Stop,
    /// Put a creature in a cell.
    Add(Cell),
    /// Empty a cell.
    Kill(Cell),
    /// Show the board again.
    Show,
    /// List the commands.
    Help,
    /// Let opposite edges meet from now on.
    Wrap,
    /// Let nothing live beyond the edges from now on.
    NoWrap,
}

impl Command {
    /// The most rounds that can be asked for at once.
    pub(crate) const MOST_ROUNDS: u64 = 1_000_000_000_000_000_000;

    /// The command on a line, or `None` for an empty line or a comment.
    pub fn parse(line: &str) -> Result<Option<Command>> {
        let words: Vec<&str> = words(line).take(4).collect();
        // A list of coordinates that has a count is complete before its `-1 -1` arrives.
        let Some(first) = words.first().filter(|_| words != ["-1", "-1"]) else { return Ok(None) };
        let cell = |row: &str, col: &str| {
            anyhow::Ok(Cell { row: integer(row, "the row")?, col: integer(col, "the column")? })
        };
        Ok(Some(match (first.to_ascii_lowercase().as_str(), &words[1..]) {
            ("y" | "yes", []) => Command::Run(1),
            ("n" | "no" | "q" | "quit", []) => Command::Stop,
            ("show", []) => Command::Show,
            ("help" | "?", []) => Command::Help,
            ("wrap", []) => Command::Wrap,
            ("nowrap", []) => Command::NoWrap,
            ("run", [rounds]) => run(rounds)?,
            ("add", [row, col]) => Command::Add(cell(row, col)?),
            ("kill", [row, col]) => Command::Kill(cell(row, col)?),
            // With a leading zero it is more likely a row of a board.
            (number, []) if is_number(number) && (number == "0" || !number.starts_with('0')) => {
                run(number)?
            }
            (number, []) if is_power(number) => run(number)?,
            (verb @ ("add" | "kill"), _) => {
                bail!(Invalid, "cannot read {}; write `{verb} ROW COL`", quote(line.trim()))
            }
            ("run", []) => bail!(Invalid, "`run` needs a number of rounds; write `run 5`"),
            _ => bail!(
                Invalid,
                "{} is not a command; use y, n, a number of rounds, run N, add ROW COL, kill ROW COL, wrap, nowrap, show or help",
                quote(line.trim())
            ),
        }))
    }

    /// Whether a line is a command or an attempt at one, and so ends a board.
    pub(crate) fn is_meant(line: &str) -> bool {
        let Some(first) = words(line).next() else { return false };
        let is_among = |names: &[&str]| names.iter().any(|name| first.eq_ignore_ascii_case(name));
        // Most lines are ruled out here, before `parse` has to word an error for them.
        let may_stand_alone = is_number(first)
            || is_power(first)
            || is_among(&[
                "y", "yes", "n", "no", "q", "quit", "show", "help", "?", "wrap", "nowrap",
            ]);
        is_among(&["add", "kill", "run"])
            || may_stand_alone
                && words(line).nth(1).is_none()
                && matches!(Command::parse(line), Ok(Some(_)))
    }
}

fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether a word is meant as a number such as `1e6` or `2^20`.
fn is_power(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit()) && word.contains(['e', 'E', '^'])
}

fn run(rounds: &str) -> Result<Command> {
    let rounds: u64 = parse_rounds(rounds)?;
    ensure!(rounds <= Command::MOST_ROUNDS, Limit, "{rounds} rounds is past the limit of 10^18");
    Ok(Command::Run(rounds))
}

/// Reads `1000000`, `1e6`, `2.5e3` or `2^20`. The arithmetic is exact, with no floating point.
pub(crate) fn parse_rounds(text: &str) -> Result<u64> {
    let value: Option<u64> = if let Some((base, exponent)) = text.split_once('^') {
        ensure!(is_digits(base) && is_digits(exponent), Invalid, "{}", advice(text));
        power(base, exponent)
    } else if let Some((mantissa, exponent)) = text.split_once(['e', 'E']) {
        scientific(text, mantissa, exponent.strip_prefix('+').unwrap_or(exponent))?
    } else {
        Some(integer(text, "the number of rounds")?)
    };
    value.ok_or_else(|| error!(Limit, "the number of rounds {} is past the limit", quote(text)))
}

/// `None` if the result is too large.
fn power(base: &str, exponent: &str) -> Option<u64> {
    base.parse::<u64>().ok()?.checked_pow(exponent.parse().ok()?)
}

/// `None` if the result is too large. `2.5e3` is worked out as 25 times 10^2.
fn scientific(text: &str, mantissa: &str, exponent: &str) -> Result<Option<u64>> {
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let fraction = fraction.trim_end_matches('0');
    let digits = format!("{whole}{fraction}");
    ensure!(is_digits(&digits) && is_digits(exponent), Invalid, "{}", advice(text));
    let (Ok(digits), Ok(exponent)) = (digits.parse::<u64>(), exponent.parse::<u32>()) else {
        return Ok(None);
    };
    ensure!(fraction.len() <= exponent as usize, Invalid, "{}", advice(text));
    let zeros = exponent - fraction.len() as u32;
    Ok(10_u64.checked_pow(zeros).and_then(|scale| digits.checked_mul(scale)))
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn advice(text: &str) -> String {
    format!(
        "the number of rounds must be a whole number such as 100, 1e6 or 2^20, not {}",
        quote(text)
    )
}
