//! Decides whether tiles or HashLife should play on the plane.
//!
//! Nothing tells in advance whether HashLife will be a million times faster or twice as slow. So the
//! two run a relay, and HashLife gets a trial with a stake: a share of the work that the tiles seem
//! to need. Its work is taken from the stake, and each round that it plays earns what that round
//! would have cost the tiles. If the stake is lost, the tiles take over again.
//!
//! The stake is large, since HashLife is slow until it has learnt a pattern. Chaos has nothing to
//! learn. So no trial begins while a soup burns down, and one that is clearly lost ends early.
//!
//! All work is counted in steps of one tile and never timed, so a run always goes the same way.

use super::kernel::{Kernel, LARGE_CIRCUIT_COST};
use super::{Errand, Load, Work};
use crate::life::cells::Cells;

/// The stake is the tiles' work ahead, divided by this.
const STAKE_DIVISOR: u64 = 3;
/// What may be spent on a trial that promises nothing is the stake divided by this: one that is
/// clearly being lost, one of short leaps, or the mere moving of the cells.
const HOPELESS_DIVISOR: u64 = 10;
/// A lost trial, or a look at the other engine, must be paid for by this many times its work.
const OVERHEAD_DIVISOR: u64 = 16;
/// A smaller stake is not worth a trial.
const LEAST_STAKE: u64 = 16_000;
/// A trial begins with leaps of about this part of the run. They show early how it goes, and all
/// together cost hardly more than one long leap.
const FIRST_LEAPS: u64 = 64;
/// Shorter leaps do not use all of a leaf.
const SHORTEST_LEAP: u64 = 16;
/// A trial waits for a multiple of this many rounds before a stop. Odd rounds take a leap each,
/// and every leap visits the whole pattern.
const EVEN_START: u64 = 64;

/// Moving the cells of one tile to the other engine.
const MOVE_COST: u64 = 16;
/// A round of the tiles in which none is awake.
const IDLE_COST: u64 = 3;
/// For each different node: finding a population, and a round's statistics.
const POPULATION_COST: u64 = 2;
const STATISTICS_COST: u64 = 14;

/// The size of HashLife's tree.
#[derive(Clone, Copy, Default)]
pub(super) struct TreeSize {
    /// About how many tiles would hold its creatures.
    pub(super) tiles: u64,
    /// Its different nodes.
    pub(super) nodes: u64,
}

#[derive(Default)]
pub(super) struct Race {
    /// The steps that a tile takes beyond the one of a small circuit.
    circuit_cost: u64,
    /// The tiles' work for one round, when it was last measured. It is 0 before that.
    tile_rate: u64,
    /// All the work of the tiles so far.
    tile_work: u64,
    stake: u64,
    is_trial_due: bool,
    decline: Decline,
    trial: Trial,
    last_loss: Option<Loss>,
}

/// HashLife's turn.
#[derive(Default)]
struct Trial {
    /// Its work up to the last review, and by how much that was more than the tiles would have done.
    reviewed_work: u64,
    loss: u64,
    /// Its work and its rounds since then.
    work: u64,
    rounds: u64,
    /// The work of the leap that is under way.
    leap_work: u64,
    longest_leap: u64,
    /// All its leaps and all its work.
    leaps: u64,
    all: Work,
    tree: TreeSize,
    /// The tree is not measured again before this much work.
    next_look: u64,
}

impl Trial {
    /// A machine that is being learnt makes at most three new leaves in four. Wild chaos makes more.
    fn is_all_new(&self) -> bool {
        5 * self.all.new_leaves > 4 * self.all.leaves
    }

    /// The part of the stake that may be lost, given what it has `earned` since the last review.
    fn usable(&self, stake: u64, earned: u64) -> u64 {
        let is_far_behind = self.leaps >= 8 && self.work / 3 > earned;
        if self.is_all_new() || is_far_behind { stake / HOPELESS_DIVISOR } else { stake }
    }
}

