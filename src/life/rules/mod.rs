//! Rules: what becomes of a cell, given its own state and those of its neighbours.
//!
//! A [`Rule`] is a `table` with a bit for each `neighbourhood`. `counts` (with the letters in `hensel`)
//! and `map` are its notations, and `totalistic` is the simple kind that only counts neighbours.
//! The well-known rules also have `names`.
//! `geometry` has cells and surfaces, and a `universe` is a rule together with its surface.

mod counts;
pub(crate) mod geometry;
mod hensel;
mod map;
mod names;
mod neighbourhood;
mod table;
mod totalistic;
mod universe;

use std::fmt;
use std::str::FromStr;

use anyhow::{Error, Result};
pub(crate) use names::leading_rule;
pub(crate) use neighbourhood::{Neighbourhood, Neighbours};
use table::RuleTable;
pub(crate) use totalistic::Totalistic;
pub(crate) use universe::States;
pub use universe::Universe;

use crate::life::rules::geometry::Symmetry;
use crate::support::error::{bail, ensure, reword};
use crate::support::text::quote;

const OFFERED: &str = "only rules with two states and up to eight neighbours are offered, \
                       such as B3/S23, B3/S2-i34q, B2/S34H or a MAP rule";

/// A table that gives a cell's next state for each of the 512 ways that it and its eight neighbours
/// can be filled. It reads Golly's spellings, and is written in Golly's canonical form.
/// Two rules are equal if their tables are.
///
/// ```
/// use life_and_spider::life::Rule;
/// assert_eq!("23/36".parse::<Rule>()?.to_string(), "B36/S23");
/// assert_eq!("b2cekin_s12".parse::<Rule>()?.to_string(), "B2-a/S12");
/// assert_eq!("Life".parse::<Rule>()?, Rule::default());
/// # anyhow::Ok(())
/// ```
#[derive(Clone, Copy)]
pub struct Rule {
    table: RuleTable,
    /// How it was given, which is how it is written back.
    notation: RuleNotation,
}

#[derive(Clone, Copy)]
enum RuleNotation {
    Counts(Neighbours),
    Map(Neighbours),
}

impl Rule {
    pub(crate) const CONWAY: Rule = Rule::of_counts(Totalistic::CONWAY);

    const fn of_counts(counts: Totalistic) -> Rule {
        Rule {
            table: RuleTable::of_counts(counts),
            notation: RuleNotation::Counts(Neighbours::Moore),
        }
    }

    /// Whether the centre holds a creature in the next round.
    pub(crate) fn next(&self, cells: Neighbourhood) -> bool {
        self.table.next(cells)
    }

    /// The rule as counts of the eight neighbours, if it does not matter where they lie.
    pub(crate) fn totalistic(&self) -> Option<Totalistic> {
        if *self == Rule::CONWAY { Some(Totalistic::CONWAY) } else { self.table.totalistic() }
    }

    /// The neighbours that matter. A rule that needs none at all counts as one on eight.
    pub(crate) fn neighbours(&self) -> Neighbours {
        let is_enough = |&fewer: &Neighbours| self.table.sees_only(fewer);
        let fewer = [Neighbours::VonNeumann, Neighbours::Hexagonal].into_iter().find(is_enough);
        fewer.filter(|_| self.totalistic().is_none()).unwrap_or(Neighbours::Moore)
    }

    /// Whether a pattern that is turned in this way has the same future, turned.
    pub(crate) fn has(&self, symmetry: Symmetry) -> bool {
        symmetry == Symmetry::IDENTITY || *self == Rule::CONWAY || self.table.has(symmetry)
    }

    /// The symmetries of its grid that it has too.
    pub(crate) fn symmetries(&self) -> Vec<Symmetry> {
        let mut symmetries = match self.neighbours() {
            Neighbours::Hexagonal => Symmetry::of_hexagon(),
            Neighbours::Moore | Neighbours::VonNeumann => Symmetry::of_square(),
        };
        symmetries.retain(|&symmetry| self.has(symmetry));
        symmetries
    }

    /// Takes a rule without blanks. The error continues a sentence that begins with the rule.
    fn read(text: &str) -> Result<Rule> {
        let plain = &names::notation_of(text).unwrap_or(text).to_ascii_lowercase();
        if let Some(family) = other_family(plain) {
            bail!(Unsupported, "is {family}; {OFFERED}");
        }
        let (table, notation) = if let Some(digits) = map_digits(text) {
            map::parse(digits).map(|(table, neighbours)| (table, RuleNotation::Map(neighbours)))?
        } else if let Some(parsed) = counts::parse(plain) {
            parsed.map(|(table, neighbours)| (table, RuleNotation::Counts(neighbours)))?
        } else if begins_with_a_count(plain) {
            bail!(Unsupported, "is malformed, or needs a rule table; {OFFERED}");
        } else {
            bail!(Unsupported, "is unknown, or needs a rule table; {OFFERED}");
        };
        ensure!(
            !table.next(Neighbourhood::EMPTY),
            Unsupported,
            "has B0, which gives birth in empty space; only rules without B0 are offered"
        );
        Ok(Rule { table, notation })
    }
}

/// What follows `MAP`.
fn map_digits(text: &str) -> Option<&str> {
    let (start, digits) = text.split_at_checked("map".len())?;
    start.eq_ignore_ascii_case("map").then_some(digits)
}

fn begins_with_a_count(plain: &str) -> bool {
    let counts = plain.strip_prefix(['b', 's']).unwrap_or(plain);
    counts.starts_with(|first: char| first.is_ascii_digit() || first == '/')
}

/// Names the family of a rule in small letters, if it is one that is not offered.
fn other_family(plain: &str) -> Option<&'static str> {
    let is_number = |digits: &str| digits.parse::<u8>().is_ok();
    let has_states = match map_digits(plain) {
        // A slash is also a digit of base 64.
        Some(digits) if map::neighbours_of(digits).is_some() => false,
        Some(digits) => digits.rsplit_once('/').is_some_and(|(table, states)| {
            map::neighbours_of(table).is_some() && is_number(states)
        }),
        // Catagolue writes `345/2/4` as `g4b2s345`.
        None if plain.strip_prefix('g').is_some_and(begins_with_a_count) => true,
        None => begins_with_a_count(plain) && plain.trim_end_matches('/').matches('/').count() > 1,
    };
    if has_states {
        Some("a Generations rule")
    } else if plain.starts_with('r') && plain.contains(',') {
        Some("a Larger than Life rule")
    } else if plain.strip_prefix('w').is_some_and(is_number) {
        Some("a Wolfram rule")
    } else {
        None
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Rule> {
        ensure!(
            !text.contains(':'),
            Invalid,
            "the rule {} has bounds, which are not taken here; leave out the `:` and what follows",
            quote(text.trim())
        );
        let (rule, _) = States::split_off(text);
        Rule::read(&rule).map_err(|cause| reword!(cause, "the rule {} {cause}", quote(text.trim())))
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.notation {
            RuleNotation::Counts(neighbours) => counts::write(&self.table, neighbours, f),
            RuleNotation::Map(neighbours) => map::write(&self.table, neighbours, f),
        }
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule({self})")
    }
}

impl Default for Rule {
    fn default() -> Rule {
        Rule::CONWAY
    }
}

impl PartialEq for Rule {
    fn eq(&self, other: &Rule) -> bool {
        self.table == other.table
    }
}

impl Eq for Rule {}
