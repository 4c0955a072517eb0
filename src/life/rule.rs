//! Birth/survival rules, and the bounds that Golly writes after them.

use std::fmt;
use std::str::FromStr;

use anyhow::{Error, Result, bail, ensure};

use super::geometry::{Edges, SIDES, Surface};
use crate::Size;
use crate::text::{integer, quote};

const OFFERED: &str = "only birth/survival rules on eight neighbours, such as B3/S23, are offered";

/// Which numbers of neighbours give birth, and which let a creature survive.
///
/// ```
/// use life_and_spider::life::Rule;
/// assert_eq!("23/36".parse::<Rule>()?.to_string(), "B36/S23");
/// assert_eq!("Life".parse::<Rule>()?, Rule::default());
/// # anyhow::Ok(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rule {
    /// Bit `n` stands for `n` neighbours.
    births: u16,
    survivals: u16,
}

impl Rule {
    pub(super) const CONWAY: Rule = Rule { births: 1 << 3, survivals: 1 << 2 | 1 << 3 };

    /// Whether a cell holds a creature in the next round.
    pub(super) fn next(self, is_alive: bool, neighbours: u32) -> bool {
        (if is_alive { self.survivals } else { self.births }) >> neighbours & 1 == 1
    }

    /// This rule, with the next state for one count of neighbours replaced.
    pub(super) fn with(mut self, was_alive: bool, neighbours: u32, is_alive: bool) -> Rule {
        let counts = if was_alive { &mut self.survivals } else { &mut self.births };
        *counts = *counts & !(1 << neighbours) | u16::from(is_alive) << neighbours;
        self
    }
}

impl Default for Rule {
    fn default() -> Rule {
        Rule::CONWAY
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = |is_alive: bool| -> String {
            (0..=8)
                .filter(|&count| self.next(is_alive, count))
                .map(|count| count.to_string())
                .collect()
        };
        write!(f, "B{}/S{}", digits(false), digits(true))
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Rule> {
        ensure!(
            !text.contains(':'),
            "the rule {} has bounds, which are not taken here; leave out the `:` and what follows",
            quote(text.trim())
        );
        let (plain, _) = without_suffix(text);
        let halves = match plain.as_str() {
            "life" | "conway" => return Ok(Rule::CONWAY),
            "highlife" => Some(("36", "23")),
            _ => halves(&plain),
        };
        let counts = |digits: &str| {
            digits.chars().try_fold(0, |set: u16, digit| Some(set | 1 << digit.to_digit(9)?))
        };
        let Some((births, survivals)) = halves.and_then(|(b, s)| counts(b).zip(counts(s))) else {
            bail!("the rule {} {}; {OFFERED}", quote(text.trim()), family(&plain));
        };
        ensure!(
            births & 1 == 0,
            "the rule {} has B0, which gives birth in empty space; only rules without B0 are offered",
            quote(text.trim())
        );
        Ok(Rule { births, survivals })
    }
}

/// A rule in small letters, without blanks and without the suffix that gives it more states.
fn without_suffix(text: &str) -> (String, States) {
    let plain: String = text.to_ascii_lowercase().split_whitespace().collect();
    for (suffix, states) in [("history", States::History), ("super", States::Super)] {
        if let Some(rule) = plain.strip_suffix(suffix) {
            return (rule.into(), states);
        }
    }
    (plain, States::Two)
}

/// The digits for birth and for survival. One letter settles both halves. Without any, survival
/// comes first, as in `23/3`.
fn halves(plain: &str) -> Option<(&str, &str)> {
    let second_letter = plain.get(1..)?.find(['b', 's']).map(|at| plain.split_at(at + 1));
    let (first, second) = match second_letter.or(plain.split_once('/')) {
        Some(halves) => halves,
        None if plain.starts_with(['b', 's']) && plain.len() > 1 => (plain, ""),
        None => return None,
    };
    let is_birth_first = first.starts_with('b') || second.starts_with('s');
    let (births, survivals) = if is_birth_first { (first, second) } else { (second, first) };
    Some((digits_after('b', births), digits_after('s', survivals)))
}

fn digits_after(letter: char, half: &str) -> &str {
    let half = half.strip_prefix(letter).unwrap_or(half);
    half.strip_suffix(['/', '_']).unwrap_or(half)
}

/// The states that a file's cells may have. The extra ones only colour a pattern.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum States {
    #[default]
    Two,
    /// 0 to 6.
    History,
    /// 0 to 25.
    Super,
}

