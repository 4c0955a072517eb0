//! What is left of a pattern once nothing new can happen, and the proof of that.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::Result;

use super::course::Course;
use super::{Catalogue, Entry, Inventory, Object, REACH, Shape, clusters, envelope};
use crate::life::geometry::Cell;
use crate::life::simulation::Simulation;

/// Ships side by side are compared for at most this many rounds.
const MOST_PAIRINGS: u64 = 1 << 16;

/// A cluster that repeats, in its place.
#[derive(Clone)]
pub(in crate::life) struct Piece {
    pub(in crate::life) entry: Arc<Entry>,
    corner: Cell,
    round: u64,
    course: Course,
}

impl Piece {
    /// In `round`, the corner of the entry's first phase is at `corner`.
    pub(in crate::life) fn new(entry: Arc<Entry>, corner: Cell, round: u64) -> Piece {
        Piece { course: entry.course.placed(corner, round), entry, corner, round }
    }

    /// Its phase in any round, also an earlier one, and the shift that puts the phase in place.
    pub(in crate::life) fn phase_in(&self, round: u64) -> (&Shape, Cell) {
        let (phase, moved) = self.entry.orbit.after(round as i64 - self.round as i64);
        (phase, moved.plus(self.corner))
    }

    pub(in crate::life) fn cells_in(&self, round: u64) -> impl Iterator<Item = Cell> {
        let (phase, shift) = self.phase_in(round);
        phase.cells().iter().map(move |cell| cell.plus(shift))
    }

    /// `false` only if the two are sure to stay out of each other's reach from `round` on.
    pub(in crate::life) fn may_meet(&self, other: &Piece, round: u64) -> bool {
        self.course.may_meet(&other.course, round) && !self.flies_beside(other)
    }

    /// Whether the two keep pace, out of each other's reach in every pairing of their phases.
    fn flies_beside(&self, other: &Piece) -> bool {
        let is_apart = |round: u64| {
            let (phase, shift) = other.phase_in(round);
            let mut sweep = phase.sweep(REACH);
            self.cells_in(round).all(|cell| sweep.around(cell.plus(shift.negated())).count() == 0)
        };
        self.course.has_velocity_of(&other.course)
            && least_common_multiple(self.period(), other.period())
                .is_some_and(|rounds| rounds <= MOST_PAIRINGS && (0..rounds).all(is_apart))
    }

    fn period(&self) -> u64 {
        self.entry.orbit.cycle.period
    }
}

/// Pieces that will never affect each other, from `round` on.
pub(in crate::life) struct Ash {
    pub(in crate::life) pieces: Vec<Piece>,
    pub(in crate::life) round: u64,
}

impl Ash {
    /// Tries to prove that the creatures of a round are ash, by watching them for `watch` rounds.
    /// No piece with a longer period than that is found.
    pub(in crate::life) fn prove(
        creatures: &Shape,
        round: u64,
        watch: u64,
        catalogue: &mut Catalogue,
    ) -> Result<Option<Ash>> {
        let mut simulation = creatures.simulation(catalogue.rule, catalogue.tuning)?;
        let mut pieces = Vec::new();
        for cluster in clusters(creatures, &envelope(&mut simulation, watch)?) {
            let Some(piece) = catalogue.piece(cluster, round, watch)? else { return Ok(None) };
            pieces.push(piece);
        }
        Ok(Ash::of_pieces(pieces, round))
    }

    /// Tries to prove that the creatures repeat as one piece. That finds a spaceship whose clusters
    /// would not: its trail may die far behind it, or lie there until the ship's tail eats it.
    pub(in crate::life) fn prove_whole(
        creatures: &Shape,
        round: u64,
        watch: u64,
        catalogue: &mut Catalogue,
    ) -> Result<Option<Ash>> {
        let piece = catalogue.piece(creatures.clone(), round, watch)?;
        Ok(piece.map(|piece| Ash { pieces: vec![piece], round }))
    }

    /// Takes pieces of which those that stand still are known to leave each other alone.
    /// Checks that those that fly will never meet anything.
    pub(in crate::life) fn of_pieces(pieces: Vec<Piece>, round: u64) -> Option<Ash> {
        let is_alone = |(index, ship): (usize, &Piece)| {
            let mut others = pieces[..index].iter().chain(&pieces[index + 1..]);
            !ship.entry.orbit.is_moving() || !others.any(|other| ship.may_meet(other, round))
        };
        pieces.iter().enumerate().all(is_alone).then_some(Ash { pieces, round })
    }

    pub(in crate::life) fn objects(&self) -> impl Iterator<Item = &Object> {
        self.pieces.iter().flat_map(|piece| &piece.entry.objects)
    }

    pub(in crate::life) fn inventory(&self) -> Inventory {
        let mut inventory = Inventory::default();
        self.objects().for_each(|object| inventory.add(object, 1));
        inventory
    }

    pub(in crate::life) fn cells_in(&self, round: u64) -> Shape {
        Shape::new(self.pieces.iter().flat_map(|piece| piece.cells_in(round)).collect())
    }

    /// The rounds after which every piece is in the same phase again, if 64 bits hold them.
    pub(in crate::life) fn period(&self) -> Option<u64> {
        self.pieces.iter().map(Piece::period).try_fold(1, least_common_multiple)
    }

    /// Whether all pieces stand still, or all fly the same way at the same speed.
    pub(in crate::life) fn keeps_together(&self) -> bool {
        self.pieces.windows(2).all(|pair| pair[0].course.has_velocity_of(&pair[1].course))
    }

    /// The first round from which a run is this ash. The run is at an earlier round, which counts
    /// as `first`, and `populations` are those of its rounds from there to the ash's own.
    ///
    /// The pieces are played backward for as long as their population is the run's.
    pub(in crate::life) fn first_round(
        &self,
        run: &mut Simulation,
        first: u64,
        populations: &[u32],
    ) -> Result<u64> {
        // For each period, the population of its pieces by the round's remainder.
        let mut by_period: BTreeMap<u64, Vec<u64>> = BTreeMap::new();
        for piece in &self.pieces {
            let sums =
                by_period.entry(piece.period()).or_insert_with(|| vec![0; piece.period() as usize]);
            (0..).zip(sums).for_each(|(round, sum)| *sum += piece.phase_in(round).0.population());
        }
        let differs = |&round: &u64| {
            let sums = by_period.iter().map(|(period, sums)| sums[(round % period) as usize]);
            sums.sum::<u64>() != u64::from(populations[(round - first) as usize])
        };
        let mut round = (first..self.round).rfind(differs).map_or(first, |round| round + 1);
        run.step(round - first)?;
        while round < self.round && Shape::of(run.cells())? != self.cells_in(round) {
            run.step(1)?;
            round += 1;
        }
        Ok(round)
    }
}

pub(in crate::life) fn greatest_common_divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

fn least_common_multiple(a: u64, b: u64) -> Option<u64> {
    (a / greatest_common_divisor(a, b)).checked_mul(b)
}
