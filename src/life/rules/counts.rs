//! Reads and writes rules by their counts of neighbours: `B36/S23`, `B3/S2-i34q`, `B2/S34H`.

use std::fmt;

use anyhow::Result;

use super::table::RuleTable;
use super::{Neighbourhood, Neighbours, hensel};
use crate::support::error::{bail, ensure};
use crate::support::text::{listed, quote};

/// Hensel's letters, and the three that hexagonal rules take.
const ALL_LETTERS: &str = "aceijknqrtwyzomp";
/// Apart from turns and reflections, eight neighbours can be filled in this many ways.
/// So no half of a rule needs more different terms.
const MOST_TERMS: usize = 51;

/// A count of neighbours and what follows it, such as `3`, `4q` or `2-i`.
#[derive(Clone, Copy, PartialEq, Eq)]
struct CountTerm<'a> {
    count: u32,
    letters: &'a str,
    /// Whether the letters are those that are left out.
    has_minus: bool,
}

/// `plain` is in small letters and has no blanks. `None` if it is not of this form at all.
pub(super) fn parse(plain: &str) -> Option<Result<(RuleTable, Neighbours)>> {
    let (counts, neighbours) = match plain.split_at_checked(plain.len().checked_sub(1)?)? {
        (counts, "h") => (counts, Neighbours::Hexagonal),
        (counts, "v") => (counts, Neighbours::VonNeumann),
        _ => (plain, Neighbours::Moore),
    };
    let (births, survivals) = halves(counts)?;
    let halves = [terms(births)?, terms(survivals)?];
    Some(table(&halves, neighbours).map(|table| (table, neighbours)))
}

/// The part for birth and the part for survival. One `b` or `s` is enough to tell which is which.
/// Without either, survival comes first, as in `23/3`.
fn halves(plain: &str) -> Option<(&str, &str)> {
    let second_letter = plain.get(1..)?.find(['b', 's']).map(|at| plain.split_at(at + 1));
    let (first, second) = match second_letter.or(plain.split_once(['/', '_'])) {
        Some(halves) => halves,
        None if plain.starts_with(['b', 's']) && plain.len() > 1 => (plain, ""),
        None => return None,
    };
    let is_birth_first = first.starts_with('b') || second.starts_with('s');
    let (births, survivals) = if is_birth_first { (first, second) } else { (second, first) };
    Some((counts_after('b', births), counts_after('s', survivals)))
}

fn counts_after(letter: char, half: &str) -> &str {
    let half = half.strip_prefix(letter).unwrap_or(half);
    half.strip_suffix(['/', '_']).unwrap_or(half)
}

fn terms(mut half: &str) -> Option<Vec<CountTerm<'_>>> {
    let mut terms = Vec::new();
    while let Some(digit) = half.chars().next() {
        let count = digit.to_digit(10)?;
        let after_minus = half[1..].strip_prefix('-');
        let rest = after_minus.unwrap_or(&half[1..]);
        half = rest.trim_start_matches(|letter: char| ALL_LETTERS.contains(letter));
        let letters = &rest[..rest.len() - half.len()];
        let term = CountTerm { count, letters, has_minus: after_minus.is_some() };
        if !terms.contains(&term) {
            terms.push(term);
        }
        if terms.len() > MOST_TERMS || letters.len() > ALL_LETTERS.len() {
            return None;
        }
    }
    Some(terms)
}

