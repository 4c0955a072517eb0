//! Finds the period of a gun or a puffer on its cells, and what it makes in that time.
//!
//! A site of the far round is cut out with a wide margin, and played. The damage at the cut spreads
//! by at most a cell a round, so the middle stays exact.

use anyhow::Result;

use super::Limits;
use crate::life::engine::cells::{Cells, CellsExt, Cropped, Scatter, Store, Strip};
use crate::life::engine::memory::OutOfMemory;
use crate::life::engine::{EngineKind, Tuning};
use crate::life::game::simulation::{Pulse, Simulation};
use crate::life::game::world::World;
use crate::life::objects::{Ash, Catalogue, Envelope, Inventory, REACH, Shape, clusters};
use crate::life::rules::geometry::{Cell, Surface, Window};

/// So many cells around a site's rare blocks are compared too.
const SURROUNDINGS: i64 = 192;
/// Periods up to this are tried first. Each further try allows four times as much, with a wider margin.
const FIRST_BOUND: u64 = 256;
/// The search for a period plays at most this many creatures, over all its rounds.
const MOST_PLAYED: u128 = 1 << 31;
/// A source is cut from its products at one of this many distances, which are so many cells apart.
const CUTS: (i64, i64) = (10, 13);
/// The products are watched for so many rounds. The longer watch finds ships of a long period.
const WATCHES: [u64; 2] = [32, 512];
/// Products are not taken to have phases that differ by more than this factor.
const MOST_SWELLING: u128 = 8;

/// A part of a growing pattern that comes back as it was, in place or further on.
#[derive(Clone)]
pub(crate) struct Source {
    /// The least rounds after which it does so.
    pub(crate) period: u64,
    pub(crate) shift: Cell,
    /// `None` if what it makes is not separate objects, as with a wick or a row of guns.
    pub(crate) products: Option<Products>,
}

/// The objects that a source makes in one period.
#[derive(Clone)]
pub(crate) struct Products {
    pub(crate) objects: Inventory,
    /// Their creatures, on average over their phases.
    pub(super) mean_population: f64,
    /// Their creatures if each is in its smallest phase, and if each is in its largest.
    pub(super) range: (u128, u128),
}

impl Products {
    fn of(ash: &Ash) -> Products {
        let mut products =
            Products { objects: ash.inventory(), mean_population: 0.0, range: (0, 0) };
        for orbit in ash.pieces.iter().map(|piece| &piece.entry.orbit) {
            let total: u64 = orbit.phases.iter().map(Shape::population).sum();
            products.mean_population += total as f64 / orbit.cycle.period as f64;
            products.range.0 += orbit.cycle.range.0;
            products.range.1 += orbit.cycle.range.1;
        }
        products
    }
}

impl Source {
    /// The creatures that it adds in a round, on average.
    pub(super) fn mean_rate(&self) -> Option<f64> {
        self.products.as_ref().map(|products| products.mean_population / self.period as f64)
    }
}

/// What is at a site.
pub(super) enum Finding {
    Source(Source),
    /// Only objects that go their own way, such as the first gliders of a stream.
    Objects,
    /// It was not seen to recur.
    Unexplained,
}

impl Finding {
    pub(super) fn source(self) -> Option<Source> {
        if let Finding::Source(source) = self { Some(source) } else { None }
    }
}

/// A place in the far round where the cells are not just a stream or a trail.
pub(super) struct Site<'a> {
    far: &'a dyn Cells,
    /// The box of its rare blocks.
    core: Window,
    /// The core and its surroundings.
    view: Window,
    /// The rows and columns that it has moved in a round, on average since round 0.
    velocity: [f64; 2],
    /// How wrong that may be, since it is not known where in the pattern it started.
    doubt: f64,
    limits: Limits,
}

/// A site that has come back as it was.
struct Recurrence {
    /// The site with its margin.
    run: Simulation,
    period: u64,
    shift: Cell,
    /// The creatures in view at the start.
    creatures: Shape,
}

