//! Decides whether tiles or HashLife should play on the plane.
//!
//! Nothing tells in advance whether HashLife will be a million times faster or twice as slow. So the
//! two take turns, and HashLife gets a trial with a budget: a share of the work that the tiles seem
//! to need. Its work is taken from the budget, and each round that it plays earns what that round
//! would have cost the tiles. If the budget is used up, the tiles take over again.
//!
//! The budget is large, since HashLife is slow until it has learnt a pattern. Chaos has nothing to
//! learn. So no trial begins while a soup's population is falling, and one that finds little
//! that it has seen before ends early.
//!
//! A large pattern that repeats itself in space begins with HashLife, since just laying it out in
//! tiles would take longer than a short run does.
//!
//! All work is counted and never timed, so a run always goes the same way. The unit is a step: the
//! time that one tile takes for one round, and `costs` has the others. The thresholds are tuned values. Each trades the work that
//! is wasted on lost trials against the risk of ending a trial that HashLife would have won.

mod costs;
mod decline;

pub(super) use costs::TreeSize;
use costs::{POPULATION_COST, STATISTICS_COST, TO_TILES_COST, TO_TREE_COST, tile_rate};
use decline::Decline;

use super::kernel::Kernel;
use super::{Errand, Load, Work};
use crate::life::engine::cells::Cells;

/// The budget is the tiles' work ahead, divided by this.
const BUDGET_DIVISOR: u64 = 4;
/// The budget is divided by this for work that promises little: a trial on chaos,
/// or a trial of short leaps.
const HOPELESS_DIVISOR: u64 = 10;
/// A lost trial, or a look at the other engine, may cost the useful work divided by this.
const OVERHEAD_DIVISOR: u64 = 16;
/// A smaller budget is not worth a trial.
const LEAST_BUDGET: u64 = 16_000;
/// A trial's first leaps are as long as the run divided by this. They show early how it goes, and
/// all together cost hardly more than one long leap.
const FIRST_LEAP_DIVISOR: u64 = 64;
/// Shorter leaps do not use all of a leaf.
const SHORTEST_LEAP: u64 = 16;
/// Every leap visits the whole pattern, so one that is large enough for a head start takes longer ones.
const SHORTEST_LEAP_OF_A_HEAD_START: u64 = 512;
/// A trial begins only when the rounds to the next stop are a multiple of this. Otherwise each
/// binary digit of the remainder would take a short leap, and every leap visits the whole pattern.
const START_ALIGNMENT: u64 = 64;

/// With statistics HashLife visits every node in every round, so it cannot beat fewer steps than these.
const LEAST_COUNTED_RATE: u64 = 2000;
#[derive(Default)]
pub(super) struct Race {
    is_circuit_large: bool,
    /// The tiles' work for one round, when it was last measured. It is 0 before that.
    tile_rate: u64,
    /// All the work of the tiles so far.
    tile_work: u64,
    /// All the work that trials have wasted so far.
    waste: u64,
    budget: u64,
    is_trial_due: bool,
    decline: Decline,
    trial: HashLifeTrial,
    last_loss: Option<LostTrial>,
}

/// HashLife's turn.
#[derive(Default)]
struct HashLifeTrial {
    /// Its work up to the last review.
    reviewed_work: u64,
    /// How much more that was than the tiles would have done.
    loss: u64,
    /// The work of the leaps that it has finished since the last review.
    work: u64,
    /// Their rounds.
    rounds: u64,
    /// The work of the leap that is under way.
    leap_work: u64,
    /// The rounds of that leap.
    leap_rounds: u64,
    /// The most rounds that a leap may have for now.
    longest_leap: u64,
    /// Whether its last leap took less than 1.5 times as long as the tiles would have.
    is_catching_up: bool,
    total: Work,
    tree: TreeSize,
    /// The tree is not measured again before this much work.
    next_look: u64,
}

impl HashLifeTrial {
    /// What the tiles would have done since the last review.
    fn earned(&self, tile_rate: u64) -> u64 {
        self.rounds.saturating_mul(tile_rate)
    }

    /// How much more than the tiles it has done. A leap that is under way shows nothing until it
    /// ends, so it is no loss while it has cost less than its rounds would.
    fn loss_so_far(&self, tile_rate: u64) -> u64 {
        let overrun = self.leap_work.saturating_sub(self.leap_rounds.saturating_mul(tile_rate));
        (self.loss + self.work).saturating_sub(self.earned(tile_rate)) + overrun
    }

