//! Draws a window of cells as pixels, at a scale that is easy to look at.

use anyhow::Result;

use crate::life::engine::cells::Cells;
use crate::life::rules::geometry::Window;

/// Red, green and blue for each kind of pixel. A pixel is an index into this.
pub(super) const PALETTE: [[u8; 3]; 3] = [[255, 255, 255], [20, 40, 70], [224, 228, 232]];
const EMPTY: u8 = 0;
const CREATURE: u8 = 1;
const GRID_LINE: u8 = 2;

/// A window is enlarged until its longer side has about this many pixels.
const GOOD_SIDE: u64 = 640;
/// A window with a longer side is shrunk, so that several cells share a pixel.
const LONGEST_SIDE: u64 = 2048;
/// Without this cap, the cells of a blinker would be the size of a thumb.
const LARGEST_CELL: u64 = 24;
/// Lines between smaller cells would hide the cells.
const SMALLEST_CELL_IN_A_GRID: usize = 6;

pub(super) struct Image {
    window: Window,
    /// A square of so many cells a side is drawn as one. It is dark if any of them is alive.
    cells_a_square: u64,
    /// The side of such a square.
    pixels_a_square: usize,
    /// The thickness of the lines above and to the left of each square: 1 pixel, or 0.
    line: usize,
    pub(super) width: usize,
    pub(super) height: usize,
}

impl Image {
    pub(super) fn of(window: Window) -> Image {
        let side = window.rows().max(window.cols());
        let cells_a_square = side.div_ceil(LONGEST_SIDE);
        let pixels_a_square = (GOOD_SIDE / side).clamp(1, LARGEST_CELL) as usize;
        let line = usize::from(pixels_a_square >= SMALLEST_CELL_IN_A_GRID);
        // One more line closes the grid at the bottom and on the right.
        let pixels = |cells: u64| cells.div_ceil(cells_a_square) as usize * pixels_a_square + line;
        let width = pixels(window.cols());
        let height = pixels(window.rows());
        Image { window, cells_a_square, pixels_a_square, line, width, height }
    }

    /// The pixels in reading order.
    pub(super) fn draw(&self, cells: &dyn Cells) -> Result<Vec<u8>> {
        let side = self.pixels_a_square;
        let mut pixels = self.background();
        cells.strips(self.window, &mut |strip| {
            for cell in strip.cells() {
                let top =
                    (cell.row.abs_diff(self.window.top) / self.cells_a_square) as usize * side;
                let left =
                    (cell.col.abs_diff(self.window.left) / self.cells_a_square) as usize * side;
                for y in top + self.line..top + side {
                    let row = &mut pixels[y * self.width..];
                    row[left + self.line..left + side].fill(CREATURE);
                }
            }
            Ok(())
        })?;
        Ok(pixels)
    }

    fn background(&self) -> Vec<u8> {
        let mut pixels = vec![EMPTY; self.width * self.height];
        if self.line > 0 {
            for (y, row) in pixels.chunks_mut(self.width).enumerate() {
                // A horizontal line takes a whole row, and the vertical ones take a pixel a square.
                let step = if y % self.pixels_a_square == 0 { 1 } else { self.pixels_a_square };
                row.iter_mut().step_by(step).for_each(|pixel| *pixel = GRID_LINE);
            }
        }
        pixels
    }
}
