//! The two programs: their flags, their dialogues and the terminal. No other module knows these.

mod class;
pub mod life;
pub mod spider;
pub(crate) mod terminal;
