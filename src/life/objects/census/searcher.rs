//! One thread's share of a census.

use std::collections::HashMap;

use anyhow::Result;

use super::longest::{Longest, SoupAge};
use super::soup_player::{INTERVAL, SoupPlayer};
use super::{Category, Sightings, Survey};
use crate::life::game::simulation::Simulation;
use crate::life::objects::Ash;
use crate::life::objects::identify::{Leaps, Limits, PlaneFate, follow};
use crate::support::error::error;

/// A soup that grows past this many creatures is given up.
const MOST_CREATURES: u32 = 20_000;
/// Most soups are proved to be ash within so many rounds of settling.
const USUAL_DELAY: u64 = 16 * INTERVAL;

pub(super) struct Searcher<'a> {
    survey: &'a Survey,
    player: SoupPlayer,
    sightings: HashMap<Category, Sightings>,
    longest: Longest,
}

impl Searcher<'_> {
    pub(super) fn new(survey: &Survey) -> Result<Searcher<'_>> {
        let player = SoupPlayer::new(survey.rule, survey.tuning)?;
        Ok(Searcher { survey, player, sightings: HashMap::new(), longest: Longest::default() })
    }

    /// Soups come in rising order.
    pub(super) fn search(&mut self, soup: u64) -> Result<()> {
        match self.player.settle(self.survey.soup(soup), self.survey.rounds)? {
            Some(ash) => {
                self.note_ash(&ash, soup);
                self.longest.add_bound(SoupAge { rounds: ash.round, soup });
            }
            None => self.search_on_the_plane(soup)?,
        }
        if self.longest.is_full() { self.resolve_longest() } else { Ok(()) }
    }

    pub(super) fn finish(mut self) -> Result<(HashMap<Category, Sightings>, Longest)> {
        self.resolve_longest()?;
        Ok((self.sightings, self.longest))
    }

    /// This is the slow way, for the few soups that the dish cannot decide.
    fn search_on_the_plane(&mut self, soup: u64) -> Result<()> {
        let Survey { rule, rounds, tuning, .. } = *self.survey;
        let mut run = Simulation::new(self.survey.soup(soup).world(rule)?, tuning)?;
        run.expect_counting(true);
        let limits = Limits { rounds, population: MOST_CREATURES };
        match follow(&mut run, limits, Leaps::AfterALaw, &mut self.player.catalogue, &mut |_| {
            Ok(())
        })? {
            PlaneFate::Settles { ash, lifespan, .. } => {
                self.note_ash(&ash, soup);
                self.longest.add_lifespan(SoupAge { rounds: lifespan, soup });
            }
            PlaneFate::Grows(_) => self.note(Category::Growth, soup),
            PlaneFate::Unknown(_) => self.note(Category::Unknown, soup),
        }
        Ok(())
    }

    fn note_ash(&mut self, ash: &Ash, soup: u64) {
        ash.objects().for_each(|object| self.note(Category::Object(object.clone()), soup));
    }

    fn note(&mut self, category: Category, soup: u64) {
        self.sightings.entry(category).or_insert(Sightings { count: 0, first_soup: soup }).count +=
            1;
    }

    fn resolve_longest(&mut self) -> Result<()> {
        self.longest.resolve(|soup| lifespan(self.survey, &mut self.player, soup))
    }
}

/// Replays only the last rounds before a soup was proved to be ash.
/// If it had settled before those, twice as many are tried.
fn lifespan(survey: &Survey, player: &mut SoupPlayer, soup: u64) -> Result<u64> {
    let soup = survey.soup(soup);
    let ash = player
        .settle(soup, survey.rounds)?
        .ok_or_else(|| error!(Other, "a soup settled once, but not again"))?;
    let mut delay = USUAL_DELAY;
    loop {
        let first = ash.round.saturating_sub(delay);
        player.settle(soup, first)?;
        let mut run = player.creatures().simulation(survey.rule, survey.tuning)?;
        let mut populations = vec![run.population()? as u32];
        while first + run.round() < ash.round {
            let tallies = run.count(ash.round - first - run.round())?;
            populations.extend(tallies.iter().map(|tally| tally.population as u32));
        }
        run.reset();
        let lifespan = ash.first_round(&mut run, first, &populations)?;
        if lifespan > first || first == 0 {
            return Ok(lifespan);
        }
        delay *= 2;
    }
}
