//! Finds the soups that live longest, while working out few lifespans.
//!
//! An exact lifespan takes a replay. But it is never more than the round in which the soup was
//! proved to be ash, and that bound rules out most soups.

use std::cmp::Reverse;

use anyhow::Result;

/// How many soups are reported.
const KEPT: usize = 5;
/// Lifespans are worked out when so many soups are waiting. The more wait, the fewer need it.
const MOST_WAITING: usize = 4096;

/// A number of rounds that belongs to a soup.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SoupAge {
    pub(crate) rounds: u64,
    pub(crate) soup: u64,
}

#[derive(Default)]
pub(super) struct Longest {
    /// Exact lifespans, the longest first, and of equal ones the earliest soup.
    pub(super) records: Vec<SoupAge>,
    /// Soups for which only an upper bound of the lifespan is known so far.
    waiting: Vec<SoupAge>,
}

impl Longest {
    pub(super) fn add_lifespan(&mut self, record: SoupAge) {
        self.records.push(record);
        self.records.sort_by_key(|record| (Reverse(record.rounds), record.soup));
        self.records.truncate(KEPT);
    }

    pub(super) fn add_bound(&mut self, bound: SoupAge) {
        if self.could_enter(bound) {
            self.waiting.push(bound);
        }
    }

    pub(super) fn is_full(&self) -> bool {
        self.waiting.len() >= MOST_WAITING
    }

    /// Asks for the lifespans of those waiting soups that could be among the longest.
    pub(super) fn resolve(&mut self, mut lifespan: impl FnMut(u64) -> Result<u64>) -> Result<()> {
        self.waiting.sort_by_key(|bound| bound.rounds);
        while let Some(bound) = self.waiting.pop() {
            if self.could_enter(bound) {
                self.add_lifespan(SoupAge { rounds: lifespan(bound.soup)?, ..bound });
            }
        }
        Ok(())
    }

    fn could_enter(&self, bound: SoupAge) -> bool {
        self.records.get(KEPT - 1).is_none_or(|last| bound.rounds >= last.rounds)
    }
}
