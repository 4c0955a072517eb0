//! A game as an animated GIF that loops for ever.

use std::io::Write;
use std::time::Duration;

use anyhow::{Error, Result};
use gif::{Encoder, EncodingError, Repeat};

use super::Output;
use crate::Size;
use crate::life::engine::cells::{Cells, Store, Strip};
use crate::life::game::{Event, Frame, Sink};
use crate::life::rules::geometry::Window;
use crate::support::error::{ensure, error};

const DEFAULT_DELAY: Duration = Duration::from_millis(100);
/// GIF counts in hundredths of a second, and browsers show anything below 2 as 10.
const SHORTEST_DELAY: u16 = 2;
/// The memory for frames that wait for the end of the game.
const MOST_WAITING_BYTES: u64 = 256 << 20;
/// The empty cells that are drawn around a pattern on the plane.
const MARGIN: i64 = 2;

/// A GIF begins with its size. On a board or in a view that is known at once. On the plane it must
/// hold every round, so there the frames wait until the game is over.
pub(super) struct Gif<W: Write> {
    output: Output,
    /// `None` once the encoder has taken it.
    out: Option<W>,
    encoder: Option<Encoder<W>>,
    waiting: Vec<Store>,
    waiting_bytes: u64,
    /// The bounding box of all the waiting frames.
    extent: Option<Window>,
}

impl<W: Write> Gif<W> {
    pub(super) fn new(output: Output, out: W) -> Gif<W> {
        Gif {
            output,
            out: Some(out),
            encoder: None,
            waiting: Vec::new(),
            waiting_bytes: 0,
            extent: None,
        }
    }

    fn add(&mut self, frame: &Frame<'_>) -> Result<()> {
        match self.output.view.or(frame.surface.size().map(Window::of)) {
            Some(window) => self.write(frame.cells, frame.within(window)?),
            None => self.keep(frame),
        }
    }

    fn keep(&mut self, frame: &Frame<'_>) -> Result<()> {
        self.waiting_bytes += size_of::<Store>() as u64;
        // The strips are counted first, so that no memory is taken for a frame past the limit.
        frame.cells.strips(Window::PLANE, &mut |_| {
            self.waiting_bytes += size_of::<Strip>() as u64;
            ensure!(
                self.waiting_bytes <= MOST_WAITING_BYTES,
                Limit,
                "the frames up to round {} are past the limit of {} MiB for a GIF of the whole plane; use --view TOP,LEFT,SIZE, or --every for fewer frames",
                frame.round,
                MOST_WAITING_BYTES >> 20
            );
            Ok(())
        })?;
        if let Some(creatures) = frame.cells.bounding_box()? {
            self.extent = Some(self.extent.unwrap_or(creatures).union(creatures));
        }
        self.waiting.push(Store::listed(frame.cells)?);
        Ok(())
    }

    fn write(&mut self, cells: &dyn Cells, window: Window) -> Result<()> {
        let image = Image::of(window);
        let (width, height) = (image.width as u16, image.height as u16);
        if let Some(out) = self.out.take() {
            let mut encoder =
                Encoder::new(out, width, height, PALETTE.as_flattened()).map_err(explain)?;
            encoder.set_repeat(Repeat::Infinite).map_err(explain)?;
            self.encoder = Some(encoder);
        }
        let encoder = self.encoder.as_mut().ok_or_else(|| error!(Other, "the GIF has ended"))?;
        let delay = hundredths(self.output.delay.unwrap_or(DEFAULT_DELAY));
        let buffer = image.draw(cells)?.into();
        let frame = gif::Frame { width, height, delay, buffer, ..gif::Frame::default() };
        encoder.write_frame(&frame).map_err(explain)
    }

    fn finish(&mut self) -> Result<()> {
        let extent = self.extent.unwrap_or(Window::of(Size::square(1)));
        let window = extent.grown(MARGIN).overlap(Window::PLANE).unwrap_or(extent);
        for cells in std::mem::take(&mut self.waiting) {
            self.write(&cells, window)?;
        }
        if let Some(encoder) = self.encoder.take() {
            encoder.into_inner().map_err(explain)?.flush()?;
        }
        Ok(())
    }
}

impl<W: Write> Sink for Gif<W> {
    fn event(&mut self, event: Event<'_>) -> Result<()> {
        match (event, &mut self.encoder) {
            (Event::Round(frame), _) => self.add(&frame),
            (Event::Pause, Some(encoder)) => Ok(encoder.get_mut().flush()?),
            (Event::End(_), _) => self.finish(),
            _ => Ok(()),
        }
    }
}

/// The nearest delay that a GIF can show.
fn hundredths(delay: Duration) -> u16 {
    let nearest = (delay.as_millis() + 5) / 10;
    u16::try_from(nearest).unwrap_or(u16::MAX).max(SHORTEST_DELAY)
}

/// A failed write keeps its own error, which tells a closed pipe from a full disk.
fn explain(error: EncodingError) -> Error {
    match error {
        EncodingError::Io(cause) => cause.into(),
        other => error!(Other, "cannot make the GIF: {other}"),
    }
}

/// Red, green and blue for each kind of pixel. A pixel is an index into this.
const PALETTE: [[u8; 3]; 3] = [[255, 255, 255], [20, 40, 70], [224, 228, 232]];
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

/// Draws a window of cells as pixels, at a scale that is easy to look at.
struct Image {
    window: Window,
    /// A square of so many cells a side is drawn as one. It is dark if any of them is alive.
    cells_a_square: u64,
    /// The side of such a square.
    pixels_a_square: usize,
    /// The thickness of the lines above and to the left of each square: 1 pixel, or 0.
    line: usize,
    width: usize,
    height: usize,
}

impl Image {
    fn of(window: Window) -> Image {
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
    fn draw(&self, cells: &dyn Cells) -> Result<Vec<u8>> {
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
