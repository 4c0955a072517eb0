//! What the pictures of both games share: colours, rulers, and a place to animate them.

use std::borrow::Cow;

use anyhow::Result;

use crate::Size;

/// A place where pictures replace one another.
pub(crate) trait Animation {
    /// The room for the next picture, in lines and characters.
    fn size(&self) -> Size;

    /// Whether pictures may hold colour codes.
    fn has_colour(&self) -> bool;

    /// Replaces the picture. No line is wider than [`Animation::size`], colour codes aside.
    fn show(&mut self, lines: &[String]) -> Result<()>;

    /// Ends the animation, and leaves these lines behind as ordinary output of any size.
    fn finish(&mut self, lines: &[String]) -> Result<()>;
}

/// An ANSI foreground colour.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Colour {
    Red = 31,
    Green = 32,
    Yellow = 33,
    Blue = 34,
    Magenta = 35,
    Cyan = 36,
    Grey = 90,
}

impl Colour {
    pub(crate) fn paint(self, text: &str, screen: &dyn Animation) -> String {
        self.paint_if(screen.has_colour(), text).into()
    }

    pub(crate) fn paint_if(self, has_colour: bool, text: &str) -> Cow<'_, str> {
        if has_colour { format!("\x1b[{}m{text}\x1b[0m", self as u8).into() } else { text.into() }
    }
}

/// The characters that the longest of these row or column numbers takes.
pub(crate) fn label_width(numbers: std::ops::Range<i64>) -> usize {
    numbers.start.to_string().len().max((numbers.end - 1).to_string().len())
}

/// One line of column numbers, above cells that are `width` characters wide.
pub(crate) fn ruler(columns: std::ops::Range<i64>, width: usize) -> String {
    ruler_of(columns.map(|col| (col % 5 == 0).then_some(col)), width)
}

/// The same from the number that each column should have, if any.
pub(crate) fn ruler_of(numbers: impl Iterator<Item = Option<i64>> + Clone, width: usize) -> String {
    let mut line = String::new();
    let room = numbers.clone().count() * width;
    for (at, col) in (0..).step_by(width).zip(numbers).filter_map(|(at, col)| Some((at, col?))) {
        if (line.is_empty() || line.len() < at) && at + col.to_string().len() <= room {
            line = format!("{line:<at$}{col}");
        }
    }
    line
}

/// As much of a plain line as fits the screen.
pub(crate) fn clip(line: &str, room: Size) -> String {
    line.chars().take(room.cols as usize).collect()
}
