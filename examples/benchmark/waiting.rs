//! A spider that waits where its chances are best, against one that stays where it stands.

use anyhow::{Context, Result};
use life_and_spider::spider::{
    Command, Event, Field, Move, Person, Player, Scenario, Search, Sink, Speed,
};
use life_and_spider::{Seed, Size};

use crate::table;

const ANTS: u64 = 20_000;

/// Makes every shortest catch, and otherwise steps left and right.
struct Homebody {
    size: Size,
    goes_east: bool,
}

impl Person for Homebody {
    fn command(&mut self, spider: usize, field: &Field) -> Result<Command> {
        let chase = field.chase(spider).context("the spider fell")?;
        if let Some(path) = chase.search(&Search::default(), u64::MAX)?.path {
            return Ok(Command::Move(path[0]));
        }
        self.goes_east = !self.goes_east;
        let steps = if self.goes_east { [Move::E, Move::W] } else { [Move::W, Move::E] };
        let safe = steps.into_iter().find(|step| step.landing(chase.spider()).is_on(self.size));
        Ok(Command::Move(safe.context("no safe step")?))
    }
}

struct Silence;

impl Sink for Silence {
    fn event(&mut self, _: Event<'_>, _: &Field) -> Result<()> {
        Ok(())
    }
}

pub fn run() -> Result<()> {
    let title = format!("Ants eaten, of the same {ANTS}, by where the spider waits");
    table(&title, &["size", "ant speed", "at the best square", "where it stands"]);
    for (side, speed) in
        [16, 50].into_iter().flat_map(|side| (1..=3).map(move |speed| (side, speed)))
    {
        let size = Size::square(side);
        let share = |player: Player| -> Result<f64> {
            let mut setup = Scenario::default().setup(Some(size))?;
            (setup.players, setup.speed) = (vec![player], Speed::new(speed)?);
            (setup.seed, setup.ants) = (Seed(3), Some(ANTS));
            let summary = setup.play(&mut Homebody { size, goes_east: false }, &mut Silence)?;
            Ok(100.0 * summary.eaten as f64 / ANTS as f64)
        };
        println!(
            "| {side} | {speed} | {:.1}% | {:.1}% |",
            share(Player::default())?,
            share(Player::Human)?
        );
    }
    Ok(())
}
