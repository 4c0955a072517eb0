//! `life`'s own text output, of which the last frame counts.

use anyhow::{Result, bail};

use super::drawn::stray;
use super::picture::Picture;
use super::place::Found;
use super::shape::is_remark;
use super::source::Source;
use crate::Size;
use crate::life::cells::{Canvas, Cells};
use crate::life::geometry::Cell;
use crate::life::ours::Sentence;
use crate::text::Line;

pub(super) fn round_of(text: &str) -> Option<u64> {
    if let Sentence::Heading { round } = Sentence::recognise(text)? { Some(round) } else { None }
}

/// Whether a line is one of those that follow a frame.
pub(super) fn is_report(text: &str) -> bool {
    Sentence::recognise(text).is_some()
}

#[derive(Default)]
struct Frame {
    line: u64,
    picture: Picture,
    corner: Option<Cell>,
    population: Option<u128>,
    /// Its rows are over.
    is_closed: bool,
    has_border: bool,
    /// The first edit below it.
    edit: Option<u64>,
}

pub(super) fn read(source: &mut Source<'_, '_>, asked: Option<Size>) -> Result<Found> {
    let (mut frame, mut line, mut is_summed_up) = (Frame::default(), Line::default(), false);
    while source.next_into(&mut line)? {
        let text = line.text.trim();
        if round_of(text).is_some() {
            (frame, is_summed_up) = (Frame { line: line.number, ..Frame::default() }, false);
        } else if let Some(sentence) = Sentence::recognise(text) {
            frame.is_closed = true;
            match sentence {
                Sentence::Corner(cell) => frame.corner = Some(cell),
                Sentence::Edit { .. } => frame.edit = frame.edit.or(Some(line.number)),
                Sentence::Census { population, .. } => frame.population = Some(population),
                Sentence::Conclusion { .. } => is_summed_up = true,
                _ => {}
            }
        } else if line.text.starts_with("  ") && (is_summed_up || frame.skips_ruler(text)) {
            // The lines of --plot and --border.
        } else if !frame.is_closed && frame.add(&line)? || text.is_empty() || is_remark(text) {
        } else if source.ends_at(&line) {
            break;
        } else {
            return Err(stray(&line));
        }
    }
    frame.finish(source, asked)
}

impl Frame {
    fn skips_ruler(&mut self, text: &str) -> bool {
        let is_edge = text.starts_with("+-") && text.ends_with("-+");
        self.has_border |= is_edge;
        is_edge
            || self.picture.is_empty()
                && !text.is_empty()
                && text.chars().all(|c| c.is_ascii_digit() || " -".contains(c))
                && text.contains(|c: char| c.is_ascii_digit())
    }

    fn add(&mut self, line: &Line) -> Result<bool> {
        match line.text.trim_end().strip_suffix('|').and_then(|text| text.split_once('|')) {
            Some((_, cells)) if self.has_border => {
                self.picture.add(&Line { number: line.number, text: cells.into() })
            }
            _ => self.picture.add(line),
        }
    }

    fn finish(mut self, source: &mut Source<'_, '_>, asked: Option<Size>) -> Result<Found> {
        match self.population {
            Some(0) if self.picture.is_empty() => {
                return Ok(Found::pattern(Canvas::new(None).finish()));
            }
            None if self.picture.is_empty() => {
                bail!("line {}: the heading has no frame below it", self.line)
            }
            // Without our own last line, the heading is a title like any other.
            None => self.picture.drop_gap(),
            Some(_) => {}
        }
        // A frame on the plane is a bounding box, so short rows leave no doubt about its size.
        let found =
            self.picture.finish(source, None, asked.or(self.corner.map(|_| Size::square(1))))?;
        let drawn = found.cells.population()?;
        if let Some(stated) = self.population.filter(|&stated| stated != drawn) {
            source.note(format_args!(
                "line {}: the frame shows {drawn} of a population of {stated}; only those are read",
                self.line
            ));
        }
        if let Some(line) = self.edit {
            source.note(format_args!(
                "line {line}: the edits after the last frame are not part of it, and are not read"
            ));
        }
        match self.corner {
            Some(corner) => Canvas::moved(&found.cells, corner, None).map(Found::pattern),
            None => Ok(found),
        }
    }
}
