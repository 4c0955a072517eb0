//! Judges other people's programs by what they print.
//!
//! `life` and `spider` each check one printout.

pub(crate) mod class;
pub mod life;
pub mod spider;
