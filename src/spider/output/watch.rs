//! A game as an animation.

use anyhow::Result;

use super::axis::Axis;
use super::map::{USUAL_SQUARE_WIDTH, Viewport};
use super::scene::{ANIMATED, Scene};
use super::sentence::{PAR, describe};
use super::shades::Shades;
use super::window::{TerminalWindow, wrap};
use super::{advice, trace};
use crate::spider::play::event::{Event, Sink};
use crate::spider::play::field::Field;
use crate::spider::rules::square::Square;
use crate::spider::search::Expansion;
use crate::spider::study::heat::Heat;
use crate::support::drawing::{Animation, clip};
use crate::support::size::Size;

/// The end of a chase or a search stays for this many frames, so that it can be seen.
const PAUSE_FRAMES: usize = 6;
/// A board that fits only at 1:5 or smaller is too large to follow move by move, and is shrunk.
const SHRUNK_FROM: u32 = 5;
/// A smaller window has no room for row and column numbers.
const NUMBERED_FROM: Size = Size { rows: 12, cols: 30 };
/// Between two frames, a search skips a sixth of the steps that it has made. So its first steps
/// are all shown, and a million take some eighty frames.
const TRACE_SKIP_DIVISOR: u64 = 6;
/// The footer takes at most a third of the window, since in a small one the board comes first.
const FOOTER_DIVISOR: usize = 3;
/// The status line stands above the board.
const STATUS_LINES: u32 = 1;

/// Shows a picture for each turn.
pub(crate) struct Watch<'a> {
    screen: &'a mut dyn Animation,
    /// Whether each search is animated before the spider moves.
    shows_searches: bool,
    seed: String,
    escaped: u64,
    news: News,
    /// What the running search has explored.
    heat: Heat,
    /// The step of the running search that gets the next frame.
    next_shown_step: u64,
    /// Where each ant stood before this turn.
    last_seen: Vec<(u64, Square)>,
    /// The viewport of the last frame. It is kept while it serves, so that the board does not jump.
    viewport: Option<Viewport>,
    /// A person has just asked how to play.
    is_help_due: bool,
}

/// The latest event of each kind. Each has a line of its own, so that none hides another.
#[derive(Default)]
struct News {
    /// A catch, an escape or a fall.
    ending: String,
    arrival: String,
    /// A search or a hint.
    plan: String,
}

