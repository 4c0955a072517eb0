//! Still lifes, oscillators and spaceships: finding them, telling them apart and naming them.
//!
//! Creatures are split into clusters that are too far apart to affect each other. A cluster that
//! repeats has an [`Orbit`], and holds one or more [`LifeObject`]s. Clusters that all repeat and will
//! never meet are [`Ash`].

pub(super) mod apgcode;
mod ash;
mod catalogue;
pub(crate) mod census;
mod cluster;
pub(crate) mod identify;
mod inventory;
pub(super) mod names;
mod piece;
mod separate;
mod shape;

pub(super) use ash::Ash;
pub(super) use catalogue::Catalogue;
pub(super) use cluster::{REACH, clusters, envelope};
pub(super) use inventory::{Inventory, LifeObject};
pub(super) use piece::{CatalogueEntry, MOST_CELL_ROUNDS, Piece, greatest_common_divisor};
pub(super) use shape::Shape;
