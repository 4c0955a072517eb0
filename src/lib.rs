//! The library behind `life` and `spider`.
//!
//! Data flows one way in both: bytes become numbered [`Lines`], a reader makes a start of them, a
//! game plays it and reports events, and each output is one consumer of those events.
//!
//! - [`life`] is the Game of Life: rules, engines, formats and objects.
//! - [`spider`] is the hunt: the rules, the searches and their heuristics.
//! - [`marking`] judges what other people's programs print.
//! - [`cli`] is the two programs. Only it knows flags and the terminal, though errors elsewhere
//!   name the flags that would help.
//! - [`ErrorKind::of`] tells what sort of error any call has returned.
#![warn(unreachable_pub)]

pub mod cli;
pub mod life;
pub mod marking;
pub mod spider;
mod support;

pub use anyhow::{Error, Result};
pub use support::error::ErrorKind;
pub use support::seed::Seed;
pub use support::size::Size;
pub use support::text::{Line, Lines};
