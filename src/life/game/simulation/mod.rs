//! Plays rounds and finds repeats. It reports nothing: that is the job of a game.
//!
//! `cycle` proves that the cells come back, and `history` finds the round in which they first do.

mod cycle;
mod history;

use std::sync::Arc;

use anyhow::Result;
pub use cycle::Cycle;
use cycle::Probe;
use history::{History, Moment};

use super::world::World;
use crate::life::engine::cells::{Cells, CellsExt, Store};
use crate::life::engine::{Errand, Runner, Tally, Tuning, Work};
use crate::life::rules::Rule;
use crate::life::rules::geometry::{Cell, Surface};
use crate::support::error::{ensure, error};

/// Is called now and then during a long run, with the rounds done. An error from it ends the run.
pub(crate) type Pulse<'a> = &'a mut dyn FnMut(u64) -> Result<()>;

/// A world that can be stepped, edited and reset. It can be sent to another thread.
///
/// ```
/// use life_and_spider::Lines;
/// use life_and_spider::life::{Cell, Reader, Simulation, Tuning};
///
/// let glider = "x = 3, y = 3\nbo$2bo$3o!\n";
/// let world = Reader::default().read(&mut Lines::new(glider.as_bytes()))?.world;
/// let mut simulation = Simulation::new(world, Tuning::default())?;
/// simulation.step(100)?;
/// assert_eq!((simulation.round(), simulation.population()?), (100, 5));
///
/// simulation.reset();
/// assert!(simulation.prove(3)?.is_none());
/// assert_eq!(simulation.prove(4)?.unwrap().shift, Cell { row: 1, col: 1 });
/// # anyhow::Ok(())
/// ```
pub struct Simulation {
    runner: Runner,
    round: u64,
    /// The round at which a run of several calls is meant to end. It guides the choice of engine.
    goal: u64,
    start: Moment,
    /// Where earlier rounds are played again from: the start, or the last edit.
    /// After an edit it is `None` until a round is played, so that many edits cost one copy.
    origin: Option<Moment>,
    /// The rounds that have been counted, until one repeats.
    history: Option<History>,
    probe: Probe,
    /// Known once the cells have been proved to come back in place.
    cycle: Option<Cycle>,
    is_broken: bool,
}

impl Simulation {
    /// Stands at the world's round. It is an error if the tuning does not suit the world.
    pub fn new(world: World, tuning: Tuning) -> Result<Simulation> {
        let runner = Runner::new(world.cells.clone(), world.surface, world.rule, tuning)?;
        Ok(Simulation::at(Moment { round: world.round, cells: world.cells }, &runner))
    }

    /// Tells the engines whether every round will be counted. It guides the choice among them.
    pub(crate) fn expect_counting(&mut self, is_counting: bool) {
        self.runner.is_counting = is_counting;
    }

    fn at(start: Moment, like: &Runner) -> Simulation {
        Simulation {
            runner: like.restarted(start.cells.clone()),
            round: start.round,
            goal: start.round,
            origin: Some(start.clone()),
            start,
            history: None,
            probe: Probe::new(),
            cycle: None,
            is_broken: false,
        }
    }

    /// Goes back to the world that it was made from, without any edits.
    pub fn reset(&mut self) {
        *self = Simulation::at(self.start.clone(), &self.runner);
    }

    /// The present round.
    pub fn round(&self) -> u64 {
        self.round
    }

    /// How many creatures there are.
    pub fn population(&self) -> Result<u128> {
        self.check_whole()?;
        self.cells().population()
    }

    /// Visits the creatures in reading order.
    pub fn each_creature(&self, mut visit: impl FnMut(Cell)) -> Result<()> {
        self.check_whole()?;
        self.cells().each_strip(|strip| strip.cells().for_each(&mut visit))
    }

    /// Adds or kills a creature, and tells whether that changed anything.
    pub fn edit(&mut self, cell: Cell, is_alive: bool) -> Result<bool> {
        self.check_whole()?;
        self.surface().check(cell)?;
        let has_changed = self.runner.set(cell, is_alive)?;
        if has_changed {
            // Earlier rounds say nothing about the game after an edit.
            self.origin = None;
            self.history = None;
            self.cycle = None;
            self.probe = Probe::new();
        }
        Ok(has_changed)
    }

