//! Plays one soup after another in a dish, until each is ash.
//!
//! A spaceship with nothing near it is lifted out of the dish, so that the dish can fall asleep.
//! It is put back if anything comes near, so the result is exact.

use anyhow::Result;

use super::Soup;
use super::ships::{Ship, Spotter};
use crate::life::engine::{Dish, Tuning};
use crate::life::geometry::Cell;
use crate::life::objects::{Ash, Catalogue, Shape, clusters};
use crate::life::rule::Rule;

/// The rounds between two looks at the dish.
pub(super) const INTERVAL: u64 = 16;
/// A multiple of the common periods. If the same slots are awake at two multiples of it, the soup
/// may be ash.
const COMMON_PERIOD: u64 = 240;
/// A soup with more slots awake is exploding.
const MOST_AWAKE: u32 = 2000;

pub(super) struct Incubator {
    dish: Dish,
    pub(super) catalogue: Catalogue,
    spotter: Spotter,
    round: u64,
    /// The ships that are not in the dish. They will never meet each other.
    lifted: Vec<Ship>,
    /// Kept only to save allocations.
    loners: Vec<Cell>,
}

impl Incubator {
    pub(super) fn new(rule: Rule, tuning: Tuning) -> Result<Incubator> {
        let (dish, mut catalogue) = (Dish::new(rule, tuning.simd)?, Catalogue::new(rule, tuning));
        let spotter = Spotter::new(&mut catalogue, INTERVAL)?;
        Ok(Incubator { dish, catalogue, spotter, round: 0, lifted: Vec::new(), loners: Vec::new() })
    }

    /// `None` if the soup outgrows the dish, or is not proved to be ash within `most` rounds.
    pub(super) fn settle(&mut self, soup: Soup, most: u64) -> Result<Option<Ash>> {
        self.dish.clear();
        self.dish.flip(soup.cells(), Soup::bounds());
        self.lifted.clear();
        self.round = 0;
        let (mut next_proof, mut activities) = (0, Vec::new());
        while self.round + INTERVAL <= most {
            self.dish.play(INTERVAL);
            self.round += INTERVAL;
            if self.dish.is_near_rim() {
                return self.prove();
            }
            if self.round.is_multiple_of(4 * INTERVAL) {
                self.lift_ships();
            }
            self.put_back_ships();
            let mut is_hopeful = self.dish.is_asleep();
            if self.round.is_multiple_of(COMMON_PERIOD) {
                let (awake, activity) = self.dish.activity();
                if awake > MOST_AWAKE {
                    break;
                }
                is_hopeful |= activities.contains(&activity);
                activities.push(activity);
            }
            if is_hopeful && self.round >= next_proof {
                if let Some(ash) = self.prove()? {
                    return Ok(Some(ash));
                }
                next_proof = self.round + self.round / 8;
            }
        }
        Ok(None)
    }

    /// The creatures of the round that the last soup was left in.
    pub(super) fn creatures(&self) -> Shape {
        let mut cells = self.dish.creatures();
        cells.extend(self.lifted.iter().flat_map(|ship| ship.piece.cells_in(self.round)));
        Shape::new(cells)
    }

    /// A ship may hide another in the same slots, so the search goes on until it finds none.
    fn lift_ships(&mut self) {
        let (round, mut is_searching) = (self.round, true);
        while is_searching {
            is_searching = false;
            self.dish.find_loners(&mut self.loners);
            for &first in &self.loners {
                if let Some(ship) = self.spotter.spot(&self.dish, first, round)
                    && !self.lifted.iter().any(|other| other.piece.may_meet(&ship.piece, round))
                {
                    self.dish.flip(ship.piece.cells_in(round), ship.bounds_in(round));
                    self.lifted.push(ship);
                    is_searching = true;
                }
            }
        }
    }

    /// A ship that is put back may be near another, so all are looked at again.
    fn put_back_ships(&mut self) {
        let round = self.round;
        while let Some(index) =
            self.lifted.iter().position(|ship| !self.dish.is_clear(ship.airspace_in(round)))
        {
            let ship = self.lifted.swap_remove(index);
            self.dish.flip(ship.piece.cells_in(round), ship.bounds_in(round));
        }
    }

    fn prove(&mut self) -> Result<Option<Ash>> {
        if self.dish.is_asleep() {
            // All of the dish repeats in two rounds. So a cluster that does the same alone evolves
            // as it does in company, and there is no need to watch it.
            let creatures = Shape::new(self.dish.creatures());
            let pieces = clusters(&creatures, &creatures)
                .into_iter()
                .map(|cluster| self.catalogue.piece(cluster, self.round, 2));
            if let Some(mut pieces) = pieces.collect::<Result<Option<Vec<_>>>>()? {
                pieces.extend(self.lifted.iter().map(|ship| ship.piece.clone()));
                return Ok(Ash::of_pieces(pieces, self.round));
            }
        }
        Ash::prove(&self.creatures(), self.round, (self.round / 32).max(32), &mut self.catalogue)
    }
}
