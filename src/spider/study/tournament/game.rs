//! One game of a tournament, which no one watches.

use std::time::{Duration, Instant};

use anyhow::Result;

use crate::spider::{Event, Field, Order, Person, Setup, Sink};
use crate::support::error::bail;

/// What a tournament keeps of a game.
pub(super) struct PlayedGame {
    /// The ants eaten by each spider.
    pub(super) scores: Vec<u64>,
    /// The catches that a lot decided.
    pub(super) lots: u64,
    pub(super) turns: u64,
    pub(super) time: Duration,
}

impl PlayedGame {
    pub(super) fn play(setup: &Setup) -> Result<PlayedGame> {
        let mut lots = LotCounter(0);
        let start = Instant::now();
        let summary = setup.play(&mut Nobody, &mut lots)?;
        Ok(PlayedGame {
            scores: summary.scores,
            lots: lots.0,
            turns: summary.turns,
            time: start.elapsed(),
        })
    }
}

/// Counts the catches that a lot decides.
struct LotCounter(u64);

impl Sink for LotCounter {
    fn event(&mut self, event: Event<'_>, field: &Field) -> Result<()> {
        if let Event::Eat { square, .. } = event {
            let spiders = field.standing().filter(|spider| spider.square == square).count();
            self.0 += u64::from(spiders > 1);
        }
        Ok(())
    }
}

/// Stands in for the person that every game must be given.
struct Nobody;

impl Person for Nobody {
    fn order(&mut self, _: usize, _: &Field) -> Result<Order> {
        bail!(Other, "no person takes part in a tournament")
    }
}
