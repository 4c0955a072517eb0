//! Judges other people's programs by what they print.
//!
//! `life` and `spider` each check one printout. `class` builds, runs and marks the programs of a
//! whole class. It knows no game: a game hands it an exercise, as `life::exercise` does.

pub(crate) mod class;
pub mod life;
pub mod spider;
