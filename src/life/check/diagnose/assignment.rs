//! The games in which mistakes have names.

use crate::life::check::referee::Referee;
use crate::life::geometry::{Edges, Topology};
use crate::life::rule::Totalistic;

/// What the program should do: count eight neighbours, on a board with classroom edges.
#[derive(Clone, Copy)]
pub(in crate::life::check) struct Assignment {
    pub(super) edges: Edges,
    pub(super) rule: Totalistic,
}

impl Assignment {
    /// `None` for any other game. Its frames are judged, but the usual mistakes are not its own.
    pub(in crate::life::check) fn of(referee: Referee) -> Option<Assignment> {
        let Topology::Plain(edges) = referee.topology else { return None };
        Some(Assignment { edges, rule: referee.rule.totalistic()? })
    }
}
