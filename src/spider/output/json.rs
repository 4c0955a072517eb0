//! A game as one JSON object a line.

use std::io::Write;

use anyhow::Result;
use serde::Serialize;

use crate::spider::play::event::{Catch, Event, Sink};
use crate::spider::play::field::Field;
use crate::spider::rules::TurnOrder;
use crate::spider::rules::ant::{Ant, Speed};
use crate::spider::rules::moves::Move;
use crate::spider::rules::square::Square;
use crate::support::json;

/// Writes one JSON object for each event.
pub(crate) struct JsonLog<W> {
    out: W,
    /// Whether the log has an object for every state that a search expands.
    lists_expansions: bool,
}

impl<W: Write> JsonLog<W> {
    pub(crate) fn new(out: W, lists_expansions: bool) -> JsonLog<W> {
        JsonLog { out, lists_expansions }
    }
}

impl<W: Write> Sink for JsonLog<W> {
    fn event(&mut self, event: Event<'_>, field: &Field) -> Result<()> {
        if let Some(object) = JsonEvent::of(event, field) {
            json::write_line(&object, &mut self.out)?;
        }
        if matches!(event, Event::Await { .. } | Event::End(_)) {
            self.out.flush()?;
        }
        Ok(())
    }

    fn wants_expansions(&self) -> bool {
        self.lists_expansions
    }
}

/// A line of the log. The fields are its keys, in order.
#[derive(Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
enum JsonEvent<'a> {
    Start {
        rows: u32,
        cols: u32,
        seed: u64,
        ant_speed: Speed,
        spiders: Vec<JsonSpider>,
        moves: String,
        order: TurnOrder,
    },
    Spawn {
        turn: u64,
        #[serde(flatten)]
        ant: JsonAnt,
        par: Option<usize>,
    },
    Expand {
        turn: u64,
        spider: usize,
        step: u64,
        #[serde(flatten)]
        square: Square,
        depth: u32,
        h: Option<f64>,
        f: Option<f64>,
        frontier: u64,
    },
    Search {
        turn: u64,
        spider: usize,
        length: Option<usize>,
        expanded: u64,
        generated: u64,
        frontier: u64,
        ant: Option<u64>,
        #[serde(skip_serializing_if = "Option::is_none")]
        route: Option<&'a [Catch]>,
    },
    Yield {
        turn: u64,
        spider: usize,
        ant: u64,
        rival: usize,
        tie: bool,
    },
    Await {
        turn: u64,
        spider: usize,
        #[serde(flatten)]
        square: Square,
        ants: Vec<JsonAnt>,
    },
    Hint {
        turn: u64,
        spider: usize,
        #[serde(rename = "move")]
        step: Move,
        length: Option<usize>,
    },
    Help {
        turn: u64,
        spider: usize,
        moves: &'a [Move],
    },
    Move {
        turn: u64,
        spider: usize,
        #[serde(rename = "move")]
        step: Move,
        #[serde(flatten)]
        square: Square,
    },
    Escape {
        turn: u64,
        ant: u64,
    },
    Fall {
        turn: u64,
        spider: usize,
    },
    Eat {
        turn: u64,
        spider: usize,
        ant: u64,
        #[serde(flatten)]
        square: Square,
    },
    End {
        turn: u64,
        eaten: u64,
        escaped: u64,
        scores: &'a [u64],
        catchable: u64,
        in_par: u64,
        expanded: u64,
    },
}

#[derive(Serialize)]
struct JsonSpider {
    spider: usize,
    #[serde(flatten)]
    square: Square,
    player: String,
}

#[derive(Serialize)]
struct JsonAnt {
    #[serde(rename = "ant")]
    number: u64,
    #[serde(flatten)]
    ant: Ant,
}

impl<'a> JsonEvent<'a> {
    /// The line for an event, unless the log has none for its kind.
    fn of(event: Event<'a>, field: &'a Field) -> Option<JsonEvent<'a>> {
        let turn = field.turn;
        Some(match event {
            Event::Ready => return None,
            Event::Start { seed } => JsonEvent::Start {
                rows: field.size.rows,
                cols: field.size.cols,
                seed: seed.0,
                ant_speed: field.speed,
                spiders: spiders(field),
                moves: field.rules.moves.to_string(),
                order: field.rules.order,
            },
            Event::Spawn { number, ant, par } => {
                JsonEvent::Spawn { turn, ant: JsonAnt { number, ant }, par }
            }
            Event::Expand { spider, expansion } => JsonEvent::Expand {
                turn,
                spider,
                step: expansion.number,
                square: expansion.square,
                depth: expansion.depth,
                h: expansion.estimate,
                f: expansion.priority,
                frontier: expansion.frontier,
            },
            Event::Search { spider, outcome, target, route } => JsonEvent::Search {
                turn,
                spider,
                length: outcome.path.as_ref().map(Vec::len),
                expanded: outcome.expanded,
                generated: outcome.generated,
                frontier: outcome.frontier,
                ant: target,
                route,
            },
            Event::Yield { spider, ant, rival, is_tie } => {
                JsonEvent::Yield { turn, spider, ant, rival, tie: is_tie }
            }
            Event::Await { spider } => {
                let square = field.spiders[spider - 1].square;
                JsonEvent::Await { turn, spider, square, ants: ants(field) }
            }
            Event::Hint { spider, step, length } => JsonEvent::Hint { turn, spider, step, length },
            Event::Help { spider } => {
                JsonEvent::Help { turn, spider, moves: field.rules.moves.as_slice() }
            }
            Event::Move { spider, step, square } => JsonEvent::Move { turn, spider, step, square },
            Event::Escape { ant } => JsonEvent::Escape { turn, ant },
            Event::Fall { spider } => JsonEvent::Fall { turn, spider },
            Event::Eat { spider, ant, square } => JsonEvent::Eat { turn, spider, ant, square },
            Event::End(summary) => JsonEvent::End {
                turn,
                eaten: summary.eaten,
                escaped: summary.escaped,
                scores: &summary.scores,
                catchable: summary.catchable,
                in_par: summary.in_par,
                expanded: summary.expanded,
            },
        })
    }
}

fn spiders(field: &Field) -> Vec<JsonSpider> {
    let spiders = field.spiders.iter().map(|spider| JsonSpider {
        spider: spider.number,
        square: spider.square,
        player: spider.player.to_string(),
    });
    spiders.collect()
}

fn ants(field: &Field) -> Vec<JsonAnt> {
    field
        .ants
        .iter()
        .map(|numbered| JsonAnt { number: numbered.number, ant: numbered.ant })
        .collect()
}
