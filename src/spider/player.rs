//! Who chooses a spider's moves.

use std::fmt;
use std::str::FromStr;

use anyhow::{Error, Result, bail};

use super::field::Field;
use super::heuristic::Heuristic;
use super::move_list::Moves;
use super::moves::Move;
use super::search::Search;
use super::step::Step;
use crate::text::{quote, words};

/// A search, the hunter or a person, written `SEARCH[:HEURISTIC]`, `hunter` or `human`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Player {
    /// The spider plans by this search.
    Search(Search),
    /// A [`Person`] gives the moves.
    Human,
    /// The spider plans a route through all the ants, to eat as many as it can in a whole game.
    Hunter,
}

impl Player {
    /// The player with this heuristic, or `None` if it uses none.
    pub fn with(&self, heuristic: Heuristic) -> Option<Player> {
        match self {
            Player::Search(Search::AStar(_)) => Some(Player::Search(Search::AStar(heuristic))),
            Player::Search(Search::Greedy(_)) => Some(Player::Search(Search::Greedy(heuristic))),
            _ => None,
        }
    }
}

impl Default for Player {
    fn default() -> Player {
        Player::Search(Search::default())
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Player::Search(search) => search.fmt(f),
            Player::Human => f.write_str("human"),
            Player::Hunter => f.write_str("hunter"),
        }
    }
}

impl FromStr for Player {
    type Err = Error;

    fn from_str(text: &str) -> Result<Player> {
        let (name, heuristic) = text.split_once(':').map_or((text, None), |(a, b)| (a, Some(b)));
        let player = match name.to_ascii_lowercase().as_str() {
            "bfs" => Player::Search(Search::Bfs),
            "dfs" => Player::Search(Search::Dfs),
            "ids" => Player::Search(Search::Ids),
            "astar" | "a*" => Player::default(),
            "greedy" => Player::Search(Search::Greedy(Heuristic::default())),
            "hunter" => Player::Hunter,
            "human" => Player::Human,
            _ => {
                bail!(
                    "{} is not a search; use bfs, dfs, ids, astar, greedy, hunter or human",
                    quote(name)
                )
            }
        };
        let Some(heuristic) = heuristic else { return Ok(player) };
        match player.with(heuristic.parse()?) {
            Some(player) => Ok(player),
            None => bail!("{player} takes no heuristic; only astar and greedy do"),
        }
    }
}

/// What a person can say when asked for a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Order {
    /// Make this move.
    Move(Move),
    /// Name a best move, and ask again.
    Hint,
    /// End the game.
    Quit,
    /// Say how to play, and ask again.
    Help,
    /// Make this step, which is no [`Move`]. Only other rules have such steps.
    OtherMove(Step),
}

impl Order {
    /// The order on a line of input, or `None` for an empty line or a comment.
    pub fn parse(line: &str) -> Result<Option<Order>> {
        Order::parse_with(line, &Moves::default())
    }

    /// Like [`Order::parse`], for a spider that has these moves.
    pub fn parse_with(line: &str, moves: &Moves) -> Result<Option<Order>> {
        let mut words = words(line);
        let Some(word) = words.next() else { return Ok(None) };
        let order = match word.to_ascii_lowercase().as_str() {
            _ if words.next().is_some() => None,
            "hint" => Some(Order::Hint),
            "help" | "?" => Some(Order::Help),
            "quit" | "q" => Some(Order::Quit),
            _ => Order::to_move(word, moves),
        };
        if order.is_none() {
            let names: Vec<String> = moves.names();
            bail!(
                "{} is not a move; give one of 1 to {}, {}, hint, help or quit",
                quote(line.trim()),
                names.len(),
                names.join(", ")
            );
        }
        Ok(order)
    }

    /// The order to make the move with this number or name.
    fn to_move(word: &str, moves: &Moves) -> Option<Order> {
        let is_meant = |&(number, step): &(usize, &Step)| {
            word == number.to_string() || word.eq_ignore_ascii_case(&step.to_string())
        };
        let (_, &step) = (1..).zip(moves.steps()).find(is_meant)?;
        Some(step.as_move().map_or(Order::OtherMove(step), Order::Move))
    }
}

/// The source of the moves of `human` players.
pub trait Person {
    /// The next order for a spider, which is numbered from 1.
    fn order(&mut self, spider: usize, field: &Field) -> Result<Order>;
}
