//! The frames in `life`'s own JSON.

use std::rc::Rc;

use anyhow::Result;

use super::Shot;
use crate::Lines;
use crate::life::geometry::Surface;
use crate::life::read::Record;
use crate::life::rule::Rule;

type Start = Option<(Surface, Rule)>;

pub(super) fn read(lines: &mut Lines<'_>) -> Result<(Vec<Shot>, Start)> {
    let (mut shots, mut edits, mut start): (Vec<Shot>, _, Start) = (Vec::new(), Vec::new(), None);
    while let Some(line) = lines.read()? {
        if line.is_blank() {
            continue;
        }
        let size = start.and_then(|(surface, _)| surface.size());
        match Record::parse(&line.text, size).map_err(|cause| line.error(cause))? {
            Record::Start(surface, rule) => start = Some((surface, rule)),
            Record::Round { round, cells, .. } => {
                shots.push(Shot {
                    number: Some(round),
                    cells: Rc::new(cells),
                    size,
                    edits: std::mem::take(&mut edits),
                    is_uncertain: false,
                });
            }
            Record::Edit(cell, is_alive) => edits.push((cell, is_alive)),
            Record::Other => {}
        }
    }
    Ok((shots, start))
}
