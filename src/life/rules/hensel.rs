//! Alan Hensel's letters, which tell apart the ways that so many neighbours can lie.
//!
//! In `B2a/S`, a cell is born if it has two neighbours and they are next to each other.

use super::Neighbourhood;
use crate::life::rules::geometry::{Cell, Symmetry};

const N: Cell = Cell::NORTH;
const NE: Cell = Cell::NORTH_EAST;
const E: Cell = Cell::EAST;
const SE: Cell = Cell::SOUTH_EAST;
const S: Cell = Cell::SOUTH;
const SW: Cell = Cell::SOUTH_WEST;
const W: Cell = Cell::WEST;
const NW: Cell = Cell::NORTH_WEST;

/// For one to four neighbours: each letter, with one of the ways that its neighbours can lie.
const LETTERS: [&[(char, &[Cell])]; 4] = [
    &[('c', &[NE]), ('e', &[N])],
    &[
        ('a', &[N, NE]),
        ('c', &[NE, SE]),
        ('e', &[N, E]),
        ('i', &[N, S]),
        ('k', &[N, SE]),
        ('n', &[NE, SW]),
    ],
    &[
        ('a', &[N, NE, E]),
        ('c', &[NE, SE, SW]),
        ('e', &[N, E, S]),
        ('i', &[N, NE, NW]),
        ('j', &[N, NE, W]),
        ('k', &[N, E, SW]),
        ('n', &[N, NE, SE]),
        ('q', &[N, NE, SW]),
        ('r', &[N, NE, S]),
        ('y', &[N, SE, SW]),
    ],
    &[
        ('a', &[N, NE, E, SE]),
        ('c', &[NE, SE, SW, NW]),
        ('e', &[N, E, S, W]),
        ('i', &[N, NE, SE, S]),
        ('j', &[N, NE, S, W]),
        ('k', &[N, NE, SE, W]),
        ('n', &[N, NE, SE, NW]),
        ('q', &[N, NE, E, SW]),
        ('r', &[N, NE, E, S]),
        ('t', &[N, NE, S, NW]),
        ('w', &[N, NE, SW, W]),
        ('y', &[N, NE, SE, SW]),
        ('z', &[N, NE, S, SW]),
    ],
];

/// The letters that may follow a count, in alphabetical order, each with one of its neighbourhoods.
/// The centre is empty. The counts 0 and 8 have no letters.
pub(super) fn letters(count: u32) -> Vec<(char, Neighbourhood)> {
    let neighbourhood = |places: &[Cell]| match count {
        ..=4 => Neighbourhood::of(places.iter().copied()),
        // Past four, a letter says where the empty neighbours lie.
        _ => {
            let around = [N, NE, E, SE, S, SW, W, NW];
            Neighbourhood::of(around.into_iter().filter(|place| !places.contains(place)))
        }
    };
    match count.min(8 - count) {
        0 => Vec::new(),
        fewer => LETTERS[fewer as usize - 1]
            .iter()
            .map(|&(letter, places)| (letter, neighbourhood(places)))
            .collect(),
    }
}

/// All the neighbourhoods that have the same letter as this one.
pub(super) fn alike(cells: Neighbourhood) -> impl Iterator<Item = Neighbourhood> {
    Symmetry::of_square().into_iter().map(move |symmetry| cells.turned(symmetry))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn each_neighbourhood_has_exactly_one_letter() {
        for count in 1..=7 {
            let of_letters = letters(count).into_iter().map(|(_, cells)| alike(cells).collect());
            let mut lettered: Vec<Neighbourhood> =
                of_letters.flat_map(|all: BTreeSet<Neighbourhood>| all).collect();
            lettered.sort();
            let has_count =
                |cells: &Neighbourhood| !cells.is_alive() && cells.neighbours() == count;
            assert_eq!(lettered, Neighbourhood::all().filter(has_count).collect::<Vec<_>>());
        }
    }
}
