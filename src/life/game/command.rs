//! The lines of the dialogue: the answer before the board, and the commands after it.

use anyhow::Result;

use crate::Size;
use crate::life::formats::glyph::Glyphs;
use crate::life::rules::geometry::{Cell, SIDES};
use crate::support::error::{bail, ensure};
use crate::support::text::{Line, Lines, integer, quote, words};

/// The answer to `Do you want a random board (y/n)?`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Answer {
    /// Whether it was yes.
    pub is_random: bool,
    /// The size that followed it, as in `y 15x40`.
    pub size: Option<Size>,
}

impl Answer {
    /// The answer on a line, or `None` if the line is something else, such as a title.
    pub fn parse(line: &str) -> Result<Option<Answer>> {
        let words: Vec<&str> = words(line).take(5).collect();
        // `n = 5` is a title, and `y = 3` a stray half of an RLE header.
        let Some(is_random) =
            words.first().and_then(|word| yes_or_no(word)).filter(|_| !line.contains('='))
        else {
            return Ok(None);
        };
        let size = match words[1..] {
            [] => None,
            _ => match Size::from_words(&words[1..], SIDES) {
                Some(size) => Some(size?),
                None => return Ok(None),
            },
        };
        Ok(Some(Answer { is_random, size }))
    }

    /// Reads the answer if only empty lines and comments stand above it. Otherwise reads nothing.
    pub fn read(lines: &mut Lines<'_>) -> Result<Option<Answer>> {
        // What stands above the answer is kept in memory, in case it has to be unread.
        const MOST_LINES_ABOVE: usize = 1000;
        const MOST_BYTES_ABOVE: usize = 1 << 20;
        let mut seen: Vec<Line> = Vec::new();
        let mut bytes = 0;
        while let Some(line) = lines.read()? {
            if let Some(answer) = Answer::parse(&line.text).map_err(|cause| line.locate(cause))? {
                return Ok(Some(answer));
            }
            bytes += line.text.len();
            let is_above = words(&line.text).next().is_none() && !is_drawn(&line.text);
            seen.push(line);
            if !is_above || seen.len() > MOST_LINES_ABOVE || bytes > MOST_BYTES_ABOVE {
                break;
            }
        }
        seen.into_iter().rev().for_each(|line| lines.unread(line));
        Ok(None)
    }
}

/// Whether a line could be a row of a picture, though it begins with `#`.
fn is_drawn(line: &str) -> bool {
    let line = line.trim();
    let glyphs = Glyphs::in_text(&line.replace([',', ';', '\t', '"'], ""));
    let is_ruled = line.starts_with('#')
        && line.contains("---")
        && line.trim_matches(['#', ' ']).chars().all(|c| c == '-');
    glyphs != Glyphs::NONE && !glyphs.has_any(Glyphs::STRAY.with(Glyphs::DIGITS)) && !is_ruled
}

fn yes_or_no(word: &str) -> Option<bool> {
    match word.to_ascii_lowercase().as_str() {
        "y" | "yes" => Some(true),
        "n" | "no" => Some(false),
        _ => None,
    }
}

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
    pub const MOST_ROUNDS: u64 = 1_000_000_000_000_000_000;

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
    let rounds: u64 = super::rounds::parse(rounds)?;
    ensure!(rounds <= Command::MOST_ROUNDS, Limit, "{rounds} rounds is past the limit of 10^18");
    Ok(Command::Run(rounds))
}
