//! `life`'s own JSON output, of which the last round counts.

use anyhow::{Result, bail};

use super::place::Found;
use super::source::Source;
use crate::life::geometry::Surface;
use crate::life::ours::{Fact, RecordStream};
use crate::life::rule::Rule;

pub(super) fn read(source: &mut Source<'_, '_>) -> Result<Found> {
    let (mut start, mut last, mut is_edited) = ((Surface::Plane, Rule::default()), None, false);
    let mut stream = RecordStream::new(source.lines());
    while let Some(fact) = stream.next(start.0.size())? {
        match fact {
            Fact::Start { surface, rule } => (start, last) = ((surface, rule), None),
            Fact::Round { cells, is_whole, .. } => {
                (last, is_edited) = (Some((cells, is_whole)), false)
            }
            Fact::Edit { .. } => is_edited = true,
            Fact::Nothing => {}
        }
    }
    let Some((cells, is_whole)) = last else {
        bail!("the JSON has no `round` event, so there is no board to read")
    };
    if !is_whole || is_edited {
        source.note("the last `round` event was cropped or edited afterward; only the cells that it lists are read");
    }
    let mut found = match start.0.size() {
        Some(size) => Found::grid(cells, size),
        None => Found::pattern(cells),
    };
    (found.universe.rule, found.universe.bounds) = (start.1, start.0.size().map(|_| start.0));
    Ok(found)
}
