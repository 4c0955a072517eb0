//! A game as an animation.

use anyhow::Result;

use super::{Output, chart};
use crate::life::engine::cells::low_bits;
use crate::life::formats::transcript::Sentence;
use crate::life::game::{Event, Frame, Sink, Summary};
use crate::life::rules::geometry::{Cell, Window};
use crate::support::drawing::{Animation, Colour, clip, label_width, ruler};
use crate::{Seed, Size};

/// Room for a row number such as `-100`, and a space.
const ROW_LABEL_WIDTH: u32 = 5;
/// The Braille character without dots. Unicode adds a bit to it for each dot.
const BLANK_BRAILLE: u32 = 0x2800;
/// The bit of each dot, by row and column.
const BRAILLE: [[u8; 2]; 4] = [[1, 8], [2, 16], [4, 32], [64, 128]];

/// The ways to draw cells as characters, from the largest to the smallest.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Zoom {
    /// Two characters a cell, which looks square.
    Wide,
    /// One character a cell, so that numbers can line up with it.
    Narrow,
    HalfBlocks,
    /// Each dot stands for a square of this many cells a side.
    Braille(u64),
}

impl Zoom {
    fn fitting(window: Window, room: Size, has_numbers: bool) -> Zoom {
        // One character has to show a block of cells that is so tall and so wide.
        let tall = window.rows().div_ceil(room.rows.into());
        let wide = window.cols().div_ceil(room.cols.into());
        match (tall, wide) {
            (1, 1) if window.cols() * 2 <= room.cols.into() => Zoom::Wide,
            (1, 1) if has_numbers => Zoom::Narrow,
            (..=2, 1) => Zoom::HalfBlocks,
            _ => Zoom::Braille(tall.div_ceil(4).max(wide.div_ceil(2))),
        }
    }

    /// The rows and columns of dots in a character, and the side of a dot in cells.
    fn dots(self) -> (u64, u64, u64) {
        match self {
            Zoom::Wide | Zoom::Narrow => (1, 1, 1),
            Zoom::HalfBlocks => (2, 1, 1),
            Zoom::Braille(scale) => (4, 2, scale),
        }
    }

    /// `dots` has a bit for each dot, in Braille's order.
    fn glyph(self, dots: u8, line: &mut String) {
        match self {
            Zoom::Wide => line.push_str(if dots == 0 { "· " } else { "██" }),
            Zoom::Narrow => line.push(if dots == 0 { '·' } else { '█' }),
            Zoom::HalfBlocks => line.push([' ', '▀', '▄', '█'][usize::from(dots)]),
            Zoom::Braille(_) => line.extend(char::from_u32(BLANK_BRAILLE + u32::from(dots))),
        }
    }

    fn draw(self, frame: &Frame<'_>, window: Window) -> Result<Vec<String>> {
        let (tall, wide, scale) = self.dots();
        let width = window.cols().div_ceil(wide * scale) as usize;
        let mut characters = vec![0; window.rows().div_ceil(tall * scale) as usize * width];
        frame.cells.strips(window, &mut |strip| {
            let y = strip.row.abs_diff(window.top) / scale;
            let mut bits = strip.bits;
            while bits != 0 {
                let bit = bits.trailing_zeros();
                let col = (strip.col + i64::from(bit)).abs_diff(window.left);
                let x = col / scale;
                characters[(y / tall) as usize * width + (x / wide) as usize] |=
                    BRAILLE[(y % tall) as usize][(x % wide) as usize];
                // The other cells of this dot need no look.
                bits &= !low_bits((u64::from(bit) + scale - col % scale).min(64) as u32);
            }
            Ok(())
        })?;
        let line = |row: &[u8]| {
            row.iter().fold(String::new(), |mut line, &dots| {
                self.glyph(dots, &mut line);
                line
            })
        };
        Ok(characters.chunks(width).map(line).collect())
    }
}

pub(super) struct Watch<'a> {
    output: Output,
    screen: &'a mut dyn Animation,
    seed: Option<Seed>,
    /// Chosen at the first frame and then kept, so that moving things are seen to move.
    window: Option<Window>,
    /// The last frame with its heading, ready to be shown again under a new notice.
    picture: Vec<String>,
    notice: String,
}

