//! The ways to write a game, a comparison and an audit.

mod json;
mod map;
mod sentence;
mod table;
mod text;
mod verdict;
mod watch;

pub use json::JsonLog;
pub use table::TableFormat;
pub use text::{Boards, TextLog};
pub use watch::Watch;
