//! Who chooses a spider's moves.

use std::fmt;
use std::str::FromStr;

use anyhow::{Error, Result};

use crate::spider::heuristic::Heuristic;
use crate::spider::search::Search;
use crate::support::error::bail;
use crate::support::text::quote;

/// A search, the hunter or a person, written `SEARCH[:HEURISTIC]`, `hunter` or `human`.
#[derive(Clone, Debug, PartialEq)]
pub enum Player {
    /// The spider plans by this search.
    Search(Search),
    /// A [`Person`](crate::spider::Person) gives the moves.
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
        let (name, heuristic) = match text.split_once(':') {
            Some((name, heuristic)) => (name, Some(heuristic)),
            None => (text, None),
        };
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
                    Invalid,
                    "{} is not a search; use bfs, dfs, ids, astar, greedy, hunter or human",
                    quote(name)
                )
            }
        };
        let Some(heuristic) = heuristic else { return Ok(player) };
        match player.with(heuristic.parse()?) {
            Some(player) => Ok(player),
            None => bail!(Invalid, "{player} takes no heuristic; only astar and greedy do"),
        }
    }
}