impl<'a> Site<'a> {
    /// `start` is the box of the whole pattern, `rounds` earlier.
    pub(super) fn new(
        far: &'a dyn Cells,
        core: Window,
        start: Window,
        rounds: u64,
        limits: Limits,
    ) -> Site<'a> {
        let moved = [core.top - start.top, core.left - start.left];
        let width = |window: Window| window.rows().max(window.cols());
        Site {
            far,
            core,
            view: core.grown(SURROUNDINGS),
            velocity: moved.map(|cells| cells as f64 / rounds as f64),
            // It may also have started late, by up to the rounds that are followed.
            doubt: (width(start) + width(core) + limits.rounds) as f64 / rounds as f64,
            limits,
        }
    }

    pub(super) fn examine(&self, catalogue: &mut Catalogue, pulse: Pulse<'_>) -> Result<Finding> {
        let Some(mut seen) = self.recurrence(catalogue, pulse)? else {
            return Ok(Finding::Unexplained);
        };
        let zone = self.zone(&mut seen, pulse)?;
        let creatures = seen.creatures.keeping(|cell| zone.holds(cell));
        if creatures.population() == 0 {
            return Ok(Finding::Objects);
        }
        let (period, shift) = self.least_period(&mut seen, &creatures, &zone)?;
        seen.run.reset();
        seen.run.step(period)?;
        let later = Shape::of(seen.run.cells())?;
        let mut products = None;
        for cut in self.cuts(&creatures) {
            pulse(0)?;
            products = made_by(&cut, period, shift, &later, catalogue)?;
            if products.is_some() {
                break;
            }
        }
        Ok(match products {
            Some(products) if products.objects.total() == 0 => Finding::Objects,
            products => Finding::Source(Source { period, shift, products }),
        })
    }

    /// How far its velocity takes it in some rounds, and whether that may be exactly so.
    fn shift_after(&self, rounds: u64) -> (Cell, bool) {
        let exact = self.velocity.map(|speed| speed * rounds as f64);
        let is_whole = |cells: &f64| (cells - cells.round()).abs() <= self.doubt * rounds as f64;
        let shift = Cell { row: exact[0].round() as i64, col: exact[1].round() as i64 };
        (shift, exact.iter().all(is_whole))
    }

    /// Plays until all in view is as it was, as far on as its velocity takes it.
    fn recurrence(&self, catalogue: &Catalogue, pulse: Pulse<'_>) -> Result<Option<Recurrence>> {
        let mut bound = FIRST_BOUND.min(self.limits.rounds);
        let mut played: u128 = 0;
        loop {
            // Both the view and the damage may move by a cell a round.
            let mut run = self.cut_out(self.view.grown(2 * bound as i64), catalogue)?;
            played += run.population()? * u128::from(bound);
            if played > MOST_PLAYED {
                return Ok(None);
            }
            let creatures = self.in_view(&run, Cell::ORIGIN)?;
            // A creature that was missing the last time most likely still is, and is quick to check.
            let mut missing: Option<Cell> = None;
            for period in 1..=bound {
                run.step(1)?;
                pulse(0)?;
                let (shift, is_exact) = self.shift_after(period);
                let is_missing = |cell: Cell| run.cells().holds(cell.plus(shift)).map(|is| !is);
                if !is_exact || missing.map_or(Ok(false), is_missing)? {
                    continue;
                }
                let now = self.in_view(&run, shift)?;
                if now == creatures {
                    return Ok(Some(Recurrence { run, period, shift, creatures }));
                }
                missing = creatures.cells().iter().copied().find(|&cell| !now.holds(cell));
            }
            if bound == self.limits.rounds {
                return Ok(None);
            }
            bound = (4 * bound).min(self.limits.rounds);
        }
    }

    /// The cells in view that the source and its products use, as the view moves along with them.
    /// What never comes near those only lies beside the source, and has a period of its own.
    fn zone(&self, seen: &mut Recurrence, pulse: Pulse<'_>) -> Result<Shape> {
        let mut envelope = Envelope::default();
        seen.run.reset();
        for round in 0..=seen.period {
            seen.run.step(round - seen.run.round())?;
            pulse(0)?;
            let (shift, _) = self.shift_after(round);
            envelope.add(&Cropped(seen.run.cells(), self.view.shifted(shift)), shift.negated())?;
        }
        let envelope = envelope.finish();
        let mut parts = clusters(&envelope, &envelope);
        // Products leave the view, so their part of the envelope reaches its edge.
        parts.retain(|part| !self.view.grown(-REACH).encloses(part.bounding_box()));
        Ok(Shape::new(parts.iter().flat_map(Shape::cells).copied().collect()))
    }

    /// More creatures than the limit allows count as a lack of memory.
    fn cut_out(&self, window: Window, catalogue: &Catalogue) -> Result<Simulation> {
        let mut strips: Vec<Strip> = Vec::new();
        let mut population: u64 = 0;
        self.far.strips(window, &mut |strip| {
            strips.push(strip);
            population += u64::from(strip.bits.count_ones());
            let has_room = population <= self.limits.population.into();
            if has_room { Ok(()) } else { Err(OutOfMemory::System.into()) }
        })?;
        let world =
            World::new(Store::Scatter(Scatter::new(strips)), Surface::Plane, catalogue.rule);
        Simulation::new(world, Tuning { engine: EngineKind::Tiles, ..catalogue.tuning })
    }

    /// The creatures in the view when that has moved by `shift`, moved back.
    fn in_view(&self, run: &Simulation, shift: Cell) -> Result<Shape> {
        Ok(Shape::of(&Cropped(run.cells(), self.view.shifted(shift)))?.shifted(shift.negated()))
    }

    /// The least period of the `creatures` in a zone, and their shift. It divides that of the view.
    fn least_period(
        &self,
        seen: &mut Recurrence,
        creatures: &Shape,
        zone: &Shape,
    ) -> Result<(u64, Cell)> {
        let Recurrence { ref mut run, period, shift, .. } = *seen;
        run.reset();
        for times in (2..=period as i64).rev() {
            if [period as i64, shift.row, shift.col].iter().all(|length| length % times == 0) {
                let part = period / times as u64;
                let shift = Cell { row: shift.row / times, col: shift.col / times };
                run.step(part - run.round())?;
                if self.in_view(run, shift)?.keeping(|cell| zone.holds(cell)) == *creatures {
                    return Ok((part, shift));
                }
            }
        }
        Ok((period, shift))
    }

    /// Ways to take the core without what has left it: between clusters, or else along a straight line.
    fn cuts(&self, creatures: &Shape) -> impl Iterator<Item = Shape> {
        let (count, step) = CUTS;
        let frames = (0..count).map(move |index| self.core.grown(index * step));
        let groups = clusters(creatures, creatures);
        let between_clusters = frames.clone().map(move |frame| {
            let inside =
                groups.iter().filter(|group| frame.overlap(group.bounding_box()).is_some());
            Shape::new(inside.flat_map(Shape::cells).copied().collect())
        });
        between_clusters.chain(frames.map(|frame| creatures.keeping(|cell| frame.contains(cell))))
    }
}

