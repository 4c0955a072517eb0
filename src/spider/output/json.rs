//! A game as one JSON object a line.

use std::io::Write;

use anyhow::Result;

use crate::spider::{Ant, Event, Field, Sink, Square};
use crate::text::{json_string, or_null};

/// Writes one JSON object for each event.
pub struct JsonLog<W> {
    out: W,
}

impl<W: Write> JsonLog<W> {
    /// A log that writes to `out`.
    pub fn new(out: W) -> JsonLog<W> {
        JsonLog { out }
    }
}

fn place(square: Square) -> String {
    format!(r#""row":{},"col":{}"#, square.row, square.col)
}

fn visitor(number: u64, ant: Ant) -> String {
    format!(r#""ant":{number},{},"heading":"{}""#, place(ant.square), ant.heading)
}

fn list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<String>>().join(","))
}

impl<W: Write> Sink for JsonLog<W> {
    fn event(&mut self, event: Event<'_>, field: &Field) -> Result<()> {
        let (name, keys) = match event {
            Event::Ready => return Ok(()),
            Event::Start { seed } => {
                let spiders = list(field.spiders.iter().map(|spider| {
                    let (number, place, player) =
                        (spider.number, place(spider.square), json_string(&spider.player));
                    format!(r#"{{"spider":{number},{place},"player":{player}}}"#)
                }));
                let (rows, cols, speed) = (field.size.rows, field.size.cols, field.speed);
                let keys =
                    format!(r#""rows":{rows},"cols":{cols},"seed":{seed},"ant_speed":{speed}"#);
                return Ok(writeln!(
                    self.out,
                    r#"{{"event":"start",{keys},"spiders":{spiders}}}"#
                )?);
            }
            Event::Spawn { number, ant, par } => {
                ("spawn", format!(r#"{},"par":{}"#, visitor(number, ant), or_null(par)))
            }
            Event::Search { spider, outcome, .. } => {
                let length = or_null(outcome.path.as_ref().map(Vec::len));
                let (expanded, generated, frontier) =
                    (outcome.expanded, outcome.generated, outcome.frontier);
                let effort = format!(
                    r#""expanded":{expanded},"generated":{generated},"frontier":{frontier}"#
                );
                ("search", format!(r#""spider":{spider},"length":{length},{effort}"#))
            }
            Event::Await { spider } => {
                let ants =
                    list(field.ants.iter().map(|on| format!("{{{}}}", visitor(on.number, on.ant))));
                let place = place(field.spiders[spider - 1].square);
                ("await", format!(r#""spider":{spider},{place},"ants":{ants}"#))
            }
            Event::Hint { spider, step, length } => (
                "hint",
                format!(r#""spider":{spider},"move":"{step}","length":{}"#, or_null(length)),
            ),
            Event::Move { spider, step, square } => {
                ("move", format!(r#""spider":{spider},"move":"{step}",{}"#, place(square)))
            }
            Event::Escape { ant } => ("escape", format!(r#""ant":{ant}"#)),
            Event::Fall { spider } => ("fall", format!(r#""spider":{spider}"#)),
            Event::Eat { spider, ant, square } => {
                ("eat", format!(r#""spider":{spider},"ant":{ant},{}"#, place(square)))
            }
            Event::End(summary) => {
                let scores = list(summary.scores.iter().map(u64::to_string));
                let ants = format!(r#""eaten":{},"escaped":{}"#, summary.eaten, summary.escaped);
                let mark =
                    format!(r#""catchable":{},"in_par":{}"#, summary.catchable, summary.in_par);
                ("end", format!(r#"{ants},"scores":{scores},{mark}"#))
            }
        };
        writeln!(self.out, r#"{{"event":"{name}","turn":{},{keys}}}"#, field.turn)?;
        if matches!(event, Event::Await { .. } | Event::End(_)) {
            self.out.flush()?;
        }
        Ok(())
    }
}
