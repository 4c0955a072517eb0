//! One search problem: a spider, and ants whose courses are known.

use anyhow::{Context, Result};

use super::Rules;
use super::ant::{Ant, Course, Speed};
use super::moves::Move;
use super::square::Square;
use super::step::Step;
use crate::seed::Stream;
use crate::spider::SIDES;
use crate::{Seed, Size};

/// A spider's problem: the earliest catch of any of some ants.
///
/// ```
/// use life_and_spider::Size;
/// use life_and_spider::spider::{Ant, Chase, Heading, Search, Speed, Square};
///
/// let ant = Ant { square: Square { row: 4, col: 4 }, heading: Heading::E };
/// let chase = Chase::new(Size::square(16), Square { row: 11, col: 8 }, &[ant], Speed::new(1)?)?;
/// let outcome = chase.search(&Search::default(), Search::DEFAULT_MAX_STATES)?;
/// assert_eq!(outcome.path.map(|path| path.len()), Some(5));
/// assert_eq!(outcome.expanded, 5);
/// # anyhow::Ok(())
/// ```
#[derive(Clone, Debug)]
pub struct Chase {
    pub(crate) size: Size,
    pub(crate) speed: Speed,
    pub(crate) rules: Rules,
    pub(crate) spider: Square,
    pub(crate) courses: Vec<Course>,
}

impl Chase {
    /// Fails if the size is past the limits, or if the spider or an ant is off the board.
    pub fn new(size: Size, spider: Square, ants: &[Ant], speed: Speed) -> Result<Chase> {
        size.check(SIDES)?;
        let check = |square: Square| size.check_place(square.row.into(), square.col.into(), 0);
        check(spider).context("the spider")?;
        ants.iter().try_for_each(|ant| check(ant.square)).context("an ant")?;
        Ok(Chase::unchecked(size, spider, ants, speed, &Rules::default()))
    }

    pub(crate) fn unchecked(
        size: Size,
        spider: Square,
        ants: &[Ant],
        speed: Speed,
        rules: &Rules,
    ) -> Chase {
        let courses = ants.iter().map(|&ant| Course::new(ant, size, speed, rules.order)).collect();
        Chase { size, speed, rules: rules.clone(), spider, courses }
    }

    /// The same chase under another reading of the rules.
    pub fn under(mut self, rules: &Rules) -> Chase {
        self.courses.iter_mut().for_each(|course| course.lag = rules.order.ant_lag());
        Chase { rules: rules.clone(), ..self }
    }

    /// Endless chases of one new ant from a uniformly drawn square, as `spider compare` uses.
    pub fn random(size: Size, speed: Speed, seed: Seed) -> Result<impl Iterator<Item = Chase>> {
        size.check(SIDES)?;
        let (mut spiders, mut ants) = (seed.dice(Stream::Spiders), seed.dice(Stream::Ants));
        Ok(std::iter::repeat_with(move || {
            let (spider, ant) = (Square::draw(size, &mut spiders), Ant::draw(size, &mut ants));
            Chase::unchecked(size, spider, &[ant], speed, &Rules::default())
        }))
    }

    /// Where the spider starts.
    pub fn spider(&self) -> Square {
        self.spider
    }

    /// The squares on which the spider lands with these steps.
    pub(crate) fn landings(&self, steps: &[Step]) -> Vec<Square> {
        let mut square = self.spider;
        let land = |step: &Step| {
            square = step.landing(square);
            square
        };
        steps.iter().map(land).collect()
    }

    /// Each move of a path, as the square that it leaves and the square that it lands on.
    pub(crate) fn moves_along(
        &self,
        landings: &[Square],
    ) -> impl Iterator<Item = (Square, Square)> {
        [self.spider].into_iter().chain(landings.iter().copied()).zip(landings.iter().copied())
    }

    /// Whether one of the moves leads from one square to the other, and stays on the board.
    pub(crate) fn allows(&self, from: Square, to: Square) -> bool {
        to.is_on(self.size) && self.rules.moves.between(from, to).is_some()
    }

    pub(crate) fn ends_in_catch(&self, landings: &[Square]) -> bool {
        landings.last().is_some_and(|&end| self.is_catch(end, landings.len() as u32))
    }

    /// The ants that are still on the board after some turns.
    pub(crate) fn ants_after(&self, turns: u32) -> Vec<Ant> {
        let ant =
            |course: &Course| Some(Ant { square: course.at(turns)?, heading: course.heading });
        self.courses.iter().filter_map(ant).collect()
    }

    /// What is left of the chase after some turns, with the spider on `square`.
    pub(crate) fn after(&self, square: Square, turns: u32) -> Chase {
        Chase::unchecked(self.size, square, &self.ants_after(turns), self.speed, &self.rules)
    }

    /// The last turn in which any ant can be eaten.
    pub fn horizon(&self) -> u32 {
        self.courses.iter().map(|course| course.last_chance()).max().unwrap_or(0)
    }

    /// Whether a spider that lands on `square` in `turn` eats. Turns count from 1.
    #[inline]
    pub fn is_catch(&self, square: Square, turn: u32) -> bool {
        self.prey(square, turn).is_some()
    }

    /// The index of an ant that a spider landing on `square` in `turn` eats.
    #[inline]
    pub(crate) fn prey(&self, square: Square, turn: u32) -> Option<usize> {
        self.courses.iter().position(|course| course.target(turn) == Some(square) && turn > 0)
    }
}

/// The spider's square and the turn, which fixes every ant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct State {
    pub(crate) square: Square,
    pub(crate) turn: u32,
}

impl State {
    /// Holds a row, a column or a turn of the largest board.
    const FIELD_BITS: u32 = 17;
    const FIELD: u64 = (1 << State::FIELD_BITS) - 1;

    #[inline]
    pub(crate) fn after(self, step: Move) -> State {
        State { square: step.landing(self.square), turn: self.turn + 1 }
    }

    pub(crate) fn before(self, step: Move) -> State {
        State { square: self.square.plus(step.offset() * -1), turn: self.turn - 1 }
    }

    /// The state as a number that is smaller for deeper states, then in reading order.
    #[inline]
    pub(crate) fn pack(self) -> u64 {
        (State::FIELD - u64::from(self.turn)) << (2 * State::FIELD_BITS)
            | (self.square.row as u64) << State::FIELD_BITS
            | self.square.col as u64
    }

    #[inline]
    pub(crate) fn unpack(packed: u64) -> State {
        let field = |index: u32| packed >> (index * State::FIELD_BITS) & State::FIELD;
        let square = Square { row: field(1) as i32, col: field(0) as i32 };
        State { square, turn: (State::FIELD - field(2)) as u32 }
    }
}

const _: () = assert!(*SIDES.end() as u64 <= State::FIELD);
