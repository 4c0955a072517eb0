//! The move log.

use std::io::Write;

use anyhow::{Result, ensure};

use super::map::Map;
use super::sentence::describe;
use crate::Size;
use crate::screen::ruler;
use crate::spider::{Event, Field, Move, Sink};
use crate::text::named;

/// Boards are drawn unasked up to this side, and a person sees this much around the spider.
const COMFORTABLE_SIDE: u32 = 60;
const LARGEST_SIDE: u32 = 1000;

/// When the move log draws the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Boards {
    /// Never.
    None,
    /// Whenever an ant has appeared or a spider has planned, with the path in `*`.
    Chase,
    /// After every turn.
    Turn,
}

named!(Boards, "a choice of boards", { None => "none", Chase => "chase", Turn => "turn" });

/// Writes a line for each event, with boards in between.
pub struct TextLog<W> {
    out: W,
    boards: Option<Boards>,
    /// A chase has begun since the last board.
    has_news: bool,
    /// The turn and spider of the last board drawn for a person, who may ask for hints in between.
    offered: Option<(u64, usize)>,
}

impl<W: Write> TextLog<W> {
    /// Without a choice of `boards`, each chase is drawn on boards of up to 60 a side.
    pub fn new(out: W, boards: Option<Boards>) -> TextLog<W> {
        TextLog { out, boards, has_news: false, offered: None }
    }

    fn boards(&self, size: Size) -> Boards {
        let is_comfortable = size.rows.max(size.cols) <= COMFORTABLE_SIDE;
        self.boards.unwrap_or(if is_comfortable { Boards::Chase } else { Boards::None })
    }

    fn draw(&mut self, map: &Map) -> Result<()> {
        let margin = (map.corner.row + map.size.rows as i32 - 1).to_string().len();
        let left = i64::from(map.corner.col);
        let ruler = ruler(left..left + i64::from(map.size.cols), 2);
        writeln!(self.out, "  {:margin$} {ruler}", "")?;
        for (row, marks) in (map.corner.row..).zip(map.rows()) {
            let squares: String = marks.iter().flat_map(|mark| [' ', mark.symbol()]).collect();
            writeln!(self.out, "  {row:>margin$}{squares}")?;
        }
        Ok(())
    }

    /// Shows a person the board, the nine moves and where each ant will be next.
    fn offer(&mut self, spider: usize, field: &Field) -> Result<()> {
        let square = field.spiders[spider - 1].square;
        if self.boards != Some(Boards::None) {
            let mut map = Map::around(square, Size::square(COMFORTABLE_SIDE), field);
            map.offer_moves(square, field);
            self.draw(&map)?;
        }
        Ok(advice(spider, field).iter().try_for_each(|line| writeln!(self.out, "{line}"))?)
    }
}

/// What a person needs to know to choose a move.
pub(super) fn advice(spider: usize, field: &Field) -> Vec<String> {
    let square = field.spiders[spider - 1].square;
    let ants = field.ants.iter().map(|visitor| {
        let next = visitor.ant.advanced(field.speed).square;
        let fate = match Move::ALL.iter().find(|step| step.landing(square) == next) {
            _ if !next.is_on(field.size) => "escapes this turn".into(),
            Some(step) => format!("will be at {next}, where move {} lands", step.digit()),
            None => format!("will be at {next}, marked +"),
        };
        format!(
            "Ant {} at {} heading {} {fate}",
            visitor.number, visitor.ant.square, visitor.ant.heading
        )
    });
    let moves = Move::ALL.iter().map(|step| {
        let warning = if step.landing(square).is_on(field.size) { "" } else { "!" };
        format!("{} {step}{warning}", step.digit())
    });
    let mut moves = format!("Moves: {}", moves.collect::<Vec<String>>().join("  "));
    if moves.contains('!') {
        moves += "  (! falls)";
    }
    ants.chain([moves]).collect()
}

impl<W: Write> Sink for TextLog<W> {
    fn event(&mut self, event: Event<'_>, field: &Field) -> Result<()> {
        let boards = self.boards(field.size);
        match event {
            Event::Start { .. } => ensure!(
                boards == Boards::None || field.size.rows.max(field.size.cols) <= LARGEST_SIDE,
                "a {} board is too large to draw (the limit is {LARGEST_SIDE} a side); use --boards none or --watch",
                field.size
            ),
            Event::Spawn { .. } if !self.has_news => {
                self.has_news = true;
                writeln!(self.out)?;
            }
            Event::Search { .. } => self.has_news = true,
            Event::Ready => {
                let is_due = std::mem::take(&mut self.has_news) && boards == Boards::Chase
                    || boards == Boards::Turn;
                if is_due && !field.has_person() {
                    self.draw(&Map::whole(1, field))?;
                }
            }
            Event::Await { spider } if self.offered != Some((field.turn, spider)) => {
                self.offered = Some((field.turn, spider));
                self.offer(spider, field)?;
            }
            Event::End(_) => {
                if boards == Boards::Turn {
                    self.draw(&Map::whole(1, field))?;
                }
                writeln!(self.out)?;
            }
            _ => {}
        }
        describe(event, field).iter().try_for_each(|line| writeln!(self.out, "{line}"))?;
        if matches!(event, Event::Await { .. } | Event::End(_)) {
            self.out.flush()?;
        }
        Ok(())
    }
}
