//! The move log.

use std::io::Write;

use anyhow::Result;

use super::boards::{self, Boards, COMFORTABLE_SIDE, LARGEST_SIDE};
use super::map::INDENT;
use super::sentence::{PAR, describe};
use super::window::{TerminalWindow, wrap};
use super::{advice, trace};
use crate::spider::play::event::{Event, Sink};
use crate::spider::play::field::Field;
use crate::spider::study::heat::Heat;
use crate::support::error::ensure;
use crate::support::size::Size;

/// Writes a line for each event, with boards in between.
pub(crate) struct TextLog<W> {
    out: W,
    boards: Option<Boards>,
    window: Option<TerminalWindow>,
    /// Whether the log lists every state that a search expands.
    lists_expansions: bool,
    /// A chase has begun since the last board.
    has_new_chase: bool,
    /// What was explored since the last board.
    heat: Heat,
    has_mentioned_par: bool,
    /// The turn and spider of the last board drawn for a person, who may ask for hints in between.
    offered: Option<(u64, usize)>,
}

impl<W: Write> TextLog<W> {
    /// Without a choice of `boards`, each chase is drawn on boards of up to 60 a side.
    pub(crate) fn new(
        out: W,
        boards: Option<Boards>,
        window: Option<TerminalWindow>,
        lists_expansions: bool,
    ) -> TextLog<W> {
        TextLog {
            out,
            boards,
            window,
            lists_expansions,
            has_new_chase: false,
            heat: Heat::default(),
            has_mentioned_par: false,
            offered: None,
        }
    }

    fn boards(&self, size: Size) -> Boards {
        let is_large = size.rows.max(size.cols) > COMFORTABLE_SIDE;
        self.boards.unwrap_or(if is_large { Boards::None } else { Boards::Path })
    }

    fn write(&mut self, lines: &[String]) -> Result<()> {
        Ok(lines.iter().try_for_each(|line| writeln!(self.out, "{line}"))?)
    }

    /// Draws the board that is due before a turn, if one is.
    fn draw(&mut self, boards: Boards, field: &Field) -> Result<()> {
        let has_new_chase = std::mem::take(&mut self.has_new_chase);
        let heat = std::mem::take(&mut self.heat);
        match boards {
            _ if field.has_person() => Ok(()),
            Boards::Turn => self.write(&boards::plain(field, self.window)),
            Boards::Chase if has_new_chase => self.write(&boards::plain(field, self.window)),
            Boards::Path | Boards::Search if has_new_chase => {
                self.write(&boards::path(field, heat, self.window))
            }
            _ => Ok(()),
        }
    }

    /// Shows a person the board, the moves and where each ant will be next.
    fn offer(&mut self, spider: usize, field: &Field) -> Result<()> {
        let mut advice = advice::ants(spider, field);
        advice.extend(wrap(&advice::moves(spider, field), "", self.window));
        if self.boards != Some(Boards::None) {
            self.write(&boards::offer(spider, field, self.window, advice.len()))?;
        }
        self.write(&advice)
    }
}

impl<W: Write> Sink for TextLog<W> {
    fn event(&mut self, event: Event<'_>, field: &Field) -> Result<()> {
        let boards = self.boards(field.size);
        match event {
            Event::Start { .. } => ensure!(
                boards == Boards::None || field.size.rows.max(field.size.cols) <= LARGEST_SIDE,
                Limit,
                "a {} board is too large to draw (the limit is {LARGEST_SIDE} a side); use --boards none or --watch",
                field.size
            ),
            Event::Spawn { .. } if !self.has_new_chase => {
                self.has_new_chase = true;
                writeln!(self.out)?;
            }
            Event::Expand { spider, expansion } => {
                if boards == Boards::Search {
                    self.heat.add(expansion.square);
                }
                if self.lists_expansions {
                    self.write(&trace::rows(expansion, spider, field))?;
                }
            }
            Event::Search { .. } => self.has_new_chase = true,
            Event::Ready => self.draw(boards, field)?,
            Event::Await { spider } if self.offered != Some((field.turn, spider)) => {
                self.offered = Some((field.turn, spider));
                self.offer(spider, field)?;
            }
            Event::Help { .. } => self.write(&advice::help(field))?,
            Event::End(_) => {
                if boards == Boards::Turn {
                    self.write(&boards::plain(field, self.window))?;
                }
                writeln!(self.out)?;
            }
            _ => {}
        }
        self.write(&describe(event, field))?;
        match event {
            Event::Spawn { par: Some(_), .. } if !self.has_mentioned_par => {
                self.has_mentioned_par = true;
                self.write(&wrap(PAR, INDENT, self.window))?;
            }
            Event::Await { .. } | Event::End(_) => self.out.flush()?,
            _ => {}
        }
        Ok(())
    }

    fn wants_expansions(&self) -> bool {
        self.lists_expansions || self.boards == Some(Boards::Search)
    }
}
