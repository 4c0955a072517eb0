//! Follows a bounded board to its first repeat, and names what is on it then.

use anyhow::Result;

use super::{Fate, Limit, Limits, Periodicity, Remains, plane};
use crate::life::game::simulation::{Cycle, Pulse, Simulation};
use crate::life::objects::{Ash, Catalogue, Piece, Shape, clusters, envelope};
use crate::life::rules::geometry::{Cell, Surface};

pub(super) fn fate(
    run: &mut Simulation,
    limits: Limits,
    catalogue: &mut Catalogue,
    pulse: Pulse<'_>,
) -> Result<(Fate, Remains)> {
    let cycle = loop {
        let round = run.round();
        if run.population()? == 0 {
            return Ok((Fate::Dies { lifespan: round }, Remains::default()));
        } else if let Some(cycle) = run.cycle() {
            break cycle;
        } else if round == limits.rounds {
            return Ok((Fate::Unknown(Limit::Rounds(round)), Remains::default()));
        }
        for (round, tally) in (round + 1..).zip(run.count_until_stable(limits.rounds - round)?) {
            if tally.population > limits.population.into() {
                let limit = Limit::Population { most: limits.population, round };
                return Ok((Fate::Unknown(limit), Remains::default()));
            }
        }
        pulse(run.round())?;
    };
    let lifespan = run.first_round_of(cycle)?;
    let mut run = run.replay(lifespan)?;
    let population = run.population()? as u64;
    let (ash, strays) = contents(&mut run, cycle, catalogue)?;
    let fate = if lifespan > 0 {
        Fate::Settles { lifespan, period: Some(cycle.period) }
    } else {
        // Only what repeats on the plane in the same way has an apgcode.
        let is_as_on_plane =
            strays == 0 && ash.pieces.iter().all(|piece| !piece.entry.orbit.is_moving());
        Fate::Repeats(Periodicity {
            period: Some(cycle.period),
            shift: Cell::ORIGIN,
            heat: cycle.heat(),
            apgcode: if is_as_on_plane { plane::repeat(&ash, catalogue).apgcode } else { None },
        })
    };
    Ok((fate, Remains { population, objects: ash.inventory(), strays }))
}

/// The pieces of a board that repeats, and how many of its creatures are in none.
///
/// A glider on a torus passes close to everything, so a short watch tells it apart best, while an
/// oscillator needs a watch of its period. So longer and longer ones are tried.
fn contents(run: &mut Simulation, cycle: Cycle, catalogue: &mut Catalogue) -> Result<(Ash, u64)> {
    let round = run.round();
    let population = run.population()? as u64;
    let mut best = Vec::new();
    let mut strays = population;
    let held = |pieces: &[Piece]| -> u64 {
        pieces.iter().map(|piece| piece.phase_in(round).0.population()).sum()
    };
    let mut watch: u64 = 2;
    while strays > 0 && watch < 2 * cycle.period.max(2) {
        let from = run.round();
        let mut pieces = Vec::new();
        for cluster in clusters_on_board(run, watch)? {
            pieces.extend(catalogue.piece(cluster, from, watch)?);
        }
        if held(&pieces) > held(&best) {
            keep_true_pieces(run, cycle.period, &mut pieces)?;
            // On a tiny torus a piece may lie over itself, and hold more creatures than there are.
            if (held(&best) + 1..=population).contains(&held(&pieces)) {
                strays = population - held(&pieces);
                best = pieces;
            }
        }
        watch *= 2;
    }
    Ok((Ash { pieces: best, round }, strays))
}

/// Plays `watch` rounds, and returns the clusters of the round before them.
/// One that lies across joined edges comes whole, with some cells beyond the edge.
fn clusters_on_board(run: &mut Simulation, watch: u64) -> Result<Vec<Shape>> {
    let surface = run.surface();
    let creatures = Shape::of(run.cells())?;
    let envelope = envelope(run, watch)?;
    if !surface.wraps() {
        return Ok(clusters(&creatures, &envelope));
    }
    let with_copies_around = |shape: &Shape| {
        Shape::new(shape.cells().iter().flat_map(|&cell| surface.images(cell)).collect())
    };
    let mut all = clusters(&with_copies_around(&creatures), &with_copies_around(&envelope));
    // Of a cluster's copies, the one is kept that has its first creature on the board itself.
    // A cluster that meets a copy of itself is no object.
    all.retain(|cluster| {
        let folded = on_board(surface, cluster.cells().iter().copied());
        folded.population() == cluster.population()
            && folded.cells().first().is_some_and(|first| cluster.cells().contains(first))
    });
    Ok(all)
}

/// Brings in the cells that lie beyond joined edges.
fn on_board(surface: Surface, cells: impl Iterator<Item = Cell>) -> Shape {
    let inside = |cell: Cell| surface.stand_in(cell).filter(|_| surface.wraps()).unwrap_or(cell);
    Shape::new(cells.map(inside).collect())
}

/// Keeps the pieces that are on the board in every round to come.
///
/// A glider from a gun may look true for many periods before it crashes. So whole periods are
/// played until every piece has failed, or has been back where it began.
fn keep_true_pieces(run: &mut Simulation, period: u64, pieces: &mut Vec<Piece>) -> Result<()> {
    let surface = run.surface();
    let start = run.round();
    let cells_on_board = |piece: &Piece, round: u64| on_board(surface, piece.cells_in(round));
    let mut unproved = std::mem::take(pieces);
    // Only across joined edges can a ship come back.
    unproved.retain(|piece| surface.wraps() || !piece.entry.orbit.is_moving());
    while !unproved.is_empty() {
        for _ in 0..period {
            let round = run.round();
            let creatures = Shape::of(run.cells())?;
            let is_alive = |&cell: &Cell| creatures.holds(cell);
            unproved.retain(|piece| cells_on_board(piece, round).cells().iter().all(is_alive));
            run.step(1)?;
        }
        let is_back = |piece: &mut Piece| {
            (run.round() - start).is_multiple_of(piece.entry.orbit.cycle.period)
                && cells_on_board(piece, run.round()) == cells_on_board(piece, start)
        };
        pieces.extend(unproved.extract_if(.., is_back));
    }
    Ok(())
}