impl<'a> Watch<'a> {
    /// An animation on `screen`.
    pub(crate) fn new(screen: &'a mut dyn Animation, shows_searches: bool) -> Watch<'a> {
        Watch {
            screen,
            shows_searches,
            seed: String::new(),
            escaped: 0,
            news: News { ending: PAR.into(), ..News::default() },
            heat: Heat::default(),
            next_shown_step: 1,
            last_seen: Vec::new(),
            viewport: None,
            is_help_due: false,
        }
    }

    /// Shows the game above the news for some frames.
    fn show(
        &mut self,
        highlight: Option<(Square, char)>,
        field: &Field,
        frames: usize,
    ) -> Result<()> {
        let News { ending, arrival, plan } = &self.news;
        let footer = vec![ending.clone(), arrival.clone(), plan.clone()];
        let scene = Scene { highlight, heat: self.heat.clone(), ..Scene::of_field(field) };
        let lines = self.draw(&scene, footer, field);
        (0..frames).try_for_each(|_| self.screen.show(&lines))
    }

    fn show_ending(
        &mut self,
        event: Event<'_>,
        highlight: Option<(Square, char)>,
        field: &Field,
    ) -> Result<()> {
        self.news.ending = describe(event, field).concat();
        // While other ants are about, the game goes on at its pace.
        let frames = if field.ants.is_empty() { PAUSE_FRAMES } else { 1 };
        self.show(highlight, field, frames)
    }

    fn show_expansion(&mut self, expansion: Expansion, spider: usize, field: &Field) -> Result<()> {
        self.heat.add(expansion.square);
        if expansion.number < self.next_shown_step {
            return Ok(());
        }
        self.next_shown_step = expansion.number + 1 + expansion.number / TRACE_SKIP_DIVISOR;
        self.news.plan = trace::sentence(expansion, spider);
        self.show(Some((expansion.square, '?')), field, 1)
    }

    /// Lets the plan be seen on all that was explored for it.
    fn end_search(&mut self, field: &Field) -> Result<()> {
        if !self.heat.is_empty() {
            self.show(None, field, PAUSE_FRAMES)?;
        }
        self.heat = Heat::default();
        self.next_shown_step = 1;
        Ok(())
    }

    fn show_choice(&mut self, spider: usize, field: &Field) -> Result<()> {
        let window = TerminalWindow { size: self.screen.size(), has_colour: false };
        let mut footer = wrap(&advice::moves(spider, field), "", Some(window));
        if std::mem::take(&mut self.is_help_due) {
            footer.extend(advice::help(field));
        } else {
            let hint = std::mem::take(&mut self.news.plan);
            footer.push(self.news.ending.clone());
            footer.push(if hint.is_empty() { self.news.arrival.clone() } else { hint });
        }
        footer.extend(advice::ants(spider, field));
        let scene = Scene { chooser: Some(spider), ..Scene::of_field(field) };
        let lines = self.draw(&scene, footer, field);
        self.screen.show(&lines)
    }

    /// The board between a status line and the footer.
    fn draw(&mut self, scene: &Scene, mut footer: Vec<String>, field: &Field) -> Vec<String> {
        let window = self.screen.size();
        footer.truncate((window.rows as usize / FOOTER_DIVISOR).max(1));
        let is_numbered = window.rows >= NUMBERED_FROM.rows && window.cols >= NUMBERED_FROM.cols;
        let ruler_lines = if is_numbered { 1 } else { 0 };
        let margin = if is_numbered { Viewport::widest_margin(field.size.rows) } else { 0 };
        let other_lines = STATUS_LINES + ruler_lines + footer.len() as u32;
        let room = Size {
            rows: window.rows.saturating_sub(other_lines).max(1),
            cols: (window.cols.saturating_sub(margin) / USUAL_SQUARE_WIDTH as u32).max(1),
        };
        let mut map = scene.map(&ANIMATED);
        Shades::spanning([&scene.heat]).put(&scene.heat, &mut map);
        let has_colour = self.screen.has_colour();
        let fitting_scale =
            field.size.rows.div_ceil(room.rows).max(field.size.cols.div_ceil(room.cols));
        let is_shrunk = fitting_scale >= SHRUNK_FROM && scene.chooser.is_none();
        let scale = if is_shrunk { fitting_scale } else { 1 };
        let board = if is_shrunk {
            // The short side of a long, thin board is left whole.
            let shrunk = |side: u32, room: u32| {
                Axis::over(0..side as i32, if side <= room { 1 } else { scale })
            };
            let rows = shrunk(field.size.rows, room.rows);
            let cols = shrunk(field.size.cols, room.cols);
            let viewport = Viewport { rows, cols, square_width: USUAL_SQUARE_WIDTH };
            map.lines(&viewport, has_colour)
        } else {
            let viewport = self.follow(&needed_squares(scene, field), room, field.size);
            if is_numbered {
                map.numbered_lines(viewport, has_colour)
            } else {
                map.lines(viewport, has_colour)
            }
        };
        let mut lines = vec![clip(&self.status(field, scale), window)];
        lines.extend(board);
        lines.extend(footer.iter().map(|line| clip(line, window)));
        lines
    }

    /// A viewport at full scale that shows these squares.
    fn follow(&mut self, needed: &[Square], room: Size, size: Size) -> &Viewport {
        let fresh = Viewport::showing(size, room, needed);
        let needed = needed.iter().filter(|square| square.is_on(size));
        let serves = |old: &Viewport| {
            old.has_shape_of(&fresh) && needed.clone().all(|&square| old.cell(square).is_some())
        };
        let old = self.viewport.take().filter(serves);
        self.viewport.insert(old.unwrap_or(fresh))
    }

    fn status(&self, field: &Field, scale: u32) -> String {
        let scores: Vec<String> =
            field.spiders.iter().map(|spider| spider.score.to_string()).collect();
        let shrunk = if scale > 1 { format!(" at 1:{scale}") } else { String::new() };
        format!(
            "Turn {}  score {}  escaped {}  {}{shrunk}  seed {}",
            field.turn,
            scores.join("-"),
            self.escaped,
            field.size,
            self.seed
        )
    }
}

/// The squares that a frame must show, the most needed first.
fn needed_squares(scene: &Scene, field: &Field) -> Vec<Square> {
    if let Some(spider) = scene.chooser {
        return advice::needed_squares(spider, field);
    }
    let mut squares: Vec<Square> = scene.highlight.iter().map(|&(square, _)| square).collect();
    squares.extend(field.standing().map(|spider| spider.square));
    squares.extend(field.ants.iter().map(|numbered| numbered.ant.square));
    squares.extend(field.standing().flat_map(|spider| spider.planned_squares()));
    squares
}

impl Sink for Watch<'_> {
    fn event(&mut self, event: Event<'_>, field: &Field) -> Result<()> {
        match event {
            Event::Start { seed } => self.seed = seed.to_string(),
            Event::Spawn { .. } => {
                self.news.arrival = describe(event, field).concat();
                self.news.plan.clear();
            }
            Event::Expand { spider, expansion } => self.show_expansion(expansion, spider, field)?,
            Event::Search { .. } => {
                self.news.plan = describe(event, field).concat();
                self.end_search(field)?;
            }
            Event::Hint { .. } | Event::Yield { .. } => {
                self.news.plan = describe(event, field).concat()
            }
            Event::Help { .. } => self.is_help_due = true,
            Event::Ready => {
                self.last_seen = field
                    .ants
                    .iter()
                    .map(|numbered| (numbered.number, numbered.ant.square))
                    .collect();
                if !field.has_person() {
                    self.show(None, field, 1)?;
                }
            }
            Event::Await { spider } => self.show_choice(spider, field)?,
            Event::Move { .. } => {}
            Event::Eat { square, .. } => self.show_ending(event, Some((square, 'X')), field)?,
            Event::Fall { .. } => self.show_ending(event, None, field)?,
            Event::Escape { ant } => {
                self.escaped += 1;
                let seen = self.last_seen.iter().find(|&&(number, _)| number == ant);
                self.show_ending(event, seen.map(|&(_, square)| (square, '!')), field)?;
            }
            Event::End(_) => {
                let board =
                    self.draw(&Scene::of_field(field), vec![self.news.ending.clone()], field);
                let lines = [board, describe(event, field)].concat();
                self.screen.finish(&lines)?;
            }
        }
        Ok(())
    }

    fn wants_expansions(&self) -> bool {
        self.shows_searches
    }
}
