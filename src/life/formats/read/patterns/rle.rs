//! Run-length encoding, with Golly's extensions.

use anyhow::{Error, Result};

use super::below::{interrupts_runs, skip_to_next};
use super::rle_heading::{RleHeading, rle_header_in};
use super::runs::{Pen, Tags};
use crate::Size;
use crate::life::engine::cells::{Canvas, Cells};
use crate::life::formats::read::place::{Anchor, Found, centring, fits, misfit};
use crate::life::formats::read::reader::Reader;
use crate::life::formats::read::setting::Setting;
use crate::life::formats::read::signs::{InputFormat, is_surely_runs};
use crate::life::formats::read::source::Source;
use crate::life::rules::geometry::{Cell, Window};
use crate::support::error::{bail, reword};
use crate::support::text::{Line, is_comment};

/// A frame with more cells than this goes straight onto its board, without a list in between.
const LARGE_FRAME: u64 = 1 << 16;
const UNFINISHED: &str = "a second pattern begins here, but the one above has no `!` at its end";

pub(in crate::life::formats::read) fn read(
    source: &mut Source<'_, '_>,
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
    let mut line = first_runs;
    let has_end = draw(source, &mut line, &mut pen).map_err(|cause| match direct {
        Some((size, frame)) if pen.has_strayed => {
            reword!(cause, "{cause}: {}", misfit(frame, size))
        }
        _ => cause,
    })?;
    if pen.has_lone_capital_b() {
        source.note("`B` in the runs is read as `b`, an empty cell");
    }
    let end = pen.position();
    let cells = pen.finish().map_err(|cause| line.locate(cause))?;
    if !has_end {
        // Without a `!`, only the header can show that nothing is missing, and nothing else was read.
        let extent = cells.bounding_box()?;
        let is_whole = |frame: Window| {
            let is_in_last_row = end.row + 1 == frame.bottom && end.col > frame.left;
            let has_row_ended = end.col == frame.right || !source.lines().is_unfinished();
            (end.row == frame.bottom || is_in_last_row && has_row_ended)
                && extent.is_none_or(|extent| frame.encloses(extent))
        };
        let is_empty = heading.sides.is_some() && heading.frame().is_none() && extent.is_none();
        if !is_empty && !heading.frame().map(|frame| frame.shifted(shift)).is_some_and(is_whole) {
            return Err(line.error(
                "the runs have no `!` at their end, and no header shows that they are complete, \
                 so they seem to be cut off; add `!` if they are whole",
            ));
        }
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

/// The heading, and the first line of runs, which is empty if there are none.
fn read_heading(source: &mut Source<'_, '_>, reader: &Reader) -> Result<(RleHeading, Line)> {
    let mut heading = RleHeading::default();
    let mut line = Line::default();
    while source.next_into(&mut line)? {
        let text = line.text.trim().replace("<br>", " ");
        let text = text.as_str();
        // A chat may have joined the comments and the header into one line.
        let is_header = |&at: &usize| {
            !is_comment(text) || text.ends_with('!') && at > 0 && heading.sides.is_none()
        };
        let runs = match rle_header_in(text)
            .filter(|&at| !text[..at].contains('$') && !is_surely_runs(&text[..at]))
            .filter(is_header)
        {
            Some(at) if heading.sides.is_none() => {
                source.first_line.get_or_insert(line.number);
                let (before, header) = text.split_at(at);
                source.stated.add(line.number, Setting::all_in(before).unwrap_or_default());
                let runs = heading
                    .read_header(header, reader)
                    .map_err(|cause| fault(source, &line, cause))?;
                source.stated.add(line.number, std::mem::take(&mut heading.other_keys));
                runs
            }
            _ if heading
                .read_directive(text, reader)
                .map_err(|cause| fault(source, &line, cause))? =>
            {
                ""
            }
            // `!` alone ends an empty pattern, and is no comment.
            _ if is_comment(text) && !text.starts_with('!') => {
                source.skip_comment(&line);
                ""
            }
            _ if rle_header_in(text) == Some(0) => text,
            _ if text.starts_with("[[") => "",
            _ => match Setting::all_in(text).filter(|_| text.contains([' ', '=', ':'])) {
                Some(settings) => {
                    source.stated.add(line.number, settings);
                    ""
                }
                None => text,
            },
        };
        if !runs.is_empty() {
            source.first_line.get_or_insert(line.number);
            return Ok((heading, Line { number: line.number, text: runs.into() }));
        }
    }
    if heading.sides.is_none() {
        bail!(
            Invalid,
            "the pattern is empty; expected a header such as `x = 3, y = 3`, and runs such as `bo$2bo$3o!`"
        );
    }
    Ok((heading, Line { text: String::new(), ..line }))
}

/// Draws the runs from `line` on, and tells whether `!` ended them.
fn draw(source: &mut Source<'_, '_>, line: &mut Line, pen: &mut Pen) -> Result<bool> {
    loop {
        // With `--from rle`, an apgcode may be this pattern's own first line.
        if interrupts_runs(&line.text) && source.first_line != Some(line.number) {
            skip_to_next(source, line.clone(), InputFormat::Rle);
            return Err(line.error(UNFINISHED));
        } else if line.text.trim_start().starts_with('#') {
            source.skip_comment(line);
        } else {
            let rest = pen.draw(&line.text).map_err(|cause| fault(source, line, cause))?;
            if let Some(rest) = rest {
                let rest = Line { number: line.number, text: rest.into() };
                skip_to_next(source, rest, InputFormat::Rle);
                return Ok(true);
            }
        }
        let last = line.number;
        if !source.next_into(line)? {
            line.number = last;
            return Ok(false);
        }
    }
}

/// Names the line of an error, and leaves it unread, since other patterns may follow this one.
fn fault(source: &mut Source<'_, '_>, line: &Line, cause: Error) -> Error {
    source.leave_faulty_rle(line);
    line.locate(cause)
}
