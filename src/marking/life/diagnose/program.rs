//! A Life program as a set of independent choices, played cell by cell.

use super::places::{Side, Sides, Spot, Spots};
use crate::Size;
use crate::life::engine::cells::Board;
use crate::life::rules::Totalistic;
use crate::life::rules::geometry::{Cell, Edges, Topology, Window};
use crate::marking::life::referee::Referee;

/// What the program should do: count eight neighbours, on a board with classroom edges.
#[derive(Clone, Copy)]
pub(in crate::marking::life) struct Specification {
    pub(super) edges: Edges,
    pub(super) rule: Totalistic,
}

impl Specification {
    /// `None` for any other game. Its frames are judged, but the usual mistakes are not its own.
    pub(in crate::marking::life) fn of(referee: Referee) -> Option<Specification> {
        let Topology::Plain(edges) = referee.topology else { return None };
        Some(Specification { edges, rule: referee.rule.totalistic()? })
    }
}

/// When a cell's new state is written to the board that is being read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Update {
    AfterTheRound,
    RowByRow,
    ColumnByColumn,
    /// After round 1 the old and the new board are one, as `board = new` makes them.
    RowByRowFromRound2,
}

/// What is read for a neighbour beyond a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Beyond {
    Nothing,
    Opposite,
    /// One further in than the opposite edge.
    PastOpposite,
    Nearest,
    /// One further in than the nearest cell, as with the absolute value of an index.
    PastNearest,
    /// The other end of the row above or below, as in one flat array.
    NextRow,
}

impl Beyond {
    pub(super) fn of(edges: Edges) -> Beyond {
        match edges {
            Edges::Dead => Beyond::Nothing,
            Edges::Wrap => Beyond::Opposite,
            Edges::Mirror => Beyond::Nearest,
        }
    }
}

#[derive(Clone, PartialEq, Eq)]
pub(super) struct ProgramModel {
    pub(super) update: Update,
    /// For each [`Side`].
    pub(super) beyond: [Beyond; 4],
    /// How often each neighbour is counted, as `weights[spot on the board][offset from the cell]`.
    /// A right program has 1 for the eight neighbours and 0 for the cell itself.
    pub(super) weights: [[u8; 9]; 9],
    /// The rows and columns that no cell counts.
    pub(super) unseen: Sides,
    /// The rows and columns that only their own cells count.
    pub(super) unseen_from_inside: Sides,
    /// The rows and columns that the loops leave out, and that stay as they are.
    pub(super) frozen: Sides,
    /// The rows and columns that the loops leave out, and that come out empty.
    pub(super) emptied: Sides,
    pub(super) rule: Totalistic,
}

/// What settles the next state of a cell.
#[derive(Clone, Copy)]
pub(super) enum Case {
    Counted { was_alive: bool, neighbours: u32 },
    Skipped { is_alive: bool },
}

impl Case {
    pub(super) fn is_alive(self, rule: Totalistic) -> bool {
        match self {
            Case::Counted { was_alive, neighbours } => rule.next(was_alive, neighbours),
            Case::Skipped { is_alive } => is_alive,
        }
    }
}

/// The neighbours that the loops reach before the cell itself. Row by row, they are the three
/// above and the one to the left.
/// Column by column, they are the three to the left and the one above.
const EARLIER_BY_ROWS: Spots = Spots::from_bits_retain(0b000_001_111);
const EARLIER_BY_COLUMNS: Spots = Spots::from_bits_retain(0b001_001_011);

/// A faulty program can count more than 8. Counts are cut down to this, the most that a rule holds.
pub(super) const MOST_NEIGHBOURS: u32 = 15;

impl ProgramModel {
    pub(super) fn right(specification: Specification) -> ProgramModel {
        ProgramModel {
            update: Update::AfterTheRound,
            beyond: [Beyond::of(specification.edges); 4],
            weights: [[1, 1, 1, 1, 0, 1, 1, 1, 1]; 9],
            unseen: Sides::empty(),
            unseen_from_inside: Sides::empty(),
            frozen: Sides::empty(),
            emptied: Sides::empty(),
            rule: specification.rule,
        }
    }

    /// The board after so many rounds, when `played` have gone before.
    pub(super) fn play(&self, board: &Board, played: u64, rounds: u64) -> Board {
        (0..rounds)
            .fold(board.clone(), |board, round| self.next(&board, played.saturating_add(round)))
    }

    pub(super) fn next(&self, board: &Board, played: u64) -> Board {
        let mut next = board.clone();
        let size = board.size();
        let order = if self.update == Update::ColumnByColumn { size.transposed() } else { size };
        for Cell { row, col } in cells(order) {
            let cell = if self.update == Update::ColumnByColumn {
                Cell { row: col, col: row }
            } else {
                Cell { row, col }
            };
            next.set(cell, self.case(board, &next, played, cell).is_alive(self.rule));
        }
        next
    }

