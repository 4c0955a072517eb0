//! Studying the players and their heuristics.
//!
//! `compare.rs` gives several searches many chases, `contest.rs` gives them one and keeps where
//! they looked, and `tournament/` plays whole games. `audit/` tests a heuristic in every state.

pub(crate) mod audit;
pub(crate) mod compare;
pub(crate) mod contest;
pub(crate) mod heat;
mod hindsight;
pub(crate) mod sample;
pub(crate) mod tournament;
