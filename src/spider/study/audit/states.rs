//! Every state of a board, in an order in which each follows from those that were seen before.

use anyhow::Result;

use crate::spider::heuristic::Heuristic;
use crate::spider::rules::ant::{Ant, Course, Heading, Speed};
use crate::spider::rules::chase::Chase;
use crate::spider::rules::square::Square;
use crate::spider::rules::{Rules, TurnOrder};
use crate::support::size::Size;

/// A heuristic, and the game in which it is audited.
#[derive(Clone, Debug)]
pub(crate) struct Subject {
    pub(crate) heuristic: Heuristic,
    pub(crate) size: Size,
    pub(crate) speed: Speed,
    pub(crate) rules: Rules,
}

/// Something that is worked out for a state from what its moves lead to.
pub(super) trait StateValue: Copy {
    /// The value after a move that eats the ant.
    const CAUGHT: Self;
    /// The value after any other move, once the ant has left.
    const ESCAPED: Self;
}

/// A spider, an ant, and the heuristic's estimate for them, which is infinite if hopeless.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Situation {
    pub(crate) spider: Square,
    pub(crate) ant: Ant,
    pub(crate) estimate: f64,
}

/// For each square in reading order, the indexes of the squares to which a safe move leads.
pub(crate) type Landings = Vec<Vec<usize>>;

/// The values of the states that a state's moves lead to.
#[derive(Clone, Copy)]
pub(super) struct Successors<'a, V> {
    landings: &'a [usize],
    values: &'a [V],
}

impl<V: StateValue> Successors<'_, V> {
    pub(super) fn iter(self) -> impl Iterator<Item = V> {
        self.landings.iter().map(|&landing| self.values[landing])
    }
}

impl Subject {
    pub(crate) fn landings(&self) -> Landings {
        let from = |square: Square| {
            let steps = self.rules.moves.safe(square, self.size);
            steps.map(|step| step.landing(square).index(self.size)).collect()
        };
        Square::all(self.size).map(from).collect()
    }

    pub(super) fn chase(&self, spider: Square, ant: Ant) -> Chase {
        Chase::unchecked(self.size, spider, &[ant], self.speed, &self.rules)
    }

    /// The longest courses of an ant: those that it cannot have begun a turn earlier. Every ant
    /// square and heading lies on just one of them.
    pub(crate) fn courses(&self) -> Vec<Course> {
        let Subject { size, speed, .. } = *self;
        let mut courses = Vec::new();
        for &heading in Heading::ALL.iter() {
            for square in Square::all(size) {
                let turn_before = square.plus(heading.offset() * -speed.squares());
                if !turn_before.is_on(size) {
                    let ant = Ant { square, heading };
                    courses.push(Course::new(ant, size, speed, self.rules.order));
                }
            }
        }
        courses
    }

    /// Follows an ant backward from its escape. `judge` gets each state with the values after each
    /// of its safe moves, and gives the state's own.
    pub(super) fn walk_back<V: StateValue>(
        &self,
        course: Course,
        landings: &Landings,
        mut judge: impl FnMut(Situation, Successors<'_, V>) -> Result<V>,
    ) -> Result<()> {
        let squares: Vec<Square> = Square::all(self.size).collect();
        let mut next = vec![V::ESCAPED; squares.len()];
        let mut now = next.clone();
        for square in (0..=course.last_turn).rev().filter_map(|turn| course.at(turn)) {
            let ant = Ant { square, heading: course.heading };
            let chase = self.chase(square, ant);
            let estimator = self.heuristic.estimator(&chase);
            if let Some(target) = chase.courses[0].catch_square(1) {
                next[target.index(self.size)] = V::CAUGHT;
            }
            for (index, &spider) in squares.iter().enumerate() {
                if self.is_caught(spider, ant) {
                    continue;
                }
                let estimate = estimator.estimate(spider, 0)?.unwrap_or(f64::INFINITY);
                let successors = Successors { landings: &landings[index], values: &next };
                now[index] = judge(Situation { spider, ant, estimate }, successors)?;
            }
            std::mem::swap(&mut now, &mut next);
        }
        Ok(())
    }

    /// If the ant walks first, the two share a square only after a catch.
    fn is_caught(&self, spider: Square, ant: Ant) -> bool {
        spider == ant.square && self.rules.order == TurnOrder::AntFirst
    }
}
