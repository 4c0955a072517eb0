//! `life`'s own JSON output, of which the last round counts.

use anyhow::Result;

use crate::life::engine::cells::Store;
use crate::life::formats::read::place::Found;
use crate::life::formats::read::source::Source;
use crate::life::formats::transcript::{Fact, NO_FRAME, RecordStream};
use crate::life::rules::Universe;
use crate::life::rules::geometry::Surface;
use crate::support::error::bail;

#[derive(Default)]
struct Game {
    universe: Universe,
    last_round: Option<Store>,
    /// The last round lists all creatures, and no edit has followed it.
    is_whole: bool,
}

pub(in crate::life::formats::read) fn read(source: &mut Source<'_, '_>) -> Result<Found> {
    let mut game = Game::default();
    loop {
        let mut stream = RecordStream::new(source.lines());
        while let Some(fact) = stream.next(game.universe.size())? {
            game.take(fact);
        }
        match source.next()? {
            None => break,
            Some(classified) if classified.is_command() => break source.unread(classified),
            Some(classified) if classified.is_gap() => source.skip(&classified),
            Some(classified) => {
                return Err(
                    classified.error(format!("{} is not a JSON object", classified.quoted()))
                );
            }
        }
    }
    let Some(cells) = game.last_round else {
        bail!(Invalid, "the JSON has no `round` event: {NO_FRAME}")
    };
    if !game.is_whole {
        source.note("the last `round` event was cropped or edited afterward; only the cells that it lists are read");
    }
    let found = match game.universe.size() {
        Some(size) => Found::grid(cells, size),
        None => Found::pattern(cells),
    };
    Ok(Found { universe: Some(game.universe), ..found })
}

impl Game {
    fn take(&mut self, fact: Fact) {
        match fact {
            Fact::Start { surface, rule } => {
                let bounds = Some(surface).filter(|&surface| surface != Surface::Plane);
                *self = Game { universe: Universe { bounds, ..rule.into() }, ..Game::default() };
            }
            Fact::Round { cells, is_whole, .. } => {
                self.last_round = Some(cells);
                self.is_whole = is_whole;
            }
            Fact::Edit { .. } => self.is_whole = false,
            Fact::Wrap { is_on } => {
                let surface = if is_on { Surface::Torus } else { Surface::Board };
                self.universe.bounds = self.universe.size().map(surface);
            }
            Fact::Nothing => {}
        }
    }
}
