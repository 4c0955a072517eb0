//! One route, and which of several routes to one square may yet be the best.
//!
//! One route a square is not enough, because an ant can be eaten only once: a route that has eaten
//! less may have more left. So a route is dropped only if another is better even when all that it
//! has left is counted.

use crate::spider::rules::square::Square;

/// One bit for each ant. The bits are used again, so ants whose numbers differ by
/// [`MOST_ANTS`] must not be on offer together.
pub(super) type AntSet = u64;
pub(crate) const MOST_ANTS: usize = AntSet::BITS as usize;

/// What landing on a square in some turn is worth, to a route that has not eaten that ant yet.
#[derive(Clone, Copy)]
pub(crate) struct Prize {
    pub(crate) ant: usize,
    pub(crate) square: Square,
    pub(crate) worth: f32,
}

impl Prize {
    pub(super) fn bit(&self) -> AntSet {
        1 << (self.ant % MOST_ANTS)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Route {
    pub(crate) worth: f32,
    /// The ants that it has eaten and could meet again. The others no longer matter.
    pub(super) eaten: AntSet,
    /// The index in the layer before of the route that this one extends.
    pub(crate) parent: u32,
}

impl Route {
    pub(super) fn collect(&mut self, prize: &Prize) {
        if self.eaten & prize.bit() == 0 {
            self.worth += prize.worth;
            self.eaten |= prize.bit();
        }
    }

    /// Whether nothing that lies ahead can make `other` the better one.
    #[inline]
    fn dominates(&self, other: &Route, best_later_prize: f32) -> bool {
        let advantage = self.worth - other.worth;
        let left_to_other = self.eaten & !other.eaten;
        // At best, `other` gains the best prize for each ant that only it can still eat.
        advantage >= 0.0
            && (left_to_other == 0
                || advantage >= left_to_other.count_ones() as f32 * best_later_prize)
    }
}

/// The routes that one square keeps in one turn.
pub(super) struct BestRoutes {
    /// The one that is worth most comes first.
    pub(super) routes: Vec<Route>,
    capacity: usize,
    /// The most that a prize of a later turn is worth.
    best_later_prize: f32,
    /// A route that is worth no more than this is not kept.
    floor: f32,
    /// A route may have been dropped only for lack of room.
    pub(super) was_full: bool,
}

impl BestRoutes {
    pub(super) fn new(capacity: usize, best_later_prize: f32) -> BestRoutes {
        BestRoutes {
            routes: Vec::new(),
            capacity,
            best_later_prize,
            floor: f32::MIN,
            was_full: false,
        }
    }

    /// Starts on another square.
    pub(super) fn clear(&mut self) {
        self.routes.clear();
        self.floor = f32::MIN;
    }

    #[inline]
    pub(super) fn offer(&mut self, route: Route) {
        if route.worth > self.floor
            && !self.routes.iter().any(|kept| kept.dominates(&route, self.best_later_prize))
        {
            self.keep(route);
        }
    }

    fn keep(&mut self, route: Route) {
        self.routes.retain(|kept| !route.dominates(kept, self.best_later_prize));
        let index = self.routes.iter().take_while(|kept| kept.worth >= route.worth).count();
        self.routes.insert(index, route);
        self.routes.truncate(self.capacity);
        if let Some(last) = self.routes.get(self.capacity - 1) {
            self.floor = self.floor.max(last.worth);
            self.was_full = true;
        }
        // A route that can still eat every ant dominates whatever is worth less.
        if route.eaten == 0 {
            self.floor = self.floor.max(route.worth);
        }
    }
}
