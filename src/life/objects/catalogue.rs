//! Remembers the clusters that have been looked into, since the same few come up again and again.

use std::sync::Arc;

use anyhow::Result;

use super::piece::{CatalogueEntry, Orbit, Piece, Trajectory};
use super::separate::separate;
use super::{LifeObject, Shape, apgcode};
use crate::life::engine::Tuning;
use crate::life::rules::geometry::Symmetry;
use crate::life::rules::{Neighbours, Rule};
use crate::support::error::error;
use crate::support::hash::IntMap;

/// Past this many creatures, over all phases of all entries, the catalogue starts afresh.
const MOST_REMEMBERED: u64 = 1 << 18;

pub(crate) struct Catalogue {
    pub(crate) rule: Rule,
    pub(crate) neighbours: Neighbours,
    /// Two objects are the same if one of these turns one into the other.
    pub(crate) symmetries: Vec<Symmetry>,
    pub(crate) tuning: Tuning,
    /// The key is the first phase, with the corner of its box at the origin.
    entries: IntMap<Shape, Arc<CatalogueEntry>>,
    /// The creatures in all phases of all entries.
    remembered: u64,
}

impl Catalogue {
    pub(crate) fn new(rule: Rule, tuning: Tuning) -> Catalogue {
        Catalogue {
            rule,
            neighbours: rule.neighbours(),
            symmetries: rule.symmetries(),
            tuning,
            entries: IntMap::default(),
            remembered: 0,
        }
    }

    /// A cluster of some round as a piece, if it repeats alone within `longest` rounds.
    pub(crate) fn piece(
        &mut self,
        cluster: Shape,
        round: u64,
        longest: u64,
    ) -> Result<Option<Piece>> {
        let corner = cluster.bounding_box().corner();
        let shape = cluster.shifted(corner.negated());
        let entry = match self.entries.get(&shape) {
            Some(entry) => Some(entry.clone()).filter(|entry| entry.orbit.cycle.period <= longest),
            None => self.look_into(shape, longest)?,
        };
        Ok(entry.map(|entry| Piece::new(entry, corner, round)))
    }

    fn look_into(&mut self, shape: Shape, longest: u64) -> Result<Option<Arc<CatalogueEntry>>> {
        let Some(orbit) = Orbit::of(&shape, self.rule, self.tuning, longest)? else {
            return Ok(None);
        };
        let parts = separate(&orbit, &self.rule, self.neighbours);
        let mut objects = Vec::new();
        if parts.len() == 1 {
            let phases = orbit.phases.iter().cloned();
            objects
                .push(LifeObject(apgcode::of(phases, orbit.is_moving(), &self.symmetries).into()));
        } else {
            for part in parts {
                let piece = self.piece(part, 0, orbit.cycle.period)?;
                let piece =
                    piece.ok_or_else(|| error!(Other, "a separated object does not repeat"))?;
                objects.extend_from_slice(&piece.entry.objects);
            }
        }
        if self.remembered > MOST_REMEMBERED {
            self.entries = IntMap::default();
            self.remembered = 0;
        }
        self.remembered += orbit.phases.iter().map(Shape::population).sum::<u64>();
        let entry = Arc::new(CatalogueEntry { trajectory: Trajectory::of(&orbit), orbit, objects });
        self.entries.insert(shape, entry.clone());
        Ok(Some(entry))
    }
}
