//! `life`'s own text or JSON, of which the last frame counts.

use std::iter;

use anyhow::Result;

use super::board::cut::Cut;
use super::board::entry::{Entry, Kind};
use super::board::{self, Author, cutter};
use super::place::Found;
use super::reader::{Reader, Symbols};
use super::setting::Setting;
use super::source::Source;
use crate::life::engine::cells::{Canvas, Cells, Store};
use crate::life::formats::transcript::{
    Fact, Frames, NO_FRAME, RecordStream, Sentence, TranscriptFrame,
};
use crate::life::game::command::Command;
use crate::life::rules::Universe;
use crate::life::rules::geometry::{Edges, Surface};
use crate::support::error::{bail, ensure};
use crate::support::text::{Line, quote, words};

pub(super) fn read_json(source: &mut Source<'_, '_>) -> Result<Found> {
    let mut stream = RecordStream::default();
    let mut frames = Frames::new(iter::from_fn(|| next_in_json(source, &mut stream).transpose()));
    let Some(frame) = frames.read_last()? else {
        bail!(Invalid, "the JSON has no `round` event: {NO_FRAME}")
    };
    let universe = frames.game.map_or_else(Universe::default, |(surface, rule)| {
        let bounds = (surface != Surface::Plane).then_some(surface);
        Universe { bounds, ..rule.into() }
    });
    if !frames.edits.is_empty() || frame.population != Some(frame.cells.population()?) {
        source.note("the last `round` event was cropped or edited afterward; only the cells that it lists are read");
    }
    let found = match frame.size {
        Some(size) => Found::grid(frame.cells, size),
        None => Found::pattern(frame.cells),
    };
    Ok(Found { universe: Some(universe), ..found })
}

/// Comments may stand between the records, and a command ends them.
fn next_in_json(
    source: &mut Source<'_, '_>,
    stream: &mut RecordStream,
) -> Result<Option<Fact<Store>>> {
    let mut line = Line::default();
    loop {
        if let Some(fact) = stream.next_fact(source.lines())? {
            return Ok(Some(fact));
        } else if !source.next_into(&mut line)? {
            return Ok(None);
        } else if Command::is_meant(&line.text) {
            source.leave_command(line);
            return Ok(None);
        } else if let Some(settings) = Setting::all_in(&line.text) {
            source.stated.add(line.number, settings);
        } else if words(&line.text).next().is_some() {
            return Err(line.error(format!("{} is not a JSON object", quote(line.text.trim()))));
        }
    }
}

/// The lines below a heading.
struct FrameLines {
    heading_line: u64,
    cut: Cut,
}

/// Reads the sentences of a text, and keeps the source's settings those of its latest game.
struct TextReader<'a, 'b, 'c> {
    source: &'a mut Source<'b, 'c>,
    reader: &'a Reader,
    /// The line and the round of the last heading.
    last: Option<(u64, u64)>,
    is_concluded: bool,
    has_population: bool,
}

pub(super) fn read_text(source: &mut Source<'_, '_>, reader: &Reader) -> Result<Found> {
    let mut text =
        TextReader { source, reader, last: None, is_concluded: false, has_population: false };
    let mut frames = Frames::new(iter::from_fn(|| text.next_fact().transpose()));
    let Some(frame) = frames.read_last()? else { bail!(Invalid, "{NO_FRAME}") };
    let is_edited = !frames.edits.is_empty();
    ensure!(
        frame.population.is_some() || !text.has_population,
        Invalid,
        "line {}: this frame has no population below it, so it seems to be cut off; remove it",
        frame.cells.heading_line
    );
    let found = cells_of(frame, source, reader)?;
    if is_edited {
        source.note("the edits after the last frame are not part of it, and are not read");
    }
    Ok(found)
}

impl TextReader<'_, '_, '_> {
    fn next_fact(&mut self) -> Result<Option<Fact<FrameLines>>> {
        let mut line = Line::default();
        let mut is_in_chart = false;
        while self.source.next_into(&mut line)? {
            match Sentence::recognise(&line.text) {
                Some(Sentence::Heading { round }) => {
                    return self.frame(&line, round).map(Some);
                }
                Some(sentence) => {
                    is_in_chart = sentence == Sentence::Chart;
                    self.note(sentence, line.number);
                    if let Some(fact) = Fact::of(sentence) {
                        return Ok(Some(fact));
                    }
                }
                None if is_in_chart && line.text.starts_with("  ") => {}
                None if Command::is_meant(&line.text) => {
                    self.source.leave_command(line);
                    break;
                }
                None => self.skip(&line)?,
            }
        }
        Ok(None)
    }

    fn frame(&mut self, heading: &Line, round: u64) -> Result<Fact<FrameLines>> {
        let heading_line = heading.number;
        if let Some((line, last_round)) = self.last.replace((heading_line, round))
            && (std::mem::take(&mut self.is_concluded) || round < last_round)
        {
            self.source.stated.forget_above(line);
        }
        let cut = cutter::frame(heading, self.source, self.reader)?;
        Ok(Fact::Round { round, cells: FrameLines { heading_line, cut }, population: None })
    }

    fn note(&mut self, sentence: Sentence, line: u64) {
        match sentence {
            Sentence::Figures { .. } => self.has_population = true,
            Sentence::Conclusion { .. } | Sentence::LastPopulation { .. } => {
                self.is_concluded = true;
                self.last = self.last.map(|(_, round)| (line, round));
            }
            Sentence::Wrap { is_on } => self
                .source
                .stated
                .replace_edges(line, if is_on { Edges::Wrap } else { Edges::Dead }),
            _ => {}
        }
    }

    /// Another program may borrow our heading, and report in its own words.
    fn skip(&mut self, line: &Line) -> Result<()> {
        if let Some(settings) = Setting::all_in(&line.text) {
            // The line that names a game comes before its first frame, and after all of the last.
            self.source.stated.add(line.number, settings);
            return Ok(());
        }
        let entry = Entry::new(line, Symbols::default(), None);
        if entry.kind == Kind::Data && !entry.is_ruled() {
            let text = entry.quoted();
            return Err(
                line.error(format!("found {text} below the end of a frame; give one board"))
            );
        }
        Ok(())
    }
}

fn cells_of(
    frame: TranscriptFrame<FrameLines>,
    source: &mut Source<'_, '_>,
    reader: &Reader,
) -> Result<Found> {
    let FrameLines { heading_line, cut } = frame.cells;
    if !cut.has_rows() {
        ensure!(
            frame.population == Some(0),
            Invalid,
            "line {heading_line}: the heading has no frame below it"
        );
        return Ok(Found::pattern(Canvas::new(None).finish()));
    }
    // Without our own last line, the heading is a title like any other.
    let author = if frame.population.is_some() && cut.has_only('*') {
        Author::Life
    } else {
        Author::Imitator
    };
    let found = board::read(cut, author, source, reader)?;
    let drawn = found.cells.population()?;
    if let Some(stated) = frame.population.filter(|&stated| stated != drawn) {
        let note =
            format!("the frame shows {drawn} of a population of {stated}; only those are read");
        source.note_on(heading_line, note);
    }
    match frame.corner {
        Some(corner) => Canvas::moved(&found.cells, corner, None).map(Found::pattern),
        None => Ok(found),
    }
}
