//! Still lifes, oscillators and spaceships: finding them, telling them apart and naming them.
//!
//! A `shape` is split into each `cluster` that is too far from the others to affect them. A cluster
//! that repeats is a `piece`, which the `catalogue` remembers, and `separate` finds the objects in
//! it. Pieces that will never meet are `ash`. An object has an `apgcode`, may be among the `names`,
//! and is counted in an `inventory`. `identify` and `census` are the two commands built on these.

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
pub(super) use cluster::{Envelope, REACH, clusters, envelope};
pub(super) use inventory::{Inventory, LifeObject};
pub(super) use piece::{
    CatalogueEntry, MOST_CELL_ROUNDS, Piece, greatest_common_divisor, least_common_multiple,
};
pub(super) use shape::Shape;
