//! Tells the user about a run that takes long, or ends too far out for Golly.

use std::time::{Duration, Instant};

use anyhow::Result;

use crate::cli::terminal::{Progress, warn};
use crate::life::{Event, Output, Print, Settings, Sink, Surface};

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
    /// This is [`SLOW`], except in the tests, which must not depend on the clock.
    patience: Duration,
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
        Tracked { sink, output, run: None, could_leap, skips_periods: false, patience: SLOW }
    }

    fn is_slow(&self) -> bool {
        self.run.as_ref().is_some_and(|(_, start)| start.elapsed() >= self.patience)
    }
}

impl Sink for Tracked<'_> {
    fn event(&mut self, event: Event<'_>) -> Result<()> {
        match event {
            Event::Progress { from, round, goal, .. } if round < goal => {
                if self.could_leap && !self.skips_periods && self.is_slow() {
                    self.could_leap = false;
                    warn(
                        "counting births and deaths means playing every round; --no-stats may be far faster",
                    );
                }
                let (progress, _) =
                    self.run.get_or_insert_with(|| (Progress::new(), Instant::now()));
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
            self.output.golly_warning(&frame)?.into_iter().for_each(warn);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Lines;
    use crate::life::{Game, Reader};

    /// Whether a run that counts as slow from its first report of progress gives the hint.
    fn hints(pattern: &str) -> Result<bool> {
        let world = Reader::default().read(&mut Lines::new(pattern.as_bytes()))?.world;
        let print = Print::Every(SHORTEST_LEAP.try_into()?);
        let settings = Settings { print, ..Settings::default() };
        let output = Output::default();
        let sink = output.sink(std::io::sink());
        let mut tracked = Tracked::new(sink, output, Surface::Plane, &settings);
        tracked.patience = Duration::ZERO;
        Game::start(world, settings, &mut tracked)?.play(5 * SHORTEST_LEAP)?;
        Ok(!tracked.could_leap)
    }

    #[test]
    fn the_hint_is_for_rounds_that_are_really_played() -> Result<()> {
        assert!(hints("bo$2bo$3o!")?, "a glider never repeats in place");
        assert!(!hints("3o!")?, "the periods of a blinker are skipped");
        Ok(())
    }
}
