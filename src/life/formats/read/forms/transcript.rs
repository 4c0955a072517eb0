//! `life`'s own text output, of which the last frame counts.

use anyhow::Result;

use super::picture::{Origin, Picture, Sizing};
use crate::Size;
use crate::life::engine::cells::{Canvas, Cells};
use crate::life::formats::read::classify::{Class, Classified};
use crate::life::formats::read::place::Found;
use crate::life::formats::read::source::Source;
use crate::life::formats::transcript::{NO_FRAME, Sentence};
use crate::life::rules::geometry::Cell;
use crate::support::error::bail;

/// How far a frame has been read.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Part {
    /// No heading has been seen.
    #[default]
    Start,
    Rows,
    /// The sentences below the rows.
    Reports,
    Chart,
}

#[derive(Default)]
struct Frame {
    line: u64,
    part: Part,
    picture: Picture,
    /// Its rows stand between two `|`.
    has_bars: bool,
    corner: Option<Cell>,
    population: Option<u128>,
    /// The first edit below it.
    edit: Option<u64>,
}

pub(in crate::life::formats::read) fn read(
    source: &mut Source<'_, '_>,
    asked: Option<Size>,
) -> Result<Found> {
    let mut frame = Frame::default();
    while let Some(classified) = source.next()? {
        let line = classified.line.number;
        match classified.class {
            Class::Sentence(sentence) => frame.report(sentence, line),
            _ if frame.part == Part::Chart && classified.text().starts_with("  ") => {}
            _ if frame.part == Part::Rows
                && frame.has_room_for_ruler()
                && is_ruler(&classified) => {}
            _ if source.ends_board(&classified) => {
                source.unread(classified);
                break;
            }
            Class::Picture(_) | Class::Blank(_) if frame.part == Part::Rows => {
                frame.has_bars |= classified.text().ends_with('|');
                if let Ok(row) = frame.picture.row_in(classified) {
                    frame.picture.add(line, row)?;
                }
            }
            _ if classified.is_gap() || classified.may_be_comment() => source.skip(&classified),
            // Another program may borrow our heading, and report in its own words.
            Class::Title => {
                source.skip(&classified);
                frame.part = Part::Reports;
            }
            _ => return Err(frame.picture.stray(&classified)),
        }
    }
    frame.finish(source, asked)
}

/// A line of the column numbers which are written downward.
fn is_ruler(classified: &Classified) -> bool {
    let text = classified.text();
    text.starts_with("  ")
        && text.contains(|c: char| c.is_ascii_digit())
        && text.chars().all(|c| c.is_ascii_digit() || " -".contains(c))
}

impl Frame {
    /// `--border` puts the column numbers above the rows, and the dialogue puts them below.
    fn has_room_for_ruler(&self) -> bool {
        self.has_bars || self.picture.has_no_creature()
    }

    fn report(&mut self, sentence: Sentence, line: u64) {
        match sentence {
            Sentence::Heading { .. } => {
                return *self = Frame { line, part: Part::Rows, ..Frame::default() };
            }
            Sentence::Chart => return self.part = Part::Chart,
            Sentence::Corner(cell) => self.corner = self.corner.or(Some(cell)),
            Sentence::Census { population, .. } => {
                self.population = self.population.or(Some(population))
            }
            Sentence::Edit { .. } => self.edit = self.edit.or(Some(line)),
            _ => {}
        }
        self.part = Part::Reports;
    }

    fn finish(mut self, source: &mut Source<'_, '_>, asked: Option<Size>) -> Result<Found> {
        match self.population {
            _ if self.line == 0 => bail!(Invalid, "{NO_FRAME}"),
            Some(0) if self.picture.is_empty() => {
                return Ok(Found::pattern(Canvas::new(None).finish()));
            }
            _ if self.picture.is_empty() => {
                bail!(Invalid, "line {}: the heading has no frame below it", self.line)
            }
            // Without our own last line, the heading is a title like any other.
            None => self.picture.drop_gap(),
            Some(_) => {}
        }
        // A frame on the plane is a bounding box, so short rows leave no doubt about its size.
        let sizing = if asked.is_some() || self.corner.is_some() {
            Sizing::Elsewhere
        } else {
            Sizing::Unknown
        };
        let (found, _) = self.picture.finish(source, sizing, Origin::Ours)?;
        let drawn = found.cells.population()?;
        if let Some(stated) = self.population.filter(|&stated| stated != drawn) {
            let note =
                format!("the frame shows {drawn} of a population of {stated}; only those are read");
            source.note_on(self.line, note);
        }
        if let Some(line) = self.edit {
            source.note_on(
                line,
                "the edits after the last frame are not part of it, and are not read",
            );
        }
        match self.corner {
            Some(corner) => Canvas::moved(&found.cells, corner, None).map(Found::pattern),
            None => Ok(found),
        }
    }
}
