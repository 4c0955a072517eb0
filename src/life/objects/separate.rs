//! Splits a cluster into the smallest groups that each evolve alone as they do in company.
//!
//! A creature belongs with its neighbours, and with those that it was born among. That joins the
//! creatures of all phases into islands. Islands can then affect each other in one way only: an
//! empty cell between them may stay empty because they crowd it together.

use std::collections::BTreeSet;

use super::Shape;
use super::cluster::UnionFind;
use super::piece::Orbit;
use crate::life::rules::geometry::Cell;
use crate::life::rules::{Neighbourhood, Neighbours, Rule};

/// Groups are looked for by giving the islands up to this many colours.
/// An empty cell touches at most four islands.
const MOST_COLOURS: usize = 4;
/// The search for one colouring gives up after this many steps, and the islands stay together.
const MOST_STEPS: usize = 1 << 20;

/// An empty cell that stays empty. It lists each island that touches it, in rising order, with the
/// neighbours that belong to that island.
type Gap = Vec<(usize, Neighbourhood)>;

/// A cell that has a creature of an island as one of its neighbours.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Touch {
    cell: Cell,
    island: usize,
    neighbour: Neighbourhood,
}

/// The objects of an orbit, each in its first phase.
pub(super) fn separate(orbit: &Orbit, rule: &Rule, neighbours: Neighbours) -> Vec<Shape> {
    let (islands, count) = islands(orbit, neighbours.cells());
    let gaps =
        if count > 1 { shared_gaps(orbit, &islands, rule, neighbours.cells()) } else { Vec::new() };
    let mut groups = vec![IslandGroup { islands: (0..count).collect(), gaps }];
    let mut object_of = vec![0; count];
    let mut objects: Vec<Vec<Cell>> = Vec::new();
    while let Some(group) = groups.pop() {
        match group.colouring(rule) {
            Some(colours) => groups.extend(group.split(&colours)),
            None => {
                group.islands.iter().for_each(|&island| object_of[island] = objects.len());
                objects.push(Vec::new());
            }
        }
    }
    for (&cell, &island) in orbit.phases[0].cells().iter().zip(&islands[0]) {
        objects[object_of[island]].push(cell);
    }
    objects.into_iter().map(Shape::new).collect()
}

/// For each phase, the island of each creature; and how many islands there are.
/// A creature affects the cells in its `reach`.
fn islands(orbit: &Orbit, reach: Neighbourhood) -> (Vec<Vec<usize>>, usize) {
    // The creatures of all phases are numbered in one run. These are the first of each phase.
    let mut starts = vec![0];
    for (round, phase) in orbit.phases.iter().enumerate() {
        starts.push(starts[round] + phase.cells().len());
    }
    let period = orbit.phases.len();
    let mut sets = UnionFind::new(starts[period]);
    for (round, phase) in orbit.phases.iter().enumerate() {
        let (next, moved) = orbit.after(round as i64 + 1);
        let mut neighbours = phase.sweep(1);
        let mut children = next.sweep(1);
        for (index, &cell) in (starts[round]..).zip(phase.cells()) {
            let reaches = |from: Cell, to: Cell| reach.holds(to.plus(from.negated()));
            let is_neighbour = |&other: &usize| reaches(cell, phase.cells()[other]);
            for neighbour in neighbours.around(cell).filter(is_neighbour) {
                sets.join(index, starts[round] + neighbour);
            }
            let parent = cell.plus(moved.negated());
            let is_child = |&other: &usize| reaches(parent, next.cells()[other]);
            for child in children.around(parent).filter(is_child) {
                sets.join(index, starts[(round + 1) % period] + child);
            }
        }
    }
    let (labels, count) = sets.labels();
    (starts.windows(2).map(|phase| labels[phase[0]..phase[1]].to_vec()).collect(), count)
}

