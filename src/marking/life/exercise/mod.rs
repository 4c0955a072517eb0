//! Life as an exercise for the class runner: the boards, how they are given, and their marks.
//!
//! `boards` makes the starts, `templates` and `board_form` write them as the programs take them,
//! and `case` marks what a program prints, with `headway` to say which round it has reached.

mod board_form;
mod boards;
mod case;
mod headway;
mod templates;

use anyhow::Result;
pub(crate) use boards::TestBoard;
use case::LifeCase;
pub(crate) use templates::Templates;

use crate::marking::class::exercise::{Exercise, TestCase, Vocabulary};

/// So many rounds are judged if none were asked for.
pub(crate) const USUAL_ROUNDS: u64 = 10;

const VOCABULARY: Vocabulary = Vocabulary {
    case: "board",
    step: "round",
    handout_flags: "--board-file, --args or --input",
    file_names: &["life", "gameoflife", "conway", "gol"],
    keywords: &["life", "conway"],
};

/// The exercise of playing each of these boards.
pub(crate) fn of(boards: Vec<TestBoard>, templates: &Templates) -> Result<Exercise> {
    let mut cases: Vec<Box<dyn TestCase>> = Vec::new();
    for board in boards {
        let handout = templates.handout(&board)?;
        cases.push(Box::new(LifeCase { board, handout }));
    }
    Ok(Exercise { cases, vocabulary: VOCABULARY })
}
