//! One search problem: a spider, and ants whose courses are known.
//!
//! An ant walks in a straight line at a fixed speed, so the number of the turn says where every ant
//! is. A [`State`] is therefore only the spider's square and the turn. A state is a catch if the
//! spider has just landed on an ant.

use anyhow::{Context, Result};

use super::Rules;
use super::ant::{Ant, Course, Speed};
use super::moves::Move;
use super::square::Square;
use crate::spider::SIDES;
use crate::support::seed::{Seed, Stream};
use crate::support::size::Size;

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
    /// Where the spider is at turn 0.
    pub(crate) spider: Square,
    /// One course for each ant.
    pub(crate) courses: Vec<Course>,
}

impl Chase {
    /// A chase under the default rules.
    ///
    /// Fails if the size is past the limits, or if the spider or an ant is off the board.
    pub fn new(size: Size, spider: Square, ants: &[Ant], speed: Speed) -> Result<Chase> {
        size.check(SIDES)?;
        let check = |square: Square| size.check_place(square.row.into(), square.col.into(), 0);
        check(spider).context("the spider")?;
        for ant in ants {
            check(ant.square).context("an ant")?;
        }
        Ok(Chase::unchecked(size, spider, ants, speed, &Rules::default()))
    }

    /// Like [`Chase::new`] under any rules, for a size and squares that are known to be valid.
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
        for course in &mut self.courses {
            course.lag = rules.order.ant_lag();
        }
        Chase { rules: rules.clone(), ..self }
    }

    /// An endless series of random chases, as `spider compare` uses. Each has one new ant, and a
    /// spider on a uniformly drawn square. Fails if the size is past the limits.
    pub fn random(size: Size, speed: Speed, seed: Seed) -> Result<impl Iterator<Item = Chase>> {
        size.check(SIDES)?;
        let mut spider_dice = seed.dice(Stream::Spiders);
        let mut ant_dice = seed.dice(Stream::Ants);
        Ok(std::iter::repeat_with(move || {
            let spider = Square::draw(size, &mut spider_dice);
            let ant = Ant::draw(size, &mut ant_dice);
            Chase::unchecked(size, spider, &[ant], speed, &Rules::default())
        }))
    }

    /// Where the spider starts.
    pub fn spider(&self) -> Square {
        self.spider
    }

    /// The squares on which the spider lands with these steps.
    pub(crate) fn landings(&self, steps: &[Move]) -> Vec<Square> {
        let mut landings = Vec::with_capacity(steps.len());
        let mut square = self.spider;
        for step in steps {
            square = step.landing(square);
            landings.push(square);
        }
        landings
    }

    /// Each move of a path, as the square that it leaves and the square that it lands on.
    pub(crate) fn moves_along(
        &self,
        landings: &[Square],
    ) -> impl Iterator<Item = (Square, Square)> {
        let origins = std::iter::once(self.spider).chain(landings.iter().copied());
        origins.zip(landings.iter().copied())
    }

    /// Whether one of the moves leads from one square to the other, and stays on the board.
    pub(crate) fn allows(&self, from: Square, to: Square) -> bool {
        to.is_on(self.size) && self.rules.moves.between(from, to).is_some()
    }

    /// Whether the last of these landings is a catch. It does not check that the moves are legal.
    pub(crate) fn ends_in_catch(&self, landings: &[Square]) -> bool {
        landings.last().is_some_and(|&end| self.is_catch(end, landings.len() as u32))
    }

    /// The ants that are still on the board after some turns.
    pub(crate) fn ants_after(&self, turns: u32) -> Vec<Ant> {
        let mut ants = Vec::new();
        for course in &self.courses {
            if let Some(square) = course.at(turns) {
                ants.push(Ant { square, heading: course.heading });
            }
        }
        ants
    }

    /// What is left of the chase after some turns, with the spider on `square`.
    pub(crate) fn after(&self, square: Square, turns: u32) -> Chase {
        Chase::unchecked(self.size, square, &self.ants_after(turns), self.speed, &self.rules)
    }

    /// The last turn in which any ant can be eaten, or 0 if there are no ants. No search needs to
    /// look further.
    pub fn horizon(&self) -> u32 {
        self.courses.iter().map(|course| course.last_chance()).max().unwrap_or(0)
    }

    /// Whether a spider that lands on `square` in `turn` eats an ant. Turns count from 1, so
    /// starting on an ant's square is not a catch.
    #[inline]
    pub fn is_catch(&self, square: Square, turn: u32) -> bool {
        self.prey(square, turn).is_some()
    }

    /// The index of the first ant that a spider eats by landing on `square` in `turn`, if any.
    #[inline]
    pub(crate) fn prey(&self, square: Square, turn: u32) -> Option<usize> {
        self.courses.iter().position(|course| course.catch_square(turn) == Some(square) && turn > 0)
    }
}

/// A state of the search: where the spider is after some turns. The ants need no place in it,
/// because the turn says where they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct State {
    pub(crate) square: Square,
    pub(crate) turn: u32,
}

impl State {
    /// The bits that a packed state has for each of its turn, row and column. A board has at most
    /// 100,000 squares a side and an ant crosses it in as many turns, which is below 2^17.
    const FIELD_BITS: u32 = 17;
    /// The largest number that fits in a field, which is also the mask of its bits.
    const FIELD_MAX: u64 = (1 << State::FIELD_BITS) - 1;

    /// The state that `step` leads to.
    #[inline]
    pub(crate) fn after(self, step: Move) -> State {
        State { square: step.landing(self.square), turn: self.turn + 1 }
    }

    /// The state from which `step` leads to this one.
    pub(crate) fn before(self, step: Move) -> State {
        State { square: self.square.plus(step.offset() * -1), turn: self.turn - 1 }
    }

    /// The state as one number, for the tuned searches. Its square must be on the board.
    ///
    /// The numbers sort as ties are broken: deeper states first, and then in reading order. For that
    /// the turn is in the highest field, and counts down.
    #[inline]
    pub(crate) fn pack(self) -> u64 {
        let countdown = State::FIELD_MAX - u64::from(self.turn);
        let row = self.square.row as u64;
        let col = self.square.col as u64;
        (countdown << (2 * State::FIELD_BITS)) | (row << State::FIELD_BITS) | col
    }

    /// Undoes [`State::pack`].
    #[inline]
    pub(crate) fn unpack(packed: u64) -> State {
        let countdown = (packed >> (2 * State::FIELD_BITS)) & State::FIELD_MAX;
        let row = (packed >> State::FIELD_BITS) & State::FIELD_MAX;
        let col = packed & State::FIELD_MAX;
        let square = Square { row: row as i32, col: col as i32 };
        State { square, turn: (State::FIELD_MAX - countdown) as u32 }
    }
}

// This stops the build if the largest board ever outgrows a field.
const _: () = assert!(*SIDES.end() as u64 <= State::FIELD_MAX);
