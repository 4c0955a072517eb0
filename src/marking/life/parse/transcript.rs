//! The frames in text or JSON that is exactly `life`'s own. It needs no guessing, however small the
//! board, and it may lie on the plane.

use std::iter;
use std::sync::Arc;

use anyhow::Result;

use crate::life::engine::cells::Canvas;
use crate::life::formats::transcript::{
    Fact, Frames, RecordStream, Sentence, TranscriptFrame, is_game_line, names_an_event,
};
use crate::life::rules::geometry::{Cell, SIDES};
use crate::marking::life::printout::{EDGES_CHANGE, PrintedFrame, Printout, Snapshot};
use crate::marking::life::referee::Referee;
use crate::support::error::ensure;
use crate::support::screen::ScreenLine;
use crate::support::text::quote;
use crate::{Lines, Size};

pub(super) fn is_json_next(lines: &mut Lines<'_>) -> Result<bool> {
    let Some(first) = lines.read()? else { return Ok(false) };
    let is_record = names_an_event(&first.text);
    lines.unread(first);
    Ok(is_record)
}

/// The frames, and the game that the `start` event declares.
pub(super) fn read_json(lines: &mut Lines<'_>) -> Result<(Printout, Option<Referee>)> {
    let mut stream = RecordStream::default();
    let mut frames = Frames::new(iter::from_fn(|| stream.next_fact(lines).transpose()));
    let mut printout = Printout::default();
    for frame in &mut frames {
        let TranscriptFrame { round, cells, size, edits, .. } = frame?;
        let frame = PrintedFrame::new(Snapshot { cells: Arc::new(cells), size });
        printout.frames.push(PrintedFrame { number: Some(round), edits, ..frame });
    }
    ensure!(!frames.have_edges_changed, Undecided, "{EDGES_CHANGE}");
    let declared = frames.game.map(|(surface, rule)| Referee::new(surface.topology(), rule));
    if let Some(line) = lines.read()? {
        return Err(line.error(format!("{} is not a JSON object", quote(line.text.trim()))));
    }
    Ok((printout, declared))
}

/// `None` if any line is not as `life` writes it, or if the frames are not of the `asked` size.
pub(super) fn read_text(lines: &[ScreenLine], asked: Option<Size>) -> Result<Option<Printout>> {
    let Some(facts) = facts(lines) else { return Ok(None) };
    let frames: Vec<_> = Frames::new(facts.into_iter().map(Ok)).collect::<Result<_>>()?;
    if frames.is_empty() || frames.iter().any(|frame| frame.population.is_none()) {
        return Ok(None);
    }
    let is_plane = frames.iter().all(|frame| frame.corner.is_some() || frame.cells.is_empty());
    let size = if is_plane { None } else { common_size(&frames) };
    if !is_plane && (size.is_none() || asked.is_some_and(|asked| Some(asked) != size)) {
        return Ok(None);
    }
    let mut printout = Printout { captions: captions(lines), ..Printout::default() };
    for frame in frames {
        let mut canvas = Canvas::new(size);
        let corner = frame.corner.unwrap_or(Cell::ORIGIN);
        for (row, text) in (0..).zip(frame.cells) {
            for (col, _) in (0..).zip(text.bytes()).filter(|&(_, byte)| byte == b'*') {
                canvas.add(corner.plus(Cell { row, col }), 1)?;
            }
        }
        printout.frames.push(PrintedFrame {
            number: Some(frame.round),
            stated_population: frame.population,
            edits: frame.edits,
            has_asterisks: true,
            ..PrintedFrame::new(Snapshot { cells: Arc::new(canvas.finish()), size })
        });
    }
    Ok(Some(printout))
}

/// The sentences above each frame, and then those below the last.
fn captions(lines: &[ScreenLine]) -> Vec<Vec<String>> {
    let mut captions: Vec<Vec<String>> = Vec::new();
    let mut gap: Vec<String> = Vec::new();
    for line in lines {
        let Some(sentence) = Sentence::recognise(&line.text) else { continue };
        gap.push(line.text.clone());
        if matches!(sentence, Sentence::Heading { .. }) {
            captions.push(std::mem::take(&mut gap));
        }
    }
    captions.push(gap);
    captions
}

fn common_size(frames: &[TranscriptFrame<Vec<&str>>]) -> Option<Size> {
    let rows = frames[0].cells.len();
    let cols = frames[0].cells.first()?.len();
    let fits = |frame: &TranscriptFrame<Vec<&str>>| {
        frame.cells.len() == rows && frame.cells.iter().all(|row| row.len() == cols)
    };
    if !frames.iter().all(fits) {
        return None;
    }
    Size::within(rows as u64, cols as u64, SIDES).ok()
}

/// `None` if any line is not as `life` writes it.
fn facts(lines: &[ScreenLine]) -> Option<Vec<Fact<Vec<&str>>>> {
    let mut facts = Vec::new();
    let mut lines =
        lines.iter().map(|line| (line.text.as_str(), Sentence::recognise(&line.text))).peekable();
    while let Some((text, sentence)) = lines.next() {
        match sentence {
            Some(Sentence::Heading { round }) => {
                let body = iter::from_fn(|| lines.next_if(|(_, sentence)| sentence.is_none()));
                let cells = rows(body.map(|(text, _)| text).collect())?;
                facts.push(Fact::Round { round, cells, population: None });
            }
            // The chart is drawn with other symbols, and nothing follows it.
            Some(Sentence::Chart) => {
                let has_more =
                    lines.any(|line| matches!(line, (_, Some(Sentence::Heading { .. }))));
                return (!has_more).then_some(facts);
            }
            Some(sentence) => facts.extend(Fact::of(sentence)),
            // The game that is asked for is the one to judge, whichever the program says it plays.
            None if text.trim().is_empty() || is_game_line(text) => {}
            None => return None,
        }
    }
    Some(facts)
}

/// The rows in the lines below a heading, if they are drawn as `life` draws them.
fn rows(body: Vec<&str>) -> Option<Vec<&str>> {
    // In a frame with numbers, the cells stand between two `|`, and the other lines are its border.
    let rows: Vec<&str> = if body.iter().any(|text| text.ends_with('|')) {
        let is_border = |text: &str| text.chars().all(|c| c.is_ascii_digit() || " +-".contains(c));
        let inside = body.into_iter().filter(|text| !is_border(text));
        inside.map(|text| text.split_once('|')?.1.strip_suffix('|')).collect::<Option<_>>()?
    } else {
        body
    };
    let is_drawn = |row: &&str| row.bytes().all(|byte| byte == b'*' || byte == b' ');
    rows.iter().all(is_drawn).then_some(rows)
}