    /// Of `after`, only the cells that are updated before this one are read. So a printed frame can
    /// stand for it, and each cell can be tried on its own.
    pub(super) fn case(&self, before: &Board, after: &Board, played: u64, cell: Cell) -> Case {
        let size = before.size();
        let was_alive = before.get(cell);
        if self.emptied.touch(cell, size) {
            return Case::Skipped { is_alive: false };
        }
        if self.frozen.touch(cell, size) {
            return Case::Skipped { is_alive: was_alive };
        }
        let spot = Spot::on_board(cell, size);
        let new_offsets: Spots = match self.update {
            Update::RowByRow => EARLIER_BY_ROWS,
            Update::RowByRowFromRound2 if played > 0 => EARLIER_BY_ROWS,
            Update::ColumnByColumn => EARLIER_BY_COLUMNS,
            Update::AfterTheRound | Update::RowByRowFromRound2 => Spots::empty(),
        };
        let sees_all = self.unseen.is_empty() && self.unseen_from_inside.is_empty();
        let weights = self.weights[spot.index()];
        if spot == Spot::CENTRE && sees_all {
            // Most cells are of this kind, so it pays to read their neighbours all at once.
            let old = Spots::from_bits_retain(before.square(cell)) - new_offsets;
            let new = Spots::from_bits_retain(after.square(cell)) & new_offsets;
            let count = |(offset, weight): (Spot, u8)| {
                u32::from(weight) * u32::from((old | new).has(offset))
            };
            let neighbours: u32 = Spot::ALL.into_iter().zip(weights).map(count).sum();
            return Case::Counted { was_alive, neighbours: neighbours.min(MOST_NEIGHBOURS) };
        }
        let mut neighbours = 0;
        for (offset, weight) in Spot::ALL.into_iter().zip(weights) {
            let mut other = offset.beside(cell);
            let mut is_new = new_offsets.has(offset);
            if spot != Spot::CENTRE && !Window::of(size).contains(other) {
                let Some(stand_in) = self.stand_in(other, size) else { continue };
                other = stand_in;
                is_new = match new_offsets {
                    EARLIER_BY_ROWS => (other.row, other.col) < (cell.row, cell.col),
                    EARLIER_BY_COLUMNS => (other.col, other.row) < (cell.col, cell.row),
                    _ => false,
                };
            }
            let is_alive = if is_new { after.get(other) } else { before.get(other) };
            if sees_all || self.sees(cell, other, size) {
                neighbours += u32::from(weight) * u32::from(is_alive);
            }
        }
        Case::Counted { was_alive, neighbours: neighbours.min(MOST_NEIGHBOURS) }
    }

    fn sees(&self, cell: Cell, other: Cell, size: Size) -> bool {
        let is_hidden =
            |side: Side| side.distance(other, size) == 0 && side.distance(cell, size) != 0;
        !self.unseen.touch(other, size) && !self.unseen_from_inside.members().any(is_hidden)
    }

    /// The cell that is read for one that may lie beyond a side.
    fn stand_in(&self, mut cell: Cell, size: Size) -> Option<Cell> {
        for side in [Side::Left, Side::Right, Side::Top, Side::Bottom] {
            if side.distance(cell, size) >= 0 {
                continue;
            }
            let is_first = matches!(side, Side::Top | Side::Left);
            let is_row = matches!(side, Side::Top | Side::Bottom);
            let last = i64::from(if is_row { size.rows } else { size.cols }) - 1;
            let beyond = self.beyond[side as usize];
            // This is how far from this side the cell lies that is read instead.
            let depth = match beyond {
                Beyond::Nothing => return None,
                Beyond::Nearest => 0,
                Beyond::PastNearest => last.min(1),
                Beyond::PastOpposite => (last - 1).max(0),
                Beyond::Opposite | Beyond::NextRow => last,
            };
            if beyond == Beyond::NextRow {
                cell.row += if is_first { -1 } else { 1 };
            }
            let index = if is_row { &mut cell.row } else { &mut cell.col };
            // From a corner, `NextRow` can lead two rows past the side, which is one further than
            // usual.
            let overshoot = if is_first { -1 - *index } else { *index - last - 1 };
            let distance_from_side = depth - overshoot.min(depth);
            *index = if is_first { distance_from_side } else { last - distance_from_side };
        }
        Some(cell)
    }
}

/// In reading order.
pub(in crate::marking::life) fn cells(size: Size) -> impl Iterator<Item = Cell> {
    (0..size.rows.into())
        .flat_map(move |row| (0..size.cols.into()).map(move |col| Cell { row, col }))
}
