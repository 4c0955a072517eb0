//! Judges other people's programs by what they print.
//!
//! `life` and `spider` each check one printout.

pub mod life;
pub mod spider;