impl<'a> Watch<'a> {
    pub(super) fn new(output: Output, screen: &'a mut dyn Animation) -> Watch<'a> {
        Watch {
            output,
            screen,
            seed: None,
            window: None,
            picture: Vec::new(),
            notice: String::new(),
        }
    }

    fn choose_window(&self, frame: &Frame<'_>, room: Size) -> Result<Window> {
        if let Some(window) = self.output.view.or(frame.surface.size().map(Window::of)) {
            return frame.within(window);
        }
        // The pattern in the middle of as much of the plane as half blocks can show.
        let pattern = frame.cells.bounding_box()?.unwrap_or(Window::of(Size::square(1)));
        let middle = Cell {
            row: pattern.top.midpoint(pattern.bottom),
            col: pattern.left.midpoint(pattern.right),
        };
        let size = if self.output.border {
            Size { rows: room.rows, cols: room.cols.saturating_sub(ROW_LABEL_WIDTH).max(1) }
        } else {
            Size { rows: 2 * room.rows, cols: room.cols }
        };
        Ok(Window::around(middle, size).union(pattern))
    }

    fn draw(&mut self, frame: &Frame<'_>) -> Result<()> {
        frame.check_listable(self.output.view)?;
        let screen = self.screen.size();
        let room = Size { rows: screen.rows.saturating_sub(2).max(1), cols: screen.cols.max(1) };
        let window = self.window.map_or_else(|| self.choose_window(frame, room), Ok)?;
        self.window = Some(window);
        let margin = label_width(window.top..window.bottom) + 1;
        // The ruler may take the place of the notice.
        let numbered = Size { cols: room.cols.saturating_sub(margin as u32), ..room };
        let has_numbers = self.output.border
            && window.rows() <= numbered.rows.into()
            && window.cols() <= numbered.cols.into();
        let zoom = Zoom::fitting(window, if has_numbers { numbered } else { room }, has_numbers);
        let remark = match zoom {
            Zoom::Braille(scale @ 2..) => format!("  (1:{scale})"),
            _ if self.output.border && !has_numbers => "  (no room for numbers)".into(),
            _ => String::new(),
        };
        let heading = format!("Round {}  {}{remark}", frame.round, Sentence::figures(frame));
        self.picture = vec![clip(&heading, screen)];
        if has_numbers {
            let ruler = ruler(window.left..window.right, if zoom == Zoom::Wide { 2 } else { 1 });
            self.picture.push(format!("{:margin$}{ruler}", ""));
        }
        for (row, line) in (window.top..).zip(zoom.draw(frame, window)?) {
            let label = if has_numbers { format!("{row:>0$} ", margin - 1) } else { String::new() };
            self.picture.push(label + &self.paint(&line));
        }
        Ok(())
    }

    /// Creatures in green, on a grey grid.
    fn paint(&self, line: &str) -> String {
        let characters: Vec<char> = line.chars().collect();
        let is_grid = |c: &char| "· ".contains(*c);
        let runs = characters.chunk_by(|a, b| is_grid(a) == is_grid(b)).map(|run| {
            (if is_grid(&run[0]) { Colour::Grey } else { Colour::Green })
                .paint(&String::from_iter(run), self.screen)
        });
        runs.collect()
    }

    fn show(&mut self) -> Result<()> {
        let notice = clip(&self.notice, self.screen.size());
        self.screen.show(&[&self.picture[..], &[notice]].concat())
    }

    fn conclude(&mut self, summary: &Summary) -> Result<()> {
        let mut lines = self.picture.clone();
        lines.extend(Some(self.notice.clone()).filter(|notice| !notice.is_empty()));
        if let Some(conclusion) = Sentence::conclusion(summary) {
            lines.push(conclusion.to_string());
            if let Some(seed) = self.seed.filter(|_| self.output.shows_seed) {
                lines.push(Sentence::Seed(seed.0).to_string());
            }
            if self.output.plot {
                lines.push(Sentence::Chart.to_string());
                lines.extend(chart::lines(summary));
            }
        }
        self.screen.finish(&lines)
    }
}

impl Sink for Watch<'_> {
    fn event(&mut self, event: Event<'_>) -> Result<()> {
        match event {
            Event::Start { seed, .. } => self.seed = seed,
            Event::Round(frame) => self.draw(&frame).and_then(|()| self.show())?,
            Event::Pause => self.show()?,
            Event::End(summary) => self.conclude(summary)?,
            _ => {
                if let Some(notice) = Sentence::notice(event) {
                    self.notice = notice.to_string();
                }
            }
        }
        Ok(())
    }
}