fn table(
    [births, survivals]: &[Vec<CountTerm<'_>>; 2],
    neighbours: Neighbours,
) -> Result<RuleTable> {
    let mut table = RuleTable::EMPTY;
    for (terms, centre) in [(births, Neighbourhood::EMPTY), (survivals, Neighbourhood::CENTRE)] {
        for term in terms {
            term.check(terms, neighbours)?;
            term.neighbourhoods(neighbours)?.for_each(|cells| table.add(cells.with(centre)));
        }
    }
    Ok(table)
}

impl CountTerm<'_> {
    /// Whether it stands for all but its letters. A bare count leaves out none.
    fn leaves_letters_out(self) -> bool {
        self.has_minus || self.letters.is_empty()
    }

    /// `half` has this term and the others on its side of the slash.
    fn check(self, half: &[CountTerm<'_>], neighbours: Neighbours) -> Result<()> {
        let count = self.count;
        let most = neighbours.count();
        ensure!(count <= most, Invalid, "is malformed: a cell has {most} neighbours, not {count}");
        if self.letters.is_empty() {
            // Golly would drop the sign, and take `1-5` for 1 and 5.
            ensure!(
                !self.has_minus,
                Invalid,
                "is malformed: a minus sign needs letters after it; for a range, write every count"
            );
            return Ok(());
        }
        match neighbours {
            Neighbours::Moore => {}
            Neighbours::Hexagonal => {
                bail!(
                    Unsupported,
                    "is a hexagonal rule with letters, which needs a rule table or a MAP rule"
                )
            }
            Neighbours::VonNeumann => {
                bail!(Invalid, "is malformed: a rule that ends in V takes no letters")
            }
        }
        // It is unclear whether `2-a2-c` leaves out both letters or neither, and whether `22a` takes
        // all letters or one. So such terms are refused.
        let alike: Vec<&CountTerm<'_>> = half.iter().filter(|other| other.count == count).collect();
        ensure!(
            alike.len() == 1 || alike.iter().all(|term| !term.leaves_letters_out()),
            Invalid,
            "is malformed: {count} may be given only once, with all its letters"
        );
        Ok(())
    }

    /// The neighbourhoods that it stands for, with an empty centre.
    fn neighbourhoods(self, neighbours: Neighbours) -> Result<impl Iterator<Item = Neighbourhood>> {
        let mut named = RuleTable::EMPTY;
        for letter in self.letters.chars() {
            hensel::alike(self.example_of(letter)?).for_each(|cells| named.add(cells));
        }
        Ok(Neighbourhood::all().filter(move |&cells| {
            !cells.is_alive()
                && cells.within(neighbours.cells()).neighbours() == self.count
                && named.next(cells) != self.leaves_letters_out()
        }))
    }

    fn example_of(self, letter: char) -> Result<Neighbourhood> {
        let count = self.count;
        let known = hensel::letters(self.count);
        if let Some(&(_, cells)) = known.iter().find(|&&(known, _)| known == letter) {
            return Ok(cells);
        }
        let choice = match known.len() {
            0 => "no letter".into(),
            _ => listed(known.iter().map(|(letter, _)| letter), "or"),
        };
        bail!(Invalid, "is malformed: {count} takes {choice}, not {}", quote(&letter.to_string()))
    }
}

/// Writes Golly's canonical form. The table must be one that [`parse`] can give.
pub(super) fn write(
    table: &RuleTable,
    neighbours: Neighbours,
    f: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    for (sign, centre) in [("B", Neighbourhood::EMPTY), ("/S", Neighbourhood::CENTRE)] {
        f.write_str(sign)?;
        let lives = |cells: Neighbourhood| table.next(cells.with(centre));
        for count in 0..=neighbours.count() {
            f.write_str(&term(count, neighbours, lives))?;
        }
    }
    f.write_str(neighbours.suffix())
}

/// The shortest way to say which neighbourhoods of a count live. A tie goes to the one without a minus.
fn term(count: u32, neighbours: Neighbours, lives: impl Fn(Neighbourhood) -> bool) -> String {
    let letters = hensel::letters(count);
    if neighbours != Neighbours::Moore || letters.is_empty() {
        let example = Neighbourhood::of(neighbours.places().take(count as usize));
        return if lives(example) { count.to_string() } else { String::new() };
    }
    let letters_that = |is_alive: bool| -> String {
        let chosen = letters.iter().filter(|&&(_, cells)| lives(cells) == is_alive);
        chosen.map(|&(letter, _)| letter).collect()
    };
    let living = letters_that(true);
    let dying = letters_that(false);
    if living.is_empty() {
        String::new()
    } else if dying.is_empty() {
        count.to_string()
    } else if 1 + dying.len() < living.len() {
        format!("{count}-{dying}")
    } else {
        format!("{count}{living}")
    }
}
