//! Reads where the spiders and ants start, from lines with `keywords.rs` or from a `picture.rs`.

mod keywords;
mod picture;
mod write;

use anyhow::Result;
use keywords::Statement;
use picture::{Picture, Walls};
pub(crate) use write::{size_word, text_of};

use super::arrivals::Listed;
use super::person::Command;
use super::player::Player;
use super::setup::Setup;
use crate::spider::rules::ant::Speed;
use crate::spider::rules::move_list::Moves;
use crate::spider::rules::square::Square;
use crate::spider::rules::{Rules, TurnOrder};
use crate::spider::search::Search;
use crate::spider::{DEFAULT_SIZE, MOST_SPIDERS, SIDES};
use crate::support::error::{bail, reword};
use crate::support::seed::Seed;
use crate::support::size::Size;
use crate::support::text::{Line, Lines, is_comment, quote, with_lost_spaces, words};

/// A game has this many random ants if the scenario lists none.
const DEFAULT_ANTS: u64 = 10;
/// This bounds the memory that a scenario can take.
const MOST_LISTED_ANTS: usize = 100_000;

/// The start of a game, as far as a file gives it. The default one gives nothing.
///
/// ```
/// use life_and_spider::{Lines, Size, spider::Scenario};
///
/// let text = "size 12x30\nspider 11 8\nant 4 4 E\n";
/// let setup = Scenario::read(&mut Lines::new(text.as_bytes()), None)?.setup(None)?;
/// assert_eq!((setup.size(), setup.ants), (Size { rows: 12, cols: 30 }, Some(1)));
/// # anyhow::Ok(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scenario {
    size: Option<Size>,
    speed: Option<Speed>,
    seed: Option<Seed>,
    moves: Option<Moves>,
    order: Option<TurnOrder>,
    pub(crate) search: Option<Player>,
    /// Each spider and each ant comes with the number of its line, for error messages.
    spiders: Vec<(u64, Square)>,
    ants: Vec<(u64, Listed)>,
    first_move: Option<u64>,
    /// It ends at a line `play`.
    says_play: bool,
}

impl Scenario {
    /// Reads up to a `play` line, the first move (which is left unread) or the end of the input.
    ///
    /// `moves` are given if the game will use them instead of the scenario's own, since they decide
    /// which lines are moves.
    pub fn read(lines: &mut Lines<'_>, moves: Option<&Moves>) -> Result<Scenario> {
        let mut scenario = Scenario::default();
        let mut picture = Picture::default();
        let mut walls = Walls::default();
        let mut title: Option<Line> = None;
        while let Some(line) = lines.read()? {
            walls.check(&line, picture.width())?;
            if !is_comment(&line.text) {
                line.check_symbols()?;
            }
            let text = with_lost_spaces(&line.text);
            let words: Vec<&str> = words(&text).take(keywords::MOST_WORDS).collect();
            let is_at_top = scenario.is_empty() && picture.is_empty();
            if matches!(words[..], [word] if word.eq_ignore_ascii_case("play")) {
                scenario.says_play = true;
                break;
            } else if scenario.is_move(&line.text, moves, is_at_top) {
                scenario.first_move = Some(line.number);
                lines.unread(line);
                break;
            } else if words.is_empty() {
                continue;
            } else if let Some(setting) = keywords::setting(&text, is_at_top) {
                let applied =
                    setting.and_then(|setting| scenario.apply(setting, line.number, &mut picture));
                applied.map_err(|cause| line.locate(cause))?;
            } else if picture::is_row(&line.text) {
                picture.add_row(&line)?;
            } else if is_at_top && keywords::is_title(&words) {
                title.get_or_insert(line);
            } else {
                let statement = Statement::parse(&words).map_err(|cause| line.locate(cause))?;
                scenario
                    .apply(statement, line.number, &mut picture)
                    .map_err(|cause| line.locate(cause))?;
            }
        }
        picture.finish(&mut scenario)?;
        match title {
            Some(title) if scenario.is_empty() => Err(title.error(format!(
                "{} is not a scenario; expected lines such as `size 16`, `spider 11 8` and `ant 4 4 E`, or a picture",
                quote(title.text.trim())
            ))),
            _ => Ok(scenario),
        }
    }

