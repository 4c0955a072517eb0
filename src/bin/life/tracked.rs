//! Tells the user about a run that takes long, or ends too far out for Golly.

use std::time::{Duration, Instant};

use anyhow::Result;
use life_and_spider::internal::golly_warning;
use life_and_spider::life::{Event, Output, Print, Settings, Sink, Surface};

use crate::terminal::{Progress, warn};

/// How long a run with statistics goes on before we say that it need not.
const SLOW: Duration = Duration::from_secs(2);
/// With fewer rounds between two frames, leaping would save little.
const SHORTEST_LEAP: u64 = 1000;

/// A sink with a progress line.
pub(crate) struct Tracked<'a> {
    sink: Box<dyn Sink + 'a>,
    output: Output,
    /// The progress of the rounds now being played, and when they began.
    run: Option<(Progress, Instant)>,
    /// Statistics are all that keeps HashLife from this game, and we have not yet said so.
    could_leap: bool,
    /// A repeat has been found, so whole periods are counted without being played.
    skips_periods: bool,
}

impl<'a> Tracked<'a> {
    pub(crate) fn new(
        sink: Box<dyn Sink + 'a>,
        output: Output,
        surface: Surface,
        settings: &Settings,
    ) -> Tracked<'a> {
        let prints_few =
            !matches!(settings.print, Print::Every(every) if every.get() < SHORTEST_LEAP);
        let could_leap = surface == Surface::Plane
            && settings.statistics
            && !settings.until_stable
            && prints_few;
        Tracked { sink, output, run: None, could_leap, skips_periods: false }
    }
}

impl Sink for Tracked<'_> {
    fn event(&mut self, event: Event<'_>) -> Result<()> {
        match event {
            Event::Progress { from, round, goal, .. } if round < goal => {
                let (progress, start) =
                    self.run.get_or_insert_with(|| (Progress::new(), Instant::now()));
                if self.could_leap && !self.skips_periods && start.elapsed() > SLOW {
                    self.could_leap = false;
                    warn(
                        "counting births and deaths means playing every round; --no-stats may be far faster",
                    );
                }
                progress.update(|| {
                    format!(
                        "Round {round} of {goal} ({:.0}%)",
                        100.0 * (round - from) as f64 / (goal - from) as f64
                    )
                });
            }
            Event::Progress { .. } | Event::Pause | Event::End(_) => self.run = None,
            Event::Repeat { .. } => self.skips_periods = true,
            Event::Edit { .. } | Event::Wrap { .. } => self.skips_periods = false,
            _ => {}
        }
        self.sink.event(event)?;
        if let Event::Round(frame) = event {
            golly_warning(&self.output, &frame)?.into_iter().for_each(warn);
        }
        Ok(())
    }
}
