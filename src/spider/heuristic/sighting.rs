//! What a built-in heuristic sees, and what it can work out from that.
//!
//! For speed, several squares of the spider are estimated at once. Each has one *lane*, which is
//! its index in every array here.

use std::array::from_fn;

use super::range::{DIAGONAL, NEVER, Pursuit, STRAIGHT};
use crate::spider::rules::shapes::{Outline, Shapes};
use crate::spider::rules::square::Offset;

/// All that a heuristic knows of one ant in one turn, as seen from each of the spider's squares.
pub(super) struct Sighting<'a, const LANES: usize> {
    /// The shapes around the moves, or `None` for the spider's own nine, whose shapes are built in.
    pub(super) shapes: Option<&'a Shapes>,
    /// The offset from each square to the one on which the ant could be eaten in this turn.
    pub(super) gaps: [Offset; LANES],
    /// How far the ant goes in one turn.
    pub(super) velocity: Offset,
    /// How far the ant has walked since the spider landed. It is zero if the ant goes first.
    pub(super) walked: Offset,
    /// In how many more turns the ant can be eaten.
    pub(super) turns_left: u32,
}

impl<const LANES: usize> Sighting<'_, LANES> {
    /// For each square, the `distance` of its offset to where the ant stands at the end of this
    /// turn.
    #[inline(always)]
    pub(super) fn by_offset(&self, distance: impl Fn(Offset) -> f64) -> [f64; LANES] {
        from_fn(|lane| distance(self.gaps[lane] + self.walked))
    }

    /// [`Sighting::earliest`] as an estimate.
    #[inline(always)]
    pub(super) fn by_shape(&self, shape: Outline) -> [f64; LANES] {
        let turns = self.earliest(shape);
        from_fn(|lane| f64::from(turns[lane]))
    }

    /// For each square, what `combine` makes of the earliest turns within two shapes.
    #[inline(always)]
    pub(super) fn by_shapes(
        &self,
        shapes: [Outline; 2],
        combine: impl Fn(f32, f32) -> f32,
    ) -> [f64; LANES] {
        let first = self.earliest(shapes[0]);
        let second = self.earliest(shapes[1]);
        from_fn(|lane| f64::from(combine(first[lane], second[lane])))
    }

    /// For each square, after how many more turns the ant is first within the shape. That is at
    /// least 1, and is [`NEVER`] if the ant leaves the board before.
    #[inline(always)]
    pub(super) fn earliest(&self, shape: Outline) -> [f32; LANES] {
        if let Some(shapes) = self.shapes {
            return self.gaps.map(|gap| {
                match shapes.earliest(shape, gap, self.velocity, self.turns_left) {
                    Some(turn) => turn as f32,
                    None => NEVER,
                }
            });
        }
        let pursuit = Pursuit::new(self.gaps, self.velocity, self.turns_left);
        match shape {
            Outline::Rectangle => pursuit.within(STRAIGHT),
            Outline::Diamond => pursuit.within(DIAGONAL),
            Outline::Landings => pursuit.reached(),
        }
    }
}
