//! The frames in `life`'s own JSON.

use std::sync::Arc;

use anyhow::Result;

use crate::Lines;
use crate::life::formats::transcript::{Fact, RecordStream, names_an_event};
use crate::marking::life::printout::{EDGES_CHANGE, Edit, PrintedFrame, Printout, Snapshot};
use crate::marking::life::referee::Referee;
use crate::support::error::bail;
use crate::support::text::quote;

pub(super) fn are_next(lines: &mut Lines<'_>) -> Result<bool> {
    let Some(first) = lines.read()? else { return Ok(false) };
    let is_record = names_an_event(&first.text);
    lines.unread(first);
    Ok(is_record)
}

/// The frames, and the game that the `start` event declares.
pub(super) fn read(lines: &mut Lines<'_>) -> Result<(Printout, Option<Referee>)> {
    let mut printout = Printout::default();
    let mut edits: Vec<Edit> = Vec::new();
    let mut declared = None;
    let mut size = None;
    let mut stream = RecordStream::new(lines);
    while let Some(fact) = stream.next(size)? {
        match fact {
            Fact::Start { surface, rule } => {
                size = surface.size();
                declared = Some(Referee::new(surface.topology(), rule));
            }
            Fact::Round { round, cells, .. } => printout.frames.push(PrintedFrame {
                number: Some(round),
                edits: std::mem::take(&mut edits),
                ..PrintedFrame::new(Snapshot { cells: Arc::new(cells), size })
            }),
            Fact::Edit { cell, is_alive } => edits.push(Edit { cell, is_alive }),
            Fact::Wrap { .. } => bail!(Undecided, "{EDGES_CHANGE}"),
            Fact::Nothing => {}
        }
    }
    if let Some(line) = lines.read()? {
        return Err(line.error(format!("{} is not a JSON object", quote(line.text.trim()))));
    }
    Ok((printout, declared))
}