    /// How much may be lost. It would be a pity to stop just before the pattern has been learnt.
    fn usable(&self, budget: u64) -> u64 {
        if self.total.is_mostly_new() {
            budget / HOPELESS_DIVISOR
        } else if self.is_catching_up {
            budget.saturating_add(budget / 3)
        } else {
            budget
        }
    }
}

/// A trial that HashLife has lost.
#[derive(Clone, Copy)]
struct LostTrial {
    tile_rate: u64,
    was_mostly_new: bool,
    /// When the tiles have done this much work in all, the loss is a small part of it.
    paid_off_at: u64,
}

impl Race {
    pub(super) fn new(kernel: &Kernel) -> Race {
        Race { is_circuit_large: kernel.is_large(), ..Race::default() }
    }

    fn note_load(&mut self, load: Load, errand: Errand) {
        self.tile_rate = tile_rate(load, errand, self.is_circuit_large);
        let ahead = self.tile_rate.saturating_mul(errand.to_end);
        // With statistics the run may end at any repeat, so the far future does not count.
        let horizon = if errand.is_counted { self.tile_work.saturating_mul(4) } else { u64::MAX };
        let ahead = ahead.min(horizon);
        // All trials together get a share of the whole run.
        let of_whole = ahead.saturating_add(self.tile_work) / BUDGET_DIVISOR;
        self.budget = (ahead / BUDGET_DIVISOR).min(of_whole.saturating_sub(self.waste));
        if errand.stride < SHORTEST_LEAP {
            // In such short leaps HashLife wins at once or not at all.
            self.budget /= HOPELESS_DIVISOR;
        }
    }

    /// Looks at the cells after some rounds of the tiles, or after none when they take over.
    pub(super) fn watch(&mut self, rounds: u64, cells: &dyn Cells) {
        self.decline.note(rounds, cells);
    }

    /// The most rounds that the tiles should play next.
    pub(super) fn tile_rounds(&self, errand: Errand) -> u64 {
        let remainder = errand.to_stop % START_ALIGNMENT;
        if self.is_trial_due && remainder > 0 { remainder } else { errand.to_stop }
    }

    /// Notes rounds that the tiles have played, and tells whether HashLife should have a trial.
    pub(super) fn after_tiles(&mut self, rounds: u64, load: Load, errand: Errand) -> bool {
        self.note_load(load, errand);
        self.tile_work = self.tile_work.saturating_add(rounds.saturating_mul(self.tile_rate));
        // Chaos that has settled, or a pattern that has grown, may suit HashLife better than it did.
        let has_another_chance = self.last_loss.is_none_or(|loss| {
            let similar_rates = loss.tile_rate / 2..loss.tile_rate * 2;
            let has_changed = !similar_rates.contains(&self.tile_rate);
            let is_paid_off = self.tile_work >= loss.paid_off_at;
            (has_changed && !loss.was_mostly_new) || is_paid_off
        });
        let moving_there_and_back = (TO_TREE_COST + TO_TILES_COST) * load.tiles;
        let is_worthwhile = self.budget >= LEAST_BUDGET.max(2 * moving_there_and_back)
            && (!errand.is_counted || self.tile_rate >= LEAST_COUNTED_RATE);
        self.is_trial_due = is_worthwhile && has_another_chance && !self.decline.is_steep;
        self.is_trial_due && (errand.is_counted || errand.to_stop.is_multiple_of(START_ALIGNMENT))
    }

    /// HashLife takes over.
    pub(super) fn begin_trial(&mut self, tree: TreeSize) {
        // Unless a leap is asked for, as it is not with statistics, it has one round.
        self.trial = HashLifeTrial { tree, leap_rounds: 1, ..HashLifeTrial::default() };
    }

    /// The tiles take over, or go on because HashLife has no room.
    pub(super) fn end_trial(&mut self) {
        let was_mostly_new = self.trial.total.is_mostly_new();
        let HashLifeTrial { loss, work, leap_work, tree, .. } = std::mem::take(&mut self.trial);
        let moving_there_and_back = tree.tiles.saturating_mul(TO_TREE_COST + TO_TILES_COST);
        let loss = (loss + work + leap_work).saturating_add(moving_there_and_back);
        self.waste = self.waste.saturating_add(loss);
        let loss = loss.max(self.budget / HOPELESS_DIVISOR);
        let paid_off_at = self.tile_work.saturating_add(loss.saturating_mul(OVERHEAD_DIVISOR));
        self.last_loss = Some(LostTrial { tile_rate: self.tile_rate, was_mostly_new, paid_off_at });
        self.is_trial_due = false;
    }