/// The gaps in which some of the islands, without the others, would give a birth.
fn shared_gaps(
    orbit: &Orbit,
    islands: &[Vec<usize>],
    rule: &Rule,
    reach: Neighbourhood,
) -> Vec<Gap> {
    let mut gaps: BTreeSet<Gap> = BTreeSet::new();
    for (phase, islands) in orbit.phases.iter().zip(islands) {
        let mut touches: Vec<Touch> = Vec::new();
        for place in reach.creatures() {
            let neighbour = Neighbourhood::of([place]);
            for (creature, &island) in phase.cells().iter().zip(islands) {
                touches.push(Touch { cell: creature.plus(place.negated()), island, neighbour });
            }
        }
        touches.sort();
        // A cell that two islands touch is empty now and in the next round, or it would join them.
        let is_shared = |touches: &&[Touch]| touches[0].island != touches[touches.len() - 1].island;
        for touches in touches.chunk_by(|a, b| a.cell == b.cell).filter(is_shared) {
            let mut gap = Gap::new();
            for own in touches.chunk_by(|a, b| a.island == b.island) {
                gap.push((own[0].island, own.iter().map(|touch| touch.neighbour).collect()));
            }
            if could_give_birth(&gap, rule) {
                gaps.insert(gap);
            }
        }
    }
    gaps.into_iter().collect()
}

/// Whether any subset of a gap's islands would give a birth in it.
fn could_give_birth(gap: &Gap, rule: &Rule) -> bool {
    (1..1_u32 << gap.len()).any(|choice| {
        let chosen = gap.iter().enumerate().filter(|(index, _)| choice >> index & 1 == 1);
        rule.next(chosen.map(|(_, &(_, neighbours))| neighbours).collect())
    })
}

/// Islands that evolve alone as they do in company.
#[derive(Default)]
struct IslandGroup {
    islands: Vec<usize>,
    /// Here an island is given by its place in `islands`.
    gaps: Vec<Gap>,
}

impl IslandGroup {
    /// A colour for each island, at least two in all, such that each colour can do without the rest.
    fn colouring(&self, rule: &Rule) -> Option<Vec<usize>> {
        let count = self.islands.len();
        if count == 1 {
            return None;
        }
        let each_alone: Vec<usize> = (0..count).collect();
        if self.gaps.iter().all(|gap| stays_empty(gap, &each_alone, rule)) {
            return Some(each_alone);
        }
        let mut sets = UnionFind::new(count);
        for gap in &self.gaps {
            gap.iter().for_each(|&(island, _)| sets.join(gap[0].0, island));
        }
        match sets.labels() {
            (_, 1) => (2..=MOST_COLOURS).find_map(|colours| self.search(colours, rule)),
            (parts, _) => Some(parts),
        }
    }

    /// Backtracks through the colourings. A gap is tested once its last island has a colour.
    fn search(&self, most: usize, rule: &Rule) -> Option<Vec<usize>> {
        let count = self.islands.len();
        let mut closed_by: Vec<Vec<&Gap>> = vec![Vec::new(); count];
        self.gaps.iter().for_each(|gap| closed_by[gap[gap.len() - 1].0].push(gap));
        let mut colours = vec![0; count];
        let mut island = 0;
        for _ in 0..MOST_STEPS {
            if closed_by[island].iter().all(|gap| stays_empty(gap, &colours, rule)) {
                if island + 1 < count {
                    island += 1;
                    continue;
                } else if colours.iter().any(|&colour| colour != 0) {
                    return Some(colours);
                }
            }
            while colours[island] + 1 == most {
                colours[island] = 0;
                island -= 1;
            }
            // Another colour for the first island would only swap the colours' names.
            if island == 0 {
                break;
            }
            colours[island] += 1;
        }
        None
    }

    fn split(&self, colours: &[usize]) -> Vec<IslandGroup> {
        let mut groups: Vec<IslandGroup> =
            self.islands.iter().map(|_| IslandGroup::default()).collect();
        let mut places = Vec::new();
        for (&island, &colour) in self.islands.iter().zip(colours) {
            places.push(groups[colour].islands.len());
            groups[colour].islands.push(island);
        }
        for gap in &self.gaps {
            let touching: BTreeSet<usize> =
                gap.iter().map(|&(island, _)| colours[island]).collect();
            for colour in touching {
                let own = gap.iter().filter(|&&(island, _)| colours[island] == colour);
                let renumbered = own.map(|&(island, cells)| (places[island], cells)).collect();
                groups[colour].gaps.push(renumbered);
            }
        }
        groups.retain(|group| !group.islands.is_empty());
        groups
    }
}

/// Whether no colour alone would give a birth in the gap.
fn stays_empty(gap: &Gap, colours: &[usize], rule: &Rule) -> bool {
    gap.iter().all(|&(island, _)| {
        let alike = gap.iter().filter(|&&(other, _)| colours[other] == colours[island]);
        !rule.next(alike.map(|&(_, neighbours)| neighbours).collect())
    })
}
