//! The ways to write a game, a comparison, a tournament, an audit and a check.

mod advice;
mod audit;
mod axis;
pub(crate) mod boards;
mod comparison;
mod conclusion;
mod contest;
pub(crate) mod gallery;
mod heat;
mod json;
mod map;
pub(crate) mod sentence;
pub(crate) mod sketch;
mod text;
mod tournament;
mod trace;
mod watch;
pub(crate) mod window;

pub(crate) use advice::prompt;
pub use boards::Boards;
pub(crate) use json::JsonLog;
pub(crate) use text::TextLog;
pub(crate) use watch::Watch;
