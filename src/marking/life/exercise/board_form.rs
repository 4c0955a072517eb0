//! `--board-as`: how a board is written for the programs.

use std::str::FromStr;

use anyhow::{Error, Result, bail, ensure};

use super::boards::TestBoard;
use crate::life::rules::geometry::Cell;
use crate::marking::class::template;

const WORDS: &str = "spaced, packed, pairs, size, from-1, alive=G, dead=G, gap=TEXT, pair=LINE, above=LINE, between=LINE, below=LINE, no-last-newline";

pub(super) struct BoardForm {
    /// Templates for the lines above the cells.
    above: Vec<String>,
    cells: CellLines,
    /// What stands between two of those lines.
    between: String,
    below: Vec<String>,
    /// What follows the last line in a file.
    pub(super) ending: &'static str,
}

enum CellLines {
    /// A line for each row.
    Grid { alive: String, dead: String, gap: String },
    /// A line for each creature.
    Pairs { line: String, origin: i64 },
}

impl FromStr for BoardForm {
    type Err = Error;

    fn from_str(text: &str) -> Result<BoardForm> {
        let mut above: Vec<String> = Vec::new();
        let mut below: Vec<String> = Vec::new();
        let mut alive: Option<String> = None;
        let mut dead: Option<String> = None;
        let mut gap: Option<String> = None;
        let mut pair: Option<String> = None;
        let mut between = String::from("\n");
        let mut origin = 0;
        let mut ending = "\n";
        for word in template::words(text)? {
            let (name, value) = match word.split_once('=') {
                Some((name, value)) => (name, Some(value.replace("\\n", "\n"))),
                None => (word.as_str(), None),
            };
            match (name, value) {
                ("spaced", None) => gap = Some(" ".into()),
                ("packed", None) => gap = Some(String::new()),
                ("pairs", None) => pair = pair.or(Some("{row} {col}".into())),
                ("size", None) => above.push("{rows} {cols}".into()),
                ("from-1", None) => origin = 1,
                ("no-last-newline", None) => ending = "",
                ("alive", Some(glyph)) => alive = Some(glyph),
                ("dead", Some(glyph)) => dead = Some(glyph),
                ("gap", Some(text)) => gap = Some(text),
                ("pair", Some(line)) => pair = Some(line),
                ("above", Some(line)) => above.push(line),
                ("between", Some(line)) => between = format!("\n{line}\n"),
                ("below", Some(line)) => below.push(line),
                _ => {
                    bail!("`{word}` is no part of a form; use any of {WORDS}, with blanks between")
                }
            }
        }
        if let Some(line) = pair {
            ensure!(
                alive.or(dead).or(gap).is_none(),
                "pairs have no glyphs or gaps; to join the numbers in another way, write pair='{{row}},{{col}}'"
            );
            ensure!(
                line.contains("{row}") && line.contains("{col}"),
                "a pair needs {{row}} and {{col}}, as in pair='{{row}},{{col}}'"
            );
            return Ok(BoardForm {
                above,
                cells: CellLines::Pairs { line, origin },
                between,
                below,
                ending,
            });
        }
        ensure!(origin == 0, "from-1 is for pairs; add `pairs`, or leave it out");
        let alive = alive.unwrap_or("1".into());
        let dead = dead.unwrap_or("0".into());
        ensure!(
            alive != dead && !alive.is_empty() && !dead.is_empty(),
            "a creature and an empty cell need different glyphs; write a blank as dead=' '"
        );
        Ok(BoardForm {
            above,
            cells: CellLines::Grid { alive, dead, gap: gap.unwrap_or(" ".into()) },
            between,
            below,
            ending,
        })
    }
}

impl BoardForm {
    pub(super) fn has_pairs(&self) -> bool {
        matches!(self.cells, CellLines::Pairs { .. })
    }

    /// The lines of a board, with no line end after the last.
    pub(super) fn write(&self, board: &TestBoard, numbers: &[(&str, String)]) -> Result<String> {
        let filled = |templates: &[String]| -> Result<Vec<String>> {
            templates.iter().map(|line| template::fill(line, numbers)).collect()
        };
        let mut lines: Vec<String> = Vec::new();
        match &self.cells {
            CellLines::Grid { alive, dead, gap } => {
                for row in 0..board.size().rows.into() {
                    let glyph = |col: i64| {
                        if board.start.get(Cell { row, col }) {
                            alive.as_str()
                        } else {
                            dead.as_str()
                        }
                    };
                    let glyphs: Vec<&str> = (0..board.size().cols.into()).map(glyph).collect();
                    lines.push(glyphs.join(gap));
                }
            }
            CellLines::Pairs { line, origin } => {
                for cell in board.creatures() {
                    let row = ("row", (cell.row + origin).to_string());
                    let col = ("col", (cell.col + origin).to_string());
                    lines.push(template::fill(line, &[row, col])?);
                }
            }
        }
        let cells = Vec::from_iter((!lines.is_empty()).then(|| lines.join(&self.between)));
        Ok([filled(&self.above)?, cells, filled(&self.below)?].concat().join("\n"))
    }
}
