//! Plays one soup after another in a dish, until each is ash.
//!
//! A spaceship with nothing near it is lifted out of the dish, so that the dish can fall asleep.
//! It is put back if anything comes near, so the result is exact.

use anyhow::Result;

use super::Soup;
use super::ships::{Ship, ShipFinder};
use crate::life::engine::{Dish, Tuning};
use crate::life::objects::{Ash, Catalogue, Shape, clusters};
use crate::life::rules::Rule;
use crate::life::rules::geometry::Cell;

/// The rounds between two looks at the dish.
pub(super) const INTERVAL: u64 = 16;
/// A multiple of the common periods. If the same slots are awake at two multiples of it, the soup
/// may be ash.
const COMMON_PERIOD: u64 = 240;
/// A soup with more slots awake is exploding.
const MOST_AWAKE: u32 = 2000;
/// A soup that has sent out more ships has a gun. Keeping track of them all would take ever longer.
const MOST_LIFTED: usize = 200;
/// A rule's ships are learnt from this many soups, after this many rounds.
/// Nothing can reach the rim by then.
const SAMPLE_SOUPS: u32 = 200;
const SAMPLE_ROUNDS: u64 = 128;
/// A sample with more slots awake has too many clusters to try.
const MOST_AWAKE_IN_SAMPLE: u32 = 100;

pub(super) struct SoupPlayer {
    dish: Dish,
    pub(super) catalogue: Catalogue,
    finder: ShipFinder,
    round: u64,
    /// The ships that are not in the dish. They will never meet each other.
    lifted: Vec<Ship>,
    /// A buffer for the places where a lone ship may be. It is kept only to save allocations.
    loners: Vec<Cell>,
}

impl SoupPlayer {
    pub(super) fn new(rule: Rule, tuning: Tuning) -> Result<SoupPlayer> {
        let dish = Dish::new(rule, tuning.simd)?;
        let mut catalogue = Catalogue::new(rule, tuning);
        let finder = ShipFinder::new(&mut catalogue, INTERVAL)?;
        let mut player = SoupPlayer {
            dish,
            catalogue,
            finder,
            round: 0,
            lifted: Vec::new(),
            loners: Vec::new(),
        };
        if rule.totalistic().is_none() {
            player.learn_ships()?;
        }
        Ok(player)
    }

    /// Most tables have ships of their own, so those that a few soups send out are learnt.
    /// Every thread takes the same soups, and so the census does not depend on who plays what.
    fn learn_ships(&mut self) -> Result<()> {
        for number in 0..SAMPLE_SOUPS {
            self.dish.clear();
            self.dish.flip(Soup::of(&format!("trial{number}")).cells(), Soup::bounds());
            self.dish.play(SAMPLE_ROUNDS);
            if self.dish.activity().awake > MOST_AWAKE_IN_SAMPLE {
                continue;
            }
            let creatures = Shape::new(self.dish.creatures());
            for cluster in clusters(&creatures, &creatures) {
                if self.finder.learn(cluster.clone(), INTERVAL, &mut self.catalogue)? {
                    for turn in self.catalogue.symmetries.clone() {
                        self.finder.learn(cluster.turned(turn), INTERVAL, &mut self.catalogue)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// `None` if the soup outgrows the dish, or is not proved to be ash within `most` rounds.
    pub(super) fn settle(&mut self, soup: Soup, most: u64) -> Result<Option<Ash>> {
        self.dish.clear();
        self.dish.flip(soup.cells(), Soup::bounds());
        self.lifted.clear();
        self.round = 0;
        let mut next_proof = 0;
        let mut activities = Vec::new();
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
            let mut may_be_ash = self.dish.is_asleep();
            if self.round.is_multiple_of(COMMON_PERIOD) {
                let activity = self.dish.activity();
                if activity.awake > MOST_AWAKE || self.lifted.len() > MOST_LIFTED {
                    break;
                }
                may_be_ash |= activities.contains(&activity.hash);
                activities.push(activity.hash);
            }
            if may_be_ash && self.round >= next_proof {
                if let Some(ash) = self.prove()? {
                    return Ok(Some(ash));
                }
                // A proof is costly, so the next waits until the soup is an eighth older.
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
        let round = self.round;
        let mut is_searching = true;
        while is_searching {
            is_searching = false;
            self.dish.find_loners(&mut self.loners);
            for &first in &self.loners {
                if let Some(ship) = self.finder.find(&self.dish, first, round)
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
            self.lifted.iter().position(|ship| !self.dish.is_clear(ship.clearance_in(round)))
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
        // An older soup is watched for longer, so that a long period is found in the end.
        let watch = (self.round / 32).max(32);
        Ash::prove(&self.creatures(), self.round, watch, &mut self.catalogue)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rules_own_ships_are_lifted_but_not_all_that_a_gun_fires() -> Result<()> {
        let mut player = SoupPlayer::new("B2-ac3ai/S1c2-n3-aky4a".parse()?, Tuning::default())?;
        assert!(player.settle(Soup::of("soup62"), 100_000)?.is_none());
        assert!(
            (MOST_LIFTED..2 * MOST_LIFTED).contains(&player.lifted.len()),
            "{}",
            player.lifted.len()
        );
        Ok(())
    }
}
