//! A game as one JSON object a line.

use std::io::Write;

use anyhow::Result;

use super::{list_cells, push_number};
use crate::life::game::{Event, Frame, Sink, Turnover};
use crate::life::geometry::Window;
use crate::text::or_null;

pub(super) struct Json<W> {
    view: Option<Window>,
    out: W,
    has_statistics: bool,
}

impl<W: Write> Json<W> {
    pub(super) fn new(view: Option<Window>, out: W) -> Json<W> {
        Json { view, out, has_statistics: true }
    }

    /// The keys that a round and the end share.
    fn census(&self, round: u64, population: u128, turnover: Option<Turnover>) -> String {
        let Turnover { births, deaths } = turnover.unwrap_or_default();
        let turnover = if self.has_statistics {
            format!(r#","births":{births},"deaths":{deaths}"#)
        } else {
            String::new()
        };
        format!(r#""round":{round},"population":{population}{turnover}"#)
    }

    fn round(&mut self, frame: &Frame<'_>) -> Result<()> {
        frame.check_listable(self.view)?;
        let (census, mut comma) =
            (self.census(frame.round, frame.population, frame.turnover), &b""[..]);
        frame.in_view(self.view, |cells| {
            write!(self.out, r#"{{"event":"round",{census},"cells":["#)?;
            list_cells(cells, &mut self.out, |cell, text| {
                text.extend_from_slice(std::mem::replace(&mut comma, b","));
                text.push(b'[');
                push_number(text, cell.row);
                text.push(b',');
                push_number(text, cell.col);
                text.push(b']');
            })?;
            Ok(writeln!(self.out, "]}}")?)
        })
    }
}

impl<W: Write> Sink for Json<W> {
    fn event(&mut self, event: Event<'_>) -> Result<()> {
        let (name, keys) = match event {
            Event::Progress { .. } => return Ok(()),
            Event::Pause => return Ok(self.out.flush()?),
            Event::Round(frame) => return self.round(&frame),
            Event::Start { surface, rule, seed, has_statistics } => {
                self.has_statistics = has_statistics;
                let (size, wrap, seed) = (surface.size(), surface.wraps(), or_null(seed));
                let (rows, cols) =
                    (or_null(size.map(|size| size.rows)), or_null(size.map(|size| size.cols)));
                (
                    "start",
                    format!(
                        r#""rows":{rows},"cols":{cols},"wrap":{wrap},"rule":"{rule}","seed":{seed}"#
                    ),
                )
            }
            Event::Edit { round, cell, is_alive } => (
                "edit",
                format!(
                    r#""round":{round},"row":{},"col":{},"alive":{is_alive}"#,
                    cell.row, cell.col
                ),
            ),
            Event::Decline { round, rounds } => {
                ("decline", format!(r#""round":{round},"rounds":{rounds}"#))
            }
            Event::Repeat { round, period } => {
                ("repeat", format!(r#""round":{round},"period":{period}"#))
            }
            Event::Extinct { round } => ("extinct", format!(r#""round":{round}"#)),
            Event::End(summary) => {
                ("end", self.census(summary.round, summary.population, summary.turnover))
            }
        };
        writeln!(self.out, r#"{{"event":"{name}",{keys}}}"#)?;
        if matches!(event, Event::End(_)) {
            self.out.flush()?;
        }
        Ok(())
    }
}
