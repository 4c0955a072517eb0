//! Every state of a board, in an order in which each follows from those that were seen before.

use anyhow::Result;

use crate::Size;
use crate::spider::heuristic::Heuristic;
use crate::spider::rules::Rules;
use crate::spider::rules::ant::{Ant, Course, Heading, Speed};
use crate::spider::rules::chase::Chase;
use crate::spider::rules::square::Square;
use crate::spider::rules::turn_order::TurnOrder;

/// A heuristic, and the game in which it is audited.
#[derive(Clone, Debug)]
pub(crate) struct Subject {
    pub(crate) heuristic: Heuristic,
    pub(crate) size: Size,
    pub(crate) speed: Speed,
    pub(crate) rules: Rules,
}

/// Something that is worked out for a state from what its moves lead to.
pub(super) trait Value: Copy {
    /// After a move that eats the ant.
    const CAUGHT: Self;
    /// After any other move, once the ant has left.
    const ESCAPED: Self;
}

/// A spider, an ant, and the heuristic's estimate for them, which is infinite if hopeless.
#[derive(Clone, Copy, Debug)]
pub(crate) struct State {
    pub(crate) spider: Square,
    pub(crate) ant: Ant,
    pub(crate) estimate: f64,
}

/// For each square in reading order, the places in that order to which a safe move leads.
pub(super) type Landings = Vec<Vec<usize>>;

/// The values of the states that a state's moves lead to.
#[derive(Clone, Copy)]
pub(super) struct After<'a, V> {
    landings: &'a [usize],
    values: &'a [V],
}

impl<V: Value> After<'_, V> {
    pub(super) fn iter(self) -> impl Iterator<Item = V> {
        self.landings.iter().map(|&landing| self.values[landing])
    }
}

impl Subject {
    pub(super) fn landings(&self) -> Landings {
        let from = |square: Square| {
            let steps = self.rules.moves.safe(square, self.size);
            steps.map(|step| step.landing(square).index(self.size)).collect()
        };
        Square::all(self.size).map(from).collect()
    }

    pub(super) fn chase(&self, spider: Square, ant: Ant) -> Chase {
        Chase::unchecked(self.size, spider, &[ant], self.speed, &self.rules)
    }

    /// Every ant square and heading lies on just one of these, which start where no ant can have
    /// come from.
    pub(super) fn courses(&self) -> Vec<Course> {
        let Subject { size, speed, .. } = *self;
        let ants = Heading::ALL
            .iter()
            .flat_map(|&heading| Square::all(size).map(move |square| Ant { square, heading }));
        ants.filter(|ant| !ant.square.plus(ant.heading.offset() * -speed.squares()).is_on(size))
            .map(|ant| Course::new(ant, size, speed, self.rules.order))
            .collect()
    }

    /// Follows an ant backward from its escape. `judge` gets each state with the values after each
    /// of its safe moves, and gives the state's own.
    pub(super) fn walk_back<V: Value>(
        &self,
        course: Course,
        landings: &Landings,
        mut judge: impl FnMut(State, After<'_, V>) -> Result<V>,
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
                let after = After { landings: &landings[index], values: &next };
                now[index] = judge(State { spider, ant, estimate }, after)?;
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
