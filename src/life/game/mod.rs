//! Runs a simulation, and reports what happens.
//!
//! A `world` is where a game starts, and a `simulation` steps it. A [`Game`] keeps the `statistics`,
//! and tells a sink each `event`. `command` has what a player may say between rounds.

pub(crate) mod command;
pub(crate) mod comments;
mod event;
pub(crate) mod simulation;
mod statistics;
pub(crate) mod world;

use std::num::NonZeroU64;

use anyhow::Result;
pub use event::{Event, Frame, Sink, Summary, Turnover};
pub(super) use statistics::COLUMNS;
use statistics::Statistics;

use super::engine::{Tally, Tuning};
use crate::life::game::simulation::Simulation;
use crate::life::game::world::World;
use crate::life::rules::geometry::{Cell, Surface};
use crate::support::error::{bail, ensure};

/// Which rounds a game shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Print {
    /// The start, every so many rounds after it, and the last.
    Every(NonZeroU64),
    /// Only the last.
    Last,
    /// None.
    None,
}

/// How a game is played and reported.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// Which rounds are shown.
    pub print: Print,
    /// Whether births, deaths and notices are reported. Without them, rounds can be leapt over.
    pub statistics: bool,
    /// Whether the game ends at the first repeat.
    pub until_stable: bool,
    /// How many falls in a row make a decline.
    pub decline: NonZeroU64,
    /// How rounds are computed.
    pub tuning: Tuning,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            print: Print::Every(NonZeroU64::MIN),
            statistics: true,
            until_stable: false,
            decline: const { NonZeroU64::new(5).unwrap() },
            tuning: Tuning::default(),
        }
    }
}

impl Settings {
    fn is_counting(&self) -> bool {
        self.statistics || self.until_stable
    }

    fn simulation(&self, world: World) -> Result<Simulation> {
        let mut simulation = Simulation::new(world, self.tuning)?;
        simulation.expect_counting(self.is_counting());
        Ok(simulation)
    }
}

/// A game in progress.
///
/// ```
/// use life_and_spider::Lines;
/// use life_and_spider::life::{Format, Game, Output, Print, Reader, Settings};
///
/// let world = Reader::default().read(&mut Lines::new(&b"...\n***\n...\n"[..]))?.world;
/// let settings = Settings { print: Print::Last, ..Settings::default() };
/// let mut file: Vec<u8> = Vec::new();
/// let mut sink = Output::new(Format::Board).sink(&mut file);
/// let mut game = Game::start(world, settings, &mut *sink)?;
/// game.play(1_000_000_001)?;
/// assert_eq!(game.finish()?.turnover.unwrap().births, 2_000_000_002);
/// drop(sink);
/// assert_eq!(file, b"0 1 0\n0 1 0\n0 1 0\n");
/// # anyhow::Ok(())
/// ```
pub struct Game<'a> {
    sink: &'a mut dyn Sink,
    settings: Settings,
    simulation: Simulation,
    comments: comments::Comments,
    first_round: u64,
    population: u128,
    statistics: Statistics,
    /// The notices of this round, held back in case its frame is still to come.
    notices: Vec<Event<'static>>,
    shown: Shown,
    is_broken: bool,
}

/// Whether the present round has been shown.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Shown {
    NotYet,
    BeforeAnEdit,
    AsItIs,
}

