//! The library behind `life` and `spider`.
//!
//! Data flows one way in both: bytes become numbered [`Lines`], a reader makes a start of them, a
//! game plays it and reports events, and each output is one consumer of those events. Nothing here
//! touches a terminal or parses flags, though errors name the flags that would help.
//!
//! - [`life`] is the Game of Life: readers, engines, writers and the checker.
//! - [`spider`] is the hunt: the rules, the searches and their heuristics.
//! - [`Size`], [`Seed`], [`Lines`] and [`Screen`] are what the two share.
//! - [`ErrorKind::of`] tells what sort of error any call has returned.
#![warn(unreachable_pub)]

pub mod internal;
pub mod life;
mod marking;
pub mod spider;
#[doc(hidden)]
mod support;

pub use anyhow::{Error, Result};
pub use support::drawing::Screen;
pub use support::error::ErrorKind;
pub use support::seed::Seed;
pub use support::size::Size;
pub use support::text::{Line, Lines, printable};
