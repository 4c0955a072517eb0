//! What only the programs `life` and `spider` need. It is no part of the API, and may change in
//! any release.

pub mod life;
pub mod spider;

use std::io::Read;

pub use crate::life::exercise::{Exercise, Judgement, Progress, Scope, Standing};
use crate::life::{Frame, Output};
use crate::{Lines, Result};

/// The lines of a file. A reader may look below the end of a board, since that cannot stall.
pub fn stored_lines<'a>(file: impl Read + 'a) -> Lines<'a> {
    Lines::stored(file)
}

/// A warning if Golly would misread the file that `output` writes of a frame.
pub fn golly_warning(output: &Output, frame: &Frame<'_>) -> Result<Option<String>> {
    output.golly_warning(frame)
}

/// "1 round", "2 rounds".
pub fn counted(count: usize, noun: &str) -> String {
    crate::support::text::counted(count, noun)
}
