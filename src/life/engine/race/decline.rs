//! Notices a soup that is burning down, in which HashLife would find nothing to learn.

use crate::life::engine::cells::Cells;

/// Compares the population each time that the tiles' rounds have doubled.
#[derive(Default)]
pub(super) struct Decline {
    rounds: u64,
    rounds_at_last_look: u64,
    population_at_last_look: u128,
    pub(super) is_steep: bool,
}

impl Decline {
    pub(super) fn note(&mut self, rounds: u64, cells: &dyn Cells) {
        self.rounds = self.rounds.saturating_add(rounds);
        if self.rounds / 2 >= self.rounds_at_last_look {
            let before = self.population_at_last_look;
            let population = cells.population().unwrap_or(before);
            // A soup loses a sixth or so in each doubling, for thousands of rounds.
            // So a loss of more than a sixteenth is taken as the sign of one.
            self.is_steep = population < before - before / 16;
            self.rounds_at_last_look = self.rounds;
            self.population_at_last_look = population;
        }
    }
}
