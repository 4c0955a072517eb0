//! A game as one JSON object a line.

use std::io::Write;

use anyhow::Result;

use crate::life::formats::transcript::{EventRecord, Figures, Listing};
use crate::life::game::{Event, Sink, Turnover};
use crate::life::rules::geometry::{Cell, Edges, Surface, Window, bounds};
use crate::support::json;

pub(super) struct Json<W> {
    view: Option<Window>,
    out: W,
    has_statistics: bool,
}

impl<W: Write> Json<W> {
    pub(super) fn new(view: Option<Window>, out: W) -> Json<W> {
        Json { view, out, has_statistics: true }
    }

    fn figures(&self, round: u64, population: u128, turnover: Option<Turnover>) -> Figures {
        let turnover = self.has_statistics.then(|| turnover.unwrap_or_default());
        Figures {
            round,
            population,
            births: turnover.map(|turnover| turnover.births),
            deaths: turnover.map(|turnover| turnover.deaths),
        }
    }

    fn write(&mut self, record: EventRecord<'_>) -> Result<()> {
        json::write_line(&record, &mut self.out)
    }
}

impl<W: Write> Sink for Json<W> {
    fn event(&mut self, event: Event<'_>) -> Result<()> {
        match event {
            Event::Progress { .. } => Ok(()),
            Event::Pause => Ok(self.out.flush()?),
            Event::Start { surface, rule, seed, has_statistics } => {
                self.has_statistics = has_statistics;
                self.write(EventRecord::Start {
                    rows: surface.size().map(|size| size.rows),
                    cols: surface.size().map(|size| size.cols),
                    wrap: surface.has(Edges::Wrap),
                    edges: match surface {
                        Surface::Mirror(_) => Some(Edges::Mirror.to_string()),
                        Surface::Joined(..) => bounds::text(surface),
                        Surface::Board(_) | Surface::Torus(_) | Surface::Plane => None,
                    },
                    rule: rule.to_string(),
                    seed: seed.map(|seed| seed.0),
                })
            }
            Event::Round(frame) => {
                frame.check_listable(self.view)?;
                let figures = self.figures(frame.round, frame.population, frame.turnover);
                frame.in_view(self.view, |cells| {
                    self.write(EventRecord::Round { figures, cells: Listing(cells) })
                })
            }
            Event::Edit { round, cell: Cell { row, col }, is_alive } => {
                self.write(EventRecord::Edit { round, row, col, alive: is_alive })
            }
            Event::Wrap { round, is_on } => self.write(EventRecord::Wrap { round, wrap: is_on }),
            Event::Decline { round, rounds } => self.write(EventRecord::Decline { round, rounds }),
            Event::Repeat { round, period } => self.write(EventRecord::Repeat { round, period }),
            Event::Extinct { round } => self.write(EventRecord::Extinct { round }),
            Event::End(summary) => {
                let figures = self.figures(summary.round, summary.population, summary.turnover);
                self.write(EventRecord::End(figures))?;
                Ok(self.out.flush()?)
            }
        }
    }
}