impl<'a> Game<'a> {
    /// Begins a game, and shows its first round if the settings say so.
    pub fn start(world: World, settings: Settings, sink: &'a mut dyn Sink) -> Result<Game<'a>> {
        let World { surface, rule, round, seed, .. } = world;
        let comments = world.comments.clone();
        let simulation = settings.simulation(world)?;
        let population = simulation.population()?;
        sink.event(Event::Start { surface, rule, seed, has_statistics: settings.statistics })?;
        let mut game = Game {
            sink,
            settings,
            simulation,
            comments,
            first_round: round,
            population,
            statistics: Statistics::new(round, population),
            notices: Vec::new(),
            shown: Shown::NotYet,
            is_broken: false,
        };
        game.notice_extinction(round);
        game.show_if_due()?;
        Ok(game)
    }

    /// The rounds played so far.
    pub fn played(&self) -> u64 {
        self.round() - self.first_round
    }

    /// Whether no creature is left, so that no round is played until one is added.
    pub(crate) fn is_empty(&self) -> bool {
        self.population == 0
    }

    /// Whether the game was to end at the first repeat, and has reached it.
    pub(crate) fn is_stable(&self) -> bool {
        self.settings.until_stable && self.simulation.cycle().is_some()
    }

    /// Plays up to `rounds` rounds: fewer if the game becomes empty or stable. After an error in
    /// the middle of a run, every later call fails too.
    pub fn play(&mut self, rounds: u64) -> Result<()> {
        self.check_whole()?;
        let from = self.round();
        let goal = self.simulation.round_after(rounds)?;
        self.simulation.aim_at(goal);
        while self.round() < goal && !self.is_empty() && !self.is_stable() {
            let stop = match self.settings.print {
                Print::Every(every) => {
                    let to_next_frame = every.get() - self.played() % every;
                    goal.min(self.round().saturating_add(to_next_frame))
                }
                Print::Last | Print::None => goal,
            };
            let before = self.round();
            // An error from here on leaves some rounds played but not reported.
            self.is_broken = true;
            if self.settings.is_counting() {
                self.count_toward(stop)?;
            } else {
                self.leap_to(stop, (from, goal))?;
            }
            self.is_broken = false;
            if self.round() != before {
                self.shown = Shown::NotYet;
            }
            self.show_if_due()?;
            self.sink.event(Event::Progress { from, round: self.round(), goal })?;
        }
        Ok(())
    }

    /// Adds or kills a creature, and tells whether that changed anything.
    pub fn edit(&mut self, cell: Cell, is_alive: bool) -> Result<bool> {
        self.check_whole()?;
        if !self.simulation.edit(cell, is_alive)? {
            return Ok(false);
        }
        self.population = if is_alive { self.population + 1 } else { self.population - 1 };
        self.statistics.note_population(self.round(), self.population);
        self.statistics.falls = 0;
        if self.shown == Shown::AsItIs {
            self.shown = Shown::BeforeAnEdit;
        }
        self.notices.push(Event::Edit { round: self.round(), cell, is_alive });
        self.notice_extinction(self.round());
        self.release_notices()?;
        Ok(true)
    }

    /// Makes the board a torus, or one with nothing beyond its edges, and tells whether that
    /// changed anything. It is an error on the plane, or if the chosen engine cannot do it.
    pub fn set_wrap(&mut self, is_on: bool) -> Result<bool> {
        self.check_whole()?;
        let Some(size) = self.simulation.surface().size() else {
            bail!(Unsupported, "the plane has no edges; start with --size for a board")
        };
        let surface = if is_on { Surface::Torus(size) } else { Surface::Board(size) };
        if surface == self.simulation.surface() {
            return Ok(false);
        }
        // A new simulation starts without a history, so no round before this one counts as a repeat.
        let world = World::new(self.simulation.snapshot()?, surface, self.simulation.rule());
        let world = World { round: self.round(), ..world };
        self.simulation = self.settings.simulation(world)?;
        self.notices.push(Event::Wrap { round: self.round(), is_on });
        self.release_notices()?;
        Ok(true)
    }

    /// Shows the present round, whatever the settings say.
    pub fn show(&mut self) -> Result<()> {
        self.check_whole()?;
        self.shown = Shown::AsItIs;
        self.sink.event(Event::Round(Frame {
            round: self.round(),
            population: self.population,
            turnover: self.statistics.last.filter(|_| self.settings.statistics),
            cells: self.simulation.cells(),
            surface: self.simulation.surface(),
            rule: self.simulation.rule(),
            comments: self.comments.text(),
        }))?;
        self.release_notices()
    }

    /// Brings the output up to date, before waiting for a command.
    pub(crate) fn pause(&mut self) -> Result<()> {
        self.release_notices()?;
        self.sink.event(Event::Pause)
    }

    /// Ends the game.
    pub fn finish(mut self) -> Result<Summary> {
        self.check_whole()?;
        let is_due = match self.settings.print {
            Print::Every(_) => self.shown == Shown::NotYet,
            Print::Last => self.shown != Shown::AsItIs,
            Print::None => false,
        };
        if is_due {
            self.show()?;
        }
        self.release_notices()?;
        let summary = Summary {
            round: self.round(),
            played: self.played(),
            population: self.population,
            turnover: self.settings.statistics.then_some(self.statistics.totals),
            peak: self.statistics.peak,
            peak_round: self.statistics.peak_round,
            trend: self.statistics.trend,
        };
        self.sink.event(Event::End(&summary))?;
        Ok(summary)
    }

    /// The present round.
    pub fn round(&self) -> u64 {
        self.simulation.round()
    }

    fn check_whole(&self) -> Result<()> {
        ensure!(
            !self.is_broken,
            Other,
            "the game cannot go on after an error in the middle of a run"
        );
        Ok(())
    }

    fn show_if_due(&mut self) -> Result<()> {
        match self.settings.print {
            Print::Every(every) if self.played() % every == 0 && self.shown == Shown::NotYet => {
                self.show()
            }
            _ => Ok(()),
        }
    }

    /// Goes to round `stop` without statistics, or to the round in which all die.
    fn leap_to(&mut self, stop: u64, (from, goal): (u64, u64)) -> Result<()> {
        let start = self.round();
        let sink = &mut *self.sink;
        self.population = self.simulation.step_while_alive(stop - start, &mut |done| {
            sink.event(Event::Progress { from, round: start + done, goal })
        })?;
        Ok(())
    }

    /// Plays some rounds with statistics, but not past `stop`.
    fn count_toward(&mut self, stop: u64) -> Result<()> {
        let known_cycle = self.simulation.cycle();
        // The last round is always played, since its own births and deaths may be shown.
        if let Some(cycle) = known_cycle.filter(|cycle| stop - self.round() > cycle.period) {
            self.release_notices()?;
            let times = (stop - self.round() - 1) / cycle.period;
            self.statistics.note_cycles(self.round(), cycle, times)?;
            self.simulation.step(times * cycle.period)?;
        }
        let mut round = self.round();
        for tally in self.simulation.count_until_stable(stop - round)? {
            round += 1;
            self.record(round, tally)?;
            if self.statistics.falls == self.settings.decline.get() && known_cycle.is_none() {
                self.notice(Event::Decline { round, rounds: self.statistics.falls });
            }
            self.notice_extinction(round);
        }
        if let (None, Some(cycle)) = (known_cycle, self.simulation.cycle()) {
            self.notice(Event::Repeat { round, period: cycle.period });
        }
        Ok(())
    }

    fn record(&mut self, round: u64, tally: Tally) -> Result<()> {
        self.release_notices()?;
        self.statistics.note_round(round, self.population, tally)?;
        self.population = tally.population;
        Ok(())
    }

    fn notice_extinction(&mut self, round: u64) {
        if self.is_empty() {
            self.notice(Event::Extinct { round });
        }
    }

    fn notice(&mut self, notice: Event<'static>) {
        if self.settings.statistics {
            self.notices.push(notice);
        }
    }

    fn release_notices(&mut self) -> Result<()> {
        self.notices.drain(..).try_for_each(|notice| self.sink.event(notice))
    }
}
