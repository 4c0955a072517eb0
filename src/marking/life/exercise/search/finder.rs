//! Looks for the dialogue in which a program takes its board, or else makes one of its own.

use anyhow::Result;

use super::openings;
use super::prompts::{Prompts, Topic};
use super::trials::{Settled, Trials};
use crate::Size;
use crate::marking::class::exercise::Patience;
use crate::marking::class::marks::Performance;
use crate::marking::life::exercise::Setting;
use crate::marking::life::exercise::case::Start;
use crate::marking::life::exercise::dialogue::Dialogue;
use crate::marking::life::exercise::own::Glimpse;
use crate::marking::life::exercise::sighting::Sighting;
use crate::marking::life::printout::Snapshot;

/// After so many openings that show a board and lead no further, the rest are unlikely to.
const MOST_SETTLED: usize = 6;
/// An own board with fewer creatures is more likely some of the answers, taken for pairs.
const FEWEST_CREATURES: u128 = 5;

pub(super) enum Finding {
    Playing(Settled),
    /// It plays only a board that is the same in every run, and has these marks for that.
    Unvarying(Performance),
    Nothing,
}

pub(super) struct Finder<'t, 'a> {
    trials: &'t mut Trials<'a>,
    best: Option<Settled>,
    settled: usize,
    prompts: Prompts,
    /// That of frames which were not of the size that was given.
    seen_size: Option<Size>,
    /// The own starts that have come again.
    unvarying: Vec<(Snapshot, Performance)>,
}

impl<'t, 'a> Finder<'t, 'a> {
    /// `known` has served for an earlier part of the rubric, so only its like is tried. In `proved`
    /// the first run has shown the board, perhaps more slowly than a trial may.
    pub(super) fn run(
        trials: &'t mut Trials<'a>,
        known: Option<&Setting>,
        proved: Option<Setting>,
    ) -> Result<Finding> {
        let seen_size = known.map(|it| it.size).filter(|&size| trials.exercise.boards.allows(size));
        let mut search = Finder {
            trials,
            best: None,
            settled: 0,
            prompts: Prompts::default(),
            seen_size,
            unvarying: Vec::new(),
        };
        proved.into_iter().try_for_each(|setting| search.settle(setting))?;
        match known {
            Some(known) if known.start == Start::Own => search.try_own(Some(known))?,
            Some(known) => search.improve_on(known.dialogue.clone())?,
            None if search.trials.exercise.wants_own_board => search.try_own(None)?,
            None => search.try_everything()?,
        }
        Ok(match (search.best, search.unvarying.into_iter().next()) {
            (Some(settled), _) => Finding::Playing(settled),
            (None, Some((_, performance))) => Finding::Unvarying(performance),
            (None, None) => Finding::Nothing,
        })
    }

    fn try_everything(&mut self) -> Result<()> {
        let common = [vec![Dialogue::usual()], openings::common(&self.trials.clues)].concat();
        self.try_until(common, |search| search.best.is_some())?;
        if self.best.is_none() {
            self.try_own(None)?;
            // Given boards show more, so a program that offers a random one is asked for its other way.
            let has_played = self.best.as_ref().is_some_and(|best| best.is_enough);
            if has_played && !self.prompts.offer(Topic::RandomBoards) {
                return Ok(());
            }
            let own = self.best.take();
            self.settled = 0;
            self.try_until(openings::all(&self.trials.clues), |search| search.best.is_some())?;
            if self.best.is_none() {
                self.best = own;
                return Ok(());
            }
        }
        let found = self.best.as_ref().map(|best| best.setting.dialogue.clone());
        found.map_or(Ok(()), |dialogue| self.improve_on(dialogue))
    }

    /// An answer before the board may have been taken for something else, such as 0 rounds.
    fn improve_on(&mut self, dialogue: Dialogue) -> Result<()> {
        self.try_until(vec![dialogue.clone()], Self::is_done)?;
        if !self.is_done() {
            self.try_until(openings::related(&dialogue, &self.trials.clues), Self::is_done)?;
        }
        // A program may show cells in a form that it does not understand, and then play nonsense.
        let Some(best) = self.best.as_ref().map(|best| best.setting.dialogue.clone()) else {
            return Ok(());
        };
        let is_right =
            |search: &Self| search.best.as_ref().is_some_and(|best| best.progress.is_right);
        self.try_until(openings::other_grids(&best, &self.trials.clues), is_right)
    }

