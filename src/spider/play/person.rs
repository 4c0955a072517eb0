//! A person who plays a spider, and what they can say.

use anyhow::Result;

use super::field::Field;
use crate::spider::rules::move_list::Moves;
use crate::spider::rules::moves::Move;
use crate::support::error::bail;
use crate::support::text::{quote, words};

/// What a person can say when asked for a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// Make this move.
    Move(Move),
    /// Name a best move, and ask again.
    Hint,
    /// End the game.
    Quit,
    /// Say how to play, and ask again.
    Help,
}

impl Command {
    /// The command on a line of input, or `None` for an empty line or a comment.
    pub(crate) fn parse(line: &str, moves: &Moves) -> Result<Option<Command>> {
        let mut words = words(line);
        let Some(word) = words.next() else { return Ok(None) };
        let command = match word.to_ascii_lowercase().as_str() {
            _ if words.next().is_some() => None,
            "hint" => Some(Command::Hint),
            "help" | "?" => Some(Command::Help),
            "quit" | "q" => Some(Command::Quit),
            _ => Command::to_move(word, moves),
        };
        if command.is_none() {
            let names: Vec<String> = moves.names();
            bail!(
                Invalid,
                "{} is not a move; give one of 1 to {}, {}, hint, help or quit",
                quote(line.trim()),
                names.len(),
                names.join(", ")
            );
        }
        Ok(command)
    }

    /// The command to make the move with this number or name.
    fn to_move(word: &str, moves: &Moves) -> Option<Command> {
        let is_meant = |&(number, step): &(usize, &Move)| {
            word == number.to_string() || word.eq_ignore_ascii_case(&step.to_string())
        };
        let (_, &step) = (1..).zip(moves.as_slice()).find(is_meant)?;
        Some(Command::Move(step))
    }
}

/// The source of the moves of `human` players.
pub trait Person {
    /// The next command for a spider, which is numbered from 1.
    fn command(&mut self, spider: usize, field: &Field) -> Result<Command>;
}
