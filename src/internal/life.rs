//! What only the program `life` and its tests need. It is no part of the API.

use crate::Result;
pub use crate::life::objects::census::{Census, Soup, Survey};
pub use crate::life::objects::identify::{Identity, Limits};
use crate::life::{Format, Output, Rule, Surface};

/// The plain rules, for the tests to hold the engines against.
pub mod reference {
    pub use crate::life::reference::{Grid, lives, next_round};
}

/// A number of rounds, written as `1000000`, `1e6` or `2^20`.
pub fn rounds(text: &str) -> Result<u64> {
    crate::life::game::rounds::parse(text)
}

/// The output with row and column numbers that take little room, for a person who types edits.
pub fn with_numbers(output: Output) -> Output {
    output.with_numbers()
}

/// What a file of this format cannot hold of a surface, as a sentence.
pub fn surface_loss(format: Format, surface: Surface) -> Option<String> {
    format.loss_on(surface, Rule::default())
}
