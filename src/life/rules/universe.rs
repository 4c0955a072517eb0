//! A rule as a pattern file gives it: with its bounds, and perhaps with states that only add colour.

use std::fmt;
use std::str::FromStr;

use anyhow::{Error, Result};

use super::{Rule, map};
use crate::Size;
use crate::life::rules::geometry::{Surface, bounds};
use crate::support::error::bail;

/// The states that a file's cells may have. The extra ones only colour a pattern.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum States {
    #[default]
    Two,
    /// States 0 to 6.
    History,
    /// States 0 to 25.
    Super,
}

impl States {
    /// A rule without blanks and without the suffix that gives it more states, and those states.
    pub(super) fn split_off(text: &str) -> (String, States) {
        let rule: String = text.split_whitespace().collect();
        // A MAP rule may end in any letters.
        if super::map_digits(&rule).and_then(map::neighbours_of).is_none() {
            for (suffix, states) in [("history", States::History), ("super", States::Super)] {
                if rule.to_ascii_lowercase().ends_with(suffix) {
                    return (rule[..rule.len() - suffix.len()].into(), states);
                }
            }
        }
        (rule, States::Two)
    }

    /// Whether a cell in this state holds a creature. `name` is how its file spells it.
    pub(crate) fn is_alive(self, state: u32, name: impl fmt::Display) -> Result<bool> {
        match (self, state) {
            (States::Two, 2..) => bail!(
                Invalid,
                "state {state} (`{name}`) is not in a rule with two states; \
                 if it is only a mark, end the rule with `History` or `Super`"
            ),
            (_, 6) => {
                bail!(Unsupported, "state 6 (`{name}`) is a wall, which no birth/survival rule has")
            }
            (States::History, 7..) | (States::Super, 26..) => bail!(
                Invalid,
                "state {state} (`{name}`) is past the last one: History has 0 to 6, and Super 0 to 25"
            ),
            // The odd states are the living ones.
            _ => Ok(state % 2 == 1),
        }
    }
}

/// A rule with optional bounds in Golly's notation, such as `B3/S23:T40,30` (width first).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Universe {
    pub(crate) rule: Rule,
    /// `None` if no bounds are given. The bounds `:P0,0` stand for the plane.
    pub(crate) bounds: Option<Surface>,
    pub(crate) states: States,
}

impl Universe {
    /// Parses a file's rule, unless the user has `asked` for another. A rule or a surface that is
    /// not offered is no error if `asked` replaces it.
    pub(crate) fn parse(text: &str, asked: Option<Universe>) -> Result<Universe> {
        let (name, bounds) = match text.split_once(':') {
            Some((name, bounds)) => (name, Some(bounds)),
            None => (text, None),
        };
        let rule = asked.map_or_else(|| name.parse(), |asked| Ok(asked.rule))?;
        let asked = asked.unwrap_or_default();
        let bounds = match bounds.map(bounds::parse).transpose() {
            Err(_) if asked.bounds.is_some() => None,
            bounds => bounds?,
        };
        Ok(Universe { rule, bounds, states: States::split_off(name).1.max(asked.states) })
    }

    /// The size of the board or torus, if there is one.
    pub(crate) fn size(self) -> Option<Size> {
        self.bounds?.size()
    }
}

impl From<Rule> for Universe {
    fn from(rule: Rule) -> Universe {
        Universe { rule, ..Universe::default() }
    }
}

impl FromStr for Universe {
    type Err = Error;

    fn from_str(text: &str) -> Result<Universe> {
        Universe::parse(text, None)
    }
}

impl fmt::Display for Universe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.bounds.and_then(bounds::text) {
            Some(bounds) => write!(f, "{}:{bounds}", self.rule),
            None => self.rule.fmt(f),
        }
    }
}