    /// The rounds of HashLife's next leap.
    pub(super) fn leap(&mut self, errand: Errand) -> u64 {
        // A leap is a power of two, and must divide the rounds to the stop.
        let shortest =
            if self.tile_rate == 0 { SHORTEST_LEAP_OF_A_HEAD_START } else { SHORTEST_LEAP };
        let first = 1 << (errand.to_end / FIRST_LEAP_DIVISOR).max(shortest).ilog2();
        self.trial.longest_leap = self.trial.longest_leap.max(first);
        let longest_dividing = 1 << errand.to_stop.trailing_zeros();
        self.trial.leap_rounds = self.trial.longest_leap.min(longest_dividing);
        self.trial.leap_rounds
    }

    /// Notes some more rounds of HashLife and its `total` work, and tells whether it is time to measure its tree.
    pub(super) fn after_hashlife(&mut self, rounds: u64, total: Work, errand: Errand) -> bool {
        let all_awake = Load { awake: self.trial.tree.tiles, tiles: self.trial.tree.tiles };
        // Until the tiles have been tried, they are taken to be as slow as they could be.
        let likely_rate = if self.tile_rate > 0 {
            self.tile_rate
        } else {
            tile_rate(all_awake, errand, self.is_circuit_large)
        };
        let likely_budget = likely_rate.saturating_mul(errand.to_end) / BUDGET_DIVISOR;
        let trial = &mut self.trial;
        trial.leap_work += total.steps - trial.total.steps;
        trial.total = total;
        let stops = u64::from(rounds > 0 && errand.to_stop == 0);
        let cost_a_node =
            if errand.is_counted { STATISTICS_COST * rounds } else { POPULATION_COST * stops };
        trial.work += cost_a_node * trial.tree.nodes;
        trial.rounds = trial.rounds.saturating_add(rounds);
        if rounds > 0 {
            // A longer leap is risked if this one has won, or if its loss would hardly touch the budget.
            let affordable =
                (likely_budget / OVERHEAD_DIVISOR).max(rounds.saturating_mul(likely_rate));
            trial.is_catching_up = trial.leap_work / 3 * 2 < rounds.saturating_mul(likely_rate);
            let was_cheap = trial.leap_work < affordable;
            trial.work += std::mem::take(&mut trial.leap_work);
            if was_cheap && rounds == trial.longest_leap && rounds <= errand.to_end / 2 {
                trial.longest_leap *= 2;
            }
        }
        let earned = trial.earned(self.tile_rate);
        let budget = trial.usable(self.budget);
        let seems_lost = trial.loss_so_far(self.tile_rate) > budget;
        // The tiles' rate may have fallen since it was measured, but hardly to an eighth.
        // So a close race is reviewed after a quarter of the budget, and whenever its work doubles.
        let work = trial.work + trial.leap_work;
        let is_close = work > (self.budget / 4).max(trial.reviewed_work).max(earned / 8);
        (seems_lost || is_close) && work >= trial.next_look
    }

    /// Notes the tree's size, and tells whether it is worth measuring the tiles' load on a copy.
    pub(super) fn is_review_due(&mut self, tree: TreeSize) -> bool {
        let trial = &mut self.trial;
        let work = trial.work + trial.leap_work;
        trial.tree = tree;
        trial.next_look = (2 * work).max(OVERHEAD_DIVISOR * POPULATION_COST * tree.nodes);
        let is_behind = self.tile_rate > 0 && trial.loss_so_far(self.tile_rate) > trial.loss;
        let price = tree.tiles.saturating_mul(TO_TILES_COST);
        price <= work / if is_behind { 2 } else { OVERHEAD_DIVISOR }
    }

    /// Takes the tiles' present load, and tells whether HashLife has used up its budget.
    pub(super) fn review(&mut self, load: Load, errand: Errand) -> bool {
        self.note_load(load, errand);
        let trial = &mut self.trial;
        let earned = trial.earned(self.tile_rate);
        let budget = trial.usable(self.budget);
        let loss = trial.loss_so_far(self.tile_rate);
        let is_behind = loss > trial.loss;
        trial.loss = (trial.loss + trial.work).saturating_sub(earned);
        trial.reviewed_work += trial.work;
        trial.work = 0;
        trial.rounds = 0;
        trial.next_look = 2 * trial.leap_work;
        // Near the end, going back would cost more than it can save.
        is_behind && loss > budget.max(TO_TILES_COST * load.tiles)
    }
}
