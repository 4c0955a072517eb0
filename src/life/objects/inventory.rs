//! Objects, how many there are of each, and how they are listed.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::Write;
use std::sync::Arc;

use anyhow::Result;
use serde::{Serialize, Serializer};

use super::names;
use crate::support::table::{Table, Value};
use crate::support::text::{counted, grouped, listed};

/// The kinds of object that a sentence names.
const MOST_LISTED: usize = 3;

/// A still life, an oscillator or a spaceship, known by its apgcode.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct LifeObject(pub(super) Arc<str>);

impl LifeObject {
    pub(crate) fn apgcode(&self) -> &str {
        &self.0
    }

    pub(crate) fn name(&self) -> Option<&'static str> {
        names::of_object(&self.0)
    }

    fn is_spaceship(&self) -> bool {
        self.0.starts_with("xq") || self.0.starts_with("ov_q")
    }

    /// The name as a table shows it.
    pub(super) fn name_value(&self) -> Value {
        self.name().map_or(Value::Missing, Value::text)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Inventory(BTreeMap<LifeObject, u64>);

impl Inventory {
    pub(crate) fn add(&mut self, object: &LifeObject, count: u64) {
        *self.0.entry(object.clone()).or_default() += count;
    }

    pub(crate) fn total(&self) -> u64 {
        self.0.values().sum()
    }

    pub(crate) fn spaceships_and_others(&self) -> (Inventory, Inventory) {
        let (ships, others) =
            self.0.clone().into_iter().partition(|(object, _)| object.is_spaceship());
        (Inventory(ships), Inventory(others))
    }

    /// The commonest first. Equally common ones go by name, and then by apgcode.
    pub(crate) fn ranked(&self) -> Vec<(&LifeObject, u64)> {
        let mut ranked: Vec<(&LifeObject, u64)> =
            self.0.iter().map(|(object, &count)| (object, count)).collect();
        ranked.sort_by_cached_key(|&(object, count)| {
            (Reverse(count), object.name().is_none(), object.name())
        });
        ranked
    }

    /// "8 blocks, 6 gliders, 4 beehives, and so on".
    pub(super) fn phrase(&self) -> String {
        let mut kinds = Vec::new();
        let mut unnamed = 0;
        for (object, count) in self.ranked() {
            match object.name() {
                Some(name) if count == 1 => kinds.push(format!("1 {name}")),
                Some(name) => kinds.push(format!("{} {}", grouped(count), names::plural(name))),
                None => unnamed += count,
            }
        }
        if unnamed > 0 {
            kinds.push(counted(grouped(unnamed), "unnamed object"));
        }
        if kinds.len() > MOST_LISTED {
            kinds[..MOST_LISTED].join(", ") + ", and so on"
        } else {
            listed(kinds, "and")
        }
    }
}

/// An object from apgcode to count, the commonest first.
impl Serialize for Inventory {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let counts = self.ranked().into_iter().map(|(object, count)| (object.apgcode(), count));
        serializer.collect_map(counts)
    }
}

/// Writes a table as it stands below a sentence. An apgcode may be of any length, so it belongs in
/// the last column.
pub(super) fn write_indented(table: &Table, out: &mut dyn Write) -> Result<()> {
    Ok(table.aligned("  ").iter().try_for_each(|line| writeln!(out, "  {line}"))?)
}
