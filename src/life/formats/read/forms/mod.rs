//! One reader for each form. Each begins at the line that `choose` left unread.
//!
//! The steps to add one are in `formats/mod.rs`.

pub(super) mod apgcode;
pub(super) mod coordinates;
pub(super) mod digits;
pub(super) mod life105;
pub(super) mod life106;
pub(super) mod macrocell;
pub(super) mod mcell;
pub(super) mod picture;
pub(super) mod plaintext;
pub(super) mod rle;
pub(super) mod transcript;

mod gaps;
mod pattern_lines;
mod rle_heading;
mod runs;
