//! The classroom output: frames of `*` and space, with statistics.

use std::fmt::Display;
use std::io::Write;

use anyhow::Result;

use super::grid::{STARS, rulers};
use super::{Output, chart};
use crate::Seed;
use crate::life::engine::cells::CellsExt;
use crate::life::formats::transcript::{Sentence, game_line};
use crate::life::game::{Event, Frame, Sink, Summary};
use crate::life::rules::geometry::{Surface, Window};
use crate::support::drawing::label_width;

/// Cells in the largest bounding box that is drawn unasked.
const LARGEST_FRAME: u128 = 1 << 24;
/// The heading, the population and the prompt share the screen with a frame.
const OTHER_LINES: u64 = 3;

pub(super) struct Text<W> {
    output: Output,
    out: W,
    seed: Option<Seed>,
    has_begun: bool,
    /// The round of the latest frame.
    shown_round: Option<u64>,
}

impl<W: Write> Text<W> {
    pub(super) fn new(output: Output, out: W) -> Text<W> {
        Text { output, out, seed: None, has_begun: false, shown_round: None }
    }

    fn paragraph(&mut self, first_line: impl Display) -> Result<()> {
        let gap = if std::mem::replace(&mut self.has_begun, true) { "\n" } else { "" };
        Ok(writeln!(self.out, "{gap}{first_line}")?)
    }

    fn frame(&mut self, frame: &Frame<'_>) -> Result<()> {
        let window = frame.window(self.output.view, LARGEST_FRAME)?;
        let heading = Sentence::Heading { round: frame.round };
        let is_first = self.shown_round.replace(frame.round).is_none();
        match game_line(frame.rule, frame.surface).filter(|_| is_first) {
            Some(game) => self.paragraph(format_args!("{game}\n{heading}"))?,
            None => self.paragraph(heading)?,
        }
        if let Some(window) = window {
            self.rows(frame, window)?;
            if frame.surface == Surface::Plane {
                writeln!(self.out, "{}", Sentence::Corner(window.corner()))?;
            }
        }
        Ok(writeln!(self.out, "{}", Sentence::figures(frame))?)
    }

    fn rows(&mut self, frame: &Frame<'_>, window: Window) -> Result<()> {
        if !self.output.border {
            return self.cells(frame, window, None);
        }
        let margin = label_width(window.top..window.bottom).max(2);
        let rulers = rulers(window.left..window.right);
        let edge = format!("{:margin$}+{}+\n", "", "-".repeat(window.cols() as usize));
        // Where lines are scarce the edges go first, and then all but the last digit of the columns.
        let spare = self.spare_lines(window).unwrap_or(usize::MAX);
        let edge = if spare >= rulers.len() + 2 { &edge } else { "" };
        let lost_digits = rulers.len().saturating_sub(spare);
        for ruler in &rulers[lost_digits..] {
            writeln!(self.out, "{:margin$} {ruler}", "")?;
        }
        write!(self.out, "{edge}")?;
        self.cells(frame, window, Some(margin))?;
        Ok(write!(self.out, "{edge}")?)
    }

    /// The lines of the screen that are left for a border. `None` if trimming it cannot help,
    /// because there is no screen or the rows alone fill it.
    fn spare_lines(&self, window: Window) -> Option<usize> {
        let spare =
            u64::from(self.output.screen_lines?).checked_sub(window.rows() + OTHER_LINES)?;
        (spare > 0).then_some(spare as usize)
    }

    /// With a `margin`, each row stands between bars, and after its number in that many characters.
    fn cells(&mut self, frame: &Frame<'_>, window: Window, margin: Option<usize>) -> Result<()> {
        let mut line = Vec::new();
        frame.cells.rows(window, |row, words| {
            line.clear();
            if let Some(margin) = margin {
                write!(line, "{row:>margin$}|")?;
            }
            STARS.draw(words, window.cols(), &mut line);
            line.extend_from_slice(if margin.is_some() { b"|\n" } else { b"\n" });
            Ok(self.out.write_all(&line)?)
        })
    }

    fn summary(&mut self, summary: &Summary) -> Result<()> {
        let Some(conclusion) = Sentence::conclusion(summary) else {
            return self.last_population(summary);
        };
        self.paragraph(conclusion)?;
        if let Some(seed) = self.seed.filter(|_| self.output.shows_seed) {
            writeln!(self.out, "{}", Sentence::Seed(seed.0))?;
        }
        if self.output.plot {
            self.paragraph(Sentence::Chart)?;
            writeln!(self.out, "{}", chart::lines(summary).join("\n"))?;
        }
        Ok(())
    }

    /// Without statistics, this is said only if no frame has said it.
    fn last_population(&mut self, summary: &Summary) -> Result<()> {
        let Summary { round, played, population, .. } = *summary;
        if self.shown_round == Some(round) {
            return Ok(());
        }
        self.paragraph(Sentence::LastPopulation { played, population })
    }
}

impl<W: Write> Sink for Text<W> {
    fn event(&mut self, event: Event<'_>) -> Result<()> {
        match event {
            Event::Start { seed, .. } => self.seed = seed,
            Event::Round(frame) => self.frame(&frame)?,
            Event::Pause => self.out.flush()?,
            Event::End(summary) => {
                self.summary(summary)?;
                self.out.flush()?;
            }
            _ => {
                if let Some(notice) = Sentence::notice(event) {
                    self.has_begun = true;
                    writeln!(self.out, "{notice}")?;
                }
            }
        }
        Ok(())
    }
}
