//! Writes run-length encoding, with the position, round, rule and bounds that Golly reads.

use std::io::Write;

use anyhow::Result;

use crate::Size;
use crate::life::engine::cells::{Cells, set_bits};
use crate::life::formats::transcript::MIRROR_COMMENT;
use crate::life::game::Frame;
use crate::life::rules::Universe;
use crate::life::rules::geometry::{Cell, Edges, Window};

/// The format allows no longer line.
const LINE: usize = 70;

impl Frame<'_> {
    pub(super) fn universe(&self) -> Universe {
        Universe { bounds: Some(self.surface), ..self.rule.into() }
    }

    /// The comments of the input, and the one that keeps mirrored edges.
    pub(super) fn write_comments(&self, out: &mut dyn Write) -> Result<()> {
        // Such a line is read as a setting, so only the surface may put it there.
        for line in self.comments.lines().filter(|&line| line != MIRROR_COMMENT) {
            writeln!(out, "{line}")?;
        }
        if self.surface.has(Edges::Mirror) {
            writeln!(out, "{MIRROR_COMMENT}")?;
        }
        Ok(())
    }

    /// The shift to Golly's coordinates, which count from the middle of a board.
    pub(super) fn golly_shift(&self) -> Cell {
        self.surface.size().map_or(Cell::ORIGIN, |size| Cell::centre(size).negated())
    }
}

pub(crate) fn write(frame: &Frame<'_>, view: Option<Window>, out: &mut dyn Write) -> Result<()> {
    frame.check_listable(view)?;
    frame.in_view(view, |cells| write_runs(frame, cells, out))
}

fn write_runs(frame: &Frame<'_>, cells: &dyn Cells, out: &mut dyn Write) -> Result<()> {
    let window = cells.bounding_box()?.unwrap_or(Window::of(Size::square(0)));
    let Cell { row, col } = window.shifted(frame.golly_shift()).corner();
    // Golly reads this line only if it is the first.
    writeln!(out, "#CXRLE Pos={col},{row} Gen={}", frame.round)?;
    frame.write_comments(out)?;
    writeln!(out, "x = {}, y = {}, rule = {}", window.cols(), window.rows(), frame.universe())?;
    let mut runs = Runs { out, line: [0; LINE + 1], length: 0 };
    // The run that is still to be written begins here.
    let mut pen = window.corner();
    // If that run is of creatures, they fill the last strip to its end, and so reach this cell.
    let mut live_until: Option<Cell> = None;
    cells.strips(Window::PLANE, &mut |strip| {
        // A new run begins at each cell that differs from the one to its left.
        let mut run_starts = strip.bits ^ strip.bits << 1;
        if live_until == Some(strip.start()) && strip.bits & 1 == 1 {
            // The run of creatures goes on into this strip.
            run_starts &= !1;
        } else if let Some(end) = live_until.take() {
            runs.push(end.col.abs_diff(pen.col), b'o')?;
            pen = end;
        }
        if strip.row != pen.row {
            runs.push(strip.row.abs_diff(pen.row), b'$')?;
            pen = Cell { row: strip.row, col: window.left };
        }
        let mut is_alive = live_until.is_some();
        for col in set_bits(run_starts).map(|bit| strip.col + i64::from(bit)) {
            runs.push(col.abs_diff(pen.col), if is_alive { b'o' } else { b'b' })?;
            pen.col = col;
            is_alive = !is_alive;
        }
        live_until = is_alive.then_some(Cell { row: strip.row, col: strip.col + 64 });
        Ok(())
    })?;
    runs.push(live_until.map_or(0, |end| end.col.abs_diff(pen.col)), b'o')?;
    runs.push(1, b'!')?;
    runs.end_line()
}

struct Runs<'a> {
    out: &'a mut dyn Write,
    line: [u8; LINE + 1],
    length: usize,
}

impl Runs<'_> {
    #[inline(always)]
    fn push(&mut self, count: u64, tag: u8) -> Result<()> {
        // Whether a soup's run needs a digit is a coin toss, so this does not branch on it.
        let digits = usize::from(count > 1);
        if !(1..=9).contains(&count) || self.length + digits >= LINE {
            return self.push_slowly(count, tag);
        }
        self.line[self.length] = b'0' + count as u8;
        self.line[self.length + digits] = tag;
        self.length += digits + 1;
        Ok(())
    }

    fn push_slowly(&mut self, count: u64, tag: u8) -> Result<()> {
        let digits = match count {
            0 => return Ok(()),
            1 => 0,
            _ => count.ilog10() as usize + 1,
        };
        if self.length + digits >= LINE {
            self.end_line()?;
        }
        let mut rest = count;
        for digit in self.line[self.length..][..digits].iter_mut().rev() {
            *digit = b'0' + (rest % 10) as u8;
            rest /= 10;
        }
        self.line[self.length + digits] = tag;
        self.length += digits + 1;
        Ok(())
    }

    fn end_line(&mut self) -> Result<()> {
        self.line[self.length] = b'\n';
        self.out.write_all(&self.line[..=self.length])?;
        self.length = 0;
        Ok(())
    }
}
