//! Objects and lifespans as their definitions read, with no thought for speed.

use std::collections::BTreeSet;

use crate::naive::{Cell, World};
use crate::tables::{HEXAGONAL, oriented};

pub type Cells = BTreeSet<Cell>;

/// No longer period is looked for.
pub const LONGEST_PERIOD: usize = 16;
/// The subsets of more islands than this take too long to try.
const MOST_ISLANDS: usize = 8;

/// The creatures of this round and of each of so many more, if only `cells` are in the world.
pub fn rounds(world: &World, cells: &Cells, count: usize) -> Vec<Cells> {
    let first = World { creatures: cells.clone(), ..world.clone() };
    let worlds = std::iter::successors(Some(first), |world| Some(world.next()));
    worlds.take(count + 1).map(|world| world.creatures).collect()
}

fn shifted(cells: &Cells, (down, right): Cell) -> Cells {
    cells.iter().map(|(row, col)| (row + down, col + right)).collect()
}

fn are_near(a: Cell, b: Cell, reach: i64) -> bool {
    (a.0 - b.0).abs() <= reach && (a.1 - b.1).abs() <= reach
}

/// Whether two cells are the same, or neighbours under the world's rule.
fn touch(world: &World, a: Cell, b: Cell) -> bool {
    let sees = |cells: &[Cell]| cells.contains(&(a.0 - b.0, a.1 - b.1));
    are_near(a, b, 1) && world.table.as_ref().is_none_or(|table| sees(table.cells))
}

/// The groups in which each cell is linked to another.
fn groups(cells: &Cells, are_linked: impl Fn(Cell, Cell) -> bool) -> Vec<Cells> {
    let mut groups: Vec<Cells> = Vec::new();
    for &cell in cells {
        let is_near = |group: &Cells| group.iter().any(|&other| are_linked(cell, other));
        let (near, far): (Vec<Cells>, Vec<Cells>) = groups.into_iter().partition(is_near);
        groups = far;
        groups.push(near.into_iter().flatten().chain([cell]).collect());
    }
    groups
}

/// Creatures that repeat when they are alone.
pub struct Repeater {
    phases: Vec<Cells>,
    shift: Cell,
}

impl Repeater {
    pub fn of(world: &World, cells: &Cells) -> Option<Repeater> {
        let rounds = rounds(world, cells, LONGEST_PERIOD);
        (1..=LONGEST_PERIOD).find_map(|period| {
            let (from, to) = (cells.first()?, rounds[period].first()?);
            let shift = (to.0 - from.0, to.1 - from.1);
            let phases = rounds[..period].to_vec();
            (shifted(cells, shift) == rounds[period]).then_some(Repeater { phases, shift })
        })
    }

    /// So many rounds after the first phase, or before it.
    fn after(&self, rounds: i64) -> Cells {
        let period = self.phases.len() as i64;
        let (periods, phase) = (rounds.div_euclid(period), rounds.rem_euclid(period));
        shifted(&self.phases[phase as usize], (self.shift.0 * periods, self.shift.1 * periods))
    }

    /// The same for every phase and place of an object, and for each symmetry of the world's rule.
    pub fn standard_form(&self, world: &World) -> Cells {
        let is_hexagonal = world.table.as_ref().is_some_and(|table| table.cells == HEXAGONAL);
        let mut forms = Vec::new();
        for number in 0..12 {
            let turn = |cell: Cell| oriented(cell, number, is_hexagonal);
            for phase in self
                .phases
                .iter()
                .filter(|_| world.table.as_ref().is_none_or(|table| table.has(turn)))
            {
                let cells: Cells = phase.iter().copied().map(turn).collect();
                let first = cells.first().unwrap();
                forms.push(shifted(&cells, (-first.0, -first.1)));
            }
        }
        forms.into_iter().min().unwrap()
    }

    /// The smallest groups of islands that never touch, and each evolve alone as in company.
    pub fn objects(self, world: &World) -> Option<Vec<Repeater>> {
        let (islands, period) =
            (groups(&self.phases[0], |a, b| touch(world, a, b)), self.phases.len());
        if islands.len() > MOST_ISLANDS {
            return None;
        }
        let together = rounds(world, &self.phases[0], period);
        for subset in 1..1_usize << (islands.len() - 1) {
            let chosen = islands.iter().enumerate().filter(|(index, _)| subset >> index & 1 == 1);
            let one: Cells = chosen.flat_map(|(_, island)| island.clone()).collect();
            let other = &self.phases[0] - &one;
            let (ones, others) = (rounds(world, &one, period), rounds(world, &other, period));
            let is_as_in_company = (0..=period).all(|round| {
                let (one, other) = (&ones[round], &others[round]);
                let is_apart = one.iter().all(|&a| other.iter().all(|&b| !touch(world, a, b)));
                is_apart && (one | other) == together[round]
            });
            if is_as_in_company && ones[period] == shifted(&one, self.shift) {
                let mut objects = Repeater::of(world, &one)?.objects(world)?;
                objects.extend(Repeater::of(world, &other)?.objects(world)?);
                return Some(objects);
            }
        }
        Some(vec![self])
    }
}

/// What a world on the plane has become in some round.
pub struct Ash {
    /// The first round from which the clusters are all that there is.
    pub lifespan: usize,
    pub population: usize,
    pub clusters: Vec<Repeater>,
}

impl Ash {
    /// `None` unless every cluster of that round repeats.
    pub fn of(world: &World, round: usize) -> Option<Ash> {
        let history = rounds(world, &world.creatures, round + LONGEST_PERIOD);
        let lived: Cells = history[round..].iter().flatten().copied().collect();
        let clusters = groups(&lived, |a, b| are_near(a, b, 2))
            .into_iter()
            .map(|group| &group & &history[round]);
        let clusters: Vec<Repeater> =
            clusters.map(|cluster| Repeater::of(world, &cluster)).collect::<Option<_>>()?;
        let is_ash = |earlier: usize| {
            let cells = clusters.iter().flat_map(|one| one.after(earlier as i64 - round as i64));
            cells.collect::<Cells>() == history[earlier]
        };
        let lifespan = (0..=round).rev().take_while(|&earlier| is_ash(earlier)).last()?;
        Some(Ash { lifespan, population: history[lifespan].len(), clusters })
    }
}
