//! Life as an exercise for the class runner: the boards, how they are given, and their marks.
//!
//! `boards` makes the starts, and `twin` fresh ones like them. `templates` and `board_form` write
//! them as the programs take them. `case` marks what a program prints, with `headway` to say which
//! round it has reached.

mod board_form;
mod boards;
mod case;
mod headway;
mod templates;
mod twin;

use std::sync::Arc;

use anyhow::Result;
pub(crate) use boards::TestBoard;
use case::LifeCase;
pub(crate) use templates::Templates;

use crate::Seed;
use crate::marking::class::exercise::{Exercise, Vocabulary};

/// So many rounds are judged if none were asked for.
pub(crate) const USUAL_ROUNDS: u64 = 10;

const VOCABULARY: Vocabulary = Vocabulary {
    case: "board",
    step: "round",
    handout_flags: "--board-file, --args or --input",
    file_names: &["life", "gameoflife", "conway", "gol"],
    keywords: &["life", "conway"],
};

/// The exercise of playing each of these boards, and the twins that `seed` gives.
pub(crate) fn of(boards: Vec<TestBoard>, templates: Templates, seed: Seed) -> Result<Exercise> {
    let templates = Arc::new(templates);
    let cases = boards.into_iter().map(|board| LifeCase::boxed(board, &templates));
    Ok(Exercise { cases: cases.collect::<Result<_>>()?, vocabulary: VOCABULARY, seed })
}
