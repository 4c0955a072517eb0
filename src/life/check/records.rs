//! The frames in `life`'s own JSON.

use std::rc::Rc;

use anyhow::Result;

use super::Shot;
use crate::Lines;
use crate::life::geometry::Surface;
use crate::life::ours::{Fact, RecordStream};
use crate::life::rule::Rule;
use crate::text::quote;

type Start = Option<(Surface, Rule)>;

pub(super) fn read(lines: &mut Lines<'_>) -> Result<(Vec<Shot>, Start)> {
    let (mut shots, mut edits, mut start): (Vec<Shot>, _, Start) = (Vec::new(), Vec::new(), None);
    let mut stream = RecordStream::new(lines);
    loop {
        let size = start.and_then(|(surface, _)| surface.size());
        let Some(fact) = stream.next(size)? else { break };
        match fact {
            Fact::Start { surface, rule } => start = Some((surface, rule)),
            Fact::Round { round, cells, .. } => {
                shots.push(Shot {
                    number: Some(round),
                    cells: Rc::new(cells),
                    size,
                    edits: std::mem::take(&mut edits),
                    is_uncertain: false,
                });
            }
            Fact::Edit { cell, is_alive } => edits.push((cell, is_alive)),
            Fact::Nothing => {}
        }
    }
    if let Some(line) = lines.read()? {
        return Err(line.error(format!("{} is not a JSON object", quote(line.text.trim()))));
    }
    Ok((shots, start))
}
