//! Plays many random soups, and counts what they leave.

mod longest;
pub(crate) mod report;
mod searcher;
mod ships;
mod soup;
mod soup_player;

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};

use super::{Inventory, Object};
use crate::life::engine::Tuning;
use crate::life::rules::Rule;
use longest::Longest;
pub(crate) use longest::Record;
use searcher::Searcher;
pub use soup::Soup;

/// The time between two reports of progress.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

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
pub(crate) enum Finding {
    Object(Object),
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
    pub(crate) findings: BTreeMap<Finding, Sightings>,
    /// The soups with the longest lifespans, the longest first.
    pub(crate) longest: Vec<Record>,
}

impl Survey {
    /// Plays the soups in order, until all are played or `stop` is set.
    /// Now and then `progress` is told how many have been begun.
    pub fn run(&self, stop: &AtomicBool, progress: &mut dyn FnMut(u64)) -> Result<Census> {
        let threads = self.tuning.threads.or(thread::available_parallelism().ok());
        let threads = (threads.map_or(1, NonZeroUsize::get) as u64).min(self.soups);
        let next = AtomicU64::new(0);
        let begun = || next.load(Relaxed).min(self.soups);
        let give_up = || next.store(self.soups, Relaxed);
        let search = || {
            let mut searcher = Searcher::new(self)?;
            while !stop.load(Relaxed) {
                let soup = next.fetch_add(1, Relaxed);
                if soup >= self.soups {
                    break;
                }
                searcher.search(soup).with_context(|| format!("soup {soup}"))?;
            }
            searcher.finish()
        };
        let mut findings = BTreeMap::<Finding, Sightings>::new();
        let mut longest = Longest::default();
        thread::scope(|scope| -> Result<()> {
            let (sender, shares) = mpsc::channel();
            for sender in vec![sender; threads as usize] {
                let spawned =
                    thread::Builder::new().spawn_scoped(scope, move || sender.send(search()).ok());
                spawned
                    .inspect_err(|_| give_up())
                    .context("cannot start a thread; ask for fewer")?;
            }
            loop {
                let (found, longest_found) = match shares.recv_timeout(PROGRESS_INTERVAL) {
                    Ok(share) => share.inspect_err(|_| give_up())?,
                    Err(RecvTimeoutError::Timeout) => {
                        progress(begun());
                        continue;
                    }
                    Err(RecvTimeoutError::Disconnected) => return Ok(()),
                };
                for (finding, more) in found {
                    let all = findings.entry(finding).or_insert(Sightings { count: 0, ..more });
                    all.count += more.count;
                    all.first_soup = all.first_soup.min(more.first_soup);
                }
                longest_found.records.into_iter().for_each(|record| longest.add_lifespan(record));
            }
        })?;
        Ok(Census {
            survey: Survey { soups: begun(), ..self.clone() },
            findings,
            longest: longest.records,
        })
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
    pub fn soups(&self) -> u64 {
        self.survey.soups
    }

    pub(crate) fn objects(&self) -> Inventory {
        let mut objects = Inventory::default();
        for (finding, sightings) in &self.findings {
            if let Finding::Object(object) = finding {
                objects.add(object, sightings.count);
            }
        }
        objects
    }
}
