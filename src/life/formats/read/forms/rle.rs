//! Run-length encoding, with Golly's extensions.

use anyhow::Result;

use super::pattern_lines::{is_sign, next_line};
use super::rle_heading::RleHeading;
use super::runs::{Pen, Tags};
use crate::Size;
use crate::life::engine::cells::{Canvas, Cells};
use crate::life::formats::read::classify::{Classified, LineClass, Sign, rle_header_in};
use crate::life::formats::read::place::{Anchor, Found, centring, fits, misfit};
use crate::life::formats::read::reader::Reader;
use crate::life::formats::read::source::LineSource;
use crate::life::formats::read::tail::{SECOND_PATTERN, below_pattern};
use crate::life::rules::geometry::{Cell, Window};
use crate::support::error::{bail, reword};
use crate::support::text::Line;

/// A frame with more cells than this goes straight onto its board, without a list in between.
const LARGE_FRAME: u64 = 1 << 16;

pub(in crate::life::formats::read) fn read(
    source: &mut LineSource<'_, '_>,
    reader: &Reader,
) -> Result<Found> {
    let (heading, first_runs) = read_heading(source, reader)?;
    let universe = heading.universe.or(source.stated.universe(reader));
    let own = universe.and_then(|universe| universe.size()).filter(|&own| reader.keeps(own));
    let start = heading.position.unwrap_or(Cell::ORIGIN);
    let is_large = |&(size, frame): &(Size, Window)| {
        fits(frame, size) && frame.rows() * frame.cols() > LARGE_FRAME
    };
    let direct = own.zip(heading.frame()).filter(is_large);
    let shift = direct.map_or(Cell::ORIGIN, |(size, _)| golly_shift(&heading, size));
    let states = universe.or(reader.universe).unwrap_or_default().states;
    let mut pen = Pen::new(
        Canvas::new(direct.map(|(size, _)| size)),
        start.plus(shift),
        Tags::States(states),
    );
    let mut line = first_runs.unwrap_or_default();
    let has_end = draw(source, &mut line, &mut pen).map_err(|cause| match direct {
        Some((size, frame)) if pen.has_strayed => {
            reword!(cause, "{cause}: {}", misfit(frame, size))
        }
        _ => cause,
    })?;
    if pen.has_lone_capital_b() {
        source.note("`B` in the runs is read as `b`, an empty cell");
    }
    let is_short = heading.sides.is_none_or(|sides| pen.rows_from(start.plus(shift)) < sides.row);
    if !has_end && is_short {
        source.note("the runs of the RLE have no `!` at their end, so they may be cut off");
    }
    let cells = pen.finish().map_err(|cause| line.locate(cause))?;
    if !has_end
        && let (Some(frame), Some(extent)) = (heading.frame(), cells.bounding_box()?)
        && !frame.shifted(shift).encloses(extent)
    {
        source.note("the runs have no `!` and reach past their header's size; lines below them were read as runs too");
    }
    let anchor = match (direct, own) {
        (Some((size, _)), _) => Anchor::Corner(size),
        _ if heading.position.is_some() && universe.is_some_and(|it| it.size().is_some()) => {
            Anchor::Middle
        }
        (_, Some(size)) if heading.sides.is_some() => Anchor::Shifted(golly_shift(&heading, size)),
        _ => Anchor::Loose(heading.frame()),
    };
    Ok(Found { anchor, universe, round: heading.round, ..Found::pattern(cells) })
}

/// Where Golly puts a pattern on its own board. Without a size that fits, that is the top left.
fn golly_shift(heading: &RleHeading, size: Size) -> Cell {
    match heading.frame().filter(|&frame| fits(frame, size)) {
        _ if heading.position.is_some() => Cell::centre(size),
        Some(frame) => centring(frame, size),
        None => Cell::ORIGIN,
    }
}

/// The heading, and the first line of runs if there is one.
fn read_heading(
    source: &mut LineSource<'_, '_>,
    reader: &Reader,
) -> Result<(RleHeading, Option<Line>)> {
    let mut heading = RleHeading::default();
    while let Some(classified) = source.next()? {
        let text = classified.text().trim().replace("<br>", " ");
        let text = text.as_str();
        let runs = match classified.class {
            LineClass::IntroducedHeader if heading.sides.is_some() => text,
            LineClass::Sign(Sign::Rle) | LineClass::IntroducedHeader => {
                let (before, header) = text.split_at(rle_header_in(text).unwrap_or(0));
                source.skip(&Classified::new(Line {
                    number: classified.line.number,
                    text: before.into(),
                }));
                let runs = heading
                    .read_header(header, reader)
                    .map_err(|cause| classified.locate(cause))?;
                source.stated.add(classified.line.number, &std::mem::take(&mut heading.other_keys));
                runs
            }
            LineClass::Directive(_) => {
                if !heading
                    .read_directive(text, reader)
                    .map_err(|cause| classified.locate(cause))?
                {
                    source.skip_comment(&classified.line);
                }
                ""
            }
            // `!` alone ends an empty pattern, and is no comment.
            _ if text.starts_with('!') => text,
            _ if classified.is_gap() || text.starts_with('#') => {
                source.skip(&classified);
                ""
            }
            _ => text,
        };
        if !runs.is_empty() {
            return Ok((heading, Some(Line { number: classified.line.number, text: runs.into() })));
        }
    }
    if heading.sides.is_none() {
        bail!(
            Invalid,
            "the pattern is empty; expected a header such as `x = 3, y = 3`, and runs such as `bo$2bo$3o!`"
        );
    }
    Ok((heading, None))
}

/// Draws the runs from `line` on, and tells whether `!` ended them.
fn draw(source: &mut LineSource<'_, '_>, line: &mut Line, pen: &mut Pen) -> Result<bool> {
    loop {
        let start = line.text.trim_start();
        if start.starts_with(['x', 'X']) && is_sign(line) {
            source.note_on(line.number, SECOND_PATTERN);
            return Ok(false);
        } else if start.starts_with('#') {
            source.skip_comment(line);
        } else if let Some(rest) = pen.draw(&line.text).map_err(|cause| line.locate(cause))? {
            if rle_header_in(rest.trim()).is_some() {
                source.note_on(line.number, SECOND_PATTERN);
            } else {
                below_pattern(source)?;
            }
            return Ok(true);
        }
        if !next_line(source, line)? {
            return Ok(false);
        }
    }
}
