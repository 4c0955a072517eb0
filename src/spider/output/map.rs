//! Markers on the squares of a board, and the lines that draw them.

use super::axis::Axis;
use crate::spider::rules::square::Square;
use crate::support::drawing::{Colour, ruler_of};
use crate::support::size::Size;

pub(super) const INDENT: &str = "  ";
/// Stands on rows and columns that are left out.
pub(super) const FOLD: &str = "~";
/// A character is about twice as tall as it is wide, so two of them make a square look square.
pub(super) const USUAL_SQUARE_WIDTH: usize = 2;
/// The ruler numbers the columns that are multiples of this.
const RULER_STEP: i32 = 5;

pub(super) struct MapMarker {
    pub(super) square: Square,
    pub(super) text: String,
    colour: Colour,
}

/// Where several markers share a square, the one that was put first shows.
pub(super) struct Map {
    /// What an empty square shows.
    blank: &'static str,
    pub(super) markers: Vec<MapMarker>,
}

impl Map {
    pub(super) fn new(blank: &'static str) -> Map {
        Map { blank, markers: Vec::new() }
    }

    pub(super) fn put(&mut self, square: Square, text: impl ToString, colour: Colour) {
        self.markers.push(MapMarker { square, text: text.to_string(), colour });
    }

    /// For each square of the picture in reading order, the marker that shows there.
    fn visible(&self, viewport: &Viewport) -> Vec<Option<&MapMarker>> {
        let mut cells = vec![None; viewport.rows.slots().len() * viewport.cols.slots().len()];
        for marker in &self.markers {
            if let Some(cell) = viewport.cell(marker.square) {
                cells[cell].get_or_insert(marker);
            }
        }
        cells
    }

    /// The markers that are covered by another, or outside the picture.
    pub(super) fn hidden(&self, viewport: &Viewport) -> Vec<&MapMarker> {
        let cells = self.visible(viewport);
        let shows = |marker: &MapMarker| {
            let top = viewport.cell(marker.square).and_then(|cell| cells[cell]);
            top.is_some_and(|top| std::ptr::eq(top, marker))
        };
        self.markers.iter().filter(|marker| !shows(marker)).collect()
    }

    /// A line for each row, without row or column numbers.
    pub(super) fn lines(&self, viewport: &Viewport, has_colour: bool) -> Vec<String> {
        let cols = viewport.cols.slots();
        let cells = self.visible(viewport);
        let mut lines = Vec::new();
        for (row, cells) in viewport.rows.slots().iter().zip(cells.chunks(cols.len())) {
            let mut line = String::with_capacity(viewport.width());
            for (col, cell) in cols.iter().zip(cells) {
                let (text, colour) = match cell {
                    Some(marker) => (marker.text.as_str(), marker.colour),
                    None if row.is_fold || col.is_fold => (FOLD, Colour::Grey),
                    None => (self.blank, Colour::Grey),
                };
                for _ in text.chars().count()..viewport.square_width {
                    line.push(' ');
                }
                line += &colour.paint_if(has_colour, text);
            }
            lines.push(line);
        }
        lines
    }

    /// The lines under a ruler, each after the number of its row.
    pub(super) fn numbered_lines(&self, viewport: &Viewport, has_colour: bool) -> Vec<String> {
        let lines = [viewport.ruler()].into_iter().chain(self.lines(viewport, has_colour));
        viewport.margins().zip(lines).map(|(margin, line)| margin + &line).collect()
    }
}

/// The part of a board that a picture shows, and how wide it draws a square.
#[derive(Clone)]
pub(super) struct Viewport {
    pub(super) rows: Axis,
    pub(super) cols: Axis,
    /// Characters for each square.
    pub(super) square_width: usize,
}

impl Viewport {
    /// At most `room` rows and columns, two characters to a square, around the squares that are
    /// `needed`. If not all of those fit, the first ones do.
    pub(super) fn showing(size: Size, room: Size, needed: &[Square]) -> Viewport {
        let rows: Vec<i32> = needed.iter().map(|square| square.row).collect();
        let cols: Vec<i32> = needed.iter().map(|square| square.col).collect();
        Viewport {
            rows: Axis::showing(size.rows, room.rows.max(1), &rows),
            cols: Axis::showing(size.cols, room.cols.max(1), &cols),
            square_width: USUAL_SQUARE_WIDTH,
        }
    }

    /// Whether both have as many rows and columns, and both or neither are folded.
    pub(super) fn has_shape_of(&self, other: &Viewport) -> bool {
        let shape = |axis: &Axis| (axis.slots().len(), axis.has_fold());
        shape(&self.rows) == shape(&other.rows) && shape(&self.cols) == shape(&other.cols)
    }

    /// The index of a square among those of the picture, in reading order.
    pub(super) fn cell(&self, square: Square) -> Option<usize> {
        Some(self.rows.find(square.row)? * self.cols.slots().len() + self.cols.find(square.col)?)
    }

    /// The characters in a line of squares.
    pub(super) fn width(&self) -> usize {
        self.cols.slots().len() * self.square_width
    }

    /// The most characters that [`Viewport::margins`] takes on a board with this many rows.
    pub(super) fn widest_margin(rows: u32) -> u32 {
        (INDENT.len() + (rows - 1).to_string().len() + 1) as u32
    }

    /// What stands before the ruler, and then before each row.
    pub(super) fn margins(&self) -> impl Iterator<Item = String> {
        let width = self.rows.label_width();
        let gap = if self.square_width == 1 { " " } else { "" };
        let rows = self.rows.slots().iter();
        let labels =
            rows.map(|row| if row.is_fold { String::new() } else { row.first.to_string() });
        [String::new()]
            .into_iter()
            .chain(labels)
            .map(move |label| format!("{INDENT}{label:>width$}{gap}"))
    }

    /// Every fifth column has its number, and so has the first after a fold.
    pub(super) fn ruler(&self) -> String {
        let cols = self.cols.slots();
        let labels = cols.iter().enumerate().map(|(index, col)| {
            let follows_fold = index > 0 && cols[index - 1].is_fold;
            (!col.is_fold && (col.first % RULER_STEP == 0 || follows_fold))
                .then_some(col.first.into())
        });
        " ".repeat(self.square_width - 1) + &ruler_of(labels, self.square_width)
    }
}
