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

#[doc(hidden)]
pub mod internal;
pub mod life;
pub mod spider;

mod error;
mod hash;
mod screen;
mod seed;
mod size;
mod text;

pub use anyhow::{Error, Result};
pub use error::ErrorKind;
pub use screen::Screen;
pub use seed::Seed;
pub use size::Size;
pub use text::{Line, Lines, printable};
