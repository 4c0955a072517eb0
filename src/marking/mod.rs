//! Judges other people's programs by what they print.
//!
//! `life` and `spider` each check one printout.

pub(crate) mod life;
pub(crate) mod spider;
