//! `life`'s own JSON output, of which the last round counts.

use anyhow::{Context, Result, bail};
use serde_json::Value;

use super::place::Found;
use super::source::Source;
use crate::Size;
use crate::life::cells::{Canvas, Cells, Store};
use crate::life::geometry::{Cell, SIDES, Surface};
use crate::life::rule::Rule;

pub(in crate::life) fn is_record(text: &str) -> bool {
    text.trim_start().starts_with(r#"{"event":"#)
}

/// One line of the output.
pub(in crate::life) enum Record {
    Start(Surface, Rule),
    Round { round: u64, cells: Store, is_whole: bool },
    Edit(Cell, bool),
    Other,
}

impl Record {
    /// `size` is that of the board which the start gave.
    pub(in crate::life) fn parse(text: &str, size: Option<Size>) -> Result<Record> {
        // As a `Value`, the list of cells would take thirty times the memory of its text.
        let (record, pairs) = text
            .split_once(r#","cells":"#)
            .map_or((text.into(), None), |(head, tail)| (format!("{head}}}"), Some(tail)));
        let record: Value = serde_json::from_str(&record).context("the line is not JSON")?;
        let number = |key: &str| {
            record[key].as_u64().with_context(|| format!("`{key}` must be a whole number"))
        };
        Ok(match record["event"].as_str() {
            Some("start") => {
                let rule = record["rule"].as_str().context("`rule` must be text")?.parse()?;
                if record["rows"].is_null() {
                    return Ok(Record::Start(Surface::Plane, rule));
                }
                let size = Size::within(number("rows")?, number("cols")?, SIDES)?;
                Record::Start(Surface::bounded(size, record["wrap"] == true), rule)
            }
            Some("round") => {
                let mut canvas = Canvas::new(size);
                let pairs = pairs.and_then(|tail| {
                    serde_json::Deserializer::from_str(tail).into_iter().next()?.ok()
                });
                let pairs: Vec<[i64; 2]> =
                    pairs.context("`cells` must come last, as a list of [row, col]")?;
                pairs.into_iter().try_for_each(|[row, col]| canvas.add(Cell { row, col }, 1))?;
                let cells = canvas.finish();
                let is_whole =
                    number("population").ok().map(u128::from) == Some(cells.population()?);
                Record::Round { round: number("round")?, cells, is_whole }
            }
            Some("edit") => {
                let place = record["row"].as_i64().zip(record["col"].as_i64());
                let (row, col) = place.context("`row` and `col` must be whole numbers")?;
                Record::Edit(Cell { row, col }, record["alive"] == true)
            }
            _ => Record::Other,
        })
    }
}

pub(super) fn read(source: &mut Source<'_, '_>) -> Result<Found> {
    let (mut start, mut last, mut is_edited) = ((Surface::Plane, Rule::default()), None, false);
    while let Some(line) = source.next()? {
        if line.is_blank() {
            continue;
        } else if source.ends_at(&line) {
            break;
        }
        match Record::parse(&line.text, start.0.size()).map_err(|cause| line.error(cause))? {
            Record::Start(surface, rule) => (start, last) = ((surface, rule), None),
            Record::Round { cells, is_whole, .. } => {
                (last, is_edited) = (Some((cells, is_whole)), false)
            }
            Record::Edit(..) => is_edited = true,
            Record::Other => {}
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
