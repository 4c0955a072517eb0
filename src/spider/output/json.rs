//! A game as one JSON object a line.

use std::io::Write;

use anyhow::Result;

use crate::Size;
use crate::spider::{Ant, Catch, Event, Expansion, Field, Move, Outcome, Sink, Square};
use crate::support::text::{json_string, or_null};

/// Writes one JSON object for each event.
pub struct JsonLog<W> {
    out: W,
    lists_expansions: bool,
}

impl<W: Write> JsonLog<W> {
    /// A log that writes to `out`.
    pub fn new(out: W) -> JsonLog<W> {
        JsonLog { out, lists_expansions: false }
    }

    /// Whether the log has an object for every state that a search expands.
    pub fn with_trace(self, lists_expansions: bool) -> JsonLog<W> {
        JsonLog { lists_expansions, ..self }
    }
}

fn square_keys(square: Square) -> String {
    format!(r#""row":{},"col":{}"#, square.row, square.col)
}

fn ant_keys(number: u64, ant: Ant) -> String {
    format!(r#""ant":{number},{},"heading":"{}""#, square_keys(ant.square), ant.heading)
}

fn hint(spider: usize, step: Move, length: Option<usize>) -> (&'static str, String) {
    ("hint", format!(r#""spider":{spider},"move":"{step}","length":{}"#, or_null(length)))
}

fn movement(spider: usize, step: Move, square: Square) -> (&'static str, String) {
    ("move", format!(r#""spider":{spider},"move":"{step}",{}"#, square_keys(square)))
}

fn expansion_keys(expansion: Expansion) -> String {
    let Expansion { step, square, depth, estimate, priority, frontier } = expansion;
    let h = or_null(estimate);
    let f = or_null(priority);
    format!(
        r#""step":{step},{},"depth":{depth},"h":{h},"f":{f},"frontier":{frontier}"#,
        square_keys(square)
    )
}

fn route_key(route: &[Catch]) -> String {
    let catch = |Catch { ant, length }: &Catch| format!(r#"{{"ant":{ant},"length":{length}}}"#);
    format!(r#","route":{}"#, list(route.iter().map(catch)))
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
                    let number = spider.number;
                    let place = square_keys(spider.square);
                    let player = json_string(&spider.player);
                    format!(r#"{{"spider":{number},{place},"player":{player}}}"#)
                }));
                let Size { rows, cols } = field.size;
                let speed = field.speed;
                let keys =
                    format!(r#""rows":{rows},"cols":{cols},"seed":{seed},"ant_speed":{speed}"#);
                let rules =
                    format!(r#""moves":"{}","order":"{}""#, field.rules.moves, field.rules.order);
                return Ok(writeln!(
                    self.out,
                    r#"{{"event":"start",{keys},"spiders":{spiders},{rules}}}"#
                )?);
            }
            Event::Spawn { number, ant, par } => {
                ("spawn", format!(r#"{},"par":{}"#, ant_keys(number, ant), or_null(par)))
            }
            Event::Search { spider, outcome, target, route } => {
                let length = or_null(outcome.path.as_ref().map(Vec::len));
                let Outcome { expanded, generated, frontier, .. } = outcome;
                let effort = format!(
                    r#""expanded":{expanded},"generated":{generated},"frontier":{frontier}"#
                );
                let aim = format!(
                    r#""ant":{}{}"#,
                    or_null(target),
                    route.map_or(String::new(), route_key)
                );
                ("search", format!(r#""spider":{spider},"length":{length},{effort},{aim}"#))
            }
            Event::Yield { spider, ant, rival, is_tie } => (
                "yield",
                format!(r#""spider":{spider},"ant":{ant},"rival":{rival},"tie":{is_tie}"#),
            ),
            Event::Expand { spider, expansion } => {
                ("expand", format!(r#""spider":{spider},{}"#, expansion_keys(expansion)))
            }
            Event::Help { spider } => {
                let moves = list(field.rules.moves.as_slice().iter().map(json_string));
                ("help", format!(r#""spider":{spider},"moves":{moves}"#))
            }
            Event::Await { spider } => {
                let ants = list(
                    field.ants.iter().map(|on| format!("{{{}}}", ant_keys(on.number, on.ant))),
                );
                let place = square_keys(field.spiders[spider - 1].square);
                ("await", format!(r#""spider":{spider},{place},"ants":{ants}"#))
            }
            Event::Hint { spider, step, length } => hint(spider, step, length),
            Event::Move { spider, step, square } => movement(spider, step, square),
            Event::Escape { ant } => ("escape", format!(r#""ant":{ant}"#)),
            Event::Fall { spider } => ("fall", format!(r#""spider":{spider}"#)),
            Event::Eat { spider, ant, square } => {
                ("eat", format!(r#""spider":{spider},"ant":{ant},{}"#, square_keys(square)))
            }
            Event::End(summary) => {
                let scores = list(summary.scores.iter().map(u64::to_string));
                let ants = format!(r#""eaten":{},"escaped":{}"#, summary.eaten, summary.escaped);
                let pars =
                    format!(r#""catchable":{},"in_par":{}"#, summary.catchable, summary.in_par);
                ("end", format!(r#"{ants},"scores":{scores},{pars}"#))
            }
        };
        writeln!(self.out, r#"{{"event":"{name}","turn":{},{keys}}}"#, field.turn)?;
        if matches!(event, Event::Await { .. } | Event::End(_)) {
            self.out.flush()?;
        }
        Ok(())
    }

    fn wants_expansions(&self) -> bool {
        self.lists_expansions
    }
}