    fn is_move(&self, text: &str, moves: Option<&Moves>, is_at_top: bool) -> bool {
        match Command::parse(text, moves.or(self.moves.as_ref()).unwrap_or(&Moves::default())) {
            // Above everything else, "Help" is a title.
            Ok(Some(Command::Help)) => !is_at_top,
            command => matches!(command, Ok(Some(_))),
        }
    }

    /// Whether the input gave nothing at all.
    pub fn is_empty(&self) -> bool {
        let Scenario { first_move, says_play, .. } = *self;
        *self == Scenario { first_move, says_play, ..Scenario::default() }
    }

    /// Whether a line `play` ended it. Alone, that asks for a random game.
    pub(crate) fn says_play(&self) -> bool {
        self.says_play
    }

    /// The number of the line whose move ended the scenario, if a move did.
    pub fn first_move(&self) -> Option<u64> {
        self.first_move
    }

    /// How many ants the scenario lists.
    pub fn listed_ants(&self) -> u64 {
        self.ants.len() as u64
    }

    /// How many spiders the scenario places.
    pub fn listed_spiders(&self) -> usize {
        self.spiders.len()
    }

    /// The game, with defaults for all that the scenario leaves out. `size` wins over its own.
    pub fn setup(&self, size: Option<Size>) -> Result<Setup> {
        let size = size.or(self.size).unwrap_or(DEFAULT_SIZE).check(SIDES)?;
        let spiders = self.spiders.iter().map(|&(line, square)| (line, "spider", square));
        let ants = self.ants.iter().map(|&(line, listed)| (line, "ant", listed.ant.square));
        for (line, noun, square) in spiders.chain(ants) {
            if let Err(cause) = size.check_place(square.row.into(), square.col.into(), 0) {
                return Err(reword!(cause, "line {line}: the {noun}'s {cause}"));
            }
        }
        Ok(Setup {
            size,
            starts: self.spiders.iter().map(|&(_, square)| square).collect(),
            listed: self.ants.iter().map(|&(_, listed)| listed).collect(),
            players: vec![self.search.clone().unwrap_or_default(); self.spiders.len().max(1)],
            speed: self.speed.unwrap_or_default(),
            rules: Rules {
                moves: self.moves.clone().unwrap_or_default(),
                order: self.order.unwrap_or_default(),
            },
            seed: self.seed.unwrap_or_default(),
            ants: Some(if self.ants.is_empty() { DEFAULT_ANTS } else { self.listed_ants() }),
            turns: None,
            spawn_every: None,
            max_states: Search::DEFAULT_MAX_STATES,
        })
    }

    fn apply(&mut self, statement: Statement, line: u64, picture: &mut Picture) -> Result<()> {
        match statement {
            Statement::Size(size) => set_once(&mut self.size, size, "size")?,
            Statement::Speed(speed) => set_once(&mut self.speed, speed, "speed")?,
            Statement::Seed(seed) => set_once(&mut self.seed, seed, "seed")?,
            Statement::Moves(moves) => set_once(&mut self.moves, moves, "set of moves")?,
            Statement::Order(order) => set_once(&mut self.order, order, "turn order")?,
            Statement::Search(search) => set_once(&mut self.search, search, "search")?,
            Statement::Spider(square) => self.spiders.push((line, square)),
            Statement::Ant(listed) => self.ants.push((line, listed)),
            Statement::Heading(heading) => picture.add_heading(heading, line)?,
        }
        check_counts(self.spiders.len(), self.ants.len())
    }
}

fn check_counts(spiders: usize, ants: usize) -> Result<()> {
    if spiders > MOST_SPIDERS || ants > MOST_LISTED_ANTS {
        bail!(Limit, "a scenario is limited to {MOST_SPIDERS} spiders and {MOST_LISTED_ANTS} ants");
    }
    Ok(())
}

/// Fills an empty slot. A value may be repeated, but it may not be changed.
fn set_once<T: PartialEq + std::fmt::Display>(
    slot: &mut Option<T>,
    value: T,
    noun: &str,
) -> Result<()> {
    match slot {
        Some(earlier) if *earlier != value => {
            bail!(Invalid, "the {noun} is given as {earlier} and as {value}; keep one of them")
        }
        _ => *slot = Some(value),
    }
    Ok(())
}
