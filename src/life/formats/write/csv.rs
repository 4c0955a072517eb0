//! The population of each round as a table, for a spreadsheet or a plot.

use std::io::Write;

use anyhow::Result;

use crate::life::game::{Event, Sink};

/// Every field is a number, so none needs quotes.
pub(super) struct Csv<W> {
    out: W,
    has_statistics: bool,
}

impl<W: Write> Csv<W> {
    pub(super) fn new(out: W) -> Csv<W> {
        Csv { out, has_statistics: true }
    }
}

impl<W: Write> Sink for Csv<W> {
    fn event(&mut self, event: Event<'_>) -> Result<()> {
        match event {
            Event::Start { has_statistics, .. } => {
                self.has_statistics = has_statistics;
                let more = if has_statistics { ",births,deaths" } else { "" };
                writeln!(self.out, "round,population{more}")?;
            }
            Event::Round(frame) => {
                write!(self.out, "{},{}", frame.round, frame.population)?;
                if self.has_statistics {
                    let turnover = frame.turnover.unwrap_or_default();
                    write!(self.out, ",{},{}", turnover.births, turnover.deaths)?;
                }
                writeln!(self.out)?;
            }
            Event::Pause | Event::End(_) => self.out.flush()?,
            _ => {}
        }
        Ok(())
    }
}
