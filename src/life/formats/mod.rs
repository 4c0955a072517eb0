//! Reading and writing: every form of board and pattern that comes in, and every output.

pub(crate) mod glyph;
pub(crate) mod read;
pub(crate) mod transcript;
pub(crate) mod write;
