//! Which rows, or which columns, of a board a picture shows.

use std::collections::BTreeSet;
use std::ops::Range;

/// No window has room for this many rows or columns, so later ones need not be tried.
const MOST_WANTED: usize = 2000;

/// The rows of a picture from the top, or its columns from the left.
#[derive(Clone)]
pub(super) struct Axis {
    slots: Vec<Slot>,
    /// The board's first row or column after the last slot.
    end: i32,
}

/// A row or column of the picture. It stands for all of the board's up to the next slot.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub(super) first: i32,
    /// What it stands for is left out.
    pub(super) is_fold: bool,
}

impl Axis {
    /// A stretch of the board, with `scale` rows or columns to a slot.
    pub(super) fn over(stretch: Range<i32>, scale: u32) -> Axis {
        let end = stretch.end;
        let firsts = stretch.step_by(scale as usize);
        Axis { slots: firsts.map(|first| Slot { first, is_fold: false }).collect(), end }
    }

    /// The stretch of at most `room` whose middle is nearest to `middle`.
    pub(super) fn centred(side: u32, room: u32, middle: i32) -> Axis {
        let length = room.min(side) as i32;
        let first = (middle - length / 2).clamp(0, side as i32 - length);
        Axis::over(first..first + length, 1)
    }

    /// At most `room` slots at full scale, with as many of `wanted` as fit, the first ones first.
    /// If those lie too far apart, the stretches between them are folded away.
    pub(super) fn showing(side: u32, room: u32, wanted: &[i32]) -> Axis {
        let is_on_board = |at: &i32| (0..side as i32).contains(at);
        let wanted: Vec<i32> = wanted.iter().copied().filter(is_on_board).collect();
        let mut shown: BTreeSet<i32> = wanted.iter().copied().collect();
        if span(&wanted) > room {
            shown.clear();
            for &at in wanted.iter().take(MOST_WANTED) {
                add_if_room(&mut shown, at, room);
            }
        }
        let first = shown.first().copied().unwrap_or(0);
        let last = shown.last().copied().unwrap_or(0);
        if last.abs_diff(first) < room {
            return Axis::centred(side, room, (first + last + 1) / 2);
        }
        // What room is left goes to the surroundings of each.
        loop {
            let before = shown.clone();
            let beside = before.iter().flat_map(|&at| [at - 1, at + 1]);
            for at in beside.filter(|at| (first..last).contains(at)) {
                add_if_room(&mut shown, at, room);
            }
            if shown == before {
                return Axis { slots: slots(&shown), end: last + 1 };
            }
        }
    }

    pub(super) fn slots(&self) -> &[Slot] {
        &self.slots
    }

    pub(super) fn has_fold(&self) -> bool {
        self.slots.iter().any(|slot| slot.is_fold)
    }

    /// The slot that shows a row or column of the board.
    pub(super) fn find(&self, at: i32) -> Option<usize> {
        let index = self.slots.partition_point(|slot| slot.first <= at).checked_sub(1)?;
        (at < self.end && !self.slots[index].is_fold).then_some(index)
    }

    /// The characters that the longest row or column number takes.
    pub(super) fn label_width(&self) -> usize {
        (self.end - 1).to_string().len()
    }
}

/// How many rows or columns lie from the least of these to the greatest.
pub(super) fn span(places: &[i32]) -> u32 {
    let ends = places.iter().min().zip(places.iter().max());
    ends.map_or(0, |(least, greatest)| greatest.abs_diff(*least) + 1)
}

fn add_if_room(shown: &mut BTreeSet<i32>, at: i32, room: u32) {
    if shown.insert(at) && slots(shown).len() > room as usize {
        shown.remove(&at);
    }
}

/// A slot for each of `shown`, and a fold for each stretch between them.
fn slots(shown: &BTreeSet<i32>) -> Vec<Slot> {
    let mut slots: Vec<Slot> = Vec::new();
    for &first in shown {
        if let Some(before) = slots.last().filter(|before| before.first + 1 < first) {
            slots.push(Slot { first: before.first + 1, is_fold: true });
        }
        slots.push(Slot { first, is_fold: false });
    }
    slots
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::hash::scramble;

    #[test]
    fn an_axis_fills_its_room_and_shows_whatever_can_be_shown() {
        for case in 0..3000 {
            let draw = |nth: u64, bound: u32| (scramble(case * 16 + nth) % u64::from(bound)) as u32;
            let (side, room) = (3 + draw(0, 60), 1 + draw(1, 30));
            let wanted: Vec<i32> =
                (0..=draw(2, 8)).map(|nth| draw(3 + u64::from(nth), side) as i32).collect();
            let axis = Axis::showing(side, room, &wanted);
            assert_eq!(axis.slots.len() as u32, room.min(side), "{side} {room} {wanted:?}");
            // Each takes a slot, and at worst a fold beside it.
            let sure = if span(&wanted) <= room { wanted.len() } else { room.div_ceil(2) as usize };
            for &at in wanted.iter().take(sure) {
                assert_eq!(axis.find(at).map(|index| axis.slots[index].first), Some(at));
            }
        }
    }
}
