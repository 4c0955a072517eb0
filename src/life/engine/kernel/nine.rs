//! The neighbourhoods of a vector of cells, as nine vectors.

use crate::life::engine::vector::{SELECT, Vector};

#[derive(Clone, Copy)]
pub(super) struct Nine<V> {
    pub(super) north_west: V,
    pub(super) north: V,
    pub(super) north_east: V,
    pub(super) west: V,
    pub(super) centre: V,
    pub(super) east: V,
    pub(super) south_west: V,
    pub(super) south: V,
    pub(super) south_east: V,
}

impl<V: Vector> Nine<V> {
    #[inline(always)]
    pub(super) fn new([above, own, below]: [[V; 3]; 3]) -> Nine<V> {
        let [north_west, north, north_east] = above;
        let [west, centre, east] = own;
        let [south_west, south, south_east] = below;
        Nine { north_west, north, north_east, west, centre, east, south_west, south, south_east }
    }

    /// Reflects each cell's neighbourhood up to three times, until its corners are
    /// [sorted](super::wiring::SORTED_CORNERS).
    #[inline(always)]
    pub(super) fn sorted(mut self) -> Nine<V> {
        // A creature that is alone on the diagonal from north-west to south-east goes to its top.
        let is_low = sort(&mut self.north_west, &mut self.south_east);
        swap_where(is_low, &mut self.north, &mut self.east);
        swap_where(is_low, &mut self.west, &mut self.south);
        // The same is done on the other diagonal.
        let is_low = sort(&mut self.north_east, &mut self.south_west);
        swap_where(is_low, &mut self.north, &mut self.west);
        swap_where(is_low, &mut self.east, &mut self.south);
        // The diagonal with more creatures becomes the one that starts in the north-west.
        let top_moves = sort(&mut self.north_west, &mut self.north_east);
        let bottom_moves = sort(&mut self.south_east, &mut self.south_west);
        swap_where(top_moves.or(bottom_moves), &mut self.west, &mut self.east);
        self
    }
}

/// Moves a creature of `second` to `first` wherever that is empty, and tells where it did so.
#[inline(always)]
fn sort<V: Vector>(first: &mut V, second: &mut V) -> V {
    let moves = first.not().and(*second);
    (*first, *second) = (first.or(*second), first.and(*second));
    moves
}

#[inline(always)]
fn swap_where<V: Vector>(chosen: V, a: &mut V, b: &mut V) {
    if V::HAS_TERNARY {
        (*a, *b) = (V::ternary::<SELECT>(chosen, *b, *a), V::ternary::<SELECT>(chosen, *a, *b));
    } else {
        let change = a.xor(*b).and(chosen);
        (*a, *b) = (a.xor(change), b.xor(change));
    }
}
