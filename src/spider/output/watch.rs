//! A game as an animation.

use anyhow::Result;

use super::map::{Map, Mark};
use super::sentence::describe;
use super::text::advice;
use crate::screen::{Colour, clip};
use crate::spider::{Event, Field, Sink};
use crate::{Screen, Size};

const ARROWS: [char; 8] = ['↑', '↗', '→', '↘', '↓', '↙', '←', '↖'];
const SPIDER_COLOURS: [Colour; 5] =
    [Colour::Cyan, Colour::Yellow, Colour::Green, Colour::Magenta, Colour::Blue];

/// Shows a picture for each turn.
pub struct Watch<'a> {
    screen: &'a mut dyn Screen,
    seed: String,
    /// The latest event that was more than a move.
    news: String,
}

impl<'a> Watch<'a> {
    /// An animation on `screen`.
    pub fn new(screen: &'a mut dyn Screen) -> Watch<'a> {
        Watch { screen, seed: String::new(), news: String::new() }
    }

    /// Draws the board between a status line and `footer`, with the moves of `chooser` if any.
    fn draw(&self, field: &Field, chooser: Option<usize>, mut footer: Vec<String>) -> Vec<String> {
        let room = self.screen.size();
        // In a small window the board comes first.
        footer.truncate((room.rows as usize / 3).max(1));
        let rows = room.rows.saturating_sub(1 + footer.len() as u32).max(1);
        let cols = (room.cols / 2).max(1);
        let mut scale = 1;
        let map = match chooser {
            Some(spider) => {
                let square = field.spiders[spider - 1].square;
                let mut map = Map::around(square, Size { rows, cols }, field);
                map.offer_moves(square, field);
                map
            }
            None => {
                scale = field.size.rows.div_ceil(rows).max(field.size.cols.div_ceil(cols));
                Map::whole(scale, field)
            }
        };
        let scores: Vec<String> =
            field.spiders.iter().map(|spider| spider.score.to_string()).collect();
        let shrunk = if scale > 1 { format!(" at 1:{scale}") } else { String::new() };
        let status = format!(
            "Turn {}  score {}  {}{shrunk}  seed {}",
            field.turn,
            scores.join("-"),
            field.size,
            self.seed
        );
        let mut lines = vec![clip(&status, room)];
        lines.extend(map.rows().map(|marks| {
            let squares: Vec<String> =
                marks.iter().map(|&mark| self.paint(mark, field, chooser)).collect();
            squares.join(" ")
        }));
        lines.extend(footer.iter().map(|line| clip(line, room)));
        lines
    }

    fn paint(&self, mark: Mark, field: &Field, chooser: Option<usize>) -> String {
        let colour_of = |spider: usize| SPIDER_COLOURS[(spider - 1) % SPIDER_COLOURS.len()];
        let (symbol, colour) = match mark {
            Mark::Empty => ('·', Colour::Grey),
            Mark::Next => (mark.symbol(), Colour::Red),
            Mark::Choice(_) => (mark.symbol(), colour_of(chooser.unwrap_or(1))),
            Mark::Path { spider } => (mark.symbol(), colour_of(spider)),
            Mark::Ant(heading) => (ARROWS[heading as usize], Colour::Red),
            // Rivals show their numbers, unless digits stand for a person's moves.
            Mark::Spider(spider @ ..=9) if field.spiders.len() > 1 && chooser.is_none() => {
                (char::from(b'0' + spider as u8), colour_of(spider))
            }
            Mark::Spider(spider) if chooser.is_some_and(|chooser| chooser != spider) => {
                ('s', colour_of(spider))
            }
            Mark::Spider(spider) => (mark.symbol(), colour_of(spider)),
        };
        colour.paint(&symbol.to_string(), self.screen)
    }
}

impl Sink for Watch<'_> {
    fn event(&mut self, event: Event<'_>, field: &Field) -> Result<()> {
        match event {
            Event::Start { seed } => self.seed = seed.to_string(),
            Event::Ready if !field.has_person() => {
                self.screen.show(&self.draw(field, None, vec![self.news.clone()]))?
            }
            Event::Ready | Event::Move { .. } => {}
            Event::Await { spider } => {
                let footer =
                    [self.news.clone()].into_iter().chain(advice(spider, field).into_iter().rev());
                self.screen.show(&self.draw(field, Some(spider), footer.collect()))?;
            }
            Event::End(_) => self.screen.finish(
                &[self.draw(field, None, vec![self.news.clone()]), describe(event, field)].concat(),
            )?,
            _ => self.news = describe(event, field).concat(),
        }
        Ok(())
    }
}