impl States {
    /// Whether a cell in this state holds a creature. `name` is how its file spells it.
    pub(super) fn is_alive(self, state: u32, name: impl fmt::Display) -> Result<bool> {
        match (self, state) {
            (States::Two, 2..) => bail!(
                "state {state} (`{name}`) is not in a rule with two states; \
                 if it is only a mark, end the rule with `History` or `Super`"
            ),
            (_, 6) => bail!("state 6 (`{name}`) is a wall, which no birth/survival rule has"),
            (States::History, 7..) | (States::Super, 26..) => bail!(
                "state {state} (`{name}`) is past the last one: History has 0 to 6, and Super 0 to 25"
            ),
            _ => Ok(state % 2 == 1),
        }
    }
}

/// Names what a rule that we cannot read seems to be.
fn family(plain: &str) -> &'static str {
    let is_numeric = plain.starts_with(|c: char| c.is_ascii_digit() || c == '/')
        || plain.starts_with(['b', 's'])
            && plain[1..].starts_with(|c: char| c.is_ascii_digit() || c == '/');
    match plain {
        _ if plain.starts_with("map") => "is a MAP rule",
        _ if plain.starts_with('r') && plain.contains(',') => "is a Larger than Life rule",
        _ if plain.strip_prefix('w').is_some_and(|number| number.parse::<u8>().is_ok()) => {
            "is a Wolfram rule"
        }
        _ if !is_numeric => "is unknown, or needs a rule table",
        _ if plain.matches('/').count() > 1 => "is a Generations rule",
        _ if plain.ends_with('h') => "is hexagonal",
        _ if plain.ends_with('v') => "uses the von Neumann neighbourhood",
        _ if plain.contains(|c| "cekainyqjrtwz".contains(c)) => "is non-totalistic",
        _ => "is malformed",
    }
}

/// A rule with optional bounds in Golly's notation, such as `B3/S23:T40,30` (width first).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Universe {
    pub(super) rule: Rule,
    /// The plane if they are `:P0,0`.
    pub(super) bounds: Option<Surface>,
    pub(super) states: States,
}

impl Universe {
    /// Parses a file's rule. What `asked` replaces may be a rule or a surface that we lack.
    pub(super) fn parse(text: &str, asked: Option<Universe>) -> Result<Universe> {
        let (name, bounds) = match text.split_once(':') {
            Some((name, bounds)) => (name, Some(bounds)),
            None => (text, None),
        };
        let rule = asked.map_or_else(|| name.parse(), |asked| Ok(asked.rule))?;
        let asked = asked.unwrap_or_default();
        let bounds = match bounds.map(parse_bounds).transpose() {
            Err(_) if asked.bounds.is_some() => None,
            bounds => bounds?,
        };
        Ok(Universe { rule, bounds, states: without_suffix(name).1.max(asked.states) })
    }

    /// The size of the board or torus, if there is one.
    pub(super) fn size(self) -> Option<Size> {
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
        match self.bounds {
            // Golly has no notation for mirrored edges.
            Some(Surface::Board(size) | Surface::Mirror(size)) => {
                write!(f, "{}:P{},{}", self.rule, size.cols, size.rows)
            }
            Some(Surface::Torus(size)) => write!(f, "{}:T{},{}", self.rule, size.cols, size.rows),
            _ => self.rule.fmt(f),
        }
    }
}

fn parse_bounds(text: &str) -> Result<Surface> {
    let refuse = |name: &str| -> Result<Surface> {
        let text = quote(&format!(":{}", text.trim()));
        bail!(
            "the surface {text} is {name}; only the plane, a board (:Pw,h) and a torus (:Tw,h) are offered"
        )
    };
    let plain = text.trim().to_ascii_uppercase();
    let (edges, sides) = match plain.split_at_checked(1) {
        Some(("P", sides)) => (Edges::Dead, sides),
        Some(("T", sides)) if sides.contains(['+', '-']) => return refuse("a shifted torus"),
        Some(("T", sides)) => (Edges::Wrap, sides),
        Some(("K", _)) => return refuse("a Klein bottle"),
        Some(("C", _)) => return refuse("a cross-surface"),
        Some(("S", _)) => return refuse("a sphere"),
        _ => return refuse("unknown"),
    };
    let (cols, rows) = sides.split_once(',').unwrap_or((sides, sides));
    match (
        integer(rows.trim(), "the surface's height")?,
        integer(cols.trim(), "the surface's width")?,
    ) {
        (0, 0) => Ok(Surface::Plane),
        (0, _) | (_, 0) if edges == Edges::Wrap => refuse("an endless tube"),
        (0, _) | (_, 0) => refuse("an endless strip"),
        (rows, cols) => Ok(Surface::bounded(Size::within(rows, cols, SIDES)?, edges)),
    }
}