/// Compares the population each time that the tiles' rounds have doubled.
#[derive(Default)]
struct Decline {
    rounds: u64,
    /// The rounds and the population at the last look.
    last: (u64, u128),
    is_steep: bool,
}

impl Decline {
    fn note(&mut self, rounds: u64, cells: &dyn Cells) {
        self.rounds = self.rounds.saturating_add(rounds);
        let (looked_at, before) = self.last;
        if self.rounds / 2 >= looked_at {
            let population = cells.population().unwrap_or(before);
            // A soup loses a sixth or so in each doubling, for thousands of rounds.
            self.is_steep = population < before - before / 16;
            self.last = (self.rounds, population);
        }
    }
}

/// A trial that HashLife has lost.
#[derive(Clone, Copy)]
struct Loss {
    tile_rate: u64,
    was_all_new: bool,
    /// When the tiles have done this much work in all, the loss is a small part of it.
    paid_off_at: u64,
}

impl Race {
    pub(super) fn new(kernel: &Kernel) -> Race {
        let circuit_cost = if kernel.is_large() { LARGE_CIRCUIT_COST - 1 } else { 0 };
        Race { circuit_cost, ..Race::default() }
    }

    fn note_load(&mut self, load: Load, errand: Errand) {
        // Without statistics, every tile is visited for the population at a stop.
        let work = if errand.is_counted {
            2 * load.awake
        } else {
            load.awake + load.tiles / 2 / errand.stride
        };
        self.tile_rate = IDLE_COST + work + self.circuit_cost * load.awake;
        let ahead = self.tile_rate.saturating_mul(errand.to_end);
        // With statistics the run may end at any repeat, so the far future does not count.
        let horizon = if errand.is_counted { self.tile_work.saturating_mul(4) } else { u64::MAX };
        self.stake = ahead.min(horizon) / STAKE_DIVISOR;
        if errand.stride < SHORTEST_LEAP {
            // In such short leaps HashLife wins at once or not at all.
            self.stake /= HOPELESS_DIVISOR;
        }
    }

    /// Looks at the cells after some rounds of the tiles, or after none when they take over.
    pub(super) fn watch(&mut self, rounds: u64, cells: &dyn Cells) {
        self.decline.note(rounds, cells);
    }

    /// The most rounds that the tiles should play next.
    pub(super) fn tile_rounds(&self, errand: Errand) -> u64 {
        let odd_rounds = errand.to_stop % EVEN_START;
        if self.is_trial_due && odd_rounds > 0 { odd_rounds } else { errand.to_stop }
    }

    /// Notes rounds that the tiles have played, and tells whether HashLife should have a trial.
    pub(super) fn after_tiles(&mut self, rounds: u64, load: Load, errand: Errand) -> bool {
        self.note_load(load, errand);
        self.tile_work = self.tile_work.saturating_add(rounds.saturating_mul(self.tile_rate));
        // Chaos that has settled, or a pattern that has grown, may suit HashLife better than it did.
        let has_another_chance = self.last_loss.is_none_or(|loss| {
            let has_changed = !(loss.tile_rate / 2..loss.tile_rate * 2).contains(&self.tile_rate);
            has_changed && !loss.was_all_new || self.tile_work >= loss.paid_off_at
        });
        let is_worthwhile =
            self.stake >= LEAST_STAKE.max(HOPELESS_DIVISOR * MOVE_COST * load.tiles);
        self.is_trial_due = is_worthwhile && has_another_chance && !self.decline.is_steep;
        self.is_trial_due && (errand.is_counted || errand.to_stop.is_multiple_of(EVEN_START))
    }

    /// HashLife takes over.
    pub(super) fn begin_trial(&mut self, tree: TreeSize) {
        self.trial = Trial { tree, ..Trial::default() };
    }

