//! The frames in text that is exactly `life`'s own. It needs no guessing, however small the board,
//! and it may lie on the plane.

use std::sync::Arc;

use anyhow::Result;

use crate::Size;
use crate::life::engine::cells::Canvas;
use crate::life::formats::transcript::Sentence;
use crate::life::rules::geometry::{Cell, SIDES};
use crate::marking::life::printout::{Edit, PrintedFrame, Printout, Snapshot};
use crate::support::screen::ScreenLine;

/// One round as `life` prints it, from its heading to the line with its population.
struct Paragraph<'a> {
    round: u64,
    rows: Vec<&'a str>,
    corner: Option<Cell>,
    population: u128,
    edits: Vec<Edit>,
}

/// `None` if any line is not as `life` writes it, or if the frames are not of the `asked` size.
pub(super) fn read(lines: &[ScreenLine], asked: Option<Size>) -> Result<Option<Printout>> {
    let Some(paragraphs) = paragraphs(lines) else { return Ok(None) };
    if paragraphs.is_empty() {
        return Ok(None);
    }
    let is_plane = paragraphs.iter().all(|it| it.corner.is_some() || it.rows.is_empty());
    let size = if is_plane { None } else { common_size(&paragraphs) };
    if !is_plane && (size.is_none() || asked.is_some_and(|asked| Some(asked) != size)) {
        return Ok(None);
    }
    let mut printout = Printout::default();
    for paragraph in paragraphs {
        let mut canvas = Canvas::new(size);
        let corner = paragraph.corner.unwrap_or(Cell::ORIGIN);
        for (row, text) in (0..).zip(paragraph.rows) {
            for (col, _) in (0..).zip(text.bytes()).filter(|&(_, byte)| byte == b'*') {
                canvas.add(corner.plus(Cell { row, col }), 1)?;
            }
        }
        printout.frames.push(PrintedFrame {
            snapshot: Snapshot { cells: Arc::new(canvas.finish()), size },
            number: Some(paragraph.round),
            stated_population: Some(paragraph.population),
            edits: paragraph.edits,
        });
    }
    Ok(Some(printout))
}

fn common_size(paragraphs: &[Paragraph<'_>]) -> Option<Size> {
    let rows = paragraphs[0].rows.len();
    let cols = paragraphs[0].rows.first()?.len();
    let fits = |paragraph: &Paragraph<'_>| {
        paragraph.rows.len() == rows && paragraph.rows.iter().all(|row| row.len() == cols)
    };
    if !paragraphs.iter().all(fits) {
        return None;
    }
    Size::within(rows as u64, cols as u64, SIDES).ok()
}

fn paragraphs(lines: &[ScreenLine]) -> Option<Vec<Paragraph<'_>>> {
    let mut paragraphs = Vec::new();
    let mut edits = Vec::new();
    let mut texts = lines.iter().map(|line| line.text.as_str());
    while let Some(text) = texts.next() {
        match Sentence::recognise(text) {
            Some(Sentence::Heading { round }) => {
                paragraphs.push(paragraph(round, std::mem::take(&mut edits), &mut texts)?);
            }
            Some(Sentence::Edit { cell, is_alive }) => edits.push(Edit { cell, is_alive }),
            // The chart is drawn with other symbols, and nothing follows it.
            Some(Sentence::Chart) => {
                let is_heading = |text: &str| {
                    matches!(Sentence::recognise(text), Some(Sentence::Heading { .. }))
                };
                return (!texts.any(is_heading)).then_some(paragraphs);
            }
            Some(_) => {}
            None if text.trim().is_empty() => {}
            None => return None,
        }
    }
    Some(paragraphs)
}

fn paragraph<'a>(
    round: u64,
    edits: Vec<Edit>,
    texts: &mut impl Iterator<Item = &'a str>,
) -> Option<Paragraph<'a>> {
    let mut body: Vec<&str> = Vec::new();
    let mut corner = None;
    let population = loop {
        let text = texts.next()?;
        match Sentence::recognise(text) {
            Some(Sentence::Census { population, .. }) => break population,
            Some(Sentence::Corner(cell)) => corner = Some(cell),
            _ => body.push(text),
        }
    };
    // In a frame with numbers, the cells stand between two `|`, and the other lines are its border.
    let rows: Vec<&str> = if body.iter().any(|text| text.ends_with('|')) {
        let is_border = |text: &str| text.chars().all(|c| c.is_ascii_digit() || " +-".contains(c));
        let inside = body.into_iter().filter(|text| !is_border(text));
        inside.map(|text| text.split_once('|')?.1.strip_suffix('|')).collect::<Option<_>>()?
    } else {
        body
    };
    let is_drawn = |row: &&str| row.bytes().all(|byte| byte == b'*' || byte == b' ');
    rows.iter().all(is_drawn).then_some(Paragraph { round, rows, corner, population, edits })
}
