//! Plays many random soups, and counts what they leave.
//!
//! Each thread is a `searcher`. Its `soup_player` plays a `soup` and takes out the `ships` that fly
//! off. `longest` keeps the soups that live longest, and `report` writes the result.

mod longest;
pub(crate) mod report;
mod searcher;
mod ships;
mod soup;
mod soup_player;

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Context, Result};
use longest::Longest;
pub(crate) use longest::SoupAge;
use searcher::Searcher;
pub use soup::Soup;

use super::{Inventory, LifeObject};
use crate::life::engine::Tuning;
use crate::life::rules::Rule;
use crate::support::pool;

/// Which soups are played, and how.
#[derive(Clone, Debug)]
pub struct Survey {
    /// What every seed begins with.
    pub prefix: String,
    /// How many soups are played. They are numbered from 0.
    pub soups: u64,
    /// The rule that they are played under.
    pub rule: Rule,
    /// A soup that has not settled after so many rounds is given up.
    pub rounds: u64,
    /// The threads and the instruction set. They never change a result.
    pub tuning: Tuning,
}

/// Something that a census counts.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Category {
    Object(LifeObject),
    /// A soup that keeps growing.
    Growth,
    /// A soup that was given up.
    Unknown,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Sightings {
    pub(crate) count: u64,
    pub(crate) first_soup: u64,
}

/// What some soups left.
pub struct Census {
    /// Its soups are those that were played, which are fewer if it was stopped.
    pub(crate) survey: Survey,
    pub(crate) sightings: BTreeMap<Category, Sightings>,
    /// The soups with the longest lifespans, the longest first.
    pub(crate) longest: Vec<SoupAge>,
}

impl Survey {
    /// Plays the soups in order, until all are played or `stop` is set.
    /// `progress` is told how many have been played.
    pub fn run(&self, stop: &AtomicBool, progress: &mut (dyn FnMut(u64) + Send)) -> Result<Census> {
        let threads = self.tuning.threads.map_or_else(pool::cores, NonZeroUsize::get);
        let mut searchers: Vec<Searcher<'_>> =
            (0..self.soups).take(threads).map(|_| Searcher::new(self)).collect::<Result<_>>()?;
        let mut played = 0;
        pool::run(
            (0..self.soups).take_while(|_| !stop.load(Relaxed)),
            &mut searchers,
            |searcher, soup| searcher.search(soup).with_context(|| format!("soup {soup}")),
            |()| {
                played += 1;
                progress(played);
                Ok(())
            },
        )?;
        let mut sightings = BTreeMap::<Category, Sightings>::new();
        let mut longest = Longest::default();
        for searcher in searchers {
            let (found, longest_found) = searcher.finish()?;
            for (category, more) in found {
                let all = sightings.entry(category).or_insert(Sightings { count: 0, ..more });
                all.count += more.count;
                all.first_soup = all.first_soup.min(more.first_soup);
            }
            longest_found.records.into_iter().for_each(|record| longest.add_lifespan(record));
        }
        let survey = Survey { soups: played, ..self.clone() };
        Ok(Census { survey, sightings, longest: longest.records })
    }

    pub(crate) fn seed(&self, soup: u64) -> String {
        format!("{}{soup}", self.prefix)
    }

    pub(crate) fn soup(&self, soup: u64) -> Soup {
        Soup::of(&self.seed(soup))
    }
}

impl Census {
    /// How many soups were played. They are the first so many.
    pub(crate) fn soups(&self) -> u64 {
        self.survey.soups
    }

    pub(crate) fn objects(&self) -> Inventory {
        let mut objects = Inventory::default();
        for (category, sightings) in &self.sightings {
            if let Category::Object(object) = category {
                objects.add(object, sightings.count);
            }
        }
        objects
    }
}
