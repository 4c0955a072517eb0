//! Gives several players the same whole games: each alone, and each against each.

mod standings;

use std::num::NonZeroU64;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
pub use standings::Standings;
pub(crate) use standings::{Duel, Scoreboard, Solo};

use crate::spider::SIDES;
use crate::spider::play::event::{Event, Sink};
use crate::spider::play::field::Field;
use crate::spider::play::person::{Command, Person};
use crate::spider::play::player::Player;
use crate::spider::play::setup::Setup;
use crate::spider::rules::Rules;
use crate::spider::rules::ant::Speed;
use crate::spider::search::Search;
use crate::spider::study::hindsight;
use crate::support::error::{bail, ensure};
use crate::support::pool;
use crate::support::seed::Seed;
use crate::support::size::Size;

/// Each thread may hold a search or a hindsight optimum, so their number bounds the memory.
const MOST_THREADS: usize = 8;

/// What to play. The default is the benchmark of the hunter.
#[derive(Clone, Debug)]
pub struct Tournament {
    /// The boards.
    pub sizes: Vec<Size>,
    /// The speeds of the ants.
    pub speeds: Vec<Speed>,
    /// How often an ant appears. `None` is whenever the board has none.
    pub spawn_every: Vec<Option<NonZeroU64>>,
    /// Who plays.
    pub players: Vec<Player>,
    /// The moves, and who goes first.
    pub rules: Rules,
    /// Games for each size, speed and rate.
    pub games: u64,
    /// Ants in each game.
    pub ants: u64,
    /// The seed of the first game. The others have the next seeds.
    pub seed: Seed,
    /// A search that reaches more states fails the tournament.
    pub max_states: u64,
}

impl Default for Tournament {
    fn default() -> Tournament {
        Tournament {
            sizes: [16, 30].map(Size::square).into(),
            speeds: (1..=2).flat_map(Speed::new).collect(),
            spawn_every: [1, 2, 3, 5].map(NonZeroU64::new).into(),
            players: vec![Player::default(), Player::Hunter],
            rules: Rules::default(),
            games: 10,
            ants: 200,
            seed: Seed(0),
            max_states: Search::DEFAULT_MAX_STATES,
        }
    }
}

/// One size, speed and rate of ants.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Conditions {
    pub(crate) size: Size,
    pub(crate) speed: Speed,
    pub(crate) spawn_every: Option<NonZeroU64>,
}

/// All that is played under some conditions with one seed.
struct Fixture {
    /// One for each player.
    solos: Vec<PlayedGame>,
    /// One for each pair, with the scores in the order of the pair.
    duels: Vec<PlayedGame>,
    hindsight: Option<u64>,
}

impl Tournament {
    /// The most games for each size, speed and rate.
    pub const MOST_GAMES: u64 = 100_000;

    /// Plays every game. `progress` is told the share that is done.
    pub fn run(&self, progress: &mut (dyn FnMut(f64) + Send)) -> Result<Standings> {
        ensure!(
            (1..=Tournament::MOST_GAMES).contains(&self.games),
            Invalid,
            "a comparison has 1 to {} games, not {}",
            Tournament::MOST_GAMES,
            self.games
        );
        ensure!(self.ants > 0, Invalid, "a game needs at least 1 ant");
        ensure!(
            !self.players.contains(&Player::Human),
            Unsupported,
            "human cannot be compared; use bfs, dfs, ids, astar, greedy or hunter"
        );
        for size in &self.sizes {
            size.check(SIDES)?;
        }
        let all_conditions = self.all_conditions();
        let games = all_conditions
            .iter()
            .flat_map(|&conditions| (0..self.games).map(move |game| (conditions, game)));
        let count = all_conditions.len() as f64 * self.games as f64;
        let mut fixtures = Vec::new();
        pool::run(
            games,
            &mut vec![(); pool::cores().min(MOST_THREADS)],
            |_, (conditions, game)| self.fixture(conditions, game),
            |fixture| {
                fixtures.push(fixture);
                progress(fixtures.len() as f64 / count);
                Ok(())
            },
        )?;
        Ok(Standings::new(self, &all_conditions, &fixtures))
    }

    fn all_conditions(&self) -> Vec<Conditions> {
        let mut all_conditions = Vec::new();
        for &size in &self.sizes {
            for &speed in &self.speeds {
                for &spawn_every in &self.spawn_every {
                    all_conditions.push(Conditions { size, speed, spawn_every });
                }
            }
        }
        all_conditions
    }

    /// Each player with each earlier one. The table for people shows a pair as its first sees it.
    fn pairs(&self) -> Vec<[&Player; 2]> {
        let mut pairs = Vec::new();
        for (index, player) in self.players.iter().enumerate() {
            for rival in &self.players[..index] {
                pairs.push([player, rival]);
            }
        }
        pairs
    }

    fn fixture(&self, conditions: Conditions, game: u64) -> Result<Fixture> {
        let seed = Seed(self.seed.0.wrapping_add(game));
        let play = |players: &[&Player]| {
            let setup = self.setup(conditions, seed, players);
            PlayedGame::play(&setup).with_context(|| format!("the game {}", flags(&setup)))
        };
        // The seats differ in their starting squares, so they are swapped in every other game.
        let duel = |[player, rival]: [&Player; 2]| {
            if game.is_multiple_of(2) {
                return play(&[player, rival]);
            }
            let mut swapped = play(&[rival, player])?;
            swapped.scores.reverse();
            Ok(swapped)
        };
        let alone = self.setup(conditions, seed, &[&Player::default()]);
        Ok(Fixture {
            solos: self.players.iter().map(|player| play(&[player])).collect::<Result<_>>()?,
            duels: self.pairs().into_iter().map(duel).collect::<Result<_>>()?,
            hindsight: hindsight::most_eaten(&alone, alone.field()?.spiders[0].square),
        })
    }

    fn setup(&self, conditions: Conditions, seed: Seed, players: &[&Player]) -> Setup {
        Setup {
            size: conditions.size,
            starts: Vec::new(),
            listed: Vec::new(),
            players: players.iter().copied().cloned().collect(),
            speed: conditions.speed,
            rules: self.rules.clone(),
            seed,
            ants: Some(self.ants),
            turns: None,
            spawn_every: conditions.spawn_every,
            max_states: self.max_states,
        }
    }
}

/// The flags that play a game of a tournament again.
fn flags(setup: &Setup) -> String {
    let Setup { size, speed, seed, rules, max_states, .. } = setup;
    let mut flags = vec![format!("--size {size} --ant-speed {speed} --seed {seed}")];
    flags.extend(setup.ants.map(|ants| format!("--ants {ants}")));
    flags.extend(setup.spawn_every.map(|every| format!("--spawn-every {every}")));
    flags.extend(setup.players.iter().map(|player| format!("--search '{player}'")));
    if *rules != Rules::default() {
        flags.push(format!("--moves '{}' --order {}", rules.moves, rules.order));
    }
    flags.push(format!("--max-states {max_states}"));
    flags.join(" ")
}

/// What a tournament keeps of a game.
struct PlayedGame {
    /// The ants eaten by each spider.
    scores: Vec<u64>,
    /// The catches that a lot decided.
    lots: u64,
    turns: u64,
    time: Duration,
}

impl PlayedGame {
    fn play(setup: &Setup) -> Result<PlayedGame> {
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
    fn command(&mut self, _: usize, _: &Field) -> Result<Command> {
        bail!(Other, "no person takes part in a tournament")
    }
}
