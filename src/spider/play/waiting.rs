//! Where a spider with nothing to catch waits.

use crate::spider::heuristic::{earliest_catch, earliest_landing};
use crate::spider::rules::Rules;
use crate::spider::rules::ant::{Ant, Course, Heading, Speed, border_length, border_square};
use crate::spider::rules::moves::Move;
use crate::spider::rules::square::{Offset, Square};
use crate::support::size::Size;

/// To save time, a longer border is sampled at this many evenly spread squares.
const MOST_ENTRIES: u64 = 256;
/// The weight that the headings of one border square share. An edge has three inward headings and
/// a corner has one, so every share is a whole number.
const WEIGHT_OF_AN_ENTRY: u32 = 3;
/// Each grid of the search for the best square has this many points to each side of its centre.
const GRID_RADIUS: i32 = 4;

/// The square from which the next ant is most likely to be catchable.
pub(crate) struct WaitingPlace {
    size: Size,
    rules: Rules,
    square: Square,
    /// The ants that may come next, each with its weight.
    pub(crate) possible_ants: Vec<(Course, u32)>,
}

impl WaitingPlace {
    pub(crate) fn find(size: Size, speed: Speed, rules: &Rules) -> WaitingPlace {
        let border = border_length(size);
        let mut possible_ants = Vec::new();
        let entries = border.min(MOST_ENTRIES);
        for entry in 0..entries {
            let square = border_square(entry * border / entries, size);
            let headings = Heading::inward(square, size);
            for &heading in &headings {
                let course = Course::new(Ant { square, heading }, size, speed, rules.order);
                possible_ants.push((course, WEIGHT_OF_AN_ENTRY / headings.len() as u32));
            }
        }
        let square = Square { row: size.rows as i32 / 2, col: size.cols as i32 / 2 };
        let mut place = WaitingPlace { size, rules: rules.clone(), square, possible_ants };
        place.refine();
        place
    }

    /// Moves to the best square of an ever finer grid around the best so far.
    fn refine(&mut self) {
        let mut spacing = Offset::new(self.size.rows as i32, self.size.cols as i32);
        while spacing != Offset::new(1, 1) {
            let finer = |spacing: i32| (spacing + 2 * GRID_RADIUS - 1) / (2 * GRID_RADIUS);
            spacing = Offset::new(finer(spacing.rows), finer(spacing.cols));
            let grid = (-GRID_RADIUS..=GRID_RADIUS)
                .flat_map(|row| (-GRID_RADIUS..=GRID_RADIUS).map(move |col| (row, col)));
            self.square = grid
                .map(|(row, col)| {
                    self.square.plus(Offset::new(row * spacing.rows, col * spacing.cols))
                })
                .filter(|square| square.is_on(self.size))
                .max_by_key(|&square| self.catchable(square))
                .unwrap_or(self.square);
        }
    }

    /// The weight of the ants that a spider on `square` could catch.
    fn catchable(&self, square: Square) -> u32 {
        let is_catchable =
            |ant: &Course| earliest_catch(&self.rules.moves, square, 0, ant).is_some();
        self.possible_ants
            .iter()
            .filter(|(course, _)| is_catchable(course))
            .map(|(_, weight)| weight)
            .sum()
    }

    /// Where one of some spiders waits. `index` counts them from the left. On one square they
    /// would only share its ants, so each takes the middle of its own part of the best
    /// square's row.
    pub(crate) fn square(&self, index: usize, spiders: usize) -> Square {
        if spiders == 1 {
            return self.square;
        }
        let col = (2 * index + 1) * self.size.cols as usize / (2 * spiders);
        Square { row: self.square.row, col: col as i32 }
    }

    /// A move toward `target`. A spider that cannot stand still steps off it and back. It falls
    /// only if every move leaves the board, which cannot happen with its own nine.
    pub(crate) fn approach(&self, target: Square, from: Square) -> Move {
        let moves = &self.rules.moves;
        let remoteness = |step: &Move| {
            let landing = step.landing(from);
            let is_trap = moves.safe(landing, self.size).next().is_none();
            let gap = target.minus(landing);
            let turns = earliest_landing(moves, gap, Offset::ZERO, u32::MAX).unwrap_or(u32::MAX);
            // The least tuple wins, so avoiding a square with no way out comes before all else.
            (is_trap, gap != Offset::ZERO, turns, gap.rows.abs() + gap.cols.abs())
        };
        moves.safe(from, self.size).min_by_key(remoteness).unwrap_or(moves.as_slice()[0])
    }
}
