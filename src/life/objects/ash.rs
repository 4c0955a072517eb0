//! What is left of a pattern once nothing new can happen, and the proof of that.

use std::collections::BTreeMap;

use anyhow::Result;

use super::piece::{Piece, least_common_multiple};
use super::{Catalogue, Inventory, LifeObject, Shape, clusters, envelope};
use crate::life::game::simulation::Simulation;

/// Pieces that will never affect each other, from `round` on.
pub(crate) struct Ash {
    pub(crate) pieces: Vec<Piece>,
    pub(crate) round: u64,
}

impl Ash {
    /// Tries to prove that the creatures of a round are ash, by watching them for `watch` rounds.
    /// No piece with a longer period than that is found.
    pub(crate) fn prove(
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
    pub(crate) fn prove_whole(
        creatures: &Shape,
        round: u64,
        watch: u64,
        catalogue: &mut Catalogue,
    ) -> Result<Option<Ash>> {
        let piece = catalogue.piece(creatures.clone(), round, watch)?;
        Ok(piece.map(|piece| Ash { pieces: vec![piece], round }))
    }

    /// The pieces as ash, if those that fly will never meet anything.
    /// The caller must know that those that stand still leave each other alone.
    pub(crate) fn of_pieces(pieces: Vec<Piece>, round: u64) -> Option<Ash> {
        let is_alone = |(index, ship): (usize, &Piece)| {
            let mut others = pieces[..index].iter().chain(&pieces[index + 1..]);
            !ship.entry.orbit.is_moving() || !others.any(|other| ship.may_meet(other, round))
        };
        pieces.iter().enumerate().all(is_alone).then_some(Ash { pieces, round })
    }

    pub(crate) fn objects(&self) -> impl Iterator<Item = &LifeObject> {
        self.pieces.iter().flat_map(|piece| &piece.entry.objects)
    }

    pub(crate) fn inventory(&self) -> Inventory {
        let mut inventory = Inventory::default();
        self.objects().for_each(|object| inventory.add(object, 1));
        inventory
    }

    pub(crate) fn cells_in(&self, round: u64) -> Shape {
        Shape::new(self.pieces.iter().flat_map(|piece| piece.cells_in(round)).collect())
    }

    /// The rounds after which every piece is in the same phase again, if 64 bits hold them.
    pub(crate) fn period(&self) -> Option<u64> {
        self.pieces.iter().map(Piece::period).try_fold(1, least_common_multiple)
    }

    /// Whether all pieces stand still, or all fly the same way at the same speed.
    pub(crate) fn keeps_together(&self) -> bool {
        self.pieces.windows(2).all(|pair| pair[0].trajectory.has_velocity_of(&pair[1].trajectory))
    }

    /// The first round from which a run is this ash. The run is at an earlier round, which counts
    /// as `first`, and `populations` are those of its rounds from there to the ash's own.
    ///
    /// The pieces are played backward for as long as their population is the run's.
    pub(crate) fn first_round(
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
        // Equal populations prove nothing, so from there on the cells themselves are compared.
        let mut round = (first..self.round).rfind(differs).map_or(first, |round| round + 1);
        run.step(round - first)?;
        while round < self.round && Shape::of(run.cells())? != self.cells_in(round) {
            run.step(1)?;
            round += 1;
        }
        Ok(round)
    }
}
