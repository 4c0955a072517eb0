//! The ways to write a game, a comparison, a tournament, an audit and a check.

mod advice;
mod audit;
mod axis;
mod boards;
mod check;
mod comparison;
mod contest;
mod gallery;
mod heat;
mod json;
mod map;
mod sentence;
mod sketch;
mod table;
mod text;
mod tournament;
mod trace;
mod watch;
mod window;

pub use advice::prompt;
pub use boards::Boards;
pub use json::JsonLog;
pub use table::TableFormat;
pub use text::TextLog;
pub use watch::Watch;
pub use window::Window;
