//! The two programs: their flags, their dialogues and the terminal. No other module knows these.

pub mod life;
pub mod spider;
pub(crate) mod terminal;
