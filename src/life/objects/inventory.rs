//! Objects, and how many there are of each.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

/// A still life, an oscillator or a spaceship, known by its apgcode.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Object(pub(super) Arc<str>);

impl Object {
    pub(crate) fn apgcode(&self) -> &str {
        &self.0
    }

    pub(crate) fn name(&self) -> Option<&'static str> {
        super::names::of_object(&self.0)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Inventory(BTreeMap<Object, u64>);

impl Inventory {
    pub(crate) fn add(&mut self, object: &Object, count: u64) {
        *self.0.entry(object.clone()).or_default() += count;
    }

    pub(crate) fn total(&self) -> u64 {
        self.0.values().sum()
    }

    /// The commonest first. Equally common ones go by name, and then by apgcode.
    pub(crate) fn ranked(&self) -> Vec<(&Object, u64)> {
        let mut ranked: Vec<(&Object, u64)> =
            self.0.iter().map(|(object, &count)| (object, count)).collect();
        ranked.sort_by_cached_key(|&(object, count)| {
            (Reverse(count), object.name().is_none(), object.name())
        });
        ranked
    }
}
