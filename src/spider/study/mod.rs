//! Studying the searches: which does the least work, whether a heuristic is admissible, and
//! whether another program's path is a shortest one.

pub(super) mod audit;
pub(super) mod compare;
pub(crate) mod contest;
pub(crate) mod heat;
mod hindsight;
pub(super) mod tournament;
