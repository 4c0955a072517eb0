//! The ways to write a game, a comparison and an audit.
//!
//! - A game goes to `text.rs`, `json.rs` or `watch.rs`. `sentence.rs`, `advice.rs` and `trace.rs`
//!   have their words.
//! - A picture is a `scene.rs` in the symbols of one style, which makes a `map.rs`. `boards.rs`
//!   draws those of the log, and `gallery.rs` several side by side.
//! - `comparison.rs`, `contest.rs`, `tournament.rs` and `audit.rs` write what `study/` has found,
//!   and `conclusion.rs` says what it comes to.

pub(crate) mod advice;
mod audit;
mod axis;
pub(crate) mod boards;
mod comparison;
mod conclusion;
mod contest;
pub(crate) mod gallery;
pub(crate) mod json;
mod map;
pub(crate) mod scene;
pub(crate) mod sentence;
mod shades;
mod sketch;
pub(crate) mod text;
mod tournament;
mod trace;
pub(crate) mod watch;
pub(crate) mod window;
