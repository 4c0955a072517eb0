//! All that is decided before a game begins.

use std::num::NonZeroU64;

use anyhow::Result;

use super::arrivals::{Arrivals, Listed};
use super::field::{Field, Spider};
use super::player::Player;
use crate::spider::MOST_SPIDERS;
use crate::spider::rules::Rules;
use crate::spider::rules::ant::Speed;
use crate::spider::rules::chase::Chase;
use crate::spider::rules::square::Square;
use crate::support::error::ensure;
use crate::support::seed::{Seed, Stream};
use crate::support::size::Size;
use crate::support::text::counted;

/// Everything that fixes a game. [`crate::spider::Scenario::setup`] makes one.
#[derive(Clone, Debug)]
pub struct Setup {
    pub(crate) size: Size,
    /// Where the spiders start. If empty, their squares are drawn.
    pub(crate) starts: Vec<Square>,
    pub(crate) listed: Vec<Listed>,
    /// One for each spider.
    pub players: Vec<Player>,
    /// How fast the ants go.
    pub speed: Speed,
    /// The moves, and who goes first.
    pub rules: Rules,
    /// Fixes the drawn ants, the drawn starting squares and the lots.
    pub seed: Seed,
    /// The game ends once this many ants have appeared and are gone.
    pub ants: Option<u64>,
    /// The game ends after this many turns.
    pub turns: Option<u64>,
    /// An ant appears this often, rather than whenever the board has none.
    pub spawn_every: Option<NonZeroU64>,
    /// A search that reaches more states fails.
    pub max_states: u64,
}

impl Setup {
    /// The size of the board.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The first spider's problem in the first turn, and how many ants it has.
    pub fn first_chase(&self) -> Result<(Chase, usize)> {
        let ants = self.arrivals().after(0, true);
        ensure!(
            !ants.is_empty(),
            Invalid,
            "no ant is on the board at turn 0; list one without `at`"
        );
        let spider = self.field()?.spiders[0].square;
        Ok((Chase::unchecked(self.size, spider, &ants, self.speed, &self.rules), ants.len()))
    }

    /// The ants of this game, in the order in which they will appear.
    pub(crate) fn arrivals(&self) -> Arrivals {
        let dice = self.seed.dice(Stream::Ants);
        Arrivals::new(self.size, dice, &self.listed, self.spawn_every, self.ants)
    }

    /// The board before the first turn: the spiders are in place, and no ant has come.
    pub(crate) fn field(&self) -> Result<Field> {
        let count = self.players.len();
        ensure!(
            (1..=MOST_SPIDERS).contains(&count),
            Invalid,
            "a game has 1 to {MOST_SPIDERS} spiders, not {count}"
        );
        ensure!(
            self.starts.is_empty() || self.starts.len() == count,
            Invalid,
            "the scenario places {} but the flags ask for {count}; they must agree",
            counted(self.starts.len(), "spider")
        );
        let mut dice = self.seed.dice(Stream::Spiders);
        let spiders = self.players.iter().enumerate().map(|(index, player)| Spider {
            number: index + 1,
            player: player.clone(),
            square: self
                .starts
                .get(index)
                .copied()
                .unwrap_or_else(|| Square::draw(self.size, &mut dice)),
            has_fallen: false,
            score: 0,
            plan: Vec::new(),
            target: None,
            given_up: Vec::new(),
            last_meal: None,
        });
        Ok(Field {
            size: self.size,
            speed: self.speed,
            rules: self.rules.clone(),
            spawn_every: self.spawn_every,
            turn: 0,
            spiders: spiders.collect(),
            ants: Vec::new(),
        })
    }
}
