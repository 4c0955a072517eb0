//! The verdict of a check, in words or JSON.

use std::io::Write;

use anyhow::Result;

use super::grid::rulers;
use crate::Size;
use crate::life::check::{Fault, Verdict};
use crate::life::geometry::{Cell, Window};
use crate::screen::label_width;
use crate::text::{counted, json_string, or_null};

/// The most that is drawn of each board, so that two fit 80 columns.
const ROOM: Size = Size { rows: 40, cols: 32 };
const MOST_EXPLAINED: usize = 20;

impl Verdict {
    /// Writes the verdict for a student: the difference, why each cell is wrong, and the mistake.
    pub fn write_text(&self, out: &mut dyn Write) -> Result<()> {
        let Some(fault) = &self.fault else {
            match self.rounds {
                0 => writeln!(
                    out,
                    "Right so far: the start was printed correctly, but no round after it"
                )?,
                rounds => writeln!(out, "Right: {} checked", counted(rounds, "round"))?,
            }
            if self.unchecked > 0 {
                writeln!(
                    out,
                    "Not checked: {} after edits in rounds that were not printed",
                    counted(self.unchecked, "frame")
                )?;
            }
            return Ok(());
        };
        let cells = fault.cells()?;
        writeln!(out, "Round {} is wrong in {}", fault.round, counted(cells.len(), "cell"))?;
        if let [Some(expected), Some(printed)] = fault.sizes
            && expected != printed
        {
            writeln!(out, "The board is {expected}, but the frame is {printed}")?;
        }
        draw(fault, &cells, out)?;
        for &cell in cells.iter().take(MOST_EXPLAINED) {
            let right = if fault.expected.holds(cell)? { "alive" } else { "empty" };
            let reason = match fault.history(cell)? {
                Some((was_alive, count)) => {
                    format!(
                        "it was {} with {}",
                        if was_alive { "alive" } else { "empty" },
                        counted(count, "neighbour")
                    )
                }
                None => "so it is on the board that the program was given".into(),
            };
            writeln!(out, "({},{}) should be {right}: {reason}", cell.row, cell.col)?;
        }
        if cells.len() > MOST_EXPLAINED {
            writeln!(out, "... and {} more", cells.len() - MOST_EXPLAINED)?;
        }
        Ok(match fault.mistake {
            Some(mistake) => writeln!(
                out,
                "\nMistake: {mistake}\n{}",
                mistake.description().replace(". ", ".\n")
            ),
            None => writeln!(out, "\nNone of the usual mistakes explains every frame."),
        }?)
    }

    /// Writes the verdict as one JSON object.
    pub fn write_json(&self, out: &mut dyn Write) -> Result<()> {
        let Some(fault) = &self.fault else {
            return Ok(writeln!(out, r#"{{"verdict":"right","rounds":{}}}"#, self.rounds)?);
        };
        let cells: Vec<String> =
            fault.cells()?.iter().map(|cell| format!("[{},{}]", cell.row, cell.col)).collect();
        let (round, cells, mistake) =
            (fault.round, cells.join(","), or_null(fault.mistake.map(json_string)));
        Ok(writeln!(
            out,
            r#"{{"verdict":"wrong","round":{round},"cells":[{cells}],"mistake":{mistake}}}"#
        )?)
    }
}

/// Both boards side by side, around the first wrong cell if they are large.
fn draw(fault: &Fault, wrong: &[Cell], out: &mut dyn Write) -> Result<()> {
    let Some(&first) = wrong.first() else { return Ok(()) };
    let near = |size: Size| Window::around(first, size);
    let window = match fault.sizes.into_iter().flatten().map(Window::of).reduce(Window::union) {
        Some(board) if Window::of(ROOM).encloses(board) => board,
        board => board
            .and_then(|board| board.overlap(near(Size { rows: 15, ..ROOM })))
            .unwrap_or(near(Size::square(15))),
    };
    let margin = label_width(window.top..window.bottom);
    let width = (window.cols() as usize).max("expected".len());
    writeln!(out)?;
    let mut side_by_side = |label: &str, left: &str, right: &str| {
        writeln!(out, "{label:>margin$} {left:width$}   {label:>margin$} {right}")
    };
    side_by_side("", "expected", "printed")?;
    rulers(window.left..window.right)
        .iter()
        .try_for_each(|ruler| side_by_side("", ruler, ruler))?;
    for row in window.top..window.bottom {
        let (mut left, mut right) = (String::new(), String::new());
        for cell in (window.left..window.right).map(|col| Cell { row, col }) {
            let (expected, printed) = (fault.expected.holds(cell)?, fault.printed.holds(cell)?);
            left.push(if expected { '*' } else { '.' });
            right.push([['.', '+'], ['-', '*']][usize::from(expected)][usize::from(printed)]);
        }
        side_by_side(&row.to_string(), &left, &right)?;
    }
    Ok(writeln!(out, "\n+ is a creature too many, and - is one that is missing.")?)
}
