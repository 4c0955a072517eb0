//! What both games and their marking share. Nothing here knows a game.

pub(crate) mod drawing;
pub(crate) mod error;
pub(crate) mod hash;
pub(crate) mod json;
pub(crate) mod pool;
pub(crate) mod screen;
pub(crate) mod seed;
pub(crate) mod size;
pub(crate) mod table;
pub(crate) mod text;
