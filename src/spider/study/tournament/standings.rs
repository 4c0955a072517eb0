//! The games of a tournament, added up.

use std::cmp::Ordering;
use std::time::Duration;

use super::{Conditions, Fixture, PlayedGame, Tournament};
use crate::spider::play::player::Player;
use crate::spider::study::sample::Sample;

/// How the players of a tournament did.
pub struct Standings {
    pub(crate) games: u64,
    pub(crate) ants: u64,
    pub(crate) scoreboards: Vec<(Conditions, Scoreboard)>,
    /// All the conditions together.
    pub(crate) overall: Scoreboard,
}

/// The results under some conditions, or under all.
pub(crate) struct Scoreboard {
    pub(crate) solos: Vec<Solo>,
    pub(crate) duels: Vec<Duel>,
    /// The percentage that could be eaten, unless a game was too large to tell.
    pub(crate) hindsight: Option<f64>,
}

/// How a player did alone.
pub(crate) struct Solo {
    pub(crate) player: Player,
    /// The percentage of the ants that it ate.
    pub(crate) eaten: Sample,
    pub(crate) time_a_move: Duration,
}

/// How a player did against a rival.
pub(crate) struct Duel {
    pub(crate) player: Player,
    pub(crate) rival: Player,
    /// The percentages that the player and the rival ate, in that order.
    pub(crate) eaten: [Sample; 2],
    pub(crate) won: usize,
    pub(crate) drawn: usize,
    pub(crate) lost: usize,
    /// The percentage of the catches that a lot decided, if there were any catches.
    pub(crate) by_lot: Option<f64>,
}

impl Standings {
    /// The fixtures are in the order of their conditions, and then of their seeds.
    pub(super) fn new(
        tournament: &Tournament,
        all_conditions: &[Conditions],
        fixtures: &[Fixture],
    ) -> Standings {
        let scoreboards = fixtures
            .chunks(tournament.games as usize)
            .map(|fixtures| tournament.scoreboard(fixtures));
        Standings {
            games: tournament.games,
            ants: tournament.ants,
            scoreboards: all_conditions.iter().copied().zip(scoreboards).collect(),
            overall: tournament.scoreboard(fixtures),
        }
    }

    /// The percentage of the ants that a spider could eat if it knew every ant to come, unless some
    /// game was too large to tell.
    pub fn hindsight(&self) -> Option<f64> {
        self.overall.hindsight
    }
}

impl Tournament {
    fn scoreboard(&self, fixtures: &[Fixture]) -> Scoreboard {
        let solos = self.players.iter().enumerate().map(|(index, player)| {
            self.solo(
                player,
                &fixtures.iter().map(|fixture| &fixture.solos[index]).collect::<Vec<_>>(),
            )
        });
        let duels = self.pairs().into_iter().enumerate().map(|(index, pair)| {
            self.duel(
                pair,
                &fixtures.iter().map(|fixture| &fixture.duels[index]).collect::<Vec<_>>(),
            )
        });
        let most: Option<u64> = fixtures.iter().map(|fixture| fixture.hindsight).sum();
        Scoreboard {
            solos: solos.collect(),
            duels: duels.collect(),
            hindsight: most.map(|most| self.percentage(most, fixtures.len())),
        }
    }

    fn solo(&self, player: &Player, games: &[&PlayedGame]) -> Solo {
        let time: Duration = games.iter().map(|game| game.time).sum();
        let moves: u64 = games.iter().map(|game| game.turns).sum();
        let time_a_move = time.div_f64(moves as f64);
        Solo { player: player.clone(), eaten: self.share(games, 0), time_a_move }
    }

    fn duel(&self, [player, rival]: [&Player; 2], games: &[&PlayedGame]) -> Duel {
        let count = |result: Ordering| {
            games.iter().filter(|game| game.scores[0].cmp(&game.scores[1]) == result).count()
        };
        let lots: u64 = games.iter().map(|game| game.lots).sum();
        let catches: u64 = games.iter().flat_map(|game| &game.scores).sum();
        Duel {
            player: player.clone(),
            rival: rival.clone(),
            eaten: [self.share(games, 0), self.share(games, 1)],
            won: count(Ordering::Greater),
            drawn: count(Ordering::Equal),
            lost: count(Ordering::Less),
            by_lot: (catches > 0).then(|| 100.0 * lots as f64 / catches as f64),
        }
    }

    /// The games of one seed share their ants under several conditions, so they count as one.
    fn share(&self, games: &[&PlayedGame], spider: usize) -> Sample {
        let seeds = self.games as usize;
        let percentage = |seed: usize| {
            let scores = games.iter().skip(seed).step_by(seeds).map(|game| game.scores[spider]);
            self.percentage(scores.sum(), games.len() / seeds)
        };
        (0..seeds).map(percentage).collect()
    }

    fn percentage(&self, eaten: u64, games: usize) -> f64 {
        100.0 * eaten as f64 / (games as f64 * self.ants as f64)
    }
}