    fn is_done(&self) -> bool {
        let is_final = |best: &Settled| {
            let is_plain = best.setting.start == Start::Given && best.setting.dialogue.is_bare();
            best.is_enough || is_plain && (!best.may_want_more || best.progress.is_right)
        };
        self.settled >= MOST_SETTLED || self.best.as_ref().is_some_and(is_final)
    }

    fn try_until(&mut self, dialogues: Vec<Dialogue>, is_done: fn(&Self) -> bool) -> Result<()> {
        self.trials.begin_a_stage();
        for dialogue in dialogues {
            if is_done(self) {
                break;
            }
            let others = openings::other_pairs(&dialogue);
            if self.try_one(dialogue)? {
                for other in others {
                    if !is_done(self) {
                        self.try_one(other)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Returns whether the program showed about as many creatures as the board has, but not the board.
    fn try_one(&mut self, dialogue: Dialogue) -> Result<bool> {
        let boards = &self.trials.exercise.boards;
        let mut setting = Setting { dialogue, size: boards.size(), start: Start::Given };
        let mut sighting = self.trials.sight(&setting)?;
        let mut is_close = self.trials.is_close(&sighting, &setting)?;
        if let Sighting::Other(frames) = &sighting {
            let is_new = frames.size != setting.size && Some(frames.size) != self.seen_size;
            if is_new && boards.allows(frames.size) && self.is_own_size(frames.size, &setting)? {
                self.seen_size = Some(frames.size);
            }
        }
        if let Some(size) = self.seen_size.filter(|_| !sighting.is_board()) {
            setting.size = size;
            sighting = self.trials.sight(&setting)?;
            is_close |= self.trials.is_close(&sighting, &setting)?;
        }
        match sighting {
            Sighting::Board { larger } => {
                if let Some(size) = larger.filter(|&size| boards.allows(size))
                    && self.trials.sight(&Setting { size, ..setting.clone() })?.is_board()
                {
                    setting.size = size;
                }
                self.settle(setting).map(|()| false)
            }
            Sighting::Other(_) | Sighting::Nothing => Ok(is_close),
        }
    }

    /// A program that asks for its size takes any number for it, and then shows another for another.
    fn is_own_size(&mut self, size: Size, setting: &Setting) -> Result<bool> {
        let dialogue = &setting.dialogue;
        let rounds = self.trials.exercise.boards.rounds();
        if dialogue.gives_the_size() {
            return Ok(false);
        } else if !dialogue.gives_the_rounds()
            || ![size.rows, size.cols].map(u64::from).contains(&rounds)
        {
            return Ok(true);
        }
        let dialogue = Dialogue { extra_rounds: 1, ..dialogue.clone() };
        Ok(self.trials.size_shown(&Setting { dialogue, ..setting.clone() })? == Some(size))
    }

    fn settle(&mut self, setting: Setting) -> Result<()> {
        let settled = self.trials.settle(setting)?;
        self.settled += 1;
        if self.best.as_ref().is_none_or(|best| settled.progress > best.progress) {
            self.best = Some(settled);
        }
        Ok(())
    }

    /// `known` has shown already that the program's boards vary.
    fn try_own(&mut self, known: Option<&Setting>) -> Result<()> {
        let Trials { exercise, program, .. } = *self.trials;
        let first = known.map(|known| known.dialogue.clone());
        self.trials.begin_a_stage();
        for dialogue in first.into_iter().chain(openings::own(&self.trials.clues)) {
            if self.is_done() || !self.trials.has_time() {
                break;
            }
            let setting = Setting { dialogue, size: exercise.boards.size(), start: Start::Own };
            let glimpse = Glimpse::of(exercise, &setting, program, Patience::Brief)?;
            self.trials.count(&glimpse.run);
            self.prompts.add(&glimpse.run);
            let Some(start) = glimpse.start.clone() else { continue };
            let mut is_new = start.population()? >= FEWEST_CREATURES;
            for (earlier, _) in &self.unvarying {
                is_new &= !earlier.equals(&start)?;
            }
            if is_new && (known.is_some() || glimpse.varies(exercise, &setting, program)?) {
                self.settle(setting)?;
            } else if is_new {
                self.unvarying.push((start, glimpse.without_a_score(program)));
            }
        }
        Ok(())
    }
}
