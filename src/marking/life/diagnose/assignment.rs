//! The games in which mistakes have names.

use crate::life::rules::Totalistic;
use crate::life::rules::geometry::{Edges, Topology};
use crate::marking::life::referee::Referee;

/// What the program should do: count eight neighbours, on a board with classroom edges.
#[derive(Clone, Copy)]
pub(in crate::marking::life) struct Assignment {
    pub(super) edges: Edges,
    pub(super) rule: Totalistic,
}

impl Assignment {
    /// `None` for any other game. Its frames are judged, but the usual mistakes are not its own.
    pub(in crate::marking::life) fn of(referee: Referee) -> Option<Assignment> {
        let Topology::Plain(edges) = referee.topology else { return None };
        Some(Assignment { edges, rule: referee.rule.totalistic()? })
    }
}