    /// Plays some rounds, leaping over them where it can.
    /// After an error in the middle of a run, every call fails until a reset.
    pub fn step(&mut self, rounds: u64) -> Result<()> {
        self.step_with_pulse(rounds, &mut |_| Ok(()))
    }

    /// Like [`Simulation::step`]. Now and then `pulse` is told how many rounds are done.
    pub(crate) fn step_with_pulse(&mut self, rounds: u64, pulse: Pulse<'_>) -> Result<()> {
        let goal = self.round_after(rounds)?;
        loop {
            if let Some(cycle) = self.cycle {
                // Whole periods change nothing, so only the rest is played.
                self.round = goal - (goal - self.round) % cycle.period;
            }
            let left = goal - self.round;
            if left == 0 {
                return Ok(());
            }
            self.advance(left, rounds)?;
            self.probe_for_cycle(goal - self.round)?;
            pulse(rounds - (goal - self.round))?;
        }
    }

    /// Works for a moment on the rounds to a stop. Stops are `stride` rounds apart.
    pub(crate) fn advance(&mut self, to_stop: u64, stride: u64) -> Result<()> {
        let errand =
            Errand { to_stop, to_end: self.left_of_run(to_stop), stride, is_counted: false };
        self.round += self.play(|runner| runner.advance(errand))?;
        Ok(())
    }

    /// What HashLife has done since it took over.
    pub(crate) fn work(&self) -> Work {
        self.runner.work()
    }

    /// Works for a moment on up to `most` rounds, and returns a tally for each that is done.
    pub(crate) fn count(&mut self, most: u64) -> Result<Vec<Tally>> {
        self.round_after(most)?;
        let left = self.left_of_run(most);
        let tallies = self.play(|runner| runner.count(most, left))?;
        self.round += tallies.len() as u64;
        Ok(tallies)
    }

    /// Tells the engines that the next calls are parts of one run, which ends at this round.
    pub(crate) fn aim_at(&mut self, goal: u64) {
        self.goal = goal;
    }

    /// The rounds to the end of the run, if the present call has so many to play.
    fn left_of_run(&self, rounds: u64) -> u64 {
        self.goal.saturating_sub(self.round).max(rounds)
    }

    pub(crate) fn surface(&self) -> Surface {
        self.runner.surface()
    }

    pub(crate) fn rule(&self) -> Rule {
        self.runner.rule()
    }

    pub(crate) fn cells(&self) -> &dyn Cells {
        self.runner.cells()
    }

    pub(crate) fn snapshot(&self) -> Result<Arc<Store>> {
        self.runner.snapshot()
    }

    /// The cycle that the cells have been proved to be in. Its shift is zero.
    pub(crate) fn cycle(&self) -> Option<Cycle> {
        self.cycle
    }

    pub(crate) fn round_after(&self, rounds: u64) -> Result<u64> {
        self.check_whole()?;
        self.round
            .checked_add(rounds)
            .ok_or_else(|| error!(Limit, "the round would be past the limit of 2^64 - 1"))
    }

    fn check_whole(&self) -> Result<()> {
        ensure!(
            !self.is_broken,
            Other,
            "the game cannot go on after an error in the middle of a run"
        );
        Ok(())
    }

    /// Every round is played through here.
    fn play<T>(&mut self, work: impl FnOnce(&mut Runner) -> Result<T>) -> Result<T> {
        self.origin()?;
        // An error leaves the engine in some round that nobody knows.
        work(&mut self.runner).inspect_err(|_| self.is_broken = true)
    }

    fn origin(&mut self) -> Result<Moment> {
        let origin = match self.origin.take() {
            Some(origin) => origin,
            None => Moment { round: self.round, cells: self.snapshot()? },
        };
        Ok(self.origin.insert(origin).clone())
    }
}
