//! `life`'s own text or JSON, of which the last frame counts.

use std::iter;

use anyhow::Result;

use super::picture::{Artist, Picture, Sizing};
use crate::Size;
use crate::life::engine::cells::{Canvas, Cells, Store};
use crate::life::formats::read::classify::{Classified, LineClass};
use crate::life::formats::read::place::Found;
use crate::life::formats::read::source::LineSource;
use crate::life::formats::transcript::{
    Fact, Frames, NO_FRAME, RecordStream, Sentence, TranscriptFrame,
};
use crate::life::rules::Universe;
use crate::life::rules::geometry::Surface;
use crate::support::error::bail;

pub(in crate::life::formats::read) fn read_json(source: &mut LineSource<'_, '_>) -> Result<Found> {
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
    source: &mut LineSource<'_, '_>,
    stream: &mut RecordStream,
) -> Result<Option<Fact<Store>>> {
    loop {
        if let Some(fact) = stream.next_fact(source.lines())? {
            return Ok(Some(fact));
        }
        let Some(classified) = source.next()? else { return Ok(None) };
        if classified.is_command() {
            source.unread(classified);
            return Ok(None);
        } else if !classified.is_gap() {
            return Err(classified.error(format!("{} is not a JSON object", classified.quoted())));
        }
        source.skip(&classified);
    }
}

pub(in crate::life::formats::read) fn read_text(
    source: &mut LineSource<'_, '_>,
    asked: Option<Size>,
) -> Result<Found> {
    let mut frames = Frames::new(iter::from_fn(|| next_in_text(source).transpose()));
    let Some(frame) = frames.read_last()? else { bail!(Invalid, "{NO_FRAME}") };
    let is_edited = !frames.edits.is_empty();
    let found = cells_of(frame, source, asked)?;
    if is_edited {
        source.note("the edits after the last frame are not part of it, and are not read");
    }
    Ok(found)
}

/// The rows below a heading.
struct Drawing {
    heading_line: u64,
    picture: Picture,
}

fn next_in_text(source: &mut LineSource<'_, '_>) -> Result<Option<Fact<Drawing>>> {
    let mut is_in_chart = false;
    while let Some(classified) = source.next()? {
        match classified.class {
            LineClass::Sentence(Sentence::Heading { round }) => {
                let cells =
                    Drawing { heading_line: classified.line.number, picture: rows(source)? };
                return Ok(Some(Fact::Round { round, cells, population: None }));
            }
            LineClass::Sentence(sentence) => match Fact::of(sentence) {
                Some(fact) => return Ok(Some(fact)),
                None => is_in_chart = sentence == Sentence::Chart,
            },
            _ if is_in_chart && classified.text().starts_with("  ") => {}
            _ if source.ends_board(&classified) => {
                source.unread(classified);
                break;
            }
            _ if classified.is_gap() || classified.may_be_comment() => source.skip(&classified),
            // Another program may borrow our heading, and report in its own words.
            LineClass::Title => source.skip(&classified),
            _ => return Err(Picture::default().stray(&classified)),
        }
    }
    Ok(None)
}

/// Reads up to the words or the command below the rows, and leaves that line unread.
fn rows(source: &mut LineSource<'_, '_>) -> Result<Picture> {
    let mut picture = Picture::default();
    let mut has_bars = false;
    while let Some(classified) = source.next()? {
        // `--border` puts the column numbers above the rows, and the dialogue puts them below.
        if (has_bars || picture.has_no_creature()) && is_ruler(&classified) {
            continue;
        }
        let is_passed = classified.is_gap() || classified.may_be_comment();
        let is_below = match classified.class {
            LineClass::Sentence(_) => true,
            LineClass::Title => !is_passed,
            _ => source.ends_board(&classified),
        };
        if is_below {
            source.unread(classified);
            break;
        }
        let ends_in_bar = classified.text().ends_with('|');
        match classified.class {
            LineClass::Picture(row) | LineClass::Blank(row) => {
                has_bars |= ends_in_bar;
                picture.add(classified.line.number, row)?;
            }
            _ if is_passed => source.skip(&classified),
            _ => return Err(picture.stray(&classified)),
        }
    }
    Ok(picture)
}

/// A line of the column numbers which are written downward.
fn is_ruler(classified: &Classified) -> bool {
    let text = classified.text();
    text.starts_with("  ")
        && text.contains(|c: char| c.is_ascii_digit())
        && text.chars().all(|c| c.is_ascii_digit() || " -".contains(c))
}

fn cells_of(
    frame: TranscriptFrame<Drawing>,
    source: &mut LineSource<'_, '_>,
    asked: Option<Size>,
) -> Result<Found> {
    let Drawing { heading_line, mut picture } = frame.cells;
    match frame.population {
        Some(0) if picture.is_empty() => return Ok(Found::pattern(Canvas::new(None).finish())),
        _ if picture.is_empty() => {
            bail!(Invalid, "line {heading_line}: the heading has no frame below it")
        }
        // Without our own last line, the heading is a title like any other.
        None => picture.drop_gap(),
        Some(_) => {}
    }
    // A frame on the plane is a bounding box, so short rows leave no doubt about its size.
    let sizing =
        if asked.is_some() || frame.corner.is_some() { Sizing::Elsewhere } else { Sizing::Unknown };
    let (found, _) = picture.finish(source, sizing, Artist::Life)?;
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
