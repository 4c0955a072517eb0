//! What stands on each square of a drawn board.

use crate::Size;
use crate::spider::square::Offset;
use crate::spider::{Field, Heading, Move, Square};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    Empty,
    /// A square on a spider's plan.
    Path {
        spider: usize,
    },
    /// Where an ant will be after this turn.
    Next,
    /// Where one of a person's moves lands.
    Choice(Move),
    Ant(Heading),
    Spider(usize),
}

impl Mark {
    /// The mark in plain ASCII, as scenario pictures have it.
    pub(super) fn symbol(self) -> char {
        match self {
            Mark::Empty => '.',
            Mark::Path { .. } => '*',
            Mark::Next => '+',
            Mark::Choice(step) => step.digit(),
            Mark::Ant(Heading::N) => '^',
            Mark::Ant(Heading::E) => '>',
            Mark::Ant(Heading::S) => 'v',
            Mark::Ant(Heading::W) => '<',
            Mark::Ant(_) => 'A',
            Mark::Spider(_) => 'S',
        }
    }
}

/// A part of the board, with a mark for each square or block of squares.
pub(super) struct Map {
    pub(super) corner: Square,
    pub(super) size: Size,
    /// The side of the block that one mark stands for.
    scale: u32,
    marks: Vec<Mark>,
}

impl Map {
    /// As much of the board around `focus` as fits `room`.
    pub(super) fn around(focus: Square, room: Size, field: &Field) -> Map {
        let size =
            Size { rows: room.rows.min(field.size.rows), cols: room.cols.min(field.size.cols) };
        let start = |at: i32, shown: u32, side: u32| {
            (at - shown as i32 / 2).clamp(0, (side - shown) as i32)
        };
        let corner = Square {
            row: start(focus.row, size.rows, field.size.rows),
            col: start(focus.col, size.cols, field.size.cols),
        };
        Map::new(corner, size, 1, field)
    }

    /// The whole board, shrunk by `scale`.
    pub(super) fn whole(scale: u32, field: &Field) -> Map {
        let size =
            Size { rows: field.size.rows.div_ceil(scale), cols: field.size.cols.div_ceil(scale) };
        Map::new(Square { row: 0, col: 0 }, size, scale, field)
    }

    fn new(corner: Square, size: Size, scale: u32, field: &Field) -> Map {
        let mut map = Map { corner, size, scale, marks: vec![Mark::Empty; size.area() as usize] };
        for spider in field.standing() {
            spider
                .planned_squares()
                .for_each(|square| map.put(square, Mark::Path { spider: spider.number }));
        }
        field
            .ants
            .iter()
            .for_each(|visitor| map.put(visitor.ant.square, Mark::Ant(visitor.ant.heading)));
        field.standing().for_each(|spider| map.put(spider.square, Mark::Spider(spider.number)));
        map
    }

    /// Adds the nine moves of a spider, and where the ants will be next.
    pub(super) fn offer_moves(&mut self, spider: Square, field: &Field) {
        for visitor in &field.ants {
            self.put(visitor.ant.advanced(field.speed).square, Mark::Next);
        }
        Move::ALL.iter().for_each(|&step| self.put(step.landing(spider), Mark::Choice(step)));
    }

    /// Ants and spiders are never hidden by guides.
    fn put(&mut self, square: Square, mark: Mark) {
        let (Offset { rows, cols }, scale) = (square.minus(self.corner), self.scale as i32);
        let place = Square { row: rows.div_euclid(scale), col: cols.div_euclid(scale) };
        if place.is_on(self.size) {
            let old = &mut self.marks[place.index(self.size)];
            if matches!(mark, Mark::Spider(_)) || !matches!(old, Mark::Ant(_) | Mark::Spider(_)) {
                *old = mark;
            }
        }
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = &[Mark]> {
        self.marks.chunks(self.size.cols as usize)
    }
}