    /// The tiles take over, or go on because HashLife has no room.
    pub(super) fn end_trial(&mut self) {
        let was_all_new = self.trial.is_all_new();
        let Trial { loss, work, tree, .. } = std::mem::take(&mut self.trial);
        let loss = (loss + work)
            .saturating_add(tree.tiles.saturating_mul(2 * MOVE_COST))
            .max(self.stake / HOPELESS_DIVISOR);
        let paid_off_at = self.tile_work.saturating_add(loss.saturating_mul(OVERHEAD_DIVISOR));
        self.last_loss = Some(Loss { tile_rate: self.tile_rate, was_all_new, paid_off_at });
        self.is_trial_due = false;
    }

    /// The rounds of HashLife's next leap.
    pub(super) fn leap(&mut self, errand: Errand) -> u64 {
        let first = 1 << (errand.to_end / FIRST_LEAPS).max(SHORTEST_LEAP).ilog2();
        self.trial.longest_leap = self.trial.longest_leap.max(first);
        self.trial.longest_leap.min(1 << errand.to_stop.trailing_zeros())
    }

    /// Notes what HashLife has done, and tells whether it is time to measure its tree.
    pub(super) fn after_hashlife(&mut self, rounds: u64, work: Work, errand: Errand) -> bool {
        let trial = &mut self.trial;
        trial.all += work;
        trial.leaps += u64::from(rounds > 0);
        let stops = u64::from(rounds > 0 && errand.to_stop == 0);
        let visits =
            if errand.is_counted { STATISTICS_COST * rounds } else { POPULATION_COST * stops };
        trial.work += work.steps + visits * trial.tree.nodes;
        trial.rounds = trial.rounds.saturating_add(rounds);
        trial.leap_work += work.steps;
        if rounds > 0 {
            // A longer leap is risked only if its loss would hardly touch the stake.
            let was_cheap = std::mem::take(&mut trial.leap_work) < self.stake / OVERHEAD_DIVISOR;
            if was_cheap && rounds == trial.longest_leap && rounds <= errand.to_end / 2 {
                trial.longest_leap *= 2;
            }
        }
        let earned = trial.rounds.saturating_mul(self.tile_rate);
        let stake = trial.usable(self.stake, earned);
        let seems_lost = (trial.loss + trial.work).saturating_sub(earned) > stake;
        // The tiles' rate may have fallen since it was measured, but hardly to an eighth.
        // So a close race is reviewed after a quarter of the stake, and whenever its work doubles.
        let is_close = trial.work > (self.stake / 4).max(trial.reviewed_work).max(earned / 8);
        // A leap that is broken off is wasted, so it gets a chance to end.
        let may_stop = rounds > 0 || trial.leap_work > stake;
        (seems_lost || is_close) && may_stop && trial.work >= trial.next_look
    }

    /// Notes the tree's size, and tells whether it is worth measuring the tiles' load on a copy.
    pub(super) fn is_review_due(&mut self, tree: TreeSize) -> bool {
        let trial = &mut self.trial;
        trial.tree = tree;
        trial.next_look = (2 * trial.work).max(OVERHEAD_DIVISOR * POPULATION_COST * tree.nodes);
        let is_behind =
            self.tile_rate > 0 && trial.work > trial.rounds.saturating_mul(self.tile_rate);
        let price = tree.tiles.saturating_mul(MOVE_COST);
        let affordable = trial.work / if is_behind { 2 } else { OVERHEAD_DIVISOR };
        price <= affordable
    }

    /// Takes the tiles' present load, and tells whether HashLife has lost its stake.
    pub(super) fn review(&mut self, load: Load, errand: Errand) -> bool {
        self.note_load(load, errand);
        let trial = &mut self.trial;
        let earned = trial.rounds.saturating_mul(self.tile_rate);
        let (is_behind, stake) = (trial.work > earned, trial.usable(self.stake, earned));
        trial.loss = (trial.loss + trial.work).saturating_sub(earned);
        trial.reviewed_work += trial.work;
        trial.work = 0;
        trial.rounds = 0;
        trial.next_look = 0;
        // Near the end, going back would cost more than it can save.
        is_behind && trial.loss > stake.max(MOVE_COST * load.tiles)
    }
}
