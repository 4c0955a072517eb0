//! Adds up the memory of processes that have pages in common.
//!
//! Their shares are read one after another, and not in one instant. A share rises when another
//! process ends, and a child that is about to start a command shows all its parent's memory as its
//! own. So one sum may be far too high, and each process counts with the smallest of its last shares.

use std::collections::{HashMap, VecDeque};

/// So many looks in a row must show a share before it counts.
const LOOKS: usize = 5;

/// The bytes of each process, by its id.
pub(super) type Shares = HashMap<i32, u64>;

#[derive(Default)]
pub(super) struct RecentShares {
    looks: VecDeque<Shares>,
}

impl RecentShares {
    /// Takes in a look, and returns the bytes that the processes have held all through the last ones.
    pub(super) fn add(&mut self, shares: Shares) -> u64 {
        self.looks.push_front(shares);
        self.looks.resize_with(LOOKS, Shares::new);
        let least = |id: &i32| self.looks.iter().map(|look| *look.get(id).unwrap_or(&0)).min();
        self.looks[0].keys().filter_map(least).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sums(looks: impl Iterator<Item = Shares>) -> Vec<u64> {
        let mut recent = RecentShares::default();
        looks.map(|shares| recent.add(shares)).collect()
    }

    #[test]
    fn memory_that_stays_is_counted() {
        let growing = (1..=7).map(|look| Shares::from([(1, 10 * look), (2, 100)]));
        assert_eq!(sums(growing), [0, 0, 0, 0, 110, 120, 130]);
    }

    #[test]
    fn shares_that_rise_as_processes_end_are_not() {
        let steady = Shares::from([(1, 20), (2, 20), (3, 20)]);
        let ending = Shares::from([(1, 20), (2, 30), (3, 60)]);
        let looks = std::iter::repeat_n(steady, LOOKS).chain([ending]);
        assert_eq!(sums(looks)[LOOKS], 60);
    }

    #[test]
    fn nor_are_children_that_only_pass() {
        let commands = (2..12).map(|child| Shares::from([(1, 60), (child, 60)]));
        assert_eq!(sums(commands).into_iter().max(), Some(60));
    }
}
