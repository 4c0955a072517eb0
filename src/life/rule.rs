//! Birth/survival rules, and the bounds that Golly writes after them.

use std::fmt;
use std::str::FromStr;

use anyhow::{Error, Result, bail, ensure};

use super::geometry::{SIDES, Surface};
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
        let plain: String = text.to_ascii_lowercase().split_whitespace().collect();
        let halves = match plain.as_str() {
            "life" | "conway" | "lifehistory" => return Ok(Rule::CONWAY),
            "highlife" => Some(("36", "23")),
            _ if plain.starts_with('b') => plain[1..].split_once('s'),
            _ if plain.starts_with('s') => plain[1..].split_once('b').map(|(s, b)| (b, s)),
            _ => plain.split_once('/').map(|(s, b)| (b, s)),
        };
        let counts = |digits: &str| {
            let digits = digits.strip_suffix(['/', '_']).unwrap_or(digits);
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
    pub(super) bounds: Option<Surface>,
}

impl Universe {
    /// Parses a file's rule. With a `replacement`, the file's own rule may be one that we lack.
    pub(super) fn parse(text: &str, replacement: Option<Rule>) -> Result<Universe> {
        let (rule, bounds) =
            text.split_once(':').map_or((text, None), |(rule, bounds)| (rule, Some(bounds)));
        let rule = replacement.map_or_else(|| rule.parse(), Ok)?;
        Ok(Universe { rule, bounds: bounds.map(parse_bounds).transpose()?.flatten() })
    }
}

impl From<Rule> for Universe {
    fn from(rule: Rule) -> Universe {
        Universe { rule, bounds: None }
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
            Some(Surface::Board(size)) => write!(f, "{}:P{},{}", self.rule, size.cols, size.rows),
            Some(Surface::Torus(size)) => write!(f, "{}:T{},{}", self.rule, size.cols, size.rows),
            _ => self.rule.fmt(f),
        }
    }
}

fn parse_bounds(text: &str) -> Result<Option<Surface>> {
    let refuse = |name: &str| -> Result<Option<Surface>> {
        let text = quote(&format!(":{}", text.trim()));
        bail!(
            "the surface {text} is {name}; only the plane, a board (:Pw,h) and a torus (:Tw,h) are offered"
        )
    };
    let plain = text.trim().to_ascii_uppercase();
    let (wrap, sides) = match plain.split_at_checked(1) {
        Some(("P", sides)) => (false, sides),
        Some(("T", sides)) if sides.contains(['+', '-']) => return refuse("a shifted torus"),
        Some(("T", sides)) => (true, sides),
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
        (0, 0) => Ok(None),
        (0, _) | (_, 0) => refuse(if wrap { "an endless tube" } else { "an endless strip" }),
        (rows, cols) => Ok(Some(Surface::bounded(Size::within(rows, cols, SIDES)?, wrap))),
    }
}
