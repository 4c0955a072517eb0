//! A game as an animated GIF that loops for ever.

use std::io::Write;
use std::time::Duration;

use anyhow::{Error, Result};
use gif::{Encoder, EncodingError, Repeat};

use super::Output;
use super::image::{Image, PALETTE};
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