/// Plays a source alone. It must come back whole with some ash, all as in the `later` round of its site.
fn made_by(
    source: &Shape,
    period: u64,
    shift: Cell,
    later: &Shape,
    catalogue: &mut Catalogue,
) -> Result<Option<Products>> {
    let mut alone = source.simulation(catalogue.rule, catalogue.tuning)?;
    alone.step(period)?;
    let after = Shape::of(alone.cells())?;
    let rest = after.keeping(|cell| !source.holds(cell.plus(shift.negated())));
    let is_back = after.population() == source.population() + rest.population();
    if !is_back || !rest.cells().iter().all(|&cell| later.holds(cell)) {
        return Ok(None);
    }
    let mut rest_alone = rest.simulation(catalogue.rule, catalogue.tuning)?;
    for watch in WATCHES {
        // What explodes is no ash, and would take long to watch.
        rest_alone.step(watch - rest_alone.round())?;
        if rest_alone.population()? > MOST_SWELLING * u128::from(rest.population()) {
            break;
        }
        let mut ash = Ash::prove(&rest, 0, watch, catalogue)?;
        if ash.is_none() {
            ash = Ash::prove_whole(&rest, 0, watch, catalogue)?;
        }
        if let Some(ash) = ash {
            return Ok(Some(Products::of(&ash)));
        }
    }
    Ok(None)
}
