//! The files of Mirek's Cellebration: `#KEY value` lines, and runs in `#L` lines.

use anyhow::Result;

use super::SECOND_PATTERN;
use super::runs::{Pen, Tags};
use crate::Size;
use crate::life::engine::cells::{Canvas, Cells};
use crate::life::formats::read::place::{Anchor, Found};
use crate::life::formats::read::reader::Reader;
use crate::life::formats::read::setting::{Meaning, Setting};
use crate::life::formats::read::source::Source;
use crate::life::rules::Universe;
use crate::life::rules::geometry::{Cell, Edges, SIDES, Surface};
use crate::support::error::{bail, ensure};
use crate::support::text::{Line, quote};

/// These only change how MCell shows a pattern.
const DISPLAY_KEYS: [&str; 5] = ["#SPEED", "#CCOLORS", "#COLORING", "#PALETTE", "#N"];

struct File {
    universe: Universe,
    board: Option<Size>,
    edges: Edges,
    pen: Pen,
}

pub(in crate::life::formats::read) fn read(
    source: &mut Source<'_, '_>,
    reader: &Reader,
) -> Result<Found> {
    let pen = Pen::new(Canvas::new(None), Cell::ORIGIN, Tags::Ages);
    let mut file = File { universe: Universe::default(), board: None, edges: Edges::Dead, pen };
    let mut line = Line::default();
    let mut has_sign = false;
    while source.next_into(&mut line)? {
        let text = line.text.trim();
        let (key, value) = text.split_once([' ', '\t']).unwrap_or((text, ""));
        match key {
            "#MCell" if std::mem::replace(&mut has_sign, true) => {
                return Err(line.error(SECOND_PATTERN));
            }
            "" | "#MCell" => {}
            "#D" => source.skip_comment(&line),
            _ if DISPLAY_KEYS.contains(&key) => {}
            _ if file.obey(key, value.trim(), reader).map_err(|cause| line.locate(cause))? => {}
            _ => source.note_on(line.number, format!("{} is skipped", quote(text))),
        }
    }
    if file.edges == Edges::Wrap && file.board.is_none() {
        source.stated.add(line.number, [Setting::of("#WRAP 1", Meaning::Edges(Some(Edges::Wrap)))]);
    }
    file.finish(reader).map_err(|cause| line.locate(cause))
}

impl File {
    /// Tells whether the key is known.
    fn obey(&mut self, key: &str, value: &str, reader: &Reader) -> Result<bool> {
        match key {
            "#GAME" => ensure!(
                value.eq_ignore_ascii_case("life"),
                Unsupported,
                "MCell's game {} is not offered; only its game Life is",
                quote(value)
            ),
            "#RULE" | "#GOLLY" => self.universe = reader.universe_in(value)?,
            // The width comes first.
            "#BOARD" => self.board = Some(value.parse::<Size>()?.transposed().check(SIDES)?),
            "#WRAP" => {
                self.edges = match value {
                    "0" => Edges::Dead,
                    "1" => Edges::Wrap,
                    _ => bail!(Invalid, "#WRAP is 0 or 1, not {}", quote(value)),
                }
            }
            "#L" => _ = self.pen.draw(value)?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn finish(self, reader: &Reader) -> Result<Found> {
        let cells = self.pen.finish()?;
        let bounds = self.board.map(|size| Surface::bounded(size, self.edges));
        let universe = Some(Universe { bounds, ..self.universe });
        let (Some(size), Some(extent)) =
            (self.board.filter(|&size| reader.keeps(size)), cells.bounding_box()?)
        else {
            return Ok(Found { universe, ..Found::new(cells, Anchor::Loose(None)) });
        };
        // MCell centres a pattern, and rounds toward the bottom right.
        let margin =
            |side: u32, taken: u64| (i64::from(side) + 1).saturating_sub_unsigned(taken) / 2;
        let shift =
            Cell { row: margin(size.rows, extent.rows()), col: margin(size.cols, extent.cols()) };
        Ok(Found { universe, ..Found::new(cells, Anchor::Shifted(shift)) })
    }
}
